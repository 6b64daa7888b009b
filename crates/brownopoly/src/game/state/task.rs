//! Where a game stands within a turn, as plain values, so that it can be cloned at any decision.

use crate::game::payment::Payment;
use crate::game::sets::seat_set::SeatSet;
use crate::ids::{ChoiceId, DeckId, DeedId, Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Alternative, Rank, Surcharge};
use crate::turn::Roll;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// Before a turn. So many seats, counted from the mover's, have had their say.
    Between { asked: u8, actions: u8 },
    /// The mover is to make their nth roll, and a prisoner may first buy their way out.
    Jail { rolls: u16 },
    /// What is left of that roll is among the tasks.
    Rolled { rolls: u16 },
    /// The mover's turn has ended a round, whose effects are being run.
    Closing,
}

impl Phase {
    pub(crate) const START: Self = Self::Between { asked: 0, actions: 0 };
}

/// What an auction sells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lot {
    Deed(DeedId),
    /// The building that `builder` asked to put on `deed`.
    Building {
        deed: DeedId,
        builder: Seat,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Auction {
    pub(crate) lot: Lot,
    pub(crate) to_ask: SeatSet,
    /// All who may bid, and the seat with which the asking starts.
    pub(crate) bidders: SeatSet,
    pub(crate) first: Seat,
}

impl Auction {
    pub(crate) fn among(bidders: SeatSet, lot: Lot) -> Self {
        Self { lot, to_ask: bidders, bidders, first: Seat::FIRST }
    }

    pub(crate) fn of_deed(deed: DeedId) -> Self {
        Self::among(SeatSet::ALL, Lot::Deed(deed))
    }

    #[inline(always)]
    pub(crate) fn next_bidder(&self) -> Option<Seat> {
        self.to_ask.first_place(self.first, 0, SEATS).map(|place| self.first.after(place, SEATS))
    }

    /// Asks everyone again, starting with the seat that is being asked.
    pub(crate) fn reopen(&mut self) {
        self.first = self.next_bidder().unwrap_or(self.first);
        self.to_ask = self.to_ask.union(self.bidders);
    }
}

/// Asks how many of a scarce building each seat wants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Poll {
    pub(crate) deed: DeedId,
    pub(crate) builder: Seat,
    pub(crate) to_ask: SeatSet,
    pub(crate) wanting: SeatSet,
    pub(crate) wanted: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Task {
    Pay(Payment),
    /// The mover pays this, or takes the effect's alternative.
    Choose {
        amount: i64,
        instead: Alternative,
    },
    Draw {
        deck: DeckId,
        roll: Roll,
    },
    Pick {
        choice: ChoiceId,
        roll: Roll,
    },
    /// The mover has thrown, and picks one of their tokens.
    PickToken,
    /// The mover's token has sent rivals home, which has an effect.
    FollowCapture,
    /// The mover has come to rest on a square.
    Land {
        square: SquareId,
        surcharge: Option<Surcharge>,
    },
    Sale {
        deed: DeedId,
    },
    /// The mover has paid for a deed that they had to buy.
    Receive {
        deed: DeedId,
    },
    /// So many deeds have been dealt.
    Deal {
        dealt: u32,
    },
    /// What the speed die calls for.
    Bus {
        faces: [u32; 2],
    },
    Triple,
    MoveOn,
    /// The mover pays this to the other player of a rank, or gets it from them.
    PayByRank {
        rank: Rank,
        amount: i64,
        is_owed_by_mover: bool,
    },
    Auction(Auction),
    Poll(Poll),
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
