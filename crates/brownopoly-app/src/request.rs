//! Every command, as one type that can be sent as JSON.

use brownopoly::Rules;
use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use crate::commands;
use crate::context::Context;
use crate::editor::{Locate, Open, Revise, read_text};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::input::{Attachments, Input};
use crate::response::{Content, Response};

/// A command with its options. An option that is left out has the command's default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each command is described on its own type")]
pub enum Request {
    Replay(commands::Replay),
    /// One game of a dice log, roll by roll.
    Steps(commands::Steps),
    Odds(commands::Odds),
    Simulate(commands::Simulate),
    Reach(commands::Reach),
    Solve(commands::Solve),
    Cash(commands::Cash),
    Value(commands::Value),
    Export(commands::Export),
    Print(commands::Print),
    Diagnose(commands::Diagnose),
    /// The table of verdicts, even for one file.
    DiagnoseAll(commands::Diagnose),
    Generate(commands::Generate),
    Play(commands::Play),
    /// A tournament from a game in progress.
    PlayOn(commands::PlayOn),
    Compare(commands::Compare),
    Advise(commands::Advise),
    /// Advice in a game in progress.
    AdviseOn(commands::AdviseOn),
    /// A look back at a game that people have played.
    LookBack(commands::LookBack),
    /// A report with the verdict that the studio shows.
    ReportWith(commands::ReportWith),
    Balance(commands::Balance),
    Merge(commands::Merge),
    NewGame(commands::NewGame),
    /// The table that a new game would start from.
    ShowTable(commands::NewGame),
    Board(commands::Board),
    Report(commands::Report),
    Show(commands::Show),
    Check(commands::Check),
    Import(commands::Import),
    /// How an import would understand the columns.
    Columns(commands::Import),
    /// The text of a rules file or a position.
    ReadText(Input),
    Open(Open),
    Locate(Locate),
    Revise(Revise),
    /// Lists the presets.
    Presets,
    /// The JSON Schema of the rules file.
    Schema,
}

impl Request {
    /// Reads a request such as `{"cash": {"rules": …, "turns": 5}}`. An error names the option.
    pub fn from_json(text: &str) -> Result<Self> {
        let json: serde_json::Value = serde_json::from_str(text)
            .map_err(|cause| Failure::input(format!("the request is not valid JSON: {cause}")))?;
        serde_path_to_error::deserialize(&json).map_err(|error| {
            let option = error.path().iter().rev().find(|part| matches!(part, Segment::Map { .. }));
            let option = option.map_or("the request".to_owned(), ToString::to_string);
            let cause = error.inner().to_string();
            Failure::input(plain_complaint(&option, &cause))
        })
    }

    /// Does the work, on this thread and as many others as the request allows.
    pub fn run(&self, host: &dyn Host, attachments: &Attachments<'_>) -> Result<Response> {
        match self.run_keeping_answer(host, attachments)? {
            (response, None) => Ok(response),
            (_, Some(failure)) => Err(failure),
        }
    }

    /// Runs the request. If only the report cannot be written, that failure comes beside the answer.
    pub fn run_keeping_answer(
        &self,
        host: &dyn Host,
        attachments: &Attachments<'_>,
    ) -> Result<(Response, Option<Failure>)> {
        let context = &Context::new(host, attachments);
        let mut response = match self {
            Self::Replay(command) => command.run(context),
            Self::Odds(command) => command.run(context),
            Self::Simulate(command) => command.run(context),
            Self::Reach(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Cash(command) => command.run(context),
            Self::Value(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Print(command) => command.run(context),
            Self::Diagnose(command) => command.run(context),
            Self::DiagnoseAll(command) => command.run_all(context),
            Self::Generate(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::PlayOn(command) => command.run(context),
            Self::Compare(command) => command.run(context),
            Self::Advise(command) => command.run(context),
            Self::Balance(command) => command.run(context),
            Self::Merge(command) => command.run(),
            Self::NewGame(command) => command.run(context),
            Self::Board(command) => command.run(context),
            Self::Report(command) => command.run(context),
            Self::Show(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Import(command) => command.run(context),
            Self::Columns(command) => command.columns(context),
            Self::Steps(command) => command.run(context),
            Self::AdviseOn(command) => command.run(context),
            Self::ReportWith(command) => command.run(context),
            Self::ShowTable(command) => command.show(context),
            Self::ReadText(input) => read_text(input, context),
            Self::Open(command) => Ok(command.run(context)),
            Self::Locate(command) => Ok(command.run()),
            Self::LookBack(command) => command.run(context),
            Self::Revise(command) => command.run(context),
            Self::Presets => Ok(Response::new(Content::presets())),
            Self::Schema => Ok(Response::new(Content::text(Rules::json_schema() + "\n"))),
        }?;
        response.files_read = context.files_read();
        response.files_in_use = context.files_in_use();
        let report_failure = response.report_failure.take();
        Ok((response, report_failure))
    }
}

/// Says without Rust's names for types what an option must be.
fn plain_complaint(option: &str, cause: &str) -> String {
    let Some((found, expected)) = cause.rsplit_once(", expected ") else {
        return format!("{option}: {cause}");
    };
    match found.split_once([':', '`']) {
        Some(("unknown variant ", word)) => format!("{option} must be {expected}, not `{word}"),
        // All unsigned options are counts.
        Some((_, found)) if expected.starts_with('u') => {
            format!("{option} must be a whole number of 0 or more, not the{found}")
        }
        _ => format!("{option}: {cause}"),
    }
}
