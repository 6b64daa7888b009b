//! Picks the squares' rows out of a spreadsheet, and gives each its index.

use std::ops::Range;

use super::columns::Column;
use super::kind::Kind;
use super::layout::Layout;
use super::reader::{Reader, may_split_a_number, warn_of_total};
use super::record::Record;
use crate::document::{Place, Shape, Sources};
use crate::limits;
use crate::sheet::{Notation, Row, Sheet, is_total};
use crate::text::{choices, grouped, listed, quoted};

/// The squares of a spreadsheet, in board order.
pub(super) struct Records {
    pub(super) rows: Vec<Record>,
    /// What the sheet calls square 0.
    pub(super) first_index: i64,
    pub(super) notation: Notation,
}

/// The rows that are squares, in the order of the sheet.
pub(super) fn read(
    sheet: &Sheet,
    layout: &Layout,
    file: Place,
    sources: &mut Sources,
) -> Option<Records> {
    let rows = || layout.header.rows(sheet);
    let mut notation = sheet.notation(layout.header.delimiter);
    let mut widths = vec![0; limits::COLUMNS + 1];
    for (count, row) in (1..).zip(rows()) {
        if count > limits::SHEET_ROWS {
            let message = format!("the limit is {} rows", grouped(limits::SHEET_ROWS as u64));
            sources.error(
                file.part(row.span),
                message,
                "leave out the plain squares, and give the others an index",
            );
            return None;
        }
        let money = layout
            .columns
            .iter()
            .zip(&row.cells)
            .filter(|(column, _)| column.is_some_and(Column::is_money));
        money.for_each(|(_, cell)| notation.observe(&cell.text));
        widths[row.cells.len()] += 1;
    }
    let usual_width = (0..widths.len()).rev().max_by_key(|&width| widths[width]).unwrap_or(0);
    let has_loose_ends =
        rows().any(|row| row.cells.len() > usual_width && !may_split_a_number(&row));
    let total = sum_row(rows(), layout, &notation);
    total.iter().for_each(|span| warn_of_total(file.part(span.clone()), sources));
    let notes = first_note(rows(), layout, &notation);
    if let Some(row) = &notes {
        sources.warn(
            file.part(row.span.clone()),
            "all from here on is taken for notes, and is left out",
            "a square needs a number as its index",
        );
    }
    let mut reader = Reader::new(layout, file, notation, usual_width, has_loose_ends, sources);
    let mut rows: Vec<Record> = rows()
        .filter(|row| Some(&row.span) != total.as_ref())
        .take_while(|row| notes.as_ref().is_none_or(|notes| row.line < notes.line))
        .filter_map(|row| reader.record(&row))
        .collect();
    if rows.is_empty() && !sources.has_errors() {
        sources.error(
            file.part(layout.header.row.span.clone()),
            "there are no squares below this header",
            "give each square a row",
        );
    }
    if !layout.has(Column::Index) {
        (0..).zip(&mut rows).for_each(|(index, row)| row.index = index);
    }
    (!rows.is_empty()).then_some(Records { rows, first_index: 0, notation })
}

impl Records {
    /// The last square that a sheet tells of, if it lists nothing but a few jumps.
    pub(super) fn last_of_jumps(&self) -> Option<i64> {
        let ends = self.rows.iter().map(|row| {
            let target = self.notation.whole(row.text(Column::Key("jump_to"))?).ok()?;
            Some(row.index.max(target)).filter(|_| row.kind == Kind::Plain)
        });
        ends.collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()
            .filter(|&last| last > self.rows.len() as i64)
    }

    /// Puts rows that have their kinds in board order. In a race, tokens start before square 1.
    pub(super) fn arrange(&mut self, layout: &Layout, is_race: bool, sources: &mut Sources) {
        if layout.has(Column::Index) {
            let is_race = is_race || self.last_of_jumps().is_some();
            self.first_index = put_in_order(&mut self.rows, is_race, sources);
        }
        let may_have_other_kinds =
            !layout.has(Column::Kind) && self.rows.iter().any(|row| row.kind.is_deed());
        if !layout.has(Column::Index) || may_have_other_kinds {
            warn_of_bare_rows(&self.rows, layout, sources);
        }
        drop_filler_targets(&mut self.rows, layout, sources);
        if self.rows.len() > 1 && self.rows.iter().all(|row| row.kind.is_deed()) {
            let help = "add the other squares, such as the start and the jail, and check that the start has index 0";
            sources.warn(
                self.rows[0].place,
                "this sheet lists only deeds, so it is not a whole board",
                help,
            );
        }
    }
}

/// Where notes begin below the table: at a word in place of an index, with no price in its row.
fn first_note(
    rows: impl Iterator<Item = Row>,
    layout: &Layout,
    notation: &Notation,
) -> Option<Row> {
    let mut found = None;
    for row in rows {
        let text = |column| layout.cell(&row, column).map_or("", |cell| cell.text.as_str());
        let index = text(Column::Index);
        let is_heading = index.starts_with(char::is_alphabetic)
            && index.len() > 3
            && !is_total(index)
            && text(Column::Name).is_empty();
        if notation.whole(index).is_ok() {
            found = None;
        } else if found.is_none() && is_heading && notation.whole(text(Column::Price)).is_err() {
            found = Some(row);
        }
    }
    found
}

