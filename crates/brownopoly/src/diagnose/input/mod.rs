//! Reads what a simulator printed: counts or shares of the squares, or a trace of its rolls.

mod cells;
mod counts;
mod literal;
mod rolls;
mod trace_layout;

use std::io::Read;

use self::cells::Names;
pub(super) use self::counts::Counts;
pub(super) use self::rolls::TracedRoll;
use self::trace_layout::Layout;
use crate::encoding::read_any_text;
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::Rules;

pub(super) enum Input {
    Counts(Counts),
    /// The rolls, and how the table was understood.
    Trace(Vec<TracedRoll>, Option<String>),
}

/// A line of the file, or an item of a list in it.
struct Record {
    line: usize,
    text: String,
}

/// Why one reading of the file failed. The one that got furthest is reported.
struct Misreading {
    progress: usize,
    message: String,
}

pub(super) fn read(name: &str, input: impl Read, rules: &Rules, expected: &[f64]) -> Result<Input> {
    let text = without_colours(&read_any_text(name, input)?);
    let failed = |failure: Misreading| Error::input(failure.message).at(name);
    let plain = rolls::plain(&text);
    let as_trace = |layout: Layout| {
        rolls::read(&plain, &layout, rules).map(|rolls| Input::Trace(rolls, layout.note()))
    };
    // A title above counts may pass for a trace's header, but then not even the first roll fits.
    let layout = Layout::titled(&plain);
    let may_be_counts =
        text.len() <= limits::COUNTS_BYTES && layout.as_ref().is_some_and(|it| it.may_be_prose);
    let as_titled = match layout.map(as_trace) {
        Some(Err(failure)) if failure.progress == 0 && may_be_counts => Some(failure),
        Some(outcome) => return outcome.map_err(failed),
        None => None,
    };
    if text.len() > limits::COUNTS_BYTES {
        let megabytes = limits::COUNTS_BYTES >> 20;
        let message = format!(
            "{name} is no trace, and counts have a limit of {megabytes} MB. Print only the table"
        );
        return as_trace(Layout::untitled(&plain, rules).ok_or(Error::too_large(message))?)
            .map_err(failed);
    }
    let mut failure = match read_counts(&text, rules, expected) {
        Ok(counts) => return Ok(Input::Counts(counts)),
        Err(failure) => failure,
    };
    if let Some(failure) = as_titled {
        return Err(failed(failure));
    }
    match Layout::untitled(&plain, rules).map(as_trace) {
        Some(Ok(trace)) => return Ok(trace),
        Some(Err(other)) => failure = furthest(failure, other),
        None => {}
    }
    let ends_in_thousands = |line: &str| {
        let runs: Vec<&str> = line.trim().split([' ', ',']).collect();
        matches!(runs[..], [_, .., high, low] if high.len() <= 3 && low.len() == 3 && [high, low].concat().parse::<u32>().is_ok())
    };
    if 2 * plain.lines().filter(|line| ends_in_thousands(line)).count() > rules.size() {
        failure.message +=
            ". If the numbers have thousands separators, quote them or leave those out";
    } else if failure.progress < rules.size() / 2 {
        failure.message +=
            ". If this is a trace of rolls, give it a header such as `die1,die2,square`";
    }
    Err(failed(failure))
}

/// Reads the largest list in brackets, or else the lines.
fn read_counts(text: &str, rules: &Rules, expected: &[f64]) -> Result<Counts, Misreading> {
    let reader = counts::Reader { rules, names: &Names::of(rules), expected };
    let of_lines = || {
        let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let lines: Vec<Record> =
            lines.map(|(line, text)| Record { line, text: text.to_owned() }).collect();
        reader.read(&lines, false)
    };
    match literal::largest(text).filter(|list| 2 * list.items.len() >= rules.size()) {
        Some(list) => reader
            .read(&list.items, list.is_mapping)
            .or_else(|first| of_lines().map_err(|second| furthest(first, second))),
        None => of_lines(),
    }
}

fn furthest(first: Misreading, second: Misreading) -> Misreading {
    if second.progress > first.progress { second } else { first }
}

/// Drops the colour codes of output that was captured from a terminal.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
    rest.fold(first.to_owned(), |all, part| all + part.strip_prefix(['m', 'K']).unwrap_or(part))
}
