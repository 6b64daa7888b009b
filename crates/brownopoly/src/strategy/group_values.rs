//! What each group earns by the exact odds, in fixed point so that every processor plays alike.

use crate::error::Result;
use crate::exact::{ArrivalRates, Scope};
use crate::ids::GroupId;
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{GroupKind, HOTEL, Holding, Rules};
use typed_index_collections::TiVec;

/// Rents per roll are kept in so many parts of a unit of money.
pub(super) const FIXED_POINT: i64 = 1024;
/// A group is valued with this many houses on each street, where rents rise most.
const VALUED_LEVEL: u8 = 3;

#[derive(Debug)]
pub(crate) struct GroupValues {
    pub(super) groups: TiVec<GroupId, GroupValue>,
}

#[derive(Debug, Default)]
pub(super) struct GroupValue {
    /// What owning the whole group adds to the rent of its deeds apart.
    pub(super) extra_rent: i64,
    /// The cost of the buildings which that takes.
    pub(super) building_cost: i64,
    pub(super) prices: i64,
    /// For each level, how well building from it pays: rent in parts for [`FIXED_POINT`] of cost.
    pub(super) yields: [i64; HOTEL as usize],
    /// The highest level of its deeds.
    pub(super) top: u8,
}

impl GroupValues {
    pub(crate) fn of(rules: &Rules, monitor: Monitor<'_>) -> Result<Self> {
        if rules.deeds().is_empty() {
            return Ok(Self {
                groups: rules.groups().iter().map(|_| GroupValue::default()).collect(),
            });
        }
        let (rates, _) = ArrivalRates::of(rules, Scope::rough(limits::TRANSITIONS), monitor)?;
        let groups = rules.groups().iter().map(|group| {
            let Some(&first) = group.deeds.first() else { return GroupValue::default() };
            let size = group.deeds.len();
            let top = rules.top_level(&rules.deeds()[first]);
            let rent = |owned: usize, level: u8| {
                let rent: f64 = group
                    .deeds
                    .iter()
                    .map(|&deed| rates.rent(rules, deed, Holding { owned, level }))
                    .sum();
                // Capped, so that no product with a horizon and a number of opponents overflows.
                (rent * FIXED_POINT as f64).round().min(1e14) as i64
            };
            let cost = |levels: u8| i64::from(levels) * size as i64 * group.house_cost;
            let valued = top.min(VALUED_LEVEL);
            let best_yield = |from: u8| {
                (from + 1..=top)
                    .map(|to| {
                        (rent(size, to) - rent(size, from)) * FIXED_POINT / cost(to - from).max(1)
                    })
                    .max()
            };
            GroupValue {
                extra_rent: rent(size, valued) - rent(1, 0),
                building_cost: if group.kind == GroupKind::Street { cost(valued) } else { 0 },
                prices: group.deeds.iter().map(|&deed| rules.deeds()[deed].price).sum(),
                yields: std::array::from_fn(|level| best_yield(level as u8).unwrap_or(0)),
                top,
            }
        });
        Ok(Self { groups: groups.collect() })
    }
}
