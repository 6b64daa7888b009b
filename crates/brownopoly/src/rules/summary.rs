//! Valid rules at a glance.

use serde::Serialize;

use super::Rules;
use crate::fault::Fault;

/// Valid rules at a glance.
#[derive(Clone, Debug, Serialize)]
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
    /// The dice, such as "2d6".
    pub dice: String,
    /// The warnings.
    pub faults: Vec<Fault>,
}

impl Rules {
    /// The rules at a glance.
    pub fn summary(&self) -> Summary {
        Summary {
            valid: true,
            name: self.name.clone(),
            size: self.size(),
            decks: self.decks.len(),
            players: self.players,
            dice: self.dice.to_string(),
            faults: self.warnings().to_vec(),
        }
    }
}
