//! The bytes that the steps of a table with ordered decks take: random ones, and each lane's cards.

use super::bytes::RandomBytes;
use super::step_table::{LANES, SOURCES, zeroed};
use crate::ids::DeckId;
use crate::random::Random;
use crate::rules::Rules;
use crate::turn::Decks;

/// Steps between two refills, and so the most bytes that are taken from one source meanwhile.
pub(super) const BLOCK: usize = 256;
/// The bytes that are kept for one lane and source. Together they are all that a cursor can name.
const STREAM: usize = (1 << u16::BITS) / (SOURCES * LANES);

pub(super) struct Sources<'a> {
    rules: &'a Rules,
    /// The deck of each source from 1.
    ordered: &'a [DeckId],
    /// Each lane's own decks, which have dealt all that is in its streams.
    decks: Vec<Decks>,
    pub(super) bytes: Box<[u8; 1 << u16::BITS]>,
    /// For each lane and source, the place of its next byte.
    pub(super) cursors: [[u16; SOURCES]; LANES],
}

/// Where the cards of a lane and a source start. The random bytes lie before them all.
fn start(lane: usize, source: usize) -> usize {
    (source * LANES + lane) * STREAM
}

impl<'a> Sources<'a> {
    pub(super) fn new(rules: &'a Rules, ordered: &'a [DeckId]) -> Self {
        Self { rules, ordered, decks: Vec::new(), bytes: zeroed(), cursors: [[0; SOURCES]; LANES] }
    }

    /// Gives each lane new decks, for a new walk.
    pub(super) fn reset(&mut self, random: &mut Random) {
        self.decks = (0..LANES).map(|_| Decks::new(self.rules, random)).collect();
        for lane in 0..LANES {
            (1..=self.ordered.len()).for_each(|source| self.deal(lane, source, STREAM));
        }
    }

    /// Makes sure that every source has a block's worth.
    pub(super) fn refill(&mut self, random_bytes: &mut RandomBytes) {
        random_bytes.fill(&mut self.bytes[..LANES * BLOCK]);
        for lane in 0..LANES {
            self.cursors[lane][0] = (lane * BLOCK) as u16;
            (1..=self.ordered.len()).for_each(|source| self.top_up(lane, source));
        }
    }

    /// One card, outside a block.
    pub(super) fn card(&mut self, lane: usize, source: usize) -> u8 {
        self.top_up(lane, source);
        let cursor = &mut self.cursors[lane][source];
        *cursor += 1;
        self.bytes[usize::from(*cursor - 1)]
    }

    fn top_up(&mut self, lane: usize, source: usize) {
        let used = usize::from(self.cursors[lane][source]) - start(lane, source);
        if used + BLOCK >= STREAM {
            self.deal(lane, source, used);
        }
    }

    /// Moves a stream's unused cards to its start, and deals more behind them.
    fn deal(&mut self, lane: usize, source: usize, used: usize) {
        let stream = &mut self.bytes[start(lane, source)..][..STREAM];
        stream.copy_within(used.., 0);
        self.decks[lane].deal(self.ordered[source - 1], &mut stream[STREAM - used..]);
        self.cursors[lane][source] = start(lane, source) as u16;
    }
}
