//! A result laid out as sentences and tables, and its two textual forms.

use unicode_width::UnicodeWidthStr;

pub(super) use crate::text::percent;
use crate::text::{counted, listed, printable};

/// A table shows all squares of a board up to this size, and so many of a larger one.
pub(super) const MAX_ROWS: usize = 120;
/// The title of a column of 95% confidence intervals, and the sentence that explains it.
pub(super) const RANGE: &str = "95% range";
pub(super) const RANGE_MEANS: &str = "The true figure is within its range 19 times in 20.";
pub(super) const EDGE_MEANS: &str = "A group's edge is how many percentage points more often a player wins who starts the game with all of it, having paid its prices.";

const LINE_WIDTH: usize = 80;
const LONGEST_BAR: usize = 18;
/// A longer cell sticks out of its column, and does not widen all the others.
const WIDEST_COLUMN: usize = 60;
const WIDEST_SENTENCE: usize = 46;

/// Sentences and tables, in the order in which they are read.
#[derive(Default)]
pub struct Page {
    pub(super) blocks: Vec<Block>,
    /// They close the page.
    pub(super) assumptions: Vec<String>,
}

pub(super) enum Block {
    Paragraph(String),
    /// A paragraph for those who ran the command, which a report leaves out.
    Aside(String),
    /// A list whose items each keep to one line.
    Lines(Vec<String>),
    Table(PageTable),
}

pub(super) struct PageTable {
    /// Each title, and whether its column is aligned to the left.
    pub(super) columns: Vec<(String, bool)>,
    pub(super) rows: Vec<Vec<String>>,
    /// For each row or for none: the low end, the value and the high end of a bar.
    bars: Vec<[f64; 3]>,
    /// Whether the first column holds sentences, which a terminal breaks into lines.
    wraps: bool,
}

impl PageTable {
    /// Columns are aligned to the right, unless their title starts with `<`.
    pub(super) fn new(titles: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let column = |title: &&str| {
            (
                printable(title.strip_prefix('<').unwrap_or(title)).into_owned(),
                title.starts_with('<'),
            )
        };
        let cells =
            |row: Vec<String>| row.iter().map(|cell| printable(cell).into_owned()).collect();
        Self {
            columns: titles.iter().map(column).collect(),
            rows: rows.into_iter().map(cells).collect(),
            bars: Vec::new(),
            wraps: false,
        }
    }

    pub(super) fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// The rows, with the rest of a long sentence indented on further ones.
    fn wrapped_rows(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for row in &self.rows {
            let text = wrapped_at(&row[0], WIDEST_SENTENCE);
            let mut lines = text.lines();
            rows.push([&[lines.next().unwrap_or_default().to_owned()], &row[1..]].concat());
            rows.extend(lines.map(|line| vec![format!("  {line}")]));
        }
        rows
    }

    pub(super) fn with_bars(self, values: impl IntoIterator<Item = f64>) -> Self {
        self.with_intervals(values.into_iter().map(|value| [value; 3]))
    }

    pub(super) fn with_intervals(self, bars: impl IntoIterator<Item = [f64; 3]>) -> Self {
        Self { bars: bars.into_iter().take(self.rows.len()).collect(), ..self }
    }

    /// The bars as parts of the longest.
    pub(super) fn scaled_bars(&self) -> Option<Vec<[f64; 3]>> {
        let longest = self.bars.iter().fold(0.0f64, |longest, bar| longest.max(bar[2]));
        (longest > 0.0)
            .then(|| self.bars.iter().map(|bar| bar.map(|part| part / longest)).collect())
    }

    fn titles(&self) -> Vec<String> {
        self.columns.iter().map(|(title, _)| title.clone()).collect()
    }

    fn to_text(&self) -> String {
        let titles = self.titles();
        let rows = if self.wraps { &self.wrapped_rows() } else { &self.rows };
        let lines = || std::iter::once(&titles).chain(rows);
        let width = |column: usize| {
            lines().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..titles.len()).map(|c| width(c).min(WIDEST_COLUMN)).collect();
        let line = |row: &Vec<String>| {
            let cells =
                row.iter().zip(&widths).zip(&self.columns).map(|((cell, width), column)| {
                    let padding = " ".repeat(width.saturating_sub(cell.width()));
                    if column.1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
                });
            cells.collect::<Vec<_>>().join("  ")
        };
        // Bars take what room the line has left.
        let room =
            LINE_WIDTH.saturating_sub(widths.iter().map(|width| width + 2).sum()).min(LONGEST_BAR);
        let bars = self.scaled_bars().filter(|_| room >= LONGEST_BAR / 3).unwrap_or_default();
        let bars = [String::new()]
            .into_iter()
            .chain(bars.into_iter().map(|[_, value, _]| bar(value * room as f64)));
        let lines = lines().zip(bars.chain(std::iter::repeat(String::new())));
        lines
            .map(|(row, bar)| format!("{}  {bar}", line(row)).trim_end().to_owned() + "\n")
            .collect()
    }

