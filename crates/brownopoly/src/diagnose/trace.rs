//! Checks a roll-by-roll table against the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::catalogue::{self, Tier};
use super::input::TracedRoll;
use super::model::Model;
use super::result::{Diagnosis, ImpossibleRoll, Verdict};
use crate::error::Result;
use crate::exact::Chain;
use crate::ids::SquareId;
use crate::landing::Per;
use crate::progress::{Monitor, Progress};
use crate::rules::Throw;
use crate::text::{choices, listed};

/// Transitions that may be built in looking for a mistake that allows the trace.
const SEARCH_WORK: usize = 12_000_000;
/// Building a state, or following a roll, costs about so many arithmetic steps.
const WORK_PER_ROLL: usize = 200;

pub(super) fn check(
    baseline: &Model,
    rolls: &[TracedRoll],
    monitor: Monitor<'_>,
) -> Result<Diagnosis> {
    let chain = baseline.chain()?;
    let mut diagnosis =
        Diagnosis { p_value: 1.0, rolls: rolls.len() as u64, ..Diagnosis::default() };
    let Some(fault) = first_fault(baseline, &chain, rolls) else { return Ok(diagnosis) };
    let mut mistakes = catalogue::of(&baseline.rules);
    mistakes.retain(|mistake| mistake.tier() != Tier::Fitted);
    mistakes.truncate(SEARCH_WORK / chain.graph.edge_count());
    let allows_the_trace = |model: Model| {
        model.counting.per == Per::Roll
            && !model.counting.skips_jail_throws
            && model.chain().is_ok_and(|chain| first_fault(&model, &chain, rolls).is_none())
    };
    let count = mistakes.len() as u64;
    for (tried, mistake) in (0..).zip(std::mem::take(&mut mistakes)) {
        monitor.report(
            WORK_PER_ROLL * (chain.states.len() + fault.at),
            Progress::new("explanations", tried, Some(count)),
        )?;
        if mistake.model(baseline).is_ok_and(allows_the_trace) {
            mistakes.push(mistake);
        }
    }
    let findings = mistakes.iter().take(3).map(|mistake| mistake.finding(0.0)).collect();
    // A trace shows only what is possible, so a mistake is named only if no other kind allows it.
    if mistakes.first().is_some_and(|first| mistakes.iter().all(|mistake| mistake.id == first.id)) {
        diagnosis.verdict = Verdict::Explained;
        diagnosis.mistakes = findings;
        diagnosis.mistakes[0].rivals = diagnosis.mistakes.split_off(1);
    } else {
        diagnosis.verdict = Verdict::Unexplained;
        diagnosis.leads = findings;
    }
    let impossible_roll = Some(described(baseline, &rolls[fault.at], fault));
    Ok(Diagnosis { p_value: 0.0, impossible_roll, ..diagnosis })
}

struct Fault {
    at: usize,
    from: u32,
    allowed: BTreeSet<u32>,
}

/// Follows all states that each token may be in, since a trace shows no cards and no runs.
fn first_fault(model: &Model, chain: &Chain<'_>, rolls: &[TracedRoll]) -> Option<Fault> {
    let mut tokens: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    let dice = &model.rules.dice;
    for (at, roll) in rolls.iter().enumerate() {
        let states = tokens.entry(&roll.player).or_insert_with(|| vec![chain.start()]);
        let fits = |throw: &Throw| match roll.dice[..] {
            [total] => throw.total == total,
            _ => {
                roll.dice.len() == dice.faces.len()
                    && roll.dice.iter().zip(&dice.faces).all(|(face, die)| die.contains(face))
                    && *throw == dice.throw(&roll.dice)
            }
        };
        let outcomes = (0..).zip(model.throws.iter()).filter(|(_, (throw, _))| fits(throw));
        let mut pending: Vec<u32> = outcomes
            .flat_map(|(outcome, _): (usize, _)| {
                states.iter().map(move |&s| chain.graph.row(s)[outcome])
            })
            .collect();
        let mut reached = BTreeSet::new();
        while let Some(state) = pending.pop() {
            if reached.insert(state) && !chain.state(state).rests() {
                pending.extend(chain.graph.row(state));
            }
        }
        reached.retain(|&state| chain.state(state).rests());
        let square = |state: &u32| model.recorded_as(chain.state(*state).token.square) as u32;
        let from = square(&states[0]);
        *states =
            reached.iter().copied().filter(|state| roll.squares.contains(&square(state))).collect();
        if states.is_empty() {
            return Some(Fault { at, from, allowed: reached.iter().map(square).collect() });
        }
    }
    None
}

fn described(baseline: &Model, roll: &TracedRoll, fault: Fault) -> ImpossibleRoll {
    let rules = &baseline.rules;
    let label = |square: u32| {
        let id = SquareId::new(square as usize);
        if rules.track.has(id) { rules.label(id) } else { format!("square {square}") }
    };
    let number = fault.at + 1;
    let line = roll.line;
    let dice = listed(&roll.dice);
    let why = match fault.allowed.len() {
        0 => format!("{} cannot throw that", rules.dice),
        _ => format!(
            "the rules allow only {}",
            choices(fault.allowed.iter().map(|&square| label(square)))
        ),
    };
    ImpossibleRoll {
        line,
        roll: number as u64,
        allowed: fault.allowed.iter().map(|&square| square as usize).collect(),
        text: format!(
            "Roll {number} (line {line}) throws {dice} from {} and rests on {}, but {why}.",
            label(fault.from),
            label(roll.squares[0])
        ),
    }
}
