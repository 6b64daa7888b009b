//! Finds how long a token takes to forget its start, which sets the warm-up of each walk.
//!
//! The chain is used only for that length. Every walk still starts where the first seat does and is really rolled.

use std::collections::VecDeque;

use crate::error::Result;
use crate::exact::{Chain, LongRun, Scope, Steps};
use crate::graph::Graph;
use crate::ids::{DeckId, SquareId};
use crate::landing::Per;
use crate::progress::{Monitor, Progress};
use crate::rules::{DeckOrder, Rules};
use crate::token_games;
use crate::turn::Next;
use typed_index_collections::{TiVec, ti_vec};

/// Larger chains are not worth building for this.
const MAX_TRANSITIONS: usize = 6_000_000;
/// Up to this size the chain has the places in `cycle` decks, and beyond it their time is estimated.
const MAX_CYCLED_TRANSITIONS: usize = 50_000;
const LONGEST_WARM_UP: u32 = 1 << 20;
/// The chain takes decks as random, so ordered ones get at least this long to settle.
const ORDERED_WARM_UP: u32 = 1024;

/// Each walk's warm-up is `least` plus a uniform number below `spread`, which evens out periods.
#[derive(Clone, Copy, Debug)]
pub(super) struct WarmUp {
    pub(super) least: u32,
    pub(super) spread: u32,
}

pub(super) struct Mixing {
    pub(super) warm_up: WarmUp,
    pub(super) warning: Option<&'static str>,
    /// Whether a walk can be caught for good in one of several parts of the board.
    pub(super) has_traps: bool,
    /// The squares that can be counted in the long run.
    pub(super) possible: TiVec<SquareId, bool>,
    /// The chain from rest to rest, if it was small enough to build and plays the decks as they are.
    pub(super) steps: Option<Steps<f64>>,
}

const SLOW: &str = "on this board a token takes so long to forget where it started that the shares \
                    may be off by more than the ranges say. `odds` is exact";
const UNCHECKED: &str = "this board is too large to check how soon a token forgets where it \
                         started, so the shares may be off by more than the ranges say";

impl Mixing {
    /// For played games, which have a warm-up of their own.
    pub(super) fn of_games(rules: &Rules) -> Self {
        let is_too_long = rules.track.is_loop() && rules.size() > token_games::LONGEST_WARM_UP;
        Self {
            warm_up: WarmUp { least: 0, spread: 1 },
            warning: is_too_long.then_some(UNCHECKED),
            has_traps: false,
            possible: ti_vec![true; rules.size()],
            steps: None,
        }
    }

    pub(super) fn of(rules: &Rules, rolls: u64, monitor: Monitor<'_>) -> Self {
        let long = (rolls / 4096).clamp(1 << 14, LONGEST_WARM_UP.into()) as u32;
        let mut mixing = Self {
            warm_up: WarmUp { least: long, spread: long },
            warning: Some(UNCHECKED),
            has_traps: false,
            possible: ti_vec![true; rules.size()],
            steps: None,
        };
        // A chain that is too large, or a cancelled run, leaves the cautious values above.
        let _ = mixing.measure(rules, rolls, monitor);
        mixing
    }

    fn measure(&mut self, rules: &Rules, rolls: u64, monitor: Monitor<'_>) -> Result<()> {
        let has_cycles = rules.uses_order(|order| order == DeckOrder::Cycle);
        let in_order = has_cycles
            .then(|| {
                Chain::new(rules, Scope::default().up_to(MAX_CYCLED_TRANSITIONS), monitor).ok()
            })
            .flatten();
        let follows_cycles = in_order.is_some();
        let chain = in_order
            .map_or_else(|| Chain::new(rules, Scope::rough(MAX_TRANSITIONS), monitor), Ok)?;
        let is_shuffled =
            rules.uses_order(|order| matches!(order, DeckOrder::Shuffle | DeckOrder::Reshuffle));
        let mut rough = None;
        let kept =
            if is_shuffled || has_cycles != follows_cycles { &mut rough } else { &mut self.steps };
        let steps = kept.insert(Steps::of(&chain, Per::Roll)?);
        let long_run = LongRun::<f64>::of(&chain)?;
        let visits = long_run.visits(&chain, Per::Roll)?;
        let ordered = rules.uses_order(|order| order != DeckOrder::Random);
        self.has_traps = long_run.traps.len() > 1;
        if !ordered {
            self.possible.raw.fill(false);
            let states =
                long_run.traps.iter().flat_map(|trap| &trap.states).map(|&s| chain.state(s));
            for state in states.filter(|state| state.rests()) {
                self.possible[state.token.square] = true;
            }
        }
        let resting = chain.states.iter().zip(&visits).filter(|(state, _)| state.rests());
        let limit: Vec<f64> = resting.map(|(_, &share)| share).collect();

        self.warning = Some(SLOW);
        let Some(period) = period(&steps.matrix.graph) else { return Ok(()) };
        let Some(mut least) = rolls_to_settle(steps, &limit, period, rolls, monitor)? else {
            return Ok(());
        };
        let mut spread = period;
        if ordered {
            let for_decks =
                if follows_cycles { 0.0 } else { 8.0 * rolls_per_cycle(&chain, &visits) };
            if for_decks > LONGEST_WARM_UP.into() {
                return Ok(());
            }
            least = least.max(ORDERED_WARM_UP).max(for_decks as u32);
            spread = least.next_multiple_of(period);
        }
        self.warm_up = WarmUp { least, spread };
        self.warning = None;
        Ok(())
    }
}

