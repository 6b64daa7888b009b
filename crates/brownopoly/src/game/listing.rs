//! Lists the positions of a scripted game for the solver, and guesses their number beforehand.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::compiled::CompiledRules;
use super::sets::deed_set::LargeSet;
use super::state::State;
use super::state::full_state::FullState;
use super::stepper::{Due, Input, Routine, Stepper, Stops};
use crate::error::Result;
use crate::limits;
use crate::parallel::Pool;
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::{Ending, Lens, Odds};
use crate::solver::{self, Key, Listed, Listing, Onward, Solution};

/// The positions that one thread follows at a time.
const POSITIONS_PER_JOB: usize = 64;
/// The positions of random games that a guess looks at, at first and at most.
const SAMPLES: [u64; 2] = [4000, 400_000];
/// A random game is given up after so many.
const LONGEST_SAMPLED_GAME: u64 = 2000;

/// A position with the odds of its ways on, and each position that it leads to for the first time.
type Followed = (Listed, Odds, Vec<(Key, State, Due)>);

struct Positions<'a> {
    stepper: Stepper<'a>,
    lens: &'a Lens,
    /// Those that have been found and not yet followed.
    waiting: FxHashMap<Key, (Box<State>, Due)>,
    found: FxHashSet<Key>,
    odds: IndexSet<Odds, FxBuildHasher>,
}

impl Positions<'_> {
    fn add(&mut self, key: Key, state: State, due: Due) {
        if self.found.insert(key) {
            self.waiting.insert(key, (Box::new(state), due));
        }
    }

    fn follow_all(&self, keys: &[Key], pool: &Pool) -> Result<Vec<Followed>> {
        if keys.len() <= POSITIONS_PER_JOB {
            let mut game = FullState::<LargeSet>::new(self.stepper.rules, 1, 1);
            return keys.iter().map(|key| self.follow(&self.waiting[key], &mut game)).collect();
        }
        let (first, second) = keys.split_at(keys.len() / 2);
        let (all, more) =
            pool.join(|| self.follow_all(first, pool), || self.follow_all(second, pool));
        all.and_then(|all| Ok(all.into_iter().chain(more?).collect()))
    }

    fn follow(
        &self,
        (state, due): &(Box<State>, Due),
        game: &mut FullState<LargeSet>,
    ) -> Result<Followed> {
        game.state.clone_from(state);
        let (inputs, odds) = self.stepper.inputs(game, *due);
        let (mut onward, mut fresh) = (Vec::with_capacity(inputs.len()), Vec::new());
        for input in inputs {
            game.state.clone_from(state);
            let due = self.stepper.advance(game, input, &mut Routine::Open)?;
            let turns = turns_between(state, &game.state);
            onward.push(match due {
                Due::Over(Ending::Winner(seat)) => (Onward::Won(seat.into()), turns),
                Due::Over(_) => (Onward::NobodyWins, turns),
                _ => {
                    let key = self.lens.key(self.stepper.rules, &game.state, due);
                    game.state.reset_guards();
                    fresh.extend(
                        (!self.found.contains(&key)).then(|| (key, game.state.clone(), due)),
                    );
                    (Onward::To(key, Lens::actor(&game.state, due)), turns)
                }
            });
        }
        let (mover, progress) = (Lens::actor(state, *due), self.lens.progress(state));
        Ok((Listed { mover, progress, chances: 0, onward }, odds, fresh))
    }
}

/// The turns that have ended on the way from one stop to the next.
pub(super) fn turns_between(before: &State, after: &State) -> u16 {
    let ended = |state: &State| state.turn.count.max(1) + u64::from(state.turn.ending.is_some());
    (ended(after) - ended(before)).min(u16::MAX.into()) as u16
}

