//! The exact odds of a board as whole numbers that mean the same on every board and processor.
//!
//! Money is in *points*, of which the mean price of a deed has [`PRICE`]. A chance is in parts of
//! [`CERTAIN`], and an *income* is the rent that one roll of one opponent brings on average.

use typed_index_collections::TiVec;

use super::lookahead::{Landing, Lookahead};
use super::temper::Temper;
use crate::error::Result;
use crate::exact::{ArrivalRates, Scope};
use crate::ids::{DeedId, GroupId, SquareId};
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{Group, Holding, Rules};
use crate::turn::{self, Token};

pub(crate) const PRICE: i64 = 1 << 16;
pub(crate) const CERTAIN: i64 = 1 << 16;
/// Larger amounts count as this, which keeps every sum of them in range.
const MAX_POINTS: i64 = 1 << 36;
/// Squares times groups times throws, past which a token's square is not taken into account.
const MAX_NEXT_ROLL_WORK: usize = 200_000;

#[derive(Debug, Default)]
pub(crate) struct RentTables {
    mean_price: i64,
    /// Points for a unit of money, times 2^32.
    multiplier: i64,
    pub(crate) groups: TiVec<GroupId, GroupTable>,
    pub(crate) prices: TiVec<DeedId, i64>,
    /// The deeds of the largest group that can be built on.
    pub(crate) largest_group: i64,
    /// The salary that a roll earns on average.
    pub(crate) salary_per_roll: i64,
    /// For each square, each group's chance at the next roll. Empty on a large board.
    next_roll: Vec<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct GroupTable {
    pub(crate) size: i64,
    pub(crate) prices: i64,
    pub(crate) house_cost: i64,
    /// The chance that a roll ends on it, in the long run.
    pub(crate) chance: i64,
    /// The group's income without buildings, by the number of deeds owned.
    pub(crate) bare_incomes: Vec<i64>,
    /// What a visitor of the whole group pays on average, by the number of buildings.
    pub(crate) rents: Vec<i64>,
    /// Building up to where it pays best, and from there to the top.
    pub(crate) stages: [BuildingRun; 2],
}

/// A run of buildings, each of which is taken to add the same income.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BuildingRun {
    pub(crate) from: i64,
    pub(crate) to: i64,
    pub(crate) income_each: i64,
}

impl RentTables {
    pub(super) fn of(rules: &Rules, monitor: Monitor<'_>) -> Result<Self> {
        let prices = rules.deeds.iter().map(|deed| deed.price);
        let mean_price = (prices.clone().sum::<i64>() / rules.deeds.len().max(1) as i64).max(1);
        let mut tables =
            Self { mean_price, multiplier: (PRICE << 32) / mean_price, ..Self::default() };
        if rules.deeds.is_empty() {
            return Ok(tables);
        }
        let (rates, _) = ArrivalRates::of(rules, Scope::rough(limits::TRANSITIONS), monitor)?;
        let laps_per_roll = rules.dice.mean_length()?.max(1.0) / rules.size() as f64;
        tables.salary_per_roll = tables.rounded(rules.money.salary as f64 * laps_per_roll);
        tables.prices = prices.map(|price| tables.points(price)).collect();
        tables.groups =
            rules.groups.iter().map(|group| tables.group(rules, group, &rates)).collect();
        let streets = tables.groups.iter().filter(|group| group.stages[0].to > 0);
        tables.largest_group = streets.map(|group| group.size).max().unwrap_or(0);
        tables.next_roll = next_roll(rules)?;
        Ok(tables)
    }

    #[inline(always)]
    pub(crate) fn points(&self, money: i64) -> i64 {
        let points = (i128::from(money) * i128::from(self.multiplier)) >> 32;
        points.clamp((-MAX_POINTS).into(), MAX_POINTS.into()) as i64
    }

    pub(crate) fn money(&self, points: i64) -> i64 {
        let points = points.clamp(-MAX_POINTS, MAX_POINTS);
        (i128::from(points) * i128::from(self.mean_price) / i128::from(PRICE)) as i64
    }

