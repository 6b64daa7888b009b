//! The rules for games in which a throw may have several moves, or none: several tokens, a route
//! for each seat, and the moves that are forbidden or compulsory.

use std::num::NonZeroU8;

use typed_index_collections::{TiVec, ti_vec};

use super::{Effect, Rulebook, Track};
use crate::ids::{Seat, SquareId};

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
}

/// The squares that a seat's tokens pass, each once.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) squares: Vec<SquareId>,
    steps: TiVec<SquareId, Option<Step>>,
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
        Self { squares, steps }
    }

    pub(crate) fn square(&self, step: Step) -> SquareId {
        self.squares[usize::from(step)]
    }

    pub(crate) fn step_of(&self, square: SquareId) -> Option<Step> {
        self.steps[square]
    }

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

    pub(crate) fn get(&self, id: RouteId) -> &Route {
        &self.all[usize::from(id.get()) - 1]
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = RouteId> + use<> {
        (1..=self.all.len() as u8).filter_map(RouteId::new)
    }

    /// The first step of a route on which a token has finished.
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

    /// The routes that the file lists.
    pub(crate) fn listed_routes(&self) -> &[Route] {
        self.routes.as_ref().filter(|routes| routes.are_listed).map_or(&[], |routes| &routes.all)
    }
}
