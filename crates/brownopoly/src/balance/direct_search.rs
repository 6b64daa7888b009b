//! The search for a race, or another game without property. Moving a start or a jump by one square
//! can change everything, so slopes are no use. But each design is quick to solve or to play.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::aim::{Aim, Figures};
use super::design::Point;
use super::figures::mean;
use super::runner::Runner;
use super::search::Search;
use super::tally::Tally;
use super::variable::Role;
use crate::error::{ErrorKind, Result};
use crate::parallel::Merge;
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::Rules;

/// The designs that are tried, of which the first third are the smallest changes in order.
const MAX_DESIGNS: usize = 1500;
/// Designs are many and their figures precise, so it can aim at the very length.
const STRICTNESS: [f64; 2] = [0.15, 0.5];
/// The designs among which the styles have a say.
const FINALISTS: usize = 4;
const BATCH: usize = 32;
/// The most steps of one variable that are tried in one go.
const LINE: usize = 40;
/// The turns that the whole search may play, for each game of a full measurement.
const TURNS_PER_GAME: u64 = 20_000;
/// A design is first played with this part of the games, and with more while it looks promising.
const FIRST_PART: u64 = 32;

pub(super) struct DirectSearch<'a> {
    search: Search<'a>,
    /// The variables that it may move, and where all start from.
    moving: Vec<usize>,
    start: Point,
    /// The miss of each design that has been tried.
    tried: BTreeMap<Point, f64>,
    last_turn: u64,
}

impl<'a> DirectSearch<'a> {
    /// Leaves the best design that it has tried in `best`, even if it is stopped.
    pub(super) fn run(
        search: &Search<'a>,
        moving: Vec<usize>,
        runner: &mut Runner<'_>,
        best: &mut Point,
    ) -> Result<()> {
        // Several tables cannot all have the very length.
        let search = if search.fields.len() > 1 {
            search.clone()
        } else {
            search.with_aims(|aim| Aim { strictness: STRICTNESS, ..aim })
        };
        let last_turn = search.last_turn(runner, TURNS_PER_GAME);
        let mut direct =
            Self { search, moving, start: best.clone(), tried: BTreeMap::new(), last_turn };
        let ending = direct.try_designs(runner);
        if let Some(found) = direct.best().filter(|it| direct.tried[it].is_finite()) {
            *best = found;
        }
        ending.and_then(|()| direct.prefer_for_the_styles(runner, best))
    }

    fn try_designs(&mut self, runner: &mut Runner<'_>) -> Result<()> {
        if self.try_smallest_first(runner)? {
            return Ok(());
        }
        let mut random = Random::stream(self.search.fields[0].seed, 0);
        let mut start = self.best().expect("the origin has been tried");
        // Each further descent starts from the best so far, with two variables set at random.
        for _ in 0..MAX_DESIGNS {
            self.descend(runner, start)?;
            start = self.best().expect("some have been tried");
            if self.tried[&start] == 0.0 || !self.has_time(runner) {
                break;
            }
            for _ in 0..2 {
                let at = *random.pick(&self.moving);
                start[at] =
                    random.below(self.search.design.variables[at].steps.len() as u32) as usize;
            }
        }
        Ok(())
    }

    /// Of the smallest designs that reach the aims with no more changes than the best, takes the one
    /// that is nearest to them for each style alone.
    fn prefer_for_the_styles(&self, runner: &mut Runner<'_>, best: &mut Point) -> Result<()> {
        let (Search { design, fields, aims, games }, count) = (&self.search, |point: &Point| {
            point.iter().zip(&self.start).filter(|it| it.0 != it.1).count()
        });
        let mut finalists = Vec::from_iter(
            self.tried
                .iter()
                .filter(|it| *it.1 == 0.0 && count(it.0) <= count(best))
                .map(|it| it.0),
        );
        finalists.sort_by(|a, b| design.size(a).total_cmp(&design.size(b)));
        let mut styles = Vec::new();
        for (field, &aim) in
            fields.iter().zip(aims).filter(|_| finalists.len() > 1 && design.rules.has_decisions())
        {
            let alone =
                |field| Search { design, fields: vec![field], aims: vec![aim], games: games / 8 };
            styles.extend(field.of_each_style()?.into_iter().map(alone));
        }
        let mut least = f64::INFINITY;
        for &point in finalists.iter().take(FINALISTS).filter(|_| !styles.is_empty()) {
            let misses = styles
                .iter()
                .map(|it| Ok(it.miss(&it.measure(runner, point, 1)?)))
                .collect::<Result<Vec<_>>>()?;
            let miss = mean(misses.into_iter());
            if miss < least {
                least = miss;
                best.clone_from(point);
            }
        }
        Ok(())
    }

    fn has_time(&self, runner: &Runner<'_>) -> bool {
        self.tried.len() < MAX_DESIGNS && runner.work < self.last_turn
    }

