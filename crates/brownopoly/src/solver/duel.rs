//! Best play between two, in a game that somebody is sure to win.
//!
//! Each position has one value: the mover's chance less the other's. Value iteration brings a stage
//! near its values. A guess at their errors is then tested, as in optimistic value iteration: if a
//! pass raises no error, the guess bounds them all. Every move adds a little to the errors, so the
//! test also shows that play among the best options cannot go on for ever.

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::blocks::{Link, Then};
use super::private::MAX_RANKS;
use super::schedule::{Effort, Lane, Pass, Reads, Schedule, Stage};
use crate::error::Result;

/// More than rounding can add to a value in one update.
const ROUNDING: f64 = 2e-15;
/// The errors that a stage may always have, since rounding keeps them from being much smaller.
const LEAST_ERROR: f64 = 1e-11;
/// The value of having lost, and the errors or the turns that are left then.
static LOST: [f64; MAX_RANKS] = [-1.0; _];
static NONE: [f64; MAX_RANKS] = [0.0; _];
/// The turns of earlier stages are dropped once so many are of no more use.
const SPARE_TURNS: usize = 1 << 20;

pub(super) struct Duel {
    pub(super) values: Vec<f64>,
    /// For the mover's chance at any position.
    pub(super) error_bound: f64,
    /// The turns that are left at each of the positions that were asked for.
    pub(super) turns: Vec<f64>,
}

/// Gives `None` if play may go on for ever.
pub(super) fn solve(
    schedule: &Schedule<'_>,
    asked: &[usize],
    tolerance: f64,
    effort: &Effort<'_>,
) -> Result<Option<Duel>> {
    let values = vec![0.0; schedule.positions()];
    let mut duel = Duel { values, error_bound: 0.0, turns: vec![0.0; asked.len()] };
    // It holds the turns from a position on, and a stage's errors until its turns are worked out.
    let (mut spare, mut first) = (Vec::<f64>::new(), 0);
    for (done, stage) in schedule.stages.iter().enumerate() {
        if stage.first_read - first >= SPARE_TURNS {
            spare.drain(..stage.first_read - first);
            spare.shrink_to_fit();
            first = stage.first_read;
        }
        if stage.positions.len() >= SPARE_TURNS {
            spare.reserve_exact(stage.positions.len());
        }
        spare.resize(stage.positions.end - first, 0.0);
        // The errors of the stages add up, and a value spans twice as much as a chance.
        let share = 2.0 * (tolerance - duel.error_bound) / (schedule.stages.len() - done) as f64;
        let mut solving =
            Solving { schedule, stage, effort, values: &mut duel.values, spare: &mut spare, first };
        let Some(error) = solving.values(share.max(LEAST_ERROR))? else { return Ok(None) };
        solving.turns(tolerance.max(LEAST_ERROR / 100.0))?;
        duel.error_bound += error / 2.0;
        for (turns, position) in duel.turns.iter_mut().zip(asked) {
            if stage.positions.contains(position) {
                *turns = spare[position - first];
            }
        }
    }
    Ok(Some(duel))
}

struct Solving<'a> {
    schedule: &'a Schedule<'a>,
    stage: &'a Stage,
    effort: &'a Effort<'a>,
    values: &'a mut [f64],
    spare: &'a mut [f64],
    /// The position that `spare` begins with.
    first: usize,
}

impl Solving<'_> {
    fn sweep<const FIGURE: u8>(&mut self) -> Result<f64> {
        let (lane, values): (_, &[f64]) = match FIGURE {
            VALUES => (Lane { figures: self.values, first: 0, width: 1 }, &[]),
            _ => (Lane { figures: self.spare, first: self.first, width: 1 }, self.values),
        };
        let (schedule, stage) = (self.schedule, self.stage);
        let pass = Update::<FIGURE> {
            schedule,
            values,
            first: stage.positions.start,
            level: Level::new(),
        };
        schedule.sweep(stage, lane, &pass, self.effort)
    }

    fn own_spare(&mut self) -> &mut [f64] {
        &mut self.spare[self.stage.positions.start - self.first..]
    }

    /// Finds the values, and gives the most that the stage adds to their errors.
    fn values(&mut self, allowed: f64) -> Result<Option<f64>> {
        let (mut settled, mut passes) = (allowed / 64.0, 0);
        loop {
            let mut change = f64::MAX;
            while change > settled {
                change = self.sweep::<VALUES>()?;
                passes += 1;
            }
            self.own_spare().fill(0.9 * allowed);
            for _ in 0..30 + passes / 2 {
                if self.sweep::<ERRORS>()? <= 0.0 {
                    let most = self.own_spare().iter().copied().fold(0.0, f64::max);
                    if most <= allowed {
                        return Ok(Some(most));
                    }
                }
            }
            if change <= ROUNDING {
                return Ok(None);
            }
            settled = (change / 8.0).max(ROUNDING);
        }
    }

    /// Finds the turns that are left if both always take the best option.
    fn turns(&mut self, tolerance: f64) -> Result<()> {
        self.own_spare().fill(0.0);
        while self.sweep::<TURNS>()? > 100.0 * tolerance {}
        Ok(())
    }
}

const VALUES: u8 = 0;
const ERRORS: u8 = 1;
const TURNS: u8 = 2;

/// A pass that writes one of those figures.
struct Update<'a, const FIGURE: u8> {
    schedule: &'a Schedule<'a>,
    /// Empty while the values themselves are written.
    values: &'a [f64],
    /// The stage's first position.
    first: usize,
    level: Level,
}

