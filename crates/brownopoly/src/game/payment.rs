//! A payment, and those between whom it goes.

use crate::ids::{DeedId, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Bank,
    Pot,
    Seat(Seat),
}

impl Party {
    pub(super) fn seat(self) -> Option<Seat> {
        if let Self::Seat(seat) = self { Some(seat) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Payment {
    pub(crate) from: Party,
    pub(crate) to: Party,
    pub(crate) amount: i64,
    /// The deed, if it is rent.
    pub(crate) rent_of: Option<DeedId>,
}

impl Payment {
    /// A payment that is no rent.
    pub(super) fn new(from: Party, to: Party, amount: i64) -> Self {
        Self { from, to, amount, rent_of: None }
    }

    pub(super) fn rent(visitor: Seat, owner: Seat, deed: DeedId, amount: i64) -> Self {
        Self { from: Party::Seat(visitor), to: Party::Seat(owner), amount, rent_of: Some(deed) }
    }
}
