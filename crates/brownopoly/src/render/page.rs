//! A result laid out as sentences and tables, and its two textual forms.

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

const LINE_WIDTH: usize = 80;
/// A longer cell sticks out of its column, and does not widen all the others.
const WIDEST_COLUMN: usize = 60;

/// Sentences and tables, in the order in which they are read.
#[derive(Default)]
pub struct Page {
    blocks: Vec<Block>,
}

enum Block {
    Paragraph(String),
    /// A list whose items each keep to one line.
    Lines(Vec<String>),
    Table(Table),
}

pub(super) struct Table {
    /// Each title, and whether its column is aligned to the left.
    columns: Vec<(String, bool)>,
    rows: Vec<Vec<String>>,
}

impl Table {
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
        }
    }

    fn titles(&self) -> Vec<String> {
        self.columns.iter().map(|(title, _)| title.clone()).collect()
    }

    fn to_text(&self) -> String {
        let titles = self.titles();
        let lines = || std::iter::once(&titles).chain(&self.rows);
        let width = |column: usize| lines().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..titles.len()).map(|c| width(c).min(WIDEST_COLUMN)).collect();
        let line = |row: &Vec<String>| {
            let cells =
                row.iter().zip(&widths).zip(&self.columns).map(|((cell, width), column)| {
                    let padding = " ".repeat(width.saturating_sub(cell.width()));
                    if column.1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
                });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        lines().map(line).collect()
    }

    fn to_markdown(&self) -> String {
        let rule = self.columns.iter().map(|&(_, left)| if left { " --- |" } else { " ---: |" });
        let rows: String = self.rows.iter().map(|row| markdown_row(row)).collect();
        format!("{}|{}\n{rows}", markdown_row(&self.titles()), rule.collect::<String>())
    }
}

impl Page {
    pub(super) fn paragraph(mut self, text: impl AsRef<str>) -> Self {
        self.blocks.push(Block::Paragraph(printable(text.as_ref()).into_owned()));
        self
    }

    pub(super) fn lines(mut self, lines: &[String]) -> Self {
        self.blocks
            .push(Block::Lines(lines.iter().map(|line| printable(line).into_owned()).collect()));
        self
    }

    pub(super) fn table(mut self, table: Table) -> Self {
        self.blocks.extend((!table.rows.is_empty()).then_some(Block::Table(table)));
        self
    }

    pub(super) fn assuming(self, assumptions: &[String]) -> Self {
        self.paragraph(format!("Assumes: {}.", assumptions.join("; ")))
    }

    pub(super) fn to_text(&self) -> String {
        self.joined(wrapped, |line| format!("{line}\n"), Table::to_text)
    }

    pub(super) fn to_markdown(&self) -> String {
        self.joined(
            |text| markdown(text) + "\n",
            |line| format!("- {}\n", markdown(line)),
            Table::to_markdown,
        )
    }

    fn joined(
        &self,
        paragraph: fn(&str) -> String,
        line: fn(&str) -> String,
        table: fn(&Table) -> String,
    ) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Paragraph(text) => paragraph(text),
            Block::Lines(lines) => lines.iter().map(|text| line(text)).collect(),
            Block::Table(rows) => table(rows),
        });
        blocks.collect::<Vec<_>>().join("\n")
    }
}

fn wrapped(text: &str) -> String {
    let (mut out, mut used) = (String::new(), 0);
    for word in text.split(' ') {
        if used > 0 {
            let fits = used + 1 + word.width() <= LINE_WIDTH;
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

pub(super) fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", share * 100.0)
}

pub(super) fn dollars(amount: i64) -> String {
    format!("{}${}", if amount < 0 { "-" } else { "" }, amount.unsigned_abs())
}
