//! Confidence intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The critical value of a 95% interval from many trials.
pub(crate) const NORMAL_95: f64 = 1.959964;

/// Four normal values in five lie below this.
pub(crate) const NORMAL_80: f64 = 0.841621;

/// How many standard errors leave a chance of `alpha` on the two sides together.
pub(crate) fn critical_value(alpha: f64, degrees_of_freedom: usize) -> f64 {
    let freedom = degrees_of_freedom.clamp(1, 100_000) as f64;
    let students = StudentsT::new(0.0, 1.0, freedom).expect("the parameters are positive");
    // Rounded, so that a last digit of some processor's logarithm cannot reach the output.
    (-students.inverse_cdf(alpha / 2.0) * 1e4).round() / 1e4
}

/// The standard error of the mean of so many values, given the sum of their squares.
pub(crate) fn error_of_mean(mean: f64, squares: f64, count: f64) -> f64 {
    let variance = (squares - count * mean * mean).max(0.0) / (count - 1.0).max(1.0);
    // A few games that happen to agree leave a doubt of about one game.
    (variance / count).sqrt().max(1.0 / count)
}

/// Wilson's interval for a share seen in `trials` independent trials.
///
/// Unlike share ± error, it keeps a width when nothing was seen and stays within 0 and 1.
pub(crate) fn wilson(share: f64, trials: f64, critical: f64) -> (f64, f64) {
    let pull = critical * critical / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    ((centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_the_printed_tables() {
        assert_eq!(critical_value(0.05, 1), 12.7062);
        assert_eq!(critical_value(0.05, 30), 2.0423);
        assert_eq!(critical_value(0.001, 120), 3.3735);
    }

    #[test]
    fn wilson_with_nothing_seen() {
        // By hand: z² / (n + z²) = 4 / 100.
        let (low, high) = wilson(0.0, 96.0, 2.0);
        assert!(low == 0.0 && (high - 0.04).abs() < 1e-15);
    }
}
