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
}

impl Sample {
    pub(super) fn new(counts: Counts, rolls: Option<u64>) -> Result<Self> {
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
        let size = match (whole, rolls) {
            (_, Some(0)) => return Err(Error::input("the number of rolls must be 1 or more")),
            (Some(_), None) => {
                let message = "these are shares, not counts, so say how many rolls they come from";
                return Err(Error::input(message).with_hint(Hint::Give("rolls")));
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
            let slack: f64 = values
                .iter()
                .zip(&steps)
                .filter(|(value, _)| **value > 0.0)
                .map(|(_, step)| step)
                .sum();
            if (whole - total).abs() < slack.max(whole * 1e-6) && slack > 0.0 {
                let printed = values.iter_mut().zip(&steps).filter(|(value, _)| **value > 0.0);
                printed.for_each(|(value, step)| *value += (whole - total) * step / slack);
                total = whole;
            } else if (whole - total).abs() > 2.0 * whole / size {
                notes.push(format!("The shares add up to {total:.4}, not to {whole}, and were scaled. Check what they are divided by."));
            }
        }
        Ok(Self {
            shares: values.iter().map(|value| value / total).collect(),
            // A tenth of the square in place of a twelfth, since the errors are not quite independent.
            rounding: steps.iter().map(|step| (step / total).powi(2) / 10.0).collect(),
            size,
            notes,
        })
    }
}
