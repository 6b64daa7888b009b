//! The roads, arrows, ladders and snakes that show where a token goes next.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};

use tiny_skia::PathBuilder;

use super::drawing::{Colour, Drawing, Frame, INK, Point, WHITE, lines, shade, tint, towards};
use super::icons::CHEERFUL;
use super::motif::{BAD, GOOD};
use crate::ids::SquareId;
use crate::picture::owner;
use crate::rules::{Route, Rules};

/// More jumps than this would hide the board, and are only written on their squares.
const MOST_JUMPS: usize = 30;

/// From one square to another, by their indices.
type Step = (usize, usize);

/// The ways between the cells of a grid.
pub(super) struct Ways<'a> {
    cells: &'a [Frame],
    /// Between cells that touch, and from the last square of a loop to its first.
    roads: Vec<Step>,
    /// All other steps.
    detours: Vec<Step>,
    jumps: Vec<Step>,
}

/// Where a square of a ring meets the middle of the board.
pub(super) struct Spot {
    pub(super) at: Point,
    pub(super) inwards: f32,
    pub(super) is_a_corner: bool,
}

/// Every step forwards that a token can take.
fn steps(rules: &Rules) -> BTreeSet<Step> {
    let pair = |from: SquareId, to: SquareId| (from.index(), to.index());
    let of_routes = rules.listed_routes().iter().flat_map(|it| it.squares.windows(2));
    match rules.paths() {
        Some(paths) => {
            let all = paths.junctions.iter_enumerated();
            all.flat_map(|(from, it)| it.next.iter().map(move |&to| pair(from, to))).collect()
        }
        None if rules.listed_routes().is_empty() => {
            let all = rules.squares.keys().filter(|&it| !rules.track.is_finish(it));
            all.map(|from| pair(from, rules.track.turned(from, 1))).collect()
        }
        None => of_routes.map(|it| pair(it[0], it[1])).collect(),
    }
}

fn angle([x, y]: Point, to: Point) -> f32 {
    (to[1] - y).atan2(to[0] - x)
}

fn distance([x, y]: Point, to: Point) -> f32 {
    (to[1] - y).hypot(to[0] - x)
}

/// The middle of the edge or the corner that two cells share, if they touch.
fn border(one: Frame, other: Frame) -> Option<Point> {
    let [left, right] = [one.x.max(other.x), (one.x + one.w).min(other.x + other.w)];
    let [top, bottom] = [one.y.max(other.y), (one.y + one.h).min(other.y + other.h)];
    (left < right + 0.01 && top < bottom + 0.01)
        .then_some([(left + right) / 2.0, (top + bottom) / 2.0])
}

impl<'a> Ways<'a> {
    pub(super) fn new(rules: &Rules, cells: &'a [Frame]) -> Self {
        let has_routes = !rules.listed_routes().is_empty();
        let has_places = has_routes || rules.squares.iter().any(|it| it.place.is_some());
        let is_a_road = |&(from, to): &Step| {
            let closes_the_loop = (from + 1, to) == (cells.len(), 0) && !has_places;
            border(cells[from], cells[to]).is_some() || closes_the_loop
        };
        let (roads, mut detours): (Vec<_>, Vec<_>) =
            steps(rules).into_iter().filter(|it| it.0 != it.1).partition(is_a_road);
        // A route's colour shows where its tokens enter.
        let enters = |route: &Route, (from, to): Step| {
            route.square(0).index() == from
                && owner(rules.listed_routes(), SquareId::new(to)).is_some()
        };
        detours.retain(|&step| !rules.listed_routes().iter().any(|route| enters(route, step)));
        // Nobody has to be shown the way to a finish that all share.
        let ends_there = |route: &Route, to: usize| route.square(route.last()).index() == to;
        detours.retain(|step| {
            !has_routes || !rules.listed_routes().iter().all(|it| ends_there(it, step.1))
        });
        let jumps = rules
            .squares
            .keys()
            .filter_map(|it| Some((it.index(), rules.destination(it)?.index())));
        let mut jumps = Vec::from_iter(jumps.filter(|it| it.0 != it.1));
        let named = rules.squares.iter().filter(|it| !it.name.is_empty()).count();
        // Snakes and ladders are for a board of bare numbers, where they hide nothing.
        if jumps.len() > MOST_JUMPS
            || 10 * named > cells.len()
            || !rules.groups.is_empty()
            || has_routes
        {
            jumps.clear();
        }
        Self { cells, roads, detours, jumps }
    }

