//! Carries one player's cash through the chain, a roll at a time.

use std::collections::BTreeMap;

use super::distribution::{CashDistribution, Payments};
use crate::error::{Error, Result};
use crate::exact::chain::{Chain, State};
use crate::exact::chance::Chances;
use crate::ids::Seat;
use crate::landing::endless_turn;
use crate::limits;
use crate::progress::Progress;
use crate::text::grouped;

/// After so much work the user has waited, so an answer may take up to `OVERRUN` times the limit.
const SETTLING_WORK: u64 = limits::CASH_WORK / 20;
const OVERRUN: u64 = 10;

/// The cash in each state that a player may be in.
pub(super) type Cases = BTreeMap<u32, CashDistribution>;

pub(super) struct CashSolver<'a> {
    pub(super) chain: &'a Chain<'a>,
    chances: Chances<f64>,
    /// What each edge of the chain does to cash.
    payments: Vec<Payments>,
    work: u64,
    /// The part of the work that the monitor has been told of.
    reported: u64,
    /// The work so far after each step.
    history: Vec<u64>,
    /// The chance of the cases dropped as too unlikely.
    pub(super) dropped: f64,
}

impl<'a> CashSolver<'a> {
    pub(super) fn new(chain: &'a Chain<'a>) -> Result<Self> {
        if chain.graph.edge_count() as u64 > limits::CASH_AMOUNTS {
            return Err(too_many_amounts());
        }
        let mut payments = vec![Payments::NONE; chain.graph.edge_count()];
        for state in chain.graph.nodes() {
            for (outcome, edge) in payments[chain.graph.span(state)].iter_mut().enumerate() {
                chain.apply(chain.state(state), outcome, &mut edge.sink(&chain.rules.money));
            }
        }
        Ok(Self {
            chain,
            chances: chain.chances(),
            payments,
            work: 0,
            reported: 0,
            history: vec![0],
            dropped: 0.0,
        })
    }

    /// A seat's first state and its cash there.
    pub(super) fn opening(&self, seat: Seat) -> (u32, i64) {
        (self.chain.starts[seat.index()], self.chain.rules.opening_cash.of(seat))
    }

    pub(super) fn at_start(&self, seat: Seat) -> Cases {
        let (state, cash) = self.opening(seat);
        Cases::from([(state, CashDistribution(vec![(cash, 1.0)]))])
    }

    /// The cases by the number of turns that they have to miss.
    pub(super) fn by_turns_to_miss(&self, cases: Cases) -> BTreeMap<u64, Cases> {
        let mut parts = BTreeMap::<u64, Cases>::new();
        for (state, distribution) in cases {
            let turns = self.chain.state(state).token.turns_to_miss;
            parts.entry(turns.into()).or_default().insert(state, distribution);
        }
        parts
    }

    /// Moves the cases whose state passes `test` out of `cases`.
    pub(super) fn take(&self, cases: &mut Cases, test: impl Fn(&State) -> bool) -> Cases {
        cases.extract_if(.., |&state, _| test(self.chain.state(state))).collect()
    }

    /// The cases after one more roll.
    pub(super) fn roll(&mut self, mut moving: Cases) -> Result<Cases> {
        let mut rested = Cases::new();
        while !moving.is_empty() {
            let mut held = 0;
            for (state, distribution) in std::mem::take(&mut moving) {
                let edges = self.chain.edges(state, &self.chances);
                let payments = &self.payments[self.chain.graph.span(state)];
                for ((target, &chance), &payments) in edges.zip(payments) {
                    let cases =
                        if self.chain.state(target).rests() { &mut rested } else { &mut moving };
                    let sum = cases.entry(target).or_default();
                    let before = sum.0.len();
                    self.work += sum.add(&distribution, payments, chance) as u64;
                    held += (sum.0.len() - before) as u64;
                }
                if held > limits::CASH_AMOUNTS {
                    return Err(too_many_amounts());
                }
                self.allow(0.0)?;
            }
            self.dropped += prune(&mut moving)?;
        }
        self.dropped += prune(&mut rested)?;
        Ok(rested)
    }

