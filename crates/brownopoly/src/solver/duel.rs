//! Best play between two, in a game that somebody is sure to win.
//!
//! Each position has one value: the mover's chance less the other's. Value iteration brings a stage
//! near its values. A guess at their errors is then tested, as in optimistic value iteration: if a
//! pass raises no error, the guess bounds them all. Every move adds a little to the errors, so the
//! test also shows that play among the best options cannot go on for ever.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2, f64x8};
use smallvec::SmallVec;

use super::blocks::{Link, Then};
use super::private::MAX_RANKS;
use super::schedule::{Effort, Job, Lane, Pass, Place, Reads, Schedule, Stage, Way};
use crate::error::Result;

/// More than rounding can add to a value in one update.
const ROUNDING: f64 = 2e-15;
/// The errors that a stage may always have, since rounding keeps them from being much smaller.
const LEAST_ERROR: f64 = 1e-11;
/// Further from 0 than any value with its error.
const BEYOND: f64 = 8.0;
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
        let pass = Update::<FIGURE> { values, first: stage.positions.start, level: Level::new() };
        schedule.sweep(stage, lane, &pass, self.effort)
    }

    fn own_spare(&mut self) -> &mut [f64] {
        &mut self.spare[self.stage.positions.start - self.first..]
    }

    /// Finds the values, and gives the most that the stage adds to their errors.
    fn values(&mut self, allowed: f64) -> Result<Option<f64>> {
        let (mut settled, mut passes) = (allowed / 12.0, 0);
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
        // The stage before is a better first guess than none.
        let latest = &self.spare[..self.stage.positions.start - self.first];
        let latest = &latest[latest.len().saturating_sub(self.stage.positions.len())..];
        let guess = latest.iter().sum::<f64>() / latest.len().max(1) as f64;
        self.own_spare().fill(guess);
        while self.sweep::<TURNS>()? > 100.0 * tolerance {}
        Ok(())
    }
}

const VALUES: u8 = 0;
const ERRORS: u8 = 1;
const TURNS: u8 = 2;

/// A pass that writes one of those figures.
struct Update<'a, const FIGURE: u8> {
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
    /// 1, or 0 for an earlier stage, whose errors are added afterwards.
    counts_errors: f64,
}

