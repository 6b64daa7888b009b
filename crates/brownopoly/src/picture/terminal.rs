//! The heat map in 80 columns. A bar in each cell keeps it readable without colour.

use unicode_width::UnicodeWidthStr;

use super::fit::shortened;
use super::heat_map::HeatMap;
use super::key::MAX_GROUPS;
use super::layout::winding;
use super::places::places;
use super::position::Pieces;
use super::scale::{STEPS, ink_on};
use crate::text::printable;

const BARS: [char; STEPS] = ['▁', '▂', '▃', '▄', '▅', '▆', '█'];
const MAX_ACROSS: usize = 11;
const MAX_IN_RING: usize = 80;
const MAX_IN_GRID: usize = 201;
/// More different notes would bury the board.
const MAX_NOTES: usize = 100;
/// A strip has rows of so many cells, and at most so many rows.
const STRIP: (usize, usize) = (50, 40);

/// A place in a row of the picture, which may be empty.
#[derive(Clone, Copy)]
struct Slot {
    square: Option<usize>,
    columns: usize,
    /// Whether it has room for a square's number beside its name.
    is_wide: bool,
}

struct Painter<'a> {
    map: &'a HeatMap<'a>,
    colour: bool,
}

impl HeatMap<'_> {
    /// For a terminal of 80 columns, with or without colour codes.
    pub fn to_text(&self, colour: bool) -> String {
        let painter = Painter { map: self, colour };
        let board = match (self.values.len(), self.rules.track.is_loop()) {
            (..=MAX_IN_GRID, _) if let Some(board) = painter.placed() => board,
            (..=MAX_IN_GRID, false) => painter.grid(),
            (..=MAX_IN_RING, true) => painter.ring(),
            _ => painter.strip(),
        };
        let cuts = self.scale.cuts.map(|cut| self.scale.cut_label(cut));
        let steps = (0..STEPS).map(|step| {
            painter.swatch(Some(step))
                + &cuts.get(step).map_or(String::new(), |cut| format!(" {cut} "))
        });
        let never = if self.has_unvisited_square() { "  · never" } else { "" };
        format!(
            "{}\n\n{board}\n{}:\n{}{never}\n{}",
            clipped(&printable(self.rules.name()), 80),
            self.caption,
            steps.collect::<String>(),
            painter.group_key()
        ) + &self.pieces.as_ref().map_or_else(|| painter.notes(), players)
    }
}

fn players(pieces: &Pieces) -> String {
    let line = |(number, line): (usize, String)| clipped(&format!("@{number} {line}"), 80) + "\n";
    let lines: String = (1..).zip(pieces.players()).map(line).collect();
    format!(
        "\n@1 is player 1's token and #1 their deed: +3 houses, H a hotel, m mortgaged.\n{lines}"
    )
}

