//! Runs a game from one decision to the next.

use super::action::{Decision, Question};
use super::fate::{Fate, Happening, Watcher};
use super::table::{Ending, Table};
use super::task::{Phase, Task};
use crate::error::Result;
use crate::limits::{self, SEATS};
use crate::rules::Rules;

/// A table with all that it takes to move it on. Other files of this module add to it.
pub(crate) struct Engine<'a, F, W> {
    /// The table's own rules, borrowed apart from it.
    pub(crate) rules: &'a Rules,
    pub(crate) table: &'a mut Table,
    pub(crate) fate: &'a mut F,
    /// The sealed bids of the auction in progress.
    pub(crate) bids: &'a mut [i64; SEATS],
    pub(crate) watcher: W,
}

impl<F: Fate, W: Watcher> Engine<'_, F, W> {
    /// Plays on until someone has to decide, or the game ends.
    pub(crate) fn advance(&mut self) -> Result<()> {
        self.table.decision = None;
        loop {
            self.watcher.inspect(self.table, self.fate.dealer())?;
            if self.table.decision.is_some() || self.table.ending.is_some() {
                return Ok(());
            }
            match self.table.tasks.pop_front() {
                Some(task) => self.work(task)?,
                None => self.go_on()?,
            }
        }
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, happening: Happening<'_>) {
        self.watcher.see(self.table, happening);
    }

    /// Puts a task back, to wait for an answer.
    pub(super) fn ask(&mut self, seat: usize, question: Question, task: Task) {
        self.table.tasks.push_front(task);
        self.table.decision = Some(Decision { seat, question });
    }

    fn work(&mut self, task: Task) -> Result<()> {
        let mover = self.table.mover;
        match task {
            Task::Pay(payment) => self.settle(payment),
            Task::Auction { lot, to_ask } => self.auction(lot, to_ask)?,
            Task::Poll { .. } => self.poll(task),
            Task::Place { seat, hotel, .. } => {
                self.ask(seat.into(), Question::Place { hotel }, task)
            }
            Task::TakeOver { seat, deed } => self.take_over(seat.into(), deed),
            Task::Answer => {
                let partner = self.table.offer().expect("an offer is waiting").1.to;
                self.ask(partner, Question::Trade, task);
            }
            // The rest of a roll is void once its player is bankrupt.
            _ if self.table.players[mover].is_out => {}
            Task::Choose { amount, deal } => {
                let alternative = self.table.alternative(deal);
                self.ask(mover, Question::Choose { amount, alternative }, task);
            }
            Task::Draw { deck } => self.draw(deck)?,
            Task::Land { square, surcharge } => self.land(square, surcharge)?,
            Task::Sale { deed } => {
                let square = self.rules.deeds[deed as usize].square as usize;
                self.ask(mover, Question::Buy { square }, task);
            }
        }
        Ok(())
    }

    /// Takes the turn through its phases, for as long as nothing is left to settle.
    #[inline(always)]
    fn go_on(&mut self) -> Result<()> {
        let table = &mut *self.table;
        if let Phase::Rolled { rolls } = table.phase {
            let player = &table.players[table.mover];
            if !player.is_out && player.token.has_finished(self.rules) {
                table.ending = Some(Ending::Winner(table.mover));
                return Ok(());
            }
            if player.token.rolls_again && !player.is_out && rolls < limits::ROLLS_PER_TURN {
                table.phase = Phase::Jail { rolls: rolls + 1 };
            } else if !table.pass_the_dice() {
                return Ok(());
            }
        }
        if let Phase::Between { asked, actions } = table.phase {
            if table.calls_on_a_manager(asked, actions) {
                return Ok(());
            }
            if table.players[table.mover].is_out {
                table.phase = Phase::Rolled { rolls: 0 };
                return Ok(());
            }
            (table.phase, table.turns) = (Phase::Jail { rolls: 1 }, table.turns + 1);
            self.tell(Happening::Turn);
        }
        let (seat, table) = (self.table.mover, &mut *self.table);
        let (Phase::Jail { rolls } | Phase::Throw { rolls }) = table.phase else { return Ok(()) };
        if table.players[seat].token.is_jailed()
            && matches!(table.phase, Phase::Jail { .. })
            && (table.may_pay_fine(seat).is_ok() || table.jail_cards(seat) > 0)
        {
            table.phase = Phase::Throw { rolls };
            table.decision = Some(Decision { seat, question: Question::Jail });
            return Ok(());
        }
        table.phase = Phase::Rolled { rolls };
        self.throw()
    }
}

impl Table {
    /// Hands the turn to the next player, and says whether the game goes on.
    #[inline(always)]
    fn pass_the_dice(&mut self) -> bool {
        loop {
            self.mover += 1;
            if self.mover == self.players.len() {
                self.mover = 0;
                if self.round == self.max_rounds {
                    self.ending = Some(Ending::Unfinished);
                    return false;
                }
                self.round += 1;
            }
            if !self.players[self.mover].is_out {
                self.phase = Phase::START;
                return true;
            }
        }
    }

    /// Asks the next player who is awake to manage their property, if there is one.
    #[inline(always)]
    fn calls_on_a_manager(&mut self, asked: u8, actions: u8) -> bool {
        let count = self.players.len();
        if self.players.iter().fold(true, |asleep, player| asleep & (player.cash < player.wakes_at))
        {
            return false;
        }
        let first = asked + u8::from(actions >= limits::ACTIONS_PER_TURN);
        for place in first..count as u8 {
            let seat = self.mover + usize::from(place);
            let seat = if seat >= count { seat - count } else { seat };
            if self.players[seat].cash >= self.players[seat].wakes_at {
                self.phase = Phase::Between {
                    asked: place,
                    actions: if place == asked { actions } else { 0 },
                };
                self.decision = Some(Decision { seat, question: Question::Manage });
                return true;
            }
        }
        false
    }
}
