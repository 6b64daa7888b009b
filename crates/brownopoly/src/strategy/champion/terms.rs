//! The weights as they apply to a game in progress, with its number of rivals and its ending.

use super::weights::{Weight, Weights};
use crate::game::{DeedSet, View};
use crate::rules::Wealth;
use crate::valuation::PRICE;

/// The fields mean what those of [`Weights`] do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Terms {
    pub(super) base: i64,
    pub(super) deed: Weight,
    pub(super) debt: Weight,
    pub(super) building: Weight,
    pub(super) bare_rolls: Weight,
    pub(super) built_rolls: Weight,
    pub(super) from_bank: Weight,
    pub(super) from_rival: Weight,
    pub(super) saving_rolls: Weight,
    pub(super) veto: Weight,
    pub(super) part: Weight,
    pub(super) caution: Weight,
    pub(super) idle_cash: Weight,
    /// The part of the usual future that is left.
    pub(super) future: Weight,
}

impl Terms {
    /// All that they depend on in the course of a game.
    #[inline(always)]
    pub(super) fn key<S: DeedSet>(view: View<'_, S>) -> u64 {
        let round = view.rules.goal.rounds.map_or(0, |_| view.state.turn.round);
        u64::from(round) << 8 | u64::from(view.state.players.left)
    }

    pub(super) fn of<S: DeedSet>(view: View<'_, S>, weights: &Weights) -> Self {
        let (house_rules, ending) = (view.rules.house_rules, view.rules.goal);
        let players = &view.state.players;
        let rivals = i64::from(players.left) - 1;
        let mut future = Weight::ONE;
        if ending.bankruptcies.is_some_and(|most| (most as usize) < players.count() - 1) {
            future = future.min(weights.sudden_end);
        }
        if let Some(last) = ending.rounds {
            let left = (i64::from(last) + 1 - i64::from(view.state.turn.round)).max(0);
            future = future.min(Weight::ratio(left * 16, weights.last_rounds.of(16)));
        }
        // What counts once the game is over.
        let (deed, building) = match ending.richest_by {
            Wealth::Assets | Wealth::Worth => (Weight::ONE, Weight::ONE),
            Wealth::Cash if ending.rounds.is_none() => (Weight::ZERO, Weight::ZERO),
            Wealth::Cash if house_rules.no_mortgages => (Weight::ZERO, Weight::HALF),
            Wealth::Cash => (Weight::HALF, Weight::HALF),
        };
        let from_rival = match rivals {
            _ if house_rules.no_trading => Weight::ZERO,
            1 => weights.from_last_rival,
            _ => weights.from_rival,
        };
        // Between two players hardly a deed is traded.
        let trading =
            if house_rules.no_trading || rivals == 1 { Weight::ZERO } else { Weight::ONE };
        Self {
            base: weights.base.times(future).of(PRICE),
            deed: deed.towards(weights.deed, future),
            debt: Weight::ONE.towards(weights.debt, future),
            building: building.towards(weights.building, future),
            bare_rolls: weights.bare_rolls.plus(rivals, weights.bare_rolls_per_rival).times(future),
            built_rolls: weights
                .built_rolls
                .plus(rivals, weights.built_rolls_per_rival)
                .times(future),
            // More rivals are likelier to get there first.
            from_bank: weights.from_bank.times(Weight::ratio(4, rivals + 1)).min(Weight::ONE),
            from_rival: from_rival.min(Weight::ONE),
            saving_rolls: weights.saving_rolls.times(future),
            veto: weights.veto.times(trading),
            part: weights.part.times(trading).times(future),
            caution: if rivals == 1 { weights.caution_with_last_rival } else { weights.caution },
            idle_cash: weights.idle_cash.times(future).min(Weight::ratio(9, 10)),
            future,
        }
    }
}
