//! The order in which blocks are solved, and a pass over some of them on all cores.
//!
//! Play never comes back from a later stage to an earlier one, so stages are solved one by one from the
//! game's end. Within a stage, a pass takes the blocks that have come furthest first, and each reads the
//! newest values. It goes in waves of blocks that do not read each other, so threads change nothing.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;

use super::blocks::Blocks;
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::parallel::Pool;
use crate::progress::{Monitor, Progress};
use crate::text::grouped;

/// Less work than this, in moves to weigh, is not shared between threads.
const GRAIN: u64 = 30_000;

pub(super) struct Schedule<'a> {
    pub(super) blocks: &'a Blocks,
    pool: &'a Pool,
    /// The blocks in the order of solving. Their positions are numbered in that order too.
    order: Vec<u32>,
    /// Each block's first position.
    pub(super) firsts: Vec<u32>,
    /// For each place in the order and for its end: the first position, and the work before it.
    bounds: Vec<(u32, u64)>,
    pub(super) stages: Vec<Stage>,
}

pub(super) struct Stage {
    /// The places in the order at which its waves begin, and at which it ends.
    waves: Vec<u32>,
    pub(super) positions: Range<usize>,
    /// No later stage, nor this one, reads a position before this.
    pub(super) first_read: usize,
    /// The moves that one pass weighs.
    work: u64,
}

/// The figures of consecutive positions, which a pass overwrites.
pub(super) struct Lane<'a> {
    pub(super) figures: &'a mut [f64],
    /// The position that comes first in it, and the figures that each has.
    pub(super) first: usize,
    pub(super) width: usize,
}

/// All of a [`Lane`] that a block may read, which is all but the other blocks of its wave.
#[derive(Clone, Copy)]
pub(super) struct Reads<'a> {
    /// Before the wave, the block itself and after the wave, each with its first position.
    parts: [(usize, &'a [f64]); 3],
    width: usize,
}

impl<'a> Reads<'a> {
    /// The figures from the first position of a block on.
    #[inline(always)]
    pub(super) fn from(&self, position: usize) -> &'a [f64] {
        let part =
            usize::from(position >= self.parts[1].0) + usize::from(position >= self.parts[2].0);
        let (first, figures) = self.parts[part];
        &figures[(position - first) * self.width..]
    }
}

/// Works out the new figures of one block after another, on one thread.
pub(super) trait Pass: Sync {
    /// Writes a block's new figures to `out`, which has room for just those.
    fn update(&self, block: u32, reads: Reads<'_>, out: &mut [f64]);

    /// How far a figure has changed. A pass gives the most of this.
    fn change(&self, old: f64, new: f64) -> f64;
}

/// Counts the passes of a solve, and shows its progress.
pub(super) struct Effort<'a> {
    monitor: Monitor<'a>,
    work: Cell<u64>,
    /// The stage of the latest pass by its first position, and the passes that it has had.
    passes: Cell<(usize, u64)>,
}

impl<'a> Effort<'a> {
    pub(super) fn new(monitor: Monitor<'a>) -> Self {
        Self { monitor, work: Cell::new(0), passes: Cell::new((0, 0)) }
    }
}

impl<'a> Schedule<'a> {
    pub(super) fn of(blocks: &'a Blocks, pool: &'a Pool) -> Self {
        let (graph, depths) = (&blocks.graph, depths(blocks));
        let depth = |block: u32| depths[block as usize];
        let mut order = Vec::from_iter(graph.nodes());
        order.sort_by_key(|&block| (depth(block), Reverse(blocks.all[block as usize].progress)));
        let waves = waves(blocks, &order, &depths);
        let wave = |block: u32| (depth(block), waves[block as usize]);
        order.sort_by_key(|&block| wave(block));

        let (mut firsts, mut bounds) = (vec![0; order.len()], vec![(0, 0)]);
        for &block in &order {
            let (own, (first, work)) = (&blocks.all[block as usize], bounds[bounds.len() - 1]);
            firsts[block as usize] = first;
            let moves = blocks.links(block).len() as u64 * (u64::from(own.ranks[1]) + 3);
            bounds.push((first + own.positions() as u32, work + moves));
        }
        let (mut stages, mut end) = (Vec::<Stage>::new(), 0);
        for stage in order.chunk_by(|&a, &b| depth(a) == depth(b)) {
            let (start, mut waves) = (bounds[end], vec![end as u32]);
            for blocks in stage.chunk_by(|&a, &b| wave(a) == wave(b)) {
                end += blocks.len();
                waves.push(end as u32);
            }
            let read =
                stage.iter().flat_map(|&block| graph.row(block)).map(|&to| firsts[to as usize]);
            let first_read = read.fold(start.0, u32::min) as usize;
            let positions = start.0 as usize..bounds[end].0 as usize;
            stages.push(Stage { waves, positions, first_read, work: bounds[end].1 - start.1 });
        }
        for later in (1..stages.len()).rev() {
            stages[later - 1].first_read =
                stages[later - 1].first_read.min(stages[later].first_read);
        }
        Self { blocks, pool, order, firsts, bounds, stages }
    }

    pub(super) fn positions(&self) -> usize {
        self.bounds[self.order.len()].0 as usize
    }

