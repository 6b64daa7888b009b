//! Building and selling, evenly, and what happens when the bank runs short.

use super::action::Question;
use super::chance::ChanceSource;
use super::engine::GameEngine;
use super::legal::Allowed;
use super::observer::{GameEvent, GameObserver};
use super::table::{DeedState, Table};
use super::task::{Lot, SeatSet, Task};
use crate::ids::{DeedId, Seat};
use crate::rules::{Group, GroupKind, HOTEL};

/// What a seat could build now, of houses or of hotels.
pub(crate) struct Capacity {
    /// How many it has room and money for.
    pub(crate) count: u32,
    pub(crate) lowest_price: i64,
}

impl Table {
    fn levels(&self, group: &Group) -> impl Iterator<Item = u8> {
        group.deeds.iter().map(|&deed| self.deed_states[deed].level)
    }

    /// Whether the next building on a street is a hotel.
    pub(crate) fn next_is_hotel(&self, deed: DeedId) -> bool {
        self.deed_states[deed].level == HOTEL - 1
    }

    /// Everything that building needs, apart from the money.
    fn has_room_to_build(&self, seat: Seat, deed: DeedId) -> Allowed {
        let id = self.rules.deeds()[deed].group;
        let group = &self.rules.groups()[id];
        let level = self.deed_states[deed].level;
        if !self.owns_group(seat, id) {
            return Err("building needs the whole group");
        }
        if level >= self.rules.top_level(&self.rules.deeds()[deed]) {
            return Err("nothing more can be built there");
        }
        if self.group_totals[id].mortgages > 0 {
            return Err("part of the group is mortgaged");
        }
        if !self.rules.house_rules().uneven_building
            && self.levels(group).any(|other| other < level)
        {
            return Err("a group is built up evenly");
        }
        if self.supply.of_kind(self.next_is_hotel(deed)) == 0 {
            return Err("the bank has no such building left");
        }
        Ok(())
    }

    pub(crate) fn may_build(&self, seat: Seat, deed: DeedId) -> Allowed {
        self.has_room_to_build(seat, deed)?;
        self.can_afford(seat, self.rules.group_of(deed).house_cost)
    }

    pub(crate) fn may_sell(&self, deed: DeedId) -> Allowed {
        let level = self.deed_states[deed].level;
        if level == 0 {
            return Err("nothing is built there");
        }
        if !self.rules.house_rules().uneven_building
            && self.levels(self.rules.group_of(deed)).any(|other| other > level)
        {
            return Err("a group is sold down evenly");
        }
        Ok(())
    }

    /// A quick test that rules a shortage out for most of a game, by a bound on each seat's capacity.
    fn may_run_short(&self, builder: Seat, hotel: bool) -> bool {
        let mut wanted = 0;
        let mut others = false;
        for (seat, player) in self.players.iter_enumerated() {
            let cash = self.spendable(seat);
            let mut room = 0;
            let mut cheapest = i64::MAX;
            for &group in &player.groups {
                let totals = &self.group_totals[group];
                let group = &self.rules.groups()[group];
                let size = u32::from(totals.size);
                let levels = totals.levels;
                // Under even building no house is added once the levels average four.
                let free = match (hotel, self.rules.house_rules().uneven_building) {
                    (false, false) => (4 * size).saturating_sub(levels),
                    _ => 5 * size - levels,
                };
                let is_open = (group.house_cost <= cash)
                    & (totals.mortgages == 0)
                    & (group.kind == GroupKind::Street)
                    & (free > 0);
                room += free * u32::from(is_open);
                cheapest = cheapest.min(if is_open { group.house_cost } else { i64::MAX });
            }
            if room > 0 {
                wanted += cash.checked_div(cheapest).unwrap_or(i64::MAX).min(room.into());
                others |= seat != builder;
            }
        }
        others && wanted > self.supply.of_kind(hotel).into()
    }

