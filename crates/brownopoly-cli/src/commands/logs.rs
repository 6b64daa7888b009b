//! The flags of the commands that read and write logs of dice.

use std::path::PathBuf;

use clap::Args;

use crate::flags::{OutputFlag, RulesFlag, SeedFlag, ThreadsFlag};
use crate::translate::flags;
use crate::values::count;

flags! {
    /// Referee a log of dice, and print each player's cash after each game
    ///
    /// A log is the number of games, and for each game its number of rolls and then every die. In a
    /// race, and under rules without money, each line also gives the player's square,
    /// and marks the winner.
    ///
    /// A log holds no cards. A `cycle` deck gives them in its listed order, and other decks are
    /// drawn at random, from `--seed`.
    ///
    /// A log that `play --log` wrote is verified instead: the command exits with 1 at the first
    /// line that the rules contradict.
    #[derive(Args)]
    #[command(mut_arg("rules", RulesFlag::usually(brownopoly_app::Replay::USUAL_RULES)))]
    #[command(after_help = "\
The layout of the default board is inferred, because the contest's picture of it is lost.
`brownopoly rules show brownopoly` shows it, and --set changes it.

Example:
  echo '1  3  4 4  1 3  5 1' | brownopoly replay --trace")]
    struct Replay {
        /// The log, or - for standard input
        #[arg(default_value = "-")] log: PathBuf,
        #[command(flatten)] rules: RulesFlag,
        /// Where the tokens start, by name or index: one square for all, or one for each player
        ///
        /// Several squares also set the number of players.
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] start: Option<Vec<String>>,
        /// Tell each roll in words
        #[arg(long)] trace: bool,
        /// Follow only the tokens and their plain payments to the bank, under rules with deeds or choices
        ///
        /// A log holds no decisions, so such rules are otherwise refused. With this flag nobody
        /// buys, and at a choice the first option is taken.
        #[arg(long)] bank_only: bool,
        /// Compare with a solution's output, name its misreading, and exit with 1 if they differ
        ///
        /// It names one misreading or two if they reproduce the whole output. Otherwise it names
        /// any that at least halves the wrong games, and the verdict is `partly_explained`. Right
        /// amounts in the wrong layout are a difference too, but line ends and spaces at the end of
        /// a line are not.
        #[arg(long, value_name = "FILE")] expect: Option<PathBuf>,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}

flags! {
    /// Print a log of dice that exercises every rule, for testing a contest solution
    ///
    /// The games grow in length, and every other one is steered towards rare situations. No throw
    /// takes cash to a bound, and a game ends early if none can avoid it.
    #[derive(Args)]
    #[command(mut_arg("rules", RulesFlag::usually(brownopoly_app::Replay::USUAL_RULES)))]
    #[command(after_help = "Example:
  brownopoly generate > log.txt
  ./solution < log.txt | brownopoly replay log.txt --expect -")]
    struct Generate {
        #[command(flatten)] rules: RulesFlag,
        /// The number of games [default: 300]
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        /// The rolls of the longest game, which comes last [default: 200]
        #[arg(long, value_name = "N", value_parser = count)] rolls: Option<u64>,
        /// Add a long game for each bound on cash, which presses against that bound
        #[arg(long)] bounds: bool,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
        #[command(flatten)] output: OutputFlag,
    }
}
