//! A set of seats, as bits.

use serde::{Deserialize, Serialize};

use crate::ids::Seat;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SeatSet(u8);

impl SeatSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub(crate) fn with_if(self, seat: Seat, is_in: bool) -> Self {
        Self(self.0 | u8::from(is_in) << seat.index())
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn without(self, seat: Seat) -> Self {
        Self(self.0 & !(1 << seat.index()))
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn has(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| Seat::new(self.0.trailing_zeros() as usize));
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }

    /// How many places after `start` the first of these seats is, leaving out the first `skipped` places.
    #[inline(always)]
    pub(crate) fn first_place(self, start: Seat, skipped: usize, players: usize) -> Option<usize> {
        let twice = u32::from(self.0) << players | u32::from(self.0);
        let place =
            skipped + (twice >> start.index() >> skipped.min(players)).trailing_zeros() as usize;
        (place < players).then_some(place)
    }
}
