//! How large a solve will be, counted from the rules before any position is listed.

use serde::Serialize;

use super::numbering::{Numbering, outcomes};
use crate::error::{Error, Hint, Result};
use crate::ids::{Seat, SquareId};
use crate::limits;
use crate::rules::{Meeting, Routes, Rules};
use crate::text::grouped;

/// A browser has less memory to give.
const SHARE_OF_LIMITS: u64 = if cfg!(target_pointer_width = "32") { 10 } else { 1 };
pub(super) const MAX_POSITIONS: u64 = limits::SOLVED_POSITIONS / SHARE_OF_LIMITS;
pub(super) const MAX_BLOCKS: u64 = limits::LISTED_POSITIONS / SHARE_OF_LIMITS;
pub(super) const MAX_LINKS: u64 = limits::LISTED_MOVES / SHARE_OF_LIMITS;
pub(crate) const MAX_SCRIPTED: u64 = limits::SCRIPTED_POSITIONS / SHARE_OF_LIMITS;

/// What solving some rules is likely to take.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SolveSize {
    /// About how many positions the game has.
    pub positions: f64,
    /// About how much memory they take, in bytes.
    pub bytes: f64,
    /// About how long they take on one core, in seconds.
    pub seconds: f64,
    /// The positions that have to be listed one by one.
    #[serde(skip)]
    pub(crate) blocks: f64,
}

impl SolveSize {
    pub(super) fn of(numbering: &Numbering) -> Result<Self> {
        let rules = &numbering.rules;
        let (players, outcomes) = (rules.players(), outcomes(rules)?);
        let movers = if numbering.is_mirrored { 1 } else { players };
        let runs = rules.routes.as_ref().and_then(|it| it.again_limit).unwrap_or(1);
        let turns = movers as f64 * f64::from(runs) * outcomes.place_count as f64;
        let [positions, blocks] = [true, false].map(|counts_private| {
            let ways = |seats: &[Seat]| match &rules.routes {
                Some(routes) => ways_to_stand(numbering, routes, seats, counts_private),
                None => (rules.effects.keys().filter(|&it| may_rest_on(rules, it)).count() as f64)
                    .powi(seats.len() as i32),
            };
            // Beyond two players, tokens are counted as if none kept another off its square.
            let seats = Vec::from_iter(Seat::in_order(players));
            turns * seats.chunks(2).map(ways).product::<f64>()
        });
        let moves = blocks * (outcomes.throws.len() * rules.tokens().min(3)) as f64;
        // Measured on Ur, and on races of three players.
        let (bytes_each, seconds_each) = if numbering.is_duel {
            (13.0, 1e-5)
        } else {
            (32.0 * players as f64, 5e-6 * players as f64)
        };
        let bytes = positions * bytes_each + blocks * 120.0 + moves * 12.0;
        Ok(Self { positions, bytes, seconds: positions * seconds_each + moves * 2e-6, blocks })
    }

    /// Of a scripted game with about so many positions, unless that is too many.
    pub(crate) fn of_scripted(positions: f64) -> Result<Self> {
        if positions > MAX_SCRIPTED as f64 {
            return Err(too_large("this game has millions of positions with its counters", true));
        }
        // Measured on Pig.
        Ok(Self {
            positions,
            bytes: 400.0 * positions,
            seconds: 8e-6 * positions,
            blocks: positions,
        })
    }

    /// Refuses what is past the limits. Not all positions occur, so a slight excess gets a try.
    pub(super) fn checked(self) -> Result<Self> {
        if self.positions > 1.2 * MAX_POSITIONS as f64 || self.blocks > 1.2 * MAX_BLOCKS as f64 {
            let count = match self.positions {
                ..1e15 => grouped(self.positions as u64),
                more => format!("10^{:.0}", more.log10()),
            };
            return Err(too_large(&format!("this game has about {count} positions"), false));
        }
        Ok(self)
    }
}

pub(super) fn too_large(cause: &str, is_scripted: bool) -> Error {
    let [positions, listed, moves] = [MAX_POSITIONS, MAX_BLOCKS, MAX_LINKS].map(grouped);
    let limit = match is_scripted {
        true => grouped(MAX_SCRIPTED),
        false => format!(
            "{listed} with {moves} moves, or up to {positions} for two players whose routes have squares of their own"
        ),
    };
    Error::too_large(format!("{cause}, which is too many to solve. The limit is {limit}"))
        .with_hint(Hint::Ask("play"))
}

fn may_rest_on(rules: &Rules, square: SquareId) -> bool {
    rules.destination(square).is_none() || rules.may_rest_anywhere()
}

/// The ways for the tokens of one or two seats to stand, with those that are left over on their start.
fn ways_to_stand(
    numbering: &Numbering,
    routes: &Routes,
    seats: &[Seat],
    counts_private: bool,
) -> f64 {
    let (rules, tokens) = (&numbering.rules, routes.tokens);
    // By the tokens that each seat has placed so far.
    let mut ways = vec![vec![0.0; tokens + 1]; tokens + 1];
    ways[0][0] = 1.0;
    for square in rules.effects.keys().filter(|&it| may_rest_on(rules, it)) {
        let is_open = routes.is_open[square];
        let room = |seat: &Seat| {
            let step = routes.get(routes.of_seat(*seat, rules.players())).step_of(square)?;
            let is_counted =
                step > 0 && (counts_private || !numbering.private[seat.index()].has(step));
            is_counted.then_some(if is_open || routes.shares_own { tokens } else { 1 })
        };
        let [first, second] = [0, 1].map(|at| seats.get(at).and_then(room).unwrap_or(0));
        let is_shared = is_open || rules.meeting_on(square) == Meeting::Share;
        // Downwards, so that the counts which are added to one are still those before this square.
        for (a, b) in (0..=tokens).rev().flat_map(|a| (0..=tokens).rev().map(move |b| (a, b))) {
            let here = (0..=first.min(a)).flat_map(|x| (0..=second.min(b)).map(move |y| (x, y)));
            let fitting = here.filter(|&(x, y)| is_shared || x == 0 || y == 0);
            ways[a][b] = fitting.map(|(x, y)| ways[a - x][b - y]).sum();
        }
    }
    ways.iter().flatten().sum()
}
