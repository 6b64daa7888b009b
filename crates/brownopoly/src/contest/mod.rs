//! For people who write or set the contest problem: test logs, and a check of a solution's output.

mod bounds;
mod expect;
mod generate;
mod layouts;
mod misreadings;
mod solution;

pub use expect::{DifferingGame, OutputCheck};
pub use generate::LogGenerator;

use crate::error::{Error, Hint, Result};
use crate::rules::Rules;

/// The ways to misread the contest problem are all about tokens and cash.
fn refuse_scripts(rules: &Rules) -> Result<()> {
    let message = "tests for a contest solution cannot have counters, conditions, paths, kept cards or characters";
    rules
        .scripts
        .as_ref()
        .map_or(Ok(()), |_| Err(Error::input(message).with_hint(Hint::Ask("replay"))))
}
