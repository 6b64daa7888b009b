//! The diagnosis of another simulator.

use std::path::PathBuf;

use brownopoly::Diagnoser;
use serde::{Deserialize, Serialize};

use super::shared::{Given, with_report};
use crate::context::{Context, OpenInput};
use crate::failure::Result;
use crate::input::{Input, RulesSource};
use crate::response::{Content, Response};

/// What is wrong with a simulator, from what it printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnose {
    /// Its counts, its shares or a trace of its rolls.
    pub file: Input,
    /// The rules that it is meant to play.
    pub rules: RulesSource,
    /// How many rolls it made, which shares need.
    pub rolls: Option<u64>,
    /// The most threads to use.
    pub threads: Option<usize>,
    /// Where to write the result as an HTML page.
    pub report: Option<PathBuf>,
}

impl Diagnose {
    /// The preset that serves if no rules are named.
    pub const USUAL_RULES: &str = "euler84";

    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], [&self.file])?;
        let rules = context.rules_or(&self.rules, Self::USUAL_RULES)?;
        let OpenInput { name, content } = context.open(&self.file)?;
        let report = context.create(self.report.as_deref())?;
        let diagnoser = Diagnoser::new(&rules)
            .given(self.rolls, Diagnoser::rolls)
            .given(self.threads, Diagnoser::threads);
        let diagnosis = diagnoser.read_watched(&name, content, context.watch())?;
        let response = Response::about(&rules, Content::Diagnosis(diagnosis));
        Ok(with_report(context, report, response))
    }
}
