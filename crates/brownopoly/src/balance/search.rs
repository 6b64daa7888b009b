//! What both searches are given, and how they measure a design.

use super::design::Design;
use super::runner::{Field, Runner};
use super::tally::{Plan, Tally};
use super::targets::Aim;
use crate::error::Result;

const MIN_GAMES: u64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) design: &'a Design<'a>,
    pub(super) aim: Aim,
    pub(super) field: Field<'a>,
    /// The games of a full measurement.
    pub(super) games: u64,
}

impl Search<'_> {
    /// Where the runner's work has to end, if a search that starts now may play so many turns for
    /// each game of a full measurement.
    pub(super) fn last_turn(&self, runner: &Runner<'_>, turns_per_game: u64) -> u64 {
        runner.work + self.games.max(MIN_GAMES) * turns_per_game
    }

    pub(super) fn plan(&self, games: u64) -> Plan {
        Plan::new(self.design.groups_to_even.clone(), games, self.design.seats)
    }

    /// Measures a design with a part of the games, and with more for as long as it may reach the
    /// aims. `extend` brings a tally up to a number of games.
    pub(super) fn while_promising(
        &self,
        first_part: u64,
        mut extend: impl FnMut(&mut Tally, u64, &Plan) -> Result<()>,
    ) -> Result<Tally> {
        let (plan, mut tally) = (self.plan(self.games), Tally::default());
        let mut games = (self.games / first_part).max(MIN_GAMES);
        loop {
            extend(&mut tally, games, &plan)?;
            if games >= self.games || !self.aim.may_be_reached(&tally) {
                return Ok(tally);
            }
            games = self.games.min(2 * games);
        }
    }
}
