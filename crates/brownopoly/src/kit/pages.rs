//! Lays pieces out on sheets of paper, with the marks to cut and join them by.

use tiny_skia::Transform;

use super::cards::Stack;
use super::drawing::{Drawing, Frame, HAIRLINE, INK, Point, WHITE, lines};

/// From the paper's edge to the pieces, at the sides and at the top and the bottom. Marks and the
/// footer stand in between, and leave the outer 7 mm that home printers may not reach.
const MARGINS: [f32; 2] = [10.0, 13.0];
const MARK: [f32; 2] = [0.5, 2.9];
const OVERLAP: f32 = 10.0;
const GAP: f32 = 3.0;

pub(super) struct Page {
    pub(super) drawing: Drawing,
    /// What its footer says of it.
    pub(super) label: String,
}

/// The width and the height of a sheet.
#[derive(Clone, Copy)]
pub(super) struct Sheets(pub(super) [f32; 2]);

/// Rows of pieces of one size, in the middle of a sheet.
struct Grid {
    counts: [usize; 2],
    /// With the bleed, and as they lie on the sheet.
    cell: [f32; 2],
    bleed: f32,
    degrees: f32,
}

impl Grid {
    fn frame(&self, sheets: Sheets) -> Frame {
        let [w, h] = [0, 1].map(|axis| self.counts[axis] as f32 * self.cell[axis]);
        Frame::around(Frame::of(sheets.0).centre(), w, h)
    }

    fn centre(&self, sheets: Sheets, at: usize) -> Point {
        let (all, [column, row]) = (self.frame(sheets), [at % self.counts[0], at / self.counts[0]]);
        [all.x + (column as f32 + 0.5) * self.cell[0], all.y + (row as f32 + 0.5) * self.cell[1]]
    }

    fn capacity(&self) -> usize {
        self.counts[0] * self.counts[1]
    }
}

impl Sheets {
    pub(super) fn area(self) -> Frame {
        let [w, h] = self.0;
        Frame::new(MARGINS[0], MARGINS[1], w - 2.0 * MARGINS[0], h - 2.0 * MARGINS[1])
    }

    pub(super) fn page(self, label: impl Into<String>) -> Page {
        Page { drawing: Drawing::new(self.0), label: label.into() }
    }

    /// Pieces lie on their sides if more of them fit so.
    fn grid(self, [w, h]: [f32; 2], bleed: f32) -> Grid {
        let area = self.area();
        let grid = |size: [f32; 2], degrees| {
            let cell = size.map(|side| side + 2.0 * bleed);
            Grid {
                counts: [(area.w / cell[0]) as usize, (area.h / cell[1]) as usize],
                cell,
                bleed,
                degrees,
            }
        };
        let (upright, turned) = (grid([w, h], 0.0), grid([h, w], 90.0));
        if turned.capacity() > upright.capacity() { turned } else { upright }
    }

