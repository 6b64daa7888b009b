//! Guesses which hypotheses are worth solving, by arithmetic alone.

use std::sync::Arc;

use nalgebra::{DMatrix, DVector};

use super::candidate::{Candidate, Effect};
use super::catalogue::{Mistake, Tier};
use super::hypothesis::Hypothesis;
use super::noise::Noise;

/// Pairs are formed among so many of the likeliest mistakes, and the best few are proposed.
const MAX_PAIRED: usize = 1500;
const PROPOSED_PAIRS: usize = 25;
/// How far a fitted rate can scale what each card of its deck does.
const SCALES: (f64, f64) = (0.3, 2.0);

/// Ranks additions to a hypothesis as if the effects of mistakes added up.
pub(super) struct Proposer {
    mistakes: Vec<Arc<Mistake>>,
    pub(super) fitted: Vec<Arc<Mistake>>,
    /// For plain and for ordered decks: the strength, and each mistake's effect as a column.
    views: Vec<(f64, DMatrix<f64>)>,
}

impl Proposer {
    pub(super) fn new(noise: &Noise, effects: Vec<Effect>) -> Self {
        let (fitted, effects): (Vec<_>, Vec<_>) =
            effects.into_iter().partition(|(mistake, _)| mistake.tier() == Tier::Fitted);
        let parts: Vec<_> = effects.iter().map(|(_, effect)| noise.parts(effect)).collect();
        let view = |strength| {
            let columns: Vec<_> = parts.iter().map(|it| noise.discounted(it, strength)).collect();
            (strength, DMatrix::from_columns(&columns))
        };
        Self {
            views: if parts.is_empty() { Vec::new() } else { [0.0, 1.0].map(view).to_vec() },
            mistakes: effects.into_iter().map(|(mistake, _)| mistake).collect(),
            fitted: fitted.into_iter().map(|(mistake, _)| mistake).collect(),
        }
    }

    /// The misfit and the effects in one view, without what the hypothesis's fitted numbers can absorb.
    fn unabsorbed(
        noise: &Noise,
        from: &Candidate,
        (strength, effects): &(f64, DMatrix<f64>),
    ) -> (DVector<f64>, DMatrix<f64>) {
        let mut misfit = noise.discounted(&from.parts, *strength);
        let mut effects = effects.clone();
        let mut directions: Vec<DVector<f64>> = Vec::new();
        for slope in &from.fit.slopes {
            let whole = noise.discounted(&noise.parts(slope), *strength);
            let own = directions.iter().fold(whole, |rest, old| &rest - old * old.dot(&rest));
            let Some(direction) = own.try_normalize(1e-9) else { continue };
            misfit -= &direction * direction.dot(&misfit);
            effects -= &direction * direction.tr_mul(&effects);
            directions.push(direction);
        }
        (misfit, effects)
    }

    pub(super) fn singles(&self, noise: &Noise, from: &Candidate, count: usize) -> Vec<Hypothesis> {
        let mut hypotheses = Vec::new();
        for view in &self.views {
            let (misfit, effects) = Self::unabsorbed(noise, from, view);

            let (least, most) = if from.fit.slopes.is_empty() { (1.0, 1.0) } else { SCALES };
            let left = effects.column_iter().map(|effect| {
                let scale =
                    (misfit.dot(&effect) / effect.norm_squared().max(1e-9)).clamp(least, most);
                (&misfit - effect * scale).norm_squared()
            });
            let mut ranked: Vec<(f64, &Arc<Mistake>)> =
                left.zip(&self.mistakes).map(|(left, m)| (rank(noise, left, m.cost), m)).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            hypotheses.extend(
                ranked.iter().take(count).map(|(_, mistake)| from.fit.hypothesis.with(mistake)),
            );
        }
        hypotheses
    }

    pub(super) fn pairs(&self, noise: &Noise, from: &Candidate) -> Vec<Hypothesis> {
        let mut hypotheses = Vec::new();
        for view in &self.views {
            let (misfit, effects) = Self::unabsorbed(noise, from, view);
            let effects = effects.columns(0, effects.ncols().min(MAX_PAIRED));
            let overlaps = effects.transpose() * effects;
            let gains = effects.tr_mul(&misfit);
            let whole = misfit.norm_squared();
            // Each mistake's best partner.
            let partners = (1..gains.len()).filter_map(|a| {
                let left = |b: usize| {
                    whole - 2.0 * (gains[a] + gains[b] - overlaps[(b, a)])
                        + overlaps[(a, a)]
                        + overlaps[(b, b)]
                };
                let others =
                    (0..a).filter(|&b| self.mistakes[a].subject != self.mistakes[b].subject);
                let b = others
                    .map(|b| (left(b) + 2.0 * self.mistakes[b].cost, b))
                    .min_by(|x, y| x.0.total_cmp(&y.0))?
                    .1;
                Some((rank(noise, left(b), self.mistakes[a].cost + self.mistakes[b].cost), a, b))
            });
            let mut ranked: Vec<_> = partners.collect();
            ranked.sort_by(|x, y| x.0.total_cmp(&y.0));
            hypotheses.extend(ranked.iter().take(PROPOSED_PAIRS).map(|&(_, a, b)| {
                from.fit.hypothesis.with(&self.mistakes[a]).with(&self.mistakes[b])
            }));
        }
        hypotheses
    }
}

/// A proposal's estimated score, which forgives the error in adding effects up.
fn rank(noise: &Noise, chi_square: f64, cost: f64) -> f64 {
    let freedom = noise.freedom as f64;
    2.0 * freedom * (chi_square.max(0.0) / freedom).ln_1p() + 2.0 * cost
}
