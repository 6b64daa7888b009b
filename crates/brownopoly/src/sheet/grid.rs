//! Gathers the cells of a workbook or of JSON into sheets, and holds them to the limits.

use std::mem::take;

use super::cell::{Cell, Row, Stored};
use super::table::Sheet;
use crate::error::{Error, Result};
use crate::limits::{COLUMNS, FILE_BYTES, SHEET_CELLS, SHEET_ROWS, SHEETS};
use crate::text::{folded, grouped};

/// A row and a column, each from 0.
pub(super) type Position = (usize, usize);

#[derive(Default)]
pub(super) struct Grid {
    pub(super) sheets: Vec<Sheet>,
    /// The names of all sheets so far, whether they are read or not.
    pub(super) names: Vec<String>,
    /// Whether the program that wrote the file says that it has calculated no formulas.
    pub(super) is_uncalculated: bool,
    wanted: Option<String>,
    /// The rows of the sheet that is being read.
    rows: Vec<Row>,
    /// The current sheet's formulas that give 0 or nothing, and whether any gives more.
    blank_formulas: Vec<Position>,
    has_results: bool,
    /// What all sheets have taken so far.
    cells: usize,
    bytes: usize,
}

pub(crate) fn too_large() -> Error {
    let [rows, columns, cells] = [SHEET_ROWS, COLUMNS, SHEET_CELLS].map(|it| grouped(it as u64));
    let in_all = format!("{SHEETS} sheets, {cells} cells and {} MB of text", FILE_BYTES >> 20);
    Error::too_large(format!("the limit is {rows} rows and {columns} columns, and in all {in_all}"))
}

impl Grid {
    pub(super) fn wanting(sheet: Option<&str>) -> Self {
        Self { wanted: sheet.map(folded), ..Self::default() }
    }

    /// Starts a sheet, and says whether it is to be read. A hidden one is read only by its name.
    pub(super) fn open(&mut self, name: &str, is_visible: bool) -> Result<bool> {
        self.names.push(name.to_owned());
        let is_read = self.wanted.as_ref().map_or(is_visible, |wanted| *wanted == folded(name));
        if self.names.len() > SHEETS { Err(too_large()) } else { Ok(is_read) }
    }

    pub(super) fn put(&mut self, (row, column): Position, cell: Cell) -> Result<()> {
        if cell.text.is_empty() {
            return Ok(());
        }
        // The empty rows and cells before it take room too.
        let width = self.rows.get(row).map_or(0, |row| row.cells.len());
        self.cells += 1 + column.saturating_sub(width) + row.saturating_sub(self.rows.len());
        self.bytes += cell.text.len();
        let is_inside = row <= SHEET_ROWS && column < COLUMNS;
        if !is_inside || self.cells > SHEET_CELLS || self.bytes as u64 > FILE_BYTES {
            return Err(too_large());
        }
        self.rows.resize_with(self.rows.len().max(row + 1), Row::default);
        self.rows[row].cells.resize_with(width.max(column + 1), Cell::default);
        self.rows[row].cells[column] = cell;
        Ok(())
    }

    /// Puts what a workbook has stored for a cell. For a formula that may be nothing.
    pub(super) fn add(&mut self, at: Position, cell: Option<Cell>, is_formula: bool) -> Result<()> {
        let is_blank = cell.as_ref().is_none_or(|cell| cell.stored == Stored::Number(0.0));
        self.has_results |= is_formula && !is_blank;
        self.blank_formulas.extend((is_formula && is_blank).then_some(at));
        let missing = Cell { stored: Stored::Uncalculated, ..Cell::of_text("=") };
        self.put(at, cell.or(is_formula.then_some(missing)).unwrap_or_default())
    }

    pub(super) fn hide(&mut self, row: usize) {
        self.rows.get_mut(row).into_iter().for_each(|row| row.is_hidden = true);
    }

    /// Ends a sheet. Each merged cell comes with its last row, and holds for all its rows.
    pub(super) fn close(&mut self, merged: Vec<(Position, usize)>) -> Result<()> {
        // Programs that calculate nothing store a 0 with each formula.
        let is_calculated = take(&mut self.has_results) && !self.is_uncalculated;
        for (row, column) in take(&mut self.blank_formulas).into_iter().filter(|_| !is_calculated) {
            self.rows[row].cells[column].stored = Stored::Uncalculated;
        }
        for ((top, column), bottom) in merged {
            let cell = self.rows.get(top).and_then(|row| row.cells.get(column));
            let Some(cell) = cell.filter(|cell| !cell.text.is_empty()).cloned() else { continue };
            for row in top + 1..=bottom.min(self.rows.len() - 1) {
                self.put((row, column), cell.clone())?;
            }
        }
        let (mut rows, mut text) = (take(&mut self.rows), String::new());
        for (line, row) in (1..).zip(&mut rows) {
            let start = text.len();
            for (column, cell) in row.cells.iter_mut().enumerate() {
                text += if column == 0 { "" } else { " | " };
                cell.span = text.len()..text.len() + cell.text.len();
                text += &cell.text;
            }
            (row.line, row.span) = (line, start..text.len());
            text.push('\n');
        }
        rows.retain(|row| !row.cells.is_empty());
        let name = self.names.last().cloned().unwrap_or_default();
        let stored = Some(rows).filter(|rows| !rows.is_empty());
        self.sheets.extend(stored.is_some().then_some(Sheet { name, text, stored, note: None }));
        Ok(())
    }
}
