//! The one reader of tables, for boards, counts and traces: their cells, numbers and header.

mod header;
mod json;
mod number;
mod rows;
mod text;
mod words;
mod workbook;

pub(crate) use header::Header;
pub(crate) use number::{Notation, Number, is_currency, is_number};
pub(crate) use rows::{Cell, Row, Rows};
pub(crate) use text::Sheet;
pub(crate) use words::{has, is_comment, is_error, is_total, words};
