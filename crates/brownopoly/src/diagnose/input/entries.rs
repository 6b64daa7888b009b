//! The lines of a simulator's output as words and figures, in each way that they may form a table.

use std::collections::BTreeSet;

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
/// `is_wanted` knows the title of the figures.
pub(super) fn readings(
    sheet: &Sheet,
    size: usize,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Reading> {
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
        if delimiter == b' ' {
            drop_line_labels(&mut lines);
            add(labels_above(&lines, size), delimiter, false);
        }
        drop_damaged_columns(&mut lines, &is_wanted);
        // Two squares to a line would pass for half a table with two columns of figures.
        let wrapped = wrapped(&lines, size);
        let indices: BTreeSet<usize> = wrapped
            .iter()
            .filter(|it| it.cells.len() == 2)
            .filter_map(|it| it.cells[0].parse().ok())
            .collect();
        if indices.len() == size && indices.last() <= Some(&size) {
            add(wrapped.clone(), delimiter, false);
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
        add(wrapped, delimiter, false);
        if delimiter == b' ' {
            add(lines.iter().map(with_thousands_joined).collect(), delimiter, false);
        }
    }
    all
}

/// R starts each line of a vector with the place of its first figure, as in `[13]`.
fn drop_line_labels(lines: &mut [Entry]) {
    let label = |line: &Entry| {
        line.cells.first()?.strip_prefix('[')?.strip_suffix(']')?.parse::<usize>().ok()
    };
    let mut next = 1;
    for line in lines.iter_mut().filter(|line| line.cells.len() > 1) {
        if label(line) == Some(next)
            && (next > 1 || line.figures.len() > 3)
            && line.words.is_empty()
        {
            *line = Entry::new(line.line, line.cells[1..].to_vec());
            next += line.cells.len();
        }
    }
}

/// R prints a table as lines of labels, each above a line of figures.
fn labels_above(lines: &[Entry], size: usize) -> Vec<Entry> {
    let first = lines.iter().position(|line| line.cells.len() > 4).unwrap_or(lines.len());
    let pairs = lines[first..].as_chunks::<2>().0.iter().take_while(|[labels, figures]| {
        labels.cells.len() == figures.cells.len() && figures.words.is_empty()
    });
    let cells: Vec<(usize, &String, &String)> = pairs
        .flat_map(|[labels, figures]| {
            labels
                .cells
                .iter()
                .zip(&figures.cells)
                .map(|(label, figure)| (figures.line, label, figure))
        })
        .collect();
    let labels: BTreeSet<&String> = cells
        .iter()
        .map(|it| it.1)
        .filter(|label| !is_number(label) || label.parse().is_ok_and(|index: usize| index <= size))
        .collect();
    if labels.len() < cells.len() || 4 * cells.len() < 3 * size {
        return Vec::new();
    }
    cells
        .into_iter()
        .map(|(line, label, figure)| Entry::new(line, vec![label.clone(), figure.clone()]))
        .collect()
}

/// Where a title tells which column is wanted, the others may have cells such as `#DIV/0!`.
fn drop_damaged_columns(lines: &mut [Entry], is_wanted: impl Fn(&str) -> bool) {
    let titled = |line: &Entry| {
        line.cells.iter().position(|cell| is_wanted(cell)).filter(|_| line.figures.is_empty())
    };
    let Some((above, wanted)) =
        lines.iter().enumerate().find_map(|(at, line)| Some((at, titled(line)?)))
    else {
        return;
    };
    let width = lines[above].cells.len();
    let has_number =
        |line: &Entry, column: usize| line.cells.get(column).is_some_and(|cell| is_number(cell));
    let mut rows: Vec<&mut Entry> = lines[above + 1..]
        .iter_mut()
        .filter(|line| has_number(line, wanted) && line.cells.len() <= width)
        .collect();
    let is_damaged = |&column: &usize| {
        let numbers = rows.iter().filter(|row| has_number(row, column)).count();
        column != wanted && (rows.len() / 2..rows.len()).contains(&numbers)
    };
    let damaged: Vec<usize> = (1..width).filter(is_damaged).collect();
    for row in rows.iter_mut().filter(|_| !damaged.is_empty()) {
        let cell = |at: usize| {
            row.cells.get(at).filter(|_| !damaged.contains(&at)).cloned().unwrap_or_default()
        };
        **row = Entry::new(row.line, (0..width).map(cell).collect());
    }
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
