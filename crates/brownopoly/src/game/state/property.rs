//! Who owns what, and in what state. Rents and the sets that answer common questions are kept current.

use std::hint::{cold_path, select_unpredictable};

use crate::game::compiled::{CompiledDeed, CompiledRules};
use crate::game::sets::deed_set::{DeedSet, Deeds, PerDeed};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::rules::{Buildings, GroupKind, HOTEL, Holding};

/// Who holds a deed, and in what state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DeedState {
    pub(crate) owner: Option<Seat>,
    pub(crate) level: u8,
    pub(crate) is_mortgaged: bool,
}

/// The facts are `owners`, `levels` and `mortgaged`. All else follows from them, which the audit checks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Property<S: DeedSet> {
    owners: PerDeed<S, Option<Seat>>,
    levels: PerDeed<S, u8>,
    pub(crate) mortgaged: S,
    /// What a visitor pays unless it is mortgaged, or for a utility the multiple of the throw.
    rents: PerDeed<S, i64>,
    /// The levels of a whole group, with its first deed.
    group_levels: PerDeed<S, u16>,
    holdings: [S; SEATS],
    pub(crate) sold: S,
    pub(crate) in_sold_out_group: S,
    /// The deeds of groups that have one owner.
    pub(crate) in_whole_group: S,
    /// Under `build_on_landing`, each street counts as a group of its own for this.
    pub(crate) in_built_group: S,
    /// The first street of each whole group that has room for a building and no mortgage.
    pub(crate) open_groups: S,
    /// The streets that a building may be sold from.
    pub(crate) to_sell_from: S,
    /// For each level, the streets that are built higher.
    above: [S; HOTEL as usize],
    houses_per_hotel: u8,
    /// What the bank has left.
    pub(crate) supply: Buildings,
}

impl<S: DeedSet> Property<S> {
    /// With all deeds at the bank.
    pub(crate) fn new(rules: &CompiledRules) -> Self {
        let deeds = rules.deeds.len();
        let empty = || S::empty(deeds);
        let mut rents = PerDeed::new(0, deeds);
        rules.deeds.keys().for_each(|deed| rents[deed] = rules.deed(deed).lone_rent);
        Self {
            owners: PerDeed::new(None, deeds),
            levels: PerDeed::new(0, deeds),
            mortgaged: empty(),
            rents,
            group_levels: PerDeed::new(0, deeds),
            holdings: std::array::from_fn(|_| empty()),
            sold: empty(),
            in_sold_out_group: empty(),
            in_whole_group: empty(),
            in_built_group: empty(),
            open_groups: empty(),
            to_sell_from: empty(),
            above: std::array::from_fn(|_| empty()),
            houses_per_hotel: rules.hotel_level() - 1,
            supply: rules.supply(),
        }
    }

    pub(crate) fn owner(&self, deed: DeedId) -> Option<Seat> {
        self.owners[deed]
    }

    /// The owner, or `otherwise` for a deed of the bank's, without a branch.
    #[inline(always)]
    pub(crate) fn owner_or(&self, deed: DeedId, otherwise: Seat) -> Seat {
        let owner = self.owners[deed];
        select_unpredictable(owner.is_some(), owner, Some(otherwise)).unwrap_or_default()
    }

    pub(crate) fn level(&self, deed: DeedId) -> u8 {
        self.levels[deed]
    }

    pub(crate) fn state(&self, deed: DeedId) -> DeedState {
        DeedState {
            owner: self.owner(deed),
            level: self.level(deed),
            is_mortgaged: self.mortgaged.has(deed),
        }
    }

    /// What a visitor pays if there is no mortgage. For a utility it is the multiple of the throw.
    pub(crate) fn rent(&self, deed: DeedId) -> i64 {
        self.rents[deed]
    }

    pub(crate) fn of(&self, seat: Seat) -> &S {
        &self.holdings[seat.index() % SEATS]
    }

    /// The streets that are built higher than a level, which is below a hotel's.
    pub(crate) fn above(&self, level: u8) -> &S {
        &self.above[usize::from(level)]
    }

    /// The sum of the levels in a deed's group.
    pub(crate) fn group_levels(&self, deed: &CompiledDeed) -> u32 {
        self.group_levels[deed.first_of_group].into()
    }

    /// The lowest level in a deed's group.
    #[inline(always)]
    pub(crate) fn lowest_level(&self, rules: &CompiledRules, deed: &CompiledDeed) -> u8 {
        if !rules.house_rules.uneven_building {
            // The levels differ by at most one.
            return deed.mean_level(self.group_levels(deed));
        }
        cold_path();
        self.above.iter().map(|above| u8::from(above.has_all(&deed.members))).sum()
    }

    /// Whether the next building on a street is a hotel.
    pub(crate) fn next_is_hotel(&self, deed: DeedId) -> bool {
        self.level(deed) == self.houses_per_hotel
    }

    /// Sets up a deed that the bank has. The bank has the buildings for it.
    pub(crate) fn set_up(&mut self, rules: &CompiledRules, deed: DeedId, state: DeedState) {
        self.set_owner(rules, deed, state.owner);
        self.set_mortgage(rules, deed, state.is_mortgaged);
        if state.level > 0 {
            self.set_level(rules, rules.deed(deed), state.level);
        }
    }

    #[inline(always)]
    pub(crate) fn set_owner(&mut self, rules: &CompiledRules, id: DeedId, owner: Option<Seat>) {
        let deed = rules.deed(id);
        let group = &deed.members;
        let old_owner = std::mem::replace(&mut self.owners[id], owner);
        if let Some(seat) = old_owner {
            self.holdings[seat.index() % SEATS].set(id, false);
        }
        if let Some(seat) = owner {
            self.holdings[seat.index() % SEATS].set(id, true);
        }
        self.sold.set(id, owner.is_some());
        let is_sold_out = self.sold.has_all(group);
        self.in_sold_out_group.set_group(group, is_sold_out);
        self.after_transfer(rules, deed, old_owner, owner);
    }

