//! The terminal: results on standard output, all else on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};

use brownopoly::{ErrorKind, Fault};

/// How a command ended, when nothing went wrong.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Done = 0,
    Mismatch = 1,
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of_run(interrupted: bool) -> Self {
        if interrupted { Self::Interrupted } else { Self::Done }
    }

    pub(crate) fn of_check(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Mismatch }
    }
}

pub(crate) enum Failure {
    Library(brownopoly::Error),
    Output(io::Error),
    Usage(String),
}

pub(crate) type Outcome<T = Status> = Result<T, Failure>;

impl From<brownopoly::Error> for Failure {
    fn from(error: brownopoly::Error) -> Self {
        Self::Library(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Reports a failure and gives the exit status.
pub(crate) fn conclude(outcome: Outcome) -> u8 {
    let is_mismatch =
        matches!(&outcome, Err(Failure::Library(error)) if error.kind() == ErrorKind::Mismatch);
    let message = match outcome {
        Ok(status) => return status as u8,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return Status::Done as u8;
        }
        Err(Failure::Output(error)) => format!("cannot write the output: {error}"),
        Err(Failure::Usage(message)) => message,
        Err(Failure::Library(error)) => {
            show_faults(error.faults());
            error.message().to_owned()
        }
    };
    note(format_args!("\x1b[1;31merror\x1b[0m: {message}"));
    if is_mismatch { Status::Mismatch as u8 } else { 2 }
}

pub(crate) fn print(text: &str) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()?;
    Ok(Status::Done)
}

/// Writes a line to standard error, with its colours only if they are wanted there.
pub(crate) fn note(line: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub(crate) fn warn(message: impl Display) {
    note(format_args!("\x1b[1;33mwarning\x1b[0m: {message}"));
}

pub(crate) fn show_faults(faults: &[Fault]) {
    faults.iter().for_each(|fault| note(format_args!("{}\n", fault.coloured())));
}
