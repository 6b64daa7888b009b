//! Pages about rules themselves.

use serde_json::Value;

use super::page::{Page, PageTable};
use super::sealed::Layout;
use super::{Answer, json};
use crate::loader::Preset;
use crate::rules::Summary;
use crate::text::counted;

impl Layout for [Preset] {
    fn page(&self) -> Page {
        let rows = self.iter().map(|preset| vec![preset.name.to_owned(), preset.about.to_owned()]);
        Page::default().table(PageTable::new(&["<Preset", "<Game"], rows))
    }

    fn records(&self) -> Value {
        json(self)
    }
}

impl Answer for [Preset] {}

impl Layout for Summary {
    fn page(&self) -> Page {
        let sizes = [(self.size, "square"), (self.decks, "deck"), (self.players, "player")];
        let sizes = sizes.map(|(number, noun)| counted(number as u64, noun)).join(", ");
        let tokens = self.tokens.map(|it| format!(" with {} each", counted(it as u64, "token")));
        let sizes = sizes + &tokens.unwrap_or_default();
        Page::default()
            .paragraph(format!("{} is valid: {sizes}, {}.", self.name, self.dice))
            .lines(&self.sentences)
    }

    fn records(&self) -> Value {
        let mut record = json(self);
        record["faults"] = self.faults.len().into();
        record["sentences"] = self.sentences.len().into();
        vec![record].into()
    }
}
