//! Where a game stands within a turn, as plain values, so that it can be cloned at any decision.
//!
//! Saved games hold these values under these names, so a rename needs `#[serde(rename)]`.

use crate::ids::{DeckId, DeedId, Seat, SquareId};
use crate::rules::{GameEffect, Surcharge};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Phase {
    /// Before a turn. So many seats, counted from the mover's, have had their say.
    Between {
        asked: u8,
        actions: u8,
    },
    /// The mover is to make their nth roll, and a prisoner may first buy their way out.
    Jail {
        rolls: u16,
    },
    Throw {
        rolls: u16,
    },
    Rolled {
        rolls: u16,
    },
}

impl Phase {
    pub(super) const START: Self = Self::Between { asked: 0, actions: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Party {
    Bank,
    Pot,
    Seat(Seat),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Payment {
    pub(crate) from: Party,
    pub(crate) to: Party,
    pub(crate) amount: i64,
    /// The deed, if it is rent.
    pub(crate) rent_of: Option<DeedId>,
}

impl Payment {
    /// A payment that is no rent.
    #[inline(always)]
    pub(super) fn new(from: Party, to: Party, amount: i64) -> Self {
        Self { from, to, amount, rent_of: None }
    }
}

/// What an auction sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Lot {
    Deed(DeedId),
    /// The building that `builder` asked to put on `deed`.
    Building {
        deed: DeedId,
        builder: Seat,
    },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SeatSet(u8);

impl SeatSet {
    pub(super) const ALL: Self = Self(u8::MAX);

    pub(super) fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.index())
    }

    pub(super) fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.index()))
    }

    pub(super) fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| Seat::new(self.0.trailing_zeros() as usize))
    }

    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Pay(Payment),
    /// The mover pays this, or takes the effect's alternative.
    Choose {
        amount: i64,
        game_effect: GameEffect,
    },
    Draw {
        deck: DeckId,
    },
    /// The mover has come to rest on a square.
    Land {
        square: SquareId,
        surcharge: Option<Surcharge>,
    },
    Sale {
        deed: DeedId,
    },
    Auction {
        lot: Lot,
        to_ask: SeatSet,
    },
    /// Asks how many of a scarce building each seat wants.
    Poll {
        deed: DeedId,
        builder: Seat,
        to_ask: SeatSet,
        wanting: SeatSet,
        wanted: u32,
    },
    Place {
        seat: Seat,
        hotel: bool,
        price: i64,
    },
    TakeOver {
        seat: Seat,
        deed: DeedId,
    },
    Answer,
}
