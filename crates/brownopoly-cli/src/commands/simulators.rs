//! The flags of the commands that simulate, and that diagnose other simulators.

use std::path::PathBuf;

use clap::Args;
use clap::builder::FalseyValueParser;

use crate::flags::{PerFlag, ReportFlag, RulesArgument, RulesFlag, SeedFlag, ThreadsFlag, TopFlag};
use crate::translate::flags;
use crate::values::{count, positive};

flags! {
    /// Estimate the odds of resting on each square by rolling, with 95% ranges
    ///
    /// Under rules that one token cannot show, such as the speed die, it counts the rolls of all
    /// players in played games, which is slower.
    ///
    /// Ctrl-C stops it, and prints the result so far. A second Ctrl-C quits at once.
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly simulate euler84 --rolls 1e9 --seed 1")]
    struct Simulate {
        #[command(flatten)] rules: RulesArgument,
        /// How many rolls to count, or with --until-ranked the most to make [default: 100M]
        ///
        /// It counts rolls even with `--per turn`. Where games are played the default is 10M, or 1M
        /// if they have counters and choices. A race is always finished, which may take a few rolls more.
        #[arg(long, value_name = "N", value_parser = count)] rolls: Option<u64>,
        /// Run until the order of the top K squares is settled
        #[arg(long, value_name = "K", value_parser = positive)] until_ranked: Option<usize>,
        /// Squares whose odds differ by less than this are too close to call [default: 1e-6]
        ///
        /// Telling a true tie from a difference of 1e-6 takes about 1e12 rolls, so raise this on a
        /// board that has ties.
        #[arg(long, value_name = "X")] tolerance: Option<f64>,
        #[command(flatten)] per: PerFlag,
        #[command(flatten)] top: TopFlag,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
        /// Use no vector instructions. The output is the same
        #[arg(long, env = "BROWNOPOLY_NO_SIMD", value_parser = FalseyValueParser::new())] no_simd: bool,
        #[command(flatten)] report: ReportFlag,
    }
}

flags! {
    /// Find out what is wrong with your own simulator, from its counts or a trace of its rolls
    ///
    /// Several files get one table of verdicts, and the flags apply to all of them. It exits with 0
    /// if all fit the rules, and with 1 if not. If a file cannot be read, the others are still
    /// diagnosed, and it exits with 2.
    #[derive(Args)]
    #[command(mut_arg("rules", RulesFlag::usually(brownopoly_app::Diagnose::USUAL_RULES)))]
    #[command(after_help = "Example:\n  python my_solution.py | brownopoly diagnose - --dice 2d4")]
    struct Diagnose {
        /// A count or a percentage for each square, or a table of dice and squares. - is standard input
        #[arg(value_name = "FILE", required_unless_present = "answer")] files: Vec<PathBuf>,
        /// In place of a file: your answer to Project Euler 84, such as 102400
        ///
        /// A file that holds only these digits is read in the same way.
        #[arg(long, value_name = "DIGITS", conflicts_with_all = ["files", "rolls", "game_rolls", "column", "exact"])] answer: Option<String>,
        #[command(flatten)] rules: RulesFlag,
        /// How many rolls it made, which percentages need
        #[arg(long, value_name = "N", value_parser = count)] rolls: Option<u64>,
        /// The rolls of one token in each game, if it plays many short games from the start
        ///
        /// Without this flag the length is fitted, and reported as `short-games`.
        #[arg(long, value_name = "N", value_parser = count)] game_rolls: Option<u64>,
        /// The column that has the figures, by its title or its number from 1
        #[arg(long, value_name = "TITLE")] column: Option<String>,
        /// Check an exact solver's table, to the digits that it gives
        ///
        /// Every share must be right to its last digit, whether rounded or cut.
        #[arg(long)] exact: bool,
        #[command(flatten)] threads: ThreadsFlag,
        #[command(flatten)] report: ReportFlag,
    }
}
