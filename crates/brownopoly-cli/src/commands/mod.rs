//! The commands, one to a file.

mod board;
mod cash;
mod compare;
mod diagnose;
mod export;
mod generate;
mod man;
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
    /// Print the manual page
    #[command(after_help = "Example:\n  brownopoly man | man -l -")]
    Man,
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
            Command::Man => console::print(&man::page(Self::command())?),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "brownopoly", &mut script);
                console::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example_that_parses() {
        let command = Cli::command();
        for leaf in man::leaves(&command) {
            let help = leaf.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
            let lines: Vec<&str> = examples.split("brownopoly ").skip(1).collect();
            assert!(lines.iter().any(|line| line.contains(leaf.get_name())), "{}", leaf.get_name());
            for line in examples.lines().filter_map(|line| line.split_once("brownopoly ")) {
                let line = line.1.split(['>', '|', ')']).next().unwrap().replace("'Kentucky ", "");
                let words = ["brownopoly"].into_iter().chain(line.split_whitespace());
                assert!(Cli::try_parse_from(words).is_ok(), "{line}");
            }
        }
    }
}