    /// A sheet of pieces, with a mark at both ends of each cut.
    fn of_fronts<'a>(
        self,
        grid: &Grid,
        fronts: impl Iterator<Item = &'a Drawing>,
        label: String,
    ) -> Page {
        let (mut page, all) = (self.page(label), grid.frame(self));
        let mut cuts = Vec::new();
        for (at, front) in fronts.enumerate() {
            let centre = grid.centre(self, at);
            page.drawing.place_on(front, centre, grid.degrees);
            cuts.push(Frame::around(centre, grid.cell[0], grid.cell[1]).inset(grid.bleed));
        }
        for cut in cuts {
            // Scissors need a line to follow. A print shop cuts by the marks, and wants none.
            if grid.bleed == 0.0 {
                page.drawing.stroke(cut.square(), HAIRLINE, 0.1);
            }
            cut_marks(&mut page.drawing, cut, all);
        }
        page
    }

    /// How many pieces of this size a sheet takes.
    pub(super) fn capacity(self, size: [f32; 2]) -> usize {
        self.grid(size, 0.0).capacity()
    }

    pub(super) fn one_sided(self, pieces: &[&Drawing], label: &str) -> Vec<Page> {
        let Some(first) = pieces.first() else { return Vec::new() };
        let grid = self.grid(first.size, 0.0);
        pieces
            .chunks(grid.capacity())
            .map(|some| self.of_fronts(&grid, some.iter().copied(), label.to_owned()))
            .collect()
    }

    /// Fronts and backs in turn. The backs are mirrored, for a sheet that is flipped on its long edge.
    pub(super) fn two_sided(self, stacks: &[Stack], bleed: f32, what: &str) -> Vec<Page> {
        let cards = Vec::from_iter(stacks.iter().flat_map(|stack| &stack.cards));
        let Some(first) = cards.first() else { return Vec::new() };
        let (grid, mut pages) = (self.grid(first.front.size, bleed), Vec::new());
        for some in cards.chunks(grid.capacity()) {
            let label = format!("{what}: fronts. Print on both sides, and flip on the long edge");
            pages.push(self.of_fronts(&grid, some.iter().map(|it| &*it.front), label));
            let mut backs = self.page(format!("{what}: backs"));
            for (at, card) in some.iter().enumerate() {
                let [x, y] = grid.centre(self, at);
                backs.drawing.place_on(&card.back, [self.0[0] - x, y], -grid.degrees);
            }
            pages.push(backs);
        }
        pages
    }

    /// Pieces of any sizes, in rows.
    pub(super) fn loose(self, pieces: &[Drawing], label: &str) -> Vec<Page> {
        let (area, mut pages) = (self.area(), Vec::<Page>::new());
        let (mut x, mut y, mut height) = (area.w, area.h, 0.0f32);
        for piece in pieces {
            let [w, h] = piece.size;
            if x + w > area.w {
                (x, y, height) = (0.0, y + height, 0.0);
            }
            if y + h > area.h {
                pages.push(self.page(label));
                (x, y, height) = (0.0, 0.0, 0.0);
            }
            let page = pages.last_mut().expect("the first piece begins a page");
            page.drawing.place(piece, Transform::from_translate(area.x + x, area.y + y));
            (x, height) = (x + w + GAP, height.max(h + GAP));
        }
        pages
    }

    /// The board on as few sheets as can be. Each is laid over its neighbours to the left and above.
    pub(super) fn tiles(self, board: &Drawing) -> Vec<Page> {
        let area = self.area();
        let counts = |room: [f32; 2]| {
            [0, 1].map(|axis| {
                ((board.size[axis] - OVERLAP) / (room[axis] - OVERLAP)).ceil().max(1.0) as usize
            })
        };
        let (upright, turned) = (counts([area.w, area.h]), counts([area.h, area.w]));
        let is_turned = turned[0] * turned[1] < upright[0] * upright[1];
        let [columns, rows] = if is_turned { turned } else { upright };
        let step = [(0, columns), (1, rows)]
            .map(|(axis, count)| (board.size[axis] - OVERLAP) / count as f32);
        let tile = |at: usize| {
            let (column, row) = (at % columns, at / columns);
            let mut tile = Drawing::new(step.map(|it| it + OVERLAP));
            tile.place(
                board,
                Transform::from_translate(-step[0] * column as f32, -step[1] * row as f32),
            );
            let window = tile.frame();
            tile.keep_within(window);
            mask(&mut tile, window, self.0[1]);
            cut_marks(&mut tile, window, window);
            let [w, h] = tile.size;
            let (near, far) = (-1.7, 1.7);
            let across = [([step[0], near], 1.0), ([step[0], h + far], -1.0)]
                .into_iter()
                .filter(|_| column + 1 < columns);
            let down = [([near, step[1]], 0.0), ([w + far, step[1]], 2.0)]
                .into_iter()
                .filter(|_| row + 1 < rows);
            for (at, quarters) in across.chain(down) {
                tile.pointer(at, quarters * std::f32::consts::FRAC_PI_2, 2.0, INK);
            }
            let how = match at {
                0 if columns * rows == 1 => "",
                0 => ". The next sheets go on top of this, with their edges between the arrows",
                _ => {
                    ". Cut off its left and top margins, and glue it between its neighbours' arrows"
                }
            };
            let mut page = self.page(format!(
                "Board, row {} of {rows}, column {} of {columns}{how}",
                row + 1,
                column + 1
            ));
            page.drawing.place_on(&tile, area.centre(), if is_turned { -90.0 } else { 0.0 });
            page
        };
        (0..columns * rows).map(tile).collect()
    }
}

/// Whitens all that lies within some reach outside a window.
fn mask(drawing: &mut Drawing, window: Frame, reach: f32) {
    let mut all = window.inset(-reach);
    for side in [
        Frame { w: all.w, h: reach, ..all },
        Frame { w: reach, ..all },
        all.take_right(reach),
        window.inset(-reach).take_bottom(reach),
    ] {
        drawing.fill(side.square(), WHITE);
    }
}

/// Short lines outside `all`, in line with the edges of a piece.
fn cut_marks(drawing: &mut Drawing, piece: Frame, all: Frame) {
    for x in [piece.x, piece.x + piece.w] {
        for ends in [MARK.map(|far| [x, all.y - far]), MARK.map(|far| [x, all.y + all.h + far])] {
            drawing.stroke(lines(ends), INK, 0.15);
        }
    }
    for y in [piece.y, piece.y + piece.h] {
        for ends in [MARK.map(|far| [all.x - far, y]), MARK.map(|far| [all.x + all.w + far, y])] {
            drawing.stroke(lines(ends), INK, 0.15);
        }
    }
}
