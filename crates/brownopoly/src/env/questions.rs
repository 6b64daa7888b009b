//! The kinds of question, in the order in which an observation flags them.

use std::mem::discriminant;

use crate::game::Question;

/// The name of each kind, and an example of it.
pub(super) const QUESTIONS: [(&str, Question); 14] = [
    ("manage", Question::Manage),
    ("buy", Question::Buy { square: 0 }),
    ("bid", Question::Bid { square: 0 }),
    ("jail", Question::Jail),
    ("choose", Question::Choose { amount: 0, alternative: None }),
    ("debt", Question::Debt { amount: 0 }),
    ("take_over", Question::TakeOver { square: 0 }),
    ("trade", Question::Trade),
    ("demand", Question::Demand { hotel: false }),
    ("bid_building", Question::BidBuilding { hotel: false, least: 0 }),
    ("place", Question::Place { hotel: false }),
    ("bus", Question::Bus { first: 0, second: 0 }),
    ("triple", Question::Triple),
    ("pick", Question::Pick { options: 0 }),
];

/// A question's place in [`QUESTIONS`].
#[inline]
pub(super) fn kind_of(question: Question) -> usize {
    let is_alike = |(_, example): &(_, Question)| discriminant(example) == discriminant(&question);
    QUESTIONS.iter().position(is_alike).expect("every kind is listed")
}
