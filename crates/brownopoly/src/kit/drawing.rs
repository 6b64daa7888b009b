//! Shapes, text and pictures on a flat piece of paper. Lengths are millimetres, from the top left.

use std::rc::Rc;
use std::sync::Arc;

use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::fonts::Run;
use crate::rules::Image;

/// As 0xRRGGBB.
pub(super) type Colour = u32;
pub(super) type Point = [f32; 2];

/// The length of a dash and of a gap, in widths of the line.
pub(super) const DASH: f32 = 3.0;
pub(super) const INK: Colour = 0x22252b;
pub(super) const FAINT: Colour = 0x666a72;
pub(super) const HAIRLINE: Colour = 0xa9acb2;
pub(super) const WHITE: Colour = 0xffffff;

/// So much of one colour, and the rest of another.
pub(super) fn mixed(colour: Colour, share: f32, rest: Colour) -> Colour {
    let (own, other) = (colour.to_be_bytes(), rest.to_be_bytes());
    let part = |at: usize| f32::from(own[at]) * share + f32::from(other[at]) * (1.0 - share);
    u32::from_be_bytes(std::array::from_fn(|at| part(at).round() as u8))
}

pub(super) fn tint(colour: Colour, share: f32) -> Colour {
    mixed(colour, share, WHITE)
}

/// A darker colour, which reads well on a tint of the same.
pub(super) fn shade(colour: Colour) -> Colour {
    mixed(colour, if crate::picture::ink_on(colour) == WHITE { 0.85 } else { 0.55 }, INK)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) w: f32,
    pub(super) h: f32,
}

impl Frame {
    pub(super) fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub(super) fn of([w, h]: [f32; 2]) -> Self {
        Self::new(0.0, 0.0, w, h)
    }

    pub(super) fn around([x, y]: Point, w: f32, h: f32) -> Self {
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }

    pub(super) fn centre(self) -> Point {
        [self.x + self.w / 2.0, self.y + self.h / 2.0]
    }

    pub(super) fn inset(self, by: f32) -> Self {
        Self::around(self.centre(), self.w - 2.0 * by, self.h - 2.0 * by)
    }

    /// The largest frame of these proportions in its middle.
    pub(super) fn fitting(self, [w, h]: [f32; 2]) -> Self {
        let scale = (self.w / w).min(self.h / h);
        Self::around(self.centre(), w * scale, h * scale)
    }

    /// Cuts a strip off, and gives it.
    pub(super) fn take_top(&mut self, h: f32) -> Self {
        (self.y, self.h) = (self.y + h, self.h - h);
        Self { y: self.y - h, h, ..*self }
    }

    pub(super) fn take_bottom(&mut self, h: f32) -> Self {
        self.h -= h;
        Self { y: self.y + self.h, h, ..*self }
    }

    pub(super) fn take_left(&mut self, w: f32) -> Self {
        (self.x, self.w) = (self.x + w, self.w - w);
        Self { x: self.x - w, w, ..*self }
    }

    pub(super) fn take_right(&mut self, w: f32) -> Self {
        self.w -= w;
        Self { x: self.x + self.w, w, ..*self }
    }

    fn rect(self) -> Option<Rect> {
        Rect::from_xywh(self.x, self.y, self.w, self.h)
    }

    /// Its outline, with corners of this radius.
    pub(super) fn rounded(self, radius: f32) -> Option<Path> {
        let Self { x, y, w, h } = self;
        let r = radius.min(w / 2.0).min(h / 2.0);
        if r <= 0.0 {
            return Some(PathBuilder::from_rect(self.rect()?));
        }
        // How far a curve's handles stand from the corner, if it is to pass for a quarter circle.
        let (k, right, bottom) = (0.4477 * r, x + w, y + h);
        let mut path = PathBuilder::new();
        path.move_to(x + r, y);
        path.line_to(right - r, y);
        path.cubic_to(right - k, y, right, y + k, right, y + r);
        path.line_to(right, bottom - r);
        path.cubic_to(right, bottom - k, right - k, bottom, right - r, bottom);
        path.line_to(x + r, bottom);
        path.cubic_to(x + k, bottom, x, bottom - k, x, bottom - r);
        path.line_to(x, y + r);
        path.cubic_to(x, y + k, x + k, y, x + r, y);
        path.close();
        path.finish()
    }

    pub(super) fn square(self) -> Option<Path> {
        self.rounded(0.0)
    }

    pub(super) fn oval(self) -> Option<Path> {
        PathBuilder::from_oval(self.rect()?)
    }
}

/// Straight lines from each point to the next.
pub(super) fn lines(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let (mut points, mut path) = (points.into_iter(), PathBuilder::new());
    let [x, y] = points.next()?;
    path.move_to(x, y);
    points.for_each(|[x, y]| path.line_to(x, y));
    path.finish()
}

