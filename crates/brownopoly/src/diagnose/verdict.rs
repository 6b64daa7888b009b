//! Decides whether counts fit, and which mistakes the evidence is strong enough to name.

use std::sync::Arc;

use super::candidate::{Candidate, Effect};
use super::catalogue::{Mistake, ORDERED_DECK, RESTS_ON_IMPOSSIBLE, Stage};
use super::hypothesis::Hypothesis;
use super::model::Model;
use super::result::{BlindSpot, Diagnosis, Finding, Misfit, SquareFit, Verdict};
use super::sample::Sample;
use super::search::Search;
use crate::error::Result;
use crate::progress::Monitor;

/// Each of the two tests raises a false alarm with at most this chance.
const ALARM: f64 = 0.004;
/// Hypotheses whose scores are this close cannot be told apart.
const RIVAL_MARGIN: f64 = 6.0;
/// Where misfit is left, a mistake is named only if every hypothesis without its kind is this much worse.
const FIRM_MARGIN: f64 = 30.0;
/// Beside others, a mistake is named only if the score is this much worse without it.
const NEEDED_MARGIN: f64 = 3.0;
/// The chi-square that a mistake must add to be found nine times in ten.
const REVEALING: f64 = 40.0;

const ORDERED_TEXT: &str = "The program seems to draw cards in one fixed order, as from a deck that is shuffled once \
    and then cycled. These rules draw each card from a full deck. That is another choice and not a bug: to compare with \
    them, draw each card at random or average over many shuffles.";

