//! Fits other rules to an imported board.

use std::mem::replace;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::classify::Kinds;
use super::columns::key;
use super::kind::Kind;
use crate::document::{Node, Sources, Value};
use crate::rules::Rules;

/// The groups of railways and of utilities in the document of a base.
pub(super) fn kinds_of_groups(frame: &Node) -> Kinds {
    let groups = frame.get("groups").into_iter().flat_map(Node::entries);
    let kinds = groups.filter_map(|it| Some((key(&it.key), Kind::named(it.node.text("kind")?)?)));
    kinds.filter(|it| it.1 != Kind::Street).collect()
}

/// Points the base's jail and cards at the new board, and lends its groups what the sheet omits.
pub(super) fn fit(frame: &mut Node, base: &Rules, board: &mut Board<'_>, sources: &mut Sources) {
    // A group's counterpart has its name, or else is the first of its kind if that is no street.
    let (kinds, mut counterparts) = (kinds_of_groups(frame), FxHashMap::default());
    for old in &base.groups {
        let kind = kinds.get(&key(&old.name));
        let of_its_kind = || Some(&*board.groups.iter().find(|new| Some(&new.kind) == kind)?.name);
        let new = board.group_named(&old.name).or_else(of_its_kind);
        counterparts.extend(new.map(|new| (old.name.as_str(), new.to_owned())));
    }
    let old = frame.get("groups").into_iter().flat_map(Node::entries);
    let lenders = FxHashMap::from_iter(old.flat_map(|it| counterparts.get(&*it.key).zip(Some(it))));
    for group in &mut board.groups {
        let lent = lenders.get(&group.name).into_iter().flat_map(|old| old.node.entries());
        for entry in lent.filter(|entry| entry.key != "kind") {
            // A sheet often shows just the first of a railway's rents.
            let first = |list: &Node| list.items().first().map(Node::as_integer);
            let is_first = |own: &Node| own.items().len() == 1 && first(own) == first(&entry.node);
            if group.settings.get(&entry.key).is_none_or(is_first) {
                group.settings.set(&entry.key, entry.node.clone());
            }
        }
    }
    let indices = base.squares.iter().map(|square| square.name.as_str()).zip(0..).collect();
    let has_jail = !board.of_kind(Kind::Jail).is_empty();
    let mut targets = Targets { base, board, indices, counterparts, has_jail, sources };
    if has_jail || frame.get_mut("jail.square").is_some_and(|it| !targets.find_square(it)) {
        frame.get_mut("jail").and_then(|jail| jail.remove("square"));
    }
    targets.has_jail |= frame.get("jail.square").is_some();
    let mut starts = Vec::from_iter(frame.get_mut("start"));
    let seats = starts.pop_if(|start| !start.items().is_empty()).map(Node::children_mut);
    for start in seats.unwrap_or(starts) {
        if !targets.find_square(start) {
            let message = "the new board has no such square, so square 0 takes its place";
            targets.sources.warn(start.place, message, "set `start` to one of the new squares");
            start.value = Value::Integer(0);
        }
    }
    for deck in frame.get_mut("decks").into_iter().flat_map(Node::children_mut) {
        if let Some(Node { value: Value::List(cards), .. }) = deck.get_mut("cards") {
            for card in Vec::from_iter(cards.extract_if(.., |card| !targets.fit_card(card))) {
                let message = "this card leads nowhere on the new board, and is left out";
                targets.sources.warn(card.place, message, "write a card of your own");
            }
        }
    }
}

/// Finds on the new board what the base refers to.
struct Targets<'a, 'b> {
    base: &'a Rules,
    board: &'a Board<'b>,
    /// The base's squares by their names.
    indices: FxHashMap<&'a str, i64>,
    /// The new name of each of the base's groups that has one.
    counterparts: FxHashMap<&'a str, String>,
    has_jail: bool,
    sources: &'a mut Sources,
}

impl Targets<'_, '_> {
    /// Whether a card, or one of its options, can be kept.
    fn fit_card(&mut self, card: &mut Node) -> bool {
        let leads_on = |key| card.get_mut(key).is_none_or(|square| self.find_square(square));
        let mut fits = ["advance_to", "jump_to"].into_iter().all(leads_on);
        if let Some(group) = card.get_mut("advance_to_next") {
            let new = group.as_text().and_then(|old| self.counterparts.get(old));
            fits = new.map(|new| group.value = Value::Text(new.clone())).is_some();
        }
        let mut options = card.get_mut("choose").into_iter().flat_map(Node::children_mut);
        fits &= options.all(|option| self.fit_card(option));
        fits && (self.has_jail || card.flag("go_to_jail") != Some(true))
    }

    /// Goes by the name, or on a board of the same size by the index. Says whether either served.
    fn find_square(&mut self, node: &mut Node) -> bool {
        let index = node.as_integer().or_else(|| self.indices.get(node.as_text()?).copied());
        let index = index.expect("the base is valid");
        if let Some(name) = self.board.square_named(&self.base.squares.raw[index as usize].name) {
            node.value = Value::Text(name.to_owned());
        } else if self.board.size() != self.base.size() as i64 {
            return false;
        } else if let Value::Text(_) = replace(&mut node.value, self.board.reference(index)) {
            let message = format!("there is no such square, so this leads to {}", node.inline());
            self.sources.warn(node.place, message, "that has the same index. Check the card");
        }
        true
    }
}
