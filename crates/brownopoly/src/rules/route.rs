//! Where a move leads on this board: the geometry that the turn code and the loop check share.

use super::Rules;
use super::effect::EffectAction;
use super::settings::End;
use crate::ids::{DeckId, SquareId};

/// Where an action takes a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Stay,
    /// A race has no room for the move.
    Blocked,
    /// An arrival, after reaching or passing square 0 forwards `laps` times.
    To {
        square: SquareId,
        laps: u32,
    },
    Jail,
    Draw(DeckId),
}

impl Rules {
    #[inline(never)]
    pub(crate) fn route(&self, from: SquareId, action: EffectAction) -> Route {
        let advance = |square: SquareId| Route::To {
            square,
            laps: u32::from(square <= from && self.end == End::Loop),
        };
        match action {
            EffectAction::Stay => Route::Stay,
            EffectAction::AdvanceTo(square) => advance(square),
            EffectAction::AdvanceToNext(group) => {
                let members = &self.groups[group].squares;
                match members.get(members.partition_point(|&square| square <= from)) {
                    Some(&ahead) => advance(ahead),
                    None if self.end == End::Loop => advance(members[0]),
                    None => Route::Blocked,
                }
            }
            EffectAction::MoveBy(steps @ 0..) => self.forwards(from, steps.unsigned_abs()),
            EffectAction::MoveBy(steps) => {
                let to = from.index() as i64 + i64::from(steps);
                let square = match self.end {
                    End::Loop => to.rem_euclid(self.size() as i64),
                    _ => to.max(0),
                };
                Route::To { square: SquareId::new(square as usize), laps: 0 }
            }
            EffectAction::JumpTo(square) => Route::To { square, laps: 0 },
            EffectAction::GoToJail => Route::Jail,
            EffectAction::Draw(deck) => Route::Draw(deck),
        }
    }

    #[inline(always)]
    pub(crate) fn forwards(&self, from: SquareId, steps: u32) -> Route {
        let to = from.index() + steps as usize;
        let size = self.size();
        let arrival = |square: usize, laps: usize| Route::To {
            square: SquareId::new(square),
            laps: laps as u32,
        };
        if self.end == End::Loop && to < 2 * size {
            // Nearly every move, so it is kept free of divisions and unpredictable branches.
            let wraps = to >= size;
            let square = std::hint::select_unpredictable(wraps, to.wrapping_sub(size), to);
            return arrival(square, wraps.into());
        }
        let last = size - 1;
        match self.end {
            End::Loop => arrival(to % size, to / size),
            _ if to <= last => arrival(to, 0),
            End::Exact => Route::Blocked,
            End::Overshoot => arrival(last, 0),
            End::Bounce => arrival(last.saturating_sub(to - last), 0),
        }
    }

    /// Where a square always sends the token on to, if it does.
    pub(crate) fn destination(&self, from: SquareId) -> Option<SquareId> {
        match self.route(from, self.effects[from].action) {
            Route::To { square, .. } => Some(square),
            Route::Jail => self.jail.square,
            Route::Stay | Route::Blocked | Route::Draw(_) => None,
        }
    }
}
