//! A table as the solver sees it, and the answers that the solver's options stand for.

use super::action::{Action, Question};
use super::compiled::CompiledRules;
use super::flow::chance::{ChanceSource, Hidden, SpeedFace};
use super::flow::engine::Decider;
use super::position::Position;
use super::sets::deed_set::DeedSet;
use super::state::State;
use super::state::view::View;
use super::table::Table;
use crate::error::{Error, Result};
use crate::ids::{DeckId, DeedId, Seat};
use crate::limits;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::solver;
use crate::text::choices;
use crate::turn::{Decks, Status};

impl State {
    /// The position at which the mover is asked this, or else at which the next turn begins, with
    /// the turns that go by until somebody rolls.
    pub(crate) fn solver_state(
        &self,
        rules: &Rules,
        question: Option<Question>,
    ) -> Result<(solver::State, u16)> {
        let mut race = self.race(question);
        let missed = if matches!(question, Some(Question::Pick { .. })) {
            0
        } else {
            race.skip_missed_turns()
        };
        if self.has_finished(rules, self.turn.mover) && self.turn.ending.is_some() {
            race.seats.status = Status::Won(self.turn.mover);
        }
        let has_decks = !rules.decks.is_empty();
        let places =
            if has_decks { solver::outcomes(rules)?.places_after(self.cards.seen()) } else { 0 };
        Ok((solver::State { race, places }, missed))
    }
}

impl Action {
    /// The answer that an option of the solver's stands for. Without a `Pick`, it is about jail.
    pub(crate) fn of_option(question: Option<Question>, option: u32) -> Self {
        match question {
            Some(Question::Pick { .. }) => Self::Pick { option },
            _ if option == 0 => Self::Roll,
            _ => Self::PayFine,
        }
    }
}

impl Table {
    /// The table of a position, at which a lone player may sit too.
    pub(crate) fn at_position(rules: &Rules, position: &Position) -> Result<Self> {
        if position.players() > 1 || rules.players() > 1 {
            return Self::opening(rules, position.players(), limits::ROUNDS, Some(position));
        }
        let mut table = Self::new(&rules.for_a_lone_token(), 1, limits::ROUNDS);
        position.set_up(&mut table).map(|()| table)
    }

    /// The position that the solver takes this table for, with the turns that go by before it.
    pub(crate) fn solver_state(&self) -> Result<(solver::State, u16)> {
        self.state().solver_state(&self.rules, self.decision().map(|due| due.question))
    }

    /// The table once its mover has thrown a total: at the decision which that brings, or else
    /// before the next roll.
    pub(crate) fn after_throw(mut self, total: i32) -> Result<Self> {
        let (rules, mover) = (self.rules.clone(), self.state().turn.mover);
        let throws = solver::outcomes(&rules)?.throws;
        let fitting =
            Vec::from_iter(throws.iter().map(|it| it.0).filter(|throw| throw.total == total));
        let refusal = match fitting[..] {
            _ if rules.move_with.is_some() => "these rules have no dice to throw".to_owned(),
            _ if self.players()[mover.index()].token.sits_out() => {
                "the player to move has to miss this turn".to_owned()
            }
            _ if self.players()[mover.index()].in_jail() => {
                "a prisoner decides how to leave jail before the throw".to_owned()
            }
            [] => {
                let mut totals = Vec::from_iter(throws.iter().map(|it| it.0.total));
                totals.dedup();
                format!("{} cannot throw a total of {total}, only {}", rules.dice, choices(totals))
            }
            [dice] => {
                let decks = self.possible_decks(&mut Random::stream(0, 0));
                let mut hidden =
                    Hidden::new(OneThrow { dice: Some(dice), decks, has_drawn: false });
                let played = self.resume(None, &mut hidden, &mut (), &mut Roller);
                if !hidden.chance.has_drawn {
                    // The engine fails where it asks for the next throw, which is where to stop.
                    return played
                        .or_else(|error| hidden.chance.dice.map_or(Ok(()), |_| Err(error)))
                        .map(|()| self);
                }
                "that throw leads to a card, and what is best depends on which it is".to_owned()
            }
            _ => format!("under these rules it matters which faces make up a total of {total}"),
        };
        Err(Error::input(refusal))
    }
}

/// Chance that knows of one throw, and fails on all else.
struct OneThrow {
    dice: Option<Throw>,
    decks: Decks,
    has_drawn: bool,
}

fn unknown<T>() -> Result<T> {
    Err(Error::input("a total does not say all that chance decides in this roll"))
}

impl ChanceSource for OneThrow {
    fn throw(&mut self, _: &CompiledRules, _: Seat) -> Result<Throw> {
        self.dice.take().map_or_else(unknown, Ok)
    }

    fn throw_with_speed_die(&mut self, _: &Rules, _: Seat) -> Result<([u32; 2], SpeedFace)> {
        unknown()
    }

    fn draw(&mut self, _: DeckId) -> Result<Option<u32>> {
        self.has_drawn = true;
        unknown()
    }

    fn break_tie(&mut self, _: u32) -> Result<u32> {
        unknown()
    }

    fn deal(&mut self, _: &Rules, _: Seat, _: &[DeedId]) -> Result<DeedId> {
        unknown()
    }

    fn decks(&mut self) -> &mut Decks {
        &mut self.decks
    }
}

/// Lets the game come to the first throw, and answers nothing after it.
struct Roller;

impl<S: DeedSet> Decider<S> for Roller {
    fn decide(&mut self, view: View<'_, S>, _: Seat, question: Question) -> Option<Action> {
        match question {
            Question::Manage if view.state.turn.count == 0 => Some(Action::Done),
            _ => None,
        }
    }
}