    /// Makes one pass over a stage, and gives the largest change.
    pub(super) fn sweep(
        &self,
        stage: &Stage,
        lane: Lane<'_>,
        pass: &impl Pass,
        effort: &Effort<'_>,
    ) -> Result<f64> {
        let (latest, passes) = effort.passes.get();
        let passes = if latest == stage.positions.start { passes + 1 } else { 1 };
        effort.passes.set((stage.positions.start, passes));
        effort.work.set(effort.work.get() + stage.work);
        if passes > limits::SWEEPS || effort.work.get() > limits::WEIGHED_MOVES {
            let message = format!(
                "this game takes too long to end: its chances have not settled after {} passes",
                grouped(passes)
            );
            return Err(Error::too_large(message).with_hint(Hint::Ask("play")));
        }
        let done =
            Progress::new("positions", stage.positions.start as u64, Some(self.positions() as u64));
        effort.monitor.report(stage.work.try_into().unwrap_or(usize::MAX), done)?;

        let Lane { figures, first, width } = lane;
        let mut all_waves = || {
            let mut out = Vec::new();
            let changes = stage.waves.windows(2).map(|wave| {
                let places = wave[0] as usize..wave[1] as usize;
                let [start, end] =
                    [places.start, places.end].map(|place| self.bounds[place].0 as usize);
                let (before, rest) = figures.split_at_mut((start - first) * width);
                let (own, after) = rest.split_at_mut((end - start) * width);
                let reads = Reads { parts: [(first, before), (start, &[]), (end, after)], width };
                self.sweep_part(places, own, reads, pass, &mut out)
            });
            changes.fold(f64::MIN, f64::max)
        };
        Ok(if stage.work > GRAIN { self.pool.run(all_waves) } else { all_waves() })
    }

    /// Updates some blocks of one wave, whose figures are `own`.
    fn sweep_part(
        &self,
        places: Range<usize>,
        mut own: &mut [f64],
        reads: Reads<'_>,
        pass: &impl Pass,
        out: &mut Vec<f64>,
    ) -> f64 {
        let (start, end) = (self.bounds[places.start], self.bounds[places.end]);
        if places.len() > 1 && end.1 - start.1 > GRAIN {
            let middle = places.start + places.len() / 2;
            let (first, second) =
                own.split_at_mut((self.bounds[middle].0 - start.0) as usize * reads.width);
            let (first, second) = self.pool.join(
                || self.sweep_part(places.start..middle, first, reads, pass, out),
                || self.sweep_part(middle..places.end, second, reads, pass, &mut Vec::new()),
            );
            return first.max(second);
        }
        let mut most = f64::MIN;
        for place in places {
            let (first, count) =
                (self.bounds[place].0, self.bounds[place + 1].0 - self.bounds[place].0);
            let figures =
                own.split_off_mut(..count as usize * reads.width).expect("the blocks fill it");
            out.resize(out.len().max(figures.len()), 0.0);
            let out = &mut out[..figures.len()];
            let parts = [reads.parts[0], (first as usize, &*figures), reads.parts[2]];
            pass.update(self.order[place], Reads { parts, ..reads }, out);
            // Several running maxima, so that no comparison waits for the one before.
            let mut lanes = [most; 4];
            for (old, new) in figures.chunks(4).zip(out.chunks(4)) {
                for ((most, &old), &new) in lanes.iter_mut().zip(old).zip(new) {
                    let change = pass.change(old, new);
                    *most = if change > *most { change } else { *most };
                }
            }
            most = lanes.into_iter().fold(most, f64::max);
            figures.copy_from_slice(out);
        }
        most
    }
}

/// For each block, the longest chain of sets of blocks that play can leave for good.
fn depths(blocks: &Blocks) -> Vec<u32> {
    let (graph, components) = (&blocks.graph, blocks.graph.components());
    let of = |block: u32| components[block as usize] as usize;
    let mut order = Vec::from_iter(graph.nodes());
    order.sort_by_key(|&block| of(block));
    let mut depths = vec![0; graph.len()];
    for block in order {
        for &to in graph.row(block).iter().filter(|&&to| of(to) != of(block)) {
            depths[of(block)] = depths[of(block)].max(depths[of(to)] + 1);
        }
    }
    graph.nodes().map(|block| depths[of(block)]).collect()
}

/// For each block, the first wave that comes after those of all its neighbours earlier in the order.
fn waves(blocks: &Blocks, order: &[u32], depths: &[u32]) -> Vec<u32> {
    let (mut waves, mut is_placed) = (vec![0; order.len()], vec![false; order.len()]);
    for &block in order {
        let (own, row) = (block as usize, blocks.graph.row(block).iter().map(|&to| to as usize));
        let neighbours = row.filter(|&to| to != own && depths[to] == depths[own]);
        let earlier = neighbours.clone().filter(|&to| is_placed[to]);
        waves[own] = earlier.map(|to| waves[to] + 1).fold(waves[own], u32::max);
        is_placed[own] = true;
        for to in neighbours.filter(|&to| !is_placed[to]) {
            waves[to] = waves[to].max(waves[own] + 1);
        }
    }
    waves
}
