//! Finds the first of a set of deeds in some order, with no branch to mispredict.

use super::deed_set::Deeds;
use crate::ids::DeedId;

/// An order of the deeds, in which the first of a set is found with one look-up for each byte.
#[derive(Debug)]
pub(crate) struct Ranking {
    deeds: Vec<DeedId>,
    /// For each byte of a set and each of its values, the lowest rank among those deeds.
    lowest: Vec<[u16; 256]>,
}

impl Ranking {
    /// Deeds with equal keys keep their order.
    pub(crate) fn new(deeds: impl Iterator<Item = DeedId>, key: impl Fn(DeedId) -> i64) -> Self {
        let mut deeds: Vec<DeedId> = deeds.collect();
        deeds.sort_by_key(|&deed| key(deed));
        let mut lowest = vec![[u16::MAX; 256]; deeds.len().div_ceil(8)];
        for (rank, deed) in (0..).zip(&deeds) {
            lowest[deed.index() / 8][1 << (deed.index() % 8)] = rank;
        }
        for ranks in &mut lowest {
            for byte in 1..ranks.len() {
                let others = byte & (byte - 1);
                ranks[byte] = ranks[others].min(ranks[byte - others]);
            }
        }
        Self { deeds, lowest }
    }

    #[inline(always)]
    pub(crate) fn first_of(&self, set: impl Deeds) -> Option<DeedId> {
        let mut rank = u16::MAX;
        for (word, bytes) in (0..set.word_count()).zip(self.lowest.chunks(8)) {
            let mut bits = set.word(word);
            for ranks in bytes {
                rank = rank.min(ranks[usize::from(bits as u8)]);
                bits >>= 8;
            }
        }
        self.deeds.get(usize::from(rank)).copied()
    }
}
