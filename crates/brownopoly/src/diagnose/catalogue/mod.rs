//! The mistakes that simulators make, derived from the rules.
//!
//! To add one, push it from one of the functions in [`ENTRIES`]: its id, what the program does,
//! what the rules say, and the change that it makes to a [`Model`].

mod board;
mod cards;
mod rolling;

use std::sync::Arc;

use super::model::Model;
use crate::rules::Rules;

const ENTRIES: [fn(&Rules, &mut Catalogue); 10] = [
    rolling::dice,
    rolling::doubles,
    rolling::jail,
    board::counting,
    board::off_by_one,
    board::misplaced,
    cards::swapped,
    cards::rates,
    cards::missing_and_extra,
    cards::targets,
];

pub(super) const ORDERED_DECK: &str = "ordered-deck";
pub(super) const RESTS_ON_IMPOSSIBLE: &str = "rests-on-impossible";
/// Minus the logarithm of each id's prior chance.
const ID_COST: f64 = 2.9;

/// Mistakes are applied in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Changes the game so much that the smaller mistakes have to be worked out anew under it.
    Broad,
    Square,
    Card,
    /// A card on one square only.
    Local,
    /// Has a number that is fitted to the counts.
    Fitted,
}

type Change = dyn Fn(&mut Model, f64) + Send + Sync;

pub(super) struct Mistake {
    pub(super) id: &'static str,
    pub(super) stage: Stage,
    /// Two mistakes about the same subject exclude each other.
    pub(super) subject: String,
    /// Completes "The program …". `{}` stands for the fitted number.
    pub(super) does: String,
    /// Completes "By the rules, …".
    pub(super) should: String,
    /// Minus the logarithm of its prior chance.
    pub(super) cost: f64,
    /// Where fitting starts.
    pub(super) lawful_number: f64,
    change: Box<Change>,
}

impl Mistake {
    pub(super) fn text(&self, number: f64) -> String {
        let does = match self.stage {
            Stage::Fitted => self.does.replacen("{}", &format!("{:.1}%", 100.0 * number), 1),
            _ => self.does.clone(),
        };
        format!("The program {does}. By the rules, {}.", self.should)
    }
}

/// `base` with these mistakes, which are in the order of their stages, each with its number.
pub(super) fn model<'a>(base: &Model, mistakes: impl Iterator<Item = (&'a Mistake, f64)>) -> Model {
    let mut model = base.clone();
    mistakes.for_each(|(mistake, number)| (mistake.change)(&mut model, number));
    // Until now a missing card kept its place, so that other mistakes could find theirs.
    model.rules.decks.iter_mut().for_each(|deck| deck.cards.retain(|card| card.copies > 0));
    model
}

/// Every mistake that could be made with these rules, likeliest first.
pub(super) fn of(rules: &Rules) -> Vec<Arc<Mistake>> {
    let mut catalogue = Catalogue::default();
    ENTRIES.iter().for_each(|entry| entry(rules, &mut catalogue));
    let mut totals = std::collections::BTreeMap::<&str, f64>::new();
    catalogue
        .0
        .iter()
        .for_each(|(mistake, weight)| *totals.entry(mistake.id).or_default() += weight);
    let priced = catalogue.0.into_iter().map(|(mistake, weight)| {
        Arc::new(Mistake { cost: ID_COST + (totals[mistake.id] / weight).ln(), ..mistake })
    });
    let mut mistakes: Vec<_> = priced.collect();
    mistakes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    mistakes
}

/// Mistakes, each with its weight among those of the same id.
#[derive(Default)]
struct Catalogue(Vec<(Mistake, f64)>);

/// The variants of one mistake about one subject.
struct Entry<'a> {
    catalogue: &'a mut Catalogue,
    id: &'static str,
    stage: Stage,
    subject: String,
    should: String,
}

impl Catalogue {
    fn entry(
        &mut self,
        id: &'static str,
        stage: Stage,
        subject: impl Into<String>,
        should: impl Into<String>,
    ) -> Entry<'_> {
        Entry { catalogue: self, id, stage, subject: subject.into(), should: should.into() }
    }
}

impl Entry<'_> {
    fn add(
        &mut self,
        weight: f64,
        does: impl Into<String>,
        change: impl Fn(&mut Model) + Send + Sync + 'static,
    ) {
        self.push(weight, does.into(), 0.0, Box::new(move |model, _| change(model)));
    }

    fn push(&mut self, weight: f64, does: String, lawful_number: f64, change: Box<Change>) {
        // Mistakes of tiny weight grow in number with the square of the board's size.
        if self.catalogue.0.len() < 20_000 || weight >= 0.5 {
            let (id, stage, subject, should) =
                (self.id, self.stage, self.subject.clone(), self.should.clone());
            self.catalogue.0.push((
                Mistake { id, stage, subject, does, should, cost: 0.0, lawful_number, change },
                weight,
            ));
        }
    }
}
