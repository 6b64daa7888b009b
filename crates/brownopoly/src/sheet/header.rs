//! Finds the row that names a table's columns.

use crate::limits;
use std::ops::Range;

use super::cell::Row;
use super::number::is_number;
use super::table::Sheet;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// The row of titles, which has no cells if there are none. The other rows start at its end.
    pub(crate) row: Row,
    pub(crate) delimiter: u8,
    /// An earlier row that could be a header too.
    pub(crate) passed_over: Option<Range<usize>>,
}

impl Header {
    /// The row in which `known` finds the most titles. It gives 0 for a row that is no header.
    pub(crate) fn find(sheet: &Sheet, known: impl Fn(&Row, u8) -> usize) -> Option<Self> {
        let starts = [0].into_iter().chain(sheet.text.match_indices('\n').map(|(at, _)| at + 1));
        let mut best: Option<(usize, Self)> = None;
        // Each line is tried afresh, so that a quote in a title cannot swallow the header.
        for start in
            starts.filter(|&at| !sheet.text[at..].starts_with('\n')).take(limits::TITLE_ROWS + 1)
        {
            let readings = sheet.delimiters().iter().rev().filter_map(|&delimiter| {
                let row = sheet.first_rows(start, delimiter).next()?;
                let titles = known(&row, delimiter);
                let numbers = row.filled().filter(|cell| is_number(&cell.text)).count();
                (titles > numbers).then_some((titles, Self { row, delimiter, passed_over: None }))
            });
            let Some((titles, mut header)) = readings.max_by_key(|it| it.0) else { continue };
            if let Some((most, earlier)) = &best {
                // A title may use the same words. Then the header has more of them, and more rows.
                let gap = earlier.rows(sheet).take_while(|row| row.span.end < start).count();
                let is_prose = earlier.delimiter == b' ' && header.delimiter != b' ' && gap == 0;
                let is_longer = *most < 2 || header.rows(sheet).take(gap).count() == gap;
                if !is_prose && (titles <= *most || !is_longer) {
                    continue;
                }
                header.passed_over = (*most > 1 && gap > 0).then(|| earlier.row.span.clone());
            }
            best = Some((titles, header));
        }
        best.map(|(_, header)| header)
    }

    /// The header by the table's shape alone: its first full row, if that is above all numbers.
    pub(crate) fn by_shape(sheet: &Sheet) -> Self {
        let delimiter = Self::delimiter(sheet, 0, None);
        let rows: Vec<Row> = sheet.first_rows(0, delimiter).take(2 * limits::TITLE_ROWS).collect();
        let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        let above = rows.iter().position(|row| row.filled().any(|cell| is_number(&cell.text)));
        let mut above = rows.into_iter().take(above.unwrap_or(0));
        let row = above.find(|row| row.filled().count() + 1 >= width.max(3)).unwrap_or_default();
        Self { row, delimiter, passed_over: None }
    }

    /// The first delimiter that splits most rows from byte `start` on, beginning with `likeliest`.
    pub(crate) fn delimiter(sheet: &Sheet, start: usize, likeliest: Option<u8>) -> u8 {
        let splits = |&delimiter: &u8| {
            let rows = || sheet.first_rows(start, delimiter).take(2 * limits::TITLE_ROWS);
            2 * rows().filter(|row| row.cells.len() > 1).count() > rows().count()
        };
        let mut all = likeliest.into_iter().chain(sheet.delimiters().iter().copied());
        all.find(splits).or(likeliest).unwrap_or(b'\t')
    }

    pub(crate) fn is_repeated_in(&self, row: &Row) -> bool {
        row.filled().map(|cell| &cell.text).eq(self.row.filled().map(|cell| &cell.text))
    }

    /// The rows below the header.
    pub(crate) fn rows<'a>(&self, sheet: &'a Sheet) -> impl Iterator<Item = Row> + use<'a> {
        sheet.rows(self.row.span.end, self.delimiter)
    }
}
