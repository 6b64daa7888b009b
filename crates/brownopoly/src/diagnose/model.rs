//! What a program with some mistakes would count.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::quirks::Quirks;
use super::sample::Sample;
use crate::error::{Error, Result};
use crate::exact::{Chain, LongRun, Scope};
use crate::landing::Per;
use crate::rules::{Dice, Route, Rules, Throw};

const MOST_TRANSITIONS: usize = 400_000;

/// The rules as some program plays and counts them.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) rules: Rules,
    pub(super) throws: Arc<Vec<(Throw, RBig)>>,
    pub(super) quirks: Quirks,
    pub(super) per: Per,
    /// How far round the board each count is written down from its square.
    pub(super) shift: isize,
    pub(super) strays: Option<Strays>,
}

/// Where counts on squares that no token can rest on come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strays {
    /// They are made on top of the true ones.
    Extra,
    /// They belong to the square that the token is sent on to.
    Misfiled,
}

pub(super) struct Prediction {
    pub(super) shares: Vec<f64>,
    /// Whether the sample has counts where this model can have none.
    pub(super) is_contradicted: bool,
}

impl Model {
    pub(super) fn new(rules: &Rules) -> Result<Self> {
        let throws = Arc::new(rules.dice.throws()?);
        Ok(Self {
            rules: rules.clone(),
            throws,
            quirks: Quirks::default(),
            per: Per::Roll,
            shift: 0,
            strays: None,
        })
    }

    pub(super) fn set_dice(&mut self, dice: Dice) {
        if let Ok(throws) = dice.throws() {
            (self.rules.dice, self.throws) = (dice, Arc::new(throws));
        }
    }

    pub(super) fn chain(&self) -> Result<Chain<'_>> {
        let has_empty_deck = self
            .rules
            .decks
            .iter()
            .zip(self.rules.decks_in_use())
            .any(|(deck, used)| used && deck.cards.is_empty());
        if has_empty_deck || !self.rules.endless_chains()?.is_empty() {
            return Err(Error::input("these mistakes leave no game to play"));
        }
        Chain::bent(&self.rules, Scope::rough(MOST_TRANSITIONS), self.throws.to_vec(), &self.quirks)
    }

    /// The square under which a rest on `square` is written down.
    pub(super) fn filed_under(&self, square: u32) -> usize {
        (square as isize + self.shift).rem_euclid(self.rules.size() as isize) as usize
    }

    /// Each state's visits for one count. One run ends up in one trap: the one nearest the sample.
    pub(super) fn visits(&self, chain: &Chain<'_>, observed: &[f64]) -> Result<Vec<f64>> {
        let traps = LongRun::<f64>::of(chain)?.each_trap().map(|trap| trap.visits(chain, self.per));
        let overlap = |visits: &[f64]| -> f64 {
            self.shares(chain, visits).iter().zip(observed).map(|(a, b)| a.min(*b)).sum()
        };
        let mut traps = traps.collect::<Result<Vec<_>>>()?;
        if traps.len() > 1 {
            traps.sort_by(|a, b| overlap(a).total_cmp(&overlap(b)));
        }
        Ok(traps.pop().expect("every chain has a closed class"))
    }

    pub(super) fn shares(&self, chain: &Chain<'_>, visits: &[f64]) -> Vec<f64> {
        let mut shares = vec![0.0; self.rules.size()];
        for (state, visits) in
            chain.states.iter().zip(visits).filter(|(state, _)| state.is_counted(self.per))
        {
            shares[self.filed_under(state.token.square)] += visits;
        }
        shares
    }

    /// Whether a token can ever rest on what is written down as each square.
    pub(super) fn possible(&self, chain: &Chain<'_>) -> Vec<bool> {
        let mut possible = vec![false; self.rules.size()];
        chain
            .states
            .iter()
            .filter(|state| state.rests())
            .for_each(|state| possible[self.filed_under(state.token.square)] = true);
        possible
    }

    pub(super) fn predict(&self, sample: &Sample) -> Result<Prediction> {
        let chain = self.chain()?;
        let mut shares = self.shares(&chain, &self.visits(&chain, &sample.shares)?);
        let possible = self.possible(&chain);
        let strays =
            (0..=self.rules.last_square()).filter(|&square| !possible[self.filed_under(square)]);
        let total: f64 = strays.clone().map(|square| sample.shares[self.filed_under(square)]).sum();
        if self.strays == Some(Strays::Extra) {
            shares.iter_mut().for_each(|share| *share *= 1.0 - total);
        }
        for square in strays.filter(|_| self.strays.is_some()) {
            let seen = sample.shares[self.filed_under(square)];
            shares[self.filed_under(square)] = seen;
            let onwards = match self.rules.route(square, self.rules.effects[square as usize].action)
            {
                Route::To { square, .. } => Some(square),
                Route::Jail => self.rules.jail.square,
                _ => None,
            };
            if let (Some(Strays::Misfiled), Some(onwards)) = (self.strays, onwards) {
                shares[self.filed_under(onwards)] -= seen;
            }
        }
        Ok(Prediction {
            shares,
            is_contradicted: self.strays.is_none() && total * sample.size > 1.5,
        })
    }
}
