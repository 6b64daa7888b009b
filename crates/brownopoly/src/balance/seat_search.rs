//! Evens out the seats by their opening cash, at every table and for every style.
//!
//! At one table, a seat's share of the wins is about its share so far, plus one slope times the cash
//! that it gets beyond the others. So a few measurements judge all ways to hand the cash out.

use super::design::Point;
use super::figures::{mean, shares_of_wins, spread};
use super::runner::{Field, Runner};
use super::search::Search;
use super::settling::{ENOUGH, FAIR_SEATS};
use super::tally::{Plan, Tally};
use super::variable::Role;
use crate::error::Result;
use crate::progress::cancelled;

/// The parts of a full measurement that each round plays. The first two find the slopes.
pub(super) const ROUGHLY: &[u64] = &[16, 16];
pub(super) const FAIRLY: &[u64] = &[12, 6, 3];
pub(super) const FINELY: &[u64] = &[12, 12, 4, 2, 1];
/// More follow for as long as the cash moves far from where it was measured.
const FURTHER: &[u64] = &[1; 4];
/// Where the second round puts the step from seat to seat.
const PROBE: f64 = 0.25;
/// A measurement counts a quarter if its seats' cash is this far from that in question, as a share of the opening cash.
const NEAR: f64 = 0.08;
/// Within this part of what fair seats allow, only the styles have a say.
const GOOD: f64 = 0.55;
/// What a change has to gain, in the spread of the seats.
pub(super) const WORTH_A_CHANGE: f64 = 0.003;
/// Where one style's seats are further apart than this, beyond luck, that is worth a change too.
pub(super) const SUITS_A_STYLE: f64 = 0.035;
/// The styles get no further change once the seats' cash has so many.
const MAX_CHANGES: usize = 3;

/// One table that the seats are to suit.
struct Case {
    field: Field,
    /// Whether the target is judged there. The others are styles, which it would only like to suit.
    decides: bool,
    samples: Vec<Sample>,
}

struct Sample {
    /// Each seat's cash less the mean, as a share of the opening cash.
    cash: Vec<f64>,
    shares: Vec<f64>,
    /// Those that somebody has won, and all.
    games: f64,
    played: f64,
}

/// A case's shares near some cash.
pub(super) struct Line {
    cash: Vec<f64>,
    shares: Vec<f64>,
    slope: f64,
    pub(super) decides: bool,
    /// How far apart luck alone would put the shares.
    doubt: f64,
    /// The share of games without a winner.
    pub(super) unwon: f64,
}

