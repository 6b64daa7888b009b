//! A table's cells and rows, whatever kind of file they come from.

use std::ops::Range;

use super::words::is_error;
use crate::text::{is_blank, quoted};

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    /// What the cell shows, without quotes and outer spaces, and with every other space a plain one.
    pub(crate) text: String,
    pub(crate) stored: Stored,
    /// Where the cell stands in its sheet's text.
    pub(crate) span: Range<usize>,
}

/// What a file says that a cell holds. In CSV even a number is text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stored {
    #[default]
    Text,
    Number(f64),
    /// Such as `#REF!`.
    Error,
    /// A formula that no spreadsheet program has calculated.
    Uncalculated,
}

impl Cell {
    pub(crate) fn of_text(text: &str) -> Self {
        let text = text.trim_matches(is_blank).replace(is_blank, " ");
        let stored = if is_error(&text) { Stored::Error } else { Stored::Text };
        Self { text, stored, span: 0..0 }
    }

    /// Spreadsheets keep to 15 digits, so that 50 × 1.1 is 55.
    pub(super) fn of_number(number: f64) -> Self {
        let number: f64 = format!("{number:.14e}").parse().unwrap_or(number);
        Self { text: number.to_string(), stored: Stored::Number(number), span: 0..0 }
    }

    pub(crate) fn is_faulty(&self) -> bool {
        matches!(self.stored, Stored::Error | Stored::Uncalculated)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The line on which the row starts, or its number in a workbook, from 1.
    pub(crate) line: usize,
    pub(crate) span: Range<usize>,
    pub(crate) cells: Vec<Cell>,
    /// Why the row's cells cannot be trusted, if they cannot.
    pub(crate) fault: Option<String>,
    pub(crate) is_hidden: bool,
}

impl Row {
    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.text.is_empty())
    }

    /// The cells up to the last that holds anything.
    pub(crate) fn used(&self) -> &[Cell] {
        let last = self.cells.iter().rposition(|cell| !cell.text.is_empty());
        &self.cells[..last.map_or(0, |last| last + 1)]
    }

    /// Why the cell in this column is faulty, if it is, and what to do about it.
    pub(crate) fn fault_in(&self, column: usize) -> Option<(String, &'static str)> {
        let cell = Some(&self.cells[column]).filter(|cell| cell.is_faulty())?;
        let places = std::iter::successors(Some(column), |place| (place / 26).checked_sub(1));
        let letters = String::from_iter(places.map(|place| char::from(b'A' + (place % 26) as u8)));
        let address = format!("`{}{}`", String::from_iter(letters.chars().rev()), self.line);
        let recalculate = "open the workbook in a spreadsheet, recalculate it (Ctrl+Shift+F9 in \
            LibreOffice) and save it, or type the value";
        let error = format!("the cell {address} holds the error {}", quoted(&cell.text));
        let blank = format!("the formula in {address} has no result");
        Some(if cell.stored == Stored::Error { (error, "mend it") } else { (blank, recalculate) })
    }
}
