//! Commands about the rules themselves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use brownopoly::{Importer, Loader, Rules, SheetColumn};
use serde::{Deserialize, Serialize};

use super::shared::{Given, write};
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::host::Notice;
use crate::input::{Input, Override, RulesSource};
use crate::response::{Content, Form, Response};

/// Rules as one file, with `extends` and overrides worked in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Show {
    /// The rules.
    pub rules: RulesSource,
    /// The form in which they are written to `output`.
    pub format: Form,
    /// Where to write them.
    pub output: Option<PathBuf>,
}

impl Show {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        show(context, &context.rules(&self.rules)?, self.format, self.output.as_deref())
    }
}

/// Valid rules at a glance, or else a failure with every fault.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    /// The rules.
    pub rules: RulesSource,
}

impl Check {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let rules = context.rules(&self.rules)?;
        Ok(Response::about(&rules, rules.summary()))
    }
}

/// Rules from a spreadsheet of squares.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Import {
    /// The spreadsheet.
    pub file: Input,
    /// The rules that give all but the board.
    pub base: Option<RulesSource>,
    /// Roles for columns, each as `TITLE=ROLE`.
    pub column: Vec<String>,
    /// Kinds for the sheet's own words, each as `WORD=KIND`.
    pub kind: Vec<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The form in which the new rules are written to `output`.
    pub format: Form,
    /// Where to write them.
    pub output: Option<PathBuf>,
    /// Changes to the new rules.
    pub overrides: Vec<Override>,
}

/// How the columns of a spreadsheet are understood, and what else they could be told.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SheetColumns {
    /// In the sheet's order.
    pub columns: Vec<SheetColumn>,
    /// How the columns are understood, in sentences, which also say which sheet of a workbook is read.
    pub notes: Vec<String>,
    /// The roles that a column can have.
    pub roles: Vec<&'static str>,
    /// The kinds that a square can have.
    pub kinds: Vec<&'static str>,
}

impl Import {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let loader = self.loader(context)?;
        loader.notes().iter().for_each(|note| context.host.notify(Notice::Remark(note)));
        let rules = context.load(&Override::apply_all(&self.overrides, loader))?;
        show(context, &rules, self.format, self.output.as_deref())
    }

    pub(crate) fn columns(&self, context: &Context<'_>) -> Result<Response> {
        let [roles, kinds] = Importer::meanings();
        let loader = self.loader(context)?;
        Ok(Response::of_data(&SheetColumns {
            columns: loader.columns(),
            notes: loader.notes(),
            roles,
            kinds,
        }))
    }

    fn loader(&self, context: &Context<'_>) -> Result<Loader> {
        context.check_standard_input(&self.base, [&self.file])?;
        let base = self.base.as_ref().map(|base| context.rules(base)).transpose()?;
        let OpenInput { name, content } = context.open(&self.file)?;
        let mut importer = Importer::new()
            .given(base.as_deref(), Importer::base)
            .given(self.sheet.as_deref(), Importer::sheet);
        for setting in &self.column {
            let (title, role) = halves(setting, "Cost=price")?;
            importer = importer.column(title, role);
        }
        for setting in &self.kind {
            let (word, kind) = halves(setting, "Ferry=railway")?;
            importer = importer.kind(word, kind);
        }
        Ok(importer.read(&name, content)?)
    }
}

fn halves<'a>(setting: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    let malformed =
        || Failure::input(format!("`{}` needs an `=`, as in {example}", setting.escape_debug()));
    setting.rsplit_once('=').ok_or_else(malformed)
}

fn show(
    context: &Context<'_>,
    rules: &Arc<Rules>,
    form: Form,
    output: Option<&Path>,
) -> Result<Response> {
    let response = Response::about(rules, Content::rules(rules.clone()));
    write(context, context.create(output)?, &response, form)?;
    Ok(if output.is_some() { Response::about(rules, Content::nothing()) } else { response })
}
