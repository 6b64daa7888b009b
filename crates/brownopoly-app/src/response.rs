//! What a request gives. No form of it is made until it is asked for.

use std::path::PathBuf;
use std::sync::Arc;

use brownopoly::{
    Advice, Answer, Assessment, Balanced, Cash, Comparison, Diagnoses, Diagnosis, Estimate, Format,
    Game, GameWriter, HeatMap, Odds, OutputCheck, Position, Preset, Reach, ReplayedGame, Report,
    Rules, Standings, Summary, Table, Value, Verdict,
};
use serde::{Deserialize, Serialize};

use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::input::LoadedRules;

/// A way to show a response.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Plain text for people, or the text of a file.
    #[default]
    Table,
    /// Everything, unrounded.
    Json,
    /// The main table, unrounded.
    Csv,
    /// The same content as `Table`.
    Markdown,
    /// The same again, as a fragment of HTML.
    Html,
    /// The heat map as a picture.
    Svg,
    /// The heat map as text.
    Board,
    /// The same with a terminal's colours.
    ColouredBoard,
    /// The heat map as JSON, for a front end that draws it.
    Layout,
    /// A whole HTML page.
    Report,
}

impl Form {
    const ALL: [Self; 10] = [
        Self::Table,
        Self::Json,
        Self::Csv,
        Self::Markdown,
        Self::Html,
        Self::Svg,
        Self::Board,
        Self::ColouredBoard,
        Self::Layout,
        Self::Report,
    ];

    /// The library's name for it, if it is one of the formats of text.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Table => Some(Format::Table),
            Self::Json => Some(Format::Json),
            Self::Csv => Some(Format::Csv),
            Self::Markdown => Some(Format::Markdown),
            Self::Html
            | Self::Svg
            | Self::Board
            | Self::ColouredBoard
            | Self::Layout
            | Self::Report => None,
        }
    }
}

/// How a request ended, when nothing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It did all that was asked.
    Done,
    /// A check found that something does not fit the rules.
    Mismatch,
    /// Some of several files could not be read, and the response has the others.
    Incomplete,
    /// The host stopped it, and the response has what was finished by then.
    Stopped,
}

/// The answer to a request.
pub struct Response {
    pub(crate) content: Content,
    /// The rules that the answer is about.
    pub(crate) rules: Option<Arc<Rules>>,
    pub(crate) files_read: Vec<PathBuf>,
    pub(crate) files_in_use: Vec<PathBuf>,
    /// What its picture shows on the board.
    pub(crate) position: Option<Position>,
    pub(crate) table: Option<Table>,
    pub(crate) was_stopped: bool,
    pub(crate) report_failure: Option<Failure>,
}

pub(crate) enum Content {
    /// It has all gone to a file, or to the host's stream.
    Delivered,
    Text(String),
    /// JSON that has no other form.
    Data(String),
    Rules,
    Presets,
    Summary(Summary),
    Odds(Odds),
    Estimate(Estimate),
    Reach(Box<Reach>),
    Cash(Cash),
    Value(Value),
    Diagnosis(Diagnosis),
    Diagnoses(Diagnoses),
    OutputCheck(OutputCheck),
    Standings(Standings),
    Comparison(Comparison),
    Advice(Box<Advice>),
    Assessment(Box<Assessment>),
    Balanced {
        balanced: Box<Balanced>,
        /// Whether its rules file has gone nowhere else.
        shows_file: bool,
    },
    Replay(Replayed),
    Game(Box<Game>),
}

/// The games of a log, for a host that has no stream.
pub(crate) struct Replayed {
    /// Each with its trace.
    pub(crate) games: Vec<(Vec<String>, ReplayedGame)>,
    pub(crate) shows_squares: bool,
    pub(crate) currency: String,
}

impl Response {
    pub(crate) fn new(content: Content) -> Self {
        Self {
            content,
            rules: None,
            files_read: Vec::new(),
            files_in_use: Vec::new(),
            position: None,
            table: None,
            was_stopped: false,
            report_failure: None,
        }
    }

    pub(crate) fn of_data(data: &impl Serialize) -> Self {
        Self::new(Content::Data(serde_json::to_string(data).expect("its keys are strings")))
    }

    pub(crate) fn about(rules: &Arc<Rules>, content: Content) -> Self {
        Self { rules: Some(rules.clone()), ..Self::new(content) }
    }

