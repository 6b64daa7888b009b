//! Tokens that meet, and turns that go by. The interpreter says what happens to the tokens.

use typed_index_collections::TiSlice;

use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::state::State;
use crate::game::state::task::Task;
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::rules::{Alternative, Ending, Rival, Rules};
use crate::turn::{self, RollEnd, Token, TokenEvent};

impl State {
    /// Every seat's token once the mover's, which has come to rest as `token`, has met the others.
    pub(crate) fn tokens_after_meeting(
        &self,
        rules: &Rules,
        (mover, token): (Seat, Token),
        end: RollEnd,
        tell: &mut dyn FnMut(Seat, TokenEvent),
    ) -> [Token; SEATS] {
        let mut tokens = std::array::from_fn(|seat| self.players[Seat::new(seat)].token);
        tokens[mover.index()] = token;
        let taken = TiSlice::from_mut(&mut tokens[..self.players.count()]);
        turn::meet(rules, taken, mover, self.others(mover), end, tell);
        tokens
    }
}

impl<P: Parts> GameEngine<'_, P> {
    #[inline(always)]
    pub(super) fn note_start_of_move(&mut self, seat: Seat) {
        if self.rules.traits.tokens_interact {
            self.game.state.turn.moved_from = self.game.state.players[seat].token.square;
        }
    }

    /// Settles the meetings of the mover's resting token, and says whether it has had to move.
    #[inline(never)]
    pub(super) fn meet(&mut self, swap_with: Option<Rival>) -> bool {
        if self.game.state.teams.is_some() {
            return self.settle_team();
        }
        let state = &mut self.game.state;
        let may_draw =
            |task: &Task| matches!(task, Task::Choose { instead: Alternative::Draw(_), .. });
        // A card may yet move the token on, so this comes again after that decision.
        if state.tasks.iter().any(may_draw) {
            return false;
        }
        let mover = state.turn.mover;
        let token = state.players[mover].token;
        let end = RollEnd { from: state.turn.moved_from, swap_with };
        let mut events = Vec::new();
        let mut tell = |seat, event| events.push(GameEvent::Token { seat, event });
        let tokens = state.tokens_after_meeting(self.rules, (mover, token), end, &mut tell);
        state.players.iter_mut().zip(tokens).for_each(|(player, token)| player.token = token);
        events.into_iter().for_each(|event| self.notify(event));
        tokens[mover.index()].square != token.square
    }

    /// Lets a player's turn go by, or ends the game if nobody will ever move again.
    #[inline(never)]
    pub(super) fn sit_out(&mut self, seat: Seat) -> Flow {
        let players = &mut self.game.state.players;
        players[seat].token.sit_out();
        let is_held = players[seat].token.is_held;
        let all_are_held = players.iter().all(|player| player.is_out || player.token.is_held);
        self.notify(GameEvent::Token { seat, event: TokenEvent::SatOut { is_held } });
        if all_are_held { Err(self.end_game(Ending::Deadlock)) } else { Ok(()) }
    }
}
