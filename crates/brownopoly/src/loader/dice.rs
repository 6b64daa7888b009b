//! Reads the dice, and the keys that give certain throws a meaning.

use std::collections::BTreeMap;

use typed_index_collections::TiSlice;

use super::names::Names;
use crate::document::{Node, Sources, Value};
use crate::ids::SquareId;
use crate::limits;
use crate::rules::{Dice, Effect, NamedFaces};
use crate::text::{counted, grouped, quoted};

const HOW_TO_WRITE: &str =
    "write `dice = \"2d6\"`, or list the faces: `dice = [[1, 2, 3], [0, 0, 4, 4]]`";

pub(super) fn read(root: &Node, sources: &mut Sources) -> Dice {
    let dice = match (root.get("move_with"), root.get("dice")) {
        (Some(_), None) => return Dice::default(),
        (Some(deck), Some(_)) => {
            let help = "keep one. If `dice` comes from other rules, unset it or copy those rules";
            sources.error(deck.place, "`move_with` takes the place of `dice`", help);
            Dice::default()
        }
        (None, Some(node)) => written_dice(node, sources).unwrap_or_else(|| Dice::standard(2, 6)),
        (None, None) => {
            sources.error(root.place, "the rules have no `dice`", HOW_TO_WRITE);
            Dice::standard(2, 6)
        }
    };
    Dice { again_on: root.get("again_on").map_or(Vec::new(), sorted_numbers), ..dice }
}

fn numbers(list: &Node) -> Vec<i32> {
    list.items().iter().map(|item| item.as_integer().unwrap_or(0) as i32).collect()
}

fn sorted_numbers(list: &Node) -> Vec<i32> {
    let mut numbers = numbers(list);
    numbers.sort_unstable();
    numbers
}

pub(super) fn written_dice(node: &Node, sources: &mut Sources) -> Option<Dice> {
    let help = HOW_TO_WRITE;
    let fits = |count: usize, sides: usize| {
        (1..=limits::DICE).contains(&count) && (1..=limits::FACES_PER_DIE).contains(&sides)
    };
    let dice = match &node.value {
        Value::Text(text) => {
            let Some((count, sides)) = count_and_sides(text) else {
                sources.error(node.place, format!("{} does not describe dice", quoted(text)), help);
                return None;
            };
            fits(count, sides).then(|| Dice::standard(count, sides as i32))
        }
        Value::List(dice) if !dice.iter().any(Node::is_rejected) => {
            let all_fit = dice.iter().all(|die| fits(dice.len(), die.items().len()));
            (all_fit && !dice.is_empty())
                .then(|| Dice { faces: dice.iter().map(numbers).collect(), ..Dice::default() })
        }
        _ => return None,
    };
    if dice.is_none() {
        let faces = grouped(limits::FACES_PER_DIE as u64);
        let message = format!("there must be 1 to {} dice of 1 to {faces} faces", limits::DICE);
        sources.error(node.place, message, help);
    }
    dice
}

/// "2d6" as (2, 6), and "d6" as (1, 6).
fn count_and_sides(text: &str) -> Option<(usize, usize)> {
    let (count, sides) = text.trim().split_once(['d', 'D'])?;
    Some((if count.is_empty() { 1 } else { count.parse().ok()? }, sides.parse().ok()?))
}

/// The effects that take the place of throws. Their faces become the named ones of `dice`.
pub(super) fn on_throw(
    written: &TiSlice<SquareId, Option<&Node>>,
    dice: &mut Dice,
    names: &Names<'_>,
    sources: &mut Sources,
) -> BTreeMap<(SquareId, NamedFaces), Effect> {
    let lists =
        written.iter_enumerated().filter_map(|(at, node)| Some((at, (*node)?.get("on_throw")?)));
    let entries = lists.flat_map(|(at, list)| list.items().iter().map(move |entry| (at, entry)));
    let mut found = BTreeMap::new();
    for (square, entry) in entries.filter(|(_, entry)| !entry.is_rejected()) {
        let effect = names.effect(entry, sources);
        let Some(faces) = name_faces(entry, dice, sources) else { continue };
        if found.insert((square, faces), effect).is_some() {
            let message = "this square has an `on_throw` for these faces already";
            sources.error(
                entry.place_of("faces"),
                message,
                "faces count in any order, so keep one",
            );
        }
    }
    let numbered = |((square, faces), effect): ((SquareId, Vec<i32>), Effect)| {
        Some(((square, dice.find_named(&faces)?), effect))
    };
    found.into_iter().filter_map(numbered).collect()
}

/// Adds an entry's faces to the named ones, if the dice can show them.
fn name_faces(entry: &Node, dice: &mut Dice, sources: &mut Sources) -> Option<Vec<i32>> {
    let list = entry.get("faces");
    if list.is_some_and(|list| list.is_rejected() || list.items().iter().any(Node::is_rejected)) {
        return None;
    }
    let faces = list.map_or(Vec::new(), sorted_numbers);
    let count = dice.faces.len();
    let message = match dice.named.binary_search(&faces) {
        Ok(_) => return Some(faces),
        _ if !sources.has_room() => return None,
        _ if !(1..=limits::NAMED_DICE).contains(&count) => {
            format!("`on_throw` needs 1 to {} dice", limits::NAMED_DICE)
        }
        _ if faces.len() != count => {
            format!("`faces` has to list {}, one for each die", counted(count as u64, "face"))
        }
        _ if dice.ways_to_show(&faces).is_zero() => format!("{dice} cannot show these faces"),
        _ if dice.named.len() == limits::NAMED_THROWS => {
            format!("the limit is {} different `faces`", grouped(limits::NAMED_THROWS as u64))
        }
        Err(place) => {
            dice.named.insert(place, faces.clone());
            return Some(faces);
        }
    };
    let help = "list one face for each die, as in `on_throw = [{ faces = [3, 6], jump_to = 26 }]`";
    sources.error(entry.place_of("faces"), message, help);
    None
}
