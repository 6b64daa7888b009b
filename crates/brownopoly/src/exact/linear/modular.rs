//! A sparse LU factorisation modulo a prime just below 2⁶¹.

use dashu_int::IBig;

use crate::error::Result;
use crate::progress::{Monitor, Progress};

/// Row i holds what unknown i adds to each balance equation. All rows sum to zero.
pub(super) type Equations = Vec<Vec<(u32, IBig)>>;

const BITS: u32 = 61;
/// A pivot that is a multiple of one prime is next to impossible, but then there is another.
pub(super) const PRIMES: [Prime; 3] =
    [Prime((1 << BITS) - 31), Prime((1 << BITS) - 45), Prime((1 << BITS) - 1)];

#[derive(Clone, Copy)]
pub(super) struct Prime(pub(super) u64);

impl Prime {
    /// `sum + left × right`, reduced by folding the high bits down, which spares a division.
    #[inline(always)]
    fn add_product(self, sum: u64, left: u64, right: u64) -> u64 {
        let fold = |wide: u128| {
            (wide & ((1 << BITS) - 1))
                + u128::from((wide >> BITS) as u64) * u128::from((1 << BITS) - self.0)
        };
        let folded = fold(fold(u128::from(left) * u128::from(right) + u128::from(sum))) as u64;
        folded.min(folded.wrapping_sub(self.0))
    }

    fn times(self, left: u64, right: u64) -> u64 {
        self.add_product(0, left, right)
    }

    /// By Fermat's little theorem.
    fn inverse(self, number: u64) -> u64 {
        (0..BITS).rev().fold(1, |power, bit| {
            let square = self.times(power, power);
            if (self.0 - 2) >> bit & 1 == 1 { self.times(square, number) } else { square }
        })
    }

    pub(super) fn reduce(self, number: &IBig) -> u64 {
        (number % self.0 as i64).rem_euclid(self.0 as i64) as u64
    }

    fn add_row(self, sums: &mut [u64], row: &[(u32, u64)], times: u64) {
        for &(column, entry) in row {
            sums[column as usize] = self.add_product(sums[column as usize], entry, times);
        }
    }
}

/// The factors of the equations without their last row and column.
pub(super) struct Factors {
    pub(super) prime: Prime,
    rows: Vec<Row>,
}

/// Entries are stored negated, so that using them only adds. `upper` is divided by the pivot.
struct Row {
    lower: Vec<(u32, u64)>,
    inverse_pivot: u64,
    upper: Vec<(u32, u64)>,
}

impl Factors {
    /// `None` if a pivot is a multiple of this prime.
    pub(super) fn new(
        equations: &Equations,
        prime: Prime,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        let size = equations.len() - 1;
        let mut rows: Vec<Row> = Vec::with_capacity(size);
        let mut work = vec![0; size + 1];
        for (own, equation) in equations[..size].iter().enumerate() {
            for (column, entry) in equation {
                work[*column as usize] =
                    prime.add_product(work[*column as usize], prime.reduce(entry), 1);
            }
            let first = equation.iter().map(|&(column, _)| column as usize).min().unwrap_or(own);
            let mut lower = Vec::new();
            for (column, earlier) in rows.iter().enumerate().skip(first) {
                if let entry @ 1.. = std::mem::take(&mut work[column]) {
                    prime.add_row(&mut work, &earlier.upper, entry);
                    lower.push((column as u32, prime.0 - entry));
                }
            }
            let progress = Progress::new("states", own as u64, Some(size as u64));
            monitor.report(size * (1 + lower.len()), progress)?;
            let pivot = std::mem::take(&mut work[own]);
            if pivot == 0 {
                return Ok(None);
            }
            let inverse_pivot = prime.inverse(pivot);
            let later = (0..).zip(&mut work[..size]).skip(own + 1).filter(|(_, entry)| **entry > 0);
            let upper = later.map(|(at, entry)| {
                (at, prime.times(prime.0 - std::mem::take(entry), inverse_pivot))
            });
            rows.push(Row { lower, inverse_pivot, upper: upper.collect() });
        }
        Ok(Some(Self { prime, rows }))
    }

    /// The row vector that the equations' matrix turns into `vector`.
    pub(super) fn solve(&self, mut vector: Vec<u64>) -> Vec<u64> {
        for (own, row) in self.rows.iter().enumerate() {
            let entry = vector[own];
            self.prime.add_row(&mut vector, &row.upper, entry);
        }
        for (own, row) in self.rows.iter().enumerate().rev() {
            let entry = self.prime.times(vector[own], row.inverse_pivot);
            vector[own] = entry;
            self.prime.add_row(&mut vector, &row.lower, entry);
        }
        vector
    }
}
