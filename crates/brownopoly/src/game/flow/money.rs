//! Payments, debts and bankruptcy.

use super::chance::ChanceSource;
use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question};
use crate::game::payment::{Party, Payment};
use crate::game::sets::deed_set::Deeds;
use crate::game::state::Player;
use crate::game::state::task::Task;
use crate::ids::Seat;
use crate::limits::GAME_CASH;
use crate::rules::Rank;

impl<P: Parts> GameEngine<'_, P> {
    /// Leaves a task until those that are waiting have been done.
    #[inline(never)]
    pub(super) fn queue(&mut self, task: Task) {
        self.game.state.tasks.push_back(task);
    }

    /// Makes a payment now, or in its turn if others are waiting.
    #[inline(always)]
    pub(super) fn charge(&mut self, from: Party, to: Party, amount: i64) {
        let payment = Payment::new(from, to, amount);
        if self.game.state.tasks.is_empty() && self.can_make(&payment) {
            self.transfer(payment);
        } else {
            self.queue(Task::Pay(payment));
        }
    }

    /// Makes a payment that is due, or has its debtor raise the money or go bankrupt.
    #[inline(always)]
    pub(super) fn settle(&mut self, payment: Payment) -> Flow {
        if !self.can_make(&payment) {
            return self.settle_shortfall(payment);
        }
        self.transfer(payment);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn settle_shortfall(&mut self, mut payment: Payment) -> Flow {
        let Party::Seat(debtor) = payment.from else { return Ok(()) };
        if self.is_out(payment.from) || self.is_out(payment.to) {
            return Ok(());
        }
        if self.rules.money.min.is_some() {
            // Cash is held at the bound, so what cannot be paid is not owed.
            payment.amount = self.view().spendable(debtor);
        } else if !self.view().can_raise(debtor, payment.amount) {
            return self.bankrupt(debtor, payment);
        }
        // Selling and mortgaging leave the sum of cash and what can be raised as it is.
        while self.view().spendable(debtor) < payment.amount {
            // Unless a sale has changed what the other buildings fetch.
            if self.is_scripted() && !self.view().can_raise(debtor, payment.amount) {
                return self.bankrupt(debtor, payment);
            }
            let question = Question::Debt { amount: payment.amount };
            let action = self.ask(debtor, question, || Some(Task::Pay(payment)))?;
            self.raise_money(debtor, action);
        }
        self.transfer(payment);
        Ok(())
    }

    fn is_out(&self, party: Party) -> bool {
        matches!(party, Party::Seat(seat) if self.game.state.players[seat].is_out)
    }

    #[inline(always)]
    fn can_make(&self, payment: &Payment) -> bool {
        let has_it = match payment.from {
            Party::Seat(seat) => self.view().spendable(seat) >= payment.amount,
            Party::Bank | Party::Pot => true,
        };
        has_it && !self.is_out(payment.from) && !self.is_out(payment.to)
    }

    /// Moves cash that the payer has. Only the table of moves has a way of its own.
    #[inline(always)]
    pub(super) fn transfer(&mut self, payment: Payment) {
        let state = &mut self.game.state;
        let amount = payment.amount.min(GAME_CASH);
        let mut for_the_bank = 0;
        match payment.from {
            Party::Bank => for_the_bank -= amount,
            Party::Pot => state.pot -= amount,
            Party::Seat(seat) => state.players[seat].cash -= amount,
        }
        let (balance, most) = match payment.to {
            Party::Bank => (&mut 0, 0),
            Party::Pot => (&mut state.pot, GAME_CASH),
            Party::Seat(seat) => (&mut state.players[seat].cash, self.rules.max_cash),
        };
        let kept = amount.min(most - *balance);
        *balance += kept;
        state.bank = state.bank.wrapping_add(for_the_bank + amount - kept);
        self.notify(GameEvent::Paid(payment));
    }

    #[inline(always)]
    pub(super) fn pay_bank(&mut self, seat: Seat, amount: i64) {
        self.transfer(Payment::new(Party::Seat(seat), Party::Bank, amount));
    }

    #[inline(always)]
    pub(super) fn draw_from_bank(&mut self, seat: Seat, amount: i64) {
        self.transfer(Payment::new(Party::Bank, Party::Seat(seat), amount));
    }

    /// Has a seat pay the other player of a rank next, or get paid. Of equals it is the next to roll.
    #[inline(never)]
    pub(super) fn pay_by_rank(&mut self, own: Seat, (rank, amount): (Rank, i64), is_owed: bool) {
        let view = self.view();
        let other = view.state.others(own).min_by_key(|&seat| match rank {
            Rank::Richest => -view.wealth(seat),
            Rank::Poorest => view.wealth(seat),
        });
        let Some(other) = other else { return };
        let (from, to) = if is_owed { (own, other) } else { (other, own) };
        self.game.state.tasks.push_front(Task::Pay(Payment::new(
            Party::Seat(from),
            Party::Seat(to),
            amount,
        )));
    }

    /// Sells or mortgages.
    #[inline(always)]
    pub(super) fn raise_money(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Mortgage { square } => self.mortgage(seat, self.rules.deed_on(square)),
            Action::Sell { square } => self.sell(seat, self.rules.deed_on(square)),
            Action::SellAll { square } => self.sell_all(seat, self.rules.deed_on(square)),
            _ => unreachable!("no other action leaves its question open"),
        }
    }

    #[inline(never)]
    fn bankrupt(&mut self, debtor: Seat, debt: Payment) -> Flow {
        while let Some(street) =
            self.game.property.of(debtor).and(self.game.property.above(0)).first()
        {
            self.sell_down_to(debtor, street, 0);
        }
        self.transfer(Payment { amount: self.view().spendable(debtor), ..debt });
        self.game.state.players[debtor].token.jail_attempt = 0;
        self.game.state.players[debtor].token.is_held = false;
        self.game.state.players.put_out(debtor);
        self.withdraw_team(debtor);
        self.notify(GameEvent::Bankrupt { seat: debtor });
        let heir = debt.to.seat();
        match heir {
            Some(heir) => self.bequeath(debtor, heir),
            None => self.forfeit_to_bank(debtor),
        }
        self.game.state.players[debtor].manages_at = Player::NEVER;
        while let Some(at) =
            self.game.state.cards.held.iter().position(|card| card.holder == debtor)
        {
            match heir {
                Some(heir) => self.game.state.cards.held[at].holder = heir,
                None => self.return_jail_card(at),
            }
        }
        while let (true, Some(card)) = (P::SCRIPTS, { self.game.state.cards.hand(debtor).next() }) {
            self.put_back(card);
        }
        self.after_bankruptcy()
    }

    pub(super) fn return_jail_card(&mut self, at: usize) {
        let card = self.game.state.cards.put_back(at);
        self.hidden.chance.put_back(card.deck, card.card);
    }
}
