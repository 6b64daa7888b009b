//! A scripted game as a process: it stops at every decision and every chance, and is told the outcome.
//!
//! So the solver, the exact answers and the bots all try out the very engine that plays the game.

use smallvec::SmallVec;

use super::action::{Action, Decision, Question};
use super::compiled::CompiledRules;
use super::flow::chance::{ChanceSource, Hidden, SpeedFace};
use super::flow::engine::Decider;
use super::sets::deed_set::DeedSet;
use super::state::State;
use super::state::full_state::FullState;
use super::state::ledger::Awaited;
use super::state::task::Task;
use super::state::view::View;
use crate::error::Result;
use crate::ids::{DeckId, DeedId, DiceId, Seat};
use crate::random::Random;
use crate::rules::{Ending, Odds, Rules, Throw, Throws};
use crate::turn::Decks;

/// What a game that has stopped waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Over(Ending),
    Decision(Decision),
    Chance(Awaited),
}

/// One way for a game to go on.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// From a stop that decides nothing, or from a table that has not been run.
    Nothing,
    Answer(Action),
    Throw(Throw),
    Card(Option<u32>),
    /// A lot, or 1 for luck.
    Number(u32),
}

/// Which of the stops that decide nothing a game makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stops {
    Neither,
    Starts,
    Ends,
}

#[derive(Clone, Copy)]
pub(crate) struct Stepper<'a> {
    pub(crate) rules: &'a CompiledRules,
    pub(crate) throws: &'a Throws,
    pub(crate) stops: Stops,
}

impl<'a> Stepper<'a> {
    pub(crate) fn new(rules: &'a CompiledRules, stops: Stops) -> Result<Self> {
        Ok(Self { rules, throws: rules.valuations.throws(rules)?, stops })
    }

    /// Every way to go on. What cannot happen is left out.
    pub(crate) fn inputs<S: DeedSet>(
        self,
        game: &FullState<S>,
        due: Due,
    ) -> (SmallVec<[Input; 12]>, Odds) {
        let weighted = |all: &mut dyn Iterator<Item = (Input, u32)>| {
            let (inputs, weights) = all.filter(|it| it.1 > 0).unzip();
            (inputs, Odds::Weighted(weights))
        };
        match due {
            Due::Over(_) => (SmallVec::new(), Odds::Decided),
            Due::Decision(Decision { question: Question::Pick { options }, .. }) => (
                (0..options).map(|option| Input::Answer(Action::Pick { option })).collect(),
                Odds::Decided,
            ),
            Due::Decision(decision) => {
                let mut actions = Vec::new();
                View { rules: self.rules, game }.list_legal_actions(decision, &mut actions);
                (actions.into_iter().map(Input::Answer).collect(), Odds::Decided)
            }
            Due::Chance(Awaited::Start | Awaited::End) => {
                weighted(&mut [(Input::Number(0), 1)].into_iter())
            }
            Due::Chance(Awaited::Throw(dice)) => (
                self.throws.of_dice(dice).iter().map(|it| Input::Throw(it.0)).collect(),
                Odds::Throw(dice),
            ),
            Due::Chance(Awaited::Card(deck)) => {
                let cards = game.state.cards.next_cards(self.rules, deck);
                let none = (Input::Card(None), u32::from(cards.is_empty()));
                weighted(
                    &mut cards
                        .into_iter()
                        .map(|(card, copies)| (Input::Card(Some(card)), copies))
                        .chain([none]),
                )
            }
            Due::Chance(Awaited::Luck(wins, out_of)) => weighted(
                &mut [(Input::Number(1), wins), (Input::Number(0), out_of - wins)].into_iter(),
            ),
            Due::Chance(Awaited::Lot(count)) => {
                weighted(&mut (0..count).map(|lot| (Input::Number(lot), 1)))
            }
        }
    }

    /// One of the inputs of a chance, as likely as it is.
    pub(crate) fn sampled<S: DeedSet>(
        self,
        game: &FullState<S>,
        due: Due,
        random: &mut Random,
    ) -> Input {
        let ((mut inputs, odds), mut left) = (self.inputs(game, due), random.unit());
        let is_drawn = |&at: &usize| {
            left -= if odds == Odds::Decided {
                1.0 / inputs.len() as f64
            } else {
                self.throws.chance(&odds, at)
            };
            left < 0.0
        };
        let drawn = (0..inputs.len()).find(is_drawn).or(inputs.len().checked_sub(1));
        drawn.map_or(Input::Nothing, |at| inputs.swap_remove(at))
    }

