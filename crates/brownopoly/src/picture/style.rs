//! The look of each part of a picture, as plain SVG attributes.
//!
//! A picture has no style sheet, so every viewer draws it alike and nothing leaks into a page that
//! holds it. Each style is also a class, through which a report gives it colours for the dark.

use super::element::Element;
use super::scale::hex;

const PAPER: &str = "#fffefb";
const INK: &str = "#1c1c1c";
const ACCENT: &str = "#225ea8";

#[derive(Clone, Copy)]
pub(super) enum Style {
    Paper,
    Ink,
    Faint,
    Accent,
    /// A square or a swatch, which gets its own fill.
    Tile,
    /// A group's colour on a square.
    Band,
    GridLine,
    Interval,
    Curve,
    JumpForwards,
    JumpBack,
    /// The pale edge that lets a jump show on dark squares.
    Halo,
}

impl Element {
    pub(super) fn style(self, style: Style) -> Self {
        let jump = |it: Self, colour| it.class("jump").set("fill", colour).stroke(colour, 2);
        match style {
            Style::Paper => self.class("paper").set("fill", PAPER),
            Style::Ink => self.class("ink").set("fill", INK),
            Style::Faint => self.class("faint").set("fill", "#64615b"),
            Style::Accent => self.class("accent").set("fill", ACCENT),
            Style::Tile => self.class("tile").stroke(PAPER, 2),
            Style::Band => self.class("band").stroke(PAPER, 2),
            Style::GridLine => self.class("rule").set("stroke", "#d9d5cc"),
            Style::Interval => self.class("mark").stroke(ACCENT, 2),
            Style::Curve => {
                self.set("fill", "none").set("stroke-width", 2.5).set("stroke-linejoin", "round")
            }
            Style::JumpForwards => jump(self, INK),
            Style::JumpBack => jump(self, "#c2280e"),
            Style::Halo => self.stroke("#ffffff", 4).set("stroke-opacity", 0.55),
        }
    }

    pub(super) fn fill(self, colour: u32) -> Self {
        self.set("fill", hex(colour))
    }

    pub(super) fn stroke(self, colour: &str, width: u32) -> Self {
        self.set("stroke", colour).set("stroke-width", width)
    }

    pub(super) fn bold(self) -> Self {
        self.set("font-weight", 700)
    }
}
