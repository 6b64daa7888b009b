//! Picks the squares' rows out from among a spreadsheet's totals and notes.

use super::columns::Column::{self, *};
use super::kind::is_kind;
use super::layout::Layout;
use super::record::Record;
use super::unit::{self, amount, is_empty};
use super::values::Values;
use crate::document::{Place, Sources};
use crate::limits::{COLUMNS, SHEET_CELLS, SHEET_ROWS};
use crate::sheet::{Cell, Notation, Row, Sheet, is_comment, is_number, is_total, too_large};

/// The rows that are squares, in the order of the sheet, whose whole text is at `all`.
pub(super) fn of(sheet: &Sheet, layout: &Layout, all: Place, sources: &mut Sources) -> Vec<Record> {
    let mut notation = Notation::for_delimiter(layout.header.delimiter);
    let (mut widths, mut parts, is_money) = (vec![0; COLUMNS + 1], 0, Column::is_money);
    for (count, row) in (1..).zip(layout.header.rows(sheet)) {
        let rents = layout.position(Rents).and_then(|at| row.cells.get(at));
        parts += row.filled().count() + rents.map_or(0, |list| list.text.len() / 2);
        let is_over = count > SHEET_ROWS || parts > SHEET_CELLS;
        if let Some(fault) = row.fault.or(is_over.then(|| too_large().to_string())) {
            sources.error(all.part(row.span), fault, "mend the sheet from this row on");
            return Vec::new();
        }
        let money = row.cells.iter().zip(&layout.roles).filter(|it| it.1.is_some_and(is_money));
        money.for_each(|(cell, _)| notation.observe(&unit::split(cell).0));
        widths[row.cells.len()] += 1;
    }
    let usual = (0..widths.len()).rev().max_by_key(|&width| widths[width]).unwrap_or(0);
    layout.check(all, sources);
    let (is_readable, titles) = (!sources.has_errors(), layout.roles.len());
    let mut values = Values { layout, file: all, notation, unit: String::new(), sources };
    let mut records = Vec::new();
    for row in layout.header.rows(sheet).take_while(|_| is_readable) {
        let (place, sources) = (all.part(row.span.clone()), &mut *values.sources);
        let (cells, overflows) = (row.cells.len(), row.used().len() > titles);
        let is_odd = sheet.stored.is_none() && (overflows || cells > usual.max(titles));
        if is_remark(&row, layout, |message, help| sources.warn(place, message, help)) {
            continue;
        } else if is_odd && is_pushed_on(&row, layout) {
            let message = format!("this row has {cells} cells, and the header has {titles}");
            sources.error(place, message, "put quotes round a name or number with a separator");
            continue;
        } else if row.is_hidden {
            sources.warn(place, "this hidden row is read too", "delete it if it is no square");
        } else if overflows {
            sources.warn(place, "the note beside this row is left out", "it stands under no title");
        }
        records.push(values.record(&row));
    }
    if records.is_empty() && !sources.has_errors() {
        sources.error(layout.title_place(all, 0), "no squares follow this", "give each a row");
    }
    records
}

/// Whether a row is a total, a note or the header again.
fn is_remark(row: &Row, layout: &Layout, mut warn: impl FnMut(&str, &str)) -> bool {
    let cell = |role| row.cells.get(layout.position(role)?).filter(|cell| !is_empty(&cell.text));
    let text = |role| cell(role).map(|cell| cell.text.as_str());
    let has_number = |role| text(role).is_some_and(|text| text.contains(char::is_numeric));
    // Without indices a dash holds a square's place.
    let Some(first) = row.filled().find(|it| !is_empty(&it.text)) else { return layout.has(Index) };
    let is_skipped = is_comment(&first.text) || (layout.has(Index) && is_total(&first.text));
    if is_skipped && !text(Index).is_some_and(is_number) || layout.header.is_repeated_in(row) {
        return true;
    }
    let total = [Some(&*first.text), text(Name)].into_iter().flatten().find(|it| is_total(it));
    let is_nameless = [Index, Name, Kind, Group].into_iter().all(|role| text(role).is_none());
    let is_effect = |it: (&Option<_>, &Cell)| matches!(it.0, Some(Key(_))) && !is_empty(&it.1.text);
    let is_prose = text(Name).is_none() && !has_number(Index) && !has_number(Price);
    let is_note = (layout.has(Index) && is_prose) || (layout.has(Name) && is_nameless);
    let is_sum = total.is_some_and(|it| !it.contains(' ') || text(Group).is_none_or(is_total));
    let is_note = is_note && !layout.roles.iter().zip(&row.cells).any(is_effect);
    let is_left_out = (is_sum || is_note) && !text(Kind).is_some_and(is_kind);
    if is_left_out {
        // "Total Eclipse" may be a square, so the user is told.
        let what = if is_sum { "a total" } else { "notes or sums" };
        warn(&format!("this row is taken for {what}, and is left out"), "or else give it a kind");
    }
    is_left_out
}

/// Whether a separator in one of a row's cells seems to have pushed the later ones past the header.
fn is_pushed_on(row: &Row, layout: &Layout) -> bool {
    let has_amount = |cell: &Cell| amount(cell).is_some();
    let is_cut = |it: &[Cell]| it.iter().all(has_amount) && it[1].text.len() == 3;
    // Words beyond the header are a note, unless they may be the rest of a name or follow a number.
    let money = layout.roles.iter().rposition(|role| role.is_some_and(Column::is_money));
    let rest = money.map_or(0, |last| last + 1);
    match row.used().get(layout.roles.len()..).unwrap_or_default() {
        [] => layout.header.delimiter == b',' && row.cells.windows(2).any(is_cut),
        _ => layout.position(Name) >= Some(rest) || row.cells[rest..].iter().any(has_amount),
    }
}
