//! `--set KEY=VALUE`, `--unset KEY` and a file's `[set]`: edits of the document before it is checked.

use std::ops::Range;

use indexmap::IndexSet;

use super::build::square_indices;
use super::expression::numbers;
use super::format::RULES;
use crate::document::{Entry, Node, Place, Shape, Sources, Value};
use crate::limits;
use crate::text::{choices, counted, quoted, suggestion};

#[derive(Clone, Debug)]
pub(super) enum Override {
    Set(String),
    Unset(String),
}

/// One part of a dotted key.
#[derive(Clone)]
struct Step {
    key: String,
    place: Place,
}

/// Where an override went wrong, why, and what to do.
struct Failure {
    place: Place,
    message: String,
    help: String,
}

impl Override {
    pub(super) fn apply(&self, root: &mut Node, sources: &mut Sources) {
        let outcome = match self {
            Self::Set(text) => set(root, text, sources.add("--set".to_owned(), text.clone())),
            Self::Unset(text) => unset(root, text, sources.add("--unset".to_owned(), text.clone())),
        };
        if let Err(Failure { place, message, help }) = outcome {
            sources.error(place, message, help);
        }
    }

    /// The override's key and its value in TOML, if `[set]` would do the same with them.
    pub(super) fn as_assignment(&self) -> Option<(String, String)> {
        let Self::Set(text) = self else { return None };
        let whole = Sources::default().add(String::new(), text.clone());
        let start = split(text, whole).ok()?.1?;
        let value = value_of(text, start, whole).ok()?;
        // There a table would merge with the one that it replaces here.
        let is_table = matches!(value.value, Value::Table(_));
        (!is_table).then(|| (text[..start - 1].trim().to_owned(), value.inline()))
    }
}

/// The parts of a key, with any square as its index, and its value if it has one.
pub(super) fn look_up(
    mut root: Node,
    key: &str,
    whole: Place,
) -> Result<(Vec<String>, Option<Node>), String> {
    let in_words = |Failure { message, help, .. }| format!("{message}: {help}");
    let (path, _) = split(key, whole).map_err(in_words)?;
    let node = match number_within(&mut root, &path).map_err(in_words)? {
        Some((text, span)) => Node::integer_at(text[span].parse().unwrap_or(0), whole),
        None => descend(&mut root, &path).map_err(in_words)?.clone(),
    };
    let mut parts: Vec<String> = path.iter().map(|step| step.key.clone()).collect();
    if let [list, square, ..] = &path[..]
        && list.key == "squares"
        && let Some(Node { value: Value::List(items), .. }) = root.get_mut("squares")
    {
        let at = pick(items, list, square).map_err(in_words)?;
        parts[1] = square_indices(items)[at].to_string();
    }
    // `descend` makes an empty table of a key that is missing.
    let is_missing = matches!(&node.value, Value::Table(entries) if entries.is_empty());
    Ok((parts, (!is_missing).then_some(node)))
}

/// Applies the table `[set]` of a file to the rules that the file gives without it.
pub(super) fn apply_table(table: Node, root: &mut Node, sources: &mut Sources) {
    let help = "write it like `\"squares.Boardwalk.price\" = 500`, under `[set]`";
    let Value::Table(entries) = table.value else {
        return sources.error(table.place, "`set` must be a table", help);
    };
    for Entry { key, key_place: place, node } in entries {
        // Quotes and escapes shift the parts of a key, so a fault marks all of it.
        let outcome = match split(&key, place) {
            Ok((path, None)) => {
                let path = path.into_iter().map(|step| Step { place, ..step }).collect();
                set_leaves(root, path, node)
            }
            Ok(_) => Err(failure(place, "this is not a key", help)),
            Err(other) => Err(Failure { place, ..other }),
        };
        if let Err(Failure { place, message, help }) = outcome {
            sources.error(place, message, help);
        }
    }
}

/// Tables merge key by key, so a dotted key means the same with quotes or without.
fn set_leaves(root: &mut Node, path: Vec<Step>, node: Node) -> Result<(), Failure> {
    match node.value {
        Value::Table(entries) if !entries.is_empty() => entries.into_iter().try_for_each(|entry| {
            let step = Step { key: entry.key, place: entry.key_place };
            set_leaves(root, [&path[..], &[step]].concat(), entry.node)
        }),
        value => replace(root, &path, Node { value, place: node.place }),
    }
}

fn failure(place: Place, message: impl Into<String>, help: impl Into<String>) -> Failure {
    Failure { place, message: message.into(), help: help.into() }
}

fn set(root: &mut Node, text: &str, whole: Place) -> Result<(), Failure> {
    let (path, Some(value_start)) = split(text, whole)? else {
        return Err(failure(whole, "this override has no value", "write it as KEY=VALUE"));
    };
    replace(root, &path, value_of(text, value_start, whole)?)
}