impl Listing for Positions<'_> {
    fn list(&mut self, keys: &[Key], pool: &Pool) -> Result<Option<Vec<Listed>>> {
        let mut all = Vec::with_capacity(keys.len());
        for (listed, odds, fresh) in pool.run(|| self.follow_all(keys, pool))? {
            fresh.into_iter().for_each(|(key, state, due)| self.add(key, state, due));
            all.push(Listed { chances: self.odds.insert_full(odds).0, ..listed });
        }
        keys.iter().for_each(|key| _ = self.waiting.remove(key));
        // Each that waits takes a kilobyte.
        let fits = self.waiting.len() as u64 <= solver::MAX_SCRIPTED / 4
            && self.odds.len() <= u16::MAX.into();
        Ok(fits.then_some(all))
    }

    fn chances(&self) -> Vec<Vec<f64>> {
        let of = |odds| {
            self.stepper.throws.fractions(odds).iter().map(|it| it.to_f64().value()).collect()
        };
        self.odds.iter().map(of).collect()
    }
}

impl CompiledRules {
    /// Best play from some states, if they lead to no more than so many positions.
    pub(super) fn solve_from(
        &self,
        starts: &[&State],
        (most, tolerance): (u64, f64),
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Solution> {
        let players = starts[0].players.count();
        let (rules, stepper) = (self.seating(players), Stepper::new(self, Stops::Neither)?);
        let by = |is_duel| {
            let lens = self.valuations.lens(self, is_duel);
            let mut positions = Positions {
                stepper,
                lens,
                waiting: Default::default(),
                found: Default::default(),
                odds: IndexSet::from_iter([Odds::Decided]),
            };
            let (mut game, mut keys) = (FullState::<LargeSet>::new(self, players, 1), Vec::new());
            for &start in starts {
                game.state.clone_from(start);
                game.state.turn.max_rounds = limits::ROUNDS;
                let due = stepper.advance(&mut game, Input::Nothing, &mut Routine::Open)?;
                let (inputs, odds) = stepper.inputs(&game, due);
                // The options of a decision are asked for too, so that their lengths are kept.
                let answers = inputs.into_iter().filter(|_| odds == Odds::Decided);
                for input in [Input::Nothing].into_iter().chain(answers) {
                    let mut after = game.clone();
                    let due = stepper.advance(&mut after, input, &mut Routine::Open)?;
                    if !matches!(due, Due::Over(_)) {
                        keys.push(positions.lens.key(self, &after.state, due));
                        positions.add(keys[keys.len() - 1], after.state, due);
                    }
                }
            }
            Solution::of_listing(
                (&rules, is_duel),
                &keys,
                (&mut positions, most),
                tolerance,
                pool,
                monitor,
            )
        };
        let duel = if players == 2 && !rules.allows_ties() { by(true)? } else { None };
        Ok(duel
            .map_or_else(|| by(false), |solution| Ok(Some(solution)))?
            .expect("only a duel can fail"))
    }

    /// A low guess at the number of positions, from how often random games come to the same ones. It
    /// is Chao's estimate of the number of species, and stops once it is above `enough`.
    pub(super) fn guess_positions(&self, players: usize, enough: f64) -> Result<f64> {
        let stepper = Stepper::new(self, Stops::Neither)?;
        let lens = self.valuations.lens(self, players == 2 && !self.allows_ties());
        let opening = FullState::<LargeSet>::new(self, players, limits::ROUNDS);
        let (mut visits, mut random) = (FxHashMap::<Key, u32>::default(), Random::stream(0, 0));
        let (mut sampled, mut wanted) = (0, SAMPLES[0]);
        loop {
            while sampled < wanted {
                let (mut game, mut input) = (opening.clone(), Input::Nothing);
                for _ in 0..LONGEST_SAMPLED_GAME {
                    sampled += 1;
                    let due = stepper.advance(&mut game, input, &mut Routine::Open)?;
                    if matches!(due, Due::Over(_)) {
                        break;
                    }
                    *visits.entry(lens.key(self, &game.state, due)).or_default() += 1;
                    input = stepper.sampled(&game, due, &mut random);
                }
            }
            let seen = |times| visits.values().filter(|&&it| it == times).count() as f64;
            let guess = visits.len() as f64 + seen(1) * seen(1) / (2.0 * seen(2) + 2.0);
            if guess > enough || guess < sampled as f64 / 2.0 || wanted == SAMPLES[1] {
                return Ok(guess);
            }
            wanted *= 10;
        }
    }
}
