//! How far honest counts stray from their expected shares.
//!
//! Successive rolls are dependent, so the covariance comes from the chain: with `g` the extra
//! counts that follow from being in each state, it is the variance of `g` over one step. A fixed
//! order of the cards shifts the shares for good, which is modelled as further covariance.

use nalgebra::{DMatrix, DVector};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::effects::{Effects, unsolvable};
use super::model::Model;
use super::sample::Sample;
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{DeckOrder, Rules};

/// The variance, in counts, that allows for a stray count and for where the run stopped.
const STRAY_VARIANCE: f64 = 3.0;
/// Strengths of a deck's order, as multiples of the typical one.
const ORDER_STRENGTHS: [f64; 5] = [0.03, 0.15, 0.5, 1.2, 3.0];
/// The strength allowed for where the rules themselves have an ordered deck.
const BASELINE_ORDER: f64 = 2.0;
/// Minus the logarithm of the prior chance of an ordered deck, and of a mistake that is unknown.
const ORDER_COST: f64 = 3.0;
const UNKNOWN_COST: f64 = 6.0;

pub(super) struct Noise {
    /// Turns residual shares into independent parts, each of variance 1 under sampling alone.
    whitener: DMatrix<f64>,
    /// What a typical order of the cards adds to the variance of each part.
    order_variance: Vec<f64>,
    /// The strengths to try, each with its cost. The first is what the rules say.
    strengths: Vec<(f64, f64)>,
    pub(super) freedom: usize,
    /// The standard error of each share.
    pub(super) errors: Vec<f64>,
}

/// How well a prediction fits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Judgement {
    /// Minus twice the log-likelihood, with the costs of what was assumed. Lower is better.
    pub(super) score: f64,
    pub(super) chi_square: f64,
    /// Whether a fixed order of the decks was assumed, beyond what the rules say.
    pub(super) is_ordered: bool,
}

impl Noise {
    /// The noise of `model`, which is `rules` with some mistakes.
    pub(super) fn of(model: &Model, rules: &Rules, sample: &Sample) -> Result<Self> {
        let chain = model.chain()?;
        let states = chain.states.len();
        let squares = rules.size();
        if states > limits::DIAGNOSED_STATES {
            let most = limits::DIAGNOSED_STATES;
            return Err(Error::too_large(format!(
                "these rules have {states} states, and a diagnosis takes up to {most}"
            )));
        }
        let visits = model.visits(&chain, &sample.shares)?;
        let shares = model.shares(&chain, &visits);
        let effects = Effects::of(model, &chain, visits, &shares)?;

        let mut covariance = match model.counting.short_games {
            None => effects.sampling(&effects.visits),
            Some(games) => {
                let counts: f64 = model.shares(&chain, &games.visits(&chain)).iter().sum();
                let (departures, ends) = games.departures_and_ends(&chain);
                (effects.sampling(&departures) + effects.ending(&ends)) / counts
            }
        } / sample.size;
        let start = effects.extra.row(chain.start() as usize) / sample.size;
        covariance += start.transpose() * start;
        for (square, possible) in model.possible(&chain).into_iter().enumerate() {
            let seen = sample.shares[square] * sample.size;
            // A square that is left for good may have been counted any number of times before.
            let unexpected = match shares[square] {
                0.0 if possible => seen * seen,
                0.0 => seen,
                _ => 0.0,
            };
            covariance[(square, square)] += (STRAY_VARIANCE + unexpected) / sample.size.powi(2)
                + sample.rounding[square]
                + 1e-14 / sample.size;
        }
        let mut errors = covariance.diagonal();
        let lower = covariance.cholesky().ok_or_else(unsolvable)?.l();
        let whitener = lower
            .solve_lower_triangular(&DMatrix::identity(squares, squares))
            .ok_or_else(unsolvable)?;
        let order = effects.order(rules);
        let parts = (&whitener * &order * whitener.transpose()).symmetric_eigen();

        let mut strengths = vec![(0.0, 0.0)];
        if sample.printed.is_some() {
            // A solver draws no cards, in any order.
        } else if rules.uses_order(|order| matches!(order, DeckOrder::Cycle | DeckOrder::Shuffle)) {
            strengths = ORDER_STRENGTHS.map(|strength| (strength, 0.0)).to_vec();
            strengths.insert(0, (BASELINE_ORDER, 0.0));
            errors += order.diagonal();
        } else if parts.eigenvalues.max() > 0.0 {
            strengths.extend(ORDER_STRENGTHS.map(|strength| (strength, ORDER_COST)));
        }
        Ok(Self {
            whitener: parts.eigenvectors.transpose() * whitener,
            order_variance: parts.eigenvalues.iter().map(|variance| variance.max(0.0)).collect(),
            strengths,
            freedom: shares.iter().filter(|&&share| share > 0.0).count().max(2) - 1,
            errors: errors.iter().map(|variance| variance.sqrt()).collect(),
        })
    }

    /// The independent parts of a difference between two sets of shares.
    pub(super) fn parts(&self, difference: &[f64]) -> DVector<f64> {
        &self.whitener * DVector::from_column_slice(difference)
    }

    /// The parts, each scaled to variance 1 under an order of this strength.
    pub(super) fn discounted(&self, parts: &DVector<f64>, strength: f64) -> DVector<f64> {
        parts.map_with_location(|at, _, part| {
            part / (1.0 + strength * self.order_variance[at]).sqrt()
        })
    }

    /// The logarithm of how far an order of this strength widens the noise, in all directions.
    fn width(&self, strength: f64) -> f64 {
        self.order_variance.iter().map(|variance| (strength * variance).ln_1p()).sum()
    }

    /// The fit under just the noise that the rules allow.
    pub(super) fn baseline_chi_square(&self, parts: &DVector<f64>) -> f64 {
        self.discounted(parts, self.strengths[0].0).norm_squared()
    }

    /// The best fit with or without an ordered deck, and with or without an unknown mistake,
    /// which acts as noise of any larger size.
    pub(super) fn judge(&self, parts: &DVector<f64>) -> Judgement {
        let freedom = self.freedom as f64;
        let options = self.strengths.iter().map(|&(strength, cost)| {
            let chi_square = self.discounted(parts, strength).norm_squared();
            let inflation = (chi_square / freedom).max(1.0);
            let with_unknown =
                chi_square / inflation + freedom * inflation.ln() + 2.0 * UNKNOWN_COST;
            let score = chi_square.min(with_unknown) + self.width(strength) + 2.0 * cost;
            Judgement { score, chi_square, is_ordered: cost > 0.0 }
        });
        options.min_by(|a, b| a.score.total_cmp(&b.score)).expect("there is a baseline option")
    }

    /// The score of a fit that assumes nothing beyond the rules.
    pub(super) fn baseline_score(&self, parts: &DVector<f64>) -> f64 {
        let score =
            |strength| self.discounted(parts, strength).norm_squared() + self.width(strength);
        let free = self.strengths.iter().filter(|&&(_, cost)| cost == 0.0);
        free.map(|&(strength, _)| score(strength)).fold(f64::INFINITY, f64::min)
    }

    /// The chance of a misfit at least this large.
    pub(super) fn p_value(&self, chi_square: f64) -> f64 {
        ChiSquared::new(self.freedom as f64).expect("there is some freedom").sf(chi_square)
    }
}
