//! Payments, debts, mortgages that change hands, and bankruptcy.

use super::action::Question;
use super::chance::ChanceSource;
use super::engine::GameEngine;
use super::observer::{GameEvent, GameObserver};
use super::table::{DeedState, Ending, Table};
use super::task::{Lot, Party, Payment, SeatSet, Task};
use crate::ids::{DeedId, Seat};

use crate::limits::GAME_CASH;

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    /// Makes a payment now, or in its turn if others are waiting.
    #[inline(always)]
    pub(super) fn charge(&mut self, from: Party, to: Party, amount: i64) {
        let payment = Payment::new(from, to, amount);
        if self.table.tasks.is_empty() && self.table.can_make(&payment) {
            self.transfer(payment);
        } else {
            self.table.tasks.push_back(Task::Pay(payment));
        }
    }

    /// Makes a payment that is due, or has its debtor raise the money or go bankrupt.
    #[inline(always)]
    pub(super) fn settle(&mut self, payment: Payment) {
        if self.table.can_make(&payment) {
            self.transfer(payment)
        } else {
            self.settle_shortfall(payment)
        }
    }

    fn settle_shortfall(&mut self, payment: Payment) {
        let Party::Seat(debtor) = payment.from else { return };

        let table = &*self.table;
        if table.is_out(payment.from) || table.is_out(payment.to) {
            return;
        }
        if self.rules.money().min.is_some() {
            // Cash is held at the bound, so what cannot be paid is not owed.
            self.transfer(Payment { amount: table.spendable(debtor), ..payment });
        } else if table.can_raise(debtor, payment.amount) {
            self.ask(debtor, Question::Debt { amount: payment.amount }, Task::Pay(payment));
        } else {
            self.bankrupt(debtor, payment);
        }
    }

    /// The only place where cash moves. The payer has it.
    #[inline(always)]
    pub(super) fn transfer(&mut self, payment: Payment) {
        let table = &mut *self.table;
        let amount = payment.amount.min(GAME_CASH);
        match payment.from {
            Party::Bank => table.bank -= i128::from(amount),
            Party::Pot => table.pot -= amount,
            Party::Seat(seat) => table.players[seat].cash -= amount,
        }
        let (balance, most) = match payment.to {
            Party::Bank => (&mut 0, 0),
            Party::Pot => (&mut table.pot, GAME_CASH),
            Party::Seat(seat) => {
                (&mut table.players[seat].cash, self.rules.money().max.unwrap_or(GAME_CASH))
            }
        };
        let kept = amount.min(most - *balance);
        *balance += kept;
        table.bank += i128::from(amount - kept);
        self.notify(GameEvent::Paid(payment));
    }

    pub(super) fn pay_bank(&mut self, seat: Seat, amount: i64) {
        self.transfer(Payment::new(Party::Seat(seat), Party::Bank, amount));
    }

    pub(super) fn draw_from_bank(&mut self, seat: Seat, amount: i64) {
        self.transfer(Payment::new(Party::Bank, Party::Seat(seat), amount));
    }

    pub(super) fn set_mortgage(&mut self, seat: Seat, id: DeedId, is_mortgaged: bool) {
        let deed = &self.rules.deeds()[id];
        self.table.set_deed_state(id, DeedState { is_mortgaged, ..self.table.deed_states[id] });
        if is_mortgaged {
            self.draw_from_bank(seat, deed.mortgage())
        } else {
            self.pay_bank(seat, deed.cost_to_lift())
        }
    }

    /// Gives a bare deed a new owner, who then has to deal with any mortgage on it.
    pub(super) fn hand_over(&mut self, deed: DeedId, seat: Seat) {
        let state = DeedState { owner: Some(seat), ..self.table.deed_states[deed] };
        self.table.set_deed_state(deed, state);
        self.notify(GameEvent::Acquired { seat, deed });
        if state.is_mortgaged {
            self.table.tasks.push_front(Task::TakeOver { seat, deed });
        }
    }

    pub(super) fn take_over(&mut self, seat: Seat, id: DeedId) {
        let deed = &self.rules.deeds()[id];
        if !self.table.deed_states[id].is_of(seat) {
            return;
        }
        if self.table.spendable(seat) >= deed.cost_to_lift() {
            let task = Task::TakeOver { seat, deed: id };
            self.ask(seat, Question::TakeOver { square: deed.square.index() }, task);
        } else {
            self.pay_interest(seat, id);
        }
    }

    pub(super) fn pay_interest(&mut self, seat: Seat, deed: DeedId) {
        let amount = self.rules.deeds()[deed].interest();
        self.table.tasks.push_front(Task::Pay(Payment::new(
            Party::Seat(seat),
            Party::Bank,
            amount,
        )));
    }

    fn bankrupt(&mut self, debtor: Seat, debt: Payment) {
        for at in 0..self.table.players[debtor].deeds.len() {
            self.sell_down_to(debtor, self.table.players[debtor].deeds[at], 0);
        }
        self.transfer(Payment { amount: self.table.spendable(debtor), ..debt });
        let player = &mut self.table.players[debtor];
        player.is_out = true;
        player.token.jail_attempt = 0;
        self.table.players_left -= 1;
        self.notify(GameEvent::Bankrupt { seat: debtor });
        let heir = if let Party::Seat(seat) = debt.to { Some(seat) } else { None };
        // Backwards, since each task goes in front of the one before.
        while let Some(&deed) = self.table.players[debtor].deeds.last() {
            match heir {
                Some(heir) => self.hand_over(deed, heir),
                None => {
                    self.table.set_deed_state(deed, DeedState::default());
                    self.open_auction(Lot::Deed(deed), SeatSet::ALL);
                }
            }
        }
        while let Some(at) = self.table.jail_cards.iter().position(|card| card.holder == debtor) {
            match heir {
                Some(heir) => self.table.jail_cards[at].holder = heir,
                None => self.return_jail_card(at),
            }
        }
        self.table.players[debtor].manages_at = i64::MAX;
        let mut left = self.table.players.iter().enumerate().filter(|(_, player)| !player.is_out);
        if let (Some((winner, _)), None) = (left.next(), left.next()) {
            self.table.ending = Some(Ending::Winner(winner));
        }
    }

    pub(super) fn return_jail_card(&mut self, at: usize) {
        let card = self.table.jail_cards.remove(at);
        self.chance.decks().put_back(card.deck, card.card);
    }
}

impl Table {
    #[inline(always)]
    fn is_out(&self, party: Party) -> bool {
        matches!(party, Party::Seat(seat) if self.players[seat].is_out)
    }

    #[inline(always)]
    fn can_make(&self, payment: &Payment) -> bool {
        let has_it = match payment.from {
            Party::Seat(seat) => self.spendable(seat) >= payment.amount,
            Party::Bank | Party::Pot => true,
        };
        has_it && !self.is_out(payment.from) && !self.is_out(payment.to)
    }

    /// Whether selling every building and mortgaging every deed would put so much in hand.
    fn can_raise(&self, seat: Seat, amount: i64) -> bool {
        let mut cash = self.players[seat].cash;
        // A debt above the bound on cash can never be in hand.
        amount <= self.rules.money().max.unwrap_or(GAME_CASH)
            && self.deeds_of(seat).any(|(_, deed, state)| {
                let resale = self.rules.groups()[deed.group].resale();
                cash += i64::from(state.level) * resale
                    + i64::from(!state.is_mortgaged) * deed.mortgage();
                cash >= amount
            })
    }
}
