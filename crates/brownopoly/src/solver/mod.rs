//! Best play in a game without deeds, by value iteration with a bound on its error.

mod blocks;
mod duel;
mod equilibrium;
mod file;
mod key;
mod listed;
mod numbering;
mod private;
mod schedule;
mod size;
mod solution;

use self::blocks::Blocks;
pub(crate) use self::key::Key;
pub(crate) use self::listed::{Listed, Listing, Onward};
use self::numbering::{Address, Numbering};
pub(crate) use self::numbering::{State, outcomes};
use self::schedule::{Effort, Schedule};
pub(crate) use self::size::MAX_SCRIPTED;
pub use self::size::SolveSize;
use self::solution::Facts;
pub(crate) use self::solution::Prospect;
pub use self::solution::Solution;
use crate::engines::Engine;
use crate::error::{Error, Hint, Result};
use crate::limits;
use crate::parallel::Pool;
use crate::progress::Monitor;
use crate::rules::{Concern, Rules};
use crate::turn::Race;

pub(crate) const USUAL_TOLERANCE: f64 = 1e-7;
/// A game with up to so many positions is solved to this, whatever was asked, since it takes no time.
const SMALL_GAME: (usize, f64) = (20_000, 1e-11);

/// The rules as the solver plays them, or else why it cannot.
pub(crate) fn as_solved(rules: &Rules) -> Result<Rules> {
    let refused = |message: String| Err(Error::input(message).with_hint(Hint::Ask("play")));
    if rules.has(Concern::Deeds) {
        let message = "with deeds and cash, a game has far too many positions to solve";
        return Err(Error::too_large(message).with_hint(Hint::Ask("play")));
    }
    if !rules.goal.is_a_place() && rules.scripts.is_none() {
        return refused("only a race, or a game with a goal of its own, can be solved, and this board is a loop".to_owned());
    }
    if !(rules.goal.is_a_place() || rules.has(Concern::EarlyEnding) || rules.can_ruin()) {
        return refused("nobody can win this game: give it an `ending`".to_owned());
    }
    if rules.players() > limits::SEATS {
        return Err(size::too_large(
            &format!("this game has the positions of {} players", rules.players()),
            false,
        ));
    }
    if !Engine::Solve.simplified(rules).is_empty() {
        return Err(Engine::Solve.refusal(rules, "best play", "play"));
    }
    Ok(if rules.players() == 1 { rules.for_a_lone_token() } else { rules.clone() })
}

/// What solving these rules would take, or else why they cannot be solved.
pub(crate) fn size(rules: &Rules) -> Result<SolveSize> {
    let rules = as_solved(rules)?;
    SolveSize::of(&Numbering::new(&rules, rules.players() == 2)?)?.checked()
}

impl State {
    pub(crate) fn at_start(rules: &Rules) -> Self {
        Self { race: Race::at_start(rules), places: 0 }
    }
}

impl Solution {
    /// Solves all positions that can follow from some.
    pub(crate) fn of(
        rules: &Rules,
        starts: &[State],
        tolerance: f64,
        threads: usize,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let (rules, pool) = (as_solved(rules)?, Pool::new(threads));
        if rules.players() == 2
            && let Some(solution) =
                Self::by(Numbering::new(&rules, true)?, starts, tolerance, &pool, monitor)?
        {
            return Ok(solution);
        }
        let solution = Self::by(Numbering::new(&rules, false)?, starts, tolerance, &pool, monitor)?;
        Ok(solution.expect("only a duel can fail"))
    }

    /// Gives `None` if a duel turns out to be one that nobody may win.
    fn by(
        numbering: Numbering,
        starts: &[State],
        tolerance: f64,
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        SolveSize::of(&numbering)?.checked()?;
        let options =
            starts.iter().flat_map(|start| numbering.options(start)).map(|(after, _)| after);
        let asked =
            starts.iter().filter(|start| !start.race.waits_for_a_token()).cloned().chain(options);
        let asked = asked.filter(|state| state.race.seats.status.mover().is_some());
        let addresses: Option<Vec<_>> =
            asked.map(|mut state| numbering.address(&mut state)).collect();
        let addresses = addresses.ok_or_else(|| {
            size::too_large("this game has the positions of so many tokens", false)
        })?;
        let keys = Vec::from_iter(addresses.iter().map(|address| address.key));
        let blocks = Blocks::of(&numbering, &keys, pool, monitor)?;
        Self::of_blocks(numbering, blocks, addresses, tolerance, pool, monitor)
    }

    /// Solves a game that lists up to so many positions itself. It gives `None` if a duel turns out
    /// to be one that nobody may win.
    pub(crate) fn of_listing(
        (rules, is_duel): (&Rules, bool),
        starts: &[Key],
        listing: (&mut dyn Listing, u64),
        tolerance: f64,
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        let blocks = Blocks::of_listing(listing, starts, pool, monitor)?;
        let asked = starts.iter().map(|&key| Address { key, ranks: [0; 2] }).collect();
        Self::of_blocks(Numbering::new(rules, is_duel)?, blocks, asked, tolerance, pool, monitor)
    }

    fn of_blocks(
        numbering: Numbering,
        blocks: Blocks,
        addresses: Vec<Address>,
        tolerance: f64,
        pool: &Pool,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        if blocks.has_an_endless_turn() {
            let message = "a player can keep rolling for ever here, so there is no best play";
            return Err(Error::input(message).with_hint(Hint::Ask("play")));
        }
        if numbering.is_duel && blocks.may_end_without_a_winner() {
            return Ok(None);
        }
        let has_choices = blocks.has_choices();
        let (schedule, places) = Schedule::of(blocks, pool);
        let asked =
            Vec::from_iter(addresses.into_iter().filter_map(|it| Self::position(&places, it)));
        let (positions, players) = (schedule.positions(), numbering.rules.players());
        let tolerance =
            if positions <= SMALL_GAME.0 { tolerance.min(SMALL_GAME.1) } else { tolerance };
        let mut facts = Facts {
            positions: positions as u64,
            error_bound: 0.0,
            most_gain: None,
            has_choices,
            turns: Vec::new(),
        };
        let effort = Effort::new(monitor);
        let figures = if numbering.is_duel {
            let Some(duel) = duel::solve(&schedule, &asked, tolerance, &effort)? else {
                return Ok(None);
            };
            facts.error_bound = duel.error_bound;
            facts.turns = asked.iter().map(|&position| position as u32).zip(duel.turns).collect();
            duel.values
        } else {
            let found = equilibrium::solve(&schedule, (players, has_choices), tolerance, &effort)?;
            facts.error_bound = found.error_bound;
            facts.most_gain = (players > 1 && has_choices).then_some(found.most_gain);
            found.figures
        };
        Ok(Some(Self { numbering, blocks: places, figures, facts }))
    }
}
