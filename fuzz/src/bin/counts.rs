//! See [`brownopoly_fuzz::readers::counts`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brownopoly_fuzz::readers::counts(bytes));
