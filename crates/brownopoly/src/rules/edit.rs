//! Changes to valid rules. They are made on a draft, which becomes rules only by being checked.

use std::sync::Arc;

use typed_index_collections::{TiVec, ti_vec};

use super::dice::Dice;
use super::effect::{Deck, Effect, EffectAction};
use super::property::GameEffect;
use super::settings::{BySeat, Doubles, Jail, Meeting, Money};
use super::traits::Traits;
use super::{Rules, Source, Square};
use crate::error::{Error, Result};
use crate::ids::{DeckId, SquareId};
use crate::limits;

/// The parts of the rules that a roll plays. A draft may be invalid, and no engine takes one.
#[derive(Clone, Debug)]
pub(crate) struct RulesDraft {
    pub(crate) dice: Dice,
    /// Their number is the size of the board.
    pub(crate) effects: TiVec<SquareId, Effect>,
    /// A card may have no copies, so that one can be removed without renumbering the others.
    pub(crate) decks: TiVec<DeckId, Deck>,
    pub(crate) doubles: Doubles,
    pub(crate) jail: Jail,
    pub(crate) money: Money,
}

impl RulesDraft {
    /// Replaces each square that an effect or jail names by another.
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
}

impl Rules {
    pub(crate) fn draft(&self) -> RulesDraft {
        RulesDraft {
            dice: self.dice.clone(),
            effects: self.effects.clone(),
            decks: self.decks.clone(),
            doubles: self.doubles,
            jail: self.jail,
            money: self.money,
        }
    }

    /// New rules with the draft's parts, if they make a game. A board of another size is bare of
    /// names, groups and deeds.
    ///
    /// They have no rules file, so they are for the library's own use.
    pub(crate) fn edited(&self, draft: RulesDraft) -> Result<Self> {
        let RulesDraft { dice, effects, mut decks, doubles, jail, money } = draft;
        for deck in &mut decks {
            deck.cards.retain(|card| card.copies > 0);
        }
        let (squares, groups, deeds) = if effects.len() == self.size() {
            (self.squares.clone(), self.groups.clone(), self.deeds.clone())
        } else {
            (Arc::new(ti_vec![Square::default(); effects.len()]), TiVec::new(), TiVec::new())
        };
        let mut rules = Self {
            name: self.name.clone(),
            currency: self.currency.clone(),
            starts: self.starts.clone(),
            opening_cash: self.opening_cash.clone(),
            on_throw: self.on_throw.clone(),
            choices: self.choices.clone(),
            dice,
            effects,
            squares,
            groups,
            deeds,
            decks,
            doubles,
            jail,
            money,
            source: Source::default(),
            ..*self
        };
        rules.traits = Traits::of(&rules);
        if rules.has_sound_references() && rules.endless_loops()?.is_empty() {
            Ok(rules)
        } else {
            Err(Error::input("these changes leave no game to play"))
        }
    }

    /// These rules for one token, which meets no other and which no square holds.
    pub(crate) fn for_a_lone_token(&self) -> Self {
        let mut rules = Self { players: 1, meeting: Meeting::Share, ..self.clone() };
        if rules.traits.tokens_meet {
            Arc::make_mut(&mut rules.squares).iter_mut().for_each(|square| square.holds = false);
        }
        Self { traits: Traits::of(&rules), ..rules }
    }

    /// These rules with every token on one square at the start, if a square is given.
    pub(crate) fn starting_on(&self, square: Option<SquareId>) -> Self {
        Self { starts: square.map_or_else(|| self.starts.clone(), BySeat::All), ..self.clone() }
    }

    /// These rules with no deed dealt or forced on anybody, and debts that bankrupt nobody.
    pub(crate) fn without_ruin(mut self) -> Self {
        self.deal.deeds = 0;
        (self.house_rules.must_buy, self.house_rules.no_auctions) = (false, true);
        self.money.min.get_or_insert(-limits::MONEY);
        self
    }

    /// These rules for a game in which money never keeps a token from moving. A loop never ends.
    pub(crate) fn for_the_long_run(mut self) -> Self {
        (self.money.min, self.money.max) = (None, None);
        let rounds = self.ending.rounds.filter(|_| self.is_race());
        self.ending_after(rounds).without_ruin()
    }

    pub(crate) fn ending_after(mut self, rounds: Option<u32>) -> Self {
        self.ending.rounds = rounds;
        self
    }

    /// Whether all that the effects name exists, and each deck that is drawn from has cards.
    fn has_sound_references(&self) -> bool {
        let is_square = |square: SquareId| square.index() < self.size();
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
            can_act
                && !matches!(effect.game_effect(), Some(GameEffect::OrDraw(deck)) if !is_deck(deck))
        };
        self.size() > 0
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
        let edits: [fn(&mut RulesDraft); 5] = [
            |draft| draft.effects[FIRST].action = EffectAction::JumpTo(FIRST),
            |draft| draft.effects[FIRST].action = EffectAction::JumpTo(SquareId::new(40)),
            |draft| draft.effects.truncate(20),
            |draft| draft.jail.square = None,
            |draft| draft.decks[DeckId::new(0)].cards.iter_mut().for_each(|card| card.copies = 0),
        ];
        let rules = Rules::preset("euler84").unwrap();
        assert!(rules.edited(rules.draft()).is_ok());
        for edit in edits {
            let mut draft = rules.draft();
            edit(&mut draft);
            assert!(rules.edited(draft).is_err());
        }
    }
}
