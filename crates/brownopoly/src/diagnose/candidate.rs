//! A hypothesis that has been solved and scored.

use std::sync::Arc;

use super::catalogue::Mistake;
use super::hypothesis::Fit;
use super::noise::Judgement;

pub(super) struct Candidate {
    pub(super) fit: Fit,
    pub(super) judgement: Judgement,
    /// The judgement's score with the hypothesis's cost. Lower is better.
    pub(super) score: f64,
    /// Whether the search has tried adding mistakes to it and dropping some.
    pub(super) is_expanded: bool,
}

/// A mistake, and what it does to the shares under some base hypothesis.
pub(super) type Effect = (Arc<Mistake>, Vec<f64>);
