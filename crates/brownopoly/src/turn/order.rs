//! The order of play. Every engine with more than one player asks here who comes next.

use std::hint::select_unpredictable;

use super::event::Event;
use super::sinks::EventSink;
use crate::ids::Seat;

/// All that decides which seat follows which. It hears the events of every roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TurnOrder {}

impl TurnOrder {
    /// Whose turn follows a seat's. `to_the_left` gives any seat's next neighbour who is in the game.
    pub(crate) fn after(self, seat: Seat, to_the_left: impl Fn(Seat) -> Seat) -> Seat {
        to_the_left(seat)
    }
}

impl EventSink for TurnOrder {
    fn emit(&mut self, _: Event) {}
}

impl Seat {
    /// The seat so many places to the left of this one. `places` is at most `players`.
    #[inline(always)]
    pub(crate) fn after(self, places: usize, players: usize) -> Self {
        let index = self.index() + places;
        Self::new(select_unpredictable(index >= players, index.wrapping_sub(players), index))
    }

    /// The seats from the first, round the table.
    pub(crate) fn in_order(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..players).map(Self::new)
    }
}
