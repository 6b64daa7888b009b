//! Decides which mistakes the counts establish, which are only leads, and how much they explain.
//!
//! Among thousands of mistakes, a few together can mimic one that is not in the catalogue. So a
//! mistake is named only if nothing else that was tried comes near it.

use super::candidate::Candidate;
use super::catalogue::{Mistake, ORDERED_DECK, RESTS_ON_IMPOSSIBLE, Stage, Subject};
use super::hypothesis::Hypothesis;
use super::result::{Diagnosis, Finding, Verdict};
use super::search::Search;
use crate::error::Result;

/// Mistakes account for the counts if chance alone leaves as much misfit at least this often.
const MIN_P_VALUE: f64 = 0.005;
/// Hypotheses whose scores are this close cannot be told apart.
const RIVAL_MARGIN: f64 = 6.0;
/// A mistake is named only if every hypothesis without its kind scores this much worse.
const KIND_MARGIN: f64 = 10.0;
/// More for a single card, since there are so many that one of them fits almost any small misfit.
const CARD_MARGIN: f64 = 13.0;
/// Where misfit is left, every hypothesis without its kind must leave so many times as much.
const MISFIT_RATIO: f64 = 20.0;
/// Mistakes cancel each other if some of them alone leave so many times the misfit of the rules.
const CANCELLING: f64 = 3.0;

const ORDERED_TEXT: &str = "The program seems to draw cards in one fixed order, as from a deck that is shuffled once \
    and then cycled. These rules draw each card from a full deck. That is another choice and not a bug: to compare with \
    them, draw each card at random or average over many shuffles.";

const IMPOSSIBLE_TEXT: &str =
    "The program has counts on a square where, by the rules, no token can rest.";

pub(super) fn name_mistakes(search: &mut Search<'_>, diagnosis: &mut Diagnosis) -> Result<()> {
    let hypothesis = search.best().fit.hypothesis.clone();
    let without = |hypothesis: &Hypothesis, dropped: &Mistake| {
        hypothesis.keeping(|mistake| mistake.subject != dropped.subject)
    };
    let without_kind = |dropped: &Mistake| hypothesis.keeping(|mistake| mistake.id != dropped.id);
    search.solve(
        hypothesis.mistakes().flat_map(|it| [without(&hypothesis, it), without_kind(it)]).collect(),
    )?;
    let best = search.best();
    let hypothesis = &best.fit.hypothesis;
    let fits = accounts(search, best, true);
    // Real bugs seldom do that, and false ones that mimic an unknown bug often do.
    let is_contrived = hypothesis
        .mistakes()
        .filter(|it| it.subject != Subject::ImpossibleCounts)
        .filter_map(|it| search.find(&without(hypothesis, it)))
        .any(|rest| misfit(search, rest) > CANCELLING * misfit(search, &search.candidates[0]));
    let mut named = Hypothesis::default();
    for (mistake, number) in &hypothesis.0 {
        let mut finding = Finding::new(mistake.id, mistake.text(*number));
        let rest = search.find(&without(hypothesis, mistake));
        finding.squares = rest.map(|rest| showing(search, best, rest)).unwrap_or_default();
        finding.rivals = if fits { rivals(search, best, mistake) } else { Vec::new() };
        let mut others = search
            .candidates
            .iter()
            .filter(|other| !other.fit.hypothesis.has_id(mistake.id))
            .chain(rest);
        let is_established = if is_contrived {
            false
        } else if fits {
            let margin = if matches!(mistake.stage, Stage::Card | Stage::Local) {
                CARD_MARGIN
            } else {
                KIND_MARGIN
            };
            others.all(|other| other.score - best.score > margin)
        } else {
            others.all(|other| misfit(search, other) > MISFIT_RATIO * misfit(search, best))
        };
        if is_established && (fits || mistake.id != RESTS_ON_IMPOSSIBLE) {
            named = named.with(mistake);
            diagnosis.mistakes.push(finding);
            continue;
        }
        // Such counts are there for all to see, whatever their cause.
        if let (Subject::ImpossibleCounts, Some(plain)) =
            (mistake.subject, search.impossible_counts())
        {
            named = named.with(if mistake.id == RESTS_ON_IMPOSSIBLE { mistake } else { &plain });
            let seen = Finding::new(RESTS_ON_IMPOSSIBLE, IMPOSSIBLE_TEXT.to_owned());
            diagnosis.mistakes.push(Finding { squares: finding.squares.clone(), ..seen });
        }
        diagnosis.leads.extend(Some(finding).filter(|it| it.id != RESTS_ON_IMPOSSIBLE));
    }
    let mut is_ordered = false;
    if best.judgement.order.is_some() && fits {
        let mut unordered =
            search.candidates.iter().filter(|other| other.judgement.order.is_none());
        // An order and several fitted numbers together can fit almost any bug about cards.
        is_ordered = best.fit.slopes.len() < 2
            && search.noise.baseline_score(&search.misfit(&best.fit)) - best.judgement.score
                > KIND_MARGIN
            && unordered.all(|other| other.score - best.score > KIND_MARGIN);
        let list = if is_ordered { &mut diagnosis.mistakes } else { &mut diagnosis.leads };
        list.push(Finding::new(ORDERED_DECK, ORDERED_TEXT.to_owned()));
    }

    search.solve(vec![named.clone()])?;
    let Some(named) = search.find(&named).filter(|_| !diagnosis.mistakes.is_empty()) else {
        diagnosis.leads.append(&mut diagnosis.mistakes);
        diagnosis.verdict = Verdict::Unexplained;
        return Ok(());
    };
    diagnosis.verdict = if accounts(search, named, is_ordered) {
        Verdict::Explained
    } else {
        Verdict::PartlyExplained
    };
    if let Some(whole) = &mut diagnosis.misfit {
        whole.left = if is_ordered { named.judgement.chi_square } else { misfit(search, named) };
    }
    Ok(())
}

/// What a hypothesis leaves, under just the noise that the rules allow.
fn misfit(search: &Search<'_>, candidate: &Candidate) -> f64 {
    search.noise.baseline_chi_square(&search.misfit(&candidate.fit))
}

/// Whether a hypothesis leaves no more misfit than chance does, or chance and a deck's order.
fn accounts(search: &Search<'_>, candidate: &Candidate, with_order: bool) -> bool {
    let left = if with_order { candidate.judgement.chi_square } else { misfit(search, candidate) };
    !candidate.fit.prediction.is_contradicted && search.noise.p_value(left) > MIN_P_VALUE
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
