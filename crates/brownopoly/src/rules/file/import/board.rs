//! Turns a spreadsheet's rows into the `squares` and `groups` of a rules file.

use rustc_hash::FxHashMap;

use super::columns::{Column, key};
use super::deed;
use super::kind::Kind;
use super::reader::number;
use super::record::Record;
use super::records::Records;
use crate::document::{Node, Place, Shape, Sources, Value};
use crate::sheet::words;
use crate::text::{folded, quoted};

/// A group under the spelling that it has first.
pub(super) struct Group {
    pub(super) name: String,
    /// That of its first deed.
    pub(super) kind: Option<Kind>,
    pub(super) settings: Node,
}

pub(super) struct Board<'a> {
    records: &'a Records,
    pub(super) squares: Vec<Node>,
    pub(super) groups: Vec<Group>,
    group_by_key: FxHashMap<String, usize>,
    /// The row of each name in lower case, unless several have it.
    row_by_name: FxHashMap<String, Option<usize>>,
    pub(super) jail: Option<Node>,
    /// The square that makes the board a race.
    pub(super) finish: Option<Place>,
    has_dropped_a_colour: bool,
}

impl<'a> Board<'a> {
    pub(super) fn new(records: &'a Records, sources: &mut Sources) -> Self {
        let mut board = Self {
            records,
            squares: Vec::new(),
            groups: Vec::new(),
            group_by_key: FxHashMap::default(),
            row_by_name: FxHashMap::default(),
            jail: None,
            finish: None,
            has_dropped_a_colour: false,
        };
        for (at, record) in records.rows.iter().enumerate() {
            if let Some(name) = record.text(Column::Name) {
                board
                    .row_by_name
                    .entry(folded(name))
                    .and_modify(|row| *row = None)
                    .or_insert(Some(at));
            }
            board.join_group(record, sources);
        }
        let next_free = [0].into_iter().chain(records.rows.iter().map(|record| record.index + 1));
        for (record, next_free) in records.rows.iter().zip(next_free) {
            let square = board.square(record, next_free, sources);
            board.squares.push(square);
        }
        board
    }

    /// As far as the last row.
    pub(super) fn size(&self) -> i64 {
        self.records.rows.last().map_or(0, |last| last.index + 1)
    }

    pub(super) fn group_named(&self, name: &str) -> Option<&Group> {
        self.group_by_key.get(&key(name)).map(|&at| &self.groups[at])
    }

