//! See [`brownopoly_fuzz::readers::sheet`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brownopoly_fuzz::readers::sheet(bytes));
