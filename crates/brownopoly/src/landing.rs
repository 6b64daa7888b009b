//! What exact and simulated landing odds have in common: what is counted, and the ranking.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::turn::Token;

/// Odds this close count as equal.
const TIE: f64 = 1e-12;

/// When a token's square is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Per {
    /// Where it rests after each throw, failed throws in jail included.
    #[default]
    Roll,
    /// Where each turn ends, missed ones included.
    Turn,
}

impl Per {
    /// The rolls, or turns, that end where a roll has left this token. Missed turns end there too.
    #[inline]
    pub(crate) fn count(self, resting: &Token) -> u32 {
        match self {
            Self::Roll => 1,
            Self::Turn => u32::from(!resting.rolls_again) + u32::from(resting.turns_to_miss),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Turn => "turn",
        }
    }
}

pub(crate) fn endless_turn() -> Error {
    Error::input(
        "a turn can go on for ever under these rules, so turns cannot be counted. \
         Count rolls, or set `doubles.jail_after`",
    )
}

/// The indices from likeliest to least likely. Ties go to the lower index.
pub(crate) fn ranking(odds: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..odds.len()).collect();
    order.sort_by(|&a, &b| odds[b].total_cmp(&odds[a]));
    let mut rest = &mut order[..];
    while let Some(&best) = rest.first() {
        let tied = rest.partition_point(|&other| odds[best] - odds[other] <= TIE).max(1);
        rest[..tied].sort_unstable();
        rest = &mut rest[tied..];
    }
    order
}

/// The first `top` indices of a ranking, joined as Project Euler 84 asks.
pub(crate) fn modal(ranking: &[usize], top: usize) -> String {
    let width = modal_width(ranking.len());
    ranking.iter().take(top).map(|index| format!("{index:0width$}")).collect()
}

/// The digits that each square gets in [`modal`].
pub(crate) fn modal_width(squares: usize) -> usize {
    (squares - 1).to_string().len().max(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_ties_go_to_the_lower_index() {
        assert_eq!(ranking(&[0.1, 0.3, 0.3 + 5e-13, 0.3 + 1e-9]), [3, 1, 2, 0]);
    }

    #[test]
    fn modal_pads_to_the_last_index() {
        let of_size = |size: usize| modal(&(0..size).collect::<Vec<_>>(), 2);
        assert_eq!([of_size(5), of_size(100), of_size(101)], ["0001", "0001", "000001"]);
    }
}
