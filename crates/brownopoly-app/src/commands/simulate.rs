//! Simulated odds.

use std::path::PathBuf;

use brownopoly::{Per, Progress, Simulation};
use serde::{Deserialize, Serialize};

use super::shared::{Given, at_least_one, with_report};
use crate::context::Context;
use crate::failure::Result;
use crate::host::Notice;
use crate::input::RulesSource;
use crate::response::Response;

/// The odds of resting on each square, estimated by rolling.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Simulate {
    /// The rules.
    pub rules: RulesSource,
    /// How many rolls to count, or the most to make until the squares are ranked.
    pub rolls: Option<u64>,
    /// Runs until the order of so many squares at the top is settled.
    pub until_ranked: Option<usize>,
    /// Squares whose odds differ by less are too close to call.
    pub tolerance: Option<f64>,
    /// Whether to count rolls or turns.
    pub per: Per,
    /// How many squares lead the answer.
    pub top: Option<usize>,
    /// The seed, in place of a fresh one.
    pub seed: Option<u64>,
    /// The most threads to use.
    pub threads: Option<usize>,
    /// Whether to do without vector instructions.
    pub no_simd: bool,
    /// Where to write the result as an HTML page.
    pub report: Option<PathBuf>,
}

impl Simulate {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let rules = context.rules(&self.rules)?;
        let report = context.create(self.report.as_deref())?;
        let simulation = Simulation::new(&rules)
            .per(self.per)
            .seed(context.seed(self.seed))
            .vector_instructions(!self.no_simd)
            .given(self.rolls, Simulation::rolls)
            .given(at_least_one("until_ranked", self.until_ranked)?, Simulation::until_ranked)
            .given(self.tolerance, Simulation::tolerance)
            .given(at_least_one("top", self.top)?, Simulation::top)
            .given(self.threads, Simulation::threads);
        let estimate = context.run(
            || simulation.run_watched(context.watch()),
            |estimate| Progress::new("rolls", estimate.rolls, None),
        )?;
        for warning in &estimate.warnings {
            context.host.notify(Notice::Warning(warning));
        }
        let was_stopped = estimate.interrupted;
        let response = Response { was_stopped, ..Response::about(&rules, estimate) };
        Ok(with_report(context, report, response))
    }
}
