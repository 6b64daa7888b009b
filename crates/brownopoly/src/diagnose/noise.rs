//! How far honest counts stray from their expected shares.
//!
//! Successive rolls are dependent, so the covariance comes from the chain: with `g` the extra
//! counts that follow from being in each state, it is the variance of `g` over one step. A fixed
//! order of the cards shifts the shares for good, which is modelled as further covariance.

use nalgebra::{DMatrix, DVector};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::model::Model;
use super::sample::Sample;
use crate::error::{Error, Result};
use crate::exact::Chain;
use crate::limits;
use crate::rules::{Order, Rules};
use crate::turn::Next;

/// The variance, in counts, that allows for a stray count and for where the run stopped.
const STRAY_VARIANCE: f64 = 3.0;
/// Strengths of a deck's order, as multiples of the typical one.
const ORDER_STRENGTHS: [f64; 5] = [0.03, 0.15, 0.5, 1.2, 3.0];
/// The strength allowed for where the rules themselves have an ordered deck.
const LAWFUL_ORDER: f64 = 2.0;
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
    /// The strength of the decks' order that was assumed, beyond what the rules say.
    pub(super) order: Option<f64>,
}

impl Noise {
    /// The noise of `model`, which is `rules` with some mistakes.
    pub(super) fn of(model: &Model, rules: &Rules, sample: &Sample) -> Result<Self> {
        let chain = model.chain()?;
        let (states, squares) = (chain.states.len(), rules.size());
        if states > limits::DIAGNOSED_STATES {
            let most = limits::DIAGNOSED_STATES;
            return Err(Error::too_large(format!(
                "these rules have {states} states, and a diagnosis takes up to {most}"
            )));
        }
        let visits = model.visits(&chain, &sample.shares)?;
        let shares = model.shares(&chain, &visits);
        let effects = Effects::of(model, &chain, visits, &shares)?;

        let mut covariance = effects.sampling() / sample.size;
        let start = effects.extra.row(chain.start as usize) / sample.size;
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
        if rules.uses_order(|order| matches!(order, Order::Cycle | Order::Shuffle)) {
            strengths = ORDER_STRENGTHS.map(|strength| (strength, 0.0)).to_vec();
            strengths.insert(0, (LAWFUL_ORDER, 0.0));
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

    /// The independent parts of the difference between two sets of shares.
    pub(super) fn parts(&self, shares: &[f64], minus: &[f64]) -> DVector<f64> {
        &self.whitener
            * DVector::from_iterator(shares.len(), shares.iter().zip(minus).map(|(a, b)| a - b))
    }

    /// The parts, each scaled to variance 1 under an order of this strength.
    pub(super) fn discounted(&self, parts: &DVector<f64>, strength: f64) -> DVector<f64> {
        parts.map_with_location(|at, _, part| {
            part / (1.0 + strength * self.order_variance[at]).sqrt()
        })
    }

    /// The fit under just the noise that the rules allow.
    pub(super) fn lawful_chi_square(&self, parts: &DVector<f64>) -> f64 {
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
            let width: f64 =
                self.order_variance.iter().map(|variance| (strength * variance).ln_1p()).sum();
            let score = chi_square.min(with_unknown) + width + 2.0 * cost;
            Judgement { score, chi_square, order: (cost > 0.0).then_some(strength) }
        });
        options.min_by(|a, b| a.score.total_cmp(&b.score)).expect("there is a lawful option")
    }

    /// The score of a fit that assumes nothing beyond the rules.
    pub(super) fn lawful_score(&self, parts: &DVector<f64>) -> f64 {
        let lawful =
            self.strengths.iter().filter(|&&(_, cost)| cost == 0.0).map(|&(strength, _)| {
                let width: f64 =
                    self.order_variance.iter().map(|variance| (strength * variance).ln_1p()).sum();
                self.discounted(parts, strength).norm_squared() + width
            });
        lawful.fold(f64::INFINITY, f64::min)
    }

    /// The chance of a misfit at least this large.
    pub(super) fn p_value(&self, chi_square: f64) -> f64 {
        ChiSquared::new(self.freedom as f64).expect("there is some freedom").sf(chi_square)
    }
}

fn unsolvable() -> Error {
    Error::too_large("this board mixes too slowly for its counts to be judged")
}

/// What each state of a chain does to all later counts.
struct Effects<'a> {
    chain: &'a Chain<'a>,
    transitions: DMatrix<f64>,
    visits: Vec<f64>,
    /// For each state, the counts of each square that follow from it, beyond the usual share.
    extra: DMatrix<f64>,
}