/// The point so far from another, at an angle that runs clockwise from the right.
pub(super) fn towards([x, y]: Point, angle: f32, far: f32) -> Point {
    [x + far * angle.cos(), y + far * angle.sin()]
}

pub(super) enum Mark {
    Fill(Path, Colour),
    Stroke {
        path: Path,
        colour: Colour,
        width: f32,
        is_dashed: bool,
    },
    /// It starts at the origin, on the baseline, and is one unit high.
    Text(Rc<Run>, Colour),
    /// It fills the square of one unit.
    Picture(Arc<Image>),
}

#[derive(Clone)]
pub(super) struct Drawing {
    pub(super) size: [f32; 2],
    /// From the back to the front.
    pub(super) marks: Vec<(Rc<Mark>, Transform)>,
}

impl Drawing {
    pub(super) fn new(size: [f32; 2]) -> Self {
        Self { size, marks: Vec::new() }
    }

    pub(super) fn frame(&self) -> Frame {
        Frame::of(self.size)
    }

    pub(super) fn add(&mut self, mark: Mark, transform: Transform) {
        self.marks.push((mark.into(), transform));
    }

    pub(super) fn fill(&mut self, path: Option<Path>, colour: Colour) {
        path.into_iter().for_each(|path| self.add(Mark::Fill(path, colour), Transform::identity()));
    }

    pub(super) fn stroke(&mut self, path: Option<Path>, colour: Colour, width: f32) {
        let mark = |path| Mark::Stroke { path, colour, width, is_dashed: false };
        path.into_iter().for_each(|path| self.add(mark(path), Transform::identity()));
    }

    pub(super) fn dashes(&mut self, path: Option<Path>, colour: Colour, width: f32) {
        let mark = |path| Mark::Stroke { path, colour, width, is_dashed: true };
        path.into_iter().for_each(|path| self.add(mark(path), Transform::identity()));
    }

    pub(super) fn outlined(
        &mut self,
        path: Option<Path>,
        fill: Colour,
        (edge, width): (Colour, f32),
    ) {
        self.fill(path.clone(), fill);
        self.stroke(path, edge, width);
    }

    /// The head of an arrow, around a point.
    pub(super) fn pointer(&mut self, at: Point, angle: f32, size: f32, colour: Colour) {
        let corner =
            |turn: f32| towards(at, angle + turn, size * if turn == 0.0 { 0.6 } else { 0.7 });
        self.fill(lines([0.0, 2.2, -2.2].map(corner)), colour);
    }

    /// The whole picture, as large as the frame allows.
    pub(super) fn picture(&mut self, image: &Arc<Image>, frame: Frame) {
        let Frame { x, y, w, h } = frame.fitting(image.pixels.map(|side| side as f32));
        self.add(Mark::Picture(image.clone()), Transform::from_row(w, 0.0, 0.0, h, x, y));
    }

    /// The way to put this drawing's centre on a point, turned clockwise by so many degrees.
    pub(super) fn centred_on(&self, [x, y]: Point, degrees: f32) -> Transform {
        let (sin, cos) = degrees.to_radians().sin_cos();
        // Right angles have to be exact, or readers of the PDF take the text for slanted.
        let [sin, cos] = [sin, cos].map(|it| (it * 1e6).round() / 1e6);
        Transform::from_row(cos, sin, -sin, cos, x, y)
            .pre_translate(-self.size[0] / 2.0, -self.size[1] / 2.0)
    }

    pub(super) fn place(&mut self, other: &Self, transform: Transform) {
        let moved =
            other.marks.iter().map(|(mark, own)| (mark.clone(), transform.pre_concat(*own)));
        self.marks.extend(moved);
    }

    pub(super) fn place_on(&mut self, other: &Self, centre: Point, degrees: f32) {
        self.place(other, other.centred_on(centre, degrees));
    }

    /// Leaves out all that cannot be seen in a window.
    pub(super) fn keep_within(&mut self, window: Frame) {
        let Some(window) = window.rect() else { return };
        self.marks.retain(|(mark, transform)| {
            let bounds = match &**mark {
                Mark::Fill(path, _) => Some(path.bounds()),
                Mark::Stroke { path, width, .. } => path.bounds().outset(*width, *width),
                Mark::Text(run, _) => Rect::from_xywh(0.0, -1.0, run.width.max(0.01), 1.3),
                Mark::Picture(_) => Rect::from_xywh(0.0, 0.0, 1.0, 1.0),
            };
            bounds.and_then(|it| it.transform(*transform)?.intersect(&window)).is_some()
        });
    }
}