    /// The chance that a token's next roll ends on a group.
    #[inline(always)]
    pub(crate) fn next_chance(&self, token: &Token, group: GroupId) -> i64 {
        let known = self.next_roll.get(token.square.index() * self.groups.len() + group.index());
        let chance = known.map_or(self.groups[group].chance, |&chance| chance.into());
        // Such a token may well stay where it is.
        if token.is_jailed() | token.sits_out() { chance / 2 } else { chance }
    }

    fn rounded(&self, money: f64) -> i64 {
        ((money * PRICE as f64 / self.mean_price as f64).round() as i64).min(MAX_POINTS)
    }

    fn group(&self, rules: &Rules, group: &Group, rates: &ArrivalRates) -> GroupTable {
        let Some(&first) = group.deeds.first() else { return GroupTable::default() };
        let size = group.deeds.len();
        let income = |owned: usize, level: u8| -> f64 {
            group.deeds.iter().map(|&deed| rates.rent(rules, deed, Holding { owned, level })).sum()
        };
        let chance: f64 = group.deeds.iter().map(|&deed| rates.arrivals(deed)).sum();
        let top = rules.top_level(&rules.deeds[first]);
        let by_level: Vec<f64> = (0..=top).map(|level| income(size, level)).collect();
        let rent = |buildings: usize| {
            let (level, further) = (buildings / size, buildings % size);
            let rise = by_level.get(level + 1).map_or(0.0, |next| next - by_level[level]);
            let income = by_level[level] + rise * further as f64 / size as f64;
            self.rounded(income / chance.max(f64::MIN_POSITIVE))
        };
        let stage = |from: usize, to: usize| BuildingRun {
            from: (from * size) as i64,
            to: (to * size) as i64,
            income_each: self
                .rounded((by_level[to] - by_level[from]) / ((to - from) * size).max(1) as f64),
        };
        let top = usize::from(top);
        let best = (1..=top).max_by_key(|&to| stage(0, to).income_each).unwrap_or(0);
        // A street earns the same whatever else its owner has, short of the whole group.
        let lone = income(1, 0);
        let bare = |owned: usize| match owned {
            0 => 0.0,
            _ if top > 0 && owned < size => lone,
            _ => income(owned, 0),
        };
        GroupTable {
            size: size as i64,
            prices: group.deeds.iter().map(|&deed| self.prices[deed]).sum(),
            house_cost: self.points(group.house_cost),
            chance: (chance * CERTAIN as f64).round() as i64,
            bare_incomes: (0..=size)
                .map(|owned| self.rounded(bare(owned) * owned as f64 / size as f64))
                .collect(),
            rents: (0..=top * size).map(rent).collect(),
            stages: [stage(0, best), stage(best, top)],
        }
    }
}

fn next_roll(rules: &Rules) -> Result<Vec<u32>> {
    let throws = rules.dice.throws()?;
    if rules.size().saturating_mul(rules.groups.len() * throws.len()) > MAX_NEXT_ROLL_WORK {
        return Ok(Vec::new());
    }
    let throws: Vec<_> = throws.iter().map(|(dice, it)| (*dice, it.to_f64().value())).collect();
    let chance = |from: SquareId, group: GroupId| {
        let is_there = |landing: &Landing| {
            let deed = landing.arrival.square.and_then(|square| rules.squares[square].deed);
            f64::from(deed.is_some_and(|deed| rules.deeds[deed].group == group))
        };
        let lookahead = Lookahead { rules, worth: &is_there, temper: Temper::Even };
        let parts = throws.iter().map(|&(dice, chance)| {
            chance
                * lookahead
                    .worth_of(Token::on(from), &|token, sink| turn::throw(rules, token, dice, sink))
        });
        (parts.sum::<f64>() * CERTAIN as f64).round() as u32
    };
    let squares = rules.squares.keys();
    Ok(squares.flat_map(|from| rules.groups.keys().map(move |group| chance(from, group))).collect())
}
