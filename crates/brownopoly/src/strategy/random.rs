//! The bot that takes any legal action.

use super::plain::NEVER_MANAGE;
use crate::game::{Action, Bundle, Decision, DeedSet, Deeds, Question, View};
use crate::ids::Seat;
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) struct RandomBot {
    random: Random,
    actions: Vec<Action>,
}

impl RandomBot {
    pub(super) fn new(random: Random) -> Self {
        Self { random, actions: Vec::new() }
    }

    #[inline(never)]
    pub(super) fn decide<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        if let Question::Pick { options } = question {
            return Some(Action::Pick { option: self.random.below(options) });
        }
        if question == Question::Manage {
            if view.rules.has_teams() {
                // Teams own no deeds, so there is nothing to manage.
                return Some(NEVER_MANAGE);
            }
            // Everyone is asked between any two turns, so it mostly lets the chance go by.
            match self.random.below(16) {
                0 => return Some(self.offer(view, seat)),
                1..=3 => {}
                _ => return Some(Action::Done),
            }
        }
        view.list_legal_actions(Decision { seat: seat.index(), question }, &mut self.actions);
        let action = (!self.actions.is_empty()).then(|| self.random.pick(&self.actions).clone())?;
        Some(match (action, question) {
            (Action::Bid { amount }, Question::Bid { .. }) => {
                Action::Bid { amount: 1 + self.up_to(amount - 1) }
            }
            (action, _) => action,
        })
    }

    fn up_to(&mut self, most: i64) -> i64 {
        ((u128::from(self.random.bits()) * (most as u128 + 1)) >> 64) as i64
    }

    /// A random trade, or `Done` if that turns out not to be allowed.
    fn offer<S: DeedSet>(&mut self, view: View<'_, S>, seat: Seat) -> Action {
        let partner = Seat::new(self.random.below(view.state.players.count() as u32) as usize);
        let [give, take] = [seat, partner].map(|side| {
            let bare = view.property.of(side).without(&view.property.in_built_group);
            let deeds = bare.iter().filter(|_| self.random.below(4) == 0);
            let squares: Vec<usize> =
                deeds.map(|deed| view.rules.deed(deed).square.index()).collect();
            Bundle::new(
                self.up_to(view.spendable(side) / 4),
                squares,
                self.up_to(view.state.cards.held_by(side) as i64) as usize,
            )
        });
        match Action::offer(partner.index(), give, take) {
            Action::Offer(trade) if view.may_offer(seat, &trade).is_ok() => Action::Offer(trade),
            _ => Action::Done,
        }
    }
}
