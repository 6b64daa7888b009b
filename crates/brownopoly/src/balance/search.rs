//! What all stages of a search are given, and how they measure a design.

use super::aim::{Aim, Figures, mean_miss};
use super::design::{Design, Point};
use super::runner::{Field, Runner};
use super::tally::{Plan, Tally};
use crate::error::Result;
use crate::progress::{Monitor, cancelled};
use crate::rules::Rules;
use crate::tournament::Setup;

const MIN_GAMES: u64 = 64;
/// Where tokens meet in more states than this, playing is quicker than solving.
const MAX_JOINT_STATES: f64 = 20_000.0;

#[derive(Clone)]
pub(super) struct Search<'a> {
    pub(super) design: &'a Design<'a>,
    /// One for each number of players.
    pub(super) fields: Vec<Field>,
    pub(super) aims: Vec<Aim>,
    /// The games of a full measurement at each table.
    pub(super) games: u64,
}

/// Brings a tally up to a number of games.
type Extend<'a> = &'a mut dyn FnMut(&Setup<'_>, &mut Tally, u64, &Plan) -> Result<()>;

impl Search<'_> {
    pub(super) fn with_aims(&self, change: impl Fn(Aim) -> Aim) -> Self {
        Self { aims: self.aims.iter().copied().map(change).collect(), ..self.clone() }
    }

    /// 0 if every aim is reached at every table.
    pub(super) fn miss(&self, figures: &[Figures]) -> f64 {
        mean_miss(&self.aims, figures)
    }

    /// Where the runner's work has to end, if a stage that starts now may play so many turns for
    /// each game of a full measurement. Further tables add half as much each.
    pub(super) fn last_turn(&self, runner: &Runner<'_>, turns_per_game: u64) -> u64 {
        runner.work
            + self.games.max(MIN_GAMES) * turns_per_game * (self.fields.len() as u64 + 1) / 2
    }

    pub(super) fn plan(&self, games: u64, seats: usize) -> Plan {
        let aim = self.aims[0];
        let groups = if aim.even_groups { self.design.groups_to_even.clone() } else { Vec::new() };
        Plan { timetable: aim.timetable, ..Plan::new(groups, games, seats) }
    }

    /// The figures of a point at each table, on the same dice as all others. It is first measured with
    /// a part of the games.
    pub(super) fn measure(
        &self,
        runner: &mut Runner<'_>,
        point: &Point,
        first_part: u64,
    ) -> Result<Vec<Figures>> {
        let rules = self.design.rules_at(point).ok_or_else(Design::no_game)?;
        if rules.goal.is_a_place()
            && let Some(solved) = runner.workers.once(|monitor| self.solved(&rules, monitor))?
        {
            return Ok(solved);
        }
        self.played(&rules, first_part, &mut |setup, tally, games, plan| {
            runner.extend(tally, setup, games, plan)?;
            if runner.workers.is_stopped { Err(cancelled()) } else { Ok(()) }
        })
    }

    /// The figures of a race that can be solved at every table.
    pub(super) fn solved(
        &self,
        rules: &Rules,
        monitor: Monitor<'_>,
    ) -> Result<Option<Vec<Figures>>> {
        let mut all = Vec::new();
        // The largest table is the likeliest to be too large.
        for (field, aim) in self.fields.iter().zip(&self.aims).rev() {
            let Some(race) = field.solve(rules, MAX_JOINT_STATES, monitor)? else {
                return Ok(None);
            };
            all.insert(0, aim.figures_of_race(race));
        }
        Ok(Some(all))
    }

    /// Measures with a part of the games, and with more for as long as the rules may reach the aims.
    pub(super) fn played(
        &self,
        rules: &Rules,
        first_part: u64,
        extend: Extend<'_>,
    ) -> Result<Vec<Figures>> {
        let setups = self
            .fields
            .iter()
            .map(|field| field.setup(rules, Monitor::NONE))
            .collect::<Result<Vec<_>>>()?;
        let mut tallies = vec![Tally::default(); setups.len()];
        let mut games = (self.games / first_part).max(MIN_GAMES);
        loop {
            for ((setup, tally), field) in setups.iter().zip(&mut tallies).zip(&self.fields) {
                extend(setup, tally, games, &self.plan(self.games, field.seats()))?;
            }
            let figures =
                Vec::from_iter(self.aims.iter().zip(&tallies).map(|(aim, it)| aim.figures_of(it)));
            if games >= self.games
                || !self.aims.iter().zip(&figures).all(|(aim, it)| aim.may_be_reached(it))
            {
                return Ok(figures);
            }
            games = self.games.min(2 * games);
        }
    }
}
