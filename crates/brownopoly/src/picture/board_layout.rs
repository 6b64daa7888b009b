//! The heat map as data, for a front end that draws the board itself.

use serde::Serialize;

use super::heat_map::HeatMap;
use super::layout::{Layout, Shape, Side, WIDTH};
use super::scale::{NEVER, STEPS, hex, ink_on};
use crate::ids::SquareId;
use crate::rules::Pictured;

/// Where each square goes, what it says and what colour it has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BoardLayout {
    /// The title of the rules.
    pub name: String,
    /// What the colours show.
    pub caption: String,
    /// `ring`, `grid` or `strip`.
    pub shape: &'static str,
    /// The width and the height, in the units of the frames.
    pub extent: [f64; 2],
    /// The number of squares.
    pub size: usize,
    /// The sign before money.
    pub currency: String,
    /// One for each square, or on a very long board for each stretch of squares.
    pub cells: Vec<BoardCell>,
    /// Each colour of the scale from the lowest, with the value at which the next begins.
    pub scale: Vec<(String, Option<String>)>,
    /// The colour of squares that are never rested on, if there are any.
    pub never: Option<String>,
    /// Each group's name and colour.
    pub groups: Vec<(String, String)>,
    /// The path of the board's picture, as the rules give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub image: Option<String>,
}

/// One square of a picture.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BoardCell {
    /// The index of the cell's square, or of the first of them.
    pub square: usize,
    /// Left, top, width and height.
    pub frame: [f64; 4],
    /// The side that faces the middle: `top`, `right`, `bottom` or `left`.
    pub inner: &'static str,
    /// The square's name, which is empty if it has none.
    pub name: String,
    /// What the square does, in a few words.
    pub note: String,
    /// The square's figure, as text.
    pub value: String,
    /// More about the square's figure, if there is more.
    pub detail: Option<String>,
    /// The colour of the square's figure.
    pub fill: String,
    /// The colour that reads well on `fill`.
    pub ink: String,
    /// The colour of the square's group.
    pub band: Option<String>,
    /// The square that this one always sends the token to.
    pub jump: Option<usize>,
    /// The route that the square belongs to, by its place in the rules' list, if it is only one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub route: Option<usize>,
    /// The path of the square's picture, as the rules give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub image: Option<String>,
}

impl HeatMap<'_> {
    /// All that a front end needs to draw it.
    pub fn layout(&self) -> BoardLayout {
        let layout = Layout::of(self.rules);
        let image = |of| self.rules.source.pictures.all.get(&of).map(|it| it.path.clone());
        let cells = self.cells(&layout).map(|(square, cell, value)| {
            let fill = self.scale.colour(self.scale.step(value));
            BoardCell {
                square,
                frame: cell.frame,
                inner: match cell.inner {
                    Side::Top => "top",
                    Side::Right => "right",
                    Side::Bottom => "bottom",
                    Side::Left => "left",
                },
                name: self.name(square),
                note: self.note(square),
                value: self.scale.label(value),
                detail: self.details.get(square).cloned(),
                fill: hex(fill),
                ink: hex(ink_on(fill)),
                band: self.bands[square].map(hex),
                jump: self.jump_from(square),
                route: self.route_of(square),
                image: image(Pictured::Square(SquareId::new(square))),
            }
        });
        let step = |step| {
            let cut = self.scale.cuts.get(step).map(|&cut| self.scale.cut_label(cut));
            (hex(self.scale.colour(Some(step))), cut)
        };
        BoardLayout {
            name: self.rules.name().to_owned(),
            caption: self.caption.clone(),
            shape: match layout.shape {
                Shape::Ring => "ring",
                Shape::Grid => "grid",
                Shape::Strip => "strip",
            },
            extent: [WIDTH, layout.height],
            size: self.rules.size(),
            image: image(Pictured::Board),
            currency: self.rules.currency().to_owned(),
            cells: cells.collect(),
            scale: (0..STEPS).map(step).collect(),
            never: self.has_unvisited_square().then(|| hex(NEVER)),
            groups: self.groups().map(|(name, colour)| (name.to_owned(), hex(colour))).collect(),
        }
    }
}
