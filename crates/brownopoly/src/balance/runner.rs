//! Plays the games that a verdict or a search asks for, and counts what they have cost.

use super::tally::{Plan, Tally};
use crate::error::Result;
use crate::exact::SolvedRace;
use crate::game::Table;
use crate::ids::Seat;
use crate::parallel::{Merge, Workers};
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::{BuiltInSeats, Entrant};
use crate::tournament::{Setup, Tournament};

const GAMES_PER_JOB: u64 = 16;

/// Who plays, for how long, and on which dice.
#[derive(Clone)]
pub(super) struct Field {
    pub(super) entrants: Vec<Entrant>,
    pub(super) max_rounds: u32,
    pub(super) seed: u64,
}

impl Field {
    pub(super) fn seats(&self) -> usize {
        self.entrants.len()
    }

    /// The same table with one bot in every seat.
    pub(super) fn filled_with(&self, bot: &Entrant) -> Self {
        Self { entrants: vec![bot.clone(); self.seats()], ..*self }
    }

    /// A table of each style, if this one is a mixture of them.
    pub(super) fn of_each_style(&self) -> Result<Vec<Self>> {
        let styles = if self.entrants.iter().all(Entrant::is_people) {
            Entrant::styles()?
        } else {
            Vec::new()
        };
        Ok(styles.iter().map(|style| self.filled_with(style)).collect())
    }

    pub(super) fn setup<'a>(&'a self, rules: &'a Rules, monitor: Monitor<'_>) -> Result<Setup<'a>> {
        let tournament = Tournament::new(rules, &self.entrants);
        Setup::new(&tournament.seed(self.seed).max_rounds(self.max_rounds), monitor)
    }

    /// Fresh bots for a game that is played step by step, from a seat that is drawn.
    pub(super) fn seated(&self, table: &Table, random: &mut Random) -> Result<BuiltInSeats> {
        let (mut bots, first) =
            (BuiltInSeats::default(), Seat::new(random.below(self.seats() as u32) as usize));
        for (place, entrant) in self.entrants.iter().enumerate() {
            bots.seat(first.after(place, self.seats()), entrant, table, random.bits())?;
        }
        Ok(bots)
    }

    /// The exact figures of a race between so many players, if it has them.
    pub(super) fn solve(
        &self,
        rules: &Rules,
        max_states: f64,
        monitor: Monitor<'_>,
    ) -> Result<Option<SolvedRace>> {
        let seats = self.seats();
        if rules.goal.is_a_place() && rules.players() != seats {
            let seated = rules.changed(&[("players".to_owned(), seats.to_string())])?;
            return self.solve(&seated, max_states, monitor);
        }
        SolvedRace::of(rules, u64::from(self.max_rounds) * seats as u64, max_states, monitor)
    }
}

pub(super) struct Runner<'a> {
    pub(super) workers: Workers<'a>,
    /// All games so far, and their turns.
    pub(super) played: u64,
    pub(super) work: u64,
}

impl<'a> Runner<'a> {
    pub(super) fn new(workers: Workers<'a>) -> Self {
        Self { workers, played: 0, work: 0 }
    }

    /// Plays the games that a tally lacks of this number, or the first of them if it is stopped.
    pub(super) fn extend(
        &mut self,
        tally: &mut Tally,
        setup: &Setup<'_>,
        games: u64,
        plan: &Plan,
    ) -> Result<()> {
        let lacking = tally.games + 1..games + 1;
        let worker = || |games| Tally::of_games(setup, games, plan);
        let more = self.workers.sum(lacking, GAMES_PER_JOB, Tally::default(), worker)?;
        self.count_work(&more);
        tally.merge(more);
        Ok(())
    }

    /// Counts the games of a tally, which [`extend`](Self::extend) does by itself.
    pub(super) fn count_work(&mut self, tally: &Tally) {
        self.played += tally.games
            + tally.edges.iter().chain(&tally.characters).map(|sums| sums.games).sum::<u64>();
        self.work += tally.work;
    }
}
