//! What the champion pays for a deed of the bank's: as much as leaves it better off than if the
//! keenest rival got it.
//!
//! A deed goes to auction if nobody else could pay its price.

use super::estate::Share;
use super::estimate::{Chances, Estimate, Overview, Standing};
use crate::game::{Action, CompiledDeed, DeedSet};
use crate::ids::Seat;

/// A bid is found to within this part of the deed's price.
const BID_PRECISION: i64 = 16;

pub(super) struct Sale<'e, 'a, S: DeedSet> {
    estimate: &'e Estimate<'a, S>,
    deed: &'e CompiledDeed,
    now: &'e Chances,
    own: &'e Standing,
    /// The chances once the bank has sold the deed, before anyone is counted as its owner.
    sold: Chances,
    /// The bot and its keenest rival, each as the owner.
    as_owner: Standing,
    rival: Option<Standing>,
    /// The most that any rival is likely to have for a bid.
    rival_means: i64,
}

impl<'e, 'a, S: DeedSet> Sale<'e, 'a, S> {
    pub(super) fn new(
        estimate: &'e Estimate<'a, S>,
        overview: &'e Overview,
        seat: Seat,
        deed: &'e CompiledDeed,
    ) -> Self {
        let (view, valuer) = (estimate.view, &estimate.valuer);
        let (own, now) = (overview.of(seat), &overview.chances);
        let mut sale = Self {
            estimate,
            deed,
            now,
            own,
            sold: *now,
            as_owner: *own,
            rival: None,
            rival_means: 0,
        };
        let mut highest_gain = i64::MIN;
        for standing in estimate.rivals(seat).chain([seat]).map(|seat| overview.of(seat)) {
            let before = estimate.share(standing.seat, deed);
            let mut after = Share { unsold: before.unsold - 1, ..before };
            if before.deeds > 0 {
                let mut without = *standing;
                estimate.suppose(&mut without, deed, after);
                sale.sold.set(standing.seat, estimate.strength(&without, 0));
            }
            after.add(1, valuer.tables.prices[deed.id], false);
            let mut owner = *standing;
            estimate.suppose(&mut owner, deed, after);
            if standing.seat == seat {
                sale.as_owner = owner;
            } else if view.may_buy(standing.seat) {
                let loans =
                    valuer.tables.money(valuer.weights.rival_loans.of(standing.estate.loans));
                let means = view.spendable(standing.seat) + loans;
                sale.rival_means = sale.rival_means.max(means);
                let gain = estimate.strength(&owner, 0) - now.strength(standing.seat);
                let gain = gain.min(estimate.points(means));
                if gain > highest_gain {
                    (highest_gain, sale.rival) = (gain, Some(owner));
                }
            }
        }
        sale
    }

    fn strength_after_paying(&self, owner: &Standing, price: i64) -> i64 {
        self.estimate.strength(owner, self.estimate.points(price))
    }

    /// The bot's chance if this seat gets the deed, and then has this strength.
    fn chance(&self, owner: Seat, strength: i64) -> i64 {
        let mut chances = self.sold;
        chances.set(owner, strength);
        chances.of(self.own.seat)
    }

    /// Whether it would rather pay a price than leave the deed to a rival for that.
    fn outbids(&self, price: i64) -> bool {
        let strength = self.strength_after_paying(&self.as_owner, price);
        if strength <= 0 {
            // The estimate gives so poor a player no chance either way, so its strength decides.
            return strength > self.own.strength;
        }
        let otherwise = match &self.rival {
            Some(rival) if !self.estimate.view.rules.house_rules.no_auctions => {
                let paid = price.min(self.estimate.view.spendable(rival.seat));
                self.chance(rival.seat, self.strength_after_paying(rival, paid))
            }
            _ => self.now.of(self.own.seat),
        };
        self.chance(self.own.seat, strength) > otherwise
    }

    fn cash(&self) -> i64 {
        self.estimate.view.spendable(self.own.seat)
    }

    fn means(&self) -> i64 {
        self.cash() + self.estimate.valuer.tables.money(self.own.estate.loans)
    }

    pub(super) fn buy(&self) -> Action {
        let price = self.deed.price;
        let has_auctions = !self.estimate.view.rules.house_rules.no_auctions;
        let is_cheaper_at_auction =
            has_auctions && self.rival_means < (price - 1).min(self.means());
        if is_cheaper_at_auction || price > self.means() || !self.outbids(price) {
            Action::Decline
        } else if price <= self.cash() {
            Action::Buy
        } else {
            self.estimate.borrow(self.own).unwrap_or(Action::Decline)
        }
    }

    pub(super) fn bid(&self) -> Action {
        let cash = self.cash();
        // It borrows only as far as it takes to outbid all others.
        if cash <= self.rival_means
            && self.rival_means.min(self.deed.price) < self.means()
            && self.outbids(self.rival_means.min(self.deed.price).max(cash) + 1)
            && let Some(mortgage) = self.estimate.borrow(self.own)
        {
            return mortgage;
        }
        let (mut low, mut high) = (0, cash + 1);
        // Few bids are far above the price, so the search starts there.
        let guess = (2 * self.deed.price).min(cash);
        if self.outbids(guess) {
            low = guess
        } else {
            high = guess
        }
        while high - low > 1 && (low == 0 || high - low > self.deed.price / BID_PRECISION) {
            let middle = low.midpoint(high);
            if self.outbids(middle) { low = middle } else { high = middle }
        }
        if low > 0 { Action::Bid { amount: low } } else { Action::Decline }
    }
}
