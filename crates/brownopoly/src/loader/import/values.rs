//! Reads the cells of a square's row, each in the type that its column has in a rules file.

use super::columns::Column::{self, *};
use super::layout::Layout;
use super::record::Record;
use super::unit::{self, is_empty};
use crate::document::{Node, Place, Shape, Sources, Value};
use crate::limits::GROUP_DEEDS;
use crate::sheet::{Cell, Notation, Row, has, is_number, words};
use crate::text::{folded, quoted};

pub(super) struct Values<'a> {
    pub(super) layout: &'a Layout,
    pub(super) file: Place,
    pub(super) notation: Notation,
    /// The first word that has stood beside an amount.
    pub(super) unit: String,
    pub(super) sources: &'a mut Sources,
}

impl Values<'_> {
    pub(super) fn record(&mut self, row: &Row) -> Record {
        let (layout, mut record) = (self.layout, Record::new(self.file.part(row.span.clone())));
        for (at, (role, cell)) in layout.roles.iter().zip(&row.cells).enumerate() {
            let Some(role) = role.filter(|&it| it != Remark) else { continue };
            let place = self.file.part(cell.span.clone());
            let values = match row.fault_in(at) {
                Some((fault, help)) => vec![self.sources.reject(place, fault, help)],
                None if role == Rents => self.rents(cell, place),
                None => Vec::from_iter(self.value(role, cell, place)),
            };
            for (level, value) in values.into_iter().enumerate() {
                let role = if role == Rents { Rent(level) } else { role };
                record.cells.push((role, Node { value, place }));
                let mut amounts = record.amounts(|it| it == role).filter_map(Node::as_integer);
                if amounts.next().is_some_and(|first| amounts.any(|other| other != first)) {
                    let is_rival = |it: &Option<Column>| *it == Some(role) || *it == Some(Rents);
                    let first = layout.roles.iter().position(is_rival).unwrap_or(at);
                    let [own, other] = [at, first].map(|at| quoted(&layout.titles[at]));
                    let message = format!("{own} means the same as the column {other}");
                    let help = "give one of the two another role, or the role `ignore`";
                    self.sources.error(layout.title_place(self.file, at), message, help);
                }
            }
        }
        record
    }

    /// `None` if the cell holds what spreadsheets put where a column does not apply.
    fn value(&mut self, role: Column, cell: &Cell, place: Place) -> Option<Value> {
        let (word, text) = (folded(&cell.text), Value::Text(cell.text.clone()));
        let is_yes = ["true", "yes", "y", "x", "1"].contains(&&*word);
        let is_no = ["false", "no", "n", "0"].contains(&&*word);
        Some(match (role, role.shape()) {
            _ if is_empty(&word) && !(role == Name && word.starts_with("na")) => return None,
            (Name | Kind, _) => text,
            // A utility's rent may be `dice`, and then the usual factors apply.
            _ if word == "none" || (role.is_rent() && word == "dice") => return None,
            (Group | Colour, _) => text,
            (Key("jump_to" | "advance_to"), _) if !is_number(&word) => text,
            (Key("jump_to" | "advance_to"), _) | (_, None) => self.number(role, cell, place),
            (Key("chain"), _) if is_no => Value::Flag(false),
            _ if is_no || unit::amount(cell) == Some(0.0) => return None,
            (_, Some(Shape::Flag)) if is_yes => Value::Flag(true),
            (_, Some(Shape::Flag)) => {
                let message = format!("expected yes or no, found {}", quoted(&cell.text));
                self.sources.reject(place, message, "an empty cell is no")
            }
            (Key("miss_turns"), _) if is_yes => Value::Integer(1),
            (_, Some(Shape::Text)) => text,
            (_, Some(Shape::Word(_) | Shape::Either(Shape::Word(_), _))) => Value::Text(word),
            (Key("move_by"), _) if word == "throw" => Value::Text(word),
            _ => self.number(role, cell, place),
        })
    }

    fn number(&mut self, role: Column, cell: &Cell, place: Place) -> Value {
        // A utility's rent is often written as "4 × dice".
        let lower = cell.text.to_lowercase().replace("times", "x");
        let is_throw = |it: &[String]| has(it, "the dice die roll rolled throw amount shown on");
        let factor = lower.split_once(['x', '×', '*']).filter(|it| is_number(it.0.trim()));
        let (cell, unit) = match factor.filter(|it| words(it.1).chunks(1).all(is_throw)) {
            Some((factor, _)) if role.is_rent() => (Cell::of_text(factor), String::new()),
            _ if role.is_money() => unit::split(cell),
            _ => (cell.clone(), String::new()),
        };
        if self.unit.is_empty() {
            self.unit = unit;
        } else if !unit.is_empty() && unit != self.unit {
            let message = "this amount has another unit than an earlier one";
            return self.sources.reject(place, message, "write all amounts in one unit");
        }
        let number = self.notation.whole(&cell);
        let help = "write a plain whole number, such as 1200";
        number.map_or_else(|cause| self.sources.reject(place, cause, help), Value::Integer)
    }

    /// The rents that stand in one cell. One amount in a column of lists may be a tax.
    fn rents(&mut self, cell: &Cell, place: Place) -> Vec<Value> {
        let parts = Vec::from_iter(cell.text.split(['/', '-', '.']).flat_map(str::parse::<u16>));
        if let [1..=31, 1..=31, 1900..2100] | [1900..2100, 1..=31, 1..=31] = parts[..] {
            let help = "a spreadsheet makes a date of `2/10/30`. Type the rents as `2; 10; 30`";
            return vec![self.sources.reject(place, "these rents have become a date", help)];
        } else if unit::amount(cell).is_some() || !cell.text.contains(char::is_numeric) {
            return Vec::from_iter(self.value(Rent(0), cell, place));
        }
        let text = cell.text.trim_matches(['[', ']', '(', ')', '{', '}']).replace(", ", "/");
        let mark = ['/', ';', '|', ' '].into_iter().find(|&it| text.contains(it)).unwrap_or(',');
        let items = text.split(mark).map(Cell::of_text).filter(|item| !item.text.is_empty());
        items.take(GROUP_DEEDS + 1).map(|item| self.number(Rent(0), &item, place)).collect()
    }
}