    fn to_markdown(&self) -> String {
        let rule = self.columns.iter().map(|&(_, left)| if left { " --- |" } else { " ---: |" });
        let rows: String = self.rows.iter().map(|row| markdown_row(row)).collect();
        format!("{}|{}\n{rows}", markdown_row(&self.titles()), rule.collect::<String>())
    }
}

impl Page {
    pub(super) fn paragraphs(self, texts: impl IntoIterator<Item: AsRef<str>>) -> Self {
        texts.into_iter().fold(self, Self::paragraph)
    }

    pub(super) fn paragraph(mut self, text: impl AsRef<str>) -> Self {
        self.blocks.push(Block::Paragraph(printable(text.as_ref()).into_owned()));
        self
    }

    pub(super) fn aside(mut self, text: String) -> Self {
        self.blocks.push(Block::Aside(text));
        self
    }

    /// Says so if a table of so many rows was cut short without being asked to.
    pub(super) fn hiding(self, rows: usize, top: Option<usize>, noun: &str) -> Self {
        match rows.saturating_sub(MAX_ROWS) {
            hidden @ 1.. if top.is_none() => self.paragraph(format!(
                "Not shown: {}. The JSON format has them all.",
                counted(hidden as u64, noun)
            )),
            _ => self,
        }
    }

    pub(super) fn lines(mut self, lines: &[String]) -> Self {
        self.blocks
            .push(Block::Lines(lines.iter().map(|line| printable(line).into_owned()).collect()));
        self
    }

    pub(super) fn table(mut self, table: PageTable) -> Self {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
        self
    }

    /// Says so if the figures come from so many played games, with what holds 19 times in 20.
    pub(super) fn played(self, games: Option<(u64, String)>) -> Self {
        games.into_iter().fold(self, |page, (games, doubt)| {
            page.paragraph(format!(
                "These rules cannot be solved exactly, so {} were played. 19 times in 20, {doubt}.",
                counted(games, "game")
            ))
        })
    }

    pub(super) fn assuming(self, assumptions: &[String]) -> Self {
        Self { assumptions: assumptions.to_vec(), ..self }
    }

    pub(super) fn assumed(&self) -> Option<String> {
        (!self.assumptions.is_empty()).then(|| format!("Assumes: {}.", self.assumptions.join("; ")))
    }

    pub(super) fn to_text(&self) -> String {
        self.joined(wrapped, |line| format!("{line}\n"), PageTable::to_text)
    }

    pub(super) fn to_markdown(&self) -> String {
        self.joined(
            |text| markdown(text) + "\n",
            |line| format!("- {}\n", markdown(line)),
            PageTable::to_markdown,
        )
    }

    fn joined(
        &self,
        paragraph: fn(&str) -> String,
        line: fn(&str) -> String,
        table: fn(&PageTable) -> String,
    ) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Paragraph(text) | Block::Aside(text) => paragraph(text),
            Block::Lines(lines) => lines.iter().map(|text| line(text)).collect(),
            Block::Table(rows) => table(rows),
        });
        blocks.chain(self.assumed().map(|text| paragraph(&text))).collect::<Vec<_>>().join("\n")
    }
}

/// So many columns long, to an eighth of one.
fn bar(columns: f64) -> String {
    let eighths = (columns * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn wrapped(text: &str) -> String {
    wrapped_at(text, LINE_WIDTH)
}

fn wrapped_at(text: &str, width: usize) -> String {
    let mut out = String::new();
    let mut used = 0;
    for word in text.split(' ') {
        if used > 0 {
            let fits = used + 1 + word.width() <= width;
            out.push(if fits { ' ' } else { '\n' });
            used = if fits { used + 1 } else { 0 };
        }
        out += word;
        used += word.width();
    }
    out + "\n"
}

pub(super) fn markdown_row(cells: &[String]) -> String {
    let cells: String = cells.iter().map(|cell| format!(" {} |", markdown(cell))).collect();
    format!("|{cells}\n")
}

/// Text that Markdown will show as it is.
pub(super) fn markdown(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        if "\\`*_[]<>|&~#".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}

/// "60% for seat 1 and 40% for seat 2".
pub(super) fn by_seat(chances: &[f64]) -> String {
    listed(
        (1usize..)
            .zip(chances)
            .map(|(seat, &chance)| format!("{} for seat {seat}", percent(chance, 2))),
    )
}

/// A level of development in words, given its label in JSON.
pub(super) fn level_name(label: &str) -> String {
    match label.strip_prefix("own_") {
        Some(count) => format!("{count} owned"),
        None => label.replace("whole_block", "whole group").replace('_', " "),
    }
}
