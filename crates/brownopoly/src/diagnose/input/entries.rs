//! The lines of a simulator's output as words and figures, in each way that they may form a table.

use super::literal;
use crate::error::Error;
use crate::sheet::{Row, Rows, Sheet, is_error, is_number, words};

/// Why one reading of the output failed.
pub(super) enum Misreading {
    /// It found no table, so another reading may.
    NoTable(Error),
    /// It found the table, with a fault that no other reading should hide.
    Faulty(Error),
}

pub(super) fn faulty<T>(message: impl AsRef<str>) -> Result<T, Misreading> {
    Err(Misreading::Faulty(Error::input(message)))
}

/// What may be one square's line.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    pub(super) words: Vec<String>,
    pub(super) figures: Vec<Figure>,
    /// A cell that a program prints in place of a number, such as `NaN`.
    pub(super) unreadable: Option<String>,
}

#[derive(Clone)]
pub(super) struct Figure {
    pub(super) text: String,
    /// The index of its cell.
    pub(super) cell: usize,
    pub(super) words_before: usize,
}

/// One way to split the output into entries.
pub(super) struct Reading {
    pub(super) entries: Vec<Entry>,
    pub(super) delimiter: u8,
    /// Whether each entry is a line, so that a header may name its cells.
    pub(super) is_by_line: bool,
}

impl Entry {
    fn new(line: usize, cells: Vec<String>) -> Self {
        let mut entry = Self { line, ..Self::default() };
        for (cell, text) in cells.iter().enumerate() {
            for part in parts(text) {
                if is_number(&part) {
                    entry.figures.push(Figure {
                        text: part,
                        cell,
                        words_before: entry.words.len(),
                    });
                } else if is_error(&part)
                    || ["null", "nan", "na", "n/a", "none", "inf", "undefined"]
                        .contains(&&*part.to_lowercase())
                {
                    entry.unreadable = Some(part);
                } else {
                    entry.words.extend(words(&part));
                }
            }
        }
        Self { cells, ..entry }
    }

    fn of_row(row: &Row) -> Self {
        Self::new(row.line, row.used().iter().map(|cell| cell.text.clone()).collect())
    }

    /// Whether a comma between digits is likelier part of a number, as in `Go 3,09`.
    fn splits_a_number(&self) -> bool {
        self.cells.windows(2).any(|pair| {
            pair[0].ends_with(char::is_numeric)
                && pair[1].starts_with(char::is_numeric)
                && pair.iter().any(|cell| cell.contains([' ', ':', '=']))
        })
    }
}

/// A cell that is one number, or else the words and numbers in it, as in `Square 3: 12 (4%)`.
fn parts(cell: &str) -> Vec<String> {
    if is_number(cell) || is_error(cell) {
        return vec![cell.to_owned()];
    }
    let cell = ["np.int64", "np.int32", "np.uint64", "np.float64", "np.float32", "..", "->"]
        .iter()
        .fold(cell.replace(" %", "%"), |cell, mark| cell.replace(mark, " "));
    let pieces = cell.split(|c: char| c.is_whitespace() || ":=()[]{}<>\"*|;".contains(c));
    let pieces = pieces.map(|piece| piece.trim_matches(['\'', ',']));
    let split = pieces.flat_map(|piece| {
        let is_whole = is_number(piece) || is_error(piece);
        piece.split(move |c| !is_whole && ",#".contains(c))
    });
    split.filter(|piece| !piece.is_empty()).map(str::to_owned).collect()
}

