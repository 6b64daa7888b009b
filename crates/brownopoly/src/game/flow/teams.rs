//! A roll under rules that have routes. The interpreter says which tokens may move, and the mover picks one.

use super::engine::{Flow, GameEngine, Parts};
use super::roll::RollSink;
use crate::game::action::{Action, Question};
use crate::game::state::State;
use crate::game::state::task::Task;
use crate::ids::Seat;
use crate::rules::Throw;
use crate::turn::{Arrival, Movable, TeamTurn, Teams, Thrown, Token};

impl<P: Parts> GameEngine<'_, P> {
    /// Has the interpreter take one step of the mover's roll, and says where that has arrived.
    #[inline(always)]
    fn step_team<T>(
        &mut self,
        step: impl FnOnce(&mut Teams, (Seat, &mut Token), &mut RollSink<'_, '_, P>) -> T,
    ) -> (T, Arrival) {
        let state = &mut self.game.state;
        // The sink needs the rest of the game meanwhile.
        let mut teams = state.teams.take().expect("only rules with routes come here");
        let mover = state.turn.mover;
        let mut token = state.players[mover].token;
        let mut sink = RollSink { engine: self, mover, arrival: Arrival::default(), walk: None };
        let result = (step(&mut teams, (mover, &mut token), &mut sink), sink.arrival);
        (self.game.state.players[mover].token, self.game.state.teams) = (token, Some(teams));
        result
    }

    #[inline(never)]
    pub(super) fn throw_for_team(&mut self, dice: Throw) -> Flow {
        let rules = self.rules;
        match self.step_team(|teams, mover, sink| teams.throw(rules, mover, dice, sink)) {
            (Thrown::Then(next), arrival) => self.follow_up(next, arrival),
            (Thrown::Pick(movable), _) => self.pick_from(movable),
        }
    }

    /// Goes on with a roll that has waited for a token to be picked.
    pub(super) fn pick_token(&mut self) -> Flow {
        let State { teams, turn, .. } = &self.game.state;
        self.pick_from(
            teams.as_ref().map(|it| it.pickable(self.rules, turn.mover)).unwrap_or_default(),
        )
    }

    #[inline(never)]
    fn pick_from(&mut self, mut movable: Movable) -> Flow {
        let (rules, seat) = (self.rules, self.game.state.turn.mover);
        let question = Question::Pick { options: movable.options() };
        let Action::Pick { option } = self.ask(seat, question, || Some(Task::PickToken))? else {
            unreachable!("only a pick answers that question")
        };
        let place = movable.nth(option as usize).expect("an answer is one of the options");
        let (next, arrival) =
            self.step_team(|teams, mover, sink| teams.pick(rules, mover, place, sink));
        self.follow_up(next, arrival)
    }

    #[inline(never)]
    pub(super) fn follow_capture(&mut self) -> Flow {
        let rules = self.rules;
        let (next, arrival) =
            self.step_team(|teams, mover, sink| teams.follow_capture(rules, mover, sink));
        self.follow_up(next, arrival)
    }

    /// Settles the meetings of the mover's resting token, and says whether it has had to move.
    pub(super) fn settle_team(&mut self) -> bool {
        let (rules, mover) = (self.rules, self.game.state.turn.mover);
        let square = self.game.state.players[mover].token.square;
        if self.step_team(|teams, mover, sink| teams.settle(rules, mover, sink)).0 {
            self.queue(Task::FollowCapture);
        }
        self.game.state.players[mover].token.square != square
    }

    /// Forgets a turn that is cut short.
    #[cold]
    pub(super) fn end_team_turn(&mut self) {
        self.game.state.teams.iter_mut().for_each(|teams| teams.turn = TeamTurn::default());
    }

    /// Takes a bankrupt's tokens out of the others' way.
    pub(super) fn withdraw_team(&mut self, seat: Seat) {
        let state = &mut self.game.state;
        let Some(teams) = &mut state.teams else { return };
        teams.withdraw(self.rules, seat);
        if seat == state.turn.mover {
            self.end_team_turn();
        }
    }
}
