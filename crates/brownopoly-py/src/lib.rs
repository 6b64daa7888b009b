//! `brownopoly._native`: the bridge to Python. Options and results cross it as JSON, and
//! `python/brownopoly` gives them their types.

mod background;
mod games;
mod questions;

use std::ffi::OsString;

use brownopoly::{Answer, ErrorKind, Format, Loader, Preset};
use pyo3::prelude::*;

use self::questions::Forms;

/// The exception of `brownopoly.errors` that has this name.
fn exception(class: &str, message: String) -> PyErr {
    Python::attach(|py| {
        match py
            .import("brownopoly.errors")
            .and_then(|errors| errors.call_method1(class, (message,)))
        {
            Ok(value) => PyErr::from_value(value),
            Err(failure) => failure,
        }
    })
}

fn raised(error: brownopoly::Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Rules => "RulesError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::Mismatch => "MismatchError",
        ErrorKind::Io => "FileError",
        _ => "InputError",
    };
    exception(class, error.to_string())
}

fn parsed<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(|cause| exception("InputError", cause.to_string()))
}

#[pyclass(frozen, module = "brownopoly._native")]
struct Rules(std::sync::Arc<brownopoly::Rules>);

impl Rules {
    fn load(
        py: Python<'_>,
        overrides: &[(bool, String)],
        loader: impl FnOnce() -> brownopoly::Result<Loader> + Send,
    ) -> PyResult<Self> {
        let change = |loader: Loader, (sets, text): &(bool, String)| {
            if *sets { loader.set(text) } else { loader.unset(text) }
        };
        let loaded = py.detach(|| overrides.iter().fold(loader()?, change).load());
        loaded.map(|rules| Self(rules.into())).map_err(raised)
    }
}

#[pymethods]
impl Rules {
    /// From `text` if there is one, and otherwise from the preset or file `name`. An override that
    /// is flagged is an assignment, and any other a key to remove.
    #[new]
    fn new(
        py: Python<'_>,
        name: &str,
        text: Option<&str>,
        overrides: Vec<(bool, String)>,
    ) -> PyResult<Self> {
        Self::load(py, &overrides, || {
            text.map_or_else(|| Ok(Loader::new(name)), |text| Loader::reader(name, text.as_bytes()))
        })
    }

    /// From a spreadsheet, given with its name.
    #[staticmethod]
    fn imported(
        py: Python<'_>,
        sheet: (String, Vec<u8>),
        base: Option<&Self>,
        overrides: Vec<(bool, String)>,
    ) -> PyResult<Self> {
        Self::load(py, &overrides, || {
            Loader::spreadsheet(&sheet.0, &sheet.1[..], base.map(|base| &*base.0))
        })
    }

    fn toml(&self) -> &str {
        self.0.to_toml()
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// Answers the command of this name. `files` are its inputs, each with its name.
    fn ask(
        &self,
        py: Python<'_>,
        command: String,
        options: &str,
        files: Vec<(String, Vec<u8>)>,
        others: Vec<(String, PyRef<'_, Self>)>,
        players: Vec<games::Contender>,
    ) -> PyResult<Forms> {
        let others = others.into_iter().map(|(label, rules)| (label, rules.0.clone())).collect();
        let (rules, options) = (self.0.clone(), parsed(options)?);
        background::run(py, move |control| {
            let question = questions::Question { rules: &rules, options, files, others, control };
            question.answer(&command, players)
        })
    }
}

#[pyfunction]
fn presets() -> String {
    Preset::all().render(Format::Json)
}

#[pyfunction]
fn schema() -> String {
    brownopoly::Rules::json_schema()
}

/// Adds up two tournaments' results, given as JSON.
#[pyfunction]
fn merge(first: &str, second: &str) -> PyResult<Forms> {
    let merged = parsed::<brownopoly::Standings>(first)?.merged(&parsed(second)?);
    merged.map(|standings| questions::forms(&standings)).map_err(raised)
}

/// The number of players in a position file, given with its name.
#[pyfunction]
fn seats(position: (String, Vec<u8>)) -> PyResult<usize> {
    brownopoly::Position::read(&position.0, &position.1[..])
        .map(|position| position.players())
        .map_err(raised)
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| brownopoly_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Rules>()?;
    module.add_class::<games::Game>()?;
    module.add_class::<games::Table>()?;
    module.add_function(wrap_pyfunction!(presets, module)?)?;
    module.add_function(wrap_pyfunction!(schema, module)?)?;
    module.add_function(wrap_pyfunction!(merge, module)?)?;
    module.add_function(wrap_pyfunction!(seats, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
