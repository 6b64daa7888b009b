//! Which key of a file stands at a line and a column, so that a form can show a fault at its field.

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::PathStep;
use crate::response::Response;

/// Asks for the keys at some places of a text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Locate {
    /// The text of the file.
    pub text: String,
    /// Each is a line and a column, from 1.
    pub places: Vec<(usize, usize)>,
}

impl Locate {
    /// Gives a path for each place. It is empty where no key stands.
    pub(crate) fn run(&self) -> Response {
        let root = DeTable::parse(&self.text).ok();
        let root = root.map(|it| Spanned::new(0..0, DeValue::Table(it.into_inner())));
        let path = |&(line, column): &(usize, usize)| {
            let mut lines = self.text.split_inclusive('\n');
            let start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
            let (within, _) = lines.next()?.char_indices().nth(column.saturating_sub(1))?;
            path_to(root.as_ref()?, start + within)
        };
        Response::of_data(&Vec::from_iter(
            self.places.iter().map(|it| path(it).unwrap_or_default()),
        ))
    }
}

/// The steps to the innermost key or value at an offset. A table with a heading spans only that.
fn path_to(value: &Spanned<DeValue<'_>>, at: usize) -> Option<Vec<PathStep>> {
    let within = |step: PathStep, rest: Vec<PathStep>| [vec![step], rest].concat();
    let inner = match value.get_ref() {
        DeValue::Table(table) => table.iter().find_map(|(key, value)| {
            let rest = path_to(value, at).or_else(|| key.span().contains(&at).then(Vec::new))?;
            Some(within(PathStep::Key(key.get_ref().to_string()), rest))
        }),
        DeValue::Array(items) => (items.iter().enumerate())
            .find_map(|(place, item)| Some(within(PathStep::Item(place), path_to(item, at)?))),
        _ => None,
    };
    inner.or_else(|| value.span().contains(&at).then(Vec::new))
}
