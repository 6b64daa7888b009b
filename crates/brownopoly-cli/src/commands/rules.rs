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
    ///
    /// Errors of TOML syntax come first and alone, since the rest cannot be judged until they are
    /// mended.
    ///
    /// It warns of a setting that has no effect, of a race whose cards never lead to the finish,
    /// and of `ending.rounds` without money.
    ///
    /// It warns of a rent that looks like a slip: one above the price, below the rent before it or
    /// over 20 times that, or more rents than a group has railways or utilities.
    ///
    /// It also warns of a rule on doubles with three or more dice, which would all have to be
    /// alike, and of a large `move_with` deck without an `order`, which works as a spinner.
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
        ///
        /// What the sheet omits about a group comes from the group of the same name. The money is
        /// never changed, so a warning says if it can buy no deed.
        ///
        /// A card that moves a token leads to the square of the same name on the new board. If
        /// there is none, it leads to the same index on a board of the same size, and is left out
        /// on any other.
        ///
        /// Without a base there are four players and 2d6, a double earns another roll, and three
        /// doubles lead to jail. Each deck has one blank card. The opening cash is 1,500, the
        /// salary 200 and the fine 50, all scaled to the prices by a power of ten.
        #[arg(long, value_name = "RULES")] base: Option<PathBuf>,
        /// Say what a column holds, by its title or its number from 1, as in Kosten=price (repeatable)
        #[arg(long, value_name = "TITLE=ROLE")] column: Vec<String>,
        /// Say what kind of square a word means, as in Ferry=railway (repeatable)
        #[arg(long, value_name = "WORD=KIND")] kind: Vec<String>,
        /// The sheet of a workbook [default: the one visible sheet that holds a board]
        ///
        /// A hidden sheet is read only if you name it. In JSON, this names the list to read.
        #[arg(long, value_name = "NAME")] sheet: Option<String>,
        #[command(flatten)] format: RulesFormatFlag,
        #[command(flatten)] output: OutputFlag,
        #[command(flatten)] overrides: Overrides,
    }
}
