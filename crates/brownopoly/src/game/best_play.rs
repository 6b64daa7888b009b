//! A table as the solver sees it, and the answers that the solver's options stand for.

use super::action::{Action, Decision, Question};
use super::compiled::CompiledRules;
use super::flow::chance::{ChanceSource, Hidden, SpeedFace};
use super::flow::engine::Decider;
use super::listing::turns_between;
use super::position::Position;
use super::sets::deed_set::DeedSet;
use super::state::State;
use super::state::full_state::with_state;
use super::state::ledger::Awaited;
use super::state::task::Phase;
use super::state::view::View;
use super::stepper::{Due, Input, Routine, Stepper, Stops};
use super::table::{Table, with_view};
use crate::error::{Error, Result};
use crate::ids::{DeckId, DeedId, DiceId, Seat};
use crate::limits;
use crate::parallel::Pool;
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::{Concern, Ending, Lens, Rules, Throw};
use crate::solver::{self, Prospect, Solution, SolveSize};
use crate::text::choices;
use crate::turn::{Decks, Status};

impl State {
    /// The position at which the mover is asked this, or else at which the next turn begins, with
    /// the turns that go by until somebody rolls.
    fn solver_state(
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
    fn of_option(question: Option<Question>, option: u32) -> Self {
        match question {
            Some(Question::Pick { .. }) => Self::Pick { option },
            _ if option == 0 => Self::Roll,
            _ => Self::PayFine,
        }
    }
}

/// What solving some rules would take, or else why they cannot be solved.
pub(crate) fn size_of_solution(rules: &Rules) -> Result<SolveSize> {
    size_up_to(rules, solver::MAX_SCRIPTED)
}

/// A game with scripts is not looked into further once it has more than so many positions.
fn size_up_to(rules: &Rules, most: u64) -> Result<SolveSize> {
    if rules.scripts.is_none() {
        return solver::size(rules);
    }
    let table = Table::for_tokens(&solver::as_solved(rules)?, limits::ROUNDS)?;
    SolveSize::of_scripted(table.rules.guess_positions(rules.players(), most as f64)?)
}

/// Whether best play says more than the odds do, and takes no more than so many positions.
pub(crate) fn has_small_solution(rules: &Rules, positions: u64) -> bool {
    let may_decide =
        rules.tokens() > 1 || rules.has_any(&[Concern::Choices, Concern::Jail, Concern::Scripts]);
    // A position that is listed by itself takes much longer than one of a block.
    may_decide
        && size_up_to(rules, positions / 4)
            .is_ok_and(|it| it.positions.max(4.0 * it.blocks) <= positions as f64)
}

impl CompiledRules {
    /// Best play from the opening of a scripted game, if that has no more than so many positions.
    pub(crate) fn solve_if_small(&self, players: usize, most: u64) -> Option<Solution> {
        solver::as_solved(&self.seating(players)).ok()?;
        self.guess_positions(players, most as f64).ok().filter(|&guess| guess <= most as f64)?;
        let opening = State::new(self, players, limits::ROUNDS);
        self.solve_from(&[&opening], (most, solver::USUAL_TOLERANCE), &Pool::new(1), Monitor::NONE)
            .ok()
    }
}

impl<S: DeedSet> View<'_, S> {
    /// The answers to a question that is being asked, with the best first.
    pub(crate) fn ranked_answers(
        self,
        solution: &Solution,
        decision: Decision,
    ) -> Result<Vec<(Action, Prospect)>> {
        let question = Some(decision.question);
        if self.rules.scripts.is_none() {
            let options = solution.options(&self.state.solver_state(self.rules, question)?.0)?;
            return Ok(options
                .into_iter()
                .map(|(at, it)| (Action::of_option(question, at), it))
                .collect());
        }
        let (stepper, mut game) = (Stepper::new(self.rules, Stops::Neither)?, self.game.clone());
        game.state.stop_for(self.rules, decision);
        game.state.turn.max_rounds = limits::ROUNDS;
        let answers =
            stepper.inputs(&game, Due::Decision(decision)).0.into_iter().filter_map(|input| {
                match input {
                    Input::Answer(action) => Some(action),
                    _ => None,
                }
            });
        Prospect::ranked(
            decision.seat,
            answers.map(|action| {
                let mut after = game.clone();
                let due = stepper.advance(
                    &mut after,
                    Input::Answer(action.clone()),
                    &mut Routine::Open,
                )?;
                Ok((
                    action,
                    prospect(solution, self.rules, &after.state, due)?
                        .later_by(turns_between(&game.state, &after.state)),
                ))
            }),
        )
    }
}

/// How a scripted game goes on from a stop.
fn prospect(
    solution: &Solution,
    rules: &CompiledRules,
    state: &State,
    due: Due,
) -> Result<Prospect> {
    match due {
        Due::Over(Ending::Winner(seat)) => {
            Ok(Prospect::of_an_end(Some(Seat::new(seat)), state.players.count()))
        }
        Due::Over(_) => Ok(Prospect::of_an_end(None, state.players.count())),
        _ => {
            let key = rules.valuations.lens(rules, solution.is_duel()).key(rules, state, due);
            solution.prospect_of_listed(key, Lens::actor(state, due))
        }
    }
}

