//! A set of mistakes, fitted to the counts.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::catalogue::{Mistake, MistakeKey, Tier};
use super::model::{Model, Prediction};
use super::noise::Noise;
use super::sample::{Sample, difference};
use crate::error::Result;

/// Fitted numbers are rates, and stay this far within 0 and 1.
const MARGIN: f64 = 1e-5;
/// A step this small is taken along the slope, without solving again.
const SMALL_STEP: f64 = 0.004;
/// The change of a number from which its slope is measured.
const NUDGE: f64 = 0.002;
const MAX_FITTING_STEPS: usize = 6;

/// Mistakes in a fixed order, each with its fitted number.
#[derive(Clone, Default)]
pub(super) struct Hypothesis(pub(super) Vec<(Arc<Mistake>, f64)>);

/// A hypothesis and the counts that it predicts.
pub(super) struct Fit {
    pub(super) hypothesis: Hypothesis,
    pub(super) prediction: Prediction,
    /// For each fitted number, how the shares change with it.
    pub(super) slopes: Vec<Vec<f64>>,
}

impl Hypothesis {
    pub(super) fn mistakes(&self) -> impl Iterator<Item = &Arc<Mistake>> + Clone {
        self.0.iter().map(|(mistake, _)| mistake)
    }

    /// Identifies the hypothesis by its mistakes, whatever their fitted numbers.
    pub(super) fn key(&self) -> Vec<MistakeKey> {
        self.mistakes().map(|mistake| mistake.key()).collect()
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        self.mistakes().any(|mistake| mistake.id == id)
    }

    /// With one more mistake, in place of any about the same subject.
    pub(super) fn with(&self, mistake: &Arc<Mistake>) -> Self {
        let mut hypothesis = self.without(mistake);
        hypothesis.0.push((mistake.clone(), mistake.baseline_number));
        hypothesis.0.sort_by_key(|(mistake, _)| (mistake.tier(), mistake.subject));
        hypothesis
    }

    /// Without any mistake about the subject of `dropped`.
    pub(super) fn without(&self, dropped: &Mistake) -> Self {
        self.keeping(|mistake| mistake.subject != dropped.subject)
    }

    /// Without any mistake that has the id of `dropped`.
    pub(super) fn without_kind(&self, dropped: &Mistake) -> Self {
        self.keeping(|mistake| mistake.id != dropped.id)
    }

    pub(super) fn keeping(&self, test: impl Fn(&Mistake) -> bool) -> Self {
        Self(self.0.iter().filter(|(mistake, _)| test(mistake)).cloned().collect())
    }

    pub(super) fn model(&self, baseline: &Model) -> Result<Model> {
        baseline.edited(|model| self.0.iter().for_each(|(it, number)| (it.change)(model, *number)))
    }

    /// Minus the logarithm of the prior chance. A fitted number costs the digits that it pins down.
    pub(super) fn cost(&self, sample: &Sample) -> f64 {
        let fitting = (0.5 * sample.size.ln() - 3.0).max(0.0);
        let cost =
            |it: &Arc<Mistake>| it.cost + if it.tier() == Tier::Fitted { fitting } else { 0.0 };
        self.mistakes().map(cost).sum()
    }

    /// Fits the numbers by Gauss–Newton steps. `None` if the mistakes leave no playable game.
    pub(super) fn fitted(
        mut self,
        baseline: &Model,
        sample: &Sample,
        noise: &Noise,
    ) -> Option<Fit> {
        let fitted: Vec<usize> =
            (0..self.0.len()).filter(|&at| self.0[at].0.tier() == Tier::Fitted).collect();
        let predict = |hypothesis: &Self| hypothesis.model(baseline).ok()?.predict(sample).ok();
        let mut prediction = predict(&self)?;
        let mut slopes: Vec<Vec<f64>> = Vec::new();
        for &at in &fitted {
            let mut nudged = self.clone();
            let nudge = if self.0[at].1 > 0.5 { -NUDGE } else { NUDGE };
            nudged.0[at].1 += nudge;
            let change = difference(&predict(&nudged)?.shares, &prediction.shares);
            slopes.push(change.iter().map(|change| change / nudge).collect());
        }
        for _ in (0..MAX_FITTING_STEPS).filter(|_| !fitted.is_empty()) {
            let columns: Vec<_> = slopes.iter().map(|slope| noise.parts(slope)).collect();
            let design = DMatrix::from_columns(&columns);
            let misfit = noise.parts(&difference(&sample.shares, &prediction.shares));
            let Some(steps) = design.tr_mul(&design).lu().solve(&design.tr_mul(&misfit)) else {
                break;
            };
            let mut largest = 0.0f64;
            for ((&at, step), slope) in fitted.iter().zip(&steps).zip(&slopes) {
                let number = &mut self.0[at].1;
                let old = *number;
                *number = (old + step).clamp(MARGIN, 1.0 - MARGIN);
                for (share, slope) in prediction.shares.iter_mut().zip(slope) {
                    *share += (*number - old) * slope;
                }
                largest = largest.max((*number - old).abs());
            }
            if largest < SMALL_STEP {
                break;
            }
            prediction = predict(&self)?;
        }
        Some(Fit { hypothesis: self, prediction, slopes })
    }
}