    /// Moves all of a seat's deeds to another, and gives those deeds.
    #[inline(always)]
    pub(crate) fn bequeath(&mut self, rules: &CompiledRules, from: Seat, to: Seat) -> S {
        let deeds =
            std::mem::replace(&mut self.holdings[from.index()], S::empty(rules.deeds.len()));
        for deed in deeds.iter() {
            self.owners[deed] = Some(to);
            self.holdings[to.index()].set(deed, true);
        }
        for deed in deeds.one_of_each(|deed| &rules.deed(deed).members) {
            self.after_transfer(rules, rules.deed(deed), None, Some(to));
        }
        deeds
    }

    #[inline(always)]
    fn after_transfer(
        &mut self,
        rules: &CompiledRules,
        deed: &CompiledDeed,
        from: Option<Seat>,
        to: Option<Seat>,
    ) {
        let was_whole = self.in_whole_group.has_any(&deed.members);
        let is_whole = to.is_some_and(|seat| self.of(seat).has_all(&deed.members));
        // The rent of a street depends only on whether its group is whole.
        if (deed.kind != GroupKind::Street) | (was_whole != is_whole) {
            self.in_whole_group.set_group(&deed.members, is_whole);
            self.update_group(rules, deed, [from, to]);
        }
    }

    /// After a change of owner that may concern all of a deed's group.
    #[inline(never)]
    fn update_group(
        &mut self,
        rules: &CompiledRules,
        deed: &CompiledDeed,
        owners: [Option<Seat>; 2],
    ) {
        let ids = &rules.groups[deed.group].deeds;
        if self.in_whole_group.has_any(&deed.members) {
            ids.iter()
                .for_each(|&id| self.rents[id] = rules.deed(id).rents[usize::from(self.level(id))]);
        } else if deed.kind == GroupKind::Street {
            // Only `build_on_landing` leaves buildings in a group that is not whole.
            let rent = |deed: &CompiledDeed, level| {
                if level > 0 { deed.rents[usize::from(level)] } else { deed.lone_rent }
            };
            ids.iter().for_each(|&id| self.rents[id] = rent(rules.deed(id), self.level(id)));
        } else {
            self.rents[deed.id] = deed.lone_rent;
            for owner in owners.into_iter().flatten() {
                let own = &self.holdings[owner.index() % SEATS];
                let holding = Holding { owned: own.count_in(&deed.members), level: 0 };
                for id in own.iter_in(&deed.members) {
                    self.rents[id] = rules.rent(&rules.deeds[id], holding, None).amount();
                }
            }
        }
        self.update_openness(deed);
    }

    #[inline(always)]
    fn update_openness(&mut self, deed: &CompiledDeed) {
        let is_open = self.in_whole_group.has_any(&deed.members)
            & !self.mortgaged.has_any(&deed.members)
            & (self.group_levels(deed) < deed.top_group_levels);
        self.open_groups.set(deed.first_of_group, is_open);
    }

    #[inline(always)]
    pub(crate) fn set_mortgage(&mut self, rules: &CompiledRules, id: DeedId, is_mortgaged: bool) {
        self.mortgaged.set(id, is_mortgaged);
        self.update_openness(rules.deed(id));
    }

    /// For a street of an open group. The bank has the building.
    #[inline(always)]
    pub(crate) fn add_building(&mut self, rules: &CompiledRules, deed: &CompiledDeed) {
        let old = self.level(deed.id);
        self.above[usize::from(old)].set(deed.id, true);
        let total = self.replace_level(rules, deed, old, old + 1);
        self.in_built_group.set_group(&deed.members, true);
        self.open_groups.set(deed.first_of_group, total < deed.top_group_levels);
    }

    /// The bank has the buildings.
    #[inline(always)]
    pub(crate) fn set_level(&mut self, rules: &CompiledRules, deed: &CompiledDeed, level: u8) {
        let old = self.level(deed.id);
        if old == level + 1 {
            self.above[usize::from(level)].set(deed.id, false);
        } else {
            (0..)
                .zip(&mut self.above)
                .for_each(|(below, streets)| streets.set(deed.id, level > below));
        }
        let total = self.replace_level(rules, deed, old, level);
        if rules.house_rules.build_on_landing {
            cold_path();
            self.in_built_group.set(deed.id, level > 0);
            return self.update_group(rules, deed, [None; 2]);
        }
        self.in_built_group.set_group(&deed.members, total > 0);
        self.update_openness(deed);
    }

    /// Gives the new sum of the group's levels.
    #[inline(always)]
    fn replace_level(
        &mut self,
        rules: &CompiledRules,
        deed: &CompiledDeed,
        old: u8,
        level: u8,
    ) -> u32 {
        self.levels[deed.id] = level;
        self.rents[deed.id] = deed.rents[usize::from(level)];
        let total = self.group_levels(deed) + u32::from(level) - u32::from(old);
        self.group_levels[deed.first_of_group] = total as u16;
        // Under even building those are the highest streets.
        let is_even = !rules.house_rules.uneven_building;
        let below = if is_even { deed.mean_level(total.saturating_sub(1)) } else { 0 };
        self.to_sell_from.copy_group(&deed.members, &self.above[usize::from(below)]);
        let returned = rules.buildings_at(old);
        let taken = rules.buildings_at(level);
        self.supply.houses = self.supply.houses + returned.houses - taken.houses;
        self.supply.hotels = self.supply.hotels + returned.hotels - taken.hotels;
        total
    }
}
