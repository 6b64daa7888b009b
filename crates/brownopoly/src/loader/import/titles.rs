//! Finds the header of a board's spreadsheet, and the title of each column.

use super::columns::{Column, key};
use super::kind::is_kind;
use crate::sheet::{Cell, Header, Row, Sheet, is_number};

/// `given` are the titles to which the user has given roles.
pub(super) fn find(sheet: &Sheet, given: &[(String, Column)]) -> (Header, Vec<String>) {
    let role = |cell: &Cell| {
        let set = given.iter().find(|it| key(&it.0) == key(&cell.text) && !is_number(&it.0));
        set.map(|it| it.1).or_else(|| Some(Column::titled(&cell.text)?.0))
    };
    let known = |row: &Row, delimiter| {
        let roles: Vec<Column> = row.filled().take(100).filter_map(role).collect();
        let is_header = roles.iter().any(|role| role.is_label());
        // A square's row may hold such a word too, as in `Mill Lane,street`.
        let is_square = row.filled().filter(|cell| is_kind(&cell.text)).count() >= roles.len();
        let is_prose = delimiter == b' ' && roles.len() < row.filled().count();
        let is_unsplit = (delimiter == b' ' || row.used().len() == 1)
            && row.filled().any(|cell| cell.text.contains([',', ';', '|']));
        let is_sound = !is_square && !is_prose && !is_unsplit && row.fault.is_none();
        if is_header && is_sound { roles.len() } else { 0 }
    };
    let mut header = Header::find(sheet, known).unwrap_or_else(|| Header::by_shape(sheet));
    // One title shows no delimiter, and further cells in its rows must not pass for names.
    if header.row.cells.len() == 1 {
        header.delimiter = b',';
    }
    // A header may take two rows, and then a merged title stands in both.
    let above = sheet.first_rows(0, header.delimiter).find(|row| row.line + 1 == header.row.line);
    let mut upper = above.filter(|row| row.filled().count() > 2).unwrap_or_default();
    let first = |row: &Row| row.filled().next().map(|cell| cell.text.clone());
    let has_titles =
        |row: &Row| row.cells[0].text.is_empty() && row.filled().filter_map(role).count() > 2;
    let is_lower = |row: &Row| first(row) == first(&header.row) || has_titles(row);
    if let Some(lower) = header.rows(sheet).next().filter(is_lower) {
        upper = std::mem::replace(&mut header.row, lower);
    }
    let mut spanning = "";
    // A lower title that says too little alone, such as `£`, `2` or `Hotel`, goes with the upper one.
    let title = |at: usize| {
        let [over, own] =
            [&upper, &header.row].map(|row| row.cells.get(at).map_or("", |it| &it.text));
        spanning = if over.is_empty() && !own.is_empty() { spanning } else { over };
        let is_clear = Column::titled(own).is_some_and(|it| it.0 != Column::Rent(5));
        if is_clear || own == over {
            own.to_owned()
        } else {
            format!("{spanning} {own}").trim().into()
        }
    };
    let titles = (0..upper.cells.len().max(header.row.cells.len())).map(title).collect();
    (header, titles)
}
