//! The order in which blocks are solved, and a pass over some of them on all cores.
//!
//! Play never comes back from a later stage to an earlier one, so stages are solved one by one from the
//! game's end. Within a stage, a pass takes the blocks that have come furthest first, and each reads the
//! newest values. It goes in waves of blocks that do not read each other, so threads change nothing.

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blocks::{Block, Blocks, Exit, Link};
use super::key::Key;
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::parallel::Pool;
use crate::progress::{Monitor, Progress};
use crate::text::grouped;

/// Less work than this, in moves to weigh, is not shared between threads.
const GRAIN: u64 = 30_000;

pub(super) struct Schedule<'a> {
    pool: &'a Pool,
    /// The blocks in the order of solving, and one more that marks their end. Their positions and
    /// their ways lie in that order too, so that a pass reads straight through them.
    entries: Vec<Entry>,
    ways: Vec<Way>,
    programs: Vec<Box<[Link]>>,
    chances: Vec<Vec<f64>>,
    pub(super) stages: Vec<Stage>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    block: Block,
    first: u32,
    first_way: u32,
    /// The moves that a pass weighs before it.
    work: u64,
}

/// An exit of a block, with the block that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) to: Place,
    pub(super) exit: Exit,
}

/// A block with all that its update needs.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) block: Block,
    pub(super) first: usize,
    pub(super) ways: &'a [Way],
    pub(super) links: &'a [Link],
    pub(super) chances: &'a [f64],
}

/// Where a block's positions lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) first: u32,
    /// The ranks of its mover, which its positions run through for one rank of the other after another.
    pub(super) rows: u16,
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
    fn update(&self, job: Job<'_>, reads: Reads<'_>, out: &mut [f64]);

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
    /// Also gives the place of each key's block.
    pub(super) fn of(blocks: Blocks, pool: &'a Pool) -> (Self, FxHashMap<Key, Place>) {
        let (graph, depths) = (&blocks.graph, depths(&blocks));
        let depth = |block: u32| depths[block as usize];
        let mut order = Vec::from_iter(graph.nodes());
        order.sort_by_key(|&block| (depth(block), Reverse(blocks.all[block as usize].progress)));
        let waves = waves(&blocks, &order, &depths);
        let wave = |block: u32| (depth(block), waves[block as usize]);
        // Blocks with like keys lead to blocks with like keys, so those too are read in order.
        order.sort_unstable_by_key(|&block| (wave(block), blocks.keys[block as usize]));

        let (mut places, mut entries, mut next) =
            (vec![Place::default(); order.len()], Vec::new(), Entry::default());
        for &number in &order {
            let block = blocks.all[number as usize];
            places[number as usize] = Place { first: next.first, rows: block.ranks[0] };
            entries.push(Entry { block, ..next });
            next.first += block.positions() as u32;
            next.first_way += graph.row(number).len() as u32;
            next.work += blocks.programs[block.program as usize].len() as u64
                * (u64::from(block.ranks[1]) + 3);
        }
        entries.push(next);
        let mut ways = Vec::with_capacity(graph.edge_count());
        ways.extend(
            order
                .iter()
                .flat_map(|&block| blocks.exits(block))
                .map(|(to, exit)| Way { to: places[to as usize], exit }),
        );

        let (mut stages, mut end) = (Vec::<Stage>::new(), 0);
        for stage in order.chunk_by(|&a, &b| depth(a) == depth(b)) {
            let (start, mut waves) = (entries[end], vec![end as u32]);
            for blocks in stage.chunk_by(|&a, &b| wave(a) == wave(b)) {
                end += blocks.len();
                waves.push(end as u32);
            }
            let read = ways[start.first_way as usize..entries[end].first_way as usize].iter();
            let first_read = read.map(|way| way.to.first).fold(start.first, u32::min) as usize;
            let positions = start.first as usize..entries[end].first as usize;
            stages.push(Stage {
                waves,
                positions,
                first_read,
                work: entries[end].work - start.work,
            });
        }
        for later in (1..stages.len()).rev() {
            stages[later - 1].first_read =
                stages[later - 1].first_read.min(stages[later].first_read);
        }
        let Blocks { keys, programs, chances, .. } = blocks;
        let schedule =
            Self { pool, entries, ways, programs: programs.into_iter().collect(), chances, stages };
        (schedule, keys.into_iter().zip(places).collect())
    }

    pub(super) fn positions(&self) -> usize {
        self.entries[self.entries.len() - 1].first as usize
    }

    #[inline(always)]
    fn job(&self, place: usize) -> Job<'_> {
        let Entry { block, first, first_way, .. } = self.entries[place];
        Job {
            block,
            first: first as usize,
            ways: &self.ways[first_way as usize..self.entries[place + 1].first_way as usize],
            links: &self.programs[block.program as usize],
            chances: &self.chances[usize::from(block.chances)],
        }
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
                    [places.start, places.end].map(|place| self.entries[place].first as usize);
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
        let (start, end) = (self.entries[places.start], self.entries[places.end]);
        if places.len() > 1 && end.work - start.work > GRAIN {
            let middle = places.start + places.len() / 2;
            let (first, second) =
                own.split_at_mut((self.entries[middle].first - start.first) as usize * reads.width);
            let (first, second) = self.pool.join(
                || self.sweep_part(places.start..middle, first, reads, pass, out),
                || self.sweep_part(middle..places.end, second, reads, pass, &mut Vec::new()),
            );
            return first.max(second);
        }
        let mut most = [f64::MIN; 8];
        for place in places {
            let job = self.job(place);
            let figures = own
                .split_off_mut(..job.block.positions() * reads.width)
                .expect("the blocks fill it");
            out.resize(out.len().max(figures.len()), 0.0);
            let out = &mut out[..figures.len()];
            let parts = [reads.parts[0], (job.first, &*figures), reads.parts[2]];
            pass.update(job, Reads { parts, ..reads }, out);
            // Several running maxima, so that no comparison waits for the one before.
            let ((old, old_rest), (new, new_rest)) =
                (figures.as_chunks::<8>(), out.as_chunks::<8>());
            let mut note = |old: &[f64], new: &[f64]| {
                for ((most, &old), &new) in most.iter_mut().zip(old).zip(new) {
                    let change = pass.change(old, new);
                    *most = if change > *most { change } else { *most };
                }
            };
            old.iter().zip(new).for_each(|(old, new)| note(old, new));
            note(old_rest, new_rest);
            figures.copy_from_slice(out);
        }
        most.into_iter().fold(f64::MIN, f64::max)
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
