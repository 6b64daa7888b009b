//! Random bytes in bulk: eight xoshiro256++ generators side by side.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4};

use crate::random::Random;

const STREAMS: usize = 8;

/// A source of bytes, which are the same with and without vector instructions.
pub(super) struct RandomBytes {
    /// Each of the four words of state, for every stream.
    state: [[u64; STREAMS]; 4],
    level: Option<Level>,
}

impl RandomBytes {
    pub(super) fn new(random: &mut Random, vectors: bool) -> Self {
        let state = std::array::from_fn(|_| std::array::from_fn(|_| random.bits()));
        Self { state, level: (vectors && cfg!(target_endian = "little")).then(Level::new) }
    }

    /// Fills `bytes`, whose length is a multiple of 64, with a word from each stream in turn.
    pub(super) fn fill(&mut self, bytes: &mut [u8]) {
        match self.level {
            Some(level) => {
                dispatch!(level, simd => fill_with_vectors(simd, &mut self.state, bytes))
            }
            None => fill_one_by_one(&mut self.state, bytes),
        }
    }
}

/// One step of xoshiro256++ by Blackman and Vigna, for numbers and for vectors of them.
macro_rules! xoshiro_step {
    ($state:expr) => {{
        let [a, b, c, d] = $state;
        let sum = a.add_wrapping(d);
        let output = ((sum << 23) | (sum >> 41)).add_wrapping(a);
        let c = c ^ a;
        let d = d ^ b;
        $state = [a ^ d, b ^ c, c ^ (b << 17), (d << 45) | (d >> 19)];
        output
    }};
}

trait AddWrapping {
    fn add_wrapping(self, other: Self) -> Self;
}

impl AddWrapping for u64 {
    #[inline(always)]
    fn add_wrapping(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl<S: Simd> AddWrapping for u64x4<S> {
    #[inline(always)]
    fn add_wrapping(self, other: Self) -> Self {
        self + other
    }
}

#[inline(always)]
fn fill_with_vectors<S: Simd>(simd: S, state: &mut [[u64; STREAMS]; 4], bytes: &mut [u8]) {
    let mut halves = [[u64x4::splat(simd, 0); 4]; 2];
    for (word, streams) in state.iter().enumerate() {
        halves[0][word] = u64x4::from_slice(simd, &streams[..4]);
        halves[1][word] = u64x4::from_slice(simd, &streams[4..]);
    }
    for round in bytes.chunks_exact_mut(8 * STREAMS) {
        xoshiro_step!(halves[0]).to_bytes().store_slice(&mut round[..32]);
        xoshiro_step!(halves[1]).to_bytes().store_slice(&mut round[32..]);
    }
    for (word, streams) in state.iter_mut().enumerate() {
        halves[0][word].store_slice(&mut streams[..4]);
        halves[1][word].store_slice(&mut streams[4..]);
    }
}

#[expect(clippy::manual_rotate, reason = "the step is shared with vectors, which have no rotation")]
fn fill_one_by_one(state: &mut [[u64; STREAMS]; 4], bytes: &mut [u8]) {
    for stream in 0..STREAMS {
        let mut own = state.map(|word| word[stream]);
        for round in bytes.chunks_exact_mut(8 * STREAMS) {
            round[8 * stream..][..8].copy_from_slice(&xoshiro_step!(own).to_le_bytes());
        }
        state.iter_mut().zip(own).for_each(|(word, value)| word[stream] = value);
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn both_paths_give_the_reference_generators_output() {
        for vectors in [false, true] {
            let mut bytes = RandomBytes::new(&mut Random::stream(1, 2), vectors);
            let mut references: [Xoshiro256PlusPlus; STREAMS] = std::array::from_fn(|stream| {
                let seed = bytes.state.map(|word| word[stream].to_le_bytes());
                Xoshiro256PlusPlus::from_seed(seed.as_flattened().try_into().unwrap())
            });
            for _ in 0..3 {
                let mut words = [[0; 8]; 64];
                bytes.fill(words.as_flattened_mut());
                let expected = std::array::from_fn(|at| references[at % STREAMS].next_u64());
                assert_eq!(words.map(u64::from_le_bytes), expected);
            }
        }
    }
}
