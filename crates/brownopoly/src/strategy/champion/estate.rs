//! What a player's deeds are worth, group by group, and what building on them would gain.
//!
//! A group that may be completed counts as its gain times a chance for each missing deed. Future rent
//! is taken over a number of rolls that grows with the rivals, and fades as a fixed end comes near.

use super::terms::Terms;
use super::weights::{Weight, Weights};
use crate::game::{CompiledDeed, DeedSet, Deeds, View};
use crate::ids::{GroupId, Seat};
use crate::valuation::{GroupTable, RentTables};

/// The plans that are kept for one player. Money seldom reaches further.
const MAX_PLANS: usize = 4;
/// A group of which more deeds are missing has no prospect.
const MAX_MISSING: i64 = 3;

/// A player's share of one group, real or supposed. Amounts are in points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) group: GroupId,
    pub(super) deeds: i64,
    pub(super) prices: i64,
    pub(super) mortgages: i64,
    pub(super) mortgaged_prices: i64,
    pub(super) buildings: i64,
    /// The deeds of the group that the bank has.
    pub(super) unsold: i64,
}

impl Share {
    #[inline]
    pub(super) fn of<S: DeedSet>(view: View<'_, S>, seat: Seat, deed: &CompiledDeed) -> Self {
        let property = &view.game.property;
        let unsold = i64::from(deed.group_size) - property.sold.count_in(&deed.members) as i64;
        let mut share = Self {
            group: deed.group,
            deeds: 0,
            prices: 0,
            mortgages: 0,
            mortgaged_prices: 0,
            buildings: 0,
            unsold,
        };
        let prices = &view.rules.valuations.rents().prices;
        for id in property.of(seat).iter_in(&deed.members) {
            share.add(1, prices[id], property.mortgaged.has(id));
        }
        if share.deeds > 0 {
            share.buildings = property.group_levels(deed).into();
        }
        share
    }

    /// Adds a deed, or with a `sign` of -1 takes it away.
    #[inline(always)]
    pub(super) fn add(&mut self, sign: i64, price: i64, is_mortgaged: bool) {
        self.deeds += sign;
        self.prices += sign * price;
        self.mortgage(sign * i64::from(is_mortgaged), price);
    }

    /// Mortgages a deed, or with a `sign` of -1 lifts its mortgage.
    #[inline(always)]
    pub(super) fn mortgage(&mut self, sign: i64, price: i64) {
        self.mortgages += sign;
        self.mortgaged_prices += sign * price;
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            deeds: self.deeds + other.deeds,
            prices: self.prices + other.prices,
            mortgages: self.mortgages + other.mortgages,
            mortgaged_prices: self.mortgaged_prices + other.mortgaged_prices,
            ..self
        }
    }

    pub(super) fn emptied(self) -> Self {
        Self { deeds: 0, prices: 0, mortgages: 0, mortgaged_prices: 0, ..self }
    }

    pub(super) fn cost_to_lift(self) -> i64 {
        self.mortgaged_prices * 11 / 20
    }

    /// The part of an amount that its deeds without a mortgage earn.
    #[inline(always)]
    pub(super) fn earning(self, amount: i64) -> i64 {
        if self.mortgages == 0 {
            amount
        } else {
            amount * (self.deeds - self.mortgages) / self.deeds
        }
    }
}

/// Buildings that a player could add.
#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    group: GroupId,
    cost: i64,
    /// For each point of the cost.
    gain: Weight,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estate {
    /// The deeds and buildings, with the rent to come and the prospect of whole groups.
    pub(super) worth: i64,
    /// What could be borrowed without touching a whole group of streets.
    pub(super) loans: i64,
    pub(super) income: i64,
    /// The best first. Unused ones gain nothing.
    plans: [Plan; MAX_PLANS],
}

impl Estate {
    pub(super) fn cost_of_plans(&self) -> i64 {
        self.plans.iter().map(|plan| plan.cost).sum()
    }

    /// The gain of all plans, and of the part of them that a budget pays for.
    #[inline(always)]
    pub(super) fn gains(&self, mut budget: i64) -> (i64, i64) {
        let (mut all, mut funded) = (0, 0);
        for plan in self.plans.iter().take_while(|plan| plan.cost > 0) {
            all += plan.gain.of(plan.cost);
            funded += plan.gain.of(budget.clamp(0, plan.cost));
            budget -= plan.cost;
        }
        (all, funded)
    }

