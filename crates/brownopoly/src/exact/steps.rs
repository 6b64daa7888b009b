//! The chain from rest to rest: one step is a whole roll with all its cards, or a whole turn.

use super::chain::{Chain, State, WORK_PER_EDGE};
use super::linear::{Matrix, Scalar};
use super::outcomes::{StepOutcomes, check_size};
use crate::error::Result;
use crate::landing::Per;
use crate::progress::Progress;

/// The states in which a step ends, in the chain's order, and the chances between them.
pub(crate) struct Steps<T> {
    pub(crate) states: Vec<State>,
    /// Each row names a target at most once, in ascending order.
    pub(crate) matrix: Matrix<T>,
    pub(crate) start: u32,
}

impl<T: Scalar> Steps<T> {
    pub(crate) fn of(chain: &Chain<'_>, per: Per) -> Result<Self> {
        check_size::<T>(chain.graph.edge_count())?;
        let is_visible = |state: u32| chain.state(state).is_counted(per);
        let visible: Vec<u32> = chain.graph.nodes().filter(|&state| is_visible(state)).collect();
        let mut number = vec![0; chain.states.len()];
        (0..).zip(&visible).for_each(|(new, &state)| number[state as usize] = new);
        let target = |state: u32, outcome: usize| number[chain.graph.row(state)[outcome] as usize];
        let outcomes = StepOutcomes::<T, _>::new(chain, is_visible, target)?;

        let mut matrix = Matrix::with_capacity(chain.graph.edge_count());
        let mut row: Vec<(u32, T)> = Vec::new();
        for &state in &visible {
            row.clear();
            outcomes.from(state, |_, target, chance| row.push((target, chance)));
            row.sort_by_key(|&(target, _)| target);
            for same in row.chunk_by(|a, b| a.0 == b.0) {
                matrix.push(same[0].0, T::total(same.iter().map(|edge| edge.1.clone())));
            }
            matrix.end_row();
            let progress = Progress::new("states", matrix.len() as u64, Some(visible.len() as u64));
            chain.monitor.report(WORK_PER_EDGE * T::COST * row.len(), progress)?;
            check_size::<T>(matrix.graph.edge_count())?;
        }
        let states = visible.iter().map(|&state| *chain.state(state)).collect();
        Ok(Self { states, matrix, start: number[chain.start as usize] })
    }

    /// The distribution before any step.
    pub(crate) fn at_start(&self) -> Vec<T> {
        let mut shares = vec![T::default(); self.states.len()];
        shares[self.start as usize] = T::from(1);
        shares
    }
}
