//! Stationary weights by eliminating states in board order.
//!
//! This is the method of Grassmann, Taksar and Heyman: removing a state reroutes its incoming
//! chances along its outgoing ones. It never subtracts, so even tiny results are accurate.
//!
//! Only a small dense *front* is ever held. Its rows are the remaining states that lead back into
//! the eliminated part (the *returners*), and its columns the remaining states which that part
//! leads to. Tokens mostly move a little way forwards, so both stay few on a board of any length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::{Level, dispatch};

use super::matrix::{Matrix, NEGLIGIBLE, Scalar};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::progress::{Monitor, Progress};

/// A state entered from further ahead than this waits until those sources are gone. Then it is
/// one returner, where they might have been thousands.
const NEAR: u32 = 64;
/// The chance of leaving a state that seems never to be left because the true chance underflowed.
const MIN_PIVOT: f64 = 1e-255;
const NO_SLOT: u32 = u32::MAX;

/// The order of elimination and what it will cost.
pub(super) struct EliminationPlan {
    pub(super) order: Vec<u32>,
    /// Each state's place in `order`.
    pub(super) time: Vec<u32>,
    max_rows: usize,
    max_columns: usize,
    pub(super) work: u64,
    pub(super) stored: u64,
    /// Edges that lead to a state which is eliminated earlier.
    backwards: usize,
}

impl EliminationPlan {
    pub(super) fn new(graph: &Graph) -> Self {
        let mut waits_for: Vec<u32> = graph.nodes().collect();
        // A last state that leads everywhere, as a restart does, is better one returner itself.
        let is_restart = |state: u32| {
            state as usize + 1 == graph.len() && graph.row(state).len() > 4 * NEAR as usize
        };
        for source in graph.nodes().filter(|&source| !is_restart(source)) {
            for &target in graph.row(source).iter().filter(|&&target| target + NEAR < source) {
                waits_for[target as usize] = source;
            }
        }
        let mut order: Vec<u32> = graph.nodes().collect();
        order.sort_by_key(|&state| (waits_for[state as usize], waits_for[state as usize] != state));
        let mut time = vec![0; graph.len()];
        for (now, &state) in (0..).zip(&order) {
            time[state as usize] = now;
        }
        let mut plan =
            Self { order, time, max_rows: 0, max_columns: 0, work: 0, stored: 0, backwards: 0 };
        plan.measure(graph);
        plan
    }

    fn measure(&mut self, graph: &Graph) {
        let time = |state: u32| self.time[state as usize] as usize;
        let first_target = |state| graph.row(state).iter().map(|&t| time(t)).min().unwrap_or(0);
        let mut rows_opened = vec![0u32; graph.len()];
        for state in graph.nodes().filter(|&state| first_target(state) < time(state)) {
            rows_opened[first_target(state)] += 1;
        }
        let mut is_column = vec![false; graph.len()];
        let mut rows = 0;
        let mut columns = 0;
        for (now, &state) in self.order.iter().enumerate() {
            rows += rows_opened[now] as usize;
            columns -= usize::from(is_column[state as usize]);
            for &target in graph.row(state).iter().filter(|&&target| time(target) > now) {
                columns += usize::from(!std::mem::replace(&mut is_column[target as usize], true));
            }
            self.max_rows = self.max_rows.max(rows);
            self.max_columns = self.max_columns.max(columns);
            self.work += (rows * graph.row(state).len()) as u64;
            if first_target(state) < now {
                self.work = self.work.saturating_add((rows * columns) as u64);
                self.stored += rows as u64;
                self.backwards +=
                    graph.row(state).iter().filter(|&&target| time(target) < now).count();
                rows -= 1;
            }
        }
        self.stored += (self.max_rows * self.max_columns) as u64;
    }

    /// The memory that elimination takes. Sorting the backward edges needs half as much again.
    pub(super) fn bytes(&self) -> u64 {
        8 * self.stored + 24 * self.backwards as u64
    }

