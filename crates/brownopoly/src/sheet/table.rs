//! One table: a text that is still to be split, or the cells of a workbook or of JSON.

use serde::de::IgnoredAny;

use super::cell::Row;
use super::rows::Rows;
use crate::error::{Error, Result};

/// As much of a text as it takes to find the header and judge the columns.
const HEAD_BYTES: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    /// What a workbook calls the sheet.
    pub(crate) name: String,
    /// The file's text. Stored rows are written out here only so that messages can quote them.
    pub(crate) text: String,
    /// The rows that are not empty, if the file has cells of its own.
    pub(crate) stored: Option<Vec<Row>>,
    /// Which of the file's tables this is.
    pub(crate) note: Option<String>,
}

impl Sheet {
    /// The marks that may separate the cells, the least ambiguous first.
    pub(crate) fn delimiters(&self) -> &'static [u8] {
        if self.stored.is_some() { b"\t" } else { b"\t;|, " }
    }

    /// The rows from byte `start` on. A space as the delimiter stands for any run of spaces.
    pub(crate) fn rows(&self, start: usize, delimiter: u8) -> impl Iterator<Item = Row> {
        self.rows_until(self.text.len(), start, delimiter)
    }

    /// The rows from byte `start` on that are near enough to the top to be tried many times.
    pub(crate) fn first_rows(&self, start: usize, delimiter: u8) -> impl Iterator<Item = Row> {
        let end = self.text.floor_char_boundary(HEAD_BYTES);
        self.rows_until(end, start.min(end), delimiter)
    }

    fn rows_until(&self, end: usize, start: usize, delimiter: u8) -> impl Iterator<Item = Row> {
        let split = self.stored.is_none().then(|| Rows::new(&self.text[..end], start, delimiter));
        let stored = self.stored.iter().flatten().filter(move |row| row.span.start >= start);
        stored.cloned().chain(split.into_iter().flatten())
    }

    /// Refuses a text that starts as JSON does, and is none. Counts may be a literal of Python's.
    pub(crate) fn check_json(&self) -> Result<()> {
        let start = String::from_iter(self.text.chars().filter(|c| !c.is_whitespace()).take(2));
        let is_meant = self.stored.is_none() && ["[{", "{\"", "//"].contains(&&*start);
        let Err(fault) = serde_json::from_str::<IgnoredAny>(&self.text) else { return Ok(()) };
        let error = Error::input(format!("this JSON cannot be read: {fault}"));
        if is_meant { Err(error) } else { Ok(()) }
    }
}
