//! Answers without sampling, from the Markov chain that the turn code itself spells out.

mod cash;
mod chain;
mod change;
mod endings;
mod export;
mod linear;
mod long_run;
mod odds;
mod passage;
mod reach;
mod steps;
mod traffic;
mod value;

pub use cash::{Cash, CashChance, CashQuery};
pub(crate) use chain::{Chain, Scope};
pub use change::{Against, Change};
pub use export::Export;
pub(crate) use long_run::LongRun;
pub use odds::{GroupOdds, Odds, OddsQuery, SquareOdds};
pub use passage::{Quantile, Waiting};
pub use reach::{Reach, ReachQuery};
pub(crate) use steps::Steps;
pub(crate) use traffic::Traffic;
pub use value::{Building, DeedValue, GroupValue, Level, Value, ValueQuery};
