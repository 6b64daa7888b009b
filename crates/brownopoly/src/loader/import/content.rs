//! What the cells of a column show about it, whatever its title says.

use std::collections::BTreeSet;

use super::columns::Column::{self, *};
use super::kind::is_kind;
use super::unit::{amount, is_empty};
use crate::rules::named_colour;
use crate::sheet::{Cell, Row, is_number};

/// One column's cell in each of the first rows, unless that is empty.
#[derive(Clone, Debug)]
pub(super) struct Content(pub(super) Vec<Option<Cell>>);

impl Content {
    pub(super) fn of(rows: &[Row], column: usize) -> Self {
        let cells = rows.iter().map(|row| row.cells.get(column));
        Self(cells.map(|cell| cell.filter(|it| !is_empty(&it.text)).cloned()).collect())
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().filter(|cell| !cell.is_faulty()).map(|cell| cell.text.as_str())
    }

    /// Whether at least two in three of the filled cells pass a test.
    fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        3 * self.filled().filter(|text| test(text)).count() >= 2 * self.filled().count()
    }

    /// Each row's amount, or 0.
    pub(super) fn amounts(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|cell| cell.as_ref().and_then(amount).unwrap_or(0.0))
    }

    pub(super) fn has_amounts(&self) -> bool {
        self.is_mostly(|it| it.contains(char::is_numeric)) && self.amounts().any(|it| it != 0.0)
    }

    pub(super) fn has_fractions(&self) -> bool {
        self.amounts().any(|amount| amount.fract() != 0.0)
    }

    /// What the column is if its title says `titled`, or `None` if its cells cannot be that.
    pub(super) fn confirms(&self, titled: Column) -> Option<Column> {
        let (rows, filled) = (self.0.len(), self.filled().count());
        let is_numeric = self.is_mostly(is_number);
        let is_varied = 3 * BTreeSet::from_iter(self.filled()).len() >= 2 * filled;
        let colours = self.filled().filter(|text| named_colour(text).is_some()).count();
        let runs = |it: &str| it.replace(|c: char| !c.is_numeric(), " ").split_whitespace().count();
        let is_list = |cell: &Cell| amount(cell).is_none() && runs(&cell.text) > 2;
        match titled {
            _ if filled == 0 => Some(titled).filter(|&it| it != Square),
            Index | Square if is_numeric => is_varied.then_some(Index),
            Index => is_varied.then_some(Name),
            Square if rows > 2 && self.is_mostly(is_kind) => Some(Kind),
            Square => (2 * filled >= rows).then_some(Name),
            Group if self.has_fractions() => None,
            Kind if 3 * colours > rows => Some(Group),
            Rent(0) if self.0.iter().flatten().any(is_list) => Some(Rents),
            _ if !titled.is_money() || self.0.iter().flatten().any(Cell::is_faulty) => Some(titled),
            // Such a column may count the buildings of a game that has not begun.
            Rent(1..) | HouseCost | Mortgage if is_numeric => self.has_amounts().then_some(titled),
            _ => self.filled().any(|text| text.contains(char::is_numeric)).then_some(titled),
        }
    }
}
