//! Runs a game from one decision to the next.

use super::action::{Decision, Question};
use super::chance::ChanceSource;
use super::observer::{GameEvent, GameObserver};
use super::table::{Ending, Table};
use super::task::{Phase, Task};
use crate::error::Result;
use crate::ids::Seat;
use crate::limits::{self, SEATS};
use crate::rules::Rules;
use crate::turn::AfterRoll;

/// A table with all that it takes to move it on. Other files of this module add to it.
pub(crate) struct GameEngine<'a, C, O> {
    /// The table's own rules, borrowed apart from it.
    pub(crate) rules: &'a Rules,
    pub(crate) table: &'a mut Table,
    pub(crate) chance: &'a mut C,
    /// The sealed bids of the auction in progress.
    pub(crate) bids: &'a mut [i64; SEATS],
    pub(crate) observer: O,
}

impl<C: ChanceSource, O: GameObserver> GameEngine<'_, C, O> {
    /// Plays on until someone has to decide, or the game ends.
    pub(crate) fn advance(&mut self) -> Result<()> {
        self.table.decision = None;
        loop {
            self.observer.inspect(self.table, self.chance.decks())?;
            if self.table.decision.is_some() || self.table.ending.is_some() {
                return Ok(());
            }
            match self.table.tasks.pop_front() {
                Some(task) => self.do_task(task)?,
                None => self.next_phase()?,
            }
        }
    }

    #[inline(always)]
    pub(super) fn notify(&mut self, event: GameEvent<'_>) {
        self.observer.observe(self.table, event);
    }

    /// Puts a task back, to wait for an answer.
    pub(super) fn ask(&mut self, seat: Seat, question: Question, task: Task) {
        self.table.tasks.push_front(task);
        self.table.decision = Some(Decision { seat: seat.index(), question });
    }

    fn do_task(&mut self, task: Task) -> Result<()> {
        let mover = self.table.mover;
        match task {
            Task::Pay(payment) => self.settle(payment),
            Task::Auction { lot, to_ask } => self.auction(lot, to_ask)?,
            Task::Poll { .. } => self.poll(task),
            Task::Place { seat, hotel, .. } => self.ask(seat, Question::Place { hotel }, task),
            Task::TakeOver { seat, deed } => self.take_over(seat, deed),
            Task::Answer => {
                let partner = self.table.offer().expect("an offer is waiting").1.to;
                self.ask(Seat::new(partner), Question::Trade, task);
            }
            // The rest of a roll is void once its player is bankrupt.
            _ if self.table.players[mover].is_out => {}
            Task::Choose { amount, game_effect } => {
                let alternative = self.table.alternative(game_effect);
                self.ask(mover, Question::Choose { amount, alternative }, task);
            }
            Task::Draw { deck } => self.draw(deck)?,
            Task::Land { square, surcharge } => self.land(square, surcharge)?,
            Task::Sale { deed } => {
                let square = self.rules.deeds()[deed].square.index();
                self.ask(mover, Question::Buy { square }, task);
            }
        }
        Ok(())
    }

    /// Takes the turn through its phases, for as long as nothing is left to settle.
    #[inline(always)]
    fn next_phase(&mut self) -> Result<()> {
        let table = &mut *self.table;
        if let Phase::Rolled { rolls } = table.phase {
            let player = &table.players[table.mover];
            let after = if player.is_out {
                AfterRoll::PassesTheDice
            } else {
                AfterRoll::of(self.rules, &player.token)
            };
            match after {
                AfterRoll::Wins => table.ending = Some(Ending::Winner(table.mover.index())),
                AfterRoll::RollsAgain if rolls < limits::ROLLS_PER_TURN => {
                    table.phase = Phase::Jail { rolls: rolls + 1 }
                }
                AfterRoll::RollsAgain | AfterRoll::PassesTheDice => table.end_turn(),
            }
            if table.ending.is_some() {
                return Ok(());
            }
        }
        if let Phase::Between { asked, actions } = table.phase {
            if table.ask_next_to_manage(asked, actions) {
                return Ok(());
            }
            if table.players[table.mover].is_out {
                table.phase = Phase::Rolled { rolls: 0 };
                return Ok(());
            }
            table.phase = Phase::Jail { rolls: 1 };
            table.turns += 1;
            self.notify(GameEvent::Turn);
        }
        let seat = self.table.mover;
        let table = &mut *self.table;
        let (Phase::Jail { rolls } | Phase::Throw { rolls }) = table.phase else { return Ok(()) };
        if table.players[seat].token.is_jailed()
            && matches!(table.phase, Phase::Jail { .. })
            && (table.may_pay_fine(seat).is_ok() || table.jail_cards(seat.index()) > 0)
        {
            table.phase = Phase::Throw { rolls };
            table.decision = Some(Decision { seat: seat.index(), question: Question::Jail });
            return Ok(());
        }
        table.phase = Phase::Rolled { rolls };
        self.throw()
    }
}

impl Table {
    /// Hands the turn to the next player who is still in the game, unless the rounds are used up.
    #[inline(always)]
    fn end_turn(&mut self) {
        loop {
            self.mover = self.mover.after(1, self.players.len());
            if self.mover.opens_the_round() {
                if self.round == self.max_rounds {
                    self.ending = Some(Ending::Unfinished);
                    return;
                }
                self.round += 1;
            }
            if !self.players[self.mover].is_out {
                self.phase = Phase::START;
                return;
            }
        }
    }

    /// Asks the next player who is not waiting to manage their property, and says whether there is one.
    #[inline(always)]
    fn ask_next_to_manage(&mut self, asked: u8, actions: u8) -> bool {
        let count = self.players.len();
        // Mostly all are waiting, which a fold finds without a branch for each.
        if self.players.iter().fold(true, |all, player| all & (player.cash < player.manages_at)) {
            return false;
        }
        let first = asked + u8::from(actions >= limits::ACTIONS_PER_TURN);
        for place in first..count as u8 {
            let seat = self.mover.after(place.into(), count);
            if self.players[seat].cash >= self.players[seat].manages_at {
                self.phase = Phase::Between {
                    asked: place,
                    actions: if place == asked { actions } else { 0 },
                };
                self.decision = Some(Decision { seat: seat.index(), question: Question::Manage });
                return true;
            }
        }
        false
    }
}
