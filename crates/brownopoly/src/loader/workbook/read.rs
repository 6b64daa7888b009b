//! Reads a workbook as the document of a rules file. Each value keeps the place of its cell.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::page::{Page, Record, key};
use super::{CARDS, IN_WORDS, INDEX, NAMED, SETTINGS, SETTINGS_TITLES, SQUARES, order};
use crate::document::{Node, Place, Sources, Value};
use crate::sheet::{Cell, Row, Sheet};
use crate::text::{capitalised, folded, listed, quoted, suggestion};

#[derive(Clone, Debug)]
pub(in crate::loader) struct Workbook {
    pub(in crate::loader) name: String,
    pub(in crate::loader) sheets: Vec<Sheet>,
}

fn rows_of(sheet: &Sheet) -> &[Row] {
    sheet.stored.as_deref().unwrap_or_default()
}

fn has_cell(sheet: &Sheet, text: &str) -> bool {
    rows_of(sheet).iter().flat_map(|row| &row.cells).any(|it| it.text.eq_ignore_ascii_case(text))
}

fn is_settings(sheet: &Sheet) -> bool {
    has_cell(sheet, SETTINGS_TITLES[0])
}

impl Workbook {
    /// Whether these are the sheets of a workbook that `export` has written.
    pub(in crate::loader) fn is_one(sheets: &[Sheet]) -> bool {
        sheets.iter().any(|it| is_settings(it) || (it.name == SQUARES && has_cell(it, IN_WORDS)))
    }

    pub(in crate::loader) fn note(&self) -> String {
        let is_read = |sheet: &&Sheet| {
            let mut known = [SQUARES, CARDS].into_iter().chain(NAMED);
            is_settings(sheet) || known.any(|name| folded(name) == folded(&sheet.name))
        };
        let others =
            listed(self.sheets.iter().filter(|it| !is_read(it)).map(|sheet| quoted(&sheet.name)));
        match others.is_empty() {
            true => "This workbook holds a whole game.".to_owned(),
            false => format!("This workbook holds a whole game. Nothing is read from {others}."),
        }
    }

    pub(in crate::loader) fn document(&self, sources: &mut Sources) -> Node {
        sources.is_spreadsheet = true;
        let mut root = Node::table(sources.add(self.name.clone(), String::new()));
        let mut promised = Vec::new();
        if let Some(page) = self.page(SETTINGS, &SETTINGS_TITLES[..1], sources) {
            promised = page.settings(&mut root, sources);
        } else {
            missing(SETTINGS, root.place, sources);
        }
        let mut numbers = BTreeMap::new();
        if let Some(page) = self.page(SQUARES, &[INDEX, "name"], sources) {
            let squares = page.tables(&["squares"], None, sources);
            numbers.insert("squares", Vec::from_iter(squares.iter().map(|it| it.number)));
            let squares = squares.into_iter().map(|it| it.table).collect();
            root.set("squares", Node::list_at(squares, page.heading()));
        }
        for key in NAMED {
            let Some(page) = self.page(key, &["name"], sources) else { continue };
            let mut all = IndexMap::new();
            let rows = page.tables(&[key], Some("name"), sources);
            numbers.insert(key, rows.iter().map(|it| it.number).collect());
            for Record { name, table, .. } in rows {
                let place = table.place;
                if all.insert(name.clone(), table).is_some() {
                    let message = format!("{} has a row above already", quoted(&name));
                    sources.error(place, message, "keep one of the two");
                }
            }
            root.set(key, Node::table_of(all, page.heading()));
        }
        if let Some(page) = self.page(CARDS, &["deck"], sources) {
            let cards = page.tables(&["decks", "", "cards"], Some("deck"), sources);
            let is_in_order = |card: &&Record| {
                let decks = root.get("decks").map_or(&[][..], Node::entries);
                decks.iter().any(|it| it.key == card.name && it.node.text("order") == Some("cycle"))
            };
            numbers.insert("cards", cards.iter().filter(is_in_order).map(|it| it.number).collect());
            add_cards(&mut root, cards, sources);
        } else if let Some(decks) = root.get("decks").filter(|it| !it.entries().is_empty()) {
            missing(CARDS, decks.place, sources);
        }
        for (key, place) in promised.into_iter().filter(|it| !numbers.contains_key(it.0.as_str())) {
            missing(&capitalised(&key), place, sources);
        }
        order::check(&root, &numbers, sources);
        root
    }

    /// A sheet from its titles on, which are in the first row that has one of those that are expected.
    fn page(&self, name: &str, expected: &[&str], sources: &mut Sources) -> Option<Page<'_>> {
        let is_it = |it: &&Sheet| match name {
            SETTINGS => is_settings(it),
            _ => folded(&it.name) == folded(name),
        };
        let sheet = self.sheets.iter().find(is_it)?;
        let whole = sources.add(format!("{}, sheet {}", self.name, sheet.name), sheet.text.clone());
        let is_expected = |cell: &Cell| expected.iter().any(|it| key(it) == key(&cell.text));
        let top = rows_of(sheet).iter().position(|row| row.cells.iter().any(is_expected));
        let (titles, rows) = rows_of(sheet)[top.unwrap_or(0)..].split_first()?;
        Some(Page { whole, titles, rows })
    }
}

fn missing(sheet: &str, place: Place, sources: &mut Sources) {
    let help =
        "unhide it or give it its name back; to do without it, delete all its rows but the titles";
    sources.error(place, format!("there is no visible sheet {}", quoted(sheet)), help);
}

/// Puts each card into the deck that it names, which need not have a row of its own.
fn add_cards(root: &mut Node, cards: Vec<Record>, sources: &mut Sources) {
    let Some(place) = cards.first().map(|card| card.table.place) else { return };
    let old = root.get("decks").map_or(&[][..], Node::entries).iter();
    let mut decks = IndexMap::<_, _>::from_iter(old.map(|it| (it.key.clone(), it.node.clone())));
    let has_decks = !decks.is_empty();
    for Record { name, table: card, .. } in cards {
        if has_decks && !decks.contains_key(&name) {
            let message = format!("the sheet `Decks` has no row for {}", quoted(&name));
            let help = suggestion(&name, decks.keys().map(String::as_str));
            sources.error(card.place, message, format!("add one, or else: {help}"));
        }
        let deck = decks.entry(name).or_insert_with(|| Node::table(card.place));
        match deck.get_mut("cards") {
            Some(Node { value: Value::List(items), .. }) => items.push(card),
            _ => deck.set("cards", Node::list_at(vec![card.clone()], card.place)),
        }
    }
    root.set("decks", Node::table_of(decks, place));
}
