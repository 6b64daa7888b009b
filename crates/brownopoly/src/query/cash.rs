//! A player's cash at one moment, while no deed is sold.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::{ERRORS, carried, chance_differs};
use crate::engines::Engine;
use crate::error::Result;
use crate::exact::{Cash, Moment};
use crate::game::{GameEvent, State};
use crate::ids::Seat;
use crate::landing::Per;
use crate::limits;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::{Name, Needs, Rules, ScriptStep};
use crate::token_games::{Deeds, TokenGames, counted_token};

/// Solved cash stands if its mean and its deviation are right to this share of the deviation.
const TOLERANCE: f64 = 0.03;

/// Asks for the distribution of a player's cash, from salary, taxes, fines and cards.
///
/// ```
/// use brownopoly::{CashQuery, Rules};
///
/// // Only a double six reaches the tax in one roll.
/// let cash = CashQuery::after_rolls(&Rules::preset("brownopoly")?, 1).solve()?;
/// assert!((cash.mean - (1500.0 - 42.0 / 36.0)).abs() < 1e-9);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CashQuery<'a> {
    rules: &'a Rules,
    moment: Moment,
}

impl<'a> CashQuery<'a> {
    /// After so many turns of the player's own.
    pub fn after_turns(rules: &'a Rules, turns: u64) -> Self {
        Self { rules, moment: Moment::Turns(turns) }
    }

    /// After so many rolls by all players together, which is how a contest game ends.
    pub fn after_rolls(rules: &'a Rules, rolls: u64) -> Self {
        Self { rules, moment: Moment::Rolls(rolls) }
    }

    /// Follows every case.
    pub fn solve(&self) -> Result<Cash> {
        self.solve_watched(carry_on)
    }

    /// Follows every case, with `watch` as for
    /// [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Cash> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Cash> {
        let rules = self.rules;
        if rules.scripts.is_some() {
            return self.under_scripts(monitor);
        }
        let solved = Cash::solve(rules, self.moment, monitor)?;
        let (Moment::Turns(steps) | Moment::Rolls(steps)) = self.moment;
        // The solver follows a player's own turns without the rivals, who may end a race first.
        let has_rivals = solved.turns.is_some() && rules.goal.is_a_place() && rules.players() > 1;
        if steps == 0 || (Engine::Cash.simplified(rules).is_empty() && !has_rivals) {
            return Ok(solved);
        }
        let (played, games) = self.play(monitor)?;
        let allowed = played.deviation * (TOLERANCE + ERRORS / (games as f64).sqrt()) + 1e-6;
        let mut seats = solved.seat_ahead.iter().zip(&played.seat_ahead);
        let differs = (solved.mean - played.mean).abs() > allowed
            || (solved.deviation - played.deviation).abs() > allowed
            || seats.any(|(&solved, &played)| chance_differs(solved, played, games));
        Ok(if differs { played } else { solved })
    }

    /// Carries the counters that matter, or else plays games.
    fn under_scripts(&self, monitor: Monitor<'_>) -> Result<Cash> {
        Engine::Cash.assumptions(self.rules)?;
        let rules = self.rules.clone().without_ruin();
        let needs = Needs::of_moves(&rules, &[Name::Cash]);
        let is_apart = rules.players() == 1 || !(needs.others || rules.goal.is_a_place());
        let (played, rolls) = match self.moment {
            Moment::Turns(0) | Moment::Rolls(0) => (Some(rules.clone()), 0),
            Moment::Turns(turns) => {
                let last =
                    rules.goal.rounds.unwrap_or(u32::MAX).min(turns.try_into().unwrap_or(u32::MAX));
                (is_apart.then(|| rules.for_a_lone_token().ending_after(Some(last))), u64::MAX)
            }
            Moment::Rolls(rolls) => (Some(rules.clone()), rolls),
        };
        let has_owners = rules
            .scripts
            .iter()
            .flat_map(|it| &it.steps)
            .any(|it| matches!(it, ScriptStep::TakeDeed(_)));
        let can_be_carried =
            rules.players() <= limits::SEATS && (rolls == 0 || !(needs.decisions || has_owners));
        let played = played.filter(|_| can_be_carried);
        let carried =
            played.as_ref().map(|it| carried::cash((it, &needs), rolls, monitor)).transpose()?;
        let Some((ends, left_over)) = carried.flatten() else {
            let mut cash = self.play(monitor)?.0;
            cash.assumptions.extend(played.map(|_| carried::too_many_states()));
            return Ok(cash);
        };
        Ok(Cash {
            left_over,
            assumptions: Engine::assumptions_if_carried(&rules)?,
            ..self.of_ends(&ends)
        })
    }

    /// From the chance of each list of the players' cash.
    fn of_ends(&self, ends: &BTreeMap<Vec<i64>, f64>) -> Cash {
        let (mut amounts, mut ahead) =
            (BTreeMap::<i64, f64>::new(), vec![0.0; self.rules.players()]);
        for (cash, chance) in ends {
            *amounts.entry(cash[0]).or_default() += chance;
            for (ahead, own) in ahead.iter_mut().zip(cash) {
                *ahead +=
                    chance * f64::from(cash.iter().filter(|&other| other >= own).count() == 1);
            }
        }
        ahead.retain(|_| matches!(self.moment, Moment::Rolls(_)));
        Cash::of(self.rules, self.moment, amounts.into_iter().collect(), ahead)
    }

    fn play(&self, monitor: Monitor<'_>) -> Result<(Cash, u64)> {
        let rules = self.rules;
        let games = TokenGames::new(&rules.clone().without_ruin(), Deeds::Unsold, limits::ROUNDS)?;
        let mut amounts = BTreeMap::<i64, u64>::new();
        let mut ahead = vec![0u64; rules.players()];
        let count = games.sample(monitor, |playing, random| {
            let (mut steps, mut cash) = (0, Vec::new());
            let cash_of = |state: &State| Vec::from_iter(state.players.iter().map(|it| it.cash));
            playing.play(random, &mut |state: &State, event: GameEvent<'_>| {
                let (per, last, is_counted) = match self.moment {
                    Moment::Turns(last) => (Per::Turn, last, state.turn.mover == Seat::FIRST),
                    Moment::Rolls(last) => (Per::Roll, last, true),
                };
                steps += u64::from(is_counted && counted_token(per, state, event).is_some());
                if steps == last {
                    cash = cash_of(state);
                }
                steps < last
            })?;
            if cash.is_empty() {
                cash = cash_of(playing.table.state());
            }
            *amounts.entry(cash[0]).or_default() += 1;
            for (ahead, own) in ahead.iter_mut().zip(&cash) {
                *ahead += u64::from(cash.iter().filter(|&other| other >= own).count() == 1);
            }
            Ok(())
        })?;
        let share = |times: u64| times as f64 / count as f64;
        let amounts = amounts.into_iter().map(|(cash, times)| (cash, share(times))).collect();
        let ahead = ahead.into_iter().filter(|_| matches!(self.moment, Moment::Rolls(_)));
        let cash = Cash::of(rules, self.moment, amounts, ahead.map(share).collect());
        Ok((Cash { games: Some(count), assumptions: games.assumptions()?, ..cash }, count))
    }
}
