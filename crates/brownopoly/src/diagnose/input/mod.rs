//! Reads what a simulator printed: counts or shares of the squares, or a trace of its rolls.

mod counts;
mod entries;
mod figures;
mod literal;
mod names;
mod rolls;
mod squares;
mod tables;
mod trace_layout;

use std::io::Read;

pub(super) use self::counts::{Counts, CountsReader};
use self::entries::Misreading;
pub(super) use self::rolls::TracedRoll;
use self::trace_layout::Layout;
use crate::error::{Error, Result};
use crate::limits;
use crate::sheet::Sheet;

pub(super) enum Input {
    Counts(Counts),
    /// The rolls, and how the table was understood.
    Trace(Vec<TracedRoll>, Option<String>),
}

pub(super) fn read(name: &str, input: impl Read, reader: &CountsReader<'_>) -> Result<Input> {
    let sheet = Sheet::read(name, input, None)?;
    counts_or_trace(&sheet, reader).map_err(|error| error.at(name))
}

fn counts_or_trace(sheet: &Sheet, reader: &CountsReader<'_>) -> Result<Input> {
    let plain = Sheet { text: rolls::plain(&sheet.text), note: None, ..*sheet };
    let as_trace = |layout: &Layout| {
        rolls::read(&plain.text, layout, reader.rules)
            .map(|rolls| Input::Trace(rolls, layout.note()))
    };
    let may_be_counts = sheet.text.len() <= limits::COUNTS_BYTES;
    let mut as_titled = None;
    if let Some(layout) = Layout::titled(&plain) {
        match as_trace(&layout) {
            // A title above counts may pass for a trace's header, but then not even the first roll fits.
            Err(bad) if bad.is_first && layout.may_be_prose && may_be_counts => {
                as_titled = Some(bad)
            }
            outcome => return outcome.map_err(|bad| Error::input(bad.message)),
        }
    }
    let as_counts = match may_be_counts.then(|| reader.read(sheet)) {
        Some(Ok(counts)) => return Ok(Input::Counts(counts)),
        Some(Err(misreading)) => misreading,
        None => Misreading::NoTable(Error::too_large(format!(
            "this is no trace, and counts have a limit of {} MB. Print only the table",
            limits::COUNTS_BYTES >> 20
        ))),
    };
    let as_untitled = || Layout::untitled(&plain, reader.rules).map(|layout| as_trace(&layout));
    match (as_titled.map(Err).or_else(as_untitled), as_counts) {
        (Some(Ok(trace)), _) => Ok(trace),
        (Some(Err(bad)), Misreading::NoTable(_)) => Err(Error::input(bad.message)),
        (_, Misreading::NoTable(error) | Misreading::Faulty(error)) => Err(error),
    }
}
