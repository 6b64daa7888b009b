//! Moves a token by the interpreter, and turns its events into payments, rent and sales.

use std::hint::select_unpredictable;

use super::chance::ChanceSource;
use super::engine::{Flow, GameEngine, Parts, Stop};
use super::observer::GameEvent;
use crate::error::{Error, ErrorKind};
use crate::game::action::{Action, Question};
use crate::game::compiled::moves::{Move, Then};
use crate::game::payment::{Party, Payment};
use crate::game::sets::deed_set::Deeds;
use crate::game::state::cards::HeldCard;
use crate::game::state::ledger::{Awaited, Frame, RollPart, Walk};
use crate::game::state::task::Task;
use crate::ids::{ChoiceId, DeckId, DeedId, Seat, SquareId};
use crate::limits;
use crate::rules::{Alternative, Effect, Moment, Op, Payee, Rent, Surcharge, Throw};
use crate::turn::{self, Arrival, Event, EventSink, Next, Roll, Token, TokenEvent};

/// Receives the events of one step of a roll.
pub(super) struct RollSink<'e, 'a, P: Parts> {
    pub(super) engine: &'e mut GameEngine<'a, P>,
    pub(super) mover: Seat,
    pub(super) arrival: Arrival,
    /// The move that it has taken over.
    pub(super) walk: Option<(Walk, Roll)>,
}

impl<P: Parts> EventSink for RollSink<'_, '_, P> {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        let engine = &mut *self.engine;
        engine.notify(GameEvent::Rolled(event));
        (&mut self.arrival, &mut engine.game.state.turn.order).emit(event);
        let mover = Party::Seat(self.mover);
        match event {
            Event::Salary { laps, .. } if engine.is_scripted() => {
                engine.pay_salary(self.mover, laps, self.arrival.square)
            }
            Event::Salary { laps, each } => {
                engine.game.state.players[self.mover].has_lapped = true;
                let square = self.arrival.square.expect("salary follows a move");
                let salaries = engine.rules.salaries(laps, square);
                engine.charge(Party::Bank, mover, each.saturating_mul(salaries));
            }
            Event::Fined(amount) => engine.charge(mover, engine.rules.fee_recipient, amount),
            Event::Did(op) => engine.carry_out(self.mover, op),
            _ => {}
        }
    }

    #[inline(always)]
    fn walks(&mut self, from: SquareId, effect: &Effect, roll: Roll) -> bool {
        if self.engine.is_scripted() {
            self.walk = Walk::of(self.engine.rules, from, effect, roll.stride).map(|it| (it, roll));
        }
        P::SCRIPTS && self.walk.is_some()
    }

    fn tell(&mut self, seat: Seat, event: TokenEvent) {
        if let (TokenEvent::Displaced(square), false) = (event, seat == self.mover) {
            self.engine.game.state.players[seat].token.square = square;
        }
        self.engine.notify(GameEvent::Token { seat, event });
    }
}

