//! Where the tokens stand, whether a player has one or a team.

use super::State;
use crate::game::action::Question;
use crate::ids::{Seat, SquareId};
use crate::rules::Rules;
use crate::turn::{Next, Race, Seats, Status};

impl State {
    /// The squares of a seat's tokens, with the furthest first. One that is on its way counts where
    /// it has come to.
    pub(crate) fn tokens(&self, rules: &Rules, seat: Seat) -> Vec<SquareId> {
        let own = self.players[seat].token.square;
        let Some(teams) = &self.teams else { return vec![own] };
        let mut squares = Vec::from_iter(teams.squares(rules, seat));
        let moving = teams.turn.moving.filter(|_| seat == self.turn.mover);
        if let Some(place) = teams.of(seat).steps().position(|step| Some(step) == moving) {
            squares[place] = own;
        }
        squares
    }

    /// Whether a seat has won a race.
    #[inline(always)]
    pub(crate) fn has_finished(&self, rules: &Rules, seat: Seat) -> bool {
        rules.goal.is_a_place()
            && match &self.teams {
                Some(teams) => teams.have_finished(rules, seat),
                None => self.players[seat].token.has_finished(rules),
            }
    }

    /// The steps that a seat's tokens still have to go in a race.
    pub(crate) fn steps_left(&self, rules: &Rules, seat: Seat) -> usize {
        let Some(teams) = &self.teams else {
            let square = self.players[seat].token.square;
            return match rules.paths() {
                Some(paths) => paths.steps_to_finish(square).map_or(rules.size(), |it| it as usize),
                None => rules.track.last().index() - square.index(),
            };
        };
        let last = teams.route(rules, seat).last();
        teams.of(seat).steps().map(|step| usize::from(last - step)).sum()
    }

    /// Has each player's own token stand for the furthest of their team.
    pub(crate) fn stand_for_leaders(&mut self, rules: &Rules) {
        let Some(teams) = &self.teams else { return };
        for seat in teams.seats() {
            self.players[seat].token.square =
                teams.route(rules, seat).square(teams.of(seat).step(0));
        }
    }

    /// For each option of the mover's pick, unless a script asks for it: the square of its token if the options are tokens, and
    /// the square that it leads to at once, if it does.
    pub(crate) fn options(&self, rules: &Rules) -> Vec<[Option<SquareId>; 2]> {
        let mover = self.turn.mover;
        if let Some(teams) = &self.teams
            && let Some(total) = teams.turn.total
        {
            let route = teams.route(rules, mover);
            let ends = |from| [Some(from), teams.reach(rules, mover, from, total)];
            let steps = teams.pickable(rules, mover).map(|place| teams.of(mover).step(place));
            return steps
                .map(|from| ends(from).map(|end| end.map(|it| route.square(it))))
                .collect();
        }
        let (from, (choice, roll)) = (self.players[mover].token.square, self.turn.choice);
        let actions = rules.choices[choice].iter().map(|option| option.effect.action);
        actions
            .map(|action| [None, rules.target(from, action, (roll.route, roll.stride))])
            .collect()
    }

    /// Whether a move of one of a seat's tokens would send rivals home.
    pub(crate) fn captures(&self, rules: &Rules, seat: Seat, [from, to]: [SquareId; 2]) -> bool {
        self.teams.as_ref().is_some_and(|teams| {
            let step = teams.route(rules, seat).step_of(to);
            step.is_some_and(|step| to != from && teams.captures_on(rules, seat, step))
        })
    }

    /// A move of one of a seat's tokens, as an order.
    pub(crate) fn move_in_words(
        &self,
        rules: &Rules,
        seat: Seat,
        [from, to]: [SquareId; 2],
    ) -> String {
        let capture = if self.captures(rules, seat, [from, to]) { ", and capture" } else { "" };
        format!("move from {} to {}{capture}", rules.label(from), rules.label(to))
    }

    /// The tokens alone, as they stand when the mover is asked this, or else between two turns.
    pub(crate) fn race(&self, question: Option<Question>) -> Race {
        let tokens = self.players.iter().map(|player| player.token).collect();
        let seats =
            Seats { tokens, order: self.turn.order, status: Status::ToRoll(self.turn.mover) };
        let mut race = Race::between_rolls(seats, self.teams.as_deref().copied());
        if matches!(question, Some(Question::Pick { .. })) && !race.waits_for_a_token() {
            let (choice, roll) = self.turn.choice;
            (race.next, race.from) = (Next::Choice(choice, roll), self.turn.moved_from);
        }
        race
    }
}
