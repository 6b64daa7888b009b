//! See [`brownopoly_fuzz::engines::check`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brownopoly_fuzz::engines::check(bytes));
