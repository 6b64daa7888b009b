//! Follows each answer to the end of its roll, with the best option at every decision on the way.

use std::cell::Cell;

use super::features;
use crate::game::{
    Action, Awaited, CompiledRules, Decider, Decision, DeedSet, Due, FullState, Input, Question,
    Stepper, Stops, View,
};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::rules::{Ending, Odds};
use crate::strategy::heuristic::raise_money;
use crate::valuation::{GoalValues, Temper};

/// A figure for each seat.
pub(super) type Worths = [f64; SEATS];

/// Of more outcomes of one chance, only some are followed.
const MOST_OUTCOMES: usize = 40;
/// What a game that is over is worth beyond any that goes on, so that no bot puts off a win.
const CERTAINTY: f64 = 0.25;

pub(super) struct Search<'a> {
    pub(super) stepper: Stepper<'a>,
    values: &'a GoalValues,
    /// The times that it has run the engine.
    pub(super) work: Cell<u64>,
    gambler: Option<Gambler>,
}

/// A player who cares about risk, with the turn and the roll that they decide in.
#[derive(Clone, Copy)]
struct Gambler {
    seat: Seat,
    temper: Temper,
    turn: u64,
    roll: u64,
}

/// Each figure less the mean of the others'.
pub(super) fn relative(figures: Worths, players: usize) -> Worths {
    let all: f64 = figures[..players].iter().sum();
    figures.map(|own| own - (all - own) / (players - 1).max(1) as f64)
}

impl<'a> Search<'a> {
    /// There is none for dice that have too many throws to list.
    pub(super) fn new(rules: &'a CompiledRules, values: &'a GoalValues) -> Option<Self> {
        let stepper = Stepper::new(rules, Stops::Starts).ok()?;
        Some(Self { stepper, values, work: Cell::new(0), gambler: None })
    }

    pub(super) fn with_temper<S: DeedSet>(
        self,
        temper: Temper,
        view: View<'_, S>,
        seat: Seat,
    ) -> Self {
        let (turn, roll) = (view.state.turn.count, view.state.turn.rolls);
        Self {
            gambler: (temper != Temper::Even).then_some(Gambler { seat, temper, turn, roll }),
            ..self
        }
    }

    /// Whether to follow the roll that is about to start. The risk of rolling again lies in that roll.
    fn looks_on<S: DeedSet>(&self, game: &FullState<S>) -> bool {
        let now = &game.state.turn;
        self.gambler.is_some_and(|it| {
            it.seat == now.mover && it.turn == now.count && now.rolls <= it.roll + 1
        })
    }

    /// What the weights make of a position.
    pub(super) fn worths<S: DeedSet>(&self, game: &FullState<S>) -> Worths {
        let view = View { rules: self.stepper.rules, game };
        let (late, mut own) = (features::lateness(view), [0.0; SEATS]);
        for seat in game.state.in_the_game() {
            features::write(view, seat, late, |at, value| {
                own[seat.index()] += self.values.weights[at] * value
            });
        }
        let mut worths = relative(own, game.state.players.count());
        for seat in game.state.players.seats().filter(|&it| game.state.players[it].is_out) {
            worths[seat.index()] = worths[seat.index()].min(-1.0) - CERTAINTY;
        }
        worths
    }

    /// What each seat has got out of a game that is over. The margin counts too, since it says much
    /// more than a win of how good the way there was.
    pub(super) fn rewards<S: DeedSet>(&self, game: &FullState<S>) -> Worths {
        let (view, mut own) = (View { rules: self.stepper.rules, game }, [0.0; SEATS]);
        for seat in game.state.in_the_game() {
            let has_won = game.state.turn.ending == Some(Ending::Winner(seat.index()));
            own[seat.index()] = f64::from(has_won) + self.values.of_margin * view.standing(seat);
        }
        relative(own, game.state.players.count())
    }

    fn at_the_end<S: DeedSet>(&self, game: &FullState<S>, ending: Ending) -> Worths {
        let (rewards, worths) = (self.rewards(game), self.worths(game));
        std::array::from_fn(|seat| match ending {
            Ending::Winner(winner) if winner == seat => rewards[seat].max(worths[seat]) + CERTAINTY,
            Ending::Winner(_) => rewards[seat].min(worths[seat]) - CERTAINTY,
            _ => rewards[seat] - CERTAINTY,
        })
    }