/// What a solution says of a table.
pub(crate) struct BestPlay {
    pub(crate) prospect: Prospect,
    /// The seat that has a decision to make, with its answers from the best down.
    pub(crate) seat: Option<Seat>,
    pub(crate) answers: Vec<(Action, Prospect)>,
    /// The table at which those are asked.
    pub(crate) table: Table,
}

impl Table {
    /// Solves all that can follow from here, and if wanted from the opening too.
    pub(crate) fn solve(
        &self,
        from_opening: bool,
        tolerance: f64,
        threads: usize,
        monitor: Monitor<'_>,
    ) -> Result<Solution> {
        let players = self.players().len();
        let rules = solver::as_solved(&self.rules.seating(players))?;
        if rules.scripts.is_none() {
            let here =
                self.state().solver_state(&self.rules, self.decision().map(|due| due.question))?.0;
            let starts = Vec::from_iter(
                [here].into_iter().chain(from_opening.then(|| solver::State::at_start(&rules))),
            );
            return Solution::of(&rules, &starts, tolerance, threads, monitor);
        }
        // Late in a game, few of its positions may be left.
        if from_opening || self.state().turn.round == 1 {
            size_of_solution(&rules)?;
        }
        let opening = State::new(&self.rules, players, limits::ROUNDS);
        let starts =
            Vec::from_iter([self.state()].into_iter().chain(from_opening.then_some(&opening)));
        self.rules.solve_from(
            &starts,
            (solver::MAX_SCRIPTED, tolerance),
            &Pool::new(threads),
            monitor,
        )
    }

    pub(crate) fn best_play(&self, solution: &Solution) -> Result<BestPlay> {
        let (question, mut table) = (self.decision().map(|due| due.question), self.clone());
        let later = |answers: Vec<(Action, Prospect)>, missed| {
            answers.into_iter().map(|it| (it.0, it.1.later_by(missed))).collect()
        };
        if self.rules.scripts.is_none() {
            let (state, missed) = self.state().solver_state(&self.rules, question)?;
            let options = solution.options(&state)?.into_iter();
            let answers =
                Vec::from_iter(options.map(|(at, it)| (Action::of_option(question, at), it)));
            let seat = state.race.seats.status.mover().filter(|_| !answers.is_empty());
            return Ok(BestPlay {
                prospect: solution.prospect(&state)?.later_by(missed),
                seat,
                answers: later(answers, missed),
                table,
            });
        }
        let stepper = Stepper::new(&self.rules, Stops::Neither)?;
        table.state_mut().turn.max_rounds = limits::ROUNDS;
        let due = with_state!(&mut table.game, game => stepper.advance(game, Input::Nothing, &mut Routine::Open))?;
        let (before, after) = (&self.state().turn, &table.state().turn);
        let begun = u64::from(matches!(before.phase, Phase::Between { .. }));
        let missed = (after.count - before.count).saturating_sub(begun) as u16;
        let answers = match due {
            Due::Decision(decision) => {
                with_view!(table, view => view.ranked_answers(solution, decision))?
            }
            _ => Vec::new(),
        };
        let prospect = prospect(solution, &self.rules, table.state(), due)?.later_by(missed);
        let seat = table.decision().map(|due| Seat::new(due.seat));
        Ok(BestPlay { prospect, seat, answers: later(answers, missed), table })
    }

    /// The table of a position, at which a lone player may sit too.
    pub(crate) fn at_position(rules: &Rules, position: &Position) -> Result<Self> {
        if position.players() > 1 || rules.players() > 1 {
            return Self::opening(rules, position.players(), limits::ROUNDS, Some(position));
        }
        let mut table = Self::new(&rules.for_a_lone_token(), 1, limits::ROUNDS);
        position.set_up(&mut table).map(|()| table)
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
                if hidden.chance.dice.is_some() && played.is_ok() && !hidden.chance.has_drawn {
                    return Err(Error::input(
                        "under these rules the player has a decision to make before the throw",
                    ));
                }
                if !hidden.chance.has_drawn {
                    // The engine fails where it asks for the next throw, which is where to stop.
                    return played
                        .or_else(|error| hidden.chance.dice.map_or(Ok(()), |_| Err(error)))
                        .map(|()| self);
                }
                "that throw leads to a card or a chance, and what is best depends on how that falls"
                    .to_owned()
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
    fn is_ready(&mut self, awaited: Awaited) -> bool {
        self.has_drawn |= matches!(awaited, Awaited::Card(_) | Awaited::Luck(..) | Awaited::Lot(_));
        !self.has_drawn && (self.dice.is_some() || awaited == Awaited::End)
    }

    fn throw_other(&mut self, _: &CompiledRules, _: Seat, _: DiceId) -> Result<Throw> {
        unknown()
    }

    fn try_luck(&mut self, _: u32, _: u32) -> Result<bool> {
        unknown()
    }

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
