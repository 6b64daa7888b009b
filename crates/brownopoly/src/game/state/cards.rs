//! What the players know of the cards: who holds which, and which have been seen.

use std::collections::VecDeque;

use crate::ids::{DeckId, Seat};
use crate::random::Random;
use crate::rules::{DeckOrder, Rules};
use crate::turn::Decks;

/// A card that a player has, and that is out of its deck meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HeldCard {
    pub(crate) holder: Seat,
    pub(crate) deck: DeckId,
    pub(crate) card: u32,
}

#[derive(Debug)]
pub(crate) struct KnownCards {
    /// Those that free from jail, in the order in which they were drawn.
    pub(crate) held: Vec<HeldCard>,
    /// Those with `keep`, sorted.
    pub(crate) kept: Vec<HeldCard>,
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
        Self { held: Vec::new(), kept: Vec::new(), piles: piles.collect() }
    }

    pub(crate) fn held_by(&self, seat: Seat) -> usize {
        self.held.iter().filter(|card| card.holder == seat).count()
    }

    pub(crate) fn hand(&self, seat: Seat) -> impl Iterator<Item = HeldCard> {
        self.kept.iter().copied().filter(move |card| card.holder == seat)
    }

    pub(crate) fn out_of_decks(&self) -> impl Iterator<Item = &HeldCard> {
        self.held.iter().chain(&self.kept)
    }

    /// How many copies of a card no player has.
    pub(crate) fn copies_left(&self, rules: &Rules, deck: DeckId, card: u32) -> u32 {
        let out = self.out_of_decks().filter(|it| (it.deck, it.card) == (deck, card)).count();
        rules.card(deck, card).copies - out as u32
    }

    /// The cards that may come next from a deck, as far as the players know, each with its copies.
    pub(crate) fn next_cards(&self, rules: &Rules, deck: DeckId) -> Vec<(u32, u32)> {
        let KnownPile { order, size, ref seen } = self.piles[deck.index()];
        let has_run_out = seen.len() == size;
        if has_run_out && matches!(order, DeckOrder::Cycle | DeckOrder::Shuffle) {
            return seen.front().map(|&card| (card, 1)).into_iter().collect();
        }
        let cards = 0..rules.decks[deck].cards.len() as u32;
        let mut all = Vec::from_iter(cards.map(|card| (card, self.copies_left(rules, deck, card))));
        seen.iter().filter(|_| !has_run_out).for_each(|&card| all[card as usize].1 -= 1);
        all.retain(|&(_, copies)| copies > 0);
        all.truncate(if order == DeckOrder::Cycle { 1 } else { usize::MAX });
        all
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
    pub(crate) fn hold(&mut self, card: HeldCard) {
        self.piles[card.deck.index()].take_out();
        self.held.push(card);
    }

    /// Puts such a card into a player's hand.
    pub(crate) fn keep(&mut self, card: HeldCard) {
        self.piles[card.deck.index()].take_out();
        self.kept.insert(self.kept.partition_point(|other| *other < card), card);
    }

    /// Puts a card of a player's hand back.
    pub(crate) fn give_up(&mut self, card: HeldCard) {
        if let Ok(at) = self.kept.binary_search(&card) {
            self.piles[card.deck.index()].put_back(self.kept.remove(at).card);
        }
    }

    /// Puts back the card at a place in `held`.
    pub(crate) fn put_back(&mut self, at: usize) -> HeldCard {
        let card = self.held.remove(at);
        self.piles[card.deck.index()].put_back(card.card);
        card
    }

    /// What was stored of the cards, unless the decks do not have them all.
    pub(crate) fn restore(
        rules: &Rules,
        [held, kept]: [&[HeldCard]; 2],
        seen: &[Vec<u32>],
    ) -> Option<Self> {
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
        for &card in kept {
            take(card.deck.index(), card.card)?;
            known.keep(card);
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
            let held = self.out_of_decks().filter(|held| held.deck == id).map(|held| held.card);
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
        for held in self.out_of_decks() {
            decks.withhold(held.deck, held.card);
        }
        for (deck, pile) in rules.decks.keys().zip(&self.piles) {
            // Taking out the first of several copies would leave the others low in the pile.
            let lacks_a_copy =
                |held: &HeldCard| held.deck == deck && rules.card(deck, held.card).copies > 1;
            if !pile.seen.is_empty() || self.out_of_decks().any(lacks_a_copy) {
                decks.mark_as_drawn(deck, &pile.seen);
            }
        }
    }
}

impl KnownPile {
    fn take_out(&mut self) {
        self.seen.pop_back();
        self.size -= 1;
    }

    fn put_back(&mut self, card: u32) {
        self.size += 1;
        self.put_under(card);
    }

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
        Self { held: self.held.clone(), kept: self.kept.clone(), piles: self.piles.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.held.clone_from(&source.held);
        self.kept.clone_from(&source.kept);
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
