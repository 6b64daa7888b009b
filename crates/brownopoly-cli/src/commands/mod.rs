//! The commands, and the request that each stands for.

mod exact;
mod games;
mod kit;
mod logs;
mod rules;
mod simulators;

use brownopoly_app::{Form, Request};
use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use crate::flags::{FormatFlag, Formatted};
use crate::translate::Translate;

/// One rules file for a Monopoly-like board game, and every answer from it
///
/// A count may be typed as `1000000`, `1_000_000`, `1e6` or `1M`. The suffixes are `k`, `M`, `G`
/// (or `B`) and `T`. A command that uses chance prints its seed, so that you can repeat the run.
///
/// Results go to standard output, and a closed pipe ends quietly. Progress, timings and warnings go
/// to standard error. Colour and progress bars appear only on a terminal. `NO_COLOR` turns colour
/// off, and `BROWNOPOLY_NO_TIMINGS=1` leaves the timings out.
///
/// The exit status is 0 when all is done, and 1 if a check found a mismatch or `balance` missed a
/// target. It is 2 for bad input or a question past the limits, and 130 after Ctrl-C.
#[derive(Parser)]
#[command(name = "brownopoly", version)]
#[command(after_help = "Example:\n  brownopoly odds euler84 --dice 2d4")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Replay(Formatted<logs::Replay>),
    Odds(Formatted<exact::Odds>),
    Simulate(Formatted<simulators::Simulate>),
    Reach(Formatted<exact::Reach>),
    Solve(Formatted<exact::Solve>),
    Cash(Formatted<exact::Cash>),
    Value(Formatted<exact::Value>),
    Export(kit::Export),
    Diagnose(Formatted<simulators::Diagnose>),
    Generate(logs::Generate),
    Play(Formatted<games::Play>),
    Compare(Formatted<games::Compare>),
    Advise(Formatted<games::Advise>),
    Balance(Formatted<games::Balance>),
    Board(Formatted<exact::Board>),
    Report(games::Report),
    Print(Formatted<kit::Print>),
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:
  source <(brownopoly completions bash)
  brownopoly completions bash > ~/.local/share/bash-completion/completions/brownopoly")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:
  brownopoly man | man -l -
  brownopoly man > ~/.local/share/man/man1/brownopoly.1")]
    Man,
}

/// List, show, check and import rules files
#[derive(Subcommand)]
#[command(after_help = "Example:\n  brownopoly rules show euler84 > mine.toml")]
enum RulesCommand {
    /// List the presets
    #[command(after_help = "Example:\n  brownopoly rules list")]
    List(FormatFlag),
    Show(rules::Show),
    Check(Formatted<rules::Check>),
    Import(rules::Import),
    /// Print the JSON Schema of the rules file, for editors
    #[command(after_help = "Example:\n  brownopoly rules schema > rules.schema.json")]
    Schema,
}

/// What a command line asks for.
pub(crate) enum Job {
    /// A request, and the form in which to print its response.
    Ask(Box<Request>, Form),
    Completions(Shell),
    Man,
}

impl Job {
    fn ask(request: Request, form: Form) -> Self {
        Self::Ask(Box::new(request), form)
    }

    fn formatted<Options>(
        request: fn(Options) -> Request,
        flags: Formatted<impl Args + Translate<Options>>,
    ) -> Self {
        Self::ask(request(flags.command.translate()), flags.format.format)
    }
}

impl Cli {
    pub(crate) fn job(self) -> Job {
        match self.command {
            Command::Replay(flags) => Job::formatted(Request::Replay, flags),
            Command::Odds(flags) => Job::formatted(Request::Odds, flags),
            Command::Simulate(flags) => Job::formatted(Request::Simulate, flags),
            Command::Reach(flags) => Job::formatted(Request::Reach, flags),
            Command::Solve(flags) => Job::formatted(Request::Solve, flags),
            Command::Cash(flags) => Job::formatted(Request::Cash, flags),
            Command::Value(flags) => Job::formatted(Request::Value, flags),
            Command::Export(flags) => Job::ask(Request::Export(flags.translate()), Form::Table),
            Command::Diagnose(flags) => Job::formatted(Request::Diagnose, flags),
            Command::Generate(flags) => Job::ask(Request::Generate(flags.translate()), Form::Table),
            Command::Play(flags) => Job::formatted(Request::Play, flags),
            Command::Compare(flags) => Job::formatted(Request::Compare, flags),
            Command::Advise(flags) => Job::formatted(Request::Advise, flags),
            Command::Balance(flags) => Job::formatted(Request::Balance, flags),
            Command::Board(flags) => Job::formatted(Request::Board, flags),
            Command::Report(flags) => Job::ask(Request::Report(flags.translate()), Form::Table),
            Command::Print(flags) => Job::formatted(Request::Print, flags),
            Command::Rules(command) => command.job(),
            Command::Completions { shell } => Job::Completions(shell),
            Command::Man => Job::Man,
        }
    }
}

impl RulesCommand {
    fn job(self) -> Job {
        match self {
            Self::List(flag) => Job::ask(Request::Presets, flag.format),
            Self::Show(flags) => {
                let form = flags.format.format;
                Job::ask(Request::Show(flags.translate()), form)
            }
            Self::Check(flags) => Job::formatted(Request::Check, flags),
            Self::Import(flags) => {
                let form = flags.format.format;
                Job::ask(Request::Import(flags.translate()), form)
            }
            Self::Schema => Job::ask(Request::Schema, Form::Table),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::man;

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
