//! The champion's trades. It accepts those that raise its chance enough, and finds a partner's
//! price by starting low and conceding step by step.
//!
//! The bot accepts an offer only after a deduction for its own errors, and starts higher with a
//! partner who keeps refusing.

use super::estate::Share;
use super::estimate::{Chances, Estimate, Overview, Standing};
use super::weights::Weight;
use crate::game::{Action, Bundle, CompiledDeed, DeedSet, Deeds, Trade, View};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::valuation::PRICE;

use crate::strategy::trading::can_pay_interest;

/// The steps from a first offer to one that gives the partner the whole gain.
const CONCESSIONS: i64 = 6;
/// The rounds before it weighs an exchange again. Well past these it waits longer, and asks for less.
const PATIENCE: u32 = 10;
/// A partner who has refused so many offers in a row gets only those that seem good for them too.
const MAX_REFUSALS: u8 = 3;
/// The most that it offers its last rival, as a multiple of the list prices.
const MAX_TIMES_LIST: i64 = 2;
/// The trades that it weighs at one time.
const MAX_DEALS: usize = 24;

/// All of a partner's deeds of one group, for all of the bot's of another. Either may be missing.
/// A group is named by its first deed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Exchange {
    partner: Seat,
    wanted: Option<DeedId>,
    given: Option<DeedId>,
}

/// Both sides of a trade as they would stand after it, before any cash is paid.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    own: Standing,
    partner: Standing,
    /// How much the two estates change.
    volume: i64,
}

/// An exchange that the bot is bargaining over. Prices are in points, and negative if it gets them.
#[derive(Clone, Debug)]
struct Deal {
    exchange: Exchange,
    outcome: Outcome,
    price: i64,
    last_price: i64,
    step: i64,
    /// In the chance to win, at `price`.
    gain: i64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bargaining {
    deals: Vec<Deal>,
    /// The exchanges that it has weighed, each with the round in which it may do so again.
    weighed: Vec<(Exchange, u32)>,
    refusals: [u8; SEATS],
    /// The partner of its last offer, and the hash of owners before that.
    awaited: Option<(Seat, u64)>,
}

impl Outcome {
    fn new(own: &Standing, partner: &Standing) -> Self {
        Self { own: *own, partner: *partner, volume: 0 }
    }

    /// Changes both players' shares of a deed's group, the bot's first.
    fn change<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        deed: &CompiledDeed,
        before: [Share; 2],
        after: [Share; 2],
    ) {
        for (side, standing) in [&mut self.own, &mut self.partner].into_iter().enumerate() {
            let size = |it: &Standing| it.estate.worth + it.estate.gains(0).0;
            let size_before = size(standing);
            estimate.suppose(standing, deed, before[side], after[side]);
            self.volume += (size(standing) - size_before).abs();
            // The interest on mortgages that are taken over.
            standing.cash -=
                (after[side].mortgaged_prices - before[side].mortgaged_prices).max(0) / 20;
        }
    }

    /// By how much the bot's chance rises at a price, if that is at least a share of the partner's rise.
    fn gain<S: DeedSet>(
        &self,
        estimate: &Estimate<'_, S>,
        now: &Chances,
        price: i64,
        share: Weight,
    ) -> Option<i64> {
        let (seat, partner) = (self.own.seat, self.partner.seat);
        let own =
            estimate.strength(&self.own, price) - estimate.valuer.terms.caution.of(self.volume);
        let [own, theirs] =
            now.supposing([(seat, own), (partner, estimate.strength(&self.partner, -price))]);
        let gain = own - now.of(seat);
        let patience = i64::from(PATIENCE);
        let round = i64::from(estimate.view.state.turn.round);
        let least = || share.of(theirs - now.of(partner)) * patience / patience.max(round / 2);
        (gain > 0 && gain >= least()).then_some(gain)
    }
}

/// Between the last two players one's gain is the other's loss, so a rival who proposes a trade may
/// know better than the estimate. The bot then gives no deed, and pays no more than it could borrow on what it gets.
fn is_safe<S: DeedSet>(view: View<'_, S>, gets: &Bundle, gives: &Bundle) -> bool {
    let loans = gets.squares.iter().map(|&square| view.raisable(view.rules.deed_on(square)));
    let for_cards = gets.jail_cards as i64 * view.rules.jail.fine;
    view.state.players.left > 2
        || (gives.squares.is_empty() && gives.cash - gets.cash <= loans.sum::<i64>() + for_cards)
}

