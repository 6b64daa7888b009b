//! Edits the text of a rules file or a position as a form does, and keeps its comments and layout.
//!
//! An edit is made on the document as JSON, and the text is then brought into line with that.

mod comments;
mod place;
pub use self::place::Locate;
mod squares;
mod text;

use brownopoly::Loader;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use self::squares::Track;
use self::text::Text;
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::response::{Content, Response};

/// The keys of a file, for a form to show.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Open {
    /// The text of the file.
    pub text: String,
}

/// What [`Open`] gives.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Document {
    /// With all that the file extends. `None` if it has a fault that hides them.
    pub keys: Option<Value>,
    /// The index on the board of each square that is listed.
    pub squares: Vec<i64>,
    /// What the file extends.
    pub extends: Option<String>,
    /// The name that the file gives its game, which a fault elsewhere does not hide.
    pub name: Option<String>,
}

/// A file's text after some edits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Revise {
    /// The text of the file. What it extends is written into it first.
    pub text: String,
    /// Made in this order.
    pub revisions: Vec<Revision>,
}

/// What [`Revise`] gives.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Revised {
    /// The new text.
    pub text: String,
    /// What else had to change, in sentences.
    pub notes: Vec<String>,
}

/// One edit. Moves and other keys that name a square, a group or a deck go on meaning the same one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each edit is described as a whole")]
pub enum Revision {
    /// Gives a key or an item of a list a value, or with null removes it. The item after the last is added.
    Set { path: Vec<PathStep>, value: Value },
    /// Sets or removes a key within a square, which the file need not list yet.
    SetInSquare { square: u32, path: Vec<PathStep>, value: Value },
    /// Adds a plain square, which gets this index.
    InsertSquare { square: u32 },
    /// Takes a square out of the board.
    RemoveSquare { square: u32 },
    /// Gives a square another index, and shifts those between.
    MoveSquare { square: u32, to: u32 },
    /// Renames a group.
    RenameGroup { from: String, to: String },
    /// Renames a deck.
    RenameDeck { from: String, to: String },
}

/// A key of a table, or the place of an item in a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
#[expect(missing_docs, reason = "the type says it all")]
pub enum PathStep {
    Item(usize),
    Key(String),
}

/// The keys that a file gives with all that it extends, if it is not complete in itself.
fn inherited(text: &str, own: &Value, context: &Context<'_>) -> Result<Option<Value>> {
    if own.get("extends").is_none() && own.get("set").is_none() {
        return Ok(None);
    }
    let rules = Loader::reader("rules", text.as_bytes())?.load_from(context.host.files())?;
    Ok(Some(text::keys_of(rules.to_toml())?))
}

/// The text of a rules file or a position in any encoding that they may have, even if it has faults.
pub(crate) fn read_text(input: &Input, context: &Context<'_>) -> Result<Response> {
    let OpenInput { name, content } = context.open(input)?;
    let text = Loader::reader(&name, content)?.given_text().unwrap_or_default().to_owned();
    Ok(Response::new(Content::text(text)))
}

impl Open {
    pub(crate) fn run(&self, context: &Context<'_>) -> Response {
        let own = text::keys_of(&self.text).ok();
        let extends = own.as_ref().and_then(|own| Some(own.get("extends")?.as_str()?.to_owned()));
        let keys =
            own.and_then(|own| Some(inherited(&self.text, &own, context).ok()?.unwrap_or(own)));
        let squares = keys.as_ref().map_or(Vec::new(), squares::indices);
        let inherited_name = || Some(keys.as_ref()?.get("name")?.as_str()?.to_owned());
        let name = text::name_in(&self.text).or_else(inherited_name);
        Response::of_data(&Document { keys, squares, extends, name })
    }
}

impl Revise {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let mut text = Text::parse(&self.text)?;
        let mut notes = Vec::new();
        if let Some(all) = inherited(&self.text, &text.keys()?, context)? {
            text.stand_alone(&all)?;
            notes.push("What the file extends has been written into it.".to_owned());
        }
        for revision in &self.revisions {
            let mut keys = text.marked_keys()?;
            revision.apply(&mut keys, &mut notes)?;
            match revision {
                Revision::RenameGroup { from, to } => text.rename("groups", from, to),
                Revision::RenameDeck { from, to } => text.rename("decks", from, to),
                _ => {}
            }
            text.follow(&keys)?;
        }
        let text = comments::with_comments_of(&self.text, text.to_string());
        Ok(Response::of_data(&Revised { text, notes }))
    }
}

