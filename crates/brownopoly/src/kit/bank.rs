//! Which notes a game needs, and how many of each, by its amounts and by played games.

use super::unit::unit_of;
use crate::error::Result;
use crate::game::{GameEvent, GameObserver, State};
use crate::ids::Seat;
use crate::limits;
use crate::progress::{Monitor, Progress};
use crate::rules::{BySeat, Rules};
use crate::strategy::Entrant;
use crate::tournament::{Setup, Tournament};

pub(super) const GAMES: u64 = 200;
/// Few tables play on for longer than this.
pub(super) const ROUNDS: u32 = 100;
/// Past so many of the largest note, a still larger one is added.
const MOST_OF_A_NOTE: i64 = 40;
/// What each player gets of each note beyond what any sum needs, so that the bank can give change.
const SPARE: i64 = 2;

/// One kind of note in a kit.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct KitNote {
    /// What it is worth.
    pub value: i64,
    /// How many the kit has.
    pub count: usize,
}

/// The most cash that all players and the jackpot have held together.
struct Peak(i64);

impl GameObserver for Peak {
    fn hears_rolls(&self) -> bool {
        true
    }

    fn observe(&mut self, _: &Rules, state: &State, event: GameEvent<'_>) {
        if matches!(event, GameEvent::Paid(_) | GameEvent::Turn) {
            let all = state.players.iter().map(|player| player.cash()).chain([state.pot]);
            self.0 = self.0.max(all.fold(0, |sum: i64, it| sum.saturating_add(it.abs())));
        }
    }
}

fn most_cash(rules: &Rules, monitor: Monitor<'_>) -> Result<i64> {
    // A whole game takes two, so a lone player gets a twin.
    let mut rules = rules.varied(|book| {
        if book.players == 1 {
            (book.players, book.opening_formula) = (2, None);
            book.starts = BySeat::All(book.starts.of(Seat::FIRST));
            book.opening_cash = BySeat::All(book.opening_cash.of(Seat::FIRST));
        }
    });
    rules.source.sets_players = false;
    let entrants = vec![Entrant::load("people")?; rules.players()];
    let setup =
        Setup::new(&Tournament::new(&rules, &entrants).max_rounds(ROUNDS).seed(0), monitor)?;
    let (mut workspace, mut peak) = (setup.workspace(), Peak(0));
    for game in 1..=GAMES {
        monitor.report(usize::MAX, Progress::new("games", game, Some(GAMES)))?;
        setup.play(game, &mut workspace, Some(&mut peak))?;
    }
    Ok(peak.0.min(limits::GAME_CASH))
}

/// From the smallest. Every sum that the rules call for can be paid with them.
pub(super) fn notes(rules: &Rules, monitor: Monitor<'_>) -> Result<Vec<KitNote>> {
    if !rules.has_money() {
        return Ok(Vec::new());
    }
    let (most, unit) = (most_cash(rules, monitor)?, unit_of(rules));
    let players = rules.players().max(2) as i64;
    let round = || (0..17).flat_map(|power| [1, 2, 5].map(|it| it * 10i64.pow(power)));
    let least = round().filter(|it| unit % it == 0).max().unwrap_or(1);
    let starts_with_two = |value: i64| value / 10i64.pow(value.ilog10()) == 2;
    let usual = |value: &i64| value % least == 0 && (*value == least || !starts_with_two(*value));
    let opening = rules.opening_cash.values().iter().map(|it| it.abs()).max().unwrap_or(0);
    let suffices = |top: &i64| most <= MOST_OF_A_NOTE * top && opening < 10 * top;
    let top = round().filter(usual).find(suffices).unwrap_or(least);
    // A note of 20, where the largest is 500, saves much counting in everyday payments.
    let is_handy = |value: i64| {
        starts_with_two(value) && value.ilog10() + 1 == top.ilog10() && value % least == 0
    };
    let values =
        Vec::from_iter(round().take_while(|&it| it <= top).filter(|it| usual(it) || is_handy(*it)));
    let holders = players + i64::from(rules.house_rules.jackpot);
    let note = |(at, &value): (usize, &i64)| {
        let count = match values.get(at + 1) {
            Some(next) => holders * ((next - 1) / value + SPARE),
            None => most / value + players * SPARE,
        };
        KitNote { value, count: count as usize }
    };
    Ok(values.iter().enumerate().map(note).collect())
}
