//! Where a move leads on this board: the geometry that the turn code and the loop check share.

use super::{Action, End, Rules};

/// Where an action takes a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    Stay,
    /// A race has no room for the move.
    Blocked,
    /// An arrival, after reaching or passing square 0 forwards `laps` times.
    To {
        square: u32,
        laps: u32,
    },
    Jail,
    Draw(u32),
}

impl Rules {
    #[inline(never)]
    pub(crate) fn route(&self, from: u32, action: Action) -> Route {
        let advance = |square: u32| Route::To {
            square,
            laps: u32::from(square <= from && self.end == End::Loop),
        };
        match action {
            Action::Stay => Route::Stay,
            Action::AdvanceTo(square) => advance(square),
            Action::AdvanceToNext(group) => {
                let members = &self.groups[group as usize].squares;
                match members.get(members.partition_point(|&square| square <= from)) {
                    Some(&ahead) => advance(ahead),
                    None if self.end == End::Loop => advance(members[0]),
                    None => Route::Blocked,
                }
            }
            Action::MoveBy(steps @ 0..) => self.forwards(from, steps.unsigned_abs()),
            Action::MoveBy(steps) => {
                let to = i64::from(from) + i64::from(steps);
                let square = match self.end {
                    End::Loop => to.rem_euclid(self.size() as i64),
                    _ => to.max(0),
                };
                Route::To { square: square as u32, laps: 0 }
            }
            Action::JumpTo(square) => Route::To { square, laps: 0 },
            Action::GoToJail => Route::Jail,
            Action::Draw(deck) => Route::Draw(deck),
        }
    }

    #[inline(always)]
    pub(crate) fn forwards(&self, from: u32, steps: u32) -> Route {
        let (to, size) = (from + steps, self.size() as u32);
        if self.end == End::Loop && to < 2 * size {
            // Nearly every move, so it is kept free of divisions and unpredictable branches.
            let wraps = to >= size;
            let square = std::hint::select_unpredictable(wraps, to.wrapping_sub(size), to);
            return Route::To { square, laps: wraps.into() };
        }
        let last = size - 1;
        match self.end {
            End::Loop => Route::To { square: to % size, laps: to / size },
            _ if to <= last => Route::To { square: to, laps: 0 },
            End::Exact => Route::Blocked,
            End::Overshoot => Route::To { square: last, laps: 0 },
            End::Bounce => Route::To { square: last.saturating_sub(to - last), laps: 0 },
        }
    }
}
