//! What the engine and the built-in bots ask about a game.

use std::ops::Deref;

use super::full_state::FullState;
use crate::game::action::Action;
use crate::game::compiled::{CompiledDeed, CompiledRules};
use crate::game::sets::deed_set::{DeedSet, Deeds};
use crate::ids::{DeedId, Seat};
use crate::rules::{Alternative, Buildings, GroupKind, Holding, Leave, Rent, Surcharge, Wealth};

/// A [`Table`](crate::Table) whose kind of set is known.
pub(crate) struct View<'a, S: DeedSet> {
    pub(crate) rules: &'a CompiledRules,
    pub(crate) game: &'a FullState<S>,
}

impl<S: DeedSet> Deref for View<'_, S> {
    type Target = FullState<S>;

    fn deref(&self) -> &FullState<S> {
        self.game
    }
}

impl<S: DeedSet> Clone for View<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: DeedSet> Copy for View<'_, S> {}

/// What a seat could build now, of houses or of hotels.
pub(crate) struct Capacity {
    /// How many it has room and money for.
    pub(crate) count: u32,
    pub(crate) lowest_price: i64,
}

impl<'a, S: DeedSet> View<'a, S> {
    /// The cash that a seat can part with.
    pub(crate) fn spendable(self, seat: Seat) -> i64 {
        self.state.players[seat].cash - self.rules.min_cash
    }

    #[inline(always)]
    pub(crate) fn may_buy(self, seat: Seat) -> bool {
        self.state.players[seat].has_lapped | !self.rules.house_rules.no_buying_first_lap
    }

