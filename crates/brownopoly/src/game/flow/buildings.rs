//! Building and selling, evenly, and what happens when the bank runs short.

use std::hint::select_unpredictable;

use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question};
use crate::game::sets::deed_set::Deeds;
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::task::{Auction, Lot, Poll, Task};
use crate::game::state::{Player, Players};
use crate::ids::{DeedId, Seat};
use crate::rules::Buildings;

impl<P: Parts> GameEngine<'_, P> {
    /// Starts a poll if several players could use more of the next building than the bank has, and
    /// says whether it did.
    #[inline(always)]
    pub(super) fn poll_in_shortage(&mut self, seat: Seat, deed: DeedId) -> bool {
        // Where costs differ from one builder or street to another, bids for a building do not compare.
        if self.is_scripted() && self.rules.has_uneven_costs() {
            return false;
        }
        let hotel = self.game.property.next_is_hotel(deed);
        let rivals = self.possible_rivals(seat, hotel);
        let Some(to_ask) = rivals.and_then(|seats| self.rivals_among(seats, hotel)) else {
            return false;
        };
        self.notify(GameEvent::RanShort { seat, deed });
        self.queue(Task::Poll(Poll {
            deed,
            builder: seat,
            to_ask,
            wanting: SeatSet::NONE,
            wanted: 0,
        }));
        true
    }

    /// A quick test that rules a shortage out for most of a game, by the cash of those who have room.
    #[inline(always)]
    fn possible_rivals(&self, builder: Seat, hotel: bool) -> Option<SeatSet> {
        let property = &self.game.property;
        let open = &property.open_groups;
        let one_too_many = i128::from(property.supply.of_kind(hotel)) + 1;
        if open.without(property.of(builder)).is_empty() {
            return None;
        }
        let lowest_cost = self.rules.lowest_house_cost;
        let players = &self.game.state.players;
        let able = players.select(|seat| {
            !property.of(seat).and(open).is_empty() & (self.view().spendable(seat) >= lowest_cost)
        });
        let mut cash = 0;
        Players::unrolled(players.count(), |seat| {
            cash +=
                i128::from(select_unpredictable(able.has(seat), self.view().spendable(seat), 0));
        });
        let may_run_short =
            !able.without(builder).is_empty() & (cash >= one_too_many * i128::from(lowest_cost));
        may_run_short.then_some(able)
    }

    /// The seats that could use a kind of building, if there are several and the bank has too few.
    #[inline(never)]
    fn rivals_among(&self, seats: SeatSet, hotel: bool) -> Option<SeatSet> {
        let mut able = SeatSet::NONE;
        let mut total = 0;
        for seat in seats.iter() {
            let count = self.view().capacity(seat, hotel).count;
            able = able.with_if(seat, count > 0);
            total += count;
        }
        (able.len() > 1 && total > self.game.property.supply.of_kind(hotel)).then_some(able)
    }

    /// Asks how many of a scarce building each seat wants, and auctions it if that is too many.
    #[inline(never)]
    pub(super) fn poll(&mut self, mut poll: Poll) -> Flow {
        let Poll { deed, builder, .. } = poll;
        let hotel = self.game.property.next_is_hotel(deed);
        while let Some(seat) = poll.to_ask.iter().next() {
            let action = self.ask(seat, Question::Demand { hotel }, || Some(Task::Poll(poll)))?;
            let count = if let Action::Want { count } = action { count } else { 0 };
            // The player who asked to build wants at least that one.
            let count = count.max((seat == builder).into());
            poll.wanting = poll.wanting.with_if(seat, count > 0);
            poll.wanted = poll.wanted.saturating_add(count);
            poll.to_ask = poll.to_ask.without(seat);
        }
        if poll.wanting.len() > 1 && poll.wanted > self.game.property.supply.of_kind(hotel) {
            return self.auction(Auction::among(poll.wanting, Lot::Building { deed, builder }));
        }
        self.build(builder, deed, 0);
        Ok(())
    }

    /// Has a seat place the building that it has won at auction.
    #[inline(never)]
    pub(super) fn place(&mut self, seat: Seat, hotel: bool, price: i64) -> Flow {
        let task = Task::Place { seat, hotel, price };
        if let Action::Build { square } =
            self.ask(seat, Question::Place { hotel }, || Some(task))?
        {
            self.build(seat, self.rules.deed_on(square), price);
        }
        Ok(())
    }

    /// Adds a building, for its usual cost or for `price` if that is higher.
    #[inline(always)]
    pub(super) fn build(&mut self, seat: Seat, id: DeedId, price: i64) {
        let deed = self.rules.deed(id);
        let cost = if P::SCRIPTS { self.view().house_cost(seat, id) } else { deed.house_cost };
        let before = self.game.property.supply;
        self.game.property.add_building(self.rules, deed);
        self.wake_after_building(seat, before);
        self.notify(GameEvent::Built { seat, deed: id });
        self.pay_bank(seat, cost.max(price));
    }

    /// Adds a building under `build_on_landing`, whoever has the rest of the group.
    pub(super) fn build_alone(&mut self, seat: Seat, deed: DeedId) {
        let (cost, level) = (self.view().house_cost(seat, deed), self.game.property.level(deed));
        self.game.property.set_level(self.rules, self.rules.deed(deed), level + 1);
        self.notify(GameEvent::Built { seat, deed });
        self.pay_bank(seat, cost);
    }

    /// If the bank has buildings again after running out, all are asked to manage again.
    #[inline(always)]
    fn wake_after_building(&mut self, seat: Seat, before: Buildings) {
        self.game.state.players[seat].manages_at = Player::AT_ONCE;
        if before.houses.min(before.hotels) == 0 {
            self.wake_if_restocked(before);
        }
    }

    #[inline(never)]
    fn wake_if_restocked(&mut self, before: Buildings) {
        let after = self.game.property.supply;
        if [false, true]
            .into_iter()
            .any(|hotel| before.of_kind(hotel) == 0 && after.of_kind(hotel) > 0)
        {
            self.game.state.players.wake_all();
        }
    }

    /// Sells a street's buildings down to a level.
    #[inline(never)]
    pub(super) fn sell_down_to(&mut self, seat: Seat, deed: DeedId, level: u8) {
        if level < self.game.property.level(deed) {
            self.lower(seat, deed, level);
        }
    }

    #[inline(always)]
    fn lower(&mut self, seat: Seat, id: DeedId, level: u8) {
        let deed = self.rules.deed(id);
        let proceeds = self.view().resale(id, level);
        let before = self.game.property.supply;
        self.game.property.set_level(self.rules, deed, level);
        self.wake_after_building(seat, before);
        self.draw_from_bank(seat, proceeds);
    }

    #[inline(never)]
    pub(super) fn sell_all(&mut self, seat: Seat, deed: DeedId) {
        for &street in &self.rules.group_of(deed).deeds {
            if self.game.property.of(seat).has(street) {
                self.sell_down_to(seat, street, 0);
            }
        }
    }

    #[inline(always)]
    pub(super) fn sell(&mut self, seat: Seat, deed: DeedId) {
        let level = self.game.property.level(deed);
        let hotel = self.rules.hotel_level();
        if (level < hotel) | (self.game.property.supply.houses >= u32::from(hotel - 1)) {
            self.lower(seat, deed, level - 1)
        } else {
            self.sell_hotel_in_shortage(seat, deed)
        }
    }

    #[inline(never)]
    fn sell_hotel_in_shortage(&mut self, seat: Seat, deed: DeedId) {
        let houses = self.game.property.supply.houses;
        if self.rules.house_rules.uneven_building {
            return self.sell_down_to(seat, deed, houses as u8);
        }
        // The group shares its own houses and the bank's evenly.
        let streets = &self.rules.group_of(deed).deeds;
        let own =
            streets.iter().map(|&street| self.rules.buildings_at(self.game.property.level(street)));
        let houses = houses + own.map(|buildings| buildings.houses).sum::<u32>();
        let share = |place: usize| (houses as usize + place) / streets.len();
        // Streets with houses go first, to free the ones that replace the hotels.
        for hotels in [false, true] {
            for (place, &street) in streets.iter().enumerate() {
                if (self.game.property.level(street) == self.rules.hotel_level()) == hotels {
                    self.sell_down_to(seat, street, share(place) as u8);
                }
            }
        }
    }
}
