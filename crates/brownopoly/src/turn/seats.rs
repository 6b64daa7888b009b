//! All seats' tokens in a game that nobody drops out of: the referee's, and that of the joint chain.

use typed_index_collections::TiVec;

use super::decks::Decks;
use super::meeting::{RollEnd, TokenEvent, meet};
use super::order::TurnOrder;
use super::sinks::EventSink;
use super::token::Token;
use crate::error::Result;
use crate::ids::Seat;
use crate::rules::{Rules, Throw};

#[derive(Clone, Debug)]
pub(crate) struct Seats {
    pub(crate) tokens: TiVec<Seat, Token>,
    pub(crate) order: TurnOrder,
    pub(crate) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Status {
    ToRoll(Seat),
    Won(Seat),
    /// Every token is held.
    Deadlock,
}

impl Status {
    /// Who rolls next, unless the game is over.
    pub(crate) fn mover(self) -> Option<Seat> {
        if let Self::ToRoll(seat) = self { Some(seat) } else { None }
    }

    pub(crate) fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }
}

impl Seats {
    pub(crate) fn at_start(rules: &Rules) -> Self {
        let tokens = Seat::in_order(rules.players()).map(|seat| Token::at_start(rules, seat));
        let status = Status::ToRoll(Seat::FIRST);
        Self { tokens: tokens.collect(), order: TurnOrder::default(), status }
    }

    /// Plays the mover's roll until their token rests.
    #[inline(always)]
    pub(crate) fn roll(
        &mut self,
        rules: &Rules,
        decks: &mut Decks,
        (mover, dice): (Seat, Throw),
        sink: &mut impl EventSink,
    ) -> Result<RollEnd> {
        decks.roll(rules, &mut self.tokens[mover], dice, &mut (&mut self.order, sink))
    }

    /// Goes on from a roll: settles its meetings, and lets turns go by until one has a roll.
    #[inline(always)]
    pub(crate) fn after_roll(
        &mut self,
        rules: &Rules,
        mover: Seat,
        end: RollEnd,
        tell: &mut dyn FnMut(Seat, TokenEvent),
    ) {
        if rules.traits.tokens_interact {
            let others = self.order.others(mover, self.tokens.len());
            meet(rules, &mut self.tokens, mover, others, end, tell);
        }
        self.pass_dice(mover, self.tokens[mover].has_finished(rules), tell);
    }

    /// Says who rolls after a roll whose meetings are settled.
    #[inline(always)]
    pub(super) fn pass_dice(
        &mut self,
        mover: Seat,
        has_won: bool,
        tell: &mut dyn FnMut(Seat, TokenEvent),
    ) {
        let token = &self.tokens[mover];
        // Doubles cannot be predicted, so passing the dice takes no branch.
        let next = std::hint::select_unpredictable(token.rolls_again, mover, self.after(mover));
        self.status = if has_won {
            Status::Won(mover)
        } else if self.tokens[next].sits_out() {
            self.after_waits(next, tell)
        } else {
            Status::ToRoll(next)
        };
    }

    #[inline(always)]
    fn after(&self, seat: Seat) -> Seat {
        self.order.after(seat, 1, self.tokens.len())
    }

    #[inline(never)]
    pub(super) fn after_waits(
        &mut self,
        mut seat: Seat,
        tell: &mut dyn FnMut(Seat, TokenEvent),
    ) -> Status {
        if self.tokens.iter().all(|token| token.is_held) {
            return Status::Deadlock;
        }
        while self.tokens[seat].sits_out() {
            self.tokens[seat].sit_out();
            tell(seat, TokenEvent::SatOut { is_held: self.tokens[seat].is_held });
            seat = self.after(seat);
        }
        Status::ToRoll(seat)
    }
}