impl<P: Parts> GameEngine<'_, P> {
    #[inline(always)]
    pub(super) fn throw(&mut self, seat: Seat) -> Flow {
        if self.is_scripted() {
            self.game.state.turn.drawn = 0;
            self.ledger().frames.push(Frame::Roll(RollPart::Start));
            return self.do_tasks();
        }
        if self.uses_speed_die(seat) {
            return self.throw_with_speed_die(seat);
        }
        let dice = self.hidden.chance.throw(self.rules, seat)?;
        self.notify(GameEvent::Threw { seat, dice });
        self.game.state.turn.throw_total = dice.total.unsigned_abs();
        self.game.state.turn.drawn = 0;
        let step = self.moves.of_throw(&self.game.state.players[seat].token, dice);
        match self.try_move(seat, step) {
            Some(&Then::Rest { deed, times }) => self.rest(seat, deed, times),
            Some(&Then::Draw { deck, row }) => self.draw_for_move(seat, deck, row),
            None => self.follow_throw(seat, dice),
        }
    }

    /// Makes a move of the table, unless there is none or the player cannot pay its fee.
    #[inline(always)]
    fn try_move<'m>(&mut self, seat: Seat, step: Option<&'m Move>) -> Option<&'m Then> {
        let step = step?;
        let player = &mut self.game.state.players[seat];
        let cash =
            (player.cash + i64::from(step.gain)).min(self.rules.max_cash) - i64::from(step.fee);
        if cash < self.rules.min_cash {
            return None;
        }
        self.game.state.bank = self.game.state.bank.wrapping_add(player.cash - cash);
        player.cash = cash;
        player.token = step.token;
        player.has_lapped |= step.laps;
        Some(&step.then)
    }

    #[inline(never)]
    fn draw_for_move(&mut self, seat: Seat, mut deck: DeckId, mut row: u16) -> Flow {
        while let Some(card) = self.take_card(seat, deck)? {
            match self.try_move(seat, self.moves.of_card(row, card)) {
                Some(&Then::Rest { deed, times }) => return self.rest(seat, deed, times),
                Some(&Then::Draw { deck: next, row: next_row }) => (deck, row) = (next, next_row),
                None => {
                    return self
                        .follow_card(Roll::default(), deck, card)
                        .and_then(|()| self.do_tasks());
                }
            }
        }
        Ok(())
    }

    /// Ends a move of the table, which meets a deed's rent so many times.
    #[inline(always)]
    fn rest(&mut self, seat: Seat, deed: DeedId, times: u16) -> Flow {
        let times = select_unpredictable(self.view().is_free_for(seat, deed), 0, times);
        let rent = self.game.property.rent(deed) * i64::from(times);
        self.visit(seat, (deed, times > 0), |_, _| Ok(rent))?;
        self.do_tasks()
    }

    /// Offers a deed for sale, or has its visitor pay the owner what `rent` works out.
    ///
    /// Whether a rent is due cannot be predicted. So a visit that is not due takes no branch of its
    /// own, and pays a rent of 0.
    #[inline(always)]
    fn visit(
        &mut self,
        seat: Seat,
        (deed, is_due): (DeedId, bool),
        rent: impl FnOnce(&mut Self, Seat) -> Flow<i64>,
    ) -> Flow {
        let property = &self.game.property;
        if select_unpredictable(property.sold.has(deed), false, is_due) {
            return self.offer_for_sale(deed);
        }
        let owner = property.owner_or(deed, seat);
        if self.view().forgoes_rent(owner) {
            return Ok(());
        }
        let amount = rent(self, owner)?;
        if self.view().spendable(seat) < amount {
            return self.settle_shortfall(Payment::rent(seat, owner, deed, amount));
        }
        self.transfer(Payment::rent(seat, owner, deed, amount));
        Ok(())
    }

    #[inline(never)]
    fn follow_throw(&mut self, seat: Seat, dice: Throw) -> Flow {
        self.move_by_dice(seat, dice)?;
        self.do_tasks()
    }

    #[inline(always)]
    pub(super) fn move_by_dice(&mut self, seat: Seat, dice: Throw) -> Flow {
        self.pay_bonus(seat, dice);
        match self.game.state.teams {
            None => self.move_by_throw(seat, dice),
            Some(_) => self.throw_for_team(dice),
        }
    }

    #[inline(always)]
    pub(super) fn pay_bonus(&mut self, seat: Seat, dice: Throw) {
        if let bonus @ 1.. = self.rules.bonus_for(dice) {
            self.charge(Party::Bank, Party::Seat(seat), bonus);
        }
    }

    #[inline(never)]
    pub(super) fn move_by_throw(&mut self, seat: Seat, dice: Throw) -> Flow {
        let rules = self.rules;
        self.note_start_of_move(seat);
        self.step(seat, |token, sink| turn::throw_after_jail_choice(rules, token, dice, sink))
    }

    pub(super) fn move_further(&mut self, seat: Seat, steps: u32) -> Flow {
        let rules = self.rules;
        let roll = self.further_roll();
        self.note_start_of_move(seat);
        self.step(seat, |token, sink| turn::move_further(rules, token, roll, steps, sink))
    }

    /// For a token that goes on after it has come to rest.
    fn further_roll(&self) -> Roll {
        Roll::after_throw(self.rules, self.game.state.turn.throw_total)
    }

    /// Has the interpreter take one step of a roll.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        seat: Seat,
        step: impl FnOnce(&mut Token, &mut RollSink<'_, '_, P>) -> Next,
    ) -> Flow {
        self.step_from(seat, Arrival::default(), step)
    }

    /// Has it take one for a token that has arrived already.
    #[inline(always)]
    pub(super) fn step_from(
        &mut self,
        seat: Seat,
        arrival: Arrival,
        step: impl FnOnce(&mut Token, &mut RollSink<'_, '_, P>) -> Next,
    ) -> Flow {
        let mut token = self.game.state.players[seat].token;
        let mut sink = RollSink { engine: self, mover: seat, arrival, walk: None };
        let next = step(&mut token, &mut sink);
        let RollSink { arrival, walk, .. } = sink;
        if self.is_scripted() {
            // Between two parts of a roll, even a prisoner or a held token may draw a card that moves it.
            if Some(token.square) != self.rules.jail.square {
                token.jail_attempt = 0;
            }
            token.turns_to_miss *= u16::from(!token.is_jailed());
            token.is_held &=
                token.square == self.game.state.players[seat].token.square && !token.is_jailed();
        }
        self.game.state.players[seat].token = token;
        if let (true, Some((walk, roll))) = (P::SCRIPTS, walk) {
            self.ledger().surcharge = arrival.announced;
            self.begin_walk(seat, walk, roll);
            return Ok(());
        }
        self.follow_up(next, arrival)
    }

    pub(super) fn draw(&mut self, deck: DeckId, roll: Roll) -> Flow {
        let rules = self.rules;
        if self.is_scripted() && !self.hidden.chance.is_ready(Awaited::Card(deck)) {
            self.game.state.tasks.push_front(Task::Draw { deck, roll });
            return Err(Stop::Paused);
        }
        match self.take_card(self.game.state.turn.mover, deck)? {
            Some(card) => self.follow_card(roll, deck, card),
            None => self.step(self.game.state.turn.mover, |token, sink| {
                turn::rest(rules, token, &roll, sink)
            }),
        }
    }

    /// Has the mover pick an option, unless they have had so many in this roll that they may be stalling.
    #[inline(never)]
    pub(super) fn pick(&mut self, choice: ChoiceId, roll: Roll) -> Flow {
        let rules = self.rules;
        let seat = self.game.state.turn.mover;
        let mut picked = 0;
        if self.game.state.turn.drawn < limits::CHOICES_PER_ROLL {
            self.game.state.turn.choice = (choice, roll);
            let question = Question::Pick { options: rules.choices[choice].len() as u32 };
            if let Action::Pick { option } =
                self.ask(seat, question, || Some(Task::Pick { choice, roll }))?
            {
                picked = option;
            }
            self.game.state.turn.drawn += 1;
        }
        self.step(seat, |token, sink| turn::choose(rules, token, roll, choice, picked, sink))
    }

    /// The next card, unless players hold them all.
    #[inline(always)]
    pub(super) fn take_card(&mut self, seat: Seat, deck: DeckId) -> Flow<Option<u32>> {
        self.game.state.turn.drawn += 1;
        if self.game.state.turn.drawn > limits::DRAWS_PER_ROLL {
            return Err(self.endless_roll().into());
        }
        let card = self.hidden.chance.draw(deck)?;
        if let Some(card) = card {
            self.game.state.cards.note_draw(deck, card);
            self.notify(GameEvent::Drew { seat, deck, card });
        }
        Ok(card)
    }

    #[cold]
    fn endless_roll(&self) -> Error {
        let square =
            self.rules.label(self.game.state.players[self.game.state.turn.mover].token.square);
        let message = format!("the token never comes to rest: it keeps drawing cards on {square}");
        Error::new(ErrorKind::Rules, message)
    }

    #[inline(never)]
    fn follow_card(&mut self, roll: Roll, deck: DeckId, card: u32) -> Flow {
        let rules = self.rules;
        let seat = self.game.state.turn.mover;
        self.hold_if_jail_card(HeldCard { holder: seat, deck, card });
        self.step(seat, |token, sink| turn::card(rules, token, roll, deck, card, sink))
    }

    #[inline(always)]
    pub(super) fn hold_if_jail_card(&mut self, card: HeldCard) {
        if self.rules.card(card.deck, card.card).effect.is_jail_card() {
            self.hidden.chance.withhold(card.deck, card.card);
            self.game.state.cards.hold(card);
        }
    }

    #[inline(always)]
    pub(super) fn follow_up(
        &mut self,
        next: Next,
        arrival @ Arrival { square, surcharge, .. }: Arrival,
    ) -> Flow {
        match (next, square) {
            (Next::Card(deck, roll), _) => self.queue(Task::Draw { deck, roll }),
            (Next::Choice(choice, roll), _) if self.is_scripted() => {
                self.begin_script(choice, roll, arrival)
            }
            (Next::Choice(choice, roll), _) => self.queue(Task::Pick { choice, roll }),
            // A token that another has moved off its square does not land there.
            (Next::Rest(rival), _) if self.rules.traits.tokens_interact && self.meet(rival) => {}
            (Next::Rest(_), Some(square)) if self.game.state.tasks.is_empty() => {
                self.land(square, surcharge)?
            }
            (Next::Rest(_), Some(square)) => self.queue(Task::Land { square, surcharge }),
            (Next::Rest(_), None) => {}
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn land(&mut self, square: SquareId, surcharge: Option<Surcharge>) -> Flow {
        self.notify(GameEvent::Landed { square, surcharge });
        let seat = self.game.state.turn.mover;
        let square = &self.rules.squares[square];
        if self.game.state.pot > 0 && square.is_parking {
            self.transfer(Payment::new(Party::Pot, Party::Seat(seat), self.game.state.pot));
        }
        if let Some(deed) = square.deed.filter(|_| self.is_scripted()) {
            return self.land_by_script(seat, deed, surcharge);
        }
        let Some(deed) = square.deed.filter(|&deed| !self.view().is_free_for(seat, deed)) else {
            return Ok(());
        };
        self.visit(seat, (deed, true), |engine, owner| engine.usual_rent(deed, owner, surcharge))
    }

    #[inline(always)]
    fn usual_rent(&mut self, deed: DeedId, owner: Seat, surcharge: Option<Surcharge>) -> Flow<i64> {
        match surcharge {
            None => Ok(self.view().rent(deed, self.game.state.turn.throw_total.into())),
            Some(surcharge) => self.rent_with_surcharge(deed, owner, surcharge),
        }
    }

    /// Under scripts a rent may be adjusted, and effects and cards come before it is paid.
    fn land_by_script(&mut self, seat: Seat, deed: DeedId, surcharge: Option<Surcharge>) -> Flow {
        let Some(owner) = self.game.property.owner(deed) else { return self.offer_for_sale(deed) };
        if owner == seat && self.rules.house_rules.build_on_landing {
            self.ledger().frames.push(Frame::OfferBuilding(deed));
        } else if !self.view().is_free_for(seat, deed) && !self.view().forgoes_rent(owner) {
            let usual = self.usual_rent(deed, owner, surcharge)?.min(limits::GAME_CASH);
            self.ledger().rent = self.view().rent_due([seat, owner], deed, usual);
            if self.ledger().rent > 0 {
                self.ledger().frames.push(Frame::PayRent(deed));
                self.begin_moment(Moment::BeforeRent);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn rent_with_surcharge(
        &mut self,
        deed: DeedId,
        owner: Seat,
        surcharge: Surcharge,
    ) -> Flow<i64> {
        let seat = self.game.state.turn.mover;
        Ok(match self.view().surcharged_rent(deed, owner, surcharge) {
            Rent::Flat(amount) => amount,
            Rent::TimesThrow(amount) => {
                amount.saturating_mul(self.game.state.turn.throw_total.into())
            }
            Rent::TimesFreshThrow(amount) => {
                let dice = self.hidden.chance.throw(self.rules, seat)?;
                self.notify(GameEvent::Threw { seat, dice });
                amount.saturating_mul(dice.total.abs().into())
            }
        })
    }

    /// Has the mover pay an amount, or do something else instead.
    pub(super) fn choose(&mut self, amount: i64, instead: Alternative) -> Flow {
        let seat = self.game.state.turn.mover;
        let alternative = self.view().cost_of(instead);
        self.game.state.turn.offered = instead;
        let task = Task::Choose { amount, instead };
        let action = self.ask(seat, Question::Choose { amount, alternative }, || Some(task))?;
        let amount = match (action, instead) {
            (Action::Alternative, Alternative::Draw(deck)) => {
                return self.draw(deck, self.further_roll());
            }
            (_, Alternative::Draw(_)) if self.rules.traits.tokens_interact => {
                self.meet(None);
                amount
            }
            (Action::Alternative, _) => alternative.unwrap_or(amount),
            _ => amount,
        };
        self.settle(Payment::new(Party::Seat(seat), self.rules.fee_recipient, amount))
    }

    /// Carries out an operation of a seat's, if it concerns money. Only the mover's can wait as a task.
    #[inline(never)]
    pub(super) fn carry_out(&mut self, seat: Seat, op: Op) {
        let (mover, count) = (Party::Seat(seat), self.game.state.players.count());
        let others = (1..count).map(|place| Party::Seat(seat.after(place, count)));
        let by_rank =
            |rank, amount, is_owed_by_mover| Task::PayByRank { rank, amount, is_owed_by_mover };
        match op {
            Op::Pay { amount, to } => match to {
                Payee::Bank => self.charge(mover, self.rules.fee_recipient, amount),
                Payee::EachPlayer => others.for_each(|other| self.charge(mover, other, amount)),
                Payee::Player(rank) => self.queue(by_rank(rank, amount, true)),
            },
            Op::Collect { amount, from } => match from {
                Payee::Bank => self.charge(Party::Bank, mover, amount),
                Payee::EachPlayer => others.for_each(|other| self.charge(other, mover, amount)),
                Payee::Player(rank) => self.queue(by_rank(rank, amount, false)),
            },
            Op::PayOr { amount, instead } => self.queue(Task::Choose { amount, instead }),
            Op::Repairs { house, hotel } => {
                let bill = self.view().repairs(seat, [house, hotel]);
                self.charge(mover, self.rules.fee_recipient, bill);
            }
            _ => {}
        }
    }
}
