//! The flags of the commands that take a game elsewhere.

use std::path::PathBuf;

use brownopoly::{Paper, Part};
use brownopoly_app::Target;
use clap::Args;

use crate::flags::RulesArgument;
use crate::translate::flags;
use crate::values::choice;

const PAPERS: [(&str, Paper); 3] =
    [("a4", Paper::A4), ("letter", Paper::Letter), ("a3", Paper::A3)];
const PARTS: [(&str, Part); 6] = [
    ("board", Part::Board),
    ("deeds", Part::Deeds),
    ("cards", Part::Cards),
    ("money", Part::Money),
    ("tokens", Part::Tokens),
    ("rules", Part::Rules),
];
const TARGETS: [(&str, Target); 5] = [
    ("sheet", Target::Sheet),
    ("tabletop", Target::Tabletop),
    ("prism", Target::Prism),
    ("matrix-market", Target::MatrixMarket),
    ("csv", Target::Csv),
];

flags! {
    /// Write a PDF of the whole game, to cut out and play
    ///
    /// It has the rule sheet, the deeds, the cards, the board, the money and the tokens, as far as
    /// the game has those. They are made for the rules' number of `players`.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly print classic --output classic.pdf
  brownopoly print mine.toml --output cards.pdf --parts deeds,cards --bleed")]
    struct Print {
        #[command(flatten)] rules: RulesArgument,
        /// The PDF to write
        #[arg(long, short, value_name = "FILE")] output: PathBuf,
        /// The size of the pages [default: a4]
        #[arg(long, ignore_case = true, value_parser = choice(&PAPERS))] paper: Option<Paper>,
        /// The board's width in centimetres [default: 50]
        #[arg(long, value_name = "N")] board_cm: Option<f64>,
        /// Print only these parts, with commas between them
        #[arg(long, value_delimiter = ',', value_parser = choice(&PARTS))] parts: Option<Vec<Part>>,
        /// Let the colour of cards and deeds run 3 mm past their edges, for a print shop
        #[arg(long)] bleed: bool,
        /// A TrueType or OpenType font for letters that are not Latin, Greek or Cyrillic. Repeat it for more
        #[arg(long, value_name = "FILE")] font: Vec<PathBuf>,
        /// Also write each page as a PNG into this folder
        #[arg(long, value_name = "FOLDER")] preview: Option<PathBuf>,
    }
}

flags! {
    /// Write the game for a spreadsheet or Tabletop Simulator, or its Markov chain for other tools
    ///
    /// `sheet` is an xlsx workbook of the whole game, which `rules import` reads back.
    ///
    /// `tabletop` is a folder with a saved object for Tabletop Simulator, and its pictures.
    ///
    /// The other formats are the chain from one roll to the next. Rules whose odds come from played
    /// games are refused.
    ///
    /// `prism` is a model in exact fractions for PRISM or Storm. It has the variable `square` and
    /// the labels `square_N`, `in_jail` and `rolls_again`. A square's share in the long run is `S=?
    /// [square=10]` in PRISM, and `LRA=? [square=10]` in Storm.
    ///
    /// `csv` is the transition matrix for a spreadsheet. A cell is the chance to go from its row to
    /// its column, and each is named after its state, such as "10 Jail, in jail before try 1".
    ///
    /// `matrix-market` is that matrix with a row for each state. Its comments give the start, and
    /// each state's square, doubles, time in jail, turns to miss and places in the decks.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly export classic --to sheet --output classic.xlsx
  brownopoly export classic --to tabletop --output classic-table
  brownopoly export euler84 --to prism > euler84.pm")]
    struct Export {
        #[command(flatten)] rules: RulesArgument,
        /// The format
        #[arg(long, value_name = "FORMAT", value_parser = choice(&TARGETS))] to: Target,
        /// Write to this file in place of printing
        ///
        /// `sheet` and `tabletop` need it. For `tabletop` it is a folder.
        #[arg(long, short, value_name = "FILE")] output: Option<PathBuf>,
        /// For `tabletop`: the web address or the folder where the pictures will be, if not in the output's
        #[arg(long, value_name = "PLACE")] address: Option<String>,
        /// For `tabletop`: a font for further letters, as with `print`
        #[arg(long, value_name = "FILE")] font: Vec<PathBuf>,
        /// For `tabletop`: the board's width, beside cards of 6.3 cm [default: 50]
        #[arg(long, value_name = "N")] board_cm: Option<f64>,
    }
}
