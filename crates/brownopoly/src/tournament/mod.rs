//! Many games between bots: tournaments, their logs, and comparisons of rules.

mod compare;
mod edge;
mod lines;
mod log;
mod measures;
mod seating_order;
mod setup;
mod standings;
mod verify;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

pub use self::compare::{Comparison, Variant};
pub(crate) use self::edge::{EdgeGames, WHOLE_WIN, edge_of_pair};
use self::log::{FORMAT, Header, Line, LogWriter};
pub use self::measures::Difference;
pub use self::seating_order::SeatingOrder;
use self::setup::Start;
pub(crate) use self::setup::{Setup, Workspace};
pub use self::standings::{GroupRecord, Record, Standings, Survival};
pub use self::verify::GameLog;
use crate::engines::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Auditor, Game, Position, Table};
use crate::ids::Seat;
use crate::limits;
use crate::parallel;
use crate::progress::{Progress, carry_on, monitored};
use crate::rules::Rules;
use crate::split_work;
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
    start: Start<'a>,
    games: u64,
    first_game: u64,
    max_rounds: u32,
    seed: u64,
    threads: Option<usize>,
    audit: bool,
    seating: SeatingOrder,
    compares_edges: bool,
    fills_seats: bool,
}

/// What the threads of a tournament have finished.
struct Finished {
    standings: Standings,
    /// Each job's part of the log, until it is written.
    logs: BTreeMap<u64, Vec<u8>>,
}

impl<'a> Tournament<'a> {
    /// 1,000 games with the [usual limit](Game::usual_max_rounds) on rounds and seed 0, on all cores.
    pub fn new(rules: &'a Rules, entrants: &'a [Entrant]) -> Self {
        Self {
            rules,
            entrants,
            start: Start::Opening,
            games: 1000,
            first_game: 1,
            max_rounds: Game::usual_max_rounds(rules),
            seed: 0,
            threads: None,
            audit: false,
            seating: SeatingOrder::Rotate,
            compares_edges: false,
            fills_seats: false,
        }
    }

    /// The same from a game in progress, with its limit on rounds. The entrants keep their seats.
    ///
    /// Each game gets fresh chance, as after [`Game::reseed`]. Such games cannot be logged or compared.
    pub fn from_table(table: &'a Table, entrants: &'a [Entrant]) -> Self {
        let max_rounds = table.state().turn.max_rounds;
        Self { start: Start::Table(table), max_rounds, ..Self::new(table.rules(), entrants) }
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
        Self { start: Start::Position(position), ..self }
    }

