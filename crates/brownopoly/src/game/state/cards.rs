//! What the players know of the cards: who holds which, and which have been seen.

use std::collections::VecDeque;

use crate::ids::{DeckId, Seat};
use crate::random::Random;
use crate::rules::{DeckOrder, Rules};
use crate::turn::Decks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct JailCard {
    pub(crate) holder: Seat,
    pub(crate) deck: DeckId,
    pub(crate) card: u32,
}

#[derive(Debug)]
pub(crate) struct KnownCards {
    /// In the order in which they were drawn.
    pub(crate) held: Vec<JailCard>,
    piles: Vec<KnownPile>,
}

#[derive(Debug)]
struct KnownPile {
    order: DeckOrder,
    /// The number of the deck's cards that no player holds.
    size: usize,
    /// Those that have gone under the pile, or to its discards, with the earliest first.
    seen: VecDeque<u32>,
}

impl KnownCards {
    pub(crate) fn new(rules: &Rules) -> Self {
        let piles = rules.decks.iter().map(|deck| KnownPile {
            order: deck.order,
            size: deck.size() as usize,
            seen: VecDeque::new(),
        });
        Self { held: Vec::new(), piles: piles.collect() }
    }

    pub(crate) fn held_by(&self, seat: Seat) -> usize {
        self.held.iter().filter(|card| card.holder == seat).count()
    }

    pub(crate) fn seen(&self) -> impl Iterator<Item = &VecDeque<u32>> {
        self.piles.iter().map(|pile| &pile.seen)
    }

    /// Notes the card that was on top of a deck. It goes back unless it is then held.
    #[inline]
    pub(crate) fn note_draw(&mut self, deck: DeckId, card: u32) {
        let pile = &mut self.piles[deck.index()];
        if pile.seen.len() == pile.size {
            if pile.order == DeckOrder::Reshuffle {
                pile.seen.clear();
            } else {
                pile.seen.pop_front();
            }
        }
        pile.put_under(card);
    }

    /// Gives a player the card that was drawn last, or any if none has been drawn.
    pub(crate) fn hold(&mut self, card: JailCard) {
        let pile = &mut self.piles[card.deck.index()];
        pile.seen.pop_back();
        pile.size -= 1;
        self.held.push(card);
    }

    /// Puts back the card at a place in `held`.
    pub(crate) fn put_back(&mut self, at: usize) -> JailCard {
        let card = self.held.remove(at);
        let pile = &mut self.piles[card.deck.index()];
        pile.size += 1;
        pile.put_under(card.card);
        card
    }

    /// What was stored of the cards, unless the decks do not have them all.
    pub(crate) fn restore(rules: &Rules, held: &[JailCard], seen: &[Vec<u32>]) -> Option<Self> {
        let mut known = Self::new(rules);
        let mut copies: Vec<Vec<u32>> = rules
            .decks
            .iter()
            .map(|deck| deck.cards.iter().map(|card| card.copies).collect())
            .collect();
        let mut take = |deck: usize, card: u32| {
            let left = copies.get_mut(deck)?.get_mut(card as usize)?;
            left.checked_sub(1).map(|fewer| *left = fewer)
        };
        for &card in held {
            take(card.deck.index(), card.card)?;
            known.hold(card);
        }
        for (deck, cards) in seen.iter().enumerate() {
            for &card in cards {
                take(deck, card)?;
                known.piles[deck].put_under(card);
            }
        }
        Some(known)
    }

    /// Whether stored decks have all the cards that nobody holds, with those that were seen in their places.
    pub(crate) fn agree_with(&self, rules: &Rules, decks: &Decks) -> bool {
        rules.decks.iter_enumerated().zip(&self.piles).all(|((id, deck), pile)| {
            let held = self.held.iter().filter(|held| held.deck == id).map(|held| held.card);
            let mut all: Vec<u32> = decks.cards(id).iter().copied().chain(held).collect();
            all.sort_unstable();
            let (drawn, undrawn) = decks.drawn_and_undrawn(id);
            let from_the_bottom = drawn.iter().rev().chain(undrawn.iter().rev());
            let are_all_discards =
                pile.order != DeckOrder::Reshuffle || pile.seen.len() == drawn.len();
            deck.pile().eq(all)
                && are_all_discards
                && from_the_bottom.take(pile.seen.len()).eq(pile.seen.iter().rev())
        })
    }

    /// Makes decks fit all that is known, and leaves the rest to chance.
    pub(crate) fn arrange(&self, decks: &mut Decks, rules: &Rules, random: &mut Random) {
        decks.renew(rules, random);
        for held in &self.held {
            decks.withhold(held.deck, held.card);
        }
        for (deck, pile) in rules.decks.keys().zip(&self.piles) {
            // Taking out the first of several copies would leave the others low in the pile.
            let lacks_a_copy =
                |held: &JailCard| held.deck == deck && rules.card(deck, held.card).copies > 1;
            if !pile.seen.is_empty() || self.held.iter().any(lacks_a_copy) {
                decks.mark_as_drawn(deck, &pile.seen);
            }
        }
    }
}

impl KnownPile {
    #[inline]
    fn put_under(&mut self, card: u32) {
        // Such a deck has no memory.
        if self.order != DeckOrder::Random {
            self.seen.push_back(card);
        }
    }
}

// By hand, so that `clone_from` keeps the memory of the lists.
impl Clone for KnownCards {
    fn clone(&self) -> Self {
        Self { held: self.held.clone(), piles: self.piles.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.held.clone_from(&source.held);
        self.piles.clone_from(&source.piles);
    }
}

impl Clone for KnownPile {
    fn clone(&self) -> Self {
        Self { seen: self.seen.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.order = source.order;
        self.size = source.size;
        self.seen.clone_from(&source.seen);
    }
}