    /// Says whether that has settled it: one has reached the aims, or there are no more.
    fn try_smallest_first(&mut self, runner: &mut Runner<'_>) -> Result<bool> {
        let design = self.search.design;
        // The bits of sizes, which are never negative, sort as the sizes do.
        let entry = |point: Point| (design.size(&point).to_bits(), point);
        let mut waiting = BTreeSet::from([entry(self.start.clone())]);
        let mut seen = BTreeSet::from([self.start.clone()]);
        let third = runner.work + (self.last_turn - runner.work) / 3;
        while self.tried.len() < MAX_DESIGNS / 3 && runner.work < third {
            let mut batch = Vec::new();
            while batch.len() < BATCH
                && let Some((_, point)) = waiting.pop_first()
            {
                let shifts = self.moving.iter().flat_map(|&at| [(at, -1), (at, 1)]);
                let near = shifts.filter_map(|(at, way)| self.shifted(&point, &[at], way));
                waiting.extend(near.filter(|it| seen.insert(it.clone())).map(entry));
                batch.push(point);
            }
            self.try_all(runner, &batch)?;
            if waiting.is_empty() || batch.iter().any(|point| self.tried[point] == 0.0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves along each variable, and along the starts of each seat and all later ones together, until that gains nothing.
    fn descend(&mut self, runner: &mut Runner<'_>, mut point: Point) -> Result<()> {
        let variables = &self.search.design.variables;
        let is_start = |&at: &usize| matches!(variables[at].role, Role::Start(Some(_)));
        let starts = Vec::from_iter(self.moving.iter().copied().filter(is_start));
        let mut lines = Vec::from_iter((1..starts.len()).map(|seat| starts[seat - 1..].to_vec()));
        lines.extend(self.moving.iter().map(|&at| vec![at]));
        let mut lines_without_gain = 0;
        for line in lines.iter().cycle() {
            if lines_without_gain == lines.len() || !self.has_time(runner) {
                break;
            }
            let count = variables[line[0]].steps.len() as isize;
            let stride = (count as usize).div_ceil(LINE) as isize;
            let shifts =
                (-count..count).filter(|shift| shift % stride == 0 || shift.abs() < stride);
            let points: Vec<Point> =
                shifts.filter_map(|by| self.shifted(&point, line, by)).collect();
            self.try_all(runner, &points)?;
            let best = self.best_of(points.iter()).expect("the point itself is among them");
            lines_without_gain = if best == point { lines_without_gain + 1 } else { 1 };
            point = best;
        }
        Ok(())
    }

    fn shifted(&self, point: &Point, variables: &[usize], by: isize) -> Option<Point> {
        let mut point = point.clone();
        for &at in variables {
            let count = self.search.design.variables[at].steps.len();
            point[at] = point[at].checked_add_signed(by).filter(|&step| step < count)?;
        }
        Some(point)
    }

    fn best(&self) -> Option<Point> {
        self.best_of(self.tried.keys())
    }

    /// The least miss, and of equals the smallest change.
    fn best_of<'p>(&self, points: impl Iterator<Item = &'p Point>) -> Option<Point> {
        let score = |point: &Point| (self.tried[point], self.search.design.size(point));
        points.min_by(|a, b| score(a).partial_cmp(&score(b)).expect("scores are numbers")).cloned()
    }

    fn try_all(&mut self, runner: &mut Runner<'_>, points: &[Point]) -> Result<()> {
        let new: Vec<&Point> = points.iter().filter(|it| !self.tried.contains_key(*it)).collect();
        let try_one = |job: Range<u64>| {
            let point = new[job.start as usize];
            let Some(rules) = self.search.design.sound_rules_at(point) else { return Ok(None) };
            match self.measure(&rules) {
                // Some changes make a roll go round for ever.
                Err(error) if matches!(error.kind(), ErrorKind::Rules | ErrorKind::TooLarge) => {
                    Ok(None)
                }
                result => result.map(Some),
            }
        };
        let results = runner.workers.map(0..new.len() as u64, 1, || try_one)?;
        for (point, result) in new.into_iter().zip(results) {
            let (miss, tally) = result.unwrap_or((f64::INFINITY, Tally::default()));
            runner.count_work(&tally);
            self.tried.insert(point.clone(), miss);
        }
        Ok(())
    }

    /// A design's miss, and the games that it took.
    fn measure(&self, rules: &Rules) -> Result<(f64, Tally)> {
        let mut all = Tally::default();
        let figures: Vec<Figures> = match self.search.solved(rules, Monitor::NONE)? {
            Some(figures) => figures,
            None => self.search.played(rules, FIRST_PART, &mut |setup, tally, games, plan| {
                let more = Tally::of_games(setup, tally.games + 1..games + 1, plan)?;
                (all.games, all.work) = (all.games + more.games, all.work + more.work);
                tally.merge(more);
                Ok(())
            })?,
        };
        Ok((self.search.miss(&figures), all))
    }
}