/// Every reading of the output for a board of this size, likeliest first.
pub(super) fn readings(sheet: &Sheet, size: usize) -> Vec<Reading> {
    let mut all = Vec::new();
    let mut add =
        |entries, delimiter, is_by_line| all.push(Reading { entries, delimiter, is_by_line });
    let mut lists = literal::longest(&sheet.text, size.div_ceil(2).max(2));
    // A list of pairs is a whole table, and lists of the same length before it are about other things.
    if lists.last().is_some_and(|last| last.iter().all(|item| item.1.starts_with('('))) {
        lists.drain(..lists.len() - 1);
    }
    // A long list may be printed in halves.
    if lists.iter().map(Vec::len).sum::<usize>() == size {
        lists = vec![lists.concat()];
    }
    if let (Some(last), false) = (lists.last(), sheet.is_typed) {
        let entry = |(at, item): (usize, &literal::Item<'_>)| {
            // Within a list a comma is never part of a number.
            Entry::new(item.0, lists.iter().map(|list| list[at].1.replace(',', ";")).collect())
        };
        add(last.iter().enumerate().map(entry).collect(), b'\t', false);
    }
    for &delimiter in sheet.delimiters() {
        let is_used =
            sheet.is_typed || delimiter == b' ' || sheet.text.contains(char::from(delimiter));
        let rows = Rows::new(&sheet.text, 0, delimiter).filter(|_| is_used);
        let mut lines: Vec<Entry> = rows.map(|row| Entry::of_row(&row)).collect();
        // Where hardly a line has a plain space, the non-breaking ones separate cells and not thousands.
        if delimiter == b' ' && 2 * lines.iter().filter(|it| it.cells.len() > 1).count() < size {
            lines = lines
                .iter()
                .map(|it| {
                    Entry::new(
                        it.line,
                        it.cells
                            .iter()
                            .flat_map(|cell| cell.split(' '))
                            .map(str::to_owned)
                            .collect(),
                    )
                })
                .collect();
        }
        let of_lines = |test: fn(&Entry) -> bool| lines.iter().filter(|entry| test(entry)).count();
        let is_split =
            sheet.is_typed || delimiter == b' ' || 2 * of_lines(|it| it.cells.len() > 1) >= size;
        let splits_numbers = delimiter == b','
            && (2 * of_lines(Entry::splits_a_number) > size || are_thousands(&lines));
        if is_split && !splits_numbers {
            add(lines.clone(), delimiter, true);
        }
        add(sideways(&lines, size), delimiter, false);
        add(wrapped(&lines, size), delimiter, false);
        if delimiter == b' ' {
            add(lines.iter().map(with_thousands_joined).collect(), delimiter, false);
        }
    }
    all
}

/// Whether lines such as `1,234,567` and `250,000` have cells only because of their size.
fn are_thousands(lines: &[Entry]) -> bool {
    let plain = || lines.iter().filter(|line| line.words.is_empty() && !line.cells.is_empty());
    plain().all(|line| line.cells[1..].iter().all(|cell| cell.len() == 3))
        && plain().map(|line| line.cells.len()).min() < plain().map(|line| line.cells.len()).max()
}

/// A table with a column for each square.
fn sideways(lines: &[Entry], size: usize) -> Vec<Entry> {
    let wide: Vec<&Entry> = lines.iter().filter(|line| line.cells.len() >= size).collect();
    let Some(last) = wide.iter().rfind(|line| line.figures.len() >= size) else {
        return Vec::new();
    };
    // From the right, since a line may start with a label.
    let column = |from_right: usize| {
        let cells = wide.iter().filter(|line| line.cells.len().abs_diff(last.cells.len()) <= 1);
        Entry::new(
            last.line,
            cells.filter_map(|line| line.cells.iter().rev().nth(from_right).cloned()).collect(),
        )
    };
    (0..last.cells.len()).rev().map(column).collect()
}

/// Several squares to a line: plain figures, or else pairs of an index and a figure.
fn wrapped(lines: &[Entry], size: usize) -> Vec<Entry> {
    let lines: Vec<&Entry> =
        lines.iter().filter(|it| it.figures.len() > 2 || it.words.is_empty()).collect();
    let figures: Vec<(usize, &String)> = lines
        .iter()
        .flat_map(|it| it.figures.iter().map(|figure| (it.line, &figure.text)))
        .collect();
    let is_regular =
        lines.iter().rev().skip(1).all(|it| it.figures.len() == lines[0].figures.len());
    let width = figures.len() / size;
    if !(1..=2).contains(&width)
        || figures.len() != width * size
        || 2 * lines.len() > size
        || !is_regular
    {
        return Vec::new();
    }
    let entry = |cells: &[(usize, &String)]| {
        Entry::new(cells[0].0, cells.iter().map(|it| it.1.clone()).collect())
    };
    figures.chunks(width).map(entry).collect()
}

/// `Go 1 234` with one figure.
fn with_thousands_joined(entry: &Entry) -> Entry {
    let mut cells: Vec<String> = Vec::new();
    for cell in &entry.cells {
        match cells.last_mut() {
            Some(last) if is_number(&format!("{last} {cell}")) => *last = format!("{last} {cell}"),
            _ => cells.push(cell.clone()),
        }
    }
    Entry::new(entry.line, cells)
}
