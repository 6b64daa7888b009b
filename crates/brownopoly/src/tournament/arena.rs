//! Plays any one game of a tournament, from its number alone.

use std::sync::Arc;

use super::Tournament;
use crate::error::{Error, Result};
use crate::game::{Play, Seeded, Table, Watcher};
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::{Appraisal, Entrant};
use crate::turn::Thrower;

/// What all games under one set of rules share.
pub(super) struct Arena<'a> {
    entrants: &'a [Entrant],
    pub(super) opening: Table,
    appraisal: Appraisal,
    thrower: Arc<Thrower>,
    seed: u64,
    rotates: bool,
}

impl<'a> Arena<'a> {
    pub(super) fn new(tournament: &Tournament<'a>, rules: &Rules) -> Result<Self> {
        let Tournament { entrants, max_rounds, position, seed, .. } = *tournament;
        Ok(Self {
            entrants,
            opening: Table::opening(rules, entrants.len(), max_rounds, position)?,
            appraisal: Appraisal::of(rules)?,
            thrower: Arc::new(Thrower::new(&rules.dice)),
            seed,
            rotates: position.is_none(),
        })
    }

    /// Which entrant has a seat in a game.
    pub(super) fn entrant_at(&self, game: u64, seat: usize) -> usize {
        let turned = if self.rotates { (game - 1) % self.entrants.len() as u64 } else { 0 };
        (seat + turned as usize) % self.entrants.len()
    }

    /// The table at the end of a game.
    pub(super) fn play(&self, game: u64, watcher: impl Watcher) -> Result<Table> {
        let mut random = Random::stream(self.seed, game);
        let mut for_bots = random.split();
        let entrant = |seat| &self.entrants[self.entrant_at(game, seat)];
        let mut bots: Vec<_> = (0..self.entrants.len())
            .map(|seat| entrant(seat).bot(&self.appraisal, for_bots.split()))
            .collect();
        let fate = Seeded::new(&self.opening.rules, self.thrower.clone(), &mut random);
        let mut play = Play::new(self.opening.clone(), fate);
        let mut engine = play.engine(watcher);
        let place = || format!("game {game} of seed {}", self.seed);
        engine.advance().map_err(|error| error.at(place()))?;
        while let Some(decision) = engine.table.decision() {
            let blame = |error: Error| {
                error.at(format!("{}, {} to decide", place(), entrant(decision.seat).name()))
            };
            let action = bots[decision.seat]
                .decide(engine.table, decision)
                .map_err(|cause| blame(Error::input(cause.to_string())))?;
            engine.act(&action).map_err(blame)?;
        }
        Ok(play.table)
    }
}
