//! The search for a game with property, which has dozens of variables and only noisy figures.
//!
//! Each step measures the design in hand, tries pairs of designs around it to learn the slopes, and
//! moves to the smallest change that those expect to reach the aims.

use std::collections::BTreeSet;
use std::ops::Range;

use super::design::{Design, Point};
use super::proposal::Proposal;
use super::runner::{Field, Runner};
use super::search::Search;
use super::slopes::{Output, Pair, Regression};
use super::tally::Tally;
use super::targets::Figures;
use super::variable::Role;
use crate::error::Result;
use crate::ids::{GroupId, Seat};
use crate::progress::{Monitor, cancelled};
use crate::query::ValueQuery;
use crate::random::Random;

const MAX_STEPS: usize = 30;
/// The turns that the whole search may play, for each game of a full measurement.
const TURNS_PER_GAME: u64 = 5000;
/// A design is first measured with this part of the games, and with more while it looks promising.
const FIRST_PART: u64 = 16;
const PAIRS: usize = 40;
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
        let Self { design, aim, .. } = self;
        let outputs = &self.outputs();
        let groups = design.rules.groups_with_deeds().count();
        let mut regression = Regression::new(outputs, &design.variables, design.seats, groups);
        let mut random = Random::stream(self.field.seed, 0);
        let last_turn = self.last_turn(runner, TURNS_PER_GAME);

        let mut point = design.origin();
        let mut figures = self.measure(runner, &point)?;
        if let Some(guess) = self.first_guess() {
            let guessed = self.measure(runner, &guess)?;
            if aim.miss(&guessed) < aim.miss(&figures) {
                (point, figures) = (guess, guessed);
            }
        }
        for (at, variable) in design.variables.iter().enumerate() {
            if matches!(variable.role, Role::Key { .. }) && runner.work < last_turn {
                best.clone_from(&point);
                self.scan(runner, at, &mut point, &mut figures)?;
            }
        }
        let mut least_miss = f64::INFINITY;
        let mut urgency = [1.0; 4];
        for step in 0.. {
            if aim.miss(&figures) < least_miss {
                least_miss = aim.miss(&figures);
                best.clone_from(&point);
            }
            if least_miss == 0.0 || step == MAX_STEPS || runner.work >= last_turn {
                break;
            }
            regression.learn(&self.try_pairs(runner, &point, &figures, &mut random)?);
            let proposal = Proposal { design, aim, outputs, slopes: &regression.slopes(), urgency };
            let measured = self.values(&figures, libm::log(figures.length));
            let next = runner.workers.once(|_| Ok(proposal.from(&point, &measured)))?;
            if next != point {
                figures = self.measure(runner, &next)?;
                point = next;
            }
            let excesses = aim.excesses(&figures, [f64::INFINITY; 2]);
            for (urgency, _) in urgency.iter_mut().zip(excesses).filter(|(_, excess)| *excess > 0.0)
            {
                *urgency = MAX_URGENCY.min(*urgency * MORE_URGENT);
            }
        }
        Ok(())
    }

    /// Tries a named key across its range, and then more finely round the best value. Nothing is
    /// known of such a key, and it may make no difference at all near its present value.
    fn scan(
        &self,
        runner: &mut Runner<'_>,
        at: usize,
        point: &mut Point,
        figures: &mut Figures,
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
                if self.aim.miss(figures) == 0.0 || self.design.sound_rules_at(&other).is_none() {
                    continue;
                }
                let found = self.measure(runner, &other)?;
                let miss = self.aim.miss(&found);
                if miss == 0.0 || miss < self.aim.miss(figures) - SCAN_GAIN {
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
        let Self { design, aim, .. } = self;
        let mut outputs = vec![Output::Unwon];
        outputs.extend(aim.length.map(|_| Output::Length));
        outputs.extend(Seat::in_order(design.seats).filter(|_| aim.fair_seats).map(Output::Seat));
        outputs.extend(design.groups_to_even.iter().copied().map(Output::Edge));
        outputs
    }

    /// The figures of a design, on the same dice as all others.
    fn measure(&self, runner: &mut Runner<'_>, point: &Point) -> Result<Figures> {
        let rules = self.design.rules_at(point).ok_or_else(Design::no_game)?;
        let setup = runner.workers.monitored(|monitor| self.field.setup(&rules, monitor))?;
        let tally = self.while_promising(FIRST_PART, |tally, games, plan| {
            runner.extend(tally, &setup, games, plan)?;
            if runner.workers.is_stopped { Err(cancelled()) } else { Ok(()) }
        })?;
        Ok(self.aim.figures_of(&tally))
    }

    /// Rents that take each group of streets halfway to the middle one's exact payback.
    fn first_guess(&self) -> Option<Point> {
        let rules = self.design.rules;
        let value = self.aim.even_groups.then(|| ValueQuery::new(rules).solve().ok())??;
        let payback = |group: GroupId| {
            let levels =
                &value.groups.iter().find(|it| it.name == rules.groups[group].name)?.levels;
            levels.iter().filter_map(|level| level.outlay_payback_rolls).reduce(f64::min)
        };
        let streets = &self.design.groups_to_even[..self.aim.streets];
        let mut paybacks: Vec<f64> = streets.iter().filter_map(|&group| payback(group)).collect();
        paybacks.sort_by(f64::total_cmp);
        let middle = *paybacks.get(paybacks.len() / 2).filter(|&&middle| middle > 0.0)?;
        let mut point = self.design.origin();
        for (step, variable) in point.iter_mut().zip(&self.design.variables) {
            if let Role::Rents(group) = variable.role
                && let Some(own) = payback(group).filter(|_| streets.contains(&group))
            {
                *step = variable.nearest(libm::log(own / middle) / 2.0);
            }
        }
        self.design.sound_rules_at(&point).map(|_| point)
    }

    /// Each pair moves every variable a little, one way in one trial and the other way in the other.
    fn try_pairs(
        &self,
        runner: &mut Runner<'_>,
        centre: &Point,
        figures: &Figures,
        random: &mut Random,
    ) -> Result<Vec<Pair>> {
        let design = self.design;
        // Together about as many games as half of a full measurement has ordinary ones.
        let cycle = design.seats.pow(2) as u64;
        let share = self.games / 2 / (2 * PAIRS * (1 + design.groups_to_even.len())) as u64;
        let games = if share >= cycle / 2 { share.next_multiple_of(cycle) } else { share.max(2) };
        let mut draw = |_| {
            let sides = design.variables.iter().zip(centre).map(|(variable, &step)| {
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
        let plan = self.plan(games);
        let try_one = |units: Range<u64>| {
            let job = (units.start / games) as usize;
            let (points, seed) = &trials[job / 2];
            let Some(rules) = design.rules_at(&points[job % 2]) else { return Ok(None) };
            let setup = Field { seed: *seed, ..self.field }.setup(&rules, Monitor::NONE)?;
            Tally::of_games(&setup, 1..games + 1, &plan).map(Some)
        };
        let tallies = runner.workers.map(0..2 * PAIRS as u64 * games, games, || try_one)?;
        tallies.iter().flatten().for_each(|tally| runner.count_work(tally));

        let values = |tally: &Tally| {
            let cap = 2.0 * figures.length.max(1.0);
            let length = self.aim.lengths(tally).mean_logarithm(tally.games, cap);
            self.values(&self.aim.figures_of(tally), length)
        };
        let less = |a: Vec<f64>, b: Vec<f64>| a.iter().zip(b).map(|(a, b)| a - b).collect();
        let pair = |(([first, second], _), both): (&([Point; 2], u64), &[Option<Tally>])| {
            Some(Pair {
                positions: less(design.positions(first), design.positions(second)),
                outputs: less(values(both[0].as_ref()?), values(both[1].as_ref()?)),
                games,
            })
        };
        Ok(trials.iter().zip(tallies.chunks(2)).filter_map(pair).collect())
    }

    /// The value of each output.
    fn values(&self, figures: &Figures, log_length: f64) -> Vec<f64> {
        let mut edges = figures.edges.iter().copied();
        let value = |output: &Output| match output {
            Output::Length => log_length,
            Output::Unwon => figures.unwon(),
            Output::Seat(seat) => figures.seats[seat.index()],
            Output::Edge(_) => edges.next().expect("there is one for each group"),
        };
        self.outputs().iter().map(value).collect()
    }
}
