//! Where each square of a board goes in a picture.

use super::places::places;
use crate::rules::Rules;

/// The width of every board picture.
pub(crate) const WIDTH: f64 = 960.0;
/// How far a ring's squares reach in from its edge.
pub(super) const DEPTH: f64 = 128.0;
const MAX_IN_RING: usize = 160;
/// On a table, a longer ring would leave no room for a token on a square.
const MAX_IN_PRINTED_RING: usize = 64;
const MAX_IN_GRID: usize = 401;
/// A strip has rows of so many cells, and at most so many rows.
pub(super) const STRIP: (usize, usize) = (50, 40);
pub(super) const STRIP_MARGIN: f64 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Ring,
    Grid,
    Strip,
}

/// The side of a cell that faces the middle of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

pub(crate) struct Cell {
    /// Left, top, width and height.
    pub(crate) frame: [f64; 4],
    pub(crate) inner: Side,
}

pub(crate) struct Layout {
    pub(crate) shape: Shape,
    pub(crate) cells: Vec<Cell>,
    pub(crate) height: f64,
    /// Squares in each cell, which is more than one only in a very long strip.
    pub(super) per_cell: usize,
}

impl Cell {
    /// A cell that has its band of colour at the top.
    fn upright(frame: [f64; 4]) -> Self {
        Self { frame, inner: Side::Top }
    }
}

impl Layout {
    pub(super) fn of(rules: &Rules) -> Self {
        let (track, size) = (rules.track, rules.size());
        let places = (size <= MAX_IN_GRID).then(|| places(rules)).flatten();
        let (shape, per_cell) = match size {
            _ if places.is_some() => (Shape::Grid, 1),
            ..=MAX_IN_GRID if !track.is_loop() => (Shape::Grid, 1),
            ..=MAX_IN_RING => (Shape::Ring, 1),
            _ => (Shape::Strip, size.div_ceil(STRIP.0 * STRIP.1)),
        };
        let cells = match shape {
            Shape::Ring if size < 8 => small_ring(size),
            Shape::Ring => ring(size, DEPTH, 110.0),
            Shape::Grid => places.map_or_else(|| grid(size), |places| placed(&places)),
            Shape::Strip => strip(size.div_ceil(per_cell)),
        };
        Self::of_cells(shape, cells, per_cell)
    }

    /// For a board on a table, on which every square needs room for tokens.
    pub(crate) fn for_print(rules: &Rules) -> Self {
        let size = rules.size();
        match places(rules) {
            Some(places) => Self::of_cells(Shape::Grid, placed(&places), 1),
            None if rules.track.is_loop() && (8..=MAX_IN_PRINTED_RING).contains(&size) => {
                // Squares are deeper than wide, unless they are few and large.
                let side = (size - 4).div_ceil(4) as f64;
                let depth = (WIDTH / (side / 1.6 + 2.0)).min(170.0).max(WIDTH / (side + 2.0));
                Self::of_cells(Shape::Ring, ring(size, depth, WIDTH), 1)
            }
            None => Self::of_cells(Shape::Grid, grid(size), 1),
        }
    }

    fn of_cells(shape: Shape, cells: Vec<Cell>, per_cell: usize) -> Self {
        let height = cells.iter().map(|cell| cell.frame[1] + cell.frame[3]).fold(0.0, f64::max);
        Self { shape, cells, height, per_cell }
    }
}

/// Clockwise from the bottom right corner, as on the classic board.
fn ring(size: usize, depth: f64, tallest: f64) -> Vec<Cell> {
    let counts = [0, 2, 1, 3].map(|turn| (size - 4 + 3 - turn) / 4);
    let across = WIDTH - 2.0 * depth;
    let down = across.min(tallest * counts[1] as f64);
    let right = depth + across;
    let bottom = depth + down;
    let corners = [[right, bottom], [0.0, bottom], [0.0, 0.0], [right, 0.0]];
    let mut cells = Vec::new();
    for (side, inner) in [Side::Top, Side::Right, Side::Bottom, Side::Left].into_iter().enumerate()
    {
        cells.push(Cell::upright([corners[side][0], corners[side][1], depth, depth]));
        let length = if side % 2 == 0 { across } else { down } / counts[side] as f64;
        cells.extend((0..counts[side]).map(|place| {
            let before = place as f64 * length;
            let frame = match inner {
                Side::Top => [right - before - length, bottom, length, depth],
                Side::Right => [0.0, bottom - before - length, depth, length],
                Side::Bottom => [depth + before, 0.0, length, depth],
                Side::Left => [right, depth + before, depth, length],
            };
            Cell { frame, inner }
        }));
    }
    cells
}

/// Too few squares for four sides: out along the bottom and back along the top.
fn small_ring(size: usize) -> Vec<Cell> {
    const HEIGHT: f64 = 150.0;
    let below = size.div_ceil(2);
    let above = size / 2;
    let top = if above == 0 { 0.0 } else { HEIGHT + 40.0 };
    let [low, high] = [below, above].map(|count| WIDTH / count as f64);
    let out = (1..=below).map(|place| [WIDTH - place as f64 * low, top, low, HEIGHT]);
    let back = (0..above).map(|place| [place as f64 * high, 0.0, high, HEIGHT]);
    out.map(Cell::upright).chain(back.map(|frame| Cell { frame, inner: Side::Bottom })).collect()
}

/// The column, and the row from the bottom, of each square of a race that winds upwards.
pub(super) fn winding(size: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    // With 101 squares the start gets a row to itself, so that the others run 1 to 10 and so on.
    let skipped =
        if size > columns && (size - 1).is_multiple_of(columns) { columns - 1 } else { 0 };
    (skipped..skipped + size).map(move |place| {
        let row = place / columns;
        let along = place % columns;
        (if (row % 2 == 1) == (skipped == 0) { columns - 1 - along } else { along }, row)
    })
}

fn grid(size: usize) -> Vec<Cell> {
    let columns = ((size - 1) as f64).sqrt().ceil().max(size.min(6) as f64) as usize;
    let width = WIDTH / columns as f64;
    let height = (width * 0.85).min(110.0);
    let top = winding(size, columns).last().map_or(0, |(_, row)| row);
    let cell = |(column, row): (usize, usize)| {
        Cell::upright([column as f64 * width, (top - row) as f64 * height, width, height])
    };
    winding(size, columns).map(cell).collect()
}

fn placed(places: &[([i32; 2], i32)]) -> Vec<Cell> {
    let [columns, rows] =
        [0, 1].map(|axis| places.iter().map(|(at, size)| at[axis] + size).max().unwrap_or(1));
    // A narrow board stands in the middle, and a tall one is made no taller than twice the width.
    let unit = WIDTH / f64::from(columns.max(rows / 2).max(6));
    let left = (WIDTH - unit * f64::from(columns)) / 2.0;
    let cell = |&([x, y], size): &([i32; 2], i32)| {
        let [x, y, size] = [x, y, size].map(|cells| f64::from(cells) * unit);
        Cell::upright([left + x, y, size, size])
    };
    places.iter().map(cell).collect()
}

fn strip(cells: usize) -> Vec<Cell> {
    let width = (WIDTH - STRIP_MARGIN) / STRIP.0 as f64;
    let cell = |at: usize| {
        let (column, row) = ((at % STRIP.0) as f64, (at / STRIP.0) as f64);
        Cell::upright([STRIP_MARGIN + column * width, row * 34.0, width, 28.0])
    };
    (0..cells).map(cell).collect()
}
