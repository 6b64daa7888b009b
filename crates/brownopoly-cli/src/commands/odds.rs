use brownopoly::OddsQuery;
use clap::Args;

use crate::console::Outcome;
use crate::options::{FormatArg, Given, LandingArgs, RulesArgs};

/// Solve the exact odds of resting on each square
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly odds euler84 --dice 2d4")]
pub(crate) struct Odds {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Odds {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let query =
            OddsQuery::new(&rules).per(self.landing.per).given(self.landing.top, OddsQuery::top);
        self.format.print(&query.solve()?)
    }
}
