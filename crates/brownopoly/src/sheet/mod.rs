//! Tables as spreadsheets save them: their rows and cells, and the whole numbers in those.

mod number;
mod rows;

pub(crate) use number::{Notation, is_currency};
pub(crate) use rows::{Cell, Row, Rows};

/// The marks that may separate cells, the least ambiguous first.
pub(crate) const DELIMITERS: [u8; 4] = *b"\t;|,";

/// How many rows may stand above a header.
pub(crate) const TITLE_ROWS: usize = 50;

/// As much of the start of a text as it takes to find its header and judge its columns.
pub(crate) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 16)]
}

/// Whether a label has a word for a row that sums the others up.
pub(crate) fn is_total(label: &str) -> bool {
    const WORDS: &str = "total totals subtotal sum average overall σ totale totaal summe gesamt gesamtsumme insgesamt somme suma";
    words(label).iter().any(|word| WORDS.split(' ').any(|known| known == word))
}

/// Whether a row that starts with this cell is a comment, which `#1` and `#REF!` are not.
pub(crate) fn is_comment(cell: &str) -> bool {
    let Some(rest) = cell.strip_prefix('#') else { return false };
    let is_error = !cell.contains(' ')
        && (cell.ends_with(['!', '?']) || cell.contains('/') || cell.ends_with("###"));
    !is_error && !rest.starts_with(char::is_numeric)
}

/// The words of a title in lower case: `newPosition2` and `new_position` have the same.
pub(crate) fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in title.chars() {
        spaced.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
