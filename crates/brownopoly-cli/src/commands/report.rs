use std::path::PathBuf;

use clap::Args;

use super::play::GamesArgs;
use crate::console::{Outcome, Status};
use crate::invocation::command_line;
use crate::output::OutputFile;
use crate::watcher::Watcher;

/// Write one HTML file with the heat map and every answer that applies to the rules
///
/// A board with deeds also gets a tournament, which takes the flags of `play`.
#[derive(Args)]
#[command(after_help = "Example:\n  brownopoly report classic --output classic.html")]
pub(crate) struct Report {
    /// The file to write
    #[arg(long, short, value_name = "FILE.html")]
    output: PathBuf,
    #[command(flatten)]
    games: GamesArgs,
}

impl Report {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.games.rules.load()?;
        let (output, field) = (OutputFile::create(&self.output)?, self.games.field(&rules)?);
        let mut report =
            self.games.rules.or_simulate(brownopoly::Report::new(&rules).exact_answers())?;
        let (mut seed, mut interrupted) = (None, false);
        if self.games.names_players() || report.wants_a_tournament() {
            let mut watcher = Watcher::new("games");
            let standings = self
                .games
                .tournament(&rules, &field)
                .run_watched(None, |progress| watcher.watch(progress))?;
            watcher.finish(standings.games);
            (report, seed, interrupted) =
                (report.standings(&standings), Some(standings.seed), standings.interrupted);
        }
        output.finish(&report.command(&command_line(seed)).to_html())?;
        Ok(Status::of_run(interrupted))
    }
}
