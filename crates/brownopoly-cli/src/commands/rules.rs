use brownopoly::{Format, Preset, Rules};
use clap::Subcommand;
use serde_json::json;

use crate::console::{self, Failure, Outcome};
use crate::options::{FormatArg, RulesArgs};

/// List, show and check rules files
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
    /// Print the JSON Schema of the rules file, for editors
    #[command(after_help = "Example:\n  brownopoly rules schema > rules.schema.json")]
    Schema,
}

impl RulesCommand {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::List(format) => format.print(Preset::all()),
            Self::Show { rules, format } => show(&rules.load()?, format.format),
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

fn show(rules: &Rules, format: Format) -> Outcome {
    // TOML allows these in text, but a terminal would obey them.
    let is_command = |c: char| c.is_control() && !c.is_ascii();
    let escape =
        |c: char| if is_command(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
    let safe = |text: &str| text.trim_end().chars().map(escape).collect::<String>() + "\n";
    console::print(&match format {
        Format::Table => safe(rules.to_toml()),
        Format::Json => safe(&rules.to_json()),
        Format::Markdown => {
            safe(rules.to_toml()).lines().map(|line| format!("    {line}\n")).collect()
        }
        _ => return Err(Failure::Usage("rules do not fit in CSV. Choose another format".into())),
    })
}
