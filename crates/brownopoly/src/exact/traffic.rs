//! How often an opponent arrives on each deed, and how: all that its expected rent depends on.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::chain::{Chain, Scope};
use super::endings::Endings;
use super::long_run::LongRun;
use crate::error::Result;
use crate::landing::Per;
use crate::rules::{Holding, Rent, Rules, Surcharge};
use crate::turn::Arrival;

/// Arrivals under one surcharge, or none.
#[derive(Clone, Debug)]
struct Stream {
    surcharge: Option<Surcharge>,
    arrivals: f64,
    /// The same, each weighted by the throw that began its roll.
    pips: f64,
}

/// Arrivals in the long run for one roll, or one turn.
#[derive(Clone, Debug)]
pub(crate) struct Traffic {
    /// For each deed.
    streams: Vec<Vec<Stream>>,
    mean_throw: f64,
}

impl Traffic {
    /// Per roll, and per turn unless a turn can go on for ever.
    pub(crate) fn of(rules: &Rules, scope: Scope) -> Result<(Self, Option<Self>)> {
        let chain = Chain::new(rules, scope)?;
        let long_run = LongRun::<f64>::of(&chain)?;
        let per_roll = Self::counted(&chain, &long_run.visits(&chain, Per::Roll)?)?;
        let per_turn =
            long_run.visits(&chain, Per::Turn).ok().map(|visits| Self::counted(&chain, &visits));
        Ok((per_roll, per_turn.transpose()?))
    }

    fn counted(chain: &Chain<'_>, visits: &[f64]) -> Result<Self> {
        let numbers = RefCell::new(FxHashMap::<Arrival, u32>::default());
        let number_arrival = |state: u32, outcome: usize| {
            let mut arrival = Arrival::default();
            chain.apply(chain.state(state), outcome, &mut arrival);
            let mut numbers = numbers.borrow_mut();
            let next = numbers.len() as u32;
            *numbers.entry(arrival).or_insert(next)
        };
        let endings =
            Endings::<f64, _>::new(chain, |state| chain.state(state).rests(), number_arrival)?;
        let mut sums: Vec<(f64, f64)> = Vec::new();
        for (state, visits) in (0..).zip(visits).filter(|&(state, _)| chain.state(state).rests()) {
            endings.from(state, |outcome, arrival, chance| {
                sums.resize(sums.len().max(arrival as usize + 1), (0.0, 0.0));
                sums[arrival as usize].0 += visits * chance;
                sums[arrival as usize].1 +=
                    visits * chance * f64::from(chain.throws[outcome].0.total);
            });
        }
        let mut arrivals: Vec<(Arrival, u32)> = numbers.take().into_iter().collect();
        arrivals.sort_by_key(|&(_, number)| number);
        let deeds = &chain.rules.deeds;
        let mut streams = vec![Vec::new(); deeds.len()];
        for ((arrival, _), (arrivals, pips)) in arrivals.into_iter().zip(sums) {
            if let Some(Ok(deed)) =
                arrival.square.map(|at| deeds.binary_search_by_key(&at, |deed| deed.square))
            {
                streams[deed].push(Stream { surcharge: arrival.surcharge, arrivals, pips });
            }
        }
        Ok(Self { streams, mean_throw: chain.rules.dice.mean_total() })
    }

    /// The rent that a deed can expect from one opponent.
    pub(crate) fn rent(&self, rules: &Rules, deed: u32, holding: Holding) -> f64 {
        let rent = |stream: &Stream| match rules.rent(
            &rules.deeds[deed as usize],
            holding,
            stream.surcharge,
        ) {
            Rent::Flat(amount) => stream.arrivals * amount as f64,
            Rent::PerPip(amount) => stream.pips * amount as f64,
            Rent::PerFreshPip(amount) => stream.arrivals * self.mean_throw * amount as f64,
        };
        self.streams[deed as usize].iter().map(rent).fold(0.0, |sum, rent| sum + rent)
    }
}