impl Case {
    fn weighted(&self, weight: impl Fn(&Sample) -> f64) -> [Vec<f64>; 2] {
        let all: f64 = self.samples.iter().map(&weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let of = |part: fn(&Sample) -> &[f64]| {
            let of_seat =
                |seat| self.samples.iter().map(|it| weight(it) * part(it)[seat]).sum::<f64>() / all;
            (0..self.field.seats()).map(of_seat).collect()
        };
        [of(|it| &it.cash), of(|it| &it.shares)]
    }

    fn line(&self, near: &[f64]) -> Line {
        let [cash, shares] = self.weighted(|it| it.games);
        let (mut products, mut squares) = (0.0, f64::MIN_POSITIVE);
        for (it, seat) in
            self.samples.iter().flat_map(|it| (0..cash.len()).map(move |seat| (it, seat)))
        {
            products += it.games * (it.cash[seat] - cash[seat]) * (it.shares[seat] - shares[seat]);
            squares += it.games * (it.cash[seat] - cash[seat]).powi(2);
        }
        // More cash helps less and less, so far measurements say little of the shares here.
        let distance = |it: &Sample| {
            mean(it.cash.iter().zip(near).map(|(a, b)| (a - b).powi(2))) / (NEAR * NEAR)
        };
        let weight = |it: &Sample| it.games / (1.0 + distance(it)).powi(2);
        let [cash, shares] = self.weighted(weight);
        let sum = |part: &dyn Fn(&Sample) -> f64| self.samples.iter().map(part).sum::<f64>();
        let doubt = 2.0 / (sum(&weight) * cash.len() as f64).sqrt();
        let unwon = 1.0 - sum(&|it| it.games) / sum(&|it| it.played).max(1.0);
        Line { cash, shares, slope: products / squares, decides: self.decides, doubt, unwon }
    }
}

impl Search<'_> {
    /// Moves the seats' cash at a point, in rounds of these parts of the games. Gives what it has found of each table.
    pub(super) fn even_seats(
        &self,
        runner: &mut Runner<'_>,
        point: &mut Point,
        rounds: &[u64],
    ) -> Result<Vec<Line>> {
        let variables = &self.design.variables;
        let mut cases = Vec::new();
        for field in &self.fields {
            let styles = if rounds != ROUGHLY && self.design.rules.has_decisions() {
                field.of_each_style()?
            } else {
                Vec::new()
            };
            cases.extend(styles.into_iter().map(|field| Case {
                field,
                decides: false,
                samples: Vec::new(),
            }));
            cases.push(Case { field: field.clone(), decides: true, samples: Vec::new() });
        }
        let (mut next, mut lines) = (point.clone(), Vec::new());
        let further = if rounds == FINELY { FURTHER } else { &[] };
        for (round, part) in (0..).zip(rounds.iter().chain(further)) {
            if round == 1
                && let Some(at) = variables.iter().position(|it| it.role == Role::SeatStep)
            {
                let now = variables[at].steps[next[at]].position;
                let moved = |by: f64| {
                    Point::from_iter((0..next.len()).map(|it| {
                        if it == at { variables[at].nearest(now + by) } else { next[it] }
                    }))
                };
                let probes = [1.0, -1.0, 0.25, -0.25]
                    .map(|way| moved(way * PROBE * self.design.wealth_at(&next)));
                next = probes
                    .into_iter()
                    .find(|it| self.design.sound_rules_at(it).is_some())
                    .unwrap_or(next);
            }
            self.sample(runner, &mut cases, &next, (round, self.games / part))?;
            if round > 0 {
                lines = Vec::from_iter(
                    cases.iter().map(|it| it.line(&self.cash(&next, it.field.seats()))),
                );
                let seats = self.fields[self.fields.len() - 1].seats();
                let measured = self.cash(&next, seats);
                next = self.best_cash(&lines, point);
                point.clone_from(&next);
                let is_near = self
                    .cash(&next, seats)
                    .iter()
                    .zip(measured)
                    .all(|(now, then)| (now - then).abs() < NEAR / 2.0);
                if is_near && round as usize + 1 >= rounds.len() {
                    break;
                }
            }
        }
        Ok(lines)
    }

    fn cash(&self, point: &Point, seats: usize) -> Vec<f64> {
        let cash = self.design.cash_at(point);
        let scale = self.design.scale as f64 * self.design.wealth_at(point);
        let all = (0..seats).map(|seat| cash.of_seat(seat) as f64 / scale);
        all.clone().map(|own| own - mean(all.clone())).collect()
    }

    /// Plays a round's games, on dice of its own.
    fn sample(
        &self,
        runner: &mut Runner<'_>,
        cases: &mut [Case],
        point: &Point,
        (round, games): (u64, u64),
    ) -> Result<()> {
        let Some(rules) = self.design.rules_at(point) else { return Ok(()) };
        for case in cases {
            let field =
                Field { seed: case.field.seed.wrapping_add(round.max(1)), ..case.field.clone() };
            let (games, mut tally) =
                (if case.decides { games } else { games / 3 }.max(16), Tally::default());
            let setup = runner.workers.monitored(|monitor| field.setup(&rules, monitor))?;
            runner.extend(
                &mut tally,
                &setup,
                games,
                &Plan::new(Vec::new(), games, field.seats()),
            )?;
            if runner.workers.is_stopped {
                return Err(cancelled());
            }
            let wins = tally.wins.iter().map(|&wins| wins as f64);
            let (cash, shares) =
                (self.cash(point, field.seats()), shares_of_wins(wins.clone()).collect());
            case.samples.push(Sample { cash, shares, games: wins.sum(), played: games as f64 });
        }
        Ok(())
    }

