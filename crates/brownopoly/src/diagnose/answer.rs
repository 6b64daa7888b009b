//! What can be said of a program from its answer to Project Euler 84 alone: the numbers of the
//! likeliest squares, joined.

use nalgebra::DMatrix;

use super::catalogue::{self, ORDERED_DECK, RESTS_ON_IMPOSSIBLE, Tier};
use super::effects::Effects;
use super::model::Model;
use super::result::{Diagnosis, Finding, Verdict};
use super::search::WORK_PER_HYPOTHESIS;
use super::verdict::rounded_up;
use crate::error::{Error, Result};
use crate::landing;
use crate::limits;
use crate::progress::{Monitor, Progress};
use crate::rules::{DeckOrder, Rules};
use crate::text::{grouped, quoted};

/// So many of the likeliest mistakes are tried. Among the rare ones, some give any answer.
const USUAL_MISTAKES: usize = 150;
const MAX_LEADS: usize = 6;
/// Chance is a lead if it gives the answer in one run in 20, which is so many standard errors.
const ERRORS: f64 = 1.645;
/// Nobody makes fewer rolls than this.
const FEWEST_ROLLS: f64 = 1000.0;

/// The answer in a file that has one line with one number, such as `Answer: 101516`.
pub(super) fn found_in<'a>(text: &'a str, rules: &Rules) -> Option<&'a str> {
    let text = text.trim();
    let digits = text.rsplit(|c: char| !c.is_ascii_digit()).find(|part| !part.is_empty())?;
    let others = text.chars().filter(char::is_ascii_digit).count() - digits.len();
    // The words before it may hold the problem's number.
    (digits.len() == 3 * landing::modal_width(rules.size())
        && others <= 2
        && text.lines().count() == 1)
        .then_some(digits)
}

fn squares_of(answer: &str, rules: &Rules) -> Result<Vec<usize>> {
    let width = landing::modal_width(rules.size());
    let refuse = |cause: &str| {
        Err(Error::input(format!(
            "{} {cause}. An answer joins the numbers of the likeliest squares, with {width} digits for each",
            quoted(answer)
        )))
    };
    if answer.is_empty()
        || !answer.bytes().all(|it| it.is_ascii_digit())
        || !answer.len().is_multiple_of(width)
    {
        return refuse("is no such answer");
    }
    let number =
        |digits: &[u8]| digits.iter().fold(0, |sum, digit| 10 * sum + usize::from(digit - b'0'));
    let squares: Vec<usize> = answer.as_bytes().chunks(width).map(number).collect();
    if squares.len() < rules.size().min(3) {
        return refuse("names fewer than three squares");
    }
    if squares.len() > rules.size() {
        return refuse("names more squares than there are");
    }
    Ok(squares)
}

pub(super) fn check(baseline: &Model, answer: &str, monitor: Monitor<'_>) -> Result<Diagnosis> {
    let rules = &baseline.rules;
    let answer = answer.trim();
    let squares = squares_of(answer, rules)?;
    let gives_it = |shares: &[f64]| landing::ranking(shares).starts_with(&squares);
    let expected = baseline.expected()?;
    let mut diagnosis =
        Diagnosis { answer: Some(answer.to_owned()), p_value: 1.0, ..Diagnosis::default() };
    if gives_it(&expected) {
        return Ok(diagnosis);
    }
    (diagnosis.verdict, diagnosis.p_value) = (Verdict::Unexplained, 0.0);
    if let Some(square) = squares.iter().find(|&&square| square >= rules.size()) {
        let last = rules.track.last();
        diagnosis
            .notes
            .push(format!("It names square {square}, and the squares go from 0 to {last}."));
        return Ok(diagnosis);
    }
    let mut usual = catalogue::of(rules);
    usual.retain(|it| it.tier() != Tier::Fitted && it.id != RESTS_ON_IMPOSSIBLE);
    let mut rank = 0..;
    usual.retain(|it| it.tier() == Tier::Broad || rank.next() < Some(USUAL_MISTAKES));
    for (tried, mistake) in (0..).zip(&usual) {
        let progress = Progress::new("explanations", tried, Some(usual.len() as u64));
        monitor.report(WORK_PER_HYPOTHESIS, progress)?;
        let shares = || mistake.model(baseline)?.expected();
        let is_new = diagnosis.leads.iter().all(|lead| lead.id != mistake.id);
        if is_new && shares().is_ok_and(|shares| gives_it(&shares)) {
            diagnosis.leads.push(mistake.finding(0.0));
        }
    }
    if diagnosis.leads.iter().any(|lead| lead.id == "dice-sides") {
        let note = "If you meant to throw those dice, set `dice` to them: the answer may be right.";
        diagnosis.notes.push(note.to_owned());
    }
    diagnosis.leads.truncate(MAX_LEADS);
    diagnosis.leads.extend(luck(baseline, &expected, &squares)?);
    Ok(diagnosis)
}

/// The ways in which chance alone could put these squares first.
fn luck(baseline: &Model, expected: &[f64], squares: &[usize]) -> Result<Vec<Finding>> {
    let (rules, chain) = (&baseline.rules, baseline.chain()?);
    let has_repeats = (1..squares.len()).any(|at| squares[..at].contains(&squares[at]));
    if chain.states.len() > limits::DIAGNOSED_STATES || has_repeats {
        return Ok(Vec::new());
    }
    let effects = Effects::of(baseline, &chain, baseline.visits(&chain, &[])?, expected)?;
    // The widest gap that luck has to close, in its standard errors.
    let errors = |covariance: DMatrix<f64>| {
        let pairs = (0..squares.len()).flat_map(|place| {
            let below = (0..expected.len()).filter(move |it| !squares[..=place].contains(it));
            below.map(move |other| (squares[place], other))
        });
        let gap = |(a, b): (usize, usize)| {
            let variance = covariance[(a, a)] + covariance[(b, b)] - 2.0 * covariance[(a, b)];
            (expected[b] - expected[a]) / variance.max(f64::MIN_POSITIVE).sqrt()
        };
        pairs.map(gap).fold(0.0, f64::max)
    };
    let mut leads = Vec::new();
    if rules.uses_order(|order| order == DeckOrder::Random) && errors(effects.order(rules)) < ERRORS
    {
        let text = "The program draws cards in one fixed order, as from a deck that is shuffled once. Some orders give this answer, so draw each card at random.";
        leads.push(Finding::new(ORDERED_DECK, text.to_owned()));
    }
    let rolls =
        (ERRORS / errors(effects.sampling(&effects.visits))).powi(2).min(limits::ROLLS as f64);
    if rolls >= FEWEST_ROLLS {
        let rolls = grouped(rounded_up(rolls));
        let text = format!(
            "The program is right, but makes too few rolls. With fewer than {rolls}, luck can put the squares in this order, so make ten times as many."
        );
        leads.push(Finding::new("few-rolls", text));
    }
    Ok(leads)
}
