//! Results on standard output, all else on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, Write};

use brownopoly::{ErrorKind, Fault, Hint};
use brownopoly_app::{Failure, Outcome, Result};

/// The exit status.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Done = 0,
    Mismatch = 1,
    Refused = 2,
    Interrupted = 130,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Done => Self::Done,
            Outcome::Mismatch => Self::Mismatch,
            Outcome::Stopped => Self::Interrupted,
        }
    }
}

pub(crate) fn report(failure: &Failure) -> Status {
    if failure.is_broken_pipe {
        return Status::Done;
    }
    show_faults(&failure.faults);
    note(format_args!("\x1b[1;31merror\x1b[0m: {}", failure.message));
    for hint in failure.hints.iter().filter_map(|&hint| worded(hint, failure)) {
        note(format_args!("\x1b[1;36mhelp\x1b[0m: {hint}"));
    }
    match failure.kind {
        ErrorKind::Mismatch => Status::Mismatch,
        ErrorKind::Cancelled => Status::Interrupted,
        _ => Status::Refused,
    }
}

fn worded(hint: Hint, failure: &Failure) -> Option<String> {
    let flag = |option: &str| format!("--{}", option.replace('_', "-"));
    Some(match hint {
        Hint::Give(option) => format!("add {}", flag(option)),
        Hint::Lower(option) => format!("lower {}", flag(option)),
        Hint::Omit(option) => format!("leave out {}", flag(option)),
        Hint::Simulate => format!(
            "landing odds can be estimated at any size: brownopoly simulate {}",
            failure.rules_label.as_ref()?
        ),
        Hint::Import => "`brownopoly rules import` turns it into a rules file".to_owned(),
        _ => return None,
    })
}

pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<Status> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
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
    for fault in faults {
        note(format_args!("{}\n", fault.coloured()));
    }
}
