//! How long it takes to reach a square, and who gets there first.

use std::ops::ControlFlow;

use derive_setters::Setters;

use super::carried::{self, Afterwards};
use super::{SolveQuery, cannot_be_played, chance_differs, differs};
use crate::engines::{BEST_CHOICES, Engine};
use crate::error::{Error, ErrorKind, Hint, Result};
use crate::exact::{Reach, Waiting};
use crate::game::{GameEvent, State, has_small_solution};
use crate::ids::{Seat, SquareId};
use crate::limits;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::{Concern, Effect, EffectAction, Name, Needs, Rules};
use crate::text::{counted, percent};
use crate::token_games::{Deeds, TokenGames, needs_games};

/// Played games get at least so many rounds, and ten times as many if a lone token always arrives.
const MIN_ROUNDS: f64 = 1000.0;

/// Asks how long a token takes to rest on a square, or to land on one where none can rest.
///
/// ```
/// use brownopoly::{ReachQuery, Rules};
///
/// let reach = ReachQuery::new(&Rules::preset("snakes-and-ladders")?).solve()?;
/// assert!((reach.mean_rolls.unwrap() - 39.2251223082).abs() < 1e-9);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct ReachQuery<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// The square on which every token starts, free and at the start of a turn.
    from: Option<usize>,
    /// The goal. If the token starts there, the question is when it comes back.
    to: Option<usize>,
    /// Whether to give the probability and the means as exact fractions too.
    fractions: bool,
}

impl<'a> ReachQuery<'a> {
    /// From the start to the end of a race.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, from: None, to: None, fractions: false }
    }

    /// Solves the chain.
    pub fn solve(&self) -> Result<Reach> {
        self.solve_watched(carry_on)
    }

    /// Solves the chain, with `watch` as for
    /// [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Reach> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Reach> {
        Engine::Reach.assumptions(self.rules)?;
        let goal = match self.to {
            Some(square) => self.rules.checked_square(square)?,
            None => self.rules.goal.square.ok_or_else(|| {
                let error = Error::input("this board is a loop, so say which square to reach");
                error.with_hint(Hint::Give("to"))
            })?,
        };
        let from = self.from.map(|square| self.rules.checked_square(square)).transpose()?;
        if self.rules.is_steered() || self.rules.has_own_goal() {
            return self.under_scripts(&self.rules.starting_on(from), goal, monitor);
        }
        let (rules, mut reach) = self.solved(self.rules.starting_on(from), goal, monitor)?;
        let alone = rules.for_a_lone_token();
        if !Engine::Reach.simplified(&alone).is_empty()
            && let Err(error) = play_alone(&mut reach, alone.clone(), monitor)
            && (!cannot_be_played(&error, &alone) || needs_games(Engine::Reach, &alone, monitor)?)
        {
            return Err(error);
        }
        let most = limits::QUICKLY_SOLVED_POSITIONS;
        if rules.players() > 1
            && rules.goal.is_reached_on(goal)
            && has_small_solution(&rules, most)
            && self.add_best_play(&mut reach, &rules, monitor)?
        {
            reach.is_joint = true;
        } else if rules.players() > 1 {
            match play_together(&mut reach, &rules, monitor) {
                Err(error) if cannot_be_played(&error, &rules) => {
                    if reach.lone_games.is_some() || needs_games(Engine::Reach, &rules, monitor)? {
                        (reach.seat_wins, reach.nobody_wins) = (Vec::new(), None);
                        (reach.mean_game_rolls, reach.is_joint) = (None, true);
                        reach.notes.push(format!("The seats' chances are left out: {error}."));
                    }
                }
                played => played?,
            }
        } else if reach.lone_games.is_some() {
            (reach.seat_wins, reach.nobody_wins) =
                (vec![reach.probability], Some(1.0 - reach.probability));
        }
        if self.fractions && reach.lone_games.is_some() {
            let refusal = Engine::Reach.refusal(&rules, "an answer in fractions", "play");
            return Err(refusal.with_hint(Hint::Omit("fractions")));
        }
        Ok(reach)
    }

    /// Carries the counters that matter, or else plays games.
    fn under_scripts(&self, rules: &Rules, goal: SquareId, monitor: Monitor<'_>) -> Result<Reach> {
        let mut reach = Reach::blank(rules, goal)?;
        let needs = Needs::of_moves(rules, &[]);
        let alone = rules.for_a_lone_token();
        let alone = if needs.has(Name::Cash) { alone } else { alone.without_ruin() };
        let can_be_carried = carried::can_be_carried(&alone, &needs);
        let listed = can_be_carried.then(|| {
            carried::chain(rules, (&alone, &needs), Afterwards::Halts(Some(goal)), monitor)
        });
        let mut chain = listed.transpose()?.flatten();
        if let Some(chain) = &mut chain {
            reach.add_lone_figures(chain, self.fractions)?;
            reach.assumptions = Engine::assumptions_if_carried(&alone)?;
            reach.assumptions.extend(needs.decisions.then(|| BEST_CHOICES.to_owned()));
        } else if self.fractions {
            let refusal = Engine::Reach.refusal(rules, "an answer in fractions", "play");
            return Err(refusal.with_hint(Hint::Omit("fractions")));
        } else {
            let deeds = if needs.deeds(rules) { Deeds::Traded } else { Deeds::Unsold };
            Sample::of(&reach, &alone, deeds, monitor)?.replace_lone_figures(&mut reach);
        }
        let is_apart = !needs.others
            && !needs.decisions
            && !rules.can_ruin()
            && rules.goal.square.is_none_or(|it| it == goal);
        let is_the_win = rules.goal.is_reached_on(goal)
            && !rules.has_own_goal()
            && !rules.goal.can_stop_early()
            && !rules.can_ruin();
        match &chain {
            _ if rules.players() == 1 => {
                (reach.seat_wins, reach.nobody_wins) =
                    (vec![reach.probability], Some(1.0 - reach.probability))
            }
            Some(chain) if is_apart => reach.add_separate_wins(chain)?,
            _ if is_the_win
                && has_small_solution(rules, limits::QUICKLY_SOLVED_POSITIONS)
                && self.add_best_play(&mut reach, rules, monitor)? =>
            {
                reach.is_joint = true
            }
            _ => play_together(&mut reach, rules, monitor)?,
        }
        reach
            .assumptions
            .extend((can_be_carried && chain.is_none()).then(carried::too_many_states));
        Ok(reach)
    }

    /// Gives the seats their chances under best play, unless that turns out to be too much to solve.
    fn add_best_play(
        &self,
        reach: &mut Reach,
        rules: &Rules,
        monitor: Monitor<'_>,
    ) -> Result<bool> {
        let solved = match SolveQuery::new(rules).answer(monitor) {
            Err(error) if error.kind() == ErrorKind::TooLarge => return Ok(false),
            solved => solved?,
        };
        (reach.seat_wins, reach.nobody_wins) = (solved.seat_wins, Some(solved.nobody_wins));
        reach.mean_game_rolls = None;
        reach.assumptions.push("the seats' chances are those of best play to win".to_owned());
        Ok(true)
    }

    /// The exact answer and its rules. In those, a goal that always sends a token on stops it.
    fn solved(&self, rules: Rules, goal: SquareId, monitor: Monitor<'_>) -> Result<(Rules, Reach)> {
        let may_send_on = rules.effects[goal].action != EffectAction::Stay;
        let is_the_finish = rules.track.is_finish(goal);
        if rules.destination(goal).is_none() || is_the_finish {
            let reach = Reach::solve(&rules, goal, self.fractions, monitor)?;
            if reach.rolls.is_some() || !may_send_on || is_the_finish {
                return Ok((rules, Reach { manner: may_send_on.then_some("rest on"), ..reach }));
            }
        }
        let mut draft = rules.draft();
        draft.effects[goal] = Effect::default();
        let rules = draft.checked()?;
        let reach = Reach::solve(&rules, goal, self.fractions, monitor)?;
        Ok((rules, Reach { manner: Some("land on"), ..reach }))
    }
}

