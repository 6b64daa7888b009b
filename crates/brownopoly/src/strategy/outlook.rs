//! What the configurable bot makes of a game that ends after a set number of rounds.

use crate::game::{Action, CompiledDeed, DeedSet, Deeds, View};
use crate::ids::Seat;
use crate::rules::Wealth;
use crate::valuation::FIXED_POINT;

/// The rounds before the end in which it spends nothing that does not count as wealth.
const LAST_ROUNDS: i64 = 2;

/// The time that is left, when the bot's horizon reaches past the end.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The one in progress included.
    rounds_left: i64,
    horizon: i64,
    counts_only_cash: bool,
}

impl Outlook {
    /// `None` while the end is out of sight.
    #[inline(always)]
    pub(super) fn of<S: DeedSet>(view: View<'_, S>, horizon: i64) -> Option<Self> {
        let ending = view.rules.goal;
        let rounds_left = i64::from(ending.rounds?) + 1 - i64::from(view.state.turn.round);
        let counts_only_cash = ending.richest_by == Wealth::Cash;
        (rounds_left <= horizon).then_some(Self {
            rounds_left: rounds_left.max(0),
            horizon,
            counts_only_cash,
        })
    }

    /// The part of a gain over the whole horizon that there is still time for.
    pub(super) fn share_of(self, gain: i64) -> i64 {
        (i128::from(gain) * i128::from(self.rounds_left) / i128::from(self.horizon)) as i64
    }

    /// What a deed is worth by itself. If only cash counts, that falls to what the bank lends on it.
    pub(super) fn value_of<S: DeedSet>(self, view: View<'_, S>, deed: &CompiledDeed) -> i64 {
        if !self.counts_only_cash {
            return deed.price;
        }
        let loan = if view.rules.house_rules.no_mortgages { 0 } else { deed.mortgage };
        loan + self.share_of(deed.price - loan)
    }

    /// A building keeps its cost in a player's worth, but is sold for half. Its yield has to make that up.
    pub(super) fn is_worth_building<S: DeedSet>(self, view: View<'_, S>, yields: i64) -> bool {
        let opposing_rolls = self.rounds_left * (i64::from(view.state.players.left) - 1);
        !self.counts_only_cash
            || yields.saturating_mul(opposing_rolls) >= FIXED_POINT * FIXED_POINT / 2
    }

    /// Lifting one loses its interest, which takes time to earn back.
    pub(super) fn lifts_mortgages(self) -> bool {
        !self.counts_only_cash && !self.is_late()
    }

    /// Whether it is too late for a fine, interest or a trade to be earned back.
    pub(super) fn is_late(self) -> bool {
        self.rounds_left <= LAST_ROUNDS
    }

    /// The next step of turning all into cash, before the last turn of a game in which only cash counts.
    pub(super) fn sell_off<S: DeedSet>(self, view: View<'_, S>, seat: Seat) -> Option<Action> {
        let is_last_turn = self.rounds_left == 1 && view.state.is_last_turn_of_round();
        if !(self.counts_only_cash && is_last_turn) {
            return None;
        }
        let own = view.property.of(seat);
        let square = |deed| view.rules.deed(deed).square.index();
        if let Some(street) = own.and(view.property.above(0)).first() {
            return Some(Action::SellAll { square: square(street) });
        }
        let deed = own.without(&view.property.mortgaged).first()?;
        (!view.rules.house_rules.no_mortgages).then(|| Action::Mortgage { square: square(deed) })
    }
}
