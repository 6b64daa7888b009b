//! One game, as its learners see it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fields::Values;
use super::interface::{Answerer, Prompt};
use super::observation::worths;
use super::setup::{Reward, Setup};
use crate::error::{Error, Result};
use crate::game::{
    Action, Decider, Decision, DeedSet, Game, Hidden, Question, Table, View, with_view,
};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::progress::cancelled;
use crate::random::Random;
use crate::rules::Ending;
use crate::strategy::BuiltInSeats;
use crate::text::as_json;

/// Games in a row that may end without a decision for a learner. An environment has had one with a
/// decision among far fewer, so this only guards against a hang.
const MAX_EMPTY_GAMES: usize = 1_000_000;

/// The bots' answers between two looks at whether to stop.
const ANSWERS_PER_LOOK: u32 = 256;

/// Says whether long work is to stop. Any thread may ask it.
pub(super) type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);
pub(super) const NEVER: ShouldStop<'static> = &|| false;

/// A game that waits for a learner, unless it is over for all of them.
#[derive(Clone, Debug)]
pub struct Episode {
    setup: Arc<Setup>,
    table: Table,
    hidden: Hidden,
    bots: BuiltInSeats,
    /// The lone learner's seat, unless every seat learns.
    learner: Option<Seat>,
    prompt: Prompt,
    seed: u64,
    number: u64,
    actions: Vec<u16>,
    /// What each seat has earned in all, and by the last step.
    earned: [f32; SEATS],
    rewards: [f32; SEATS],
}

/// Answers for the bots and where a learner has no choice.
struct Routing<'a> {
    setup: &'a Setup,
    bots: &'a mut BuiltInSeats,
    learner: Option<Seat>,
    prompt: &'a mut Prompt,
    asks_next_roll: bool,
    should_stop: ShouldStop<'a>,
    answers: u32,
    is_stopped: bool,
}

/// An episode as text.
#[derive(Serialize, Deserialize)]
struct Saved {
    seed: u64,
    number: u64,
    actions: Vec<u16>,
    learner: Option<Seat>,
    /// A saved game without its rules, which has a format number of its own.
    game: String,
}

impl<S: DeedSet> Decider<S> for Routing<'_> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        self.answers = self.answers.wrapping_add(1);
        if self.answers.is_multiple_of(ANSWERS_PER_LOOK) && (self.should_stop)() {
            self.is_stopped = true;
            return None;
        }
        if let Some(learner) = self.learner.filter(|&learner| learner != seat) {
            // The rest of the game is nothing to a learner who is out of it.
            return if view.state.players[learner].is_out {
                None
            } else {
                self.bots.decide(view, seat, question)
            };
        }
        let decision = Decision { seat: seat.index(), question };
        match self.setup.interface.route(view, decision, self.prompt) {
            Answerer::Learner => None,
            Answerer::Helper => self.bots.decide(view, seat, question),
            Answerer::Nobody(_) if self.asks_next_roll && !self.prompt.allowed.is_empty() => None,
            Answerer::Nobody(action) => Some(action),
        }
    }
}

pub(super) fn nothing_to_learn() -> Error {
    Error::input(
        "these games hardly ever ask the learner anything: they end too soon, or lack the kinds of question that it learns",
    )
}

/// Each seat's share of all players' worth.
fn shares<S: DeedSet>(view: View<'_, S>) -> [f32; SEATS] {
    let (worth_of, players) = (worths(view), view.state.players.count());
    std::array::from_fn(|at| if at < players { worth_of(Seat::new(at)).1 } else { 0.0 })
}

impl Episode {
    /// An episode that has yet to be [started](Self::restart).
    pub(super) fn blank(setup: Arc<Setup>) -> Self {
        Self {
            table: setup.opening.clone(),
            hidden: Hidden::seeded(&setup.opening, &mut Random::stream(0, 0)),
            setup,
            bots: BuiltInSeats::default(),
            learner: None,
            prompt: Prompt::default(),
            seed: 0,
            number: 0,
            actions: Vec::new(),
            earned: [0.0; SEATS],
            rewards: [0.0; SEATS],
        }
    }

