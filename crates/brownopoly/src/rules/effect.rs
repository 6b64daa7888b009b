//! What squares and cards do, and the decks that hold the cards.

use super::op::{Alternative, Op};
use crate::ids::{ChoiceId, DeckId, GroupId, SquareId};

/// What a square or a card does: its operations in order, and then its one action.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effect {
    pub(crate) ops: Box<[Op]>,
    pub(crate) action: EffectAction,
    /// Whether the square that the action moves to has no effects.
    pub(crate) ends_chain: bool,
}

/// How an effect ends. It stands apart from the operations, so no effect can move twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum EffectAction {
    #[default]
    Stay,
    AdvanceTo(SquareId),
    /// To the next square of this group.
    AdvanceToNext(GroupId),
    MoveBy(i32),
    /// By the throw again, in the direction in which the token was moving.
    RepeatThrow,
    JumpTo(SquareId),
    GoToJail,
    Draw(DeckId),
    Choose(ChoiceId),
    SwapWith(Rival),
}

/// The player whose token is furthest along the board, or least far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rival {
    Leader,
    Last,
}

/// One of the things that a `choose` offers. None is a choice itself.
#[derive(Clone, Debug)]
pub(crate) struct ChoiceOption {
    pub(crate) text: String,
    pub(crate) effect: Effect,
}

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub(crate) name: String,
    pub(crate) order: DeckOrder,
    /// Each has at least one copy. Empty only if nothing draws from the deck.
    pub(crate) cards: Vec<Card>,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) text: String,
    pub(crate) copies: u32,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DeckOrder {
    #[default]
    Random,
    Cycle,
    Shuffle,
    Reshuffle,
}

impl Effect {
    /// Most squares and cards are blank, and one branch for that is cheaper than one for each part.
    pub(crate) fn is_blank(&self) -> bool {
        self.ops.is_empty() & matches!(self.action, EffectAction::Stay)
    }

    /// The deck that it offers in place of a payment.
    pub(crate) fn offered_deck(&self) -> Option<DeckId> {
        self.ops.iter().find_map(|op| match *op {
            Op::PayOr { instead: Alternative::Draw(deck), .. } => Some(deck),
            _ => None,
        })
    }

    pub(crate) fn has_payment(&self) -> bool {
        self.ops.iter().any(|op| op.gain().is_some_and(|gain| gain != 0))
    }

    pub(crate) fn is_jail_card(&self) -> bool {
        self.ops.contains(&Op::KeepJailCard)
    }

    pub(crate) fn turns_to_miss(&self) -> u16 {
        let turns = |op: &Op| if let Op::MissTurns(turns) = *op { Some(turns) } else { None };
        self.ops.iter().find_map(turns).unwrap_or(0)
    }
}

impl Deck {
    /// The name as players read it.
    pub(crate) fn title(&self) -> String {
        crate::text::printable(&self.name).replace('_', " ")
    }

    /// The index in `cards` of every copy, in the listed order.
    pub(crate) fn pile(&self) -> impl Iterator<Item = u32> {
        let copies = |(index, card): (u32, &Card)| std::iter::repeat_n(index, card.copies as usize);
        (0..).zip(&self.cards).flat_map(copies)
    }

    pub(crate) fn size(&self) -> u32 {
        self.cards.iter().map(|card| card.copies).sum()
    }
}
