//! The chain compiled for speed: one random byte and one look-up make a step.
//!
//! A state's row has 256 entries, and each target gets as many whole 256ths as its chance holds.
//! The entries left over lead to a *residual* row, which shares out the remainders in the same way
//! and is not tallied. After [`DEPTH`] such rows a token is *parked* on a row that leads to
//! itself, until the walker draws from the last remainders. So no chance is rounded.
//!
//! A state that waits for a card of an ordered deck has a row too, with an entry for each card. Its
//! byte is that deck's next card, so the step is the same and needs no branch.

use crate::exact::{Chain, Scope, Steps};
use crate::graph::Graph;
use crate::ids::DeckId;
use crate::progress::Monitor;
use crate::random::Random;
use crate::rules::{DeckOrder, Rules};
use crate::turn::{Next, Token};

/// Tokens that walk side by side, so that their look-ups overlap.
pub(super) const LANES: usize = 8;
/// Rows for each state before the one that parks: its own and the residual ones.
const DEPTH: usize = 3;
const WIDTH: usize = 256;
/// An entry is its row times [`LANES`], which is also where that row's tallies start, plus
/// the *source* of its byte: 0 for a random one, or else an ordered deck.
pub(super) type Entry = u16;
pub(super) const ENTRY_VALUES: usize = 1 << Entry::BITS;
pub(super) const SOURCES: usize = LANES;
const STRIDE: usize = WIDTH / LANES;
const MAX_STATES: usize = ENTRY_VALUES / ((DEPTH + 1) * LANES);

pub(super) struct StepTable {
    /// Long enough for any entry and byte, which spares the hot loop its bounds checks. Pages past
    /// the last row are never touched.
    entries: Box<[Entry; ENTRY_VALUES * STRIDE + WIDTH]>,
    /// The state of each tallied row. They come first.
    pub(super) tokens: Vec<Token>,
    pub(super) start: Entry,
    /// The deck of each source from 1.
    pub(super) decks: Vec<DeckId>,
    /// For each state, the last remainders: targets with their cumulative chances.
    remainders: Vec<Vec<(Entry, f64)>>,
}

/// A zeroed array that is never on the stack.
pub(super) fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

/// What a state waits for, and where that leads.
enum Row {
    Chances(Vec<(u32, f64)>),
    /// The target for each card of the ordered deck that is this source.
    Cards {
        source: usize,
        targets: Vec<u32>,
    },
}

impl StepTable {
    /// The table for a chain in which all chance is fresh. `None` if it has too many states.
    pub(super) fn of_steps(steps: &Steps<f64>) -> Option<Self> {
        let row = |state| {
            Row::Chances(steps.matrix.row(state).map(|(to, &chance)| (to, chance)).collect())
        };
        let rows: Vec<Row> = (steps.states.len() <= MAX_STATES)
            .then(|| steps.matrix.graph.nodes().map(row).collect())?;
        let tokens = steps.states.iter().map(|state| state.token).collect();
        Some(Self::compile(&rows, tokens, steps.start(), Vec::new()))
    }

