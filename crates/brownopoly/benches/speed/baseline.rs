//! The yardsticks, which share no code with the library.

use std::hint::black_box;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Project Euler 84 hard-coded, the way a good programmer would write it. Returns jail's share.
pub(crate) fn plain_loop(rolls: u64) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(black_box(1));
    let mut counts = [0u64; 40];
    let (mut at, mut doubles) = (0, 0);
    for _ in 0..rolls {
        let bits = random.next_u64();
        let (first, second) = (((bits & 0xffff_ffff) * 6) >> 32, ((bits >> 32) * 6) >> 32);
        doubles = if first == second { doubles + 1 } else { 0 };
        if doubles == 3 {
            (at, doubles) = (10, 0);
        } else {
            at += first + second + 2;
            if at >= 40 {
                at -= 40;
            }
            at = if at == 30 { 10 } else { chest(chance(at, &mut random), &mut random) };
        }
        counts[at as usize] += 1;
    }
    counts[10] as f64 / rolls as f64
}

fn chance(at: u64, random: &mut impl Rng) -> u64 {
    if !matches!(at, 7 | 22 | 36) {
        return at;
    }
    match (random.next_u64() >> 60, at) {
        (0, _) => 0,
        (1, _) => 10,
        (2, _) => 11,
        (3, _) => 24,
        (4, _) => 39,
        (6 | 7, 7) => 15,
        (6 | 7, 22) => 25,
        (5..=7, _) => 5,
        (8, 22) => 28,
        (8, _) => 12,
        (9, _) => at - 3,
        _ => at,
    }
}

fn chest(at: u64, random: &mut impl Rng) -> u64 {
    if !matches!(at, 2 | 17 | 33) {
        return at;
    }
    match random.next_u64() >> 60 {
        0 => 0,
        1 => 10,
        _ => at,
    }
}

/// Counts ready-made random bytes with no game at all: about the most that tallying allows.
pub(crate) fn ceiling(tallies: u64) {
    let mut bytes = [0; 8192];
    Xoshiro256PlusPlus::seed_from_u64(1).fill_bytes(&mut bytes);
    let mut counts = [[0u32; 256]; 8];
    for _ in 0..tallies / 8192 {
        for round in black_box(&bytes).chunks_exact(8) {
            for (lane, &byte) in counts.iter_mut().zip(round) {
                lane[usize::from(byte)] += 1;
            }
        }
    }
    black_box(counts);
}
