//! What each group earns by the exact odds, in fixed point so that every processor plays alike.

use std::cmp::Reverse;

use crate::error::Result;
use crate::exact::{ArrivalRates, Scope};
use crate::ids::{DeedId, GroupId};
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{HOTEL, Holding, Rules};
use typed_index_collections::{TiVec, ti_vec};

/// Rents per roll are kept in so many parts of a unit of money.
pub(crate) const FIXED_POINT: i64 = 1024;
/// A group is valued with this many houses on each street, where rents rise most.
const VALUED_LEVEL: u8 = 3;

#[derive(Debug, Default)]
pub(crate) struct GroupValues {
    pub(crate) groups: TiVec<GroupId, GroupValue>,
    /// Each level of each group that can be built from, with the best yield first. A group is named
    /// by its first street.
    pub(crate) steps: Vec<(DeedId, u8)>,
    /// The place among those, by that street and the level. Eight levels need no check of bounds.
    pub(crate) ranks: TiVec<DeedId, [u32; 8]>,
}

#[derive(Debug, Default)]
pub(crate) struct GroupValue {
    /// What owning the whole group adds to the rent of its deeds apart.
    pub(crate) extra_rent: i64,
    /// Half the cost of the buildings which that takes, and a quarter of the deeds' prices.
    pub(crate) half_building_cost: i64,
    pub(crate) quarter_prices: i64,
    /// For each level, how well building from it pays: rent in parts for [`FIXED_POINT`] of cost.
    pub(crate) yields: [i64; HOTEL as usize],
}

impl GroupValues {
    pub(crate) fn of(rules: &Rules, monitor: Monitor<'_>) -> Result<Self> {
        if rules.deeds.is_empty() {
            return Ok(Self::default());
        }
        let (rates, _) = ArrivalRates::of(rules, Scope::rough(limits::TRANSITIONS), monitor)?;
        let groups = rules.groups.iter().map(|group| {
            let Some(&first) = group.deeds.first() else { return GroupValue::default() };
            let size = group.deeds.len();
            let top = rules.top_level(&rules.deeds[first]);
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
                half_building_cost: cost(valued) / 2,
                quarter_prices: group
                    .deeds
                    .iter()
                    .map(|&deed| rules.deeds[deed].price)
                    .sum::<i64>()
                    / 4,
                yields: std::array::from_fn(|level| best_yield(level as u8).unwrap_or(0)),
            }
        });
        let groups: TiVec<GroupId, GroupValue> = groups.collect();
        let firsts = rules.groups.iter().filter_map(|group| group.deeds.first());
        let mut steps: Vec<_> =
            firsts.flat_map(|&first| (0..HOTEL).map(move |level| (first, level))).collect();
        steps.sort_by_key(|&(first, level)| {
            Reverse(groups[rules.deeds[first].group].yields[usize::from(level)])
        });
        let mut ranks = ti_vec![[u32::MAX; _]; rules.deeds.len()];
        for (rank, &(first, level)) in (0..).zip(&steps) {
            ranks[first][usize::from(level)] = rank;
        }
        Ok(Self { groups, steps, ranks })
    }
}
