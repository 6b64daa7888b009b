//! Reads the effects of squares and cards, and resolves the names in them.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, TiVec};

use crate::document::{Entry, Node, Sources, Value};
use crate::ids::{ChoiceId, DeckId, GroupId, SquareId};
use crate::limits;
use crate::rules::{
    Alternative, Card, ChoiceOption, Deck, DeckOrder, Effect, EffectAction, Group, Op, Payee, Rank,
    Rival, Square, Surcharge,
};
use crate::text::{choices, quoted, suggestion};

/// What a file's references can point at.
pub(super) struct Names<'a> {
    squares: &'a [Square],
    /// The first square of each name, and whether another shares it.
    square_by_name: FxHashMap<&'a str, (SquareId, bool)>,
    groups: Lookup<'a>,
    decks: Lookup<'a>,
    /// Whether `jail.square` is written, be it right or wrong.
    has_jail: bool,
    /// A faulty `size` or `squares` leaves the board unknown, and references cannot be judged.
    board_is_known: bool,
    /// Those of the effects that have been read.
    pub(super) choices: RefCell<TiVec<ChoiceId, Vec<ChoiceOption>>>,
}

struct Lookup<'a> {
    names: Vec<&'a str>,
    index: FxHashMap<&'a str, usize>,
}

impl<'a> Lookup<'a> {
    fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<&str> = names.collect();
        Self { index: names.iter().copied().zip(0..).collect(), names }
    }

    fn find<Id: From<usize>>(&self, noun: &str, node: &Node, sources: &mut Sources) -> Option<Id> {
        let name = node.as_text()?;
        let found = self.index.get(name).copied();
        if found.is_none() {
            let help = sources.has_room().then(|| suggestion(name, self.names.iter().copied()));
            let message = format!("there is no {noun} {}", quoted(name));
            sources.error(node.place, message, help.unwrap_or_default());
        }
        found.map(Id::from)
    }
}

impl<'a> Names<'a> {
    pub(super) fn new(
        root: &'a Node,
        squares: &'a TiSlice<SquareId, Square>,
        groups: &'a TiSlice<GroupId, Group>,
    ) -> Self {
        let mut square_by_name = FxHashMap::default();
        for (index, square) in
            squares.iter_enumerated().filter(|(_, square)| !square.name.is_empty())
        {
            let entry = square_by_name.entry(square.name.as_str());
            entry.and_modify(|(_, shared)| *shared = true).or_insert((index, false));
        }
        let decks = root.get("decks").map_or(&[][..], Node::entries);
        let is_sound = |key| !root.get(key).is_some_and(Node::is_rejected);
        Self {
            squares: &squares.raw,
            square_by_name,
            groups: Lookup::new(groups.iter().map(|group| group.name.as_str())),
            decks: Lookup::new(decks.iter().map(|entry| entry.key.as_str())),
            has_jail: root.get("jail.square").is_some() || !is_sound("jail"),
            board_is_known: root.get("squares").is_some()
                && is_sound("squares")
                && is_sound("size"),
            choices: RefCell::default(),
        }
    }

    pub(super) fn square(&self, node: &Node, sources: &mut Sources) -> Option<SquareId> {
        let last = self.squares.len() - 1;
        let (message, help) = match &node.value {
            _ if !self.board_is_known => return None,
            Value::Integer(index) if *index as usize <= last => {
                return Some(SquareId::new(*index as usize));
            }
            Value::Integer(index) => {
                (format!("there is no square {index}"), format!("the squares run from 0 to {last}"))
            }
            Value::Text(name) => match self.square_by_name.get(name.as_str()) {
                Some(&(index, false)) => return Some(index),
                _ if !sources.has_room() => Default::default(),
                Some(_) => {
                    let shared = (0..=last).filter(|&at| self.squares[at].name == *name);
                    let help = format!("give an index instead: {}", choices(shared));
                    (format!("several squares are called {}", quoted(name)), help)
                }
                None => {
                    let names = self.squares.iter().map(|square| square.name.as_str());
                    let help = match name.parse::<u32>() {
                        Ok(_) => "write an index without quotes".to_owned(),
                        Err(_) => suggestion(name, names.filter(|name| !name.is_empty())),
                    };
                    (format!("there is no square {}", quoted(name)), help)
                }
            },
            _ => return None,
        };
        sources.error(node.place, message, help);
        None
    }

