//! The champion's trades. It accepts those that raise its chance enough. It opens low with a new
//! partner, and with one who keeps refusing at the price that it would ask in their place.

use smallvec::SmallVec;

use super::estimate::{Chances, Estimate, Overview};
use super::outcome::{Judge, Outcome, deadlocked_rounds};
use super::weights::{Habits, Weights};
use crate::game::{Action, Bundle, CompiledDeed, DeedSet, Deeds, Trade, View};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::valuation::PRICE;

use crate::strategy::trading::can_pay_interest;

/// The refusals that make it ask more of one player. One is forgotten with every round.
const MAX_GRUDGE: u32 = 6;
/// The most that it offers its last rival, as a multiple of the list prices.
const MAX_TIMES_LIST: i64 = 2;
/// It finds the price at which a partner would accept by so many halvings.
const HALVINGS: usize = 4;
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
    /// How many at the end of those have only been found so far.
    fresh: usize,
    refusals: [u8; SEATS],
    /// For each seat, the round by which it will have forgotten the offers that it has refused them.
    grudges: [u32; SEATS],
    /// For each seat, how many of their offers it has taken, and how many of its own they have.
    taken: [u8; SEATS],
    closed: [u8; SEATS],
    /// The partner of its last offer, and the hash of owners before that.
    awaited: Option<(Seat, u64)>,
}

/// Between the last two players one's gain is the other's loss, so a rival who proposes a trade may
/// know better than the estimate. The bot then gives no deed, and pays no more than it could borrow
/// on what it gets. Only in a deadlock does it go further, for a group of its own.
fn is_safe<S: DeedSet>(view: View<'_, S>, gets: &Bundle, gives: &Bundle) -> bool {
    let loans = gets.squares.iter().map(|&square| view.raisable(view.rules.deed_on(square)));
    let for_cards = gets.jail_cards as i64 * view.rules.jail.fine;
    view.state.players.left > 2
        || (gives.squares.is_empty() && gives.cash - gets.cash <= loans.sum::<i64>() + for_cards)
}

/// Whether a seat would take a trade.
fn accepts<S: DeedSet>(
    estimate: &Estimate<'_, S>,
    overview: &Overview,
    (proposer, trade): (&Seat, &Trade),
    judge: Judge,
) -> bool {
    let (view, weights, seat) = (estimate.view, estimate.valuer.weights, Seat::new(trade.to));
    let (gets, gives) = (&trade.give, &trade.take);
    let mut outcome = Outcome::new(overview, [seat, *proposer]);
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
        let before = [seat, *proposer].map(|side| estimate.share(side, first));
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
    let breaks_a_deadlock = deadlocked_rounds(view, weights).is_some() && outcome.gives_a_group(0);
    (breaks_a_deadlock || is_safe(view, gets, gives))
        && outcome.gain(estimate, &overview.chances, price, judge).is_some()
        && can_pay_interest(view, seat, gets, gives)
}

impl Bargaining {
    /// Starts a new game, in the memory of the last.
    pub(super) fn clear(&mut self) {
        self.deals.clear();
        self.weighed.clear();
        (self.refusals, self.grudges, self.taken, self.closed, self.awaited) = Default::default();
    }

