//! Mistakes about decks and cards.

use std::collections::BTreeSet;

use super::{Catalogue, Subject};
use crate::diagnose::model::ModelDraft;
use crate::diagnose::turn_mistakes::NoChain;
use crate::ids::{DeckId, SquareId};
use crate::rules::{Card, Deck, Effect, EffectAction, Rules};
use crate::text::{listed, quoted};

/// Copies in all when a deck's rate is set to a fitted number.
const FINE_GRAIN: f64 = 1e8;

pub(super) fn described(rules: &Rules, action: EffectAction) -> String {
    match action {
        EffectAction::Stay => "stay".to_owned(),
        EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) => {
            format!("go to {}", rules.label(square))
        }
        EffectAction::AdvanceToNext(group) => {
            format!("go to the next {}", rules.groups[group].name)
        }
        EffectAction::MoveBy(steps) => {
            format!("go {} {}", if steps < 0 { "back" } else { "forwards" }, steps.abs())
        }
        EffectAction::RepeatThrow => "move by the throw again".to_owned(),
        EffectAction::Choose(_) => "choose".to_owned(),
        EffectAction::SwapWith(_) => "change places".to_owned(),
        EffectAction::GoToJail => "go to jail".to_owned(),
        EffectAction::Draw(deck) => format!("draw from {}", rules.decks[deck].name),
    }
}

fn decks(rules: &Rules) -> impl Iterator<Item = (DeckId, &Deck)> {
    rules.decks_in_use().into_iter().map(|deck| (deck, &rules.decks[deck]))
}

fn moves(card: &Card) -> bool {
    card.effect.action != EffectAction::Stay
}

/// The cards of a deck that move the token, each with its index.
fn moving_cards(deck: &Deck) -> impl Iterator<Item = (usize, &Card)> {
    deck.cards.iter().enumerate().filter(|(_, card)| moves(card))
}

fn copies(deck: &Deck, test: impl Fn(&Card) -> bool) -> u32 {
    deck.cards.iter().filter(|card| test(card)).map(|card| card.copies).sum()
}

fn card(action: EffectAction, copies: u32) -> Card {
    Card { text: String::new(), copies, effect: Effect { action, ..Effect::default() } }
}

fn squares_of(rules: &Rules, deck: DeckId) -> impl Iterator<Item = SquareId> {
    let draw = EffectAction::Draw(deck);
    rules.squares.keys().filter(move |&square| rules.effects[square].action == draw)
}

pub(super) fn swapped(rules: &Rules, catalogue: &mut Catalogue) {
    let some = || decks(rules).take(6);
    for (a, b) in some().flat_map(|a| some().map(move |b| (a, b))).filter(|(a, b)| a.0 < b.0) {
        let [one, other] = [a, b].map(|(_, deck)| quoted(&deck.name));
        let [first, second] = [a, b].map(|(number, _)| EffectAction::Draw(number));
        let should = format!("{one} is drawn on squares {}", listed(squares_of(rules, a.0)));
        let does =
            format!("draws from {one} where it should draw from {other}, and the other way round");
        catalogue.entry("decks-swapped", Subject::Decks, should).add(1.0, does, move |model| {
            for action in model.rules.effects.iter_mut().map(|effect| &mut effect.action) {
                if *action == first {
                    *action = second;
                } else if *action == second {
                    *action = first;
                }
            }
        });
    }
}

pub(super) fn chaining(rules: &Rules, catalogue: &mut Catalogue) {
    if decks(rules).next().is_none() {
        return;
    }
    let should = "a token that a card moves meets the effects of its new square";
    let mut entry = catalogue.entry("no-chain", Subject::Chaining, should);
    for (missed, weight, does) in [
        (NoChain::Anything, 1.0, "does nothing more after a card has moved the token"),
        (
            NoChain::Draws,
            0.5,
            "draws no second card when a card moves the token onto a card square",
        ),
    ] {
        entry.add(weight, does, move |model| model.turn_mistakes.no_chain = Some(missed));
    }
}

pub(super) fn unused(rules: &Rules, catalogue: &mut Catalogue) {
    let moving: Vec<DeckId> =
        decks(rules).filter(|(_, deck)| deck.cards.iter().any(moves)).map(|it| it.0).collect();
    let each = moving.iter().take(6).map(|&deck| vec![deck]);
    for unused in each.chain((moving.len() > 1).then(|| moving.clone())) {
        let names = listed(unused.iter().map(|&deck| quoted(&rules.decks[deck].name)));
        let mut entry =
            catalogue.entry("deck-unused", Subject::Decks, "some of those cards move the token");
        entry.add(unused.len() as f64, format!("plays no cards from {names}"), move |model| {
            for effect in model.rules.effects.iter_mut() {
                if matches!(effect.action, EffectAction::Draw(deck) if unused.contains(&deck)) {
                    effect.action = EffectAction::Stay;
                }
            }
        });
    }
}

