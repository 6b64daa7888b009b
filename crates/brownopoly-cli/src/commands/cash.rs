use brownopoly::CashQuery;
use clap::{ArgGroup, Args};

use crate::console::Outcome;
use crate::options::{FormatArg, RulesArgs, count};

/// Solve the distribution of a player's cash, from salary, taxes, fines and cards
#[derive(Args)]
#[command(group = ArgGroup::new("moment").required(true).args(["turns", "rolls"]))]
#[command(after_help = "Example:\n  brownopoly cash brownopoly --rolls 20")]
pub(crate) struct Cash {
    #[command(flatten)]
    rules: RulesArgs,
    /// After N turns of the player's own
    #[arg(long, value_name = "N", value_parser = count)]
    turns: Option<u64>,
    /// After N rolls by all players together, with each seat's chance to be ahead
    #[arg(long, value_name = "N", value_parser = count)]
    rolls: Option<u64>,
    #[command(flatten)]
    format: FormatArg,
}

impl Cash {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let query = match self.turns {
            Some(turns) => CashQuery::after_turns(&rules, turns),
            None => CashQuery::after_rolls(&rules, self.rolls.expect("one of the two is required")),
        };
        self.format.print(&self.rules.or_simulate(query.solve())?)
    }
}
