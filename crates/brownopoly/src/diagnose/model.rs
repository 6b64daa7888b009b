//! What a program with some mistakes would count.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::sample::Sample;
use super::short_games::ShortGames;
use super::turn_mistakes::TurnMistakes;
use crate::error::Result;
use crate::exact::{Chain, LongRun, Scope, State};
use crate::ids::SquareId;
use crate::landing::Per;
use crate::limits;
use crate::progress::Monitor;
use crate::rules::{Dice, Rulebook, Rules, Throw};

/// The rules as some program plays and counts them.
///
/// While mistakes are being applied to it, its rules are a draft.
pub(super) struct Model<R = Rules> {
    pub(super) rules: R,
    pub(super) throws: Arc<Vec<(Throw, RBig)>>,
    pub(super) turn_mistakes: TurnMistakes,
    pub(super) counting: Counting,
}

pub(super) type ModelDraft = Model<Rulebook>;

/// What a program counts, and where it writes that down. The default is right.
#[derive(Clone, Copy, Default)]
pub(super) struct Counting {
    pub(super) per: Per,
    /// How far round the board each count is written down from its square.
    pub(super) shift: isize,
    pub(super) impossible_counts: Option<ImpossibleCounts>,
    /// Whether a square is also counted when a card moves the token on from it.
    pub(super) counts_every_landing: bool,
    /// Whether a throw that fails to leave jail goes uncounted.
    pub(super) skips_jail_throws: bool,
    pub(super) short_games: Option<ShortGames>,
}

/// Where counts on squares that no token can rest on come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ImpossibleCounts {
    /// Such counts are made on top of the true ones.
    Extra,
    /// Such counts belong to the square that the token is sent on to.
    Misplaced,
}

pub(super) struct Prediction {
    pub(super) shares: Vec<f64>,
    /// Whether the sample has counts where this model can have none.
    pub(super) is_contradicted: bool,
    /// The squares that have counts although no token can rest there.
    pub(super) impossible: Vec<usize>,
}

impl ModelDraft {
    pub(super) fn set_faces(&mut self, faces: Vec<Vec<i32>>) {
        let dice = Dice { faces, ..self.rules.dice.clone() };
        if let Ok(throws) = dice.throws() {
            self.rules.dice = dice;
            self.throws = Arc::new(throws);
        }
    }
}

impl Model {
    /// The model of a correct program.
    pub(super) fn new(rules: &Rules, short_games: Option<ShortGames>) -> Result<Self> {
        Ok(Self {
            rules: rules.clone(),
            throws: Arc::new(rules.dice.throws()?),
            turn_mistakes: TurnMistakes::default(),
            counting: Counting { short_games, ..Counting::default() },
        })
    }

    /// This model after `change`, or an error if that leaves no game to play.
    pub(super) fn edited(&self, change: impl FnOnce(&mut ModelDraft)) -> Result<Self> {
        let Self { turn_mistakes, counting, .. } = *self;
        let (rules, throws) = (self.rules.draft(), self.throws.clone());
        let mut draft = Model { rules, throws, turn_mistakes, counting };
        change(&mut draft);
        let Model { rules, throws, turn_mistakes, counting } = draft;
        Ok(Self { rules: rules.checked()?, throws, turn_mistakes, counting })
    }

