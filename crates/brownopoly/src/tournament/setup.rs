//! Plays any one game of a tournament, from its number alone.

use std::sync::Arc;

use super::Tournament;
use crate::error::{Error, Result};
use crate::game::{GameObserver, GameState, SeededChance, Table};
use crate::ids::Seat;
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::{Entrant, GroupValues};
use crate::turn::DiceRoller;

/// What all games under one set of rules share.
pub(super) struct Setup<'a> {
    entrants: &'a [Entrant],
    pub(super) opening: Table,
    group_values: GroupValues,
    roller: Arc<DiceRoller>,
    seed: u64,
    rotates: bool,
}

impl<'a> Setup<'a> {
    pub(super) fn new(
        tournament: &Tournament<'a>,
        rules: &Rules,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let Tournament { entrants, max_rounds, position, seed, .. } = *tournament;
        Ok(Self {
            entrants,
            opening: Table::opening(rules, entrants.len(), max_rounds, position)?,
            group_values: GroupValues::of(rules, monitor)?,
            roller: Arc::new(DiceRoller::new(rules.dice())),
            seed,
            rotates: position.is_none(),
        })
    }

    /// Which entrant has a seat in a game.
    pub(super) fn entrant_at(&self, game: u64, seat: Seat) -> usize {
        let turned = if self.rotates { (game - 1) % self.entrants.len() as u64 } else { 0 };
        (seat.index() + turned as usize) % self.entrants.len()
    }

    /// The table at the end of a game.
    pub(super) fn play(&self, game: u64, observer: impl GameObserver) -> Result<Table> {
        let mut random = Random::stream(self.seed, game);
        let mut for_bots = random.split();
        let entrant = |seat| &self.entrants[self.entrant_at(game, seat)];
        let mut bots: Vec<_> = Seat::in_order(self.entrants.len())
            .map(|seat| entrant(seat).bot(&self.group_values, for_bots.split()))
            .collect();
        let chance = SeededChance::new(&self.opening.rules, self.roller.clone(), &mut random);
        let mut state = GameState::new(self.opening.clone(), chance);
        let mut engine = state.engine(observer);
        let place = || format!("game {game} of seed {}", self.seed);
        engine.advance().map_err(|error| error.at(place()))?;
        while let Some(decision) = engine.table.decision() {
            let blame = |error: Error| {
                error.at(format!(
                    "{}, {} to decide",
                    place(),
                    entrant(Seat::new(decision.seat)).name()
                ))
            };
            let action = bots[decision.seat]
                .decide(engine.table, decision)
                .map_err(|cause| blame(Error::input(cause.to_string())))?;
            engine.act(&action).map_err(blame)?;
        }
        Ok(state.table)
    }
}
