//! How a player feels about risk.

/// What an option's standard deviation adds to its worth for a bold player, and takes from it for a wary one.
const LEAN: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Temper {
    /// Only the mean counts.
    #[default]
    Even,
    Safe,
    Bold,
}

impl Temper {
    /// What a gamble is worth, from the mean of its outcomes and the mean of their squares.
    pub(crate) fn worth(self, mean: f64, mean_square: f64) -> f64 {
        let deviation = || (mean_square - mean * mean).max(0.0).sqrt();
        match self {
            Self::Even => mean,
            Self::Safe => mean - LEAN * deviation(),
            Self::Bold => mean + LEAN * deviation(),
        }
    }

    /// How much the risk of losing a token counts.
    pub(super) fn fear(self) -> f64 {
        match self {
            Self::Even => 1.0,
            Self::Safe => 4.0,
            Self::Bold => 0.0,
        }
    }

    /// How much it counts to set a rival back.
    pub(super) fn spite(self) -> f64 {
        if self == Self::Bold { 10.0 } else { 1.0 }
    }
}
