//! Reads one row of a spreadsheet: whether it is a square at all, and the value in each cell.

use super::columns::{Column, key};
use super::header::Header;
use super::kind::Kind;
use super::record::Record;
use crate::document::{Node, Place, Shape, Sources, Value};
use crate::limits;
use crate::sheet::{Cell, Notation, Row, is_comment, is_total};
use crate::text::{grouped, quoted, suggestion};

pub(super) struct Reader<'a> {
    header: &'a Header,
    /// The [`keys`] of the header, by which it is known if it comes again.
    titles: Vec<String>,
    file: Place,
    notation: Notation,
    /// The number of cells that most rows have.
    usual_width: usize,
    has_guessed: bool,
    sources: &'a mut Sources,
}

fn keys(row: &Row) -> Vec<String> {
    row.filled().map(|cell| key(&cell.text)).collect()
}

fn is_empty(cell: &Cell) -> bool {
    ["", "-", "–", "—", "--", "n/a", "na", "nan", "null"]
        .iter()
        .any(|mark| cell.text.eq_ignore_ascii_case(mark))
}

/// Whether a cell holds what spreadsheets put where a column does not apply.
fn says_nothing(column: Column, text: &str) -> bool {
    let words: &[&str] = match (column, column.shape()) {
        (_, Some(Shape::Flag)) => &["no", "n", "false", "0"],
        (_, Some(Shape::Either(..))) => &["none"],
        (Column::Group, _) | (_, Some(_)) if !column.is_money() => &["none", "0"],
        _ => &[],
    };
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        header: &'a Header,
        file: Place,
        notation: Notation,
        usual_width: usize,
        sources: &'a mut Sources,
    ) -> Self {
        Self {
            header,
            titles: keys(&header.row),
            file,
            notation,
            usual_width,
            has_guessed: false,
            sources,
        }
    }

    /// `None` for a row that is no square, and for a faulty one.
    pub(super) fn record(&mut self, row: &Row) -> Option<Record> {
        let place = self.file.part(row.span.clone());
        if let Some(fault) = &row.fault {
            self.sources.error(place, fault, "mend this row, or save the sheet as CSV again");
            return None;
        }
        if self.is_remark(row, place) {
            return None;
        }
        // A comma in a number pushes every later cell one to the right, even if the last is empty.
        let extra = row.cells.get(self.header.columns.len()..).unwrap_or_default();
        let is_odd = self.header.delimiter == b',' && row.cells.len() != self.usual_width;
        if extra.iter().any(|cell| is_odd || !cell.text.is_empty()) {
            let message = format!(
                "this row has {} cells, and the header has {}",
                row.cells.len(),
                self.header.columns.len()
            );
            self.sources.error(
                place,
                message,
                "put quotes round any name or number that holds a separator",
            );
            return None;
        }
        let mut record = Record { place, index: 0, kind_in_base: None, cells: Vec::new() };
        for (column, cell) in self.header.columns.iter().zip(&row.cells) {
            let is_name = *column == Some(Column::Name) && cell.text.contains(char::is_alphabetic);
            match column {
                None | Some(Column::Remark) => {}
                Some(column)
                    if (is_empty(cell) && !is_name) || says_nothing(*column, &cell.text) => {}
                Some(column) => record.cells.push((*column, self.node(*column, cell))),
            }
        }
        if self.header.has(Column::Index) {
            match record.get(Column::Index).map(|node| (node.place, node.as_integer())) {
                Some((_, Some(index @ 0..limits::SQUARES))) => record.index = index,
                Some((_, None)) => {}
                Some((place, _)) => {
                    let help = format!(
                        "number the squares from 0, up to {}",
                        grouped(limits::SQUARES as u64 - 1)
                    );
                    self.sources.error(place, "this index is out of range", help);
                }
                None => {
                    self.sources.error(place, "this row has no index", "give it one, or remove it")
                }
            }
        }
        // Spreadsheets often fill the cells that do not apply with 0.
        let is_deed = record.get(Column::Price).is_some_and(|price| price.as_integer() != Some(0))
            || record.stated_kind().is_some_and(Kind::is_deed);
        let is_tax = record.stated_kind() == Some(Kind::Tax);
        record.cells.retain(|(column, node)| {
            node.as_integer() != Some(0)
                || match column {
                    Column::Key("pay") => is_tax,
                    Column::Key(_) => false,
                    _ => is_deed,
                }
        });
        record.cells.shrink_to_fit();
        Some(record)
    }

    /// Whether a row is a total, a remark or the header again.
    fn is_remark(&mut self, row: &Row, place: Place) -> bool {
        let cell = |column| {
            self.header
                .cell(row, column)
                .filter(|cell| !is_empty(cell))
                .map(|cell| cell.text.as_str())
        };
        // Without indices a dash holds a square's place.
        let Some(first) = row.filled().find(|cell| !is_empty(cell)) else {
            return self.header.has(Column::Index);
        };
        let has_index = cell(Column::Index).is_some_and(|index| self.notation.whole(index).is_ok());
        if cell(Column::Kind).and_then(Kind::named).is_some() {
            return false;
        }
        let is_named_total =
            cell(Column::Name).is_some_and(is_total) && cell(Column::Group).is_none_or(is_total);
        if has_index && !is_named_total {
            return false;
        }
        let is_alone = row.filled().count() == 1;
        let is_header = keys(row) == self.titles;
        let is_indexed = self.header.has(Column::Index);
        if is_header
            || is_comment(&first.text)
            || (is_indexed && !has_index && is_total(&first.text))
        {
            return true;
        }
        // "Total Eclipse" may be a square, so the user is told.
        if is_named_total || (is_total(&first.text) && cell(Column::Group).is_none_or(is_total)) {
            warn_of_total(place, self.sources);
            return true;
        }
        let is_nameless = [Column::Index, Column::Name, Column::Kind, Column::Group]
            .into_iter()
            .all(|column| cell(column).is_none());
        let is_prose = is_alone && is_indexed && cell(Column::Name).is_none();
        if is_prose || (is_nameless && (is_indexed || cell(Column::Price).is_some())) {
            self.sources.warn(
                place,
                "this row is no square, and is left out",
                "a square needs an index or a name",
            );
            return true;
        }
        false
    }

    fn node(&mut self, column: Column, cell: &Cell) -> Node {
        let place = self.file.part(cell.span.clone());
        if column == Column::Kind && Kind::named(&cell.text).is_none() {
            let help = self.sources.has_room().then(|| suggestion(&cell.text, Kind::names()));
            let message = format!("{} is not a kind of square", quoted(&cell.text));
            self.sources.error(place, message, help.unwrap_or_default());
        }
        if !column.is_money() && column != Column::Index {
            return Node::text_at(&cell.text, place);
        }
        if !self.has_guessed && self.notation.is_guess(&cell.text) {
            self.has_guessed = true;
            let message = format!(
                "{} is read with a thousands separator, as are others like it",
                quoted(&cell.text)
            );
            self.sources.warn(
                place,
                message,
                "if it has decimals, scale all amounts up to whole numbers",
            );
        }
        // A utility's rent is often written as "4 × dice".
        let factor = cell.text.split_once(['x', 'X', '×']).filter(|(_, what)| {
            ["", "dice", "roll", "diceroll", "throw"].contains(&key(what).trim())
        });
        let text = factor
            .filter(|_| matches!(column, Column::Rent(_)))
            .map_or(&cell.text[..], |it| it.0.trim());
        number(&self.notation, text, place, self.sources)
    }
}

pub(super) fn warn_of_total(place: Place, sources: &mut Sources) {
    sources.warn(
        place,
        "this row is taken for a total, and is left out",
        "if it is a square, give it a kind",
    );
}

/// The whole number that `text` is. A fault is reported.
pub(super) fn number(notation: &Notation, text: &str, place: Place, sources: &mut Sources) -> Node {
    let number = notation
        .whole(text)
        .map_err(|cause| sources.error(place, cause, "write a plain whole number, such as 1200"));
    Node { value: number.map_or(Value::Rejected, Value::Integer), place }
}