/// The first token to rest on the goal in a played game.
struct Arrival {
    seat: usize,
    /// The rolls of all players until then.
    rolls: u64,
    round: u64,
}

/// A sample of games, each played until a token rests on the goal.
struct Sample {
    games: u64,
    arrivals: Vec<Arrival>,
    /// A sentence about the games that were given up at the limit on rounds, if any were.
    notes: Vec<String>,
    assumptions: Vec<String>,
}

impl Sample {
    fn of(reach: &Reach, rules: &Rules, deeds: Deeds, monitor: Monitor<'_>) -> Result<Self> {
        let slow = reach.rolls.as_ref().map_or(0.0, |it| 3.0 * it.mean + 30.0 * it.deviation);
        let least = if reach.mean_rolls.is_some() { 10.0 * MIN_ROUNDS } else { MIN_ROUNDS };
        let max_rounds = rules.goal.rounds.unwrap_or(slow.max(least) as u32);
        // Bots make for the finish by themselves, and heed their rivals too.
        let is_a_race = rules.goal.is_reached_on(SquareId::new(reach.to)) && rules.players() > 1;
        let options = if is_a_race { Default::default() } else { reach.best_options.clone() };
        let games = TokenGames::new(rules, deeds, max_rounds)?.taking(options);
        let (mut arrivals, mut given_up) = (Vec::new(), 0u64);
        let count = games.sample(monitor, |playing, random| {
            let (mut rolls, before) = (0, arrivals.len());
            playing.play(random, &mut |state: &State, event: GameEvent<'_>| {
                if !matches!(event, GameEvent::Rested) {
                    return true;
                }
                rolls += 1;
                let (seat, round) = (state.turn.mover, state.turn.round.into());
                let player = &state.players[seat];
                let is_there = player.token.square.index() == reach.to && !player.is_out;
                arrivals.extend(is_there.then_some(Arrival { seat: seat.index(), rolls, round }));
                !is_there
            })?;
            // A script can bring a token to the finish outside its own roll.
            let state = playing.table.state();
            let is_late =
                arrivals.len() == before && rules.scripts.is_some() && playing.table.is_finished();
            let is_there = |&seat: &Seat| {
                state.has_finished(rules, seat)
                    && state.players[seat].token.square.index() == reach.to
            };
            let finisher = state.in_the_game().find(is_there).filter(|_| is_late);
            arrivals.extend(finisher.map(|seat| Arrival {
                seat: seat.index(),
                rolls,
                round: state.turn.round.into(),
            }));
            given_up += u64::from(arrivals.len() == before && !playing.table.is_finished());
            Ok(())
        })?;
        let share = percent(given_up as f64 / count as f64, 2);
        let rounds = counted(max_rounds.min(limits::ROUNDS).into(), "round");
        let notes = Vec::from_iter((given_up > 0).then(|| {
            format!("{share} of the played games were given up after {rounds}, with nobody there.")
        }));
        Ok(Self { games: count, arrivals, notes, assumptions: games.assumptions()? })
    }

    /// For a sample of a lone token's games.
    fn replace_lone_figures(self, reach: &mut Reach) {
        let probability = self.share(self.arrivals.len());
        let (rolls, turns) = (self.waiting(|it| it.rolls), self.waiting(|it| it.round));
        let mean =
            |it: &Option<Waiting>| it.as_ref().filter(|_| probability == 1.0).map(|it| it.mean);
        (reach.mean_rolls, reach.mean_turns) = (mean(&rolls), mean(&turns));
        (reach.probability, reach.rolls, reach.turns) = (probability, rolls, turns);
        (reach.notes, reach.lone_games, reach.assumptions) =
            (self.notes, Some(self.games), self.assumptions);
    }

    fn share(&self, count: usize) -> f64 {
        count as f64 / self.games as f64
    }

    fn waiting(&self, steps: impl Fn(&Arrival) -> u64) -> Option<Waiting> {
        Waiting::of_games(self.arrivals.iter().map(steps).collect(), self.games)
    }
}

