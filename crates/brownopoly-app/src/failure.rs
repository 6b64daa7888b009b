//! Why a request got no response.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use brownopoly::{ErrorKind, Fault, Hint};
use serde_json::json;

use crate::input::RulesSource;

/// The result of anything here that can fail.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why a request got no response.
#[derive(Debug)]
pub struct Failure {
    /// What kind of thing went wrong.
    pub kind: ErrorKind,
    /// The place and the cause. It names no option in the words of any front end.
    pub message: String,
    /// Every fault that was found in a file.
    pub faults: Vec<Fault>,
    /// Ways out, which the front end puts in its own words.
    pub hints: Vec<Hint>,
    /// What the request calls the rules that [`Hint::Simulate`] is about.
    pub rules_label: Option<String>,
    /// Whether the only trouble is that the reader of the host's stream has gone away.
    pub is_broken_pipe: bool,
}

impl Failure {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            faults: Vec::new(),
            hints: Vec::new(),
            rules_label: None,
            is_broken_pipe: false,
        }
    }

    /// A request that makes no sense as it stands.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the work was cancelled")
    }

    /// `verb` is "read" or "write".
    pub(crate) fn of_file(verb: &str, path: &Path, cause: impl Display) -> Self {
        let name = path.display().to_string();
        Self::new(ErrorKind::Io, format!("cannot {verb} {}: {cause}", name.escape_debug()))
    }

    /// The error of an exact answer.
    pub(crate) fn of_solver(error: brownopoly::Error) -> Self {
        let mut failure = Self::from(error);
        if failure.kind == ErrorKind::TooLarge {
            failure.message = format!("this is too large to solve exactly: {}", failure.message);
        }
        failure
    }

    /// The failure to solve the odds in the long run, which a simulation can give instead.
    pub(crate) fn of_odds(error: brownopoly::Error, rules: &RulesSource) -> Self {
        let mut failure = Self::of_solver(error);
        if failure.kind == ErrorKind::TooLarge {
            failure.hints.push(Hint::Simulate);
            failure.rules_label = rules.label.clone();
        }
        failure
    }

    pub(crate) fn with_hint(mut self, hint: Hint) -> Self {
        self.hints.push(hint);
        self
    }

    /// What a check of faulty rules gives in JSON.
    pub fn to_json(&self) -> String {
        let report = json!({ "valid": false, "message": self.message, "faults": self.faults });
        format!("{report:#}\n")
    }
}

impl From<brownopoly::Error> for Failure {
    fn from(error: brownopoly::Error) -> Self {
        Self {
            faults: error.faults().to_vec(),
            hints: error.hints().to_vec(),
            ..Self::new(error.kind(), error.message())
        }
    }
}

/// A failure to write to the host's stream.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self {
            is_broken_pipe: cause.kind() == io::ErrorKind::BrokenPipe,
            ..Self::new(ErrorKind::Io, format!("cannot write the output: {cause}"))
        }
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        self.faults.iter().try_for_each(|fault| write!(out, "\n\n{fault}"))
    }
}

impl std::error::Error for Failure {}
