//! Pictures: the board as a heat map, and charts.

mod board;
mod board_layout;
mod charts;
mod element;
mod fit;
mod heat_map;
mod key;
mod layout;
mod lettering;
mod places;
mod position;
mod scale;
mod style;
mod terminal;

pub(crate) use self::charts::{Curve, Whisker, columns, steps, whiskers};
pub(crate) use self::element::{Element, element};
pub use self::heat_map::HeatMap;
pub use board_layout::{BoardCell, BoardLayout};
