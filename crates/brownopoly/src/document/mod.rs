//! TOML documents that remember where each value was written, so that one pass finds all faults.

mod shape;
mod size;
mod sources;
mod write;

pub(crate) use shape::{Key, Shape, Usual};
pub(crate) use size::TomlSize;
pub(crate) use sources::{Place, Sources};
pub(crate) use write::toml_string;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Text(String),
    Integer(i64),
    Flag(bool),
    List(Vec<Node>),
    Table(Vec<Entry>),
    /// A value that no key takes, described for the message.
    Other(&'static str),
    /// A value whose fault has been reported, so that later steps can pass over it in silence.
    Rejected,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: String,
    pub(crate) key_place: Place,
    pub(crate) node: Node,
}

impl Entry {
    /// An entry whose key was not written apart from its value.
    pub(crate) fn new(key: impl Into<String>, node: Node) -> Self {
        Self { key: key.into(), key_place: node.place, node }
    }
}

impl Node {
    pub(crate) fn table(place: Place) -> Self {
        Self { value: Value::Table(Vec::new()), place }
    }

    /// A table whose keys all differ.
    pub(crate) fn table_of(pairs: impl IntoIterator<Item = (String, Node)>, place: Place) -> Self {
        let entries = pairs.into_iter().map(|(key, node)| Entry::new(key, node));
        Self { value: Value::Table(entries.collect()), place }
    }

    pub(crate) fn text_at(text: &str, place: Place) -> Self {
        Self { value: Value::Text(text.to_owned()), place }
    }

    pub(crate) fn integer_at(number: i64, place: Place) -> Self {
        Self { value: Value::Integer(number), place }
    }

    pub(crate) fn list_at(items: Vec<Node>, place: Place) -> Self {
        Self { value: Value::List(items), place }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    pub(crate) fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The value under a key, or under a path such as `jail.fine`.
    pub(crate) fn get(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, |node, key| {
            node.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
        })
    }

    pub(crate) fn get_mut(&mut self, path: &str) -> Option<&mut Node> {
        path.split('.').try_fold(self, |node, key| {
            let Value::Table(entries) = &mut node.value else { return None };
            entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
        })
    }

    /// The items of a list, or the values of a table.
    pub(crate) fn children_mut(&mut self) -> Vec<&mut Node> {
        match &mut self.value {
            Value::List(items) => items.iter_mut().collect(),
            Value::Table(entries) => entries.iter_mut().map(|entry| &mut entry.node).collect(),
            _ => Vec::new(),
        }
    }

    /// Adds a key to a table, or replaces its value.
    pub(crate) fn set(&mut self, key: &str, node: Node) {
        if let Some(old) = self.get_mut(key) {
            *old = node;
        } else if let Value::Table(entries) = &mut self.value {
            entries.reserve_exact(1);
            entries.push(Entry::new(key, node));
        }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub(crate) fn as_integer(&self) -> Option<i64> {
        if let Value::Integer(number) = self.value { Some(number) } else { None }
    }

    pub(crate) fn text(&self, path: &str) -> Option<&str> {
        self.get(path)?.as_text()
    }

    pub(crate) fn integer(&self, path: &str) -> Option<i64> {
        self.get(path)?.as_integer()
    }

    pub(crate) fn flag(&self, path: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.get(path)?.value { Some(flag) } else { None }
    }

    /// The place of the value under `path`, or of this node if there is none.
    pub(crate) fn place_of(&self, path: &str) -> Place {
        self.get(path).unwrap_or(self).place
    }

    pub(crate) fn is_rejected(&self) -> bool {
        matches!(self.value, Value::Rejected)
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Node> {
        let Value::Table(entries) = &mut self.value else { return None };
        let at = entries.iter().position(|entry| entry.key == key)?;
        Some(entries.remove(at).node)
    }

    /// Tables merge key by key. Any other value replaces the one in `base`.
    pub(crate) fn merged_over(self, base: Node) -> Node {
        let place = self.place;
        let value = match (self.value, base.value) {
            (Value::Table(entries), Value::Table(mut merged)) => {
                let known: rustc_hash::FxHashMap<String, usize> =
                    merged.iter().map(|entry| entry.key.clone()).zip(0..).collect();
                for mut entry in entries {
                    if let Some(old) = known.get(&entry.key).map(|&at| &mut merged[at]) {
                        let base = std::mem::replace(&mut old.node, Node::table(place));
                        entry.node = entry.node.merged_over(base);
                        *old = entry;
                    } else {
                        merged.push(entry);
                    }
                }
                Value::Table(merged)
            }
            (value, _) => value,
        };
        Node { value, place }
    }
}
