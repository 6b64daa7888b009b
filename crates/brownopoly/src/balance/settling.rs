//! Whether the seats are fair and the groups even, as far as the games can tell.
//!
//! Each verdict is wrong at most once in 20, however near the truth is to the line.

use serde::Serialize;

use crate::statistics::critical_value;

/// The seats are fair if their shares of the games that somebody wins are this close together.
pub(super) const FAIR_SEATS: f64 = 0.03;
/// A search makes a further change while the seats use more than this part of that.
pub(super) const ENOUGH: f64 = 0.65;
/// The groups are even if no edge is further than this above that of a group of streets.
pub(super) const EVEN_GROUPS: f64 = 0.10;

/// Whether all seats win about as often.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeatsVerdict {
    /// The seats' win rates are within 3 points of each other.
    Fair,
    /// The seats' win rates are more than 3 points apart.
    Unfair,
    /// The games cannot tell.
    #[default]
    Unsettled,
}

/// Whether all groups are about as strong. Railways and utilities may be weaker than the streets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GroupsVerdict {
    /// No edge is more than 10 points above that of a group of streets.
    Even,
    /// Some edge is more than 10 points above that of a group of streets.
    Uneven,
    /// The games cannot tell.
    Unsettled,
}

/// By how much one figure leads another, and the standard error of that.
pub(super) struct Gap {
    pub(super) lead: f64,
    pub(super) error: f64,
}

/// Whether every gap is within a limit, or `None` if the games cannot tell. They may be looked at
/// so many times, and each look is another chance to be misled.
pub(super) fn are_within(gaps: &[Gap], limit: f64, looks: u32) -> Option<bool> {
    let one_sided =
        |chances: usize| critical_value(0.1 / f64::from(looks) / chances as f64, usize::MAX);
    // Any one gap can show that the limit is passed, but all of them have to show that it is kept.
    let (to_pass, to_keep) = (one_sided(gaps.len().max(1)), one_sided(1));
    if gaps.iter().any(|gap| gap.lead - to_pass * gap.error > limit) {
        return Some(false);
    }
    gaps.iter().all(|gap| gap.lead + to_keep * gap.error <= limit).then_some(true)
}

impl SeatsVerdict {
    /// From each seat's share of so many games with a winner. Solved shares have infinitely many.
    pub(super) fn of(shares: &[f64], games: f64, looks: u32) -> Self {
        let mut gaps = Vec::new();
        for (seat, own) in shares.iter().enumerate() {
            for (_, other) in shares.iter().enumerate().filter(|&(other, _)| other != seat) {
                // Two more wins keep a handful of games from looking sure.
                let error = ((own + other + 2.0 / games) / games).sqrt();
                gaps.push(Gap { lead: own - other, error });
            }
        }
        match are_within(&gaps, FAIR_SEATS, looks).filter(|_| games > 0.0) {
            Some(true) => Self::Fair,
            Some(false) => Self::Unfair,
            None => Self::Unsettled,
        }
    }
}
