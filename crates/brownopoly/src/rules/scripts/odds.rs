//! The chances of what a scripted game waits for.

use dashu_ratio::RBig;
use smallvec::SmallVec;

use crate::error::Result;
use crate::ids::DiceId;
use crate::rules::{Rules, Throw};

/// How likely each of some outcomes is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Odds {
    Decided,
    Throw(Option<DiceId>),
    Weighted(SmallVec<[u32; 4]>),
}

/// Every throw of the game's dice and then of each `use_dice`, with its chance in two forms.
#[derive(Debug)]
pub(crate) struct Throws(Vec<Vec<(Throw, RBig, f64)>>);

impl Throws {
    pub(crate) fn of(rules: &Rules) -> Result<Self> {
        let reads_doubles = rules.scripts.as_ref().is_some_and(|it| it.reads(super::Name::Double));
        let others = rules.scripts.iter().flat_map(|scripts| &scripts.dice);
        let listed = [&rules.dice].into_iter().chain(others).map(|dice| {
            let throws = dice.distinct_throws(rules.counts_doubles() || reads_doubles)?.into_iter();
            Ok(throws
                .map(|(throw, chance)| (throw, chance.clone(), chance.to_f64().value()))
                .collect())
        });
        listed.collect::<Result<_>>().map(Self)
    }

    pub(crate) fn of_dice(&self, dice: Option<DiceId>) -> &[(Throw, RBig, f64)] {
        &self.0[dice.map_or(0, |id| id.index() + 1)]
    }

    pub(crate) fn fractions(&self, odds: &Odds) -> Vec<RBig> {
        match odds {
            Odds::Decided => vec![RBig::ONE],
            Odds::Throw(dice) => self.of_dice(*dice).iter().map(|it| it.1.clone()).collect(),
            Odds::Weighted(weights) => {
                let all = RBig::from(weights.iter().sum::<u32>());
                weights.iter().map(|&weight| RBig::from(weight) / &all).collect()
            }
        }
    }

    /// The chance of the outcome at a place. An answer is taken for sure.
    pub(crate) fn chance(&self, odds: &Odds, at: usize) -> f64 {
        match odds {
            Odds::Decided => 1.0,
            Odds::Throw(dice) => self.of_dice(*dice)[at].2,
            Odds::Weighted(weights) => {
                f64::from(weights[at]) / f64::from(weights.iter().sum::<u32>())
            }
        }
    }
}
