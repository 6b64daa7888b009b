//! Exact landing odds.

use serde::Serialize;

use super::chain::{Chain, Decks};
use super::linear::Scalar;
use super::long_run::LongRun;
use crate::error::Result;
use crate::landing::{self, Per};
use crate::rules::Rules;

/// Asks for the exact odds of resting on each square.
///
/// ```
/// use brownopoly::{OddsQuery, Rules};
///
/// let odds = OddsQuery::new(&Rules::preset("euler84")?).solve()?;
/// assert!((odds.squares[10].probability - 0.062422364669).abs() < 1e-12);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OddsQuery<'a> {
    rules: &'a Rules,
    per: Per,
    top: Option<usize>,
}

/// The exact odds of resting on each square.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// The title of the rules.
    pub name: String,
    /// What was counted.
    pub per: Per,
    /// The indices of the likeliest squares, joined.
    pub modal: String,
    /// The prisoners' part of the jail square's probability.
    pub in_jail: f64,
    /// Every square, in board order.
    pub squares: Vec<SquareOdds>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    #[serde(skip)]
    pub(crate) ranking: Vec<usize>,
    #[serde(skip)]
    pub(crate) top: Option<usize>,
}

/// One square's exact odds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SquareOdds {
    /// Its place on the board, from 0.
    pub index: usize,
    /// Its name, which is empty if it has none.
    pub name: String,
    /// Its share of all rolls, or turns.
    pub probability: f64,
}

impl<'a> OddsQuery<'a> {
    /// The long-run odds per roll.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, per: Per::Roll, top: None }
    }

    /// Whether to count rolls or turns.
    pub fn per(self, per: Per) -> Self {
        Self { per, ..self }
    }

    /// How many squares [`Odds::modal`] joins, in place of 3, and how many a table shows.
    pub fn top(self, top: usize) -> Self {
        Self { top: Some(top), ..self }
    }

    /// Solves the chain.
    pub fn solve(&self) -> Result<Odds> {
        let rules = self.rules;
        let chain = Chain::new(rules, Decks::Cycled)?;
        let visits = LongRun::<f64>::of(&chain)?.visits(&chain, self.per)?;
        let (mut shares, mut prisoners) = (vec![0.0; rules.size()], Vec::new());
        for (state, &share) in chain.states.iter().zip(&visits) {
            if state.rests() && self.per.counts(&state.token) {
                shares[state.token.square as usize] += share;
                prisoners.extend(state.token.is_jailed().then_some(share));
            }
        }
        let ranking = landing::ranking(&shares);
        let square = |(index, probability): (usize, f64)| SquareOdds {
            index,
            name: rules.squares[index].name.clone(),
            probability,
        };
        let mut assumptions = landing::assumptions(rules, true);
        assumptions.extend(landing::restart_assumption(rules));
        Ok(Odds {
            name: rules.name.clone(),
            per: self.per,
            modal: landing::modal(&ranking, self.top.unwrap_or(3)),
            in_jail: f64::total(prisoners),
            squares: shares.into_iter().enumerate().map(square).collect(),
            assumptions,
            ranking,
            top: self.top,
        })
    }
}
