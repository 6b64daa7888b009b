//! The chain from rest to rest: one step is a whole roll with all its cards, or a whole turn.

use super::chain::{Chain, State};
use super::linear::{Matrix, Scalar};
use super::step_outcomes::{StepOutcomes, check, check_size};
use crate::error::Result;
use crate::explore::WORK_PER_EDGE;
use crate::landing::Per;
use crate::limits;
use crate::progress::Progress;

/// The states in which a step ends, in the chain's order, and the chances between them.
///
/// A missed turn is a step too. A state with turns to miss is followed by one for each of them.
pub(crate) struct Steps<T> {
    pub(crate) states: Vec<State>,
    /// Each row names a target at most once, in ascending order.
    pub(crate) matrix: Matrix<T>,
    /// The first state of each seat, as in the chain.
    pub(super) starts: Vec<u32>,
}

impl<T: Scalar> Steps<T> {
    pub(crate) fn of(chain: &Chain<'_>, per: Per) -> Result<Self> {
        check_size::<T>(chain.graph.edge_count())?;
        let is_visible = |state: u32| chain.state(state).is_counted(per);
        let visible: Vec<u32> = chain.graph.nodes().filter(|&state| is_visible(state)).collect();
        let mut number = vec![0; chain.states.len()];
        let mut states = Vec::with_capacity(visible.len());
        for &old in &visible {
            number[old as usize] = states.len() as u32;
            let mut state = *chain.state(old);
            states.push(state);
            while per == Per::Turn && state.token.sits_out() {
                state.token.sit_out();
                states.push(state);
            }
            check(states.len(), limits::STATES)?;
        }
        let target = |state: u32, outcome: usize| number[chain.graph.row(state)[outcome] as usize];
        let outcomes = StepOutcomes::<T, _>::new(chain, is_visible, target)?;

        let mut matrix = Matrix::with_capacity(chain.graph.edge_count());
        let mut row: Vec<(u32, T)> = Vec::new();
        for &state in &visible {
            for _ in 1..chain.state(state).count(per) {
                matrix.push_row([(matrix.len() as u32 + 1, T::from(1))]);
            }
            row.clear();
            outcomes.from(state, |_, target, chance| row.push((target, chance)));
            row.sort_by_key(|&(target, _)| target);
            let merged =
                |same: &[(u32, T)]| (same[0].0, T::total(same.iter().map(|it| it.1.clone())));
            matrix.push_row(row.chunk_by(|a, b| a.0 == b.0).map(merged));
            let progress = Progress::new("states", matrix.len() as u64, Some(states.len() as u64));
            chain.monitor.report(WORK_PER_EDGE * T::COST * row.len(), progress)?;
            check_size::<T>(matrix.graph.edge_count())?;
        }
        let starts = chain.starts.iter().map(|&start| number[start as usize]).collect();
        Ok(Self { states, matrix, starts })
    }

    /// The first seat's first state.
    pub(crate) fn start(&self) -> u32 {
        self.starts[0]
    }

    /// The distribution before any step.
    pub(crate) fn at_start(&self) -> Vec<T> {
        let mut shares = vec![T::default(); self.states.len()];
        shares[self.start() as usize] = T::from(1);
        shares
    }
}
