//! Auctions: one sealed bid each, and the winner pays one more than the runner-up.
//!
//! That is the price at which an open auction would stop, without the order of speaking that could
//! favour a seat. Equal bids are decided by lot.

use super::action::Question;
use super::chance::ChanceSource;
use super::engine::GameEngine;
use super::observer::{GameEvent, GameObserver};
use super::task::{Lot, SeatSet, Task};
use crate::error::Result;
use crate::ids::Seat;
use crate::limits::SEATS;

pub(super) const NO_BID: i64 = -1;

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    pub(super) fn open_auction(&mut self, lot: Lot, bidders: SeatSet) {
        if !(matches!(lot, Lot::Deed(_)) && self.rules.house_rules().no_auctions) {
            self.table.tasks.push_front(Task::Auction { lot, to_ask: bidders });
        }
    }

    pub(super) fn auction(&mut self, lot: Lot, mut to_ask: SeatSet) -> Result<()> {
        while let Some(seat) = to_ask.first() {
            let table = &*self.table;
            let question = match lot {
                _ if table.players.get(seat).is_none_or(|player| player.is_out) => None,
                Lot::Deed(deed) => table
                    .may_buy(seat)
                    .then(|| Question::Bid { square: self.rules.deeds()[deed].square.index() }),
                Lot::Building { deed, .. } => {
                    let hotel = table.next_is_hotel(deed);
                    Some(Question::BidBuilding {
                        hotel,
                        least: table.capacity(seat, hotel).lowest_price,
                    })
                }
            };
            if let Some(question) = question {
                self.ask(seat, question, Task::Auction { lot, to_ask });
                return Ok(());
            }
            to_ask = to_ask.without(seat);
        }
        match (lot, self.winner()?) {
            (Lot::Deed(deed), Some((seat, price))) => {
                self.pay_bank(seat, price.max(1));
                self.hand_over(deed, seat);
            }
            (Lot::Deed(_), None) => {}
            (Lot::Building { deed, .. }, Some((seat, price))) => {
                let hotel = self.table.next_is_hotel(deed);
                self.table.tasks.push_front(Task::Place { seat, hotel, price });
            }
            (Lot::Building { deed, builder }, None) => self.build(builder, deed, 0),
        }
        Ok(())
    }

    /// Opens the bids, and gives the winner and the price.
    fn winner(&mut self) -> Result<Option<(Seat, i64)>> {
        let mut bids = std::mem::replace(self.bids, [NO_BID; SEATS]);
        let Some(best) = bids.into_iter().max().filter(|&best| best != NO_BID) else {
            return Ok(None);
        };
        let mut leaders = (0..SEATS).filter(move |&seat| bids[seat] == best);
        let mut place = 0;
        if let tied @ 2.. = leaders.clone().count() as u32 {
            place = self.chance.break_tie(tied)?;
            self.notify(GameEvent::BrokeTie(place));
        }
        let seat = leaders.nth(place as usize).expect("the lot fell on a leader");
        bids[seat] = NO_BID;
        let runner_up = bids.into_iter().fold(NO_BID, i64::max);
        Ok(Some((Seat::new(seat), best.min(runner_up + 1))))
    }
}
