//! See [`brownopoly_fuzz::readers::expression`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brownopoly_fuzz::readers::expression(bytes));