/// The block that an exit leads to, as the mover of the block before sees it.
///
/// A block's positions run through its mover's ranks for one rank of the other after another. So
/// when the dice pass, those for all ranks of the player who has waited lie side by side.
struct Target<'a> {
    values: &'a [f64],
    spare: &'a [f64],
    /// How far apart its positions are for the ranks of the mover, and of the other.
    strides: [usize; 2],
    sign: f64,
    turns: f64,
}

impl<const FIGURE: u8> Pass for Update<'_, FIGURE> {
    fn update(&self, block: u32, reads: Reads<'_>, out: &mut [f64]) {
        let blocks = self.schedule.blocks;
        let own = &blocks.all[block as usize];
        let targets: SmallVec<[_; 48]> = blocks
            .exits(block)
            .map(|(to, exit)| {
                let first = self.schedule.firsts[to as usize] as usize;
                let rows = usize::from(blocks.all[to as usize].ranks[0]);
                let (values, spare) = match FIGURE {
                    _ if exit.then == Then::MoverWins => (&LOST[..], &NONE[..]),
                    VALUES => (reads.from(first), &NONE[..]),
                    // The errors of earlier stages are added afterwards.
                    ERRORS if first < self.first => (&self.values[first..], &[][..]),
                    _ => (&self.values[first..], reads.from(first)),
                };
                let (strides, sign) =
                    if exit.then == Then::SameMover { ([1, rows], 1.0) } else { ([rows, 1], -1.0) };
                Target { values, spare, strides, sign, turns: exit.turns.into() }
            })
            .collect();
        let rows = Rows::<FIGURE> {
            targets: &targets,
            links: blocks.links(block),
            chances: &blocks.chances[usize::from(own.chances)],
            values: self
                .values
                .get(self.schedule.firsts[block as usize] as usize..)
                .unwrap_or_default(),
            ranks: own.ranks.map(usize::from),
        };
        dispatch!(self.level, _ => match rows.ranks[1] {
            1 => rows.update::<1>(out),
            2 | 3 => rows.update::<2>(out),
            4..8 => rows.update::<4>(out),
            8..16 => rows.update::<8>(out),
            _ => rows.update::<16>(out),
        });
    }

    #[inline(always)]
    fn change(&self, old: f64, new: f64) -> f64 {
        if FIGURE == ERRORS { new - old } else { (new - old).abs() }
    }
}

/// One block, with all that its update reads.
struct Rows<'a, const FIGURE: u8> {
    targets: &'a [Target<'a>],
    links: &'a [Link],
    chances: &'a [f64],
    /// Its own, unless those are what is written.
    values: &'a [f64],
    ranks: [usize; 2],
}

impl<const FIGURE: u8> Rows<'_, FIGURE> {
    /// Takes `N` ranks of the player who waits at a time, since the mover has the same options for all.
    #[inline(always)]
    fn update<const N: usize>(&self, out: &mut [f64]) {
        let [rows, columns] = self.ranks;
        let mut links = self.links;
        for row in 0..rows {
            let own_links = links;
            // The last columns overlap those before, so that each group is full.
            for column in (0..columns).step_by(N).map(|column| column.min(columns - N)) {
                links = own_links;
                let (mut values, mut spare) = ([0.0; N], [0.0; N]);
                for &chance in self.chances {
                    let (best, its_spare) = self.best::<N>(&mut links, column);
                    for at in 0..N {
                        values[at] += chance * best[at];
                        spare[at] += chance * its_spare[at];
                    }
                }
                for at in 0..N {
                    let position = (column + at) * rows + row;
                    out[position] = match FIGURE {
                        VALUES => values[at],
                        ERRORS => spare[at] + (values[at] - self.values[position]).abs() + ROUNDING,
                        _ => spare[at],
                    };
                }
            }
        }
    }

    /// The value of the best option after one outcome, with its turns or with how much better any might be.
    #[inline(always)]
    fn best<const N: usize>(&self, links: &mut &[Link], column: usize) -> ([f64; N], [f64; N]) {
        let (mut best, mut spare) = ([f64::MIN; N], [f64::MIN; N]);
        while let Some(&link) = links.split_off_first() {
            let target = &self.targets[link.exit()];
            let (start, stride) =
                (link.rank() * target.strides[0] + column * target.strides[1], target.strides[1]);
            let values = gather::<N>(target.values, start, stride);
            let is_read = FIGURE != VALUES && !target.spare.is_empty();
            let others = if is_read { gather::<N>(target.spare, start, stride) } else { [0.0; N] };
            for at in 0..N {
                let value = target.sign * values[at];
                let is_better = value > best[at];
                spare[at] = match FIGURE {
                    ERRORS if value + others[at] > spare[at] => value + others[at],
                    TURNS if is_better => others[at] + target.turns,
                    _ => spare[at],
                };
                best[at] = if is_better { value } else { best[at] };
            }
            if link.is_last() {
                break;
            }
        }
        if FIGURE == ERRORS {
            (0..N).for_each(|at| spare[at] -= best[at]);
        }
        (best, spare)
    }
}

#[inline(always)]
fn gather<const N: usize>(figures: &[f64], start: usize, stride: usize) -> [f64; N] {
    if stride == 1 {
        return *figures[start..].first_chunk().expect("a link stays inside its block");
    }
    let figures = &figures[start..=start + (N - 1) * stride];
    std::array::from_fn(|at| figures[at * stride])
}
