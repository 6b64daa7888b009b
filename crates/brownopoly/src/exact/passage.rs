//! The time until a chain first reaches a goal.

use serde::Serialize;

use super::linear::{Matrix, Scalar};
use super::steps::Steps;
use super::tail::{GeometricTail, Moments};
use crate::error::{Error, Result};
use crate::explore::WORK_PER_EDGE;
use crate::graph::Graph;
use crate::ids::SquareId;
use crate::limits;
use crate::progress::{Monitor, Progress};

/// The distribution is followed until so little of it is left, or for so long.
const TAIL: f64 = 1e-15;
/// After so much work, the rest is taken from the geometric tail as soon as that has set in.
const SMALL_WORK: usize = 5_000_000;
/// After so much, the distribution is followed further only if it can be finished within the limit.
const TRIAL_WORK: usize = 60_000_000;
/// Smaller shares are dropped, which keeps the occupied stretch of a long board short.
const PRUNE_BELOW: f64 = 1e-26;
const QUANTILES: [f64; 8] = [0.01, 0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99];

/// The rolls, or turns, that it takes to reach a goal. All but `distribution` and `left_over`
/// describe only the cases in which it is reached.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Waiting {
    /// The mean, with the whole tail in it.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
    /// The median, unless the distribution is too long to follow that far.
    pub median: Option<u64>,
    /// The usual quantiles. The later ones are left out if `distribution` is cut short.
    pub quantiles: Vec<Quantile>,
    /// Entry n is the chance to get there on exactly the nth roll, or turn. The list ends when less
    /// than 1e-15 is left over, or at its limit.
    pub distribution: Vec<f64>,
    /// The chance to get there later than `distribution` goes.
    pub left_over: f64,
    /// How `left_over` is spread, if it is known.
    #[serde(skip)]
    pub(super) tail: Option<GeometricTail>,
}

/// The least number of rolls, or turns, within which a share of the arrivals fall.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Quantile {
    /// The share, such as 0.95.
    pub share: f64,
    /// The rolls, or turns.
    pub within: u64,
}

impl Waiting {
    /// From the steps that each arrival took, among so many played games. `None` without any.
    pub(crate) fn of_games(mut steps: Vec<u64>, games: u64) -> Option<Self> {
        steps.sort_unstable();
        let mut distribution = vec![0.0; *steps.last()? as usize + 1];
        for same in steps.chunk_by(|a, b| a == b) {
            distribution[same[0] as usize] = same.len() as f64 / games as f64;
        }
        let count = steps.len() as f64;
        let mean = steps.iter().sum::<u64>() as f64 / count;
        let squares: f64 = steps.iter().map(|&it| (it as f64 - mean).powi(2)).sum();
        let within = |share: f64| steps[(share * count).ceil() as usize - 1];
        Some(Self {
            mean,
            deviation: (squares / count).sqrt(),
            median: Some(within(0.5)),
            quantiles: QUANTILES.map(|share| Quantile { share, within: within(share) }).to_vec(),
            distribution,
            left_over: 0.0,
            tail: None,
        })
    }
}

/// The states from which the goal can still be reached. Their rows' last two columns, past the
/// last row, are the goal and the states that can never reach it.
pub(super) struct Passage<'a, T> {
    monitor: Monitor<'a>,
    matrix: Matrix<T>,
    start: usize,
    /// The number that each state has in the whole chain.
    pub(super) live: Vec<u32>,
}

impl<'a, T: Scalar> Passage<'a, T> {
    /// For a seat's token, by its place among the chain's starts. `None` if it cannot reach the goal.
    pub(super) fn of_token(
        steps: &Steps<T>,
        seat: usize,
        goal: SquareId,
        monitor: Monitor<'a>,
    ) -> Option<Self> {
        let goal =
            steps.states.iter().position(|state| state.has_halted && state.token.square == goal)?;
        Self::new(&steps.matrix, steps.starts[seat], goal, monitor)
    }

    /// `None` if there is no way from the start to the goal.
    pub(super) fn new(
        whole: &Matrix<T>,
        start: u32,
        goal: usize,
        monitor: Monitor<'a>,
    ) -> Option<Self> {
        let mut is_live = leading_to(&whole.graph, goal as u32);
        is_live[goal] = false;
        // The chain may hold states that only other seats can reach.
        let is_reached = reached_from(&whole.graph, start);
        let is_kept = |&state: &u32| is_live[state as usize] && is_reached[state as usize];
        let live: Vec<u32> = whole.graph.nodes().filter(is_kept).collect();
        let start = live.binary_search(&start).ok()?;
        let count = live.len() as u32;
        let mut number = vec![count + 1; is_live.len()];
        (0..).zip(&live).for_each(|(new, &state)| number[state as usize] = new);
        number[goal] = count;
        let mut matrix = Matrix::with_capacity(whole.graph.edge_count());
        for &state in &live {
            matrix.push_row(whole.row(state).map(|(to, it)| (number[to as usize], it.clone())));
        }
        Some(Self { monitor, matrix, start, live })
    }

