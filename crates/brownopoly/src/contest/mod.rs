//! For people who write or set the contest problem: test logs, and a check of a solution's output.

mod bounds;
mod expect;
mod generate;
mod layouts;
mod misreadings;
mod solution;

pub use expect::{DifferingGame, OutputCheck};
pub use generate::LogGenerator;
