//! Answers without sampling, from the Markov chain that the interpreter itself spells out.

mod arrivals;
mod best_options;
mod cash;
mod chain;
mod chance;
mod export;
mod joint;
mod linear;
mod long_run;
mod passage;
mod race;
mod reach;
mod seat_wins;
mod step_outcomes;
mod steps;
mod tail;

pub(crate) use arrivals::ArrivalRates;
pub(crate) use best_options::BestOptions;
pub(crate) use cash::Moment;
pub use cash::{Cash, CashChance};
pub(crate) use chain::{Awaits, Chain, Scope, State};
pub(crate) use chance::Outcomes;
pub use export::Export;
pub(crate) use linear::Scalar;
pub(crate) use long_run::LongRun;
pub use passage::{Quantile, Waiting};
pub(crate) use race::SolvedRace;
pub use reach::Reach;
pub(crate) use steps::Steps;