    pub(super) fn merge(&mut self, into: &mut Cases, cases: Cases) {
        for (state, distribution) in cases {
            self.work +=
                into.entry(state).or_default().add(&distribution, Payments::NONE, 1.0) as u64;
        }
    }

    /// The cash, whatever the state.
    pub(super) fn cash(&mut self, cases: &Cases) -> CashDistribution {
        let mut all = CashDistribution::default();
        cases.values().for_each(|distribution| {
            self.work += all.add(distribution, Payments::NONE, 1.0) as u64
        });
        all
    }

    /// Ends a step, and refuses at once if so many more would be too much.
    pub(super) fn end_step(&mut self, steps_left: u64) -> Result<()> {
        // Each step costs memory too, which this charge stands for.
        self.work += 1000;
        let done = self.history.len();
        self.history.push(self.work);
        let step = |at: usize| (self.history[at] - self.history[at - 1]) as f64;
        // Steps grow with the range of cash. Half the growth seen lately is expected to go on.
        let growth = if done < 32 { 0.0 } else { (step(done) - step(done - 8)).max(0.0) / 16.0 };
        let left = steps_left as f64;
        self.allow(left * (step(done) + growth * left / 2.0))
    }

    pub(super) fn spend(&mut self, work: u64) -> Result<()> {
        self.work += work;
        self.allow(0.0)
    }

    /// Refuses if so much more work would be too much.
    pub(super) fn allow(&mut self, more: f64) -> Result<()> {
        let progress = Progress::new("amounts", self.work, None);
        self.chain.monitor.report((self.work - self.reported) as usize, progress)?;
        self.reported = self.work;
        let expected = self.work as f64 + more;
        let most =
            if self.work < SETTLING_WORK { limits::CASH_WORK } else { OVERRUN * limits::CASH_WORK };
        if expected > most as f64 { Err(too_many_steps(expected)) } else { Ok(()) }
    }

    pub(super) fn after_turns(&mut self, turns: u64) -> Result<CashDistribution> {
        if turns > 0 && self.chain.has_endless_turn()? {
            return Err(endless_turn());
        }
        // The cases that roll next after so many turns. Those that miss turns lie further ahead.
        let mut ready = BTreeMap::from([(0, self.at_start(Seat::FIRST))]);
        for turn in 0..turns {
            let mut rolling = ready.remove(&turn).unwrap_or_default();
            while !rolling.is_empty() {
                rolling = self.roll(rolling)?;
                let ended = self.take(&mut rolling, |state| !state.token.rolls_again);
                for (missed, cases) in self.by_turns_to_miss(ended) {
                    self.merge(ready.entry(turns.min(turn + 1 + missed)).or_default(), cases);
                }
            }
            self.end_step(turns - 1 - turn)?;
        }
        Ok(self.cash(&ready.remove(&turns).unwrap_or_default()))
    }
}

/// Drops the cases that are too unlikely, and gives their chance.
fn prune(cases: &mut Cases) -> Result<f64> {
    let mut dropped = 0.0;
    cases.retain(|_, distribution| {
        dropped += distribution.prune();
        !distribution.0.is_empty()
    });
    let mut ends = cases
        .values()
        .flat_map(|distribution| [distribution.0[0].0, distribution.0[distribution.0.len() - 1].0]);
    if ends.any(|cash| cash.abs() == limits::EXACT_CASH) {
        return Err(Error::too_large(format!(
            "cash can pass {}",
            grouped(limits::EXACT_CASH as u64)
        )));
    }
    Ok(dropped)
}

fn too_many_steps(steps: f64) -> Error {
    too_large(&format!("about {steps:.1e} steps, and the limit is {}", grouped(limits::CASH_WORK)))
}

fn too_many_amounts() -> Error {
    too_large(&format!("more than {} amounts at once", grouped(limits::CASH_AMOUNTS)))
}

fn too_large(needs: &str) -> Error {
    Error::too_large(format!(
        "following every amount of cash takes {needs}. Ask about a shorter game, or sample games \
         with `generate` and `replay`"
    ))
}
