//! The chain from rest to rest: one step is one whole roll, with all its cards.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::linear::{Matrix, Scalar};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::limits;
use crate::text::grouped;
use crate::turn::Token;

/// The resting states of a chain, in its order, and the chance of each roll between them.
pub(crate) struct Steps<T> {
    pub(crate) tokens: Vec<Token>,
    /// Each row names a target at most once, in ascending order.
    pub(crate) matrix: Matrix<T>,
    pub(crate) start: u32,
}

/// Where a transition leads. Draws sort first, in the order of their elimination.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Draw(u32),
    Rest(u32),
}

type Row<T> = BTreeMap<Target, T>;

impl<T: Scalar> Steps<T> {
    pub(crate) fn of(chain: &Chain<'_>) -> Result<Self> {
        let chances = chain.chances::<T>();
        let (resting, mut drawing): (Vec<u32>, Vec<u32>) =
            chain.graph.nodes().partition(|&state| chain.state(state).rests());
        sort_dependencies_first(chain, &mut drawing);
        let mut targets = vec![Target::Rest(0); chain.states.len()];
        (0..).zip(&resting).for_each(|(new, &state)| targets[state as usize] = Target::Rest(new));
        (0..).zip(&drawing).for_each(|(new, &state)| targets[state as usize] = Target::Draw(new));
        let edges = |state: u32| {
            let row = chain.graph.row(state).iter().map(|&target| targets[target as usize]);
            row.zip(chances.of(chain.state(state)).iter().cloned())
        };
        let Some(draws) = resolve_draws(drawing.iter().map(|&state| edges(state)))? else {
            return Err(chain.traps().expect_err("a draw with no way out is a trap without rest"));
        };

        let mut matrix = Matrix::with_capacity(chain.graph.edge_count());
        let mut row: Vec<(Target, T)> = Vec::new();
        for &state in &resting {
            row.clear();
            for (target, chance) in edges(state) {
                match target {
                    Target::Rest(_) => row.push((target, chance)),
                    Target::Draw(draw) => row.extend(scaled(&draws[draw as usize], &chance)),
                }
            }
            row.sort_by_key(|&(target, _)| target);
            for same in row.chunk_by(|a, b| a.0 == b.0) {
                matrix.push(same[0].0.number(), T::total(same.iter().map(|edge| edge.1.clone())));
            }
            matrix.end_row();
            check_size(matrix.graph.edge_count(), limits::TRANSITIONS)?;
        }
        let tokens = resting.iter().map(|&state| chain.state(state).token).collect();
        Ok(Self { tokens, matrix, start: targets[chain.start as usize].number() })
    }

    /// The distribution before any roll.
    pub(crate) fn at_start(&self) -> Vec<T> {
        let mut shares = vec![T::default(); self.tokens.len()];
        shares[self.start as usize] = T::from(1);
        shares
    }
}

impl Target {
    fn number(self) -> u32 {
        let (Self::Draw(number) | Self::Rest(number)) = self;
        number
    }
}

/// Puts each draw after those that it leads to, as far as loops allow.
fn sort_dependencies_first(chain: &Chain<'_>, drawing: &mut [u32]) {
    let mut draws_only = Graph::new();
    for state in chain.graph.nodes() {
        if !chain.state(state).rests() {
            chain.graph.row(state).iter().for_each(|&target| draws_only.push(target));
        }
        draws_only.end_row();
    }
    let components = draws_only.components();
    drawing.sort_by_key(|&state| components[state as usize]);
}

/// Where each draw leaves the token at rest, by Gaussian elimination. `None` if one never does.
fn resolve_draws<T: Scalar>(
    draws: impl Iterator<Item = impl Iterator<Item = (Target, T)>>,
) -> Result<Option<Vec<Row<T>>>> {
    let mut work = 0;
    // Replaces the draws below `limit` in a row by their own rows.
    let mut substitute = |row: &mut Row<T>, rows: &[Row<T>], limit: u32| {
        while let Some(first) = row.first_entry().filter(|first| *first.key() < Target::Draw(limit))
        {
            let (draw, chance) = first.remove_entry();
            let onwards = &rows[draw.number() as usize];
            scaled(onwards, &chance)
                .for_each(|(target, part)| *row.entry(target).or_default() += part);
            work += onwards.len();
        }
        check_size(work, limits::TRANSITIONS / 2)
    };
    let mut rows: Vec<Row<T>> = Vec::new();
    for (own, edges) in (0..).zip(draws) {
        let mut row = Row::<T>::new();
        edges.for_each(|(target, chance)| *row.entry(target).or_default() += chance);
        substitute(&mut row, &rows, own)?;
        if row.remove(&Target::Draw(own)).is_some() {
            if row.is_empty() {
                return Ok(None);
            }
            let leaving = T::total(row.values().cloned());
            row = scaled(&row, &(T::from(1) / leaving)).collect();
        }
        rows.push(row);
    }
    for own in (0..rows.len()).rev() {
        let mut row = std::mem::take(&mut rows[own]);
        substitute(&mut row, &rows, u32::MAX)?;
        rows[own] = row;
    }
    Ok(Some(rows))
}

fn scaled<T: Scalar>(row: &Row<T>, factor: &T) -> impl Iterator<Item = (Target, T)> {
    row.iter().map(move |(&target, chance)| (target, chance.clone() * factor.clone()))
}

fn check_size(transitions: usize, most: usize) -> Result<()> {
    if transitions <= most {
        return Ok(());
    }
    let most = grouped(most as u64);
    Err(Error::too_large(format!("following every card takes over {most} transitions")))
}
