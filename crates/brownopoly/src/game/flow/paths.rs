//! Moves that are no single leap of the mover's: walks along a path, and tokens that are put somewhere.

use super::engine::{Flow, GameEngine, Parts};
use super::observer::{GameEvent, ScriptEvent};
use crate::game::payment::Party;
use crate::game::state::ledger::{Frame, Subject, Walk};
use crate::game::state::picks::Pick;
use crate::ids::{Seat, SquareId};
use crate::limits::MONEY;
use crate::rules::{Effect, EffectAction, End, Op, Rules, Stop};
use crate::turn::{self, Event, EventSink, Roll, TokenEvent};

impl Walk {
    /// The walk that an action stands for, if it is a move forwards on a board with paths.
    pub(super) fn of(rules: &Rules, from: SquareId, effect: &Effect, stride: i32) -> Option<Self> {
        let paths = rules.paths()?;
        let (target, steps_left) = match effect.action {
            EffectAction::MoveBy(steps @ 1..) => (None, steps as u32),
            EffectAction::RepeatThrow if stride > 0 => (None, stride as u32),
            EffectAction::AdvanceTo(square) => {
                paths.nearest(from, |it| it == square).map(|(it, steps)| (Some(it), steps))?
            }
            EffectAction::AdvanceToNext(group) => {
                let is_meant = |it| rules.groups[group].squares.binary_search(&it).is_ok();
                paths.nearest(from, is_meant).map(|(it, steps)| (Some(it), steps))?
            }
            _ => return None,
        };
        Some(Self { from, steps_left, target, ends_chain: effect.ends_chain })
    }
}

impl<P: Parts> GameEngine<'_, P> {
    /// Takes over the mover's roll from the interpreter.
    pub(super) fn begin_walk(&mut self, seat: Seat, walk: Walk, mut roll: Roll) {
        let is_the_throw = roll.stride == 0 && self.rules.move_with.is_some();
        roll.stride = if is_the_throw {
            self.rules.stride(walk.steps_left as i32)
        } else {
            roll.stride.abs()
        };
        let token = &mut self.game.state.players[seat].token;
        (token.jail_attempt, token.is_held) = (0, false);
        self.ledger().roll = roll;
        self.ledger().frames.push(Frame::Walk(Subject { seat, is_aside: false }, walk));
    }

    /// Takes one step, by the branch that has been picked. Without any there is no room for the move.
    pub(super) fn walk(&mut self, subject: Subject, mut walk: Walk, branch: Option<Pick>) -> Flow {
        let (rules, seat) = (self.rules, subject.seat);
        let (Some(Pick::Branch(mut square)), Some(paths)) = (branch, rules.paths()) else {
            self.tell(seat, ScriptEvent::Aside(Event::Blocked { on: walk.from }));
            self.ledger().frames.extend((!subject.is_aside).then_some(Frame::Rest(None, None)));
            return Ok(());
        };
        walk.steps_left -= 1;
        let junction = &paths.junctions[square];
        let laps = u32::from(square == SquareId::START && rules.track.is_loop());
        self.game.state.players[seat].token.square = square;
        self.tell(seat, ScriptEvent::Stepped(square));
        let is_barred = walk.steps_left > 0
            && !junction.next.is_empty()
            && self.view().picks_of(Frame::Walk(subject, walk)).is_some_and(|it| it.is_empty());
        let stops = junction.stops || is_barred;
        if walk.steps_left > 0 && !stops && !junction.next.is_empty() {
            self.pay_salary(seat, laps, None);
            self.ledger().frames.push(Frame::Walk(subject, walk));
            self.ledger().begin(subject, junction.on_pass);
            return Ok(());
        }
        let bounces = rules.track.end == End::Bounce && walk.steps_left > 0 && !stops;
        if let Some(back) =
            rules.track.moved_by(square, -(walk.steps_left as i32)).filter(|_| bounces)
        {
            square = back.square;
        }
        // The move is told as one, from where it began.
        self.game.state.players[seat].token.square = walk.from;
        if subject.is_aside {
            self.put(seat, square);
            self.pay_salary(seat, laps, None);
            return Ok(());
        }
        let (mut roll, surcharge) =
            (std::mem::take(&mut self.ledger().roll), self.ledger().surcharge.take());
        roll.stride *= if bounces { -1 } else { 1 };
        self.step(seat, |token, sink| {
            surcharge.into_iter().for_each(|it| sink.emit(Event::Did(Op::Surcharge(it))));
            turn::move_to(rules, token, roll, (Stop { square, laps }, walk.ends_chain), sink)
        })
    }

    /// Moves a token outside its own roll. It earns any salary, and meets nothing where it arrives.
    pub(super) fn move_aside(&mut self, seat: Seat, action: EffectAction) {
        let mut token = self.game.state.players[seat].token;
        let effect = Effect { action, ends_chain: true, ..Effect::default() };
        let stride = self.rules.stride(self.ledger().throw.map_or(0, |dice| dice.total));
        if let Some(walk) = Walk::of(self.rules, token.square, &effect, stride) {
            return self.ledger().frames.push(Frame::Walk(Subject { seat, is_aside: true }, walk));
        }
        let (from, mut events) = (token.square, Vec::new());
        turn::act(self.rules, &mut token, Roll { stride, ..Roll::default() }, &effect, &mut events);
        self.game.state.players[seat].token = turn::Token { square: from, ..token };
        if token.is_jailed() && seat == self.game.state.turn.mover {
            let roll = &mut self.ledger().roll;
            (roll.turns_to_miss, roll.rolls_again) = (0, false);
        }
        for event in events {
            match event {
                Event::Moved { to, .. } => self.put(seat, to),
                Event::Salary { laps, .. } => self.pay_salary(seat, laps, None),
                Event::Jailed { to, .. } => {
                    self.game.state.players[seat].token.square = to;
                    self.tell(seat, ScriptEvent::Aside(event));
                }
                _ => {}
            }
        }
    }

    /// Puts a token on a square, where it meets neither effects nor other tokens.
    pub(super) fn put(&mut self, seat: Seat, square: SquareId) {
        let state = &mut self.game.state;
        if seat == state.turn.mover {
            state.turn.moved_from = square;
        }
        if std::mem::replace(&mut state.players[seat].token.square, square) != square {
            self.notify(GameEvent::Token { seat, event: TokenEvent::Displaced(square) });
        }
    }

    /// Counts some laps of a scripted game, and then pays for each. `arrival` is where the roll has come.
    pub(super) fn pay_salary(&mut self, seat: Seat, laps: u32, arrival: Option<SquareId>) {
        if laps == 0 {
            return;
        }
        self.game.state.players[seat].has_lapped = true;
        let own = &mut self.ledger().own[seat.index()];
        own.laps = own.laps.saturating_add(laps);
        let worked_out =
            self.scripts().salary.as_ref().map(|it| self.view().value(it, seat).clamp(0, MONEY));
        let salaries = arrival.map_or(laps.into(), |square| self.rules.salaries(laps, square));
        let each = worked_out.unwrap_or(self.rules.money.salary);
        self.charge(Party::Bank, Party::Seat(seat), each.saturating_mul(salaries));
    }
}
