use clap::Args;

use crate::console::Outcome;
use crate::options::{OutputArg, RulesArgs, choice};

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
    #[command(flatten)]
    output: OutputArg,
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        self.output.emit(std::iter::once_with(|| self.rules.or_simulate(self.to.chain(&rules))))
    }
}
