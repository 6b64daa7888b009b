//! Building and selling, evenly, and what happens when the bank runs short.

use super::action::Question;
use super::engine::Engine;
use super::fate::{Fate, Watcher};
use super::legal::Allowed;
use super::table::{Table, Title};
use super::task::{Lot, Seats, Task};
use crate::rules::{Group, GroupKind, HOTEL};

impl Table {
    pub(crate) fn group_of(&self, deed: u32) -> (u32, &Group) {
        let group = self.rules.deeds[deed as usize].group;
        (group, &self.rules.groups[group as usize])
    }

    fn levels(&self, group: &Group) -> impl Iterator<Item = u8> {
        group.deeds.iter().map(|&deed| self.titles[deed as usize].level)
    }

    /// Whether the next building on a street is a hotel.
    pub(crate) fn is_due_a_hotel(&self, deed: u32) -> bool {
        self.titles[deed as usize].level == HOTEL - 1
    }

    /// Everything that building needs, apart from the money.
    fn has_room_to_build(&self, seat: usize, deed: u32) -> Allowed {
        let ((number, group), level) = (self.group_of(deed), self.titles[deed as usize].level);
        if !self.owns_group(seat, number) {
            return Err("building needs the whole group");
        }
        if level >= self.rules.top_level(&self.rules.deeds[deed as usize]) {
            return Err("nothing more can be built there");
        }
        if self.blocks[number as usize].mortgages > 0 {
            return Err("part of the group is mortgaged");
        }
        if !self.rules.house_rules.uneven_building && self.levels(group).any(|other| other < level)
        {
            return Err("a group is built up evenly");
        }
        if self.supply[usize::from(self.is_due_a_hotel(deed))] == 0 {
            return Err("the bank has no such building left");
        }
        Ok(())
    }

    pub(crate) fn may_build(&self, seat: usize, deed: u32) -> Allowed {
        self.has_room_to_build(seat, deed)?;
        self.can_afford(seat, self.group_of(deed).1.house_cost)
    }

    pub(crate) fn may_sell(&self, deed: u32) -> Allowed {
        let level = self.titles[deed as usize].level;
        if level == 0 {
            return Err("nothing is built there");
        }
        if !self.rules.house_rules.uneven_building
            && self.levels(self.group_of(deed).1).any(|other| other > level)
        {
            return Err("a group is sold down evenly");
        }
        Ok(())
    }

