//! The `brownopoly` command, as a library only so that the Python package can install it too.
//!
//! It translates the command line into a request of `brownopoly-app`, and prints the response.

mod commands;
mod console;
mod flags;
mod host;
mod invocation;
mod man;
mod overrides;
mod progress;
mod signals;
mod translate;
mod values;

use std::ffi::OsString;

use anstream::{AutoStream, ColorChoice};
use brownopoly_app::{Attachments, Form, Request, Result, csv_file};
use clap::{CommandFactory, Parser};

use self::commands::{Cli, Job};
use self::console::Status;
use self::host::Terminal;

/// Runs the command once in this process, and gives its exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let cli = Cli::parse_from(["brownopoly".into()].iter().chain(&arguments));
    let ending = match cli.job() {
        Job::Ask(request, form) => ask(&request, form, &Terminal::new(&arguments, form)),
        Job::Man => man::page(Cli::command()).map_err(Into::into).and_then(console::print),
        Job::Completions(shell) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "brownopoly", &mut script);
            console::print(script)
        }
    };
    ending.unwrap_or_else(|failure| console::report(&failure, &arguments)) as u8
}

/// Every command with its flags and their help, from which the manual's reference is made.
#[doc(hidden)]
pub fn definitions() -> clap::Command {
    Cli::command()
}

fn ask(request: &Request, form: Form, terminal: &Terminal) -> Result<Status> {
    let ending = request.run_keeping_answer(terminal, &Attachments::default());
    terminal.clear_progress();
    if let (Request::Check(_), Form::Json, Err(failure)) = (request, form, &ending) {
        console::print(failure.to_json())?;
    }
    let (response, report_failure) = ending?;
    // CSV has no place for the seed.
    if let (Form::Csv, Some(seed)) = (form, response.seed()) {
        console::note(format_args!("Seed {seed}"));
    }
    let printed = match printed_form(request, form).filter(|_| response.forms().next().is_some()) {
        Some(Form::Csv) if console::prints_to_new_file() => {
            console::print(csv_file(response.render(Form::Csv, terminal)?))
        }
        Some(form) => console::print(response.render(form, terminal)?),
        None => Ok(Status::Done),
    };
    match report_failure {
        Some(failure) => Err(failure),
        None => printed.map(|_| response.outcome().into()),
    }
}

/// `board` draws where other commands print their table, and only if it has drawn no file.
fn printed_form(request: &Request, asked: Form) -> Option<Form> {
    let has_colour = || AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    match (request, asked) {
        (Request::Board(board), Form::Table) if board.output.is_some() => None,
        (Request::Board(_), Form::Table) if has_colour() => Some(Form::ColouredBoard),
        (Request::Board(_), Form::Table) => Some(Form::Board),
        _ => Some(asked),
    }
}
