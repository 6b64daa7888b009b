//! What a player's deeds are worth, group by group, and what building on them would gain.
//!
//! A group that may be completed counts as its gain times a chance for each missing deed. Future rent
//! is taken over a number of rolls that grows with the rivals, and fades as a fixed end comes near.

use std::hint::select_unpredictable;

use super::terms::Terms;
use super::weights::{Weight, Weights};
use crate::ids::GroupId;
use crate::valuation::{GroupTable, RentTables};

/// The plans that are kept for one player. Money seldom reaches further.
const MAX_PLANS: usize = 4;
/// A group of which more deeds are missing has no prospect.
const MAX_MISSING: i64 = 3;

/// A player's share of one group, real or supposed. Amounts are in points.
#[derive(Clone, Copy, Debug, Default)]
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

/// A share, with what it adds to the figures of an [`Estate`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holding {
    pub(super) share: Share,
    pub(super) worth: i64,
    pub(super) loans: i64,
    pub(super) income: i64,
}

/// Buildings that a player could add.
#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    group: GroupId,
    cost: i64,
    /// For each point of the cost. Times the cost it fits 64 bits.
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
    /// What all plans together cost, and what they gain.
    pub(super) cost_of_plans: i64,
    pub(super) gain_of_plans: i64,
}

impl Estate {
    /// Leaves the plans as they are.
    #[inline(always)]
    pub(super) fn replace(&mut self, before: &Holding, after: &Holding) {
        self.worth += after.worth - before.worth;
        self.loans += after.loans - before.loans;
        self.income += after.income - before.income;
    }

    /// The gain of that part of the plans which a budget pays for.
    #[inline(always)]
    pub(super) fn funded_gain(&self, mut budget: i64) -> i64 {
        let mut part = |plan: &Plan| {
            budget -= plan.cost;
            plan.gain.of_money((budget + plan.cost).max(0).min(plan.cost))
        };
        // Most players have one group, which has at most two plans.
        let [first, second, third, fourth] = &self.plans;
        part(first) + part(second) + if third.cost > 0 { part(third) + part(fourth) } else { 0 }
    }

    fn add_up_plans(&mut self) {
        self.cost_of_plans = self.plans.iter().map(|plan| plan.cost).sum();
        self.gain_of_plans = self.plans.iter().map(|plan| plan.gain.of_money(plan.cost)).sum();
    }

    pub(super) fn drop_all_plans(&mut self) {
        (self.plans, self.cost_of_plans, self.gain_of_plans) = Default::default();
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
        let kept =
            all.into_iter().take_while(|plan| plan.cost > 0).filter(|plan| plan.group != group);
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
    /// Supposes that an estate had another share in place of a holding.
    #[inline(always)]
    pub(super) fn replace(&self, estate: &mut Estate, before: &Holding, after: Share) {
        estate.replace(before, &self.holding(after));
        if self.can_be_built_on(before.share) {
            estate.drop_plans(after.group);
            if !self.can_be_built_on(after) {
                estate.add_up_plans();
            }
        }
        self.plan(estate, after);
    }

    #[inline(always)]
    fn can_be_built_on(&self, share: Share) -> bool {
        let group = &self.tables.groups[share.group];
        (share.deeds == group.size) & (group.stages[0].to > 0)
    }

    #[inline(always)]
    pub(super) fn holding(&self, share: Share) -> Holding {
        if share.deeds == 0 {
            return Holding { share, ..Holding::default() };
        }
        let (terms, group) = (self.terms, &self.tables.groups[share.group]);
        let mut income = share.earning(group.bare_incomes[share.deeds as usize]);
        let mut worth = terms.deed.of_money(share.prices)
            - terms.debt.of_money(share.mortgaged_prices / 2)
            + terms.bare_rolls.of(income);
        let mut loans = 0;
        if self.can_be_built_on(share) {
            let of_buildings: i64 = (group.stages.iter())
                .map(|stage| {
                    (share.buildings.max(stage.from).min(stage.to) - stage.from) * stage.income_each
                })
                .sum();
            income += of_buildings;
            worth += terms.built_rolls.of(of_buildings)
                + terms.building.of(share.buildings * group.house_cost);
        } else {
            worth += self.prospect(share, group);
            loans = (share.prices - share.mortgaged_prices) / 2 * i64::from(self.allows_mortgages);
        }
        Holding { share, worth, loans, income }
    }

    /// What one building of a stage adds to a player's worth, less its cost.
    #[inline(always)]
    fn gain_each(&self, group: &GroupTable, stage: usize) -> i64 {
        self.terms.built_rolls.of(group.stages[stage].income_each)
            + self.terms.building.of(group.house_cost)
            - group.house_cost
    }

    /// Adds the plans for a share, if it is a whole group of streets.
    #[inline(always)]
    pub(super) fn plan(&self, estate: &mut Estate, share: Share) {
        if self.can_be_built_on(share) {
            self.add_plans(estate, share, &self.tables.groups[share.group]);
        }
    }

    fn add_plans(&self, estate: &mut Estate, share: Share, group: &GroupTable) {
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
        estate.add_up_plans();
    }

    /// What a part of a group is worth for the whole: its owner may complete it, and nobody else can without them.
    #[inline(always)]
    fn prospect(&self, share: Share, group: &GroupTable) -> i64 {
        let missing = group.size - share.deeds;
        let gain = group.stages[0].to * self.gain_each(group, 0).max(0);
        let veto = self.terms.veto.of(gain) + self.terms.part.of_money(share.prices);
        if missing > MAX_MISSING {
            return veto;
        }
        let mut prospect = self.weights.prospect.of(gain);
        for place in 0..MAX_MISSING {
            let chance = select_unpredictable(
                place < share.unsold,
                self.terms.from_bank,
                self.terms.from_rival,
            );
            prospect = select_unpredictable(place < missing, chance, Weight::ONE).of(prospect);
        }
        veto + prospect
    }
}
