//! What the players of a game see.

use pyo3::prelude::*;
use serde_json::{Map, json};

use crate::errors::{as_json, raised};

#[pyclass(frozen, module = "brownopoly._native")]
pub(crate) struct Table(pub(crate) brownopoly::Table);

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
        let counters = |seat| {
            Map::from_iter(table.counters(seat).into_iter().map(|it| (it.name, it.value.into())))
        };
        let players = table.players().iter().enumerate().map(|(seat, player)| {
            json!({
                "cash": player.cash(),
                "square": player.square(),
                "tokens": table.tokens(seat),
                "in_jail": player.in_jail(),
                "bankrupt": player.is_bankrupt(),
                "jail_cards": table.jail_cards(seat),
                "turns_to_miss": player.turns_to_miss(),
                "held": player.is_held(),
                "counters": counters(Some(seat)),
                "hand": table.hand(seat),
                "character": table.character(seat),
            })
        });
        match name {
            "decision" => as_json(&table.decision()),
            "legal_actions" => as_json(&table.legal_actions()),
            "players" => as_json(&players.collect::<Vec<_>>()),
            "deeds" => as_json(&table.deeds().collect::<Vec<_>>()),
            "options" => as_json(&table.options()),
            "offer" => as_json(&table.offer()),
            _ => as_json(&json!({
                "round": table.round(),
                "mover": table.mover(),
                "throw": table.throw(),
                "pot": table.pot(),
                "switches": table.switches().collect::<Vec<_>>(),
                "counters": counters(None),
                "supply": table.supply(),
                "ending": table.ending(),
            })),
        }
    }

    fn net_worth(&self, seat: usize) -> Option<i64> {
        self.0.net_worth(seat)
    }

    fn rent(&self, square: usize, throw: u32) -> Option<i64> {
        self.0.rent(square, throw)
    }
}
