//! Deeds and their rents.

use super::{Figure, Rules, Throw};
use crate::ids::{DeedId, GroupId, SquareId};

/// The highest level that any rules have, and what the public API calls a hotel.
/// Inside, levels count buildings bought, so a hotel has [`Rules::hotel_level`].
pub(crate) const HOTEL: u8 = 5;

/// A square that can be owned.
#[derive(Clone, Debug)]
pub(crate) struct Deed {
    pub(crate) square: SquareId,
    pub(crate) group: GroupId,
    pub(crate) price: i64,
    /// Its group's, unless it has its own.
    pub(crate) house_cost: i64,
    /// A street's rent at each level, where the last may be a hotel's. Otherwise its group's figure for each number owned.
    pub(crate) rents: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) name: String,
    /// In board order, and never empty.
    pub(crate) squares: Vec<SquareId>,
    /// In board order.
    pub(crate) deeds: Vec<DeedId>,
    pub(crate) kind: GroupKind,
    pub(crate) house_cost: i64,
    /// As 0xRRGGBB.
    pub(crate) colour: Option<u32>,
}

/// A number of houses and of hotels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Buildings {
    pub(crate) houses: u32,
    pub(crate) hotels: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GroupKind {
    #[default]
    Street,
    Railway,
    Utility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surcharge {
    Times(u32),
    /// So many times a fresh throw, in place of the usual rent.
    Throw(u32),
}

/// What a deed's owner has, as far as its rent goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Holding {
    /// Deeds of its group, itself included.
    pub(crate) owned: usize,
    pub(crate) level: u8,
}

/// A rent, which may depend on the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rent {
    Flat(i64),
    /// So many times the throw that moved the token.
    TimesThrow(i64),
    /// So many times a fresh throw.
    TimesFreshThrow(i64),
}

/// Departures from the classic rules of the whole game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HouseRules {
    pub(crate) jackpot: bool,
    pub(crate) double_go: bool,
    pub(crate) no_auctions: bool,
    pub(crate) no_rent_in_jail: bool,
    pub(crate) no_buying_first_lap: bool,
    pub(crate) uneven_building: bool,
    pub(crate) unlimited_buildings: bool,
    pub(crate) double_ones_bonus: i64,
    pub(crate) no_trading: bool,
    pub(crate) must_buy: bool,
    pub(crate) no_mortgages: bool,
    /// It comes with `uneven_building`.
    pub(crate) build_on_landing: bool,
}

/// The deeds that each player gets at random before the first turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deal {
    pub(crate) deeds: u32,
    pub(crate) is_paid: bool,
}

impl Deed {
    pub(crate) fn mortgage(&self) -> i64 {
        self.price / 2
    }

    /// A tenth of the mortgage, rounded up.
    pub(crate) fn interest(&self) -> i64 {
        (self.mortgage() + 9) / 10
    }

    pub(crate) fn cost_to_lift(&self) -> i64 {
        self.mortgage() + self.interest()
    }
}

impl Rent {
    /// The amount, or the multiple of a throw.
    pub(crate) fn amount(self) -> i64 {
        let (Self::Flat(amount) | Self::TimesThrow(amount) | Self::TimesFreshThrow(amount)) = self;
        amount
    }
}

impl Buildings {
    pub(crate) fn covers(self, needed: Self) -> bool {
        self.houses >= needed.houses && self.hotels >= needed.hotels
    }

    /// The hotels, or else the houses.
    pub(crate) fn of_kind(self, hotel: bool) -> u32 {
        std::hint::select_unpredictable(hotel, self.hotels, self.houses)
    }
}

impl Rules {
    /// The houses and the hotels that the bank starts with.
    pub(crate) fn supply(&self) -> Buildings {
        const PLENTY: u32 = 1_000_000_000;
        if self.house_rules.unlimited_buildings {
            Buildings { houses: PLENTY, hotels: PLENTY }
        } else {
            self.buildings
        }
    }

    /// The level of a street with a hotel. Those below it are houses.
    pub(crate) fn hotel_level(&self) -> u8 {
        self.houses_per_hotel + 1
    }

    /// What stands on a street of this level.
    #[inline(always)]
    pub(crate) fn buildings_at(&self, level: u8) -> Buildings {
        let is_hotel = level == self.hotel_level();
        Buildings { houses: if is_hotel { 0 } else { level.into() }, hotels: is_hotel.into() }
    }

    pub(crate) fn adjusts_house_costs(&self) -> bool {
        self.scripts.iter().flat_map(|it| it.adjustments.keys()).any(|it| it.0 == Figure::HouseCost)
    }

