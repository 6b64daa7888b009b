use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use brownopoly::{Format, HeatMap, OddsQuery};
use clap::Args;

use crate::console::{self, Outcome, Status};
use crate::options::{FormatArg, PerArg, RulesArgs};
use crate::output::OutputFile;

/// Draw the board, coloured by the odds of resting on each square
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly board classic --output classic.svg")]
pub(crate) struct Board {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    per: PerArg,
    /// Write an SVG file in place of drawing in the terminal
    #[arg(long, short, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
}

impl Board {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.rules.load()?;
        let output = self.output.as_deref().map(OutputFile::create).transpose()?;
        let odds = self.rules.or_simulate(OddsQuery::new(&rules).per(self.per.per).solve())?;
        let map = HeatMap::of_odds(&rules, &odds);
        let is_drawn = output.map(|file| file.finish(&map.to_svg())).transpose()?.is_some();
        match self.format.format {
            Format::Table if is_drawn => Ok(Status::Done),
            Format::Table => console::print(
                &map.to_text(AutoStream::choice(&std::io::stdout()) != ColorChoice::Never),
            ),
            _ => self.format.print(&odds),
        }
    }
}
