//! What each state of a chain does to all later counts, and the covariances that follow from it.

use nalgebra::{DMatrix, DVector, RowDVector};

use super::model::Model;
use crate::error::{Error, Result};
use crate::exact::Chain;
use crate::rules::Rules;
use crate::turn::Next;

pub(super) fn unsolvable() -> Error {
    Error::too_large(
        "on this board a token takes too long to forget its start for counts to be judged",
    )
}

pub(super) struct Effects<'a> {
    chain: &'a Chain<'a>,
    transitions: DMatrix<f64>,
    pub(super) visits: Vec<f64>,
    /// For each state, the count that is made on each of its edges, beyond the usual shares.
    passing: Vec<Vec<Option<RowDVector<f64>>>>,
    /// For each state, the counts of each square that follow from it, beyond the usual share.
    pub(super) extra: DMatrix<f64>,
}

impl<'a> Effects<'a> {
    pub(super) fn of(
        model: &Model,
        chain: &'a Chain<'a>,
        visits: Vec<f64>,
        shares: &[f64],
    ) -> Result<Self> {
        let size = chain.states.len();
        let chances = chain.chances::<f64>();
        let mut transitions = DMatrix::zeros(size, size);
        let mut counts = DMatrix::zeros(size, shares.len());
        let count_of = |square: usize| {
            RowDVector::from_fn(shares.len(), |_, other| f64::from(other == square) - shares[other])
        };
        let mut passing = vec![Vec::new(); size];
        for (at, state) in chain.states.iter().enumerate() {
            if state.is_counted(model.counting.per) {
                let count = count_of(model.recorded_as(state.token.square));
                counts.set_row(at, &(count * model.count(state)));
            }
            for (&target, &chance) in chain.graph.row(at as u32).iter().zip(chances.of(state.next))
            {
                transitions[(at, target as usize)] += chance;
                let count = model.counted_in_passing(state, chain.state(target)).map(count_of);
                if let Some(count) = &count {
                    counts.set_row(at, &(counts.row(at) + count * chance));
                }
                passing[at].push(count);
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
        Ok(Self { chain, transitions, visits, passing, extra })
    }

    /// The covariance of the counts of a token that leaves each state so often.
    pub(super) fn sampling(&self, departures: &[f64]) -> DMatrix<f64> {
        let chances = self.chain.chances::<f64>();
        let mut surprises = DMatrix::zeros(self.chain.graph.edge_count(), self.extra.ncols());
        for (at, state) in self.chain.states.iter().enumerate() {
            let following = |(&target, passing): (&u32, &Option<RowDVector<f64>>)| {
                passing
                    .iter()
                    .fold(self.extra.row(target as usize).into_owned(), |sum, count| sum + count)
            };
            let outcomes: Vec<_> = self
                .chain
                .graph
                .row(at as u32)
                .iter()
                .zip(&self.passing[at])
                .map(following)
                .collect();
            let weighted = || outcomes.iter().zip(chances.of(state.next));
            let expected = weighted()
                .fold(RowDVector::zeros(self.extra.ncols()), |sum, (counts, &chance)| {
                    sum + counts * chance
                });
            for (edge, (counts, chance)) in self.chain.graph.span(at as u32).zip(weighted()) {
                surprises.set_row(edge, &((counts - &expected) * (departures[at] * chance).sqrt()));
            }
        }
        surprises.transpose() * surprises
    }

    /// The covariance that one game adds to the counts by ending wherever the token happens to be.
    pub(super) fn ending(&self, ends: &[f64]) -> DMatrix<f64> {
        let mut missed = &self.transitions * &self.extra;
        let mean = RowDVector::from_row_slice(ends) * &missed;
        for (mut row, chance) in missed.row_iter_mut().zip(ends) {
            row -= &mean;
            row *= chance.sqrt();
        }
        missed.transpose() * missed
    }

    /// The covariance of the long-run shares over all fixed orders of the decks.
    pub(super) fn order(&self, rules: &Rules) -> DMatrix<f64> {
        let mut covariance = DMatrix::zeros(self.extra.ncols(), self.extra.ncols());
        for (number, deck) in self.chain.rules.decks.iter_enumerated() {
            let is_draw = |&state: &usize| {
                matches!(self.chain.states[state].next, Next::Card(deck, _) if deck == number)
                    && self.visits[state] > 0.0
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
        let cards = chances.of(self.chain.states[draws[0]].next);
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
            system[(state, state)] = 1.0;
            arrivals[(state, draw)] = 1.0;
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
