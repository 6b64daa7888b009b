//! Many games between bots: tournaments, their logs, and comparisons of rules.

mod arena;
mod compare;
mod lines;
mod log;
mod narrate;
mod standings;
mod verify;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use self::arena::Arena;
pub use self::compare::{Comparison, Difference, Variant};
use self::log::{Line, Scribe};
use self::standings::GroupWatcher;
pub use self::standings::{GroupRecord, Record, Standings, Survival};
pub use self::verify::GameLog;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Auditor, DEFAULT_MAX_ROUNDS, Position, Table};
use crate::limits;
use crate::parallel::{self, Progress};
use crate::rules::Rules;
use crate::strategy::Entrant;
use crate::text::grouped;

/// A job has several games unless they may be longer than this.
const LONG_ROUNDS: u32 = 2000;

/// Games between bots, with the seats rotated.
///
/// Each game depends only on the seed and its number, so any one can be played again alone.
/// [`Bot`](crate::Bot) has an example.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Tournament<'a> {
    rules: &'a Rules,
    entrants: &'a [Entrant],
    position: Option<&'a Position>,
    games: u64,
    first_game: u64,
    max_rounds: u32,
    seed: u64,
    threads: Option<usize>,
    audit: bool,
}

impl<'a> Tournament<'a> {
    /// 1,000 games of up to 1,000 rounds, with seed 0, on all cores.
    pub fn new(rules: &'a Rules, entrants: &'a [Entrant]) -> Self {
        Self {
            rules,
            entrants,
            position: None,
            games: 1000,
            first_game: 1,
            max_rounds: DEFAULT_MAX_ROUNDS,
            seed: 0,
            threads: None,
            audit: false,
        }
    }

    /// The number of games.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The number of the first game, in place of 1.
    pub fn first_game(self, first_game: u64) -> Self {
        Self { first_game, ..self }
    }

    /// The rounds after which a game stops unfinished.
    pub fn max_rounds(self, max_rounds: u32) -> Self {
        Self { max_rounds, ..self }
    }

    /// Starts each game from a position. The entrants then keep their seats.
    pub fn position(self, position: &'a Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// The seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The number of threads. The result is the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether to check after every action that cash, deeds, cards and buildings are conserved and legal.
    pub fn audit(self, audit: bool) -> Self {
        Self { audit, ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Standings> {
        self.run_watched(None, |_| ControlFlow::Continue(()))
    }

    /// Plays the games, writes them to `log` as JSON Lines, and often calls `watch` on the caller's
    /// thread. When that breaks, the result is that of the games finished by then.
    pub fn run_watched(
        &self,
        mut log: Option<&mut dyn Write>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Standings> {
        let (jobs, threads) = (self.jobs()?, parallel::thread_count(self.threads)?);
        let arena = Arena::new(self, self.rules)?;
        let blank = self.blank_standings(self.rules);
        let shared = Mutex::new((blank.clone(), BTreeMap::new()));
        let lock = || shared.lock().expect("no worker panics");
        let logs = log.is_some();
        let mut write = |bytes: &[u8]| {
            let written = log.as_mut().map_or(Ok(()), |log| log.write_all(bytes));
            written.map_err(|cause| {
                Error::new(ErrorKind::Io, format!("cannot write the log: {cause}"))
            })
        };
        write(&Line::header(self).to_bytes())?;
        let worker = || {
            |job: u64| {
                let (mut part, mut scribe) = (blank.clone(), logs.then(Scribe::default));
                for game in self.games_of(job) {
                    self.play_into(&arena, game, &mut part, scribe.as_mut())?;
                }
                let mut shared = lock();
                shared.0.add_counts(&part);
                shared.1.extend(scribe.map(|scribe| (job, scribe.bytes)));
                Ok(())
            }
        };
        let mut watch = || {
            let done = lock().0.games;
            watch(Progress { done, total: Some(self.games) })
        };
        // The logs of so many jobs are held in memory until they can be written in order.
        let window = match (logs, self.games_per_job()) {
            (false, _) => jobs,
            (true, 1) => 4,
            (true, _) => (4 * threads as u64).min(32),
        };
        for start in (0..jobs).step_by(window as usize) {
            let stopped =
                parallel::run_jobs(start..jobs.min(start + window), threads, worker, &mut watch)?;
            std::mem::take(&mut lock().1).values().try_for_each(|bytes| write(bytes))?;
            if stopped {
                break;
            }
        }
        let standings = self.concluded(lock().0.clone());
        write(&Line::Close { games: standings.games }.to_bytes())?;
        Ok(standings)
    }

    /// Plays one game and counts it.
    fn play_into(
        &self,
        arena: &Arena<'_>,
        game: u64,
        standings: &mut Standings,
        mut scribe: Option<&mut Scribe>,
    ) -> Result<Table> {
        let mut groups = GroupWatcher(vec![(0, None); arena.opening.blocks.len()]);
        let table = if self.audit || scribe.is_some() {
            let seats = (0..self.entrants.len()).map(|seat| arena.entrant_at(game, seat)).collect();
            if let Some(scribe) = &mut scribe {
                scribe.start_game(game, seats);
            }
            let table = arena.play(
                game,
                (&mut groups, (self.audit.then_some(Auditor), scribe.as_deref_mut())),
            )?;
            scribe.into_iter().for_each(|scribe| scribe.write(&Line::end(&table)));
            table
        } else {
            arena.play(game, &mut groups)?
        };
        standings.count(&table, &groups, |seat| arena.entrant_at(game, seat));
        Ok(table)
    }

    fn jobs(&self) -> Result<u64> {
        if self.games == 0
            || self.first_game == 0
            || self.first_game.saturating_add(self.games) - 1 > limits::GAMES
        {
            return Err(Error::input(format!(
                "there must be at least one game, and games are numbered from 1 to {}",
                grouped(limits::GAMES)
            )));
        }
        Ok(self.games.div_ceil(self.games_per_job()))
    }

    fn games_per_job(&self) -> u64 {
        if self.max_rounds > LONG_ROUNDS { 1 } else { 16 }
    }

    fn games_of(&self, job: u64) -> Range<u64> {
        let size = self.games_per_job();
        self.first_game + job * size..self.first_game + self.games.min((job + 1) * size)
    }

    fn blank_standings(&self, rules: &Rules) -> Standings {
        let record = |name: String| Record { name, ..Record::default() };
        let text = rules
            .to_toml()
            .bytes()
            .chain(self.position.iter().flat_map(|position| position.content.bytes()));
        // FNV-1a, which is the same in every version and on every machine.
        let hash = text.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Standings {
            name: rules.name.clone(),
            seed: self.seed,
            max_rounds: self.max_rounds,
            players: self
                .entrants
                .iter()
                .map(|entrant| record(entrant.name().to_owned()))
                .collect(),
            seats: (1..=self.entrants.len()).map(|seat| record(format!("seat {seat}"))).collect(),
            groups: rules
                .groups
                .iter()
                .filter(|group| !group.deeds.is_empty())
                .map(|group| GroupRecord::named(&group.name))
                .collect(),
            fingerprint: format!("{hash:016x}"),
            ..Standings::default()
        }
    }

    /// The games that were played are always the first ones.
    fn concluded(&self, mut standings: Standings) -> Standings {
        standings.game_numbers = vec![[self.first_game, self.first_game + standings.games - 1]];
        standings.interrupted = standings.games < self.games;
        standings.conclude()
    }
}
