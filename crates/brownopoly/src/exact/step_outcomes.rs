//! Follows a chain through its hidden states, loops included, to the edges that end a step.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::chance::Chances;
use super::linear::Scalar;
use crate::error::{Error, Result};
use crate::explore::WORK_PER_EDGE;
use crate::graph::Graph;
use crate::landing::endless_turn;
use crate::limits;
use crate::progress::Progress;
use crate::text::grouped;

/// Where an edge leads. Hidden states sort first, in the order of their elimination.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Hidden(u32),
    Ending(u32),
}

type Row<T> = BTreeMap<Target, T>;

/// For each hidden state of a chain, the chance of each way for the step to end.
pub(super) struct StepOutcomes<'a, T, Name> {
    chain: &'a Chain<'a>,
    chances: Chances<T>,
    /// Each hidden state's place in `rows`.
    hidden: Vec<Option<u32>>,
    rows: Vec<Row<T>>,
    name: Name,
}

impl<'a, T: Scalar, Name: Fn(u32, usize) -> u32> StepOutcomes<'a, T, Name> {
    /// `name` numbers an ending, given the state and the outcome of an edge to a visible state.
    pub(super) fn new(
        chain: &'a Chain<'a>,
        is_visible: impl Fn(u32) -> bool,
        name: Name,
    ) -> Result<Self> {
        let mut order: Vec<u32> = chain.graph.nodes().filter(|&state| !is_visible(state)).collect();
        let mut among_hidden = Graph::new();
        for state in chain.graph.nodes() {
            let targets = if is_visible(state) { &[] } else { chain.graph.row(state) };
            among_hidden.push_row(targets.iter().copied());
        }
        // Each comes after those that it leads to, as far as loops allow.
        let components = among_hidden.components();
        order.sort_by_key(|&state| components[state as usize]);
        let mut hidden = vec![None; chain.states.len()];
        (0..).zip(&order).for_each(|(place, &state)| hidden[state as usize] = Some(place));
        let mut outcomes = Self { chain, chances: chain.chances(), hidden, rows: Vec::new(), name };
        outcomes.eliminate(&order)?;
        Ok(outcomes)
    }

    fn target(&self, state: u32, outcome: usize) -> Target {
        match self.hidden[self.chain.graph.row(state)[outcome] as usize] {
            Some(place) => Target::Hidden(place),
            None => Target::Ending((self.name)(state, outcome)),
        }
    }

    /// Tells `each` the outcome, the ending and the chance of every way on from a visible state.
    pub(super) fn from(&self, state: u32, mut each: impl FnMut(usize, u32, T)) {
        for (outcome, chance) in self.chances.of(self.chain.state(state).next).iter().enumerate() {
            match self.target(state, outcome) {
                Target::Ending(ending) => each(outcome, ending, chance.clone()),
                Target::Hidden(place) => scaled(&self.rows[place as usize], chance)
                    .for_each(|(ending, chance)| each(outcome, ending.number(), chance)),
            }
        }
    }

    /// Gaussian elimination, which divides by the chance of leaving and so never subtracts.
    fn eliminate(&mut self, order: &[u32]) -> Result<()> {
        let mut work = 0;
        let mut held = 0;
        for (own, &state) in (0..).zip(order) {
            let mut row = Row::<T>::new();
            for (outcome, chance) in
                self.chances.of(self.chain.state(state).next).iter().enumerate()
            {
                *row.entry(self.target(state, outcome)).or_default() += chance.clone();
            }
            self.substitute(&mut row, own, &mut work)?;
            if row.remove(&Target::Hidden(own)).is_some() {
                if row.is_empty() {
                    return Err(self.chain.traps().err().unwrap_or_else(endless_turn));
                }
                let leaving = T::total(row.values().cloned());
                row = scaled(&row, &(T::from(1) / leaving)).collect();
            }
            held += row.len();
            check_size::<T>(held)?;
            self.rows.push(row);
        }
        for own in (0..self.rows.len()).rev() {
            let mut row = std::mem::take(&mut self.rows[own]);
            held -= row.len();
            self.substitute(&mut row, u32::MAX, &mut work)?;
            held += row.len();
            check_size::<T>(held)?;
            self.rows[own] = row;
        }
        Ok(())
    }

    /// Replaces the hidden states before `limit` in a row by their own rows.
    fn substitute(&self, row: &mut Row<T>, limit: u32, work: &mut usize) -> Result<()> {
        while let Some(first) =
            row.first_entry().filter(|first| *first.key() < Target::Hidden(limit))
        {
            let (hidden, chance) = first.remove_entry();
            let onwards = &self.rows[hidden.number() as usize];
            scaled(onwards, &chance)
                .for_each(|(target, part)| *row.entry(target).or_default() += part);
            *work += onwards.len();
            let progress = Progress::new("transitions", *work as u64, None);
            self.chain.monitor.report(WORK_PER_EDGE * T::COST * onwards.len(), progress)?;
        }
        check(*work, limits::TRANSITIONS / T::COST)
    }
}

impl Target {
    fn number(self) -> u32 {
        let (Self::Hidden(number) | Self::Ending(number)) = self;
        number
    }
}

fn scaled<T: Scalar>(row: &Row<T>, factor: &T) -> impl Iterator<Item = (Target, T)> {
    row.iter().map(move |(&target, chance)| (target, chance.clone() * factor.clone()))
}

pub(super) fn check(transitions: usize, most: usize) -> Result<()> {
    if transitions <= most {
        return Ok(());
    }
    let most = grouped(most as u64);
    Err(Error::too_large(format!("following every card and double takes over {most} transitions")))
}

/// Refuses to hold too many transitions.
pub(super) fn check_size<T: Scalar>(transitions: usize) -> Result<()> {
    check(transitions, limits::STEP_TRANSITIONS.min(limits::TRANSITIONS / T::COST))
}
