//! Actions that are taken for the players at the start of a game, to see what comes of them.

use crate::game::{Action, Decider, Decision, DeedSet, Question, View};
use crate::ids::Seat;
use crate::limits;

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    /// Each answers the first question of its seat that it can. Nobody manages in the meantime.
    pub(crate) steps: Vec<(Seat, Action)>,
    /// A seat that does no more managing until it is about to roll again.
    pub(crate) holds_back: Option<Seat>,
    /// A seat that is a party to no further trade until a round.
    pub(crate) shuns_trades: Option<(Seat, u32)>,
    /// The turns that had begun at the table that it is for.
    pub(crate) turns: u64,
}

/// Follows a script, and leaves all else to the bots.
pub(super) struct Scripted<'a, D> {
    pub(super) steps: &'a [(Seat, Action)],
    pub(super) holds_back: Option<Seat>,
    pub(super) shuns_trades: Option<(Seat, u32)>,
    pub(super) turns: u64,
    pub(super) bots: &'a mut D,
}

impl<S: DeedSet, D: Decider<S>> Decider<S> for Scripted<'_, D> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        let turn = &view.state.turn;
        let is_managing = question == Question::Manage;
        if is_managing && turn.count > self.turns {
            self.steps = &[];
            self.holds_back.take_if(|seat| *seat == turn.mover);
        }
        if let [(own, action), rest @ ..] = self.steps
            && *own == seat
            && view.allows(Decision { seat: seat.index(), question }, action).is_ok()
        {
            self.steps = rest;
            return Some(action.clone());
        }
        if is_managing && (!self.steps.is_empty() || self.holds_back == Some(seat)) {
            return Some(Action::Done);
        }
        if self.shuns_trades.is_some_and(|(own, until)| own == seat && turn.round < until) {
            if question == Question::Trade {
                return Some(Action::Decline);
            }
            // A bot comes to its other business once it has run out of offers.
            let mut answers =
                (0..limits::ACTIONS_PER_TURN).map(|_| self.bots.decide(view, seat, question));
            return answers
                .find(|it| !matches!(it, Some(Action::Offer(_))))
                .unwrap_or(Some(Action::Done));
        }
        self.bots.decide(view, seat, question)
    }
}
