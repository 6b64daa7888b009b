//! Best play at any table: alone, between three or more, or in a game that nobody may win.
//!
//! Value iteration first finds a way to play in which each mover takes the option that is best for
//! themselves. Its figures are then worked out anew from below, and bounded from above by optimistic
//! value iteration. The same gives the most that each player could get by playing otherwise.

use super::blocks::{Exit, Link, Then};
use super::schedule::{Effort, Job, Lane, Pass, Reads, Schedule, Stage, Way};
use crate::error::Result;
use crate::limits::SEATS;

/// Chances that differ by less are taken as equal, and the next concern decides.
pub(super) const TIE: f64 = 1e-11;
/// The least share of a figure by which its bound is guessed to lie above it.
const LEAST_SLACK: f64 = 1e-13;
/// The share of a figure by which rounding may move it in one update.
const ROUNDING: f64 = 4.0 * f64::EPSILON;
/// Smaller figures lose precision, and count as settled.
const TINY: f64 = 1e-280;
/// Players may keep answering each other's choices, so the search for a way to play ends after so
/// many passes that have brought it no nearer to rest.
const PATIENCE: u32 = 300;

/// Each seat's chance, and then the turns that are left, counted as 0 where nobody wins.
type Figures = [f64; SEATS + 1];

pub(super) struct Equilibrium {
    /// For each position, the first of its [`Figures`] up to the turns.
    pub(super) figures: Vec<f64>,
    /// For the chances at any position, and for a lone player's turns.
    pub(super) error_bound: f64,
    /// The most that a seat could add to its chance at any position.
    pub(super) most_gain: f64,
}

pub(super) fn solve(
    schedule: &Schedule<'_>,
    (players, has_choices): (usize, bool),
    tolerance: f64,
    effort: &Effort<'_>,
) -> Result<Equilibrium> {
    let width = players + 1;
    let blank = || vec![0.0; schedule.positions() * width];
    let (mut policy, mut figures) = (if has_choices { blank() } else { Vec::new() }, blank());
    let mut deviations = policy.clone();
    let (mut error, mut deviations_error) = (0.0, 0.0);
    for stage in &schedule.stages {
        let solving = Solving { schedule, stage, effort, players };
        let mut slack = tolerance / 4.0 / schedule.stages.len() as f64;
        if has_choices {
            solving.find_policy(&mut policy, slack / 100.0)?;
        }
        if players == 1 {
            // The turns are the answer, and may run to thousands.
            slack /= 1e4;
        }
        error += solving.bound(Play::Keep, &policy, &mut figures, slack)?;
        if has_choices {
            deviations_error += solving.bound(Play::Deviate, &policy, &mut deviations, slack)?;
        }
    }
    let (mut most_gain, mut error_bound) = (0.0f64, error);
    for at in (0..figures.len()).step_by(width) {
        let kept = &figures[at..at + width];
        let best = deviations.get(at..at + width).unwrap_or(kept);
        let gains = (0..players).map(|seat| best[seat] + deviations_error - kept[seat]);
        most_gain = gains.fold(most_gain, f64::max);
        if let (&[wins, turns], &[_, fewest]) = (kept, best)
            && wins > 0.0
        {
            let of_turns = ((turns - fewest).abs() + 2.0 * turns * error) / wins;
            error_bound = error_bound.max(of_turns);
        }
    }
    // With one or two players, the true figures lie within the gain of those of this way to play.
    Ok(Equilibrium {
        figures,
        error_bound: error_bound + if players <= 2 { most_gain } else { 0.0 },
        most_gain,
    })
}

struct Solving<'a> {
    schedule: &'a Schedule<'a>,
    stage: &'a Stage,
    effort: &'a Effort<'a>,
    players: usize,
}

/// How the movers pick their options.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    /// By the figures that are being written.
    Improve,
    /// By the figures of the way to play that has been found.
    Keep,
    /// Each seat's figure is its chance if it alone departs from that way. A lone player's turns are
    /// the fewest that keep the chance.
    Deviate,
}

