//! Transition matrices, and the types of number that they hold.

use std::ops::{AddAssign, Div, Mul};

use dashu_ratio::RBig;

use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::progress::Monitor;
use crate::text::grouped;

/// Smaller chances are dropped before they become subnormal numbers, which are very slow.
pub(super) const NEGLIGIBLE: f64 = 1e-250;

/// A number type in which chains are solved. Its default is zero.
pub(crate) trait Scalar:
    Clone + Default + PartialOrd + From<u32> + AddAssign + Mul<Output = Self> + Div<Output = Self>
{
    /// Roughly the cost of one operation, in floating-point operations.
    const COST: usize;
    /// The cost of adding two finished results, which as fractions may have thousands of digits.
    const SUM_COST: usize;

    fn from_fraction(fraction: &RBig) -> Self;

    /// The number as a float, and as `p/q` if it is exact.
    fn shown(&self) -> (f64, Option<String>);

    /// The distribution so many steps after `shares`.
    fn after(
        matrix: &Matrix<Self>,
        shares: Vec<Self>,
        steps: u64,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Self>>;

    /// Weights in proportion to the long-run visits of each state. All states must communicate.
    fn stationary(matrix: &Matrix<Self>, monitor: Monitor<'_>) -> Result<Vec<Self>>;

    /// Nearly always times 1, which costs a fraction nothing this way.
    fn times(self, count: u32) -> Self {
        if count == 1 { self } else { self * Self::from(count) }
    }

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

pub(super) fn too_many_steps(states: usize, steps: u64) -> Error {
    let states = grouped(states as u64);
    let steps = grouped(steps);
    Error::too_large(format!("following {states} states through {steps} steps takes too long"))
}

/// Transition chances in compressed rows. A row may name a target more than once.
#[derive(Clone, Debug)]
pub(crate) struct Matrix<T> {
    pub(crate) graph: Graph,
    pub(super) chances: Vec<T>,
}

impl<T: Scalar> Matrix<T> {
    pub(crate) fn with_capacity(edges: usize) -> Self {
        Self { graph: Graph::with_capacity(edges), chances: Vec::with_capacity(edges) }
    }

    /// Adds a state with these targets and their chances.
    pub(crate) fn push_row(&mut self, edges: impl IntoIterator<Item = (u32, T)>) {
        edges.into_iter().for_each(|(target, chance)| {
            self.graph.push(target);
            self.chances.push(chance);
        });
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
