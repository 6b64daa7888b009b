//! The chain compiled for speed: one random byte and one look-up make a step.
//!
//! A state's row has 256 entries, and each target gets as many whole 256ths as its chance holds.
//! The entries left over lead to a *residual* row, which shares out the remainders in the same way
//! and is not tallied. After [`DEPTH`] such rows a token is *parked* on a row that leads to
//! itself, until the walker draws from the last remainders. So no chance is rounded.

use crate::exact::Steps;
use crate::random::Random;
use crate::turn::Token;

/// Tokens that walk side by side, so that their look-ups overlap.
pub(super) const LANES: usize = 8;
/// Rows for each state before the one that parks: its own and the residual ones.
const DEPTH: usize = 3;
const WIDTH: usize = 256;
/// An entry is its row times [`LANES`], which is also where that row's tallies start.
pub(super) type Entry = u16;
pub(super) const ENTRY_VALUES: usize = 1 << Entry::BITS;
const STRIDE: usize = WIDTH / LANES;

pub(super) struct StepTable {
    /// Long enough for any entry and byte, which spares the hot loop its bounds checks. Pages past
    /// the last row are never touched.
    entries: Box<[Entry; ENTRY_VALUES * STRIDE + WIDTH]>,
    /// The state of each tallied row. They come first.
    pub(super) tokens: Vec<Token>,
    pub(super) start: Entry,
    /// For each state, the last remainders: targets with their cumulative chances.
    remainders: Vec<Vec<(u32, f64)>>,
}

/// A zeroed array that is never on the stack.
pub(super) fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

impl StepTable {
    /// `None` if the chain has more states than entries can name.
    pub(super) fn compile(steps: &Steps<f64>) -> Option<Self> {
        let states = steps.states.len();
        if states * (DEPTH + 1) * LANES > ENTRY_VALUES {
            return None;
        }
        let entry = |row: usize| (row * LANES) as Entry;
        let mut table = Self {
            entries: zeroed(),
            tokens: steps.states.iter().map(|state| state.token).collect(),
            start: entry(steps.start as usize),
            remainders: Vec::new(),
        };
        for state in 0..states {
            let mut chances: Vec<(u32, f64)> =
                steps.matrix.row(state as u32).map(|(target, &chance)| (target, chance)).collect();
            for row in (0..DEPTH).map(|depth| depth * states + state) {
                let total: f64 = chances.iter().map(|&(_, chance)| chance).sum();
                let mut cells = Vec::with_capacity(WIDTH);
                for (target, chance) in chances.iter_mut().filter(|_| total > 0.0) {
                    let share = *chance / total * WIDTH as f64;
                    cells.extend(std::iter::repeat_n(entry(*target as usize), share as usize));
                    *chance = share.fract();
                }
                cells.resize(WIDTH, entry(row + states));
                table.entries[row * WIDTH..][..WIDTH].copy_from_slice(&cells);
            }
            let parked = DEPTH * states + state;
            table.entries[parked * WIDTH..][..WIDTH].fill(entry(parked));
            let cumulative = chances.iter().scan(0.0, |sum, &(target, chance)| {
                *sum += chance;
                Some((target, *sum))
            });
            table.remainders.push(cumulative.collect());
        }
        Some(table)
    }

    #[inline(always)]
    pub(super) fn next(&self, from: usize, byte: u8) -> usize {
        self.entries[from * STRIDE + usize::from(byte)].into()
    }

    /// Entries below this are states, and reaching one completes a roll.
    pub(super) fn tallied(&self) -> usize {
        self.tokens.len() * LANES
    }

    /// One more than the last entry's last lane.
    pub(super) fn all_entries(&self) -> usize {
        (DEPTH + 1) * self.tallied()
    }

    /// Where the roll of a parked token ends, or `None` if `at` is not parked.
    #[inline]
    pub(super) fn unpark(&self, at: usize, random: &mut Random) -> Option<usize> {
        let remainders = &self.remainders[at.checked_sub(DEPTH * self.tallied())? / LANES];
        let (last, others) = remainders.split_last()?;
        let point = random.unit() * last.1;
        let (target, _) = others.iter().find(|&&(_, sum)| point < sum).unwrap_or(last);
        Some(*target as usize * LANES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Chain, Scope};
    use crate::landing::Per;
    use crate::progress::Monitor;
    use crate::rules::Loader;

    /// Sampling could never see a rounding of 1e-9, so this adds up the table's own chances.
    #[test]
    fn the_table_holds_the_chains_chances_unrounded() {
        let rules = Loader::preset("euler84").load().unwrap();
        let steps = Steps::<f64>::of(
            &Chain::new(&rules, Scope::default(), Monitor::NONE).unwrap(),
            Per::Roll,
        )
        .unwrap();
        let table = StepTable::compile(&steps).unwrap();
        let states = steps.states.len();
        for state in 0..states {
            let mut chances = vec![0.0; states];
            let mut reached = 1.0;
            for row in (0..DEPTH).map(|depth| depth * states + state) {
                let targets = (0..=255).map(|byte| table.next(row * LANES, byte) / LANES);
                let (done, residual): (Vec<_>, Vec<_>) = targets.partition(|&to| to < states);
                assert!(residual.iter().all(|&to| to == row + states));
                done.iter().for_each(|&to| chances[to] += reached / 256.0);
                reached *= residual.len() as f64 / 256.0;
            }
            let remainders = &table.remainders[state];
            let mut before = 0.0;
            for &(target, sum) in remainders.iter().filter(|_| reached > 0.0) {
                chances[target as usize] += reached * (sum - before) / remainders.last().unwrap().1;
                before = sum;
            }
            for (target, chance) in steps.matrix.row(state as u32) {
                assert!((chances[target as usize] - chance).abs() < 1e-15);
            }
        }
    }
}
