//! What the champion does with its own property: building, mortgaging and selling.
//!
//! These change only its own strength, so the strongest outcome has the best chance to win.

use super::estate::Share;
use super::estimate::{Estimate, Standing};
use crate::game::{Action, CompiledDeed, DeedSet, Deeds, View};
use crate::ids::Seat;
use crate::valuation::{CERTAIN, PRICE};

/// A change to one group, and what it adds to the player's strength.
pub(super) struct Improvement<'a> {
    pub(super) gain: i64,
    pub(super) deed: &'a CompiledDeed,
}

/// The last of a group's lowest streets, since later ones tend to earn more.
#[inline(always)]
pub(super) fn next_site<'a, S: DeedSet>(
    view: View<'a, S>,
    group: &CompiledDeed,
) -> Option<&'a CompiledDeed> {
    let level = Some(view.property.lowest_level(view.rules, group))
        .filter(|&level| level < group.top_level)?;
    Some(view.rules.deed(view.property.above(level).last_missing(&group.members)?))
}

/// The mortgage of a seat's cheapest deed outside a whole group.
pub(super) fn cheapest_spare<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Option<Action> {
    let (rules, property) = (view.rules, &view.game.property);
    let spare = property
        .of(seat)
        .without(&property.in_whole_group)
        .without(&property.mortgaged)
        .without(&property.in_built_group);
    let deed = rules.by_price.first_of(spare).filter(|_| !rules.house_rules.no_mortgages)?;
    Some(Action::Mortgage { square: rules.deed(deed).square.index() })
}

impl<'a, S: DeedSet> Estimate<'a, S> {
    /// The strength that a player gains by paying so much for a change to a deed's group.
    pub(super) fn gain(
        &self,
        own: &Standing,
        deed: &CompiledDeed,
        cost: i64,
        change: impl FnOnce(&mut Share),
    ) -> i64 {
        let (mut after, mut changed) = (self.share(own.seat, deed), *own);
        change(&mut after);
        self.suppose(&mut changed, deed, after);
        self.strength(&changed, cost) - own.strength
    }

