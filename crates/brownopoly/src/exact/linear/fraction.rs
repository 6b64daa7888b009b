//! Chains in exact fractions. The work is done in whole numbers, and reduced only at the end.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use dashu_ratio::RBig;

use super::{Matrix, Scalar, lifting};
use crate::error::Result;

/// Word multiplications past which following a distribution step by step is refused.
const MOST_STEPPING: f64 = 3e9;

impl Scalar for RBig {
    const COST: usize = 20;

    fn from_fraction(fraction: &RBig) -> Self {
        fraction.clone()
    }

    fn shown(&self) -> (f64, Option<String>) {
        (self.to_f64().value(), Some(format!("{}/{}", self.numerator(), self.denominator())))
    }

    fn stationary(matrix: &Matrix<Self>) -> Result<Vec<Self>> {
        Ok(lifting::stationary(matrix)?.into_iter().map(Self::from).collect())
    }

    fn after(matrix: &Matrix<Self>, shares: Vec<Self>, steps: u64) -> Result<Vec<Self>> {
        let scale = common_denominator(&matrix.chances);
        let words = 10.0 + steps as f64 * scale.bit_len() as f64 / 64.0;
        let work =
            words * (steps as f64 * matrix.chances.len() as f64 + words * matrix.len() as f64);
        if work > MOST_STEPPING {
            return Err(super::too_many_steps(matrix.len(), steps));
        }
        let ways: Vec<UBig> = matrix.chances.iter().map(|chance| whole(chance, &scale)).collect();
        let first = common_denominator(&shares);
        let mut counts: Vec<UBig> = shares.iter().map(|share| whole(share, &first)).collect();
        for _ in 0..steps {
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
        Ok(counts.into_iter().map(|count| Self::from_parts(count.into(), all.clone())).collect())
    }
}

pub(super) fn common_denominator<'a>(fractions: impl IntoIterator<Item = &'a RBig>) -> UBig {
    fractions
        .into_iter()
        .map(RBig::denominator)
        .fold(UBig::ONE, |all, next| next / (&all).gcd(next) * all)
}

/// A chance times a multiple of its denominator.
pub(super) fn whole(chance: &RBig, scale: &UBig) -> UBig {
    scale / chance.denominator() * chance.numerator().clone().into_parts().1
}
