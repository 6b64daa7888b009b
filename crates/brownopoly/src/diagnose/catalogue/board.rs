//! Mistakes about the squares, and about what is counted.

use super::cards::described;
use super::{Catalogue, RESTS_ON_IMPOSSIBLE, Subject};
use crate::diagnose::model::ImpossibleCounts;
use crate::ids::SquareId;
use crate::landing::Per;
use crate::rules::{EffectAction, Rules};

pub(super) fn counting(rules: &Rules, catalogue: &mut Catalogue) {
    if rules.doubles.roll_again {
        let mut entry = catalogue.entry(
            "per-turn",
            Subject::Tally,
            "every roll is counted, also one that is followed by another",
        );
        entry.add(1.0, "counts only the square where each turn ends", |model| {
            model.counting.per = Per::Turn
        });
    }
    if rules.jail.square.is_some() {
        let should = "such a throw is a roll too, and ends in jail. That is another way to count, and no bug in the moves";
        catalogue.entry("jail-throws-uncounted", Subject::Tally, should).add(
            1.0,
            "counts nothing for a throw that fails to get out of jail",
            |model| model.counting.skips_jail_throws = true,
        );
    }
    let should = "only the square where the token comes to rest is counted";
    let mut entry = catalogue.entry(RESTS_ON_IMPOSSIBLE, Subject::ImpossibleCounts, should);
    let does = "counts a square on which no token can rest";
    entry.add(1.0, format!("{does}, as well as the one that it is sent on to"), |model| {
        model.counting.impossible_counts = Some(ImpossibleCounts::Extra)
    });
    entry.add(1.0, format!("{does}, in place of the one that it is sent on to"), |model| {
        model.counting.impossible_counts = Some(ImpossibleCounts::Misplaced)
    });
    if !rules.decks_in_use().is_empty() {
        let mut entry = catalogue.entry("every-landing", Subject::ImpossibleCounts, should);
        let does = "counts every square that the token lands on, also one that a card or the square sends it on from";
        entry.add(1.0, does, |model| {
            model.counting.counts_every_landing = true;
            model.counting.impossible_counts = Some(ImpossibleCounts::Extra);
        });
    }
}

pub(super) fn off_by_one(rules: &Rules, catalogue: &mut Catalogue) {
    let track = rules.track;
    let last = track.last();
    let should = format!("the squares are numbered from 0 to {last}");
    let mut entry = catalogue.entry("off-by-one", Subject::Numbering, should);
    for (shift, way) in [(1, "high"), (-1, "low")] {
        entry.add(
            4.0,
            format!("files every count under an index that is one too {way}"),
            move |model| model.counting.shift = shift,
        );
        let does = format!("has its special squares at indices that are one too {way}");
        entry.add(1.0, does, move |model| model.rules.shift_squares(shift));
        let does = format!("sends tokens to indices that are one too {way}");
        entry.add(1.0, does, move |model| {
            model.rules.retarget(|square| track.turned(square, shift))
        });
    }
    if track.is_loop() && rules.size() > 2 {
        entry.add(2.0, format!("wraps round after {last} squares"), |model| {
            model.turn_mistakes.short_lap = true
        });
        let start = rules.label(SquareId::START);
        let should = "the rest of the throw is counted on from there";
        catalogue.entry("stops-at-start", Subject::Numbering, should).add(
            1.0,
            format!("stops the token on {start} whenever a throw takes it past the last square"),
            |model| model.turn_mistakes.stops_at_start = true,
        );
    }
}

pub(super) fn misplaced(rules: &Rules, catalogue: &mut Catalogue) {
    let squares = || rules.squares.keys();
    let action = |square: SquareId| rules.effects[square].action;
    let mut kinds: Vec<EffectAction> = Vec::new();
    for kind in squares().map(action).filter(|&kind| kind != EffectAction::Stay) {
        if !kinds.contains(&kind) && kinds.len() < 8 {
            kinds.push(kind);
        }
    }
    for square in squares() {
        let own = action(square);
        let label = rules.label(square);
        let should = format!("{label} is {}", square_kind(rules, own));
        let mut entry = catalogue.entry("square-misplaced", Subject::Square(square), should);
        for &other in kinds.iter().chain([&EffectAction::Stay]).filter(|&&other| other != own) {
            let weight = match (own, other) {
                (EffectAction::Stay, _) => 0.1,
                (_, EffectAction::Stay) => 4.0,
                _ => 1.0,
            };
            let does = format!("treats {label} as {}", square_kind(rules, other));
            entry.add(weight, does, move |model| model.rules.effects[square].action = other);
        }
        for to in
            squares().filter(|&to| own != EffectAction::Stay && action(to) == EffectAction::Stay)
        {
            let weight = match to.index().abs_diff(square.index()) {
                1 => 2.0,
                2 => 0.5,
                _ => 0.05,
            };
            let does = format!("has the effect of {label} on {} instead", rules.label(to));
            entry.add(weight, does, move |model| model.rules.effects.swap(square, to));
        }
    }
    let Some(jail) = rules.jail.square else { return };
    let mut entry = catalogue.entry(
        "square-misplaced",
        Subject::JailSquare,
        format!("jail is on {}", rules.label(jail)),
    );
    for to in squares().filter(|&to| to != jail) {
        let weight = if to.index().abs_diff(jail.index()) == 1 { 2.0 } else { 0.05 };
        entry.add(weight, format!("has its jail on {}", rules.label(to)), move |model| {
            model.rules.jail.square = Some(to)
        });
    }
}

fn square_kind(rules: &Rules, action: EffectAction) -> String {
    match action {
        EffectAction::Stay => "a plain square".to_owned(),
        _ => format!("a square that says \"{}\"", described(rules, action)),
    }
}
