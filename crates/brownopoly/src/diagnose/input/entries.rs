//! One line of a simulator's output, as words and figures.

use crate::error::{Error, Result};
use crate::sheet::{Cell, Stored, is_error, is_number, words};

/// What may be one square's line.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) words: Vec<String>,
    pub(super) figures: Vec<Figure>,
    /// What a program prints in place of a number, such as `NaN`.
    pub(super) unreadable: Option<String>,
}

#[derive(Clone)]
pub(super) struct Figure {
    /// The figure alone, without any words of its cell.
    pub(super) cell: Cell,
    pub(super) column: usize,
    pub(super) words_before: usize,
}

impl Entry {
    pub(super) fn new(line: usize, cells: Vec<Cell>) -> Self {
        const NO_NUMBERS: [&str; 7] = ["null", "nan", "na", "n/a", "none", "inf", "undefined"];
        let mut entry = Self { line, ..Self::default() };
        let parts = |(column, cell)| parts(cell).into_iter().map(move |part| (column, part));
        for (column, cell) in cells.iter().enumerate().flat_map(parts) {
            if is_number(&cell.text) {
                entry.figures.push(Figure { cell, column, words_before: entry.words.len() });
            } else if cell.is_faulty() || NO_NUMBERS.contains(&&*cell.text.to_lowercase()) {
                entry.unreadable = Some(cell.text);
            } else {
                entry.words.extend(words(&cell.text));
            }
        }
        Self { cells, ..entry }
    }

    pub(super) fn fault<T>(&self, cause: impl AsRef<str>) -> Result<T> {
        Err(Error::input(cause).at(format_args!("line {}", self.line)))
    }
}

/// Whether a figure could be the index or the rank of one of so many squares.
pub(super) fn is_small(figure: &Figure, size: usize) -> bool {
    figure.cell.text.parse().is_ok_and(|number: usize| number <= size)
}

/// A cell that is one number, or else the words and numbers in it, as in `Square 3: 12 (4%)`.
fn parts(cell: &Cell) -> Vec<Cell> {
    if cell.stored != Stored::Text || is_number(&cell.text) {
        return vec![cell.clone()];
    }
    let wrappers = ["np.int64", "np.int32", "np.uint64", "np.float64", "np.float32", "..", "->"];
    let text = wrappers.iter().fold(cell.text.replace(" %", "%"), |text, it| text.replace(it, " "));
    let pieces = text.split(|c: char| " :=()[]{}<>\"*|;".contains(c));
    let split = pieces.map(|piece| piece.trim_matches(['\'', ','])).flat_map(|piece| {
        let is_whole = is_number(piece) || is_error(piece);
        piece.split(move |c| !is_whole && ",#".contains(c))
    });
    split.filter(|piece| !piece.is_empty()).map(Cell::of_text).collect()
}
