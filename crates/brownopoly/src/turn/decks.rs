//! Real decks, for a roll that is played and not solved.

use std::collections::VecDeque;
use std::iter::repeat_n;

use typed_index_collections::TiVec;

use super::meeting::RollEnd;
use super::roll::{self, Next};
use super::sinks::EventSink;
use super::token::Token;
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{DeckId, SquareId};
use crate::limits;
use crate::random::Random;
use crate::rules::{DeckOrder, Rival, Rules, Throw};
use crate::text::{grouped, listed};

/// A roll that draws more cards than this is watched for a loop.
const SHORT_CHAIN: u32 = 8;

/// The decks as they lie on the table.
#[derive(Debug, Default)]
pub(crate) struct Decks {
    piles: TiVec<DeckId, Pile>,
}

#[derive(Debug)]
pub(crate) struct Pile {
    pub(crate) order: DeckOrder,
    pub(crate) cards: Vec<u32>,
    /// The place of the next card. At the end of `cards` the pile has run out.
    pub(crate) place: usize,
    pub(crate) random: Random,
}

// By hand, so that `clone_from` keeps the memory of the lists.
impl Clone for Decks {
    fn clone(&self) -> Self {
        Self { piles: self.piles.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.piles.raw.clone_from(&source.piles.raw);
    }
}

impl Clone for Pile {
    fn clone(&self) -> Self {
        Self { cards: self.cards.clone(), random: self.random.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let cards = std::mem::take(&mut self.cards);
        *self = Self { cards, random: source.random.clone(), ..*source };
        self.cards.clone_from(&source.cards);
    }
}

impl Pile {
    #[inline(always)]
    fn draw(&mut self) -> u32 {
        if self.order == DeckOrder::Random {
            return *self.random.pick(&self.cards);
        }
        if self.place == self.cards.len() {
            self.place = 0;
        }
        if self.order == DeckOrder::Reshuffle {
            // A shuffle made one card at a time, as the cards are drawn.
            let left = (self.cards.len() - self.place) as u32;
            let chosen = self.place + self.random.below(left) as usize;
            self.cards.swap(self.place, chosen);
        }
        self.place += 1;
        self.cards[self.place - 1]
    }
}

impl Decks {
    /// The decks at the start of a game. Each gets a stream of its own from `random`.
    pub(crate) fn new(rules: &Rules, random: &mut Random) -> Self {
        let mut decks = Self::default();
        decks.renew(rules, random);
        decks
    }

    /// Makes these decks new ones, in the memory that they have.
    pub(crate) fn renew(&mut self, rules: &Rules, random: &mut Random) {
        let blank = || Pile {
            order: DeckOrder::Random,
            cards: Vec::new(),
            place: 0,
            random: random.clone(),
        };
        self.piles.resize_with(rules.decks.len(), blank);
        for (pile, deck) in self.piles.iter_mut().zip(&rules.decks) {
            pile.order = deck.order;
            pile.place = 0;
            pile.random = random.split();
            pile.cards.clear();
            deck.pile().for_each(|card| pile.cards.push(card));
            if deck.order == DeckOrder::Shuffle {
                pile.random.shuffle(&mut pile.cards);
            }
        }
    }

    /// Puts the decks back for a new game.
    #[cold]
    pub(crate) fn restart(&mut self) {
        for pile in &mut self.piles {
            pile.place = 0;
            if pile.order == DeckOrder::Shuffle {
                pile.random.shuffle(&mut pile.cards);
            }
        }
    }

    pub(crate) fn piles(&self) -> Vec<Pile> {
        self.piles.raw.clone()
    }

    /// The decks with stored piles, unless those are not of these rules.
    pub(crate) fn from_piles(rules: &Rules, mut piles: Vec<Pile>) -> Option<Self> {
        let mut fit = piles.len() == rules.decks.len();
        for (pile, deck) in piles.iter_mut().zip(&rules.decks) {
            pile.order = deck.order;
            fit &= pile.place <= pile.cards.len();
            fit &= pile.cards.iter().all(|&card| (card as usize) < deck.cards.len());
        }
        fit.then(|| Self { piles: piles.into() })
    }

    /// The next card, unless players hold them all.
    #[inline(always)]
    pub(crate) fn draw(&mut self, deck: DeckId) -> Option<u32> {
        let pile = &mut self.piles[deck];
        if pile.cards.is_empty() { None } else { Some(pile.draw()) }
    }

    /// The next cards of a deck that has no more than 256 different ones.
    pub(crate) fn deal(&mut self, deck: DeckId, cards: &mut [u8]) {
        let pile = &mut self.piles[deck];
        cards.iter_mut().for_each(|card| *card = pile.draw() as u8);
    }

    /// The cards that are in a deck, in no promised order.
    pub(crate) fn cards(&self, deck: DeckId) -> &[u32] {
        &self.piles[deck].cards
    }

