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
pub(crate) use self::heat_map::coloured_groups;
pub(crate) use self::layout::{Layout, Shape, Side, WIDTH};
pub(crate) use self::places::owner;
pub(crate) use self::position::SEAT_COLOURS;
pub(crate) use self::scale::ink_on;
pub use board_layout::{BoardCell, BoardLayout};
