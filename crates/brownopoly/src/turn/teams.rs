//! A roll under rules that have routes: which tokens may move, and what the one that does meets.
//!
//! The move itself is that of any token. A player's [`Token`] stands for the one that moves, and
//! keeps what belongs to the player, such as turns to miss.

use std::hint::select_unpredictable;

use super::event::Event;
use super::meeting::TokenEvent;
use super::roll::{Next, act, count_throw, follow_any_throw, move_to};
use super::sinks::EventSink;
use super::team::{Movable, Team};
use super::token::{Roll, Token};
use crate::ids::{Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Meeting, MoveKind, Route, RouteId, Routes, Rules, Step, Stop, Throw};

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
    Pick(Movable),
    Then(Next),
}

impl Rules {
    #[inline]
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

    #[inline]
    pub(crate) fn of(&self, seat: Seat) -> &Team {
        &self.all[seat.index()]
    }

    #[inline]
    pub(crate) fn route_id(&self, seat: Seat) -> RouteId {
        self.routes[seat.index()]
    }

    #[inline]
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

    #[inline]
    pub(crate) fn have_finished(&self, rules: &Rules, seat: Seat) -> bool {
        let finish = rules.routed().finish(self.route(rules, seat));
        rules.goal.is_a_place() && self.of(seat).hindmost() >= finish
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

    /// Whether a test holds of some rival's team and its step for one of the mover's, unless tokens
    /// simply share that square.
    #[inline(always)]
    fn some_rival(
        &self,
        rules: &Rules,
        (mover, step): (Seat, Step),
        test: impl Fn(&Team, Step) -> bool,
    ) -> bool {
        let route = self.route(rules, mover);
        let (steps, mut holds) = (rules.routed().steps_on(route.square(step)), false);
        for ((seat, team), id) in self.seats().zip(&self.all).zip(self.routes) {
            holds |= test(team, steps[usize::from(id.get()) - 1]) & (seat != mover);
        }
        holds & (route.places[usize::from(step)].meeting != Meeting::Share)
    }

    #[inline(never)]
    fn meets_rivals(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        self.some_rival(rules, (mover, step), Team::has)
    }

    #[inline(never)]
    fn meets_a_block(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        self.some_rival(rules, (mover, step), |team, step| team.count(step) > 1)
    }

    /// Whether a step has no room for a token that comes from another, because of the mover's own.
    #[inline(always)]
    fn is_taken(&self, (mover, route): (Seat, &Route), step: Step) -> bool {
        route.places[usize::from(step)].is_single & self.of(mover).has(step)
    }

    /// Whether rivals keep a token that comes from another step off this one.
    #[inline(always)]
    fn is_barred(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        self.route(rules, mover).places[usize::from(step)].meeting == Meeting::Forbid
            && self.meets_rivals(rules, mover, step)
    }

    #[inline(never)]
    fn passes_a_block(&self, rules: &Rules, mover: Seat, from: Step, total: i32) -> bool {
        let route = self.route(rules, mover);
        let steps = rules.squares[route.square(from)].steps_for(total).unwrap_or(0);
        let mut passed = route.track(rules.track).passed(SquareId::new(from.into()), steps);
        passed.any(|step| self.meets_a_block(rules, mover, step as Step))
    }

    /// Whether some rival of the mover's has two tokens where they may be a block.
    #[inline(always)]
    fn may_meet_a_block(&self, rules: &Rules, mover: Seat) -> bool {
        let has_pair = |seat| {
            let (team, places) = (self.of(seat), &self.route(rules, seat).places);
            let mut pairs = team.steps().zip(team.steps().skip(1));
            pairs.any(|(step, next)| {
                step == next && places[usize::from(step)].meeting != Meeting::Share
            })
        };
        rules.routed().has_blocks && self.seats().any(|seat| seat != mover && has_pair(seat))
    }

    /// The step that a throw takes a token to, and whether it could make that move without rivals.
    #[inline(always)]
    fn try_alone(
        &self,
        rules: &Rules,
        own: (Seat, &Route),
        from: Step,
        total: i32,
    ) -> (Step, bool) {
        let (to, has_move) = rules.reach(own.1, from, total);
        (to, has_move & ((to == from) | !self.is_taken(own, to)))
    }

    /// Whether rivals rule out a move that a token could make alone.
    #[inline(always)]
    fn is_hindered(
        &self,
        rules: &Rules,
        mover: Seat,
        ([from, to], total): ([Step; 2], i32),
        minds_blocks: bool,
    ) -> bool {
        (minds_blocks && self.passes_a_block(rules, mover, from, total))
            || (to != from && self.is_barred(rules, mover, to))
    }

    /// The step that a throw takes a token to, if it has a move.
    pub(crate) fn reach(&self, rules: &Rules, mover: Seat, from: Step, total: i32) -> Option<Step> {
        let (to, has_move) = self.try_alone(rules, (mover, self.route(rules, mover)), from, total);
        let minds_blocks = self.may_meet_a_block(rules, mover);
        (has_move && !self.is_hindered(rules, mover, ([from, to], total), minds_blocks))
            .then_some(to)
    }

    /// Whether a token would send rivals home by resting on a step.
    #[inline(never)]
    pub(crate) fn captures_on(&self, rules: &Rules, mover: Seat, step: Step) -> bool {
        self.route(rules, mover).places[usize::from(step)].meeting == Meeting::SendHome
            && self.meets_rivals(rules, mover, step)
    }

    /// The tokens that a player may move by a total. Those on one square count as one.
    fn movable(&self, rules: &Rules, mover: Seat, total: i32) -> Movable {
        let (team, route, must) = (self.of(mover), self.route(rules, mover), &rules.routed().must);
        let (mut all, mut capturing, mut ahead) = (0u16, 0, Step::MAX);
        let (mut bit, mut entering, mut clearing) = (1u16, 0, 0);
        for from in team.steps() {
            let has_move = self.try_alone(rules, (mover, route), from, total).1;
            all |= select_unpredictable(has_move & (from != ahead), bit, 0);
            entering |= select_unpredictable(from == 0, bit, 0);
            clearing = select_unpredictable(from == 1, clearing | bit, clearing);
            (ahead, bit) = (from, bit << 1);
        }
        if rules.routed().minds_rivals {
            [all, capturing] = self.among_rivals(rules, mover, total, Movable(all));
        }
        let narrowed = |left: u16, kind: &MoveKind| {
            let of_kind = all
                & match kind {
                    MoveKind::Capture => capturing,
                    MoveKind::Enter => entering,
                    MoveKind::ClearEntry => clearing * u16::from(entering != 0),
                };
            select_unpredictable(of_kind == 0, left, of_kind)
        };
        Movable(must.iter().rev().fold(all, narrowed))
    }

    /// Those of some moves that rivals allow, and those that a duty to capture is about.
    #[inline(never)]
    fn among_rivals(&self, rules: &Rules, mover: Seat, total: i32, moves: Movable) -> [u16; 2] {
        let minds_blocks = self.may_meet_a_block(rules, mover);
        let must_capture = rules.routed().must.contains(&MoveKind::Capture);
        moves.fold([0; 2], |[allowed, capturing], place| {
            let from = self.of(mover).step(place);
            let to = rules.reach(self.route(rules, mover), from, total).0;
            let is_allowed = !self.is_hindered(rules, mover, ([from, to], total), minds_blocks);
            let captures = must_capture && to != from && self.captures_on(rules, mover, to);
            [allowed | u16::from(is_allowed) << place, capturing | u16::from(captures) << place]
        })
    }

    /// The tokens that the mover has to pick from now.
    pub(crate) fn pickable(&self, rules: &Rules, mover: Seat) -> Movable {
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
        // Only a lone token can be jailed.
        if token.is_jailed() {
            token.square = self.route(rules, mover).square(self.of(mover).step(0));
        }
        if let Some(next) = count_throw(rules, token, dice, sink) {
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
            None => Thrown::Pick(movable),
        }
    }

    #[inline]
    fn stay(&self, rules: &Rules, mover: Seat, token: &mut Token) -> Thrown {
        token.square = self.route(rules, mover).square(self.of(mover).hindmost());
        Thrown::Then(Next::Rest(None))
    }

    fn can_only_enter(&self, rules: &Rules, mover: Seat) -> bool {
        let (team, totals) = (self.of(mover), &rules.routed().totals);
        let can_move = |from| totals.iter().any(|&it| self.reach(rules, mover, from, it).is_some());
        team.has(0) && !team.steps().any(|from| from > 0 && can_move(from))
    }

    /// Has the player's `token` stand for the one on a step.
    #[inline]
    fn lift(&mut self, rules: &Rules, (mover, token): (Seat, &mut Token), step: Step) -> Roll {
        self.turn.moving = Some(step);
        token.square = self.route(rules, mover).square(step);
        Roll { route: Some(self.route_id(mover)), ..Roll::default() }
    }

    /// Moves the token at a place in its team, which is one of those [to pick](Self::pickable).
    pub(crate) fn pick(
        &mut self,
        rules: &Rules,
        (mover, token): (Seat, &mut Token),
        place: usize,
        sink: &mut impl EventSink,
    ) -> Next {
        let (from, total) = (self.of(mover).step(place), self.turn.total.take().unwrap_or(0));
        let (roll, route) = (self.lift(rules, (mover, token), from), self.route(rules, mover));
        // Without laps, and with no effect that asks how the token came, only its square matters.
        if let (to, true) = rules.reach(route, from, total)
            && !(rules.track.is_loop() || rules.traits.repeats_throw)
        {
            return move_to(
                rules,
                token,
                roll,
                (Stop { square: route.square(to), laps: 0 }, false),
                sink,
            );
        }
        let next;
        (*token, next) =
            follow_any_throw(rules, *token, roll.route, Throw { total, ..Throw::default() }, sink);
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
        let route = self.route(rules, mover);
        let (here, began) = (token.square, route.square(from));
        let meeting = route.places[usize::from(to)].meeting;
        let has_met = self.meets_rivals(rules, mover, to);
        let is_undone = has_met && meeting == Meeting::Undo;
        let is_kept_off = has_met
            && (self.is_barred(rules, mover, to)
                || (rules.routed().has_blocks && self.meets_a_block(rules, mover, to)));
        if is_undone || is_kept_off || self.is_taken((mover, route), to) {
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
                let is_free = |to| rules.routed().shares_own || !self.of(rival).has(to);
                // Nobody wins on another's turn, so a swap takes no token into its finish.
                let finish = rules.routed().finish(route);
                let fits = |&to: &Step| {
                    is_free(to) && (to < finish || step >= finish || rules.track.is_loop())
                };
                let swapped = route.step_of(began).filter(|to| !captures && fits(to));
                let back = swapped.unwrap_or(self.home(rules, rival));
                self.all[rival.index()].shift(step, back);
                sink.tell(rival, TokenEvent::Displaced(route.square(back)));
            }
        }
        (to, captures)
    }
}
