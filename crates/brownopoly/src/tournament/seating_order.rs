//! Who sits where from game to game.

use serde::{Deserialize, Serialize};

/// How the entrants of a tournament change seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SeatingOrder {
    /// Each entrant moves on by one seat, and so keeps its neighbours.
    #[default]
    Rotate,
    /// The entrants play every order in turn, of which four players have 24.
    All,
}

pub(super) fn rotations(seats: usize) -> Vec<Vec<usize>> {
    (0..seats).map(|turned| (0..seats).map(|seat| (seat + turned) % seats).collect()).collect()
}

/// Each circle of neighbours in all its rotations, so that a short run is still even among the seats.
pub(super) fn all_orders(seats: usize) -> Vec<Vec<usize>> {
    let mut circles = vec![vec![0]];
    for entrant in 1..seats {
        let with_entrant =
            |circle: &Vec<usize>, at| [&circle[..at], &[entrant], &circle[at..]].concat();
        let places = || (1..=entrant).rev();
        circles = circles.iter().flat_map(|it| places().map(|at| with_entrant(it, at))).collect();
    }
    let turns = rotations(seats);
    let turned =
        |circle: &Vec<usize>, turn: &Vec<usize>| turn.iter().map(|&at| circle[at]).collect();
    circles.iter().flat_map(|circle| turns.iter().map(|turn| turned(circle, turn))).collect()
}
