//! The whole game: deeds, auctions, buildings, trades and debts. Tokens move by the turn code.

mod act;
mod action;
mod auction;
mod audit;
mod buildings;
mod chance;
mod engine;
mod legal;
mod money;
mod observer;
mod position;
mod roll;
mod saved;
mod table;
mod task;

use std::sync::Arc;

pub use self::action::{Action, Bundle, Decision, Question, Trade};
pub(crate) use self::audit::Auditor;
pub(crate) use self::buildings::Capacity;
pub(crate) use self::chance::{ChanceSource, SeededChance};
use self::engine::GameEngine;
pub(crate) use self::observer::{GameEvent, GameObserver};
pub use self::position::Position;
pub(crate) use self::table::DeedState;
pub use self::table::{DeedView, Ending, Player, Table};
pub(crate) use self::task::Party;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::limits::{self, SEATS};
use crate::random::Random;
use crate::rules::Rules;
use crate::text::grouped;
use crate::turn::DiceRoller;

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
#[derive(Clone, Debug)]
pub struct Game(GameState<SeededChance>);

/// A table with what is hidden from its players.
#[derive(Clone, Debug)]
pub(crate) struct GameState<C> {
    rules: Arc<Rules>,
    pub(crate) table: Table,
    pub(crate) chance: C,
    bids: [i64; SEATS],
}

impl Table {
    /// The table before the first decision, from the opening or from a position.
    pub fn opening(
        rules: &Rules,
        players: usize,
        max_rounds: u32,
        position: Option<&Position>,
    ) -> Result<Self> {
        if !(2..=SEATS).contains(&players) {
            return Err(Error::input(format!("a game takes 2 to {SEATS} players, not {players}")));
        }
        if !(1..=limits::ROUNDS).contains(&max_rounds) {
            return Err(Error::input(format!(
                "the limit on rounds must be 1 to {}",
                grouped(limits::ROUNDS.into())
            )));
        }
        if rules.deeds().len() > limits::PLAYED_DEEDS {
            return Err(Error::too_large(format!(
                "a game takes up to {} deeds",
                grouped(limits::PLAYED_DEEDS as u64)
            )));
        }
        Engine::Play.assumptions(rules)?;
        let mut table = Self::new(Arc::new(rules.clone()), players, max_rounds);
        if let Some(position) = position {
            position.set_up(&mut table)?;
        }
        Ok(table)
    }
}

impl<C: ChanceSource> GameState<C> {
    /// `chance` has all its cards, and gives up those that players hold.
    pub(crate) fn new(table: Table, mut chance: C) -> Self {
        table.jail_cards.iter().for_each(|held| chance.decks().withhold(held.deck, held.card));
        Self { rules: table.rules.clone(), table, chance, bids: [auction::NO_BID; SEATS] }
    }

    pub(crate) fn engine<O: GameObserver>(&mut self, observer: O) -> GameEngine<'_, C, O> {
        GameEngine {
            rules: &self.rules,
            table: &mut self.table,
            chance: &mut self.chance,
            bids: &mut self.bids,
            observer,
        }
    }
}

impl Game {
    /// The rounds after which a game stops unfinished, unless it is given another limit.
    pub const DEFAULT_MAX_ROUNDS: u32 = 1000;

    /// A game from its opening, limited to 1,000 rounds.
    pub fn new(rules: &Rules, players: usize, seed: u64) -> Result<Self> {
        Self::at(Table::opening(rules, players, Self::DEFAULT_MAX_ROUNDS, None)?, seed)
    }

    /// A game that goes on from a table, with fresh dice and freshly shuffled decks.
    ///
    /// This is how a bot looks ahead. Sealed bids that were already made count as passes.
    pub fn at(table: Table, seed: u64) -> Result<Self> {
        let chance = SeededChance::new(
            &table.rules,
            Arc::new(DiceRoller::new(table.rules.dice())),
            &mut Random::stream(seed, 0),
        );
        let mut state = GameState::new(table, chance);
        if state.table.decision.is_none() {
            state.engine(()).advance()?;
        }
        Ok(Self(state))
    }

    /// All that the players can see, with the decision that is due.
    pub fn table(&self) -> &Table {
        &self.0.table
    }

    /// Answers the decision, and plays on to the next. An illegal action is an error and changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<()> {
        self.0.engine(()).act(action)
    }
}
