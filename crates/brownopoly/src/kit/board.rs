//! The whole board: its squares, the ways between them, and its title.

use std::f32::consts::FRAC_PI_2;

use super::drawing::{Drawing, Frame, Point, WHITE, shade, tint};
use super::icons;
use super::links::{self, Spot};
use super::square::{Look, tile};
use super::typeset::{Setter, text};
use crate::picture::{Layout, Shape, Side, WIDTH};
use crate::rules::{Paths, Pictured, Rules};
use crate::text::capitalised;

/// The size of a card, as for poker.
pub(super) const CARD: [f32; 2] = [63.0, 88.0];

pub(super) struct Board {
    pub(super) drawing: Drawing,
    pub(super) squares: Vec<Frame>,
}

impl Board {
    /// The shorter side of its smallest square.
    pub(super) fn least_side(&self) -> f32 {
        self.squares.iter().map(|it| it.w.min(it.h)).fold(f32::MAX, f32::min)
    }

    pub(super) fn new(setter: &Setter, rules: &Rules, width: f32) -> Self {
        let (layout, theme) = (Layout::for_print(rules), icons::theme(rules));
        let is_ring = layout.shape == Shape::Ring;
        let edge = width * if is_ring { 0.012 } else { 0.04 };
        let heading = if is_ring { 0.0 } else { 0.1 * width };
        let scale = (width - 2.0 * edge) / WIDTH as f32;
        let mut drawing =
            Drawing::new([width, heading + 2.0 * edge + scale * layout.height as f32]);
        drawing.fill(drawing.frame().square(), if is_ring { theme } else { tint(theme, 0.16) });
        let squares = Vec::from_iter(layout.cells.iter().map(|cell| {
            let [x, y, w, h] = cell.frame.map(|it| scale * it as f32);
            Frame::new(edge + x, heading + edge + y, w, h)
        }));
        let mut board = Self { drawing, squares };
        if is_ring {
            board.ring(setter, rules, &layout);
        } else {
            let strip = Frame::new(0.0, 0.0, width, heading);
            board.heading(setter, rules, strip);
            board.grid(
                setter,
                rules,
                (Frame { y: heading, h: board.drawing.size[1] - heading, ..strip })
                    .inset(edge / 2.0),
            );
        }
        board
    }

    fn heading(&mut self, setter: &Setter, rules: &Rules, strip: Frame) {
        self.drawing.fill(strip.square(), icons::theme(rules));
        let mut room = strip.inset(0.12 * strip.h);
        if let Some(image) = rules.image(Pictured::Board) {
            let [wide, high] = image.pixels.map(|side| side as f32);
            self.drawing.picture(image, room.take_left((room.h * wide / high).min(0.35 * room.w)));
            room.take_left(0.12 * strip.h);
        }
        let aim = room.take_bottom(0.28 * room.h);
        setter.write(&mut self.drawing, text(rules.name(), room.h).bold().colour(WHITE), room);
        self.aim(setter, rules, aim, WHITE);
    }

    /// How to win, if that is short enough for the board.
    fn aim(&mut self, setter: &Setter, rules: &Rules, frame: Frame, colour: u32) {
        let size = 0.013 * self.drawing.size[0];
        let aim =
            setter.fitted(text(capitalised(&rules.ending_in_words()), size).colour(colour), frame);
        if aim.size() >= 2.5
            && (rules.has_bankruptcies()
                || rules.allows_ties()
                || rules.goal.is_a_place()
                || rules.has_own_goal())
        {
            setter.draw(&mut self.drawing, &aim, frame);
        }
    }

    /// Squares that stand apart, joined by roads. `rim` is where a road can go round them all.
    fn grid(&mut self, setter: &Setter, rules: &Rules, rim: Frame) {
        let cells = self.squares.clone();
        let (ways, theme) = (links::Ways::new(rules, &cells), icons::theme(rules));
        // Detours run in the gaps, which then have to be wider.
        let gap = (0.085 * self.least_side()).min(7.0) * if ways.has_detours() { 2.4 } else { 1.0 };
        self.squares.iter_mut().for_each(|frame| *frame = frame.inset(gap / 2.0));
        let has_crossings = ways.has_jumps();
        let tiles = Vec::from_iter(rules.squares.keys().zip(&self.squares).map(|(id, frame)| {
            tile(
                setter,
                rules,
                id,
                Look { size: [frame.w, frame.h], is_loose: true, has_crossings },
            )
        }));
        ways.draw_roads(&mut self.drawing, rim, tint(shade(theme), 0.45));
        for (tile, frame) in tiles.iter().zip(&self.squares) {
            self.drawing.place_on(&tile.ground, frame.centre(), 0.0);
        }
        ways.draw_on_top(&mut self.drawing, gap, shade(theme));
        for (tile, frame) in tiles.iter().zip(&self.squares) {
            self.drawing.place_on(&tile.lettering, frame.centre(), 0.0);
        }
    }

