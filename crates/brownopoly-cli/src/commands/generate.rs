use std::path::PathBuf;

use brownopoly::LogGenerator;
use clap::Args;

use crate::console::{self, Outcome, Status};
use crate::options::{Given, OutputArg, Overrides, RandomArgs, count};

/// Print a log of dice that exercises every rule, for testing a contest solution
#[derive(Args)]
#[command(after_help = "Example:
  brownopoly generate > log.txt
  ./solution < log.txt | brownopoly replay log.txt --expect -")]
pub(crate) struct Generate {
    /// A preset's name or a rules file
    #[arg(long, default_value = "brownopoly")]
    rules: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// The number of games [default: 300]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The rolls of the longest game, which comes last [default: 200]
    #[arg(long, value_name = "N", value_parser = count)]
    rolls: Option<u64>,
    #[command(flatten)]
    random: RandomArgs,
    #[command(flatten)]
    output: OutputArg,
}

impl Generate {
    pub(crate) fn run(self) -> Outcome {
        let (rules, seed) = (self.overrides.load(&self.rules)?, self.random.seed());
        let generator = LogGenerator::new(&rules)
            .seed(seed)
            .given(self.games, LogGenerator::games)
            .given(self.rolls, LogGenerator::rolls);
        self.output.emit(generator.pieces()?.map(|piece| Ok(piece?)))?;
        console::note(format_args!("Seed {seed}"));
        Ok(Status::Done)
    }
}