    /// Answers the offer that is waiting. A refusal makes that player's next offers dearer, so that
    /// nobody can find its price for nothing.
    pub(super) fn answer<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        overview: &Overview,
    ) -> Action {
        let Some((proposer, trade)) = &estimate.view.state.offer else { return Action::Decline };
        let (round, until) = (estimate.view.state.turn.round, &mut self.grudges[proposer.index()]);
        let refused = until.saturating_sub(round);
        let taken = &mut self.taken[proposer.index()];
        let judge = Judge::answering(estimate.valuer.weights, 0, refused, *taken);
        if accepts(estimate, overview, (proposer, trade), judge) {
            *taken = taken.saturating_add(1);
            return Action::Accept;
        }
        *until = round + MAX_GRUDGE.min(refused + 1);
        Action::Decline
    }

    pub(super) fn has_business(&self) -> bool {
        self.fresh > 0 || !self.deals.is_empty()
    }

    /// Learns whether its last offer was taken.
    pub(super) fn note_answer(&mut self, owners: u64, habits: Habits) {
        if let Some((partner, before)) = self.awaited.take() {
            let (refusals, closed) =
                (&mut self.refusals[partner.index()], &mut self.closed[partner.index()]);
            *closed = closed.saturating_add((owners != before).into());
            *refusals = if owners == before {
                refusals.saturating_add(1).min(habits.most_refusals)
            } else {
                refusals.saturating_sub(habits.forgiven)
            };
        }
    }

    /// Drops the deals that were found for a position that has changed, to be weighed anew.
    pub(super) fn break_off(&mut self) {
        for deal in self.deals.drain(..) {
            self.weighed.retain(|(exchange, _)| *exchange != deal.exchange);
        }
    }

    /// Finds the exchanges that it has not weighed lately. A part of a group is sold to a partner who
    /// cannot use it only for want of cash.
    pub(super) fn find_exchanges<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        weights: &Weights,
    ) {
        let (rules, property, players) =
            (view.rules, &view.game.property, &view.game.state.players);
        let (round, habits) = (view.state.turn.round, weights.habits);
        let trades_freely = players.left > 2 || deadlocked_rounds(view, weights).is_some();
        self.weighed.retain(|&(_, until)| round < until);
        let own = property.of(seat);
        let parts = own.without(&property.in_whole_group);
        let members = |deed| &rules.deed(deed).members;
        let sold_out = parts.and(&property.in_sold_out_group).one_of_each(members);
        let sold_out: SmallVec<[_; MAX_DEALS]> =
            sold_out.take(MAX_DEALS).map(|deed| rules.deed(deed)).collect();
        let mut add = |partner, wanted: Option<&CompiledDeed>, given: Option<&CompiledDeed>| {
            let is_paid_for = match (wanted, given) {
                _ if habits.weighs_long_shots => true,
                (Some(deed), None) => view.spendable(seat) >= deed.price,
                (None, Some(deed)) => view.spendable(partner) >= deed.price,
                _ => true,
            };
            let [wanted, given] = [wanted, given].map(|deed| deed.map(|deed| deed.first_of_group));
            let exchange = Exchange { partner, wanted, given };
            if self.fresh < MAX_DEALS
                && is_paid_for
                && self.weighed.iter().all(|it| it.0 != exchange)
            {
                self.weighed.push((exchange, round + habits.patience.max(round / 3)));
                self.fresh += 1;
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
                let is_nearest = || {
                    deed.top_level > 0
                        && own.count_in(&deed.members) >= theirs.count_in(&deed.members)
                };
                if is_completed(deed)
                    || (players.left > 2 && (habits.weighs_long_shots || is_nearest()))
                {
                    add(partner, Some(deed), None);
                }
                if is_completed(deed) && trades_freely {
                    if players.left > 2 {
                        add(partner, None, Some(deed));
                    }
                    let others =
                        shared().filter(|given| given.group != deed.group && given.top_level > 0);
                    others.for_each(|given| add(partner, Some(deed), Some(given)));
                }
            }
        }
        let buyers = rivals().filter(|partner| self.refusals[partner.index()] < habits.sales_until);
        if players.left > 2
            && !own.and(&property.open_groups).is_empty()
            && let Some(buyer) = buyers.max_by_key(|&partner| players[partner].cash)
        {
            for deed in parts.without(&property.mortgaged).one_of_each(members).take(MAX_DEALS) {
                add(buyer, None, Some(rules.deed(deed)));
            }
        }
    }

    pub(super) fn weigh_all<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        overview: &Overview,
        seat: Seat,
    ) {
        for at in self.weighed.len() - std::mem::take(&mut self.fresh)..self.weighed.len() {
            self.weigh(estimate, overview, seat, self.weighed[at].0);
        }
    }

    /// Keeps an exchange as a deal, if it is worth an offer.
    fn weigh<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        overview: &Overview,
        seat: Seat,
        exchange: Exchange,
    ) {
        let Exchange { partner, wanted, given } = exchange;
        let (view, weights, now) = (estimate.view, estimate.valuer.weights, &overview.chances);
        let mut outcome = Outcome::new(overview, [seat, partner]);
        let mut list_price = 0;
        for (deed, sign) in [(wanted, 1), (given, -1)] {
            let Some(deed) = deed.map(|deed| view.rules.deed(deed)) else { continue };
            let (own, theirs) = (estimate.share(seat, deed), estimate.share(partner, deed));
            let (moved, after) = match sign {
                1 => (theirs, [own.joined(theirs), theirs.emptied()]),
                _ => (own, [own.emptied(), theirs.joined(own)]),
            };
            list_price += sign * (moved.prices - moved.cost_to_lift());
            outcome.change(estimate, deed, [own, theirs], after);
        }
        // The prices at which each side would break even, if cash had no other use.
        let most = outcome.strength(estimate, 0, 0, outcome.head_starts(estimate, 0)[0])
            - now.strength(seat);
        let least = now.strength(partner) - estimate.strength(&outcome.sides[1], 0);
        if wanted.is_some() && most - least < weights.least_gain.of(PRICE) {
            return;
        }
        let lowest = least.min(list_price) - weights.greed.of((most - least).max(0));
        let highest = most.max(list_price + PRICE / 32);
        let step = weights.concessions.dividing(highest - lowest).max(PRICE / 8);
        let [own_cash, partners_cash] = [0, 1].map(|side| outcome.sides[side].cash);
        let mut last_price = highest.min(own_cash);
        if view.state.players.left == 2 && deadlocked_rounds(view, weights).is_none() {
            last_price = last_price.min(MAX_TIMES_LIST * list_price);
        }
        let is_firm = self.refusals[partner.index()] >= weights.habits.firm_after;
        let price = if is_firm { least + weights.opening_share.of(most - least) } else { lowest };
        let mut price = price.max(-partners_cash).min(last_price);
        if is_firm && weights.habits.foresees_refusals {
            let theirs = Judge::answering(weights, 1, 1, self.closed[partner.index()]);
            let would_do = |price| outcome.gain(estimate, now, price, theirs).is_some();
            if !would_do(last_price) {
                return;
            }
            let halved = |[low, high]: [i64; 2], _| {
                if would_do(low.midpoint(high)) {
                    [low, low.midpoint(high)]
                } else {
                    [low.midpoint(high), high]
                }
            };
            price = (0..HALVINGS).fold([price, last_price], halved)[1];
        }
        let judge = Judge::proposing(weights);
        if price >= -partners_cash
            && let Some(gain) = outcome.gain(estimate, now, price, judge)
        {
            self.deals.push(Deal { exchange, outcome, price, last_price, step, gain });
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
            } else {
                deal.step += estimate.valuer.weights.haste.of(deal.step);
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
            self.outcome.gain(estimate, now, self.price, Judge::proposing(estimate.valuer.weights));
        self.gain = gain.unwrap_or(0);
        gain.is_some()
    }

    fn offer<S: DeedSet>(&self, estimate: &Estimate<'_, S>) -> Option<Action> {
        let (view, seat) = (estimate.view, self.outcome.sides[0].seat);
        let Exchange { partner, wanted, given } = self.exchange;
        let price = estimate.valuer.tables.money(self.price);
        let bundle = |group: Option<DeedId>, owner: Seat, cash: i64| {
            let of_group = |first| {
                let deeds = view.game.property.of(owner).iter_in(&view.rules.deed(first).members);
                Vec::from_iter(deeds.map(|deed| view.rules.deed(deed).square.index()))
            };
            let squares = group.map_or(Vec::new(), of_group);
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
