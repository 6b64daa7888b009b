//! Cuts a run into walks. The cut depends on the rules and the number of rolls alone.

use super::mixing::WarmUp;
use super::step_table::LANES;
use crate::random::Random;

/// Enough walks for their spread to be known well.
pub(super) const MIN_WALKS: u64 = 256;
/// A walk is short enough for many shuffles to be seen, and long enough to dwarf its warm-up.
const MIN_LENGTH: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walk {
    pub(super) warm_up: u32,
    pub(super) rolls: u32,
}

pub(super) struct Plan {
    rolls: u64,
    pub(super) walks: u64,
    warm_up: WarmUp,
}

impl Plan {
    pub(super) fn new(rolls: u64, squares: usize, warm_up: WarmUp) -> Self {
        let longest_warm_up = u64::from(warm_up.least + warm_up.spread);
        let length = MIN_LENGTH.max(16 * longest_warm_up).max(16 * squares as u64);
        let walks = rolls.div_ceil(length).next_multiple_of(LANES as u64);
        Self { rolls, walks: walks.max(MIN_WALKS).min(rolls), warm_up }
    }

    /// Walks are made in batches of [`LANES`].
    pub(super) fn batches(&self) -> u64 {
        self.walks.div_ceil(LANES as u64)
    }

    /// The walks of a batch. Any past the last walk are empty.
    pub(super) fn batch(&self, batch: u64, random: &mut Random) -> [Walk; LANES] {
        std::array::from_fn(|lane| match batch * LANES as u64 + lane as u64 {
            walk if walk < self.walks => Walk {
                warm_up: self.warm_up.least + random.below(self.warm_up.spread),
                rolls: (self.rolls / self.walks + u64::from(walk < self.rolls % self.walks)) as u32,
            },
            _ => Walk::default(),
        })
    }
}
