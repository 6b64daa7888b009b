//! The game log: JSON Lines of outcomes and decisions. It holds no seeds to replay from,
//! so it stays readable whatever becomes of the generator or the bots.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Hint, Result};
use crate::game::{Action, GameEvent, GameObserver, ScriptEvent, SpeedFace, State, Table};
use crate::limits;
use crate::rules::{Ending, Rules};

/// Format 2 counts a mortgaged deed at its whole price in a player's worth, and 1 less its mortgage.
pub(super) const FORMAT: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) format: u64,
    pub(super) players: Vec<String>,
    pub(super) seed: u64,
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
        total: i32,
        double: bool,
        /// In ascending order, and only if some `on_throw` names them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        faces: Vec<i32>,
    },
    SpeedThrow {
        seat: usize,
        faces: [u32; 2],
        speed_die: SpeedFace,
    },
    Card {
        deck: String,
        card: u32,
    },
    Tie {
        winner: u32,
    },
    Luck {
        comes_up: bool,
    },
    Deal {
        seat: usize,
        square: usize,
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
        /// Each seat's, and only if players have several.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tokens: Vec<Vec<usize>>,
        /// Each counter's value for each seat, if the rules have any.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        counters: BTreeMap<String, Vec<i64>>,
    },
    Close {
        games: u64,
    },
}

impl Line {
    pub(super) fn end(table: &Table) -> Self {
        let (cash, squares) =
            table.players().iter().map(|player| (player.cash(), player.square())).unzip();
        let seats = (0..table.players().len()).filter(|_| table.rules.tokens() > 1);
        let tokens = seats.map(|seat| table.tokens(seat)).collect();
        Self::End {
            result: table.ending(),
            rounds: table.round(),
            cash,
            squares,
            tokens,
            counters: table.all_counters(),
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut log_writer = LogWriter::default();
        log_writer.write(self);
        log_writer.bytes
    }
}

/// Writes games down as they are played.
#[derive(Default)]
pub(super) struct LogWriter {
    pub(super) bytes: Vec<u8>,
    game_start: usize,
}

impl LogWriter {
    pub(super) fn reusing(mut bytes: Vec<u8>) -> Self {
        bytes.clear();
        Self { bytes, game_start: 0 }
    }

    pub(super) fn start_game(&mut self, game: u64, seats: Vec<usize>) {
        self.game_start = self.bytes.len();
        self.write(&Line::Game { game, seats });
    }

    pub(super) fn write(&mut self, line: &Line) {
        serde_json::to_writer(&mut self.bytes, line).expect("writing to memory cannot fail");
        self.bytes.push(b'\n');
    }
}

impl GameObserver for LogWriter {
    fn check(&mut self) -> Result<()> {
        if self.bytes.len() - self.game_start <= limits::LOGGED_GAME_BYTES {
            return Ok(());
        }
        let megabytes = limits::LOGGED_GAME_BYTES >> 20;
        let message = format!("the limit for one game in a log is {megabytes} MB");
        Err(Error::too_large(message).with_hint(Hint::Lower("max_rounds")))
    }

    fn observe(&mut self, rules: &Rules, _: &State, event: GameEvent<'_>) {
        self.write(&match event {
            GameEvent::Threw { .. } if rules.move_with.is_some() => return,
            GameEvent::Threw { seat, dice } => Line::Throw {
                seat: seat.index(),
                total: dice.total,
                double: dice.double,
                faces: dice
                    .named
                    .map_or(Vec::new(), |named| rules.dice.named_faces(named).to_vec()),
            },
            GameEvent::Drew { deck, card, .. } => {
                Line::Card { deck: rules.decks[deck].name.clone(), card }
            }
            GameEvent::ThrewThree { seat, faces, speed } => {
                Line::SpeedThrow { seat: seat.index(), faces, speed_die: speed }
            }
            GameEvent::Script { event: ScriptEvent::Luck(comes_up), .. } => Line::Luck { comes_up },
            GameEvent::BrokeTie(winner) => Line::Tie { winner },
            GameEvent::Dealt { seat, deed } => {
                Line::Deal { seat: seat.index(), square: rules.deeds[deed].square.index() }
            }
            GameEvent::Acted { seat, action, .. } => {
                Line::Decision { seat: seat.index(), action: action.clone() }
            }
            // These follow from the outcomes and decisions.
            GameEvent::Turn
            | GameEvent::Rolled(_)
            | GameEvent::Token { .. }
            | GameEvent::Paid(_)
            | GameEvent::Acquired { .. }
            | GameEvent::Built { .. }
            | GameEvent::RanShort { .. }
            | GameEvent::Bankrupt { .. }
            | GameEvent::Forfeited(_)
            | GameEvent::Landed { .. }
            | GameEvent::Rested
            | GameEvent::Script { .. }
            | GameEvent::Leads(_) => return,
        });
    }
}