/// The rolls that it takes to go once through the slowest `cycle` deck. That is infinite for one
/// that is drawn from only at first, since its order may hold the token up for any time.
fn rolls_per_cycle(chain: &Chain<'_>, visits: &[f64]) -> f64 {
    let mut draws: TiVec<DeckId, _> = ti_vec![None; chain.rules.decks.len()];
    for (state, share) in chain.states.iter().zip(visits) {
        if let Next::Card(deck, _) = state.next {
            *draws[deck].get_or_insert(0.0) += share;
        }
    }
    let cycled =
        chain.rules.decks.iter().zip(draws).filter(|(deck, _)| deck.order == DeckOrder::Cycle);
    cycled.filter_map(|(deck, draws)| Some(f64::from(deck.size()) / draws?)).fold(0.0, f64::max)
}

/// The rolls after which the token's distribution, averaged over a period, is so near its limit
/// that a run of `rolls` cannot see the difference. `None` if that takes too long to find.
fn rolls_to_settle(
    steps: &Steps<f64>,
    limit: &[f64],
    period: u32,
    rolls: u64,
    monitor: Monitor<'_>,
) -> Result<Option<u32>> {
    // Odds as near as this differ from the long run by far less than the run could notice.
    let tolerance = (0.01 / (rolls as f64).sqrt()).min(1e-4);
    let work = rolls.clamp(300_000_000, 2_000_000_000);
    let most = (work / steps.matrix.graph.edge_count() as u64).min(LONGEST_WARM_UP.into()) as u32;
    let Some(most) = most.checked_sub(period) else { return Ok(None) };
    let mut now = steps.at_start();
    let mut average = vec![0.0; limit.len()];
    for _ in 0..period {
        average.iter_mut().zip(&now).for_each(|(sum, share)| *sum += share / f64::from(period));
        now = steps.matrix.step(&now);
    }
    for roll in 0..most {
        let distance: f64 = average.iter().zip(limit).map(|(now, limit)| (now - limit).abs()).sum();
        if distance < tolerance {
            return Ok(Some(roll));
        }
        monitor
            .report(steps.matrix.graph.edge_count(), Progress::new("steps", roll.into(), None))?;
        average = steps.matrix.step(&average);
    }
    Ok(None)
}

/// The least common multiple of the periods of the closed classes, unless it is too long.
fn period(graph: &Graph) -> Option<u32> {
    let gcd = |mut a: u32, mut b: u32| {
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let mut depth: Vec<Option<u32>> = vec![None; graph.len()];
    graph.closed_classes().iter().try_fold(1u32, |common, class| {
        let mut period = 0;
        let mut queue = VecDeque::from([(class[0], 0)]);
        depth[class[0] as usize] = Some(0);
        while let Some((state, here)) = queue.pop_front() {
            for &target in graph.row(state) {
                let there = *depth[target as usize].get_or_insert_with(|| {
                    queue.push_back((target, here + 1));
                    here + 1
                });
                if period != 1 {
                    period = gcd(period, here + 1 - there);
                }
            }
        }
        common.checked_mul(period / gcd(common, period)).filter(|&lcm| lcm <= LONGEST_WARM_UP)
    })
}
