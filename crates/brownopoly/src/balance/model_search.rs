//! The search for a game with property, which has dozens of variables and only noisy figures.
//!
//! Each step measures the design in hand, tries pairs of designs around it to learn the slopes, and
//! moves to the smallest change that those expect to reach the aims.

use std::collections::BTreeSet;
use std::ops::Range;

use super::aim::{Aim, Figures};
use super::design::Point;
use super::proposal::Proposal;
use super::runner::{Field, Runner};
use super::search::Search;
use super::slopes::{Output, Pair, Regression};
use super::tally::Tally;
use super::variable::Role;
use crate::error::Result;
use crate::ids::GroupId;
use crate::progress::Monitor;
use crate::query::ValueQuery;
use crate::random::Random;

const MAX_STEPS: usize = 30;
/// The turns that the whole search may play, for each game of a full measurement.
const TURNS_PER_GAME: u64 = 5000;
/// A design is first measured with this part of the games, and with more while it looks promising.
const FIRST_PART: u64 = 16;
const PAIRS: usize = 24;
/// After so many steps without a gain, a further number of each group may move.
const STALLED: usize = 4;
/// The parts into which a scan divides a range, and the fall in the miss that it takes for more than luck.
const SCANNED: usize = 5;
const SCAN_GAIN: f64 = 0.3;
/// How far a trial moves each variable.
const TRIAL_DISTANCE: f64 = 0.2;
/// An aim counts this much more after each step that has missed it, up to a limit.
const MORE_URGENT: f64 = 1.4;
const MAX_URGENCY: f64 = 30.0;

