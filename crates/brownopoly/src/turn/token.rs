//! What the rules remember about a player's movement.

use crate::ids::{Seat, SquareId};
use crate::rules::{RouteId, Rules};

/// All that the rules remember about a player's movement.
///
/// Code that numbers, describes or sets up tokens takes them apart without `..`, so that a new
/// field does not compile until each of those places has dealt with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Token {
    pub(crate) square: SquareId,
    /// Counted only if doubles can jail a player.
    pub(crate) doubles_in_a_row: u16,
    /// 0 when free. In jail, the number of the next attempt to leave.
    pub(crate) jail_attempt: u16,
    /// Whether the turn goes on after this roll.
    pub(crate) rolls_again: bool,
    /// Whether it waits on a square until another token takes its place.
    pub(crate) is_held: bool,
    pub(crate) turns_to_miss: u16,
}

impl Token {
    /// A free token at the start of a turn.
    pub(crate) fn on(square: SquareId) -> Self {
        Self {
            square,
            doubles_in_a_row: 0,
            jail_attempt: 0,
            rolls_again: false,
            is_held: false,
            turns_to_miss: 0,
        }
    }

    /// A seat's token before its first roll.
    pub(crate) fn at_start(rules: &Rules, seat: Seat) -> Self {
        Self::on(rules.starts.of(seat))
    }

    /// Whether its player's next turn has no roll.
    #[inline(always)]
    pub(crate) fn sits_out(&self) -> bool {
        self.is_held | (self.turns_to_miss > 0)
    }

    /// Lets a turn go by. A held token keeps any turns that it has to miss.
    pub(crate) fn sit_out(&mut self) {
        self.turns_to_miss -= u16::from(!self.is_held);
    }

    /// Ends the turn and the run of doubles.
    #[inline(always)]
    pub(super) fn end_turn(&mut self) {
        self.doubles_in_a_row = 0;
        self.rolls_again = false;
    }

    pub(crate) fn is_jailed(&self) -> bool {
        self.jail_attempt > 0
    }

    /// Whether it cannot simply move on: it is in jail, sits out, or needs a certain throw.
    pub(crate) fn is_detained(&self, rules: &Rules) -> bool {
        self.is_jailed() || self.sits_out() || rules.squares[self.square].restricts_throws()
    }

    /// Whether a prisoner may still choose to pay. The last of several attempts has to be thrown.
    pub(crate) fn may_pay_fine(&self, rules: &Rules) -> bool {
        self.jail_attempt == 1 || self.jail_attempt < rules.jail.attempts
    }

    /// Whether a resting token has finished a race.
    pub(crate) fn has_finished(&self, rules: &Rules) -> bool {
        rules.goal.is_reached_on(self.square)
    }

    /// The token that makes the next roll in the long run, where a finished race starts again.
    pub(crate) fn restarted(self, rules: &Rules) -> Self {
        if self.has_finished(rules) { Self::at_start(rules, Seat::FIRST) } else { self }
    }
}

/// What a roll has to remember until its token rests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Roll {
    /// What `move_by = "throw"` would move by.
    pub(crate) stride: i32,
    /// The most that an effect has asked for.
    pub(crate) turns_to_miss: u16,
    pub(crate) rolls_again: bool,
    /// The route that the token keeps to, under rules that have routes.
    pub(crate) route: Option<RouteId>,
}

impl Roll {
    /// For a further move of a token that has come to rest after this throw.
    pub(crate) fn after_throw(rules: &Rules, total: u32) -> Self {
        Self { stride: rules.stride(total as i32), ..Self::default() }
    }
}
