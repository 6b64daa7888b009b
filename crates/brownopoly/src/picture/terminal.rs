//! The heat map in 80 columns. A bar in each cell keeps it readable without colour.

use unicode_width::UnicodeWidthStr;

use super::HeatMap;
use super::fit::shortened;
use super::layout::winding;
use super::scale::{STEPS, ink_on};
use crate::text::printable;

const BARS: [char; STEPS] = ['▁', '▂', '▃', '▄', '▅', '▆', '█'];
const MOST_ACROSS: usize = 11;
const MOST_IN_RING: usize = 80;
const MOST_IN_GRID: usize = 201;
/// A strip has rows of so many cells, and at most so many rows.
const STRIP: (usize, usize) = (50, 40);

struct Painter<'a> {
    map: &'a HeatMap<'a>,
    colour: bool,
    groups: Vec<Option<u32>>,
}

impl HeatMap<'_> {
    /// For a terminal of 80 columns, with or without colour codes.
    pub fn to_text(&self, colour: bool) -> String {
        let painter = Painter { map: self, colour, groups: self.group_colours() };
        let (size, is_race) = (self.values.len(), self.rules.is_race());
        let board = match size {
            ..=MOST_IN_GRID if is_race => painter.grid(),
            ..=MOST_IN_RING if !is_race => painter.ring(),
            _ => painter.strip(),
        };
        let cuts = self.scale.cuts.map(|cut| self.scale.cut_label(cut));
        let steps = (0..STEPS).map(|step| {
            painter.swatch(Some(step))
                + &cuts.get(step).map_or(String::new(), |cut| format!(" {cut} "))
        });
        let never = if self.values.iter().any(|&value| self.scale.step(value).is_none()) {
            "  · never"
        } else {
            ""
        };
        format!(
            "{}\n\n{board}\n{}:\n{}{never}\n",
            padded(&printable(&self.rules.name), 80).trim_end(),
            self.caption,
            steps.collect::<String>()
        )
    }
}

/// Cut or filled to exactly so many columns.
fn padded(text: &str, columns: usize) -> String {
    let text = shortened(text, columns as f64, |text| text.width() as f64);
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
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
        let bar = step.map_or('·', |step| BARS[step]);
        if self.colour {
            format!("\x1b[38;5;{}m{bar}\x1b[0m", code(self.map.scale.colour(step)))
        } else {
            bar.into()
        }
    }

    fn name(&self, square: usize) -> String {
        let name = printable(&self.map.rules.squares[square].name);
        if name.trim().is_empty() { square.to_string() } else { name.into_owned() }
    }

    /// One of a cell's two lines, in so many columns. The first column shows the group's colour.
    fn cell(&self, square: Option<usize>, line: usize, columns: usize) -> String {
        let Some(square) = square else { return " ".repeat(columns) };
        let value = self.map.values[square];
        let step = self.map.scale.step(value);
        let text = match self.map.jump_from(square).filter(|_| step.is_none()) {
            _ if line == 0 => self.name(square),
            Some(to) => format!("→{to}"),
            None => {
                format!("{}{}", step.map_or('·', |step| BARS[step]), self.map.scale.label(value))
            }
        };
        let band = self.groups[square]
            .filter(|_| self.colour)
            .map_or(" ".to_owned(), |colour| format!("\x1b[38;5;{}m▐\x1b[0m", code(colour)));
        band + &self.on(step, padded(&text, columns - 1))
    }

    /// Each row's cells side by side.
    fn rows(&self, rows: impl Iterator<Item = Vec<(Option<usize>, usize)>>) -> String {
        let line = |row: &[(Option<usize>, usize)], line| {
            row.iter()
                .map(|&(square, columns)| self.cell(square, line, columns))
                .collect::<String>()
        };
        rows.flat_map(|row| [0, 1].map(|number| line(&row, number).trim_end().to_owned() + "\n"))
            .collect()
    }

    /// Clockwise from the bottom right corner. An odd ring has a gap just before square 0.
    fn ring(&self) -> String {
        let size = self.map.values.len();
        let across = (size / 4 + 1).clamp(size.min(2), MOST_ACROSS);
        let sides = size.div_ceil(2).saturating_sub(across);
        let columns = (79 / across).min(16);
        let at = |square: usize, columns| ((square < size).then_some(square), columns);
        let top = (0..across).map(|place| at(across + sides + place, columns)).collect();
        let wide = (2 * columns).min(columns * across / 2);
        let middle = (0..sides).map(|row| {
            vec![
                at(across + sides - 1 - row, wide),
                (None, columns * across - 2 * wide),
                at(2 * across + sides + row, wide),
            ]
        });
        let bottom = (0..across).rev().map(|square| at(square, columns)).collect();
        self.rows([top].into_iter().filter(|_| size > across).chain(middle).chain([bottom]))
    }

    fn grid(&self) -> String {
        let places = winding(self.map.values.len(), 10);
        let mut rows =
            vec![vec![(None, 8); 10]; places.clone().last().map_or(0, |(_, row)| row + 1)];
        places.enumerate().for_each(|(square, (column, row))| rows[row][column].0 = Some(square));
        self.rows(rows.into_iter().rev())
    }

    fn strip(&self) -> String {
        let per_cell = self.map.values.len().div_ceil(STRIP.0 * STRIP.1);
        let cells: Vec<String> =
            self.map.means(per_cell).map(|value| self.swatch(self.map.scale.step(value))).collect();
        let rows = cells
            .chunks(STRIP.0)
            .enumerate()
            .map(|(row, cells)| format!("{:>7} {}\n", row * STRIP.0 * per_cell, cells.concat()));
        rows.chain(
            (per_cell > 1).then(|| format!("Each mark is the mean of {per_cell} squares.\n")),
        )
        .collect()
    }
}
