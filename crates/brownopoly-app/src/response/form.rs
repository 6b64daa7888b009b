//! How a request has ended, and the ways to show its response.

use brownopoly::Format;
use serde::{Deserialize, Serialize};

/// A way to show a response.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Form {
    /// Plain text for people, or the text of a file.
    #[default]
    Table,
    /// Everything, unrounded.
    Json,
    /// The main table, unrounded.
    Csv,
    /// The sentences and tables of `Table`, in Markdown.
    Markdown,
    /// The sentences and tables of `Table`, as a fragment of HTML.
    Html,
    /// The first paragraph as plain text, without the title of the rules.
    Lead,
    /// The heat map as a picture.
    Svg,
    /// The heat map as text.
    Board,
    /// The heat map as text, with a terminal's colours.
    ColouredBoard,
    /// The heat map as JSON, for a front end that draws it.
    Layout,
    /// A whole HTML page.
    Report,
}

impl Form {
    /// The library's name for it, if it is one of the formats of text.
    pub fn format(self) -> Option<Format> {
        match self {
            Self::Table => Some(Format::Table),
            Self::Json => Some(Format::Json),
            Self::Csv => Some(Format::Csv),
            Self::Markdown => Some(Format::Markdown),
            Self::Html
            | Self::Lead
            | Self::Svg
            | Self::Board
            | Self::ColouredBoard
            | Self::Layout
            | Self::Report => None,
        }
    }
}

/// How a request ended, when nothing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It did all that was asked.
    Done,
    /// A check found that something does not fit the rules.
    Mismatch,
    /// Some of several files could not be read, and the response has the others.
    Incomplete,
    /// The host stopped it, and the response has what was finished by then.
    Stopped,
}
