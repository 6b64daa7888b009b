//! Played games in place of the long run of a lone token.

use super::{Deeds, Playing, TokenGames, Watcher};
use crate::error::Result;
use crate::game::{GameEvent, State};
use crate::landing::Per;
use crate::limits;
use crate::random::Random;
use crate::rules::{Concern, Needs, Rules};
use crate::turn::{Token, TokenEvent};

/// In rounds. On a larger board the tokens may not have forgotten their start.
pub(crate) const LONGEST_WARM_UP: usize = 5000;

/// In rolls, on a small board. A race that may never end has to be left at some point.
const LONGEST_RACE: u64 = 20_000;
/// The rolls of a walk round a loop. A game there that goes on for so many more is cut short.
const LAPS: u64 = 2500;

/// The token whose roll, or turn, ends with this event. A missed turn ends where the token waits.
pub(crate) fn counted_token<'a>(
    per: Per,
    state: &'a State,
    event: GameEvent<'_>,
) -> Option<&'a Token> {
    let token = &state.players[state.turn.mover].token;
    let is_counted = match event {
        GameEvent::Rested => per == Per::Roll || !token.rolls_again,
        GameEvent::Token { event: TokenEvent::SatOut { .. }, .. } => per == Per::Turn,
        _ => false,
    };
    is_counted.then_some(token)
}

impl TokenGames {
    /// Games on a loop that go on for as long as they are watched, or else whole races.
    pub(crate) fn of_the_long_run(rules: Rules) -> Result<Self> {
        let max_rounds =
            if rules.track.is_loop() { limits::ROUNDS } else { 1000.max(10 * rules.size() as u32) };
        let rules = rules.for_the_long_run();
        let has_history =
            rules.is_steered() && (rules.has(Concern::EarlyEnding) || rules.can_ruin());
        let may_end = rules.goal.is_a_place() || rules.holds_tokens() || has_history;
        let warm_up = if may_end { 0 } else { rules.size().min(LONGEST_WARM_UP) as u32 };
        let has_owners = rules.is_steered() && Needs::of_moves(&rules, &[]).deeds(&rules);
        let deeds = if has_owners { Deeds::Traded } else { Deeds::Unsold };
        let plays_out = has_history || !rules.track.is_loop();
        Ok(Self { warm_up, plays_out, ..Self::new(&rules, deeds, max_rounds)? })
    }

    /// The rolls of one walk in a sample: one whole game, or many laps of a loop.
    pub(crate) fn usual_walk(&self) -> u64 {
        if self.plays_out { 1 } else { self.affordable(LAPS).max(20 * self.rules().size() as u64) }
    }
}

impl Playing<'_> {
    /// Shows a watcher so many rolls after the warm-up, and gives their number. A game that
    /// ends is played out, which may take more.
    pub(crate) fn walk(
        &mut self,
        random: &mut Random,
        rolls: u64,
        watcher: &mut impl Watcher,
    ) -> Result<u64> {
        // It varies, so that no rhythm of the board shows.
        let warm_up = self.games.warm_up + random.below(self.games.warm_up + 1);
        let rules = self.games.rules();
        let longest_race = LONGEST_RACE.max(100 * rules.size() as u64);
        let most = rolls
            + if rules.track.is_loop() {
                LAPS * u64::from(self.games.plays_out)
            } else {
                longest_race
            };
        let mut walk = Walk { watcher, warm_up, rolls: 0, most };
        while walk.rolls < rolls {
            self.play(random, &mut walk)?;
        }
        Ok(walk.rolls)
    }
}

struct Walk<'a, W> {
    watcher: &'a mut W,
    warm_up: u32,
    rolls: u64,
    most: u64,
}

impl<W: Watcher> Watcher for Walk<'_, W> {
    const HEARS_LANDINGS: bool = W::HEARS_LANDINGS;

    fn watch(&mut self, state: &State, event: GameEvent<'_>) -> bool {
        if state.turn.round > self.warm_up {
            self.watcher.watch(state, event);
            self.rolls += u64::from(matches!(event, GameEvent::Rested));
        }
        self.rolls < self.most
    }
}
