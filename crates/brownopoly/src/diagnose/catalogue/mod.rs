//! The mistakes that simulators make, derived from the rules.
//!
//! To add one, push it from one of the functions in [`ENTRIES`]: its id, what the program does,
//! what the rules say, and the change that it makes to a [`Model`].

mod board;
mod cards;
mod rolling;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::model::{Model, ModelDraft};
use super::result::Finding;
use crate::error::Result;
use crate::ids::{DeckId, SquareId};
use crate::rules::{EffectAction, Rules};

const ENTRIES: [fn(&Rules, &mut Catalogue); 14] = [
    rolling::dice,
    rolling::doubles,
    rolling::jail,
    board::counting,
    rolling::short_games,
    cards::unused,
    board::off_by_one,
    board::misplaced,
    cards::swapped,
    cards::chaining,
    cards::rates,
    cards::sizes,
    cards::missing_and_extra,
    cards::targets,
];

pub(super) const ORDERED_DECK: &str = "ordered-deck";
pub(super) const RESTS_ON_IMPOSSIBLE: &str = "rests-on-impossible";
/// Minus the logarithm of each id's prior chance.
const ID_COST: f64 = 2.9;
/// Once the catalogue has so many mistakes, it takes only those of at least this weight.
const CROWDED: usize = 20_000;
const COMMON_WEIGHT: f64 = 0.5;

/// How much of a game a mistake changes. Mistakes are applied in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// Changes the game so much that the smaller mistakes have to be worked out anew under it.
    Broad,
    Square,
    Card,
    /// A card on one square only.
    Local,
    /// Has a number that is fitted to the counts.
    Fitted,
}

/// The part of a program that a mistake is in. Those of one tier are applied in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Subject {
    /// A card by its index, on all squares or on one.
    Card(DeckId, usize, Option<SquareId>),
    Chaining,
    Decks,
    DeckSizes,
    Dice,
    Doubles,
    ExtraCard(DeckId, EffectAction),
    GameLength,
    Jail,
    JailSquare,
    Numbering,
    Rate(DeckId),
    Square(SquareId),
    ImpossibleCounts,
    Tally,
}

type Change = dyn Fn(&mut ModelDraft, f64) + Send + Sync;

/// Tells one mistake from all others, whatever their wording: its id, subject and variant.
pub(super) type MistakeKey = (&'static str, Subject, usize);

pub(super) struct Mistake {
    pub(super) id: &'static str,
    /// Two mistakes about the same subject exclude each other.
    pub(super) subject: Subject,
    /// The mistake's place among those of this id and subject.
    variant: usize,
    /// Completes "The program …". `{}` stands for the fitted number.
    does: String,
    /// Completes "By the rules, …".
    should: String,
    /// Minus the logarithm of the mistake's prior chance.
    pub(super) cost: f64,
    /// Where fitting starts.
    pub(super) baseline_number: f64,
    pub(super) change: Box<Change>,
}

impl Mistake {
    pub(super) fn key(&self) -> MistakeKey {
        (self.id, self.subject, self.variant)
    }

    /// The tier follows from the subject. Any but a square, a card or a fitted number is broad.
    pub(super) fn tier(&self) -> Tier {
        match self.subject {
            Subject::Square(_) | Subject::JailSquare => Tier::Square,
            Subject::Card(.., None) | Subject::ExtraCard(..) => Tier::Card,
            Subject::Card(.., Some(_)) => Tier::Local,
            Subject::Rate(_) | Subject::GameLength => Tier::Fitted,
            _ => Tier::Broad,
        }
    }

    /// The model of a program that makes this mistake alone.
    pub(super) fn model(&self, baseline: &Model) -> Result<Model> {
        baseline.edited(|model| (self.change)(model, self.baseline_number))
    }

    /// The mistake in words, with its fitted number if it has one.
    pub(super) fn finding(&self, number: f64) -> Finding {
        let does = match self.subject {
            Subject::GameLength => self.does.replacen("{}", &format!("{:.0}", 1.0 / number), 1),
            Subject::Rate(_) => self.does.replacen("{}", &format!("{:.1}%", 100.0 * number), 1),
            _ => self.does.clone(),
        };
        Finding::new(self.id, format!("The program {does}. By the rules, {}.", self.should))
    }
}

/// Every mistake that could be made with these rules, likeliest first.
pub(super) fn of(rules: &Rules) -> Vec<Arc<Mistake>> {
    let mut catalogue = Catalogue::default();
    ENTRIES.iter().for_each(|entry| entry(rules, &mut catalogue));
    let totals = catalogue.total_weights;
    let priced = catalogue.mistakes.into_iter().map(|(mistake, weight)| {
        Arc::new(Mistake { cost: ID_COST + (totals[mistake.id] / weight).ln(), ..mistake })
    });
    let mut mistakes: Vec<_> = priced.collect();
    mistakes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    mistakes
}

#[derive(Default)]
struct Catalogue {
    /// Each mistake with its weight among those of the same id.
    mistakes: Vec<(Mistake, f64)>,
    total_weights: FxHashMap<&'static str, f64>,
    /// How many mistakes there are for each id and subject.
    variants: FxHashMap<(&'static str, Subject), usize>,
}

/// The variants of one mistake about one subject.
struct Entry<'a> {
    catalogue: &'a mut Catalogue,
    id: &'static str,
    subject: Subject,
    should: String,
}

impl Catalogue {
    fn entry(
        &mut self,
        id: &'static str,
        subject: Subject,
        should: impl Into<String>,
    ) -> Entry<'_> {
        Entry { catalogue: self, id, subject, should: should.into() }
    }
}

impl Entry<'_> {
    fn add(
        &mut self,
        weight: f64,
        does: impl Into<String>,
        change: impl Fn(&mut ModelDraft) + Send + Sync + 'static,
    ) {
        self.push(weight, does.into(), 0.0, Box::new(move |model, _| change(model)));
    }

    fn push(&mut self, weight: f64, does: String, baseline_number: f64, change: Box<Change>) {
        let Self { id, subject, .. } = *self;
        let count = self.catalogue.variants.entry((id, subject)).or_default();
        let variant = *count;
        *count += 1;
        // Mistakes of tiny weight grow in number with the square of the board's size.
        if self.catalogue.mistakes.len() < CROWDED || weight >= COMMON_WEIGHT {
            let should = self.should.clone();
            let mistake =
                Mistake { id, subject, variant, does, should, cost: 0.0, baseline_number, change };
            self.catalogue.mistakes.push((mistake, weight));
            *self.catalogue.total_weights.entry(id).or_default() += weight;
        }
    }
}
