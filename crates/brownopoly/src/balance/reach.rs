//! Whether the targets can be reached at all. A few games at the ends of the ranges show that within seconds.

use super::aim::{Aim, Figures};
use super::design::Point;
use super::figures::mean;
use super::runner::Runner;
use super::search::Search;
use super::settling::{EVEN_GROUPS, FAIR_SEATS};
use super::targets::{Length, RIGHT_LENGTH};
use super::variable::Role;
use crate::error::{ErrorKind, Result};
use crate::text::{counted, printable};

/// The games of one probe of the length, of the seats and of the groups.
const GAMES: [u64; 3] = [400, 4000, 1000];
/// The probes may have passed over the best design, so a length has to be this much further off.
const MARGIN: f64 = 0.05;
/// The values of one variable that are tried.
const PROBES: usize = 7;

/// A target that is out of reach.
pub(super) struct OutOfReach {
    /// Why, in a sentence.
    pub(super) why: String,
    pub(super) nearest: Point,
}

impl Search<'_> {
    pub(super) fn out_of_reach(
        &self,
        runner: &mut Runner<'_>,
        length: Option<Length>,
    ) -> Result<Option<OutOfReach>> {
        // Nothing is known of what a named key or a start does to the seats or the groups.
        let is_foreseeable = self.design.variables.iter().all(|it| !it.role.is_unforeseeable());
        for (field, &aim) in self.fields.iter().zip(&self.aims) {
            let only = |aim, games: u64| Search {
                design: self.design,
                fields: vec![field.clone()],
                aims: vec![aim],
                games: games.min(self.games),
            };
            let nothing = Aim { length: None, fair_seats: false, even_groups: false, ..aim };
            let mut found = None;
            // Under a limit on turns, only the smallest table has to be able to reach the length without it.
            if let Some(length) = length.filter(|_| {
                self.design.limit().is_none() || field.seats() == self.fields[0].seats()
            }) {
                found = only(Aim { length: aim.length, ..nothing }, GAMES[0])
                    .length_out_of_reach(runner, length)?;
            }
            if found.is_none()
                && aim.fair_seats
                && is_foreseeable
                && !aim.even_groups
                && length.is_none()
            {
                found = only(nothing, GAMES[1]).seats_out_of_reach(runner)?;
            }
            if found.is_none() && aim.even_groups && is_foreseeable {
                found = only(Aim { even_groups: true, ..nothing }, GAMES[2])
                    .groups_out_of_reach(runner)?;
            }
            if let Some(OutOfReach { why, nearest }) = found {
                let table = if self.fields.len() > 1 {
                    format!(" That is with {} players.", field.seats())
                } else {
                    String::new()
                };
                return Ok(Some(OutOfReach { why: why + &table, nearest }));
            }
        }
        Ok(None)
    }

    fn probe(&self, runner: &mut Runner<'_>, point: &Point) -> Result<Option<Figures>> {
        if self.design.sound_rules_at(point).is_none() {
            return Ok(None);
        }
        match self.measure(runner, point, 1) {
            Err(error) if matches!(error.kind(), ErrorKind::Rules | ErrorKind::TooLarge) => {
                Ok(None)
            }
            figures => Ok(figures?.pop()),
        }
    }

    /// Moves some variables as far up or down as gives sound rules, one after another.
    fn pushed(&self, mut point: Point, way: impl Fn(&Role) -> Option<bool>) -> Point {
        for (at, variable) in self.design.variables.iter().enumerate() {
            let Some(up) = way(&variable.role) else { continue };
            let (now, end) = (point[at], if up { variable.steps.len() - 1 } else { 0 });
            let is_sound = |&step: &usize| {
                point[at] = step;
                self.design.sound_rules_at(&point).is_some()
            };
            let step = (0..4).map(|back| (end * (4 - back) + now * back) / 4).find(is_sound);
            point[at] = step.unwrap_or(now);
        }
        point
    }

    fn length_out_of_reach(
        &self,
        runner: &mut Runner<'_>,
        length: Length,
    ) -> Result<Option<OutOfReach>> {
        let (aim, variables, mut best) =
            (self.aims[0], &self.design.variables, self.design.origin());
        let wanted = aim.length.unwrap_or(1.0);
        let Some(first) = self.probe(runner, &best)? else { return Ok(None) };
        let (is_too_long, doubt) = (first.length > wanted, first.doubts()[0]);
        // How far a length falls short of the target, on the side from which the design comes.
        let off = |found: f64| libm::log(found / wanted) * if is_too_long { 1.0 } else { -1.0 };
        let mut lines: Vec<Vec<usize>> = vec![
            (0..best.len()).filter(|&at| matches!(variables[at].role, Role::Start(_))).collect(),
        ];
        lines.extend(
            (0..best.len())
                .filter(|&at| {
                    matches!(variables[at].role, Role::Key { .. } | Role::Salary | Role::Cash)
                })
                .map(|at| vec![at]),
        );
        lines.retain(|line| !line.is_empty());
        let mut nearest = first.length;
        // High rents and cheap houses shorten a game. The other numbers may do either, so they are tried in turn.
        let by_groups = self.pushed(best.clone(), |role| match role {
            Role::Rents(_) => Some(is_too_long),
            Role::HouseCost(_) => Some(!is_too_long),
            _ => None,
        });
        let mut points = vec![by_groups];
        for line in lines.iter().chain(&lines).map(Some).chain([None]) {
            for point in points {
                if off(nearest) <= RIGHT_LENGTH + MARGIN + doubt {
                    return Ok(None);
                }
                if let Some(found) =
                    self.probe(runner, &point)?.filter(|it| off(it.length) < off(nearest))
                {
                    (nearest, best) = (found.length, point);
                }
            }
            let along = |line: &Vec<usize>, probe: usize| {
                let mut point = best.clone();
                line.iter().for_each(|&at| {
                    point[at] = (variables[at].steps.len() - 1) * probe / (PROBES - 1)
                });
                point
            };
            points = line
                .into_iter()
                .flat_map(|line| (0..PROBES).map(|probe| along(line, probe)))
                .collect();
        }
        let [now, then] = [first.length, nearest].map(|it| {
            (it < aim.endless).then(|| counted(aim.as_asked(it).round() as u64, length.unit()))
        });
        let why = match (now, then) {
            (_, None) => "Most games take far too long or do not end, whatever the search changes."
                .to_owned(),
            (None, Some(then)) => {
                format!("The nearest length that the search can reach is about {then}.")
            }
            (now, Some(then)) if now.as_ref() == Some(&then) => format!(
                "The game takes about {then}, and no change that the search may make comes nearer."
            ),
            (Some(now), Some(then)) => format!(
                "The lengths that the search can reach go from today's {now} to about {then}."
            ),
        };
        Ok((off(nearest) > RIGHT_LENGTH + MARGIN + doubt)
            .then_some(OutOfReach { why, nearest: best }))
    }

    /// They are out of reach if the best seat stays ahead of the worst, whatever cash the two have.
    fn seats_out_of_reach(&self, runner: &mut Runner<'_>) -> Result<Option<OutOfReach>> {
        let origin = self.design.origin();
        let Some(first) = self
            .probe(runner, &origin)?
            .filter(|it| it.seat_spread() - it.doubts()[0] > FAIR_SEATS)
        else {
            return Ok(None);
        };
        let by_rate = |a: &usize, b: &usize| first.seats[*a].total_cmp(&first.seats[*b]);
        let [best, worst] =
            [(0..first.seats.len()).max_by(by_rate), (0..first.seats.len()).min_by(by_rate)]
                .map(|it| it.unwrap_or(0));
        let nearest = self.pushed(origin, |role| match role {
            Role::SeatStep => Some(worst > best),
            Role::SeatExtra(seat) if [best, worst].contains(&seat.index()) => {
                Some(seat.index() == worst)
            }
            _ => None,
        });
        let Some(pushed) = self.probe(runner, &nearest)? else { return Ok(None) };
        let shares = Vec::from_iter(pushed.shares());
        let lead = shares[best] - shares[worst];
        let why = format!(
            "Seat {} stays {:.1} points ahead of seat {}, whatever the search may do to their opening cash.",
            best + 1,
            100.0 * lead,
            worst + 1
        );
        Ok((lead - pushed.doubts()[0] > FAIR_SEATS).then_some(OutOfReach { why, nearest }))
    }

    /// They are out of reach if a strong group stays ahead of a weak one, with all strong ones made
    /// as weak as they may be, and all weak ones as strong.
    fn groups_out_of_reach(&self, runner: &mut Runner<'_>) -> Result<Option<OutOfReach>> {
        let (origin, groups, streets) =
            (self.design.origin(), &self.design.groups_to_even, self.aims[0].streets);
        let Some(first) = self.probe(runner, &origin)? else { return Ok(None) };
        let middle = mean(first.edges.iter().copied().take(streets));
        let is_weak =
            |group| groups.iter().position(|&it| it == group).map(|at| first.edges[at] < middle);
        let nearest = self.pushed(origin, |role| match *role {
            Role::Rents(group) => is_weak(group),
            Role::Prices(group) | Role::HouseCost(group) => is_weak(group).map(|is_weak| !is_weak),
            _ => None,
        });
        let Some(pushed) = self.probe(runner, &nearest)? else { return Ok(None) };
        let pairs =
            (0..groups.len()).flat_map(|strong| (0..streets).map(move |weak| (strong, weak)));
        let leads = pairs
            .filter(|&(strong, weak)| first.edges[strong] >= middle && first.edges[weak] < middle);
        let lead = |&(strong, weak): &(usize, usize)| pushed.edges[strong] - pushed.edges[weak];
        let Some(pair) = leads.max_by(|a, b| lead(a).total_cmp(&lead(b))) else { return Ok(None) };
        let [strong, weak] =
            [pair.0, pair.1].map(|at| printable(&self.design.rules.groups[groups[at]].name));
        let why = format!(
            "The group {strong} stays {:.0} points ahead of {weak}, whatever the search may do to their numbers.",
            100.0 * lead(&pair)
        );
        // The opening cash and the salary were not tried, and can move two groups by a good deal.
        let may_move =
            self.design.variables.iter().any(|it| matches!(it.role, Role::Cash | Role::Salary));
        Ok((lead(&pair) - pushed.doubts()[1] > EVEN_GROUPS * if may_move { 2.0 } else { 1.0 })
            .then_some(OutOfReach { why, nearest }))
    }
}
