//! All that a rules file says, as values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use typed_index_collections::TiVec;

use super::{
    Buildings, BySeat, Card, ChoiceOption, Counter, Deal, Deck, DeckOrder, Deed, Dice, Doubles,
    Effect, EffectAction, Expr, Goal, Group, HouseRules, Jail, Meeting, Money, NamedFaces, Op,
    Opening, Paths, Routes, Scripts, Square, Track,
};
use crate::ids::{ChoiceId, DeckId, DeedId, GroupId, Seat, SquareId};
use crate::limits::MONEY;

/// The contents of [`Rules`](super::Rules). On its own it is a draft, which no engine takes.
#[derive(Clone, Debug)]
pub struct Rulebook {
    pub(crate) name: String,
    pub(crate) currency: Arc<str>,
    pub(crate) dice: Dice,
    /// The deck that takes the place of the dice.
    pub(crate) move_with: Option<DeckId>,
    pub(crate) has_speed_die: bool,
    pub(crate) players: usize,
    /// The fewest players that the lists by seat serve, if that is not only their own length.
    pub(crate) min_players: Option<usize>,
    pub(crate) starts: BySeat<SquareId>,
    pub(crate) opening_cash: BySeat<i64>,
    /// The expression that gives it for any number of players, with the counters that that may read.
    pub(crate) opening_formula: Option<(Expr, Vec<Counter>)>,
    pub(crate) track: Track,
    /// Only rules with counters, conditions, paths, kept cards, characters or goals of their own have these.
    pub(crate) scripts: Option<Arc<Scripts>>,
    /// Only rules in which a throw may have several moves, or a forbidden one, have these.
    pub(crate) routes: Option<Box<Routes>>,
    pub(crate) goal: Goal,
    pub(crate) squares: Arc<TiVec<SquareId, Square>>,
    /// Each square's effect. They stand apart from `squares` to keep the hot loops in the cache.
    pub(crate) effects: TiVec<SquareId, Effect>,
    /// The effects that take the place of certain throws from a square.
    pub(crate) on_throw: BTreeMap<(SquareId, NamedFaces), Effect>,
    /// Each has at least one option.
    pub(crate) choices: TiVec<ChoiceId, Vec<ChoiceOption>>,
    pub(crate) decks: TiVec<DeckId, Deck>,
    pub(crate) meeting: Meeting,
    pub(crate) doubles: Doubles,
    pub(crate) jail: Jail,
    pub(crate) money: Money,
    pub(crate) groups: TiVec<GroupId, Group>,
    pub(crate) deeds: TiVec<DeedId, Deed>,
    pub(crate) house_rules: HouseRules,
    /// What the bank starts with.
    pub(crate) buildings: Buildings,
    pub(crate) houses_per_hotel: u8,
    pub(crate) deal: Deal,
}

impl Rulebook {
    pub(crate) fn card(&self, deck: DeckId, card: u32) -> &Card {
        &self.decks[deck].cards[card as usize]
    }