impl<const FIGURE: u8> Pass for Update<'_, FIGURE> {
    fn update(&self, job: Job<'_>, reads: Reads<'_>, out: &mut [f64]) {
        let own = job.block;
        let mut targets = SmallVec::<[_; 64]>::new();
        for &Way { to: Place { first, rows }, exit } in job.ways {
            let (first, rows) = (first as usize, usize::from(rows));
            let is_over = matches!(exit.then, Then::MoverWins | Then::OtherWins(_));
            let (values, spare) = match FIGURE {
                _ if is_over => (&LOST[..], &NONE[..]),
                VALUES => (reads.from(first), &NONE[..]),
                _ => (&self.values[first..], reads.from(first)),
            };
            let is_kept = matches!(exit.then, Then::SameMover | Then::OtherWins(_));
            let stride = select_unpredictable(is_kept & (own.ranks[1] > 1), rows, 1);
            targets.push(Target {
                values,
                spare,
                strides: [select_unpredictable(is_kept, 1, rows), stride],
                sign: [-1.0, 1.0][usize::from(is_kept)],
                turns: exit.turns.into(),
                counts_errors: (first >= self.first).into(),
            });
        }
        if own.ranks != [1; 2] {
            targets.iter().for_each(|target| target.fetch(own.ranks[1].into(), FIGURE != VALUES));
        }
        let rows = Rows::<FIGURE> {
            targets: &targets,
            links: job.links,
            chances: job.chances,
            values: self.values.get(job.first..).unwrap_or_default(),
            ranks: own.ranks.map(usize::from),
        };
        dispatch!(self.level, simd => match rows.ranks[1] {
            ..=2 => rows.update::<_, f64x2<_>, 1>(simd, out),
            3..=8 => rows.update::<_, f64x8<_>, 1>(simd, out),
            9..=16 => rows.update::<_, f64x8<_>, 2>(simd, out),
            17..=24 | 41..=48 => rows.update::<_, f64x8<_>, 3>(simd, out),
            _ => rows.update::<_, f64x8<_>, 4>(simd, out),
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
    /// Takes `N` vectors of the waiting player's ranks at a time, since the mover has the same
    /// options for all of them. Where an outcome's options end cannot be predicted, so it takes no branch.
    #[inline(always)]
    fn update<S: Simd, V: SimdFloat<S, Element = f64>, const N: usize>(
        &self,
        simd: S,
        out: &mut [f64],
    ) {
        let ([rows, columns], all) = (self.ranks, |figure| [V::splat(simd, figure); N]);
        let mut links = self.links;
        for row in 0..rows {
            let own_links = links;
            for first in (0..columns).step_by(N * V::LEN) {
                links = own_links;
                let (mut values, mut spare) = (all(0.0), all(0.0));
                // After the outcome that has come up: the best value, with its turns or the highest that any might have.
                let (mut best, mut its_spare) = (all(-BEYOND), all(-BEYOND));
                let mut outcome = 0;
                while let Some(&chance) = self.chances.get(outcome)
                    && let Some(&link) = links.split_off_first()
                {
                    let target = &self.targets[link.exit()];
                    let is_last = usize::from(link.is_last());
                    let (share, ceiling) =
                        (chance * is_last as f64, V::splat(simd, [BEYOND, -BEYOND][is_last]));
                    outcome += is_last;
                    for at in 0..N {
                        let column = first + at * V::LEN;
                        let value =
                            target.load::<S, V>(simd, target.values, link, column) * target.sign;
                        let other = || target.load::<S, V>(simd, target.spare, link, column);
                        its_spare[at] = match FIGURE {
                            VALUES => its_spare[at],
                            ERRORS => its_spare[at].max(value + other() * target.counts_errors),
                            _ => value
                                .simd_gt(best[at])
                                .select(other() + target.turns, its_spare[at]),
                        };
                        best[at] = best[at].max(value);
                        values[at] += best[at] * share;
                        spare[at] +=
                            if FIGURE == ERRORS { its_spare[at] - best[at] } else { its_spare[at] }
                                * share;
                        best[at] = best[at].min(ceiling);
                        if FIGURE == ERRORS {
                            its_spare[at] = its_spare[at].min(ceiling);
                        }
                    }
                }
                for column in first..columns.min(first + N * V::LEN) {
                    let lane =
                        |all: &[V; N]| all[(column - first) / V::LEN].as_slice()[column % V::LEN];
                    let position = column * rows + row;
                    out[position] = match FIGURE {
                        VALUES => lane(&values),
                        ERRORS => {
                            lane(&spare) + (lane(&values) - self.values[position]).abs() + ROUNDING
                        }
                        _ => lane(&spare),
                    };
                }
            }
        }
    }
}

impl Target<'_> {
    /// Reads a figure from each cache line that an update is likely to need. The update would wait
    /// for memory a few lines at a time, and this waits for all at once.
    #[inline(always)]
    fn fetch(&self, columns: usize, with_spare: bool) {
        let count = self.strides[0].max(self.strides[1]) * columns;
        let read = |figures: &[f64]| {
            figures[..count.min(figures.len())]
                .iter()
                .step_by(8)
                .fold(0, |sum, it| sum ^ it.to_bits())
        };
        std::hint::black_box(read(self.values) ^ if with_spare { read(self.spare) } else { 0 });
    }

    /// Some of its figures after a link, from a rank of the player who has waited on. Those past the
    /// last rank are of no meaning.
    #[inline(always)]
    fn load<S: Simd, V: SimdFloat<S, Element = f64>>(
        &self,
        simd: S,
        figures: &[f64],
        link: Link,
        column: usize,
    ) -> V {
        let (stride, start) =
            (self.strides[1], link.rank() * self.strides[0] + column * self.strides[1]);
        match figures.get(start..=start + (V::LEN - 1) * stride) {
            Some(figures) if stride == 1 => V::from_slice(simd, &figures[..V::LEN]),
            Some(figures) => V::from_fn(simd, |at| figures[at * stride]),
            None => V::from_fn(simd, |at| figures.get(start + at * stride).copied().unwrap_or(0.0)),
        }
    }
}
