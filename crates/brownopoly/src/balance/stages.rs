//! The order in which a search goes about its targets.

use super::aim::{Aim, Want};
use super::design::Point;
use super::direct_search::DirectSearch;
use super::runner::Runner;
use super::search::Search;
use super::seat_search::ROUGHLY;
use super::style_search::StyleNeed;
use super::targets::RIGHT_LENGTH;
use super::variable::Role;
use crate::error::Result;

/// A limit on turns is tried so often, each time with this part of the games.
const LIMIT_ROUNDS: usize = 4;
const LIMIT_PART: u64 = 12;

impl Search<'_> {
    /// Keeps the best design so far in `best`, for a caller who stops it.
    pub(super) fn run(&self, runner: &mut Runner<'_>, best: &mut Point) -> Result<Vec<StyleNeed>> {
        match self.design.limit() {
            Some(limit) => self.with_a_limit(runner, limit, best).map(|()| Vec::new()),
            None => self.move_amounts(runner, best),
        }
    }

    fn with_a_limit(&self, runner: &mut Runner<'_>, limit: usize, best: &mut Point) -> Result<()> {
        runner.workers.begin("games of the search");
        // The limit alone may give the length, which leaves the amounts free for the other targets.
        let others = self.with_aims(|aim| Aim { length: None, ..aim });
        if self.set_limit(runner, limit, best)? {
            others.move_amounts(runner, best)?;
            if self.set_limit(runner, limit, best)? {
                return Ok(());
            }
        }
        self.move_amounts(runner, best)?;
        self.set_limit(runner, limit, best).map(drop)
    }

    /// Says whether every table then has the length.
    fn set_limit(&self, runner: &mut Runner<'_>, at: usize, point: &mut Point) -> Result<bool> {
        let (variable, aim) = (&self.design.variables[at], self.aims[0]);
        let (wanted, mut off) = (aim.length.unwrap_or(1.0), [0.0; 2]);
        let timed = Search {
            games: self.games / LIMIT_PART,
            ..self.with_aims(|aim| Aim { even_groups: false, ..aim })
        };
        if point[at] == variable.nearest(0.0) {
            point[at] = variable
                .nearest(libm::log(wanted / aim.per_turn / variable.steps[point[at]].value));
        }
        for round in 1..=LIMIT_ROUNDS {
            let lengths = Vec::from_iter(
                timed.measure(runner, point, 1)?.iter().map(|it| libm::log(it.length / wanted)),
            );
            off =
                [f64::min, f64::max].map(|end| lengths.iter().copied().reduce(end).unwrap_or(0.0));
            // The longest table is the one that the limit surely bears on.
            let best = ((off[1] - off[0]) / 2.0).min(RIGHT_LENGTH / 2.0);
            let next = variable.nearest(variable.steps[point[at]].position + best - off[1]);
            if next == point[at] || round == LIMIT_ROUNDS {
                break;
            }
            point[at] = next;
        }
        Ok(off.iter().all(|it| it.abs() < 0.8 * RIGHT_LENGTH))
    }

    fn move_amounts(&self, runner: &mut Runner<'_>, best: &mut Point) -> Result<Vec<StyleNeed>> {
        let (variables, aim) = (&self.design.variables, self.aims[0]);
        if self.design.rules.goal.is_a_place() && !aim.even_groups {
            return self.try_designs(runner, best, |_| true).map(|()| Vec::new());
        }
        if !(aim.fair_seats && variables.iter().any(|it| it.role.is_seat_cash())) {
            return self.move_others(runner, best).map(|()| Vec::new());
        }
        // The seats' cash has a search of its own. It changes the length too, so it is set roughly first.
        runner.workers.begin("games of the search");
        if aim.length.is_some() || aim.even_groups {
            self.even_seats(runner, best, ROUGHLY)?;
            self.with_aims(|aim| Aim { fair_seats: false, ..aim }).move_others(runner, best)?;
        }
        let needs = self.suit_styles(runner, best)?;
        let keys =
            Vec::from_iter((0..best.len()).filter(|&at| variables[at].role.is_unforeseeable()));
        if keys.is_empty() {
            return Ok(needs);
        }
        let (mut figures, before) = (self.measure(runner, best, 1)?, best.clone());
        if self
            .aims
            .iter()
            .zip(&figures)
            .any(|(aim, it)| aim.excesses(it, it.doubts())[Want::Seats as usize] > 0.0)
        {
            keys.into_iter().try_for_each(|at| self.scan(runner, at, best, &mut figures))?;
        }
        if *best == before { Ok(needs) } else { self.suit_styles(runner, best) }
    }

    /// Moves all but the seats' cash.
    fn move_others(&self, runner: &mut Runner<'_>, best: &mut Point) -> Result<()> {
        if self.design.rules.deeds.is_empty() {
            return self.try_designs(runner, best, |role| !role.is_seat_cash());
        }
        runner.workers.begin("games of the search");
        self.follow_slopes(runner, best)
    }

    fn try_designs(
        &self,
        runner: &mut Runner<'_>,
        best: &mut Point,
        may_move: fn(&Role) -> bool,
    ) -> Result<()> {
        runner.workers.begin("designs tried");
        let moving =
            (0..best.len()).filter(|&at| may_move(&self.design.variables[at].role)).collect();
        DirectSearch::run(self, moving, runner, best)
    }
}
