//! The one reader of tables, for boards, counts and traces: their cells, numbers and header.

mod cell;
mod file;
mod grid;
mod header;
mod json;
mod number;
mod ods;
mod package;
mod rows;
mod table;
mod words;
mod xlsx;

pub(crate) use cell::{Cell, Row, Stored};
pub(crate) use grid::too_large;
pub(crate) use header::Header;
pub(crate) use number::{Notation, Number, is_number};
pub(crate) use table::Sheet;
pub(crate) use words::{has, is_comment, is_error, is_total, starts_with_a_digit, words};
