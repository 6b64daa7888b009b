//! A page as HTML.

use super::page::{Block, Page, PageTable};
use crate::picture::{Element, element};

/// In a report, a longer table is folded away unless it is the first of its page.
const LONG: usize = 24;

impl Page {
    /// The first paragraph, the assumptions, and all the rest that belongs in a report.
    pub fn apart(mut self) -> (String, Vec<String>, Self) {
        let lead = match self.blocks.first() {
            Some(Block::Paragraph(text)) => text.clone(),
            _ => String::new(),
        };
        self.blocks.drain(..usize::from(!lead.is_empty()));
        self.blocks.retain(|block| !matches!(block, Block::Aside(_)));
        (lead, std::mem::take(&mut self.assumptions), self)
    }

    /// What follows so many blocks.
    pub(crate) fn after(mut self, blocks: usize) -> Self {
        self.blocks.drain(..blocks);
        self
    }

    /// For a report, whose script sorts the tables.
    pub(crate) fn to_html(&self) -> Vec<Element> {
        self.blocks_in_html(true)
    }

    pub(super) fn blocks_in_html(&self, in_report: bool) -> Vec<Element> {
        let mut tables = 0;
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Paragraph(text) | Block::Aside(text) => element("p").text(text),
            Block::Lines(lines) => {
                element("ul").children(lines.iter().map(|line| element("li").text(line)))
            }
            Block::Table(table) => {
                tables += 1;
                let html = element("div").class("rows").child(table.to_html(in_report));
                if in_report && tables > 1 && table.rows.len() > LONG {
                    let title = format!(
                        "By {}: {} rows",
                        table.columns[0].0.to_lowercase(),
                        table.rows.len()
                    );
                    return element("details").child(element("summary").text(title)).child(html);
                }
                html
            }
        });
        blocks.chain(self.assumed().map(|text| element("p").text(text))).collect()
    }
}

impl PageTable {
    fn to_html(&self, in_report: bool) -> Element {
        let bars = self.scaled_bars().filter(|_| in_report);
        let cell =
            |tag, column: usize| element(tag).set_if(self.columns[column].1, "class", "left");
        let titles = self.columns.iter().enumerate().map(|(column, (title, _))| {
            let cell = cell("th", column);
            if in_report && !title.is_empty() {
                cell.set("scope", "col").child(element("button").text(title))
            } else {
                cell.text(title)
            }
        });
        let head = element("tr")
            .children(titles)
            .children(bars.is_some().then(|| element("th").class("bar")));
        let rows = self.rows.iter().enumerate().map(|(at, row)| {
            let bar = bars.as_ref().map(|bars| {
                let [low, value, high] = bars[at].map(|part| 100.0 * part);
                let interval = (high > low).then(|| {
                    element("i").set("style", format!("left:{low:.1}%;width:{:.1}%", high - low))
                });
                let bar = element("b").set("style", format!("width:{value:.1}%"));
                element("td").class("bar").child(element("div").child(bar).children(interval))
            });
            element("tr")
                .children(
                    row.iter().enumerate().map(|(column, text)| cell("td", column).text(text)),
                )
                .children(bar)
        });
        element("table").child(element("thead").child(head)).child(element("tbody").children(rows))
    }
}
