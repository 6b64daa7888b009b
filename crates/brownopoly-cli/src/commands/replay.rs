use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use brownopoly::{Format, GameLog, GameWriter, Referee, ReplayedGame};
use clap::Args;

use crate::console::{self, Failure, Outcome, Status};
use crate::input;
use crate::options::{FormatArg, Overrides, RandomArgs};

/// Referee a log of dice, and print each player's cash after each game
///
/// A log is the number of games, and for each game its number of rolls and then every die.
/// A log that `play --log` wrote is verified instead.
#[derive(Args)]
#[command(after_help = "\
The layout of the default board is inferred, because the contest's picture of it is lost.
`brownopoly rules show brownopoly` shows it, and --set changes it.

Example:
  echo '1  3  4 4  1 3  5 1' | brownopoly replay --trace")]
pub(crate) struct Replay {
    /// The log, or - for standard input
    #[arg(default_value = "-")]
    log: PathBuf,
    /// A preset's name or a rules file [default: brownopoly]
    #[arg(long)]
    rules: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    /// Tell each roll in words
    #[arg(long)]
    trace: bool,
    /// Compare with a solution's output, name its misreading, and exit with 1 if they differ
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    #[command(flatten)]
    random: RandomArgs,
    #[command(flatten)]
    format: FormatArg,
}

type NextGame = Option<brownopoly::Result<ReplayedGame>>;

impl Replay {
    pub(crate) fn run(self) -> Outcome {
        if self.trace && self.format.format == Format::Csv {
            return Err(Failure::Usage(
                "CSV has no place for --trace. Choose another format".into(),
            ));
        }
        let rules = self.rules.as_deref().unwrap_or(Path::new("brownopoly"));
        input::at_most_one_standard_input(&[
            &self.log,
            rules,
            self.expect.as_deref().unwrap_or(Path::new("")),
        ])?;
        let rules = self.overrides.load(rules)?;
        let (name, log) = input::open(&self.log)?;
        let mut log = BufReader::new(log);
        // A failure to read shows again, with the file's name, when the log is really read.
        if log.fill_buf().is_ok_and(GameLog::starts) {
            return self.verify(GameLog::read(&name, log)?);
        }
        let seed = self.random.seed();
        let referee = Referee::new(&rules).seed(seed);
        if referee.needs_seed() {
            console::note(format_args!("Cards are drawn with seed {seed}"));
        }
        if let Some(path) = &self.expect {
            let (output_name, output) = input::open(path)?;
            let check = referee.check((&name, log), (&output_name, output))?;
            self.format.print(&check)?;
            return Ok(Status::of_check(check.matches));
        }
        let mut games = referee.read(&name, log)?;
        self.write(rules.is_race(), |trace| {
            if self.trace { games.next_traced(trace) } else { games.next() }
        })
    }

    fn verify(&self, mut log: GameLog<'_>) -> Outcome {
        if self.rules.is_some() || !self.overrides.is_empty() || self.expect.is_some() {
            return Err(Failure::Usage(
                "a game log has its own rules and results, so give no others".into(),
            ));
        }
        self.write(true, |trace| if self.trace { log.next_traced(trace) } else { log.next() })
    }

    /// Prints the games that `next` gives, and completes the output even after an error.
    fn write(
        &self,
        has_winner: bool,
        next: impl FnMut(&mut dyn FnMut(&str)) -> NextGame,
    ) -> Outcome {
        let mut writer = GameWriter::new(self.format.format, BufWriter::new(io::stdout().lock()))
            .winners(has_winner);
        let outcome = Self::write_games(&mut writer, next);
        writer.finish()?;
        outcome
    }

    fn write_games(
        writer: &mut GameWriter<impl Write>,
        mut next: impl FnMut(&mut dyn FnMut(&str)) -> NextGame,
    ) -> Outcome {
        let (mut told_of_bound, mut told_of_unplayed) = (false, false);
        loop {
            let mut written = Ok(());
            let next = next(&mut |sentence| {
                if written.is_ok() {
                    written = writer.roll(sentence);
                }
            });
            written?;
            let Some(game) = next.transpose()? else { return Ok(Status::Done) };
            writer.game(&game)?;
            if game.touched_bound && !std::mem::replace(&mut told_of_bound, true) {
                console::warn(format_args!(
                    "cash reached a bound (`money.min` or `money.max`) and is held within it, \
                     first in game {}",
                    game.game
                ));
            }
            if game.unplayed_rolls > 0 && !std::mem::replace(&mut told_of_unplayed, true) {
                console::warn(format_args!(
                    "rolls after a race is won are not played, first in game {}",
                    game.game
                ));
            }
        }
    }
}
