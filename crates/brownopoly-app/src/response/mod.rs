//! What a request gives. No form of it is made until it is asked for.

mod content;
mod form;
mod results;

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;

use brownopoly::{Game, HeatMap, Position, Report, Rules, Table};
use serde::Serialize;

use self::content::listing;
pub(crate) use self::content::{Content, Replayed};
pub use self::form::{Form, Outcome};
use self::results::{PAGE, Shown};
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::input::LoadedRules;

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
    pub(crate) game: Option<Box<Game>>,
    /// A changed rules file that has gone nowhere else, and so follows the answer.
    pub(crate) changed_file: Option<String>,
    pub(crate) was_stopped: bool,
    pub(crate) report_failure: Option<Failure>,
}

impl Response {
    pub(crate) fn new(content: impl Into<Content>) -> Self {
        Self {
            content: content.into(),
            rules: None,
            files_read: Vec::new(),
            files_in_use: Vec::new(),
            position: None,
            table: None,
            game: None,
            changed_file: None,
            was_stopped: false,
            report_failure: None,
        }
    }

    pub(crate) fn of_data(data: &impl Serialize) -> Self {
        Self::new(Content::json(serde_json::to_string(data).expect("its keys are strings")))
    }

    pub(crate) fn about(rules: &Arc<Rules>, content: impl Into<Content>) -> Self {
        Self { rules: Some(rules.clone()), ..Self::new(content) }
    }

    /// The result that it holds, if that is of this type.
    pub(crate) fn into_result<T: Shown>(self) -> Option<T> {
        let Content::Result(result) = self.content else { return None };
        (result as Box<dyn Any>).downcast().ok().map(|result| *result)
    }

    fn result(&self) -> Option<&dyn Shown> {
        if let Content::Result(result) = &self.content { Some(&**result) } else { None }
    }

    /// How the request ended.
    pub fn outcome(&self) -> Outcome {
        if self.was_stopped {
            return Outcome::Stopped;
        }
        self.result().map_or(Outcome::Done, Shown::outcome)
    }

    /// The seed that gives this answer again, if it depends on one.
    pub fn seed(&self) -> Option<u64> {
        self.result()?.seed()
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
        self.game.as_deref()
    }

    /// The table that a [`ShowTable`](crate::Request::ShowTable) has set up.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    /// The forms in which it can be rendered. There are none if it has all gone to a file or a stream.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        let (own, further): (&[Form], &[Form]) = match &self.content {
            Content::Text(forms, _) => (forms, &[]),
            Content::Result(result) => (&PAGE, result.further_forms()),
        };
        // Pictures and reports need rules, which standings that were added up do not have.
        own.iter().chain(further.iter().filter(|_| self.rules.is_some())).copied()
    }

    /// Makes one form. A report may solve exact odds, which the host can watch and stop.
    pub fn render(&self, form: Form, host: &dyn Host) -> Result<String> {
        let rendered = match &self.content {
            _ if !self.forms().any(|own| own == form) => None,
            Content::Text(_, write) => Some(write(form)),
            Content::Result(result) => self.render_result(&**result, form, host),
        };
        rendered.ok_or_else(|| Failure::input(format!("this answer has no form {form:?}")))
    }

    fn render_result(&self, result: &dyn Shown, form: Form, host: &dyn Host) -> Option<String> {
        Some(match form {
            Form::Svg => self.heat_map()?.to_svg(),
            Form::Board => self.heat_map()?.to_text(false),
            Form::ColouredBoard => self.heat_map()?.to_text(true),
            Form::Layout => serde_json::to_string(&self.heat_map()?.layout()).ok()?,
            Form::Report => {
                let report = result.add_to(Report::new(self.rules.as_deref()?), host);
                report_page(report, result.seed(), host)
            }
            Form::Lead => {
                untitled(result.text(form), self.rules.as_deref().map_or("", Rules::name))
            }
            Form::Table | Form::Markdown => {
                let file = self.changed_file.as_ref().map(|file| {
                    format!("\nThis rules file has the changes:\n\n{}", listing(file, form))
                });
                result.text(form) + &file.unwrap_or_default()
            }
            Form::Json | Form::Csv | Form::Html => result.text(form),
        })
    }

    fn heat_map(&self) -> Option<HeatMap<'_>> {
        let map = self.result()?.heat_map(self.rules.as_deref()?)?;
        match &self.position {
            Some(position) => map.showing(position).ok(),
            None => Some(map),
        }
    }
}

/// "Classic: rolls end…" as "Rolls end…", for a screen that shows the title already.
fn untitled(lead: String, title: &str) -> String {
    let Some(rest) = lead.strip_prefix(&format!("{title}: ")) else { return lead };
    let mut letters = rest.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The whole page, with the command that makes it again if the host has one.
pub(crate) fn report_page(report: Report<'_>, seed: Option<u64>, host: &dyn Host) -> String {
    match host.command_line(seed) {
        Some(command) => report.command(&command).to_html(),
        None => report.to_html(),
    }
}
