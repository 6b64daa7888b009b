//! What the fuzz targets check. Any input may be refused, but none may panic, overflow or hang.

mod board;
pub mod engines;
pub mod readers;

use brownopoly::{Answer, Error, Format};

/// Shows an answer in every format, or its error.
fn show(outcome: Result<impl Answer, Error>) {
    match outcome {
        Ok(answer) => {
            for format in [Format::Table, Format::Json, Format::Csv, Format::Markdown] {
                assert_is_text(&answer.render(format), format != Format::Table);
            }
        }
        Err(error) => show_error(&error),
    }
}

fn show_error(error: &Error) {
    assert!(!error.message().is_empty());
    assert_is_text(&error.to_string(), false);
}

/// No input may reach a terminal as a command.
fn assert_is_text(text: &str, is_for_machines: bool) {
    let is_command = |c: char| c.is_control() && c != '\n' && (c.is_ascii() || !is_for_machines);
    assert!(!text.replace('\u{7f}', "").contains(is_command), "{text:?}");
}
