//! The other boards that a solution may play on, since the problem's picture is lost.

use std::ops::RangeInclusive;

use typed_index_collections::ti_vec;

use super::solution::Misreading;
use crate::ids::SquareId;
use crate::rules::{Effect, EffectAction, Rules};
use crate::text::listed;

/// The sizes that are tried, and so the largest board whose layout is in doubt.
const SIZES: RangeInclusive<usize> = 4..=64;
/// With more special squares than this, there would be too many layouts.
const MAX_SPECIAL_SQUARES: usize = 4;

/// A size of the board, and a place for each of its special squares.
#[derive(Clone, PartialEq)]
struct Layout {
    size: usize,
    places: Vec<usize>,
}

impl Layout {
    fn is_valid(&self) -> bool {
        let is_free = |(at, place): (usize, &usize)| {
            (1..self.size).contains(place) && !self.places[..at].contains(place)
        };
        self.places.iter().enumerate().all(is_free)
    }

    /// Whether it has four equal sides.
    fn is_square(&self) -> bool {
        self.size.is_multiple_of(4)
    }

    /// With one special square moved to `to`. Any that stood there takes its old place.
    fn with_moved(&self, which: usize, to: usize) -> Self {
        let mut places = self.places.clone();
        match places.iter().position(|&place| place == to) {
            Some(other) => places.swap(which, other),
            None => places[which] = to,
        }
        Self { places, ..*self }
    }
}

/// Other sizes and places for the few special squares of a small board.
pub(super) fn layouts(rules: &Rules, all: &mut Vec<Misreading>) {
    let is_special =
        |&square: &SquareId| !rules.effects[square].is_blank() || rules.jail.square == Some(square);
    let specials: Vec<SquareId> = rules.effects.keys().skip(1).filter(is_special).collect();
    let is_simple =
        |effect: &Effect| matches!(effect.action, EffectAction::Stay | EffectAction::GoToJail);
    if specials.len() > MAX_SPECIAL_SQUARES
        || rules.size() > *SIZES.end()
        || !rules.traits.only_moves_forwards
        || rules.traits.tokens_interact
        || !rules.all_effects().all(is_simple)
    {
        return;
    }
    let own = Layout {
        size: rules.size(),
        places: specials.iter().map(|square| square.index()).collect(),
    };
    for (layout, is_common) in alternatives(&own) {
        if layout.is_valid() && layout != own {
            all.push(misreading(rules, &own, layout).paired(is_common));
        }
    }
}

/// Other layouts, each with whether it is common enough to be tried with another misreading.
fn alternatives(own: &Layout) -> Vec<(Layout, bool)> {
    let scaled = SIZES.map(|size| Layout {
        size,
        places: own.places.iter().map(|place| place * size / own.size).collect(),
    });
    let bases: Vec<Layout> = [own.clone()].into_iter().chain(scaled).collect();
    let mut found: Vec<_> = bases.iter().map(|base| (base.clone(), base.is_square())).collect();
    found.extend(SIZES.map(|size| (Layout { size, ..own.clone() }, false)));
    for base in bases.iter().filter(|base| base.size == own.size || base.is_square()) {
        for which in 0..base.places.len() {
            // The well-known board of 40 fits the problem's sample if the tax is on square 12.
            found.extend(
                (1..base.size).map(|to| (base.with_moved(which, to), base.size == 40 && to == 12)),
            );
        }
        for shift in [-1, 1] {
            let places =
                base.places.iter().map(|place| place.saturating_add_signed(shift)).collect();
            found.push((Layout { places, ..*base }, false));
        }
    }
    found
}

fn misreading(rules: &Rules, own: &Layout, layout: Layout) -> Misreading {
    let described = |layout: &Layout| {
        let names = own.places.iter().map(|&place| &rules.squares[SquareId::new(place)].name);
        listed(names.zip(&layout.places).map(|(name, place)| format!("{name} on {place}")))
    };
    let does = format!("plays on a board of {} squares, with {}", layout.size, described(&layout));
    let should = format!("there are {}, with {}", own.size, described(own));
    let own_places = own.places.clone();
    Misreading::new("board-layout", &does, &should).edit(move |draft| {
        let old = std::mem::replace(&mut draft.effects, ti_vec![Effect::default(); layout.size]);
        let jail = draft.jail.square;
        for (&from, &to) in own_places.iter().zip(&layout.places).chain([(&0, &0)]) {
            let [from, to] = [from, to].map(SquareId::new);
            draft.effects[to] = old[from].clone();
            if jail == Some(from) {
                draft.jail.square = Some(to);
            }
        }
    })
}
