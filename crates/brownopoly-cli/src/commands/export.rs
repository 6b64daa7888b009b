use clap::Args;

use crate::console::{self, Outcome};
use crate::options::{RulesArgs, choice};

/// Print the Markov chain, for other tools to check
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly export euler84 --to prism > euler84.pm")]
pub(crate) struct Export {
    #[command(flatten)]
    rules: RulesArgs,
    /// The format
    #[arg(long, value_name = "FORMAT", value_parser = choice(&[
        ("prism", brownopoly::Export::Prism),
        ("matrix-market", brownopoly::Export::MatrixMarket),
    ]))]
    to: brownopoly::Export,
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        console::print(&self.rules.or_simulate(self.to.chain(&self.rules.load()?))?)
    }
}