    pub(super) fn has_detours(&self) -> bool {
        !self.detours.is_empty()
    }

    pub(super) fn has_jumps(&self) -> bool {
        !self.jumps.is_empty()
    }

    /// `rim` is the way round the squares, by which a loop comes back from its top row to its bottom one.
    pub(super) fn draw_roads(&self, drawing: &mut Drawing, rim: Frame, colour: Colour) {
        for &(from, to) in &self.roads {
            let (cell, start, end) =
                (self.cells[from], self.cells[from].centre(), self.cells[to].centre());
            let width = (0.25 * cell.w.min(cell.h)).min(21.0);
            if let Some(between) = border(cell, self.cells[to]) {
                drawing.stroke(lines([start, between, end]), colour, width);
                continue;
            }
            let side =
                if start[0] + end[0] < 2.0 * rim.centre()[0] { rim.x } else { rim.x + rim.w };
            let (bottom, width) = (rim.y + rim.h, width.min(rim.x));
            let way =
                [start, [start[0], rim.y], [side, rim.y], [side, bottom], [end[0], bottom], end];
            drawing.stroke(lines(way), colour, width);
            for part in [0.1, 0.5, 0.9] {
                drawing.pointer([side, rim.y + part * rim.h], FRAC_PI_2, 0.7 * width, WHITE);
            }
        }
    }

    /// All that lies over the squares, which stand so far apart.
    pub(super) fn draw_on_top(&self, drawing: &mut Drawing, gap: f32, colour: Colour) {
        for &(from, to) in &self.roads {
            let (cell, next) = (self.cells[from], self.cells[to]);
            if let Some(between) = border(cell, next) {
                drawing.pointer(
                    between,
                    angle(between, next.centre()),
                    (0.11 * cell.w.min(cell.h)).min(9.0),
                    colour,
                );
            }
        }
        // Each detour has a colour and a lane, and goes from the top of a square to the top of another.
        for (at, &(from, to)) in self.detours.iter().enumerate() {
            let (start, end, lane) =
                (self.cells[from], self.cells[to], 0.27 * gap * ((at % 3) as f32 - 1.0));
            let (out, back, colour) = (
                start.x + 0.75 * start.w,
                end.x + 0.25 * end.w,
                shade(CHEERFUL[(at + 2) % CHEERFUL.len()]),
            );
            let side = lane + if end.x > start.x { start.x + start.w } else { start.x };
            let mut way = vec![[out, start.y + gap / 2.0], [out, start.y + lane]];
            if (start.y - end.y).abs() > 0.01 {
                way.extend([[side, start.y + lane], [side, end.y + lane]]);
            }
            way.extend([[back, end.y + lane], [back, end.y + gap / 2.0]]);
            drawing.stroke(lines(way), colour, 0.18 * gap);
            drawing.fill(
                Frame::around([out, start.y + gap / 2.0], 0.45 * gap, 0.45 * gap).oval(),
                colour,
            );
            drawing.pointer([back, end.y + gap / 2.0], FRAC_PI_2, 0.55 * gap, colour);
        }
        self.jumps.iter().for_each(|&step| self.draw_jump(drawing, step));
    }