    /// The effects of all squares, throws, options and cards.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let cards = self.decks.iter().flat_map(|deck| &deck.cards).map(|card| &card.effect);
        let options = self.choices.iter().flatten().map(|option| &option.effect);
        self.first_effects().chain(options).chain(cards)
    }

    /// The effects that no card or choice has to lead to.
    fn first_effects(&self) -> impl Iterator<Item = &Effect> {
        let of_routes = self.routes.iter().flat_map(|it| [&it.on_again_limit, &it.on_capture]);
        let of_scripts = self.scripts.iter().flat_map(|scripts| &scripts.stand_ins);
        self.effects.iter().chain(self.on_throw.values()).chain(of_routes).chain(of_scripts)
    }

    /// Whether a double differs in any way from another throw of its total.
    pub(crate) fn counts_doubles(&self) -> bool {
        self.doubles.roll_again
            || self.jail.square.is_some()
            || self.house_rules.double_ones_bonus > 0
    }

    #[inline]
    pub(crate) fn paths(&self) -> Option<&Paths> {
        self.scripts.as_ref()?.paths.as_ref()
    }

    /// Whether tokens may move otherwise than the interpreter alone would have them.
    pub(crate) fn is_steered(&self) -> bool {
        self.scripts.as_ref().is_some_and(|scripts| scripts.steers)
    }

    pub(super) fn work_out_opening_cash(&mut self) {
        let Some((formula, counters)) = &self.opening_formula else { return };
        let opening = Opening::new(counters, self.players);
        let cash = |seat| {
            self.money.within_bounds(formula.value(&opening, seat).clamp(-MONEY, MONEY).into())
                as i64
        };
        self.opening_cash = BySeat::Each(Seat::in_order(self.players).map(cash).collect());
    }

    /// What happens when a roll ends on a square that another player's token is on.
    pub(crate) fn meeting_on(&self, square: SquareId) -> Meeting {
        self.squares[square].meeting.unwrap_or(self.meeting)
    }

    /// Whether the game or some square has this `meeting`.
    pub(crate) fn has_meeting(&self, meeting: Meeting) -> bool {
        self.meeting == meeting || self.squares.iter().any(|square| square.meeting == Some(meeting))
    }

    /// Whether tokens do anything but share a square, anywhere.
    pub(crate) fn has_meetings(&self) -> bool {
        let of_squares = self.squares.iter().filter_map(|square| square.meeting);
        of_squares.chain([self.meeting]).any(|meeting| meeting != Meeting::Share)
    }

    pub(crate) fn all_effects_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        let cards = self.decks.iter_mut().flat_map(|deck| &mut deck.cards);
        let options = self.choices.iter_mut().flatten().map(|option| &mut option.effect);
        let on_board = self.effects.iter_mut().chain(self.on_throw.values_mut());
        let routes = self.routes.iter_mut();
        let of_routes = routes.flat_map(|it| [&mut it.on_again_limit, &mut it.on_capture]);
        on_board.chain(of_routes).chain(options).chain(cards.map(|card| &mut card.effect))
    }

    pub(crate) fn all_ops(&self) -> impl Iterator<Item = Op> {
        self.all_effects().flat_map(|effect| &effect.ops).copied()
    }

    pub(crate) fn most_turns_to_miss(&self) -> u16 {
        self.all_effects().map(Effect::turns_to_miss).max().unwrap_or(0)
    }

    /// Whether a token can be left on a square that would otherwise move it on.
    pub(crate) fn may_rest_anywhere(&self) -> bool {
        self.all_effects().any(|effect| effect.ends_chain)
    }

    /// The decks that a roll draws from, directly or through another deck's card.
    pub(crate) fn decks_in_use(&self) -> BTreeSet<DeckId> {
        self.visit_effects_in_use(|_| {})
    }

    /// Visits every effect that a roll can lead to, and gives the decks on the way.
    pub(super) fn visit_effects_in_use(&self, mut visit: impl FnMut(&Effect)) -> BTreeSet<DeckId> {
        let cards = |deck: DeckId| self.decks[deck].cards.iter().map(|card| &card.effect);
        let mut decks = BTreeSet::from_iter(self.move_with);
        let mut choices = BTreeSet::new();
        let mut pending: Vec<&Effect> = self.first_effects().filter(|it| !it.is_blank()).collect();
        pending.extend(self.move_with.into_iter().flat_map(cards));
        while let Some(effect) = pending.pop() {
            visit(effect);
            match (effect.action, effect.offered_deck()) {
                (EffectAction::Draw(deck), _) | (_, Some(deck)) if decks.insert(deck) => {
                    pending.extend(cards(deck))
                }
                (EffectAction::Choose(choice), _) if choices.insert(choice) => {
                    pending.extend(self.choices[choice].iter().map(|option| &option.effect))
                }
                _ => {}
            }
        }
        decks
    }

    /// Whether some deck that is drawn from has an order for which `test` holds.
    pub(crate) fn uses_order(&self, test: impl Fn(DeckOrder) -> bool) -> bool {
        self.decks_in_use().into_iter().any(|deck| test(self.decks[deck].order))
    }
}
