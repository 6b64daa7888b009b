//! A file format written down once, which gives both the check of a file and its JSON Schema.

use serde_json::{Map, Value as Json, json};

use super::sources::Sources;
use super::{Entry, Node, Value};
use crate::text::{choices, grouped, nearest, quoted, suggestion};

/// What a value may be.
pub(crate) enum Shape {
    Text,
    Flag,
    Integer(i64, i64),
    Word(&'static [&'static str]),
    List(&'static Self),
    /// Fixed keys, in sets so that tables can share some.
    Table(&'static [&'static [Key]]),
    /// Keys that the user names.
    Named(&'static Self),
    /// One of two shapes of different types.
    Either(&'static Self, &'static Self),
    /// Text that the loader reads as an expression.
    Expression,
    /// A table that may stand within itself, with its name in the schema.
    Nested(&'static str, fn() -> &'static Self),
}

pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    /// The key's meaning, for the schema and for messages.
    pub(crate) about: &'static str,
    /// What holds where it is left out, unless that is "off" or 0.
    default: Option<Usual>,
}

/// A key's default.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Usual {
    Number(i64),
    Word(&'static str),
    Flag(bool),
}

impl Key {
    pub(crate) const fn new(name: &'static str, shape: Shape, about: &'static str) -> Self {
        Self { name, shape, about, default: None }
    }

    pub(crate) const fn with_default(mut self, usual: Usual) -> Self {
        self.default = Some(usual);
        self
    }
}

impl Shape {
    /// Reports every value of the wrong type or range and every unknown key, and rejects them.
    pub(crate) fn check(&self, root: &mut Node, sources: &mut Sources) {
        Checker { format: self, sources }.check(self, root, &Subject { key: "file", about: "" });
    }

    /// Parses and checks a file that has one source. `None` follows a fault that hides the rest.
    pub(crate) fn read(
        &self,
        name: &str,
        text: &str,
        newest: i64,
        sources: &mut Sources,
    ) -> Option<Node> {
        let mut root = sources.parse(name.to_owned(), text)?;
        sources.format_is_known(&root, newest).then(|| self.check(&mut root, sources))?;
        Some(root)
    }

    /// The shape of what stands under `key`, which for a list is any way to pick an item.
    pub(crate) fn child(&self, key: &str) -> Option<&Self> {
        match self {
            Self::List(item) | Self::Named(item) => Some(item),
            Self::Either(first, second) => first.child(key).or(second.child(key)),
            Self::Nested(_, table) => table().child(key),
            _ => self.keys().find(|known| known.name == key).map(|known| &known.shape),
        }
    }

    pub(crate) fn takes_an_expression(&self) -> bool {
        match self {
            Self::Either(first, second) => {
                first.takes_an_expression() || second.takes_an_expression()
            }
            _ => matches!(self, Self::Expression),
        }
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &Key> {
        let sets = if let Self::Table(sets) = self { *sets } else { &[] };
        sets.iter().copied().flatten()
    }

    pub(crate) fn has_type_of(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Either(first, second), _) => {
                first.has_type_of(value) || second.has_type_of(value)
            }
            (Self::Text | Self::Word(_) | Self::Expression, Value::Text(_))
            | (Self::Flag, Value::Flag(_))
            | (Self::Integer(..), Value::Integer(_))
            | (Self::List(_), Value::List(_))
            | (Self::Table(_) | Self::Named(_) | Self::Nested(..), Value::Table(_)) => true,
            _ => false,
        }
    }

    fn described(&self) -> String {
        let signed =
            |n: i64| format!("{}{}", if n < 0 { "-" } else { "" }, grouped(n.unsigned_abs()));
        match self {
            Self::Text => "text in quotes".to_owned(),
            Self::Flag => "true or false".to_owned(),
            Self::Integer(min, max) if min == max => signed(*min),
            Self::Integer(min, max) => {
                format!("a whole number from {} to {}", signed(*min), signed(*max))
            }
            Self::Word(words) => choices(words.iter().map(|word| format!("\"{word}\""))),
            Self::List(_) => "a list in [ ]".to_owned(),
            Self::Expression => "an expression in quotes".to_owned(),
            Self::Table(_) | Self::Named(_) | Self::Nested(..) => "a table".to_owned(),
            Self::Either(first, second) => {
                format!("{} or {}", first.described(), second.described())
            }
        }
    }

    /// The dotted path at which the format has a key of this name.
    fn home_of(&self, name: &str) -> Option<String> {
        self.keys().find(|key| key.name == name).map(|key| key.name.to_owned()).or_else(|| {
            self.keys().find_map(|key| Some(format!("{}.{}", key.name, key.shape.home_of(name)?)))
        })
    }

    /// The list in this table whose items have a key of this name.
    fn list_with(&self, name: &str) -> Option<&'static str> {
        let has_it = |item: &Self| item.keys().any(|key| key.name == name);
        self.keys()
            .find(|key| matches!(key.shape, Self::List(item) if has_it(item)))
            .map(|key| key.name)
    }

    pub(crate) fn json_schema(&self, title: &str) -> Json {
        let mut schema = self.schema();
        schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        schema["title"] = json!(title);
        schema
    }

    /// A [nested](Self::Nested) table refers to its name among the schema's `$defs`.
    pub(crate) fn schema(&self) -> Json {
        match self {
            Self::Expression => json!({ "type": "string", "format": "expression" }),
            Self::Nested(name, _) => json!({ "$ref": format!("#/$defs/{name}") }),
            Self::Text => json!({ "type": "string" }),
            Self::Flag => json!({ "type": "boolean" }),
            Self::Integer(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Self::Word(words) => json!({ "enum": words }),
            Self::List(item) => json!({ "type": "array", "items": item.schema() }),
            Self::Named(item) => json!({ "type": "object", "additionalProperties": item.schema() }),
            Self::Either(first, second) => json!({ "anyOf": [first.schema(), second.schema()] }),
            Self::Table(_) => {
                let property = |Key { name, shape, about, default }: &Key| {
                    let mut schema = shape.schema();
                    schema["description"] = json!(about);
                    if let Some(usual) = default {
                        schema["default"] = json!(usual);
                    }
                    ((*name).to_owned(), schema)
                };
                let properties: Map<_, _> = self.keys().map(property).collect();
                json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    }
}

/// The key whose value is being checked.
struct Subject<'a> {
    key: &'a str,
    about: &'a str,
}

struct Checker<'a> {
    format: &'a Shape,
    sources: &'a mut Sources,
}

