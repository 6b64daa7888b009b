//! Whether the best option depends on how the others play.

use super::options::Choice;
use super::playouts::{Playouts, Trial};
use crate::error::Result;
use crate::ids::Seat;
use crate::statistics::critical_value;
use crate::strategy::Entrant;
use crate::text::percent;

/// The options that are tried again, the best included.
const OPTIONS: usize = 3;
/// An option gets all its games if it leads by so many standard errors after a few.
const PROMISING: f64 = 1.0;

/// Plays the best few of some ranked choices again, with all rivals in one style. For each style
/// under which another option is better beyond chance, it says so in a sentence.
pub(super) fn exceptions(
    choices: &[Choice],
    seat: Seat,
    playouts: &mut Playouts<'_>,
) -> Result<Vec<String>> {
    let (usual, mut sentences) = (playouts.entrants.clone(), Vec::new());
    let mut styles = Entrant::styles()?;
    styles.retain(|style| {
        usual.iter().enumerate().any(|(at, it)| at != seat.index() && it.name() != style.name())
    });
    let choices = &choices[..choices.len().min(OPTIONS)];
    // The test is one-sided, and there is one for each style and each other option.
    let critical =
        critical_value(0.1 / (styles.len() * (choices.len() - 1)).max(1) as f64, usize::MAX);
    let wins = |winner| f64::from(winner == Some(seat));
    for style in styles.iter().filter(|_| choices.len() > 1) {
        playouts.seat(
            (0..usual.len())
                .map(|at| if at == seat.index() { &usual[at] } else { style })
                .cloned()
                .collect(),
            &choices[0].trial,
        )?;
        let mut trials = choices
            .iter()
            .map(|it| playouts.try_price(it.trial.afresh()))
            .collect::<Result<Vec<Trial>>>()?;
        let (best, others) = trials.split_first_mut().expect("there are several");
        for (choice, trial) in choices[1..].iter().zip(others) {
            let lead = trial.lead_over(best, wins);
            if lead.value > PROMISING * lead.error {
                [&mut *best, &mut *trial]
                    .into_iter()
                    .try_for_each(|it| playouts.extend(it, playouts.most_games))?;
            }
            let lead = trial.lead_over(best, wins);
            if lead.value > critical * lead.error {
                let [better, worse] = [&*trial, &*best].map(|it| percent(it.rate(Some(seat)), 0));
                sentences.push(format!(
                    "It depends on how the others play. Against {} players you win {better} of games if you {}, and only {worse} if you {}.",
                    style.name(), choice.condition, choices[0].condition
                ));
                break;
            }
        }
    }
    playouts.entrants = usual;
    Ok(sentences)
}
