use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use brownopoly::{Format, GameWriter, Games, Referee};
use clap::Args;

use crate::console::{self, Failure, Outcome, Status};
use crate::options::{FormatArg, Overrides, RandomArgs};

/// Referee a log of dice, and print each player's cash after each game
///
/// A log is the number of games, and for each game its number of rolls and then every die.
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
    /// A preset's name or a rules file
    #[arg(long, default_value = "brownopoly")]
    rules: PathBuf,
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

impl Replay {
    pub(crate) fn run(self) -> Outcome {
        if self.trace && self.format.format == Format::Csv {
            return Err(Failure::Usage(
                "CSV has no place for --trace. Choose another format".into(),
            ));
        }
        console::at_most_one_standard_input(&[
            &self.log,
            &self.rules,
            self.expect.as_deref().unwrap_or(Path::new("")),
        ])?;
        let rules = self.overrides.load(&self.rules)?;
        let seed = self.random.seed();
        let referee = Referee::new(&rules).seed(seed);
        if referee.needs_seed() {
            console::note(format_args!("Cards are drawn with seed {seed}"));
        }
        let (name, log) = console::open(&self.log)?;
        if let Some(path) = &self.expect {
            let (output_name, output) = console::open(path)?;
            let check = referee.check((&name, log), (&output_name, output))?;
            self.format.print(&check)?;
            return Ok(Status::of_check(check.matches));
        }
        let games = referee.read(&name, log)?;
        let mut writer =
            GameWriter::new(&rules, self.format.format, BufWriter::new(io::stdout().lock()));
        let outcome = self.write(games, &mut writer);
        writer.finish()?;
        outcome
    }

    fn write(&self, mut games: Games<'_>, writer: &mut GameWriter<impl Write>) -> Outcome {
        let (mut told_of_bound, mut told_of_unplayed) = (false, false);
        loop {
            let mut written = Ok(());
            let next = if self.trace {
                games.next_traced(|sentence| {
                    if written.is_ok() {
                        written = writer.roll(sentence);
                    }
                })
            } else {
                games.next()
            };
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
