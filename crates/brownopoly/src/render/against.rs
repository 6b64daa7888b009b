//! The page for the differences between two sets of rules.

use super::page::{MAX_ROWS, Page, PageTable, level_name};
use crate::query::{Against, Change};

impl Against {
    /// The changes of `what`, largest first. `shown` writes one figure.
    pub(super) fn page(
        &self,
        name: &str,
        what: &str,
        top: Option<usize>,
        shown: impl Fn(f64) -> String,
    ) -> Page {
        let mut changes: Vec<&Change> =
            self.changes.iter().filter(|change| change.difference.abs() > 1e-12).collect();
        changes.sort_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()));
        let named = |change: &Change| {
            let level = change.label.as_deref().map(|label| format!(", {}", level_name(label)));
            crate::rules::label(change.index, &change.name) + &level.unwrap_or_default()
        };
        let both = if name == self.name {
            format!("{name}, against the other rules of that name")
        } else {
            format!("{name} against {}", self.name)
        };
        let Some(most) = changes.first() else {
            return Page::default()
                .paragraph(format!("{both}: the {what} is the same everywhere."));
        };
        let lead = format!(
            "{both}: the {what} differs most on {}, at {} against {}.",
            named(most),
            shown(most.value),
            shown(most.against)
        );
        let rows = changes.iter().take(top.unwrap_or(MAX_ROWS)).map(|change| {
            let sign = if change.difference > 0.0 { "+" } else { "" };
            let difference = format!("{sign}{}", shown(change.difference));
            vec![named(change), shown(change.value), shown(change.against), difference]
        });
        let table = PageTable::new(&["<Square", "These rules", "The others", "Difference"], rows);
        Page::default().paragraph(lead).table(table).hiding(changes.len(), top, "smaller change")
    }
}
