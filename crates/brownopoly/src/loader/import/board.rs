//! Turns a spreadsheet's rows into the `squares` of a rules file.

use rustc_hash::FxHashMap;

use super::columns::Column::{self, Amount, Key, Name, Price, Rent, Tax};
use super::columns::key;
use super::groups::{self, Group};
use super::kind::Kind;
use super::layout::Layout;
use super::record::Record;
use super::{deed, order};
use crate::document::{Node, Sources, Value};
use crate::sheet::{has, words};
use crate::text::{folded, listed, quoted};

pub(super) struct Board<'a> {
    /// In board order.
    pub(super) rows: &'a [Record],
    pub(super) squares: Vec<Node>,
    pub(super) groups: Vec<Group<'a>>,
    group_by_key: FxHashMap<String, usize>,
    /// How each name in lower case spells itself, unless several rows have it.
    names: FxHashMap<String, Option<&'a str>>,
}

impl<'a> Board<'a> {
    pub(super) fn new(rows: &'a [Record], layout: &Layout, sources: &mut Sources) -> Self {
        let groups = groups::of(rows, layout, sources);
        let group_by_key = groups.iter().map(|group| key(&group.name)).zip(0..).collect();
        let mut names = FxHashMap::default();
        for name in rows.iter().filter_map(|row| row.text(Name)) {
            names.entry(folded(name)).and_modify(|it| *it = None).or_insert(Some(name));
        }
        let mut board = Self { rows, squares: Vec::new(), groups, group_by_key, names };
        let members =
            board.groups.iter().flat_map(|it| it.rows.iter().map(move |row| (row.index, it)));
        let group_of = FxHashMap::from_iter(members);
        let next_free = [0].into_iter().chain(rows.iter().map(|row| row.index + 1));
        for (row, next_free) in rows.iter().zip(next_free) {
            let mut square = Node::table(row.place);
            let at = (row.index != next_free).then(|| Node::integer_at(row.index, row.place));
            let group = group_of.get(&row.index).map(|group| Node::text_at(&group.name, row.place));
            for (key, node) in [("at", at), ("name", row.get(Name).cloned()), ("group", group)] {
                node.into_iter().for_each(|node| square.set(key, node));
            }
            for (role, cell) in row.cells.iter().filter(|it| matches!(it.0, Key(_))) {
                square.set(role.name(), Node { value: board.effect(*role, cell), ..*cell });
            }
            add_kind(row, layout, &mut square, sources);
            board.squares.push(square);
        }
        warn_of_doubts(&board, layout, sources);
        board
    }

    /// The number of squares up to the last row.
    pub(super) fn size(&self) -> i64 {
        self.rows.last().map_or(0, |last| last.index + 1)
    }

    pub(super) fn of_kind(&self, kind: Kind) -> Vec<&'a Record> {
        self.rows.iter().filter(|row| row.kind == kind).collect()
    }

    pub(super) fn group_named(&self, name: &str) -> Option<&str> {
        self.group_by_key.get(&key(name)).map(|&at| self.groups[at].name.as_str())
    }

    /// The one square with this name in any letter case, as it spells itself.
    pub(super) fn square_named(&self, name: &str) -> Option<&'a str> {
        *self.names.get(&folded(name))?
    }

    /// How other keys refer to a square: by its name if that is its own, or else by its index.
    pub(super) fn reference(&self, index: i64) -> Value {
        let row = self.rows.binary_search_by_key(&index, |row| row.index).ok();
        let name = row.and_then(|row| self.square_named(self.rows[row].text(Name)?));
        name.map_or(Value::Integer(index), |name| Value::Text(name.to_owned()))
    }

    /// The value of a square's key, with any square or group as it spells itself.
    fn effect(&self, role: Column, cell: &Node) -> Value {
        let spelling = match (&cell.value, order::TARGETS.contains(&role)) {
            (Value::Integer(index), true) => return self.reference(*index),
            (Value::Text(name), true) => self.square_named(name),
            (Value::Text(name), _) if role == Key("advance_to_next") => self.group_named(name),
            _ => None,
        };
        spelling.map_or(cell.value.clone(), |name| Value::Text(name.to_owned()))
    }
}

