//! The one linear problem that every exact answer comes down to: a chain's stationary weights.

mod frontal;
mod krylov;

use std::ops::{AddAssign, Div, Mul};

use dashu_ratio::RBig;

use self::frontal::Plan;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::text::grouped;

/// Multiplications up to which elimination is used without trying iteration first.
const QUICK_WORK: u64 = 1_000_000_000;
const QUICK_WORK_PER_EDGE: u64 = 150;
/// Multiplications and stored numbers past which elimination is refused.
const MOST_WORK: u64 = 100_000_000_000;
const MOST_STORED: u64 = 100_000_000;

/// Smaller chances are dropped before they become subnormal numbers, which are very slow.
const NEGLIGIBLE: f64 = 1e-250;

/// A number type in which chains are solved. Its default is zero.
pub(crate) trait Scalar:
    Clone + Default + PartialOrd + From<u32> + AddAssign + Mul<Output = Self> + Div<Output = Self>
{
    fn from_fraction(fraction: &RBig) -> Self;

    /// Weights in proportion to the long-run visits of each state. All states must communicate.
    fn stationary(matrix: &Matrix<Self>) -> Result<Vec<Self>>;

    fn is_negligible(&self) -> bool {
        *self == Self::default()
    }

    fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().fold(Self::default(), |mut sum, term| {
            sum += term;
            sum
        })
    }
}

impl Scalar for f64 {
    fn from_fraction(fraction: &RBig) -> Self {
        fraction.to_f64().value()
    }

    fn stationary(matrix: &Matrix<Self>) -> Result<Vec<Self>> {
        let plan = Plan::new(&matrix.graph);
        let fits = plan.work <= MOST_WORK && plan.stored <= MOST_STORED;
        let quick = QUICK_WORK + QUICK_WORK_PER_EDGE * matrix.graph.edge_count() as u64;
        if (!fits || plan.work > quick)
            && let Some(weights) = krylov::stationary(matrix)
        {
            return Ok(weights);
        }
        if !fits {
            return Err(Error::too_large(format!(
                "the chain has {} states, which are too entangled to eliminate and mix too slowly \
                 to iterate",
                grouped(matrix.len() as u64)
            )));
        }
        plan.solve(matrix)
    }

    fn is_negligible(&self) -> bool {
        *self < NEGLIGIBLE
    }

    /// Compensated, since a plain sum of a million terms can be off by more than 1e-12.
    fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        let (mut sum, mut lost) = (0.0, 0.0);
        for term in terms {
            let (corrected, before) = (term - lost, sum);
            sum += corrected;
            lost = (sum - before) - corrected;
        }
        sum
    }
}

/// Transition chances in compressed rows. A row may name a target more than once.
#[derive(Clone, Debug)]
pub(crate) struct Matrix<T> {
    pub(crate) graph: Graph,
    chances: Vec<T>,
}

impl<T: Scalar> Matrix<T> {
    pub(crate) fn with_capacity(edges: usize) -> Self {
        Self { graph: Graph::with_capacity(edges), chances: Vec::with_capacity(edges) }
    }

    #[inline]
    pub(crate) fn push(&mut self, target: u32, chance: T) {
        self.graph.push(target);
        self.chances.push(chance);
    }

    pub(crate) fn end_row(&mut self) {
        self.graph.end_row();
    }

    pub(crate) fn len(&self) -> usize {
        self.graph.len()
    }

    #[inline]
    pub(crate) fn row(&self, state: u32) -> impl Iterator<Item = (u32, &T)> {
        self.graph.row(state).iter().copied().zip(&self.chances[self.graph.span(state)])
    }

    /// The distribution one step after `now`.
    pub(crate) fn step(&self, now: &[T]) -> Vec<T> {
        let mut next = vec![T::default(); self.len()];
        for (state, share) in (0..).zip(now).filter(|(_, share)| !share.is_negligible()) {
            for (target, chance) in self.row(state) {
                next[target as usize] += share.clone() * chance.clone();
            }
        }
        next
    }
}
