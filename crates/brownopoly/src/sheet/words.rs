//! The words of titles and labels.

/// In lower case, with each number a word: `newPosition2` and `new_position_2` have the same.
pub(crate) fn words(title: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in title.chars() {
        if (last.is_lowercase() && c.is_uppercase()) || last.is_numeric() != c.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether any of `words` is among those that `list` has, with spaces between them.
pub(crate) fn has(words: &[String], list: &str) -> bool {
    words.iter().any(|word| list.split(' ').any(|known| known == word))
}

/// Whether a label has a word for a row that sums the others up.
pub(crate) fn is_total(label: &str) -> bool {
    const TOTALS: &str = "total totals subtotal sum average overall σ totale totaal summe gesamt gesamtsumme insgesamt somme suma";
    has(&words(label), TOTALS)
}

/// Whether a cell is a spreadsheet's error, such as `#REF!`, `#N/A` or `Err:502`.
pub(crate) fn is_error(cell: &str) -> bool {
    let ends_so = cell.ends_with(['!', '?']) || cell.contains('/') || cell.ends_with("###");
    let ends_so = ends_so || cell == "#NV";
    (cell.starts_with('#') && ends_so || cell.starts_with("Err:")) && !cell.contains(' ')
}

/// Whether a row that starts with this cell is a comment, which `#1`, `#REF!` and `#f08c24` are not.
pub(crate) fn is_comment(cell: &str) -> bool {
    let is_colour = |rest: &str| rest.len() > 2 && rest.chars().all(|c| c.is_ascii_hexdigit());
    let is_prose = |rest: &str| !rest.starts_with(char::is_numeric) && !is_colour(rest);
    !is_error(cell) && cell.strip_prefix('#').is_some_and(is_prose)
}

pub(crate) fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(char::is_numeric)
}
