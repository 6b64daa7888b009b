//! The sign or the unit beside an amount of money.

use crate::sheet::{Cell, Notation, Stored, has, is_number, words};

/// What changes the meaning of the number before it, or is a digit that has been mistyped.
const NOT_AFTER: &str = "k m mm b bn mn mio mrd mil mln tsd tys thousand thousands million millions \
    billion billions lakh crore тыс млн p c ct cent cents pence e x o oo ooo i l each per dice percent";
const NOT_BEFORE: &str = "collect get gain win receive about ca max min see x o i l";
/// Signs that have a meaning of their own.
const OPERATORS: &str = "¢×÷±≈≤≥‰％–—−万千百億亿만천억";

/// Whether a cell holds what spreadsheets put where there is nothing to say, such as `$ -`.
pub(super) fn is_empty(text: &str) -> bool {
    let text = text.trim_matches(['$', '£', '€', '¥', ' ']).to_ascii_lowercase();
    ["", "-", "–", "—", "--", "n/a", "na", "nan", "null"].contains(&&*text)
}

/// The amount in a cell, well enough to judge its column.
pub(super) fn amount(cell: &Cell) -> Option<f64> {
    Some(Notation::default().in_doubt(true).number(&split(cell).0).ok()?.value)
}

/// An amount's bare number, and the letters of its unit. Any other cell comes back as it is.
pub(super) fn split(cell: &Cell) -> (Cell, String) {
    let is_beside = |c: char| !c.is_ascii_digit();
    let rest = cell.text.trim_start_matches(is_beside);
    let digits = rest.trim_end_matches(is_beside);
    let (before, after) = (&cell.text[..cell.text.len() - rest.len()], &rest[digits.len()..]);
    // Accountants put a negative amount in brackets, and much of Europe writes a round one `60,-`.
    let minus = if before.contains(['-', '−', '–', '(']) { "-" } else { "" };
    let ends = [",-", ".-", ",–", ".–", ":-", "/-", if before.contains('(') { ")" } else { "" }];
    let after = after.replacen(ends.into_iter().find(|it| after.contains(it)).unwrap_or(""), "", 1);
    let before = before.replacen(['-', '−', '–', '(', '+'], "", 1);
    let text = format!("{minus}{digits}");
    let has_unit = is_unit(&before, NOT_BEFORE) && is_unit(&after, NOT_AFTER);
    if cell.stored != Stored::Text || !has_unit || !is_number(&text) {
        return (cell.clone(), String::new());
    }
    (Cell::of_text(&text), words(&(before + &after)).concat().trim_end_matches('s').to_owned())
}

/// Whether a text is nothing, or one word or sign that is none of `others`.
fn is_unit(text: &str, others: &str) -> bool {
    let short = text.trim().strip_suffix('.').filter(|it| it.ends_with(char::is_alphabetic));
    let is_sign = |c: char| !(c.is_ascii() || c.is_numeric() || OPERATORS.contains(c));
    let is_fit = |c: char| c.is_ascii_alphabetic() || c == '$' || is_sign(c);
    short.unwrap_or(text.trim()).chars().all(is_fit) && !has(&words(text), others)
}