impl<'a> Effects<'a> {
    fn of(model: &Model, chain: &'a Chain<'a>, visits: Vec<f64>, shares: &[f64]) -> Result<Self> {
        let size = chain.states.len();
        let chances = chain.chances::<f64>();
        let (mut transitions, mut counts) =
            (DMatrix::zeros(size, size), DMatrix::zeros(size, shares.len()));
        for (at, state) in chain.states.iter().enumerate() {
            for (&target, chance) in chain.graph.row(at as u32).iter().zip(chances.of(state)) {
                transitions[(at, target as usize)] += chance;
            }
            if state.is_counted(model.per) {
                counts
                    .row_mut(at)
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(count, share): (&mut f64, _)| *count = -share);
                counts[(at, model.filed_under(state.token.square))] += 1.0;
            }
        }
        // Other traps are not part of this run, so the chain is cut off where it enters one.
        for state in chain
            .traps()?
            .into_iter()
            .filter(|trap| trap.iter().all(|&s| visits[s as usize] == 0.0))
            .flatten()
        {
            transitions.row_mut(state as usize).fill(0.0);
        }
        let total: f64 = visits.iter().sum();
        let system = DMatrix::from_fn(size, size, |from, to| {
            f64::from(from == to) - transitions[(from, to)] + visits[to] / total
        });
        let extra = system.lu().solve(&counts).ok_or_else(unsolvable)?;
        Ok(Self { chain, transitions, visits, extra })
    }

    /// The covariance of the shares, times the number of counts.
    fn sampling(&self) -> DMatrix<f64> {
        let (expected, chances) = (&self.transitions * &self.extra, self.chain.chances::<f64>());
        let mut surprises = DMatrix::zeros(self.chain.graph.edge_count(), self.extra.ncols());
        for (at, state) in self.chain.states.iter().enumerate() {
            let edges = self.chain.graph.span(at as u32).zip(self.chain.graph.row(at as u32));
            for ((edge, &target), chance) in edges.zip(chances.of(state)) {
                let surprise = self.extra.row(target as usize) - expected.row(at);
                surprises.set_row(edge, &(surprise * (self.visits[at] * chance).sqrt()));
            }
        }
        surprises.transpose() * surprises
    }

    /// The covariance of the long-run shares over all fixed orders of the decks.
    fn order(&self, rules: &Rules) -> DMatrix<f64> {
        let mut covariance = DMatrix::zeros(self.extra.ncols(), self.extra.ncols());
        for (number, deck) in (0..).zip(&self.chain.rules.decks) {
            let is_draw = |&state: &usize| {
                self.chain.states[state].next == Next::Card(number) && self.visits[state] > 0.0
            };
            let draws: Vec<usize> = (0..self.visits.len()).filter(is_draw).collect();
            // A mistake may have rescaled the copies, so the true size is looked up.
            let size =
                rules.decks.iter().find(|own| own.name == deck.name).map_or(1, |own| own.size());
            if draws.len() > 1 {
                covariance += self.order_of_deck(&draws).unwrap_or_else(|| &covariance * 0.0)
                    / f64::from(size);
            }
        }
        covariance
    }

    /// In a fixed order each card comes up as often as ever, but it follows particular cards, and
    /// those steer the token to particular squares. So cards favour some of the `draws`.
    fn order_of_deck(&self, draws: &[usize]) -> Option<DMatrix<f64>> {
        let size = self.visits.len();
        let chances = self.chain.chances::<f64>();
        let cards = chances.of(&self.chain.states[draws[0]]);
        let target =
            |draw: usize, card: usize| self.chain.graph.row(draws[draw] as u32)[card] as usize;
        let rate: f64 = draws.iter().map(|&state| self.visits[state]).sum();
        let usual = DVector::from_iterator(
            draws.len(),
            draws.iter().map(|&state| self.visits[state] / rate),
        );

        // From each state, where the next draw from this deck will be.
        let mut system = DMatrix::identity(size, size) * (1.0 + 1e-12) - &self.transitions;
        let mut arrivals = DMatrix::zeros(size, draws.len());
        for (draw, &state) in draws.iter().enumerate() {
            system.row_mut(state).fill(0.0);
            (system[(state, state)], arrivals[(state, draw)]) = (1.0, 1.0);
        }
        let next = system.lu().solve(&arrivals)?;
        let onwards = self.transitions.select_rows(draws) * &next;
        let mut steering = DMatrix::from_fn(cards.len(), draws.len(), |card, to| {
            let after: f64 =
                (0..draws.len()).map(|from| usual[from] * next[(target(from, card), to)]).sum();
            (after - usual[to]) * cards[card].sqrt()
        });
        // A little is allowed in every direction, for what this first-order account leaves out.
        let mut favour = (DMatrix::from_diagonal(&usual) - &usual * usual.transpose()) * 0.003;
        for _lag in 0..6 {
            favour += steering.transpose() * &steering;
            steering *= &onwards;
        }
        let expected = self.transitions.select_rows(draws) * &self.extra;
        let each_card = cards.iter().enumerate().map(|(card, chance)| {
            let effect = self
                .extra
                .select_rows(&(0..draws.len()).map(|draw| target(draw, card)).collect::<Vec<_>>())
                - &expected;
            effect.transpose() * &favour * effect * (chance * rate * rate)
        });
        each_card.reduce(|sum, part| sum + part)
    }
}
