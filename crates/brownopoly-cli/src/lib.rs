//! The `brownopoly` command, as a library only so that the Python package can install it too.

mod claims;
mod commands;
mod console;
mod input;
mod interrupt;
mod invocation;
mod options;
mod output;
mod watcher;

use std::ffi::OsString;

use clap::Parser;

pub use self::options::Given;

/// Runs the command once in this process, and gives its exit status.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    invocation::WORDS
        .get_or_init(|| arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect());
    console::conclude(
        commands::Cli::parse_from(["brownopoly".into()].into_iter().chain(arguments)).run(),
    )
}
