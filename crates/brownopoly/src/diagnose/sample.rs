//! The figures of a file as shares of a sample of known size.

use super::input::Counts;
use crate::error::{Error, Hint, Result};
use crate::text::grouped;

pub(super) struct Sample {
    pub(super) shares: Vec<f64>,
    /// The variance that rounding adds to each share.
    pub(super) rounding: Vec<f64>,
    /// The number of counts.
    pub(super) size: f64,
    pub(super) notes: Vec<String>,
    /// For an exact solver's table: each share as it is printed, and what its last digit is worth.
    pub(super) printed: Option<Vec<(f64, f64)>>,
}

/// An exact table is judged as a sample so large that only its rounding matters.
const EXACT_SIZE: u64 = 1_000_000_000_000_000;
/// The error of our own exact odds.
const SOLVER_ERROR: f64 = 1e-12;

impl Sample {
    pub(super) fn new(counts: Counts, rolls: Option<u64>, is_exact: bool) -> Result<Self> {
        let rolls = if is_exact { Some(EXACT_SIZE) } else { rolls };
        let Counts { mut values, mut steps, mut whole, mut notes } = counts;
        let mut total: f64 = values.iter().sum();
        // Whole numbers that add up to about 100 are likelier percentages than so few rolls.
        if whole.is_none()
            && (total - 100.0).abs() <= 1.0 + (values.len() as f64).sqrt()
            && rolls.is_none_or(|rolls| rolls > 200)
        {
            whole = Some(100.0);
            steps.fill(1.0);
        }
        if is_exact && whole.is_none() {
            let error = Error::input("these are counts, and no exact odds");
            return Err(error.with_hint(Hint::Omit("exact")));
        }
        let printed = whole.filter(|_| is_exact).map(|whole| {
            values.iter().zip(&steps).map(|(value, step)| (value / whole, step / whole)).collect()
        });
        let size = match (whole, rolls) {
            (_, Some(0)) => return Err(Error::input("the number of rolls must be 1 or more")),
            (Some(_), None) => {
                let message = "these are shares, not counts, so say how many rolls they come from, or that they are exact";
                return Err(Error::input(message)
                    .with_hint(Hint::Give("rolls"))
                    .with_hint(Hint::Give("exact")));
            }
            (Some(_), Some(rolls)) => rolls as f64,
            (None, Some(rolls))
                if (rolls as f64 - total).abs() > 1.0 + steps.iter().sum::<f64>() =>
            {
                let rolls = grouped(rolls);
                let counted = grouped(total as u64);
                notes.push(format!("The counts add up to {counted}, not to the {rolls} rolls given. Their own total is used."));
                total
            }
            (None, _) => total,
        };
        if let Some(whole) = whole {
            // Figures that were cut, not rounded, are all a little low, and the total shows it.
            let positive = Vec::from_iter(values.iter_mut().zip(&steps).filter(|it| *it.0 > 0.0));
            let slack: f64 = positive.iter().map(|it| it.1).sum();
            if (whole - total).abs() < slack.max(whole * 1e-6) && slack > 0.0 {
                for (value, step) in positive {
                    *value += (whole - total) * step / slack;
                }
                total = whole;
            } else if (whole - total).abs() > (2.0 / size).max(1e-6) * whole {
                notes.push(format!("The shares add up to {total:.4}, not to {whole}, and were scaled. Check what they are divided by."));
            }
        }
        Ok(Self {
            shares: values.iter().map(|value| value / total).collect(),
            // A tenth of the square in place of a twelfth, since the errors are not quite independent.
            rounding: steps
                .iter()
                .map(|step| (step / total).max(if is_exact { 1e-9 } else { 0.0 }).powi(2) / 10.0)
                .collect(),
            size,
            notes,
            printed,
        })
    }

    /// Whether an exact table is these shares to its last digit, all rounded or all cut.
    pub(super) fn has_the_digits_of(&self, shares: &[f64]) -> Option<bool> {
        let printed = self.printed.as_ref()?;
        Some([0.0, 0.5].into_iter().any(|cut| {
            let is_near = |(&(value, step), share): (&(f64, f64), &f64)| {
                (value + cut * step - share).abs() <= step / 2.0 + SOLVER_ERROR
            };
            printed.iter().zip(shares).all(is_near)
        }))
    }
}

/// How far each square's share lies above its share in `minus`.
pub(super) fn difference(shares: &[f64], minus: &[f64]) -> Vec<f64> {
    shares.iter().zip(minus).map(|(a, b)| a - b).collect()
}
