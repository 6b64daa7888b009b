//! Results on standard output, all else on standard error, and the exit status.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};

use brownopoly::{ErrorKind, Fault, Hint};
use brownopoly_app::{Failure, Outcome, Result};

use crate::invocation::{command_line, shell_word};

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
            Outcome::Incomplete => Self::Refused,
            Outcome::Stopped => Self::Interrupted,
        }
    }
}

/// `arguments` are the command line after the program's name.
pub(crate) fn report(failure: &Failure, arguments: &[OsString]) -> Status {
    if failure.is_broken_pipe {
        return Status::Done;
    }
    show_faults(&failure.faults);
    note(format_args!("\x1b[1;31merror\x1b[0m: {}", failure.message));
    for hint in failure.hints.iter().filter_map(|hint| worded(hint, failure, arguments)) {
        note(format_args!("\x1b[1;36mhelp\x1b[0m: {hint}"));
    }
    match failure.kind {
        ErrorKind::Mismatch => Status::Mismatch,
        ErrorKind::Cancelled => Status::Interrupted,
        _ => Status::Refused,
    }
}

fn worded(hint: &Hint, failure: &Failure, arguments: &[OsString]) -> Option<String> {
    let flag = |option: &str| format!("--{}", option.replace('_', "-"));
    Some(match hint {
        Hint::Give(option) => format!("add {}", flag(option)),
        Hint::Add(options) => {
            let added = options
                .iter()
                .map(|(option, value)| format!(" {} {}", flag(option), shell_word(value)));
            format!(
                "check this guess, and try:\n  {}{}",
                command_line(arguments, None),
                added.collect::<String>()
            )
        }
        Hint::Define(option, words) => {
            let example = if *option == "kind" { "Ferry=railway" } else { "Cost=price" };
            let words: Vec<String> =
                words.iter().take(20).map(|it| format!("`{}`", it.escape_debug())).collect();
            format!("say what is meant by {}, as in {} {example}", words.join(", "), flag(option))
        }
        Hint::Lower(option) => format!("lower {}", flag(option)),
        Hint::Omit(option) => format!("leave out {}", flag(option)),
        Hint::Simulate => format!(
            "landing odds can be estimated at any size: brownopoly simulate {}",
            failure.rules_label.as_ref()?
        ),
        Hint::Ask("solve") => "`brownopoly solve` finds the best play under these rules".to_owned(),
        Hint::Ask(command) => format!("`brownopoly {command}` plays these rules"),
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

/// Whether the shell has sent standard output to an empty file, as `> odds.csv` does.
pub(crate) fn prints_to_new_file() -> bool {
    #[cfg(unix)]
    let out = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let out = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    out.and_then(|out| File::from(out).metadata()).is_ok_and(|it| it.is_file() && it.len() == 0)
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
