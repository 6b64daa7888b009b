//! The texts that a document came from, and the faults found in them.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, Node, TomlSize, Value};
use crate::encoding::with_plain_lines;
use crate::error::{Error, ErrorKind, Hint, Result};
use crate::fault::Fault;
use crate::text::counted;

/// Faults of one severity past this many are counted but not shown.
const MAX_SHOWN: usize = 100;
/// Errors of a spreadsheet that are shown for one cause.
const MAX_ALIKE: usize = 3;

/// A stretch of one of the [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    source: u32,
    start: u32,
    end: u32,
}

impl Place {
    /// The part of the same source that `span` covers, counting from this place's start.
    pub(crate) fn part(self, span: Range<usize>) -> Self {
        Self { start: self.start + span.start as u32, end: self.start + span.end as u32, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Sources {
    texts: Vec<(String, String)>,
    faults: Vec<(Place, Fault)>,
    errors: usize,
    warnings: usize,
    /// All TOML so far.
    parsed: TomlSize,
    /// In a spreadsheet a fault that comes in many rows is shown once, and an error comes with the
    /// warnings, because they may name its cause.
    pub(crate) is_spreadsheet: bool,
    /// How often each fault has come again, by its place in `faults`.
    repeats: BTreeMap<usize, u64>,
    /// What would mend the errors.
    pub(crate) hint: Option<Hint>,
}

impl Sources {
    /// Registers a text and returns the place of its whole.
    pub(crate) fn add(&mut self, name: String, text: String) -> Place {
        let place = Place { source: self.texts.len() as u32, start: 0, end: text.len() as u32 };
        self.texts.push((name, text));
        place
    }

    /// A part of a text whose place is given. That is all of it if the text is written with escapes.
    pub(crate) fn place_within(&self, place: Place, text: &str, part: Range<usize>) -> Place {
        let written =
            self.texts[place.source as usize].1.get(place.start as usize..place.end as usize);
        let start = written.and_then(|written| written.rfind(text));
        start.map_or(place, |start| place.part(start + part.start..start + part.end))
    }

    /// The text, if there is just one.
    pub(crate) fn only_text(&self) -> Option<&str> {
        if let [(_, text)] = &self.texts[..] { Some(text) } else { None }
    }

    /// Registers and parses a TOML file. Its syntax errors are reported and give `None`.
    pub(crate) fn parse(&mut self, name: String, text: &str) -> Option<Node> {
        let text = with_plain_lines(text);
        let file = self.add(name, text.clone());
        if !self.admits(&text, file) {
            return None;
        }
        let (table, errors) = DeTable::parse_recoverable(&text);
        if errors.is_empty() {
            return Some(Node {
                value: table_value(table.into_inner(), file),
                place: file.part(0..0),
            });
        }
        let mut spans: Vec<_> = errors.iter().map(|e| (e.span().unwrap_or(0..0), e)).collect();
        spans.sort_by_key(|(span, _)| span.start);
        // One slip upsets the rest of its line, so only a line's first error says anything.
        let mut next_line = 0;
        for (span, error) in spans {
            if span.start < next_line {
                continue;
            }
            let rest = &text[text.floor_char_boundary(span.start)..];
            next_line = span.start + rest.find('\n').unwrap_or(rest.len()) + 1;
            let help = match error.message() {
                message if message.contains("recurs") => {
                    "the limit is 80 levels of nesting, and rules seldom need 10"
                }
                message if message.contains("duplicate") => "remove one of the two",
                _ if rest.starts_with('\u{a0}') => "this is a non-breaking space: type a plain one",
                _ if rest.starts_with(['“', '”', '‘', '’']) => "use straight quotes",
                _ => "this is TOML: write `key = value`, quote text and put commas between items",
            };
            self.error(file.part(span), error.message(), help);
        }
        None
    }

    /// Whether there is room to parse a text.
    fn admits(&mut self, text: &str, file: Place) -> bool {
        self.parsed.add(text);
        let fits = self.parsed.fits();
        if !fits {
            self.error(
                file.part(0..0),
                format!("the limit for a file with its bases is {}", TomlSize::limit()),
                "list only the squares that do something, and use `size`, `at` and `copies`",
            );
        }
        fits
    }

    /// One TOML value, which was written at `place`.
    pub(crate) fn parse_value(text: &str, place: Place) -> Option<Node> {
        DeValue::parse(text).ok().map(|value| node(value, place))
    }

    /// Refuses a file from the future, whose other keys would give misleading faults.
    pub(crate) fn format_is_known(&mut self, root: &Node, newest: i64) -> bool {
        let Some(format) = root.integer("format").filter(|&format| format > newest) else {
            return true;
        };
        let message = format!("this file has format {format}, and the newest known is {newest}");
        self.error(root.place_of("format"), message, "upgrade Brownopoly to read it");
        false
    }

    pub(crate) fn error(&mut self, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.report(place, false, message.as_ref(), help.as_ref());
    }

    /// Reports an error, and gives the value that stands in for the faulty one.
    pub(crate) fn reject(&mut self, place: Place, message: impl AsRef<str>, help: &str) -> Value {
        self.error(place, message, help);
        Value::Rejected
    }

    pub(crate) fn warn(&mut self, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.report(place, true, message.as_ref(), help.as_ref());
    }

    /// Whether a message has been given already, or several that differ from it only in a cell's text.
    fn is_repeat(&mut self, message: &str, most_alike: usize) -> bool {
        if !self.is_spreadsheet {
            return false;
        }
        let cause = |message: &str| -> String {
            message
                .split('`')
                .step_by(2)
                .flat_map(str::chars)
                .filter(|c| c.is_alphabetic())
                .collect()
        };
        let own = cause(message);
        let messages = || self.faults.iter().map(|(_, fault)| fault.message.as_str()).enumerate();
        let same = messages().find(|it| it.1 == message);
        let earlier = same
            .or_else(|| messages().filter(|it| cause(it.1) == own).nth(most_alike - 1))
            .map(|it| it.0);
        earlier.inspect(|&at| *self.repeats.entry(at).or_default() += 1).is_some()
    }

    fn report(&mut self, place: Place, is_warning: bool, message: &str, help: &str) {
        if self.is_repeat(message, if is_warning { MAX_SHOWN } else { MAX_ALIKE }) {
            return;
        }
        let count = if is_warning { &mut self.warnings } else { &mut self.errors };
        *count += 1;
        if *count <= MAX_SHOWN {
            let (name, text) = &self.texts[place.source as usize];
            let span = place.start as usize..place.end as usize;
            self.faults.push((place, Fault::new((name, text), span, is_warning, message, help)));
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether a further error would be shown, and so deserves a costly suggestion.
    pub(crate) fn has_room(&self) -> bool {
        self.errors < MAX_SHOWN
    }

    /// What was built, with the warnings, or else an error that lists all the errors.
    pub(crate) fn finish<T>(
        mut self,
        built: Option<T>,
        kind: ErrorKind,
    ) -> Result<(T, Vec<Fault>)> {
        for (at, times) in self.repeats {
            self.faults[at].1.message +=
                &format!(" (and {} like it)", counted(times, "other place"));
        }
        self.faults.sort_by_key(|&(place, _)| place);
        // A workbook has a text for each sheet, and none of its own.
        let is_elsewhere = !(self.is_spreadsheet && self.texts[0].1.is_empty())
            && self.faults.iter().any(|(place, fault)| place.source > 0 && !fault.is_warning);
        let faults = self.faults.into_iter().map(|(_, fault)| fault);
        if let (Some(built), 0) = (built, self.errors) {
            return Ok((built, faults.collect()));
        }
        let mut message =
            format!("{} in {}", counted(self.errors as u64, "fault"), self.texts[0].0);
        if is_elsewhere {
            message += " with its overrides and bases";
        }
        if self.errors > MAX_SHOWN {
            message += &format!(", of which {MAX_SHOWN} are shown");
        }
        let faults = faults.filter(|fault| !fault.is_warning || self.is_spreadsheet).collect();
        Err(self
            .hint
            .into_iter()
            .fold(Error::new(kind, message).with_faults(faults), Error::with_hint))
    }
}

fn node(value: Spanned<DeValue<'_>>, within: Place) -> Node {
    let place = within.part(value.span());
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix())
            .map_or(Value::Other("a number this large"), Value::Integer),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Float(_) => Value::Other("a decimal number"),
        DeValue::Datetime(_) => Value::Other("a date"),
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(|item| node(item, within)).collect())
        }
        DeValue::Table(table) => table_value(table, within),
    };
    Node { value, place }
}

fn table_value(table: DeTable<'_>, within: Place) -> Value {
    let entries = table.into_iter().map(|(key, value)| Entry {
        key_place: within.part(key.span()),
        key: key.into_inner().into_owned(),
        node: node(value, within),
    });
    Value::Table(entries.collect())
}
