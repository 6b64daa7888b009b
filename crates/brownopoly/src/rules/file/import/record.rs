//! One square's row of a spreadsheet, and the kind of square that it describes.

use super::columns::Column;
use super::kind::Kind;
use crate::document::{Node, Place};

pub(super) struct Record {
    pub(super) place: Place,
    pub(super) index: i64,
    /// The kind of deed that a base gives its group.
    pub(super) kind_in_base: Option<Kind>,
    /// The cells that hold something. Those of money hold numbers, and the others text.
    pub(super) cells: Vec<(Column, Node)>,
}

impl Record {
    pub(super) fn get(&self, column: Column) -> Option<&Node> {
        self.cells.iter().find(|cell| cell.0 == column).map(|cell| &cell.1)
    }

    pub(super) fn text(&self, column: Column) -> Option<&str> {
        self.get(column)?.as_text()
    }

    pub(super) fn stated_kind(&self) -> Option<Kind> {
        self.text(Column::Kind).and_then(Kind::named).filter(|&kind| kind != Kind::Vague)
    }

    /// The kind that it states, or else the one that its group or its name suggests.
    pub(super) fn kind(&self) -> Kind {
        let of_group = self.text(Column::Group).and_then(Kind::named);
        let suggested = self.text(Column::Name).and_then(Kind::of_name).or(of_group);
        let has = |test: fn(&Column) -> bool| self.cells.iter().any(|(column, _)| test(column));
        let has_effect = has(|column| matches!(column, Column::Key(_)));
        let has_rent = has(|column| matches!(column, Column::Rent(_) | Column::Rents));
        match (self.stated_kind(), self.get(Column::Price), suggested) {
            (None, Some(_), Some(Kind::Tax)) if !has_rent => Kind::Tax,
            (None | Some(Kind::Street), Some(_), _) => {
                of_group.filter(|kind| kind.is_deed()).or(self.kind_in_base).unwrap_or(Kind::Street)
            }
            (Some(kind), ..) => kind,
            (None, None, Some(kind @ (Kind::Jail | Kind::Parking | Kind::Start))) => kind,
            (None, None, Some(kind @ (Kind::Cards(_) | Kind::GoToJail))) if !has_effect => kind,
            (None, None, _) => Kind::Plain,
        }
    }
}