/// The last row with amounts, if each is the sum of its column, whatever the row is called.
fn sum_row(
    rows: impl Iterator<Item = Row>,
    layout: &Layout,
    notation: &Notation,
) -> Option<Range<usize>> {
    // For each column, its sum so far and how many amounts that is of.
    let mut sums = vec![(0i128, 0); layout.columns.len()];
    let mut found = None;
    for row in rows {
        let cell = |column| {
            layout.cell(&row, column).map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())
        };
        let amounts = row.cells.iter().zip(&layout.columns).map(|(cell, column)| {
            column
                .filter(|it| it.is_money())
                .and_then(|_| notation.whole(&cell.text).ok())
                .filter(|&amount| amount != 0)
        });
        let mut adds_up = true;
        let mut most_terms = None;
        for (amount, (sum, terms)) in
            amounts.zip(&mut sums).filter_map(|(amount, sum)| Some((i128::from(amount?), sum)))
        {
            adds_up = adds_up && amount == *sum;
            most_terms = most_terms.max(Some(*terms));
            *sum += amount;
            *terms += 1;
        }
        let is_square = cell(Column::Kind)
            .and_then(Kind::named)
            .or_else(|| Kind::of_name(cell(Column::Name)?))
            .is_some()
            || cell(Column::Index).is_some_and(|index| notation.whole(index).is_ok())
            || (cell(Column::Group).is_some() && cell(Column::Rent(0)).is_some());
        if let Some(terms) = most_terms {
            found = (adds_up && terms > 1 && !is_square).then(|| row.span.clone());
        }
    }
    found
}

/// A row with only a name may be a remark below the table, or a jail in another language.
fn warn_of_bare_rows(rows: &[Record], layout: &Layout, sources: &mut Sources) {
    let is_bare = |row: &&Record| {
        row.kind == Kind::Plain
            && !row.is_stated
            && row.get(Column::Name).is_some()
            && row.cells.iter().all(|cell| matches!(cell.0, Column::Name | Column::Index))
    };
    let mut bare = rows.iter().skip(1).filter(is_bare).peekable();
    if let (Some(first), true) = (bare.peek().map(|row| row.place), layout.columns.len() > 1) {
        let names = listed(bare.filter_map(|row| row.text(Column::Name)).map(quoted));
        sources.warn(
            first,
            format!("taken for plain squares: {names}"),
            "start a remark with #, and give a square its kind, such as `jail`, `chance` or `plain`",
        );
    }
}

/// 0 is a square to go to, but in most rows of a column it only fills the cell.
fn drop_filler_targets(rows: &mut [Record], layout: &Layout, sources: &mut Sources) {
    for &column in
        layout.columns.iter().flatten().filter(|it| matches!(it.shape(), Some(Shape::Either(..))))
    {
        let zeros: Vec<Place> = rows
            .iter()
            .filter_map(|row| row.get(column))
            .filter(|cell| cell.as_text() == Some("0"))
            .map(|cell| cell.place)
            .collect();
        if 2 * zeros.len() > rows.len() {
            sources.warn(
                zeros[0],
                "most of this column is 0, which is taken for an empty cell",
                "to lead to square 0, write its name",
            );
            rows.iter_mut().for_each(|row| {
                row.cells.retain(|cell| cell.0 != column || cell.1.as_text() != Some("0"))
            });
        }
    }
}

/// Sorts the rows by their indices, which it makes start from 0. Returns what they started from.
fn put_in_order(rows: &mut Vec<Record>, is_race: bool, sources: &mut Sources) -> i64 {
    rows.sort_by_key(|row| row.index);
    for pair in rows.windows(2).filter(|pair| pair[0].index == pair[1].index) {
        sources.error(
            pair[1].place,
            format!("an earlier row has the index {} too", pair[1].index),
            "give each square its own",
        );
    }
    rows.dedup_by_key(|row| row.index);
    let is_race = is_race || rows.iter().any(|row| row.kind == Kind::Finish);
    let is_unbroken = (1..).zip(&*rows).all(|(index, row)| row.index == index);
    let is_from_one =
        rows[0].index == 1 && (rows[0].kind == Kind::Start || (is_unbroken && !is_race));
    if is_from_one {
        rows.iter_mut().for_each(|row| row.index -= 1);
        let help = "the rules number them from 0, so each index is lowered by 1";
        sources.warn(rows[0].place, "the squares are numbered from 1", help);
    }
    let next_free = [0].into_iter().chain(rows.iter().map(|row| row.index + 1));
    let mut gaps = next_free.zip(&*rows).filter(|(free, row)| *free < row.index).peekable();
    // A race lists only its jumps.
    if let Some(&(_, after)) = gaps.peek().filter(|_| !is_race) {
        let missing = gaps
            .flat_map(|(free, row)| free..row.index)
            .map(|index| index + i64::from(is_from_one));
        let message = format!("no row has the index {}", choices(missing));
        sources.warn(after.place, message, "squares without a row are plain");
    }
    is_from_one.into()
}
