//! The order of play. Every engine with more than one player asks here who comes next.

use std::hint::select_unpredictable;

use super::event::Event;
use super::sinks::EventSink;
use crate::ids::Seat;
use crate::rules::Op;

/// All that decides which seat follows which. It hears the events of every roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TurnOrder {
    /// Whether the turns go to the right.
    pub(crate) is_reversed: bool,
}

impl TurnOrder {
    /// The seat whose turn comes so many turns after a seat's, if nobody is out. `places` is at
    /// most `players`. Every question about the order comes down to this one.
    #[inline(always)]
    pub(crate) fn after(self, seat: Seat, places: usize, players: usize) -> Seat {
        seat.after(if self.is_reversed { players - places } else { places }, players)
    }

    /// All other seats, in the order in which their turns follow a seat's.
    pub(crate) fn others(self, seat: Seat, players: usize) -> impl Iterator<Item = Seat> + Clone {
        (1..players).map(move |places| self.after(seat, places, players))
    }
}

impl EventSink for TurnOrder {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        if let Event::Did(Op::ReverseOrder) = event {
            self.is_reversed = !self.is_reversed;
        }
    }
}

impl Seat {
    /// The seat so many places to the left of this one. `places` is at most `players`.
    #[inline(always)]
    pub(crate) fn after(self, places: usize, players: usize) -> Self {
        let index = self.index() + places;
        Self::new(select_unpredictable(index >= players, index.wrapping_sub(players), index))
    }
}