pub(super) fn rates(rules: &Rules, catalogue: &mut Catalogue) {
    let moving = |deck: &Deck| copies(deck, moves);
    for (number, deck) in decks(rules).filter(|(_, deck)| moving(deck) > 0) {
        let should = format!("{} of its {} cards do so", moving(deck), deck.size());
        let mut entry = catalogue.entry("deck-rate", Subject::Rate(number), should);
        let does = format!("moves the token on {{}} of its draws from {}", quoted(&deck.name));
        let name = deck.name.clone();
        let change = move |model: &mut ModelDraft, rate: f64| {
            for deck in model.rules.decks.iter_mut().filter(|deck| deck.name == name) {
                let scale = rate * FINE_GRAIN / f64::from(moving(deck).max(1));
                deck.cards.retain(moves);
                deck.cards
                    .iter_mut()
                    .for_each(|card| card.copies = (f64::from(card.copies) * scale).round() as u32);
                deck.cards
                    .push(card(EffectAction::Stay, ((1.0 - rate) * FINE_GRAIN).round() as u32));
            }
        };
        entry.push(1.0, does, f64::from(moving(deck)) / f64::from(deck.size()), Box::new(change));
    }
}

/// A random range that is off by one is so for every deck.
pub(super) fn sizes(rules: &Rules, catalogue: &mut Catalogue) {
    let sizes =
        listed(decks(rules).map(|(_, it)| format!("{} has {}", quoted(&it.name), it.size())));
    let has_blank = |deck: &Deck| deck.cards.iter().any(|card| !moves(card));
    if decks(rules).count() < 2 || !decks(rules).all(|(_, deck)| has_blank(deck)) {
        return;
    }
    let mut entry = catalogue.entry("deck-rate", Subject::DeckSizes, sizes);
    for (change, way) in [(1, "more"), (-1, "fewer")] {
        let totals =
            BTreeSet::from_iter(decks(rules).map(|it| it.1.size().saturating_add_signed(change)));
        let does = format!(
            "draws as if the decks had {} cards, each with one blank {way}: check whether its random range includes each end",
            listed(totals)
        );
        entry.add(1.0, does, move |model| {
            for deck in &mut model.rules.decks {
                if let Some(blank) = deck.cards.iter_mut().find(|it| !moves(it)) {
                    blank.copies = blank.copies.saturating_add_signed(change);
                }
            }
        });
    }
}

pub(super) fn missing_and_extra(rules: &Rules, catalogue: &mut Catalogue) {
    for (number, deck) in decks(rules) {
        let name = quoted(&deck.name);
        for (at, own) in moving_cards(deck) {
            let says = described(rules, own.effect.action);
            let should = format!("it has {} among its {} cards", own.copies, deck.size());
            let mut entry =
                catalogue.entry("card-missing", Subject::Card(number, at, None), should);
            for lost in if own.copies > 1 { vec![1, own.copies] } else { vec![1] } {
                let which = if lost < own.copies { "one card" } else { "every card" };
                for (blanks, how) in [(lost, "has a blank in place of"), (0, "lacks")] {
                    entry.add(1.0, format!("{how} {which} \"{says}\" in {name}"), move |model| {
                        let cards = &mut model.rules.decks[number].cards;
                        cards[at].copies = cards[at].copies.saturating_sub(lost);
                        cards.push(card(EffectAction::Stay, blanks));
                    });
                }
            }
        }
        let own: Vec<EffectAction> = deck.cards.iter().map(|card| card.effect.action).collect();
        let known = rules.decks.iter().flat_map(moving_cards).map(|(_, card)| card.effect.action);
        let mut extras: Vec<(EffectAction, f64)> = Vec::new();
        let weighed = known.map(|action| (action, if own.contains(&action) { 4.0 } else { 1.0 }));
        for extra in
            weighed.chain(rules.squares.keys().map(|square| (EffectAction::AdvanceTo(square), 0.2)))
        {
            if extras.iter().take(100).all(|other| other.0 != extra.0) {
                extras.push(extra);
            }
        }
        let blank = deck.cards.iter().position(|card| !moves(card));
        for (action, weight) in extras {
            let says = described(rules, action);
            let copies = copies(deck, |card| card.effect.action == action);
            let should = format!("it has {copies} among its {} cards", deck.size());
            let mut entry =
                catalogue.entry("card-extra", Subject::ExtraCard(number, action), should);
            for replaced in [blank, None].into_iter().take(1 + usize::from(blank.is_some())) {
                let how = if replaced.is_some() { ", in place of a blank" } else { "" };
                entry.add(
                    weight,
                    format!("has an extra card \"{says}\" in {name}{how}"),
                    move |model| {
                        let cards = &mut model.rules.decks[number].cards;
                        if let Some(at) = replaced {
                            cards[at].copies = cards[at].copies.saturating_sub(1);
                        }
                        cards.push(card(action, 1));
                    },
                );
            }
        }
    }
}