pub(super) fn accepts<S: DeedSet>(
    estimate: &Estimate<'_, S>,
    overview: &Overview,
    seat: Seat,
) -> bool {
    let view = estimate.view;
    let Some((proposer, trade)) = &view.state.offer else { return false };
    let (gets, gives) = (&trade.give, &trade.take);
    let mut outcome = Outcome::new(overview.of(seat), overview.of(*proposer));
    let signed = || {
        let deeds = [(gets, 1), (gives, -1)].into_iter();
        let squares =
            deeds.flat_map(|(bundle, sign)| bundle.squares.iter().map(move |&it| (it, sign)));
        squares.map(|(square, sign)| (view.rules.deed(view.rules.deed_on(square)), sign))
    };
    for (at, (first, _)) in signed().enumerate() {
        if signed().take(at).any(|(other, _)| other.group == first.group) {
            continue;
        }
        let before = [seat, *proposer].map(|side| Share::of(view, side, first));
        let mut after = before;
        for (deed, sign) in signed().filter(|(deed, _)| deed.group == first.group) {
            let price = estimate.valuer.tables.prices[deed.id];
            after[0].add(sign, price, view.property.mortgaged.has(deed.id));
            after[1].add(-sign, price, view.property.mortgaged.has(deed.id));
        }
        outcome.change(estimate, first, before, after);
    }
    // A jail card may never be needed, so it is bought for little and sold for the whole fine.
    let fine = view.rules.jail.fine;
    let cards = gives.jail_cards as i64 * fine - gets.jail_cards as i64 * fine / 4;
    let price = estimate.points(gives.cash - gets.cash) + estimate.points(cards);
    is_safe(view, gets, gives)
        && outcome
            .gain(estimate, &overview.chances, price, estimate.valuer.weights.accept_share)
            .is_some()
        && can_pay_interest(view, seat, gets, gives)
}

impl Bargaining {
    /// Starts a new game, in the memory of the last.
    pub(super) fn clear(&mut self) {
        self.deals.clear();
        self.weighed.clear();
        self.refusals = [0; SEATS];
        self.awaited = None;
    }

    pub(super) fn has_deals(&self) -> bool {
        !self.deals.is_empty()
    }

    /// Learns whether its last offer was taken.
    pub(super) fn note_answer(&mut self, owners: u64) {
        if let Some((partner, before)) = self.awaited.take() {
            let refusals = &mut self.refusals[partner.index()];
            *refusals = if owners == before { refusals.saturating_add(1) } else { 0 };
        }
    }

    /// Drops the deals that were found for a position that has changed, to be weighed anew.
    pub(super) fn break_off(&mut self) {
        for deal in self.deals.drain(..) {
            self.weighed.retain(|(exchange, _)| *exchange != deal.exchange);
        }
    }