/// A text cut or filled to exactly so many columns.
fn padded(text: &str, columns: usize) -> String {
    let text = shortened(text, columns as f64, |text| text.width() as f64);
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// A text cut to at most so many columns.
fn clipped(text: &str, columns: usize) -> String {
    padded(text, columns).trim_end().to_owned()
}

fn bar(step: Option<usize>) -> char {
    step.map_or('·', |step| BARS[step])
}

fn tinted(mark: char, colour: u32) -> String {
    format!("\x1b[38;5;{}m{mark}\x1b[0m", code(colour))
}

/// The nearest of the 256 colours that all terminals have.
fn code(colour: u32) -> u32 {
    let [_, red, green, blue] =
        colour.to_be_bytes().map(|part| u32::from(part).saturating_sub(35) / 40);
    16 + 36 * red + 6 * green + blue
}

impl Painter<'_> {
    fn on(&self, step: Option<usize>, text: String) -> String {
        let colour = self.map.scale.colour(step);
        if self.colour {
            format!("\x1b[48;5;{};38;5;{}m{text}\x1b[0m", code(colour), code(ink_on(colour)))
        } else {
            text
        }
    }

    fn swatch(&self, step: Option<usize>) -> String {
        if self.colour { tinted(bar(step), self.map.scale.colour(step)) } else { bar(step).into() }
    }

    /// What the squares do, for which the cells have no room. A jump shows in its cell.
    fn notes(&self) -> String {
        let mut by_note: Vec<(String, Vec<usize>)> = Vec::new();
        for square in 0..self.map.values.len() {
            let note = self.map.note(square);
            let is_jump = self.map.jump_from(square).is_some_and(|to| note == format!("to {to}"));
            if note.is_empty() || (is_jump && self.map.values[square] == 0.0) {
                continue;
            }
            if by_note.len() > MAX_NOTES || square >= MAX_IN_GRID {
                return String::new();
            }
            match by_note.iter_mut().find(|(own, _)| *own == note) {
                Some((_, squares)) => squares.push(square),
                None => by_note.push((note, vec![square])),
            }
        }
        let mut text = String::new();
        let mut used = 80;
        for (note, squares) in by_note {
            let squares: Vec<String> = squares.iter().map(usize::to_string).collect();
            let item = clipped(&format!("{}: {note}", squares.join(" ")), 80);
            let is_new_line = used + item.width() + 3 > 80;
            text += if is_new_line { "\n" } else { " · " };
            used = if is_new_line { 0 } else { used + 3 } + item.width();
            text += &item;
        }
        if text.is_empty() { text } else { format!("\nWhat the squares cost or do:{text}\n") }
    }

    /// The groups show only in colour.
    fn group_key(&self) -> String {
        let mut key = String::new();
        let mut used = 80;
        for (name, colour) in self.map.groups().take(if self.colour { MAX_GROUPS } else { 0 }) {
            let name = clipped(&printable(name), 24);
            if used + name.width() + 3 > 80 {
                key.push('\n');
                used = 0;
            }
            key += &format!("{}{name}  ", tinted('▐', colour));
            used += name.width() + 3;
        }
        if key.is_empty() { key } else { key + "\n" }
    }

    /// A square's name or its number, and both if it is wide enough.
    fn heading(&self, square: usize, is_wide: bool) -> String {
        match self.map.name(square) {
            name if name.is_empty() => square.to_string(),
            name if is_wide => format!("{square} {name}"),
            name => name,
        }
    }

    /// A line with the number of each cell that has a name, for the top or the bottom of a ring.
    fn numbers(&self, row: &[Slot]) -> String {
        let number = |slot: &Slot| {
            let named = slot.square.filter(|&square| !self.map.name(square).is_empty());
            padded(&named.map_or(String::new(), |square| format!(" {square}")), slot.columns)
        };
        match row.iter().map(number).collect::<String>().trim_end() {
            "" => String::new(),
            line => format!("{line}\n"),
        }
    }

    /// One of a cell's two lines, in so many columns. The first column shows the group's colour.
    fn cell(&self, Slot { square, columns, is_wide }: Slot, line: usize) -> String {
        let Some(square) = square else { return " ".repeat(columns) };
        let value = self.map.values[square];
        let step = self.map.scale.step(value);
        let text = match self.map.jump_from(square).filter(|_| step.is_none()) {
            _ if line == 0 => self.heading(square, is_wide),
            _ if let Some(marks) = self.map.pieces.as_ref().and_then(|it| it.marks(square)) => {
                marks
            }
            Some(to) => format!("→{to}"),
            None if columns < 6 => bar(step).into(),
            None => format!("{}{}", bar(step), self.map.scale.label(value)),
        };
        let band = self.map.bands[square].filter(|_| self.colour);
        let band = band.map_or(" ".to_owned(), |colour| tinted('▐', colour));
        band + &self.on(step, padded(&text, columns - 1))
    }

    /// Each row's cells side by side.
    fn rows(&self, rows: impl Iterator<Item = Vec<Slot>>) -> String {
        let line =
            |row: &[Slot], line| row.iter().map(|&slot| self.cell(slot, line)).collect::<String>();
        rows.flat_map(|row| [0, 1].map(|number| line(&row, number).trim_end().to_owned() + "\n"))
            .collect()
    }

    /// Clockwise from the bottom right corner. An odd ring has a gap just before square 0.
    fn ring(&self) -> String {
        let size = self.map.values.len();
        let across = (size / 4 + 1).clamp(size.min(2), MAX_ACROSS);
        let sides = size.div_ceil(2).saturating_sub(across);
        let columns = (79 / across).min(16);
        let blank = Slot { square: None, columns, is_wide: false };
        let at = |square: usize| Slot { square: (square < size).then_some(square), ..blank };
        let wide = (3 * columns).min(columns * across / 2);
        let on_side = |square: usize| Slot { columns: wide, is_wide: true, ..at(square) };
        // The right side stands under its corner, unless its names need more room.
        let on_right = 2 * across + sides..size;
        let longest = on_right.map(|square| self.heading(square, true).width() + 1).max();
        let right = longest.unwrap_or(0).max(columns).min(wide);
        let gap = Slot { columns: columns * across - wide - right, ..blank };
        let top: Vec<Slot> = (0..across).map(|place| at(across + sides + place)).collect();
        let middle = (0..sides).map(|row| {
            let on_right = Slot { columns: right, ..on_side(2 * across + sides + row) };
            vec![on_side(across + sides - 1 - row), gap, on_right]
        });
        let bottom: Vec<Slot> = (0..across).rev().map(at).collect();
        let rows =
            (size > across).then(|| top.clone()).into_iter().chain(middle).chain([bottom.clone()]);
        self.numbers(&top) + &self.rows(rows) + &self.numbers(&bottom)
    }

    /// The squares in their places, if they have some and the terminal has room.
    fn placed(&self) -> Option<String> {
        let places = places(self.map.rules)?;
        let middle = |&([x, y], size): &([i32; 2], i32)| [x, y].map(|at| (at + size / 2) as usize);
        let [across, down] =
            [0, 1].map(|axis| places.iter().map(|it| middle(it)[axis] + 1).max().unwrap_or(1));
        let columns = Some((80 / across).min(10)).filter(|&columns| columns >= 4)?;
        let mut rows = vec![vec![Slot { square: None, columns, is_wide: false }; across]; down];
        for (square, [x, y]) in places.iter().map(middle).enumerate() {
            rows[y][x].square = Some(square);
        }
        Some(self.rows(rows.into_iter()))
    }

    fn grid(&self) -> String {
        let places = winding(self.map.values.len(), 10);
        let height = places.clone().last().map_or(0, |(_, row)| row + 1);
        let mut rows = vec![vec![Slot { square: None, columns: 8, is_wide: false }; 10]; height];
        for (square, (column, row)) in places.enumerate() {
            rows[row][column].square = Some(square);
        }
        self.rows(rows.into_iter().rev())
    }

    fn strip(&self) -> String {
        let per_cell = self.map.values.len().div_ceil(STRIP.0 * STRIP.1);
        let cells: Vec<String> =
            self.map.means(per_cell).map(|value| self.swatch(self.map.scale.step(value))).collect();
        let starts = (0usize..).step_by(STRIP.0 * per_cell);
        let rows =
            starts.zip(cells.chunks(STRIP.0)).map(|(at, it)| format!("{at:>7} {}\n", it.concat()));
        let note =
            (per_cell > 1).then(|| format!("Each mark is the mean of {per_cell} squares.\n"));
        rows.chain(note).collect()
    }
}