impl Search<'_> {
    /// Keeps the best design that it has measured in `best`, for a caller who stops it.
    pub(super) fn follow_slopes(&self, runner: &mut Runner<'_>, best: &mut Point) -> Result<()> {
        let (design, aims, outputs) = (self.design, &self.aims[..], &self.outputs());
        let mut regression =
            Regression::new(outputs, &design.variables, design.rules.groups_with_deeds().count());
        let mut random = Random::stream(self.fields[0].seed, 0);
        let last_turn = self.last_turn(runner, TURNS_PER_GAME);

        let mut point = best.clone();
        let mut figures = self.measure(runner, &point, FIRST_PART)?;
        if let Some(guess) = self.first_guess(point.clone()) {
            let guessed = self.measure(runner, &guess, FIRST_PART)?;
            if self.miss(&guessed) < self.miss(&figures) {
                (point, figures) = (guess, guessed);
            }
        }
        for (at, variable) in design.variables.iter().enumerate() {
            if variable.role.is_unforeseeable() && runner.work < last_turn {
                best.clone_from(&point);
                self.scan(runner, at, &mut point, &mut figures)?;
            }
        }
        let (mut least_miss, mut urgency) = (f64::INFINITY, [1.0; 4]);
        let (mut per_group, mut stalled) = (1, 0);
        for step in 0.. {
            stalled = if self.miss(&figures) < 0.9 * least_miss { 0 } else { stalled + 1 };
            if self.miss(&figures) < least_miss {
                least_miss = self.miss(&figures);
                best.clone_from(&point);
            }
            if least_miss == 0.0 || step == MAX_STEPS || runner.work >= last_turn {
                break;
            }
            if stalled == STALLED {
                // Further changes are not worth a wider margin.
                let lenient = self.leniently();
                if lenient.miss(&lenient.measure(runner, best, FIRST_PART)?) == 0.0 {
                    break;
                }
                (per_group, stalled) = (per_group + 1, 0);
            }
            let moving = &self.moving(per_group);
            regression.learn(&self.try_pairs(runner, (&point, moving), &figures, &mut random)?);
            let proposal =
                Proposal { design, aims, moving, outputs, slopes: &regression.slopes(), urgency };
            let measured =
                Vec::from_iter(figures.iter().flat_map(|it| self.values(it, libm::log(it.length))));
            let next = runner.workers.once(|_| Ok(proposal.from(&point, &measured)))?;
            if next != point {
                figures = self.measure(runner, &next, FIRST_PART)?;
                point = next;
            }
            for (want, urgency) in urgency.iter_mut().enumerate() {
                if aims.iter().zip(&figures).any(|(aim, it)| aim.excesses(it, [0.0; 2])[want] > 0.0)
                {
                    *urgency = MAX_URGENCY.min(*urgency * MORE_URGENT);
                }
            }
        }
        Ok(())
    }

    /// The variables to move, with the first so many of each group that has a bearing on the aims.
    /// One factor for a group is easier to explain than three.
    fn moving(&self, per_group: usize) -> Vec<usize> {
        let variables = &self.design.variables;
        let may_move = |&at: &usize| match variables[at].role.group() {
            Some(group) => {
                (self.aims[0].length.is_some() || self.design.groups_to_even.contains(&group))
                    && variables[..at].iter().filter(|it| it.role.group() == Some(group)).count()
                        < per_group
            }
            None => !variables[at].role.is_seat_cash() && self.design.limit() != Some(at),
        };
        (0..variables.len()).filter(may_move).collect()
    }

    /// Tries a named key across its range, and then more finely round the best value. Nothing is
    /// known of such a key, and it may make no difference at all near its present value.
    pub(super) fn scan(
        &self,
        runner: &mut Runner<'_>,
        at: usize,
        point: &mut Point,
        figures: &mut Vec<Figures>,
    ) -> Result<()> {
        let last = self.design.variables[at].steps.len() - 1;
        let (mut low, mut high) = (0, last);
        let mut tried = BTreeSet::from([point[at]]);
        let first = point[at];
        loop {
            let stride = (high - low).div_ceil(SCANNED).max(1);
            for step in (low..=high).step_by(stride).filter(|&step| tried.insert(step)) {
                let mut other = point.clone();
                other[at] = step;
                if self.miss(figures) == 0.0 || self.design.sound_rules_at(&other).is_none() {
                    continue;
                }
                let found = self.measure(runner, &other, FIRST_PART)?;
                let miss = self.miss(&found);
                if miss == 0.0 || miss < self.miss(figures) - SCAN_GAIN {
                    (*point, *figures) = (other, found);
                }
            }
            if stride == 1 {
                return Ok(());
            }
            // If no value has helped, a limit may still bite between the lowest two.
            let centre = if point[at] == first { low } else { point[at] };
            (low, high) = (centre.saturating_sub(stride), last.min(centre + stride));
        }
    }

    /// The figures that the model predicts.
    fn outputs(&self) -> Vec<Output> {
        let (design, aim) = (self.design, self.aims[0]);
        let mut outputs = vec![Output::Unwon];
        outputs.extend(aim.length.map(|_| Output::Length));
        outputs.extend(design.groups_to_even.iter().copied().map(Output::Edge));
        outputs
    }

    /// Rents that take each group of streets halfway to the middle one's exact payback.
    fn first_guess(&self, mut point: Point) -> Option<Point> {
        let rules = self.design.rules;
        let value = self.aims[0].even_groups.then(|| ValueQuery::new(rules).solve().ok())??;
        let payback = |group: GroupId| {
            let levels =
                &value.groups.iter().find(|it| it.name == rules.groups[group].name)?.levels;
            levels.iter().filter_map(|level| level.outlay_payback_rolls).reduce(f64::min)
        };
        let streets = &self.design.groups_to_even[..self.aims[0].streets];
        let mut paybacks: Vec<f64> = streets.iter().filter_map(|&group| payback(group)).collect();
        paybacks.sort_by(f64::total_cmp);
        let middle = *paybacks.get(paybacks.len() / 2).filter(|&&middle| middle > 0.0)?;
        for (step, variable) in point.iter_mut().zip(&self.design.variables) {
            if let Role::Rents(group) = variable.role
                && let Some(own) = payback(group).filter(|_| streets.contains(&group))
            {
                *step = variable.nearest(libm::log(own / middle) / 2.0);
            }
        }
        self.design.sound_rules_at(&point).map(|_| point)
    }

    /// Each pair moves the variables a little, one way in one trial and the other way in the other. The
    /// tables take turns, and are taken to share their slopes.
    fn try_pairs(
        &self,
        runner: &mut Runner<'_>,
        (centre, moving): (&Point, &[usize]),
        figures: &[Figures],
        random: &mut Random,
    ) -> Result<Vec<Pair>> {
        let design = self.design;
        // Together about as many games as half of a full measurement has ordinary ones.
        let cycle = self.fields[self.fields.len() / 2].seats().pow(2) as u64;
        let share = self.games / 2 / (2 * PAIRS * (1 + design.groups_to_even.len())) as u64;
        let games = if share >= cycle / 2 { share.next_multiple_of(cycle) } else { share.max(2) };
        let mut draw = |_| {
            let sides =
                design.variables.iter().zip(centre).enumerate().map(|(at, (variable, &step))| {
                    if !moving.contains(&at) {
                        return (step, step);
                    }
                    let near = |way: f64| {
                        variable.nearest(variable.steps[step].position + way * TRIAL_DISTANCE)
                    };
                    let down = near(-1.0).min(step.saturating_sub(1));
                    let up = near(1.0).max(step + 1).min(variable.steps.len() - 1);
                    if random.below(2) == 0 { (down, up) } else { (up, down) }
                });
            let (first, second): (Point, Point) = sides.unzip();
            ([first, second], random.bits())
        };
        let trials: Vec<([Point; 2], u64)> = (0..PAIRS).map(&mut draw).collect();
        let table = |pair: usize| pair % self.fields.len();
        let try_one = |units: Range<u64>| {
            let job = (units.start / games) as usize;
            let (points, seed) = &trials[job / 2];
            let Some(rules) = design.rules_at(&points[job % 2]) else { return Ok(None) };
            let field = Field { seed: *seed, ..self.fields[table(job / 2)].clone() };
            let setup = field.setup(&rules, Monitor::NONE)?;
            Tally::of_games(&setup, 1..games + 1, &self.plan(games, field.seats())).map(Some)
        };
        let tallies = runner.workers.map(0..2 * PAIRS as u64 * games, games, || try_one)?;
        tallies.iter().flatten().for_each(|tally| runner.count_work(tally));

        let values = |tally: &Tally, pair: usize| {
            let (aim, cap): (Aim, _) =
                (self.aims[table(pair)], 2.0 * figures[table(pair)].length.max(1.0));
            self.values(&aim.figures_of(tally), aim.lengths(tally).mean_logarithm(tally.games, cap))
        };
        let less = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a - b).collect();
        let pair = |(at, both): (usize, &[Option<Tally>])| {
            let [first, second] = &trials[at].0;
            Some(Pair {
                positions: less(design.positions(first), design.positions(second)),
                outputs: less(values(both[0].as_ref()?, at), values(both[1].as_ref()?, at)),
                games,
            })
        };
        Ok(tallies.chunks(2).enumerate().filter_map(pair).collect())
    }

    /// The value of each output.
    fn values(&self, figures: &Figures, log_length: f64) -> Vec<f64> {
        let mut edges = figures.edges.iter().copied();
        let value = |output: &Output| match output {
            Output::Length => log_length,
            Output::Unwon => figures.unwon(),
            Output::Edge(_) => edges.next().expect("there is one for each group"),
        };
        self.outputs().iter().map(value).collect()
    }
}
