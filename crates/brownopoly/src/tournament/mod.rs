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

use derive_setters::Setters;

pub use self::compare::{Comparison, Variant};
pub(crate) use self::edge::{EdgeGames, WHOLE_WIN, edge_of_pair};
use self::log::{FORMAT, Header, Line, LogWriter};
pub use self::measures::Difference;
pub use self::seating_order::SeatingOrder;
use self::setup::Start;
pub(crate) use self::setup::{Setup, Workspace, champions_or};
pub use self::standings::{GroupRecord, Record, Standings, Survival};
pub use self::verify::GameLog;
use crate::engines::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Auditor, Game, Position, Table};
use crate::ids::Seat;
use crate::limits;
use crate::parallel::{self, Merge, Workers};
use crate::progress::{Progress, carry_on};
use crate::rules::Rules;
use crate::split_work::SplitWork;
use crate::strategy::Entrant;
use crate::text::grouped;

/// A job has several games unless they may be longer than this.
const LONG_ROUNDS: u32 = 2000;

/// Games between bots, with the seats rotated.
///
/// Each game depends only on the seed and its number, so any one can be played again alone.
/// [`Bot`](crate::Bot) has an example.
#[derive(Clone, Copy, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Tournament<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    #[setters(skip)]
    entrants: &'a [Entrant],
    #[setters(skip)]
    start: Start<'a>,
    /// The number of games.
    games: u64,
    /// The number of the first game, in place of 1.
    first_game: u64,
    /// The rounds after which a game stops unfinished.
    max_rounds: u32,
    /// The seed.
    seed: u64,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
    /// Shares the games with other instances, unless they are logged. The result is the same.
    split: Option<&'a SplitWork>,
    /// Whether to check after every action that cash, deeds, cards and buildings are conserved and legal.
    audit: bool,
    /// How the entrants change seats from game to game.
    seating: SeatingOrder,
    /// Whether a comparison from the opening also measures each group's edge, which takes more games.
    compare_edges: bool,
    /// Whether each set of rules in a comparison gets as many players as it names, from the
    /// entrants in turn.
    fill_seats: bool,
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
            split: None,
            audit: false,
            seating: SeatingOrder::Rotate,
            compare_edges: false,
            fill_seats: false,
        }
    }

    /// Games that go on from one in progress, with its limit on rounds. The entrants keep their seats.
    ///
    /// Each game gets fresh chance, as after [`Game::reseed`]. Such games cannot be logged or compared.
    pub fn from_table(table: &'a Table, entrants: &'a [Entrant]) -> Self {
        let max_rounds = table.state().turn.max_rounds;
        Self { start: Start::Table(table), max_rounds, ..Self::new(table.rules(), entrants) }
    }

    /// Starts each game from a position. The entrants then keep their seats.
    pub fn position(self, position: &'a Position) -> Self {
        Self { start: Start::Position(position), ..self }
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
        self.check_games()?;
        let (threads, logs) = (parallel::thread_count(self.threads)?, log.is_some());
        // A log has to be written by one instance.
        let mut workers = Workers::new(threads, self.split.filter(|_| !logs), &mut watch);
        workers.expect(self.games);
        let setup = workers.monitored(|monitor| Setup::new(self, monitor))?;
        let blank = self.blank_standings()?;

        let mut write = |bytes: &[u8]| {
            let written = log.as_mut().map_or(Ok(()), |log| log.write_all(bytes));
            written.map_err(|cause| {
                Error::new(ErrorKind::Io, format!("cannot write the log: {cause}"))
            })
        };
        if logs {
            write(&Line::Header(self.header()).to_bytes())?;
        }
        // Fresh memory for each piece of a log would cost a tenth of the time.
        let spare_buffers = Mutex::new(Vec::new());
        let spare = || spare_buffers.lock().expect("no worker panics");
        let worker = || {
            let mut workspace = setup.workspace();
            let (setup, blank) = (&setup, &blank);
            move |games: Range<u64>| {
                let mut part = blank.clone();
                let mut writer =
                    logs.then(|| LogWriter::reusing(spare().pop().unwrap_or_default()));
                for game in games.clone() {
                    self.play_and_count(setup, game, &mut workspace, &mut part, writer.as_mut())?;
                }
                Ok((part, BTreeMap::from_iter(writer.map(|writer| (games.start, writer.bytes)))))
            }
        };
        // The logs of so many games are held in memory until they can be written in order.
        let window = match (logs, self.games_per_job()) {
            (false, _) => self.games,
            (true, 1) => 4,
            (true, per_job) => per_job * (4 * threads as u64).min(32),
        };
        let mut standings = blank.clone();
        while standings.games < self.games {
            let first = self.first_game + standings.games;
            let games =
                first..first + window.min(workers.batch_size()).min(self.games - standings.games);
            let nothing = (blank.clone(), BTreeMap::new());
            let (more, pieces) = workers.sum(games, self.games_per_job(), nothing, worker)?;
            standings.merge(more);
            pieces.values().try_for_each(|bytes| write(bytes))?;
            spare().extend(pieces.into_values());
            if workers.is_stopped {
                break;
            }
        }
        write(&Line::Close { games: standings.games }.to_bytes())?;
        Ok(self.concluded(standings))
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

    fn check_games(&self) -> Result<()> {
        if self.games == 0
            || self.first_game == 0
            || self.first_game.saturating_add(self.games) - 1 > limits::GAMES
        {
            return Err(Error::input(format!(
                "there must be at least one game, and games are numbered from 1 to {}",
                grouped(limits::GAMES)
            )));
        }
        Ok(())
    }

    fn games_per_job(&self) -> u64 {
        if self.max_rounds > LONG_ROUNDS { 1 } else { 16 }
    }

    fn blank_standings(&self) -> Result<Standings> {
        let rules = self.rules;
        let record =
            |entrant: &Entrant| Record { name: entrant.name().into(), ..Record::default() };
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
            players: self.entrants.iter().map(record).collect(),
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