    fn is_later(&self, state: u32, than: u32) -> bool {
        self.time[state as usize] > self.time[than as usize]
    }

    pub(super) fn solve(&self, matrix: &Matrix<f64>, monitor: Monitor<'_>) -> Result<Vec<f64>> {
        if matrix.len() == 1 {
            return Ok(vec![1.0]);
        }
        let returners = self.eliminate(matrix, monitor)?;
        let mut weights = returners.weights(matrix.len(), self.max_rows);
        // All other states are entered only from returners and from states before them.
        let mut is_returner = vec![false; matrix.len()];
        returners.states.iter().for_each(|returner| is_returner[returner.state as usize] = true);
        let others = self.order.iter().copied().filter(|&state| !is_returner[state as usize]);
        for state in returners.states.iter().map(|returner| returner.state).chain(others) {
            let at = state as usize;
            if weights[at].is_negligible() {
                continue;
            }
            if !is_returner[at] {
                let leaves = matrix.row(state).filter(|&(target, _)| target != state);
                weights[at] /= leaves.map(|(_, chance)| chance).sum::<f64>();
            }
            for (target, chance) in matrix.row(state) {
                if target != state && !is_returner[target as usize] {
                    weights[target as usize] += weights[at] * chance;
                }
            }
        }
        if weights.iter().all(|weight| weight.is_finite()) {
            Ok(weights)
        } else {
            Err(out_of_range())
        }
    }

    fn eliminate(&self, matrix: &Matrix<f64>, monitor: Monitor<'_>) -> Result<Returners> {
        let mut backwards = Vec::with_capacity(self.backwards);
        for source in matrix.graph.nodes() {
            let edges = matrix.row(source).filter(|&(target, _)| self.is_later(source, target));
            backwards.extend(edges.map(|(target, &chance)| (target, source, chance)));
        }
        backwards.sort_by_key(|&(target, ..)| Reverse(self.time[target as usize]));

        let height = self.max_rows;
        let mut front = vec![0.0; self.max_columns * height];
        let mut rows = Slots::new(matrix.len());
        let mut columns = Slots::new(matrix.len());
        let mut returners = Returners {
            states: Vec::new(),
            incoming: Vec::with_capacity(self.stored as usize - front.len()),
        };
        let mut incoming = vec![0.0; height];
        let (mut outgoing, level) = (Vec::new(), Level::new());
        for (now, &state) in self.order.iter().enumerate() {
            incoming.fill(0.0);
            if let Some(column) = columns.release(state) {
                incoming.swap_with_slice(&mut front[column * height..][..height]);
            }
            while let Some((_, source, chance)) = backwards.pop_if(|edge| edge.0 == state) {
                incoming[rows.take(source)] += chance;
            }
            let incoming = &mut incoming[..rows.width];
            incoming.iter_mut().for_each(|c| *c = if *c < NEGLIGIBLE { 0.0 } else { *c });

            outgoing.clear();
            let own_row = rows.release(state);
            if let Some(row) = own_row {
                incoming[row] = 0.0;
                let cells = front.iter_mut().skip(row).step_by(height).take(columns.width);
                outgoing.extend(cells.map(std::mem::take).enumerate().filter(|&(_, c)| c > 0.0));
            }
            let forwards = matrix.row(state).filter(|&(target, _)| self.is_later(target, state));
            outgoing.extend(forwards.map(|(target, &chance)| (columns.take(target), chance)));
            let leaving: f64 = outgoing.iter().map(|&(_, chance)| chance).sum();

            let progress = Progress::new("states", now as u64, Some(matrix.len() as u64));
            monitor.report((1 + outgoing.len()) * (1 + incoming.len()), progress)?;

            let is_entered = incoming.iter().any(|&chance| chance > 0.0);
            if let Some(row) = own_row {
                if leaving.is_negligible() && !is_entered && now + 1 < self.order.len() {
                    return Err(out_of_range());
                }
                returners.states.push(Returner { state, row, width: incoming.len() });
                let pivot = leaving.max(MIN_PIVOT);
                // Free rows among those in use take room too, so the plan's figure may fall short.
                if returners.incoming.len() + incoming.len() > returners.incoming.capacity() {
                    returners
                        .incoming
                        .reserve_exact(incoming.len().max(returners.incoming.len() / 8));
                }
                returners.incoming.extend(incoming.iter().map(|chance| chance / pivot));
            }
            if is_entered {
                dispatch!(level, _ => reroute(&mut front, height, incoming, &outgoing, leaving));
            }
        }
        Ok(returners)
    }
}