    /// The first street of each of a seat's groups that is whole, and has room and no mortgage.
    #[inline(always)]
    pub(crate) fn groups_to_build_on(self, seat: Seat) -> impl Iterator<Item = &'a CompiledDeed> {
        let property = &self.game.property;
        property.of(seat).and(&property.open_groups).iter().map(move |deed| self.rules.deed(deed))
    }

    /// What a visitor who came by a throw of this total owes for a deed.
    #[inline(always)]
    pub(crate) fn rent(self, id: DeedId, throw: i64) -> i64 {
        let is_utility = self.rules.deed(id).kind == GroupKind::Utility;
        let times = if is_utility { throw } else { 1 };
        self.property.rent(id).saturating_mul(times * i64::from(!self.property.mortgaged.has(id)))
    }

    /// The rent of an owner's deed that has no mortgage, for a visitor whom an effect has sent there.
    pub(crate) fn surcharged_rent(self, deed: DeedId, owner: Seat, surcharge: Surcharge) -> Rent {
        let owned = self.property.of(owner).count_in(&self.rules.deed(deed).members);
        let holding = Holding { owned, level: self.property.level(deed) };
        self.rules.rent(&self.rules.deeds[deed], holding, Some(surcharge))
    }

    /// What a seat owes at so much for each house and for each hotel.
    pub(crate) fn repairs(self, seat: Seat, [house, hotel]: [i64; 2]) -> i64 {
        let bills = self.property.of(seat).and(self.property.above(0)).iter().map(|street| {
            let Buildings { houses, hotels } = self.rules.buildings_at(self.property.level(street));
            i64::from(houses) * house + i64::from(hotels) * hotel
        });
        bills.fold(0, i64::saturating_add)
    }

    /// Whether an owner gets no rent for now, whatever they own.
    pub(crate) fn forgoes_rent(self, owner: Seat) -> bool {
        self.rules.house_rules.no_rent_in_jail && self.state.players[owner].token.is_jailed()
    }

    /// Whether a seat neither buys nor pays on a deed, because it is their own or is mortgaged.
    #[inline(always)]
    pub(crate) fn is_free_for(self, seat: Seat, deed: DeedId) -> bool {
        self.property.of(seat).has(deed) | self.property.mortgaged.has(deed)
    }

    /// How a prisoner leaves who is given no choice: as `jail.leave` says, with a card before the fine.
    pub(crate) fn usual_jail_answer(self, seat: Seat) -> Action {
        let jail = self.rules.jail;
        let is_last = self.state.players[seat].token.jail_attempt >= jail.attempts;
        let has_card = self.state.cards.held_by(seat) > 0;
        match jail.leave {
            _ if has_card && (jail.leave == Leave::Pay || is_last) => Action::UseCard,
            Leave::Pay => Action::PayFine,
            Leave::Roll => Action::Roll,
        }
    }

    /// What a seat has, by one measure.
    pub(crate) fn measure(self, seat: Seat, wealth: Wealth) -> i128 {
        let deeds = self.property.of(seat).iter().filter(|_| wealth != Wealth::Cash);
        let values = deeds.map(|id| {
            let deed = self.rules.deed(id);
            let is_deducted = wealth == Wealth::Worth && self.property.mortgaged.has(id);
            deed.price + i64::from(self.property.level(id)) * deed.house_cost
                - i64::from(is_deducted) * deed.mortgage
        });
        i128::from(self.state.players[seat].cash) + i128::from(values.sum::<i64>())
    }

    /// What a seat has by the measure that says who is the richest.
    pub(crate) fn wealth(self, seat: Seat) -> i128 {
        self.measure(seat, self.rules.goal.richest_by)
    }

    /// What an alternative to a payment costs the mover, unless it is to draw a card.
    pub(crate) fn cost_of(self, alternative: Alternative) -> Option<i64> {
        let (percent, wealth) = match alternative {
            Alternative::Draw(_) => return None,
            Alternative::OfAssets(percent) => (percent, Wealth::Assets),
            Alternative::OfWorth(percent) => (percent, Wealth::Worth),
        };
        Some(
            (self.measure(self.state.turn.mover, wealth).max(0) * i128::from(percent) / 100) as i64,
        )
    }

    /// What selling a deed's buildings and mortgaging it would bring in.
    #[inline(always)]
    pub(crate) fn raisable(self, id: DeedId) -> i64 {
        let deed = self.rules.deed(id);
        let may_mortgage = !self.property.mortgaged.has(id) & !self.rules.house_rules.no_mortgages;
        let loan = deed.mortgage * i64::from(may_mortgage);
        loan + self.resale(id, 0)
    }

    /// Whether selling every building and mortgaging every deed would put so much in hand.
    #[inline]
    pub(crate) fn can_raise(self, seat: Seat, amount: i64) -> bool {
        let mut cash = self.state.players[seat].cash;
        // A debt above the bound on cash can never be in hand.
        amount <= self.rules.max_cash
            && self.property.of(seat).iter().any(|id| {
                cash += self.raisable(id);
                cash >= amount
            })
    }

    pub(crate) fn capacity(self, seat: Seat, hotel: bool) -> Capacity {
        let property = &self.property;
        let hotel_level = self.rules.hotel_level();
        let cash = self.spendable(seat);
        let mut room = 0;
        let mut cheapest = i64::MAX;
        for street in self.groups_to_build_on(seat) {
            let group = &street.members;
            let top = street.top_level.min(hotel_level - 1);
            let free = match hotel {
                true if street.top_level < hotel_level => 0,
                true => property.above(top - 1).without(property.above(top)).count_in(group),
                false => {
                    let houses = property.group_levels(street) as usize
                        - property.above(hotel_level - 1).count_in(group);
                    usize::from(street.group_size) * usize::from(top) - houses
                }
            };
            let waits_for_houses = hotel
                && !self.rules.house_rules.uneven_building
                && property.lowest_level(self.rules, street) < top;
            if free > 0
                && !waits_for_houses
                && street.house_cost <= cash
                && property.supply.of_kind(hotel) > 0
            {
                room += free as i64;
                cheapest = cheapest.min(street.house_cost);
            }
        }
        let affordable = cash.checked_div(cheapest).unwrap_or(i64::MAX);
        Capacity { count: affordable.min(room) as u32, lowest_price: cheapest }
    }
}
