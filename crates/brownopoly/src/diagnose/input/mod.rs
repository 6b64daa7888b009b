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
    Trace(Vec<TracedRoll>),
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
    let as_trace = |layout: Layout| rolls::read(&plain, &layout, rules).map(Input::Trace);
    if let Some(layout) = Layout::titled(&plain) {
        return as_trace(layout).map_err(failed);
    }
    if text.len() > limits::COUNTS_BYTES {
        let megabytes = limits::COUNTS_BYTES >> 20;
        let message = format!(
            "{name} is no trace, and counts have a limit of {megabytes} MB. Print only the table"
        );
        return as_trace(Layout::untitled(&plain, rules).ok_or(Error::too_large(message))?)
            .map_err(failed);
    }
    let names = Names::of(rules);
    let lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let lines: Vec<Record> =
        lines.map(|(line, text)| Record { line, text: text.to_owned() }).collect();
    let reader = counts::Reader { rules, names: &names, expected };
    let mut failures = Vec::new();
    let list = literal::largest(&text).filter(|list| 2 * list.items.len() >= rules.size());
    let readings = list.iter().map(|list| (&list.items, list.is_mapping)).chain([(&lines, false)]);
    for (records, is_mapping) in readings {
        match reader.read(records, is_mapping) {
            Ok(counts) => return Ok(Input::Counts(counts)),
            Err(failure) => failures.push(failure),
        }
    }
    match Layout::untitled(&plain, rules).map(as_trace) {
        Some(Ok(trace)) => return Ok(trace),
        failure => failures.extend(failure.and_then(Result::err)),
    }
    Err(failed(failures.into_iter().reduce(furthest).expect("there is at least one")))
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
