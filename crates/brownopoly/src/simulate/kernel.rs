//! Walks eight tokens at once through the compiled table.

use std::sync::atomic::{Ordering, compiler_fence};

use super::bytes::RandomBytes;
use super::plan::Walk;
use super::sources::{BLOCK, Sources};
use super::step_table::{ENTRY_VALUES, Entry, LANES, SOURCES, StepTable, row_of, zeroed};
use crate::random::Random;
use crate::rules::Rules;
use crate::turn::Token;

/// Each step's random byte for every lane.
type Block = [[u8; LANES]; BLOCK];
type Tallies = [u32; ENTRY_VALUES + LANES];

pub(super) struct Kernel<'a> {
    table: &'a StepTable,
    vectors: bool,
    /// Visits, at an entry plus the lane.
    tallies: Box<Tallies>,
    block: Block,
    /// In place of the block, if the table has ordered decks.
    sources: Option<Sources<'a>>,
    at: [Entry; LANES],
}

impl<'a> Kernel<'a> {
    pub(super) fn new(rules: &'a Rules, table: &'a StepTable, vectors: bool) -> Self {
        let sources = (!table.decks.is_empty()).then(|| Sources::new(rules, &table.decks));
        Self {
            table,
            vectors,
            tallies: zeroed(),
            block: [[0; LANES]; BLOCK],
            sources,
            at: [0; LANES],
        }
    }

    /// Makes one walk in each lane.
    pub(super) fn walk(&mut self, walks: &[Walk; LANES], random: &mut Random) {
        let mut bytes = RandomBytes::new(random, self.vectors);
        self.sources.iter_mut().for_each(|sources| sources.reset(random));
        self.at = [self.table.start; LANES];
        self.roll(walks.map(|walk| walk.warm_up), &mut bytes, random);
        self.roll(walks.map(|walk| walk.rolls), &mut bytes, random);
    }

    /// How often the last walk in a lane rested in each state.
    pub(super) fn visits(&self, lane: usize) -> impl Iterator<Item = (&Token, u32)> {
        self.table.tokens.iter().zip(self.tallies[lane..].iter().step_by(LANES).copied())
    }

    /// Tallies exactly so many rolls in each lane.
    ///
    /// Stopping after a number of steps would favour the states that need few residual ones.
    fn roll(&mut self, wanted: [u32; LANES], bytes: &mut RandomBytes, random: &mut Random) {
        self.tallies[..self.table.all_entries()].fill(0);
        let mut left = wanted;
        // A step makes at most one roll, so this many cannot overshoot in any lane.
        while let blocks @ 1.. = left.iter().min().map_or(0, |&least| least as usize / BLOCK) {
            for _ in 0..blocks {
                if let Some(sources) = &mut self.sources {
                    sources.refill(bytes);
                    step_with_cards(self.table, sources, &mut self.at, &mut self.tallies);
                } else {
                    bytes.fill(self.block.as_flattened_mut());
                    step_all_lanes(self.table, &self.block, &mut self.at, &mut self.tallies);
                }
                for (lane, at) in self.at.iter_mut().enumerate() {
                    if let Some(next) = self.table.unpark((*at).into(), random) {
                        self.tallies[row_of(next) + lane] += 1;
                        *at = next as Entry;
                    }
                }
            }
            left = wanted;
            for state in self.tallies[..self.table.tallied()].chunks_exact(LANES) {
                left.iter_mut().zip(state).for_each(|(left, visits)| *left -= visits);
            }
        }
        for (lane, left) in left.into_iter().enumerate() {
            self.finish_lane(lane, left, random);
        }
    }

    fn finish_lane(&mut self, lane: usize, mut left: u32, random: &mut Random) {
        let mut at = usize::from(self.at[lane]);
        while left > 0 {
            let byte = match (at % SOURCES, &mut self.sources) {
                (source @ 1.., Some(sources)) => sources.card(lane, source),
                _ => (random.bits() >> 56) as u8,
            };
            at = self.table.next(row_of(at), byte);
            at = self.table.unpark(at, random).unwrap_or(at);
            self.tallies[row_of(at) + lane] += 1;
            left -= u32::from(at < self.table.tallied());
        }
        self.at[lane] = at as Entry;
    }
}

/// The hot loop. It is not inlined, so that the eight tokens have the registers to themselves.
#[inline(never)]
fn step_all_lanes(
    table: &StepTable,
    block: &Block,
    at: &mut [Entry; LANES],
    tallies: &mut Tallies,
) {
    let mut tokens = *at;
    // Within a group of steps the compiler knows that an entry is already a small index.
    for steps in block.as_chunks::<4>().0 {
        let mut wide = tokens.map(usize::from);
        for bytes in steps {
            for lane in 0..LANES {
                // Some processors hold a load back until every earlier store's address is known.
                // So a step tallies the state that it leaves, which has been known for a while.
                let from = wide[lane];
                wide[lane] = table.next(from, bytes[lane]);
                tallies[from + lane] += 1;
                compiler_fence(Ordering::SeqCst);
            }
        }
        tokens = wide.map(|entry| entry as Entry);
    }
    arrive(at, tokens, tallies);
}

/// The hot loop for ordered decks, where each step takes its byte from the source that its entry names.
#[inline(never)]
fn step_with_cards(
    table: &StepTable,
    sources: &mut Sources<'_>,
    at: &mut [Entry; LANES],
    tallies: &mut Tallies,
) {
    let bytes = &*sources.bytes;
    let mut cursors = sources.cursors;
    let mut tokens = *at;
    for _ in 0..BLOCK / 4 {
        let mut wide = tokens.map(usize::from);
        for _ in 0..4 {
            for lane in 0..LANES {
                let from = row_of(wide[lane]);
                let cursor = &mut cursors[lane][wide[lane] % SOURCES];
                wide[lane] = table.next(from, bytes[usize::from(*cursor)]);
                *cursor = cursor.wrapping_add(1);
                tallies[from + lane] += 1;
                compiler_fence(Ordering::SeqCst);
            }
        }
        tokens = wide.map(|entry| entry as Entry);
    }
    sources.cursors = cursors;
    arrive(at, tokens, tallies);
}

/// The states that the tokens came in were tallied before, and their last ones are not yet.
#[inline(always)]
fn arrive(at: &mut [Entry; LANES], tokens: [Entry; LANES], tallies: &mut Tallies) {
    for (lane, (first, last)) in at.iter_mut().zip(tokens).enumerate() {
        tallies[row_of((*first).into()) + lane] -= 1;
        tallies[row_of(last.into()) + lane] += 1;
        *first = last;
    }
}
