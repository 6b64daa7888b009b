//! The result of a simulation.

use serde::Serialize;

use crate::landing::Per;

/// The simulated odds of resting on each square.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Estimate {
    /// The title of the rules.
    pub name: String,
    /// What was counted.
    pub per: Per,
    /// The rolls tallied. Warm-ups are not among them.
    pub rolls: u64,
    /// The independent walks that those rolls were made in.
    pub walks: u64,
    /// The seed that gives this result again.
    pub seed: u64,
    /// The indices of the likeliest squares, joined. Each is padded to two digits, or to the width of
    /// the last index. Of odds within 1e-12 of each other, the lower index comes first.
    pub modal: String,
    /// Whether the order of the top squares is certain, with 95% confidence.
    pub settled: bool,
    /// Whether what is left unsettled is a difference below the tolerance.
    pub too_close_to_call: bool,
    /// Two squares that may be the other way round, if the order is not settled.
    pub unsettled_pair: Option<[usize; 2]>,
    /// Whether the run was stopped early, so that this is the result of the finished walks.
    pub interrupted: bool,
    /// Every square, in board order.
    pub squares: Vec<SquareEstimate>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    /// Reasons to doubt the intervals.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(crate) ranking: Vec<usize>,
    #[serde(skip)]
    pub(crate) top: Option<usize>,
    /// How many places `settled` speaks of.
    #[serde(skip)]
    pub(crate) ranked: usize,
}

/// One square's simulated odds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SquareEstimate {
    /// The square's place on the board, from 0.
    pub index: usize,
    /// The square's name, which is empty if it has none.
    pub name: String,
    /// The rolls, or turns, that ended on it.
    pub count: u64,
    /// The square's share of all counts.
    pub probability: f64,
    /// The lower end of the share's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}
