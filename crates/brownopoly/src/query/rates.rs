//! How often an opponent arrives on each deed in this game: solved, or else played.

use rustc_hash::FxHashMap;

use super::differs;
use crate::engines::Engine;
use crate::error::Result;
use crate::exact::{ArrivalRates, Scope};
use crate::game::{GameEvent, State};
use crate::ids::SquareId;
use crate::landing::Per;
use crate::progress::Monitor;
use crate::rules::{Rules, Surcharge};
use crate::token_games::{TokenGames, Watcher, counted_token, needs_games};

pub(super) struct Rates {
    pub(super) per_roll: ArrivalRates,
    /// The arrivals in one turn, unless a turn can go on for ever.
    pub(super) per_turn: Option<ArrivalRates>,
    /// The games that they come from, and the share by which the least sure deed's may be off.
    pub(super) played: Option<(u64, f64)>,
    pub(super) assumptions: Vec<String>,
}

struct Counts {
    /// The arrivals, and the sum of their throws.
    landings: FxHashMap<(SquareId, Option<Surcharge>), [u64; 2]>,
    /// The bills for repairs alone.
    sums: ArrivalRates,
    turns: u64,
    turns_in_jail: u64,
}

impl Watcher for Counts {
    const HEARS_LANDINGS: bool = true;

    fn watch(&mut self, state: &State, event: GameEvent<'_>) -> bool {
        match event {
            GameEvent::Landed { square, surcharge } => {
                let [arrivals, throws] = self.landings.entry((square, surcharge)).or_default();
                *arrivals += 1;
                *throws += u64::from(state.turn.throw_total);
            }
            GameEvent::Rolled(event) => self.sums.add_repairs(event, 1.0),
            _ => {}
        }
        if let Some(token) = counted_token(Per::Turn, state, event) {
            self.turns += 1;
            self.turns_in_jail += u64::from(token.is_jailed());
        }
        true
    }
}

impl Counts {
    /// For one of so many rolls, or turns.
    fn rates(&self, rules: &Rules, steps: u64) -> ArrivalRates {
        let mut rates = self.sums.clone();
        rates.repairs = rates.repairs.map(|sum| sum / steps as f64);
        rates.in_jail = self.turns_in_jail as f64 / self.turns.max(1) as f64;
        for (&(square, surcharge), sums) in &self.landings {
            rates.add(rules, square, surcharge, sums.map(|sum| sum as f64 / steps as f64));
        }
        rates
    }
}

impl Rates {
    pub(super) fn of(rules: &Rules, monitor: Monitor<'_>) -> Result<Self> {
        let assumptions = Engine::Value.assumptions(rules)?;
        let (per_roll, per_turn) = ArrivalRates::of(rules, Scope::default(), monitor)?;
        let solved = Self { per_roll, per_turn, played: None, assumptions };
        if !needs_games(Engine::Value, rules, monitor)? {
            return Ok(solved);
        }
        let games = TokenGames::of_the_long_run(rules.clone())?;
        let sums = ArrivalRates::new(rules)?;
        let mut counts =
            Counts { landings: FxHashMap::default(), sums, turns: 0, turns_in_jail: 0 };
        let mut rolls = 0;
        let count = games.sample(monitor, |playing, random| {
            playing.walk(random, games.usual_walk(), &mut counts).map(|more| rolls += more)
        })?;
        let per_roll = counts.rates(rules, rolls);
        let error = |rate: f64| (rate * rolls as f64 + 1.0).sqrt() / rolls as f64;
        let is_off = |deed| {
            let rate = solved.per_roll.arrivals(deed);
            differs(rate, per_roll.arrivals(deed), error(rate))
        };
        if !rules.deeds.keys().any(is_off) {
            return Ok(solved);
        }
        let rates = rules.deeds.keys().map(|deed| per_roll.arrivals(deed)).filter(|&it| it > 0.0);
        let doubt = rates.map(|rate| 2.0 * error(rate) / rate).fold(0.0, f64::max);
        Ok(Self {
            per_turn: (counts.turns > 0).then(|| counts.rates(rules, counts.turns)),
            per_roll,
            played: Some((count, doubt)),
            assumptions: games.assumptions()?,
        })
    }
}
