//! The diagnosis of another simulator.

use std::path::PathBuf;

use brownopoly::{Diagnoser, Diagnoses, Progress, Rules};
use serde::{Deserialize, Serialize};

use super::shared::{Given, with_report};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input::{Input, RulesSource};
use crate::response::Response;

/// What is wrong with a simulator, from what it printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Diagnose {
    /// The simulator's counts, its shares or a trace of its rolls. Several files get one table of verdicts.
    pub files: Vec<Input>,
    /// In place of a file: its answer to Project Euler 84, such as `101524`.
    pub answer: Option<String>,
    /// The rules that it is meant to play.
    pub rules: RulesSource,
    /// How many rolls it made, which shares need.
    pub rolls: Option<u64>,
    /// The rolls of one token in each game, if it plays many short ones.
    pub game_rolls: Option<u64>,
    /// The column that has the figures, by its title or its number.
    pub column: Option<String>,
    /// Whether the figures come from an exact solver.
    pub exact: bool,
    /// The most threads to use.
    pub threads: Option<usize>,
    /// Where to write the result as an HTML page.
    pub report: Option<PathBuf>,
}

impl Diagnose {
    /// The preset that serves if no rules are named.
    pub const USUAL_RULES: &str = "euler84";

    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        if let Some(answer) = &self.answer {
            return self.run_on_answer(context, answer);
        }
        let [file] = &self.files[..] else { return self.run_all(context) };
        context.check_standard_input([&self.rules], [file])?;
        let rules = context.rules_or(&self.rules, Self::USUAL_RULES)?;
        let input = context.open(file)?;
        let report = context.create(self.report.as_deref())?;
        let diagnosis =
            self.diagnoser(&rules).read_watched(&input.name, input.content, context.watch())?;
        Ok(with_report(context, report, Response::about(&rules, diagnosis)))
    }

    fn run_on_answer(&self, context: &Context<'_>, answer: &str) -> Result<Response> {
        if !self.files.is_empty() {
            return Err(Failure::input("give either a file or an answer"));
        }
        let rules = context.rules_or(&self.rules, Self::USUAL_RULES)?;
        let report = context.create(self.report.as_deref())?;
        let diagnosis = self.diagnoser(&rules).answer(answer)?;
        Ok(with_report(context, report, Response::about(&rules, diagnosis)))
    }

    pub(crate) fn run_all(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], &self.files)?;
        let rules = context.rules_or(&self.rules, Self::USUAL_RULES)?;
        self.files.iter().try_for_each(|file| context.will_open(file))?;
        let report = context.create(self.report.as_deref())?;
        let mut all = Diagnoses::default();
        for (done, file) in (0..).zip(&self.files) {
            let progress = Progress::new("files", done, Some(self.files.len() as u64));
            let outcome = context.open(file).and_then(|input| {
                Ok(self
                    .diagnoser(&rules)
                    .read_watched(&input.name, input.content, |_| context.watch()(progress))?)
            });
            if context.is_stopped() || context.watch()(progress).is_break() {
                return Err(Failure::cancelled());
            }
            all.push(&file.name(), outcome.map_err(|failure| failure.message));
        }
        Ok(with_report(context, report, Response::about(&rules, all)))
    }

    fn diagnoser<'a>(&self, rules: &'a Rules) -> Diagnoser<'a> {
        Diagnoser::new(rules)
            .exact(self.exact)
            .given(self.rolls, Diagnoser::rolls)
            .given(self.game_rolls, Diagnoser::game_rolls)
            .given(self.column.as_deref(), Diagnoser::column)
            .given(self.threads, Diagnoser::threads)
    }
}