    pub(super) fn find_deck(&self, node: &Node, sources: &mut Sources) -> Option<DeckId> {
        self.decks.find("deck", node, sources)
    }

    /// Reports `node`, which sends a player to jail, if the rules have none.
    pub(super) fn require_jail(&self, node: &Node, sources: &mut Sources) {
        if !self.has_jail {
            let help = "say where jailed tokens stand, with `square` under [jail]";
            sources.error(node.place, "this jails a player, but there is no `jail.square`", help);
        }
    }

    /// The effect of a square or a card. A faulty part is reported and left out.
    pub(super) fn effect(&self, table: &Node, sources: &mut Sources) -> Effect {
        let mut effect = Effect::default();
        let mut first_action = None;
        for Entry { key, key_place, node } in table.entries() {
            let action = match (key.as_str(), &node.value) {
                (_, Value::Rejected) => continue,
                ("advance_to", _) => self.square(node, sources).map(EffectAction::AdvanceTo),
                ("jump_to", _) => self.square(node, sources).map(EffectAction::JumpTo),
                ("move_by", Value::Integer(steps)) => Some(EffectAction::MoveBy(*steps as i32)),
                ("move_by", _) => Some(EffectAction::RepeatThrow),
                ("swap_with", _) => {
                    let is_leader = node.as_text() == Some("leader");
                    Some(EffectAction::SwapWith(if is_leader {
                        Rival::Leader
                    } else {
                        Rival::Last
                    }))
                }
                ("choose", _) => self.choice(node, sources).map(EffectAction::Choose),
                ("advance_to_next", _) if self.board_is_known => self
                    .groups
                    .find("square in a group", node, sources)
                    .map(EffectAction::AdvanceToNext),
                ("draw", _) => self.find_deck(node, sources).map(EffectAction::Draw),
                ("go_to_jail", Value::Flag(true)) => {
                    self.require_jail(node, sources);
                    Some(EffectAction::GoToJail)
                }
                _ => continue,
            };
            if let Some(first) = first_action {
                let message = format!("`{key}` cannot stand beside `{first}`");
                sources.error(
                    *key_place,
                    message,
                    "keep one: only money, `miss_turns`, `roll_again` and `reverse_order` combine with other effects",
                );
                effect.action = EffectAction::Stay;
            } else {
                first_action = Some(key);
                effect.action = action.unwrap_or_default();
            }
        }
        if let (Some(first), Some(_)) = (first_action, table.get("price")) {
            let help = "a token must rest on a deed: move the effect to another square";
            sources.error(table.place_of(first), format!("a deed cannot have `{first}`"), help);
        }
        let action = first_action.map(String::as_str);
        if table.flag("chain") == Some(false) {
            effect.ends_chain = is_move(action);
            if !effect.ends_chain {
                let help = "it applies where the same effect's move arrives, so add a move";
                sources.warn(table.place_of("chain"), "`chain` has no effect", help);
            }
        }
        effect.ops = ops(table, self.special_op(table, action, sources));
        if effect.turns_to_miss() > 0 && effect.ops.contains(&Op::RollAgain) {
            let help = "a missed turn beats any reason to roll again";
            sources.warn(table.place_of("roll_again"), "`roll_again` has no effect", help);
        }
        effect
    }

    fn choice(&self, list: &Node, sources: &mut Sources) -> Option<ChoiceId> {
        if !(2..=limits::OPTIONS).contains(&list.items().len()) {
            let message = format!("`choose` takes 2 to {} options", limits::OPTIONS);
            sources.error(list.place, message, "`{}` is the option to do nothing");
            return None;
        }
        let option = |node: &Node| ChoiceOption {
            text: node.text("text").unwrap_or_default().to_owned(),
            effect: self.effect(node, sources),
        };
        let options = list.items().iter().map(option).collect();
        Some(self.choices.borrow_mut().push_and_get_key(options))
    }

