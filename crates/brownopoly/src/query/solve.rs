//! Who wins a game with best play, and what is best at a position.

use std::ops::ControlFlow;
use std::sync::Arc;

use derive_setters::Setters;
use serde::Serialize;

use crate::commentary::Commentary;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::game::{Action, Position, Table, size_of_solution};
use crate::limits;
use crate::parallel::thread_count;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::Rules;
use crate::solver::{self, Prospect, Solution, SolveSize, USUAL_TOLERANCE};
use crate::text::capitalised;

/// Asks for each seat's chance if everyone plays as well as can be.
///
/// ```
/// use brownopoly::{Loader, SolveQuery};
///
/// let solved = SolveQuery::new(&Loader::preset("ur").set("tokens=2").load()?).solve()?;
/// assert!((solved.seat_wins[0] - 0.518572907496).abs() < 1e-7);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct SolveQuery<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// Where the game stands, in place of its opening.
    position: Option<&'a Position>,
    /// The total that the player to move has just thrown.
    throw: Option<i32>,
    /// The most that a chance may be off by, in place of 1e-7.
    tolerance: f64,
    /// The solution to look the answer up in, in place of solving.
    solution: Option<&'a Arc<Solution>>,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
}

/// How a game goes with best play.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Solved {
    /// The title of the rules.
    pub name: String,
    /// Each seat's chance to win.
    pub seat_wins: Vec<f64>,
    /// The chance that the game never ends, or ends with every token held.
    pub nobody_wins: f64,
    /// The turns of all players from here on, missed ones included, in a game that somebody wins.
    /// A saved solution for two players knows them only where it was solved from.
    pub mean_turns: Option<f64>,
    /// The positions that were solved. Two that differ only in which of two alike seats is to move count as one.
    pub states: u64,
    /// No chance is further than this from the truth, and neither are a lone player's turns.
    pub error_bound: f64,
    /// The most that a seat could add to its chance by playing otherwise. It is given where other
    /// ways to play may be just as stable: with three or more players, or in a game that nobody may win.
    pub most_gain: Option<f64>,
    /// The seat that has a decision to make, from 0.
    pub seat: Option<usize>,
    /// What that seat can do, with the best first.
    pub options: Vec<SolvedOption>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    /// The chances at all positions, to save or to play from.
    #[serde(skip)]
    pub solution: Arc<Solution>,
    /// Each seat's name, if the answer is about a position.
    #[serde(skip)]
    pub(crate) names: Option<Vec<String>>,
}

/// One thing that a player can do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SolvedOption {
    /// What to do, in words.
    pub text: String,
    /// The player's chance to win after it.
    pub win_rate: f64,
    /// The turns of all players from here on if it is taken.
    pub mean_turns: Option<f64>,
}

impl<'a> SolveQuery<'a> {
    /// From the opening, on all cores.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            position: None,
            throw: None,
            tolerance: USUAL_TOLERANCE,
            solution: None,
            threads: None,
        }
    }

    /// What solving would take. It gives the same error as [`solve`](Self::solve) for rules that cannot be solved.
    pub fn size(&self) -> Result<SolveSize> {
        size_of_solution(&self.seated())
    }

    /// Solves the game.
    pub fn solve(&self) -> Result<Solved> {
        self.solve_watched(carry_on)
    }

    /// Solves the game, with `watch` as for [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Solved> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    /// The rules with as many players as the position has.
    fn seated(&self) -> Rules {
        self.rules.seating(self.position.map_or(self.rules.players(), Position::players))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Solved> {
        if !(1e-10..=0.1).contains(&self.tolerance) {
            return Err(Error::input("the tolerance must be from 1e-10 to 0.1"));
        }
        let threads = thread_count(self.threads)?;
        let rules = solver::as_solved(&self.seated())?;
        let mut table = match self.position {
            Some(position) => position
                .check_is_complete(self.rules)
                .and_then(|()| Table::at_position(self.rules, position))?,
            None => Table::for_tokens(&rules, limits::ROUNDS)?,
        };
        if let Some(total) = self.throw {
            table = table.after_throw(total)?;
        }
        let solution = match self.solution {
            Some(solution) => solution.check_fits(&rules).map(|()| solution.clone())?,
            None => Arc::new(table.solve(false, self.tolerance, threads, monitor)?),
        };
        let best = table.best_play(&solution)?;
        let (prospect, seat) = (best.prospect, best.seat.map(usize::from));
        let words = Commentary::new(&best.table, &[]);
        let view = |(action, prospect): (Action, Prospect)| SolvedOption {
            text: capitalised(&words.option(&action)),
            win_rate: prospect.seat_wins[seat.unwrap_or(0)],
            mean_turns: prospect.mean_turns(),
        };
        let facts = &solution.facts;
        let nobody_wins = 1.0 - prospect.seat_wins.iter().sum::<f64>();
        let is_within_error = nobody_wins <= rules.players() as f64 * facts.error_bound.min(1e-6);
        let of_opening = || Vec::from_iter((0..rules.players()).map(|seat| words.name(seat)));
        Ok(Solved {
            name: rules.name().to_owned(),
            nobody_wins: if is_within_error { 0.0 } else { nobody_wins },
            mean_turns: prospect.mean_turns(),
            seat_wins: prospect.seat_wins,
            states: facts.positions,
            error_bound: facts.error_bound,
            most_gain: facts.most_gain,
            seat,
            options: best.answers.into_iter().map(view).collect(),
            assumptions: Engine::Solve.assumptions(&rules)?,
            names: self.position.map(|it| it.names.clone()).or(self.throw.map(|_| of_opening())),
            solution,
        })
    }
}