    pub(super) fn chain(&self) -> Result<Chain<'_>> {
        Chain::of_program(
            &self.rules,
            Scope::rough(limits::DIAGNOSED_TRANSITIONS),
            self.throws.to_vec(),
            Monitor::NONE,
            |token, outcome| self.turn_mistakes.play(&self.rules, token, outcome),
        )
    }

    /// The square under which a rest on `square` is written down.
    pub(super) fn recorded_as(&self, square: SquareId) -> usize {
        self.rules.track.turned(square, self.counting.shift).index()
    }

    /// Each state's visits for one count in the long run.
    /// One run ends up in one trap: the one nearest the sample.
    pub(super) fn visits(&self, chain: &Chain<'_>, observed: &[f64]) -> Result<Vec<f64>> {
        let per = self.counting.per;
        let traps = LongRun::<f64>::of(chain)?.each_trap().map(|trap| trap.visits(chain, per));
        let overlap = |visits: &[f64]| -> f64 {
            self.shares(chain, visits).iter().zip(observed).map(|(a, b)| a.min(*b)).sum()
        };
        let mut traps = traps.collect::<Result<Vec<_>>>()?;
        if traps.len() > 1 {
            traps.sort_by(|a, b| overlap(a).total_cmp(&overlap(b)));
        }
        Ok(self.per_count(chain, traps.pop().expect("every chain has a closed class")))
    }

    fn per_count(&self, chain: &Chain<'_>, visits: Vec<f64>) -> Vec<f64> {
        let Counting { counts_every_landing, skips_jail_throws, short_games, .. } = self.counting;
        if !counts_every_landing && !skips_jail_throws && short_games.is_none() {
            return visits;
        }
        let counts: f64 = self.shares(chain, &visits).iter().sum();
        visits.iter().map(|visits| visits / counts).collect()
    }

    /// The counts that a visit to a state gets.
    pub(super) fn count(&self, state: &State) -> f64 {
        let is_skipped = self.counting.skips_jail_throws && state.token.jail_attempt > 1;
        if is_skipped { 0.0 } else { state.count(self.counting.per).into() }
    }

    /// The square that is counted on the way from one state to the next, if any is.
    pub(super) fn counted_in_passing(&self, from: &State, to: &State) -> Option<usize> {
        let is_moved_on = !from.rests() && from.token.square != to.token.square;
        let is_counted = self.counting.counts_every_landing && is_moved_on;
        is_counted.then(|| self.recorded_as(from.token.square))
    }

    pub(super) fn shares(&self, chain: &Chain<'_>, visits: &[f64]) -> Vec<f64> {
        let mut shares = vec![0.0; self.rules.size()];
        for (state, visits) in chain.states.iter().zip(visits) {
            if state.is_counted(self.counting.per) {
                shares[self.recorded_as(state.token.square)] += visits * self.count(state);
            }
        }
        if self.counting.counts_every_landing {
            let chances = chain.chances::<f64>();
            for ((number, state), visits) in (0..).zip(&chain.states).zip(visits) {
                for (&to, chance) in chain.graph.row(number).iter().zip(chances.of(state.next)) {
                    if let Some(square) = self.counted_in_passing(state, chain.state(to)) {
                        shares[square] += visits * chance;
                    }
                }
            }
        }
        shares
    }

    /// Whether a token can ever rest on what is written down as each square.
    pub(super) fn possible(&self, chain: &Chain<'_>) -> Vec<bool> {
        let mut possible = vec![false; self.rules.size()];
        for state in &chain.states {
            possible[self.recorded_as(state.token.square)] |=
                state.rests() || self.counting.counts_every_landing;
        }
        possible
    }

    /// The shares that a very long run gives.
    pub(super) fn expected(&self) -> Result<Vec<f64>> {
        let chain = self.chain()?;
        Ok(self.shares(&chain, &self.visits(&chain, &[])?))
    }

    pub(super) fn predict(&self, sample: &Sample) -> Result<Prediction> {
        let chain = self.chain()?;
        let Counting { short_games, impossible_counts, .. } = self.counting;
        let visits = match short_games {
            Some(games) => self.per_count(&chain, games.visits(&chain)),
            None => self.visits(&chain, &sample.shares)?,
        };
        let mut shares = self.shares(&chain, &visits);
        let possible = self.possible(&chain);
        let impossible =
            self.rules.squares.keys().filter(|&square| !possible[self.recorded_as(square)]);
        let total: f64 =
            impossible.clone().map(|square| sample.shares[self.recorded_as(square)]).sum();
        let mut counted = Vec::from_iter(impossible.clone().map(|square| self.recorded_as(square)));
        counted.retain(|&square| sample.shares[square] > 0.0);
        counted.sort_by(|&a, &b| sample.shares[b].total_cmp(&sample.shares[a]));
        if impossible_counts == Some(ImpossibleCounts::Extra) {
            shares.iter_mut().for_each(|share| *share *= 1.0 - total);
        }
        for square in impossible.filter(|_| impossible_counts.is_some()) {
            let seen = sample.shares[self.recorded_as(square)];
            shares[self.recorded_as(square)] = seen;
            if impossible_counts == Some(ImpossibleCounts::Misplaced)
                && let Some(onwards) = self.rules.destination(square)
            {
                shares[self.recorded_as(onwards)] -= seen;
            }
        }
        Ok(Prediction {
            shares,
            is_contradicted: impossible_counts.is_none() && total * sample.size > 1.5,
            impossible: counted,
        })
    }
}