    /// How the request ended.
    pub fn outcome(&self) -> Outcome {
        match &self.content {
            _ if self.was_stopped => Outcome::Stopped,
            Content::Diagnosis(diagnosis) if diagnosis.verdict != Verdict::Consistent => {
                Outcome::Mismatch
            }
            Content::Diagnoses(all) if all.files.iter().any(|file| file.error.is_some()) => {
                Outcome::Incomplete
            }
            Content::Diagnoses(all)
                if all
                    .files
                    .iter()
                    .flat_map(|file| &file.diagnosis)
                    .any(|it| it.verdict != Verdict::Consistent) =>
            {
                Outcome::Mismatch
            }
            Content::OutputCheck(check) if !check.matches => Outcome::Mismatch,
            Content::Balanced { balanced, .. } if !balanced.met => Outcome::Mismatch,
            _ => Outcome::Done,
        }
    }

    /// The seed that gives this answer again, if it depends on one.
    pub fn seed(&self) -> Option<u64> {
        match &self.content {
            Content::Estimate(estimate) => Some(estimate.seed),
            Content::Standings(standings) => Some(standings.seed),
            Content::Comparison(comparison) => Some(comparison.seed),
            Content::Advice(advice) => Some(advice.seed),
            Content::Assessment(verdict) => Some(verdict.seed),
            Content::Balanced { balanced, .. } => Some(balanced.seed),
            _ => None,
        }
    }

    /// The files that the request has read or written, which [`save`](crate::save) must keep whole.
    pub fn files_in_use(&self) -> &[PathBuf] {
        &self.files_in_use
    }

    /// The rules that the answer is about, to attach to later requests.
    pub fn rules(&self) -> Option<LoadedRules> {
        Some(LoadedRules { rules: self.rules.clone()?, files: self.files_read.clone() })
    }

    /// The game that a [`NewGame`](crate::NewGame) has set up.
    pub fn game(&self) -> Option<&Game> {
        if let Content::Game(game) = &self.content { Some(game) } else { None }
    }

