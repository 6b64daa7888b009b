//! The `brownopoly` command.

mod commands;
mod console;
mod options;
mod output;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    console::conclude(commands::Cli::parse().run())
}
