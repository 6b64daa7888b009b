//! The main figures of a design at other tables: with one style in every seat, or with more or fewer players.

use serde::Serialize;

use super::figures::{CharacterEdge, GroupEdge, Share};
use super::settling::{GroupsVerdict, SeatsVerdict};
use crate::tournament::Record;

/// The main figures of a design at one table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outline {
    /// The bot in every seat, or else all bots with commas between them.
    pub name: String,
    /// The number of players.
    pub players: usize,
    /// The round by which half of all games are over, if that many end.
    pub median_rounds: Option<u64>,
    /// The time by which half of all games are over.
    pub minutes: Option<f64>,
    /// The games that reach the limit on rounds.
    pub unfinished: Share,
    /// One for each seat.
    pub seats: Vec<Record>,
    /// The best seat's share of the games that somebody wins, less the worst seat's.
    pub seat_spread: f64,
    /// Whether the seats are fair.
    pub seats_verdict: SeatsVerdict,
    /// One for each group that has deeds, if the groups were measured at this table.
    pub groups: Vec<GroupEdge>,
    /// The highest edge of any group, less the lowest of a group of streets.
    pub group_spread: f64,
    /// Whether the groups are even, if they were measured.
    pub groups_verdict: Option<GroupsVerdict>,
    /// One for each character, if the rules have several.
    pub characters: Vec<CharacterEdge>,
    /// The ordinary games.
    pub games: u64,
    /// The medians between the ends of their ranges.
    #[serde(skip)]
    pub(super) ranges: Ranges,
    #[serde(skip)]
    pub(super) ties: Share,
    #[serde(skip)]
    pub(super) seconds_per_turn: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ranges {
    pub(super) rounds: [Option<f64>; 3],
    pub(super) minutes: [Option<f64>; 3],
}

impl Outline {
    pub(super) fn has_winners(&self) -> bool {
        self.seats.iter().any(|seat| seat.win_rate > 0.0)
    }

    pub(super) fn streets(&self) -> impl Iterator<Item = &GroupEdge> + Clone {
        self.groups.iter().filter(|group| group.is_street)
    }
}