    /// The exchanges that it has not weighed lately. A part of a group is sold to a partner who
    /// cannot use it only for want of cash.
    pub(super) fn fresh_exchanges<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
    ) -> Vec<Exchange> {
        let (rules, property, players) =
            (view.rules, &view.game.property, &view.game.state.players);
        let round = view.state.turn.round;
        self.weighed.retain(|&(_, until)| round < until);
        let own = property.of(seat);
        let parts = own.without(&property.in_whole_group);
        let groups = |deeds: &mut dyn Iterator<Item = DeedId>| -> Vec<&CompiledDeed> {
            deeds.take(MAX_DEALS).map(|deed| rules.deed(deed)).collect()
        };
        let members = |deed| &rules.deed(deed).members;
        let sold_out = groups(&mut parts.and(&property.in_sold_out_group).one_of_each(members));
        let mut found = Vec::new();
        let mut add = |partner, wanted: Option<&CompiledDeed>, given: Option<&CompiledDeed>| {
            let [wanted, given] = [wanted, given].map(|deed| deed.map(|deed| deed.first_of_group));
            let exchange = Exchange { partner, wanted, given };
            if found.len() < MAX_DEALS && self.weighed.iter().all(|it| it.0 != exchange) {
                self.weighed.push((exchange, round + PATIENCE.max(round / 3)));
                found.push(exchange);
            }
        };
        let rivals = || players.seats().filter(|&other| other != seat && !players[other].is_out);
        for partner in rivals() {
            let theirs = property.of(partner);
            let shared = || sold_out.iter().copied().filter(|deed| theirs.has_any(&deed.members));
            let is_completed = |deed: &CompiledDeed| {
                deed.top_level > 0
                    && !property.sold.without(own).without(theirs).has_any(&deed.members)
            };
            for deed in shared() {
                // The last rival is asked only for what completes a group.
                if players.left > 2 || is_completed(deed) {
                    add(partner, Some(deed), None);
                }
                if is_completed(deed) && players.left > 2 {
                    add(partner, None, Some(deed));
                    let others =
                        shared().filter(|given| given.group != deed.group && given.top_level > 0);
                    others.for_each(|given| add(partner, Some(deed), Some(given)));
                }
            }
        }
        let buyers = rivals().filter(|partner| self.refusals[partner.index()] < MAX_REFUSALS);
        if players.left > 2
            && !own.and(&property.open_groups).is_empty()
            && let Some(buyer) = buyers.max_by_key(|&partner| players[partner].cash)
        {
            for deed in groups(&mut parts.without(&property.mortgaged).one_of_each(members)) {
                add(buyer, None, Some(deed));
            }
        }
        found
    }

    /// Keeps an exchange as a deal, if it is worth an offer.
    pub(super) fn weigh<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        overview: &Overview,
        seat: Seat,
        exchange: Exchange,
    ) {
        let Exchange { partner, wanted, given } = exchange;
        let (view, weights, now) = (estimate.view, estimate.valuer.weights, &overview.chances);
        let mut outcome = Outcome::new(overview.of(seat), overview.of(partner));
        let mut list_price = 0;
        for (deed, sign) in [(wanted, 1), (given, -1)] {
            let Some(deed) = deed.map(|deed| view.rules.deed(deed)) else { continue };
            let (own, theirs) = (Share::of(view, seat, deed), Share::of(view, partner, deed));
            let (moved, after) = match sign {
                1 => (theirs, [own.joined(theirs), theirs.emptied()]),
                _ => (own, [own.emptied(), theirs.joined(own)]),
            };
            list_price += sign * (moved.prices - moved.cost_to_lift());
            outcome.change(estimate, deed, [own, theirs], after);
        }
        // The prices at which each side would break even, if cash had no other use.
        let most = estimate.strength(&outcome.own, 0) - now.strength(seat);
        let least = now.strength(partner) - estimate.strength(&outcome.partner, 0);
        if wanted.is_some() && most - least < weights.least_gain.of(PRICE) {
            return;
        }
        let lowest = least.min(list_price) - weights.greed.of((most - least).max(0));
        let highest = most.max(list_price + PRICE / 32);
        let step = ((highest - lowest) / CONCESSIONS).max(PRICE / 8);
        let is_firm = self.refusals[partner.index()] >= MAX_REFUSALS;
        let price = if is_firm { least + weights.opening_share.of(most - least) } else { lowest };
        let mut last_price = highest.min(outcome.own.cash);
        if view.state.players.left == 2 {
            last_price = last_price.min(MAX_TIMES_LIST * list_price);
        }
        let price = price.max(-outcome.partner.cash).min(last_price);
        let mut deal = Deal { exchange, outcome, price, last_price, step, gain: 0 };
        if price >= -outcome.partner.cash && deal.is_good(estimate, now) {
            self.deals.push(deal);
        }
    }

    /// The offer that would gain most, of those that have not been made.
    pub(super) fn next_offer<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        now: &Chances,
    ) -> Option<Action> {
        loop {
            let (at, deal) = self.deals.iter_mut().enumerate().max_by_key(|(_, deal)| deal.gain)?;
            let (offer, partner) = (deal.offer(estimate), deal.exchange.partner);
            let concession = deal.step.min(deal.last_price - deal.price);
            deal.price += concession;
            if offer.is_none() || concession < deal.step / 2 || !deal.is_good(estimate, now) {
                self.deals.swap_remove(at);
            }
            if offer.is_some() {
                self.awaited = Some((partner, estimate.view.state.ownership_hash));
                return offer;
            }
        }
    }
}

impl Deal {
    fn is_good<S: DeedSet>(&mut self, estimate: &Estimate<'_, S>, now: &Chances) -> bool {
        let gain =
            self.outcome.gain(estimate, now, self.price, estimate.valuer.weights.offer_share);
        self.gain = gain.unwrap_or(0);
        gain.is_some()
    }

    fn offer<S: DeedSet>(&self, estimate: &Estimate<'_, S>) -> Option<Action> {
        let (view, seat) = (estimate.view, self.outcome.own.seat);
        let Exchange { partner, wanted, given } = self.exchange;
        let price = estimate.valuer.tables.money(self.price);
        let bundle = |group: Option<DeedId>, owner: Seat, cash: i64| {
            let deeds = group.into_iter().flat_map(|first| {
                view.game.property.of(owner).iter_in(&view.rules.deed(first).members)
            });
            let squares = Vec::from_iter(deeds.map(|deed| view.rules.deed(deed).square.index()));
            Bundle::new(cash.clamp(0, view.spendable(owner).max(0)), squares, 0)
        };
        let trade = Trade {
            to: partner.index(),
            give: bundle(given, seat, price),
            take: bundle(wanted, partner, -price),
        };
        (view.may_offer(seat, &trade).is_ok()
            && can_pay_interest(view, seat, &trade.take, &trade.give))
        .then(|| Action::Offer(Box::new(trade)))
    }
}
