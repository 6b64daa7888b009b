//! The referee of rules with scripts, which gives a log's dice to the whole game's engine.

use crate::commentary::Narrator;
use crate::error::Result;
use crate::game::{
    Awaited, ChanceSource, CompiledRules, GameEvent, GameObserver, Hidden, Party, Routine,
    SeededChance, SpeedFace, State, Table,
};
use crate::ids::{DeckId, DeedId, DiceId, Seat};
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::Decks;

pub(super) struct RefereedTable {
    pub(super) table: Table,
    hidden: Hidden<LoggedDice>,
    pub(super) bounds: Bounds,
}

/// Notes whether a payment has left some player's cash on a bound.
pub(super) struct Bounds {
    both: [Option<i64>; 2],
    pub(super) are_touched: bool,
}

/// The log's next throw, and seeded chance for all else.
struct LoggedDice {
    dice: Option<Throw>,
    seeded: SeededChance,
}

impl RefereedTable {
    /// `opening` is a table of these rules at which nobody goes bankrupt.
    pub(super) fn new(rules: &Rules, opening: &Table, random: &mut Random) -> Result<Self> {
        let seeded = Hidden::seeded(opening, random).chance;
        let (table, hidden) = (opening.clone(), Hidden::new(LoggedDice { dice: None, seeded }));
        let bounds = Bounds { both: [rules.money.min, rules.money.max], are_touched: false };
        let mut game = Self { table, hidden, bounds };
        game.roll(None, None).map(|()| game)
    }

    /// Plays on until the next turn or roll would need another throw.
    pub(super) fn roll(
        &mut self,
        dice: Option<Throw>,
        mut narrator: Option<Narrator<'_>>,
    ) -> Result<()> {
        self.hidden.chance.dice = dice;
        let mut observers = (&mut self.bounds, &mut narrator);
        self.table.resume(None, &mut self.hidden, &mut observers, &mut Routine::First)?;
        narrator.iter_mut().for_each(Narrator::finish);
        Ok(())
    }
}

impl GameObserver for Bounds {
    fn observe(&mut self, _: &Rules, state: &State, event: GameEvent<'_>) {
        let GameEvent::Paid(payment) = event else { return };
        let is_on_one = |party| matches!(party, Party::Seat(seat) if self.both.contains(&Some(state.players[seat].cash())));
        self.are_touched |=
            payment.amount > 0 && (is_on_one(payment.from) || is_on_one(payment.to));
    }
}

impl ChanceSource for LoggedDice {
    fn is_ready(&mut self, awaited: Awaited) -> bool {
        self.dice.is_some() || !matches!(awaited, Awaited::Start | Awaited::Throw(_))
    }

    fn throw(&mut self, rules: &CompiledRules, seat: Seat) -> Result<Throw> {
        self.dice.take().map_or_else(|| self.seeded.throw(rules, seat), Ok)
    }

    fn throw_other(&mut self, rules: &CompiledRules, seat: Seat, _: DiceId) -> Result<Throw> {
        self.throw(rules, seat)
    }

    fn try_luck(&mut self, wins: u32, out_of: u32) -> Result<bool> {
        self.seeded.try_luck(wins, out_of)
    }

    fn throw_with_speed_die(&mut self, rules: &Rules, seat: Seat) -> Result<([u32; 2], SpeedFace)> {
        self.seeded.throw_with_speed_die(rules, seat)
    }

    fn draw(&mut self, deck: DeckId) -> Result<Option<u32>> {
        self.seeded.draw(deck)
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        self.seeded.break_tie(bidders)
    }

    fn deal(&mut self, rules: &Rules, seat: Seat, deeds: &[DeedId]) -> Result<DeedId> {
        self.seeded.deal(rules, seat, deeds)
    }

    fn decks(&mut self) -> &mut Decks {
        self.seeded.decks()
    }
}
