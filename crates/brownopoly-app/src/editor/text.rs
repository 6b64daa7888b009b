//! Brings TOML text into line with new keys, and leaves alone all that has not changed.

use std::fmt;

use serde_json::Value as Json;
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, Key, RawString, Table, TableLike,
    Value,
};

use crate::failure::{Failure, Result};

/// The key under which a table in a list remembers its place there, so that its comments follow it.
const MARK: &str = "\0";

pub(super) struct Text {
    document: DocumentMut,
}

fn not_toml<Cause>(_: Cause) -> Failure {
    Failure::input("the text has a fault. Mend that first, or undo it")
}

pub(super) fn keys_of(text: &str) -> Result<Json> {
    serde_json::to_value(text.parse::<toml::Table>().map_err(not_toml)?).map_err(not_toml)
}

/// The file's own `name`, even if the text has faults elsewhere.
pub(super) fn name_in(text: &str) -> Option<String> {
    let (keys, _) = toml::de::DeTable::parse_recoverable(text);
    Some(keys.get_ref().get("name")?.get_ref().as_str()?.to_owned())
}

impl Text {
    pub(super) fn parse(text: &str) -> Result<Self> {
        Ok(Self { document: text.parse().map_err(not_toml)? })
    }

    pub(super) fn keys(&self) -> Result<Json> {
        keys_of(&self.document.to_string())
    }

    pub(super) fn marked_keys(&self) -> Result<Json> {
        let mut keys = self.keys()?;
        mark(&mut keys);
        Ok(keys)
    }

    pub(super) fn follow(&mut self, keys: &Json) -> Result<()> {
        if !keys.is_object() {
            return Err(Failure::input("a file is a table of keys"));
        }
        let old = self.marked_keys()?;
        follow_table(self.document.as_table_mut(), &old, keys, Some(0));
        Ok(())
    }

    /// Takes these keys in place of `extends` and `[set]`.
    pub(super) fn stand_alone(&mut self, keys: &Json) -> Result<()> {
        for name in ["extends", "set"] {
            self.document.remove(name);
        }
        self.follow(keys)
    }

    pub(super) fn rename(&mut self, table: &str, from: &str, to: &str) {
        let Some(named) = self.document.get_mut(table).and_then(Item::as_table_like_mut) else {
            return;
        };
        // Each is put back in turn, so that the order stays.
        let keys: Vec<Key> =
            named.iter().filter_map(|(name, _)| named.key(name).cloned()).collect();
        for key in keys {
            let item = named.remove(key.get()).unwrap_or_default();
            let key = if key.get() == from {
                Key::new(to).with_leaf_decor(key.leaf_decor().clone())
            } else {
                key
            };
            named.entry_format(&key).or_insert(item);
        }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(out)
    }
}

fn mark(node: &mut Json) {
    match node {
        Json::Object(table) => table.values_mut().for_each(mark),
        Json::Array(items) => {
            for (place, item) in items.iter_mut().enumerate() {
                mark(item);
                if let Json::Object(table) = item {
                    table.insert(MARK.to_owned(), place.into());
                }
            }
        }
        _ => {}
    }
}

fn entries(table: &Json) -> impl Iterator<Item = (&String, &Json)> {
    table.as_object().into_iter().flatten().filter(|(key, value)| *key != MARK && !value.is_null())
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

/// `depth` is that of a table with a heading, and `None` within braces.
fn follow_table(table: &mut dyn TableLike, old: &Json, new: &Json, depth: Option<usize>) {
    for (key, _) in entries(old).filter(|(key, _)| new[key].is_null()) {
        table.remove(key);
    }
    for (key, value) in entries(new).filter(|(key, value)| old[key] != **value) {
        match table.get_mut(key) {
            Some(item) => follow_item(item, &old[key], value, depth.map(|depth| depth + 1)),
            None => _ = table.insert(key, new_item(value, depth)),
        }
    }
}

fn follow_item(item: &mut Item, old: &Json, new: &Json, depth: Option<usize>) {
    match (&mut *item, new) {
        (Item::Value(value), _) => follow_value(value, old, new),
        (Item::Table(table), Json::Object(_)) => follow_table(table, old, new, depth),
        (Item::ArrayOfTables(tables), Json::Array(items))
            if !items.is_empty() && items.iter().all(Json::is_object) =>
        {
            *tables = followed_tables(tables, old, items);
        }
        _ => *item = Item::Value(new_value(new)),
    }
}

fn follow_value(value: &mut Value, old: &Json, new: &Json) {
    match (&mut *value, new) {
        _ if old == new => {}
        (Value::InlineTable(table), Json::Object(_)) => {
            follow_table(table, old, new, None);
            // One line has no comments to lose, and spaces would be left in the wrong places.
            let is_one_line =
                !Value::from(table.clone()).decorated("", "").to_string().contains('\n');
            if is_one_line && !entries(old).map(|it| it.0).eq(entries(new).map(|it| it.0)) {
                table.set_trailing("");
                table.fmt();
            }
        }
        (Value::Array(array), Json::Array(items)) => follow_array(array, old, items),
        _ => {
            let decor = value.decor().clone();
            *value = new_value(new);
            *value.decor_mut() = decor;
        }
    }
}

/// The old item that each new one is: the one that it is marked as, or in a list without marks that in its place.
fn origins(items: &[Json], old_count: usize) -> impl Iterator<Item = Option<usize>> {
    let is_marked = items.iter().any(|item| item.get(MARK).is_some());
    let origin = move |(place, item): (usize, &Json)| {
        if is_marked { item[MARK].as_u64().map(|mark| mark as usize) } else { Some(place) }
    };
    items.iter().enumerate().map(origin).map(move |origin| origin.filter(|&it| it < old_count))
}

fn followed_tables(tables: &ArrayOfTables, old: &Json, items: &[Json]) -> ArrayOfTables {
    // Tables are printed in the order of their positions, so all take that of the first.
    let position = tables.get(0).and_then(Table::position);
    let follow = |(origin, item): (Option<usize>, &Json)| {
        let mut table = origin.and_then(|at| tables.get(at)).cloned().unwrap_or_default();
        follow_table(&mut table, origin.map_or(&Json::Null, |at| &old[at]), item, None);
        set_positions(&mut table, position);
        table
    };
    origins(items, tables.len()).zip(items).map(follow).collect()
}

fn set_positions(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => set_positions(inner, position),
            Item::ArrayOfTables(all) => {
                all.iter_mut().for_each(|inner| set_positions(inner, position))
            }
            _ => {}
        }
    }
}

