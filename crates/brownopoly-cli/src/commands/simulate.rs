use brownopoly::Simulation;
use clap::Args;
use clap::builder::FalseyValueParser;

use crate::console::{self, Outcome, Status};
use crate::options::{
    FormatArg, Given, LandingArgs, RandomArgs, ReportArg, RulesArgs, count, positive,
};
use crate::watcher::Watcher;

/// Estimate the odds of resting on each square by rolling, with 95% intervals
///
/// Ctrl-C prints the result of the walks that are finished.
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly simulate euler84 --rolls 1e9 --seed 1")]
pub(crate) struct Simulate {
    #[command(flatten)]
    rules: RulesArgs,
    /// How many rolls to tally, or with --until-ranked the most [default: 100M]
    #[arg(long, value_name = "N", value_parser = count)]
    rolls: Option<u64>,
    /// Run until the order of the top K squares is settled
    #[arg(long, value_name = "K", value_parser = positive)]
    until_ranked: Option<usize>,
    /// Squares whose odds differ by less than this are too close to call [default: 1e-6]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    #[command(flatten)]
    landing: LandingArgs,
    #[command(flatten)]
    random: RandomArgs,
    /// Use no vector instructions. The output is the same
    #[arg(long, env = "BROWNOPOLY_NO_SIMD", value_parser = FalseyValueParser::new())]
    no_simd: bool,
    #[command(flatten)]
    report: ReportArg,
    #[command(flatten)]
    format: FormatArg,
}

impl Simulate {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let report = self.report.open(&rules)?;
        let simulation = Simulation::new(&rules)
            .per(self.landing.count.per)
            .seed(self.random.seed())
            .vector_instructions(!self.no_simd)
            .given(self.rolls, Simulation::rolls)
            .given(self.until_ranked, Simulation::until_ranked)
            .given(self.tolerance, Simulation::tolerance)
            .given(self.landing.top, Simulation::top)
            .given(self.random.threads, Simulation::threads);
        let mut watcher = Watcher::new("rolls");
        let estimate = simulation.run_watched(|progress| watcher.watch(progress))?;
        watcher.finish(estimate.rolls);
        estimate.warnings.iter().for_each(console::warn);
        let printed = self.format.print_seeded(&estimate, estimate.seed);
        report(Some(estimate.seed), |report| report.estimate(&estimate))?;
        printed?;
        Ok(Status::of_run(estimate.interrupted))
    }
}