fn replace(root: &mut Node, path: &[Step], value: Node) -> Result<(), Failure> {
    if let [groups, group, deeds, key] = path
        && groups.key == "groups"
        && deeds.key == "deeds"
    {
        return replace_in_deeds(root, group, key, &value);
    }
    match (number_within(root, path)?, value.as_integer()) {
        (Some((text, span)), Some(number)) => text.replace_range(span, &number.to_string()),
        (Some(_), None) => {
            return Err(failure(
                value.place,
                "this has to be a whole number",
                "or else set the expression as a whole",
            ));
        }
        (None, _) => *descend(root, path)? = value,
    }
    Ok(())
}

/// `groups.NAME.deeds.KEY` sets a key of all the group's deeds, from a list in board order.
fn replace_in_deeds(
    root: &mut Node,
    group: &Step,
    key: &Step,
    values: &Node,
) -> Result<(), Failure> {
    let squares = root.get("squares").map_or(&[][..], Node::items);
    let is_a_deed = |it: &Node| it.text("group") == Some(&group.key) && it.get("price").is_some();
    let mut deeds = Vec::from_iter(
        square_indices(squares)
            .into_iter()
            .zip(squares)
            .filter(|it| is_a_deed(it.1))
            .map(|it| it.0),
    );
    deeds.sort_unstable();
    if deeds.is_empty() {
        let help = suggestion(
            &group.key,
            squares.iter().filter_map(|it| it.text("group")).collect::<IndexSet<_>>(),
        );
        return Err(failure(
            group.place,
            format!("no deed has the group {}", quoted(&group.key)),
            help,
        ));
    }
    if values.items().len() != deeds.len() {
        let message = format!("{} has {}", quoted(&group.key), counted(deeds.len() as u64, "deed"));
        return Err(failure(
            values.place,
            message,
            "give a list with one value for each, in board order",
        ));
    }
    for (index, value) in deeds.into_iter().zip(values.items()) {
        let [squares, square] =
            ["squares".to_owned(), index.to_string()].map(|key| Step { key, place: group.place });
        replace(root, &[squares, square, key.clone()], value.clone())?;
    }
    Ok(())
}

/// If a path leads into an expression, that text and the place of the number that it means.
fn number_within<'a>(
    root: &'a mut Node,
    path: &[Step],
) -> Result<Option<(&'a mut String, Range<usize>)>, Failure> {
    let [before @ .., last] = path else { return Ok(None) };
    let shape = before.iter().try_fold(&RULES, |shape, step| shape.child(&step.key));
    let Some(wanted) =
        last.key.parse::<usize>().ok().filter(|_| shape.is_some_and(Shape::takes_an_expression))
    else {
        return Ok(None);
    };
    let Value::Text(text) = &mut descend(root, before)?.value else { return Ok(None) };
    let all = numbers(text);
    let span = all.get(wanted).cloned().ok_or_else(|| {
        let message = format!("{} has {}", quoted(text), counted(all.len() as u64, "number"));
        failure(last.place, message, "they count from 0")
    })?;
    Ok(Some((text, span)))
}

fn value_of(text: &str, value_start: usize, whole: Place) -> Result<Node, Failure> {
    let written = text[value_start..].trim();
    let start = text.len() - text[value_start..].trim_start().len();
    let place = whole.part(start..start + written.len());
    match Sources::parse_value(written, place) {
        Some(value) => Ok(value),
        None if written.starts_with(['[', '{', '"']) => {
            let help = "close every bracket and quote, and put text in quotes";
            Err(failure(place, "this value is not valid TOML", help))
        }
        None => Ok(Node::text_at(written, place)),
    }
}

fn unset(root: &mut Node, text: &str, whole: Place) -> Result<(), Failure> {
    let (path, None) = split(text, whole)? else {
        return Err(failure(whole, "removing a key takes no value", "give the key alone"));
    };
    let mut shape = &RULES;
    let mut node = Some(root);
    for (depth, step) in path.iter().enumerate() {
        if let Shape::Nested(_, table) = shape {
            shape = table();
        }
        let entries = node.as_deref().map_or(&[][..], Node::entries);
        let present: Vec<&str> = match shape {
            Shape::Named(_) => entries.iter().map(|entry| entry.key.as_str()).collect(),
            _ => shape.keys().map(|key| key.name).collect(),
        };
        // A key that the format knows may be absent already. Any other is a typing mistake.
        let known = matches!(shape, Shape::List(_) | Shape::Either(..))
            || present.contains(&step.key.as_str());
        let Some(child) = shape.child(&step.key).filter(|_| known) else {
            let message = format!("unknown key {}", quoted(&step.key));
            return Err(failure(step.place, message, suggestion(&step.key, present)));
        };
        let is_last = depth + 1 == path.len();
        shape = child;
        node = match node.map(|node| &mut node.value) {
            Some(Value::Table(entries)) if is_last => {
                entries.retain(|entry| entry.key != step.key);
                None
            }
            Some(Value::Table(entries)) => {
                entries.iter_mut().find(|entry| entry.key == step.key).map(|entry| &mut entry.node)
            }
            Some(Value::List(items)) => match pick(items, &path[depth - 1], step)? {
                at if is_last => {
                    items.remove(at);
                    None
                }
                at => Some(&mut items[at]),
            },
            _ => None,
        };
    }
    Ok(())
}

