//! Splits a text into rows and cells, and remembers where each was written.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cell::{Cell, Row};
use crate::limits::COLUMNS;
use crate::text::{grouped, is_blank};

/// The rows of a text whose lines end in `\n`, but for those with nothing in any cell.
pub(super) struct Rows<'a> {
    text: &'a str,
    delimiter: u8,
    reader: csv_core::Reader,
    at: usize,
    line: usize,
}

impl<'a> Rows<'a> {
    /// The rows from byte `start` on. A space as the delimiter stands for any run of spaces.
    pub(super) fn new(text: &'a str, start: usize, delimiter: u8) -> Self {
        let line = 1 + text[..start].matches('\n').count();
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { text, delimiter, reader, at: start, line }
    }

    /// Steps over spaces, so that a quote after them still opens a cell.
    fn skip_spaces(&mut self, and_lines: bool) {
        let is_mark = |c| (c == '\n' && !and_lines) || (c == '\t' && self.delimiter == b'\t');
        let is_skipped = |c: char| is_blank(c) && !is_mark(c);
        let rest = &self.text[self.at..];
        let skipped = &rest[..rest.len() - rest.trim_start_matches(is_skipped).len()];
        self.at += skipped.len();
        self.line += skipped.matches('\n').count();
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self) -> (Cell, bool) {
        self.skip_spaces(false);
        let (start, mut bytes, mut chunk) = (self.at, Vec::new(), [0; 64]);
        let (ends_row, has_mark) = loop {
            let (result, read, written) =
                self.reader.read_field(&self.text.as_bytes()[self.at..], &mut chunk);
            self.at += read;
            bytes.extend(&chunk[..written]);
            match result {
                ReadFieldResult::Field { record_end } => break (record_end, read > 0),
                ReadFieldResult::End => break (true, false),
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        };
        self.line += self.text[start..self.at].matches('\n').count();
        let written = self.text[start..self.at - usize::from(has_mark)].trim_end_matches(is_blank);
        let span = start..start + written.len();
        (Cell { span, ..Cell::of_text(&String::from_utf8_lossy(&bytes)) }, ends_row)
    }

    fn row(&mut self) -> Row {
        let mut row = Row { line: self.line, span: self.at..self.at, ..Row::default() };
        loop {
            let (cell, ends_row) = self.cell();
            let written = &self.text[cell.span.clone()];
            let is_closed =
                written.ends_with('"') && written.matches('"').count().is_multiple_of(2);
            if written.contains('\n') && !is_closed {
                row.fault = Some("a quote is opened here and not closed".to_owned());
            }
            row.span.end = cell.span.end;
            if row.cells.len() < COLUMNS {
                row.cells.push(cell);
            } else if !cell.text.is_empty() && row.fault.is_none() {
                row.fault = Some(format!("the limit is {} columns", grouped(COLUMNS as u64)));
            }
            if ends_row {
                return row;
            }
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        loop {
            self.skip_spaces(true);
            let row = (self.at < self.text.len()).then(|| self.row())?;
            // Markdown draws a line of dashes under its header.
            let is_drawn =
                |it: &Cell| it.text.len() > 1 && it.text.chars().all(|c| "-:=".contains(c));
            if row.fault.is_some() || !row.filled().all(is_drawn) {
                return Some(row);
            }
        }
    }
}
