//! Exact stationary weights by Dixon's p-adic lifting.
//!
//! The balance equations are factored once modulo a word-sized prime. Each solve with those
//! factors then gives one more digit of every unknown in that base, until there are enough digits
//! to recognise the fractions. The result is checked against the equations in whole numbers.

use dashu_int::ops::{BitTest, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::frontal::EliminationPlan;
use super::matrix::Matrix;
use super::modular::{Equations, Factors, PRIMES, Prime};
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::progress::{Monitor, Progress};
use crate::text::grouped;

const MAX_WORK: u64 = 1_000_000_000;

/// Whole numbers in proportion to the stationary weights.
pub(super) fn stationary(matrix: &Matrix<RBig>, monitor: Monitor<'_>) -> Result<Vec<UBig>> {
    let plan = EliminationPlan::new(&matrix.graph);
    let scale = |&state: &u32| common_denominator(matrix.row(state).map(|(_, chance)| chance));
    let scales: Vec<UBig> = plan.order.iter().map(scale).collect();
    // No minor exceeds the product of the diagonal, since it counts weighted spanning trees.
    let bits: u64 = scales.iter().map(|scale| (scale - 1u8).bit_len() as u64).sum();
    if bits.max(64) * matrix.len() as u64 > limits::FRACTION_BITS || plan.work > MAX_WORK {
        let message = format!(
            "the chain has {} states, whose fractions may have {} digits each",
            grouped(matrix.len() as u64),
            grouped(bits * 3 / 10)
        );
        return Err(Error::too_large(message).with_hint(Hint::Omit("fractions")));
    }
    // Each unknown is a weight divided by its row's scale, which makes the coefficients whole.
    let equations: Equations = (0..)
        .zip(plan.order.iter().zip(&scales))
        .map(|(own, (&state, scale))| {
            let entering = matrix
                .row(state)
                .map(|(to, chance)| (plan.time[to as usize], -whole(chance, scale)));
            entering.chain([(own, scale.clone().into())]).collect()
        })
        .collect();
    let mut attempts = PRIMES.iter().map(|&prime| Factors::new(&equations, prime, monitor));
    let factors = attempts.find_map(Result::transpose);
    let factors = factors
        .ok_or_else(|| Error::too_large("no usable prime was found for these fractions"))??;
    let unknowns = lift(&equations, &factors, monitor)?;
    Ok(plan.time.iter().map(|&at| &unknowns[at as usize] * &scales[at as usize]).collect())
}

/// Solves with the last unknown set to 1, and returns all unknowns scaled to whole numbers.
fn lift(equations: &Equations, factors: &Factors, monitor: Monitor<'_>) -> Result<Vec<UBig>> {
    let size = equations.len() - 1;
    let prime = factors.prime;
    let mut residual = vec![IBig::ZERO; size + 1];
    subtract_row(&mut residual, &equations[size], &IBig::ONE);
    let mut digits: Vec<Vec<u64>> = vec![Vec::new(); size];
    let mut wanted = 4;
    for count in 1.. {
        // A digit in this base is about 18 decimal ones, and takes some 500 steps for each unknown.
        monitor.report(500 * size, Progress::new("digits", 18 * count as u64, None))?;
        let next =
            factors.solve(residual[..size].iter().map(|entry| prime.reduce(entry)).collect());
        for ((row, digit), digits) in equations.iter().zip(next).zip(&mut digits) {
            subtract_row(&mut residual, row, &digit.into());
            digits.push(digit);
        }
        residual.iter_mut().for_each(|entry| *entry /= prime.0);
        if count == wanted {
            wanted += wanted / 4;
            let solution = recognise(&digits, prime, count).filter(|unknowns| {
                let mut balance = vec![IBig::ZERO; size + 1];
                let rows = equations.iter().zip(unknowns);
                rows.for_each(|(row, unknown)| {
                    subtract_row(&mut balance, row, &unknown.clone().into())
                });
                balance.iter().all(IBig::is_zero)
            });
            if let Some(solution) = solution {
                return Ok(solution);
            }
        }
    }
    unreachable!("enough digits always give the fractions")
}

fn subtract_row(sums: &mut [IBig], row: &[(u32, IBig)], times: &IBig) {
    row.iter().for_each(|(column, coefficient)| sums[*column as usize] -= coefficient * times);
}

/// The numerators of the fractions with these digits, and last their common denominator.
fn recognise(digits: &[Vec<u64>], prime: Prime, count: usize) -> Option<Vec<UBig>> {
    let modulus = UBig::from(prime.0).pow(count);
    let most_bits = (modulus.bit_len() - 2) / 2;
    let mut numerators = Vec::<UBig>::new();
    let mut denominator = UBig::ONE;
    for digits in digits {
        let residue = digits.iter().rev().fold(UBig::ZERO, |high, &digit| high * prime.0 + digit);
        // Most unknowns share the denominator found so far, and then this is already small.
        let mut larger = modulus.clone();
        let mut numerator = residue * &denominator % &modulus;
        let mut before = UBig::ZERO;
        let mut factor = UBig::ONE;
        let mut is_negative = false;
        while numerator.bit_len() > most_bits {
            let quotient = &larger / &numerator;
            larger -= &quotient * &numerator;
            before += quotient * &factor;
            std::mem::swap(&mut larger, &mut numerator);
            std::mem::swap(&mut before, &mut factor);
            is_negative = !is_negative;
        }
        if !factor.is_one() {
            numerators.iter_mut().for_each(|earlier| *earlier *= &factor);
            denominator *= factor;
        }
        if is_negative || denominator.bit_len() > most_bits {
            return None;
        }
        numerators.push(numerator);
    }
    numerators.push(denominator);
    Some(numerators)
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
