//! Auctions: one sealed bid each, and the winner pays one more than the runner-up.
//!
//! That is the price at which an open auction would stop, without the order of speaking that could
//! favour a seat. Equal bids are decided by lot.

use super::chance::{ChanceSource, NO_BID};
use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question};
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::task::{Auction, Lot, Task};
use crate::ids::Seat;
use crate::limits::SEATS;

impl<P: Parts> GameEngine<'_, P> {
    #[inline(never)]
    pub(super) fn auction(&mut self, mut auction: Auction) -> Flow {
        let players = &self.game.state.players;
        let is_for_a_deed = matches!(auction.lot, Lot::Deed(_));
        auction.to_ask = players.select(|seat| {
            let may_bid = !players[seat].is_out & (!is_for_a_deed | self.view().may_buy(seat));
            auction.to_ask.has(seat) & may_bid
        });
        while let Some(seat) = auction.next_bidder() {
            let task = || Some(Task::Auction(auction));
            let action = match auction.lot {
                Lot::Deed(deed) => {
                    let square = self.rules.deed(deed).square.index();
                    self.ask(seat, Question::Bid { square }, task)?
                }
                Lot::Building { deed, .. } => {
                    let hotel = self.game.property.next_is_hotel(deed);
                    let least = self.view().capacity(seat, hotel).lowest_price;
                    self.ask(seat, Question::BidBuilding { hotel, least }, task)?
                }
            };
            self.hidden.bids[seat.index() % SEATS] = match action {
                Action::Bid { amount } => amount,
                Action::Decline => NO_BID,
                action => {
                    self.raise_money(seat, action);
                    continue;
                }
            };
            auction.to_ask = auction.to_ask.without(seat);
        }
        match (auction.lot, self.winner()?) {
            (Lot::Deed(deed), Some((seat, price))) => {
                self.pay_bank(seat, price.max(1));
                self.hand_over(deed, seat);
            }
            (Lot::Deed(_), None) => {}
            (Lot::Building { deed, .. }, Some((seat, price))) => {
                self.place(seat, self.game.property.next_is_hotel(deed), price)?
            }
            (Lot::Building { deed, builder }, None) => self.build(builder, deed, 0),
        }
        Ok(())
    }

    /// Opens the bids, and gives the winner and the price.
    fn winner(&mut self) -> Flow<Option<(Seat, i64)>> {
        let mut bids = std::mem::replace(&mut self.hidden.bids, [NO_BID; SEATS]);
        let best = bids.into_iter().fold(NO_BID, i64::max);
        if best == NO_BID {
            return Ok(None);
        }
        let leaders: SeatSet = self.game.state.players.select(|seat| bids[seat.index()] == best);
        let mut place = 0;
        if let tied @ 2.. = leaders.len() {
            place = self.hidden.chance.break_tie(tied)?;
            self.notify(GameEvent::BrokeTie(place));
        }
        let seat = leaders.iter().nth(place as usize).expect("the lot fell on a leader");
        bids[seat.index()] = NO_BID;
        let runner_up = bids.into_iter().fold(NO_BID, i64::max);
        Ok(Some((seat, best.min(runner_up + 1))))
    }
}
