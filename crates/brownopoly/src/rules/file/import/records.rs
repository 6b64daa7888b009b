//! Picks the squares' rows out of a spreadsheet, and gives each its index.

use super::columns::{Column, Header, Kind, key};
use crate::document::{Node, Place, Sources, Value};
use crate::limits;
use crate::sheet::{Cell, Notation, Row, Rows, is_comment, is_total};
use crate::text::{grouped, listed, quoted, suggestion};

/// One square's row.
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

    /// The kind that it states, or else the one that its name is.
    pub(super) fn kind(&self) -> Kind {
        let named =
            |column| self.text(column).and_then(Kind::named).filter(|&kind| kind != Kind::Plain);
        let has_effect = self.cells.iter().any(|(column, _)| matches!(column, Column::Key(_)));
        match (named(Column::Kind), self.get(Column::Price)) {
            (None | Some(Kind::Street), Some(_)) => named(Column::Group)
                .filter(|kind| kind.is_deed())
                .or(self.kind_in_base)
                .unwrap_or(Kind::Street),
            (Some(kind), _) => kind,
            (None, None) => {
                let is_denied = self.text(Column::Kind).is_some_and(|kind| key(kind) == "plain");
                let by_name = named(Column::Name)
                    .filter(|&kind| !kind.is_deed() && kind != Kind::Tax && !is_denied);
                by_name
                    .filter(|&kind| !has_effect || matches!(kind, Kind::Jail | Kind::Parking))
                    .unwrap_or(Kind::Plain)
            }
        }
    }
}

/// The squares of a spreadsheet, in board order.
pub(super) struct Records {
    pub(super) rows: Vec<Record>,
    /// What the sheet calls square 0.
    pub(super) first_index: i64,
    pub(super) notation: Notation,
}

struct Reader<'a> {
    header: &'a Header,
    file: Place,
    notation: Notation,
    /// The number of cells that most rows have.
    usual_width: usize,
    has_guessed: bool,
    sources: &'a mut Sources,
}

fn is_empty(cell: &Cell) -> bool {
    ["", "-", "–", "—", "--", "n/a", "na", "nan", "null"]
        .iter()
        .any(|mark| cell.text.eq_ignore_ascii_case(mark))
}

pub(super) fn read(text: &str, file: Place, sources: &mut Sources) -> Option<Records> {
    let Some(header) = Header::find(text) else {
        let help = "put a row such as `index,name,kind,group,price,rent0` above the squares";
        sources.error(file.part(0..0), "no row names the columns", help);
        return None;
    };
    let rows = || Rows::new(text, header.row.span.start, header.delimiter).skip(1);
    let mut notation = Notation::for_delimiter(header.delimiter);
    let mut widths = vec![0; limits::COLUMNS + 1];
    for (count, row) in (1..).zip(rows()) {
        if count > limits::SHEET_ROWS {
            let message = format!("the limit is {} rows", grouped(limits::SHEET_ROWS as u64));
            sources.error(
                file.part(row.span),
                message,
                "leave out the plain squares, and give the others an index",
            );
            return None;
        }
        let money = header
            .columns
            .iter()
            .zip(&row.cells)
            .filter(|(column, _)| column.is_some_and(Column::is_money));
        money.for_each(|(_, cell)| notation.observe(&cell.text));
        widths[row.cells.len()] += 1;
    }
    let usual_width = (0..widths.len()).rev().max_by_key(|&width| widths[width]).unwrap_or(0);
    let mut reader =
        Reader { header: &header, file, notation, usual_width, has_guessed: false, sources };
    reader.check_header();
    let mut rows: Vec<Record> = rows().filter_map(|row| reader.record(&row)).collect();
    if rows.is_empty() && !sources.has_errors() {
        sources.error(
            file.part(header.row.span.clone()),
            "there are no squares below this header",
            "give each square a row",
        );
    }
    if sources.has_errors() {
        return None;
    }
    let first_index = if header.has(Column::Index) {
        put_in_order(&mut rows, sources)
    } else {
        (0..).zip(&mut rows).for_each(|(index, row)| row.index = index);
        0
    };
    Some(Records { rows, first_index, notation })
}