    fn groups(&self, deeds: impl Deeds) -> impl Iterator<Item = &'a CompiledDeed> {
        let rules = self.view.rules;
        deeds.one_of_each(move |deed| &rules.deed(deed).members).map(move |deed| rules.deed(deed))
    }

    /// The street for the best next building, for which mortgages may have to be taken or lifted.
    pub(super) fn best_building(
        &self,
        own: &Standing,
        allows: impl Fn(&CompiledDeed) -> bool,
    ) -> Option<Improvement<'a>> {
        let (rules, property) = (self.view.rules, &self.view.game.property);
        let whole = property.of(own.seat).and(&property.in_whole_group).and(&rules.streets);
        let improvement = |first: &CompiledDeed| {
            let deed = next_site(self.view, first)?;
            let is_hotel = property.next_is_hotel(deed.id);
            let mortgaged = property.mortgaged.iter_in(&deed.members);
            let cost =
                deed.house_cost + mortgaged.map(|it| rules.deed(it).cost_to_lift).sum::<i64>();
            let cost = self.points(cost);
            if property.supply.of_kind(is_hotel) == 0
                || cost > own.cash + own.estate.loans
                || !allows(deed)
            {
                return None;
            }
            let gain = self.gain(own, deed, cost, |share| {
                *share = Share {
                    buildings: share.buildings + 1,
                    mortgages: 0,
                    mortgaged_prices: 0,
                    ..*share
                }
            });
            let returned = if is_hotel { self.valuer.houses_per_hotel } else { -1 };
            Some(Improvement { gain: gain - self.help_to_rivals(own.seat, returned), deed })
        };
        self.groups(whole).filter_map(improvement).max_by_key(|it| it.gain)
    }

    /// Whether a seat has the means for any building, or the cash to lift any mortgage.
    pub(super) fn can_pay_for_anything(&self, seat: Seat) -> bool {
        let (rules, property, cash) =
            (self.view.rules, &self.view.game.property, self.view.spendable(seat));
        let means = self.points(cash) + self.estate(seat).loans;
        let whole = property.of(seat).and(&property.in_whole_group).and(&rules.streets);
        let mut mortgaged = property.of(seat).and(&property.mortgaged).iter();
        self.groups(whole).any(|first| self.points(first.house_cost) <= means)
            || mortgaged.any(|deed| rules.deed(deed).cost_to_lift <= cash)
    }

    /// How many more houses on the same group follow the best one from cash, each for at least half its gain.
    pub(super) fn further_houses(&self, own: &Standing, first: &Improvement<'_>) -> u8 {
        let (deed, built) = (first.deed, self.share(own.seat, first.deed).buildings);
        let room = i64::from(deed.group_size)
            * self.valuer.houses_per_hotel.min(deed.top_level.into())
            - built;
        let paid_for = self.view.spendable(own.seat) / deed.house_cost.max(1);
        let most = room
            .min(paid_for)
            .min(self.valuer.houses)
            .min(self.valuer.weights.habits.longest_run.into());
        let gain = |count: i64| {
            self.gain(own, deed, self.points(count * deed.house_cost), |it| it.buildings += count)
        };
        // The gain of a house falls as the cash does, so it is enough to try the last of a run.
        let mut counts = std::iter::successors(Some(most), |count| Some(count / 2))
            .take_while(|&count| count > 1);
        counts
            .find(|&count| 2 * (gain(count) - gain(count - 1)) >= first.gain)
            .map_or(0, |count| count as u8 - 1)
    }

    /// What it costs a seat that the bank gets so many more houses, if rivals are short of them.
    fn help_to_rivals(&self, seat: Seat, returned: i64) -> i64 {
        let property = &self.view.game.property;
        if property.open_groups.without(property.of(seat)).is_empty() {
            return 0;
        }
        let room = |deed| {
            let deed = self.view.rules.deed(deed);
            (self.valuer.tables.groups[deed.group].stages[0].to
                - i64::from(property.group_levels(deed)))
            .max(0)
        };
        let wanted: i64 = property.open_groups.without(property.of(seat)).iter().map(room).sum();
        let left = self.valuer.houses;
        let more = (left + returned).min(wanted) - left.min(wanted);
        self.valuer.weights.houses_left.times(self.valuer.terms.future).of(more * PRICE)
    }

    /// The next step towards a building on this street.
    pub(super) fn step_to_build(&self, own: &Standing, street: &CompiledDeed) -> Option<Action> {
        let view = self.view;
        let mortgaged = view.property.mortgaged.iter_in(&street.members).next();
        let (action, cost) = match mortgaged.map(|deed| view.rules.deed(deed)) {
            Some(deed) => (Action::Lift { square: deed.square.index() }, deed.cost_to_lift),
            None => (Action::Build { square: street.square.index() }, street.house_cost),
        };
        if cost <= view.spendable(own.seat) { Some(action) } else { self.borrow(own) }
    }

    pub(super) fn gain_of_lifting(&self, own: &Standing, deed: &CompiledDeed) -> i64 {
        let price = self.valuer.tables.prices[deed.id];
        self.gain(own, deed, self.points(deed.cost_to_lift), |share| share.mortgage(-1, price))
    }

    pub(super) fn best_lift(&self, own: &Standing) -> Option<Action> {
        let property = &self.view.game.property;
        let cash = self.view.spendable(own.seat);
        let is_hasty = self.valuer.weights.habits.mortgages_cheapest;
        let has_room = !property.of(own.seat).and(&property.open_groups).is_empty();
        let mortgaged = || {
            self.groups(property.of(own.seat).and(&property.mortgaged))
                .filter(|deed| deed.cost_to_lift <= cash)
        };
        let is_spare = |deed: &CompiledDeed| is_hasty && !property.in_whole_group.has(deed.id);
        let dearest = (!has_room)
            .then(|| mortgaged().filter(|deed| is_spare(deed)).max_by_key(|deed| deed.price))
            .flatten();
        let lifts = mortgaged().filter(|deed| !is_spare(deed)).chain(dearest);
        let lifts = lifts.map(|deed| Improvement { gain: self.gain_of_lifting(own, deed), deed });
        let best = lifts.filter(|it| it.gain > 0).max_by_key(|it| it.gain)?;
        Some(Action::Lift { square: best.deed.square.index() })
    }

    /// Mortgages the deed outside a whole group of streets that loses least.
    pub(super) fn borrow(&self, own: &Standing) -> Option<Action> {
        let (rules, property) = (self.view.rules, &self.view.game.property);
        let spare = property.of(own.seat).without(property.in_whole_group.and(&rules.streets));
        let cheapest = cheapest_spare(self.view, own.seat)
            .filter(|_| self.valuer.weights.habits.mortgages_cheapest);
        if cheapest.is_some() {
            return cheapest;
        }
        self.mortgages(own, spare).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// Mortgages or sells whatever loses least for the money that it brings.
    pub(super) fn raise_money(&self, own: &Standing) -> Option<Action> {
        let property = &self.view.game.property;
        let deeds = property.of(own.seat);
        let sales = self.groups(deeds.and(&property.to_sell_from)).map(|deed| {
            let gain = self.gain(own, deed, 0, |share| share.buildings -= 1);
            (self.per_point(gain, deed.resale), Action::Sell { square: deed.square.index() })
        });
        let mortgages = self.mortgages(own, deeds.without(&property.in_built_group));
        mortgages.chain(sales).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// One mortgage in each group among some deeds, with its change of strength for each point raised.
    fn mortgages(&self, own: &Standing, deeds: impl Deeds) -> impl Iterator<Item = (i64, Action)> {
        let free = self.groups(deeds.without(&self.view.game.property.mortgaged));
        free.filter(|_| self.valuer.allows_mortgages).map(move |deed| {
            let price = self.valuer.tables.prices[deed.id];
            let gain = self.gain(own, deed, 0, |share| share.mortgage(1, price));
            (self.per_point(gain, deed.mortgage), Action::Mortgage { square: deed.square.index() })
        })
    }

    fn per_point(&self, gain: i64, raised: i64) -> i64 {
        gain.saturating_mul(1024) / self.points(raised).max(1)
    }

    /// Whether a roll in freedom is worth more than this part of the fine.
    pub(super) fn leaves_jail(&self, seat: Seat, cost: i64) -> bool {
        let (view, valuer) = (self.view, &self.valuer);
        let (tables, weights) = (valuer.tables, valuer.weights);
        let unsold = view.rules.deeds.keys().filter(|&deed| !view.property.sold.has(deed));
        let for_sale = unsold.map(|deed| {
            let group = &tables.groups[view.rules.deed(deed).group];
            tables.prices[deed] * group.chance / group.size / CERTAIN
        });
        let forgone = if view.rules.house_rules.no_rent_in_jail {
            self.estate(seat).income * self.rivals(seat).count() as i64
        } else {
            0
        };
        let own = self.standing(seat);
        let loss = own.strength - self.strength(&own, weights.fine.of(self.points(cost)));
        weights.deed_for_sale.times(valuer.terms.future).of(for_sale.sum())
            + tables.salary_per_roll
            + forgone
            > weights.rent_avoided.of(self.rent_per_roll(seat)) + loss
    }
}
