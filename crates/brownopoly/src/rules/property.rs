//! Deeds and their rents, and the effects that involve deeds or other players.

use super::Rules;

/// The level of a street with a hotel. Levels 1 to 4 are houses.
pub(crate) const HOTEL: u8 = 5;

/// A square that can be owned.
#[derive(Clone, Debug)]
pub(crate) struct Deed {
    pub(crate) square: u32,
    pub(crate) group: u32,
    pub(crate) price: i64,
    /// A street's rent at each level. Otherwise its group's figure for each number owned.
    pub(crate) rents: Vec<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GroupKind {
    #[default]
    Street,
    Railway,
    Utility,
}

/// An effect that only the whole game, with its owners and other players, can carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    PayEach(i64),
    CollectEach(i64),
    Repairs {
        house: i64,
        hotel: i64,
    },
    JailCard,
    /// Changes the rent where this effect's move arrives.
    Rent(Surcharge),
    /// In place of `pay`, the player may draw from this deck.
    OrDraw(u32),
    /// In place of `pay`, the player may pay this percentage of their worth.
    OrPercent(u32),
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
    PerPip(i64),
    /// So many times a fresh throw.
    PerFreshPip(i64),
}

impl Rules {
    #[inline]
    pub(crate) fn rent(&self, deed: &Deed, holding: Holding, surcharge: Option<Surcharge>) -> Rent {
        let times = match surcharge {
            Some(Surcharge::Throw(times)) => return Rent::PerFreshPip(times.into()),
            Some(Surcharge::Times(times)) => times.into(),
            None => 1,
        };
        let group = &self.groups[deed.group as usize];
        match group.kind {
            GroupKind::Street if holding.level == 0 && holding.owned == group.deeds.len() => {
                Rent::Flat(2 * deed.rents[0] * times)
            }
            GroupKind::Street => Rent::Flat(deed.rents[usize::from(holding.level)] * times),
            GroupKind::Railway => Rent::Flat(deed.rents[holding.owned - 1] * times),
            GroupKind::Utility => Rent::PerPip(deed.rents[holding.owned - 1] * times),
        }
    }

    /// The highest level that a deed can be built to.
    pub(crate) fn top_level(&self, deed: &Deed) -> u8 {
        match self.groups[deed.group as usize].kind {
            GroupKind::Street => deed.rents.len() as u8 - 1,
            GroupKind::Railway | GroupKind::Utility => 0,
        }
    }
}
