//! The outcomes that a roll can wait for, with their chances. Every chain takes its edges from here.

use std::collections::VecDeque;

use dashu_ratio::RBig;
use typed_index_collections::TiVec;

use super::linear::Scalar;
use crate::error::{Error, Result};
use crate::ids::DeckId;
use crate::rules::{DeckOrder, Rules, Throw};
use crate::turn::{Next, Outcome};

/// A `cycle` deck's cards, and the value of its digit in the number that holds all decks' places.
struct Cycle {
    pile: Vec<u32>,
    unit: u64,
}

pub(crate) struct Outcomes<'a> {
    rules: &'a Rules,
    pub(crate) throws: Vec<(Throw, RBig)>,
    /// The cycle of each deck whose place is part of the state.
    cycles: TiVec<DeckId, Option<Cycle>>,
    /// In how many ways the decks' places combine.
    pub(crate) place_count: u64,
    /// Whether a choice has an outcome for each option, and not only for the first.
    pub(crate) has_all_options: bool,
    /// The chances that take the place of the decks', in a chain whose states others have listed.
    pub(super) listed: Option<Vec<Vec<RBig>>>,
}

/// The chance of each outcome, as numbers of one type.
pub(crate) struct Chances<T> {
    throws: Vec<T>,
    decks: TiVec<DeckId, Vec<T>>,
    certain: [T; 1],
}

impl<T> Chances<T> {
    /// The chances of what a token waits for, in the order in which the outcomes are numbered.
    #[inline]
    pub(crate) fn of(&self, next: Next) -> &[T] {
        match next {
            Next::Rest(_) => &self.throws,
            Next::Card(deck, _) => &self.decks[deck],
            Next::Choice(..) => &self.certain,
        }
    }
}

impl<'a> Outcomes<'a> {
    /// `cycle` decks keep their order if `in_order`. The other orders are always taken as random.
    pub(crate) fn new(
        rules: &'a Rules,
        throws: Vec<(Throw, RBig)>,
        in_order: bool,
    ) -> Result<Self> {
        let mut place_count = 1u64;
        let mut cycles = TiVec::new();
        let used = rules.decks_in_use();
        for (id, deck) in rules.decks.iter_enumerated() {
            // The order of a deck with one kind of card cannot matter.
            let counts = used.contains(&id)
                && in_order
                && deck.order == DeckOrder::Cycle
                && deck.cards.len() > 1;
            cycles.push(counts.then(|| Cycle { pile: deck.pile().collect(), unit: place_count }));
            if counts {
                place_count = place_count.checked_mul(deck.size().into()).ok_or_else(|| {
                    Error::too_large("the places in the `cycle` decks combine in over 10^19 ways")
                })?;
            }
        }
        Ok(Self { rules, throws, cycles, place_count, has_all_options: false, listed: None })
    }

    pub(crate) fn count(&self, next: Next) -> usize {
        match next {
            Next::Rest(_) => self.throws.len(),
            Next::Card(deck, _) if self.cycles[deck].is_none() => {
                self.rules.decks[deck].cards.len()
            }
            Next::Choice(choice, _) if self.has_all_options => self.rules.choices[choice].len(),
            Next::Card(..) | Next::Choice(..) => 1,
        }
    }

    /// The outcome of this number. A `cycle` deck goes on to its next place.
    #[inline(always)]
    pub(crate) fn take(&self, next: Next, number: usize, places: &mut u64) -> Outcome {
        match next {
            Next::Rest(_) => Outcome::Throw(self.throws[number].0),
            Next::Choice(choice, roll) => Outcome::Option { roll, choice, option: number as u32 },
            Next::Card(deck, roll) => {
                let mut card = number as u32;
                if let Some(Cycle { pile, unit }) = &self.cycles[deck] {
                    let size = pile.len() as u64;
                    let place = *places / unit % size;
                    card = pile[place as usize];
                    *places = *places - place * unit + (place + 1) % size * unit;
                }
                Outcome::Card { roll, deck, card }
            }
        }
    }

    /// The number that holds the places of all decks, from the latest cards that each has given.
    pub(crate) fn places_after<'s>(&self, seen: impl Iterator<Item = &'s VecDeque<u32>>) -> u64 {
        let place = |(cycle, seen): (&Option<Cycle>, &VecDeque<u32>)| {
            let Cycle { pile, unit } = cycle.as_ref()?;
            let follows = |&place: &usize| pile[place..].iter().chain(&pile[..place]).eq(seen);
            let place = Some(seen.len()).filter(|&drawn| drawn < pile.len());
            Some(place.or_else(|| (0..pile.len()).find(follows))? as u64 * unit)
        };
        self.cycles.iter().zip(seen).filter_map(place).sum()
    }

    /// The place of the next card in each `cycle` deck whose order matters.
    pub(crate) fn deck_places(&self, places: u64) -> impl Iterator<Item = u64> {
        self.cycles.iter().flatten().map(move |cycle| places / cycle.unit % cycle.pile.len() as u64)
    }

    pub(crate) fn chances<T: Scalar>(&self) -> Chances<T> {
        let decks = self.rules.decks.iter().zip(&self.cycles).map(|(deck, cycle)| {
            let size = deck.size();
            let share = |copies: u32| T::from(copies) / T::from(size);
            match cycle {
                Some(_) => vec![T::from(1)],
                None => deck.cards.iter().map(|card| share(card.copies)).collect(),
            }
        });
        let throws = self.throws.iter().map(|(_, chance)| T::from_fraction(chance));
        let decks = match &self.listed {
            Some(all) => {
                all.iter().map(|chances| chances.iter().map(T::from_fraction).collect()).collect()
            }
            None => decks.collect(),
        };
        Chances { throws: throws.collect(), decks, certain: [T::from(1)] }
    }
}
