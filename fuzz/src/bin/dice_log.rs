//! See [`brownopoly_fuzz::readers::dice_log`].
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brownopoly_fuzz::readers::dice_log(bytes));