    /// The one square with this name in any letter case, as it spells itself.
    pub(super) fn square_named(&self, name: &str) -> Option<&'a str> {
        self.records.rows[(*self.row_by_name.get(&folded(name))?)?].text(Column::Name)
    }

    /// How other keys refer to a square: by its name if that is its own, or else by its index.
    pub(super) fn reference(&self, index: i64) -> Value {
        let row = self.records.rows.binary_search_by_key(&index, |record| record.index).ok();
        let name =
            row.and_then(|row| self.square_named(self.records.rows[row].text(Column::Name)?));
        name.map_or(Value::Integer(index), |name| Value::Text(name.to_owned()))
    }

    fn group_name(record: &Record) -> Option<&str> {
        match (record.text(Column::Group), record.kind()) {
            (None, kind) => kind.of_group(),
            // A column of groups may hold the other squares' kinds.
            (Some(name), kind) if !kind.is_deed() && Kind::named(name).is_some() => None,
            (name, _) => name,
        }
    }

    /// Adds what a row says about its group, on which all its rows must agree.
    fn join_group(&mut self, record: &Record, sources: &mut Sources) {
        let (Some(name), kind) = (Self::group_name(record), record.kind()) else { return };
        let at = *self.group_by_key.entry(key(name)).or_insert_with(|| {
            self.groups.push(Group {
                name: name.to_owned(),
                kind: None,
                settings: Node::table(record.place),
            });
            self.groups.len() - 1
        });
        let rents = matches!(kind, Kind::Railway | Kind::Utility)
            .then(|| deed::rents(&self.records.notation, record, sources))
            .flatten();
        let group = &mut self.groups[at];
        if kind.is_deed() && *group.kind.get_or_insert(kind) != kind {
            let message = format!("the group {} has deeds of another kind", quoted(name));
            sources.error(
                record.place,
                message,
                "keep streets, railways and utilities in groups of their own",
            );
        }
        let colour = record.get(Column::Colour).and_then(|cell| {
            let colour = colour(cell);
            if colour.is_none() && !std::mem::replace(&mut self.has_dropped_a_colour, true) {
                sources.warn(
                    cell.place,
                    "colours such as this are left out",
                    "write them like #f08c24",
                );
            }
            colour
        });
        let shared = [
            ("kind", kind.of_group().map(|word| Node::text_at(word, record.place))),
            ("colour", colour),
            ("house_cost", record.get(Column::HouseCost).filter(|_| kind == Kind::Street).cloned()),
            ("rents", rents),
        ];
        for (setting, node) in
            shared.into_iter().filter_map(|(setting, node)| Some((setting, node?)))
        {
            match group.settings.get(setting) {
                None => group.settings.set(setting, node),
                Some(first)
                    if setting == "kind" || first.inline().eq_ignore_ascii_case(&node.inline()) => {
                }
                Some(first) => {
                    let message = format!(
                        "an earlier row gives the group {} {} as its `{setting}`",
                        quoted(name),
                        first.inline()
                    );
                    sources.error(
                        node.place,
                        message,
                        "the deeds of a group share this, so make them agree",
                    );
                }
            }
        }
    }

    fn square(&mut self, record: &Record, next_free: i64, sources: &mut Sources) -> Node {
        let mut square = Node::table(record.place);
        let place = record.place;
        if record.index != next_free {
            square.set("at", Node { value: Value::Integer(record.index), place });
        }
        record.get(Column::Name).into_iter().for_each(|name| square.set("name", name.clone()));
        if let Some(group) = Self::group_name(record).and_then(|name| self.group_named(name)) {
            square.set("group", Node::text_at(&group.name, place));
        }
        for (column, cell) in &record.cells {
            if let Column::Key(name) = *column
                && let Some(node) = self.effect(*column, cell, sources)
            {
                square.set(name, node);
            }
        }
        let kind = record.kind();
        let price = record.get(Column::Price);
        let yes = Node { value: Value::Flag(true), place };
        match kind {
            Kind::Street | Kind::Railway | Kind::Utility => {
                deed::add(&self.records.notation, record, &mut square, sources)
            }
            Kind::Tax if square.get("pay").is_none() => match price.or(record.get(Column::Rent(0)))
            {
                Some(amount) => square.set("pay", amount.clone()),
                None => sources.error(place, "this tax has no amount", "put it in a column `tax`"),
            },
            Kind::Cards(deck) if square.get("draw").is_none() => {
                square.set("draw", Node::text_at(deck, place))
            }
            Kind::GoToJail => square.set("go_to_jail", yes),
            Kind::Parking => square.set("parking", yes),
            Kind::Jail if self.jail.is_some() => sources.error(
                place,
                "the board has a jail already",
                "a square that sends players there has the kind `go_to_jail`",
            ),
            Kind::Jail => self.jail = Some(Node { value: self.reference(record.index), place }),
            Kind::Finish => self.finish = Some(place),
            Kind::Start if record.index != 0 && record.stated_kind().is_some() => sources.error(
                place,
                "tokens start on square 0, and this is not it",
                "put it first, or give it the kind `plain`",
            ),
            _ => {}
        }
        check_plausible(record, &square, sources);
        let is_of_a_deed =
            |column: &Column| matches!(column, Column::Price | Column::Rent(_) | Column::Rents);
        let stray = record.cells.iter().find(|(column, cell)| {
            is_of_a_deed(column)
                && square.get("pay").is_none_or(|pay| pay.inline() != cell.inline())
        });
        if let (Some((_, cell)), false) = (stray, kind.is_deed()) {
            sources.error(
                cell.place,
                "this square is no deed, so it has no price and no rent",
                "clear this cell, or give the row a price and the kind of a deed",
            );
        }
        square
    }

    /// The value of a square's key, in the type that the rules file gives it.
    fn effect(&self, column: Column, cell: &Node, sources: &mut Sources) -> Option<Node> {
        let (Some(text), place) = (cell.as_text(), cell.place) else { return Some(cell.clone()) };
        let value = match column.shape()? {
            Shape::Flag if ["true", "yes", "y", "x", "1"].contains(&folded(text).as_str()) => {
                Value::Flag(true)
            }
            Shape::Flag => {
                sources.error(
                    place,
                    format!("expected yes or no, found {}", quoted(text)),
                    "an empty cell is no",
                );
                return None;
            }
            Shape::Integer(..) => {
                return Some(number(&self.records.notation, text, place, sources));
            }
            Shape::Either(..) => match self.records.notation.whole(text) {
                Ok(index) => self.reference(index.saturating_sub(self.records.first_index)),
                Err(_) => Value::Text(self.square_named(text).unwrap_or(text).to_owned()),
            },
            _ if column == Column::Key("advance_to_next") => {
                Value::Text(self.group_named(text).map_or(text, |group| &group.name).to_owned())
            }
            _ => Value::Text(text.to_owned()),
        };
        Some(Node { value, place })
    }
}

/// `#f08c24`, from that or from `F08C24` or `#f82`.
fn colour(cell: &Node) -> Option<Node> {
    let text = cell.as_text()?.to_ascii_lowercase();
    let digits = Some(text.trim_start_matches('#'))
        .filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    let digits = match digits.len() {
        6 => digits.to_owned(),
        3 if text.starts_with('#') => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        _ => return None,
    };
    Some(Node::text_at(&format!("#{digits}"), cell.place))
}

/// Warns of a square that looks as if it should do something else.
fn check_plausible(record: &Record, square: &Node, sources: &mut Sources) {
    const TELLING: [&str; 10] = [
        "tax", "chance", "chest", "jail", "card", "ladder", "snake", "chute", "railroad", "station",
    ];
    let cells = [Column::Name, Column::Kind, Column::Group]
        .into_iter()
        .filter_map(|column| record.text(column));
    let telling = cells.flat_map(words).find(|word| TELLING.contains(&word.as_str()));
    let is_idle =
        square.entries().iter().all(|entry| ["at", "name", "group"].contains(&entry.key.as_str()));
    if let Some(word) = telling
        .filter(|_| is_idle && record.kind() == Kind::Plain && record.stated_kind().is_none())
    {
        let help = "give it a `kind`, an amount under `tax` or a square under `jump_to`, or else the kind `plain`";
        sources.warn(
            record.place,
            format!("this row says `{word}`, but its square does nothing"),
            help,
        );
    }
    if let Some(cell) = square.get("collect").filter(|_| record.index == 0) {
        sources.warn(
            cell.place,
            "this is paid for landing here, on top of the salary",
            "the pay for passing is the key `money.salary`",
        );
    }
}