    /// A deck's cards in order: those that have been drawn since it last ran out, and the rest.
    pub(crate) fn drawn_and_undrawn(&self, deck: DeckId) -> (&[u32], &[u32]) {
        self.piles[deck].cards.split_at(self.piles[deck].place)
    }

    /// Takes a copy of a card out of its deck: the one drawn last, if it has been drawn.
    pub(crate) fn withhold(&mut self, deck: DeckId, card: u32) {
        let pile = &mut self.piles[deck];
        let drawn = pile.cards[..pile.place].iter().rposition(|&other| other == card);
        if let Some(at) = drawn.or_else(|| pile.cards.iter().position(|&other| other == card)) {
            pile.cards.remove(at);
            pile.place -= usize::from(drawn.is_some());
        }
    }

    /// Puts a card at the bottom of its deck.
    pub(crate) fn put_back(&mut self, deck: DeckId, card: u32) {
        let pile = &mut self.piles[deck];
        pile.cards.insert(pile.place, card);
        pile.place += 1;
    }

    /// Makes a new pile look as if these of its cards had been drawn in this order.
    pub(crate) fn mark_as_drawn(&mut self, deck: DeckId, drawn: &VecDeque<u32>) {
        let pile = &mut self.piles[deck];
        let kinds = pile.cards.iter().max().map_or(0, |&last| last as usize + 1);
        let mut copies = vec![0usize; kinds];
        pile.cards.iter().for_each(|&card| copies[card as usize] += 1);
        drawn.iter().for_each(|&card| copies[card as usize] -= 1);
        pile.cards.clear();
        pile.cards.extend(drawn);
        pile.cards.extend((0..).zip(copies).flat_map(|(card, left)| repeat_n(card, left)));
        pile.place = drawn.len();
        if pile.order == DeckOrder::Shuffle {
            pile.random.shuffle(&mut pile.cards[pile.place..]);
        }
    }

    /// Plays one whole roll, drawing cards and taking each first option until the token rests.
    #[inline(always)]
    pub(crate) fn roll(
        &mut self,
        rules: &Rules,
        token: &mut Token,
        dice: Throw,
        sink: &mut impl EventSink,
    ) -> Result<RollEnd> {
        let from = token.square;
        let mut next = roll::throw(rules, token, dice, sink);
        for _ in 0..SHORT_CHAIN {
            next = match next {
                Next::Rest(swap_with) => return Ok(RollEnd { from, swap_with }),
                Next::Card(deck, roll) => {
                    roll::card(rules, token, roll, deck, self.piles[deck].draw(), sink)
                }
                Next::Choice(..) => break,
            };
        }
        // By value, so that the token can stay in registers on the common path.
        let (rested, swap_with) = self.finish_long_chain(rules, *token, next, sink)?;
        *token = rested;
        Ok(RollEnd { from, swap_with })
    }

    /// Goes on while watching for a loop, by Brent's method.
    #[cold]
    fn finish_long_chain(
        &mut self,
        rules: &Rules,
        mut token: Token,
        mut next: Next,
        sink: &mut impl EventSink,
    ) -> Result<(Token, Option<Rival>)> {
        let mut mark: Option<(SquareId, Next, Vec<usize>)> = None;
        let mut squares = std::collections::BTreeSet::new();
        let mut is_loop = false;
        for draws in 1..=limits::DRAWS_PER_ROLL {
            let (deck, roll) = match next {
                Next::Rest(swap_with) => return Ok((token, swap_with)),
                Next::Choice(choice, roll) => {
                    next = roll::choose(rules, &mut token, roll, choice, 0, sink);
                    continue;
                }
                Next::Card(deck, roll) => (deck, roll),
            };
            let places = self.piles.iter().map(|pile| pile.place);
            is_loop = mark.as_ref().is_some_and(|(square, waiting, marked)| {
                (*square, *waiting) == (token.square, next)
                    && places.clone().eq(marked.iter().copied())
            });
            if is_loop {
                break;
            }
            if draws.is_power_of_two() {
                mark = Some((token.square, next, places.collect()));
                squares.clear();
            }
            squares.insert(token.square);
            let pile = &mut self.piles[deck];
            // A fresh chance may lead elsewhere next time, so coming back proves nothing.
            if matches!(pile.order, DeckOrder::Random | DeckOrder::Reshuffle)
                && rules.decks[deck].cards.len() > 1
            {
                mark = None;
            }
            next = roll::card(rules, &mut token, roll, deck, pile.draw(), sink);
        }
        let cause = if is_loop {
            "has come back to the same places in the decks".to_owned()
        } else {
            format!("has drawn {} cards", grouped(limits::DRAWS_PER_ROLL.into()))
        };
        let squares = listed(squares.into_iter().map(|square| rules.label(square)));
        let message =
            format!("the token never comes to rest: a chain of cards on {squares} {cause}");
        Err(Error::new(ErrorKind::Rules, message))
    }
}
