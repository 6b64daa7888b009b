//! A table from which games start: the opening, a position, or a copy of a game in progress.

use super::action::Question;
use super::compiled::CompiledRules;
use super::payment::{Party, Payment};
use super::position::Position;
use super::sets::deed_set::DeedSet;
use super::state::full_state::{AnyState, FullState, with_state};
use super::state::property::DeedState;
use super::state::task::{Phase, Task};
use super::table::Table;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::ids::{CharacterId, DeedId, GroupId, Seat};
use crate::limits::{self, SEATS};
use crate::rules::{Rules, how_to_balance, serves};
use crate::text::{counted, grouped};

impl<S: DeedSet> FullState<S> {
    /// A game before its first decision, under rules that have been found to seat so many.
    pub(crate) fn opening(rules: &CompiledRules, players: usize, max_rounds: u32) -> Self {
        let mut game = Self::new(rules, players, max_rounds);
        game.queue_deal(rules);
        game
    }

    fn queue_deal(&mut self, rules: &Rules) {
        self.state.tasks.extend((rules.deal.deeds > 0).then_some(Task::Deal { dealt: 0 }));
    }
}

impl Table {
    /// The table before the first decision, from the opening or from a position.
    pub fn opening(
        rules: &Rules,
        players: usize,
        max_rounds: u32,
        position: Option<&Position>,
    ) -> Result<Self> {
        let mut table = Self::bare(rules, players, max_rounds)?;
        match position {
            Some(position) => position.set_up(&mut table)?,
            None => table.prepare_deal()?,
        }
        Ok(table)
    }

    /// A table at which nothing has been set up or dealt.
    pub(super) fn bare(rules: &Rules, players: usize, max_rounds: u32) -> Result<Self> {
        if !(2..=SEATS).contains(&players) {
            return Err(Error::input(format!("a game takes 2 to {SEATS} players, not {players}")));
        }
        if rules.source.sets_players && rules.players() != players {
            return Err(Error::input(format!(
                "`players` is set to {}, but {players} are named to play: give only one of the two, or make them agree",
                rules.players()
            )));
        }
        let seated = rules.seating_if_it_matters(players);
        let rules = seated.as_ref().unwrap_or(rules);
        let lists = [("start", rules.starts.seats()), ("money.start", rules.opening_cash.seats())];
        for (key, seats) in lists {
            if let Some(seats) = seats.filter(|&seats| !serves(seats, rules.min_players, players)) {
                return Err(Error::input(format!(
                    "`{key}` lists {}, and this game has {players} players: set it to one value for all, or to a list of {players}. {}",
                    counted(seats as u64, "seat"),
                    how_to_balance(key, players)
                )));
            }
        }
        if rules.deeds.len() > limits::PLAYED_DEEDS {
            return Err(Error::too_large(format!(
                "a game takes up to {} deeds",
                grouped(limits::PLAYED_DEEDS as u64)
            )));
        }
        Engine::Play.assumptions(rules)?;
        let mut table = Self::new(rules, players, max_rounds);
        table.set_max_rounds(max_rounds)?;
        Ok(table)
    }

    /// A bare table with the same rules, seats and limit on rounds.
    pub(super) fn cleared(&self) -> Self {
        let game = AnyState::new(&self.rules, self.players().len(), self.state().turn.max_rounds);
        Self { rules: self.rules.clone(), game }
    }

    /// The opening for a count of where tokens go. A lone token may have the table to itself.
    pub(crate) fn for_tokens(rules: &Rules, max_rounds: u32) -> Result<Self> {
        match rules.players() {
            1 => Ok(Self::new(rules, 1, max_rounds)),
            players => Self::opening(rules, players, max_rounds, None),
        }
    }

    /// Has the mover's roll end with the offer of a deed that the bank has.
    pub(crate) fn end_roll_with_sale(&mut self, deed: DeedId) {
        self.end_roll_with(Task::Sale { deed });
    }

