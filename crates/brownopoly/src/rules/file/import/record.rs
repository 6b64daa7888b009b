//! One square's row of a spreadsheet.

use super::columns::Column;
use super::kind::Kind;
use crate::document::{Node, Place};

pub(super) struct Record {
    pub(super) place: Place,
    pub(super) index: i64,
    pub(super) kind: Kind,
    /// Whether the sheet or the user has said its kind, which is otherwise a guess.
    pub(super) is_stated: bool,
    /// The cells that hold something. Those of money hold numbers, and the others text.
    pub(super) cells: Vec<(Column, Node)>,
}

impl Record {
    /// A role may be spread over several columns, of which all but one hold 0.
    pub(super) fn get(&self, column: Column) -> Option<&Node> {
        let cells = self.cells.iter().filter(|cell| cell.0 == column).map(|cell| &cell.1);
        cells.min_by_key(|node| node.as_integer() == Some(0))
    }

    pub(super) fn text(&self, column: Column) -> Option<&str> {
        self.get(column)?.as_text()
    }

    /// Its cells of some columns that hold more than a 0 or a -1 to fill them.
    pub(super) fn amounts(&self, test: impl Fn(Column) -> bool) -> impl Iterator<Item = &Node> {
        let is_filler = |node: &Node| matches!(node.as_integer(), Some(0 | -1));
        self.cells
            .iter()
            .filter(move |cell| test(cell.0) && !is_filler(&cell.1))
            .map(|cell| &cell.1)
    }

    pub(super) fn amount(&self, column: Column) -> Option<&Node> {
        self.amounts(move |it| it == column).next()
    }
}
