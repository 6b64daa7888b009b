//! What squares, deeds and groups are worth by the exact odds. Bots judge their moves by it.

mod groups;
mod lookahead;
mod race;
mod rents;
mod teams;

use std::sync::{Arc, OnceLock};

pub(crate) use self::groups::FIXED_POINT;
use self::groups::GroupValues;
pub(crate) use self::lookahead::{Landing, Lookahead};
use self::race::RaceValues;
pub(crate) use self::rents::{CERTAIN, GroupTable, PRICE, RentTables};
use self::teams::TeamValues;
use crate::error::Result;
use crate::progress::Monitor;
use crate::rules::Rules;
use crate::solver::Solution;

/// The tables for one set of rules. Each takes time to make, so it waits until a bot needs it.
#[derive(Debug, Default)]
pub(crate) struct Valuations {
    groups: OnceLock<GroupValues>,
    rents: OnceLock<RentTables>,
    race: OnceLock<RaceValues>,
    teams: OnceLock<TeamValues>,
    solution: OnceLock<Arc<Solution>>,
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
