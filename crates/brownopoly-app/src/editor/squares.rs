//! Edits of the list of squares, after which every key that names a square still means the same one.

use serde_json::{Value, json};

use crate::failure::{Failure, Result};

/// The squares that a file lists, each with its index, and the size of the board.
pub(super) struct Track {
    listed: Vec<(i64, Value)>,
    size: i64,
}

/// The index of each listed square.
pub(super) fn indices(keys: &Value) -> Vec<i64> {
    let next = |index: &mut i64, square: &Value| {
        *index = square["at"].as_i64().unwrap_or(index.saturating_add(1));
        Some(*index)
    };
    keys["squares"].as_array().into_iter().flatten().scan(-1, next).collect()
}

/// Visits each value that stands under one of these keys, at any depth, and is no table or list.
pub(super) fn visit(node: &mut Value, keys: &[&str], visitor: &mut dyn FnMut(&mut Value)) {
    match node {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, keys, visitor)),
        Value::Object(table) => {
            for (key, value) in table {
                if value.is_object() || value.is_array() {
                    visit(value, keys, visitor);
                } else if keys.contains(&key.as_str()) {
                    visitor(value);
                }
            }
        }
        _ => {}
    }
}

fn routes(keys: &mut Value) -> impl Iterator<Item = &mut Vec<Value>> {
    keys.get_mut("routes")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_array_mut)
}

fn visit_references(keys: &mut Value, visitor: &mut dyn FnMut(&mut Value)) {
    for entry in routes(keys).flatten() {
        if entry.is_object() { visit(entry, &["from", "to"], visitor) } else { visitor(entry) }
    }
    visit(keys, &["jump_to", "advance_to", "square"], visitor);
    let mut one_or_each = |node: Option<&mut Value>| match node {
        Some(Value::Array(squares)) => squares.iter_mut().for_each(&mut *visitor),
        Some(square) => visitor(square),
        None => {}
    };
    one_or_each(keys.get_mut("start"));
    for square in keys.get_mut("squares").and_then(Value::as_array_mut).into_iter().flatten() {
        one_or_each(square.get_mut("next"));
    }
}

impl Track {
    pub(super) fn of(keys: &Value) -> Result<Self> {
        let squares = keys["squares"].as_array().cloned().unwrap_or_default();
        if !squares.iter().all(Value::is_object) {
            return Err(Failure::input(
                "each of the `squares` has to be a table. Mend that in the text",
            ));
        }
        let listed: Vec<(i64, Value)> = indices(keys).into_iter().zip(squares).collect();
        let end = listed.iter().map(|(index, _)| index.saturating_add(1)).max().unwrap_or(0);
        Ok(Self { listed, size: keys["size"].as_i64().unwrap_or(end) })
    }

    fn check(&self, square: i64) -> Result<()> {
        if square < self.size {
            Ok(())
        } else {
            Err(Failure::input(format!("there is no square {square}")))
        }
    }

    fn name_of(&self, square: i64) -> Option<Value> {
        let name = self.listed.iter().find(|(index, _)| *index == square)?.1.get("name")?;
        let is_unique = self.listed.iter().filter(|(_, other)| other["name"] == *name).count() == 1;
        (is_unique && name != "").then(|| name.clone())
    }

    pub(super) fn edit(
        mut self,
        keys: &mut Value,
        square: i64,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        self.check(square)?;
        let at = self.listed.iter().position(|(index, _)| *index == square).unwrap_or_else(|| {
            let at = self.listed.iter().take_while(|(index, _)| *index < square).count();
            self.listed.insert(at, (square, json!({ "at": square })));
            at
        });
        // The new name may also be that of another square, which can then be named only by its index.
        let named =
            self.listed.iter().filter_map(|(index, it)| Some((*index, it.get("name")?.clone())));
        let before: Vec<(i64, Value)> = named.collect();
        change(&mut self.listed[at].1)?;
        let renamed = |reference: &Value| {
            let mut meant = before.iter().filter(|(_, name)| name == reference);
            let (&(index, _), None) = (meant.next()?, meant.next()) else { return None };
            Some(self.name_of(index).unwrap_or(json!(index)))
        };
        self.write(keys);
        visit_references(keys, &mut |reference| {
            if let Some(new) = renamed(reference) {
                *reference = new;
            }
        });
        Ok(())
    }