    pub(super) fn is_certain(&self) -> bool {
        let graph = &self.matrix.graph;
        graph.nodes().all(|state| graph.row(state).iter().all(|&to| to as usize <= graph.len()))
    }

    pub(super) fn at_start(&self) -> Vec<T> {
        (0..self.matrix.len()).map(|state| T::from(u32::from(state == self.start))).collect()
    }

    /// The expected visits of each state by tokens that set out as in `from`.
    ///
    /// If every token that leaves set out again, those would be the stationary weights.
    pub(super) fn visits(&self, from: &[T]) -> Result<Vec<T>> {
        let outside = self.matrix.len() as u32;
        let mut renewing = Matrix::with_capacity(self.matrix.graph.edge_count() + from.len());
        for state in self.matrix.graph.nodes() {
            renewing.push_row(self.matrix.row(state).map(|(to, it)| (to.min(outside), it.clone())));
        }
        let total = T::total(from.iter().cloned());
        let setting_out = (0..).zip(from).filter(|(_, share)| **share > T::default());
        renewing.push_row(setting_out.map(|(state, share)| (state, share.clone() / total.clone())));
        let mut weights = T::stationary(&renewing, self.monitor)?;
        let renewals = weights.pop().filter(|weight| !weight.is_negligible()).ok_or_else(|| {
            Error::too_large("the goal is so far that its mean time does not fit in floating point")
        })?;
        let scale = total / renewals;
        Ok(weights.into_iter().map(|weight| weight * scale.clone()).collect())
    }

    /// The flow into the goal from these visits.
    pub(super) fn arrivals(&self, visits: &[T]) -> T {
        let edges = (0..).zip(visits).flat_map(|(state, visits)| {
            let into_goal =
                self.matrix.row(state).filter(|&(to, _)| to as usize == self.matrix.len());
            into_goal.map(|(_, chance)| chance.clone() * visits.clone())
        });
        T::total(edges)
    }

    /// The chance to reach the goal, and the mean steps until that is decided either way.
    pub(super) fn chance_and_steps(&self) -> Result<(T, T)> {
        let visits = self.visits(&self.at_start())?;
        Ok((if self.is_certain() { T::from(1) } else { self.arrivals(&visits) }, T::total(visits)))
    }
}

