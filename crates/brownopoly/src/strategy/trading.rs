//! How the configurable bot values deeds, and makes and weighs trades.
//!
//! A holding is worth its prices plus a premium for each group, most of which comes with the last
//! deed. Gathering a group in one hand therefore makes a gain, and an offer splits it evenly.
//! Premiums come from the odds under the rules' `jail.leave`.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use super::outlook::Outlook;
use super::parameters::Parameters;
use crate::game::{Bundle, CompiledDeed, DeedSet, Deeds, Trade, View};
use crate::ids::{DeedId, GroupId, Seat};
use crate::limits::SEATS;
use crate::valuation::FIXED_POINT;

/// Stands for no price at all, and leaves room to add a reserve.
pub(super) const NO_PRICE: i64 = i64::MAX / 2;
/// How many of its own groups the bot considers giving a partner for one that it wants.
const SWAPS: usize = 3;

/// A trade that the bot would like: all of a partner's deeds of one group, perhaps for its own of another.
#[derive(Clone, Copy, Debug)]
struct TradeCandidate {
    partner: Seat,
    /// Each group with one of its deeds.
    wanted: (GroupId, DeedId),
    given: Option<(GroupId, DeedId)>,
    gain: i64,
    /// What the bot pays, or gets if it is negative.
    price: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Trading {
    parameters: Parameters,
    /// The trades that it has not yet offered.
    candidates: Vec<TradeCandidate>,
    lowest_price: i64,
    /// The game's hash of changes of owner when those were found. They hold until it changes.
    ownership_hash: u64,
}

/// What holding part or all of a group is worth, beyond the prices.
#[derive(Clone, Copy, Debug)]
struct Premium {
    size: usize,
    whole: i64,
    /// A part is worth this times the square of its deeds.
    unit: i64,
}

impl Premium {
    fn of(self, count: usize) -> i64 {
        select_unpredictable(count == self.size, self.whole, self.unit * (count * count) as i64)
    }

    /// What so many more deeds gain for a seat that has some.
    fn change(self, owned: usize, change: isize) -> i64 {
        self.of(owned.saturating_add_signed(change)) - self.of(owned)
    }
}

impl Trading {
    pub(super) fn new(parameters: Parameters, before: Option<Self>) -> Self {
        let mut candidates = before.map_or(Vec::new(), |trading| trading.candidates);
        candidates.clear();
        Self { parameters, candidates, lowest_price: NO_PRICE, ownership_hash: 0 }
    }

    #[inline(always)]
    fn premium<S: DeedSet>(&self, view: View<'_, S>, deed: &CompiledDeed) -> Premium {
        let valued = &view.rules.valuations.groups().groups[deed.group];
        let size = usize::from(deed.group_size);
        if self.parameters.group_percent > 0 {
            let whole = valued.quarter_prices * self.parameters.group_percent / 25;
            return Premium { size, whole, unit: 0 };
        }
        let opponents = i64::from(view.state.players.left) - 1;
        let rent = valued.extra_rent * self.parameters.horizon * opponents / FIXED_POINT;
        let whole = (rent - valued.half_building_cost).max(valued.quarter_prices);
        let whole = self.outlook(view).map_or(whole, |outlook| outlook.share_of(whole));
        Premium { size, whole, unit: whole / (3 * size * size) as i64 }
    }

    fn outlook<S: DeedSet>(&self, view: View<'_, S>) -> Option<Outlook> {
        Outlook::of(view, self.parameters.horizon)
    }

    /// What a deed is worth by itself.
    #[inline(always)]
    fn price<S: DeedSet>(&self, view: View<'_, S>, deed: &CompiledDeed) -> i64 {
        self.outlook(view).map_or(deed.price, |outlook| outlook.value_of(view, deed))
    }

    /// What a deed is worth by itself, less what it takes to lift any mortgage.
    #[inline(always)]
    fn face_value<S: DeedSet>(&self, view: View<'_, S>, id: DeedId) -> i64 {
        let deed = view.rules.deed(id);
        self.price(view, deed)
            - select_unpredictable(view.property.mortgaged.has(id), deed.cost_to_lift, 0)
    }

    /// What one more deed is worth to a seat. A bot that does not trade goes by the price.
    #[inline(always)]
    pub(super) fn worth<S: DeedSet>(&self, view: View<'_, S>, seat: Seat, deed: DeedId) -> i64 {
        let deed = view.rules.deed(deed);
        let price = self.price(view, deed);
        if !self.parameters.trade {
            return price;
        }
        price + self.premium(view, deed).change(owned(view, seat, deed), 1) / 2
    }

