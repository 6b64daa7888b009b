//! The commands, one to a file.

mod board;
mod cash;
mod compare;
mod diagnose;
mod export;
mod generate;
mod odds;
mod play;
mod reach;
mod replay;
mod report;
mod rules;
mod simulate;
mod value;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::console::{self, Outcome};

/// One rules file for a Monopoly-like board game, and every answer from it
#[derive(Parser)]
#[command(name = "brownopoly", version)]
#[command(after_help = "Example:\n  brownopoly odds euler84 --dice 2d4")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Replay(replay::Replay),
    Odds(odds::Odds),
    Simulate(simulate::Simulate),
    Reach(reach::Reach),
    Cash(cash::Cash),
    Value(value::Value),
    Export(export::Export),
    Diagnose(diagnose::Diagnose),
    Generate(generate::Generate),
    Play(play::Play),
    Compare(compare::Compare),
    Board(board::Board),
    Report(report::Report),
    #[command(subcommand)]
    Rules(rules::RulesCommand),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(brownopoly completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Outcome {
        match self.command {
            Command::Replay(command) => command.run(),
            Command::Odds(command) => command.run(),
            Command::Simulate(command) => command.run(),
            Command::Reach(command) => command.run(),
            Command::Cash(command) => command.run(),
            Command::Value(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Diagnose(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Board(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Rules(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "brownopoly", &mut script);
                console::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}
