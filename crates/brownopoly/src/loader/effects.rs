//! Reads the effects of squares and cards.

use super::names::Names;
use super::script::needs_a_script;
use crate::document::{Entry, Node, Sources, Value};
use crate::ids::{ChoiceId, DeckId};
use crate::limits;
use crate::rules::{
    Alternative, Card, ChoiceOption, Deck, DeckOrder, Effect, EffectAction, Op, Payee, Rank, Rival,
    Surcharge,
};

impl Names<'_> {
    /// The effect of a square or a card. A faulty part is reported and left out.
    pub(super) fn effect(&self, table: &Node, sources: &mut Sources) -> Effect {
        if self.has_scripts && (needs_a_script(table) || table.get("choose").is_some()) {
            self.scripted_effect(table, sources)
        } else {
            self.plain_effect(table, sources)
        }
    }

    /// An effect that the interpreter can follow by itself.
    pub(super) fn plain_effect(&self, table: &Node, sources: &mut Sources) -> Effect {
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
                    "keep one: only money, counters, `miss_turns`, `roll_again` and `reverse_order` combine with other effects",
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

    /// Whether a `choose` has a fitting number of options. If not, that is reported.
    pub(super) fn has_options(&self, list: &Node, sources: &mut Sources) -> bool {
        let is_conditional = list.items().iter().any(|option| option.get("only_if").is_some());
        let fits =
            (2 - usize::from(is_conditional)..=limits::OPTIONS).contains(&list.items().len());
        if !fits && !list.is_rejected() {
            let message = format!("`choose` takes 2 to {} options", limits::OPTIONS);
            sources.error(list.place, message, "`{}` is the option to do nothing");
        }
        fits
    }

    fn choice(&self, list: &Node, sources: &mut Sources) -> Option<ChoiceId> {
        if !self.has_options(list, sources) {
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

    pub(super) fn deck(&self, (id, entry): (usize, &Entry), sources: &mut Sources) -> Deck {
        let order = match entry.node.text("order") {
            Some("cycle") => DeckOrder::Cycle,
            Some("shuffle") => DeckOrder::Shuffle,
            Some("reshuffle") => DeckOrder::Reshuffle,
            _ => DeckOrder::Random,
        };
        let written = entry.node.get("cards").map_or(&[][..], Node::items);
        let mut cards = Vec::new();
        for card in written {
            let copies = card.integer("copies").unwrap_or(1) as u32;
            let effect = match (card.get("keep"), card.get("only_if")) {
                (Some(_), _) if copies == 0 => continue,
                (Some(_), _) => {
                    self.kept_effect(card, (DeckId::new(id), cards.len() as u32), sources)
                }
                (None, None) => self.effect(card, sources),
                (None, Some(condition)) => {
                    let help = "for a card that acts at once, write `if` and `then`";
                    sources.error(condition.place, "on a card, `only_if` needs `keep`", help);
                    continue;
                }
            };
            let text = card.text("text").unwrap_or_default().to_owned();
            cards.extend((copies > 0).then_some(Card { text, copies, effect }));
        }
        Deck { name: entry.key.clone(), order, cards }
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
