//! Tables as spreadsheets save them: their rows and cells, and the whole numbers in those.

mod number;
mod rows;

pub(crate) use number::Notation;
pub(crate) use rows::{Cell, Row, Rows};

use crate::text::folded;

/// The marks that may separate cells, the least ambiguous first.
pub(crate) const DELIMITERS: [u8; 4] = *b"\t;|,";

/// How many rows may stand above a header.
pub(crate) const TITLE_ROWS: usize = 50;

/// Whether a row that starts with this label sums the others up.
pub(crate) fn is_total(label: &str) -> bool {
    const WORDS: [&str; 12] = [
        "total", "totals", "subtotal", "sum", "average", "mean", "count", "totale", "totaal",
        "summe", "gesamt", "somme",
    ];
    let label = folded(label);
    let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.find(|&word| word != "grand").is_some_and(|word| WORDS.contains(&word))
}

/// Whether a row that starts with this cell is a comment. A formula's error, such as `#REF!`, is none.
pub(crate) fn is_comment(cell: &str) -> bool {
    let is_error = !cell.contains(' ')
        && (cell.ends_with(['!', '?']) || cell.contains('/') || cell.ends_with("###"));
    cell.starts_with('#') && !is_error
}
