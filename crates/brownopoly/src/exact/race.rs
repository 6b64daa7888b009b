//! A whole race, solved: each seat's chance, and the turn by which half of all games are over.

use serde::{Deserialize, Serialize};

use super::chain::{Chain, Scope};
use super::joint::{self, JointRace};
use super::reach::prospects_by_seat;
use super::seat_wins;
use crate::error::{Error, ErrorKind, Result};
use crate::progress::Monitor;
use crate::rules::{Concern, Rules};

/// With only these, no player decides anything, and the chain is just the game that `play` plays.
const SOLVED: [Concern; 5] = [
    Concern::OwnStart,
    Concern::RandomDeck,
    Concern::CycleDeck,
    Concern::Finish,
    Concern::OtherTokens,
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SolvedRace {
    pub(crate) seat_wins: Vec<f64>,
    /// Of all players together, missed ones included. `None` is more than the limit.
    pub(crate) median_turns: Option<u64>,
}

impl SolvedRace {
    /// `None` if these rules are no race, leave players a decision, or are too large. Where
    /// tokens affect each other, that is more than `max_states` together.
    pub(crate) fn of(
        rules: &Rules,
        max_turns: u64,
        max_states: f64,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        let is_solved = rules.features().iter().all(|it| SOLVED.contains(&it.concern));
        let Some(goal) = rules.goal.square.filter(|_| is_solved) else { return Ok(None) };
        let solve = || {
            let scope = Scope::default().halting_at_finish(rules).halting_on(goal);
            let chain = Chain::new(rules, scope.for_all_seats(), monitor)?;
            if rules.traits.tokens_interact || rules.has(Concern::CycleDeck) {
                if joint::expected_states(&chain) > max_states {
                    return Ok(None);
                }
                let JointRace { seat_wins, median_turns, .. } =
                    joint::solve(&chain, goal, Some(max_turns))?;
                return Ok(Some(Self { seat_wins, median_turns }));
            }
            Ok(prospects_by_seat(&chain, goal, None)?.map(|seats| Self {
                seat_wins: seat_wins::of_unequals(&seats),
                median_turns: seat_wins::median_turns(&seats).filter(|&turns| turns <= max_turns),
            }))
        };
        solve().or_else(|error: Error| match error.kind() {
            ErrorKind::TooLarge => Ok(None),
            _ => Err(error),
        })
    }
}
