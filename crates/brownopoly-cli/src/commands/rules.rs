//! The flags of the commands about rules files.

use std::path::PathBuf;

use clap::Args;

use crate::flags::{OutputFlag, RulesArgument, RulesFormatFlag};
use crate::overrides::Overrides;
use crate::translate::flags;

flags! {
    /// Print rules as one file, with `extends` and overrides worked in
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly rules show euler84 --dice 2d4 > mine.toml")]
    struct Show {
        #[command(flatten)] rules: RulesArgument,
        #[command(flatten)] format: RulesFormatFlag,
        #[command(flatten)] output: OutputFlag,
    }
}

flags! {
    /// Report every fault of a rules file
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly rules check mine.toml")]
    struct Check {
        #[command(flatten)] rules: RulesArgument,
    }
}

flags! {
    /// Turn a spreadsheet of squares (CSV, xlsx, ods or JSON) into a rules file
    ///
    /// Its header names the columns, such as index, name, kind, group, price, house_cost, rent0 to
    /// rent4, rent_hotel and tax.
    #[derive(Args)]
    #[command(after_help = "Example:
  brownopoly rules import board.csv --base classic --output mine.toml")]
    struct Import {
        /// The spreadsheet, or - for standard input
        file: PathBuf,
        /// Take the dice, money, cards and all else but the board from these rules
        #[arg(long, value_name = "RULES")] base: Option<PathBuf>,
        /// Say what a column holds, by its title or its number from 1, as in Kosten=price (repeatable)
        #[arg(long, value_name = "TITLE=ROLE")] column: Vec<String>,
        /// Say what kind of square a word means, as in Ferry=railway (repeatable)
        #[arg(long, value_name = "WORD=KIND")] kind: Vec<String>,
        /// The sheet of a workbook [default: the one visible sheet that holds a board]
        #[arg(long, value_name = "NAME")] sheet: Option<String>,
        #[command(flatten)] format: RulesFormatFlag,
        #[command(flatten)] output: OutputFlag,
        #[command(flatten)] overrides: Overrides,
    }
}
