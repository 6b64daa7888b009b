//! Bots that are written in Python, and built-in ones as Python's objects.

use std::sync::Arc;

use brownopoly::{Action, Bot, BotError, Decision, Entrant, Event};
use pyo3::prelude::*;

use crate::envs::PolicyBot;
use crate::errors::{as_json, exception, parsed, raised};
use crate::host::Raised;
use crate::table::Table;

/// A bot's name, and what makes one game's [`Functions`] from a seed.
type BotMaker = (String, Py<PyAny>);

/// What turns a [`Table`] into an action's JSON, and anything that takes each event's JSON.
type Functions = (Py<PyAny>, Option<Py<PyAny>>);

fn entrant((name, make): BotMaker, raised: &Arc<Raised>) -> Entrant {
    let make = Arc::new(make);
    let raised = raised.clone();
    Entrant::new(&name, move |seed| PythonBot {
        make: make.clone(),
        seed,
        made: None,
        raised: raised.clone(),
    })
}

struct PythonBot {
    make: Arc<Py<PyAny>>,
    seed: u64,
    /// Made when it is first called, where a failure can be reported.
    made: Option<Functions>,
    raised: Arc<Raised>,
}

impl Bot for PythonBot {
    fn decide(&mut self, table: &brownopoly::Table, _: Decision) -> Result<Action, BotError> {
        self.call(|py, (decide, _)| ask(decide.bind(py), table))
    }

    fn observe(&mut self, event: &Event) -> Result<(), BotError> {
        if matches!(self.made, Some((_, None))) {
            return Ok(());
        }
        self.call(|py, functions| tell(py, functions, event))
    }
}

impl PythonBot {
    fn call<T>(
        &mut self,
        call: impl FnOnce(Python<'_>, &Functions) -> PyResult<T>,
    ) -> Result<T, BotError> {
        self.raised.clone().call_bot(|py| call(py, self.functions(py)?))
    }

    fn functions(&mut self, py: Python<'_>) -> PyResult<&Functions> {
        let made = match self.made.take() {
            Some(made) => made,
            None => self.make.call1(py, (self.seed,))?.extract(py)?,
        };
        Ok(self.made.insert(made))
    }
}

fn tell(py: Python<'_>, (_, observe): &Functions, event: &Event) -> PyResult<()> {
    observe.iter().try_for_each(|observe| observe.call1(py, (as_json(event),)).map(drop))
}

fn ask(decide: &Bound<'_, PyAny>, table: &brownopoly::Table) -> PyResult<Action> {
    parsed(&decide.call1((Table(table.clone()),))?.extract::<String>()?)
}

#[pyclass(module = "brownopoly._native")]
pub(crate) struct BuiltInBot {
    pub(crate) entrant: Entrant,
    bot: brownopoly::BuiltInBot,
}

#[pymethods]
impl BuiltInBot {
    /// `source` is the text of a strategy file, or else a name or a path.
    #[new]
    fn new(source: &str, is_text: bool, seed: u64) -> PyResult<Self> {
        let entrant =
            if is_text { Entrant::from_toml("strategy", source) } else { Entrant::load(source) };
        let entrant = entrant.map_err(raised)?;
        Ok(Self { bot: brownopoly::BuiltInBot::new(&entrant, seed).map_err(raised)?, entrant })
    }

    /// The keys of its strategy file as JSON, if it was loaded from one.
    fn strategy(&self) -> Option<String> {
        self.entrant.strategy_as_json()
    }

    fn name(&self) -> &str {
        self.entrant.name()
    }

    fn decide(&mut self, table: &Table) -> PyResult<String> {
        let failure = |message: String| exception("InputError", message);
        let decision = table.0.decision().ok_or_else(|| failure("the game is over".to_owned()))?;
        let action =
            self.bot.decide(&table.0, decision).map_err(|cause| failure(cause.to_string()))?;
        Ok(as_json(&action))
    }

    fn copy(&self) -> Self {
        Self { entrant: self.entrant.clone(), bot: self.bot.clone() }
    }
}

/// An entrant as Python gives it.
#[derive(FromPyObject)]
pub(crate) enum Contender<'py> {
    BuiltIn(PyRef<'py, BuiltInBot>),
    Policy(PyRef<'py, PolicyBot>),
    Python(BotMaker),
}

/// A [`Contender`] for use without the interpreter's lock.
pub(crate) enum Detached {
    BuiltIn(Entrant),
    Policy(PolicyBot),
    Python(BotMaker),
}

impl Contender<'_> {
    pub(crate) fn detach(self) -> Detached {
        match self {
            Self::BuiltIn(bot) => Detached::BuiltIn(bot.entrant.clone()),
            Self::Policy(bot) => Detached::Policy(bot.clone()),
            Self::Python(maker) => Detached::Python(maker),
        }
    }
}

impl Detached {
    pub(crate) fn entrant(self, raised: &Arc<Raised>) -> Entrant {
        match self {
            Self::BuiltIn(entrant) => entrant,
            Self::Policy(bot) => bot.entrant(raised),
            Self::Python(maker) => entrant(maker, raised),
        }
    }
}

/// A bot in a stepped game, which runs with the interpreter's lock held.
pub(crate) struct SeatedBot<'py> {
    /// A [`BuiltInBot`], or [`Functions`].
    bot: Bound<'py, PyAny>,
    /// What it has raised.
    pub(crate) error: Option<PyErr>,
}

impl<'py> SeatedBot<'py> {
    pub(crate) fn new(bot: Bound<'py, PyAny>) -> Self {
        Self { bot, error: None }
    }

    fn keep(&mut self, error: PyErr) -> BotError {
        self.error.insert(error).to_string().into()
    }
}

impl Bot for SeatedBot<'_> {
    fn decide(
        &mut self,
        table: &brownopoly::Table,
        decision: Decision,
    ) -> Result<Action, BotError> {
        let asked = match (self.bot.py().check_signals(), self.bot.cast::<BuiltInBot>()) {
            (Ok(()), Ok(built_in)) => {
                return built_in.borrow_mut().bot.decide(table, decision);
            }
            (Ok(()), Err(_)) => self.bot.get_item(0).and_then(|decide| ask(&decide, table)),
            (Err(interruption), _) => Err(interruption),
        };
        asked.map_err(|error| self.keep(error))
    }

    fn observe(&mut self, event: &Event) -> Result<(), BotError> {
        if self.bot.is_instance_of::<BuiltInBot>() {
            return Ok(());
        }
        let told = self.bot.extract().and_then(|functions| tell(self.bot.py(), &functions, event));
        told.map_err(|error| self.keep(error))
    }
}
