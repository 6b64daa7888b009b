//! Where a token spends the long run, also when it can be caught in one of several traps.
//!
//! A trap is a closed class: a set of states that lead to each other and to nothing else.

use super::chain::Chain;
use super::chance::Chances;
use super::linear::{Matrix, Scalar};
use crate::error::{Error, ErrorKind, Result};
use crate::landing::{Per, endless_turn};
use crate::text::listed;

/// The closed classes of a chain. A token ends up in exactly one, and stays there.
pub(crate) struct LongRun<T> {
    pub(crate) traps: Vec<Trap<T>>,
}

pub(crate) struct Trap<T> {
    pub(crate) states: Vec<u32>,
    /// In proportion to the visits of `states`.
    weights: Vec<T>,
    /// The chance that the token ends up here.
    chance: T,
}

impl Chain<'_> {
    /// The closed classes, or an error if ordered decks can keep a token from ever resting.
    pub(crate) fn traps(&self) -> Result<Vec<Vec<u32>>> {
        let classes = self.graph.closed_classes();
        let rests = |class: &&Vec<u32>| class.iter().any(|&state| self.state(state).rests());
        let Some(endless) = classes.iter().find(|class| !rests(class)) else { return Ok(classes) };
        let squares: std::collections::BTreeSet<_> =
            endless.iter().map(|&state| self.state(state).token.square).collect();
        let squares = listed(squares.into_iter().map(|square| self.rules.label(square)));
        let message = format!(
            "the token never comes to rest: a chain of cards on {squares} comes back to the same \
             places in the decks"
        );
        Err(Error::new(ErrorKind::Rules, message))
    }

    /// Whether the token can come to a turn that never ends.
    pub(super) fn has_endless_turn(&self) -> Result<bool> {
        let ends_turns =
            |trap: &Vec<u32>| trap.iter().any(|&state| self.state(state).is_counted(Per::Turn));
        Ok(!self.traps()?.iter().all(ends_turns))
    }

    /// The rows of `states`, with each target renumbered by `number`.
    fn rows<T: Scalar>(&self, chances: &Chances<T>, states: &[u32], number: &[u32]) -> Matrix<T> {
        let edges: usize = states.iter().map(|&state| self.graph.row(state).len()).sum();
        let mut matrix = Matrix::with_capacity(edges + 16);
        for &state in states {
            let edges = self.edges(state, chances);
            matrix.push_row(edges.map(|(to, chance)| (number[to as usize], chance.clone())));
        }
        matrix
    }
}

impl<T: Scalar> LongRun<T> {
    pub(crate) fn of(chain: &Chain<'_>) -> Result<Self> {
        let chances = chain.chances::<T>();
        let classes = chain.traps()?;
        let catches = chances_to_be_caught(chain, &chances, &classes)?;
        let mut number = vec![0; chain.states.len()];
        let traps = classes.into_iter().zip(catches).map(|(states, chance)| {
            (0..).zip(&states).for_each(|(new, &state)| number[state as usize] = new);
            let weights = T::stationary(&chain.rows(&chances, &states, &number), chain.monitor)?;
            Ok(Trap { states, weights, chance })
        });
        Ok(Self { traps: traps.collect::<Result<_>>()? })
    }

    /// The long run of a token that is known to have been caught, for each trap.
    pub(crate) fn each_trap(self) -> impl Iterator<Item = Self> {
        self.traps.into_iter().map(|trap| Self { traps: vec![Trap { chance: T::from(1), ..trap }] })
    }

    /// Each state's visits for one roll, or for one turn.
    pub(crate) fn visits(&self, chain: &Chain<'_>, per: Per) -> Result<Vec<T>> {
        let mut visits = vec![T::default(); chain.states.len()];
        for trap in &self.traps {
            let total = trap.weight(chain, per);
            if total == T::default() {
                return Err(endless_turn());
            }
            let scale = trap.chance.clone() / total;
            for (&state, weight) in trap.states.iter().zip(&trap.weights) {
                visits[state as usize] = weight.clone() * scale.clone();
            }
        }
        Ok(visits)
    }

    /// `None` if a turn can go on for ever.
    pub(crate) fn rolls_per_turn(&self, chain: &Chain<'_>) -> Option<f64> {
        let part = |trap: &Trap<T>| {
            let turns =
                Some(trap.weight(chain, Per::Turn)).filter(|turns| *turns > T::default())?;
            Some((trap.chance.clone() * trap.weight(chain, Per::Roll) / turns).shown().0)
        };
        self.traps.iter().map(part).sum()
    }
}

impl<T: Scalar> Trap<T> {
    /// The weight of the rolls, or turns, that end in its states.
    fn weight(&self, chain: &Chain<'_>, per: Per) -> T {
        let counts = self.states.iter().map(|&state| chain.state(state).count(per));
        let counted = counts.zip(&self.weights).filter(|&(count, _)| count > 0);
        T::total(counted.map(|(count, weight)| weight.clone().times(count)))
    }
}

/// If each trap sent the token back to the start, its share of the catches would be its chance.
fn chances_to_be_caught<T: Scalar>(
    chain: &Chain<'_>,
    chances: &Chances<T>,
    traps: &[Vec<u32>],
) -> Result<Vec<T>> {
    if traps.len() == 1 {
        return Ok(vec![T::from(1)]);
    }
    const FREE: u32 = u32::MAX;
    let mut number = vec![FREE; chain.states.len()];
    traps.iter().flatten().for_each(|&state| number[state as usize] = 0);
    let free: Vec<u32> = chain.graph.nodes().filter(|&s| number[s as usize] == FREE).collect();
    (0..).zip(&free).for_each(|(new, &state)| number[state as usize] = new);
    for (new, trap) in (free.len() as u32..).zip(traps) {
        trap.iter().for_each(|&state| number[state as usize] = new);
    }
    let mut matrix = chain.rows(chances, &free, &number);
    for _ in traps {
        matrix.push_row([(number[chain.start() as usize], T::from(1))]);
    }
    let catches = T::stationary(&matrix, chain.monitor)?.split_off(free.len());
    let total = T::total(catches.iter().cloned());
    if total.is_negligible() {
        return Err(Error::too_large(
            "every trap is too unlikely to be reached for floating point",
        ));
    }
    Ok(catches.into_iter().map(|catch| catch / total.clone()).collect())
}