    /// A quick test that rules a shortage out for most of a game, by a bound on each seat's capacity.
    fn may_run_short(&self, builder: usize, hotel: bool) -> bool {
        let (mut wanted, mut others) = (0, false);
        for (seat, player) in self.players.iter().enumerate() {
            let (cash, mut room, mut cheapest) = (self.spendable(seat), 0, i64::MAX);
            for &group in &player.groups {
                let (block, group) =
                    (&self.blocks[group as usize], &self.rules.groups[group as usize]);
                let (size, levels) = (u32::from(block.size), block.levels);
                // Under even building no house is added once the levels average four.
                let free = match (hotel, self.rules.house_rules.uneven_building) {
                    (false, false) => (4 * size).saturating_sub(levels),
                    _ => 5 * size - levels,
                };
                let is_open = (group.house_cost <= cash)
                    & (block.mortgages == 0)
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
        others && wanted > self.supply[usize::from(hotel)].into()
    }

    /// How many houses, or hotels, a seat has room and money for, and the cheapest one's price.
    pub(crate) fn capacity(&self, seat: usize, hotel: bool) -> (u32, i64) {
        let (mut room, mut cheapest) = (0, i64::MAX);
        for group in
            self.players[seat].groups.iter().map(|&group| &self.rules.groups[group as usize])
        {
            let is_open = |&deed: &u32| {
                self.is_due_a_hotel(deed) == hotel && self.may_build(seat, deed).is_ok()
            };
            if group.deeds.iter().any(is_open) {
                let top =
                    self.rules.top_level(&self.rules.deeds[group.deeds[0] as usize]).min(HOTEL - 1);
                let on_street = |level: u8| {
                    if hotel { u8::from(level == HOTEL - 1) } else { top.saturating_sub(level) }
                };
                room += self.levels(group).map(|level| u32::from(on_street(level))).sum::<u32>();
                cheapest = cheapest.min(group.house_cost);
            }
        }
        let affordable = self.spendable(seat).checked_div(cheapest).unwrap_or(i64::MAX);
        (affordable.min(room.into()) as u32, cheapest)
    }
}

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    /// Builds at once, unless several players could use more than the bank has.
    pub(super) fn ask_to_build(&mut self, seat: usize, deed: u32) {
        let table = &*self.table;
        let hotel = table.is_due_a_hotel(deed);
        let supply = table.supply[usize::from(hotel)];
        if table.may_run_short(seat, hotel) {
            let capacities =
                (0..table.players.len()).map(|seat| (seat, table.capacity(seat, hotel).0));
            let (able, total) = capacities.fold((0, 0), |(able, total), (seat, count)| {
                (able | Seats::from(count > 0) << seat, total + count)
            });
            if able.count_ones() > 1 && total > supply {
                let poll =
                    Task::Poll { deed, builder: seat as u8, to_ask: able, wanting: 0, wanted: 0 };
                return self.table.tasks.push_front(poll);
            }
        }
        self.build(seat, deed, 0);
    }

    pub(super) fn poll(&mut self, task: Task) {
        let Task::Poll { deed, builder, to_ask, wanting, wanted } = task else { return };
        let hotel = self.table.is_due_a_hotel(deed);
        if to_ask != 0 {
            self.ask(to_ask.trailing_zeros() as usize, Question::Demand { hotel }, task);
        } else if wanting.count_ones() > 1 && wanted > self.table.supply[usize::from(hotel)] {
            self.open_auction(Lot::Building { deed, builder }, wanting);
        } else {
            self.build(builder.into(), deed, 0);
        }
    }

    /// Adds a building, for its usual cost or for `price` if that is higher.
    pub(super) fn build(&mut self, seat: usize, deed: u32, price: i64) {
        let title = self.table.titles[deed as usize];
        self.table.retitle(deed, Title { level: title.level + 1, ..title });
        self.pay_bank(seat, self.table.group_of(deed).1.house_cost.max(price));
    }

    /// Sells a street's buildings down to a level.
    pub(super) fn lower(&mut self, seat: usize, deed: u32, level: u8) {
        let title = self.table.titles[deed as usize];
        if level < title.level {
            self.table.retitle(deed, Title { level, ..title });
            self.draw_from_bank(
                seat,
                i64::from(title.level - level) * self.table.group_of(deed).1.resale(),
            );
        }
    }

    pub(super) fn sell(&mut self, seat: usize, deed: u32) {
        let (level, houses) = (self.table.titles[deed as usize].level, self.table.supply[0]);
        if level < HOTEL || houses >= u32::from(HOTEL - 1) {
            return self.lower(seat, deed, level - 1);
        }
        if self.rules.house_rules.uneven_building {
            return self.lower(seat, deed, houses as u8);
        }
        // Too few houses to replace the hotel: the group shares its own and the bank's evenly.
        let streets = &self.rules.groups[self.table.group_of(deed).0 as usize].deeds;
        let houses = houses
            + streets
                .iter()
                .map(|&street| self.table.titles[street as usize].buildings()[0])
                .sum::<u32>();
        let share = |place: usize| (houses as usize + place) / streets.len();
        // Streets with houses go first, to free the ones that replace the hotels.
        for hotels in [false, true] {
            for (place, &street) in streets.iter().enumerate() {
                if (self.table.titles[street as usize].level == HOTEL) == hotels {
                    self.lower(seat, street, share(place) as u8);
                }
            }
        }
    }
}
