//! A group's edge: how much more often a player wins who starts with it, having paid its prices.

/// Every game of a run is played again with each group, up to about so many.
const MIN_EDGE_GAMES: u64 = 4000;
/// Of a longer run, at least one game in so many is.
const MAX_STRIDE: u64 = 4;

/// Which games of a run are played again with each group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeGames {
    stride: u64,
    seats: u64,
}

impl EdgeGames {
    pub(crate) fn of(games: u64, seats: usize) -> Self {
        Self { stride: (games / MIN_EDGE_GAMES).clamp(1, MAX_STRIDE), seats: seats as u64 }
    }

    /// For a run that needs only one in so many.
    pub(crate) fn one_in(self, stride: u64) -> Self {
        Self { stride, ..self }
    }

    /// Whether a game is played again. Those come in runs in which each entrant owns in each seat.
    pub(crate) fn has(self, game: u64) -> bool {
        ((game - 1) / self.seats.pow(2)).is_multiple_of(self.stride)
    }
}

/// What one pair of games says of an edge. The ordinary game counts for all its seats at once,
/// which has the same mean as the owner's seat alone, and less noise.
pub(crate) fn edge_of_pair(owner_wins: bool, ordinary_has_winner: bool, seats: usize) -> i64 {
    WHOLE_WIN * i64::from(owner_wins) - WHOLE_WIN / seats as i64 * i64::from(ordinary_has_winner)
}

/// A win, in parts that every number of players divides.
pub(crate) const WHOLE_WIN: i64 = 840;
