//! How long it takes to reach a square or to finish a race, and who gets there first.

use dashu_ratio::RBig;
use serde::Serialize;

use super::chain::{Chain, Scope};
use super::linear::Scalar;
use super::passage::{Passage, Waiting};
use super::steps::Steps;
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::ids::{Seat, SquareId};
use crate::landing::Per;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::Rules;
use crate::text::grouped;
use std::ops::ControlFlow;

/// Seats' chances are given only if the distribution of turns is known to within this.
const SEAT_ERROR: f64 = 1e-9;

/// Asks how long a token takes to rest on a square.
///
/// ```
/// use brownopoly::{ReachQuery, Rules};
///
/// let reach = ReachQuery::new(&Rules::preset("snakes-and-ladders")?).solve()?;
/// assert!((reach.mean_rolls.unwrap() - 39.2251223082).abs() < 1e-9);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ReachQuery<'a> {
    rules: &'a Rules,
    from: usize,
    to: Option<usize>,
    fractions: bool,
}

/// How long a token takes to rest on a square.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Reach {
    /// The title of the rules.
    pub name: String,
    /// The square that the token starts from.
    pub from: usize,
    /// The goal.
    pub to: usize,
    /// The chance that the goal is ever reached.
    pub probability: f64,
    /// The mean rolls, which is `None` unless the goal is certain to be reached.
    pub mean_rolls: Option<f64>,
    /// The mean turns, counting the one in which the goal is reached. `None` likewise.
    pub mean_turns: Option<f64>,
    /// `probability` as `p/q`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_fraction: Option<String>,
    /// `mean_rolls` as `p/q`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_rolls_fraction: Option<String>,
    /// `mean_turns` as `p/q`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_turns_fraction: Option<String>,
    /// Each seat's chance to get there first. Empty if the distribution is too long to follow.
    pub seat_wins: Vec<f64>,
    /// The rolls that it takes, unless the goal cannot be reached.
    pub rolls: Option<Waiting>,
    /// The turns that it takes, unless the goal cannot be reached or a turn can go on for ever.
    pub turns: Option<Waiting>,
    /// What is left out of the answer, in sentences.
    pub notes: Vec<String>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    /// The start and the goal in words.
    #[serde(skip)]
    pub(crate) labels: [String; 2],
}

impl<'a> ReachQuery<'a> {
    /// From square 0 to the end of a race.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, from: 0, to: None, fractions: false }
    }

    /// The square on which the token starts, free and at the start of a turn.
    pub fn from(self, square: usize) -> Self {
        Self { from: square, ..self }
    }

    /// The goal. If the token starts there, the question is when it comes back.
    pub fn to(self, square: usize) -> Self {
        Self { to: Some(square), ..self }
    }

    /// Whether to give the probability and the means as exact fractions too.
    pub fn fractions(self, fractions: bool) -> Self {
        Self { fractions, ..self }
    }

    /// Solves the chain.
    pub fn solve(&self) -> Result<Reach> {
        self.solve_watched(carry_on)
    }

    /// The same, with `watch` as for [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Reach> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Reach> {
        let rules = self.rules;
        let goal = match self.to {
            Some(square) => rules.checked_square(square)?,
            None if rules.is_race() => rules.last_square(),
            None => {
                let error = Error::input("this board is a loop, so say which square to reach");
                return Err(error.with_hint(Hint::Give("to")));
            }
        };
        let scope = Scope::from(rules, self.from)?.halting_at_finish(rules).halting_on(goal);
        if scope.from.has_finished(rules) {
            return Err(Error::input("a token on the last square has already finished the race"));
        }
        let assumptions = Engine::Reach.assumptions(rules)?;
        let chain = Chain::new(rules, scope, monitor)?;
        let mut reach = Reach {
            name: rules.name().to_owned(),
            from: self.from,
            to: goal.index(),
            seat_wins: vec![0.0; rules.players()],
            assumptions,
            labels: [scope.from.square, goal].map(|square| rules.label(square)),
            ..Reach::default()
        };
        if self.fractions {
            add_fractions(&mut reach, &chain)?;
        }
        let Some(by_roll) = Passage::new(&Steps::<f64>::of(&chain, Per::Roll)?, goal, monitor)
        else {
            return Ok(reach);
        };
        let (probability, rolls) = by_roll.waiting()?;
        let turns = if chain.states.iter().all(|state| !state.token.rolls_again) {
            Some(rolls.clone())
        } else if chain.has_endless_turn()? {
            None
        } else {
            let by_turn = Passage::new(&Steps::<f64>::of(&chain, Per::Turn)?, goal, monitor);
            by_turn.map(|passage| passage.waiting()).transpose()?.map(|(_, turns)| turns)
        };
        if by_roll.is_certain() {
            reach.mean_rolls = Some(rolls.mean);
            reach.mean_turns = turns.as_ref().map(|turns| turns.mean);
        }
        let known =
            turns.as_ref().filter(|turns| turns.left_over < SEAT_ERROR || turns.tail.is_some());
        reach.seat_wins = known
            .map_or_else(Vec::new, |turns| seat_wins(turns, 1.0 - probability, rules.players()));
        if rolls.tail.is_none() && rolls.left_over >= SEAT_ERROR {
            let steps = grouped(rolls.distribution.len() as u64 - 1);
            reach.notes.push(format!("The chance of each single roll is followed only for {steps} rolls, because more would take long. The average and the deviation are exact all the same."));
        }
        Ok(Reach { probability, rolls: Some(rolls), turns, ..reach })
    }
}

fn add_fractions(reach: &mut Reach, chain: &Chain<'_>) -> Result<()> {
    let goal = SquareId::new(reach.to);
    let passage =
        |per| Steps::<RBig>::of(chain, per).map(|steps| Passage::new(&steps, goal, chain.monitor));
    let solved = passage(Per::Roll)?.map(|passage| passage.chance_and_steps()).transpose()?;
    let (chance, rolls) = solved.unwrap_or_default();
    reach.probability_fraction = chance.shown().1;
    if chance.is_one() {
        reach.mean_rolls_fraction = rolls.shown().1;
        let turns = passage(Per::Turn)?.map(|passage| passage.chance_and_steps()).transpose()?;
        reach.mean_turns_fraction = turns.and_then(|(_, turns)| turns.shown().1);
    }
    Ok(())
}

/// A seat wins on a turn if those before it have not arrived on theirs, nor those after it before.
fn seat_wins(turns: &Waiting, never: f64, players: usize) -> Vec<f64> {
    let mut wins = vec![0.0; players];
    let mut not_before = 1.0f64;
    for &arriving in &turns.distribution {
        let not_after = (not_before - arriving).max(0.0);
        let mut chance = (1..players).fold(arriving, |chance, _| chance * not_before);
        for seat in Seat::in_order(players) {
            if chance.is_negligible() {
                break;
            }
            wins[seat.index()] += chance;
            chance *= not_after / not_before.max(f64::MIN_POSITIVE);
        }
        not_before = not_after;
    }
    for (seat, wins) in wins.iter_mut().enumerate() {
        *wins += turns.tail.map_or(0.0, |tail| tail.first_arrival(seat, players, never.max(0.0)));
    }
    wins
}
