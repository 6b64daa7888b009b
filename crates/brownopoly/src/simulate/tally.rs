//! The counts of a run, and what their spread says about the true odds.

use super::plan::MIN_WALKS;
use crate::ids::SquareId;
use crate::statistics::{critical_value, wilson};

/// Counts that may be kept at once. Large boards get fewer pools to stay near it.
const MAX_COUNTS: usize = 1 << 20;
const MIN_POOLS: usize = 32;

/// Walks are dealt round a fixed number of pools, which are independent of each other as the
/// walks are. Whole numbers add up alike in any order, so threads cannot change the result.
pub(crate) struct Tally {
    pools: Vec<Pool>,
    pub(crate) rolls: u64,
    pub(crate) walks: u64,
}

#[derive(Clone)]
struct Pool {
    counts: Vec<u64>,
    total: u64,
}

/// What the counts say about the order of the top squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RankingStatus {
    Settled,
    /// These two may be the other way round.
    Open(usize, usize),
    /// All pairs that are open, such as these two, differ by less than the tolerance.
    TooClose(usize, usize),
}

impl Tally {
    pub(crate) fn new(squares: usize) -> Self {
        let pools = (MAX_COUNTS / squares).clamp(MIN_POOLS, MIN_WALKS as usize);
        Self { pools: vec![Pool { counts: vec![0; squares], total: 0 }; pools], rolls: 0, walks: 0 }
    }

    /// Adds a walk of so many rolls, given as squares with their counts.
    pub(crate) fn add(
        &mut self,
        walk: u64,
        rolls: u64,
        counts: impl Iterator<Item = (SquareId, u64)>,
    ) {
        let pool = walk % self.pools.len() as u64;
        let pool = &mut self.pools[pool as usize];
        for (square, count) in counts {
            pool.counts[square.index()] += count;
            pool.total += count;
        }
        self.rolls += rolls;
        self.walks += 1;
    }

    pub(crate) fn totals(&self) -> Totals<'_> {
        let mut counts = vec![0; self.pools[0].counts.len()];
        let pools: Vec<&Pool> = self.pools.iter().filter(|pool| pool.total > 0).collect();
        for pool in &pools {
            counts.iter_mut().zip(&pool.counts).for_each(|(sum, count)| *sum += count);
        }
        let total: u64 = counts.iter().sum();
        let shares = counts.iter().map(|&count| count as f64 / total.max(1) as f64).collect();
        let critical = critical_value(0.05, pools.len().saturating_sub(1));
        Totals { pools, counts, shares, total, critical }
    }
}

pub(crate) struct Totals<'a> {
    pools: Vec<&'a Pool>,
    pub(super) counts: Vec<u64>,
    pub(crate) shares: Vec<f64>,
    pub(crate) total: u64,
    critical: f64,
}

impl Totals<'_> {
    /// The variance of `share`, which is the sum of `count` over the pools divided by the total.
    fn variance(&self, share: f64, count: impl Fn(&[u64]) -> f64) -> f64 {
        let pools = self.pools.len() as f64;
        let residuals =
            self.pools.iter().map(|pool| count(&pool.counts) - share * pool.total as f64);
        let squares: f64 = residuals.map(|residual| residual * residual).sum();
        squares * pools / (pools - 1.0) / (self.total as f64 * self.total as f64)
    }

    /// A square's 95% interval. Where the pools all agree, it is that of `trials` independent ones.
    pub(crate) fn interval(&self, square: usize, trials: u64) -> (f64, f64) {
        if self.pools.len() < 2 {
            return (0.0, 1.0);
        }
        let share = self.shares[square];
        let variance = self.variance(share, |counts| counts[square] as f64);
        let worth = share * (1.0 - share) / variance;
        wilson(
            share,
            if worth.is_finite() && worth > 0.0 { worth } else { trials as f64 },
            self.critical,
        )
    }

    /// Judges the first `top` places of `ranking`, and wrongly calls them settled with a chance
    /// of at most `alpha`.
    pub(super) fn ranking_status(
        &self,
        ranking: &[usize],
        top: usize,
        alpha: f64,
        tolerance: f64,
    ) -> RankingStatus {
        let top = top.clamp(1, ranking.len());
        let critical = critical_value(alpha / top as f64, self.pools.len().saturating_sub(1));
        // Each place against the next, and the last of the top against all the rest.
        let pairs =
            (1..ranking.len()).map(|place| (ranking[(place - 1).min(top - 1)], ranking[place]));
        let mut status = RankingStatus::Settled;
        for (upper, lower) in pairs {
            if self.pools.len() < 2 {
                return RankingStatus::Open(upper, lower);
            }
            let gap = self.shares[upper] - self.shares[lower];
            let variance = self.variance(gap, |counts| counts[upper] as f64 - counts[lower] as f64);
            // Even pools that all agree leave a doubt of one count.
            let margin = critical * variance.sqrt().max(1.0 / self.total as f64);
            if gap > margin {
                continue;
            }
            if gap + margin > tolerance {
                return RankingStatus::Open(upper, lower);
            }
            if status == RankingStatus::Settled {
                status = RankingStatus::TooClose(upper, lower);
            }
        }
        status
    }
}
