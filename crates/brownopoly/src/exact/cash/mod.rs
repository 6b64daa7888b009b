//! The exact distribution of a player's cash, from payments to and from the bank.

mod distribution;
mod shared_rolls;
mod solver;

use serde::Serialize;

use self::solver::CashSolver;
use super::chain::{Chain, Scope};
use super::linear::Scalar;
use super::passage::first_reaching;
use crate::engines::Engine;
use crate::error::Result;
use crate::progress::Monitor;
use crate::rules::Rules;

const QUANTILES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

/// When the cash is counted.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Moment {
    /// After so many turns of the first player's own.
    Turns(u64),
    /// After so many rolls by all players together.
    Rolls(u64),
}

/// The distribution of the first player's cash.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cash {
    /// The title of the rules.
    pub name: String,
    #[serde(skip)]
    pub(crate) currency: String,
    #[serde(skip)]
    pub(crate) has_deeds: bool,
    /// The player's own turns, if the question counted those.
    pub turns: Option<u64>,
    /// The rolls of all players together, if the question counted those.
    pub rolls: Option<u64>,
    /// The first player's mean cash.
    pub mean: f64,
    /// The standard deviation of the cash.
    pub deviation: f64,
    /// The least cash within which 5%, 25%, 50%, 75% and 95% of the cases fall.
    pub quantiles: Vec<CashChance>,
    /// Every amount with its chance, in ascending order.
    pub distribution: Vec<CashChance>,
    /// A bound on the total chance of the cases that were too unlikely to follow. Those below 1e-20
    /// are dropped, since the range can be endless.
    pub left_over: f64,
    /// After a number of rolls, each seat's chance to have more cash than all others.
    pub seat_ahead: Vec<f64>,
    /// After a number of rolls, the chance that the lead is shared.
    pub tie: Option<f64>,
    /// The played games that the figures come from, under rules that cannot be solved.
    pub games: Option<u64>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
}

/// An amount of cash and a probability.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CashChance {
    /// The amount.
    pub cash: i64,
    /// The chance of that amount, or for a quantile its share.
    pub probability: f64,
}

impl Cash {
    pub(crate) fn solve(rules: &Rules, moment: Moment, monitor: Monitor<'_>) -> Result<Self> {
        let assumptions = Engine::Cash.assumptions(rules)?;
        let chain =
            Chain::new(rules, Scope::default().for_all_seats().halting_at_finish(rules), monitor)?;
        chain.traps()?;
        let mut solver = CashSolver::new(&chain)?;
        let (distribution, seat_ahead, followed) = match moment {
            Moment::Turns(turns) => (solver.after_turns(turns)?, Vec::new(), 1),
            Moment::Rolls(rolls) => {
                let (distribution, ahead) =
                    shared_rolls::after_rolls(&mut solver, rules.players(), rolls)?;
                (distribution, ahead, rules.players())
            }
        };
        let left_over = solver.dropped * followed as f64;
        Ok(Self { left_over, assumptions, ..Self::of(rules, moment, distribution.0, seat_ahead) })
    }

    /// From the amounts, in ascending order and with their chances.
    pub(crate) fn of(
        rules: &Rules,
        moment: Moment,
        amounts: Vec<(i64, f64)>,
        seat_ahead: Vec<f64>,
    ) -> Self {
        let (turns, rolls) = match moment {
            Moment::Turns(turns) => (Some(turns), None),
            Moment::Rolls(rolls) => (None, Some(rolls)),
        };
        let chances: Vec<f64> = amounts.iter().map(|&(_, chance)| chance).collect();
        let total = f64::total(chances.iter().copied());
        let moment = |of: &dyn Fn(f64) -> f64| {
            f64::total(amounts.iter().map(|&(cash, p)| of(cash as f64) * p)) / total
        };
        let mean = moment(&|cash| cash);
        let quantile =
            |share: f64| Some((amounts[first_reaching(&chances, share - 1e-13)?].0, share));
        let entry = |(cash, probability)| CashChance { cash, probability };

        Self {
            name: rules.name().to_owned(),
            currency: rules.currency().to_owned(),
            has_deeds: !rules.deeds.is_empty(),
            turns,
            rolls,
            mean,
            deviation: moment(&|cash| (cash - mean) * (cash - mean)).sqrt(),
            quantiles: QUANTILES.into_iter().filter_map(quantile).map(entry).collect(),
            distribution: amounts.iter().copied().map(entry).collect(),
            left_over: 0.0,
            tie: rolls.map(|_| (total - f64::total(seat_ahead.iter().copied())).max(0.0)),
            seat_ahead,
            games: None,
            assumptions: Vec::new(),
        }
    }

    /// Every amount with its chance, in ascending order.
    pub(crate) fn amounts(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> {
        self.distribution.iter().map(|amount| (amount.cash, amount.probability))
    }
}
