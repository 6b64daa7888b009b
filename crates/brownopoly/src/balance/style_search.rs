//! Makes seats that are fair at a mixed table suit each style alone too.
//!
//! Where money is short, extra cash helps one style far more than another, and no way to hand it out
//! suits both. With another opening cash for everybody, the styles may agree.

use super::aim::MORE_UNWON;
use super::design::Point;
use super::runner::Runner;
use super::search::Search;
use super::seat_search::{FAIRLY, FINELY, Line, SUITS_A_STYLE, WORTH_A_CHANGE};
use super::variable::Role;
use crate::error::Result;

/// The multiples of the opening cash that are tried.
const FACTORS: [f64; 4] = [1.5, 0.67, 2.0, 3.0];
/// What a factor costs for each unit of its logarithm, in the spread of the seats.
const DRASTIC: f64 = 0.004;
/// One style's games are fewer than those of the mixed table, so their share without a winner is less sure.
const STYLE_MORE_UNWON: f64 = 0.1;

/// A variable that a style needs, whether or not the targets do.
pub(super) struct StyleNeed {
    pub(super) variable: usize,
    /// How far apart that style's seats would be without it.
    pub(super) spread: f64,
}

impl StyleNeed {
    pub(super) fn in_words(&self) -> String {
        format!(
            "It is for fair seats among players of one style: without it those are up to {:.0} points apart.",
            100.0 * self.spread
        )
    }
}

impl Search<'_> {
    /// Other targets have a use for the opening cash, and for the few changes that a designer accepts.
    fn serves_styles(&self) -> bool {
        self.aims[0].length.is_none() && !self.aims[0].even_groups && self.design.limit().is_none()
    }

    pub(super) fn neglects_a_style(&self, lines: &[Line], point: &Point) -> bool {
        self.serves_styles() && self.worst_style(lines, point)[1] > SUITS_A_STYLE
    }

    /// Evens out the seats, with another opening cash if the styles need that.
    pub(super) fn suit_styles(
        &self,
        runner: &mut Runner<'_>,
        point: &mut Point,
    ) -> Result<Vec<StyleNeed>> {
        let (variables, origin) = (&self.design.variables, self.design.origin());
        let (mut lines, mut needs) = (self.even_seats(runner, point, FINELY)?, Vec::new());
        if self.neglects_a_style(&lines, point)
            && let Some(variable) = variables.iter().position(|it| it.role == Role::Cash)
            && let Some(better) = self.with_other_cash(runner, variable, point, &lines)?
        {
            needs.push(StyleNeed { variable, spread: self.worst_style(&lines, point)[0] });
            (*point, lines) = better;
        }
        let [_, with] = self.worst_style(&lines, point);
        for variable in (0..point.len()).filter(|&at| variables[at].role.is_seat_cash()) {
            let mut without = point.clone();
            without[variable] = origin[variable];
            let [spread, sure] = self.worst_style(&lines, &without);
            if self.neglects_a_style(&lines, &without) && sure > with + WORTH_A_CHANGE {
                needs.push(StyleNeed { variable, spread });
            }
        }
        Ok(needs)
    }

    /// The design with the most promising opening cash, if it then proves better than `point`.
    fn with_other_cash(
        &self,
        runner: &mut Runner<'_>,
        cash: usize,
        point: &Point,
        lines: &[Line],
    ) -> Result<Option<(Point, Vec<Line>)>> {
        let variables = &self.design.variables;
        let cost = |own: &[Line], point: &Point| {
            let drags_on = own.iter().zip(lines).any(|(own, before)| {
                own.unwon - before.unwon > if own.decides { MORE_UNWON } else { STYLE_MORE_UNWON }
            });
            let size = DRASTIC * variables[cash].steps[point[cash]].position.abs();
            if drags_on { f64::INFINITY } else { self.cost(own, point) + size }
        };
        let (mut tried, mut best) = (vec![point[cash]], (f64::INFINITY, None));
        for factor in FACTORS {
            // The seats' cash starts in proportion.
            let mut other =
                Point::from_iter(variables.iter().zip(point).map(|(it, &step)| match it.role {
                    Role::Cash => it.nearest(libm::log(factor)),
                    Role::SeatStep => it.nearest(factor * it.steps[step].position),
                    Role::SeatExtra(_) => it.nearest(0.0),
                    _ => step,
                }));
            if tried.contains(&other[cash]) || self.design.sound_rules_at(&other).is_none() {
                continue;
            }
            tried.push(other[cash]);
            let found = cost(&self.even_seats(runner, &mut other, FAIRLY)?, &other);
            if found < best.0 {
                best = (found, Some(other));
            }
        }
        let Some(mut other) = best.1 else { return Ok(None) };
        let found = self.even_seats(runner, &mut other, FINELY)?;
        let is_better = cost(&found, &other) < cost(lines, point) - WORTH_A_CHANGE;
        // The mixed table decides whether the target is met, so no gain for a style may cost that.
        let is_safe = self.is_fair_enough(&found, &other) || !self.is_fair_enough(lines, point);
        Ok((is_better && is_safe).then_some((other, found)))
    }
}
