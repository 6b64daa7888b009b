//! The whole game: deeds, auctions, buildings, trades and debts. Tokens move by the interpreter.

mod action;
mod audit;
mod belongings;
mod best_play;
mod compiled;
mod event;
mod event_log;
mod flow;
mod key;
mod listing;
mod opening;
mod payment;
mod position;
mod saved;
mod scene;
mod sets;
mod state;
mod stepper;
mod table;

pub use self::action::{Action, Bundle, Decision, Question, Trade};
pub use self::belongings::CounterView;
pub(crate) use self::best_play::{has_small_solution, size_of_solution};
pub(crate) use self::compiled::{CompiledDeed, CompiledRules};
pub use self::event::Event;
use self::event_log::EventLog;
pub(crate) use self::flow::chance::{ChanceSource, Hidden, SeededChance, SpeedFace};
pub(crate) use self::flow::engine::Decider;
pub(crate) use self::flow::observer::{Auditor, GameEvent, GameObserver, ScriptEvent};
pub(crate) use self::payment::Party;
pub use self::position::Position;
pub(crate) use self::scene::Words;
pub use self::scene::{Scene, Sight};
pub(crate) use self::sets::deed_set::{DeedSet, Deeds, LargeSet};
pub use self::state::Player;
pub(crate) use self::state::State;
pub(crate) use self::state::cards::HeldCard;
pub(crate) use self::state::full_state::{AnyState, FullState, with_state};
pub(crate) use self::state::ledger::{Awaited, Way};
pub(crate) use self::state::picks::Pick;
pub use self::state::switches::SwitchView;
use self::state::task::Phase;
pub(crate) use self::state::view::{Capacity, View};
pub(crate) use self::stepper::{Due, Input, Routine, Stepper, Stops};
pub(crate) use self::table::with_view;
pub use self::table::{DeedView, OptionView, Table};
use crate::error::{Error, Result};
use crate::ids::Seat;
use crate::random::Random;
use crate::rules::Rules;

/// A game in progress: a plain value that can be cloned, and moved on one decision at a time.
///
/// ```
/// use brownopoly::{Game, Rules};
///
/// let mut game = Game::new(&Rules::preset("classic")?, 2, 7)?;
/// while game.table().round() < 10 {
///     // The first legal action is to buy, or else to do nothing.
///     let action = game.table().legal_actions().remove(0);
///     game.act(&action)?;
/// }
/// assert!(game.table().deeds().any(|deed| deed.owner.is_some()));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Debug)]
pub struct Game {
    pub(crate) table: Table,
    pub(crate) hidden: Hidden,
    pub(crate) events: EventLog,
}

impl Game {
    /// The rounds after which a game stops unfinished, unless it is given another limit: 1,000, or
    /// the rules' own last round if that is later.
    pub fn usual_max_rounds(rules: &Rules) -> u32 {
        rules.goal.for_players(rules.players().min(2)).rounds.unwrap_or(0).max(1000)
    }

    /// A game from its opening, with the [usual limit](Self::usual_max_rounds) on its rounds.
    pub fn new(rules: &Rules, players: usize, seed: u64) -> Result<Self> {
        Self::at(Table::opening(rules, players, Self::usual_max_rounds(rules), None)?, seed)
    }

    /// A game that goes on from a table, with fresh dice. The cards that have been seen keep their
    /// places, and the others are shuffled anew.
    ///
    /// This is how a bot looks ahead. Sealed bids that were already made count as passes, unless the
    /// game is then [reseeded](Self::reseed).
    pub fn at(table: Table, seed: u64) -> Result<Self> {
        let hidden = Hidden::seeded(&table, &mut Random::stream(seed, 0));
        let mut game = Self { table, hidden, events: EventLog::default() };
        if game.table.decision().is_none() {
            game.resume(None)?;
        }
        Ok(game)
    }

    /// Forgets all that the players cannot see. The dice and the unseen cards come from `seed`, as
    /// in [`at`](Self::at), and those who have made a sealed bid or answered `Wait` are asked again.
    pub fn reseed(&mut self, seed: u64) {
        self.table.forget_intentions();
        self.hidden.reseed(&self.table, &mut Random::stream(seed, 0));
    }

    /// All that the players can see, with the decision that is due.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Answers the decision, and plays on to the next. An illegal action is an error and changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<()> {
        self.table.check(action)?;
        self.events.clear();
        self.resume(Some(action.clone()))
    }

    /// What has happened since the last call of [`act`](Self::act), that action included, and
    /// at most the latest 100,000 events.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &Event> {
        self.events.events.iter()
    }

    /// The scenes since the last call, for a screen to show. A game keeps none before the first
    /// call, which gives only the words of its [events](Self::events).
    pub fn take_scenes(&mut self) -> Vec<Scene> {
        self.events.take_scenes()
    }

    /// Between two turns, lets another seat manage at once, as people do at a real table. The others
    /// follow in their order from that seat.
    pub fn give_the_floor(&mut self, seat: usize) -> Result<()> {
        let seats = self.table.players().len();
        let is_between = self.table.decision().is_some_and(|due| due.question == Question::Manage);
        if !is_between || self.table.players().get(seat).is_none_or(Player::is_bankrupt) {
            return Err(Error::input("a player can step in only between two turns"));
        }
        let asked = ((seat + seats - self.table.mover()) % seats) as u8;
        let state = self.table.state_mut();
        state.players[Seat::new(seat)].manages_at = Player::AT_ONCE;
        state.turn.phase = Phase::Between { asked, actions: 0 };
        state.turn.decision = None;
        self.events.clear();
        self.resume(None)
    }

    /// Plays on to the next decision, after any answer to the one that is due. That has been checked.
    pub(crate) fn resume(&mut self, answer: Option<Action>) -> Result<()> {
        self.table.resume(answer, &mut self.hidden, &mut self.events, &mut ())
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), hidden: self.hidden.clone(), events: self.events.clone() }
    }

    /// Quicker than `clone`, since it keeps the memory that it has.
    fn clone_from(&mut self, source: &Self) {
        self.table.clone_from(&source.table);
        self.hidden.clone_from(&source.hidden);
        self.events.clone_from(&source.events);
    }
}
