//! Who is ahead, and the endings at which the richest wins.

use super::engine::{Flow, GameEngine, Parts, Stop};
use super::observer::GameEvent;
use crate::ids::Seat;
use crate::rules::Ending;

impl<P: Parts> GameEngine<'_, P> {
    /// Ends the game if this bankruptcy is the last that it takes.
    pub(super) fn after_bankruptcy(&mut self) -> Flow {
        let players = &self.game.state.players;
        if self.rules.goal.stops_with(players.left.into(), players.count()) {
            return Err(self.end_with_the_richest());
        }
        Ok(())
    }

    /// Ends the game after a round that is the rules' last, or the last that it is allowed.
    #[cold]
    pub(super) fn end_after_last_round(&mut self) -> Stop {
        let turn = &mut self.game.state.turn;
        turn.start_with(Seat::FIRST);
        if self.rules.goal.stops_after_round(turn.round) {
            self.end_with_the_richest()
        } else {
            self.end_game(Ending::Unfinished)
        }
    }

    fn end_with_the_richest(&mut self) -> Stop {
        let richest = self.alone_ahead(|seat| self.view().wealth(seat));
        self.end_game(richest.map_or(Ending::Tie, |winner| Ending::Winner(winner.index())))
    }

    /// The leader of a race is furthest along, and that of any other game the richest.
    #[cold]
    pub(super) fn tell_who_leads(&mut self) {
        let leader = if self.rules.goal.is_a_place() {
            self.alone_ahead(|seat| std::cmp::Reverse(self.game.state.steps_left(self.rules, seat)))
        } else {
            self.alone_ahead(|seat| self.view().wealth(seat))
        };
        if let Some(leader) = leader {
            self.notify(GameEvent::Leads(leader));
        }
    }

    /// The player with the highest score among those who are left, unless several have it.
    fn alone_ahead<T: Ord>(&self, score: impl Fn(Seat) -> T) -> Option<Seat> {
        let players = &self.game.state.players;
        let left = || players.seats().filter(|&seat| !players[seat].is_out);
        let most = left().map(&score).max()?;
        let mut best = left().filter(|&seat| score(seat) == most);
        best.next().filter(|_| best.next().is_none())
    }
}
