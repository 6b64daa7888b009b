//! Auctions: one sealed bid each, and the winner pays one more than the runner-up.
//!
//! That is the price at which an open auction would stop, without the order of speaking that could
//! favour a seat. Equal bids are decided by lot.

use super::action::Question;
use super::engine::Engine;
use super::fate::{Fate, Happening, Watcher};
use super::task::{Lot, Seats, Task};
use crate::error::Result;
use crate::limits::SEATS;

pub(super) const NO_BID: i64 = -1;

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    pub(super) fn open_auction(&mut self, lot: Lot, bidders: Seats) {
        if !(matches!(lot, Lot::Deed(_)) && self.rules.house_rules.no_auctions) {
            self.table.tasks.push_front(Task::Auction { lot, to_ask: bidders });
        }
    }

    pub(super) fn auction(&mut self, lot: Lot, mut to_ask: Seats) -> Result<()> {
        while to_ask != 0 {
            let (seat, table) = (to_ask.trailing_zeros() as usize, &*self.table);
            let question = match lot {
                _ if table.players.get(seat).is_none_or(|player| player.is_out) => None,
                Lot::Deed(deed) => table.may_buy(seat).then(|| Question::Bid {
                    square: self.rules.deeds[deed as usize].square as usize,
                }),
                Lot::Building { deed, .. } => {
                    let hotel = table.is_due_a_hotel(deed);
                    Some(Question::BidBuilding { hotel, least: table.capacity(seat, hotel).1 })
                }
            };
            if let Some(question) = question {
                self.ask(seat, question, Task::Auction { lot, to_ask });
                return Ok(());
            }
            to_ask &= to_ask - 1;
        }
        match (lot, self.winner()?) {
            (Lot::Deed(deed), Some((seat, price))) => {
                self.pay_bank(seat, price.max(1));
                self.hand_over(deed, seat);
            }
            (Lot::Deed(_), None) => {}
            (Lot::Building { deed, .. }, Some((seat, price))) => {
                let hotel = self.table.is_due_a_hotel(deed);
                self.table.tasks.push_front(Task::Place { seat: seat as u8, hotel, price });
            }
            (Lot::Building { deed, builder }, None) => self.build(builder.into(), deed, 0),
        }
        Ok(())
    }

    /// Opens the bids, and gives the winner and the price.
    fn winner(&mut self) -> Result<Option<(usize, i64)>> {
        let mut bids = std::mem::replace(self.bids, [NO_BID; SEATS]);
        let Some(best) = bids.into_iter().max().filter(|&best| best != NO_BID) else {
            return Ok(None);
        };
        let mut leaders = (0..SEATS).filter(move |&seat| bids[seat] == best);
        let mut place = 0;
        if let tied @ 2.. = leaders.clone().count() as u32 {
            place = self.fate.break_tie(tied)?;
            self.tell(Happening::BrokeTie(place));
        }
        let seat = leaders.nth(place as usize).expect("the lot fell on a leader");
        bids[seat] = NO_BID;
        Ok(Some((seat, best.min(bids.into_iter().fold(NO_BID, i64::max) + 1))))
    }
}
