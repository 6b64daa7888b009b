//! Finds the row that names a table's columns.

use std::ops::Range;

use super::number::is_number;
use super::rows::{Row, Rows};
use super::text::Sheet;

/// How many rows may stand above a header.
const TITLE_ROWS: usize = 50;

#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// It has no cells if the table has no header. Either way, the other rows start at its end.
    pub(crate) row: Row,
    pub(crate) delimiter: u8,
    /// An earlier row that could be a header too.
    pub(crate) passed_over: Option<Range<usize>>,
}

impl Header {
    /// The row in which `known` finds the most titles. It gives 0 for a row that is no header.
    pub(crate) fn find(sheet: &Sheet, known: impl Fn(&Row, u8) -> usize) -> Option<Self> {
        let head = sheet.head();
        let starts = [0].into_iter().chain(head.match_indices('\n').map(|(at, _)| at + 1));
        let mut best: Option<(usize, Self)> = None;
        // Each line is tried afresh, so that a quote in a title cannot swallow the header.
        for start in starts.filter(|&at| !head[at..].starts_with('\n')).take(TITLE_ROWS + 1) {
            let readings = sheet.delimiters().iter().rev().filter_map(|&delimiter| {
                let row = Rows::new(head, start, delimiter).next()?;
                let titles = known(&row, delimiter);
                let numbers = row.filled().filter(|cell| is_number(&cell.text)).count();
                (titles > numbers).then_some((titles, Self { row, delimiter, passed_over: None }))
            });
            let Some((titles, mut header)) = readings.max_by_key(|reading| reading.0) else {
                continue;
            };
            if let Some((earlier_titles, earlier)) = &best {
                // A title may use the same words. Then the header has more of them, and more rows.
                let between = earlier.rows_until(&head[..start]);
                let is_prose =
                    earlier.delimiter == b' ' && header.delimiter != b' ' && between == 0;
                let has_more_rows = *earlier_titles < 2 || between <= header.rows_until(head);
                if !is_prose && (titles <= *earlier_titles || !has_more_rows) {
                    continue;
                }
                header.passed_over =
                    (*earlier_titles > 1 && between > 0).then(|| earlier.row.span.clone());
            }
            best = Some((titles, header));
        }
        best.map(|(_, header)| header)
    }

    /// The header by the table's shape alone: its first full row, if only that has no numbers.
    pub(crate) fn by_shape(sheet: &Sheet) -> Self {
        let sample = |delimiter| Rows::new(sheet.head(), 0, delimiter).take(2 * TITLE_ROWS);
        let splits = |&delimiter: &u8| {
            2 * sample(delimiter).filter(|row| row.cells.len() > 1).count()
                > sample(delimiter).count()
        };
        let delimiter = sheet.delimiters().iter().copied().find(splits).unwrap_or(b'\t');
        let has_number = |row: &Row| row.filled().any(|cell| is_number(&cell.text));
        let width = sample(delimiter).map(|row| row.filled().count()).max().unwrap_or(0);
        let above: Vec<Row> = sample(delimiter).take_while(|row| !has_number(row)).collect();
        let has_numbers = sample(delimiter).count() > above.len();
        let header =
            above.into_iter().find(|row| has_numbers && row.filled().count() + 1 >= width.max(3));
        Self { row: header.unwrap_or_default(), delimiter, passed_over: None }
    }

    fn rows_until(&self, text: &str) -> usize {
        Rows::new(text, self.row.span.end.min(text.len()), self.delimiter).count()
    }

    /// The rows below it.
    pub(crate) fn rows<'a>(&self, sheet: &'a Sheet) -> impl Iterator<Item = Row> + use<'a> {
        sheet
            .rows(self.row.span.start, self.delimiter)
            .skip(usize::from(!self.row.cells.is_empty()))
    }
}
