//! A roll under rules that have routes: which tokens may move, and what the one that does meets.
//!
//! The move itself is that of any token. A player's [`Token`] stands for the one that moves, and
//! keeps what belongs to the player, such as turns to miss.

use super::event::Event;
use super::meeting::TokenEvent;
use super::roll::{Next, act, count_throw, follow_any_throw};
use super::sinks::EventSink;
use super::team::{Movable, Team};
use super::token::{Roll, Token};
use crate::ids::{Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Meeting, MoveKind, Route, RouteId, Routes, Rules, Step, Throw};

/// Every player's tokens, and how far the turn has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Teams {
    pub(crate) all: [Team; SEATS],
    pub(crate) turn: TeamTurn,
    routes: [RouteId; SEATS],
    players: u8,
}

/// What the rules remember of the turn in progress. It is all off between two turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TeamTurn {
    /// Each is counted only if it has a limit.
    pub(crate) again_throws: u16,
    pub(crate) tries_to_enter: u16,
    /// The total for which the player has yet to pick a token.
    pub(crate) total: Option<i32>,
    /// Where the token that is on its way began. It is in its team there until it rests.
    pub(crate) moving: Option<Step>,
    /// Where the token rests that moved last, if an effect may come to hit it.
    pub(crate) last_moved: Option<Step>,
    /// Whether the turn ends with this roll, whatever would earn another.
    pub(crate) is_last_roll: bool,
}

/// What a throw has led to.
pub(crate) enum Thrown {
    /// The player is to [pick](Teams::pick) one of several tokens.
    Pick,
    Then(Next),
}

impl Rules {
    fn routed(&self) -> &Routes {
        self.routes.as_ref().expect("only rules with routes have teams")
    }
}

impl Teams {
    /// The tokens before the first roll, if these rules have routes.
    pub(crate) fn at_start(rules: &Rules, players: usize) -> Option<Self> {
        let all = rules.routes.as_ref()?;
        let seat = |index| Seat::new(index % players);
        let routes = std::array::from_fn(|index| all.of_seat(seat(index), players));
        let (turn, players) = (TeamTurn::default(), players as u8);
        let mut teams = Self { all: [Team::of([]); _], turn, routes, players };
        teams.seats().for_each(|seat| teams.withdraw(rules, seat));
        Some(teams)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::in_order(self.players.into())
    }

    pub(crate) fn of(&self, seat: Seat) -> &Team {
        &self.all[seat.index()]
    }

    pub(crate) fn route_id(&self, seat: Seat) -> RouteId {
        self.routes[seat.index()]
    }

