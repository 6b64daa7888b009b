//! The arguments that name rules.

use std::path::PathBuf;

use brownopoly::{ErrorKind, Rules};
use clap::Args;

use super::Overrides;
use crate::console::{Failure, Outcome};
use crate::input;
use crate::invocation::shell_word;

/// The rules as a command's first argument, with their overrides.
#[derive(Args)]
pub(crate) struct RulesArgs {
    /// A preset's name, a rules file, or - for standard input
    #[arg(value_name = "RULES")]
    pub(crate) rules: PathBuf,
    #[command(flatten)]
    pub(crate) overrides: Overrides,
}

impl RulesArgs {
    pub(crate) fn load(&self) -> Outcome<Rules> {
        self.overrides.load(&self.rules)
    }

    /// Adds the way out to the refusal of a question that is too large to solve.
    pub(crate) fn or_simulate<T>(&self, solved: brownopoly::Result<T>) -> Outcome<T> {
        solved.map_err(|error| match error.kind() {
            ErrorKind::TooLarge => Failure::Usage(format!(
                "this is too large to solve exactly: {error}.\n\
                 Landing odds can be estimated at any size: brownopoly simulate {}",
                self.typed()
            )),
            _ => error.into(),
        })
    }

    /// The rules and their overrides as they would be typed in a shell.
    pub(crate) fn typed(&self) -> String {
        let flags =
            self.overrides.0.iter().map(|(flag, value)| format!(" --{flag} {}", shell_word(value)));
        shell_word(&self.rules.to_string_lossy()) + &flags.collect::<String>()
    }
}

#[derive(Args)]
pub(crate) struct AgainstArg {
    /// Show the differences from other rules, to which the overrides do not apply
    #[arg(long, value_name = "RULES")]
    against: Option<PathBuf>,
}

impl AgainstArg {
    pub(crate) fn load(&self, main: &RulesArgs) -> Outcome<Option<Rules>> {
        let Some(other) = &self.against else { return Ok(None) };
        input::at_most_one_standard_input(&[other, &main.rules])?;
        Overrides::default().load(other).map(Some)
    }
}

pub(crate) fn find_square(rules: &Rules, name: Option<String>) -> Outcome<Option<usize>> {
    Ok(name.map(|name| rules.find_square(&name)).transpose()?)
}
