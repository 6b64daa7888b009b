//! Carries out a player's action.

use super::action::{Action, Bundle, Decision, Question};
use super::auction::NO_BID;
use super::engine::Engine;
use super::fate::{Fate, Happening, Watcher};
use super::table::Table;
use super::task::{Lot, Party, Payment, Phase, Seats, Task};
use crate::error::{Error, Result};
use crate::rules::Deal;
use crate::text::as_json;
use crate::turn::{self, Event, Release};

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    /// Checks an action, carries it out and plays on. An illegal one changes nothing.
    pub(crate) fn act(&mut self, action: &Action) -> Result<()> {
        let decision = self.table.check(action)?;
        self.tell(Happening::Acted { seat: decision.seat, action });
        match (decision.question, action) {
            (Question::Manage, _) => self.manage(decision.seat, action),
            (Question::Jail, _) => self.leave_jail(decision.seat, action),
            // Raising money leaves the question open.
            (_, Action::Sell { .. } | Action::SellAll { .. } | Action::Mortgage { .. }) => {
                self.raise(decision.seat, action)
            }
            _ => self.answer(decision.seat, action),
        }
        self.advance()
    }

    fn manage(&mut self, seat: usize, action: &Action) {
        let is_done = matches!(action, Action::Done | Action::Wait { .. });
        if let Phase::Between { asked, actions } = &mut self.table.phase {
            (*asked, *actions) = if is_done { (*asked + 1, 0) } else { (*asked, *actions + 1) };
        }
        self.table.players[seat].wakes_at =
            if let Action::Wait { cash } = *action { cash } else { i64::MIN };
        match action {
            &Action::Build { square } => self.ask_to_build(seat, self.table.deed_on(square)),
            &Action::Lift { square } => self.set_mortgage(seat, self.table.deed_on(square), false),
            Action::Offer(trade) => {
                self.table.offer = Some((seat, (**trade).clone()));
                self.table.tasks.push_front(Task::Answer);
            }
            _ => self.raise(seat, action),
        }
    }

    fn raise(&mut self, seat: usize, action: &Action) {
        match *action {
            Action::Sell { square } => self.sell(seat, self.table.deed_on(square)),
            Action::SellAll { square } => {
                let group =
                    &self.rules.groups[self.table.group_of(self.table.deed_on(square)).0 as usize];
                group.deeds.iter().for_each(|&deed| self.lower(seat, deed, 0));
            }
            Action::Mortgage { square } => {
                self.set_mortgage(seat, self.table.deed_on(square), true)
            }
            _ => {}
        }
    }

    fn leave_jail(&mut self, seat: usize, action: &Action) {
        let how = match action {
            Action::PayFine => {
                self.charge(Party::of(seat), self.taxman(), self.rules.jail.fine);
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
        self.tell(Happening::Rolled(Event::Released(how)));
    }

    /// Answers the task that asked.
    fn answer(&mut self, seat: usize, action: &Action) {
        let task = self.table.tasks.pop_front().expect("a task asked");
        let me: Seats = 1 << seat;
        match (task, action) {
            (Task::Sale { deed }, Action::Buy) => {
                self.pay_bank(seat, self.rules.deeds[deed as usize].price);
                self.hand_over(deed, seat);
            }
            (Task::Sale { deed }, _) => self.open_auction(Lot::Deed(deed), Seats::MAX),
            (Task::Auction { lot, to_ask }, _) => {
                self.bids[seat] =
                    if let Action::Bid { amount } = *action { amount } else { NO_BID };
                self.table.tasks.push_front(Task::Auction { lot, to_ask: to_ask & !me });
            }
            (Task::Poll { deed, builder, to_ask, wanting, wanted }, &Action::Want { count }) => {
                let count = count.max((usize::from(builder) == seat).into());
                let (to_ask, wanting) =
                    (to_ask & !me, if count > 0 { wanting | me } else { wanting });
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
            (Task::Choose { deal: Deal::OrDraw(deck), .. }, Action::Alternative) => {
                self.table.tasks.push_front(Task::Draw { deck });
            }
            (Task::Choose { amount, deal }, _) => {
                let amount = self
                    .table
                    .alternative(deal)
                    .filter(|_| *action == Action::Alternative)
                    .unwrap_or(amount);
                let payment =
                    Payment { from: Party::of(seat), to: self.taxman(), amount, rent_of: None };
                self.table.tasks.push_front(Task::Pay(payment));
            }
            (Task::Answer, _) => {
                let (proposer, trade) = self.table.offer.take().expect("an offer is waiting");
                if *action == Action::Accept {
                    self.exchange([(proposer, seat, &trade.give), (seat, proposer, &trade.take)]);
                }
            }
            _ => unreachable!("the action was checked against the task's question"),
        }
    }

    fn exchange(&mut self, sides: [(usize, usize, &Bundle); 2]) {
        // Only the difference in cash moves, so that a bound on cash cannot take any on the way.
        let net = sides[0].2.cash - sides[1].2.cash;
        let (payer, payee, _) = sides[usize::from(net < 0)];
        self.transfer(Payment {
            from: Party::of(payer),
            to: Party::of(payee),
            amount: net.abs(),
            rent_of: None,
        });
        for (from, to, bundle) in sides {
            bundle
                .squares
                .iter()
                .for_each(|&square| self.hand_over(self.table.deed_on(square), to));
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