    pub(crate) fn route<'a>(&self, rules: &'a Rules, seat: Seat) -> &'a Route {
        rules.routed().get(self.route_id(seat))
    }

    /// The squares of a seat's tokens, with the furthest first.
    pub(crate) fn squares(&self, rules: &Rules, seat: Seat) -> impl Iterator<Item = SquareId> {
        let route = self.route(rules, seat);
        self.of(seat).steps().map(|step| route.square(step))
    }

    /// Where a seat's tokens start, and are sent back to.
    fn home(&self, rules: &Rules, seat: Seat) -> Step {
        if rules.has_teams() { 0 } else { rules.starts.of(seat).index() as Step }
    }

    /// Puts all of a seat's tokens on their start.
    pub(crate) fn withdraw(&mut self, rules: &Rules, seat: Seat) {
        let home = self.home(rules, seat);
        self.all[seat.index()] = Team::of(std::iter::repeat_n(home, rules.tokens()));
    }

    pub(crate) fn have_finished(&self, rules: &Rules, seat: Seat) -> bool {
        let finish = rules.routed().finish(self.route(rules, seat));
        rules.goal.is_a_place() && self.of(seat).step(rules.tokens() - 1) >= finish
    }

    /// What is wrong with a seat's tokens, if they stand where no game could have left them.
    pub(crate) fn fault(&self, rules: &Rules, seat: Seat) -> Option<&'static str> {
        let (routes, route, team) = (rules.routed(), self.route(rules, seat), self.of(seat));
        if team.steps().count() != routes.tokens || team.steps().any(|step| step > route.last()) {
            return Some("has the wrong number of tokens on their route");
        }
        let starts = rules.starts.values();
        let is_closed = |&step: &Step| !routes.is_open[route.square(step)];
        let mut closed = team.steps().filter(is_closed);
        if !routes.shares_own && closed.clone().any(|step| team.count(step) > 1) {
            return Some("has two tokens on one square, which `meeting_own` forbids");
        }
        // Tokens may start together, and a swap may move several at once.
        let meets = |square: SquareId| {
            rules.meeting_on(square) != Meeting::Share
                && !starts.contains(&square)
                && self.rivals_on(rules, seat, square).next().is_some()
                && !rules.has_meeting(Meeting::Swap)
        };
        closed
            .any(|step| meets(route.square(step)))
            .then_some("has a token on a rival's square, where they cannot both stay")
    }

    /// Each other player who has tokens on a square, with that step of their route and the number.
    fn rivals_on(
        &self,
        rules: &Rules,
        mover: Seat,
        square: SquareId,
    ) -> impl Iterator<Item = (Seat, Step, u16)> {
        self.seats().filter(move |&seat| seat != mover).filter_map(move |seat| {
            let step = self.route(rules, seat).step_of(square)?;
            Some((seat, step, self.of(seat).count(step))).filter(|&(.., count)| count > 0)
        })
    }

    fn meeting_on(rules: &Rules, square: SquareId) -> Meeting {
        if rules.routed().is_open[square] { Meeting::Share } else { rules.meeting_on(square) }
    }

    fn is_blocked(&self, rules: &Rules, mover: Seat, square: SquareId) -> bool {
        rules.routed().has_blocks
            && Self::meeting_on(rules, square) != Meeting::Share
            && self.rivals_on(rules, mover, square).any(|(.., count)| count > 1)
    }

    /// Whether a token that has come from another step may rest on this one.
    fn may_rest(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        let (routes, square) = (rules.routed(), self.route(rules, mover).square(step));
        let is_taken = !routes.shares_own && self.of(mover).count(step) > 0;
        let is_forbidden = rules.meeting_on(square) == Meeting::Forbid
            && self.rivals_on(rules, mover, square).next().is_some();
        routes.is_open[square]
            || !(is_taken || is_forbidden || self.is_blocked(rules, mover, square))
    }

    /// The step that a throw takes a token to, if it has a move.
    pub(crate) fn reach(&self, rules: &Rules, mover: Seat, from: Step, total: i32) -> Option<Step> {
        let route = self.route(rules, mover);
        let track = route.track(rules.track);
        let start = SquareId::new(from.into());
        let steps = rules.squares[route.square(from)].steps_for(total)?;
        if total == 0 || track.is_finish(start) || (steps < 0 && from == 0 && !track.is_loop()) {
            return None;
        }
        let to = track.moved_by(start, steps)?.square.index() as Step;
        let is_passable = !rules.routed().has_blocks || {
            let mut passed = track.passed(start, steps);
            !passed.any(|step| self.is_blocked(rules, mover, route.squares[step]))
        };
        (is_passable && (to == from || self.may_rest(rules, mover, to))).then_some(to)
    }

    /// Whether a token would send rivals home by resting on a step.
    pub(crate) fn captures_on(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        let square = self.route(rules, mover).square(step);
        Self::meeting_on(rules, square) == Meeting::SendHome
            && self.rivals_on(rules, mover, square).next().is_some()
    }

    /// The tokens that a player may move by a total. Those on one square count as one.
    pub(crate) fn movable(&self, rules: &Rules, mover: Seat, total: i32) -> Movable {
        let (team, must) = (self.of(mover), &rules.routed().must);
        let mut best = (must.len(), Movable::default());
        for (place, from) in team.steps().enumerate() {
            let is_first_there = place == 0 || team.step(place - 1) != from;
            let Some(to) = is_first_there.then(|| self.reach(rules, mover, from, total)).flatten()
            else {
                continue;
            };
            let is_of_kind = |kind: &MoveKind| match kind {
                MoveKind::Capture => to != from && self.captures_on(rules, mover, to),
                MoveKind::Enter => from == 0,
                MoveKind::ClearEntry => from == 1 && team.count(0) > 0,
            };
            let urgency = must.iter().position(is_of_kind).unwrap_or(must.len());
            if urgency < best.0 {
                best = (urgency, Movable::default());
            }
            best.1.0 |= u16::from(urgency == best.0) << place;
        }
        best.1
    }

    /// The tokens that the mover has to pick from now.
    pub(crate) fn to_pick(&self, rules: &Rules, mover: Seat) -> Movable {
        self.turn.total.map_or(Movable::default(), |total| self.movable(rules, mover, total))
    }

    /// Starts a roll, for a player who has had the chance to buy their way out of jail.
    pub(crate) fn throw(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        dice: Throw,
        sink: &mut impl EventSink,
    ) -> Thrown {
        let routes = rules.routed();
        if let Some(next) = count_throw(rules, token, dice, sink) {
            // Only a lone token can be jailed.
            self.turn.moving = Some(self.of(mover).step(0));
            return Thrown::Then(next);
        }
        if let Some(limit) = routes.again_limit.filter(|_| dice.again) {
            self.turn.again_throws += 1;
            if self.turn.again_throws >= limit {
                sink.emit(Event::TooManyAgain(limit));
                self.turn.is_last_roll = true;
                let Some(step) = self.turn.last_moved else {
                    return self.stay(rules, mover, token);
                };
                let roll = self.lift(rules, (mover, token), step);
                return Thrown::Then(act(rules, token, roll, &routes.on_again_limit, sink));
            }
        }
        let movable = self.movable(rules, mover, dice.total);
        if movable.options() == 0 {
            sink.emit(Event::HadNoMove);
            if routes.enter_tries > 1 && self.can_only_enter(rules, mover) {
                self.turn.tries_to_enter = (self.turn.tries_to_enter + 1).min(routes.enter_tries);
                token.rolls_again |= self.turn.tries_to_enter < routes.enter_tries;
            }
            return self.stay(rules, mover, token);
        }
        self.turn.total = Some(dice.total);
        match movable.into_iter().next().filter(|_| movable.options() == 1) {
            Some(only) => Thrown::Then(self.pick(rules, (mover, token), only, sink)),
            None => Thrown::Pick,
        }
    }

    fn stay(&self, rules: &Rules, mover: Seat, token: &mut Token) -> Thrown {
        token.square = self.route(rules, mover).square(self.of(mover).step(rules.tokens() - 1));
        Thrown::Then(Next::Rest(None))
    }

    fn can_only_enter(&self, rules: &Rules, mover: Seat) -> bool {
        let (team, totals) = (self.of(mover), &rules.routed().totals);
        let can_move = |from| totals.iter().any(|&it| self.reach(rules, mover, from, it).is_some());
        team.count(0) > 0 && !team.steps().any(|from| from > 0 && can_move(from))
    }

    /// Has the player's `token` stand for the one on a step.
    fn lift(&mut self, rules: &Rules, (mover, token): (Seat, &mut Token), step: Step) -> Roll {
        self.turn.moving = Some(step);
        token.square = self.route(rules, mover).square(step);
        Roll { route: Some(self.route_id(mover)), ..Roll::default() }
    }

    /// Moves the token at a place in its team, which is one of those [to pick](Self::to_pick).
    pub(crate) fn pick(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        place: usize,
        sink: &mut impl EventSink,
    ) -> Next {
        let dice = Throw { total: self.turn.total.take().unwrap_or(0), ..Throw::default() };
        let Roll { route, .. } = self.lift(rules, (mover, token), self.of(mover).step(place));
        let next;
        (*token, next) = follow_any_throw(rules, *token, route, dice, sink);
        next
    }

    /// Puts a token that has come to rest into its team, where it meets the others. It says whether
    /// the roll goes on with the [effect of a capture](Self::follow_capture).
    pub(crate) fn settle(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        sink: &mut impl EventSink,
    ) -> bool {
        let (routes, route) = (rules.routed(), self.route(rules, mover));
        let mut has_captured = false;
        if let Some(from) = self.turn.moving.take() {
            let mut to = route.step_of(token.square).unwrap_or(from);
            if to != from {
                (to, has_captured) = self.meet(rules, (mover, token), [from, to], sink);
                self.all[mover.index()].shift(from, to);
            }
            self.turn.last_moved = Some(to).filter(|_| !routes.on_again_limit.is_blank());
        }
        if self.have_finished(rules, mover) {
            sink.emit(Event::Finished);
            (self.turn.is_last_roll, token.turns_to_miss) = (true, 0);
        } else if has_captured && !routes.on_capture.is_blank() {
            self.turn.moving = route.step_of(token.square);
            return true;
        }
        if self.turn.is_last_roll {
            token.end_turn();
        }
        if !token.rolls_again {
            self.turn = TeamTurn::default();
        }
        false
    }

    /// Goes on with a roll whose token has sent rivals home.
    pub(crate) fn follow_capture(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        sink: &mut impl EventSink,
    ) -> Next {
        let roll = Roll { route: Some(self.route_id(mover)), ..Roll::default() };
        act(rules, token, roll, &rules.routed().on_capture, sink)
    }

    /// The step on which a token rests after meeting those on `to`, and whether it has captured any.
    fn meet(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        [from, to]: [Step; 2],
        sink: &mut impl EventSink,
    ) -> (Step, bool) {
        let (here, began) = (token.square, self.route(rules, mover).square(from));
        let meeting = Self::meeting_on(rules, here);
        let has_met =
            meeting != Meeting::Share && self.rivals_on(rules, mover, here).next().is_some();
        let is_undone = has_met && meeting == Meeting::Undo;
        if is_undone || !self.may_rest(rules, mover, to) {
            sink.emit(Event::TurnedBack { on: here });
            sink.tell(mover, TokenEvent::Displaced(began));
            token.square = began;
            token.turns_to_miss *= u16::from(!is_undone);
            return (from, false);
        }
        if !has_met {
            return (to, false);
        }
        let captures = meeting == Meeting::SendHome;
        if captures {
            sink.emit(Event::Captured { on: here });
        }
        let before = *self;
        for (rival, step, count) in before.rivals_on(rules, mover, here) {
            let route = self.route(rules, rival);
            for _ in 0..count {
                let is_free =
                    |&step: &Step| rules.routed().shares_own || self.of(rival).count(step) == 0;
                let swapped = route.step_of(began).filter(|step| !captures && is_free(step));
                let back = swapped.unwrap_or(self.home(rules, rival));
                self.all[rival.index()].shift(step, back);
                sink.tell(rival, TokenEvent::Displaced(route.square(back)));
            }
        }
        (to, captures)
    }
}
