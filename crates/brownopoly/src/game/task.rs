//! Where a game stands within a turn, as plain values, so that it can be cloned at any decision.

use crate::rules::{Deal, Surcharge};

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Bank,
    Pot,
    Seat(u8),
}

impl Party {
    pub(crate) fn of(seat: usize) -> Self {
        Self::Seat(seat as u8)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Payment {
    pub(crate) from: Party,
    pub(crate) to: Party,
    pub(crate) amount: i64,
    /// The deed, if it is rent.
    pub(crate) rent_of: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lot {
    Deed(u32),
    /// The building that `builder` asked to put on `deed`.
    Building {
        deed: u32,
        builder: u8,
    },
}

/// A set of seats.
pub(super) type Seats = u8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Pay(Payment),
    /// The mover pays this, or takes the deal's alternative.
    Choose {
        amount: i64,
        deal: Deal,
    },
    Draw {
        deck: u32,
    },
    /// The mover has come to rest on a square.
    Land {
        square: u32,
        surcharge: Option<Surcharge>,
    },
    Sale {
        deed: u32,
    },
    Auction {
        lot: Lot,
        to_ask: Seats,
    },
    /// Asks how many of a scarce building each seat wants.
    Poll {
        deed: u32,
        builder: u8,
        to_ask: Seats,
        wanting: Seats,
        wanted: u32,
    },
    Place {
        seat: u8,
        hotel: bool,
        price: i64,
    },
    TakeOver {
        seat: u8,
        deed: u32,
    },
    Answer,
}
