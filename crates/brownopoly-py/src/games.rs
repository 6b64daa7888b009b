//! Games that Python steps through, and bots that are written in Python.

use std::sync::Arc;

use brownopoly::{Action, Bot, BotError, Decision, Entrant};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{parsed, raised};
use crate::host::Raised;

/// A bot's name, and what makes one game's bot from a seed. That turns a [`Table`] into an action's JSON.
pub(crate) type BotMaker = (String, Py<PyAny>);

pub(crate) fn entrant((name, make): BotMaker, raised: &Arc<Raised>) -> Entrant {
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
    /// Made at the first decision, where a failure can be reported.
    made: Option<Py<PyAny>>,
    raised: Arc<Raised>,
}

impl Bot for PythonBot {
    fn decide(&mut self, table: &brownopoly::Table, _: Decision) -> Result<Action, BotError> {
        if self.raised.is_interrupted() {
            return Err("the call was interrupted".into());
        }
        Python::attach(|py| {
            self.ask(py, table).map_err(|error| self.raised.keep_from_bot(py, error).into())
        })
    }
}

impl PythonBot {
    fn ask(&mut self, py: Python<'_>, table: &brownopoly::Table) -> PyResult<Action> {
        let bot = match &self.made {
            Some(bot) => bot,
            None => self.made.insert(self.make.call1(py, (self.seed,))?),
        };
        parsed(&bot.call1(py, (Table(table.clone()),))?.extract::<String>(py)?)
    }
}

#[pyclass(frozen, module = "brownopoly._native")]
pub(crate) struct Table(brownopoly::Table);

#[pymethods]
impl Table {
    #[new]
    fn restore(saved: &str) -> PyResult<Self> {
        brownopoly::Table::restore(saved).map(Self).map_err(raised)
    }

    fn save(&self) -> String {
        self.0.save()
    }

    /// One part of the table as JSON, so that a bot pays only for what it looks at.
    fn part(&self, name: &str) -> String {
        let table = &self.0;
        let players = table.players().iter().enumerate().map(|(seat, player)| {
            json!({
                "cash": player.cash(),
                "square": player.square(),
                "in_jail": player.in_jail(),
                "bankrupt": player.is_bankrupt(),
                "jail_cards": table.jail_cards(seat),
            })
        });
        let text = match name {
            "decision" => serde_json::to_string(&table.decision()),
            "legal_actions" => serde_json::to_string(&table.legal_actions()),
            "players" => serde_json::to_string(&players.collect::<Vec<_>>()),
            "deeds" => serde_json::to_string(&table.deeds().collect::<Vec<_>>()),
            "offer" => serde_json::to_string(&table.offer()),
            _ => serde_json::to_string(&json!({
                "round": table.round(),
                "mover": table.mover(),
                "pot": table.pot(),
                "supply": table.supply(),
                "ending": table.ending(),
            })),
        };
        text.expect("a table has only string keys")
    }

    fn game(&self, seed: u64) -> PyResult<Game> {
        brownopoly::Game::at(self.0.clone(), seed).map(Game).map_err(raised)
    }
}

#[pyclass(module = "brownopoly._native")]
pub(crate) struct Game(pub(crate) brownopoly::Game);

#[pymethods]
impl Game {
    #[new]
    fn restore(saved: &str) -> PyResult<Self> {
        brownopoly::Game::restore(saved).map(Self).map_err(raised)
    }

    fn save(&self) -> String {
        self.0.save()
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