    /// The table for rules with ordered decks. `None` if they do not fit it.
    pub(super) fn with_ordered_decks(rules: &Rules, monitor: Monitor<'_>) -> Option<Self> {
        let mut decks = Vec::from_iter(rules.decks_in_use());
        decks.retain(|&deck| rules.decks[deck].order != DeckOrder::Random);
        let has_too_many_cards = decks.iter().any(|&deck| rules.decks[deck].cards.len() > WIDTH);
        // A race puts its decks back at each finish, which a stream of cards cannot follow.
        if decks.len() >= SOURCES || has_too_many_cards || rules.track.finish().is_some() {
            return None;
        }
        let chain = Chain::new(rules, Scope::rough(MAX_STATES * WIDTH), monitor).ok()?;
        if chain.states.len() > MAX_STATES || has_loop_of_cards(&chain) {
            return None;
        }
        let mut order: Vec<u32> = chain.graph.nodes().collect();
        order.sort_by_key(|&state| !chain.state(state).rests());
        let mut number = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &state)| number[state as usize] = new);
        let chances = chain.chances::<f64>();
        let row = |&state: &u32| {
            let targets = chain.graph.row(state).iter().map(|&to| number[to as usize]);
            match decks.iter().position(
                |&deck| matches!(chain.state(state).next, Next::Card(from, _) if from == deck),
            ) {
                Some(deck) => Row::Cards { source: 1 + deck, targets: targets.collect() },
                None => Row::Chances(
                    targets.zip(chances.of(chain.state(state).next).iter().copied()).collect(),
                ),
            }
        };
        let rows: Vec<Row> = order.iter().map(row).collect();
        let tokens = chain.states.iter().filter(|state| state.rests()).map(|state| state.token);
        Some(Self::compile(&rows, tokens.collect(), number[chain.start() as usize], decks))
    }

    fn compile(rows: &[Row], tokens: Vec<Token>, start: u32, decks: Vec<DeckId>) -> Self {
        let states = rows.len();
        let entry = |row: usize| match rows.get(row) {
            Some(Row::Cards { source, .. }) => (row * LANES + source) as Entry,
            _ => (row * LANES) as Entry,
        };
        let mut table = Self {
            entries: zeroed(),
            tokens,
            start: entry(start as usize),
            decks,
            remainders: Vec::new(),
        };
        for (state, row) in rows.iter().enumerate() {
            let mut chances = match row {
                Row::Chances(chances) => chances.clone(),
                Row::Cards { targets, .. } => {
                    let cells = table.entries[state * WIDTH..].iter_mut();
                    cells.zip(targets).for_each(|(cell, &to)| *cell = entry(to as usize));
                    table.remainders.push(Vec::new());
                    continue;
                }
            };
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
                Some((entry(target as usize), *sum))
            });
            table.remainders.push(cumulative.collect());
        }
        table
    }

    /// `from` is an entry without its source.
    pub(super) fn next(&self, from: usize, byte: u8) -> usize {
        self.entries[from * STRIDE + usize::from(byte)].into()
    }

    /// Entries below this are resting states, and reaching one completes a roll.
    pub(super) fn tallied(&self) -> usize {
        self.tokens.len() * LANES
    }

    /// One more than the last entry's last lane.
    pub(super) fn all_entries(&self) -> usize {
        (DEPTH + 1) * self.remainders.len() * LANES
    }

    /// Where a parked token goes on to, or `None` if `at` is not parked.
    #[inline]
    pub(super) fn unpark(&self, at: usize, random: &mut Random) -> Option<usize> {
        let remainders =
            &self.remainders[at.checked_sub(DEPTH * self.remainders.len() * LANES)? / LANES];
        let (last, others) = remainders.split_last()?;
        let point = random.unit() * last.1;
        let (target, _) = others.iter().find(|&&(_, sum)| point < sum).unwrap_or(last);
        Some((*target).into())
    }
}

/// An entry without its source.
pub(super) fn row_of(entry: usize) -> usize {
    entry - entry % SOURCES
}

/// Whether cards can lead round to the same draw. Only the walker notices if that never ends.
fn has_loop_of_cards(chain: &Chain<'_>) -> bool {
    let mut among_cards = Graph::new();
    for state in chain.graph.nodes() {
        if !chain.state(state).rests() {
            chain.graph.row(state).iter().for_each(|&to| among_cards.push(to));
        }
        among_cards.end_row();
    }
    let component = among_cards.components();
    among_cards.nodes().any(|from| {
        among_cards.row(from).iter().any(|&to| component[to as usize] == component[from as usize])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::landing::Per;
    use crate::loader::Loader;

    /// Sampling could never see a rounding of 1e-9, so this adds up the table's own chances.
    #[test]
    fn the_table_holds_the_chains_chances_unrounded() {
        let rules = Loader::preset("euler84").load().unwrap();
        let steps = Steps::<f64>::of(
            &Chain::new(&rules, Scope::default(), Monitor::NONE).unwrap(),
            Per::Roll,
        )
        .unwrap();
        let table = StepTable::of_steps(&steps).unwrap();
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
                chances[target as usize / LANES] +=
                    reached * (sum - before) / remainders.last().unwrap().1;
                before = sum;
            }
            for (target, chance) in steps.matrix.row(state as u32) {
                assert!((chances[target as usize] - chance).abs() < 1e-15);
            }
        }
    }
}
