//! Finds the row that names a spreadsheet's columns.

use std::ops::Range;

use super::columns::{Column, key};
use super::kind::Kind;
use crate::document::{Place, Sources};
use crate::rules::HOTEL;
use crate::sheet::{Cell, DELIMITERS, Notation, Row, Rows, TITLE_ROWS, head};
use crate::text::{quoted, suggestion};

/// Titles of a column that may hold the squares' names or their indices.
const OF_THE_SQUARE: [&str; 6] = ["square", "space", "property", "street", "tile", "field"];

/// The hotel's column in a sheet that numbers its rents from 1.
const PAST_THE_HOTEL: Column = Column::Rent(HOTEL as usize + 1);

pub(super) struct Header {
    pub(super) row: Row,
    pub(super) delimiter: u8,
    /// One for each cell.
    pub(super) columns: Vec<Option<Column>>,
    /// An earlier row that could be a header too.
    passed_over: Option<Range<usize>>,
}

impl Header {
    pub(super) fn find(text: &str) -> Option<Self> {
        let head = head(text);
        let starts = [0].into_iter().chain(head.match_indices('\n').map(|(at, _)| at + 1));
        let mut best: Option<Self> = None;
        // Each line is tried afresh, so that a quote in a title cannot swallow the header.
        for start in starts.filter(|&at| !head[at..].starts_with('\n')).take(TITLE_ROWS + 1) {
            let headers =
                DELIMITERS.into_iter().filter_map(|delimiter| Self::at(head, start, delimiter));
            let Some(mut header) = headers.max_by_key(Self::named) else { continue };
            let Some(earlier) = &best else {
                best = Some(header);
                continue;
            };
            // A title may use the same words. Then the header names more columns, and has more rows.
            let rows_of = |it: &Self, end: usize| {
                Rows::new(&head[..end], it.row.span.end.min(end), it.delimiter).count()
            };
            if header.named() > earlier.named()
                && (earlier.named() < 2 || rows_of(earlier, start) <= rows_of(&header, head.len()))
            {
                header.passed_over = (earlier.named() > 1 && rows_of(earlier, start) > 0)
                    .then(|| earlier.row.span.clone());
                best = Some(header);
            }
        }
        best
    }

    fn at(text: &str, start: usize, delimiter: u8) -> Option<Self> {
        let row = Rows::new(text, start, delimiter).next().filter(|row| row.fault.is_none())?;
        let mut columns: Vec<_> = row.cells.iter().map(|cell| Column::titled(&cell.text)).collect();
        let is_number = |text: &str| Notation::default().whole(text).is_ok();
        for (at, cell) in row.cells.iter().enumerate() {
            if OF_THE_SQUARE.contains(&key(&cell.text).as_str()) {
                let below =
                    Rows::new(text, start, delimiter).skip(1).take(3).filter_map(|mut row| {
                        (at < row.cells.len()).then(|| row.cells.swap_remove(at))
                    });
                let holds_numbers = below
                    .filter(|cell| cell.text.starts_with(char::is_numeric))
                    .any(|cell| is_number(&cell.text));
                let column = if holds_numbers { Column::Index } else { Column::Name };
                columns[at] = Some(column).filter(|&it| !columns.contains(&Some(it)));
            }
        }
        let has_group = columns.contains(&Some(Column::Group));
        let counts_from_one =
            columns.contains(&Some(PAST_THE_HOTEL)) && !columns.contains(&Some(Column::Rent(0)));
        for column in columns.iter_mut().flatten() {
            match column {
                Column::Colour if !has_group => *column = Column::Group,
                Column::Rent(level) if counts_from_one => *level -= 1,
                _ => {}
            }
        }
        let header = Self { row, delimiter, columns, passed_over: None };
        let is_header =
            [Column::Index, Column::Name, Column::Kind].into_iter().any(|it| header.has(it));
        // A square's row may hold such a word too, as in `1,Mill Lane,street,60`.
        let is_square = || {
            header.row.filled().filter(|cell| is_number(&cell.text)).count() >= header.named()
                || (header.named() == 1
                    && header.row.filled().any(|cell| Kind::named(&cell.text).is_some()))
        };
        (is_header && !is_square()).then_some(header)
    }

    fn named(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    pub(super) fn has(&self, column: Column) -> bool {
        self.columns.contains(&Some(column))
    }

    pub(super) fn cell<'a>(&self, row: &'a Row, column: Column) -> Option<&'a Cell> {
        row.cells.get(self.columns.iter().position(|it| *it == Some(column))?)
    }

    /// Reports the columns that are unknown, one too many, or stand twice.
    pub(super) fn check(&self, file: Place, sources: &mut Sources) {
        if let Some(span) = &self.passed_over {
            let message =
                format!("all above line {} is taken for a title, and is left out", self.row.line);
            sources.warn(file.part(span.clone()), message, "keep one table in a sheet");
        }
        for (at, (cell, column)) in self.row.cells.iter().zip(&self.columns).enumerate() {
            let place = file.part(cell.span.clone());
            let title = quoted(&cell.text);
            match (column, self.columns[..at].iter().position(|other| other == column)) {
                (None, _) if !cell.text.is_empty() => {
                    sources.warn(
                        place,
                        format!("the column {title} is left out"),
                        suggestion(&cell.text, Column::names()),
                    );
                }
                (Some(PAST_THE_HOTEL), _) => sources.error(
                    place,
                    format!("{title} is a seventh rent, and a street has at most six"),
                    "remove it. For more railways or utilities, list their rents in a column `rents`",
                ),
                (Some(column), Some(earlier)) if *column != Column::Remark => {
                    let message = format!(
                        "{title} means the same as the column {}",
                        quoted(&self.row.cells[earlier].text)
                    );
                    sources.error(place, message, "remove or rename one of the two");
                }
                _ => {}
            }
        }
    }
}
