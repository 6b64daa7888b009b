//! What a program counts if it plays many short games from the start, and not one long one.

use crate::exact::{Chain, State};

/// Once a roll changes the token's odds by less, all later rolls are taken to be like it.
const SETTLED: f64 = 1e-11;
/// On a board whose rhythm never dies down, all rolls after so many are taken to be like the last.
const MAX_FOLLOWED: usize = 2000;
const MAX_CARDS_IN_A_ROLL: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct ShortGames {
    /// The rolls of one token in one game. A fitted length may lie between two whole numbers.
    pub(super) rolls: f64,
    /// Whether the square on which the token starts is counted too.
    pub(super) counts_start: bool,
}

impl ShortGames {
    /// For each state, how often one game leaves it, and the chance that the game ends there.
    pub(super) fn departures_and_ends(self, chain: &Chain<'_>) -> (Vec<f64>, Vec<f64>) {
        let [all, before_last] = [self.rolls, self.rolls - 1.0]
            .map(|rolls| Self { rolls, counts_start: true }.visits(chain));
        let of_state = |(state, (all, before_last)): (&State, (f64, f64))| {
            if state.rests() { (before_last, (all - before_last).max(0.0)) } else { (all, 0.0) }
        };
        chain.states.iter().zip(all.into_iter().zip(before_last)).map(of_state).unzip()
    }

    /// Each state's visits in one game.
    pub(super) fn visits(self, chain: &Chain<'_>) -> Vec<f64> {
        let size = chain.states.len();
        let chances = chain.chances::<f64>();
        let mut total = vec![0.0; size];
        total[chain.start() as usize] = f64::from(self.counts_start);
        let mut resting = vec![0.0; size];
        resting[chain.start() as usize] = 1.0;
        for roll in 0..MAX_FOLLOWED {
            let mut visits = vec![0.0; size];
            let mut moving = resting.clone();
            for _ in 0..MAX_CARDS_IN_A_ROLL {
                let mut waiting = vec![0.0; size];
                for (state, &share) in (0..).zip(&moving).filter(|(_, share)| **share > 1e-16) {
                    for (&to, chance) in
                        chain.graph.row(state).iter().zip(chances.of(chain.state(state).next))
                    {
                        visits[to as usize] += share * chance;
                        if !chain.state(to).rests() {
                            waiting[to as usize] += share * chance;
                        }
                    }
                }
                moving = waiting;
                if moving.iter().sum::<f64>() < 1e-15 {
                    break;
                }
            }
            let mut change = 0.0;
            for ((old, &new), _) in
                resting.iter_mut().zip(&visits).zip(&chain.states).filter(|it| it.1.rests())
            {
                change += (new - std::mem::replace(old, new)).abs();
            }
            let left = self.rolls - roll as f64;
            let is_last = left <= 1.0 || change < SETTLED || roll + 1 == MAX_FOLLOWED;
            let weight = if is_last { left } else { 1.0 };
            total.iter_mut().zip(&visits).for_each(|(total, visits)| *total += weight * visits);
            if is_last {
                break;
            }
        }
        total
    }
}