    /// Has it end with the mover as that deed's owner, who owes the bank a price for it.
    pub(crate) fn end_roll_with_purchase(&mut self, deed: DeedId, price: i64) {
        let mover = self.state().turn.mover;
        self.set_up_deed(deed, DeedState { owner: Some(mover), ..DeedState::default() });
        self.end_roll_with(Task::Pay(Payment::new(Party::Seat(mover), Party::Bank, price)));
    }

    /// Has the game open with a seat as the owner of a group, who owes the bank its prices.
    pub(crate) fn open_with_group(&mut self, seat: Seat, group: GroupId) {
        for deed in self.rules.groups[group].deeds.clone() {
            self.set_up_deed(deed, DeedState { owner: Some(seat), ..DeedState::default() });
        }
        let payment = Payment::new(Party::Seat(seat), Party::Bank, self.rules.price_of(group));
        self.state_mut().tasks.push_front(Task::Pay(payment));
    }

    /// Has the game open with a seat as a character, whatever the deal would give it.
    pub(crate) fn open_with_character(&mut self, seat: Seat, character: CharacterId) {
        self.state_mut()
            .ledger
            .iter_mut()
            .for_each(|it| it.own[seat.index()].character = Some(character));
    }

    /// Has it end with a payment of the mover's, to a player or else to whoever gets the fees.
    pub(super) fn end_roll_with_debt(&mut self, amount: i64, to: Option<Seat>) {
        let (from, to) = (
            Party::Seat(self.state().turn.mover),
            to.map_or(self.rules.fee_recipient, Party::Seat),
        );
        self.end_roll_with(Task::Pay(Payment::new(from, to, amount)));
    }

    /// What has to be paid before anything else happens.
    pub(crate) fn debt(&self) -> Option<i64> {
        let is_due =
            self.decision().is_none_or(|due| matches!(due.question, Question::Debt { .. }));
        if let Some(Task::Pay(payment)) = self.state().tasks.front().filter(|_| is_due) {
            Some(payment.amount)
        } else {
            None
        }
    }

    fn end_roll_with(&mut self, task: Task) {
        let state = self.state_mut();
        state.turn.phase = Phase::Rolled { rolls: 1 };
        state.tasks.push_back(task);
    }

    fn prepare_deal(&mut self) -> Result<()> {
        let (each, players) = (self.rules.deal.deeds as usize, self.players().len());
        let deeds = self.rules.deeds.len();
        if each * players > deeds {
            return Err(Error::input(format!(
                "`deal.deeds` is {each}, but the board has only {} for {players} players",
                counted(deeds as u64, "deed")
            )));
        }
        with_state!(&mut self.game, game => game.queue_deal(&self.rules));
        Ok(())
    }

    pub(crate) fn set_max_rounds(&mut self, max_rounds: u32) -> Result<()> {
        if !(self.round()..=limits::ROUNDS).contains(&max_rounds) {
            return Err(Error::input(format!(
                "the limit on rounds must be {} to {}",
                grouped(self.round().into()),
                grouped(limits::ROUNDS.into())
            )));
        }
        self.state_mut().turn.max_rounds = max_rounds;
        Ok(())
    }

    pub(crate) fn check_seats(&self, bots: usize) -> Result<()> {
        let players = self.players().len();
        if bots == players {
            return Ok(());
        }
        Err(Error::input(format!(
            "the game has {players} players, so it needs {players} bots, not {bots}"
        )))
    }

    /// Forgets what players have told the game alone. Those who have made a sealed bid are asked
    /// again after the others, and those who wait are asked to manage.
    pub(crate) fn forget_intentions(&mut self) {
        if let Some(Task::Auction(auction)) = self.state_mut().tasks.front_mut() {
            auction.reopen();
        }
        self.end_waits();
    }

    /// So that a new bot is not bound by the `Wait` of the one before.
    pub(crate) fn end_waits(&mut self) {
        self.state_mut().players.wake_all();
    }
}
