//! The game log, format 1: JSON Lines of outcomes and decisions. It holds no seeds to replay from,
//! so it stays readable whatever becomes of the generator or the bots.

use serde::{Deserialize, Serialize};

use super::Tournament;
use crate::error::{Error, Result};
use crate::game::{Action, Ending, Happening, Table, Watcher};
use crate::limits;
use crate::turn::Dealer;

pub(super) const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    format: u64,
    pub(super) players: Vec<String>,
    seed: u64,
    pub(super) max_rounds: u32,
    pub(super) rules: String,
    pub(super) position: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Line {
    Header(Header),
    /// `seats` has the index in the header's `players` of each seat.
    Game {
        game: u64,
        seats: Vec<usize>,
    },
    Throw {
        seat: usize,
        total: u32,
        double: bool,
    },
    Card {
        deck: String,
        card: u32,
    },
    Tie {
        winner: u32,
    },
    Decision {
        seat: usize,
        #[serde(flatten)]
        action: Action,
    },
    End {
        result: Option<Ending>,
        rounds: u32,
        cash: Vec<i64>,
        squares: Vec<usize>,
    },
    Close {
        games: u64,
    },
}

impl Line {
    pub(super) fn header(tournament: &Tournament<'_>) -> Self {
        Self::Header(Header {
            format: FORMAT,
            players: tournament.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            seed: tournament.seed,
            max_rounds: tournament.max_rounds,
            rules: tournament.rules.to_toml().to_owned(),
            position: tournament.position.map(|position| position.content.clone()),
        })
    }

    pub(super) fn end(table: &Table) -> Self {
        let (cash, squares) =
            table.players().iter().map(|player| (player.cash(), player.square())).unzip();
        Self::End { result: table.ending(), rounds: table.round(), cash, squares }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut scribe = Scribe::default();
        scribe.write(self);
        scribe.bytes
    }
}

/// Writes games down as they are played.
#[derive(Default)]
pub(super) struct Scribe {
    pub(super) bytes: Vec<u8>,
    game_start: usize,
}

impl Scribe {
    pub(super) fn start_game(&mut self, game: u64, seats: Vec<usize>) {
        self.game_start = self.bytes.len();
        self.write(&Line::Game { game, seats });
    }

    pub(super) fn write(&mut self, line: &Line) {
        serde_json::to_writer(&mut self.bytes, line).expect("writing to memory cannot fail");
        self.bytes.push(b'\n');
    }
}

impl Watcher for Scribe {
    fn inspect(&mut self, _: &Table, _: &Dealer) -> Result<()> {
        if self.bytes.len() - self.game_start <= limits::LOGGED_GAME_BYTES {
            return Ok(());
        }
        let megabytes = limits::LOGGED_GAME_BYTES >> 20;
        Err(Error::too_large(format!(
            "the limit for one game in a log is {megabytes} MB. Lower the limit on rounds"
        )))
    }

    fn see(&mut self, table: &Table, happening: Happening<'_>) {
        self.write(&match happening {
            Happening::Threw { seat, dice } => {
                Line::Throw { seat, total: dice.total, double: dice.double }
            }
            Happening::Drew { deck, card } => {
                Line::Card { deck: table.rules.decks[deck as usize].name.clone(), card }
            }
            Happening::BrokeTie(winner) => Line::Tie { winner },
            Happening::Acted { seat, action } => Line::Decision { seat, action: action.clone() },
            _ => return,
        });
    }
}