    /// Becomes the game with this seed and number, at a learner's first decision.
    pub fn restart(&mut self, seed: u64, number: u64) -> Result<()> {
        self.restart_until(seed, number, NEVER)
    }

    pub(super) fn restart_until(
        &mut self,
        seed: u64,
        number: u64,
        should_stop: ShouldStop<'_>,
    ) -> Result<()> {
        let has_decision = self.try_restart(seed, number, MAX_EMPTY_GAMES, should_stop)?;
        if has_decision { Ok(()) } else { Err(nothing_to_learn()) }
    }

    /// Says whether one of so many games has a decision for a learner.
    pub(super) fn try_restart(
        &mut self,
        seed: u64,
        number: u64,
        tries: usize,
        should_stop: ShouldStop<'_>,
    ) -> Result<bool> {
        (self.seed, self.number) = (seed, number);
        self.actions.clear();
        let mut random = Random::stream(seed, number);
        for _ in 0..tries {
            if should_stop() {
                return Err(cancelled());
            }
            self.deal(&mut random)?;
            self.play_on(None, should_stop)?;
            if self.seat().is_some() {
                self.rewards = [0.0; SEATS];
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn deal(&mut self, random: &mut Random) -> Result<()> {
        let Setup { opening, opponents, seat, .. } = &*self.setup;
        let players = opening.players().len();
        self.table.clone_from(opening);
        self.learner = (!opponents.is_empty())
            .then(|| seat.unwrap_or(Seat::new(random.below(players as u32) as usize)));
        self.seat_bots(random)?;
        self.hidden.reseed(&self.table, random);
        Ok(())
    }

    fn seat_bots(&mut self, random: &mut Random) -> Result<()> {
        let Setup { opening, opponents, helper, .. } = &*self.setup;
        let players = opening.players().len();
        for place in 0..players {
            let entrant = place.checked_sub(1).and_then(|at| opponents.get(at)).unwrap_or(helper);
            let seat = self.learner.unwrap_or(Seat::FIRST).after(place, players);
            self.bots.seat(seat, entrant, opening, random.bits())?;
        }
        Ok(())
    }

    fn play_on(&mut self, answer: Option<Action>, should_stop: ShouldStop<'_>) -> Result<()> {
        let mut routing = Routing {
            setup: &self.setup,
            bots: &mut self.bots,
            learner: self.learner,
            prompt: &mut self.prompt,
            asks_next_roll: self.setup.asks_first_roll && answer.is_none(),
            should_stop,
            answers: 0,
            is_stopped: false,
        };
        self.table.resume(answer, &mut self.hidden, &mut (), &mut routing)?;
        if routing.is_stopped {
            return Err(cancelled());
        }
        let earned = match self.setup.reward {
            Reward::Win => std::array::from_fn(|seat| {
                (self.table.ending() == Some(Ending::Winner(seat))).into()
            }),
            Reward::Worth => with_view!(self.table, view => shares(view)),
        };
        self.rewards = std::array::from_fn(|seat| earned[seat] - self.earned[seat]);
        self.earned = earned;
        Ok(())
    }

    /// The seat that is asked, unless the game is over for every learner.
    pub fn seat(&self) -> Option<usize> {
        let is_out = self.learner.is_some_and(|learner| self.table.state().players[learner].is_out);
        self.table.decision().filter(|_| !is_out).map(|due| due.seat)
    }

    /// The seat of the one learner, if it has opponents.
    pub fn learner(&self) -> Option<usize> {
        self.learner.map(Seat::index)
    }

    /// The actions that the seat which is asked may take.
    pub(super) fn allowed(&self) -> &[usize] {
        &self.prompt.allowed
    }

    /// Whether the mask allows an action.
    pub(super) fn check(&self, action: i64) -> Result<usize> {
        let checked = match self.seat() {
            Some(_) => self.setup.interface.check(self.table.rules(), &self.prompt, action),
            None => Err(Error::input("it is over, so start another")),
        };
        checked.map_err(|error| error.at(format!("game {} of seed {}", self.number, self.seed)))
    }

    /// Answers, and plays on to a learner's next decision. An action that is not allowed changes nothing.
    pub fn step(&mut self, action: i64) -> Result<()> {
        self.step_until(action, NEVER)
    }

    pub(super) fn step_until(&mut self, action: i64, should_stop: ShouldStop<'_>) -> Result<()> {
        let number = self.check(action)?;
        self.actions.push(number as u16);
        self.play_on(self.meaning(number), should_stop)
    }

    /// What an action's number means just now, whether or not the game would accept that.
    pub fn meaning(&self, action: usize) -> Option<Action> {
        self.seat().and_then(|_| self.setup.interface.meaning(&self.table, &self.prompt, action))
    }

    /// Writes what a seat sees.
    ///
    /// # Panics
    ///
    /// If there is no such seat, or not one value for each of the [`fields`](crate::Env::fields).
    pub fn observe(&self, seat: usize, values: &mut [f32]) {
        assert!(seat < self.table.players().len() && values.len() == self.setup.fields.len());
        let prompt = (self.seat() == Some(seat)).then_some(&self.prompt);
        let values = &mut Values::new(values);
        self.setup.interface.observe(&self.table, Seat::new(seat), prompt, values);
    }

    /// Writes which actions a seat may take, which is none unless it is asked.
    ///
    /// # Panics
    ///
    /// If there is not one value for each of the [`actions`](crate::Env::actions).
    pub fn mask(&self, seat: usize, mask: &mut [bool]) {
        assert_eq!(mask.len(), self.setup.interface.actions.count());
        if self.seat() == Some(seat) { self.prompt.write_mask(mask) } else { mask.fill(false) }
    }

    /// What the last step has paid each seat.
    pub fn rewards(&self) -> &[f32] {
        &self.rewards[..self.table.players().len()]
    }

    /// Whether the game is over for a seat by its rules, and whether by the limit on rounds.
    pub fn is_over_for(&self, seat: usize) -> (bool, bool) {
        let is_out = self.table.players().get(seat).is_none_or(|player| player.is_out);
        let is_terminated = is_out || self.table.is_finished();
        (is_terminated, !is_terminated && self.table.ending().is_some())
    }

    /// All that the players can see.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The game's seed and its number.
    pub fn origin(&self) -> (u64, u64) {
        (self.seed, self.number)
    }

    /// The game as text, with the dice and cards to come, for [`Env::restore`](crate::Env::restore).
    pub fn save(&self) -> String {
        let Self { seed, number, learner, .. } = *self;
        let (actions, game) = (self.actions.clone(), self.saved_game());
        as_json(&Saved { seed, number, actions, learner, game })
    }

    fn saved_game(&self) -> String {
        let (table, hidden) = (self.table.clone(), self.hidden.clone());
        Game { table, hidden, events: Default::default() }.save_without_rules()
    }

    pub(super) fn restore(&mut self, text: &str) -> Result<()> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::input(format!("this saved episode is damaged: {cause}"))
        };
        let Saved { seed, number, actions, learner, game } =
            serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        // While the bots play as they did, playing the game again also gives them back their memory.
        let is_replayed = self.restart(seed, number).is_ok()
            && actions.iter().all(|&action| self.step(action.into()).is_ok());
        if is_replayed && self.learner == learner && self.saved_game() == game {
            return Ok(());
        }
        let Game { table, hidden, .. } = Game::restore_beside(&self.setup.opening, &game)?;
        if learner
            .map_or(!self.setup.opponents.is_empty(), |it| it.index() >= table.players().len())
        {
            return Err(damaged(&"its learner has no seat"));
        }
        (self.table, self.hidden, self.learner, self.actions) = (table, hidden, learner, actions);
        self.seat_bots(&mut self.hidden.stream_for_bots())?;
        self.play_on(None, NEVER)?;
        self.rewards = [0.0; SEATS];
        Ok(())
    }
}
