//! The options for importing a board.

use std::io::Read;

use super::import::{self, Options, Spreadsheet};
use super::workbook::Workbook;
use super::{Input, Loader};
use crate::error::{Error, Hint, Result};
use crate::rules::Rules;
use crate::sheet::Sheet;

/// Reads a board from a spreadsheet with a row for each square: CSV, xlsx, ods or JSON. A workbook
/// from [`Rules::to_workbook`] gives the whole game.
///
/// ```
/// use brownopoly::Importer;
///
/// let sheet = "Feld;Art;Betrag\nLos;Anfang\nZoll;Steuer;1.200";
/// let importer = Importer::new().column("Feld", "name").column("Art", "kind").column("Betrag", "tax");
/// let loader = importer.kind("Anfang", "go").kind("Steuer", "tax").read("stadt.csv", sheet.as_bytes())?;
/// assert!(loader.load()?.to_toml().contains("pay = 1200"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Importer {
    options: Options,
    sheet: Option<String>,
}

impl Importer {
    /// Goes by the titles and the cells alone. The dice are the usual two, and the decks are blank.
    pub fn new() -> Self {
        Self::default()
    }

    /// The roles that [`column`](Self::column) takes, and the kinds that [`kind`](Self::kind) does.
    pub fn meanings() -> [Vec<&'static str>; 2] {
        import::meanings()
    }

    /// Gives a role such as `price` to the column with this title, or this number from 1.
    pub fn column(mut self, title: &str, role: &str) -> Self {
        self.options.columns.push((title.to_owned(), role.to_owned()));
        self
    }

    /// Gives a kind such as `railway` to the rows that have this word as their kind, name or group.
    pub fn kind(mut self, word: &str, kind: &str) -> Self {
        self.options.kinds.push((word.to_owned(), kind.to_owned()));
        self
    }

    /// The sheet of a workbook, in place of the one visible sheet that holds a board.
    pub fn sheet(self, name: &str) -> Self {
        Self { sheet: Some(name.to_owned()), ..self }
    }

    /// The rules that give the dice, the money, the cards and all else but the board.
    pub fn base(mut self, base: &Rules) -> Self {
        self.options.base = Some(base.clone());
        self
    }

    /// Reads a file, which messages call `name`. Its rows are checked when they are loaded.
    pub fn read(self, name: &str, input: impl Read) -> Result<Loader> {
        let sheets = Sheet::read(name, input, self.sheet.as_deref())?;
        if !Workbook::is_one(&sheets) || self.sheet.is_some() {
            let spreadsheet = Spreadsheet::new(name, sheets, self.options)?;
            return Ok(Loader::of(Input::Sheet(Box::new(spreadsheet))));
        }
        let Options { columns, kinds, base } = &self.options;
        let given = [
            ("base", base.is_some()),
            ("column", !columns.is_empty()),
            ("kind", !kinds.is_empty()),
        ];
        if let Some((option, _)) = given.into_iter().find(|it| it.1) {
            let message = format!("{name} holds a whole game, whose columns are keys of the rules");
            return Err(Error::input(message).with_hint(Hint::Omit(option)));
        }
        Ok(Loader::of(Input::Workbook(Workbook { name: name.to_owned(), sheets })))
    }
}
