//! How much TOML may be parsed at once. Memory goes by a text's items more than by its length.

use crate::limits;
use crate::text::grouped;

#[derive(Default)]
pub(crate) struct TomlSize {
    bytes: usize,
    items: usize,
}

impl TomlSize {
    pub(crate) fn add(&mut self, text: &str) {
        self.bytes += text.len();
        self.items += text.bytes().filter(|byte| b"\n=.,[".contains(byte)).count();
    }

    pub(crate) fn fits(&self) -> bool {
        self.bytes as u64 <= limits::FILE_BYTES && self.items <= limits::FILE_ITEMS
    }

    pub(crate) fn limit() -> String {
        let megabytes = limits::FILE_BYTES >> 20;
        let items = grouped(limits::FILE_ITEMS as u64);
        format!("{megabytes} MB and {items} lines, keys and items")
    }
}