pub(super) fn of(
    baseline: &Model,
    sample: &Sample,
    threads: usize,
    monitor: Monitor<'_>,
) -> Result<Diagnosis> {
    let mut search = Search::new(baseline, sample, threads, monitor)?;
    let plain = &search.candidates[0].fit;
    let misfit = search.misfit(plain);
    let expected = plain.prediction.shares.clone();
    let chi_square = search.noise.baseline_chi_square(&misfit);
    let squares = baseline.rules.squares().iter().enumerate().map(|(index, square)| {
        let observed = sample.shares[index];
        let expected = expected[index];
        SquareFit {
            index,
            name: square.name.clone(),
            observed,
            expected,
            z: (observed - expected) / search.noise.errors[index],
        }
    });
    let mut diagnosis = Diagnosis {
        name: baseline.rules.name().to_owned(),
        p_value: if plain.prediction.is_contradicted {
            0.0
        } else {
            search.noise.p_value(chi_square)
        },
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
    if diagnosis.p_value >= ALARM {
        // The chi-square looks in all directions at once, and the catalogue in the likely ones.
        // A correct program makes some mistake k times as probable with a chance of at most 1/k.
        let effects = search.sweep(&Hypothesis::default())?;
        let odds_for_rules =
            ((search.best().score - search.noise.baseline_score(&misfit)) / 2.0).exp();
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

fn name_mistakes(search: &mut Search<'_>, diagnosis: &mut Diagnosis) -> Result<()> {
    let hypothesis = search.best().fit.hypothesis.clone();
    let without = |hypothesis: &Hypothesis, dropped: &Mistake| {
        hypothesis.keeping(|mistake| mistake.subject != dropped.subject)
    };
    search.solve(hypothesis.mistakes().map(|mistake| without(&hypothesis, mistake)).collect())?;
    let best = search.best();
    let hypothesis = &best.fit.hypothesis;
    let fits = search.fits(best);
    for (mistake, number) in &hypothesis.0 {
        let mut finding = Finding::new(mistake.id, mistake.text(*number));
        let rest = search.find(&without(hypothesis, mistake));
        finding.squares = rest.map(|rest| showing(search, best, rest)).unwrap_or_default();
        finding.rivals = if fits { rivals(search, best, mistake) } else { Vec::new() };
        let other_kind = search.best_of(|other| !other.fit.hypothesis.has_id(mistake.id));
        let margin = other_kind.map_or(f64::INFINITY, |other| other.score - best.score);
        // A mistake that barely earns its place beside others may well be chance.
        let is_needed = rest.is_none_or(|rest| {
            rest.fit.hypothesis.0.is_empty() || rest.score - best.score > NEEDED_MARGIN
        });
        let is_seen = mistake.id == RESTS_ON_IMPOSSIBLE;
        let is_named = is_seen || if fits { is_needed } else { margin > FIRM_MARGIN };
        if is_named {
            diagnosis.mistakes.push(finding);
        } else {
            diagnosis.leads.push(finding);
        }
    }
    if best.judgement.order.is_some() && fits {
        let unordered =
            search.noise.baseline_score(&search.misfit(&best.fit)) - best.judgement.score;
        let list = if unordered > RIVAL_MARGIN || hypothesis.0.is_empty() {
            &mut diagnosis.mistakes
        } else {
            &mut diagnosis.leads
        };
        list.push(Finding::new(ORDERED_DECK, ORDERED_TEXT.to_owned()));
    }
    diagnosis.verdict =
        if diagnosis.mistakes.is_empty() { Verdict::Unexplained } else { Verdict::Explained };
    if let Some(misfit) =
        diagnosis.misfit.as_mut().filter(|_| diagnosis.mistakes.len() + diagnosis.leads.len() > 0)
    {
        misfit.left = if fits {
            best.judgement.chi_square
        } else {
            search.noise.baseline_chi_square(&search.misfit(&best.fit))
        };
    }
    Ok(())
}

/// The squares whose shares differ most between two hypotheses, in standard errors.
fn showing(search: &Search<'_>, with: &Candidate, without: &Candidate) -> Vec<usize> {
    let [with, without] = [with, without].map(|candidate| &candidate.fit.prediction.shares);
    let shift =
        |square: usize| (with[square] - without[square]).abs() / search.noise.errors[square];
    let mut squares: Vec<usize> = (0..with.len()).collect();
    squares.sort_by(|&a, &b| shift(b).total_cmp(&shift(a)));
    let least = shift(squares[0]) / 3.0;
    squares.into_iter().take(4).filter(|&square| shift(square) >= least).collect()
}

/// What stands in for `mistake` in the hypotheses that are nearly as good without it.
fn rivals(search: &Search<'_>, best: &Candidate, mistake: &Mistake) -> Vec<Finding> {
    let tells = |hypothesis: &Hypothesis, mistake: &Mistake| {
        hypothesis.mistakes().any(|own| own.key == mistake.key)
    };
    let close = |other: &&Candidate| {
        other.score < best.score + RIVAL_MARGIN && !tells(&other.fit.hypothesis, mistake)
    };
    let mut others: Vec<&Candidate> = search.candidates.iter().filter(close).collect();
    others.sort_by(|a, b| a.score.total_cmp(&b.score));
    let mut rivals: Vec<Finding> = Vec::new();
    // Another wording of the same kind of mistake, with the very same effect, is no rival.
    let is_twin = |other: &&Candidate| {
        other.fit.hypothesis.has_id(mistake.id)
            && (other.judgement.score - best.judgement.score).abs() < 1e-6
    };
    for other in others.into_iter().filter(|other| !is_twin(other)) {
        let new =
            other.fit.hypothesis.0.iter().filter(|(own, _)| !tells(&best.fit.hypothesis, own));
        let mut new: Vec<Finding> =
            new.map(|(own, number)| Finding::new(own.id, own.text(*number))).collect();
        if new.is_empty() && other.judgement.order.is_some() && best.judgement.order.is_none() {
            new.push(Finding::new(ORDERED_DECK, ORDERED_TEXT.to_owned()));
        }
        new.retain(|finding| rivals.iter().all(|known| known.text != finding.text));
        rivals.extend(new);
    }
    rivals.truncate(3);
    rivals
}

/// The likeliest mistake of each kind that changes the shares, where the sample cannot show it.
fn blind_spots(
    baseline: &Model,
    sample: &Sample,
    search: &Search<'_>,
    effects: &[Effect],
) -> Result<Vec<BlindSpot>> {
    const LARGE: f64 = 1e9;
    let zero = vec![0.0; sample.shares.len()];
    let shares = search.candidates[0].fit.prediction.shares.clone();
    let ideal = Sample { shares, rounding: zero.clone(), size: LARGE, notes: Vec::new() };
    let ideal = super::noise::Noise::of(baseline, &baseline.rules, &ideal)?;
    let mut seen = Vec::<&Arc<Mistake>>::new();
    let mut spots = Vec::new();
    for (mistake, effect) in effects.iter().filter(|(mistake, _)| mistake.stage != Stage::Fitted) {
        let per_roll = ideal.parts(effect, &zero).norm_squared() / LARGE;
        if per_roll < 1e-13
            || mistake.id == RESTS_ON_IMPOSSIBLE
            || seen.iter().any(|other| other.id == mistake.id)
        {
            continue;
        }
        seen.push(mistake);
        if search.noise.parts(effect, &zero).norm_squared() < REVEALING {
            let rolls = REVEALING / per_roll;
            let round = 10f64.powi(rolls.log10().floor().max(0.0) as i32);
            spots.push(BlindSpot {
                id: mistake.id.to_owned(),
                rolls: ((rolls / round).ceil() * round) as u64,
            });
        }
    }
    spots.sort_by_key(|spot| spot.rolls);
    Ok(spots)
}
