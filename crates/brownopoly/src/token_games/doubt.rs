//! Whether an engine's simpler way with some rules could change its answer.

use crate::engines::Engine;
use crate::error::{ErrorKind, Result};
use crate::exact::{Chain, LongRun, Scope};
use crate::ids::DeckId;
use crate::landing::Per;
use crate::progress::Monitor;
use crate::rules::{Card, Concern, DeckOrder, EffectAction, Feature, Rules};
use crate::turn::Next;

/// The share of rolls that may end elsewhere before the odds of the squares are in doubt.
const SLIGHT: f64 = 0.015;
const MAX_TRANSITIONS: usize = 400_000;

/// Whether an engine that gives the odds of the squares needs played games beside it.
///
/// What it simplifies about cards is harmless where cards seldom move a token, as in `classic`.
pub(crate) fn needs_games(engine: Engine, rules: &Rules, monitor: Monitor<'_>) -> Result<bool> {
    use Concern::{CycleDeck, KeptCards, OfferedCards, ReshuffleDeck, ShuffleDeck};
    let simplified = engine.simplified(rules);
    let is_about_cards = |it: &Feature| {
        matches!(it.concern, CycleDeck | ShuffleDeck | ReshuffleDeck | KeptCards | OfferedCards)
    };
    let options = rules.choices.iter().flatten().map(|option| &option.effect);
    if !simplified.iter().all(is_about_cards)
        || rules.effects.iter().chain(options).any(|effect| effect.offered_deck().is_some())
    {
        return Ok(true);
    }
    if simplified.is_empty() {
        return Ok(false);
    }
    let chain = match Chain::new(rules, Scope::rough(MAX_TRANSITIONS), monitor) {
        // On so large a board, only a deck that is drawn from at every roll can matter.
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            return Ok(rules.move_with.is_some());
        }
        chain => chain?,
    };
    let visits = LongRun::<f64>::of(&chain)?.visits(&chain, Per::Roll)?;
    // Who gets which card of a fixed order matters once two such cards are often drawn in a row.
    let draws_in_order = chain.states.iter().zip(&visits).filter(|(state, _)| {
        matches!(state.next, Next::Card(deck, _) if rules.decks[deck].order == DeckOrder::Cycle)
    });
    let in_order: f64 = draws_in_order.map(|(_, visits)| visits).sum();
    let ignores_order = simplified.iter().any(|it| it.concern == CycleDeck);
    let order_doubt = if ignores_order { (in_order / 2.0).powi(2) } else { 0.0 };
    let doubt_of_a_draw = |deck: DeckId| {
        let deck = &rules.decks[deck];
        let share = |test: &dyn Fn(&Card) -> bool| {
            let copies: u32 = deck.cards.iter().filter(|it| test(it)).map(|it| it.copies).sum();
            f64::from(copies) / f64::from(deck.size())
        };
        // A card that is out of the deck, drawn or held, changes each other's chance by its share.
        let is_ordered = deck.order != DeckOrder::Random && deck.cards.len() > 1;
        let missing = f64::from(is_ordered) / f64::from(deck.size())
            + share(&|card| card.effect.is_jail_card());
        missing * share(&|card| card.effect.action != EffectAction::Stay)
            + share(&|card| card.effect.offered_deck().is_some())
    };
    let doubt = chain.states.iter().zip(visits).map(|(state, visits)| match state.next {
        Next::Card(deck, _) => visits * doubt_of_a_draw(deck),
        Next::Rest(_) | Next::Choice(..) => 0.0,
    });
    Ok(doubt.sum::<f64>() + order_doubt > SLIGHT)
}
