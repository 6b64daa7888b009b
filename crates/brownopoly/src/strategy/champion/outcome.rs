//! What a trade would do to both sides, and whether the champion would be content with that.

use super::estate::{Estate, Share};
use super::estimate::{Chances, Estimate, Overview, Standing};
use super::weights::{Weight, Weights};
use crate::game::{CompiledDeed, DeedSet, View};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::valuation::PRICE;

/// Both sides of a trade as they would stand after it, before any cash is paid. The bot's is the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub(super) sides: [Standing; 2],
    /// How much the two estates change.
    volume: i64,
    /// For each side: the prices of the deeds that it gives, what its plans gain, and its power before the trade.
    given: [i64; 2],
    new_plans: [i64; 2],
    powers: [i64; 2],
    /// The power of all other players.
    others: i64,
}

/// One side's way to look at a trade.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    side: usize,
    /// Its least gain, as a share of the other side's.
    share: Weight,
    /// What it deducts because the other side may know better, as a share of all that changes hands.
    doubt: Weight,
    /// What it makes of the other side's head start.
    fear: Weight,
}

impl Judge {
    /// The bot, of an offer of its own.
    pub(super) fn proposing(weights: &Weights) -> Self {
        Self {
            side: 0,
            share: weights.offer_share,
            doubt: Weight::ZERO,
            fear: weights.offered_head_start,
        }
    }

    /// A side that gets the offer, from a player of whose offers it has just refused so many, and ever taken so many.
    pub(super) fn answering(weights: &Weights, side: usize, refused: u32, taken: u8) -> Self {
        let doubt = weights
            .suspicion
            .plus(refused.into(), weights.stiffening)
            .plus(taken.into(), weights.wariness);
        Self { side, share: weights.accept_share, doubt, fear: weights.feared_head_start }
    }
}

/// For how long the last two players have been in a game that may never end without a trade.
pub(super) fn deadlocked_rounds<S: DeedSet>(view: View<'_, S>, weights: &Weights) -> Option<i64> {
    let rounds = view.state.turn.round.checked_sub(weights.habits.deadlock_round)?;
    (view.state.players.left == 2 && view.rules.goal.rounds.is_none()).then_some(rounds.into())
}

impl Outcome {
    pub(super) fn new(overview: &Overview, seats: [Seat; 2]) -> Self {
        let sides = [*overview.of(seats[0]), *overview.of(seats[1])];
        let powers = seats.map(|seat| overview.powers[seat.index() % SEATS]);
        let others = overview.powers.iter().sum::<i64>() - powers[0] - powers[1];
        Self { sides, volume: 0, given: [0; 2], new_plans: [0; 2], powers, others }
    }

    /// Changes both players' shares of a deed's group.
    pub(super) fn change<S: DeedSet>(
        &mut self,
        estimate: &Estimate<'_, S>,
        deed: &CompiledDeed,
        before: [Share; 2],
        after: [Share; 2],
    ) {
        for (side, standing) in self.sides.iter_mut().enumerate() {
            let Estate { worth, gain_of_plans, .. } = standing.estate;
            estimate.suppose(standing, deed, after[side]);
            let new_plans = standing.estate.gain_of_plans - gain_of_plans;
            self.volume += (standing.estate.worth - worth + new_plans).abs();
            self.new_plans[side] += new_plans;
            self.given[side] += (before[side].prices - after[side].prices).max(0);
            // The interest on mortgages that are taken over.
            standing.cash -=
                (after[side].mortgaged_prices - before[side].mortgaged_prices).max(0) / 20;
        }
    }

    /// What each side draws ahead if the bot pays a price. Whoever can charge far more than all others
    /// ruins them before they catch up, so the first houses of a game are worth much more than their rent.
    pub(super) fn head_starts<S: DeedSet>(
        &self,
        estimate: &Estimate<'_, S>,
        price: i64,
    ) -> [i64; 2] {
        let mut head_starts = [0; 2];
        if self.sides.iter().any(|side| side.estate.cost_of_plans > 0) {
            let after =
                [estimate.power(&self.sides[0], price), estimate.power(&self.sides[1], -price)];
            let gains = [0, 1].map(|side| after[side] - self.powers[side]);
            let side = usize::from(gains[1] > gains[0]);
            let lead = gains[side] - estimate.valuer.weights.answered.of(after[1 - side]);
            if lead > 0 {
                let share = Weight::ratio(
                    after[side].min(1 << 48),
                    self.others + after[0] + after[1] + PRICE,
                );
                head_starts[side] = share.times(estimate.valuer.terms.future).of(lead);
            }
        }
        head_starts
    }

    pub(super) fn gives_a_group(&self, side: usize) -> bool {
        self.new_plans[side] > 0
    }

    /// A side's strength as it sees that itself, if the bot pays a price.
    pub(super) fn strength<S: DeedSet>(
        &self,
        estimate: &Estimate<'_, S>,
        side: usize,
        price: i64,
        head_start: i64,
    ) -> i64 {
        let weights = estimate.valuer.weights;
        let rounds = deadlocked_rounds(estimate.view, weights).unwrap_or(0);
        let relief = Weight::ratio(rounds, 10).times(weights.impatience).of(self.new_plans[side]);
        estimate.strength(&self.sides[side], [price, -price][side])
            + relief
            + weights.own_head_start.of(head_start)
            - weights.attachment.of(self.given[side])
    }

    /// By how much a side's chance rises if the bot pays a price, if that is enough for it.
    pub(super) fn gain<S: DeedSet>(
        &self,
        estimate: &Estimate<'_, S>,
        now: &Chances,
        price: i64,
        judge: Judge,
    ) -> Option<i64> {
        let (weights, side, other) = (estimate.valuer.weights, judge.side, 1 - judge.side);
        let (seat, partner) = (self.sides[side].seat, self.sides[other].seat);
        let head_starts = self.head_starts(estimate, price);
        let own = self.strength(estimate, side, price, head_starts[side])
            - estimate.valuer.terms.caution.of(self.volume)
            - judge.doubt.of(self.volume);
        let theirs = estimate.strength(&self.sides[other], [price, -price][other])
            + judge.fear.of(head_starts[other]);
        let [own, theirs] = now.supposing([(seat, own), (partner, theirs)]);
        let gain = own - now.of(seat);
        let patience = i64::from(weights.habits.patience);
        let round = i64::from(estimate.view.state.turn.round);
        let least =
            || judge.share.of(theirs - now.of(partner)) * patience / patience.max(round / 2);
        (gain > 0 && gain >= least()).then_some(gain)
    }
}