    fn add_plan(&mut self, mut plan: Plan) {
        if let Some(place) = self.plans.iter().position(|other| other.gain < plan.gain) {
            for known in &mut self.plans[place..] {
                plan = std::mem::replace(known, plan);
            }
        }
    }

    fn drop_plans(&mut self, group: GroupId) {
        let all = std::mem::take(&mut self.plans);
        let kept = all.into_iter().filter(|plan| plan.group != group);
        self.plans.iter_mut().zip(kept).for_each(|(place, plan)| *place = plan);
    }
}

/// Puts a worth on shares.
#[derive(Clone, Copy)]
pub(super) struct Valuer<'a> {
    pub(super) tables: &'a RentTables,
    pub(super) weights: &'a Weights,
    pub(super) terms: &'a Terms,
    pub(super) allows_mortgages: bool,
    pub(super) houses_per_hotel: i64,
    /// What the bank has left.
    pub(super) houses: i64,
}

impl Valuer<'_> {
    pub(super) fn estate<S: DeedSet>(&self, view: View<'_, S>, seat: Seat) -> Estate {
        let mut estate = Estate::default();
        for deed in view.property.of(seat).one_of_each(|deed| &view.rules.deed(deed).members) {
            self.count(&mut estate, Share::of(view, seat, view.rules.deed(deed)), 1);
        }
        estate
    }

    pub(super) fn replace(&self, estate: &mut Estate, before: Share, after: Share) {
        self.count(estate, before, -1);
        self.count(estate, after, 1);
    }

    /// Adds a share to an estate, or with a `sign` of -1 takes it out.
    fn count(&self, estate: &mut Estate, share: Share, sign: i64) {
        if share.deeds == 0 {
            return;
        }
        let (terms, group) = (self.terms, &self.tables.groups[share.group]);
        let mut income = share.earning(group.bare_incomes[share.deeds as usize]);
        let mut worth = terms.deed.of(share.prices) - terms.debt.of(share.mortgaged_prices / 2)
            + terms.bare_rolls.of(income);
        let can_be_built = group.stages[0].to > 0;
        if can_be_built && share.deeds == group.size {
            let of_buildings: i64 = (group.stages.iter())
                .map(|stage| {
                    (share.buildings.clamp(stage.from, stage.to) - stage.from) * stage.income_each
                })
                .sum();
            income += of_buildings;
            worth += terms.built_rolls.of(of_buildings)
                + terms.building.of(share.buildings * group.house_cost);
            if sign > 0 { self.plan(estate, share, group) } else { estate.drop_plans(share.group) }
        } else {
            worth += self.prospect(share, group);
            let loans = (share.prices - share.mortgaged_prices) / 2;
            estate.loans += sign * loans * i64::from(self.allows_mortgages);
        }
        estate.worth += sign * worth;
        estate.income += sign * income;
    }

    /// What one building of a stage adds to a player's worth, less its cost.
    #[inline(always)]
    fn gain_each(&self, group: &GroupTable, stage: usize) -> i64 {
        self.terms.built_rolls.of(group.stages[stage].income_each)
            + self.terms.building.of(group.house_cost)
            - group.house_cost
    }

    fn plan(&self, estate: &mut Estate, share: Share, group: &GroupTable) {
        let reachable = share.buildings + self.houses;
        let has_houses = reachable >= group.size * self.houses_per_hotel;
        let mut extra_cost = share.cost_to_lift();
        for (at, stage) in group.stages.iter().enumerate() {
            let to = if has_houses { stage.to } else { stage.to.min(reachable) };
            let count = to - stage.from.max(share.buildings);
            if count > 0 {
                let cost = (count * group.house_cost + std::mem::take(&mut extra_cost)).max(1);
                let gain = (count * self.gain_each(group, at)).min(1 << 48);
                estate.add_plan(Plan { group: share.group, cost, gain: Weight::ratio(gain, cost) });
            }
        }
    }

    #[inline(always)]
    fn prospect(&self, share: Share, group: &GroupTable) -> i64 {
        let missing = group.size - share.deeds;
        if missing > MAX_MISSING {
            return 0;
        }
        let gain = group.stages[0].to * self.gain_each(group, 0).max(0);
        (0..missing).fold(self.weights.prospect.of(gain), |gain, place| {
            if place < share.unsold {
                self.terms.from_bank.of(gain)
            } else {
                self.terms.from_rival.of(gain)
            }
        })
    }
}