    /// The one operation of an effect that involves deeds, other players or a way out of a payment.
    fn special_op(&self, table: &Node, action: Option<&str>, sources: &mut Sources) -> Option<Op> {
        let mut found: Option<(&str, Op)> = None;
        let [pay, collect] = ["pay", "collect"].map(|key| table.integer(key).unwrap_or(0));
        for Entry { key, key_place, node } in
            table.entries().iter().filter(|e| !e.node.is_rejected())
        {
            let number = node.as_integer().unwrap_or(0);
            let charge = |building| node.integer(building).unwrap_or(0);
            let is_richest = node.as_text() == Some("richest");
            let player = Payee::Player(if is_richest { Rank::Richest } else { Rank::Poorest });
            let pay_or = |instead| Op::PayOr { amount: pay, instead };
            let op = match key.as_str() {
                "pay_to" => Op::Pay { amount: pay, to: player },
                "collect_from" => Op::Collect { amount: collect, from: player },
                "pay_each" => Op::Pay { amount: number, to: Payee::EachPlayer },
                "collect_each" => Op::Collect { amount: number, from: Payee::EachPlayer },
                "repairs" => Op::Repairs { house: charge("house"), hotel: charge("hotel") },
                "get_out_of_jail" if table.flag(key) == Some(true) => Op::KeepJailCard,
                "rent_times" => Op::Surcharge(Surcharge::Times(number as u32)),
                "rent_throw" => Op::Surcharge(Surcharge::Throw(number as u32)),
                "or_draw" => pay_or(Alternative::Draw(self.find_deck(node, sources)?)),
                "or_percent" => pay_or(Alternative::OfAssets(number as u32)),
                _ => continue,
            };
            let clash = action.or(table.get("price").map(|_| "price")).filter(|_| key == "or_draw");
            let missing = amount_key(op).filter(|&needed| table.get(needed).is_none());
            if let Some(other) = found.map(|(first, _)| first).or(clash) {
                let message = format!("`{key}` cannot stand beside `{other}`");
                sources.error(*key_place, message, "keep one");
            } else if let Some(missing) = missing {
                let is_a_choice = matches!(op, Op::PayOr { .. });
                let what = if is_a_choice { "a `pay` to choose from" } else { "an amount" };
                let message = format!("`{key}` needs {what}");
                sources.error(*key_place, message, format!("add `{missing}`"));
            } else if matches!(op, Op::Surcharge(_)) && !is_move(action) {
                let help = "it applies where the same effect's move arrives, so add a move";
                sources.warn(*key_place, format!("`{key}` has no effect"), help);
            } else {
                found = Some((key, op));
            }
        }
        found.map(|(_, op)| op)
    }

    pub(super) fn deck(&self, entry: &Entry, sources: &mut Sources) -> Deck {
        let order = match entry.node.text("order") {
            Some("cycle") => DeckOrder::Cycle,
            Some("shuffle") => DeckOrder::Shuffle,
            Some("reshuffle") => DeckOrder::Reshuffle,
            _ => DeckOrder::Random,
        };
        let written = entry.node.get("cards").map_or(&[][..], Node::items);
        let cards = written.iter().map(|card| Card {
            text: card.text("text").unwrap_or_default().to_owned(),
            copies: card.integer("copies").unwrap_or(1) as u32,
            effect: self.effect(card, sources),
        });
        Deck { name: entry.key.clone(), order, cards: cards.filter(|c| c.copies > 0).collect() }
    }
}

/// Whether the action under this key takes the token to a square, where it arrives.
fn is_move(action: Option<&str>) -> bool {
    matches!(action, Some("advance_to" | "advance_to_next" | "move_by" | "jump_to"))
}

/// The key whose amount a special operation takes, in place of the bank.
fn amount_key(op: Op) -> Option<&'static str> {
    match op {
        Op::Pay { to: Payee::Player(_), .. } | Op::PayOr { .. } => Some("pay"),
        Op::Collect { from: Payee::Player(_), .. } => Some("collect"),
        _ => None,
    }
}

/// The operations of an effect, in the order in which they happen.
fn ops(table: &Node, special: Option<Op>) -> Box<[Op]> {
    let number = |key| table.integer(key).filter(|&number| number > 0);
    let flag = |key| table.flag(key) == Some(true);
    let special_for = |key| special.filter(|&op| amount_key(op) == key);
    let pay = number("pay").map(|amount| Op::Pay { amount, to: Payee::Bank });
    let collect = number("collect").map(|amount| Op::Collect { amount, from: Payee::Bank });
    let ops = [
        special_for(None),
        special_for(Some("pay")).or(pay),
        special_for(Some("collect")).or(collect),
        number("miss_turns").map(|turns| Op::MissTurns(turns as u16)),
        flag("roll_again").then_some(Op::RollAgain),
        flag("reverse_order").then_some(Op::ReverseOrder),
    ];
    ops.into_iter().flatten().collect()
}