impl Revision {
    fn apply(&self, keys: &mut Value, notes: &mut Vec<String>) -> Result<()> {
        if matches!(
            self,
            Self::InsertSquare { .. } | Self::RemoveSquare { .. } | Self::MoveSquare { .. }
        ) {
            let mut is_read = false;
            squares::visit(
                keys,
                &["if", "only_if", "enter_if", "win_if", "stop_if"],
                &mut |condition| {
                    is_read |= condition.as_str().is_some_and(|it| it.contains("square"));
                },
            );
            notes.extend(is_read.then(|| {
                "Squares have new numbers. Check the conditions that use `square`.".to_owned()
            }));
        }
        match *self {
            Self::Set { ref path, ref value } => set(keys, path, value),
            Self::SetInSquare { square, ref path, ref value } => {
                Track::of(keys)?.edit(keys, square.into(), |square| set(square, path, value))
            }
            Self::InsertSquare { square } => Track::of(keys)?.insert(keys, square.into()),
            Self::RemoveSquare { square } => Track::of(keys)?.remove(keys, square.into(), notes),
            Self::MoveSquare { square, to } => {
                Track::of(keys)?.shift(keys, square.into(), to.into())
            }
            Self::RenameGroup { ref from, ref to } => {
                rename(
                    keys,
                    "groups",
                    &["group", "advance_to_next", "take_deed", "give_deed"],
                    from,
                    to,
                )?;
                rename_in_expressions(keys, from, to);
                Ok(())
            }
            Self::RenameDeck { ref from, ref to } => {
                rename(keys, "decks", &["draw", "or_draw", "move_with"], from, to)
            }
        }
    }
}

fn set(node: &mut Value, path: &[PathStep], value: &Value) -> Result<()> {
    let Some((step, rest)) = path.split_first() else {
        node.clone_from(value);
        return Ok(());
    };
    if node.is_null() {
        *node = if matches!(step, PathStep::Key(_)) { json!({}) } else { json!([]) };
    }
    let removes = value.is_null() && rest.is_empty();
    match (node, step) {
        (Value::Object(table), PathStep::Key(key)) if removes => _ = table.shift_remove(key),
        (Value::Object(table), PathStep::Key(key))
            if value.is_null() && !table.contains_key(key) => {}
        (Value::Object(table), PathStep::Key(key)) => {
            set(table.entry(key).or_insert(Value::Null), rest, value)?
        }
        (Value::Array(items), &PathStep::Item(at)) if removes && at < items.len() => {
            _ = items.remove(at)
        }
        (Value::Array(items), &PathStep::Item(at))
            if at < items.len() + usize::from(!value.is_null()) =>
        {
            items.resize(items.len().max(at + 1), Value::Null);
            set(&mut items[at], rest, value)?;
        }
        _ => {
            return Err(Failure::input(
                "the file has no place for this change. Make it in the text",
            ));
        }
    }
    Ok(())
}

fn rename(keys: &mut Value, table: &str, references: &[&str], from: &str, to: &str) -> Result<()> {
    let mut is_taken = keys[table].get(to).is_some();
    squares::visit(keys, references, &mut |name| is_taken |= name == to);
    if to.trim().is_empty() || (is_taken && from != to) {
        return Err(Failure::input("choose a name that is not empty, and not in use"));
    }
    squares::visit(keys, references, &mut |name| {
        if name == from {
            *name = json!(to);
        }
    });
    if let Some(Value::Object(named)) = keys.get_mut(table) {
        let renamed = |(name, value): (String, Value)| {
            (if name == from { to.to_owned() } else { name }, value)
        };
        *named = Map::from_iter(std::mem::take(named).into_iter().map(renamed));
    }
    Ok(())
}

/// Makes each `owned('from')` name the group `to`.
fn rename_in_expressions(node: &mut Value, from: &str, to: &str) {
    match node {
        Value::Array(items) => items.iter_mut().for_each(|it| rename_in_expressions(it, from, to)),
        Value::Object(table) => {
            table.values_mut().for_each(|it| rename_in_expressions(it, from, to))
        }
        Value::String(text) => {
            let new = if to.contains('\'') {
                format!("owned(\"{to}\")")
            } else {
                format!("owned('{to}')")
            };
            for quote in ['\'', '"'] {
                *text = text.replace(&format!("owned({quote}{from}{quote})"), &new);
            }
        }
        _ => {}
    }
}
