//! Plays each option out many times. Game n has the same dice and cards under all of them.

use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::error::Result;
use crate::game::{Hidden, Table};
use crate::ids::Seat;
use crate::parallel;
use crate::progress::{Progress, cancelled};
use crate::random::Random;
use crate::split_work;
use crate::strategy::{Entrant, Script, Seating};

const GAMES_PER_JOB: usize = 16;

/// One way to go on from a position, and the winner of each game that has been played so.
#[derive(Clone)]
pub(super) struct Trial {
    table: Table,
    script: Script,
    pub(super) winners: Vec<Option<Seat>>,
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
    pub(super) entrants: &'a [Entrant],
    pub(super) seed: u64,
    pub(super) threads: usize,
    pub(super) watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    /// The games of all trials so far.
    pub(super) played: u64,
}

impl Playouts<'_> {
    /// Plays the games that a trial lacks of this number.
    pub(super) fn extend(&mut self, trial: &mut Trial, games: usize) -> Result<()> {
        if games <= trial.games() {
            return Ok(());
        }
        let (first, entrants, seed) = (trial.games(), self.entrants, self.seed);
        let winners = Mutex::new(vec![None; games - first]);
        let worker = || {
            let mut table = trial.table.clone();
            let mut hidden = Hidden::seeded(&table, &mut Random::stream(0, 0));
            let mut seating = Seating::default();
            let (trial, winners) = (&*trial, &winners);
            move |job: u64| {
                for game in (first + job as usize * GAMES_PER_JOB..games).take(GAMES_PER_JOB) {
                    table.clone_from(&trial.table);
                    let mut random = Random::stream(seed, game as u64);
                    seating.seat(&table, |seat| &entrants[seat.index()], &mut random.split())?;
                    hidden.reseed(&table, &mut random);
                    seating.play_out_after(&trial.script, &mut table, &mut hidden, &mut ())?;
                    winners.lock().expect("no worker panics")[game - first] = table.winner();
                }
                Ok(())
            }
        };
        let jobs = (games - first).div_ceil(GAMES_PER_JOB) as u64;
        let mut watch = || (self.watch)(Progress::new("games", self.played, None));
        let parts = split_work::gathered(|| {
            if parallel::run_jobs(0..jobs, self.threads, worker, &mut watch)? {
                return Err(cancelled());
            }
            Ok(std::mem::take(&mut *winners.lock().expect("no worker panics")))
        })?;
        // A game that another instance has played has no winner here.
        let winner = |game| parts.iter().find_map(|part: &Vec<Option<Seat>>| part[game]);
        trial.winners.extend((0..games - first).map(winner));
        self.played += (trial.games() - first) as u64;
        Ok(())
    }
}
