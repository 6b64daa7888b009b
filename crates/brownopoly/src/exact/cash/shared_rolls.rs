//! Cash after a number of rolls by all players together.
//!
//! Players affect each other only through how many rolls their turns use up. So one player is
//! followed alone, by turns taken and rolls used. The game then stops in some round at some seat:
//! those before it have had one turn more than those after it, and their rolls add up to the total.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::distribution::{CashDistribution, Payments};
use super::solver::{Cases, CashSolver};
use crate::error::Result;
use crate::ids::Seat;

/// A player's cash for each number of rolls used.
type ByRolls = BTreeMap<u64, CashDistribution>;

/// What a player may have after some number of whole turns.
#[derive(Default)]
struct AfterTurns {
    /// As the last of them ends.
    between_turns: ByRolls,
    /// Then or during the next turn, that is, at any moment when it is their roll.
    to_roll: ByRolls,
    /// On finishing a race in the next turn.
    finished: ByRolls,
}

/// The first player's cash, and each seat's chance to be ahead of all others.
pub(super) fn after_rolls(
    solver: &mut CashSolver<'_>,
    players: usize,
    rolls: u64,
) -> Result<(CashDistribution, Vec<f64>)> {
    solver.allow(10.0 * (players as f64).powi(3))?;
    let mut by_opening = BTreeMap::new();
    for seat in Seat::in_order(players) {
        if let Entry::Vacant(entry) = by_opening.entry(solver.opening(seat)) {
            entry.insert(stages(solver, seat, players as u64, rolls)?);
        }
    }
    let stages: Vec<_> =
        Seat::in_order(players).map(|seat| &by_opening[&solver.opening(seat)]).collect();
    let nothing = AfterTurns::default();
    let stage = |seat: Seat, turns: u64| stages[seat.index()].get(&turns).unwrap_or(&nothing);
    let mut first = CashDistribution::default();
    let mut ahead = vec![0.0; players];
    for &turns in BTreeSet::from_iter(by_opening.values().flat_map(BTreeMap::keys)) {
        for mover in Seat::in_order(players) {
            let AfterTurns { to_roll, finished, .. } = stage(mover, turns);
            // A race that is won stops there, however many rolls are left.
            for (own, least) in [(to_roll, rolls), (finished, 0)] {
                let mut seats: Vec<_> = Seat::in_order(players)
                    .map(|seat| &stage(seat, turns + u64::from(seat < mover)).between_turns)
                    .collect();
                seats[mover.index()] = own;
                let work = Stop { seats, least, most: rolls }.add_to(&mut first, &mut ahead);
                solver.spend(work + players as u64)?;
                solver.allow(work as f64 * (players - mover.index()) as f64 / 2.0)?;
            }
        }
    }
    Ok((first, ahead))
}

fn stages(
    solver: &mut CashSolver<'_>,
    seat: Seat,
    players: u64,
    rolls: u64,
) -> Result<BTreeMap<u64, AfterTurns>> {
    let mut stages: BTreeMap<u64, AfterTurns> = BTreeMap::new();
    let mut by_turns = BTreeMap::from([(0, solver.at_start(seat))]);
    let turns_per_roll = 1 + u64::from(solver.chain.rules.most_turns_to_miss());
    for used in 0..=rolls {
        let mut next: BTreeMap<u64, Cases> = BTreeMap::new();
        for (turns, mut cases) in by_turns {
            let mid_turn = solver.take(&mut cases, |state| state.token.rolls_again);
            let stage = stages.entry(turns).or_default();
            record(&mut stage.between_turns, used, solver.cash(&cases));
            solver.merge(&mut cases, mid_turn);
            record(&mut stage.to_roll, used, solver.cash(&cases));
            // To roll now, the player must have left the others a roll for each turn that they did not miss.
            if used + (players - 1) * turns.div_ceil(turns_per_roll) < rolls {
                let mut rolled = solver.roll(cases)?;
                let finished = solver.take(&mut rolled, |state| state.has_halted);
                record(&mut stage.finished, used + 1, solver.cash(&finished));
                let again = solver.take(&mut rolled, |state| state.token.rolls_again);
                if !again.is_empty() {
                    solver.merge(next.entry(turns).or_default(), again);
                }
                for (missed, cases) in solver.by_turns_to_miss(rolled) {
                    // A lone player's turns do not matter, so they all count as the first.
                    let ready = if players > 1 { turns + 1 + missed } else { 0 };
                    for sitting in turns + 1..ready {
                        let stage = stages.entry(sitting).or_default();
                        record(&mut stage.between_turns, used + 1, solver.cash(&cases));
                    }
                    solver.merge(next.entry(ready).or_default(), cases);
                }
            }
        }
        if next.is_empty() {
            break;
        }
        by_turns = next;
        solver.end_step((rolls / players).saturating_sub(used))?;
    }
    Ok(stages)
}

fn record(table: &mut ByRolls, rolls: u64, cash: CashDistribution) {
    if !cash.0.is_empty() {
        table.entry(rolls).or_default().add(&cash, Payments::NONE, 1.0);
    }
}

/// One way for the game to stop: each seat's cases, whose rolls must add up to `least..=most`.
struct Stop<'a> {
    seats: Vec<&'a ByRolls>,
    least: u64,
    most: u64,
}

/// One seat's chance to have this cash after so many rolls.
struct Case {
    cash: i64,
    seat: usize,
    rolls: usize,
    chance: f64,
}

impl Stop<'_> {
    /// Adds these cases to the first seat's cash and the chances to be ahead. Returns the work.
    fn add_to(&self, first: &mut CashDistribution, ahead: &mut [f64]) -> u64 {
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
        let least = self.least.saturating_sub(fewest) as usize;
        let most = (self.most - fewest) as usize;
        let mut cases: Vec<Case> = Vec::new();
        for (seat, (table, range)) in self.seats.iter().zip(&ranges).enumerate() {
            for (rolls, distribution) in table.range(..=range.0 + most as u64) {
                cases.extend(distribution.0.iter().map(|&(cash, chance)| Case {
                    cash,
                    seat,
                    rolls: (rolls - range.0) as usize,
                    chance,
                }));
            }
        }
        cases.sort_by_key(|case| (case.cash, case.seat));
        let mut work = 20 * cases.len() as u64;

        // For each seat and number of rolls, the chance of less cash than the amount in hand.
        let mut poorer: Vec<Vec<f64>> =
            ranges.iter().map(|r| vec![0.0; ((r.1 - r.0) as usize).min(most) + 1]).collect();
        let fitting = |others: &[f64], own: usize| -> f64 {
            others.iter().take(most - own + 1).skip(least.saturating_sub(own)).sum()
        };
        for same_cash in cases.chunk_by(|a, b| a.cash == b.cash) {
            for same_seat in same_cash.chunk_by(|a, b| a.seat == b.seat) {
                let seat = same_seat[0].seat;
                let others = total_rolls(&poorer, seat, most, &mut work);
                ahead[seat] += same_seat
                    .iter()
                    .map(|case| case.chance * fitting(&others, case.rolls))
                    .sum::<f64>();
            }
            for case in same_cash {
                poorer[case.seat][case.rolls] += case.chance;
            }
        }
        let others = total_rolls(&poorer, 0, most, &mut work);
        for (rolls, distribution) in self.seats[0].range(..=ranges[0].0 + most as u64) {
            let weight = fitting(&others, (rolls - ranges[0].0) as usize);
            if weight > 0.0 {
                work += first.add(distribution, Payments::NONE, weight) as u64;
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