fn follow_array(array: &mut Array, old: &Json, items: &[Json]) {
    let origins: Vec<Option<usize>> = origins(items, array.len()).collect();
    if origins.iter().copied().eq((0..array.len()).map(Some)) {
        for (at, value) in array.iter_mut().enumerate() {
            follow_value(value, &old[at], &items[at]);
        }
        return;
    }
    // A comment at the end of a line is stored before the next item, but belongs to its own.
    let mut gaps: Vec<String> =
        array.iter().map(|value| raw(value.decor().prefix()).to_owned()).collect();
    let last_suffix = array.iter().last().map_or("", |last| raw(last.decor().suffix()));
    gaps.push(format!("{last_suffix}{}", raw(Some(array.trailing()))));
    let has_lines = gaps.iter().any(|gap| gap.contains('\n'));
    if !has_lines && !items.iter().any(Json::is_object) {
        let decor = array.decor().clone();
        *array = items.iter().map(new_value).collect();
        *array.decor_mut() = decor;
        return;
    }
    let parts: Vec<(&str, &str)> =
        gaps.iter().map(|gap| gap.split_once('\n').unwrap_or(("", "  "))).collect();
    let old_values: Vec<Value> = array.iter().cloned().collect();
    let mut line_end = parts[0].0;
    array.clear();
    for (origin, item) in origins.into_iter().zip(items) {
        let mut value = origin.map_or_else(|| new_value(item), |at| old_values[at].clone());
        origin.inspect(|&at| follow_value(&mut value, &old[at], item));
        let above = origin.map_or("  ", |at| parts[at].1);
        *value.decor_mut() = Decor::new(format!("{line_end}\n{above}"), "");
        array.push_formatted(value);
        line_end = origin.map_or("", |at| parts[at + 1].0);
    }
    let closing = parts[parts.len() - 1].1;
    array.set_trailing(format!("{line_end}\n{}", if closing.contains('#') { closing } else { "" }));
    array.set_trailing_comma(!items.is_empty());
}

/// A table gets a heading if it stands at the top, or one below and holds a list of tables.
fn new_item(value: &Json, depth: Option<usize>) -> Item {
    let holds_tables =
        |list: &Json| list.as_array().is_some_and(|items| items.iter().any(Json::is_object));
    let is_long = entries(value).any(|(_, inner)| holds_tables(inner));
    match depth {
        Some(depth) if value.is_object() && (depth == 0 || is_long) => {
            let mut table = Table::new();
            table.set_implicit(entries(value).next().is_some());
            follow_table(&mut table, &Json::Null, value, Some(depth + 1));
            Item::Table(table)
        }
        Some(_) if holds_tables(value) => {
            let mut array = Array::new();
            follow_array(&mut array, &Json::Null, value.as_array().map_or(&[], Vec::as_slice));
            Item::Value(array.into())
        }
        _ => Item::Value(new_value(value)),
    }
}

fn new_value(value: &Json) -> Value {
    match value {
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Value::from)
        }
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().map(new_value).collect::<Array>().into(),
        Json::Object(_) | Json::Null => entries(value)
            .map(|(key, inner)| (key, new_value(inner)))
            .collect::<InlineTable>()
            .into(),
    }
}
