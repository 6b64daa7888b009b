//! Where an effect's action, or a throw, sends a token.

use super::{EffectAction, Rival, Rules, Stop};
use crate::ids::{ChoiceId, DeckId, SquareId};

/// Where an action takes a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Stay,
    /// The track has no room for the move.
    Blocked,
    To(Stop),
    Jail,
    Draw(DeckId),
    Choose(ChoiceId),
    Swap(Rival),
}

impl From<Option<Stop>> for Route {
    fn from(stop: Option<Stop>) -> Self {
        stop.map_or(Self::Blocked, Self::To)
    }
}

impl Rules {
    /// What `move_by = "throw"` would move by after a throw. Rules without that keep it at 0.
    pub(crate) fn stride(&self, total: i32) -> i32 {
        if self.traits.repeats_throw { total } else { 0 }
    }

    /// Where an action leads, and the [stride](Self::stride) after it.
    #[inline(never)]
    pub(crate) fn route(&self, from: SquareId, action: EffectAction, stride: i32) -> (Route, i32) {
        let by = |steps: i32| {
            // Where cards move the tokens, the first such move stands for the throw.
            let is_the_throw = stride == 0 && self.move_with.is_some();
            let length = if is_the_throw { self.stride(steps) } else { stride }.abs();
            let signed = if self.track.ends_backwards(from, steps) { -length } else { length };
            (self.track.moved_by(from, steps).into(), if steps == 0 { stride } else { signed })
        };
        match action {
            EffectAction::MoveBy(steps) => by(steps),
            EffectAction::RepeatThrow if stride != 0 => by(stride),
            EffectAction::Stay | EffectAction::RepeatThrow => (Route::Stay, stride),
            EffectAction::AdvanceTo(to) => (Route::To(self.track.advance(from, to)), stride.abs()),
            EffectAction::AdvanceToNext(group) => {
                (self.track.advance_to_next(from, &self.groups[group].squares).into(), stride.abs())
            }
            EffectAction::JumpTo(square) => (Route::To(Stop { square, laps: 0 }), stride),
            EffectAction::GoToJail => (Route::Jail, stride),
            EffectAction::Draw(deck) => (Route::Draw(deck), stride),
            EffectAction::Choose(choice) => (Route::Choose(choice), stride),
            EffectAction::SwapWith(rival) => (Route::Swap(rival), stride),
        }
    }

    /// The square to which an action takes a token at once, if it does.
    pub(crate) fn target(
        &self,
        from: SquareId,
        action: EffectAction,
        stride: i32,
    ) -> Option<SquareId> {
        match self.route(from, action, stride).0 {
            Route::To(stop) => Some(stop.square),
            Route::Jail => self.jail.square,
            _ => None,
        }
    }

    /// Where a square always sends the token on to, if it does.
    pub(crate) fn destination(&self, from: SquareId) -> Option<SquareId> {
        self.target(from, self.effects[from].action, 0)
    }
}
