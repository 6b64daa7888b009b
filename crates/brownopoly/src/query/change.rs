//! What a change of the rules does, square by square.

use std::collections::BTreeMap;

use serde::Serialize;

/// How an answer's figures differ under other rules.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Against {
    /// The title of the other rules.
    pub name: String,
    /// Each figure that either rules have, in board order. Squares are matched by index.
    pub changes: Vec<Change>,
}

/// One figure under two rules. Where one of them lacks it, it counts as 0.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    /// The square.
    pub index: usize,
    /// The square's name under the rules asked about, or else under the others.
    pub name: String,
    /// For a rent, the level of development.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The figure under the rules asked about.
    pub value: f64,
    /// The figure under the other rules.
    pub against: f64,
    /// `value` minus `against`.
    pub difference: f64,
}

impl Change {
    pub(super) fn new(index: usize, name: &str, label: Option<&str>, value: f64) -> Self {
        let name = name.to_owned();
        let label = label.map(str::to_owned);
        Self { index, name, label, value, against: 0.0, difference: value }
    }
}

impl Against {
    pub(super) fn new(name: &str, mut changes: Vec<Change>, others: Vec<Change>) -> Self {
        let key = |change: &Change| (change.index, change.label.clone());
        let places: BTreeMap<_, usize> = changes.iter().map(key).zip(0..).collect();
        for other in others {
            let against = other.value;
            let at = places.get(&key(&other)).copied().unwrap_or_else(|| {
                changes.push(Change { value: 0.0, ..other });
                changes.len() - 1
            });
            changes[at].against = against;
            changes[at].difference = changes[at].value - against;
        }
        changes.sort_by_key(|change| change.index);
        Self { name: name.to_owned(), changes }
    }
}