    #[inline(never)]
    pub(super) fn likes_offer<S: DeedSet>(&self, view: View<'_, S>) -> bool {
        let Some((proposer, trade)) = &view.state.offer else { return false };
        let rules = view.rules;
        let seat = Seat::new(trade.to);
        let (gets, gives) = (&trade.give, &trade.take);
        let cards = (gets.jail_cards as i64 - gives.jail_cards as i64) * rules.jail.fine;
        let mut own = i128::from(gets.cash - gives.cash) + i128::from(cards);
        let mut theirs = -own;
        let squares = || gets.squares.iter().chain(&gives.squares);
        // One deed at a time, each from where those before it have left its group.
        for (at, &square) in squares().enumerate() {
            let sign = |at: usize| if at < gets.squares.len() { 1 } else { -1 };
            let deed = rules.deed(rules.deed_on(square));
            let is_alike = |&(_, &other): &(usize, &usize)| {
                rules.deed(rules.deed_on(other)).group == deed.group
            };
            let moved: isize =
                squares().enumerate().take(at).filter(is_alike).map(|(at, _)| sign(at)).sum();
            let premium = self.premium(view, deed);
            let gain = |seat: Seat, side: isize| {
                let owned = owned(view, seat, deed).saturating_add_signed(side * moved);
                let change = side * sign(at);
                i128::from(
                    premium.change(owned, change) + change as i64 * self.face_value(view, deed.id),
                )
            };
            own += gain(seat, 1);
            theirs += gain(*proposer, -1);
        }
        own > 0
            && own * 100 >= theirs * i128::from(self.parameters.fair_percent)
            && can_pay_interest(view, seat, gets, gives)
    }

    /// The best offer that it can afford and has not tried, or else the least cash that one needs.
    #[inline(always)]
    pub(super) fn propose<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        spare: i64,
    ) -> Result<Box<Trade>, i64> {
        if self.ownership_hash != view.state.ownership_hash {
            self.ownership_hash = view.state.ownership_hash;
            self.candidates.clear();
            self.lowest_price = NO_PRICE;
            if !shared_deeds(view, seat).and(&view.rules.streets).is_empty() {
                self.find_candidates(view, seat);
            }
        }
        while self.lowest_price <= spare.max(0) {
            if let Some(trade) = self.take_candidate(view, seat, spare.max(0)) {
                return Ok(trade);
            }
        }
        Err(self.lowest_price)
    }

    /// Lets it make again the offers that were refused.
    pub(super) fn forget_offers(&mut self) {
        self.ownership_hash = 0;
    }

    /// Uses up the best candidate within a budget, and gives its trade if that is allowed and safe.
    #[inline(never)]
    fn take_candidate<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        budget: i64,
    ) -> Option<Box<Trade>> {
        let affordable = self.candidates.iter().enumerate().filter(|(_, it)| it.price <= budget);
        let best =
            affordable.min_by_key(|(_, it)| (Reverse(it.gain), it.wanted, it.partner, it.given));
        let (at, _) = best.expect("the lowest price is within the budget");
        let TradeCandidate { partner, wanted, given, price, .. } = self.candidates.swap_remove(at);
        self.lowest_price = self.candidates.iter().map(|it| it.price).fold(NO_PRICE, i64::min);
        if !view.may_buy(seat) || (given.is_some() && !view.may_buy(partner)) {
            return None;
        }
        let squares = |(_, deed): (GroupId, DeedId), owner: Seat| {
            let deeds = view.property.of(owner).iter_in(&view.rules.deed(deed).members);
            deeds.map(|deed| view.rules.deed(deed).square.index()).collect::<Vec<_>>()
        };
        let give = Bundle::new(price.max(0), given.map_or(Vec::new(), |it| squares(it, seat)), 0);
        // A partner who is short of cash is asked for what they have.
        let cash = (-price).clamp(0, view.spendable(partner));
        let take = Bundle::new(cash, squares(wanted, partner), 0);
        can_pay_interest(view, seat, &take, &give)
            .then(|| Box::new(Trade { to: partner.index(), give, take }))
    }

    #[inline(never)]
    fn find_candidates<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) {
        let (rules, property) = (view.rules, &view.game.property);
        let members = |deed: DeedId| &rules.deed(deed).members;
        let shared = shared_deeds(view, seat);
        let mut swaps = [None; SEATS];
        for wanted in shared.and(&rules.streets).one_of_each(members) {
            let wanted = rules.deed(wanted);
            let holders =
                view.state.players.select(|other| property.of(other).has_any(&wanted.members));
            for partner in holders.without(seat).iter() {
                let (gets, loses) = self.gains(view, wanted, partner, seat);
                self.add(partner, wanted, None, gets, loses);
                let (groups, count) = swaps[partner.index() % SEATS]
                    .get_or_insert_with(|| groups_to_give(view, seat, partner));
                for &(_, deed) in
                    groups[..*count].iter().filter(|(group, _)| *group != wanted.group).take(SWAPS)
                {
                    let deed = rules.deed(deed);
                    let (they_get, gives) = self.gains(view, deed, seat, partner);
                    self.add(partner, wanted, Some(deed), gets + gives, loses + they_get);
                }
            }
        }
    }

    /// Keeps a trade by which the two gain so much, if there is a gain to split.
    #[inline(always)]
    fn add(
        &mut self,
        partner: Seat,
        wanted: &CompiledDeed,
        given: Option<&CompiledDeed>,
        own: i64,
        theirs: i64,
    ) {
        let (gain, price) = (own + theirs, (own - theirs) / 2);
        let price = price + gain / 100 * self.parameters.overpay_percent;
        if gain > 1 {
            let group = |deed: &CompiledDeed| (deed.group, deed.id);
            self.candidates.push(TradeCandidate {
                partner,
                wanted: group(wanted),
                given: given.map(group),
                gain,
                price,
            });
            self.lowest_price = self.lowest_price.min(price);
        }
    }

    /// What two seats gain if `from`'s part of a deed's group goes to `to`: first `to`, then `from`.
    #[inline(always)]
    fn gains<S: DeedSet>(
        &self,
        view: View<'_, S>,
        deed: &CompiledDeed,
        from: Seat,
        to: Seat,
    ) -> (i64, i64) {
        let moved = view.property.of(from).iter_in(&deed.members);
        let (count, face) = moved
            .fold((0, 0), |(count, face), deed| (count + 1, face + self.face_value(view, deed)));
        let premium = self.premium(view, deed);
        (premium.change(owned(view, to, deed), count as isize) + face, -premium.of(count) - face)
    }
}

