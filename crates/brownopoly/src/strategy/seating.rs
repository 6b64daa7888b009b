//! Plays a game between bots. Built-in ones answer inside the engine, and it stops for the others.

use super::bot::{Bot, BotError};
use super::built_in::{BuiltInSeats, HeuristicSeats};
use super::entrant::{Entrant, Kind};
use super::script::{Script, Scripted};
use crate::error::{Error, Result};
use crate::game::{Action, Event, GameEvent, GameObserver, Hidden, State, Table};
use crate::ids::Seat;
use crate::random::Random;
use crate::rules::Rules;

/// The bots of one game.
#[derive(Default)]
pub(crate) struct Seating {
    built_in: BuiltInSeats,
    outside: OutsideBots,
}

#[derive(Default)]
struct OutsideBots {
    bots: Vec<(Seat, Box<dyn Bot>)>,
    /// The bot that has failed, with its error until that is passed on.
    failed: Option<Seat>,
    error: Option<BotError>,
}

impl Seating {
    /// Seats fresh bots for a new game.
    pub(crate) fn seat<'a>(
        &mut self,
        table: &Table,
        entrant_at: impl Fn(Seat) -> &'a Entrant,
        random: &mut Random,
    ) -> Result<()> {
        table.rules.compile_moves();
        self.outside = OutsideBots::default();
        for seat in Seat::in_order(table.players().len()) {
            let seed = random.bits();
            let entrant = entrant_at(seat);
            self.built_in.seat(seat, entrant, table, seed)?;
            if let Kind::Custom(make) = &entrant.kind {
                self.outside.bots.push((seat, make(Random::of_bits(seed).bits())));
            }
        }
        Ok(())
    }

    /// The seat whose bot caused the error of a game, if any did.
    pub(crate) fn culprit(&self) -> Option<Seat> {
        self.outside.failed
    }

    /// Plays to the end, with engines that are compiled for this observer if all bots are built in.
    /// The fastest serves for as long as only the configurable bot is asked.
    pub(crate) fn play_out_quickly(
        &mut self,
        table: &mut Table,
        hidden: &mut Hidden,
        observer: &mut impl GameObserver,
    ) -> Result<()> {
        if self.outside.bots.is_empty() {
            table.run(hidden, observer, &mut HeuristicSeats(&mut self.built_in))?;
            table.run_if_small(hidden, observer, &mut self.built_in)?;
        }
        if table.ending().is_some() { Ok(()) } else { self.play_out(table, hidden, observer) }
    }

    pub(crate) fn play_out(
        &mut self,
        table: &mut Table,
        hidden: &mut Hidden,
        observer: &mut dyn GameObserver,
    ) -> Result<()> {
        self.play_out_after(&Script::default(), table, hidden, observer)
    }

    pub(crate) fn play_out_after(
        &mut self,
        script: &Script,
        table: &mut Table,
        hidden: &mut Hidden,
        observer: &mut dyn GameObserver,
    ) -> Result<()> {
        let mut decider = Scripted {
            steps: &script.steps,
            holds_back: script.holds_back,
            shuns_trades: script.shuns_trades,
            turns: script.turns,
            bots: &mut self.built_in,
        };
        let mut answer = None;
        loop {
            if self.outside.bots.is_empty() {
                table.resume(answer, hidden, observer, &mut decider)?;
            } else {
                let mut observers = (&mut *observer, &mut self.outside);
                table.resume(answer, hidden, &mut observers, &mut decider)?;
            }
            // Only here, so that a game is never left in the middle of a step.
            if let Some(cause) = self.outside.error.take() {
                return Err(failure(cause));
            }
            let Some(decision) = table.decision() else { return Ok(()) };
            let seat = Seat::new(decision.seat);
            let action = match self.outside.bots.iter_mut().find(|(own, _)| *own == seat) {
                Some((_, bot)) => checked_answer(&mut **bot, table),
                None => Err(Error::input("no action is legal")),
            };
            answer = Some(action.inspect_err(|_| self.outside.failed = Some(seat))?);
        }
    }
}

/// A bot's answer to the decision that is due, if it is legal.
pub(super) fn checked_answer(bot: &mut dyn Bot, table: &Table) -> Result<Action> {
    let decision = table.decision().expect("a decision is due");
    let action = bot.decide(table, decision).map_err(failure)?;
    table.check(&action).map(|()| action)
}

pub(super) fn failure(cause: BotError) -> Error {
    Error::input(cause.to_string())
}

impl GameObserver for OutsideBots {
    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        if self.bots.is_empty() || self.failed.is_some() {
            return;
        }
        let Some(event) = Event::seen(rules, state, event) else { return };
        for (seat, bot) in &mut self.bots {
            if let Err(error) = bot.observe(&event) {
                self.failed = Some(*seat);
                self.error = Some(error);
                return;
            }
        }
    }

    fn hears_rolls(&self) -> bool {
        !self.bots.is_empty()
    }
}