    /// How the entrants change seats from game to game.
    pub fn seating(self, seating: SeatingOrder) -> Self {
        Self { seating, ..self }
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

    /// Whether a comparison from the opening also measures each group's edge, which takes more games.
    pub fn compare_edges(self, compares_edges: bool) -> Self {
        Self { compares_edges, ..self }
    }

    /// Whether each set of rules in a comparison gets as many players as it names, from the
    /// entrants in turn.
    pub fn fill_seats(self, fills_seats: bool) -> Self {
        Self { fills_seats, ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Result<Standings> {
        self.run_watched(None, carry_on)
    }

    /// Plays the games, writes them to `log` as JSON Lines, and often calls `watch` on the caller's
    /// thread. When that breaks, the result is that of the games finished by then. On a huge board it
    /// may break before the first game, which is an error of the kind [`Cancelled`](ErrorKind::Cancelled).
    pub fn run_watched(
        &self,
        mut log: Option<&mut dyn Write>,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Standings> {
        if log.is_some() {
            self.refuse_a_table("logged")?;
        }
        let jobs = self.jobs()?;
        let threads = parallel::thread_count(self.threads)?;
        let setup = self.setup(&mut watch)?;
        let blank = self.blank_standings()?;
        let shared = Mutex::new(Finished { standings: blank.clone(), logs: BTreeMap::new() });
        let lock = || shared.lock().expect("no worker panics");
        let logs = log.is_some();

        let mut write = |bytes: &[u8]| {
            let written = log.as_mut().map_or(Ok(()), |log| log.write_all(bytes));
            written.map_err(|cause| {
                Error::new(ErrorKind::Io, format!("cannot write the log: {cause}"))
            })
        };
        if logs {
            write(&Line::Header(self.header()).to_bytes())?;
        }
        let worker = || {
            let mut workspace = setup.workspace();
            let (setup, blank) = (&setup, &blank);
            move |job: u64| {
                let mut part = blank.clone();
                let mut log_writer = logs.then(LogWriter::default);
                for game in self.games_of(job) {
                    self.play_and_count(
                        setup,
                        game,
                        &mut workspace,
                        &mut part,
                        log_writer.as_mut(),
                    )?;
                }
                let mut shared = lock();
                shared.standings.add_counts(&part);
                shared.logs.extend(log_writer.map(|log_writer| (job, log_writer.bytes)));
                Ok(())
            }
        };
        let mut watch = || {
            let done = lock().standings.games;
            watch(Progress::new("games", done, Some(self.games)))
        };
        // The logs of so many jobs are held in memory until they can be written in order.
        let window = match (logs, self.games_per_job()) {
            (false, _) => jobs,
            (true, 1) => 4,
            (true, _) => (4 * threads as u64).min(32),
        };
        let mut play = || {
            for start in (0..jobs).step_by(window.try_into().unwrap_or(usize::MAX)) {
                let batch = start..jobs.min(start + window);
                let stopped = parallel::run_jobs(batch, threads, worker, &mut watch)?;
                std::mem::take(&mut lock().logs).values().try_for_each(|bytes| write(bytes))?;
                if stopped {
                    break;
                }
            }
            Ok(lock().standings.clone())
        };
        // A log has to be written by one instance.
        let parts = if logs { vec![play()?] } else { split_work::gathered(play)? };
        let mut standings = blank.clone();
        parts.iter().for_each(|part| standings.add_counts(part));
        let standings = self.concluded(standings);
        write(&Line::Close { games: standings.games }.to_bytes())?;
        Ok(standings)
    }

    /// On a huge board the bots' exact odds take long, so `watch` can cancel that too.
    pub(crate) fn setup(
        &self,
        watch: &mut impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Setup<'a>> {
        let before_any_game = |_| watch(Progress::new("games", 0, Some(self.games)));
        monitored(before_any_game, |monitor| Setup::new(self, monitor))
    }

    /// Plays one game and counts it.
    fn play_and_count(
        &self,
        setup: &Setup<'_>,
        game: u64,
        workspace: &mut Workspace,
        standings: &mut Standings,
        mut log_writer: Option<&mut LogWriter>,
    ) -> Result<()> {
        if let Some(log_writer) = &mut log_writer {
            let seats =
                Seat::in_order(self.entrants.len()).map(|seat| setup.entrant_at(game, seat));
            log_writer.start_game(game, seats.collect());
        }
        let is_watched = self.audit || log_writer.is_some();
        let mut observers = (self.audit.then_some(Auditor), log_writer.as_deref_mut());
        setup.play(game, workspace, is_watched.then_some(&mut observers))?;
        let Workspace { table, groups, .. } = workspace;
        if let Some(log_writer) = log_writer {
            log_writer.write(&Line::end(table));
        }
        standings.count(&setup.opening, table, groups, |seat| setup.entrant_at(game, seat));
        Ok(())
    }

    fn refuse_a_table(&self, what: &str) -> Result<()> {
        match self.start {
            Start::Table(_) => Err(Error::input(format!(
                "games from a table in play cannot be {what}: start them from a position"
            ))),
            Start::Opening | Start::Position(_) => Ok(()),
        }
    }

    fn header(&self) -> Header {
        Header {
            format: FORMAT,
            players: self.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            seed: self.seed,
            max_rounds: self.max_rounds,
            rules: self.rules.to_toml().to_owned(),
            position: self.start.text(),
        }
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

    fn blank_standings(&self) -> Result<Standings> {
        let rules = self.rules;
        let record = |name: String| Record { name, ..Record::default() };
        let start = self.start.text().unwrap_or_default();
        let seating = if self.seating == SeatingOrder::All { "all" } else { "" };
        let text = rules.to_toml().bytes().chain(start.bytes()).chain(seating.bytes());
        // FNV-1a, which is the same in every version and on every machine.
        let hash = text.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Ok(Standings {
            assumptions: Engine::Play.assumptions(rules)?,
            name: rules.name().to_owned(),
            seed: self.seed,
            max_rounds: self.max_rounds,
            players: self
                .entrants
                .iter()
                .map(|entrant| record(entrant.name().to_owned()))
                .collect(),
            seats: (0..self.entrants.len()).map(|seat| Record::of_seat(seat, 0, 0)).collect(),
            groups: rules
                .groups_with_deeds()
                .map(|group| GroupRecord::named(&rules.groups[group].name))
                .collect(),
            fingerprint: format!("{hash:016x}"),
            ..Standings::default()
        })
    }

    /// The games that were played are always the first ones.
    fn concluded(&self, mut standings: Standings) -> Standings {
        standings.game_numbers = vec![[self.first_game, self.first_game + standings.games - 1]];
        standings.interrupted = standings.games < self.games;
        standings.conclude()
    }
}
