//! How often an opponent arrives on each deed, and how: all that its expected rent depends on.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Scope};
use super::long_run::LongRun;
use super::step_outcomes::StepOutcomes;
use crate::error::Result;
use crate::ids::{DeedId, SquareId};
use crate::landing::Per;
use crate::progress::Monitor;
use crate::rules::{Concern, Holding, Op, Rent, Rules, Surcharge};
use crate::turn::{Arrival, Event};
use typed_index_collections::{TiVec, ti_vec};

/// Arrivals under one surcharge, or none.
#[derive(Clone, Debug)]
struct Rate {
    surcharge: Option<Surcharge>,
    arrivals: f64,
    /// The arrivals, each weighted by the throw that began its roll.
    throw_totals: f64,
}

/// Arrivals in the long run for one roll, or one turn.
#[derive(Clone, Debug)]
pub(crate) struct ArrivalRates {
    rates: TiVec<DeedId, Vec<Rate>>,
    mean_throw: f64,
    /// What a player is charged for each house, and for each hotel.
    pub(crate) repairs: [f64; 2],
    /// The share of the rolls, or turns, that end with the token in jail.
    pub(crate) in_jail: f64,
}

impl ArrivalRates {
    /// The rates per roll, and per turn unless a turn can go on for ever.
    pub(crate) fn of(
        rules: &Rules,
        scope: Scope,
        monitor: Monitor<'_>,
    ) -> Result<(Self, Option<Self>)> {
        let chain = Chain::new(rules, scope, monitor)?;
        let long_run = LongRun::<f64>::of(&chain)?;
        let per_roll = Self::counted(&chain, &long_run.visits(&chain, Per::Roll)?, Per::Roll)?;
        let per_turn = long_run.visits(&chain, Per::Turn).ok();
        let per_turn = per_turn.map(|visits| Self::counted(&chain, &visits, Per::Turn));
        Ok((per_roll, per_turn.transpose()?))
    }

    /// Rates with no arrivals yet.
    pub(crate) fn new(rules: &Rules) -> Result<Self> {
        let rates = ti_vec![Vec::new(); rules.deeds.len()];
        Ok(Self { rates, mean_throw: rules.dice.mean_length()?, repairs: [0.0; 2], in_jail: 0.0 })
    }

    /// Adds arrivals on a square, and the sum of the throws that began their rolls.
    pub(crate) fn add(
        &mut self,
        rules: &Rules,
        square: SquareId,
        surcharge: Option<Surcharge>,
        [arrivals, throw_totals]: [f64; 2],
    ) {
        if let Some(deed) = rules.squares[square].deed {
            self.rates[deed].push(Rate { surcharge, arrivals, throw_totals });
        }
    }

    fn counted(chain: &Chain<'_>, visits: &[f64], per: Per) -> Result<Self> {
        let numbers = RefCell::new(FxHashMap::<Arrival, u32>::default());
        let number_arrival = |state: u32, outcome: usize| {
            let mut arrival = Arrival::default();
            chain.apply(chain.state(state), outcome, &mut arrival);
            let mut numbers = numbers.borrow_mut();
            let next = numbers.len() as u32;
            *numbers.entry(arrival).or_insert(next)
        };
        let outcomes =
            StepOutcomes::<f64, _>::new(chain, |state| chain.state(state).rests(), number_arrival)?;
        let mut sums: Vec<(f64, f64)> = Vec::new();
        for (state, visits) in (0..).zip(visits).filter(|&(state, _)| chain.state(state).rests()) {
            outcomes.from(state, |outcome, arrival, chance| {
                sums.resize(sums.len().max(arrival as usize + 1), (0.0, 0.0));
                sums[arrival as usize].0 += visits * chance;
                sums[arrival as usize].1 +=
                    visits * chance * f64::from(chain.outcomes.throws[outcome].0.total.abs());
            });
        }
        let mut arrivals: Vec<(Arrival, u32)> = numbers.take().into_iter().collect();
        arrivals.sort_by_key(|&(_, number)| number);
        let mut rates = Self::new(chain.rules)?;
        for ((arrival, _), sums) in arrivals.into_iter().zip(sums) {
            if let Some(square) = arrival.square {
                rates.add(chain.rules, square, arrival.surcharge, sums.into());
            }
        }
        let prisoners = chain.states.iter().zip(visits).filter(|(it, _)| it.token.is_jailed());
        rates.in_jail = prisoners.map(|(it, visits)| visits * f64::from(it.count(per))).sum();
        if chain.rules.has(Concern::Buildings) {
            rates.count_repairs(chain, visits);
        }
        Ok(rates)
    }

    fn count_repairs(&mut self, chain: &Chain<'_>, visits: &[f64]) {
        let (chances, mut events) = (chain.chances::<f64>(), Vec::new());
        for (state, visits) in chain.states.iter().zip(visits) {
            for (outcome, chance) in chances.of(state.next).iter().enumerate() {
                chain.apply(state, outcome, &mut events);
                events.drain(..).for_each(|event| self.add_repairs(event, visits * chance));
            }
        }
    }

    /// Adds an event that comes so often, if it is a bill for repairs.
    pub(crate) fn add_repairs(&mut self, event: Event, rate: f64) {
        if let Event::Did(Op::Repairs { house, hotel }) = event {
            self.repairs[0] += rate * house as f64;
            self.repairs[1] += rate * hotel as f64;
        }
    }

    /// How often an opponent arrives on a deed.
    pub(crate) fn arrivals(&self, deed: DeedId) -> f64 {
        self.rates[deed].iter().map(|rate| rate.arrivals).sum()
    }

    /// The rent that a deed can expect from one opponent.
    pub(crate) fn rent(&self, rules: &Rules, deed: DeedId, holding: Holding) -> f64 {
        let rent = |rate: &Rate| match rules.rent(&rules.deeds[deed], holding, rate.surcharge) {
            Rent::Flat(amount) => rate.arrivals * amount as f64,
            Rent::TimesThrow(amount) => rate.throw_totals * amount as f64,
            Rent::TimesFreshThrow(amount) => rate.arrivals * self.mean_throw * amount as f64,
        };
        self.rates[deed].iter().map(rent).fold(0.0, |sum, rent| sum + rent)
    }
}
