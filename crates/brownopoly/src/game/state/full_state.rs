//! A game's state with its property, for each kind of set.

use super::State;
use super::property::Property;
use crate::game::compiled::CompiledRules;
use crate::game::sets::deed_set::{DeedSet, LargeSet, SmallSet};

/// Both parts in one place, so that the engine needs only one pointer.
#[derive(Clone, Debug)]
pub(crate) struct FullState<S: DeedSet> {
    pub(crate) state: State,
    pub(crate) property: Property<S>,
}

/// The state on a board of any size.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the small kind is inline, to be copied at once")]
pub(crate) enum AnyState {
    Small(FullState<SmallSet>),
    Large(FullState<LargeSet>),
}

/// Runs code that is generic over the set of deeds on an [`AnyState`].
macro_rules! with_state {
    ($any:expr, $game:pat => $code:expr) => {
        match $any {
            $crate::game::AnyState::Small($game) => $code,
            $crate::game::AnyState::Large($game) => $code,
        }
    };
}
pub(crate) use with_state;

impl<S: DeedSet> FullState<S> {
    pub(crate) fn new(rules: &CompiledRules, players: usize, max_rounds: u32) -> Self {
        Self { state: State::new(rules, players, max_rounds), property: Property::new(rules) }
    }

    /// Becomes a copy of `source`, and keeps the memory of its state's lists.
    #[inline]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.property.clone_from(&source.property);
    }
}

impl AnyState {
    pub(crate) fn new(rules: &CompiledRules, players: usize, max_rounds: u32) -> Self {
        if rules.deeds.len() <= SmallSet::CAPACITY {
            Self::Small(FullState::new(rules, players, max_rounds))
        } else {
            Self::Large(FullState::new(rules, players, max_rounds))
        }
    }

    /// Becomes a copy of `source`. A small state keeps the memory of its lists.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Small(own), Self::Small(source)) => own.copy_from(source),
            (own, _) => *own = source.clone(),
        }
    }
}