    /// Squares that face the players round the table.
    fn ring(&mut self, setter: &Setter, rules: &Rules, layout: &Layout) {
        let (theme, corner) = (icons::theme(rules), self.squares[0]);
        let middle = self.drawing.frame().inset(self.drawing.size[0] - corner.x);
        self.drawing.fill(middle.square(), tint(theme, 0.14));
        let is_corner = |frame: Frame| {
            let [x, y] = frame.centre();
            !(middle.x..middle.x + middle.w).contains(&x)
                && !(middle.y..middle.y + middle.h).contains(&y)
        };
        let mut spots = Vec::new();
        for (id, &frame) in rules.squares.keys().zip(&self.squares) {
            // A corner faces the same way as the side that it begins.
            let turns: u8 = match layout.cells[id.index() + usize::from(is_corner(frame))].inner {
                Side::Top => 0,
                Side::Right => 1,
                Side::Bottom => 2,
                Side::Left => 3,
            };
            let size =
                if turns.is_multiple_of(2) { [frame.w, frame.h] } else { [frame.h, frame.w] };
            let tile =
                tile(setter, rules, id, Look { size, is_loose: false, has_crossings: false });
            for layer in [&tile.ground, &tile.lettering] {
                self.drawing.place_on(layer, frame.centre(), 90.0 * f32::from(turns));
            }
            let [x, y] = frame.centre();
            let at: Point =
                [x.clamp(middle.x, middle.x + middle.w), y.clamp(middle.y, middle.y + middle.h)];
            let slant = if is_corner(frame) { 0.5 } else { 0.0 };
            spots.push(Spot {
                at,
                is_a_corner: is_corner(frame),
                inwards: (f32::from(turns) - 1.0 - slant) * FRAC_PI_2,
            });
        }
        links::draw_in_a_ring(
            &mut self.drawing,
            rules,
            (&spots, &self.squares),
            middle,
            shade(theme),
        );
        // The roads of forks keep near the squares.
        let margin = if rules.paths().is_some_and(Paths::has_forks) { 0.24 } else { 0.15 };
        self.middle(setter, rules, middle.inset(margin * middle.w));
    }

    fn middle(&mut self, setter: &Setter, rules: &Rules, mut room: Frame) {
        let theme = icons::theme(rules);
        let (decks, [wide, high]) =
            (Vec::from_iter(rules.decks_in_use()), CARD.map(|side| side + 4.0));
        if !decks.is_empty() && decks.len() as f32 * (wide + 4.0) <= room.w && room.h >= 2.0 * high
        {
            let mut row = room.take_bottom(high);
            let each = row.w / decks.len() as f32;
            for deck in decks {
                let ((icon, colour), slot) = (
                    icons::of_deck(rules, deck),
                    Frame::around(row.take_left(each).centre(), wide, high),
                );
                self.drawing.fill(slot.rounded(4.0), tint(colour, 0.18));
                self.drawing.dashes(slot.rounded(4.0), shade(colour), 0.7);
                let mut inner = slot.inset(7.0);
                setter.icon(
                    &mut self.drawing,
                    icon,
                    inner.take_top(44.0).inset(8.0),
                    shade(colour),
                );
                let name =
                    text(capitalised(&rules.decks[deck].title()), 7.0).bold().colour(shade(colour));
                setter.write(&mut self.drawing, name, inner);
            }
            room.take_bottom(0.05 * room.h);
        }
        let height = (0.3 * room.w)
            .min(room.h * if rules.image(Pictured::Board).is_some() { 0.35 } else { 0.75 });
        if let Some(image) = rules.image(Pictured::Board) {
            self.drawing.picture(image, room.take_top(room.h - 1.08 * height));
        }
        let plate = Frame::around(room.centre(), room.w, height);
        self.drawing.fill(plate.rounded(0.14 * height), theme);
        self.drawing.stroke(
            plate.inset(0.05 * height).rounded(0.1 * height),
            WHITE,
            0.012 * height,
        );
        let mut words = plate.inset(0.12 * height);
        let aim = words.take_bottom(0.27 * words.h);
        setter.write(
            &mut self.drawing,
            text(rules.name(), 0.7 * words.h).bold().colour(WHITE),
            words,
        );
        self.aim(setter, rules, aim, WHITE);
    }
}