    pub(crate) fn capacity(&self, seat: Seat, hotel: bool) -> Capacity {
        let mut room = 0;
        let mut cheapest = i64::MAX;
        for group in self.players[seat].groups.iter().map(|&group| &self.rules.groups()[group]) {
            let is_open = |&deed: &DeedId| {
                self.next_is_hotel(deed) == hotel && self.may_build(seat, deed).is_ok()
            };
            if group.deeds.iter().any(is_open) {
                let top = self.rules.top_level(&self.rules.deeds()[group.deeds[0]]).min(HOTEL - 1);
                let on_street = |level: u8| {
                    if hotel { u8::from(level == HOTEL - 1) } else { top.saturating_sub(level) }
                };
                room += self.levels(group).map(|level| u32::from(on_street(level))).sum::<u32>();
                cheapest = cheapest.min(group.house_cost);
            }
        }
        let affordable = self.spendable(seat).checked_div(cheapest).unwrap_or(i64::MAX);
        Capacity { count: affordable.min(room.into()) as u32, lowest_price: cheapest }
    }
}

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    /// Builds at once, unless several players could use more than the bank has.
    pub(super) fn ask_to_build(&mut self, seat: Seat, deed: DeedId) {
        let table = &*self.table;
        let hotel = table.next_is_hotel(deed);
        let supply = table.supply.of_kind(hotel);
        if table.may_run_short(seat, hotel) {
            let mut able = SeatSet::default();
            let mut total = 0;
            for other in table.players.keys() {
                let count = table.capacity(other, hotel).count;
                if count > 0 {
                    able = able.with(other);
                    total += count;
                }
            }
            if able.len() > 1 && total > supply {
                let poll = Task::Poll {
                    deed,
                    builder: seat,
                    to_ask: able,
                    wanting: SeatSet::default(),
                    wanted: 0,
                };
                self.notify(GameEvent::RanShort { seat, deed });
                return self.table.tasks.push_front(poll);
            }
        }
        self.build(seat, deed, 0);
    }

    pub(super) fn poll(&mut self, task: Task) {
        let Task::Poll { deed, builder, to_ask, wanting, wanted } = task else { return };
        let hotel = self.table.next_is_hotel(deed);
        if let Some(seat) = to_ask.first() {
            self.ask(seat, Question::Demand { hotel }, task);
        } else if wanting.len() > 1 && wanted > self.table.supply.of_kind(hotel) {
            self.open_auction(Lot::Building { deed, builder }, wanting);
        } else {
            self.build(builder, deed, 0);
        }
    }

    /// Adds a building, for its usual cost or for `price` if that is higher.
    pub(super) fn build(&mut self, seat: Seat, deed: DeedId, price: i64) {
        let state = self.table.deed_states[deed];
        self.table.set_deed_state(deed, DeedState { level: state.level + 1, ..state });
        self.notify(GameEvent::Built { seat, deed });
        self.pay_bank(seat, self.table.rules.group_of(deed).house_cost.max(price));
    }

    /// Sells a street's buildings down to a level.
    pub(super) fn sell_down_to(&mut self, seat: Seat, deed: DeedId, level: u8) {
        let state = self.table.deed_states[deed];
        if level < state.level {
            self.table.set_deed_state(deed, DeedState { level, ..state });
            self.draw_from_bank(
                seat,
                i64::from(state.level - level) * self.table.rules.group_of(deed).resale(),
            );
        }
    }

    pub(super) fn sell(&mut self, seat: Seat, deed: DeedId) {
        let level = self.table.deed_states[deed].level;
        let houses = self.table.supply.houses;
        if level < HOTEL || houses >= u32::from(HOTEL - 1) {
            return self.sell_down_to(seat, deed, level - 1);
        }
        if self.rules.house_rules().uneven_building {
            return self.sell_down_to(seat, deed, houses as u8);
        }
        // Too few houses to replace the hotel: the group shares its own and the bank's evenly.
        let streets = &self.rules.group_of(deed).deeds;
        let houses = houses
            + streets
                .iter()
                .map(|&street| self.table.deed_states[street].buildings().houses)
                .sum::<u32>();
        let share = |place: usize| (houses as usize + place) / streets.len();
        // Streets with houses go first, to free the ones that replace the hotels.
        for hotels in [false, true] {
            for (place, &street) in streets.iter().enumerate() {
                if (self.table.deed_states[street].level == HOTEL) == hotels {
                    self.sell_down_to(seat, street, share(place) as u8);
                }
            }
        }
    }
}
