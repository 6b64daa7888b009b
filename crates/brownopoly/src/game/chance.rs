//! A game's dice, decks and lots. They are kept apart from the table, which bots can see.

use std::sync::Arc;

use crate::error::Result;
use crate::ids::{DeckId, Seat};
use crate::limits::SEATS;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::{Decks, DiceRoller};

/// Where outcomes come from: a generator, or a log.
pub(crate) trait ChanceSource {
    fn throw(&mut self, seat: Seat) -> Result<Throw>;
    /// `None` if all the deck's cards are held by players.
    fn draw(&mut self, deck: DeckId) -> Result<Option<u32>>;
    /// One of so many tied bidders.
    fn break_tie(&mut self, bidders: u32) -> Result<u32>;
    fn decks(&mut self) -> &mut Decks;
}

/// Each seat's dice, each deck and the ties have their own streams, so that two games with the same
/// seed keep the same dice however their decisions differ.
#[derive(Clone, Debug)]
pub(crate) struct SeededChance {
    pub(super) roller: Arc<DiceRoller>,
    pub(super) dice: [Random; SEATS],
    pub(super) ties: Random,
    pub(super) decks: Decks,
}

impl SeededChance {
    pub(crate) fn new(rules: &Rules, roller: Arc<DiceRoller>, random: &mut Random) -> Self {
        Self {
            roller,
            dice: std::array::from_fn(|_| random.split()),
            ties: random.split(),
            decks: Decks::new(rules, random),
        }
    }
}

impl ChanceSource for SeededChance {
    #[inline(always)]
    fn throw(&mut self, seat: Seat) -> Result<Throw> {
        Ok(self.roller.throw(&mut self.dice[seat.index() % SEATS]))
    }

    #[inline]
    fn draw(&mut self, deck: DeckId) -> Result<Option<u32>> {
        Ok(self.decks.draw(deck))
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        Ok(self.ties.below(bidders))
    }

    fn decks(&mut self) -> &mut Decks {
        &mut self.decks
    }
}