    /// One forwards is a ladder, and one backwards a snake.
    fn draw_jump(&self, drawing: &mut Drawing, (from, to): Step) {
        let unit = self.cells[from].w.min(self.cells[from].h);
        let [start, end] =
            [from, to].map(|it| towards(self.cells[it].centre(), FRAC_PI_2, 0.14 * unit));
        let (way, length) = (angle(start, end), distance(start, end));
        let at =
            |along: f32, aside: f32| towards(towards(start, way, along), way + FRAC_PI_2, aside);
        if to > from {
            let (half, colour, rungs) =
                (0.11 * unit, tint(shade(GOOD), 0.8), (length / (0.2 * unit)) as u16);
            let across = (0..rungs).map(|it| (f32::from(it) + 0.5) * length / f32::from(rungs));
            let rails = [-half, half].map(|aside| [at(0.0, aside), at(length, aside)]);
            for ends in
                rails.into_iter().chain(across.map(|along| [at(along, -half), at(along, half)]))
            {
                drawing.stroke(lines(ends), colour, 0.035 * unit);
            }
            return;
        }
        // The snake narrows from its head, where the token stands, to its tail.
        let waves = (length / (1.3 * unit)).round().max(1.0);
        let side = |way: f32| {
            (0..=80u8).map(move |step| {
                let part = f32::from(step) / 80.0;
                let girth = 0.075 * unit * (1.0 - part.powi(3)).max(0.08);
                at(part * length, 0.13 * unit * (TAU * waves * part).sin() + way * girth)
            })
        };
        let (skin, edge) = (tint(BAD, 0.62), (shade(BAD), 0.008 * unit));
        drawing.outlined(lines(side(1.0).chain(side(-1.0).rev())), skin, edge);
        drawing.outlined(Frame::around(start, 0.24 * unit, 0.24 * unit).oval(), skin, edge);
        for aside in [-0.05, 0.05] {
            drawing.fill(
                Frame::around(at(-0.03 * unit, aside * unit), 0.045 * unit, 0.045 * unit).oval(),
                INK,
            );
        }
    }
}

/// Pointers along the ring, a wall where it does not go on, and a road through the middle for each other step.
pub(super) fn draw_in_a_ring(
    drawing: &mut Drawing,
    rules: &Rules,
    (spots, squares): (&[Spot], &[Frame]),
    middle: Frame,
    colour: Colour,
) {
    let (all, unit) = (steps(rules), 0.016 * middle.w);
    for from in 0..spots.len() {
        let to = (from + 1) % spots.len();
        let Some(between) = border(squares[from], squares[to]) else { continue };
        let way = angle(between, squares[to].centre());
        let depth = distance(
            between,
            [
                between[0].clamp(middle.x, middle.x + middle.w),
                between[1].clamp(middle.y, middle.y + middle.h),
            ],
        );
        if !all.contains(&(from, to)) {
            let ends = [FRAC_PI_2, -FRAC_PI_2].map(|turn| towards(between, way + turn, depth));
            drawing.stroke(lines(ends), INK, 0.7 * unit);
        } else if distance(spots[from].at, spots[to].at) > 0.0 {
            let inside = towards(between, way + FRAC_PI_2, depth + 1.2 * unit);
            let is_clear =
                distance(inside, spots[from].at).min(distance(inside, spots[to].at)) > 2.0 * unit;
            if is_clear {
                drawing.pointer(inside, way, unit, tint(colour, 0.6));
            }
        }
    }
    for &(from, to) in all.iter().filter(|it| it.1 != (it.0 + 1) % spots.len()) {
        let (start, end) = (&spots[from], &spots[to]);
        let reach = (0.3 * distance(start.at, end.at)).clamp(6.0 * unit, 0.13 * middle.w);
        // Ways out and ways in keep to their own sides of a square.
        let [first, last] = [(start, 1.0), (end, -1.0)].map(|(spot, side)| {
            let aside = if spot.is_a_corner { 0.0 } else { side * 2.0 * unit };
            towards(towards(spot.at, spot.inwards - FRAC_PI_2, aside), spot.inwards, 2.0 * unit)
        });
        let [out, back] =
            [(first, start), (last, end)].map(|(at, spot)| towards(at, spot.inwards, reach));
        let mut path = PathBuilder::new();
        let root = towards(first, start.inwards, -2.0 * unit);
        path.move_to(root[0], root[1]);
        path.cubic_to(out[0], out[1], back[0], back[1], last[0], last[1]);
        drawing.stroke(path.finish(), colour, unit);
        drawing.fill(Frame::around(root, 2.2 * unit, 2.2 * unit).oval(), colour);
        drawing.pointer(last, end.inwards + TAU / 2.0, 2.6 * unit, colour);
    }
}
