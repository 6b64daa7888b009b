//! The library's one error type.

use std::fmt;

use crate::fault::Fault;
use crate::text::printable_lines;

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules are faulty.
    Rules,
    /// A log, an option or a question does not fit the rules.
    Input,
    /// The question is past one of the stated limits.
    TooLarge,
    /// An audit or the check of a game log found a contradiction.
    Mismatch,
    /// A file could not be read or written.
    Io,
    /// The caller's `watch` stopped work that has no partial answer.
    Cancelled,
}

/// A way out of an error, which each front end puts in its own words.
///
/// An option is named as in Python, such as `max_rounds`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// Give this option.
    Give(&'static str),
    /// Ask again with these options added, each with its value.
    Add(Vec<(&'static str, String)>),
    /// Say with this option what each of these words means, as `WORD=MEANING`.
    Define(&'static str, Vec<String>),
    /// Give this option a lower value.
    Lower(&'static str),
    /// Leave this option out.
    Omit(&'static str),
    /// Estimate the odds by simulation, which takes a board of any size.
    Simulate,
    /// Ask this other command, such as `play`.
    Ask(&'static str),
    /// Import the file as a spreadsheet.
    Import,
}

/// A failure, with a message for the user that names the place and the cause.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

// Boxed so that a `Result` in a hot loop stays small.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    faults: Vec<Fault>,
    hints: Vec<Hint>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl AsRef<str>) -> Self {
        let message = printable_lines(message.as_ref());
        Self(Box::new(Details { kind, message, faults: Vec::new(), hints: Vec::new() }))
    }

    pub(crate) fn input(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn too_large(message: impl AsRef<str>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn with_faults(mut self, faults: Vec<Fault>) -> Self {
        self.0.faults = faults;
        self
    }

    pub(crate) fn with_hint(mut self, hint: Hint) -> Self {
        self.0.hints.push(hint);
        self
    }

    pub(crate) fn with_only_hint(mut self, hint: Hint) -> Self {
        self.0.hints = vec![hint];
        self
    }

    /// Puts the place where the error arose in front of its message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.message = printable_lines(&format!("{place}: {}", self.0.message));
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, without the list of [`faults`](Self::faults) that `Display` adds.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The ways out that are known.
    pub fn hints(&self) -> &[Hint] {
        &self.0.hints
    }

    /// Every fault found in a rules file, in the order of the file.
    pub fn faults(&self) -> &[Fault] {
        &self.0.faults
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.message())?;
        self.faults().iter().try_for_each(|fault| write!(out, "\n\n{fault}"))
    }
}

impl std::error::Error for Error {}