    /// The best answer to a question that is being asked.
    pub(super) fn best<S: DeedSet>(
        &self,
        view: View<'_, S>,
        decision: Decision,
        branches: usize,
    ) -> Option<Action> {
        let mut game = view.game.clone();
        game.state.stop_for(view.rules, decision);
        match self.follow(&game, Due::Decision(decision), branches).1 {
            Input::Answer(action) => Some(action),
            _ => None,
        }
    }

    /// The ways to go on that are worth a look.
    pub(super) fn inputs<S: DeedSet>(&self, game: &FullState<S>, due: Due) -> (Vec<Input>, Odds) {
        let (inputs, odds) = self.stepper.inputs(game, due);
        let raises_cash = |it: &Input| {
            matches!(
                it,
                Input::Answer(
                    Action::Mortgage { .. } | Action::Sell { .. } | Action::SellAll { .. }
                )
            )
        };
        (inputs.into_iter().filter(|it| !raises_cash(it)).collect(), odds)
    }

    /// What a stop is worth, and for a decision its best answer.
    pub(super) fn follow<S: DeedSet>(
        &self,
        game: &FullState<S>,
        due: Due,
        branches: usize,
    ) -> (Worths, Input) {
        let (inputs, odds) = self.inputs(game, due);
        let stride =
            if odds == Odds::Decided { 1 } else { inputs.len().div_ceil(MOST_OUTCOMES).max(1) };
        let left = branches / (inputs.len() / stride).max(2);
        let (mut best, mut mean, mut total) = (None::<(Worths, Input)>, [0.0; SEATS], 0.0);
        let (mut after, mut squares) = (game.clone(), 0.0);
        for (at, input) in inputs.into_iter().enumerate().step_by(stride) {
            if at > 0 {
                after.copy_from(game);
            }
            self.work.set(self.work.get() + 1);
            let worths = match self.stepper.advance(&mut after, input.clone(), &mut Hasty) {
                Ok(Due::Over(ending)) => self.at_the_end(&after, ending),
                Ok(next)
                    if left > 0
                        && (next != Due::Chance(Awaited::Start) || self.looks_on(&after)) =>
                {
                    self.follow(&after, next, left).0
                }
                // The real game is the one to report any fault.
                _ => self.worths(&after),
            };
            if let Due::Decision(Decision { seat, .. }) = due {
                if best.as_ref().is_none_or(|(most, _)| worths[seat] > most[seat] + 1e-12) {
                    best = Some((worths, input));
                }
            } else {
                let chance = self.stepper.throws.chance(&odds, at);
                mean.iter_mut().zip(worths).for_each(|(sum, worth)| *sum += chance * worth);
                total += chance;
                squares += self.gambler.map_or(0.0, |it| chance * worths[it.seat.index()].powi(2));
            }
        }
        let total = total.max(f64::MIN_POSITIVE);
        let mut worths = mean.map(|sum| sum / total);
        if let Some(Gambler { seat, temper, .. }) = self.gambler {
            worths[seat.index()] = temper.worth(worths[seat.index()], squares / total);
        }
        best.unwrap_or((worths, Input::Nothing))
    }
}

/// Answers the questions on the way that a search does not branch on.
pub(super) struct Hasty;

impl<S: DeedSet> Decider<S> for Hasty {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        let is_this_roll = view.ledger().throw.is_some() || !view.ledger().frames.is_empty();
        match question {
            Question::Manage => Some(Action::Wait { cash: i64::MAX }),
            Question::Jail => Some(view.usual_jail_answer(seat)),
            Question::Debt { .. } => raise_money(view, seat),
            Question::Bid { .. } | Question::Trade => Some(Action::Decline),
            Question::Pick { .. } | Question::Choose { .. } | Question::Buy { .. }
                if is_this_roll =>
            {
                None
            }
            _ => view.first_legal_action(Decision { seat: seat.index(), question }),
        }
    }
}