impl Checker<'_> {
    fn check(&mut self, shape: &Shape, node: &mut Node, subject: &Subject<'_>) {
        let fitting = match shape {
            Shape::Either(first @ Shape::Either(..), _) if first.has_type_of(&node.value) => {
                return self.check(first, node, subject);
            }
            Shape::Either(first, _) if first.has_type_of(&node.value) => first,
            Shape::Either(_, second) => second,
            _ => shape,
        };
        let found = match (fitting, &mut node.value) {
            (Shape::Nested(_, table), Value::Table(_)) => {
                return self.check(table(), node, subject);
            }
            (Shape::Text | Shape::Expression, Value::Text(_))
            | (Shape::Flag, Value::Flag(_))
            | (_, Value::Rejected) => {
                return;
            }
            (Shape::Integer(min, max), Value::Integer(n)) if (*min..=*max).contains(n) => return,
            (Shape::Word(words), Value::Text(word)) if words.contains(&word.as_str()) => return,
            (Shape::List(item), Value::List(items)) => {
                return items.iter_mut().for_each(|node| self.check(item, node, subject));
            }
            (Shape::Named(item), Value::Table(entries)) => {
                for Entry { key, node, .. } in entries {
                    self.check(item, node, &Subject { key, about: subject.about });
                }
                return;
            }
            (Shape::Table(_), Value::Table(entries)) => {
                return entries.iter_mut().for_each(|entry| self.check_entry(fitting, entry));
            }
            (_, Value::Text(text)) => format!("the text {}", quoted(text)),
            (_, Value::Integer(number)) => number.to_string(),
            (_, Value::Flag(flag)) => flag.to_string(),
            (_, Value::List(_)) => "a list".to_owned(),
            (_, Value::Table(_)) => "a table".to_owned(),
            (_, Value::Other(what)) => (*what).to_owned(),
        };
        let near = match (fitting, node.as_text()) {
            (Shape::Word(words), Some(word)) => nearest(word, words.iter().copied()),
            _ => None,
        };
        let help = match near {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => format!("{}: {}", quoted(subject.key), subject.about),
        };
        let message =
            format!("expected {} in {}, found {found}", shape.described(), quoted(subject.key));
        self.sources.error(node.place, message, help);
        node.value = Value::Rejected;
    }

    fn check_entry(&mut self, table: &Shape, entry: &mut Entry) {
        if let Some(Key { name: key, shape, about, .. }) =
            table.keys().find(|key| key.name == entry.key)
        {
            return self.check(shape, &mut entry.node, &Subject { key, about });
        }
        let names = || table.keys().map(|key| key.name);
        let help = match self.format.home_of(&entry.key) {
            _ if !self.sources.has_room() => String::new(),
            Some(home) if home.contains('.') => format!("did you mean `{home}`?"),
            Some(home) => format!("`{home}` belongs at the top of the file, above any [table]"),
            None => match table.list_with(&entry.key) {
                Some(list) => format!("{} belongs in one of the `{list}`", quoted(&entry.key)),
                None => suggestion(&entry.key, names()),
            },
        };
        self.sources.error(entry.key_place, format!("unknown key {}", quoted(&entry.key)), help);
        // Standing in for the key that was meant, it keeps that key from being reported missing.
        if let Some(meant) = self.sources.has_room().then(|| nearest(&entry.key, names())).flatten()
        {
            entry.key = meant.to_owned();
        }
        entry.node.value = Value::Rejected;
    }
}
