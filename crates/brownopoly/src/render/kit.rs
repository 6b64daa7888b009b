//! The page about a kit.

use serde_json::Value;

use super::json;
use super::page::{Page, PageTable};
use super::sealed::Layout;
use crate::kit::Kit;
use crate::text::counted;

impl Layout for Kit {
    fn page(&self) -> Page {
        let [pages, players] =
            [(self.pages, "page"), (self.players, "player")].map(|it| counted(it.0 as u64, it.1));
        let rows = self
            .parts
            .iter()
            .map(|it| vec![it.name.title().to_owned(), it.range(), it.holds.clone()]);
        Page::default()
            .paragraph(format!(
                "{}: the kit for {players} has {pages}. {}",
                self.name,
                self.how_to_print()
            ))
            .table(PageTable::new(&["<Part", "<Pages", "<Holds"], rows).wrapping())
            .paragraphs(&self.notes)
    }

    fn records(&self) -> Value {
        json(&self.parts)
    }
}
