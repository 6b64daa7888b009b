//! Matches the labels that programs print to the board's names.

use strsim::normalized_damerau_levenshtein;

use crate::rules::Rules;
use crate::sheet::{has, words};

/// Spellings this alike are taken for the same name.
const MIN_LIKENESS: f64 = 0.8;

/// The words of each square's name.
pub(super) struct Names {
    pub(super) all: Vec<Vec<String>>,
    pub(super) jail: Option<usize>,
}

impl Names {
    pub(super) fn of(rules: &Rules) -> Self {
        let all = rules.squares.iter().map(|square| words(&square.name)).collect();
        Self { all, jail: rules.jail.square.map(|square| square.index()) }
    }

    fn fitting(&self, test: impl Fn(&[String]) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&at| !self.all[at].is_empty() && test(&self.all[at])).collect()
    }

    /// The squares with just this name, or the second of them for a label such as `Chance 2`.
    pub(super) fn exact(&self, label: &[String]) -> Vec<usize> {
        let spelt = |label: String| self.fitting(|name| name.concat() == label);
        let Some((last, name)) = label.split_last() else { return Vec::new() };
        let number = last.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let numbered = number.and_then(|at| spelt(name.concat()).get(at).copied());
        Some(spelt(label.concat())).filter(|it| !it.is_empty()).unwrap_or(Vec::from_iter(numbered))
    }

    /// The squares that a label may mean. It may be short or misspelt.
    pub(super) fn squares(&self, label: &[String]) -> Vec<usize> {
        let joined = label.concat();
        let short = label.iter().map(|word| if word == "rr" { "railroad" } else { word });
        let starts = |name: &[String]| short.clone().zip(name).all(|it| it.1.starts_with(it.0));
        let is_short_for =
            |it: &[String]| joined.len() > 1 && label.len() <= it.len() && starts(it);
        let likeness = |name: &[String]| normalized_damerau_levenshtein(&joined, &name.concat());
        let is_like = |name: &[String]| joined.len() < 100 && likeness(name) >= MIN_LIKENESS;
        let visited = Vec::from_iter(self.jail.filter(|_| has(label, "visiting visit")));
        let ways = [self.exact(label), visited, self.fitting(is_short_for)];
        ways.into_iter().find(|found| !found.is_empty()).unwrap_or_else(|| self.fitting(is_like))
    }
}
