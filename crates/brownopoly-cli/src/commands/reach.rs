use brownopoly::ReachQuery;
use clap::Args;

use crate::console::Outcome;
use crate::options::{FormatArg, Given, RulesArgs, find_square};

/// Solve how long it takes to reach a square or finish a race, and who gets there first
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly reach snakes-and-ladders")]
pub(crate) struct Reach {
    #[command(flatten)]
    rules: RulesArgs,
    /// The goal, by name or index [default: the last square of a race]
    #[arg(long, value_name = "SQUARE")]
    to: Option<String>,
    /// The square to start from [default: 0]
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// Give the chance and the means as exact fractions too
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    format: FormatArg,
}

impl Reach {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let query = ReachQuery::new(&rules)
            .fractions(self.fractions)
            .given(find_square(&rules, self.to)?, ReachQuery::to)
            .given(find_square(&rules, self.from)?, ReachQuery::from);
        self.format.print(&self.rules.or_simulate(query.solve())?)
    }
}
