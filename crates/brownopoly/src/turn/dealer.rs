//! Real dice and real decks: the sources of chance for a roll that is played, not solved.

use super::{Next, Sink, Token};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::random::Random;
use crate::rules::{Dice, Order, Rules, Throw};
use crate::text::{grouped, listed};

/// Dice with up to this many combinations are thrown with one draw.
const LISTED_THROWS: usize = 4096;

/// Throws a game's dice.
#[derive(Clone, Debug)]
pub(crate) enum Thrower {
    Listed(Vec<Throw>),
    DieByDie(Dice),
}

impl Thrower {
    pub(crate) fn new(dice: &Dice) -> Self {
        let mut combinations = vec![Vec::new()];
        for die in &dice.0 {
            if combinations.len() * die.len() > LISTED_THROWS {
                return Self::DieByDie(dice.clone());
            }
            let with = |faces: &Vec<u32>, face: u32| [faces, &[face][..]].concat();
            let longer =
                combinations.iter().flat_map(|faces| die.iter().map(move |&f| with(faces, f)));
            combinations = longer.collect();
        }
        Self::Listed(combinations.iter().map(|faces| Throw::of(faces)).collect())
    }

    #[inline(always)]
    pub(crate) fn throw(&self, random: &mut Random) -> Throw {
        match self {
            Self::Listed(throws) => *random.pick(throws),
            Self::DieByDie(dice) => {
                let mut faces = [0; limits::DICE];
                for (face, die) in faces.iter_mut().zip(&dice.0) {
                    *face = *random.pick(die);
                }
                Throw::of(&faces[..dice.0.len()])
            }
        }
    }
}

/// The decks as they lie on the table.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    piles: Vec<Pile>,
}

#[derive(Clone, Debug)]
struct Pile {
    order: Order,
    cards: Vec<u32>,
    /// The place of the next card. At the end of `cards` the pile has run out.
    place: usize,
    random: Random,
}

impl Pile {
    #[inline(always)]
    fn draw(&mut self) -> u32 {
        if self.order == Order::Random {
            return *self.random.pick(&self.cards);
        }
        if self.place == self.cards.len() {
            self.place = 0;
        }
        if self.order == Order::Reshuffle {
            // A shuffle made one card at a time, as the cards are drawn.
            let left = (self.cards.len() - self.place) as u32;
            let chosen = self.place + self.random.below(left) as usize;
            self.cards.swap(self.place, chosen);
        }
        self.place += 1;
        self.cards[self.place - 1]
    }
}

impl Dealer {
    /// The decks at the start of a game. Each gets a stream of its own from `random`.
    pub(crate) fn new(rules: &Rules, random: &mut Random) -> Self {
        let piles = rules.decks.iter().map(|deck| {
            let (mut cards, mut random) = (deck.pile(), random.split());
            if deck.order == Order::Shuffle {
                random.shuffle(&mut cards);
            }
            Pile { order: deck.order, cards, place: 0, random }
        });
        Self { piles: piles.collect() }
    }

    /// The next card, unless players hold them all.
    #[inline]
    pub(crate) fn draw(&mut self, deck: u32) -> Option<u32> {
        let pile = &mut self.piles[deck as usize];
        (!pile.cards.is_empty()).then(|| pile.draw())
    }

    /// The cards that are in a deck, in no promised order.
    pub(crate) fn cards(&self, deck: u32) -> &[u32] {
        &self.piles[deck as usize].cards
    }

    /// Takes a copy of a card out of its deck: the one drawn last, if it has been drawn.
    pub(crate) fn withhold(&mut self, deck: u32, card: u32) {
        let pile = &mut self.piles[deck as usize];
        let drawn = pile.cards[..pile.place].iter().rposition(|&other| other == card);
        if let Some(at) = drawn.or_else(|| pile.cards.iter().position(|&other| other == card)) {
            pile.cards.remove(at);
            pile.place -= usize::from(drawn.is_some());
        }
    }

    /// Puts a card at the bottom of its deck.
    pub(crate) fn put_back(&mut self, deck: u32, card: u32) {
        let pile = &mut self.piles[deck as usize];
        pile.cards.insert(pile.place, card);
        pile.place += 1;
    }

    /// Plays one whole roll, drawing cards until the token rests.
    #[inline(always)]
    pub(crate) fn roll(
        &mut self,
        rules: &Rules,
        token: &mut Token,
        dice: Throw,
        sink: &mut impl Sink,
    ) -> Result<()> {
        let mut next = super::throw(rules, token, dice, sink);
        let mut draws = 0;
        while let Next::Card(deck) = next {
            if draws == 8 {
                // By value, so that the token can stay in registers on the common path.
                *token = self.finish_long_chain(rules, *token, deck, sink)?;
                break;
            }
            next = super::card(rules, token, deck, self.piles[deck as usize].draw(), sink);
            draws += 1;
        }
        Ok(())
    }

    /// Goes on drawing while watching for a loop, by Brent's method.
    #[cold]
    fn finish_long_chain(
        &mut self,
        rules: &Rules,
        mut token: Token,
        mut deck: u32,
        sink: &mut impl Sink,
    ) -> Result<Token> {
        let mut mark: Option<(u32, u32, Vec<usize>)> = None;
        let mut squares = std::collections::BTreeSet::new();
        let mut cause = format!("has drawn {} cards", grouped(limits::DRAWS_PER_ROLL.into()));
        for draws in 1..=limits::DRAWS_PER_ROLL {
            let places = self.piles.iter().map(|pile| pile.place);
            if mark.as_ref().is_some_and(|(square, from, marked)| {
                (*square, *from) == (token.square, deck)
                    && places.clone().eq(marked.iter().copied())
            }) {
                cause = "has come back to the same places in the decks".to_owned();
                break;
            }
            if draws.is_power_of_two() {
                mark = Some((token.square, deck, places.collect()));
                squares.clear();
            }
            squares.insert(token.square);
            let pile = &mut self.piles[deck as usize];
            // A fresh chance may lead elsewhere next time, so coming back proves nothing.
            if matches!(pile.order, Order::Random | Order::Reshuffle)
                && rules.decks[deck as usize].cards.len() > 1
            {
                mark = None;
            }
            match super::card(rules, &mut token, deck, pile.draw(), sink) {
                Next::Card(next) => deck = next,
                Next::Rest => return Ok(token),
            }
        }
        let squares = listed(squares.into_iter().map(|square| rules.label(square)), "and");
        let message =
            format!("the token never comes to rest: a chain of cards on {squares} {cause}");
        Err(Error::new(ErrorKind::Rules, message))
    }
}
