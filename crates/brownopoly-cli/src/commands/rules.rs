use std::path::PathBuf;

use brownopoly::{Format, Loader, Preset, Rules};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::console::{self, Failure, Outcome};
use crate::input;
use crate::options::{FormatArg, OutputArg, Overrides, RulesArgs, choice, load};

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
        listing: Listing,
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
            Self::Show { rules, listing } => listing.show(&rules.load()?),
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
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    overrides: Overrides,
}

/// How and where to print rules.
#[derive(Args)]
pub(crate) struct Listing {
    /// How to print the rules: table is the rules file itself
    #[arg(long, default_value = "table", value_parser = choice(&[
        ("table", Format::Table), ("json", Format::Json), ("markdown", Format::Markdown),
    ]))]
    format: Format,
    #[command(flatten)]
    output: OutputArg,
}

impl Import {
    fn run(self) -> Outcome {
        input::at_most_one_standard_input(&[
            &self.file,
            self.base.as_ref().unwrap_or(&PathBuf::new()),
        ])?;
        let base = self.base.map(|base| Overrides::default().load(&base)).transpose()?;
        let (name, sheet) = input::open(&self.file)?;
        self.listing.show(&load(&self.overrides.apply(Loader::spreadsheet(
            &name,
            sheet,
            base.as_ref(),
        )?))?)
    }
}

impl Listing {
    fn show(&self, rules: &Rules) -> Outcome {
        // TOML allows these in text, but a terminal would obey them.
        let is_command = |c: char| c.is_control() && !c.is_ascii();
        let escape =
            |c: char| if is_command(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
        let safe = |text: &str| text.trim_end().chars().map(escape).collect::<String>() + "\n";
        self.output.emit([Ok(match self.format {
            Format::Json => safe(&rules.to_json()),
            Format::Markdown => {
                safe(rules.to_toml()).lines().map(|line| format!("    {line}\n")).collect()
            }
            _ => safe(rules.to_toml()),
        })])
    }
}
