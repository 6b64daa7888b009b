//! The `brownopoly` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    brownopoly_cli::run(std::env::args_os().skip(1).collect()).into()
}