    /// Plays on to the next stop. `routine` answers the questions that are not to be one.
    pub(crate) fn advance<S: DeedSet>(
        self,
        game: &mut FullState<S>,
        input: Input,
        routine: &mut dyn Decider<S>,
    ) -> Result<Due> {
        let (answer, given) = match input {
            Input::Answer(action) => (Some(action), None),
            Input::Nothing => (None, None),
            outcome => (None, Some(outcome)),
        };
        let spare = game.state.turn.count ^ game.state.ownership_hash;
        let chance = Given {
            stops: self.stops,
            given,
            taken: Input::Nothing,
            awaited: None,
            spare,
            decks: Decks::default(),
        };
        let mut hidden = Hidden::new(chance);
        game.resume(self.rules, answer, &mut hidden, &mut (), routine)?;
        Ok(match (game.state.turn.ending, game.state.turn.decision) {
            (Some(ending), _) => Due::Over(ending),
            (None, Some(decision)) => Due::Decision(decision),
            (None, None) => Due::Chance(hidden.chance.awaited.expect("a game stops for a reason")),
        })
    }
}

impl State {
    /// Makes a copy of the state in which a question is being asked into one that has stopped for it.
    pub(crate) fn stop_for(&mut self, rules: &CompiledRules, decision: Decision) {
        if self.turn.decision.replace(decision).is_some() {
            return;
        }
        let task = match decision.question {
            Question::Buy { square } => Task::Sale { deed: rules.deed_on(square) },
            Question::Choose { amount, .. } => Task::Choose { amount, instead: self.turn.offered },
            Question::Pick { .. }
                if self.teams.as_ref().is_some_and(|it| it.turn.total.is_some()) =>
            {
                Task::PickToken
            }
            Question::Trade => Task::Answer,
            _ => return,
        };
        self.tasks.push_front(task);
    }
}

/// Chance that knows of one outcome, and stops the game at the next.
struct Given {
    stops: Stops,
    given: Option<Input>,
    taken: Input,
    awaited: Option<Awaited>,
    /// A seed for the chance that no game stops for: a deal of deeds, tied bids and a throw for rent.
    spare: u64,
    decks: Decks,
}

impl Given {
    fn random(&mut self) -> Random {
        self.spare = self.spare.wrapping_add(1);
        Random::stream(0, self.spare)
    }

    fn take(&mut self) -> Input {
        std::mem::replace(&mut self.taken, Input::Nothing)
    }
}

impl ChanceSource for Given {
    fn is_ready(&mut self, awaited: Awaited) -> bool {
        match (awaited, self.stops) {
            (Awaited::Start, Stops::Neither | Stops::Ends)
            | (Awaited::End, Stops::Neither | Stops::Starts) => true,
            _ if let Some(given) = self.given.take() => {
                self.taken = if matches!(awaited, Awaited::Start | Awaited::End) {
                    Input::Nothing
                } else {
                    given
                };
                true
            }
            _ => self.awaited.replace(awaited).is_some(),
        }
    }

    fn throw(&mut self, rules: &CompiledRules, _: Seat) -> Result<Throw> {
        Ok(if let Input::Throw(dice) = self.take() {
            dice
        } else {
            rules.roller.throw(&mut self.random())
        })
    }

    fn throw_other(&mut self, rules: &CompiledRules, seat: Seat, _: DiceId) -> Result<Throw> {
        self.throw(rules, seat)
    }

    fn throw_with_speed_die(&mut self, _: &Rules, _: Seat) -> Result<([u32; 2], SpeedFace)> {
        unreachable!("rules with scripts have no speed die")
    }

    fn draw(&mut self, _: DeckId) -> Result<Option<u32>> {
        Ok(if let Input::Card(card) = self.take() { card } else { None })
    }

    fn try_luck(&mut self, _: u32, _: u32) -> Result<bool> {
        Ok(matches!(self.take(), Input::Number(1)))
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        Ok(if let Input::Number(lot) = self.take() { lot } else { self.random().below(bidders) })
    }

    fn deal(&mut self, _: &Rules, _: Seat, deeds: &[DeedId]) -> Result<DeedId> {
        Ok(*self.random().pick(deeds))
    }

    fn decks(&mut self) -> &mut Decks {
        &mut self.decks
    }

    // What is known of the cards says which can come next, so there are no decks to keep.
    fn withhold(&mut self, _: DeckId, _: u32) {}

    fn put_back(&mut self, _: DeckId, _: u32) {}
}

/// Answers the questions that an exact answer takes for granted. No deed is ever sold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Routine {
    /// Leaves every real decision open.
    Open,
    /// Leaves jail as `jail.leave` says, and pays the least.
    Picks,
    /// Also takes the first of any options.
    First,
}

impl<S: DeedSet> Decider<S> for Routine {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        Some(match question {
            Question::Manage => Action::Wait { cash: i64::MAX },
            Question::Buy { .. } | Question::Bid { .. } => Action::Decline,
            _ if *self == Self::Open => return None,
            Question::Jail => view.usual_jail_answer(seat),
            Question::Choose { amount, alternative: Some(other) } if other < amount => {
                Action::Alternative
            }
            Question::Choose { alternative: Some(_), .. } => Action::Pay,
            Question::Choose { .. } | Question::Pick { .. } if *self == Self::Picks => return None,
            _ => view.first_legal_action(Decision { seat: seat.index(), question })?,
        })
    }
}
