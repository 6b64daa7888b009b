//! Turns a spreadsheet's rows into the `squares` and `groups` of a rules file.

use rustc_hash::FxHashMap;

use super::columns::{Column, Kind, key};
use super::records::{Record, Records, number};
use crate::document::{Node, Place, Shape, Sources, Value};
use crate::rules::HOTEL;
use crate::rules::file::format;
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
            (None, Kind::Railway) => Some("railway"),
            (None, Kind::Utility) => Some("utility"),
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
            .then(|| self.rents(record, sources))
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
        let word = [(Kind::Railway, "railway"), (Kind::Utility, "utility")]
            .into_iter()
            .find(|it| it.0 == kind);
        let colour = record.get(Column::Colour).or(record.get(Column::Group));
        let shared = [
            ("kind", word.map(|(_, word)| Node::text_at(word, record.place))),
            (
                "colour",
                colour
                    .filter(|node| {
                        node.as_text().is_some_and(|text| text.starts_with('#') && text.len() == 7)
                    })
                    .cloned(),
            ),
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
        let (mut square, place) = (Node::table(record.place), record.place);
        if record.index != next_free {
            square.set("at", Node { value: Value::Integer(record.index), place });
        }
        record.get(Column::Name).into_iter().for_each(|name| square.set("name", name.clone()));
        if let Some(group) = Self::group_name(record).and_then(|name| self.group_named(name)) {
            square.set("group", Node::text_at(&group.name, place));
        }
        for (column, cell) in &record.cells {
            if let Column::Key(name) = *column
                && let Some(node) = self.effect(name, cell, sources)
            {
                square.set(name, node);
            }
        }
        let kind = record.kind();
        let (price, yes) = (record.get(Column::Price), Node { value: Value::Flag(true), place });
        match kind {
            Kind::Street | Kind::Railway | Kind::Utility => {
                self.add_deed(record, &mut square, sources)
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
            Kind::Start if record.index != 0 => sources.error(
                place,
                "tokens start on square 0, and this is not it",
                "put it first, or give it the kind `plain`",
            ),
            _ => {}
        }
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

    fn add_deed(&self, record: &Record, square: &mut Node, sources: &mut Sources) {
        let Some(price) = record.get(Column::Price) else {
            return sources.error(
                record.place,
                "this deed has no price",
                "put it in a column `price`",
            );
        };
        square.set("price", price.clone());
        if record.kind() == Kind::Street
            && let Some(rents) = self.rents(record, sources)
        {
            square.set("rents", rents);
        }
        let fixed = [
            (
                Column::Mortgage,
                price.as_integer().map(|price| price / 2),
                "a mortgage is always half the price",
            ),
            (
                Column::HotelCost,
                record.get(Column::HouseCost).and_then(Node::as_integer),
                "a hotel always costs as much as a house",
            ),
        ];
        for (column, used, why) in fixed {
            if let (Some(cell), Some(used)) = (record.get(column), used)
                && cell.as_integer().is_some_and(|given| {
                    given.abs_diff(used) > u64::from(column == Column::Mortgage)
                })
            {
                sources.warn(cell.place, format!("this is left out, and {used} is used"), why);
            }
        }
    }

    fn rents(&self, record: &Record, sources: &mut Sources) -> Option<Node> {
        let mut levels: Vec<Option<Node>> =
            (0..=HOTEL.into()).map(|level| record.get(Column::Rent(level)).cloned()).collect();
        if let Some(Node { value: Value::Text(text), place }) = record.get(Column::Rents) {
            if levels.iter().any(Option::is_some) {
                sources.error(*place, "this row has rents in other columns too", "keep one form");
            }
            let text = text.trim_matches(['[', ']']).replace(", ", "/");
            let mark = ['/', ';', '|', ' ', ',']
                .into_iter()
                .find(|&mark| text.contains(mark))
                .unwrap_or('/');
            let items = text
                .split(mark)
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .take(crate::limits::GROUP_DEEDS + 1);
            levels = items
                .map(|item| Some(number(&self.records.notation, item, *place, sources)))
                .collect();
        }
        let is_given =
            |level: &Option<Node>| level.as_ref().is_some_and(|node| node.as_integer() != Some(0));
        let count = levels.iter().rposition(is_given).map_or(1, |last| last + 1);
        let place = levels.iter().flatten().next()?.place;
        let Some(rents) = levels.into_iter().take(count).collect::<Option<Vec<Node>>>() else {
            sources.error(
                place,
                "a rent is missing before or between these",
                "fill them from `rent0` on, without a gap",
            );
            return Some(Node { value: Value::Rejected, place });
        };
        if let Some(pair) = rents.windows(2).find(|pair| {
            pair[1].as_integer().is_some() && pair[1].as_integer() < pair[0].as_integer()
        }) {
            sources.warn(
                pair[1].place,
                "this rent is lower than the one before it",
                "check it, and put quotes round any number with a comma",
            );
        }
        Some(Node { value: Value::List(rents), place })
    }

    /// The value of a square's key, in the type that the rules file gives it.
    fn effect(&self, name: &str, cell: &Node, sources: &mut Sources) -> Option<Node> {
        let (Some(text), place) = (cell.as_text(), cell.place) else { return Some(cell.clone()) };
        let value = match format::RULES.child("squares")?.child("0")?.child(name)? {
            Shape::Flag => Value::Flag(flag(text, place, sources).then_some(true)?),
            Shape::Integer(..) => {
                return Some(number(&self.records.notation, text, place, sources))
                    .filter(|node| node.as_integer() != Some(0));
            }
            Shape::Either(..) => match self.records.notation.whole(text) {
                Ok(index) => self.reference(index.saturating_sub(self.records.first_index)),
                Err(_) => Value::Text(self.square_named(text).unwrap_or(text).to_owned()),
            },
            _ if name == "advance_to_next" => {
                Value::Text(self.group_named(text).map_or(text, |group| &group.name).to_owned())
            }
            _ => Value::Text(text.to_owned()),
        };
        Some(Node { value, place })
    }
}

fn flag(text: &str, place: Place, sources: &mut Sources) -> bool {
    match folded(text).as_str() {
        "true" | "yes" | "y" | "x" | "1" => return true,
        "false" | "no" | "n" | "0" => {}
        _ => sources.error(
            place,
            format!("expected yes or no, found {}", quoted(text)),
            "an empty cell is no",
        ),
    }
    false
}
