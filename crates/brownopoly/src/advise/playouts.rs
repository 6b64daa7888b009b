//! Plays each option out many times. Game n has the same dice and cards under all of them.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::game::{Action, GameObserver, Hidden, Table};
use crate::ids::Seat;
use crate::parallel::Workers;
use crate::random::Random;
use crate::strategy::{Entrant, Script, Seating};

const GAMES_PER_JOB: u64 = 16;
/// Each amount of cash that is tried gets this part of an option's games.
const PRICE_GAMES_DIVISOR: usize = 4;

/// One way to go on from a position, and the winner of each game that has been played so.
#[derive(Clone)]
pub(super) struct Trial {
    table: Table,
    pub(super) script: Script,
    winners: Vec<Option<Seat>>,
}

/// The mean of a figure over games, and its standard error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mean {
    pub(super) value: f64,
    pub(super) error: f64,
}

impl Trial {
    pub(super) fn new(table: &Table, script: Script) -> Self {
        Self { table: table.clone(), script, winners: Vec::new() }
    }

    /// The same way to go on, with none of its games played.
    pub(super) fn afresh(&self) -> Self {
        Self::new(&self.table, self.script.clone())
    }

    pub(super) fn steps(&self) -> &[(Seat, Action)] {
        &self.script.steps
    }

    pub(super) fn round(&self) -> u32 {
        self.table.round()
    }

    pub(super) fn games(&self) -> usize {
        self.winners.len()
    }

    /// The share of its games with this winner.
    pub(super) fn rate(&self, winner: Option<Seat>) -> f64 {
        self.winners.iter().filter(|&&it| it == winner).count() as f64 / self.games() as f64
    }

    /// How much more a winner is worth here than under another, in the games that both have had.
    pub(super) fn lead_over(&self, other: &Self, worth: impl Fn(Option<Seat>) -> f64) -> Mean {
        let pairs = self.winners.iter().zip(&other.winners);
        let differences: Vec<f64> = pairs.map(|(&own, &other)| worth(own) - worth(other)).collect();
        let count = differences.len() as f64;
        let value = differences.iter().sum::<f64>() / count;
        // The error if neither were better, with two games more that differ, so that a handful of
        // games cannot look sure.
        let squares = differences.iter().map(|it| it * it).sum::<f64>() + 2.0;
        Mean { value, error: squares.sqrt() / count }
    }
}

pub(super) struct Playouts<'a> {
    pub(super) entrants: Vec<Entrant>,
    pub(super) seed: u64,
    /// The most games for one option.
    pub(super) most_games: usize,
    pub(super) workers: Workers<'a>,
}

impl Playouts<'_> {
    /// Has these bots play from now on, in games like those of a trial.
    pub(super) fn seat(&mut self, entrants: Vec<Entrant>, like: &Trial) -> Result<()> {
        self.workers.monitored(|monitor| {
            entrants.iter().try_for_each(|it| it.prepare(&like.table, monitor))
        })?;
        self.entrants = entrants;
        Ok(())
    }

    /// Plays the games that a trial lacks of those for one amount of cash.
    pub(super) fn try_price(&mut self, mut trial: Trial) -> Result<Trial> {
        self.extend(&mut trial, self.most_games.div_ceil(PRICE_GAMES_DIVISOR))?;
        Ok(trial)
    }

    /// Plays the games that a trial lacks of this number.
    pub(super) fn extend(&mut self, trial: &mut Trial, games: usize) -> Result<()> {
        if games <= trial.games() {
            return Ok(());
        }
        let winners = self.play(trial, trial.games()..games, || (), |_, table| table.winner())?;
        trial.winners.extend(winners);
        Ok(())
    }

    /// Plays the first rounds of a trial's first games again, and gives what `measure` makes of each.
    pub(super) fn follow<O: GameObserver>(
        &mut self,
        trial: &Trial,
        games: usize,
        rounds: u32,
        observer: impl Fn() -> O + Sync,
        measure: impl Fn(&O, &Table) -> Vec<f64> + Sync,
    ) -> Result<Vec<Vec<f64>>> {
        let mut short = trial.afresh();
        short
            .table
            .set_max_rounds(trial.table.state().turn.max_rounds.min(trial.round() + rounds))?;
        self.play(&short, 0..games.min(self.most_games), observer, measure)
    }

    fn play<O: GameObserver, T: Send + Serialize + DeserializeOwned>(
        &mut self,
        Trial { table: start, script, .. }: &Trial,
        games: Range<usize>,
        observer: impl Fn() -> O + Sync,
        result: impl Fn(&O, &Table) -> T + Sync,
    ) -> Result<Vec<T>> {
        let (entrants, seed, observer, result) = (&self.entrants, self.seed, &observer, &result);
        let worker = || {
            let mut table = start.clone();
            let mut hidden = Hidden::seeded(&table, &mut Random::stream(0, 0));
            let mut seating = Seating::default();
            let mut result_of = move |game: u64| {
                table.clone_from(start);
                let (mut random, mut observer) = (Random::stream(seed, game), observer());
                seating.seat(&table, |seat| &entrants[seat.index()], &mut random.split())?;
                hidden.reseed(&table, &mut random);
                seating.play_out_after(script, &mut table, &mut hidden, &mut observer)?;
                Ok(result(&observer, &table))
            };
            move |games: Range<u64>| games.map(&mut result_of).collect::<Result<Vec<_>>>()
        };
        let results =
            self.workers.map(games.start as u64..games.end as u64, GAMES_PER_JOB, worker)?;
        Ok(results.into_iter().flatten().collect())
    }
}
