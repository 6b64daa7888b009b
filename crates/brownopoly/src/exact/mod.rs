//! Answers without sampling, from the Markov chain that the turn code itself spells out.

mod chain;
mod linear;
mod long_run;
mod odds;
mod steps;

pub(crate) use chain::{Chain, Decks};
pub(crate) use long_run::LongRun;
pub use odds::{Odds, OddsQuery, SquareOdds};
pub(crate) use steps::Steps;
