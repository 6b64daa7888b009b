//! Runs the `console` blocks of the manual. `TRYCMD=overwrite` brings them up to date.

#[test]
fn the_manual_shows_real_output() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().env("BROWNOPOLY_NO_TIMINGS", "1").case("README.md").case("docs/*.md");
}
