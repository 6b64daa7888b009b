//! The settings of the rules that apply to the whole board.

use crate::ids::{Seat, SquareId};

/// What happens when a roll ends on another token's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    Share,
    Undo,
    Swap,
    SendHome,
    /// The move is not allowed.
    Forbid,
}

/// One value for all seats, or one for each.
#[derive(Clone, Debug)]
pub(crate) enum BySeat<T> {
    All(T),
    /// Never empty.
    Each(Vec<T>),
}

impl<T: Copy + PartialEq> BySeat<T> {
    /// The seat is one of the game's, whose size has been checked against a list.
    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> T {
        match self {
            Self::All(value) => *value,
            Self::Each(values) => values[seat.index()],
        }
    }

    pub(crate) fn values(&self) -> &[T] {
        match self {
            Self::All(value) => std::slice::from_ref(value),
            Self::Each(values) => values,
        }
    }

    /// The length of its list, if it has one.
    pub(crate) fn seats(&self) -> Option<usize> {
        if let Self::Each(values) = self { Some(values.len()) } else { None }
    }

    pub(crate) fn differs(&self) -> bool {
        self.values().iter().any(|&value| value != self.of(Seat::FIRST))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Doubles {
    pub(crate) roll_again: bool,
    pub(crate) jail_after: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jail {
    /// `None` only if nothing can jail a player.
    pub(crate) square: Option<SquareId>,
    pub(crate) leave: Leave,
    pub(crate) attempts: u16,
    pub(crate) fine: i64,
    pub(crate) ends_turn: bool,
}

/// How a prisoner who is given no choice leaves jail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leave {
    Pay,
    Roll,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Money {
    pub(crate) salary: i64,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
}

impl Money {
    /// The cash that a player keeps when a payment would leave them with `cash`.
    pub(crate) fn within_bounds(&self, cash: i128) -> i128 {
        let cash = self.min.map_or(cash, |min| cash.max(min.into()));
        self.max.map_or(cash, |max| cash.min(max.into()))
    }
}

/// Whether a list for so many seats serves a number of players.
pub(crate) fn serves(seats: usize, min_players: Option<usize>, players: usize) -> bool {
    (min_players.unwrap_or(seats).min(seats)..=seats).contains(&players)
}

/// The way out for a list by seat that was made for another number of players.
pub(crate) fn how_to_balance(key: &str, players: usize) -> String {
    format!(
        "`brownopoly balance RULES --seats {players} --fair-seats` finds a fair list, from rules with one value for `{key}`"
    )
}
