//! The figures of which a verdict is made, each with a 95% interval.

use serde::Serialize;

use crate::statistics::{NORMAL_95, wilson};

/// A share of all games.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Share {
    /// The share.
    pub share: f64,
    /// The lower end of the 95% interval of the share.
    pub low: f64,
    /// The upper end of the 95% interval of the share.
    pub high: f64,
}

/// What it is worth to start the game with a group, having paid its prices.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GroupEdge {
    /// The group's name.
    pub name: String,
    /// Whether it is a group of streets, and not of railways or utilities.
    pub is_street: bool,
    /// The win rate of the group's owner less that in the ordinary game, averaged over the seats.
    pub edge: f64,
    /// The lower end of the 95% interval of the edge.
    pub low: f64,
    /// The upper end of the 95% interval of the edge.
    pub high: f64,
}

/// What it is worth to play as a character.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CharacterEdge {
    /// The character's name.
    pub name: String,
    /// The win rate of its player less that of an average one, averaged over the seats.
    pub edge: f64,
    /// The lower end of the 95% interval of the edge.
    pub low: f64,
    /// The upper end of the 95% interval of the edge.
    pub high: f64,
}

/// One way for a game to end, and the share of all games that it ends.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WayToEnd {
    /// The way in words, such as "stars ≥ 5".
    pub way: String,
    /// The share.
    pub share: f64,
    /// The lower end of the 95% interval of the share.
    pub low: f64,
    /// The upper end of the 95% interval of the share.
    pub high: f64,
}

/// The first bankruptcy of a game.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FirstOut {
    /// The games that have a bankruptcy.
    pub games: Share,
    /// The round by which half of all games have had it, if that many do.
    pub round: Option<u64>,
    /// The lower end of the 95% interval of the round.
    pub low: Option<u64>,
    /// The upper end of the 95% interval of the round.
    pub high: Option<u64>,
}

/// The player who is alone the richest, or furthest towards the goal, after a third of a usual game.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EarlyLeader {
    /// The round after which they lead.
    pub round: u64,
    /// How often they win.
    pub win_rate: f64,
    /// The lower end of the 95% interval of the win rate.
    pub low: f64,
    /// The upper end of the 95% interval of the win rate.
    pub high: f64,
    /// The win rate of an average player in the same games.
    pub par: f64,
}

/// The highest of some values less the lowest of others.
pub(super) fn spread(highs: impl Iterator<Item = f64>, lows: impl Iterator<Item = f64>) -> f64 {
    highs.reduce(f64::max).zip(lows.reduce(f64::min)).map_or(0.0, |(high, low)| high - low)
}

/// Each seat's share of the games that somebody wins.
pub(super) fn shares_of_wins(
    win_rates: impl Iterator<Item = f64> + Clone,
) -> impl Iterator<Item = f64> + Clone {
    let won = win_rates.clone().sum::<f64>().max(f64::MIN_POSITIVE);
    win_rates.map(move |rate| rate / won)
}

pub(super) fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count().max(1) as f64
}

impl Share {
    pub(super) fn of(count: u64, games: u64) -> Self {
        let share = count as f64 / games as f64;
        let (low, high) = wilson(share, games as f64, NORMAL_95);
        Self { share, low, high }
    }
}
