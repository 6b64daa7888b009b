//! The smallest change that the linear model expects to reach the aims.

use super::aim::Aim;
use super::design::{Design, Point};
use super::figures::mean;
use super::slopes::{Output, Slopes};
use crate::ids::GroupId;
use crate::rules::GroupKind;

/// The model is trusted for so far along each variable.
const REACH: f64 = 0.6;
const MAX_SWEEPS: usize = 60;
const LINEAR_FROM: f64 = 3.0;

/// For one kind of figure: how far from its aim it may be for free, and how much further weighs
/// as much as a change of size 1.
#[derive(Clone, Copy)]
struct Tolerance {
    free: f64,
    unit: f64,
}

fn tolerance(output: Output) -> Tolerance {
    match output {
        Output::Length => Tolerance { free: 0.01, unit: 0.08 },
        Output::Unwon => Tolerance { free: 0.0, unit: 0.04 },
        Output::Edge(_) => Tolerance { free: 0.012, unit: 0.025 },
    }
}

pub(super) struct Proposal<'a> {
    pub(super) design: &'a Design<'a>,
    /// One for each table.
    pub(super) aims: &'a [Aim],
    /// The variables that it may move.
    pub(super) moving: &'a [usize],
    pub(super) outputs: &'a [Output],
    pub(super) slopes: &'a [Slopes],
    /// How much each aim counts against the size of the change.
    pub(super) urgency: [f64; 4],
}

impl Proposal<'_> {
    /// Goes from a point with these outputs at one table after another, by trying all steps of one variable after another.
    pub(super) fn from(&self, start: &Point, measured: &[f64]) -> Point {
        let mut point = start.clone();
        let mut predicted = measured.to_vec();
        for _ in 0..MAX_SWEEPS {
            let before = point.clone();
            for &at in self.moving {
                self.improve(at, start[at], &mut point, &mut predicted);
            }
            if point == before {
                break;
            }
        }
        point
    }

    fn improve(&self, at: usize, start: usize, point: &mut Point, predicted: &mut Vec<f64>) {
        let variable = &self.design.variables[at];
        let position = |step: usize| variable.steps[step].position;
        let now = point[at];
        let outputs_at = |step: usize| -> Vec<f64> {
            let moved = position(step) - position(now);
            predicted
                .iter()
                .zip(self.slopes.iter().cycle())
                .map(|(it, slopes)| it + slopes.means[at] * moved)
                .collect()
        };
        // What is not known of the slopes makes a long move a risk.
        let risk_of = |(&output, slopes): (&Output, &Slopes)| match output {
            Output::Unwon => 0.0,
            _ => {
                self.urgency[output.serves() as usize] * slopes.variances[at]
                    / square(tolerance(output).unit)
            }
        };
        let risk: f64 = self.outputs.iter().zip(self.slopes).map(risk_of).sum();
        let cost = |step: usize| {
            let moved = position(step) - position(start);
            variable.size(step) + self.miss(&outputs_at(step)) + risk * square(moved)
        };
        let is_in_reach = |&step: &usize| {
            step.abs_diff(start) <= 1 || (position(step) - position(start)).abs() <= REACH
        };
        let to_beat = cost(now) - 1e-9;
        let steps = (0..variable.steps.len()).filter(is_in_reach).map(|step| (cost(step), step));
        let mut better: Vec<(f64, usize)> = steps.filter(|&(cost, _)| cost < to_beat).collect();
        better.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_sound = |step: &usize| {
            let mut tried = point.clone();
            tried[at] = *step;
            self.design.sound_rules_at(&tried).is_some()
        };
        if let Some(step) = better.into_iter().map(|(_, step)| step).find(is_sound) {
            *predicted = outputs_at(step);
            point[at] = step;
        }
    }

    fn miss(&self, values: &[f64]) -> f64 {
        mean(
            self.aims
                .iter()
                .zip(values.chunks(self.outputs.len()))
                .map(|(aim, values)| self.miss_at(aim, values)),
        )
    }

    fn miss_at(&self, aim: &Aim, values: &[f64]) -> f64 {
        let rules = self.design.rules;
        let is_street = |group: GroupId| rules.groups[group].kind == GroupKind::Street;
        let of_streets = self
            .outputs
            .iter()
            .zip(values)
            .filter(|it| matches!(it.0, &Output::Edge(group) if is_street(group)));
        let mean_edge = mean(of_streets.map(|(_, &value)| value)).max(aim.min_edge);
        let miss = |(&output, &value): (&Output, &f64)| {
            let off = match output {
                Output::Length => (value - libm::log(aim.length.unwrap_or(1.0))).abs(),
                Output::Unwon => value - aim.max_unwon,
                Output::Edge(group) if is_street(group) => (value - mean_edge).abs(),
                Output::Edge(_) => value - mean_edge,
            };
            let Tolerance { free, unit } = tolerance(output);
            // Beyond a few units it grows in a line, so a figure that cannot be mended does not
            // drag the others far from their aims.
            let units = (off - free).max(0.0) / unit;
            let beyond = (units - LINEAR_FROM).max(0.0);
            self.urgency[output.serves() as usize] * (square(units) - square(beyond))
        };
        self.outputs.iter().zip(values).map(miss).sum()
    }
}

fn square(number: f64) -> f64 {
    number * number
}
