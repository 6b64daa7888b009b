//! What happens in a game, and those who observe it.

use super::action::Action;
use super::table::Table;
use super::task::Payment;
use crate::error::Result;
use crate::ids::{DeckId, DeedId, Seat};
use crate::rules::Throw;
use crate::turn::{Decks, Event};

#[derive(Clone, Copy, Debug)]
pub(crate) enum GameEvent<'a> {
    Turn,
    Threw {
        seat: Seat,
        dice: Throw,
    },
    Drew {
        deck: DeckId,
        card: u32,
    },
    BrokeTie(u32),
    /// What the turn code reports of the mover's roll.
    Rolled(Event),
    Acted {
        seat: Seat,
        action: &'a Action,
    },
    Paid(Payment),
    Acquired {
        seat: Seat,
        deed: DeedId,
    },
    Built {
        seat: Seat,
        deed: DeedId,
    },
    /// The seat has asked for a building that others could use too.
    RanShort {
        seat: Seat,
        deed: DeedId,
    },
    Bankrupt {
        seat: Seat,
    },
}

/// Statistics, logs and audits all follow a game through this.
pub(crate) trait GameObserver {
    fn observe(&mut self, table: &Table, event: GameEvent<'_>);

    /// Called after each action and each step that follows from it.
    #[inline(always)]
    fn inspect(&mut self, _: &Table, _: &Decks) -> Result<()> {
        Ok(())
    }
}

impl GameObserver for () {
    #[inline(always)]
    fn observe(&mut self, _: &Table, _: GameEvent<'_>) {}
}

impl<A: GameObserver, B: GameObserver> GameObserver for (A, B) {
    #[inline(always)]
    fn observe(&mut self, table: &Table, event: GameEvent<'_>) {
        self.0.observe(table, event);
        self.1.observe(table, event);
    }

    #[inline(always)]
    fn inspect(&mut self, table: &Table, decks: &Decks) -> Result<()> {
        self.0.inspect(table, decks)?;
        self.1.inspect(table, decks)
    }
}

impl<W: GameObserver> GameObserver for Option<W> {
    fn observe(&mut self, table: &Table, event: GameEvent<'_>) {
        self.iter_mut().for_each(|observer| observer.observe(table, event));
    }

    fn inspect(&mut self, table: &Table, decks: &Decks) -> Result<()> {
        self.iter_mut().try_for_each(|observer| observer.inspect(table, decks))
    }
}

impl<W: GameObserver> GameObserver for &mut W {
    #[inline(always)]
    fn observe(&mut self, table: &Table, event: GameEvent<'_>) {
        (**self).observe(table, event);
    }

    #[inline(always)]
    fn inspect(&mut self, table: &Table, decks: &Decks) -> Result<()> {
        (**self).inspect(table, decks)
    }
}
