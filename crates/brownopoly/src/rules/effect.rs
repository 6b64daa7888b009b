//! What squares and cards do, and the decks that hold the cards.

use super::{Deal, Rules};

/// What a square or a card does: money first, then the action.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Effect {
    pub(crate) pay: i64,
    pub(crate) collect: i64,
    pub(crate) action: Action,
    pub(crate) deal: Option<Deal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    #[default]
    Stay,
    AdvanceTo(u32),
    /// To the next square of this group.
    AdvanceToNext(u32),
    MoveBy(i32),
    JumpTo(u32),
    GoToJail,
    Draw(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub(crate) name: String,
    pub(crate) order: Order,
    /// Each has at least one copy. Empty only if nothing draws from the deck.
    pub(crate) cards: Vec<Card>,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) text: String,
    pub(crate) copies: u32,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Random,
    Cycle,
    Shuffle,
    Reshuffle,
}

impl Effect {
    /// Most squares and cards are blank, and one branch for that is cheaper than one for each part.
    #[inline(always)]
    pub(crate) fn is_blank(&self) -> bool {
        (self.pay | self.collect == 0) & matches!(self.action, Action::Stay) & self.deal.is_none()
    }
}

impl Deck {
    /// The index in `cards` of every copy, in the listed order.
    pub(crate) fn pile(&self) -> Vec<u32> {
        let copies = |(index, card): (u32, &Card)| std::iter::repeat_n(index, card.copies as usize);
        (0..).zip(&self.cards).flat_map(copies).collect()
    }

    pub(crate) fn size(&self) -> u32 {
        self.cards.iter().map(|card| card.copies).sum()
    }
}

impl Rules {
    /// Replaces each square that an effect or jail names by another.
    pub(crate) fn retarget(&mut self, other: impl Fn(u32) -> u32) {
        let cards = self.decks.iter_mut().flat_map(|deck| &mut deck.cards);
        for effect in self.effects.iter_mut().chain(cards.map(|card| &mut card.effect)) {
            if let Action::AdvanceTo(square) | Action::JumpTo(square) = &mut effect.action {
                *square = other(*square);
            }
        }
        self.jail.square = self.jail.square.map(other);
    }

    /// The effects of all squares and all cards.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let cards = self.decks.iter().flat_map(|deck| &deck.cards);
        self.effects.iter().chain(cards.map(|card| &card.effect))
    }

    /// The decks that a square draws from, directly or through another deck's card.
    pub(crate) fn decks_in_use(&self) -> Vec<bool> {
        let mut used = vec![false; self.decks.len()];
        let mut pending: Vec<&Effect> = self.effects.iter().collect();
        while let Some(effect) = pending.pop() {
            if let (Action::Draw(deck), _) | (_, Some(Deal::OrDraw(deck))) =
                (effect.action, effect.deal)
                && !std::mem::replace(&mut used[deck as usize], true)
            {
                pending.extend(self.decks[deck as usize].cards.iter().map(|card| &card.effect));
            }
        }
        used
    }

    /// Whether some deck that is drawn from has an order for which `test` holds.
    pub(crate) fn uses_order(&self, test: impl Fn(Order) -> bool) -> bool {
        self.decks.iter().zip(self.decks_in_use()).any(|(deck, used)| used && test(deck.order))
    }
}
