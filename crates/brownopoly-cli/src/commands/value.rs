use brownopoly::ValueQuery;
use clap::Args;

use crate::console::Outcome;
use crate::options::{AgainstArg, FormatArg, Given, RulesArgs};

/// Solve what each deed and group earns, how soon it pays back, and what to build next
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly value classic --set jail.leave=roll")]
pub(crate) struct Value {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    against: AgainstArg,
    #[command(flatten)]
    format: FormatArg,
}

impl Value {
    pub(crate) fn run(self) -> Outcome {
        let other = self.against.load(&self.rules)?;
        let rules = self.rules.load()?;
        let query = ValueQuery::new(&rules).given(other.as_ref(), ValueQuery::against);
        self.format.print(&self.rules.or_simulate(query.solve())?)
    }
}
