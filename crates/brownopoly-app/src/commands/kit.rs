//! The commands that take a game elsewhere: to paper, a spreadsheet, Tabletop Simulator or a model checker.

use std::path::{Path, PathBuf};

use brownopoly::{Hint, Paper, Part, Printer, Rules, Tabletop};
use serde::{Deserialize, Serialize};

use super::shared::{Given, deliver};
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::host::Notice;
use crate::input::{Input, RulesSource};
use crate::output::csv_file;
use crate::response::{Content, Response};

/// A kit to cut out and play.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Print {
    /// The rules.
    pub rules: RulesSource,
    /// Where to write the PDF.
    pub output: Option<PathBuf>,
    /// The size of its pages.
    pub paper: Option<Paper>,
    /// The board's width.
    pub board_cm: Option<f64>,
    /// The parts to print, in place of all.
    pub parts: Option<Vec<Part>>,
    /// Whether cards and deeds get a bleed.
    pub bleed: bool,
    /// Fonts for letters that the built-in ones lack.
    pub font: Vec<Input>,
    /// A folder for a picture of each page.
    pub preview: Option<PathBuf>,
}

fn printer<'a>(
    context: &Context<'_>,
    rules: &'a Rules,
    fonts: &[Input],
    board_cm: Option<f64>,
) -> Result<Printer<'a>> {
    fonts.iter().try_fold(
        Printer::new(rules).given(board_cm, Printer::board_cm),
        |printer, font| {
            let OpenInput { name, content } = context.open(font)?;
            Ok(printer.font(&name, content)?)
        },
    )
}

fn needed<'a>(output: &'a Option<PathBuf>, what: &str) -> Result<&'a Path> {
    let failure = || Failure {
        hints: vec![Hint::Give("output")],
        ..Failure::input(format!("say where to write {what}"))
    };
    output.as_deref().ok_or_else(failure)
}

impl Print {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], &self.font)?;
        let rules = context.pictured_rules(&self.rules)?;
        let printer = printer(context, &rules, &self.font, self.board_cm)?
            .given(self.paper, Printer::paper)
            .given(self.parts.as_deref(), Printer::parts)
            .bleed(self.bleed)
            .previews(self.preview.is_some());
        let file = context.create_binary(needed(&self.output, "the kit")?, "pdf")?;
        let mut kit = printer.kit_watched(context.watch())?;
        if let Some(folder) = &self.preview {
            let pages = (1..).zip(std::mem::take(&mut kit.previews));
            context.fill_folder(
                folder,
                pages.map(|(page, png)| (format!("page-{page:03}.png"), png)),
            )?;
        }
        file.finish(std::mem::take(&mut kit.pdf))?;
        Ok(Response::about(&rules, kit))
    }
}

/// What a game is exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    /// The Markov chain as a PRISM model.
    Prism,
    /// The Markov chain in Matrix Market's format.
    MatrixMarket,
    /// The Markov chain for a spreadsheet.
    Csv,
    /// The whole game as a workbook.
    Sheet,
    /// The files for Tabletop Simulator.
    Tabletop,
}

/// The game or its Markov chain, for other programs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExportRequest"))]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The rules.
    pub rules: RulesSource,
    /// The format.
    pub to: Target,
    /// Where to write it. Tabletop Simulator's files go into a folder.
    pub output: Option<PathBuf>,
    /// The folder or the web address where Tabletop Simulator will find the pictures, in place of `output`.
    pub address: Option<String>,
    /// Fonts for those pictures, as for [`Print`].
    #[serde(default)]
    pub font: Vec<Input>,
    /// The width that the board in those pictures stands for, as for [`Print`].
    pub board_cm: Option<f64>,
}

impl Export {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        let of_pictures = [
            ("address", self.address.is_some()),
            ("font", !self.font.is_empty()),
            ("board_cm", self.board_cm.is_some()),
        ];
        if let Some((option, _)) =
            of_pictures.into_iter().find(|it| it.1 && self.to != Target::Tabletop)
        {
            return Err(Failure {
                hints: vec![Hint::Omit(option)],
                ..Failure::input("this format has no pictures")
            });
        }
        match self.to {
            Target::Prism => self.chain(context, brownopoly::Export::Prism),
            Target::MatrixMarket => self.chain(context, brownopoly::Export::MatrixMarket),
            Target::Csv => self.chain(context, brownopoly::Export::Csv),
            Target::Sheet => {
                let rules = context.rules(&self.rules)?;
                context
                    .create_binary(needed(&self.output, "the workbook")?, "xlsx")?
                    .finish(rules.to_workbook()?)?;
                Ok(Response::new(Content::nothing()))
            }
            Target::Tabletop => self.tabletop(context),
        }
    }

    fn chain(&self, context: &Context<'_>, format: brownopoly::Export) -> Result<Response> {
        let rules = context.rules(&self.rules)?;
        let chain = || format.chain_watched(&rules, context.watch()).map_err(Failure::of_solver);
        let is_file = |path: &PathBuf| !context.host.files().is_device(path);
        let is_file = self.output.as_ref().map_or_else(|| context.host.prints_to_file(), is_file);
        let is_for_excel = is_file && format == brownopoly::Export::Csv;
        let text = || chain().map(|text| if is_for_excel { csv_file(text) } else { text });
        deliver(context, self.output.as_deref(), std::iter::once_with(text))
    }

    fn tabletop(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], &self.font)?;
        let (rules, output) =
            (context.pictured_rules(&self.rules)?, needed(&self.output, "the files")?);
        let printer = printer(context, &rules, &self.font, self.board_cm)?;
        let folder = context.host.files().identity(output);
        let address = address(self.address.as_deref().unwrap_or(&folder.to_string_lossy()))?;
        let Tabletop { files, notes, .. } = printer.tabletop(&address, context.watch())?;
        let remark = format!(
            "Copy {} into Tabletop Simulator's folder Saves/Saved Objects. It looks for its pictures at {}",
            files[0].0,
            address.escape_debug()
        );
        context.fill_folder(output, files)?;
        notes.iter().chain([&remark]).for_each(|it| context.host.notify(Notice::Remark(it)));
        Ok(Response::new(Content::nothing()))
    }
}

/// A folder or a web address, as that program wants it before a file's name.
fn address(given: &str) -> Result<String> {
    let given = given.trim().trim_matches('"').trim_start_matches(r"\\?\").replace('\\', "/");
    let is_whole = given.starts_with('/') || given.get(1..3) == Some(":/");
    let address = match given.contains("://") {
        true => given,
        false if is_whole => format!("file:///{}", given.trim_start_matches('/')),
        false => {
            return Err(Failure::input(
                "give the pictures' place as a web address, or as a folder's whole path such as C:/games/mine",
            ));
        }
    };
    Ok(if address.ends_with('/') { address } else { address + "/" })
}
