use brownopoly::OddsQuery;
use clap::Args;

use crate::console::Outcome;
use crate::options::{AgainstArg, FormatArg, Given, LandingArgs, RulesArgs, count, find_square};

/// Solve the exact odds of resting on each square
#[derive(Args)]
#[command(after_help = "Examples:
  brownopoly odds euler84 --dice 2d4
  brownopoly odds classic --from 'Kentucky Avenue' --after 2")]
pub(crate) struct Odds {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    landing: LandingArgs,
    /// Where the token is after N rolls (or turns, with --per turn), in place of the long run
    #[arg(long, value_name = "N", value_parser = count)]
    after: Option<u64>,
    /// The square to start from, by name or index [default: 0]
    #[arg(long, value_name = "SQUARE")]
    from: Option<String>,
    /// Give exact fractions too
    #[arg(long)]
    fractions: bool,
    #[command(flatten)]
    against: AgainstArg,
    #[command(flatten)]
    format: FormatArg,
}

impl Odds {
    pub(crate) fn run(self) -> Outcome {
        let other = self.against.load(&self.rules)?;
        let rules = self.rules.load()?;
        let query = OddsQuery::new(&rules)
            .per(self.landing.count.per)
            .fractions(self.fractions)
            .given(self.landing.top, OddsQuery::top)
            .given(self.after, OddsQuery::after)
            .given(find_square(&rules, self.from)?, OddsQuery::from)
            .given(other.as_ref(), OddsQuery::against);
        self.format.print(&self.rules.or_simulate(query.solve())?)
    }
}