    pub(super) fn insert(mut self, keys: &mut Value, square: i64) -> Result<()> {
        self.size = self.size.saturating_add(1);
        self.check(square)?;
        let new_index = |old: i64| old.saturating_add((old >= square).into());
        self.listed.iter_mut().for_each(|(index, _)| *index = new_index(*index));
        self.listed.push((square, json!({})));
        self.finish(keys, new_index);
        Ok(())
    }

    pub(super) fn remove(
        mut self,
        keys: &mut Value,
        square: i64,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        self.check(square)?;
        if self.size == 1 {
            return Err(Failure::input("a board needs at least one square"));
        }
        let name = self.name_of(square);
        self.listed.retain(|(index, _)| *index != square);
        self.size -= 1;
        let last = self.size - 1;
        let new_index = |old: i64| (old - i64::from(old > square)).min(last);
        self.listed.iter_mut().for_each(|(index, _)| *index = new_index(*index));
        self.write(keys);
        // A route passes a removed square by, and gains no other in its place.
        let is_it = |end: &Value| *end == square || name.as_ref() == Some(end);
        for route in routes(keys) {
            route.retain(|entry| !(is_it(entry) || (is_it(&entry["from"]) && is_it(&entry["to"]))));
            for run in route.iter_mut().filter(|entry| entry.is_object()) {
                for [end, other] in [["from", "to"], ["to", "from"]] {
                    if is_it(&run[end]) {
                        let is_lower = run[other].as_i64().is_some_and(|other| other < square);
                        run[end] = json!(if is_lower { square - 1 } else { square + 1 });
                        break;
                    }
                }
            }
        }
        let mut is_meant = false;
        visit_references(keys, &mut |reference| {
            let old =
                if name.as_ref() == Some(reference) { Some(square) } else { reference.as_i64() };
            if let Some(old) = old {
                is_meant |= old == square;
                *reference = json!(new_index(old));
            }
        });
        if is_meant {
            notes.push(
                "What led to the removed square now leads to the one in its place.".to_owned(),
            );
        }
        Ok(())
    }

    pub(super) fn shift(mut self, keys: &mut Value, square: i64, to: i64) -> Result<()> {
        self.check(square.max(to))?;
        let new_index = |old: i64| match old {
            _ if old == square => to,
            _ if (square..=to).contains(&old) => old - 1,
            _ if (to..square).contains(&old) => old + 1,
            _ => old,
        };
        // The routes and the places are the board's shape, which stays as the squares move along it.
        let mut places = Vec::new();
        for (index, square) in &mut self.listed {
            let place = square.as_object_mut().and_then(|keys| keys.shift_remove("place"));
            places.extend(place.map(|place| (*index, place)));
            *index = new_index(*index);
        }
        for (index, place) in places {
            match self.listed.iter_mut().find(|(own, _)| *own == index) {
                Some((_, square)) => square["place"] = place,
                None => self.listed.push((index, json!({ "place": place }))),
            }
        }
        let routes = keys.get("routes").cloned();
        self.finish(keys, new_index);
        routes.into_iter().for_each(|routes| keys["routes"] = routes);
        Ok(())
    }

    fn finish(mut self, keys: &mut Value, new_index: impl Fn(i64) -> i64) {
        self.listed.sort_by_key(|(index, _)| *index);
        self.write(keys);
        visit_references(keys, &mut |reference| {
            if let Some(index) = reference.as_i64() {
                *reference = json!(new_index(index));
            }
        });
    }

    /// `at` and `size` are written where the file had them, or needs them.
    fn write(&self, keys: &mut Value) {
        let mut next = 0;
        let mut end = 0;
        let mut squares = Vec::new();
        for (index, square) in &self.listed {
            let mut square = square.clone();
            if *index != next || square.get("at").is_some() {
                square["at"] = json!(index);
            }
            next = index.saturating_add(1);
            end = end.max(next);
            squares.push(square);
        }
        keys["squares"] = squares.into();
        if end != self.size || keys.get("size").is_some() {
            keys["size"] = json!(self.size);
        }
    }
}
