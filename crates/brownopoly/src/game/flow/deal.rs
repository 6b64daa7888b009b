//! The deal that may open a game.

use super::chance::ChanceSource;
use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::payment::{Party, Payment};
use crate::game::sets::deed_set::Deeds;
use crate::game::state::task::Task;
use crate::ids::Seat;

impl<P: Parts> GameEngine<'_, P> {
    /// Deals the next deed, after so many, to the seats in turn.
    #[inline(never)]
    pub(super) fn deal(&mut self, dealt: u32) -> Flow {
        let rules = self.rules;
        let count = self.game.state.players.count();
        let sold = &self.game.property.sold;
        let unsold: Vec<_> = rules.deeds.keys().filter(|&deed| !sold.has(deed)).collect();
        if dealt as usize >= count * rules.deal.deeds as usize || unsold.is_empty() {
            return Ok(());
        }
        self.game.state.tasks.push_front(Task::Deal { dealt: dealt + 1 });
        let seat = Seat::new(dealt as usize % count);
        if self.game.state.players[seat].is_out {
            return Ok(());
        }
        let deed = self.hidden.chance.deal(rules, seat, &unsold)?;
        self.notify(GameEvent::Dealt { seat, deed });
        self.hand_over(deed, seat);
        if !rules.deal.is_paid {
            return Ok(());
        }
        self.settle(Payment::new(Party::Seat(seat), Party::Bank, rules.deed(deed).price))
    }
}
