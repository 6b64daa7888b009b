//! Reads what a simulator printed: counts or shares of the squares, or a trace of its rolls.

mod counts;
mod entries;
mod figures;
mod names;
mod readings;
mod rolls;
mod squares;
mod tables;
mod trace_layout;

use std::io::Read;

pub(super) use self::counts::{Counts, CountsReader};
pub(super) use self::rolls::TracedRoll;
use self::trace_layout::Layout;
use crate::error::{Error, Result};
use crate::limits::COUNTS_BYTES;
use crate::sheet::{Sheet, Stored};

pub(super) enum Input {
    Counts(Counts),
    /// The rolls, and how the table was understood.
    Trace(Vec<TracedRoll>, Option<String>),
}

pub(super) fn read(name: &str, input: impl Read, reader: &CountsReader<'_>) -> Result<Input> {
    let is_long = |sheet: &Sheet| 2 * sheet.text.lines().count() >= reader.rules.size();
    let rank = |it: &Sheet| counts_or_trace(it, reader).map_or(is_long(it).into(), |_| 2);
    let sheet = Sheet::best(Sheet::read(name, input, None)?, "the figures. Save one as CSV", rank);
    sheet.and_then(|sheet| counts_or_trace(&sheet, reader)).map_err(|error| error.at(name))
}

fn counts_or_trace(sheet: &Sheet, reader: &CountsReader<'_>) -> Result<Input> {
    for row in sheet.stored.iter().flatten() {
        let blank = row.cells.iter().position(|cell| cell.stored == Stored::Uncalculated);
        if let Some((fault, help)) = blank.and_then(|at| row.fault_in(at)) {
            return Err(Error::input(format!("{fault}: {help}")));
        }
    }
    let text = sheet.text.replace(rolls::BRACKETS, "").replace(['\u{a0}', '\u{202f}'], " ");
    let plain = if sheet.stored.is_some() { sheet } else { &Sheet { text, ..Sheet::default() } };
    let as_trace = |it: Layout| Ok(Input::Trace(rolls::read(plain, &it, reader.rules)?, it.note));
    let fits = sheet.text.len() <= COUNTS_BYTES;
    let as_counts = || if fits { Ok(reader.read(sheet)?.map(Input::Counts)) } else { Ok(None) };
    if let Some(layout) = Layout::titled(plain, reader.rules.dice.faces.len()) {
        // Words that stand above counts may pass for a trace's header.
        let may_be_prose = layout.header.delimiter == b' ';
        let counts = || may_be_prose.then(as_counts)?.ok()?;
        return as_trace(layout).or_else(|error| counts().ok_or(error));
    }
    let untitled = || Layout::untitled(plain, reader.rules).map(as_trace);
    match as_counts() {
        Ok(Some(counts)) => Ok(counts),
        Ok(None) => untitled().unwrap_or_else(|| Err(no_table(sheet, reader.rules.size()))),
        Err(error) => untitled().and_then(Result::ok).ok_or(error),
    }
}

fn no_table(sheet: &Sheet, size: usize) -> Error {
    if sheet.text.len() > COUNTS_BYTES {
        let most = COUNTS_BYTES >> 20;
        return Error::too_large(format!("this is no trace, and counts have a limit of {most} MB"));
    }
    let fault = sheet.rows(0, b',').find_map(|it| Some((it.line, it.fault?)));
    let fault = fault.map_or(String::new(), |(line, fault)| format!(" (line {line}: {fault})"));
    let cause = format!("no table was found with a figure for each of the {size} squares{fault}");
    Error::input(cause + ". If this is a trace, give it a header such as `die1,die2,square`")
}
