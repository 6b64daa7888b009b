//! A game that lists its own positions, so that the solver need not know its rules.

use super::key::Key;
use crate::error::Result;
use crate::ids::Seat;
use crate::parallel::Pool;

pub(crate) trait Listing {
    /// Follows some positions that it has led to, each once. `None` says that there are too many.
    fn list(&mut self, keys: &[Key], pool: &Pool) -> Result<Option<Vec<Listed>>>;

    /// Each list of chances that a position has named. The first is a decision's, and is just 1.
    fn chances(&self) -> Vec<Vec<f64>>;
}

/// A position that waits for one decision or one chance.
pub(crate) struct Listed {
    /// Who decides, or else whose roll it is.
    pub(crate) mover: Seat,
    /// How far the game has come, which play mostly raises.
    pub(crate) progress: u32,
    /// Its place in [`Listing::chances`].
    pub(crate) chances: usize,
    /// Where each option or outcome leads, and the turns that end on the way.
    pub(crate) onward: Vec<(Onward, u16)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Onward {
    /// With that position's mover.
    To(Key, Seat),
    Won(Seat),
    NobodyWins,
}
