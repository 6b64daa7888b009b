//! The heat map as SVG.

use super::element::{Element, element, label, line, rect, svg};
use super::fit::{shortened, width};
use super::heat_map::HeatMap;
use super::layout::{Cell, DEPTH, Layout, STRIP, STRIP_MARGIN, Shape, Side, WIDTH};
use super::lettering::lettering;
use super::scale::ink_on;
use super::style::Style;
use crate::ids::SquareId;
use crate::landing::ranking;
use crate::rules::{Image, Pictured};
use crate::text::{grouped, printable};

const MARGIN: f64 = 12.0;
const BAND: f64 = 12.0;
/// The room for the game's picture above a board that has no middle.
const LOGO: [f64; 2] = [84.0, 56.0];
/// The room round a ring for its squares' numbers.
const NUMBER_MARGIN: f64 = 26.0;

impl HeatMap<'_> {
    /// A whole SVG file.
    pub fn to_svg(&self) -> String {
        format!("{}\n", self.drawing(true))
    }

    /// The picture for a page that has a title already.
    pub(crate) fn to_element(&self) -> Element {
        self.drawing(false)
    }

    fn drawing(&self, stands_alone: bool) -> Element {
        let layout = Layout::of(self.rules);
        let numbers = if layout.shape == Shape::Ring { NUMBER_MARGIN } else { 0.0 };
        let left = MARGIN + numbers;
        let has_heading = stands_alone || self.rules.image(Pictured::Board).is_some();
        let top = left + if has_heading { 56.0 } else { 0.0 };
        let (key, bottom) = self.key(layout.height + numbers, &layout);
        let players = self.pieces.as_ref().map(|pieces| pieces.key(bottom + 14.0, WIDTH));
        let bottom = players.as_ref().map_or(bottom, |&(_, end)| end);
        let size = [WIDTH + 2.0 * left, top + bottom];
        let mut picture =
            svg(size[0], size[1], &format!("{}: {}", self.rules.name(), self.caption))
                .class("board");
        if stands_alone {
            let title = shortened(&printable(self.rules.name()), WIDTH / 36.0, width);
            picture = picture
                .at(["width", "height"], size)
                .child(rect([0.0, 0.0, size[0], size[1]]).style(Style::Paper))
                .child(label(left, 46.0, 32.0, "start", title).style(Style::Ink).bold());
        }
        let cells = self.cells(&layout).map(|cell| self.cell(&layout, cell));
        let with_lettering =
            |(cell, lettering): (Element, Option<Element>)| cell.children(lettering);
        let body = element("g").set("transform", format!("translate({left} {top})"));
        let body = body.children(self.rules.image(Pictured::Board).map(|image| {
            let middle = [DEPTH, DEPTH, WIDTH - 2.0 * DEPTH, layout.height - 2.0 * DEPTH];
            match layout.shape {
                Shape::Ring if middle[3] > DEPTH => picture_in(middle, image).set("opacity", 0.25),
                _ => picture_in([WIDTH - LOGO[0], -top + 4.0, LOGO[0], LOGO[1]], image),
            }
        }));
        let body = match layout.shape {
            Shape::Ring => {
                let numbers = (0..layout.cells.len()).map(|square| number(&layout, square));
                body.children(cells.map(with_lettering))
                    .children(numbers)
                    .children(self.leaders(layout.height))
            }
            Shape::Grid => {
                // Jumps pass over the squares but under their lettering.
                let (cells, lettering): (Vec<_>, Vec<_>) = cells.unzip();
                let arrows = (0..layout.cells.len()).filter_map(|from| self.arrow(&layout, from));
                body.children(cells)
                    .children(arrows)
                    .child(element("g").class("over").children(lettering.into_iter().flatten()))
            }
            Shape::Strip => {
                let starts = self.cells(&layout).step_by(STRIP.0).map(|(square, cell, _)| {
                    let (y, start) = (cell.frame[1] + 22.0, grouped(square as u64));
                    label(STRIP_MARGIN - 10.0, y, 22.0, "end", start).style(Style::Faint)
                });
                body.children(cells.map(with_lettering)).children(starts)
            }
        };
        let pieces = self.pieces.iter().filter(|_| layout.shape != Shape::Strip).flat_map(|it| {
            self.cells(&layout).map(|(square, cell, _)| it.on_square(square, cell.frame))
        });
        picture.child(body.children(pieces).child(key).children(players.map(|(lines, _)| lines)))
    }

    /// A square, and its lettering if it has room for any.
    fn cell(
        &self,
        layout: &Layout,
        (square, cell, value): (usize, &Cell, f64),
    ) -> (Element, Option<Element>) {
        let colour = self.scale.colour(self.scale.step(value));
        let place = match layout.per_cell {
            1 => self.rules.label(SquareId::new(square)),
            more => format!(
                "squares {square} to {}, on average",
                (square + more).min(self.values.len()) - 1
            ),
        };
        let figure = match self.details.get(square) {
            Some(detail) => format!("{detail}, {value:+.1} times the usual chance error"),
            None if value > 0.0 => format!("{:.4}%, or once in {:.1}", 100.0 * value, 1.0 / value),
            None => "never".to_owned(),
        };
        let of_owner = || self.pieces.as_ref().and_then(|pieces| pieces.note(square));
        let note = match layout.per_cell {
            1 => of_owner().unwrap_or_else(|| self.note(square)),
            _ => String::new(),
        };
        let jump = self.jump_from(square).filter(|_| layout.per_cell == 1);
        let does = match jump {
            Some(to) if note == format!("to {to}") => {
                format!(", leads to {}", self.rules.label(SquareId::new(to)))
            }
            _ if note.is_empty() => String::new(),
            _ => format!(" ({note})"),
        };
        let group = element("g")
            .class("square")
            // A long strip is one stop for Tab, and the arrow keys do the rest.
            .set("tabindex", if layout.shape == Shape::Strip && square > 0 { -1 } else { 0 })
            .child(element("title").text(format!("{place}: {figure}{does}")))
            .child(rect(cell.frame).style(Style::Tile).fill(colour));
        if layout.shape == Shape::Strip {
            return (group, None);
        }
        let [x, y, w, h] = cell.frame;
        let (band, room) = match cell.inner {
            Side::Top => ([x, y, w, BAND], [x, y + BAND, w, h - BAND]),
            Side::Bottom => ([x, y + h - BAND, w, BAND], [x, y, w, h - BAND]),
            Side::Left => ([x, y, BAND, h], [x + BAND, y, w - BAND, h]),
            Side::Right => ([x + w - BAND, y, BAND, h], [x, y, w - BAND, h]),
        };
        let band = self.bands[square].map(|colour| rect(band).style(Style::Band).fill(colour));
        let room = if band.is_some() || layout.shape == Shape::Ring { room } else { cell.frame };
        let image = self.rules.image(Pictured::Square(SquareId::new(square)));
        let [x, y, w, h] = room;
        let (image, room) = match image {
            None => (None, room),
            Some(image) if w > 1.3 * h => {
                let side = 0.3 * w;
                (
                    Some(picture_in([x + 2.0, y + 2.0, side, h - 4.0], image)),
                    [x + side, y, w - side, h],
                )
            }
            Some(image) => {
                let side = 0.3 * h;
                (
                    Some(picture_in([x + 2.0, y + 2.0, w - 4.0, side], image)),
                    [x, y + side, w, h - side],
                )
            }
        };
        let mut name = self.name(square);
        let is_grid = layout.shape == Shape::Grid;
        if is_grid {
            name = format!("{square} {name}").trim_end().to_owned();
        }
        let backing = is_grid.then_some(colour);
        let lettering = lettering(room, [&name, &note, &self.scale.label(value)], backing);
        (group.children(band).children(image), Some(lettering.fill(ink_on(colour))))
    }

    /// The likeliest squares as bars, in the middle of a ring that has room for them.
    fn leaders(&self, height: f64) -> Option<Element> {
        let rows = (((height - 2.0 * DEPTH - 110.0) / 62.0) as usize).min(6);
        let left = DEPTH + 72.0;
        let room = WIDTH - 2.0 * DEPTH - 144.0;
        let sizes: Vec<f64> = self.values.iter().map(|value| value.abs()).collect();
        let order = ranking(&sizes);
        let top = height / 2.0 - 31.0 * rows as f64 + 24.0;
        let bars = (0..).zip(order.iter().take(rows)).map(|(row, &square)| {
            let y = top + 62.0 * f64::from(row);
            let value = self.values[square];
            let name =
                shortened(&self.rules.label(SquareId::new(square)), (room - 130.0) / 24.0, width);
            let bar =
                rect([left, y + 32.0, room * sizes[square] / sizes[order[0]].max(1e-300), 10.0]);
            let figure = label(left + room, y + 22.0, 24.0, "end", self.scale.label(value));
            element("g")
                .child(label(left, y + 22.0, 24.0, "start", name).style(Style::Ink))
                .child(figure.style(Style::Ink).bold())
                .child(bar.style(Style::Accent))
        });
        let title = if self.scale.is_shares { "MOST OFTEN" } else { "FURTHEST OFF" };
        let title = label(left, top - 24.0, 21.0, "start", title).style(Style::Faint);
        (rows > 1).then(|| element("g").child(title.set("letter-spacing", 2.5)).children(bars))
    }

    /// A jump, between the free corners of two cells: solid upwards, dashed downwards.
    fn arrow(&self, layout: &Layout, from: usize) -> Option<Element> {
        let to = self.jump_from(from)?;
        let anchor = |square: usize| {
            let [x, y, w, h] = layout.cells[square].frame;
            (x + 0.84 * w, y + 0.28 * h)
        };
        let (x1, y1) = anchor(from);
        let (x2, y2) = anchor(to);
        let angle = (y2 - y1).atan2(x2 - x1).to_degrees();
        let head = format!("translate({x2:.1} {y2:.1}) rotate({angle:.1})");
        let shaft = line([x1, y1, x2, y2]);
        let arrow = element("g")
            .style(if to > from { Style::JumpForwards } else { Style::JumpBack })
            .child(shaft.clone().style(Style::Halo))
            .child(shaft.set_if(to <= from, "stroke-dasharray", "7 5"))
            .child(element("circle").at(["cx", "cy", "r"], [x1, y1, 5.0]))
            .child(element("path").set("d", "M4 0L-13 7L-13 -7Z").set("transform", head));
        Some(arrow)
    }
}

/// A square's number, outside the ring.
fn number(layout: &Layout, square: usize) -> Element {
    let [x, y, w, h] = layout.cells[square].frame;
    let text = square.to_string();
    let is_on_top = y == 0.0;
    let label = if is_on_top || y + h >= layout.height {
        let size = ((w - 3.0) / width(&text)).min(16.0);
        let base = if is_on_top { -7.0 } else { y + h + 4.0 + size };
        label(x + w / 2.0, base, size, "middle", text)
    } else {
        let size = (0.8 * h).min(16.0);
        let base = y + h / 2.0 + 0.35 * size;
        if x == 0.0 {
            label(-5.0, base, size, "end", text)
        } else {
            label(x + w + 5.0, base, size, "start", text)
        }
    };
    label.style(Style::Faint)
}

/// A designer's picture, as large as a frame allows.
fn picture_in(frame: [f64; 4], image: &Image) -> Element {
    element("image").at(["x", "y", "width", "height"], frame).set("href", &image.small)
}