    /// Whether a building may cost other than its group says.
    pub(crate) fn has_uneven_costs(&self) -> bool {
        self.adjusts_house_costs()
            || self.deeds.iter().any(|deed| deed.house_cost != self.groups[deed.group].house_cost)
    }

    pub(crate) fn groups_with_deeds(&self) -> impl Iterator<Item = GroupId> {
        self.groups.keys().filter(|&group| !self.groups[group].deeds.is_empty())
    }

    pub(crate) fn street_groups(&self) -> impl Iterator<Item = GroupId> {
        self.groups_with_deeds().filter(|&group| self.groups[group].kind == GroupKind::Street)
    }

    /// Whether every player could pay for the whole of a group at the start.
    pub(crate) fn is_affordable(&self, group: GroupId) -> bool {
        let needed = self.price_of(group) + self.money.min.unwrap_or(0);
        self.opening_cash.values().iter().all(|&cash| cash >= needed)
    }

    /// Whether a player can be made to pay for a group at the start. `money.min` forgives a debt.
    pub(crate) fn has_edge(&self, group: GroupId) -> bool {
        self.money.min.is_none() || self.is_affordable(group)
    }

    pub(crate) fn groups_with_edges(&self) -> impl Iterator<Item = GroupId> {
        self.groups_with_deeds().filter(|&group| self.has_edge(group))
    }

    /// The prices of all its deeds.
    pub(crate) fn price_of(&self, group: GroupId) -> i64 {
        self.groups[group].deeds.iter().map(|&deed| self.deeds[deed].price).sum()
    }

    pub(crate) fn group_of(&self, deed: DeedId) -> &Group {
        &self.groups[self.deeds[deed].group]
    }

    #[inline(always)]
    pub(crate) fn rent(&self, deed: &Deed, holding: Holding, surcharge: Option<Surcharge>) -> Rent {
        let times = match surcharge {
            Some(Surcharge::Throw(times)) => return Rent::TimesFreshThrow(times.into()),
            Some(Surcharge::Times(times)) => times.into(),
            None => 1,
        };
        let group = &self.groups[deed.group];
        match group.kind {
            GroupKind::Street if holding.level == 0 && holding.owned == group.deeds.len() => {
                Rent::Flat(2 * deed.rents[0] * times)
            }
            GroupKind::Street if holding.level == self.hotel_level() => {
                Rent::Flat(deed.rents[deed.rents.len() - 1] * times)
            }
            GroupKind::Street => Rent::Flat(deed.rents[usize::from(holding.level)] * times),
            GroupKind::Railway => Rent::Flat(deed.rents[holding.owned - 1] * times),
            GroupKind::Utility => Rent::TimesThrow(deed.rents[holding.owned - 1] * times),
        }
    }

    /// The salaries that the whole game pays for a move of so many laps that arrives on `square`.
    pub(crate) fn salaries(&self, laps: u32, square: SquareId) -> i64 {
        let earns_extra = self.house_rules.double_go && square == SquareId::START;
        i64::from(laps) + i64::from(earns_extra)
    }

    /// What the whole game pays for a throw.
    pub(crate) fn bonus_for(&self, dice: Throw) -> i64 {
        let is_ones = dice.double & (dice.total as usize == self.dice.faces.len());
        self.house_rules.double_ones_bonus * i64::from(is_ones)
    }

    /// A deed's listed rents, by its level or by the number of its group that are owned.
    pub(crate) fn listed_rents(&self, deed: &Deed) -> Vec<i64> {
        let rent = |owned, level| self.rent(deed, Holding { owned, level }, None).amount();
        let group = &self.groups[deed.group];
        match group.kind {
            GroupKind::Street => (0..=self.top_level(deed)).map(|level| rent(0, level)).collect(),
            _ => (1..=group.deeds.len()).map(|owned| rent(owned, 0)).collect(),
        }
    }

    /// A bare street's rent when its whole group is in one hand.
    pub(crate) fn rent_of_a_group(&self, deed: &Deed) -> i64 {
        let owned = self.groups[deed.group].deeds.len();
        self.rent(deed, Holding { owned, level: 0 }, None).amount()
    }

    /// The highest level that any street can be built to.
    pub(crate) fn highest_level(&self) -> u8 {
        self.deeds.iter().map(|deed| self.top_level(deed)).max().unwrap_or(0)
    }

    /// The highest level that a deed can be built to.
    pub(crate) fn top_level(&self, deed: &Deed) -> u8 {
        match self.groups[deed.group].kind {
            GroupKind::Street => (deed.rents.len() as u8 - 1).min(self.hotel_level()),
            GroupKind::Railway | GroupKind::Utility => 0,
        }
    }
}
