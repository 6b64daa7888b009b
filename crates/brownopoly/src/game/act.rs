//! Carries out a player's action.

use super::action::{Action, Decision, Question, Trade};
use super::auction::NO_BID;
use super::chance::ChanceSource;
use super::engine::GameEngine;
use super::observer::{GameEvent, GameObserver};
use super::table::Table;
use super::task::{Lot, Party, Payment, Phase, SeatSet, Task};
use crate::error::{Error, Result};
use crate::ids::Seat;
use crate::rules::GameEffect;
use crate::text::as_json;
use crate::turn::{self, Event, Release};

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    /// Checks an action, carries it out and plays on. An illegal one changes nothing.
    pub(crate) fn act(&mut self, action: &Action) -> Result<()> {
        let decision = self.table.check(action)?;
        let seat = Seat::new(decision.seat);
        self.notify(GameEvent::Acted { seat, action });
        match (decision.question, action) {
            (Question::Manage, _) => self.manage(seat, action),
            (Question::Jail, _) => self.leave_jail(seat, action),
            // Raising money leaves the question open.
            (_, Action::Sell { .. } | Action::SellAll { .. } | Action::Mortgage { .. }) => {
                self.raise_money(seat, action)
            }
            _ => self.answer(seat, action),
        }
        self.advance()
    }

    fn manage(&mut self, seat: Seat, action: &Action) {
        let is_done = matches!(action, Action::Done | Action::Wait { .. });
        if let Phase::Between { asked, actions } = &mut self.table.phase {
            if is_done {
                *asked += 1;
                *actions = 0;
            } else {
                *actions += 1;
            }
        }
        self.table.players[seat].manages_at =
            if let Action::Wait { cash } = *action { cash } else { i64::MIN };
        match action {
            &Action::Build { square } => self.ask_to_build(seat, self.table.deed_on(square)),
            &Action::Lift { square } => self.set_mortgage(seat, self.table.deed_on(square), false),
            Action::Offer(trade) => {
                self.table.offer = Some((seat, (**trade).clone()));
                self.table.tasks.push_front(Task::Answer);
            }
            _ => self.raise_money(seat, action),
        }
    }

    fn raise_money(&mut self, seat: Seat, action: &Action) {
        match *action {
            Action::Sell { square } => self.sell(seat, self.table.deed_on(square)),
            Action::SellAll { square } => {
                for &deed in &self.rules.group_of(self.table.deed_on(square)).deeds {
                    self.sell_down_to(seat, deed, 0);
                }
            }
            Action::Mortgage { square } => {
                self.set_mortgage(seat, self.table.deed_on(square), true)
            }
            _ => {}
        }
    }

    fn leave_jail(&mut self, seat: Seat, action: &Action) {
        let how = match action {
            Action::PayFine => {
                self.charge(Party::Seat(seat), self.fee_recipient(), self.rules.jail().fine);
                Release::Fine
            }
            Action::UseCard => {
                let held = self.table.jail_cards.iter().position(|card| card.holder == seat);
                self.return_jail_card(held.expect("the action was checked"));
                Release::Card
            }
            _ => return,
        };
        turn::release(self.rules, &mut self.table.players[seat].token, how, &mut ());
        self.notify(GameEvent::Rolled(Event::Released(how)));
    }

    /// Answers the task that asked.
    fn answer(&mut self, seat: Seat, action: &Action) {
        let task = self.table.tasks.pop_front().expect("a task asked");

        match (task, action) {
            (Task::Sale { deed }, Action::Buy) => {
                self.pay_bank(seat, self.rules.deeds()[deed].price);
                self.hand_over(deed, seat);
            }
            (Task::Sale { deed }, _) => self.open_auction(Lot::Deed(deed), SeatSet::ALL),
            (Task::Auction { lot, to_ask }, _) => {
                self.bids[seat.index()] =
                    if let Action::Bid { amount } = *action { amount } else { NO_BID };
                self.table.tasks.push_front(Task::Auction { lot, to_ask: to_ask.without(seat) });
            }
            (Task::Poll { deed, builder, to_ask, wanting, wanted }, &Action::Want { count }) => {
                // The player who asked to build wants at least that one.
                let count = if seat == builder { count.max(1) } else { count };
                let wanting = if count > 0 { wanting.with(seat) } else { wanting };
                let to_ask = to_ask.without(seat);
                self.table.tasks.push_front(Task::Poll {
                    deed,
                    builder,
                    to_ask,
                    wanting,
                    wanted: wanted + count,
                });
            }
            (Task::Place { price, .. }, &Action::Build { square }) => {
                self.build(seat, self.table.deed_on(square), price)
            }
            (Task::TakeOver { deed, .. }, Action::Lift { .. }) => {
                self.set_mortgage(seat, deed, false)
            }
            (Task::TakeOver { deed, .. }, _) => self.pay_interest(seat, deed),
            (Task::Choose { game_effect: GameEffect::OrDraw(deck), .. }, Action::Alternative) => {
                self.table.tasks.push_front(Task::Draw { deck });
            }
            (Task::Choose { amount, game_effect }, _) => {
                let amount = self
                    .table
                    .alternative(game_effect)
                    .filter(|_| *action == Action::Alternative)
                    .unwrap_or(amount);
                let payment = Payment::new(Party::Seat(seat), self.fee_recipient(), amount);
                self.table.tasks.push_front(Task::Pay(payment));
            }
            (Task::Answer, _) => {
                let (proposer, trade) = self.table.offer.take().expect("an offer is waiting");
                if *action == Action::Accept {
                    self.exchange(proposer, &trade);
                }
            }
            _ => unreachable!("the action was checked against the task's question"),
        }
    }

    fn exchange(&mut self, proposer: Seat, trade: &Trade) {
        let partner = Seat::new(trade.to);
        // Only the difference in cash moves, so that a bound on cash cannot take any on the way.
        let net = trade.give.cash - trade.take.cash;
        let (payer, payee) = if net < 0 { (partner, proposer) } else { (proposer, partner) };
        self.transfer(Payment::new(Party::Seat(payer), Party::Seat(payee), net.abs()));
        for (from, to, bundle) in
            [(proposer, partner, &trade.give), (partner, proposer, &trade.take)]
        {
            for &square in &bundle.squares {
                self.hand_over(self.table.deed_on(square), to);
            }
            let cards = self.table.jail_cards.iter_mut().filter(|card| card.holder == from);
            cards.take(bundle.jail_cards).for_each(|card| card.holder = to);
        }
    }
}

impl Table {
    /// The decision that an action answers, if it is legal.
    #[inline]
    pub(crate) fn check(&self, action: &Action) -> Result<Decision> {
        let decision = self.decision.ok_or_else(|| Error::input("the game is over"))?;
        self.allows(decision, action).map_err(|why| illegal(decision, action, why))?;
        Ok(decision)
    }
}

#[cold]
fn illegal(decision: Decision, action: &Action, why: &str) -> Error {
    Error::input(format!(
        "player {} may not answer {} with {}: {why}",
        decision.seat + 1,
        as_json(&decision.question),
        as_json(action)
    ))
}
