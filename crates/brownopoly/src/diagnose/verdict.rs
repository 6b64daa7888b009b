//! Decides whether counts fit the rules, and what they would be too few to show.

use super::candidate::Effect;
use super::catalogue::{RESTS_ON_IMPOSSIBLE, Tier};
use super::hypothesis::Hypothesis;
use super::model::{Model, Prediction};
use super::naming::name_mistakes;
use super::noise::Noise;
use super::result::{BlindSpot, Diagnosis, Misfit, SquareFit};
use super::sample::Sample;
use super::search::Search;
use crate::error::Result;
use crate::progress::Monitor;

/// Each of the two tests raises a false alarm with at most this chance.
const ALARM: f64 = 0.004;

/// The chi-square that a mistake must add to be found nine times in ten.
const REVEALING: f64 = 40.0;

pub(super) fn of(
    baseline: &Model,
    sample: &Sample,
    threads: usize,
    monitor: Monitor<'_>,
) -> Result<Diagnosis> {
    let mut search = Search::new(baseline, sample, threads, monitor)?;
    let plain = search.plain();
    let Prediction { shares: expected, is_contradicted, .. } = &plain.fit.prediction;
    let chi_square = plain.misfit;
    let squares = baseline.rules.squares.iter().enumerate().map(|(index, square)| {
        let (observed, expected) = (sample.shares[index], expected[index]);
        let z = (observed - expected) / search.noise.errors[index];
        SquareFit { index, name: square.name.clone(), observed, expected, z }
    });
    let mut diagnosis = Diagnosis {
        p_value: if *is_contradicted { 0.0 } else { search.noise.p_value(chi_square) },
        rolls: sample.size as u64,
        squares: squares.collect(),
        notes: sample.notes.clone(),
        misfit: Some(Misfit {
            chi_square,
            left: chi_square,
            degrees_of_freedom: search.noise.freedom,
        }),
        ..Diagnosis::default()
    };
    if let Some(is_right) = sample.has_the_digits_of(expected) {
        diagnosis = Diagnosis { exact: true, rolls: 0, p_value: is_right.into(), ..diagnosis };
        if is_right {
            return Ok(diagnosis);
        }
    } else if diagnosis.p_value >= ALARM {
        // The chi-square looks in all directions at once, and the catalogue in the likely ones.
        // A correct program makes some mistake k times as probable with a chance of at most 1/k.
        let effects = search.sweep(&Hypothesis::default())?;
        let rules_score = search.noise.baseline_score(&search.plain().parts);
        let odds_for_rules = ((search.best().score - rules_score) / 2.0).exp();
        diagnosis.p_value = diagnosis.p_value.min(odds_for_rules);
        if diagnosis.p_value >= ALARM {
            diagnosis.blind_spots = blind_spots(baseline, sample, &search, &effects)?;
            return Ok(diagnosis);
        }
    }
    search.explain()?;
    name_mistakes(&mut search, &mut diagnosis)?;
    Ok(diagnosis)
}

/// The likeliest mistake of each kind that changes the shares, where the sample cannot show it.
fn blind_spots(
    baseline: &Model,
    sample: &Sample,
    search: &Search<'_>,
    effects: &[Effect],
) -> Result<Vec<BlindSpot>> {
    const LARGE: f64 = 1e9;
    let rounding = vec![0.0; sample.shares.len()];
    let shares = search.plain().fit.prediction.shares.clone();
    let ideal = Sample { shares, rounding, size: LARGE, notes: Vec::new(), printed: None };
    let ideal = Noise::of(baseline, &baseline.rules, &ideal)?;
    let mut seen = Vec::new();
    let mut spots = Vec::new();
    for (mistake, effect) in effects.iter().filter(|(mistake, _)| mistake.tier() != Tier::Fitted) {
        let per_roll = ideal.parts(effect).norm_squared() / LARGE;
        if per_roll < 1e-13 || mistake.id == RESTS_ON_IMPOSSIBLE || seen.contains(&mistake.id) {
            continue;
        }
        seen.push(mistake.id);
        if search.noise.parts(effect).norm_squared() < REVEALING {
            let rolls = rounded_up(REVEALING / per_roll);
            spots.push(BlindSpot { id: mistake.id.to_owned(), rolls });
        }
    }
    spots.sort_by_key(|spot| spot.rolls);
    Ok(spots)
}

/// A number of rolls, rounded up to one significant digit.
pub(super) fn rounded_up(rolls: f64) -> u64 {
    let unit = 10f64.powi(rolls.log10().floor().max(0.0) as i32);
    ((rolls / unit).ceil() * unit) as u64
}
