//! A game in which only the tokens matter, as a value that waits for chance or a decision.
//!
//! The solver lists its states, and bots try moves on it.

use super::event::Release;
use super::meeting::{RollEnd, TokenEvent};
use super::roll::{Next, Outcome, release, throw_after_jail_choice};
use super::seats::{Seats, Status};
use super::teams::{Teams, Thrown};
use crate::ids::{Seat, SquareId};
use crate::rules::Rules;

#[derive(Debug)]
pub(crate) struct Race {
    pub(crate) seats: Seats,
    pub(crate) teams: Option<Teams>,
    /// What the roll in progress waits for. A token that rests waits for a throw.
    pub(crate) next: Next,
    /// Where that roll began, if the rules have no routes.
    pub(crate) from: SquareId,
    /// Whether the mover is a prisoner who has chosen to throw for a double.
    pub(crate) stays_in_jail: bool,
}

/// What a race waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Over,
    /// A throw or a card, as [`Race::next`] says.
    Chance,
    /// One of so many options: a token, an option of a `choose`, or to stay in jail or leave it.
    Decision(u32),
}

impl Race {
    pub(crate) fn at_start(rules: &Rules) -> Self {
        Self::between_rolls(Seats::at_start(rules), Teams::at_start(rules, rules.players()))
    }

    pub(crate) fn between_rolls(seats: Seats, teams: Option<Teams>) -> Self {
        Self { seats, teams, next: Next::Rest(None), from: SquareId::START, stays_in_jail: false }
    }

    /// Lets turns go by until one has a roll, and gives their number.
    pub(crate) fn skip_missed_turns(&mut self) -> u16 {
        let mut missed = 0;
        if let (Status::ToRoll(seat), Next::Rest(_)) = (self.seats.status, self.next) {
            self.seats.status = self.seats.after_waits(seat, &mut |_, _| missed += 1);
        }
        missed
    }

    /// Whether the mover has thrown, and has yet to pick a token.
    pub(crate) fn waits_for_a_token(&self) -> bool {
        self.teams.as_ref().is_some_and(|teams| teams.turn.total.is_some())
    }

    pub(crate) fn due(&self, rules: &Rules) -> Due {
        let Some(mover) = self.seats.status.mover() else { return Due::Over };
        let token = &self.seats.tokens[mover];
        match (self.next, &self.teams) {
            (Next::Card(..), _) => Due::Chance,
            (Next::Choice(choice, _), _) => Due::Decision(rules.choices[choice].len() as u32),
            (_, Some(teams)) if self.waits_for_a_token() => {
                Due::Decision(teams.pickable(rules, mover).options())
            }
            _ if token.is_jailed() && token.may_pay_fine(rules) && !self.stays_in_jail => {
                Due::Decision(2)
            }
            _ => Due::Chance,
        }
    }

    /// Goes on with a throw or a card, and gives the turns that end on the way.
    pub(crate) fn follow(&mut self, rules: &Rules, outcome: Outcome) -> u16 {
        let Some(mover) = self.seats.status.mover() else { return 0 };
        let Seats { tokens, order, .. } = &mut self.seats;
        let token = &mut tokens[mover];
        self.stays_in_jail = false;
        let next = match (outcome, &mut self.teams) {
            (Outcome::Throw(dice), Some(teams)) => {
                let Thrown::Then(next) = teams.throw(rules, (mover, token), dice, order) else {
                    return 0;
                };
                next
            }
            (Outcome::Throw(dice), None) => {
                self.from = token.square;
                throw_after_jail_choice(rules, token, dice, order)
            }
            _ => outcome.play(rules, token, order),
        };
        self.go_on(rules, mover, next)
    }

    /// Goes on with an option of the decision that is due, and gives the turns that end on the way.
    pub(crate) fn decide(&mut self, rules: &Rules, option: u32) -> u16 {
        let Some(mover) = self.seats.status.mover() else { return 0 };
        if let Next::Choice(choice, roll) = self.next {
            return self.follow(rules, Outcome::Option { roll, choice, option });
        }
        let Seats { tokens, order, .. } = &mut self.seats;
        let token = &mut tokens[mover];
        if let Some(teams) = &mut self.teams
            && let Some(place) = teams.pickable(rules, mover).nth(option as usize)
        {
            let next = teams.pick(rules, (mover, token), place, order);
            return self.go_on(rules, mover, next);
        }
        self.stays_in_jail = option == 0;
        if !self.stays_in_jail {
            release(rules, token, Release::Fine, &mut ());
        }
        0
    }

    fn go_on(&mut self, rules: &Rules, mover: Seat, next: Next) -> u16 {
        self.next = next;
        let Next::Rest(swap_with) = next else { return 0 };
        let mut missed = 0;
        let mut count = |_, event| missed += u16::from(matches!(event, TokenEvent::SatOut { .. }));
        if let Some(teams) = &mut self.teams {
            let Seats { tokens, order, .. } = &mut self.seats;
            if teams.settle(rules, (mover, &mut tokens[mover]), order) {
                let next = teams.follow_capture(rules, (mover, &mut tokens[mover]), order);
                return self.go_on(rules, mover, next);
            }
            self.seats.pass_dice(mover, teams.have_finished(rules, mover), &mut count);
        } else {
            self.seats.after_roll(rules, mover, RollEnd { from: self.from, swap_with }, &mut count);
        }
        (self.next, self.from) = (Next::Rest(None), SquareId::START);
        missed + u16::from(!self.seats.tokens[mover].rolls_again)
    }
}

impl Clone for Race {
    fn clone(&self) -> Self {
        Self { seats: self.seats.clone(), ..*self }
    }

    /// Keeps the memory that it has.
    fn clone_from(&mut self, source: &Self) {
        let Self { seats: Seats { tokens, order, status }, teams, next, from, stays_in_jail } =
            source;
        self.seats.tokens.raw.clone_from(&tokens.raw);
        (self.seats.order, self.seats.status, self.teams) = (*order, *status, *teams);
        (self.next, self.from, self.stays_in_jail) = (*next, *from, *stays_in_jail);
    }
}
