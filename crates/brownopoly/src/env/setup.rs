//! What all games of an environment share.

use serde::Deserialize;

use super::interface::Interface;
use crate::game::Table;
use crate::ids::Seat;
use crate::strategy::Entrant;

/// What a learner is paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reward {
    /// 1 for winning the game, and else nothing.
    #[default]
    Win,
    /// The change in its share of all players' net worth.
    Worth,
}

#[derive(Clone, Debug)]
pub(super) struct Setup {
    pub(super) opening: Table,
    pub(super) interface: Interface,
    /// In the order in which they follow the learner. Without any, every seat learns.
    pub(super) opponents: Vec<Entrant>,
    pub(super) helper: Entrant,
    /// The lone learner's seat, unless it moves on with each game.
    pub(super) seat: Option<Seat>,
    pub(super) reward: Reward,
    /// For games that leave nothing to decide, which would otherwise have no step at all.
    pub(super) asks_first_roll: bool,
    pub(super) fields: Vec<String>,
}
