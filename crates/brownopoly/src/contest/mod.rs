//! For people who write or set the contest problem: test logs, and a check of a solution's output.

mod expect;
mod generate;
mod misreadings;

pub use expect::{DifferingGame, OutputCheck};
pub use generate::LogGenerator;
