//! Follows the rest of a roll through its cards and choices, to judge a move before it is made.

use super::temper::Temper;
use crate::rules::{Op, Payee, Rival, Rules};
use crate::turn::{Arrival, Event, EventSink, Next, Outcome, Token};

/// The ways for one roll to go on that are followed. Further cards count as blank.
const MAX_BRANCHES: usize = 2000;

/// One way for a roll to end.
#[derive(Clone, Copy)]
pub(crate) struct Landing {
    pub(crate) token: Token,
    pub(crate) arrival: Arrival,
    pub(crate) swap_with: Option<Rival>,
    /// Cash from the bank, and from each other player.
    pub(crate) gain: i128,
    pub(crate) gain_from_each: i128,
    /// The bills for each of the mover's houses and hotels.
    pub(crate) repairs: [i64; 2],
    pub(crate) jail_cards: i64,
}

impl EventSink for Landing {
    fn emit(&mut self, event: Event) {
        self.arrival.emit(event);
        self.gain += event.gain().unwrap_or(0);
        let Event::Did(op) = event else { return };
        match op {
            Op::Pay { amount, to: Payee::EachPlayer } => self.gain_from_each -= i128::from(amount),
            Op::Collect { amount, from: Payee::EachPlayer } => {
                self.gain_from_each += i128::from(amount)
            }
            Op::Repairs { house, hotel } => {
                self.repairs = [self.repairs[0] + house, self.repairs[1] + hotel]
            }
            Op::KeepJailCard => self.jail_cards += 1,
            _ => {}
        }
    }
}

pub(crate) struct Lookahead<'a> {
    pub(crate) rules: &'a Rules,
    /// What an end is worth to the mover.
    pub(crate) worth: &'a dyn Fn(&Landing) -> f64,
    pub(crate) temper: Temper,
}

/// One step of the interpreter.
type TurnStep<'a> = &'a dyn Fn(&mut Token, &mut Landing) -> Next;

impl Lookahead<'_> {
    /// The mean worth of a step and all that follows it, with the best option at each choice.
    pub(crate) fn worth_of(&self, token: Token, step: TurnStep<'_>) -> f64 {
        let start = Landing {
            token,
            arrival: Arrival::default(),
            swap_with: None,
            gain: 0,
            gain_from_each: 0,
            repairs: [0; 2],
            jail_cards: 0,
        };
        self.after(start, step, MAX_BRANCHES)
    }

    fn after(&self, mut landing: Landing, step: TurnStep<'_>, branches: usize) -> f64 {
        let rules = self.rules;
        let mut token = landing.token;
        landing.arrival = Arrival::default();
        let next = step(&mut token, &mut landing);
        landing.token = token;
        let ways = match next {
            Next::Rest(swap_with) => return (self.worth)(&Landing { swap_with, ..landing }),
            Next::Card(deck, _) => rules.decks[deck].cards.len(),
            Next::Choice(choice, _) => rules.choices[choice].len(),
        };
        let left = branches / ways.max(2);
        let after = |outcome: Outcome| {
            self.after(landing, &|token, sink| outcome.play(rules, token, sink), left)
        };
        match next {
            Next::Card(deck, roll) if left > 0 => {
                let cards = (0..).zip(&rules.decks[deck].cards);
                let (mut sum, mut squares) = (0.0, 0.0);
                for (card, it) in cards {
                    let worth = after(Outcome::Card { roll, deck, card });
                    sum += f64::from(it.copies) * worth;
                    squares += f64::from(it.copies) * worth * worth;
                }
                let size = f64::from(rules.decks[deck].size());
                self.temper.worth(sum / size, squares / size)
            }
            Next::Choice(choice, roll) if left > 0 => {
                let options =
                    (0..ways as u32).map(|option| Outcome::Option { roll, choice, option });
                options.map(after).fold(f64::MIN, f64::max)
            }
            _ => (self.worth)(&landing),
        }
    }
}
