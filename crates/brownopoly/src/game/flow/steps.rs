//! What each step of a script does. A move of the mover's own goes back to the interpreter.

use super::chance::ChanceSource;
use super::engine::{Flow, GameEngine, Parts};
use super::observer::{GameEvent, ScriptEvent};
use crate::game::payment::Party;
use crate::game::state::cards::HeldCard;
use crate::game::state::ledger::{Awaited, Frame, Subject};
use crate::game::state::picks::Pick;
use crate::ids::{DeckId, Seat};
use crate::limits::{DICE, FACE, GAME_CASH, MONEY, REPEATS, SQUARES};
use crate::rules::{Change, Effect, EffectAction, Op, Payee, Rival, ScriptStep, Whom};
use crate::turn::{self, Event, EventSink, TokenEvent};

impl<P: Parts> GameEngine<'_, P> {
    /// Runs the step at a place among all, with what its frame has waited for.
    pub(super) fn run_step(
        &mut self,
        subject: Subject,
        at: u32,
        (pick, awaited): (Option<Pick>, Option<Awaited>),
    ) -> Flow {
        let (scripts, seat, view) = (self.scripts(), subject.seat, self.view());
        let players = |whom, may_be_itself: bool| match pick {
            Some(Pick::Player(chosen)) => [chosen].into_iter().collect(),
            _ => view.meant(whom, seat, &|other| may_be_itself || other != seat),
        };
        let mut has_acted = true;
        match (&scripts.steps[at as usize], pick) {
            (ScriptStep::Op(op, amounts), _) => {
                let amounts = [0, 1].map(|at| amounts.get(at).map_or(0, |it| view.value(it, seat)));
                has_acted =
                    amounts != [0; 2] || op.amounts().is_empty() || matches!(op, Op::Surcharge(_));
                self.run_op(subject, op.with_amounts(&amounts))?;
            }
            (ScriptStep::Transfer { amount, others, is_paid }, _) => {
                let (amount, others) =
                    (view.value(amount, seat).clamp(0, MONEY), players(others, false));
                has_acted = amount > 0 && !others.is_empty();
                for other in others {
                    let [from, to] =
                        if *is_paid { [seat, other] } else { [other, seat] }.map(Party::Seat);
                    self.charge(from, to, amount);
                }
            }
            (ScriptStep::Count(changes), _) => has_acted = self.count(seat, changes),
            (&ScriptStep::Act { mut action, ref by, ends_chain }, _) => {
                if let Some(by) = by {
                    // To arrive again would only work out the same 0 once more.
                    let steps = view.value(by, seat).clamp(-SQUARES, SQUARES) as i32;
                    action =
                        if steps == 0 { EffectAction::Stay } else { EffectAction::MoveBy(steps) };
                }
                has_acted = action != EffectAction::Stay;
                self.act(subject, Effect { action, ends_chain, ..Effect::default() })?;
            }
            (ScriptStep::Swap(_), Some(Pick::Player(other))) => self.swap([seat, other]),
            (ScriptStep::If { condition, then, otherwise }, _) => {
                let script = if view.holds(condition, seat) { then } else { otherwise };
                self.ledger().begin(subject, *script);
                return Ok(());
            }
            (ScriptStep::Chance { then, otherwise, .. }, _) => {
                let Some(Awaited::Luck(wins, out_of)) = awaited else { return Ok(()) };
                let is_lucky = self.hidden.chance.try_luck(wins, out_of)?;
                self.tell(seat, ScriptEvent::Luck(is_lucky));
                self.ledger().begin(subject, if is_lucky { *then } else { *otherwise });
                return Ok(());
            }
            (ScriptStep::Random(change), _) => {
                let Some(Awaited::Lot(faces)) = awaited else { return Ok(()) };
                let lot = self.hidden.chance.break_tie(faces)?;
                self.notify(GameEvent::BrokeTie(lot));
                self.tell(seat, ScriptEvent::Cast(lot + 1));
                self.ledger().set(scripts, (change.counter, seat), i64::from(lot) + 1);
            }
            (ScriptStep::For(whom, script), _) => {
                for seat in players(whom, true).into_iter().rev() {
                    self.ledger().begin(Subject { seat, is_aside: true }, *script);
                }
                return Ok(());
            }
            (ScriptStep::Choose(options), Some(Pick::Option { option, .. })) => {
                self.ledger().begin(subject, options[option as usize].script);
                return Ok(());
            }
            (ScriptStep::UseDice(dice), _) => self.ledger().own[seat.index()].dice = Some(*dice),
            (ScriptStep::AddToThrow(amount), _) => {
                let (amount, most) = (view.value(amount, seat), FACE * DICE as i64);
                if let Some(dice) = self.ledger().throw.as_mut().filter(|_| amount != 0) {
                    let total = (i64::from(dice.total) + amount).clamp(-most, most) as i32;
                    (dice.total, dice.named) = (total, None);
                    self.tell(seat, ScriptEvent::Adjusted(total));
                }
            }
            (ScriptStep::ThrowAgain, _) => self.throw_for_script(self.game.state.turn.mover)?,
            (ScriptStep::RentTimes(times), _) => {
                let times = view.value(times, seat).clamp(0, REPEATS);
                let rent = self.ledger().rent.saturating_mul(times).min(GAME_CASH);
                has_acted = std::mem::replace(&mut self.ledger().rent, rent) != rent;
            }
            (ScriptStep::TakeDeed(_), Some(Pick::Take(deed))) => self.reassign(deed, Some(seat)),
            (ScriptStep::GiveDeed(_), Some(Pick::Give(deed))) => {
                self.reassign(deed, None);
                self.tell(seat, ScriptEvent::GaveUp(deed));
            }
            (&ScriptStep::Keep(deck, card), _) => self.keep(HeldCard { holder: seat, deck, card }),
            // There was nothing to pick from.
            (
                ScriptStep::Swap(_)
                | ScriptStep::Choose(_)
                | ScriptStep::TakeDeed(_)
                | ScriptStep::GiveDeed(_),
                _,
            ) => return Ok(()),
        }
        if has_acted {
            self.tell(seat, ScriptEvent::Acted(at));
        }
        Ok(())
    }

    /// Says whether any counter has changed.
    fn count(&mut self, seat: Seat, changes: &[Change]) -> bool {
        let view = self.view();
        let worked_out = |change: &Change| {
            let before = view.ledger().counter(change.counter, seat);
            (
                change.counter,
                before,
                view.value(&change.amount, seat) + before * i64::from(change.is_added),
            )
        };
        let (all, mut has_changed) =
            (smallvec::SmallVec::<[_; 4]>::from_iter(changes.iter().map(worked_out)), false);
        for (counter, before, wanted) in all {
            let scripts = self.scripts();
            self.ledger().set(scripts, (counter, seat), wanted);
            let after = self.ledger().counter(counter, seat);
            if after != before {
                self.tell(seat, ScriptEvent::Counted { counter, before, after });
                has_changed = true;
            }
        }
        has_changed
    }

    fn run_op(&mut self, subject: Subject, op: Op) -> Flow {
        let (seat, state) = (subject.seat, &mut self.game.state);
        let is_jailed = state.players[seat].in_jail();
        let is_rolling = seat == state.turn.mover && self.ledger().has_the_roll();
        match op {
            Op::MissTurns(_) | Op::RollAgain if is_jailed => {}
            Op::MissTurns(turns) if is_rolling => {
                let roll = &mut self.ledger().roll;
                roll.turns_to_miss = roll.turns_to_miss.max(turns);
            }
            Op::MissTurns(turns) => {
                let token = &mut self.game.state.players[seat].token;
                if turns > token.turns_to_miss {
                    token.turns_to_miss = turns;
                    self.tell(seat, ScriptEvent::Aside(Event::LostTurns(turns)));
                }
            }
            Op::RollAgain => self.ledger().roll.rolls_again |= is_rolling,
            Op::ReverseOrder => {
                self.game.state.turn.order.emit(Event::Did(op));
                self.tell(seat, ScriptEvent::Aside(Event::Did(op)));
            }
            Op::Surcharge(_) if subject.is_aside => {}
            Op::Surcharge(surcharge) => self.ledger().surcharge = Some(surcharge),
            Op::PayOr { amount, .. } if subject.is_aside => {
                self.carry_out(seat, Op::Pay { amount, to: Payee::Bank })
            }
            _ => {
                let effect = Effect { ops: [op].into(), ..Effect::default() };
                match effect.offered_deck() {
                    Some(_) => return self.act(subject, effect),
                    None if op.gain() == Some(0) => {}
                    None => self.carry_out(seat, op),
                }
            }
        }
        Ok(())
    }

    /// Follows an effect that may move its subject's token. In a roll, nothing of its script is left.
    fn act(&mut self, subject: Subject, effect: Effect) -> Flow {
        let (rules, seat, surcharge) = (self.rules, subject.seat, self.ledger().surcharge.take());
        let token = self.game.state.players[seat].token;
        let draws = matches!(effect.action, EffectAction::Draw(_)) || !effect.ops.is_empty();
        if effect.is_blank() || (!draws && (token.is_jailed() || token.is_held)) {
            return Ok(());
        }
        if subject.is_aside {
            return self.act_aside(seat, effect.action);
        }
        let ledger = self.ledger();
        if let Some(Frame::Rest(..) | Frame::HookEnd) = ledger.frames.last() {
            ledger.frames.pop();
        }
        let roll = std::mem::take(&mut ledger.roll);
        self.step(seat, |token, sink| {
            surcharge.into_iter().for_each(|it| sink.emit(Event::Did(Op::Surcharge(it))));
            turn::act(rules, token, roll, &effect, sink)
        })
    }

    fn act_aside(&mut self, seat: Seat, action: EffectAction) -> Flow {
        let subject = Subject { seat, is_aside: true };
        match action {
            EffectAction::Stay => {}
            EffectAction::Draw(deck) => self.ledger().frames.push(Frame::Draw(seat, deck)),
            EffectAction::Choose(choice) => {
                let script = self.scripts().of_choices[choice];
                self.ledger().begin(subject, script);
            }
            EffectAction::SwapWith(rival) => {
                let whom = if rival == Rival::Leader { Whom::Leader } else { Whom::Last };
                self.view().partners(&whom, seat).for_each(|other| self.swap([seat, other]));
            }
            _ if self.view().can_be_moved(seat) => self.move_aside(seat, action),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn draw_aside(&mut self, seat: Seat, deck: DeckId) -> Flow {
        let Some(card) = self.take_card(seat, deck)? else { return Ok(()) };
        self.tell(seat, ScriptEvent::Aside(Event::Drew { deck, card }));
        self.hold_if_jail_card(HeldCard { holder: seat, deck, card });
        let effect = &self.rules.card(deck, card).effect;
        for &op in &effect.ops {
            match op {
                Op::Pay { amount, to: Payee::Player(rank) } => {
                    self.pay_by_rank(seat, (rank, amount), true)
                }
                Op::Collect { amount, from: Payee::Player(rank) } => {
                    self.pay_by_rank(seat, (rank, amount), false)
                }
                _ => self.run_op(Subject { seat, is_aside: true }, op)?,
            }
        }
        self.act_aside(seat, effect.action)
    }

    fn swap(&mut self, [seat, other]: [Seat; 2]) {
        let squares = [other, seat].map(|it| self.game.state.players[it].token.square);
        self.notify(GameEvent::Token { seat, event: TokenEvent::ChangedPlacesWith(other) });
        [seat, other].into_iter().zip(squares).for_each(|(seat, square)| self.put(seat, square));
    }
}