    /// The table that a [`ShowTable`](crate::Request::ShowTable) has set up.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The forms in which it can be rendered. There are none if it has all gone to a file or a stream.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        Form::ALL.into_iter().filter(|&form| self.has(form))
    }

    fn has(&self, form: Form) -> bool {
        let is_page = form.format().is_some() || form == Form::Html;
        match self.content {
            Content::Delivered | Content::Game(_) => false,
            Content::Text(_) => form == Form::Table,
            Content::Data(_) => form == Form::Json,
            Content::Diagnosis(ref it) if form == Form::Layout => !it.squares.is_empty(),
            Content::Rules => matches!(form, Form::Table | Form::Json | Form::Markdown),
            Content::Replay(_) => form.format().is_some(),
            Content::Odds(_) => form != Form::Report,
            Content::Estimate(_) => true,
            Content::Diagnosis(_)
            | Content::Diagnoses(_)
            | Content::Standings(_)
            | Content::Comparison(_) => is_page || (form == Form::Report && self.rules.is_some()),
            Content::Presets
            | Content::Summary(_)
            | Content::Reach(_)
            | Content::Advice(_)
            | Content::Assessment(_)
            | Content::Balanced { .. }
            | Content::Cash(_)
            | Content::Value(_)
            | Content::OutputCheck(_) => is_page,
        }
    }

    /// Makes one form. A report may solve exact odds, which the host can watch and stop.
    pub fn render(&self, form: Form, host: &dyn Host) -> Result<String> {
        let rendered = match form {
            _ if !self.has(form) => None,
            Form::Svg => self.heat_map().map(|map| map.to_svg()),
            Form::Board => self.heat_map().map(|map| map.to_text(false)),
            Form::ColouredBoard => self.heat_map().map(|map| map.to_text(true)),
            Form::Layout => {
                self.heat_map().and_then(|map| serde_json::to_string(&map.layout()).ok())
            }
            Form::Report => self.report(host).map(|report| report_page(report, self.seed(), host)),
            Form::Table | Form::Json | Form::Csv | Form::Markdown | Form::Html => {
                self.text(form.format())
            }
        };
        rendered.ok_or_else(|| Failure::input(format!("this answer has no form {form:?}")))
    }

    /// No format means HTML.
    fn text(&self, format: Option<Format>) -> Option<String> {
        fn page(answer: &(impl Answer + ?Sized), format: Option<Format>) -> String {
            format.map_or_else(|| answer.to_html(), |format| answer.render(format))
        }
        Some(match &self.content {
            Content::Delivered | Content::Game(_) => return None,
            Content::Text(text) | Content::Data(text) => text.clone(),
            Content::Rules => match (self.rules.as_ref()?, format?) {
                (rules, Format::Json) => listing(&rules.to_json(), Format::Json),
                (rules, format) => listing(rules.to_toml(), format),
            },
            Content::Replay(replayed) => {
                replayed.render(format?).expect("writing to memory cannot fail")
            }
            Content::Presets => page(Preset::all(), format),
            Content::Summary(answer) => page(answer, format),
            Content::Odds(answer) => page(answer, format),
            Content::Estimate(answer) => page(answer, format),
            Content::Reach(answer) => page(&**answer, format),
            Content::Advice(answer) => page(&**answer, format),
            Content::Assessment(answer) => page(&**answer, format),
            Content::Balanced { balanced, shows_file } => {
                let answer = page(&**balanced, format);
                match format {
                    Some(format @ (Format::Table | Format::Markdown))
                        if *shows_file && !balanced.changes.is_empty() =>
                    {
                        answer
                            + "\nThis rules file has the changes:\n\n"
                            + &listing(&balanced.file, format)
                    }
                    _ => answer,
                }
            }
            Content::Cash(answer) => page(answer, format),
            Content::Value(answer) => page(answer, format),
            Content::Diagnosis(answer) => page(answer, format),
            Content::Diagnoses(answer) => page(answer, format),
            Content::OutputCheck(answer) => page(answer, format),
            Content::Standings(answer) => page(answer, format),
            Content::Comparison(answer) => page(answer, format),
        })
    }

    fn heat_map(&self) -> Option<HeatMap<'_>> {
        let rules = self.rules.as_deref()?;
        match &self.content {
            Content::Odds(odds) => match &self.position {
                Some(position) => HeatMap::of_odds(rules, odds).showing(position).ok(),
                None => Some(HeatMap::of_odds(rules, odds)),
            },
            Content::Estimate(estimate) => Some(HeatMap::of_estimate(rules, estimate)),
            Content::Diagnosis(diagnosis) => Some(HeatMap::of_misfit(rules, diagnosis)),
            _ => None,
        }
    }

    fn report(&self, host: &dyn Host) -> Option<Report<'_>> {
        let report = Report::new(self.rules.as_deref()?);
        match &self.content {
            Content::Estimate(estimate) => {
                Some(report.estimate(estimate, |progress| host.progress(progress)))
            }
            Content::Diagnosis(diagnosis) => Some(report.diagnosis(diagnosis)),
            Content::Diagnoses(all) => Some(report.diagnoses(all)),
            Content::Standings(standings) => Some(report.standings(standings)),
            Content::Comparison(comparison) => Some(report.comparison(comparison)),
            _ => None,
        }
    }
}

/// The whole page, with the command that makes it again if the host has one.
pub(crate) fn report_page(report: Report<'_>, seed: Option<u64>, host: &dyn Host) -> String {
    match host.command_line(seed) {
        Some(command) => report.command(&command).to_html(),
        None => report.to_html(),
    }
}

/// The text of a rules file, which is safe to print.
fn listing(text: &str, format: Format) -> String {
    // TOML allows these in text, but a terminal would obey them.
    let is_command = |c: char| c.is_control() && !c.is_ascii();
    let escape =
        |c: char| if is_command(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
    let safe = text.trim_end().chars().map(escape).collect::<String>() + "\n";
    match format {
        Format::Markdown => safe.lines().map(|line| format!("    {line}\n")).collect(),
        _ => safe,
    }
}

impl Replayed {
    fn render(&self, format: Format) -> std::io::Result<String> {
        let mut writer = GameWriter::new(format, Vec::new())
            .winners(self.shows_squares)
            .currency(&self.currency);
        for (trace, game) in &self.games {
            trace.iter().try_for_each(|sentence| writer.roll(sentence))?;
            writer.game(game)?;
        }
        Ok(String::from_utf8_lossy(&writer.finish()?).into_owned())
    }
}
