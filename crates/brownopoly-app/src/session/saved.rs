//! A game at one screen as text, format 1.
//!
//! The game as it stands is saved whole, so it opens whatever has become of the bots or of a rule.
//! Its start and every seat's answers are saved beside it, and serve only to take moves back.

use std::convert::identity;

use brownopoly::{Action, Game};
use serde::{Deserialize, Serialize};

use super::{Move, Notes, SeatSetup, Session};
use crate::failure::{Failure, Result};

const FORMAT: u64 = 1;

/// A game at one of its decisions.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Moment {
    /// As [`Game::save`] writes it.
    pub(super) game: String,
    pub(super) notes: Notes,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: u64,
    seats: Vec<SeatSetup>,
    seed: u64,
    now: Moment,
    start: Moment,
    moves: Vec<Move>,
    answers: Vec<Action>,
}

fn damaged(cause: impl std::fmt::Display) -> Failure {
    Failure::input(format!("this stored game is damaged: {cause}"))
}

impl Moment {
    pub(super) fn game(&self, seats: usize) -> Result<Game> {
        let game = Game::restore(&self.game)?;
        if game.table().players().len() != seats || self.notes.declines_offers.len() != seats {
            return Err(damaged("its seats are not those of its players"));
        }
        Ok(game)
    }
}

impl Session {
    /// The game as text, which [`restore`](Self::restore) opens in any later version.
    pub fn save(&self) -> String {
        let saved = Saved {
            format: FORMAT,
            seats: self.seats.clone(),
            seed: self.seed,
            now: Moment { game: self.game.save(), notes: self.notes.clone() },
            start: self.start.clone(),
            moves: self.moves.clone(),
            answers: self.answers.clone(),
        };
        serde_json::to_string(&saved).expect("its keys are strings")
    }

    /// The game that [`save`](Self::save) wrote, just as it stood. If a rule has been corrected since,
    /// so that its moves no longer lead there, they cannot be taken back.
    pub fn restore(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        if serde_json::from_str::<Versioned>(text).map_err(damaged)?.format > FORMAT {
            return Err(Failure::input("a newer studio has stored this game. Open it there"));
        }
        let Saved { seats, seed, now, start, moves, answers, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        let as_it_stood = now.game(seats.len())?.save();
        match Self::at(start, &seats, (seed, identity), answers)
            .and_then(|session| session.after(&moves))
        {
            Ok(session) if session.game.save() == as_it_stood => Ok(session),
            _ => Self::at(now, &seats, (seed, identity), Vec::new())?.after(&[]),
        }
    }
}
