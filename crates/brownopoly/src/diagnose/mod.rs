//! Tells people what is wrong with their own simulator, from what it printed.

mod answer;
mod candidate;
mod catalogue;
mod doubles_mistake;
mod effects;
mod hypothesis;
mod input;
mod model;
mod naming;
mod noise;
mod proposer;
mod result;
mod sample;
mod search;
mod short_games;
mod trace;
mod turn_mistakes;
mod verdict;

use std::io::Read;
use std::ops::ControlFlow;

use derive_setters::Setters;

pub(crate) use self::doubles_mistake::DoublesMistake;
use self::input::{CountsReader, Input};
use self::model::Model;
pub use self::result::{
    BlindSpot, Diagnoses, Diagnosis, FileDiagnosis, Finding, ImpossibleRoll, Misfit, SquareFit,
    Verdict,
};
use self::sample::Sample;
use self::short_games::ShortGames;
use crate::encoding::{read_any_text, unreadable};
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::parallel;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::query::check_is_solvable;
use crate::rules::Rules;

/// A longer file is more than an answer.
const ANSWER_BYTES: u64 = 400;

/// Checks another simulator's output against the rules, and names its mistakes.
///
/// ```
/// use brownopoly::{Diagnoser, Rules, Verdict};
///
/// let rules = Rules::from_toml("dice = '1d3'\nsize = 5\nsquares = []")?;
/// let diagnosis = Diagnoser::new(&rules).read("counts", "[2003, 1990, 2011, 1987, 2009]".as_bytes())?;
/// assert_eq!(diagnosis.verdict, Verdict::Consistent);
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct Diagnoser<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// How many rolls the program made, which is needed if it printed shares and not counts.
    rolls: Option<u64>,
    /// For a program that plays many games from the start: the rolls of one token in each.
    game_rolls: Option<u64>,
    #[setters(skip)]
    column: Option<String>,
    /// Whether the figures come from an exact solver, and so must be right to their last digit.
    exact: bool,
    /// The number of threads. The result is the same.
    threads: Option<usize>,
}

impl<'a> Diagnoser<'a> {
    /// For a program that is meant to play these rules.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, rolls: None, game_rolls: None, column: None, exact: false, threads: None }
    }

    /// The column that has the figures, by its title or its number from 1.
    pub fn column(self, title: &str) -> Self {
        Self { column: Some(title.to_owned()), ..self }
    }

    /// Diagnoses counts, shares or a roll-by-roll trace, which messages call `name`.
    pub fn read(&self, name: &str, output: impl Read) -> Result<Diagnosis> {
        self.read_watched(name, output, carry_on)
    }

    /// Diagnoses a program's output as [`read`](Self::read) does, with `watch` as for
    /// [`OddsQuery::solve_watched`](crate::OddsQuery::solve_watched).
    pub fn read_watched(
        &self,
        name: &str,
        output: impl Read,
        watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Diagnosis> {
        self.of_these_rules(|| monitored(watch, |monitor| self.diagnose(name, output, monitor)))
    }

    /// Checks an answer to Project Euler 84, such as `101524`: the numbers of the likeliest squares,
    /// joined. So little establishes no mistake, but the leads are those that give just this answer.
    pub fn answer(&self, digits: &str) -> Result<Diagnosis> {
        self.of_these_rules(|| answer::check(&self.baseline(Monitor::NONE)?, digits, Monitor::NONE))
    }

    /// Makes a diagnosis, and adds what every one says of the rules.
    fn of_these_rules(&self, diagnose: impl FnOnce() -> Result<Diagnosis>) -> Result<Diagnosis> {
        let assumptions = Engine::Diagnose.assumptions(self.rules)?;
        Ok(Diagnosis { name: self.rules.name().to_owned(), assumptions, ..diagnose()? })
    }

    /// What a correct program would count.
    fn baseline(&self, monitor: Monitor<'_>) -> Result<Model> {
        if self.rules.size() > limits::DIAGNOSED_SQUARES {
            return Err(Error::too_large(format!(
                "a diagnosis takes boards of up to {} squares",
                limits::DIAGNOSED_SQUARES
            )));
        }
        check_is_solvable(Engine::Diagnose, self.rules, "a diagnosis", monitor)?;
        if self.game_rolls == Some(0) {
            return Err(Error::input("a game needs 1 roll or more"));
        }
        if self.exact && self.rolls.is_some() {
            return Err(
                Error::input("exact odds come from no rolls").with_hint(Hint::Omit("rolls"))
            );
        }
        let short_games =
            self.game_rolls.map(|rolls| ShortGames { rolls: rolls as f64, counts_start: false });
        Model::new(self.rules, short_games)
    }

    fn diagnose(
        &self,
        name: &str,
        mut output: impl Read,
        monitor: Monitor<'_>,
    ) -> Result<Diagnosis> {
        let threads = parallel::thread_count(self.threads)?;
        let baseline = self.baseline(monitor)?;
        let mut head = Vec::new();
        output
            .by_ref()
            .take(ANSWER_BYTES)
            .read_to_end(&mut head)
            .map_err(|cause| unreadable(name, &cause))?;
        if let Some(text) =
            read_any_text(name, &head[..]).ok().filter(|_| (head.len() as u64) < ANSWER_BYTES)
            && let Some(digits) = answer::found_in(&text, self.rules)
        {
            return answer::check(&baseline, digits, monitor);
        }
        let output = head.as_slice().chain(output);
        let expected = baseline.expected()?;
        let reader =
            CountsReader { rules: self.rules, expected: &expected, column: self.column.as_deref() };
        match input::read(name, output, &reader)? {
            Input::Trace(rolls, note) => Ok(Diagnosis {
                notes: Vec::from_iter(note),
                ..trace::check(&baseline, &rolls, monitor)?
            }),
            Input::Counts(counts) => {
                let sample =
                    Sample::new(counts, self.rolls, self.exact).map_err(|error| error.at(name))?;
                verdict::of(&baseline, &sample, threads, monitor)
            }
        }
    }
}
