//! What a table shows of counters, kept cards and characters, and how a position sets them up.

use std::collections::BTreeMap;

use serde::Serialize;

use super::state::cards::HeldCard;
use super::state::ledger::Ledger;
use super::table::Table;
use crate::document::{Entry, Node, Sources};
use crate::ids::Seat;
use crate::rules::Scripts;
use crate::text::{folded, printable, quoted, suggestion};

/// A counter and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CounterView {
    /// The counter's name in the rules.
    pub name: String,
    /// What it stands at.
    pub value: i64,
}

impl Table {
    fn ledger(&self) -> Option<(&Scripts, &Ledger)> {
        self.rules.scripts.as_deref().zip(self.state().ledger.as_deref())
    }

    /// A seat's own counters, or with `None` the shared ones, in the order of the rules.
    pub fn counters(&self, seat: Option<usize>) -> Vec<CounterView> {
        let Some(((scripts, ledger), own)) = self.ledger().zip(self.seat(seat.unwrap_or(0))) else {
            return Vec::new();
        };
        let all =
            scripts.counters.iter_enumerated().filter(|(_, it)| it.is_shared == seat.is_none());
        all.map(|(id, it)| CounterView { name: it.name.clone(), value: ledger.counter(id, own) })
            .collect()
    }

    /// Each counter's value for each seat.
    pub(crate) fn all_counters(&self) -> BTreeMap<String, Vec<i64>> {
        let Some((scripts, ledger)) = self.ledger() else { return BTreeMap::new() };
        let values = ledger.counters.chunks(self.players().len()).map(<[i64]>::to_vec);
        scripts.counters.iter().map(|counter| counter.name.clone()).zip(values).collect()
    }

    /// The cards with `keep` that a seat holds, each by its text or else by what it does.
    pub fn hand(&self, seat: usize) -> Vec<String> {
        let cards = self.seat(seat).into_iter().flat_map(|seat| self.state().cards.hand(seat));
        cards.map(|card| card.name(&self.rules)).collect()
    }

    /// The name of a seat's character, if the rules have any.
    pub fn character(&self, seat: usize) -> Option<&str> {
        let (scripts, ledger) = self.ledger()?;
        Some(&scripts.characters[ledger.of(self.seat(seat)?).character?].name)
    }

    /// A few words for each of those things of a seat's, or with `None` of the table's.
    pub fn belongings(&self, seat: Option<usize>) -> Vec<String> {
        let character =
            seat.and_then(|seat| self.character(seat)).map(|it| printable(it).into_owned());
        let counters =
            self.counters(seat).into_iter().map(|it| format!("{} {}", it.name, it.value));
        let hand =
            seat.into_iter().flat_map(|seat| self.hand(seat)).map(|card| format!("“{card}”"));
        character.into_iter().chain(counters).chain(hand).collect()
    }

    /// Sets up what a position says of a player, or with `None` of the table. It takes the place of
    /// the deal and of `on_start`.
    pub(super) fn set_up_belongings(
        &mut self,
        seat: Option<Seat>,
        node: &Node,
        sources: &mut Sources,
    ) {
        let (rules, none) = (self.rules.clone(), Scripts::default());
        let (scripts, state) = (rules.scripts.as_deref().unwrap_or(&none), self.state_mut());
        let own = seat.unwrap_or_default();
        let mut refuse = |place, what: &str, name: &str, known: Vec<&str>| {
            let help = if known.is_empty() {
                "these rules have none".to_owned()
            } else {
                suggestion(name, known)
            };
            sources.error(place, format!("there is no {what} {}", quoted(name)), help);
        };
        let mut values = Vec::new();
        for Entry { key, key_place, node } in node.get("counters").map_or(&[][..], Node::entries) {
            let fitting =
                || scripts.counters.iter_enumerated().filter(|it| it.1.is_shared == seat.is_none());
            let what = if seat.is_some() { "player's counter" } else { "shared counter" };
            match fitting().find(|(_, counter)| counter.name == *key) {
                Some((id, _)) => values.push((id, node)),
                None => refuse(*key_place, what, key, fitting().map(|it| &*it.1.name).collect()),
            }
        }
        let mut character =
            seat.and_then(|seat| scripts.characters.keys().cycle().nth(seat.index()));
        if let Some(name) = node.text("character") {
            character = scripts.characters.position(|it| folded(&it.name) == folded(name.trim()));
            if character.is_none() {
                let known = scripts.characters.iter().map(|it| &*it.name).collect();
                refuse(node.place_of("character"), "character", name, known);
            }
        }
        let cards = Vec::from_iter(scripts.kept.keys().map(|&(deck, card)| {
            let card = HeldCard { holder: own, deck, card };
            (card, card.name(&rules))
        }));
        let (hand, mut lacking) = (node.get("hand").map_or(&[][..], Node::items), Vec::new());
        for (item, name) in hand.iter().filter_map(|item| Some((item, item.as_text()?))) {
            let mut named = cards
                .iter()
                .filter(|it| folded(&it.1) == folded(name.trim()))
                .map(|it| it.0)
                .peekable();
            let is_known = named.peek().is_some();
            match named.find(|&card| state.cards.copies_left(&rules, card.deck, card.card) > 0) {
                Some(card) => state.cards.keep(card),
                None if is_known => lacking.push(item.place),
                None => refuse(
                    item.place,
                    "card to keep",
                    name,
                    cards.iter().map(|it| &*it.1).collect(),
                ),
            }
        }
        for place in lacking {
            sources.error(place, "the deck has no more copies of this card", "remove it");
        }
        let Some(ledger) = state.ledger.as_deref_mut() else { return };
        if hand.len() > scripts.hand_limit {
            let message = format!("the `hand_limit` is {}", scripts.hand_limit);
            sources.error(node.place_of("hand"), message, "remove some cards");
        }
        for (id, value) in
            values.into_iter().filter_map(|(id, node)| Some((id, (node.as_integer()?, node.place))))
        {
            ledger.set(scripts, (id, own), value.0);
            if ledger.counter(id, own) != value.0 {
                let counter = &scripts.counters[id];
                let message = format!(
                    "{} goes from {} to {}",
                    quoted(&counter.name),
                    counter.min,
                    counter.max
                );
                sources.error(value.1, message, "give a number within that");
            }
        }
        if seat.is_some() {
            let own = &mut ledger.own[own.index()];
            (own.character, own.laps) = (character, node.integer("laps").unwrap_or(0) as u32);
        }
        ledger.frames.clear();
    }
}
