//! The game that is being played.

use brownopoly_app::{MemoryFiles, Move, Result, Session, SessionSetup, SessionView};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::parsed;
use crate::reply::Reply;

/// What the page wants done. `saved` is a game as [`ShownGame`] gave it.
#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameStep {
    Start { setup: SessionSetup },
    Resume { saved: String },
    Make { saved: String, chosen: Move },
    TakeBack { saved: String },
    FromFirstStorage { setup: SessionSetup, moves: Vec<Move> },
    NearFirstStorage { setup: SessionSetup, moves: Vec<Move> },
}

/// A game to draw, and to store.
#[derive(Serialize, TS)]
pub(crate) struct ShownGame<'a> {
    view: SessionView<'a>,
    saved: &'a str,
}

/// Keeps the latest game with its saved text, so that a further move need not open that again.
#[wasm_bindgen]
#[derive(Default)]
pub struct LiveGame {
    latest: Option<(String, Session)>,
}

#[wasm_bindgen]
impl LiveGame {
    /// No game yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a `GameStep`, and gives a `Reply` with the `ShownGame` after it.
    pub fn step(&mut self, step: &str) -> String {
        self.shown_after(step).unwrap_or_else(Reply::from).to_json()
    }

    fn shown_after(&mut self, step: &str) -> Result<Reply> {
        let latest = self.latest.take();
        let open = |saved: String| match latest {
            Some((text, session)) if text == saved => Ok(session),
            _ => Session::restore(&saved),
        };
        let session = match parsed(step)? {
            GameStep::Start { setup } => Session::start(&setup, &MemoryFiles::default())?,
            GameStep::Resume { saved } => open(saved)?,
            GameStep::Make { saved, chosen } => {
                let mut session = open(saved)?;
                session.make(&chosen)?;
                session
            }
            GameStep::TakeBack { saved } => open(saved)?.taken_back()?,
            GameStep::FromFirstStorage { setup, moves } => {
                Session::from_first_storage(&setup, &moves)?
            }
            GameStep::NearFirstStorage { setup, moves } => {
                Session::near_first_storage(&setup, &moves)?
            }
        };
        let (saved, session) = self.latest.insert((session.save(), session));
        Ok(Reply::of_data(&ShownGame { view: session.view(), saved }))
    }
}
