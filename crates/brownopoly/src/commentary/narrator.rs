//! Tells a whole game in words, a turn to a line.

use super::acted;
use crate::game::{GameEvent, GameObserver, Party, SpeedFace, State};
use crate::ids::{DeedId, Seat};
use crate::rules::Rules;
use crate::turn::Event;

pub(crate) struct Narrator<'a> {
    trace: &'a mut dyn FnMut(&str),
    line: String,
    /// Who the last phrase was about.
    subject: Option<Seat>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(trace: &'a mut dyn FnMut(&str)) -> Self {
        Self { trace, line: String::new(), subject: None }
    }

    pub(crate) fn finish(&mut self) {
        if self.subject.take().is_some() {
            (self.trace)(&(std::mem::take(&mut self.line) + "."));
        }
    }

    fn say(&mut self, seat: Seat, phrase: &str) {
        self.line += &match self.subject.replace(seat) {
            Some(last) if last == seat => format!(", {phrase}"),
            Some(_) => format!(". Player {} {phrase}", seat.number()),
            None => format!("Player {} {phrase}", seat.number()),
        };
    }
}

impl GameObserver for Narrator<'_> {
    fn hears_rolls(&self) -> bool {
        true
    }

    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        let sign = rules.currency();
        let deed = |deed: DeedId| rules.label(rules.deeds[deed].square);
        let (seat, said) = match event {
            GameEvent::Turn => {
                self.finish();
                self.line = format!("Round {}: ", state.turn.round);
                return;
            }
            GameEvent::Threw { .. } if rules.move_with.is_some() => return,
            GameEvent::Script { seat, event } => (seat, event.told(rules)),
            GameEvent::Token { seat, event } => (seat, Some(event.told(rules))),
            GameEvent::Threw { seat, dice } => (
                seat,
                Some(format!(
                    "throws {}{}",
                    dice.total,
                    if dice.double { " (a double)" } else { "" }
                )),
            ),
            GameEvent::ThrewThree { seat, faces: [first, second], speed } => {
                let third = match speed {
                    SpeedFace::Bus => "the bus".to_owned(),
                    SpeedFace::MoveOn => "a further move".to_owned(),
                    number => number.number().to_string(),
                };
                (seat, Some(format!("throws {first}, {second} and {third}")))
            }
            // Payments are told when they are made, which may be after a debt is raised.
            GameEvent::Rolled(event)
                if event.gain().is_none() && !matches!(event, Event::Threw(_)) =>
            {
                (state.turn.mover, event.told(rules, &[]))
            }
            GameEvent::Acted { seat, action, .. } => {
                (seat, acted(rules, action, &|seat| format!("Player {}", seat + 1)))
            }
            GameEvent::Paid(payment) if payment.amount > 0 => {
                let amount = payment.amount;
                let rent = if payment.rent_of.is_some() { " of rent" } else { "" };
                let (seat, said) = match (payment.from, payment.to) {
                    (Party::Seat(from), Party::Seat(to)) => {
                        (from, format!("pays {sign}{amount}{rent} to Player {}", to.number()))
                    }
                    (Party::Seat(from), _) => (from, format!("pays {sign}{amount}")),
                    (Party::Pot, Party::Seat(to)) => {
                        (to, format!("collects the jackpot of {sign}{amount}"))
                    }
                    (_, Party::Seat(to)) => (to, format!("collects {sign}{amount}")),
                    _ => return,
                };
                (seat, Some(format!("{said} (now {sign}{})", state.players[seat].cash())))
            }
            GameEvent::Acquired { seat, deed: number, .. } => {
                (seat, Some(format!("gets {}", deed(number))))
            }
            GameEvent::Built { seat, deed: number } => {
                (seat, Some(format!("builds on {}", deed(number))))
            }
            GameEvent::RanShort { seat, deed: number } => {
                (seat, Some(format!("asks to build on {} while the bank is short", deed(number))))
            }
            GameEvent::Bankrupt { seat } => (seat, Some("is bankrupt".to_owned())),
            GameEvent::Rolled(_)
            | GameEvent::Paid(_)
            | GameEvent::Drew { .. }
            | GameEvent::BrokeTie(_)
            | GameEvent::Dealt { .. }
            | GameEvent::Forfeited(_)
            | GameEvent::Landed { .. }
            | GameEvent::Rested
            | GameEvent::Leads(_) => return,
        };
        if let Some(said) = said {
            self.say(seat, &said);
        }
    }
}
