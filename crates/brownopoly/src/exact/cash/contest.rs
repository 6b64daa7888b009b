//! Cash after a number of rolls by all players together.
//!
//! Players affect each other only through how many rolls their turns use up. So one player is
//! followed alone, by turns taken and rolls used. The game then stops in some round at some seat:
//! those before it have had one turn more than those after it, and their rolls add up to the total.

use std::collections::BTreeMap;

use super::flow::{Cases, Flow};
use super::spread::{Payments, Spread};
use crate::error::Result;

/// A player's cash for each number of rolls used.
type ByRolls = BTreeMap<u64, Spread>;

/// What a player may have after some number of whole turns.
#[derive(Default)]
struct Stage {
    /// As the last of them ends.
    between_turns: ByRolls,
    /// Then or during the next turn, that is, at any moment when it is their roll.
    to_roll: ByRolls,
    /// On finishing a race in the next turn.
    finished: ByRolls,
}

/// The first player's cash, and each seat's chance to be ahead of all others.
pub(super) fn after_rolls(
    flow: &mut Flow<'_>,
    players: usize,
    rolls: u64,
) -> Result<(Spread, Vec<f64>)> {
    flow.allow(10.0 * (players as f64).powi(3))?;
    let stages = stages(flow, players as u64, rolls)?;
    let (mut first, mut ahead) = (Spread::default(), vec![0.0; players]);
    let nothing = ByRolls::new();
    for (&turns, stage) in &stages {
        let further = stages.get(&(turns + 1)).map_or(&nothing, |next| &next.between_turns);
        for mover in 0..players {
            // A race that is won stops there, however many rolls are left.
            for (own, least) in [(&stage.to_roll, rolls), (&stage.finished, 0)] {
                let mut seats = vec![&stage.between_turns; players];
                seats[..mover].fill(further);
                seats[mover] = own;
                let work = Stop { seats, least, most: rolls }.add_to(&mut first, &mut ahead);
                flow.spend(work + players as u64)?;
                flow.allow(work as f64 * (players - mover) as f64 / 2.0)?;
            }
        }
    }
    Ok((first, ahead))
}

fn stages(flow: &mut Flow<'_>, players: u64, rolls: u64) -> Result<BTreeMap<u64, Stage>> {
    let mut stages: BTreeMap<u64, Stage> = BTreeMap::new();
    let mut by_turns = BTreeMap::from([(0, flow.at_start())]);
    for used in 0..=rolls {
        let mut next: BTreeMap<u64, Cases> = BTreeMap::new();
        for (turns, mut cases) in by_turns {
            let mid_turn = flow.take(&mut cases, |state| state.token.rolls_again);
            let stage = stages.entry(turns).or_default();
            record(&mut stage.between_turns, used, flow.cash(&cases));
            flow.merge(&mut cases, mid_turn);
            record(&mut stage.to_roll, used, flow.cash(&cases));
            // To roll now, the player must have left the others a roll for each of their turns.
            if used + (players - 1) * turns < rolls {
                let mut rolled = flow.roll(cases)?;
                let finished = flow.take(&mut rolled, |state| state.has_halted);
                record(&mut stage.finished, used + 1, flow.cash(&finished));
                let again = flow.take(&mut rolled, |state| state.token.rolls_again);
                // A lone player's turns do not matter, so they all count as the first.
                for (turns, cases) in [(turns, again), (turns + u64::from(players > 1), rolled)] {
                    if !cases.is_empty() {
                        flow.merge(next.entry(turns).or_default(), cases);
                    }
                }
            }
        }
        if next.is_empty() {
            break;
        }
        by_turns = next;
        flow.judge((rolls / players).saturating_sub(used))?;
    }
    Ok(stages)
}

fn record(table: &mut ByRolls, rolls: u64, cash: Spread) {
    if !cash.0.is_empty() {
        table.insert(rolls, cash);
    }
}

/// One way for the game to stop: each seat's cases, whose rolls must add up to `least..=most`.
struct Stop<'a> {
    seats: Vec<&'a ByRolls>,
    least: u64,
    most: u64,
}

impl Stop<'_> {
    /// Adds these cases to the first seat's cash and the chances to be ahead. Returns the work.
    fn add_to(&self, first: &mut Spread, ahead: &mut [f64]) -> u64 {
        let range = |seat: &&ByRolls| Some((*seat.first_key_value()?.0, *seat.last_key_value()?.0));
        let Some(ranges) = self.seats.iter().map(range).collect::<Option<Vec<_>>>() else {
            return 0;
        };
        let (fewest, longest) =
            ranges.iter().fold((0, 0), |sum, range| (sum.0 + range.0, sum.1 + range.1));
        if fewest > self.most || longest < self.least {
            return 0;
        }
        // From here on, rolls are counted beyond each seat's fewest.
        let (least, most) =
            (self.least.saturating_sub(fewest) as usize, (self.most - fewest) as usize);
        let mut cases: Vec<(i64, usize, usize, f64)> = Vec::new();
        for (seat, (table, range)) in self.seats.iter().zip(&ranges).enumerate() {
            for (rolls, spread) in table.range(..=range.0 + most as u64) {
                cases.extend(
                    spread.0.iter().map(|&(cash, p)| (cash, seat, (rolls - range.0) as usize, p)),
                );
            }
        }
        cases.sort_by_key(|&(cash, seat, ..)| (cash, seat));
        let mut work = 20 * cases.len() as u64;

        // For each seat and number of rolls, the chance of less cash than the amount in hand.
        let mut poorer: Vec<Vec<f64>> =
            ranges.iter().map(|r| vec![0.0; ((r.1 - r.0) as usize).min(most) + 1]).collect();
        let fitting = |others: &[f64], own: usize| -> f64 {
            others.iter().take(most - own + 1).skip(least.saturating_sub(own)).sum()
        };
        for same_cash in cases.chunk_by(|a, b| a.0 == b.0) {
            for same_seat in same_cash.chunk_by(|a, b| a.1 == b.1) {
                let seat = same_seat[0].1;
                let others = total_rolls(&poorer, seat, most, &mut work);
                ahead[seat] +=
                    same_seat.iter().map(|case| case.3 * fitting(&others, case.2)).sum::<f64>();
            }
            same_cash.iter().for_each(|&(_, seat, rolls, chance)| poorer[seat][rolls] += chance);
        }
        let others = total_rolls(&poorer, 0, most, &mut work);
        for (rolls, spread) in self.seats[0].range(..=ranges[0].0 + most as u64) {
            let weight = fitting(&others, (rolls - ranges[0].0) as usize);
            if weight > 0.0 {
                work += first.add(spread, Payments::NONE, weight) as u64;
            }
        }
        work
    }
}

/// The chance of each total of rolls, up to `most`, of all seats but one.
fn total_rolls(seats: &[Vec<f64>], but: usize, most: usize, work: &mut u64) -> Vec<f64> {
    let others = seats.iter().enumerate().filter(|&(seat, _)| seat != but);
    others.fold(vec![1.0], |sum, (_, seat)| {
        let mut next = vec![0.0; (sum.len() + seat.len() - 1).min(most + 1)];
        for (rolls, chance) in sum.iter().enumerate() {
            next[rolls..].iter_mut().zip(seat).for_each(|(total, own)| *total += chance * own);
        }
        *work += 10 + (sum.len() * seat.len() / 4) as u64;
        next
    })
}
