//! A game whose throws are chosen to drive cash against one of its bounds.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::exact::{Chain, Scope};
use crate::limits;
use crate::progress::Monitor;
use crate::random::Random;
use crate::replay::{LoggedRolls, RefereedGame};
use crate::rules::{Rules, Throw};
use crate::text::grouped;
use crate::turn::{Event, Token};

/// How many rolls ahead a throw is judged, and what a payment one roll later counts for.
const HORIZON: usize = 100;
const DISCOUNT: f64 = 0.95;
/// Once a bound is reached, so many rolls press on against it, and then so many move away freely.
const ROLLS_AT_THE_BOUND: usize = 40;
/// Dice are thrown until they show what is wanted, but no more often than this.
const TRIES: usize = 2000;

/// The throw from each token that gains most in the end, or with a `sign` of -1 loses most.
fn best_throws(rules: &Rules, sign: f64) -> Result<FxHashMap<Token, Throw>> {
    let chain =
        Chain::new(rules, Scope::rough(limits::BOUNDS_TRANSITIONS).for_all_seats(), Monitor::NONE)?;
    let chances = chain.chances::<f64>();
    let mut gains = Vec::new();
    for (number, state) in (0..).zip(&chain.states) {
        for outcome in 0..chain.graph.row(number).len() {
            let mut events: Vec<Event> = Vec::new();
            chain.apply(state, outcome, &mut events);
            gains.push(sign * events.iter().filter_map(|event| event.gain()).sum::<i128>() as f64);
        }
    }
    let mut worth = vec![0.0; chain.states.len()];
    let mut best = FxHashMap::default();
    let throws = rules.dice.throws()?;
    for _ in 0..HORIZON {
        for (number, state) in (0..).zip(&chain.states) {
            let edges = chain.graph.row(number).iter().zip(&gains[chain.graph.span(number)]);
            let outcomes = edges.map(|(&to, gain)| gain + DISCOUNT * worth[to as usize]);
            worth[number as usize] = if state.rests() {
                let (most, throw) = outcomes
                    .zip(&throws)
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .expect("dice have a throw");
                best.insert(state.token, throw.0);
                most
            } else {
                outcomes.zip(chances.of(state.next)).map(|(worth, chance)| worth * chance).sum()
            };
        }
    }
    Ok(best)
}

/// The dice of such a game. `sign` is 1 for the upper bound and -1 for the lower.
pub(super) fn game(
    rules: &Rules,
    sign: f64,
    mut game: RefereedGame<'_>,
    mut random: Random,
) -> Result<LoggedRolls> {
    let best = best_throws(rules, sign)?;
    let mut log = LoggedRolls::default();
    let mut since_the_bound = 0;
    for _ in 0..limits::BOUNDS_ROLLS {
        let goes_on = since_the_bound < 2 * ROLLS_AT_THE_BOUND;
        let Some(mover) = game.seats.status.mover().filter(|_| goes_on) else { break };
        let token = &game.seats.tokens[mover];
        let wanted = best.get(token).filter(|_| since_the_bound < ROLLS_AT_THE_BOUND);
        let mut faces = Vec::new();
        for _ in 0..TRIES {
            faces = rules.dice.faces.iter().map(|die| *random.pick(die)).collect();
            if wanted.is_none_or(|&wanted| wanted == rules.dice.throw(&faces)) {
                break;
            }
        }
        game.roll(&faces)?;
        since_the_bound += usize::from(since_the_bound > 0 || game.accounts[mover].touched_bound);
        log.push(&faces);
    }
    if since_the_bound == 0 {
        let key = if sign > 0.0 { "money.max" } else { "money.min" };
        return Err(Error::input(format!(
            "no throws were found that take cash to `{key}` within {} rolls",
            grouped(limits::BOUNDS_ROLLS as u64)
        )));
    }
    Ok(log)
}
