//! Games that Python steps through, and bots that are written in Python.

use std::sync::Arc;

use brownopoly::{Action, Bot, BotError, Decision, Entrant, Position};
use pyo3::prelude::*;
use serde_json::json;

use crate::background::Control;
use crate::{Rules, parsed, raised};

/// One of a tournament's players.
#[derive(FromPyObject)]
pub(crate) enum Contender {
    /// A built-in bot's name or a strategy file's path.
    Named(String),
    /// A name, and what makes a game's bot from a seed. That bot turns a [`Table`] into an action's JSON.
    Python(String, Py<PyAny>),
}

impl Contender {
    pub(crate) fn entrant(self, control: &Arc<Control>) -> brownopoly::Result<Entrant> {
        match self {
            Self::Named(name) => Entrant::load(&name),
            Self::Python(name, make) => {
                let (make, control) = (Arc::new(make), control.clone());
                Ok(Entrant::new(&name, move |seed| PythonBot {
                    make: make.clone(),
                    seed,
                    made: None,
                    control: control.clone(),
                }))
            }
        }
    }
}

struct PythonBot {
    make: Arc<Py<PyAny>>,
    seed: u64,
    /// Made at the first decision, where a failure can be reported.
    made: Option<Py<PyAny>>,
    control: Arc<Control>,
}

impl Bot for PythonBot {
    fn decide(&mut self, table: &brownopoly::Table, _: Decision) -> Result<Action, BotError> {
        if self.control.flow().is_break() {
            return Err("the call was interrupted".into());
        }
        let answer = Python::attach(|py| {
            let bot = self.made.take().map_or_else(|| self.make.call1(py, (self.seed,)), Ok)?;
            parsed(
                &self.made.insert(bot).call1(py, (Table(table.clone()),))?.extract::<String>(py)?,
            )
        });
        answer.map_err(|error| {
            let text = error.to_string().replace(char::is_control, " ");
            self.control.bot_errors.lock().expect("no bot panics").push((text.clone(), error));
            text.into()
        })
    }
}

#[pyclass(frozen, module = "brownopoly._native")]
pub(crate) struct Table(brownopoly::Table);

#[pymethods]
impl Table {
    /// One part of the table as JSON, so that a bot pays only for what it looks at.
    fn part(&self, name: &str) -> String {
        let table = &self.0;
        let players = table.players().iter().enumerate().map(|(seat, it)| {
            json!({ "cash": it.cash(), "square": it.square(), "in_jail": it.in_jail(), "bankrupt": it.is_bankrupt(), "jail_cards": table.jail_cards(seat) })
        });
        let text = match name {
            "decision" => serde_json::to_string(&table.decision()),
            "legal_actions" => serde_json::to_string(&table.legal_actions()),
            "players" => serde_json::to_string(&players.collect::<Vec<_>>()),
            "deeds" => serde_json::to_string(&table.deeds().collect::<Vec<_>>()),
            "offer" => serde_json::to_string(&table.offer()),
            _ => serde_json::to_string(&json!({
                "round": table.round(), "mover": table.mover(), "pot": table.pot(), "supply": table.supply(), "ending": table.ending(),
            })),
        };
        text.expect("a table has only string keys")
    }

    fn game(&self, seed: u64) -> PyResult<Game> {
        brownopoly::Game::at(self.0.clone(), seed).map(Game).map_err(raised)
    }
}

#[pyclass(module = "brownopoly._native")]
pub(crate) struct Game(brownopoly::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(
        rules: &Rules,
        players: usize,
        seed: u64,
        max_rounds: u32,
        position: Option<(String, Vec<u8>)>,
    ) -> PyResult<Self> {
        let position = position
            .map(|(name, text)| Position::read(&name, &text[..]))
            .transpose()
            .map_err(raised)?;
        Table(
            brownopoly::Table::opening(&rules.0, players, max_rounds, position.as_ref())
                .map_err(raised)?,
        )
        .game(seed)
    }

    fn table(&self) -> Table {
        Table(self.0.table().clone())
    }

    fn act(&mut self, action: &str) -> PyResult<()> {
        self.0.act(&parsed(action)?).map_err(raised)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }
}