/// Adds the chances of entering a state to each column that it leads to. Most time is spent here.
#[inline(always)]
fn reroute(
    front: &mut [f64],
    height: usize,
    incoming: &[f64],
    outgoing: &[(usize, f64)],
    leaving: f64,
) {
    for &(column, chance) in outgoing {
        let onwards = chance / leaving;
        for (cell, entering) in front[column * height..].iter_mut().zip(incoming) {
            *cell += entering * onwards;
        }
    }
}

fn out_of_range() -> Error {
    Error::too_large(
        "parts of this board are linked only by chances below 1e-250, too small for floating point",
    )
}

/// What elimination leaves behind: each returner's weight in terms of the later ones.
struct Returners {
    states: Vec<Returner>,
    /// For each returner in turn, one factor for each row of the front at that time.
    incoming: Vec<f64>,
}

struct Returner {
    state: u32,
    row: usize,
    width: usize,
}

impl Returners {
    /// The returners' weights, with zero for the other states.
    fn weights(&self, states: usize, height: usize) -> Vec<f64> {
        // Weights can span more than floating point does, so they are scaled down as they grow.
        const LARGE: f64 = 1e50;
        let mut by_row = vec![0.0; height];
        let mut found = Vec::new();
        let mut incoming = &self.incoming[..];
        for returner in self.states.iter().rev() {
            let factors;
            (incoming, factors) = incoming.split_at(incoming.len() - returner.width);
            let entering = factors.iter().zip(&by_row).map(|(factor, weight)| factor * weight);
            let weight = if found.is_empty() { 1.0 } else { entering.sum() };
            by_row[returner.row] = weight;
            let scale = if weight > LARGE { weight } else { 1.0 };
            if weight > LARGE {
                by_row.iter_mut().for_each(|other| *other /= scale);
            }
            found.push((returner.state, weight / scale, scale));
        }
        let mut weights = vec![0.0; states];
        let mut later_scales = 1.0;
        for &(state, weight, scale) in found.iter().rev() {
            weights[state as usize] = weight / later_scales;
            later_scales *= scale;
        }
        weights
    }
}

/// Gives states the lowest free row, or column, of the front.
#[derive(Default)]
struct Slots {
    of_state: Vec<u32>,
    in_use: Vec<bool>,
    free: BinaryHeap<Reverse<u32>>,
    /// One more than the highest slot in use.
    width: usize,
}

impl Slots {
    fn new(states: usize) -> Self {
        Self { of_state: vec![NO_SLOT; states], ..Self::default() }
    }

    #[inline]
    fn take(&mut self, state: u32) -> usize {
        let slot = &mut self.of_state[state as usize];
        if *slot == NO_SLOT {
            *slot = self.free.pop().map_or(self.in_use.len() as u32, |Reverse(slot)| slot);
            self.width = self.width.max(*slot as usize + 1);
            self.in_use.resize(self.in_use.len().max(self.width), false);
            self.in_use[*slot as usize] = true;
        }
        *slot as usize
    }

    fn release(&mut self, state: u32) -> Option<usize> {
        let slot = Some(self.of_state[state as usize]).filter(|&slot| slot != NO_SLOT)?;
        self.free.push(Reverse(slot));
        self.in_use[slot as usize] = false;
        self.width =
            self.in_use[..self.width].iter().rposition(|&used| used).map_or(0, |at| at + 1);
        Some(slot as usize)
    }
}
