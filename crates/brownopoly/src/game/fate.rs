//! A game's chance, and those who watch it. Both are apart from the table, which bots can see.

use std::sync::Arc;

use super::action::Action;
use super::table::Table;
use super::task::Payment;
use crate::error::Result;
use crate::limits::SEATS;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::{Dealer, Event, Thrower};

/// Where outcomes come from: a generator, or a log.
pub(crate) trait Fate {
    fn throw(&mut self, seat: usize) -> Result<Throw>;
    /// `None` if all the deck's cards are held by players.
    fn draw(&mut self, deck: u32) -> Result<Option<u32>>;
    /// One of so many tied bidders.
    fn break_tie(&mut self, bidders: u32) -> Result<u32>;
    fn dealer(&mut self) -> &mut Dealer;
}

/// Each seat's dice, each deck and the ties have their own streams, so that two games with the same
/// seed keep the same dice however their decisions differ.
#[derive(Clone, Debug)]
pub(crate) struct Seeded {
    thrower: Arc<Thrower>,
    dice: [Random; SEATS],
    ties: Random,
    dealer: Dealer,
}

impl Seeded {
    pub(crate) fn new(rules: &Rules, thrower: Arc<Thrower>, random: &mut Random) -> Self {
        Self {
            thrower,
            dice: std::array::from_fn(|_| random.split()),
            ties: random.split(),
            dealer: Dealer::new(rules, random),
        }
    }
}

impl Fate for Seeded {
    #[inline(always)]
    fn throw(&mut self, seat: usize) -> Result<Throw> {
        Ok(self.thrower.throw(&mut self.dice[seat % SEATS]))
    }

    #[inline]
    fn draw(&mut self, deck: u32) -> Result<Option<u32>> {
        Ok(self.dealer.draw(deck))
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        Ok(self.ties.below(bidders))
    }

    fn dealer(&mut self) -> &mut Dealer {
        &mut self.dealer
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Happening<'a> {
    Turn,
    Threw {
        seat: usize,
        dice: Throw,
    },
    Drew {
        deck: u32,
        card: u32,
    },
    BrokeTie(u32),
    /// What the turn code tells of the mover's roll.
    Rolled(Event),
    Acted {
        seat: usize,
        action: &'a Action,
    },
    Paid(Payment),
    Acquired {
        seat: usize,
        deed: u32,
    },
    Bankrupt {
        seat: usize,
    },
}

/// Statistics, logs and audits all watch a game through this.
pub(crate) trait Watcher {
    fn see(&mut self, table: &Table, happening: Happening<'_>);

    /// Called after each action and each step that follows from it.
    #[inline(always)]
    fn inspect(&mut self, _: &Table, _: &Dealer) -> Result<()> {
        Ok(())
    }
}

impl Watcher for () {
    #[inline(always)]
    fn see(&mut self, _: &Table, _: Happening<'_>) {}
}

impl<A: Watcher, B: Watcher> Watcher for (A, B) {
    #[inline(always)]
    fn see(&mut self, table: &Table, happening: Happening<'_>) {
        self.0.see(table, happening);
        self.1.see(table, happening);
    }

    #[inline(always)]
    fn inspect(&mut self, table: &Table, dealer: &Dealer) -> Result<()> {
        self.0.inspect(table, dealer)?;
        self.1.inspect(table, dealer)
    }
}

impl<W: Watcher> Watcher for Option<W> {
    fn see(&mut self, table: &Table, happening: Happening<'_>) {
        self.iter_mut().for_each(|watcher| watcher.see(table, happening));
    }

    fn inspect(&mut self, table: &Table, dealer: &Dealer) -> Result<()> {
        self.iter_mut().try_for_each(|watcher| watcher.inspect(table, dealer))
    }
}

impl<W: Watcher> Watcher for &mut W {
    #[inline(always)]
    fn see(&mut self, table: &Table, happening: Happening<'_>) {
        (**self).see(table, happening);
    }

    #[inline(always)]
    fn inspect(&mut self, table: &Table, dealer: &Dealer) -> Result<()> {
        (**self).inspect(table, dealer)
    }
}
