//! Matches the labels that programs print to the board's names.

use crate::rules::Rules;
use crate::sheet::{has, words};

/// Spellings this alike are taken for the same name.
const MIN_LIKENESS: f64 = 0.8;
/// A shorter name may be part of another label by chance, as Go is of "Go to prison".
const MIN_DISTINCT_LETTERS: usize = 5;

/// The words of each square's name.
pub(super) struct Names {
    all: Vec<Vec<String>>,
    jail: Option<usize>,
}

impl Names {
    pub(super) fn of(rules: &Rules) -> Self {
        let named =
            |name: &str| if name.contains(char::is_alphabetic) { words(name) } else { Vec::new() };
        let all = rules.squares().iter().map(|square| named(&square.name)).collect();
        Self { all, jail: rules.jail().square.map(|square| square.index()) }
    }

    fn fitting(&self, test: impl Fn(&[String]) -> bool) -> Vec<usize> {
        (0..self.all.len()).filter(|&at| !self.all[at].is_empty() && test(&self.all[at])).collect()
    }

    /// The squares with just this name, or the second of them for a label such as `Chance 2`.
    pub(super) fn exact(&self, label: &[String]) -> Vec<usize> {
        let spelt = |label: &[String]| {
            let label = label.concat();
            self.fitting(|name| name.concat() == label)
        };
        let numbered = label.split_last().and_then(|(number, name)| {
            spelt(name).get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
        });
        Some(spelt(label)).filter(|found| !found.is_empty()).unwrap_or(Vec::from_iter(numbered))
    }

    /// The squares that a label may mean. It may be short, misspelt, or have other words beside it.
    pub(super) fn squares(&self, label: &[String]) -> Vec<usize> {
        if label.is_empty() {
            return Vec::new();
        }
        let joined = label.concat();
        let within = || {
            let mut found = self.fitting(|name| {
                name.concat().len() >= MIN_DISTINCT_LETTERS
                    && label.windows(name.len()).any(|part| part == name)
            });
            let longest = found.iter().map(|&at| self.all[at].len()).max();
            found.retain(|&at| Some(self.all[at].len()) == longest);
            found
        };
        let is_short_for = |name: &[String]| {
            let starts = |(short, whole): (&String, &String)| {
                whole.starts_with(short.as_str()) || short == "rr" && whole == "railroad"
            };
            joined.len() > 1 && label.len() <= name.len() && label.iter().zip(name).all(starts)
        };
        let is_like = |name: &[String]| {
            joined.len() < 100
                && strsim::normalized_damerau_levenshtein(&joined, &name.concat()) >= MIN_LIKENESS
        };
        let starts_like = |name: &[String]| name.get(..label.len()).is_some_and(is_like);
        let ways: [&dyn Fn() -> Vec<usize>; 6] = [
            &|| self.exact(label),
            &|| Vec::from_iter(self.jail.filter(|_| has(label, "visiting visit"))),
            &within,
            &|| self.fitting(is_short_for),
            &|| self.fitting(is_like),
            &|| self.fitting(starts_like),
        ];
        ways.iter().map(|way| way()).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
