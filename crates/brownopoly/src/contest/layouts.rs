//! The other boards that a solution may play on, since the problem's picture is lost.

use super::solution::Misreading;
use crate::rules::{Action, Rules};
use crate::text::listed;

/// Other sizes and places for the few special squares of a small board.
pub(super) fn layouts(rules: &Rules, all: &mut Vec<Misreading>) {
    let is_special = |&square: &u32| {
        !rules.effects[square as usize].is_blank() || rules.jail.square == Some(square)
    };
    let specials: Vec<u32> = (1..=rules.last_square()).filter(is_special).collect();
    let is_simple = |action| matches!(action, Action::Stay | Action::GoToJail);
    if specials.len() > 4
        || rules.size() > 64
        || !rules.all_effects().all(|effect| is_simple(effect.action))
    {
        return;
    }
    let own_size = rules.size() as u32;
    let mut bases = vec![(own_size, specials.clone())];
    for size in 4..=64 {
        bases.push((size, specials.iter().map(|square| square * size / own_size).collect()));
    }
    let mut layouts: Vec<(bool, u32, Vec<u32>)> =
        bases.iter().map(|(size, places)| (size % 4 == 0, *size, places.clone())).collect();
    layouts.extend((4..=64).map(|size| (false, size, specials.clone())));
    for (size, places) in bases.iter().filter(|(size, _)| *size == own_size || size % 4 == 0) {
        for (which, to) in (0..places.len()).flat_map(|which| (1..*size).map(move |to| (which, to)))
        {
            let moved = places.iter().enumerate().map(|(at, &place)| match place {
                _ if at == which => to,
                _ if place == to => places[which],
                _ => place,
            });
            layouts.push((*size == 40 && to == 12, *size, moved.collect()));
        }
        layouts.extend([-1, 1].map(|shift| {
            (false, *size, places.iter().map(|place| place.saturating_add_signed(shift)).collect())
        }));
    }
    for (pairs, size, places) in layouts {
        let is_valid = places
            .iter()
            .enumerate()
            .all(|(at, place)| (1..size).contains(place) && !places[..at].contains(place));
        if !is_valid || (size, &places) == (own_size, &specials) {
            continue;
        }
        let described = |places: &[u32]| {
            listed(
                specials.iter().zip(places).map(|(&own, place)| {
                    format!("{} on {place}", rules.squares[own as usize].name)
                }),
                "and",
            )
        };
        let does = format!("plays on a board of {size} squares, with {}", described(&places));
        let should = format!("there are {own_size}, with {}", described(&specials));
        let specials = specials.clone();
        let misreading = Misreading::new("board-layout", &does, &should).edit(move |rules| {
            let old =
                std::mem::replace(&mut rules.effects, vec![Default::default(); size as usize]);
            let jail = rules.jail.square;
            for (&from, &to) in specials.iter().zip(&places).chain([(&0, &0)]) {
                rules.effects[to as usize] = old[from as usize].clone();
                if jail == Some(from) {
                    rules.jail.square = Some(to);
                }
            }
        });
        all.push(misreading.paired(pairs));
    }
}
