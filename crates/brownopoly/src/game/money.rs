//! Payments, debts, mortgages that change hands, and bankruptcy.

use super::action::Question;
use super::engine::Engine;
use super::fate::{Fate, Happening, Watcher};
use super::table::{Ending, Table, Title};
use super::task::{Lot, Party, Payment, Task};

/// No purse and no payment passes this, so that no sum of two can overflow.
pub(super) const MOST_CASH: i64 = 1 << 61;

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    /// Makes a payment now, or in its turn if others are waiting.
    #[inline(always)]
    pub(super) fn charge(&mut self, from: Party, to: Party, amount: i64) {
        let payment = Payment { from, to, amount, rent_of: None };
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
            self.fall_short(payment)
        }
    }

    fn fall_short(&mut self, payment: Payment) {
        let Party::Seat(debtor) = payment.from else { return };
        let (debtor, table) = (usize::from(debtor), &*self.table);
        if table.is_out(payment.from) || table.is_out(payment.to) {
            return;
        }
        if self.rules.money.min.is_some() {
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
        let (table, amount) = (&mut *self.table, payment.amount.min(MOST_CASH));
        match payment.from {
            Party::Bank => table.bank -= i128::from(amount),
            Party::Pot => table.pot -= amount,
            Party::Seat(seat) => table.players[usize::from(seat)].cash -= amount,
        }
        let (purse, most) = match payment.to {
            Party::Bank => (&mut 0, 0),
            Party::Pot => (&mut table.pot, MOST_CASH),
            Party::Seat(seat) => (
                &mut table.players[usize::from(seat)].cash,
                self.rules.money.max.unwrap_or(MOST_CASH),
            ),
        };
        let kept = amount.min(most - *purse);
        *purse += kept;
        table.bank += i128::from(amount - kept);
        self.tell(Happening::Paid(payment));
    }

    pub(super) fn pay_bank(&mut self, seat: usize, amount: i64) {
        self.transfer(Payment { from: Party::of(seat), to: Party::Bank, amount, rent_of: None });
    }

    pub(super) fn draw_from_bank(&mut self, seat: usize, amount: i64) {
        self.transfer(Payment { from: Party::Bank, to: Party::of(seat), amount, rent_of: None });
    }

    pub(super) fn set_mortgage(&mut self, seat: usize, number: u32, is_mortgaged: bool) {
        let deed = &self.rules.deeds[number as usize];
        self.table.retitle(number, Title { is_mortgaged, ..self.table.titles[number as usize] });
        if is_mortgaged {
            self.draw_from_bank(seat, deed.mortgage())
        } else {
            self.pay_bank(seat, deed.cost_to_lift())
        }
    }

    /// Gives a bare deed a new owner, who then has to deal with any mortgage on it.
    pub(super) fn hand_over(&mut self, deed: u32, seat: usize) {
        let title = Title { owner: Some(seat as u8), ..self.table.titles[deed as usize] };
        self.table.retitle(deed, title);
        self.tell(Happening::Acquired { seat, deed });
        if title.is_mortgaged {
            self.table.tasks.push_front(Task::TakeOver { seat: seat as u8, deed });
        }
    }

    pub(super) fn take_over(&mut self, seat: usize, number: u32) {
        let deed = &self.rules.deeds[number as usize];
        if !self.table.titles[number as usize].is_of(seat) {
            return;
        }
        if self.table.spendable(seat) >= deed.cost_to_lift() {
            let task = Task::TakeOver { seat: seat as u8, deed: number };
            self.ask(seat, Question::TakeOver { square: deed.square as usize }, task);
        } else {
            self.pay_interest(seat, number);
        }
    }

    pub(super) fn pay_interest(&mut self, seat: usize, deed: u32) {
        let amount = self.rules.deeds[deed as usize].interest();
        self.table.tasks.push_front(Task::Pay(Payment {
            from: Party::of(seat),
            to: Party::Bank,
            amount,
            rent_of: None,
        }));
    }

    fn bankrupt(&mut self, debtor: usize, debt: Payment) {
        for at in 0..self.table.players[debtor].deeds.len() {
            self.lower(debtor, self.table.players[debtor].deeds[at], 0);
        }
        self.transfer(Payment { amount: self.table.spendable(debtor), ..debt });
        let player = &mut self.table.players[debtor];
        (player.is_out, player.token.attempt) = (true, 0);
        self.table.players_left -= 1;
        self.tell(Happening::Bankrupt { seat: debtor });
        let heir = if let Party::Seat(seat) = debt.to { Some(usize::from(seat)) } else { None };
        // Backwards, since each task goes in front of the one before.
        while let Some(&deed) = self.table.players[debtor].deeds.last() {
            match heir {
                Some(heir) => self.hand_over(deed, heir),
                None => {
                    self.table.retitle(deed, Title::default());
                    self.open_auction(Lot::Deed(deed), u8::MAX);
                }
            }
        }
        while let Some(at) = self.table.jail_cards.iter().position(|card| card.holder == debtor) {
            match heir {
                Some(heir) => self.table.jail_cards[at].holder = heir,
                None => self.return_jail_card(at),
            }
        }
        self.table.players[debtor].wakes_at = i64::MAX;
        let mut left = self.table.players.iter().enumerate().filter(|(_, player)| !player.is_out);
        if let (Some((winner, _)), None) = (left.next(), left.next()) {
            self.table.ending = Some(Ending::Winner(winner));
        }
    }

    pub(super) fn return_jail_card(&mut self, at: usize) {
        let card = self.table.jail_cards.remove(at);
        self.fate.dealer().put_back(card.deck, card.card);
    }
}

impl Table {
    #[inline(always)]
    fn is_out(&self, party: Party) -> bool {
        matches!(party, Party::Seat(seat) if self.players[usize::from(seat)].is_out)
    }

    #[inline(always)]
    fn can_make(&self, payment: &Payment) -> bool {
        let has_it = match payment.from {
            Party::Seat(seat) => self.spendable(seat.into()) >= payment.amount,
            Party::Bank | Party::Pot => true,
        };
        has_it && !self.is_out(payment.from) && !self.is_out(payment.to)
    }

    /// Whether selling every building and mortgaging every deed would put so much in hand.
    fn can_raise(&self, seat: usize, amount: i64) -> bool {
        let mut cash = self.players[seat].cash;
        // A debt above the bound on cash can never be in hand.
        amount <= self.rules.money.max.unwrap_or(MOST_CASH)
            && self.deeds_of(seat).any(|(_, deed, title)| {
                let resale = self.rules.groups[deed.group as usize].resale();
                cash += i64::from(title.level) * resale
                    + i64::from(!title.is_mortgaged) * deed.mortgage();
                cash >= amount
            })
    }
}
