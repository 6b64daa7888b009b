//! The table in a JSON file: a list of records, rows or figures, or what pandas writes.

use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::cell::{Cell, Stored};
use super::grid::{Grid, too_large};
use super::table::Sheet;
use crate::error::{Error, Result};
use crate::limits::SHEET_CELLS;
use crate::text::{listed, quoted};

/// `None` if the text is not JSON. `wanted` names the list to read.
pub(super) fn sheet(text: &str, wanted: Option<&str>) -> Result<Option<Sheet>> {
    let is_json = || Deserializer::from_str(text).into_iter::<IgnoredAny>().all(|it| it.is_ok());
    if !text.trim_start().starts_with(['[', '{']) || !is_json() {
        return Ok(None);
    }
    // A list or a record takes as much memory as several values, so they are counted unparsed.
    if text.matches(',').count() + 4 * text.matches(['[', '{']).count() > SHEET_CELLS {
        return Err(too_large());
    }
    // JSON Lines has a record on each line. R's `[1] 5 7` only looks like it.
    let all = Deserializer::from_str(text).into_iter().map(|it| it.ok().filter(is_nested));
    let Some(mut all) = all.collect::<Option<Vec<Value>>>() else { return Ok(None) };
    let root = if all.len() == 1 { all.remove(0) } else { Value::Array(all) };
    let missing = |name| Error::input(format!("there is no list {}", quoted(name)));
    let mut table = Table::default();
    table.add(wanted.map_or(Ok(&root), |name| root.get(name).ok_or_else(|| missing(name)))?)?;
    table.grid.close(Vec::new())?;
    let note = table.notes.into_iter().take(4).reduce(|all, next| all + " " + &next);
    Ok(Some(Sheet { note, ..table.grid.sheets.pop().unwrap_or_default() }))
}

/// The titles go into row 0.
#[derive(Default)]
struct Table {
    grid: Grid,
    columns: FxHashMap<String, usize>,
    rows: usize,
    /// Which lists are joined or left out.
    notes: Vec<String>,
}

impl Table {
    /// Adds the rows that a value holds, at whatever depth they lie.
    fn add(&mut self, value: &Value) -> Result<()> {
        let Value::Object(keys) = value else {
            return children(value).into_iter().try_for_each(|item| self.row(None, item));
        };
        if let (Some(titles), Some(data)) = (keys.get("columns"), keys.get("data")) {
            let index = keys.get("index").map(children).unwrap_or_default();
            self.row((!index.is_empty()).then_some(&"key".into()), titles)?;
            let mut rows = children(data).into_iter().enumerate();
            return rows.try_for_each(|(at, row)| self.row(index.get(at).copied(), row));
        }
        let nested: Vec<(&String, &Value)> = keys.iter().filter(|it| is_nested(it.1)).collect();
        let largest = nested.iter().rev().map(|it| it.1).max_by_key(|list| size(list));
        let are_columns = |first| nested.iter().all(|it| is_column(it.1, first, nested.len()));
        let is_record = |item: &Value| children(item).into_iter().any(|cell| !is_nested(cell));
        if let Some(first) = largest.filter(|first| are_columns(first)) {
            let mut labels = first.as_object().into_iter().flat_map(|keys| keys.keys());
            for (at, label) in (0..children(first).len()).map(|at| (at, labels.next())) {
                self.rows += 1;
                label.map(|label| self.put("key", &label.as_str().into())).transpose()?;
                for (title, column) in &nested {
                    let cell = label.and_then(|label| column.get(label)).or(column.get(at));
                    self.put(title, cell.unwrap_or(&Value::Null))?;
                }
            }
            return Ok(());
        }
        let are_rows = keys.len() > 2 && keys.values().all(is_record);
        let Some(largest) = largest.filter(|_| !are_rows) else {
            return keys.iter().try_for_each(|(key, it)| self.row(Some(&key.as_str().into()), it));
        };
        // Streets and railways, or snakes and ladders, may be in lists of their own.
        let (taken, others): (Vec<_>, _) = nested.iter().partition(|it| is_alike(it.1, largest));
        for (lists, least, verb) in [(&taken, 2, "joins the lists"), (&others, 1, "leaves out")] {
            let names = listed(lists.iter().map(|list: &&(&String, &Value)| quoted(list.0)));
            self.notes.extend((lists.len() >= least).then(|| format!("This {verb} {names}.")));
        }
        taken.into_iter().try_for_each(|(_, list)| self.add(list))
    }

    fn row(&mut self, key: Option<&Value>, item: &Value) -> Result<()> {
        self.rows += 1;
        if item.is_object() {
            key.map(|key| self.put("key", key)).transpose()?;
            return self.put("", item);
        }
        let cells = if item.is_array() { children(item) } else { vec![item] };
        let cells = key.into_iter().chain(cells);
        cells.enumerate().try_for_each(|(at, value)| self.grid.put((self.rows, at), cell(value)))
    }

    /// Puts a value into the last row. Each part of a record goes under its keys, joined by spaces.
    fn put(&mut self, title: &str, value: &Value) -> Result<()> {
        let title = title[..title.floor_char_boundary(200)].trim();
        if let Value::Object(keys) = value {
            return keys.iter().try_for_each(|(key, it)| self.put(&format!("{title} {key}"), it));
        }
        if !self.columns.contains_key(title) {
            self.grid.put((0, self.columns.len()), Cell::of_text(title))?;
            self.columns.insert(title.to_owned(), self.columns.len());
        }
        self.grid.put((self.rows, self.columns[title]), cell(value))
    }
}

fn cell(value: &Value) -> Cell {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(|it| cell(it).text)).join("; "),
        _ => value.to_string(),
    };
    let cell = Cell::of_text(&text);
    Cell { stored: value.as_f64().map_or(cell.stored, Stored::Number), ..cell }
}

fn children(value: &Value) -> Vec<&Value> {
    let of_record = value.as_object().into_iter().flat_map(|keys| keys.values());
    value.as_array().into_iter().flatten().chain(of_record).collect()
}

fn size(value: &Value) -> usize {
    1 + children(value).into_iter().map(size).sum::<usize>()
}

fn is_nested(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

/// Whether a list is one of so many columns, and not a record of mixed things.
fn is_column(list: &Value, largest: &Value, count: usize) -> bool {
    let cells = children(list);
    let all = |test: fn(&Value) -> bool| cells.iter().all(|it| test(it) || it.is_null());
    let is_numbered = list.get("0").is_some() && list.get("1").is_some() && count > 1;
    let is_plain = cells.len() > count && (all(Value::is_number) || all(Value::is_string));
    (is_plain || (is_numbered && !all(Value::is_object))) && cells.len() == children(largest).len()
}

fn is_alike(list: &Value, other: &Value) -> bool {
    let is_jump = |(from, to): (&String, &Value)| from.parse::<u32>().is_ok() && to.is_number();
    let is_of_jumps = |list: &Value| list.as_object().is_some_and(|keys| keys.iter().all(is_jump));
    let is_like = |(own, other): (&Value, &Value)| match (own.as_object(), other.as_object()) {
        (Some(a), Some(b)) => a.keys().filter(|it| b.contains_key(*it)).count() >= b.len().min(3),
        _ => own.is_array() && children(own).len() == children(other).len(),
    };
    let are_jumps = is_of_jumps(list) && is_of_jumps(other);
    std::ptr::eq(list, other) || are_jumps || list.get(0).zip(other.get(0)).is_some_and(is_like)
}