/// Puts the figures of a lone token's played games in place of the solved ones, if they differ.
fn play_alone(reach: &mut Reach, rules: Rules, monitor: Monitor<'_>) -> Result<()> {
    let rounds = rules.goal.rounds;
    let sample =
        Sample::of(reach, &rules.for_the_long_run().ending_after(rounds), Deeds::Unsold, monitor)?;
    let (probability, rolls) = (sample.share(sample.arrivals.len()), sample.waiting(|it| it.rolls));
    let turns = sample.waiting(|it| it.round);
    let takes_otherwise = |solved: &Option<Waiting>, played: &Option<Waiting>| {
        solved.as_ref().zip(played.as_ref()).is_some_and(|(solved, played)| {
            differs(
                solved.mean,
                played.mean,
                solved.deviation / (sample.arrivals.len() as f64).sqrt(),
            )
        })
    };
    if takes_otherwise(&reach.rolls, &rolls)
        || takes_otherwise(&reach.turns, &turns)
        || chance_differs(reach.probability, probability, sample.games)
    {
        sample.replace_lone_figures(reach);
    }
    Ok(())
}

/// Puts the seats' chances in whole games in place of the solved ones, if they differ or there are none.
fn play_together(reach: &mut Reach, rules: &Rules, monitor: Monitor<'_>) -> Result<()> {
    let engine = if reach.is_joint { Engine::ReachTogether } else { Engine::Reach };
    if engine.simplified(rules).is_empty() {
        return Ok(());
    }
    let sample = if rules.has(Concern::OpeningDebt) {
        Sample::of(reach, &rules.clone().without_ruin(), Deeds::Unsold, monitor)
    } else {
        Sample::of(reach, rules, Deeds::Traded, monitor)
    }?;
    let wins_of = |seat| sample.share(sample.arrivals.iter().filter(|it| it.seat == seat).count());
    let seat_wins: Vec<f64> = (0..rules.players()).map(wins_of).collect();
    let mut pairs = reach.seat_wins.iter().zip(&seat_wins);
    if reach.seat_wins.is_empty()
        || reach.lone_games.is_some()
        || pairs.any(|(&solved, &played)| chance_differs(solved, played, sample.games))
    {
        reach.seat_wins = seat_wins;
        reach.nobody_wins = Some(sample.share(sample.games as usize - sample.arrivals.len()));
        reach.mean_game_rolls = sample.waiting(|it| it.rolls).map(|rolls| rolls.mean);
        reach.notes = sample.notes;
        (reach.games, reach.assumptions) = (Some(sample.games), sample.assumptions);
        reach.is_joint = true;
    }
    Ok(())
}
