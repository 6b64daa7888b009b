//! The yardsticks, which share no code with the library.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Compiles `bench/plain_loop.c` for this processor.
pub(crate) fn compile_plain_loop() -> PathBuf {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/plain_loop.c");
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plain_loop");
    let status =
        Command::new("cc").args(["-O3", "-march=native", source, "-o"]).arg(&program).status();
    assert!(status.expect("the benchmarks need a C compiler").success());
    program
}

/// Runs the compiled loop, and gives jail's share of so many rolls.
pub(crate) fn plain_loop(program: &Path, rolls: u64) -> f64 {
    let output = Command::new(program).arg(rolls.to_string()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse().unwrap()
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
