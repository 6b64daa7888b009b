//! How many turns a lone token needs from each square of a race, if it chooses well.

use std::cell::Cell;

use typed_index_collections::TiVec;

use super::lookahead::{Landing, Lookahead};
use super::temper::Temper;
use crate::ids::SquareId;
use crate::rules::Rules;
use crate::turn::{self, Token};

/// The ends of rolls that are looked at. A board that needs more keeps rougher values.
const MAX_WORK: u64 = 5_000_000;
const MAX_SWEEPS: usize = 300;
const SETTLED: f64 = 1e-4;
/// A guess at the turns that go by until another token takes the place of a held one.
const TURNS_HELD: f64 = 10.0;

#[derive(Debug, Default)]
pub(crate) struct RaceValues(TiVec<SquareId, f64>);

impl RaceValues {
    /// By value iteration, from the last square back.
    pub(super) fn of(rules: &Rules) -> Self {
        let pace = rules.dice.mean_length().unwrap_or(1.0).max(1.0);
        let distances = (0..rules.size()).rev().map(|squares| squares as f64 / pace);
        let mut values = Self(distances.collect());
        let Ok(throws) = rules.dice.throws() else { return values };
        let throws: Vec<_> =
            throws.into_iter().map(|(dice, chance)| (dice, chance.to_f64().value())).collect();
        let work = Cell::new(0);
        for _ in 0..MAX_SWEEPS {
            let mut change = 0.0f64;
            for square in rules.effects.keys().rev().skip(1) {
                let worth = |landing: &Landing| {
                    work.set(work.get() + 1);
                    let is_held = rules.squares[landing.token.square].holds;
                    -values.turns_left(&Token { is_held, ..landing.token })
                };
                let lookahead = Lookahead { rules, worth: &worth, temper: Temper::Even };
                let part = |&(dice, chance): &(_, f64)| {
                    let throw = |token: &mut _, sink: &mut _| turn::throw(rules, token, dice, sink);
                    chance * lookahead.worth_of(Token::on(square), &throw)
                };
                let turns = 1.0 - throws.iter().map(part).sum::<f64>();
                change = change.max((turns - values.0[square]).abs());
                values.0[square] = turns;
                if work.get() > MAX_WORK {
                    return values;
                }
            }
            if change < SETTLED {
                break;
            }
        }
        values
    }

    /// The turns that a resting token needs after the one in progress.
    pub(crate) fn turns_left(&self, token: &Token) -> f64 {
        self.0[token.square] - token.turns_gained()
    }
}

impl Token {
    /// A further roll is nearly as good as a turn.
    pub(crate) fn turns_gained(&self) -> f64 {
        f64::from(self.rolls_again)
            - f64::from(self.turns_to_miss)
            - f64::from(self.is_held) * TURNS_HELD
    }
}