/// Gives a square the keys that follow from its kind and its amounts.
fn add_kind(row: &Record, layout: &Layout, square: &mut Node, sources: &mut Sources) {
    let (kind, place) = (row.kind, row.place);
    let charges = matches!(kind, Kind::Tax | Kind::Plain | Kind::Cards(_) | Kind::GoToJail);
    let elsewhere = [Amount, Price, Rent(0)].iter().find_map(|&it| row.amount(it)).or(row.get(Tax));
    let tax = row.amount(Tax).filter(|_| charges).or(elsewhere.filter(|_| kind == Kind::Tax));
    if let (Some(tax), None) = (tax, square.get("pay")) {
        square.set("pay", tax.clone());
    }
    let (yes, is_open) = (Node { value: Value::Flag(true), place }, square.get("draw").is_none());
    match kind {
        _ if kind.is_deed() && !layout.has_any(Column::is_of_deeds) => {
            let help = "the odds are right all the same. For more, add a column `price`";
            sources.warn(place, "the sheet has no prices, so this square cannot be bought", help);
        }
        _ if kind.is_deed() => deed::add(row, layout.has_any(Column::is_rent), square, sources),
        Kind::Tax if square.get("pay").is_none() => {
            let may_have_it = layout.has(Tax) || layout.leaves_out_amounts();
            let report = if may_have_it { Sources::error } else { Sources::warn };
            report(sources, place, "this tax has no amount", "put it in a column `tax`");
        }
        Kind::Cards(deck) if is_open => square.set("draw", Node::text_at(deck, place)),
        Kind::GoToJail => square.set("go_to_jail", yes),
        Kind::Parking => square.set("parking", yes),
        _ => {}
    }
    let is_unused = |it: Column| it == Tax || it == Amount || it.is_of_deeds() && !kind.is_deed();
    let is_other = |cell: &&Node| cell.as_integer() != tax.and_then(Node::as_integer);
    if let Some(Node { place, .. }) = row.amounts(is_unused).find(is_other) {
        let help = "only a deed has a price and a rent. The salary and the fine are set apart";
        sources.warn(*place, "this amount does not fit the square's kind, and is left out", help);
    }
}

/// Warns of squares that look as if they should do something else.
fn warn_of_doubts(board: &Board<'_>, layout: &Layout, sources: &mut Sources) {
    const TELLING: &str = "tax chance chest jail card ladder snake chute railroad station";
    let Board { rows, squares, .. } = board;
    let deeds = rows.iter().filter(|row| row.kind.is_deed()).count();
    if deeds > 1 && deeds == rows.len() {
        let help = "add the other squares, such as the start and the jail";
        sources.warn(rows[0].place, "this sheet lists only deeds, and no whole board", help);
    }
    if let Some(cell) = squares[0].get("collect").filter(|_| rows[0].index == 0) {
        let help = "the pay for passing is the key `money.salary`";
        sources.warn(cell.place, "this is paid for landing here, on top of the salary", help);
    }
    // A row with only a name may be a remark below the table, or a jail in another language.
    let may_mislead = !layout.has(Column::Index) || (!layout.has(Column::Kind) && deeds > 0);
    let help = "give a square its `kind`, such as `jail` or `plain`, and start a remark with #";
    let mut bare = Vec::new();
    let plain = rows.iter().zip(squares).filter(|it| it.0.kind == Kind::Plain && !it.0.is_stated);
    for (row, square) in plain {
        let is_idle = square.entries().iter().all(|it| ["at", "name", "group"].contains(&&*it.key));
        let telling = row.labels().flat_map(words).find(|it| has(&words(it), TELLING));
        if let Some(word) = telling.filter(|_| is_idle) {
            let message = format!("this row says `{word}`, but its square does nothing");
            sources.warn(row.place, message, help);
        } else if is_idle && row.labels().count() == 1 && row.index > 0 {
            bare.extend(row.text(Name).map(|name| (row.place, quoted(name))));
        }
    }
    if may_mislead && !bare.is_empty() && layout.roles.len() > 1 {
        let names = listed(bare.iter().map(|it| &it.1));
        sources.warn(bare[0].0, format!("taken for plain squares: {names}"), help);
    }
}
