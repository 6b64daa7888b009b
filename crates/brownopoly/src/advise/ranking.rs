//! Finds the best option, and spends the games on those that are close.

use super::options::Choice;
use super::playouts::Playouts;
use crate::error::Result;
use crate::ids::Seat;
use crate::statistics::critical_value;

const FIRST_GAMES: usize = 192;
/// The best option gets at least so many, for the sake of its figures.
const MIN_GAMES: usize = 1500;

/// Sorts the choices, best first. Gives the number of those at the top that chance could have mixed up.
pub(super) fn rank(
    choices: &mut [Choice],
    seat: Seat,
    playouts: &mut Playouts<'_>,
) -> Result<usize> {
    let most_games = playouts.most_games;
    let critical = critical(choices.len(), most_games);
    let is_behind = |choice: &Choice, best: &Choice| is_behind(choice, best, seat, critical);
    let sort = |choices: &mut [Choice]| {
        choices.sort_by(|a, b| b.trial.rate(Some(seat)).total_cmp(&a.trial.rate(Some(seat))))
    };
    let (mut games, mut running) = (FIRST_GAMES.min(most_games), choices.len());
    loop {
        choices[..running].iter_mut().try_for_each(|it| playouts.extend(&mut it.trial, games))?;
        sort(&mut choices[..running]);
        let (best, others) = choices[..running].split_first_mut().expect("there is an option");
        others.sort_by_cached_key(|other| is_behind(other, best));
        let close = 1 + others.iter().filter(|other| !is_behind(other, best)).count();
        if games == most_games || (close == 1 && games >= MIN_GAMES) {
            break;
        }
        games = (2 * games).min(most_games);
        // The runner-up stays, since the answer quotes it. No stage costs more than the last.
        running = close.min(2 * most_games / games).max(2).min(running);
    }
    sort(choices);
    // One that was dropped early may lead by luck.
    while choices[0].trial.games() < games {
        playouts.extend(&mut choices[0].trial, games)?;
        sort(choices);
    }
    Ok(close(choices, seat, most_games))
}

/// Of ranked choices, the number at the top that chance could have mixed up.
pub(super) fn close(choices: &[Choice], seat: Seat, most_games: usize) -> usize {
    let critical = critical(choices.len(), most_games);
    choices.iter().rposition(|it| !is_behind(it, &choices[0], seat, critical)).unwrap_or(0) + 1
}

/// The standard errors that a lead has to have.
fn critical(choices: usize, most_games: usize) -> f64 {
    let stages = most_games.div_ceil(FIRST_GAMES).next_power_of_two().ilog2() as usize + 1;
    // Each stage is another look at each option, and so another chance to be misled.
    let looks = stages * choices.saturating_sub(1).max(1);
    critical_value(0.05 / looks as f64, usize::MAX)
}

fn is_behind(choice: &Choice, best: &Choice, seat: Seat, critical: f64) -> bool {
    let lead = best.trial.lead_over(&choice.trial, |winner| f64::from(winner == Some(seat)));
    lead.value > critical * lead.error
}
