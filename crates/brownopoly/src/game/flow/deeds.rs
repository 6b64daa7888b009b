//! Buying, trading and mortgaging deeds.

use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question, Trade};
use crate::game::payment::{Party, Payment};
use crate::game::sets::deed_set::{DeedSet, Deeds};
use crate::game::state::Player;
use crate::game::state::task::{Auction, Task};
use crate::ids::{DeedId, Seat};

impl<P: Parts> GameEngine<'_, P> {
    /// Offers the mover a deed of the bank's, and auctions it if they decline.
    #[inline(never)]
    pub(super) fn offer_for_sale(&mut self, id: DeedId) -> Flow {
        let seat = self.game.state.turn.mover;
        if !self.view().may_buy(seat) {
            return Ok(());
        }
        let deed = self.rules.deed(id);
        if self.rules.house_rules.must_buy {
            return self.force_sale(seat, id);
        }
        let question = Question::Buy { square: deed.square.index() };
        loop {
            match self.ask(seat, question, || Some(Task::Sale { deed: id }))? {
                Action::Buy => {
                    self.pay_bank(seat, self.view().price(seat, id));
                    self.hand_over(id, seat);
                    return Ok(());
                }
                Action::Decline if self.rules.house_rules.no_auctions => return Ok(()),
                Action::Decline => return self.auction(Auction::of_deed(id)),
                action => self.raise_money(seat, action),
            }
        }
    }

    /// The price is a debt like any other. Where nobody goes bankrupt, one who cannot pay gets nothing.
    #[inline(never)]
    fn force_sale(&mut self, seat: Seat, deed: DeedId) -> Flow {
        let price = self.view().price(seat, deed);
        if self.rules.money.min.is_some() && self.view().spendable(seat) < price {
            return Ok(());
        }
        self.game.state.tasks.push_front(Task::Receive { deed });
        self.settle(Payment::new(Party::Seat(seat), Party::Bank, price))
    }

    /// Gives a bare deed a new owner, who then has to deal with any mortgage on it.
    #[inline(never)]
    pub(super) fn hand_over(&mut self, deed: DeedId, seat: Seat) {
        self.game.property.set_owner(self.rules, deed, Some(seat));
        self.note_new_owner(deed, Some(seat));
        self.game.state.players[seat].manages_at = Player::AT_ONCE;
        let completes_group = self.game.property.in_whole_group.has(deed);
        self.notify(GameEvent::Acquired { seat, deed, completes_group });
        if self.game.property.mortgaged.has(deed) {
            self.game.state.tasks.push_front(Task::TakeOver { seat, deed });
        }
    }

    /// Gives a deed to a player or to the bank, by an effect. Buildings that cannot go along are sold first.
    pub(super) fn reassign(&mut self, deed: DeedId, to: Option<Seat>) {
        let builds_alone = self.rules.house_rules.build_on_landing;
        match self.game.property.owner(deed) {
            Some(owner) if !builds_alone => self.sell_all(owner, deed),
            Some(owner) if to.is_none() => self.sell_down_to(owner, deed, 0),
            _ => {}
        }
        match to {
            Some(seat) => self.hand_over(deed, seat),
            None => self.return_to_bank(deed),
        }
    }

    #[inline(always)]
    fn return_to_bank(&mut self, deed: DeedId) {
        self.game.property.set_mortgage(self.rules, deed, false);
        self.game.property.set_owner(self.rules, deed, None);
        self.note_new_owner(deed, None);
    }

    /// Gives all of a bankrupt's deeds to their creditor.
    pub(super) fn bequeath(&mut self, debtor: Seat, heir: Seat) {
        let mut deeds = self.game.property.bequeath(self.rules, debtor, heir);
        let rules = self.rules;
        for deed in deeds.one_of_each(|deed| &rules.deed(deed).members) {
            self.note_new_owner(deed, Some(heir));
            self.game.state.players[heir].manages_at = Player::AT_ONCE;
        }
        // Backwards, since each task goes in front of the one before.
        while let Some(deed) = deeds.last() {
            deeds.set(deed, false);
            self.notify(GameEvent::Forfeited(deed));
            let completes_group = self.game.property.in_whole_group.has(deed);
            self.notify(GameEvent::Acquired { seat: heir, deed, completes_group });
            if self.game.property.mortgaged.has(deed) {
                self.game.state.tasks.push_front(Task::TakeOver { seat: heir, deed });
            }
        }
    }

    #[inline(never)]
    pub(super) fn forfeit_to_bank(&mut self, debtor: Seat) {
        while let Some(deed) = self.game.property.of(debtor).last() {
            self.notify(GameEvent::Forfeited(deed));
            self.return_to_bank(deed);
            if !self.rules.house_rules.no_auctions {
                self.game.state.tasks.push_front(Task::Auction(Auction::of_deed(deed)));
            }
        }
    }

    /// Those who share a sold-out group are asked to manage again, since they may now want to trade.
    #[inline(always)]
    fn note_new_owner(&mut self, deed: DeedId, owner: Option<Seat>) {
        self.game.state.note_new_owner(deed, owner);
        let group = &self.rules.deed(deed).members;
        let property = &self.game.property;
        let is_sold_out = property.in_sold_out_group.has(deed);
        self.game.state.players.wake(|seat| is_sold_out & property.of(seat).has_any(group));
    }

    #[inline(always)]
    pub(super) fn mortgage(&mut self, seat: Seat, deed: DeedId) {
        self.game.property.set_mortgage(self.rules, deed, true);
        self.game.state.players[seat].manages_at = Player::AT_ONCE;
        self.draw_from_bank(seat, self.rules.deed(deed).mortgage);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, seat: Seat, deed: DeedId) {
        self.game.property.set_mortgage(self.rules, deed, false);
        self.game.state.players[seat].manages_at = Player::AT_ONCE;
        self.pay_bank(seat, self.rules.deed(deed).cost_to_lift);
    }

    /// Has the new owner of a mortgaged deed lift the mortgage or pay its interest.
    #[inline(always)]
    pub(super) fn take_over(&mut self, seat: Seat, id: DeedId) -> Flow {
        let deed = self.rules.deed(id);
        if !self.game.property.of(seat).has(id) {
            return Ok(());
        }
        if self.view().spendable(seat) >= deed.cost_to_lift {
            let question = Question::TakeOver { square: deed.square.index() };
            let task = Task::TakeOver { seat, deed: id };
            if matches!(self.ask(seat, question, || Some(task))?, Action::Lift { .. }) {
                self.lift(seat, id);
                return Ok(());
            }
        }
        self.settle(Payment::new(Party::Seat(seat), Party::Bank, deed.interest))
    }

    /// Puts the offer that is waiting to the other player.
    #[inline(never)]
    pub(super) fn answer_offer(&mut self) -> Flow {
        let partner = self.game.state.offer.as_ref().expect("an offer is waiting").1.to;
        let action = self.ask(Seat::new(partner), Question::Trade, || Some(Task::Answer))?;
        if let (Some((proposer, trade)), Action::Accept) = (self.game.state.offer.take(), action) {
            self.exchange(proposer, &trade);
        }
        Ok(())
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
                self.hand_over(self.rules.deed_on(square), to);
            }
            let cards = self.game.state.cards.held.iter_mut().filter(|card| card.holder == from);
            cards.take(bundle.jail_cards).for_each(|card| card.holder = to);
        }
    }
}
