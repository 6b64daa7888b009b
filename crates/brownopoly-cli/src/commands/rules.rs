use std::path::PathBuf;

use brownopoly::{Format, Loader, Preset, Rules};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::console::{self, Failure, Outcome};
use crate::options::{FormatArg, Overrides, RulesArgs};
use crate::output::OutputFile;

/// List, show, check and import rules files
#[derive(Subcommand)]
#[command(after_help = "Example:\n  brownopoly rules show euler84 > mine.toml")]
pub(crate) enum RulesCommand {
    /// List the presets
    #[command(after_help = "Example:\n  brownopoly rules list")]
    List(FormatArg),
    /// Print rules as one file, with `extends` and overrides worked in
    #[command(after_help = "Example:\n  brownopoly rules show euler84 --dice 2d4 > mine.toml")]
    Show {
        #[command(flatten)]
        rules: RulesArgs,
        #[command(flatten)]
        format: FormatArg,
    },
    /// Report every fault of a rules file
    #[command(after_help = "Example:\n  brownopoly rules check mine.toml")]
    Check {
        #[command(flatten)]
        rules: RulesArgs,
        #[command(flatten)]
        format: FormatArg,
    },
    Import(Import),
    /// Print the JSON Schema of the rules file, for editors
    #[command(after_help = "Example:\n  brownopoly rules schema > rules.schema.json")]
    Schema,
}

impl RulesCommand {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::List(format) => format.print(Preset::all()),
            Self::Show { rules, format } => console::print(&shown(&rules.load()?, format.format)?),
            Self::Import(import) => import.run(),
            Self::Check { rules, format } => {
                let loaded = rules.load();
                if let (Err(Failure::Library(error)), Format::Json) = (&loaded, format.format) {
                    let report = json!({ "valid": false, "message": error.message(), "faults": error.faults() });
                    console::print(&format!("{report:#}\n"))?;
                }
                format.print(&loaded?.summary())
            }
            Self::Schema => console::print(&(Rules::json_schema() + "\n")),
        }
    }
}

/// Turn a spreadsheet of squares, saved as CSV, into a rules file
///
/// Its header names the columns, such as index, name, kind, group, price, house_cost, rent0 to
/// rent4, rent_hotel and tax.
#[derive(Args)]
#[command(
    after_help = "Example:\n  brownopoly rules import board.csv --base classic --output mine.toml"
)]
pub(crate) struct Import {
    /// The spreadsheet, or - for standard input
    file: PathBuf,
    /// Take the dice, money, cards and all else but the board from these rules
    #[arg(long, value_name = "RULES")]
    base: Option<PathBuf>,
    /// Write the rules to a file in place of printing them
    #[arg(long, short, value_name = "FILE.toml", conflicts_with = "format")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    format: FormatArg,
}

impl Import {
    fn run(self) -> Outcome {
        console::at_most_one_standard_input(&[
            &self.file,
            self.base.as_ref().unwrap_or(&PathBuf::new()),
        ])?;
        let base = self.base.map(|base| Overrides::default().load(&base)).transpose()?;
        let output = self.output.as_deref().map(OutputFile::create).transpose()?;
        let (name, sheet) = console::open(&self.file)?;
        let rules =
            self.overrides.apply(Loader::spreadsheet(&name, sheet, base.as_ref())?).load()?;
        console::show_faults(rules.warnings());
        let text = shown(&rules, self.format.format)?;
        let Some(output) = output else { return console::print(&text) };
        output.finish(&text)?;
        self.format.print(&rules.summary())
    }
}

fn shown(rules: &Rules, format: Format) -> Outcome<String> {
    // TOML allows these in text, but a terminal would obey them.
    let is_command = |c: char| c.is_control() && !c.is_ascii();
    let escape =
        |c: char| if is_command(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
    let safe = |text: &str| text.trim_end().chars().map(escape).collect::<String>() + "\n";
    Ok(match format {
        Format::Table => safe(rules.to_toml()),
        Format::Json => safe(&rules.to_json()),
        Format::Markdown => {
            safe(rules.to_toml()).lines().map(|line| format!("    {line}\n")).collect()
        }
        _ => return Err(Failure::Usage("rules do not fit in CSV. Choose another format".into())),
    })
}
