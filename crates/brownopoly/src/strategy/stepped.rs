//! Bots in a game that the caller holds.

use super::bot::Bot;
use super::entrant::Entrant;
use super::seating::{Seating, checked_answer, failure};
use crate::error::Result;
use crate::game::Game;
use crate::ids::Seat;
use crate::rules::Ending;

impl Game {
    /// Lets bots decide until the game ends, or a seat that has `None` is asked. There is one item for
    /// each seat. What happens is added to the [`events`](Self::events), and the bots observe each of those once.
    pub fn play<B: Bot>(&mut self, bots: &mut [Option<B>]) -> Result<()> {
        self.table.check_seats(bots.len())?;
        loop {
            for event in self.events.take_untold() {
                bots.iter_mut()
                    .flatten()
                    .try_for_each(|bot| bot.observe(event))
                    .map_err(failure)?;
            }
            let Some(bot) = self.table.decision().and_then(|due| bots[due.seat].as_mut()) else {
                return Ok(());
            };
            let action = checked_answer(bot, &self.table)?;
            self.resume(Some(action))?;
        }
    }

    /// Plays the game to its end with fresh bots, at the speed of a tournament and without
    /// [`events`](Self::events). Give one entrant for each seat, or one for all.
    pub fn play_out(&mut self, entrants: &[Entrant]) -> Result<Ending> {
        if entrants.len() != 1 {
            self.table.check_seats(entrants.len())?;
        }
        let entrant_at = |seat: Seat| entrants.get(seat.index()).unwrap_or(&entrants[0]);
        let mut seating = Seating::default();
        seating.seat(&self.table, entrant_at, &mut self.hidden.stream_for_bots())?;
        self.events.clear();
        self.table.end_waits();
        seating.play_out_quickly(&mut self.table, &mut self.hidden, &mut ()).map_err(|error| {
            match seating.culprit() {
                Some(seat) => error.at(format!("{} to decide", entrant_at(seat).name())),
                None => error,
            }
        })?;
        Ok(self.table.ending().expect("the game was played to its end"))
    }
}
