use std::path::PathBuf;

use brownopoly::{Diagnoser, Verdict};
use clap::Args;

use crate::console::{Outcome, Status};
use crate::input;
use crate::options::{FormatArg, Given, Overrides, ReportArg, count, positive};

/// Find out what is wrong with your own simulator, from its counts or a trace of its rolls
///
/// Exits with 0 if they fit the rules, and with 1 if not.
#[derive(Args)]
#[command(after_help = "Example:\n  python my_solution.py | brownopoly diagnose - --dice 2d4")]
pub(crate) struct Diagnose {
    /// A count or a percentage for each square, or a table of dice and squares. - is standard input
    file: PathBuf,
    /// The rules that the simulator is meant to play: a preset's name or a rules file
    #[arg(long, default_value = "euler84")]
    rules: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// How many rolls it made, which percentages need
    #[arg(long, value_name = "N", value_parser = count)]
    rolls: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive)]
    threads: Option<usize>,
    #[command(flatten)]
    report: ReportArg,
    #[command(flatten)]
    format: FormatArg,
}

impl Diagnose {
    pub(crate) fn run(self) -> Outcome {
        input::at_most_one_standard_input(&[&self.file, &self.rules])?;
        let rules = self.overrides.load(&self.rules)?;
        let report = self.report.open(&rules)?;
        let (name, output) = input::open(&self.file)?;
        let diagnoser = Diagnoser::new(&rules)
            .given(self.rolls, Diagnoser::rolls)
            .given(self.threads, Diagnoser::threads);
        let diagnosis = diagnoser.read(&name, output)?;
        report(None, |report| report.diagnosis(&diagnosis))?;
        self.format.print(&diagnosis)?;
        Ok(Status::of_check(diagnosis.verdict == Verdict::Consistent))
    }
}
