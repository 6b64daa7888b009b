//! The questions that are solved exactly where that can be done.
//!
//! A solver follows a simpler game than some rules describe. For those rules a sample of games is
//! played too, and its figures take the place of the solved ones if the two differ.

mod carried;
mod cash;
mod change;
mod export;
mod odds;
mod rates;
mod reach;
mod solve;
mod value;

pub use self::cash::CashQuery;
pub use self::change::{Against, Change};
pub(crate) use self::odds::check_is_solvable;
pub use self::odds::{GroupOdds, Odds, OddsQuery, SquareOdds};
pub use self::reach::ReachQuery;
pub use self::solve::{SolveQuery, Solved, SolvedOption};
pub use self::value::{Building, DeedValue, GroupValue, Level, Value, ValueQuery};

use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::rules::Rules;

/// A solved figure stands if played games agree with it to within this share of it, plus `ERRORS`.
const TOLERANCE: f64 = 0.01;
/// The standard errors by which played games may stray, beyond `TOLERANCE`.
const ERRORS: f64 = 4.0;

fn differs(solved: f64, played: f64, error: f64) -> bool {
    (solved - played).abs() > TOLERANCE * solved.abs() + ERRORS * error
}

/// Whether a solved chance differs from a share of so many games.
fn chance_differs(solved: f64, played: f64, games: u64) -> bool {
    let variance = (solved * (1.0 - solved)).max(1.0 / games as f64);
    differs(solved, played, (variance / games as f64).sqrt())
}

/// Whether an error says only that games of these rules are too long or have too many players.
fn cannot_be_played(error: &Error, rules: &Rules) -> bool {
    error.kind() == ErrorKind::TooLarge
        || (error.kind() == ErrorKind::Input && rules.players() > limits::SEATS)
}
