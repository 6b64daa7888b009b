//! A hypothesis that has been solved and scored.

use std::sync::Arc;

use nalgebra::DVector;

use super::catalogue::Mistake;
use super::hypothesis::Fit;
use super::noise::{Judgement, Noise};
use super::sample::{Sample, difference};

/// The score added for counts where a hypothesis can have none.
const CONTRADICTION: f64 = 40.0;

pub(super) struct Candidate {
    pub(super) fit: Fit,
    /// What the hypothesis leaves of the counts, in the noise's independent parts.
    pub(super) parts: DVector<f64>,
    /// The chi-square of `parts`, under just the noise that the rules allow.
    pub(super) misfit: f64,
    pub(super) judgement: Judgement,
    /// The judgement's score with the hypothesis's cost. Lower is better.
    pub(super) score: f64,
    /// Whether the search has tried adding mistakes to it and dropping some.
    pub(super) is_expanded: bool,
}

impl Candidate {
    pub(super) fn new(fit: Fit, sample: &Sample, noise: &Noise) -> Self {
        let parts = noise.parts(&difference(&sample.shares, &fit.prediction.shares));
        let misfit = noise.baseline_chi_square(&parts);
        let judgement = noise.judge(&parts);
        let contradiction = if fit.prediction.is_contradicted { CONTRADICTION } else { 0.0 };
        let score = judgement.score + 2.0 * fit.hypothesis.cost(sample) + contradiction;
        Self { fit, parts, misfit, judgement, score, is_expanded: false }
    }
}

/// A mistake, and what it does to the shares under some base hypothesis.
pub(super) type Effect = (Arc<Mistake>, Vec<f64>);