/// Whether a seat could pay the interest on the mortgages that it takes over in a trade, if need be
/// by selling and mortgaging all that it then has.
pub(super) fn can_pay_interest<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    gets: &Bundle,
    gives: &Bundle,
) -> bool {
    let rules = view.rules;
    let cash = (view.state.players[seat].cash + gets.cash - gives.cash).min(rules.max_cash);
    let on_squares = |bundle: &Bundle, value: &dyn Fn(DeedId) -> i64| -> i64 {
        bundle.squares.iter().map(|&square| value(rules.deed_on(square))).sum()
    };
    let interest = on_squares(gets, &|deed| {
        rules.deed(deed).interest * i64::from(view.property.mortgaged.has(deed))
    });
    if cash >= interest || rules.money.min.is_some() {
        return true;
    }
    let raisable = |deed| view.raisable(deed);
    let own: i64 = view.property.of(seat).iter().map(raisable).sum();
    cash + own + on_squares(gets, &raisable) - on_squares(gives, &raisable) >= interest
}

/// The first groups that a seat's deeds would complete for a partner, each with one of those deeds,
/// and how many there are. One more than [`SWAPS`] is kept, since the seat may want one itself.
#[inline(always)]
fn groups_to_give<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    partner: Seat,
) -> ([(GroupId, DeedId); SWAPS + 2], usize) {
    let (rules, property) = (view.rules, &view.game.property);
    let of_others = property.sold.without(property.of(seat)).without(property.of(partner));
    let mut groups = [<(GroupId, DeedId)>::default(); _];
    let mut count = 0;
    for deed in shared_deeds(view, seat).one_of_each(|deed| &rules.deed(deed).members) {
        let deed = rules.deed(deed);
        // Each is written and only some are kept, which spares a branch that cannot be predicted.
        groups[count] = (deed.group, deed.id);
        count += usize::from(!of_others.has_any(&deed.members));
        if count > SWAPS {
            groups[..count].sort_unstable();
            count = SWAPS + 1;
        }
    }
    (groups, count)
}

/// A seat's deeds of groups that others have the rest of. Until the bank has sold out of a group,
/// luck may complete it for nothing.
#[inline(always)]
fn shared_deeds<S: DeedSet>(view: View<'_, S>, seat: Seat) -> impl Deeds {
    let property = &view.game.property;
    property.of(seat).and(&property.in_sold_out_group).without(&property.in_whole_group)
}

/// How many deeds a seat has of a deed's group.
fn owned<S: DeedSet>(view: View<'_, S>, seat: Seat, deed: &CompiledDeed) -> usize {
    view.property.of(seat).count_in(&deed.members)
}
