//! The few trades that a learner may offer. Each would complete one of its groups.

use crate::game::{Action, Bundle, CompiledDeed, DeedSet, Deeds, Trade, View};
use crate::ids::{DeedId, Seat};

pub(super) const OFFERS: usize = 6;
/// The cash that is offered for a deed alone, in multiples of its price.
const PRICES: [i64; 2] = [2, 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Offer {
    pub(super) partner: Seat,
    pub(super) take: DeedId,
    /// The deed that the learner gives, which completes one of the partner's groups.
    pub(super) give: Option<DeedId>,
    /// What the learner pays. Below 0 it gets it.
    pub(super) cash: i64,
}

pub(super) type Offers = [Option<Offer>; OFFERS];

impl Offer {
    pub(super) fn action<S: DeedSet>(self, view: View<'_, S>) -> Action {
        let square = |deed| view.rules.deed(deed).square.index();
        let give = Bundle::new(self.cash.max(0), Vec::from_iter(self.give.map(square)), 0);
        let take = Bundle::new((-self.cash).max(0), [square(self.take)], 0);
        Action::Offer(Box::new(Trade { to: self.partner.index(), give, take }))
    }
}

/// Whether a seat has all the rest of a deed's group.
pub(super) fn completes<S: DeedSet>(view: View<'_, S>, seat: Seat, deed: &CompiledDeed) -> bool {
    let own = view.property.of(seat);
    !own.has(deed.id) && own.count_in(&deed.members) + 1 == usize::from(deed.group_size)
}

/// Swaps come first, and then cash for each deed in board order. A seat may make one offer a turn,
/// as its first action, since it could otherwise ask again and again.
pub(super) fn offers<S: DeedSet>(view: View<'_, S>, seat: Seat) -> Offers {
    let mut all = [None; OFFERS];
    let (rules, property) = (view.rules, &view.game.property);
    if rules.house_rules.no_trading || !view.state.turn.is_first_action() || !view.may_buy(seat) {
        return all;
    }
    let in_split_groups = || property.in_sold_out_group.without(&property.in_whole_group);
    let wanted = || {
        let deeds = in_split_groups().without(property.of(seat)).iter().map(|id| rules.deed(id));
        deeds
            .filter(|deed| completes(view, seat, deed))
            .filter_map(|deed| Some((deed, property.owner(deed.id)?)))
    };
    let swap = |(take, partner): (&CompiledDeed, Seat)| {
        let mut own = in_split_groups().and(property.of(seat)).iter().map(|id| rules.deed(id));
        let give = own.find(|give| give.group != take.group && completes(view, partner, give))?;
        Some(Offer { partner, take: take.id, give: Some(give.id), cash: take.price - give.price })
    };
    let purchase = |(take, partner): (&CompiledDeed, Seat), times: i64| Offer {
        partner,
        take: take.id,
        give: None,
        cash: times * take.price,
    };
    let swaps = wanted().filter(|&(_, partner)| view.may_buy(partner)).filter_map(swap);
    let purchases =
        PRICES.into_iter().flat_map(|times| wanted().map(move |it| purchase(it, times)));
    let can_be_paid = |offer: &Offer| {
        offer.cash.max(0) <= view.spendable(seat)
            && (-offer.cash).max(0) <= view.spendable(offer.partner)
    };
    for (place, offer) in all.iter_mut().zip(swaps.chain(purchases).filter(can_be_paid)) {
        *place = Some(offer);
    }
    all
}
