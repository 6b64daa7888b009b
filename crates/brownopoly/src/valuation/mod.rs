//! What squares, deeds and groups are worth by the exact odds. Bots judge their moves by it.

mod groups;
mod lookahead;
mod race;
mod rents;
mod teams;
mod temper;

use std::sync::{Arc, OnceLock};

pub(crate) use self::groups::FIXED_POINT;
use self::groups::GroupValues;
pub(crate) use self::lookahead::{Landing, Lookahead};
use self::race::RaceValues;
pub(crate) use self::rents::{CERTAIN, GroupTable, PRICE, RentTables};
use self::teams::TeamValues;
pub(crate) use self::temper::Temper;
use crate::error::Result;
use crate::progress::Monitor;
use crate::rules::{Lens, Rules, Throws};
use crate::solver::Solution;

/// The tables for one set of rules. Each takes time to make, so it waits until a bot needs it.
#[derive(Debug, Default)]
pub(crate) struct Valuations {
    groups: OnceLock<GroupValues>,
    rents: OnceLock<RentTables>,
    race: OnceLock<RaceValues>,
    teams: OnceLock<TeamValues>,
    solution: OnceLock<Arc<Solution>>,
    /// The rest are for rules with scripts. This one is `None` for a game that is not small.
    small_solution: OnceLock<Option<Arc<Solution>>>,
    goals: OnceLock<GoalValues>,
    throws: OnceLock<Throws>,
    /// For any solution, and for that of a duel.
    lenses: [OnceLock<Lens>; 2],
}

/// How a scripted game's positions are judged.
#[derive(Debug)]
pub(crate) struct GoalValues {
    /// One for each feature of a player's.
    pub(crate) weights: Vec<f64>,
    /// What each unit of the lead at the end is worth, where a win is worth 1.
    pub(crate) of_margin: f64,
}

impl Valuations {
    pub(crate) fn value_groups(&self, rules: &Rules, monitor: Monitor<'_>) -> Result<()> {
        fill(&self.groups, || GroupValues::of(rules, monitor))
    }

    pub(crate) fn tabulate_rents(&self, rules: &Rules, monitor: Monitor<'_>) -> Result<()> {
        fill(&self.rents, || RentTables::of(rules, monitor))
    }

    pub(crate) fn keep_solution(&self, make: impl FnOnce() -> Result<Arc<Solution>>) -> Result<()> {
        fill(&self.solution, make)
    }

    pub(crate) fn solution(&self) -> &Arc<Solution> {
        self.solution.get().expect("rules are solved before a perfect bot is seated")
    }

    pub(crate) fn small_solution(
        &self,
        solve: impl FnOnce() -> Option<Arc<Solution>>,
    ) -> Option<&Arc<Solution>> {
        self.small_solution.get_or_init(solve).as_ref()
    }

    pub(crate) fn goals(&self, fit: impl FnOnce() -> GoalValues) -> &GoalValues {
        self.goals.get_or_init(fit)
    }

    pub(crate) fn throws(&self, rules: &Rules) -> Result<&Throws> {
        fill(&self.throws, || Throws::of(rules))?;
        Ok(self.throws.get().expect("it has just been filled"))
    }

    pub(crate) fn lens(&self, rules: &Rules, is_duel: bool) -> &Lens {
        self.lenses[usize::from(is_duel)].get_or_init(|| Lens::of_best_play(rules, is_duel))
    }

    pub(crate) fn groups(&self) -> &GroupValues {
        self.groups.get().expect("groups are valued before a built-in bot is seated")
    }

    pub(crate) fn rents(&self) -> &RentTables {
        self.rents.get().expect("rents are tabulated before a bot that needs them is seated")
    }

    pub(crate) fn race(&self, rules: &Rules) -> &RaceValues {
        self.race.get_or_init(|| RaceValues::of(rules))
    }

    pub(crate) fn teams(&self, rules: &Rules) -> &TeamValues {
        self.teams.get_or_init(|| TeamValues::of(rules))
    }
}

fn fill<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<()> {
    if cell.get().is_none() {
        let made = make()?;
        cell.get_or_init(|| made);
    }
    Ok(())
}
