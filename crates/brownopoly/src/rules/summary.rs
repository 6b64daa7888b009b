//! Valid rules at a glance.

use serde::Serialize;

use super::Rules;
use crate::fault::Fault;

/// Valid rules at a glance.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Summary {
    valid: bool,
    /// The title.
    pub name: String,
    /// The number of squares.
    pub size: usize,
    /// The number of decks.
    pub decks: usize,
    /// How many take turns.
    pub players: usize,
    /// Each player's tokens, under rules with several or with routes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub tokens: Option<usize>,
    /// The dice, such as "2d6".
    pub dice: String,
    /// Every rule as a sentence.
    pub sentences: Vec<String>,
    /// The warnings.
    pub faults: Vec<Fault>,
}

impl Rules {
    /// What moves the tokens, such as "2d6".
    pub(crate) fn moved_by(&self) -> String {
        match self.move_with {
            Some(deck) => format!("moves drawn from {}", self.decks[deck].title()),
            None => self.dice.to_string(),
        }
    }

    /// The rules at a glance.
    pub fn summary(&self) -> Summary {
        Summary {
            valid: true,
            name: self.name.clone(),
            size: self.size(),
            decks: self.decks.len(),
            players: self.players,
            tokens: self.has_teams().then(|| self.tokens()),
            dice: self.moved_by(),
            sentences: self.sentences(),
            faults: self.warnings().to_vec(),
        }
    }
}