impl Solving<'_> {
    fn sweep(
        &self,
        play: Play,
        policy: &[f64],
        figures: &mut [f64],
        is_a_test: bool,
    ) -> Result<f64> {
        let Self { schedule, stage, effort, players } = *self;
        let lane = Lane { figures, first: 0, width: players + 1 };
        schedule.sweep(stage, lane, &Update { players, play, policy, is_a_test }, effort)
    }

    fn find_policy(&self, policy: &mut [f64], settled: f64) -> Result<()> {
        let (mut least, mut idle) = (f64::MAX, 0);
        // A lone player's options tie only once their chances are known to well within that.
        let settled = if self.players == 1 { 0.0 } else { settled };
        while least > settled.max(2.0 * ROUNDING) && idle < PATIENCE {
            let change = self.sweep(Play::Improve, &[], policy, false)?;
            (least, idle) = if change < least { (change, 0) } else { (least, idle + 1) };
        }
        Ok(())
    }

    /// Works out figures from below. It gives the share of each by which the stage may leave them short.
    fn bound(&self, play: Play, policy: &[f64], figures: &mut [f64], slack: f64) -> Result<f64> {
        let width = self.players + 1;
        let own = self.stage.positions.start * width..self.stage.positions.end * width;
        let slack = slack.max(LEAST_SLACK);
        let (mut settled, mut passes) = (slack / 64.0, 0u32);
        loop {
            let mut change = f64::MAX;
            while change > settled.max(ROUNDING / 4.0) {
                change = self.sweep(play, policy, figures, false)?;
                passes += 1;
            }
            let lower = figures[own.clone()].to_vec();
            figures[own.clone()].iter_mut().for_each(|figure| *figure *= 1.0 + slack);
            let mut is_bounded = false;
            for _ in 0..30 + passes / 2 {
                is_bounded = self.sweep(play, policy, figures, true)? <= ROUNDING;
                if is_bounded {
                    break;
                }
            }
            let gaps = figures[own.clone()]
                .iter()
                .zip(&lower)
                .map(|(high, low)| (high - low) / low.max(TINY));
            let gap = gaps.fold(0.0, f64::max);
            figures[own.clone()].copy_from_slice(&lower);
            if is_bounded && (gap <= 2.0 * slack || change <= ROUNDING / 4.0) {
                // Rounding adds up over as many moves as it took passes to settle, at most.
                return Ok(gap + ROUNDING * f64::from(passes));
            }
            settled = change / 8.0;
        }
    }
}

struct Update<'a> {
    players: usize,
    play: Play,
    policy: &'a [f64],
    /// Whether the change that counts is only a rise.
    is_a_test: bool,
}

/// Whether a mover would rather have the first figures: for their own chance, or else for the
/// least chance that another wins, or else for the shorter game.
pub(super) fn prefers(mover: usize, first: &[f64], second: &[f64]) -> bool {
    let turns = first.len() - 1;
    let own = first[mover] - second[mover];
    if own.abs() > TIE {
        return own > 0.0;
    }
    let others = (0..turns)
        .filter(|&seat| seat != mover)
        .map(|seat| second[seat] - first[seat])
        .sum::<f64>();
    if others.abs() > 4.0 * TIE { others > 0.0 } else { first[turns] < second[turns] * (1.0 - TIE) }
}

impl Update<'_> {
    /// The figures after an option, from those of all positions.
    #[inline(always)]
    fn after<'f>(&self, job: Job<'_>, link: Link, from: impl Fn(usize) -> &'f [f64]) -> Figures {
        let (Way { to, exit: Exit { turns, then } }, players) =
            (job.ways[link.exit()], self.players);
        let mut figures = [0.0; _];
        match then {
            Then::MoverWins => figures[job.block.mover.index()] = 1.0,
            Then::OtherWins(seat) => figures[usize::from(seat)] = 1.0,
            Then::NobodyWins => {}
            _ => {
                let known = &from(to.first as usize)[..=players];
                figures.iter_mut().zip(known).for_each(|(figure, &known)| *figure = known);
            }
        }
        figures[players] += f64::from(turns) * figures[..players].iter().sum::<f64>();
        figures
    }

    /// The figures of the option that the mover takes.
    fn chosen(&self, job: Job<'_>, options: &[Link], reads: Reads<'_>) -> Figures {
        let (mover, players) = (job.block.mover.index(), self.players);
        let read = |link| self.after(job, link, |position| reads.from(position));
        let judged = |link| match self.play {
            Play::Improve => read(link),
            _ => self.after(job, link, |position| &self.policy[position * (players + 1)..]),
        };
        let better = |best: (Link, Figures), next: (Link, Figures)| {
            if prefers(mover, &next.1[..=players], &best.1[..=players]) { next } else { best }
        };
        let all = options.iter().map(|&link| (link, judged(link)));
        let (link, best) = all.reduce(better).expect("an outcome has an option");
        let mut figures = if self.play == Play::Improve { best } else { read(link) };
        for &other in options.iter().filter(|_| self.play == Play::Deviate) {
            let instead = read(other);
            figures[mover] = figures[mover].max(instead[mover]);
            if players == 1 && judged(other)[0] >= best[0] - TIE {
                figures[1] = figures[1].min(instead[1]);
            }
        }
        figures
    }
}

impl Pass for Update<'_> {
    fn update(&self, job: Job<'_>, reads: Reads<'_>, out: &mut [f64]) {
        out.fill(0.0);
        for (chance, options) in
            job.chances.iter().zip(job.links.split_inclusive(|it| it.is_last()))
        {
            let figures = match *options {
                [only] => self.after(job, only, |position| reads.from(position)),
                _ => self.chosen(job, options, reads),
            };
            out.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += chance * figure);
        }
        if self.play == Play::Deviate && self.players > 1 {
            out[self.players] = 0.0;
        }
    }

    #[inline(always)]
    fn change(&self, old: f64, new: f64) -> f64 {
        // A tiny chance may still add up to a sure win, so a bound needs each to settle in proportion.
        let least = if self.play == Play::Improve { 1.0 } else { TINY };
        (if self.is_a_test { new - old } else { (new - old).abs() }) / new.max(least)
    }
}
