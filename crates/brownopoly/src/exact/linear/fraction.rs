//! Chains in exact fractions. The work is done in whole numbers, and reduced only at the end.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

use super::lifting::{self, common_denominator, whole};
use super::matrix::{Matrix, Scalar, too_many_steps};
use crate::error::Result;
use crate::limits;
use crate::progress::{Monitor, Progress};

impl Scalar for RBig {
    const COST: usize = 20;
    const SUM_COST: usize = 20_000;

    fn from_fraction(fraction: &RBig) -> Self {
        fraction.clone()
    }

    fn shown(&self) -> (f64, Option<String>) {
        (self.to_f64().value(), Some(format!("{}/{}", self.numerator(), self.denominator())))
    }

    fn stationary(matrix: &Matrix<Self>, monitor: Monitor<'_>) -> Result<Vec<Self>> {
        Ok(lifting::stationary(matrix, monitor)?.into_iter().map(Self::from).collect())
    }

    fn after(
        matrix: &Matrix<Self>,
        shares: Vec<Self>,
        steps: u64,
        monitor: Monitor<'_>,
    ) -> Result<Vec<Self>> {
        let scale = common_denominator(&matrix.chances);
        let words = 10.0 + steps as f64 * scale.bit_len() as f64 / 64.0;
        let work =
            words * (steps as f64 * matrix.chances.len() as f64 + words * matrix.len() as f64);
        if work > limits::FRACTION_STEPPING_WORK {
            return Err(too_many_steps(matrix.len(), steps));
        }
        let ways: Vec<UBig> = matrix.chances.iter().map(|chance| whole(chance, &scale)).collect();
        let first = common_denominator(&shares);
        let mut counts: Vec<UBig> = shares.iter().map(|share| whole(share, &first)).collect();
        for step in 0..steps {
            let progress = Progress::new("steps", step, Some(steps));
            monitor.report(ways.len() * words as usize, progress)?;
            let mut next = vec![UBig::ZERO; counts.len()];
            for (state, count) in (0..).zip(&counts).filter(|(_, count)| !count.is_zero()) {
                for (&target, ways) in
                    matrix.graph.row(state).iter().zip(&ways[matrix.graph.span(state)])
                {
                    next[target as usize] += count * ways;
                }
            }
            counts = next;
        }
        let all = first * scale.pow(steps as usize);
        let states = counts.len() as u64;
        let reduced = (0..).zip(counts).map(|(state, count)| {
            let progress = Progress::new("fractions", state, Some(states));
            monitor.report((words * words) as usize, progress)?;
            Ok(Self::from_parts(count.into(), all.clone()))
        });
        reduced.collect()
    }
}