    /// The spreads that the lines expect at a point, of the cases that decide or else of the others.
    fn spreads(&self, lines: &[Line], point: &Point, decides: bool) -> Vec<f64> {
        let of_line = |line: &Line| {
            let cash = self.cash(point, line.shares.len());
            let shares = (0..cash.len())
                .map(|seat| line.shares[seat] + line.slope * (cash[seat] - line.cash[seat]));
            spread(shares.clone(), shares)
        };
        lines.iter().filter(|line| line.decides == decides).map(of_line).collect()
    }

    pub(super) fn is_fair_enough(&self, lines: &[Line], point: &Point) -> bool {
        !self.spreads(lines, point, true).iter().any(|&it| it > ENOUGH * FAIR_SEATS)
    }

    /// The widest spread of any style at a point, and the widest that luck does not explain.
    pub(super) fn worst_style(&self, lines: &[Line], point: &Point) -> [f64; 2] {
        let styles = lines.iter().filter(|it| !it.decides).zip(self.spreads(lines, point, false));
        styles.fold([0.0; 2], |[most, sure], (line, spread)| {
            [most.max(spread), sure.max(spread - line.doubt)]
        })
    }

    pub(super) fn cost(&self, lines: &[Line], point: &Point) -> f64 {
        let [deciding, styles] = [true, false].map(|decides| self.spreads(lines, point, decides));
        let liked = if styles.is_empty() { &deciding } else { &styles };
        let excess =
            deciding.iter().map(|it| (it - GOOD * FAIR_SEATS).max(0.0)).fold(0.0, f64::max);
        let worst = liked.iter().copied().fold(0.0, f64::max);
        3.0 * excess + (mean(liked.iter().copied()) + worst) / 2.0 + 1e-4 * self.design.size(point)
    }

    /// Starts again from the designer's own cash, and adds one change at a time until the seats are fair.
    fn best_cash(&self, lines: &[Line], point: &Point) -> Point {
        let (design, origin) = (self.design, self.design.origin());
        let of_seats =
            Vec::from_iter((0..point.len()).filter(|&at| design.variables[at].role.is_seat_cash()));
        let mut best = point.clone();
        of_seats.iter().for_each(|&at| best[at] = origin[at]);
        let mut changed = Vec::new();
        while changed.is_empty()
            || !self.is_fair_enough(lines, &best)
            || (changed.len() < MAX_CHANGES && self.neglects_a_style(lines, &best))
        {
            let with = |&at: &usize| {
                let moved = self.descend(lines, best.clone(), &[&[at], &changed[..]].concat());
                // A step from seat to seat is the easiest to explain.
                let handicap =
                    if design.variables[at].role == Role::SeatStep { 0.0 } else { WORTH_A_CHANGE };
                (self.cost(lines, &moved) + handicap, at, moved)
            };
            let next = of_seats
                .iter()
                .filter(|at| !changed.contains(*at))
                .map(with)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, at, moved)) =
                next.filter(|it| it.0 < self.cost(lines, &best) - WORTH_A_CHANGE)
            else {
                break;
            };
            changed.push(at);
            best = moved;
        }
        if design.sound_rules_at(&best).is_some() { best } else { point.clone() }
    }

    /// Moves some variables one after another to where they cost least.
    fn descend(&self, lines: &[Line], mut point: Point, variables: &[usize]) -> Point {
        for &at in variables.iter().cycle().take(3 * variables.len() - 2) {
            let mut tried = point.clone();
            let cost = |step| {
                tried[at] = step;
                self.design.has_sound_cash(&tried).then(|| (self.cost(lines, &tried), step))
            };
            let best = (0..self.design.variables[at].steps.len())
                .filter_map(cost)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            point[at] = best.map_or(point[at], |it| it.1);
        }
        point
    }
}
