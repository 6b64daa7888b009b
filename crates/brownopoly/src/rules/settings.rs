//! The settings of the rules that apply to the whole board.

use crate::ids::SquareId;

/// What happens at the end of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Loop,
    Exact,
    Overshoot,
    Bounce,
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
    pub(crate) start: i64,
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