/// Sorts the rows by their indices, which it makes start from 0. Returns what they started from.
fn put_in_order(rows: &mut [Record], sources: &mut Sources) -> i64 {
    rows.sort_by_key(|row| row.index);
    let is_from_one = rows[0].index == 1
        && (rows[0].kind() == Kind::Start
            || (1..).zip(&*rows).all(|(index, row)| row.index == index));
    if is_from_one {
        rows.iter_mut().for_each(|row| row.index -= 1);
        let help = "the rules number them from 0, so each index is lowered by 1";
        sources.warn(rows[0].place, "the squares are numbered from 1", help);
    }
    let next_free = [0].into_iter().chain(rows.iter().map(|row| row.index + 1));
    let mut gaps = next_free.zip(&*rows).filter(|(free, row)| *free < row.index).peekable();
    if let Some(&(_, after)) = gaps.peek() {
        let missing = gaps
            .flat_map(|(free, row)| free..row.index)
            .map(|index| index + i64::from(is_from_one));
        let message = format!("no row has the index {}", listed(missing, "or"));
        sources.warn(after.place, message, "squares without a row are plain");
    }
    is_from_one.into()
}

impl Reader<'_> {
    fn check_header(&mut self) {
        let Header { row, columns, .. } = self.header;
        for (at, (cell, column)) in row.cells.iter().zip(columns).enumerate() {
            let (place, title) = (self.file.part(cell.span.clone()), quoted(&cell.text));
            let earlier = columns[..at].iter().position(|other| other == column);
            match (column, earlier) {
                (None, _) if !cell.text.is_empty() => {
                    let help = suggestion(&cell.text, Column::names());
                    self.sources.warn(place, format!("the column {title} is left out"), help);
                }
                (Some(column), Some(earlier)) if *column != Column::Remark => {
                    let message = format!(
                        "{title} means the same as the column {}",
                        quoted(&row.cells[earlier].text)
                    );
                    self.sources.error(place, message, "remove or rename one of the two");
                }
                _ => {}
            }
        }
    }

    /// `None` for a row that is no square, and for a faulty one.
    fn record(&mut self, row: &Row) -> Option<Record> {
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
                Some(_) if is_empty(cell) && !is_name => {}
                Some(column) => record.cells.push((*column, self.node(*column, cell))),
            }
        }
        if self.header.has(Column::Index) {
            match record.get(Column::Index).map(|node| (node.place, node.as_integer())) {
                Some((_, Some(index @ 0..=limits::SQUARES))) => record.index = index,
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
        let is_deed = record.get(Column::Price).and_then(Node::as_integer) != Some(0)
            && record.get(Column::Price).is_some()
            || record.text(Column::Kind).and_then(Kind::named).is_some_and(Kind::is_deed);
        let is_tax = record.text(Column::Kind).and_then(Kind::named) == Some(Kind::Tax);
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
            let at = self.header.columns.iter().position(|it| *it == Some(column))?;
            row.cells.get(at).filter(|cell| !is_empty(cell)).map(|cell| cell.text.as_str())
        };
        let Some(first) = row.filled().find(|cell| !is_empty(cell)) else { return true };
        let has_index = cell(Column::Index).is_some_and(|index| self.notation.whole(index).is_ok());
        if has_index || cell(Column::Kind).and_then(Kind::named).is_some() {
            return false;
        }
        let is_alone = row.filled().count() == 1;
        let is_header = row.filled().map(|cell| key(&cell.text)).eq(self
            .header
            .row
            .filled()
            .map(|cell| key(&cell.text)));
        // Without indices "Total Eclipse" may be a square, so there only a bare word marks a total.
        let is_bare =
            cell(Column::Group).is_none() && first.text.rsplit(' ').next().is_some_and(is_total);
        let sums_up = is_total(&first.text) && (self.header.has(Column::Index) || is_bare);
        if is_header || sums_up || is_comment(&first.text) {
            return true;
        }
        let is_nameless = [Column::Index, Column::Name, Column::Kind, Column::Group]
            .into_iter()
            .all(|column| cell(column).is_none());
        let is_prose = is_alone && (self.header.has(Column::Index) && cell(Column::Name).is_none());
        if is_prose
            || (is_nameless && (self.header.has(Column::Index) || cell(Column::Price).is_some()))
        {
            self.sources.warn(
                place,
                "this row is no square, and is left out",
                "a square needs an index or a name",
            );
            return true;
        }
        if is_alone
            && !self.header.has(Column::Index)
            && self.header.has(Column::Kind)
            && Kind::named(&first.text).is_none()
        {
            let help = "if it is a remark, start it with #. If not, give it the kind `plain`";
            self.sources.warn(place, "this row is taken for a plain square", help);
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
            return Node { value: Value::Text(cell.text.clone()), place };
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
        number(&self.notation, &cell.text, place, self.sources)
    }
}

/// The whole number that `text` is. A fault is reported.
pub(super) fn number(notation: &Notation, text: &str, place: Place, sources: &mut Sources) -> Node {
    let number = notation
        .whole(text)
        .map_err(|cause| sources.error(place, cause, "write a plain whole number, such as 1200"));
    Node { value: number.map_or(Value::Rejected, Value::Integer), place }
}