pub(super) fn targets(rules: &Rules, catalogue: &mut Catalogue) {
    for (number, deck) in decks(rules) {
        for (at, own) in moving_cards(deck) {
            let action = own.effect.action;
            let name = quoted(&deck.name);
            let says = described(rules, action);
            let should = format!("that card says \"{says}\"");
            let mut entry =
                catalogue.entry("card-target", Subject::Card(number, at, None), &should);
            for (wrong, weight) in wrong_targets(rules, action) {
                let does = format!(
                    "plays the card \"{says}\" of {name} as \"{}\"",
                    described(rules, wrong)
                );
                entry.add(weight, does, move |model| {
                    model.rules.decks[number].cards[at].effect.action = wrong
                });
            }
            let EffectAction::AdvanceToNext(group) = action else { continue };
            let members = &rules.groups[group].squares;
            // Each way to choose a square, by how far it is behind the token and ahead of it.
            type Distance = fn(usize, usize) -> usize;
            let choices: [(&str, Distance); 2] = [
                ("the one before", |behind, _| behind),
                ("the nearest one, in either direction", usize::min),
            ];
            for (choice, distance) in choices {
                let steps = |from: SquareId, to: SquareId| rules.track.steps_between(from, to);
                let chosen = |from| {
                    members.iter().min_by_key(|&&to| distance(steps(to, from), steps(from, to)))
                };
                let squares: Vec<(SquareId, SquareId)> = squares_of(rules, number)
                    .filter_map(|from| Some((from, *chosen(from)?)))
                    .collect();
                entry.add(
                    6.0,
                    format!("plays the card \"{says}\" of {name} as \"go to {choice}\""),
                    move |model| {
                        squares.iter().for_each(|&(from, to)| redirect(model, from, number, at, to))
                    },
                );
            }
            for from in squares_of(rules, number).take(12) {
                let right = rules.heading(from, action, 0);
                let should = match rules.track.advance_to_next(from, members) {
                    Some(stop) => format!("from there it leads to {}", rules.label(stop.square)),
                    None => should.clone(),
                };
                let mut entry =
                    catalogue.entry("card-target", Subject::Card(number, at, Some(from)), should);
                for &to in members
                    .iter()
                    .chain([&from])
                    .filter(|&&to| rules.heading(from, EffectAction::AdvanceTo(to), 0) != right)
                {
                    let [start, end] = [from, to].map(|square| rules.label(square));
                    let does = if to == from {
                        format!("leaves the token on {start} when it draws \"{says}\" there")
                    } else {
                        format!("sends the token from {start} to {end} on the card \"{says}\"")
                    };
                    entry.add(1.0, does, move |model| redirect(model, from, number, at, to));
                }
            }
        }
    }
}

fn wrong_targets(rules: &Rules, action: EffectAction) -> Vec<(EffectAction, f64)> {
    let right = match action {
        EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) => Some(square),
        EffectAction::GoToJail => rules.jail.square,
        _ => None,
    };
    let squares = rules.squares.keys().filter(|&square| Some(square) != right);
    let weight = |square: SquareId| {
        if right.is_some_and(|right| right.index().abs_diff(square.index()) == 1) {
            2.0
        } else {
            0.2
        }
    };
    let mut wrong: Vec<(EffectAction, f64)> =
        squares.map(|square| (EffectAction::AdvanceTo(square), weight(square))).collect();
    match action {
        EffectAction::MoveBy(steps) => wrong
            .extend([-steps, steps - 1, steps + 1].map(|steps| (EffectAction::MoveBy(steps), 2.0))),
        EffectAction::AdvanceToNext(own) => {
            let groups = rules.groups.keys().take(12).filter(|&group| group != own);
            wrong.extend(groups.map(|group| (EffectAction::AdvanceToNext(group), 0.5)));
        }
        _ => {}
    }
    wrong
}

/// Changes one card on one square, by giving that square a deck of its own.
fn redirect(model: &mut ModelDraft, from: SquareId, deck: DeckId, at: usize, to: SquareId) {
    let rules = &mut model.rules;
    let EffectAction::Draw(drawn) = rules.effects[from].action else { return };
    let mut own = rules.decks[drawn].clone();
    if own.name == rules.decks[deck].name {
        own.cards[at].effect.action =
            if to == from { EffectAction::Stay } else { EffectAction::AdvanceTo(to) };
        rules.effects[from].action = EffectAction::Draw(rules.decks.next_key());
        rules.decks.push(own);
    }
}