impl Passage<'_, f64> {
    /// The chance to reach the goal, and the time that it takes.
    pub(super) fn waiting(&self) -> Result<(f64, Waiting)> {
        // With N the matrix of expected visits, the flows from N, N² and N³ into the goal are the
        // sums over all arrival times t of their chance times 1, t and t (t + 1) / 2.
        let once = self.visits(&self.at_start())?;
        let twice = self.visits(&once)?;
        let chance = self.arrivals(&once);
        let mean = self.arrivals(&twice) / chance;
        let square = 2.0 * self.arrivals(&self.visits(&twice)?) / chance - mean;
        if !square.is_finite() {
            return Err(Error::too_large("the goal is too unlikely or too far for floating point"));
        }
        let chance = if self.is_certain() { 1.0 } else { chance };
        let deviation = (square - mean * mean).max(0.0).sqrt();
        let (distribution, left_over, tail) =
            self.distribution(Moments { chance, mean, deviation })?;
        let quantile = |share: f64| {
            let within = match first_reaching(&distribution, share * chance * (1.0 - 1e-13)) {
                Some(steps) => steps as u64,
                None => {
                    distribution.len() as u64 - 1 + tail?.steps_until((1.0 - share) * chance)?
                }
            };
            Some(Quantile { share, within })
        };
        let quantiles: Vec<Quantile> = QUANTILES.into_iter().filter_map(quantile).collect();
        let median = quantiles.iter().find(|quantile| quantile.share == 0.5).map(|q| q.within);
        // A narrow distribution would lose its digits in the subtraction, but it is known whole.
        let variance = if square < 1.5 * mean * mean && left_over < TAIL * chance {
            let squares =
                (0..).zip(&distribution).map(|(n, part)| (f64::from(n) - mean).powi(2) * part);
            f64::total(squares) / chance
        } else {
            square - mean * mean
        };
        let deviation = variance.max(0.0).sqrt();
        Ok((chance, Waiting { mean, deviation, median, quantiles, distribution, left_over, tail }))
    }

    /// The chance of each step, that of all later ones, and how that is spread.
    fn distribution(&self, moments: Moments) -> Result<(Vec<f64>, f64, Option<GeometricTail>)> {
        let Moments { chance, mean, deviation } = moments;
        // A bell curve has died away after 8 deviations, and a geometric one after 35.
        let all_steps = mean + deviation * if deviation < mean / 4.0 { 8.0 } else { 35.0 };
        let mut next_look = SMALL_WORK;
        let (matrix, size) = (&self.matrix, self.matrix.len());
        let mut now = vec![0.0; size + 2];
        let mut next = vec![0.0; size + 2];
        now[self.start] = 1.0;
        // The stretch of live states that each row leads into.
        let reach_of = |state| {
            let live =
                matrix.graph.row(state).iter().map(|&to| to as usize).filter(|&to| to < size);
            live.fold((size, 0), |(low, high), to| (low.min(to), high.max(to + 1)))
        };
        let reaches: Vec<(usize, usize)> = matrix.graph.nodes().map(reach_of).collect();
        let mut low = self.start;
        let mut high = self.start + 1;
        let mut distribution = vec![0.0];
        let mut work = 0;
        while low < high
            && distribution.len() <= limits::WAITING_STEPS
            && work < limits::WAITING_WORK
        {
            let occupied = low..high;
            let work_before = work;
            let mut live = 0.0;
            let progress = Progress::new("steps", distribution.len() as u64, None);
            self.monitor.report(WORK_PER_EDGE * occupied.len(), progress)?;
            work += occupied.len();
            low = size;
            high = 0;
            for state in occupied {
                let share = std::mem::take(&mut now[state]);
                if share > PRUNE_BELOW * chance {
                    let edges = matrix.row(state as u32);
                    edges.for_each(|(to, chance)| next[to as usize] += share * chance);
                    low = low.min(reaches[state].0);
                    high = high.max(reaches[state].1);
                    work += matrix.graph.row(state as u32).len();
                    live += share;
                }
            }
            distribution.push(std::mem::take(&mut next[size]));
            std::mem::swap(&mut now, &mut next);
            if live < TAIL * chance {
                break;
            }
            if work >= next_look {
                next_look = work + work / 8;
                if let Some(mut tail) = GeometricTail::after(&distribution, moments) {
                    while tail.waiting >= TAIL * chance
                        && distribution.len() <= limits::WAITING_STEPS
                    {
                        distribution.push(tail.step());
                    }
                    return Ok((distribution, tail.waiting, Some(tail)));
                }
                let work_left =
                    (all_steps - distribution.len() as f64) * (work - work_before) as f64;
                if work >= TRIAL_WORK && work_left > limits::WAITING_WORK as f64 {
                    break;
                }
            }
        }
        // The subtraction is right where some live tokens never arrive, but it has a rounding error.
        let missing = (chance - f64::total(distribution.iter().copied())).max(0.0);
        let left_over = missing.min(f64::total(now[..size].iter().copied()));
        Ok((distribution, left_over, None))
    }
}

/// The first place at which the sum of the chances so far reaches a share.
pub(super) fn first_reaching(chances: &[f64], share: f64) -> Option<usize> {
    let mut sum = 0.0;
    chances.iter().position(|chance| {
        sum += chance;
        sum >= share
    })
}

/// Whether each node has a path to `goal`.
fn leading_to(graph: &Graph, goal: u32) -> Vec<bool> {
    let component = graph.components();
    let mut nodes: Vec<u32> = graph.nodes().collect();
    nodes.sort_by_key(|&node| component[node as usize]);
    let mut leads = vec![false; graph.len()];
    let of = |node: u32| component[node as usize] as usize;
    leads[of(goal)] = true;
    for node in nodes {
        leads[of(node)] |= graph.row(node).iter().any(|&next| leads[of(next)]);
    }
    graph.nodes().map(|node| leads[of(node)]).collect()
}

fn reached_from(graph: &Graph, start: u32) -> Vec<bool> {
    let mut is_reached = vec![false; graph.len()];
    is_reached[start as usize] = true;
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        let targets = graph.row(node).iter();
        pending
            .extend(targets.filter(|&&to| !std::mem::replace(&mut is_reached[to as usize], true)));
    }
    is_reached
}