/// The node at `path`, with any missing tables made on the way.
fn descend<'a>(root: &'a mut Node, path: &[Step]) -> Result<&'a mut Node, Failure> {
    let mut node = root;
    for (depth, step) in path.iter().enumerate() {
        node = match &mut node.value {
            Value::Table(entries) => {
                let at = entries.iter().position(|entry| entry.key == step.key);
                let at = at.unwrap_or_else(|| {
                    entries.push(Entry::new(&step.key, Node::table(step.place)));
                    entries.len() - 1
                });
                &mut entries[at].node
            }
            Value::List(items) => {
                let at = pick(items, &path[depth - 1], step)?;
                &mut items[at]
            }
            _ => {
                let message = format!("{} has no keys inside it", quoted(&path[depth - 1].key));
                return Err(failure(step.place, message, "set it as a whole"));
            }
        };
    }
    Ok(node)
}

/// The item that `step` means: a square by name or index, and anything else by its position.
fn pick(items: &mut Vec<Node>, list: &Step, step: &Step) -> Result<usize, Failure> {
    let number = step.key.parse::<u32>().ok();
    if list.key != "squares" {
        return number.map(|n| n as usize).filter(|&at| at < items.len()).ok_or_else(|| {
            let message = format!("{} has no item {}", quoted(&list.key), quoted(&step.key));
            let help = format!("its {} items are numbered from 0", items.len());
            failure(step.place, message, help)
        });
    }
    let indices = square_indices(items);
    let named = |&at: &usize| items[at].text("name") == Some(&step.key);
    let found: Vec<usize> = (0..items.len()).filter(named).collect();
    match (&found[..], number.map(i64::from)) {
        (&[only], None) => Ok(only),
        (_, Some(index)) => Ok(indices.iter().position(|&at| at == index).unwrap_or_else(|| {
            let at = ("at".to_owned(), Node::integer_at(index, step.place));
            items.push(Node::table_of([at], step.place));
            items.len() - 1
        })),
        ([], None) => {
            let help = suggestion(&step.key, items.iter().filter_map(|item| item.text("name")));
            Err(failure(step.place, format!("there is no square {}", quoted(&step.key)), help))
        }
        _ => {
            let shared = choices(found.iter().map(|&at| indices[at]));
            let message = format!("several squares are called {}", quoted(&step.key));
            Err(failure(step.place, message, format!("give an index instead: {shared}")))
        }
    }
}

/// The parts of the dotted key, and where the value starts if there is an `=`.
fn split(text: &str, whole: Place) -> Result<(Vec<Step>, Option<usize>), Failure> {
    let help = "write a key like jail.fine or squares.\"Go to Jail\".at";
    let mut path = Vec::new();
    let mut start = 0;
    let value_start = loop {
        let rest = text[start..].trim_start();
        start = text.len() - rest.len();
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''));
        let closed = quote.and_then(|quote| rest[1..].find(quote)).map_or(0, |at| at + 2);
        let end = rest[closed..].find(['.', '=']).map_or(rest.len(), |at| closed + at);
        let written = rest[..end].trim_end();
        let place = whole.part(start..start + end);
        let key = match quote {
            Some(_) => Sources::parse_value(written, place)
                .and_then(|node| node.as_text().map(str::to_owned)),
            None => Some(written.to_owned()).filter(|key| !key.is_empty()),
        };
        if path.len() == limits::KEY_DEPTH {
            return Err(failure(
                place,
                format!("the limit is {} parts of a key", limits::KEY_DEPTH),
                help,
            ));
        }
        path.push(Step {
            key: key.ok_or_else(|| failure(place, "this is not a key", help))?,
            place,
        });
        start += end + 1;
        match rest[end..].chars().next() {
            Some('.') => {}
            other => break other.map(|_| start),
        }
    };
    if path[0].key == "extends" {
        let help = "name the base as the rules to load, or change `extends` in the file";
        return Err(failure(path[0].place, "`extends` cannot be overridden", help));
    }
    Ok((path, value_start))
}
