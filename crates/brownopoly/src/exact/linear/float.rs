//! Chains in floating point.

use dashu_ratio::RBig;

use super::frontal::EliminationPlan;
use super::krylov;
use super::matrix::{Matrix, NEGLIGIBLE, Scalar, too_many_steps};
use crate::error::{Error, Result};
use crate::limits;
use crate::progress::{Monitor, Progress};
use crate::text::grouped;

/// Multiplications up to which elimination is used without trying iteration first.
const QUICK_WORK: u64 = 1_000_000_000;
const QUICK_WORK_PER_EDGE: u64 = 150;

impl Scalar for f64 {
    const COST: usize = 1;
    const SUM_COST: usize = 1;

    fn from_fraction(fraction: &RBig) -> Self {
        fraction.to_f64().value()
    }

    fn shown(&self) -> (f64, Option<String>) {
        (*self, None)
    }

    fn stationary(matrix: &Matrix<Self>, monitor: Monitor<'_>) -> Result<Vec<Self>> {
        let plan = EliminationPlan::new(&matrix.graph);
        let fits = plan.work <= limits::ELIMINATION_WORK && plan.bytes() <= limits::SOLVER_BYTES;
        let quick = QUICK_WORK + QUICK_WORK_PER_EDGE * matrix.graph.edge_count() as u64;
        if (!fits || plan.work > quick)
            && let Some(weights) = krylov::stationary(matrix, monitor)?
        {
            return Ok(weights);
        }
        if !fits {
            return Err(Error::too_large(format!(
                "the chain has {} states, which are too entangled by long jumps for the solver",
                grouped(matrix.len() as u64)
            )));
        }
        plan.solve(matrix, monitor)
    }

    fn after(
        matrix: &Matrix<Self>,
        mut shares: Vec<Self>,
        mut steps: u64,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Self>> {
        let stepping = steps as f64 * matrix.graph.edge_count() as f64;
        let squaring = f64::from(steps.max(1).ilog2()) * (matrix.len() as f64).powi(3);
        if stepping.min(squaring) > limits::STEPPING_WORK {
            return Err(too_many_steps(matrix.len(), steps));
        }
        let mut power = std::borrow::Cow::Borrowed(matrix);
        while steps > 1 && squaring < stepping {
            if steps % 2 == 1 {
                shares = power.step(&shares);
            }
            power = std::borrow::Cow::Owned(squared(&power, monitor)?);
            steps /= 2;
        }
        for step in 0..steps {
            monitor.report(power.graph.edge_count(), Progress::new("steps", step, Some(steps)))?;
            shares = power.step(&shares);
        }
        Ok(normalised(shares))
    }

    fn is_negligible(&self) -> bool {
        *self < NEGLIGIBLE
    }

    /// Compensated, since a plain sum of a million terms can be off by more than 1e-12.
    fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = 0.0;
        let mut lost = 0.0;
        for term in terms {
            let corrected = term - lost;
            let before = sum;
            sum += corrected;
            lost = (sum - before) - corrected;
        }
        sum
    }
}

fn squared(matrix: &Matrix<f64>, monitor: Monitor<'_>) -> Result<Matrix<f64>> {
    let mut square = Matrix::with_capacity(matrix.graph.edge_count());
    for state in matrix.graph.nodes() {
        let progress = Progress::new("states", state.into(), Some(matrix.len() as u64));
        monitor.report(matrix.graph.edge_count(), progress)?;
        let mut row = vec![0.0; matrix.len()];
        matrix.row(state).for_each(|(target, chance)| row[target as usize] += chance);
        // A rounding error in a row's sum would double with each squaring.
        let row = (0..).zip(normalised(matrix.step(&row)));
        square.push_row(row.filter(|(_, chance)| !chance.is_negligible()));
    }
    Ok(square)
}

fn normalised(mut shares: Vec<f64>) -> Vec<f64> {
    let total = f64::total(shares.iter().copied());
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
