//! One square's row of a spreadsheet.

use super::columns::Column;
use super::kind::Kind;
use crate::document::{Node, Place, Value};

pub(super) struct Record {
    pub(super) place: Place,
    pub(super) index: i64,
    pub(super) kind: Kind,
    /// Whether the sheet or the user has said its kind, which otherwise follows from its cells.
    pub(super) is_stated: bool,
    /// The cells that hold something, each in the type that its column has in a rules file.
    pub(super) cells: Vec<(Column, Node)>,
}

impl Record {
    pub(super) fn new(place: Place) -> Self {
        Self { place, index: 0, kind: Kind::Plain, is_stated: false, cells: Vec::new() }
    }

    /// A role may be spread over several columns, of which all but one hold 0.
    pub(super) fn get(&self, role: Column) -> Option<&Node> {
        self.amount(role).or(self.cells.iter().find(|cell| cell.0 == role).map(|cell| &cell.1))
    }

    pub(super) fn text(&self, role: Column) -> Option<&str> {
        self.get(role)?.as_text()
    }

    pub(super) fn integer(&self, role: Column) -> Option<i64> {
        self.get(role)?.as_integer()
    }

    /// What the row has as its name, its kind and its group.
    pub(super) fn labels(&self) -> impl Iterator<Item = &str> {
        [Column::Name, Column::Kind, Column::Group].into_iter().filter_map(|it| self.text(it))
    }

    /// The cells of some columns that hold more than a 0 or a -1 to fill them.
    pub(super) fn amounts(&self, test: impl Fn(Column) -> bool) -> impl Iterator<Item = &Node> {
        let cells = self.cells.iter().filter(move |cell| test(cell.0)).map(|cell| &cell.1);
        cells.filter(|node| !matches!(node.as_integer(), Some(0 | -1)))
    }

    pub(super) fn amount(&self, role: Column) -> Option<&Node> {
        self.amounts(move |it| it == role).next()
    }

    pub(super) fn change(&mut self, role: Column, change: impl Fn(i64) -> i64) {
        for (_, cell) in self.cells.iter_mut().filter(|cell| cell.0 == role) {
            cell.as_integer().into_iter().for_each(|it| cell.value = Value::Integer(change(it)));
        }
    }
}
