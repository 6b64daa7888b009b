//! The rules for games in which a throw may have several moves, or none: several tokens, a route
//! for each seat, and the moves that are forbidden or compulsory.

use std::num::NonZeroU8;

use typed_index_collections::{TiVec, ti_vec};

use super::{Effect, Meeting, Rulebook, Track};
use crate::ids::{Seat, SquareId};

/// Further throws are worked out each time, since a larger table would not fit the processor's cache.
const MAX_REACHES: usize = 1 << 14;

/// A place along a route, from 0.
pub(crate) type Step = u16;

/// A place in [`Routes::all`], from 1.
pub(crate) type RouteId = NonZeroU8;

#[derive(Clone, Debug)]
pub(crate) struct Routes {
    /// Never empty.
    pub(crate) all: Vec<Route>,
    /// Whether the file lists them. Otherwise the one route has all squares in their order.
    pub(crate) are_listed: bool,
    /// Each player's tokens.
    pub(crate) tokens: usize,
    pub(crate) finish_squares: Step,
    /// Whether a square holds any number of tokens, so that nobody meets there.
    pub(crate) is_open: TiVec<SquareId, bool>,
    /// Whether a player's own tokens may share a square.
    pub(crate) shares_own: bool,
    pub(crate) has_blocks: bool,
    /// The most urgent first.
    pub(crate) must: Vec<MoveKind>,
    pub(crate) enter_tries: u16,
    /// The throws to try, for the question whether a player could move at all. It is only asked
    /// where there are several tries to enter.
    pub(crate) totals: Vec<i32>,
    pub(crate) again_limit: Option<u16>,
    pub(crate) on_again_limit: Effect,
    pub(crate) on_capture: Effect,
    /// Whether rivals can change which moves a player has. [`Rulebook::tabulate_routes`] fills it in.
    pub(crate) minds_rivals: bool,
    /// What [`steps_on`](Self::steps_on) gives, for one square after another. It is filled in there too.
    pub(crate) steps: Vec<Step>,
}

/// The squares that a seat's tokens pass, each once.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) squares: Vec<SquareId>,
    steps: TiVec<SquareId, Option<Step>>,
    /// What the rest of the rules make of each step, which [`Rulebook::tabulate_routes`] fills in.
    pub(crate) places: Vec<Place>,
    /// For each total from 0, [where it takes](Rulebook::reach) a token from each step.
    reaches: Vec<(Step, bool)>,
}

/// How tokens meet on a step of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) meeting: Meeting,
    /// Whether it has room for only one of a player's tokens.
    pub(crate) is_single: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    Capture,
    Enter,
    ClearEntry,
}

impl Route {
    pub(crate) fn new(squares: Vec<SquareId>, board: Track) -> Self {
        let mut steps = ti_vec![None; board.size];
        (0..).zip(&squares).for_each(|(step, &square)| steps[square] = Some(step));
        Self { squares, steps, places: Vec::new(), reaches: Vec::new() }
    }

    #[inline]
    pub(crate) fn square(&self, step: Step) -> SquareId {
        self.squares[usize::from(step)]
    }

    #[inline]
    pub(crate) fn step_of(&self, square: SquareId) -> Option<Step> {
        self.steps[square]
    }

    #[inline]
    pub(crate) fn last(&self) -> Step {
        self.squares.len() as Step - 1
    }

    /// The route as a board of its own, whose squares are the steps.
    pub(crate) fn track(&self, board: Track) -> Track {
        Track { size: self.squares.len(), ..board }
    }
}

impl Routes {
    /// The routes are spread evenly over the seats, so that two players sit opposite.
    pub(crate) fn of_seat(&self, seat: Seat, players: usize) -> RouteId {
        RouteId::MIN.saturating_add((seat.index() * self.all.len() / players) as u8)
    }

    #[inline]
    pub(crate) fn get(&self, id: RouteId) -> &Route {
        &self.all[usize::from(id.get()) - 1]
    }

    /// A square's step on each route. One that lacks the square has a step on which no token stands.
    #[inline]
    pub(crate) fn steps_on(&self, square: SquareId) -> &[Step] {
        &self.steps[square.index() * self.all.len()..]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = RouteId> + use<> {
        (1..=self.all.len() as u8).filter_map(RouteId::new)
    }

    /// The first step of a route on which a token has finished.
    #[inline]
    pub(crate) fn finish(&self, route: &Route) -> Step {
        route.last() + 1 - self.finish_squares
    }
}

impl Rulebook {
    /// Whether players have several tokens or routes of their own, so that a lone token on the
    /// plain board says nothing about the game.
    pub(crate) fn has_teams(&self) -> bool {
        self.routes.as_ref().is_some_and(|routes| routes.are_listed || routes.tokens > 1)
    }

    /// The step that a total takes a token to on an empty board, and whether it has a move at all.
    /// That cannot be predicted, so it is no `Option` to branch on.
    #[inline(always)]
    pub(crate) fn reach(&self, route: &Route, from: Step, total: i32) -> (Step, bool) {
        let at = u64::from(total as u32) * route.squares.len() as u64 + u64::from(from);
        let known = usize::try_from(at).ok().and_then(|at| route.reaches.get(at));
        known.copied().unwrap_or_else(|| self.work_out_reach(route, from, total))
    }

    #[cold]
    fn work_out_reach(&self, route: &Route, from: Step, total: i32) -> (Step, bool) {
        self.step_after(route, from, total).map_or((from, false), |to| (to, true))
    }

    fn step_after(&self, route: &Route, from: Step, total: i32) -> Option<Step> {
        let (track, start) = (route.track(self.track), SquareId::new(from.into()));
        let steps = self.squares[route.square(from)].steps_for(total)?;
        if total == 0 || track.is_finish(start) || (steps < 0 && from == 0 && !track.is_loop()) {
            return None;
        }
        Some(track.moved_by(start, steps)?.square.index() as Step)
    }

    /// Works out once what every throw on a route would otherwise ask of the other rules.
    pub(super) fn tabulate_routes(&mut self) {
        let Some(mut routes) = self.routes.take() else { return };
        for route in &mut routes.all {
            let place = |&square: &SquareId| match routes.is_open[square] {
                true => Place { meeting: Meeting::Share, is_single: false },
                false => Place { meeting: self.meeting_on(square), is_single: !routes.shares_own },
            };
            route.places = route.squares.iter().map(place).collect();
            let totals = 0..=self.dice.longest_throw() as i32;
            let throws = totals.flat_map(|total| (0..=route.last()).map(move |from| (from, total)));
            let reaches = throws
                .take(MAX_REACHES)
                .map(|(from, total)| self.work_out_reach(route, from, total));
            route.reaches = reaches.collect();
        }
        let step = |square, route: &Route| route.step_of(square).unwrap_or(Step::MAX - 1);
        let steps =
            self.squares.keys().flat_map(|it| routes.all.iter().map(move |on| step(it, on)));
        routes.steps = steps.collect();
        routes.minds_rivals = routes.has_blocks
            || routes.must.contains(&MoveKind::Capture)
            || self.has_meeting(Meeting::Forbid);
        self.routes = Some(routes);
    }

    /// The routes that the file lists.
    pub(crate) fn listed_routes(&self) -> &[Route] {
        self.routes.as_ref().filter(|routes| routes.are_listed).map_or(&[], |routes| &routes.all)
    }
}
