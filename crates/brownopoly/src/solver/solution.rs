//! A solved game: the chances at every position, and the best option at every decision.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::equilibrium::prefers;
use super::key::Key;
use super::numbering::{Address, Numbering, State};
use super::schedule::Place;
use crate::error::{Error, Hint, Result};
use crate::ids::Seat;
use crate::turn::{Due, Status};

/// The chances at every position of a game under best play, which [`SolveQuery`](crate::SolveQuery) finds.
pub struct Solution {
    pub(super) numbering: Numbering,
    pub(super) blocks: FxHashMap<Key, Place>,
    /// For each position of a duel the mover's chance less the other's. Otherwise each seat's
    /// chance, and the turns that are left, counted as 0 where nobody wins.
    pub(super) figures: Vec<f64>,
    pub(crate) facts: Facts,
}

/// What a solve has found beside the figures. Saved solutions hold it as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Facts {
    pub(crate) positions: u64,
    pub(crate) error_bound: f64,
    /// The most that a seat could gain by playing otherwise, where other ways to play may be as good.
    pub(crate) most_gain: Option<f64>,
    pub(crate) has_choices: bool,
    /// The turns that are left at some positions of a duel, which keeps no others.
    pub(super) turns: Vec<(u32, f64)>,
}

/// How a game goes on from a position.
#[derive(Clone, Debug)]
pub(crate) struct Prospect {
    pub(crate) seat_wins: Vec<f64>,
    /// The turns that are left, counted as 0 where nobody wins.
    turns: Option<f64>,
}

impl Prospect {
    pub(crate) fn of_an_end(winner: Option<Seat>, players: usize) -> Self {
        let wins = Seat::in_order(players).map(|seat| f64::from(winner == Some(seat)));
        Self { seat_wins: wins.collect(), turns: Some(0.0) }
    }

    /// Some options, with the best for the mover first.
    pub(crate) fn ranked<T>(
        mover: usize,
        options: impl Iterator<Item = Result<(T, Self)>>,
    ) -> Result<Vec<(T, Self)>> {
        let mut ranked: Vec<(T, Self)> = Vec::new();
        for option in options {
            let option = option?;
            let place = ranked.iter().position(|(_, other)| option.1.beats(other, mover));
            ranked.insert(place.unwrap_or(ranked.len()), option);
        }
        Ok(ranked)
    }

    /// The turns that are left in a game that somebody wins, if one can and they are known.
    pub(crate) fn mean_turns(&self) -> Option<f64> {
        let won: f64 = self.seat_wins.iter().sum();
        self.turns.filter(|_| won > 0.0).map(|turns| turns / won)
    }

    pub(crate) fn later_by(self, turns: u16) -> Self {
        let won: f64 = self.seat_wins.iter().sum();
        Self { turns: self.turns.map(|left| left + f64::from(turns) * won), ..self }
    }

    /// Whether a mover would rather have this than the other.
    fn beats(&self, other: &Self, mover: usize) -> bool {
        let [own, other] =
            [self, other].map(|it| [&it.seat_wins[..], &[it.turns.unwrap_or(0.0)]].concat());
        prefers(mover, &own, &other)
    }
}

impl Solution {
    /// The position's number, if the solution has it.
    pub(super) fn position(
        blocks: &FxHashMap<Key, Place>,
        Address { key, ranks }: Address,
    ) -> Option<usize> {
        let &Place { first, rows } = blocks.get(&key)?;
        Some(first as usize + usize::from(ranks[1]) * usize::from(rows) + usize::from(ranks[0]))
    }

    /// How the game goes on from a position.
    pub(crate) fn prospect(&self, state: &State) -> Result<Prospect> {
        let (status, players) = (state.race.seats.status, self.numbering.rules.players());
        let Status::ToRoll(mover) = status else {
            return Ok(Prospect::of_an_end(status.winner(), players));
        };
        if state.race.waits_for_a_token() {
            return Ok(self.options(state)?.swap_remove(0).1);
        }
        self.prospect_at(self.numbering.address(&mut state.clone()), mover)
    }

    /// Whether it keeps only the chance of each position's mover.
    pub(crate) fn is_duel(&self) -> bool {
        self.numbering.is_duel
    }

    /// How a game that lists its own positions goes on from one.
    pub(crate) fn prospect_of_listed(&self, key: Key, mover: Seat) -> Result<Prospect> {
        self.prospect_at(Some(Address { key, ranks: [0; 2] }), mover)
    }

    fn prospect_at(&self, address: Option<Address>, mover: Seat) -> Result<Prospect> {
        let position = address.and_then(|it| Self::position(&self.blocks, it));
        let players = self.numbering.rules.players();
        let width = if self.numbering.is_duel { 1 } else { players + 1 };
        let Some(figures) = position.and_then(|at| self.figures.get(at * width..(at + 1) * width))
        else {
            let message =
                "the solution lacks this position, which no game that it was solved from comes to";
            return Err(Error::input(message).with_hint(Hint::Omit("solution")));
        };
        if !self.numbering.is_duel {
            return Ok(Prospect {
                seat_wins: figures[..players].to_vec(),
                turns: Some(figures[players]),
            });
        }
        let first = ((1.0 + if mover.index() == 0 { figures[0] } else { -figures[0] }) / 2.0)
            .clamp(0.0, 1.0);
        let turns = self.facts.turns.iter().find(|&&(at, _)| Some(at as usize) == position);
        Ok(Prospect { seat_wins: vec![first, 1.0 - first], turns: turns.map(|&(_, turns)| turns) })
    }

    /// The options of the decision that is due, each with its number, and the best first.
    pub(crate) fn options(&self, state: &State) -> Result<Vec<(u32, Prospect)>> {
        let mover = state.race.seats.status.mover().unwrap_or_default().index();
        let options = (0..).zip(self.numbering.options(state));
        Prospect::ranked(
            mover,
            options.map(|(option, (after, turns))| {
                Ok((option, self.prospect(&after)?.later_by(turns)))
            }),
        )
    }
}

impl Numbering {
    /// Where each option of the decision that is due leads, and the turns that end on the way.
    pub(super) fn options(&self, state: &State) -> Vec<(State, u16)> {
        let Due::Decision(options) = state.race.due(&self.rules) else { return Vec::new() };
        let after = |option| {
            let mut after = state.clone();
            let turns = after.race.decide(&self.rules, option);
            (after, turns)
        };
        (0..options).map(after).collect()
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Solution").field(&self.numbering.rules.name()).field(&self.facts).finish()
    }
}
