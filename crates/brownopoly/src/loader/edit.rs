//! Changes to valid rules. They are made on a draft, which becomes rules only by being checked.

use std::sync::Arc;

use typed_index_collections::{TiVec, ti_vec};

use super::loops::endless_loops;
use crate::error::{Error, Result};
use crate::ids::{DeckId, SquareId};
use crate::rules::{Effect, EffectAction, Rulebook, Rules, Square};

impl Rulebook {
    /// Replaces each square that jail, a square or a card names by another.
    pub(crate) fn retarget(&mut self, other: impl Fn(SquareId) -> SquareId) {
        let cards = self.decks.iter_mut().flat_map(|deck| &mut deck.cards);
        for effect in self.effects.iter_mut().chain(cards.map(|card| &mut card.effect)) {
            if let EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) =
                &mut effect.action
            {
                *square = other(*square);
            }
        }
        self.jail.square = self.jail.square.map(other);
    }

    /// The rules that this draft gives, if it makes a game. They have no rules file.
    ///
    /// Cards without copies are dropped. A board whose effects no longer fit its size takes theirs,
    /// and is bare of names, groups and deeds.
    pub(crate) fn checked(mut self) -> Result<Rules> {
        self.decks.iter_mut().for_each(|deck| deck.cards.retain(|card| card.copies > 0));
        if !self.effects.is_empty() && self.effects.len() != self.track.size {
            self.track.size = self.effects.len();
            self.goal.square = self.track.finish();
            self.squares = Arc::new(ti_vec![Square::default(); self.track.size]);
            (self.groups, self.deeds) = (TiVec::new(), TiVec::new());
        }
        let rules = Rules::unchecked(self);
        if rules.has_sound_references() && endless_loops(&rules)?.is_empty() {
            Ok(rules)
        } else {
            Err(Error::input("these changes leave no game to play"))
        }
    }

    /// Whether all that the effects name exists, and each deck that is drawn from has cards.
    fn has_sound_references(&self) -> bool {
        let is_square = |square: SquareId| self.track.has(square);
        let is_deck = |deck: DeckId| deck.index() < self.decks.len();
        let has_jail = self.jail.square.is_some();
        let is_sound = |effect: &Effect| {
            let can_act = match effect.action {
                EffectAction::Stay
                | EffectAction::MoveBy(_)
                | EffectAction::RepeatThrow
                | EffectAction::Choose(_)
                | EffectAction::SwapWith(_) => true,
                EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) => is_square(square),
                EffectAction::AdvanceToNext(group) => group.index() < self.groups.len(),
                EffectAction::GoToJail => has_jail,
                EffectAction::Draw(deck) => is_deck(deck),
            };
            can_act && effect.offered_deck().is_none_or(is_deck)
        };
        !self.effects.is_empty()
            && self.starts.values().iter().copied().all(is_square)
            && self.jail.square.is_none_or(is_square)
            && (has_jail || self.doubles.jail_after.is_none())
            && self.all_effects().all(is_sound)
            && self.decks_in_use().into_iter().all(|deck| !self.decks[deck].cards.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_that_leaves_no_game_is_refused() {
        const FIRST: SquareId = SquareId::new(1);
        let edits: [fn(&mut Rulebook); 5] = [
            |draft| draft.effects[FIRST].action = EffectAction::JumpTo(FIRST),
            |draft| draft.effects[FIRST].action = EffectAction::JumpTo(SquareId::new(40)),
            |draft| draft.effects.truncate(20),
            |draft| draft.jail.square = None,
            |draft| draft.decks[DeckId::new(0)].cards.iter_mut().for_each(|card| card.copies = 0),
        ];
        let rules = Rules::preset("euler84").unwrap();
        assert!(rules.draft().checked().is_ok());
        for edit in edits {
            let mut draft = rules.draft();
            edit(&mut draft);
            assert!(draft.checked().is_err());
        }
    }
}
