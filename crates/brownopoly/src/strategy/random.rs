//! The bot that takes any legal action.

use super::bot::{Bot, BotError};
use crate::game::{Action, Bundle, Decision, Question, Table};
use crate::ids::Seat;
use crate::random::Random;

pub(super) struct RandomBot {
    pub(super) random: Random,
    pub(super) actions: Vec<Action>,
}

impl Bot for RandomBot {
    fn decide(
        &mut self,
        table: &Table,
        Decision { seat, question }: Decision,
    ) -> Result<Action, BotError> {
        if question == Question::Manage {
            // Everyone is asked between any two turns, so it mostly lets the chance go by.
            match self.random.below(16) {
                0 => return Ok(self.offer(table, Seat::new(seat))),
                1..=3 => {}
                _ => return Ok(Action::Done),
            }
        }
        table.list_legal_actions(&mut self.actions);
        Ok(match (self.random.pick(&self.actions).clone(), question) {
            (Action::Bid { amount }, Question::Bid { .. }) => {
                Action::Bid { amount: 1 + self.up_to(amount - 1) }
            }
            (action, _) => action,
        })
    }
}

impl RandomBot {
    fn up_to(&mut self, most: i64) -> i64 {
        ((u128::from(self.random.bits()) * (most as u128 + 1)) >> 64) as i64
    }

    /// A random trade, or `Done` if that turns out not to be allowed.
    fn offer(&mut self, table: &Table, seat: Seat) -> Action {
        let partner = Seat::new(self.random.below(table.players.len() as u32) as usize);
        let [give, take] = [seat, partner].map(|side| {
            let deeds = table.deeds_of(side).filter(|&(deed, ..)| {
                table.is_in_bare_group(deed).is_ok() && self.random.below(4) == 0
            });
            let squares: Vec<usize> = deeds.map(|(_, deed, _)| deed.square.index()).collect();
            Bundle::new(
                self.up_to(table.spendable(side) / 4),
                squares,
                self.up_to(table.jail_cards(side.index()) as i64) as usize,
            )
        });
        match Action::offer(partner.index(), give, take) {
            Action::Offer(trade) if table.may_offer(seat, &trade).is_ok() => Action::Offer(trade),
            _ => Action::Done,
        }
    }
}
