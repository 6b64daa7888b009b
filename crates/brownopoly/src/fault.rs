//! A fault in a file, shown the way a compiler would show it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::text::printable;

/// How many bytes of a long line are quoted on either side of a fault.
const CONTEXT: usize = 100;

/// One error or warning about a file. `Display` quotes the line and marks the place.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fault {
    /// Whether the file can be used all the same.
    pub is_warning: bool,
    /// The file, the preset or the override that holds the fault.
    pub source: String,
    /// The line, from 1.
    pub line: usize,
    /// Where the fault starts in that line, in characters from 1.
    pub column: usize,
    /// The line on which the fault ends.
    pub end_line: usize,
    /// The column just past its end. Where something is missing, start and end are the same.
    pub end_column: usize,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: String,
    #[serde(skip)]
    quote: String,
    #[serde(skip)]
    marked: Range<usize>,
}

impl Fault {
    pub(crate) fn new(
        (source, text): (&str, &str),
        span: Range<usize>,
        is_warning: bool,
        message: &str,
        help: &str,
    ) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end).min(start + CONTEXT));
        let from = line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT)));
        let to = line_end.min(text.floor_char_boundary(end + CONTEXT));
        let [before, marked, after] =
            [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let (line, column) = line_and_column(text, start);
        let (end_line, end_column) =
            line_and_column(text, text.floor_char_boundary(span.end).max(start));
        Self {
            is_warning,
            source: printable(source).into_owned(),
            line,
            column,
            end_line,
            end_column,
            message: printable(message).into_owned(),
            help: printable(help).into_owned(),
            quote: format!("{before}{marked}{after}"),
            marked: before.len()..before.len() + marked.len(),
        }
    }

    /// The fault as `Display` shows it, with terminal colours.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let snippet = Snippet::source(&self.quote)
            .line_start(self.line)
            .path(&self.source)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let group = Group::with_title(level.primary_title(&self.message))
            .element(snippet)
            .element(Level::HELP.message(&self.help));
        renderer.render(&[group])
    }
}

fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}
