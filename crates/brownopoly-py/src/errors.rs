//! Failures as Python's exceptions.

use brownopoly::{ErrorKind, Hint};
use brownopoly_app::Failure;
use pyo3::prelude::*;

/// The exception of `brownopoly.errors` that has this name.
pub(crate) fn exception(class: &str, message: String) -> PyErr {
    let made = Python::attach(|py| {
        Ok(PyErr::from_value(py.import("brownopoly.errors")?.call_method1(class, (message,))?))
    });
    made.unwrap_or_else(|failure| failure)
}

pub(crate) fn raised(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let class = match failure.kind {
        ErrorKind::Rules => "RulesError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::Mismatch => "MismatchError",
        ErrorKind::Io => "FileError",
        _ => "InputError",
    };
    let hints = failure.hints.iter().filter_map(|hint| Some(format!("\nhelp: {}", worded(hint)?)));
    let error = exception(class, failure.to_string() + &hints.collect::<String>());
    let faults = serde_json::to_string(&failure.faults).expect("faults have only string keys");
    match Python::attach(|py| error.value(py).setattr("_faults", faults)) {
        Ok(()) => error,
        Err(other) => other,
    }
}

fn worded(hint: &Hint) -> Option<String> {
    Some(match hint {
        Hint::Give(option) => format!("give `{option}=`"),
        Hint::Add(options) => format!("check this guess, and try {}", keywords(options)),
        Hint::Define(option, words) => format!("give `{option}=` a dict with the keys {words:?}"),
        Hint::Lower(option) => format!("lower `{option}`"),
        Hint::Omit(option) => format!("leave out `{option}`"),
        Hint::Simulate => "`simulate()` estimates landing odds at any size".to_owned(),
        Hint::Ask("solve") => "`solve()` finds the best play under these rules".to_owned(),
        Hint::Ask(command) => format!("`{command}()` plays these rules"),
        Hint::Import => "`import_board` turns it into rules".to_owned(),
        _ => return None,
    })
}

/// Values of the form `KEY=VALUE` are gathered into a dict for their keyword.
fn keywords(options: &[(&str, String)]) -> String {
    let keyword = |same: &[(&str, String)]| {
        let pairs = same.iter().map(|(_, value)| {
            value.rsplit_once('=').map(|(key, value)| format!("{key:?}: {value:?}"))
        });
        match pairs.collect::<Option<Vec<_>>>() {
            Some(pairs) => format!("{}={{{}}}", same[0].0, pairs.join(", ")),
            None => format!("{}={:?}", same[0].0, same[0].1),
        }
    };
    options.chunk_by(|a, b| a.0 == b.0).map(keyword).collect::<Vec<_>>().join(", ")
}

pub(crate) fn parsed<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|cause| exception("InputError", cause.to_string()))
}

pub(crate) fn as_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the library's values have only string keys")
}
