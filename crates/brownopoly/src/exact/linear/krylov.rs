//! Stationary weights by iteration, for chains whose many long jumps make elimination slow.
//!
//! Those same jumps mix the chain quickly. The method is restarted GMRES on the fixed point of a
//! Gauss–Seidel sweep, which carries a token forwards through the whole board at once.

use super::matrix::Matrix;
use crate::error::Result;
use crate::limits;
use crate::progress::{Monitor, Progress};

const RESTART: usize = 40;
const MAX_RESTARTS: u64 = 100;
/// The change by one more sweep, summed over all states, at which the weights are accepted.
const TOLERANCE: f64 = 2e-15;
/// The change that is accepted once it no longer falls. Long sums round off more than `TOLERANCE`.
const ROUNDING: f64 = 5e-14;

/// `None` if the iteration does not converge in time, or would take too much memory.
pub(super) fn stationary(matrix: &Matrix<f64>, monitor: Monitor<'_>) -> Result<Option<Vec<f64>>> {
    let size = matrix.len();
    let graph = &matrix.graph;
    let backwards: usize =
        graph.nodes().map(|from| graph.row(from).iter().filter(|&&to| to < from).count()).sum();
    if 8 * (RESTART as u64 + 4) * size as u64 + 16 * backwards as u64 > limits::SOLVER_BYTES {
        return Ok(None);
    }
    let sweep = Sweep::new(matrix, backwards);
    let work = RESTART as u64 * (matrix.graph.edge_count() + RESTART * size) as u64;
    let mut weights = vec![1.0; size];
    let mut last_change = f64::INFINITY;
    for restart in 0..(limits::ITERATION_WORK / work).clamp(4, MAX_RESTARTS) {
        weights = sweep.apply(&weights);
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let mut residual = sweep.apply(&weights);
        add_multiple(&mut residual, -1.0, &weights);
        let change: f64 = residual.iter().map(|change| change.abs()).sum();
        if change <= TOLERANCE || (change <= ROUNDING && change > last_change / 2.0) {
            return Ok(Some(weights.into_iter().map(|weight| weight.max(0.0)).collect()));
        }
        last_change = change;
        let progress = Progress::new("iterations", restart, None);
        let report = || monitor.report((work / RESTART as u64) as usize, progress);
        improve(&sweep, &mut weights, residual, report)?;
    }
    Ok(None)
}

/// One cycle of GMRES on (I − sweep) · correction = residual.
fn improve(
    sweep: &Sweep<'_>,
    weights: &mut [f64],
    mut next: Vec<f64>,
    report: impl Fn() -> Result<()>,
) -> Result<()> {
    let mut length = dot(&next, &next).sqrt();
    // Below rounding error, further steps would only fit noise.
    let good_enough = 1e-17 * dot(weights, weights).sqrt();
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let mut triangle = Vec::<Vec<f64>>::new();
    let mut rotations = Vec::<(f64, f64)>::new();
    let mut right = vec![length];
    let least = good_enough.max(length * 1e-10);
    while basis.len() < RESTART && right[basis.len()].abs() > least {
        report()?;
        let step = basis.len();
        next.iter_mut().for_each(|entry| *entry /= length);
        let mut image = next.clone();
        add_multiple(&mut image, -1.0, &sweep.apply(&next));
        basis.push(std::mem::replace(&mut next, image));
        let mut column: Vec<f64> = Vec::with_capacity(step + 1);
        for vector in &basis {
            let overlap = dot(&next, vector);
            add_multiple(&mut next, -overlap, vector);
            column.push(overlap);
        }
        length = dot(&next, &next).sqrt();
        for (at, &(cos, sin)) in rotations.iter().enumerate() {
            let upper = column[at];
            let lower = column[at + 1];
            column[at] = cos * upper + sin * lower;
            column[at + 1] = cos * lower - sin * upper;
        }
        let diagonal = (column[step] * column[step] + length * length).sqrt();
        let cos = column[step] / diagonal;
        let sin = length / diagonal;
        column[step] = diagonal;
        rotations.push((cos, sin));
        triangle.push(column);
        right.push(-sin * right[step]);
        right[step] *= cos;
    }
    for (step, column) in triangle.iter().enumerate().rev() {
        let amount = right[step] / column[step];
        add_multiple(&mut right[..step], -amount, column);
        add_multiple(weights, amount, &basis[step]);
    }
    Ok(())
}

struct Sweep<'a> {
    matrix: &'a Matrix<f64>,
    backwards: Vec<(u32, u32, f64)>,
    /// The chance of moving to another state.
    leaving: Vec<f64>,
}

impl<'a> Sweep<'a> {
    fn new(matrix: &'a Matrix<f64>, backwards: usize) -> Self {
        let mut backwards = Vec::with_capacity(backwards);
        let mut leaving = vec![0.0; matrix.len()];
        for source in matrix.graph.nodes() {
            for (target, &chance) in matrix.row(source).filter(|&(target, _)| target != source) {
                leaving[source as usize] += chance;
                backwards.extend((target < source).then_some((source, target, chance)));
            }
        }
        Self { matrix, backwards, leaving }
    }

    fn apply(&self, old: &[f64]) -> Vec<f64> {
        let mut new = vec![0.0; old.len()];
        for &(source, target, chance) in &self.backwards {
            new[target as usize] += old[source as usize] * chance;
        }
        for source in self.matrix.graph.nodes() {
            let weight = new[source as usize] / self.leaving[source as usize];
            new[source as usize] = weight;
            for (target, chance) in self.matrix.row(source).filter(|&(target, _)| target > source) {
                new[target as usize] += weight * chance;
            }
        }
        new
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(entry, term)| *entry += factor * term);
}
