//! The flow of a turn: managing property, leaving jail, rolling, and passing the dice.

use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question};
use crate::game::payment::Party;
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::Player;
use crate::game::state::task::Phase;
use crate::ids::Seat;
use crate::limits;
use crate::rules::Ending;
use crate::turn::{self, Event, Release};

impl<P: Parts> GameEngine<'_, P> {
    /// Goes on from whichever phase the game is in, and returns only when it stops.
    #[inline(never)]
    pub(super) fn play_turns(&mut self) -> Flow {
        self.do_tasks()?;
        // Their own trade may have ruined the player who was to move.
        let mover = self.game.state.turn.mover;
        if self.game.state.players[mover].is_out
            && matches!(self.game.state.turn.phase, Phase::Between { .. })
        {
            self.let_players_manage()?;
            self.end_turn(mover)?;
        }
        // The number of the roll that comes next, or `None` before a turn.
        let mut next_roll = match self.game.state.turn.phase {
            Phase::Between { .. } => None,
            Phase::Jail { rolls } => Some(rolls),
            Phase::Rolled { rolls } => self.after_roll(mover, rolls)?,
            Phase::Closing => self.end_turn(mover).map(|()| None)?,
        };
        loop {
            let seat = self.game.state.turn.mover;
            if next_roll.is_none() {
                if !self.game.state.players.are_all_waiting() {
                    self.let_players_manage()?;
                    if self.game.state.players[seat].is_out {
                        self.end_turn(seat)?;
                        continue;
                    }
                }
                self.game.state.turn.count += 1;
                self.notify(GameEvent::Turn);
                if self.is_scripted() {
                    self.open_turn(seat)?;
                }
            }
            let rolls = next_roll.take().unwrap_or(1);
            // An effect may have ruined the mover, or brought them to the finish, before any roll.
            if self.is_scripted()
                && (self.game.state.players[seat].is_out
                    || self.game.state.has_finished(self.rules, seat))
            {
                self.judge(seat)?;
                self.end_turn(seat)?;
                continue;
            }
            self.inspect()?;
            let token = &self.game.state.players[seat].token;
            if token.is_jailed() | token.sits_out() {
                if token.sits_out() {
                    self.sit_out(seat)?;
                    self.end_turn(seat)?;
                    continue;
                }
                self.game.state.turn.phase = Phase::Jail { rolls };
                self.offer_release(seat)?;
            }
            self.game.state.turn.phase = Phase::Rolled { rolls };
            self.game.state.turn.rolls += 1;
            self.throw(seat)?;
            next_roll = self.after_roll(seat, rolls)?;
        }
    }

    /// Ends the turn, or the game, unless the mover rolls again. Gives that roll's number.
    #[inline(always)]
    fn after_roll(&mut self, seat: Seat, rolls: u16) -> Flow<Option<u16>> {
        self.notify(GameEvent::Rested);
        let is_scripted = self.is_scripted();
        if is_scripted {
            self.judge(seat)?;
        }
        let player = &self.game.state.players[seat];
        if !is_scripted && self.game.state.has_finished(self.rules, seat) && !player.is_out {
            Err(self.end_game(Ending::Winner(seat.index())))
        } else if player.token.rolls_again && !player.is_out && rolls < limits::ROLLS_PER_TURN {
            if is_scripted {
                // From here on it says whether an effect has earned yet another.
                self.game.state.players[seat].token.rolls_again = false;
            }
            Ok(Some(rolls + 1))
        } else {
            if rolls >= limits::ROLLS_PER_TURN {
                self.end_team_turn();
            }
            self.end_turn(seat).map(|()| None)
        }
    }

    /// Hands the turn to the next player who is still in the game, unless the rounds are used up.
    #[inline(always)]
    fn end_turn(&mut self, seat: Seat) -> Flow {
        if self.is_scripted() && self.game.state.is_last_turn_of_round() {
            self.close_round()?;
        }
        let state = &self.game.state;
        let (next, clock) = (state.next_after(seat), state.players.left_of(state.turn.clock));
        let ends_round = state.is_last_turn_of_round();
        if self.follows_the_lead() && ends_round {
            self.tell_who_leads();
        }
        let turn = &mut self.game.state.turn;
        let round = turn.round + u32::from(ends_round);
        if round > turn.max_rounds.min(self.rules.last_round) {
            return Err(self.end_after_last_round());
        }
        (turn.mover, turn.clock, turn.round, turn.phase) = (next, clock, round, Phase::START);
        Ok(())
    }

    #[inline(never)]
    fn offer_release(&mut self, seat: Seat) -> Flow {
        let held = self.game.state.cards.held.iter().position(|card| card.holder == seat);
        if held.is_none() && self.view().may_pay_fine(seat).is_err() {
            return Ok(());
        }
        let how = match (self.ask(seat, Question::Jail, || None)?, held) {
            (Action::PayFine, _) => {
                self.charge(Party::Seat(seat), self.rules.fee_recipient, self.rules.jail.fine);
                Release::Fine
            }
            (Action::UseCard, Some(held)) => {
                self.return_jail_card(held);
                Release::Card
            }
            _ => return Ok(()),
        };
        turn::release(self.rules, &mut self.game.state.players[seat].token, how, &mut ());
        self.notify(GameEvent::Rolled(Event::Released(how)));
        Ok(())
    }

    /// Asks each player who is not waiting, starting with the mover, until they are done.
    #[inline(never)]
    fn let_players_manage(&mut self) -> Flow {
        let Phase::Between { asked, actions } = self.game.state.turn.phase else {
            unreachable!("players manage between two turns")
        };
        let mover = self.game.state.turn.mover;
        let count = self.game.state.players.count();
        let mut first = usize::from(asked);
        while let Some(place) = self.willing_to_manage().first_place(mover, first, count) {
            self.let_manage(
                mover.after(place, count),
                place as u8,
                actions * u8::from(place == usize::from(asked)),
            )?;
            if self.game.state.players.are_all_waiting() {
                break;
            }
            first = place + 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn willing_to_manage(&self) -> SeatSet {
        let players = &self.game.state.players;
        players.select(|seat| players[seat].cash >= players[seat].manages_at)
    }

    /// Asks the player at a place after the mover, who has taken so many actions, until they are done.
    #[inline(always)]
    fn let_manage(&mut self, seat: Seat, place: u8, mut actions: u8) -> Flow {
        // Each house lowers the demand by as much as the supply, so a run of them needs one check.
        let mut has_enough_houses = false;
        let manages_at = loop {
            self.game.state.turn.phase = Phase::Between { asked: place, actions };
            if actions >= limits::ACTIONS_PER_TURN {
                break Player::AT_ONCE;
            }
            let action = self.ask(seat, Question::Manage, || None)?;
            actions += 1;
            self.game.state.players[seat].manages_at = Player::AT_ONCE;
            match action {
                Action::Wait { cash } => break cash.clamp(Player::AT_ONCE, Player::NEVER),
                Action::Done => break Player::AT_ONCE,
                Action::Build { square } => {
                    let deed = self.rules.deed_on(square);
                    let is_house = !self.game.property.next_is_hotel(deed);
                    if (is_house & has_enough_houses) || !self.poll_in_shortage(seat, deed) {
                        self.build(seat, deed, 0);
                        has_enough_houses = is_house;
                        continue;
                    }
                }
                Action::Lift { square } => self.lift(seat, self.rules.deed_on(square)),
                Action::Offer(trade) => {
                    self.game.state.offer = Some((seat, trade));
                    self.game.state.turn.phase = Phase::Between { asked: place, actions };
                    self.answer_offer()?;
                }
                action => self.raise_money(seat, action),
            }
            has_enough_houses = false;
            self.game.state.turn.phase = Phase::Between { asked: place, actions };
            self.do_tasks()?;
            if self.game.state.players[seat].is_out {
                break Player::NEVER;
            }
        };
        self.game.state.players[seat].manages_at = manages_at;
        Ok(())
    }
}
