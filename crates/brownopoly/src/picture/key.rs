//! What stands under a heat map: the scale of its colours, and the key to the groups.

use super::element::{Element, element, label, rect};
use super::fit::{shortened, width};
use super::heat_map::HeatMap;
use super::layout::{Layout, Shape, WIDTH};
use super::scale::{NEVER, STEPS};
use super::style::Style;
use crate::text::printable;

const SCALE_HEIGHT: f64 = 130.0;
const SWATCH: f64 = 108.0;
const ROW_HEIGHT: f64 = 34.0;
const TEXT: f64 = 20.0;
/// Beyond so many groups, colours no longer tell them apart.
pub(super) const MAX_GROUPS: usize = 30;

impl HeatMap<'_> {
    /// The scale and the key, drawn from `top` downwards, and where they end.
    pub(super) fn key(&self, top: f64, layout: &Layout) -> (Element, f64) {
        let mut key = self.colour_scale(top + 58.0, layout.per_cell);
        let most_groups = if layout.shape == Shape::Strip { 0 } else { MAX_GROUPS };
        let mut bottom = top + SCALE_HEIGHT;
        let mut left = WIDTH;
        for (name, colour) in self.groups().take(most_groups) {
            let name = shortened(&printable(name), WIDTH / 3.0 / TEXT, width);
            let room = 28.0 + width(&name) * TEXT + 24.0;
            if left + room > WIDTH {
                left = 0.0;
                bottom += ROW_HEIGHT;
            }
            let base = bottom - 14.0;
            key = key
                .child(rect([left, base - 17.0, 20.0, 20.0]).style(Style::Band).fill(colour))
                .child(label(left + 28.0, base, TEXT, "start", name).style(Style::Ink));
            left += room;
        }
        (key, bottom)
    }

    fn colour_scale(&self, top: f64, squares_per_cell: usize) -> Element {
        let swatch =
            |x: f64, colour: u32| rect([x, top, SWATCH, 20.0]).style(Style::Tile).fill(colour);
        let under = |x: f64, text: &str| {
            label(x, top + 48.0, (100.0 / width(text)).min(22.0), "middle", text)
                .style(Style::Faint)
        };
        let swatches =
            (0..STEPS).map(|step| swatch(step as f64 * SWATCH, self.scale.colour(Some(step))));
        let cuts = (1..)
            .zip(self.scale.cuts)
            .map(|(step, cut)| under(f64::from(step) * SWATCH, &self.scale.cut_label(cut)));
        let mut caption = self.caption.clone();
        if squares_per_cell > 1 {
            caption += &format!(", {squares_per_cell} to a cell");
        }
        let scale = element("g")
            .child(label(0.0, top - 16.0, 24.0, "start", caption).style(Style::Ink))
            .children(swatches)
            .children(cuts);
        if self.has_unvisited_square() {
            scale.child(swatch(WIDTH - SWATCH, NEVER)).child(under(WIDTH - SWATCH / 2.0, "never"))
        } else {
            scale
        }
    }
}
