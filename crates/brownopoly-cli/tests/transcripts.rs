//! Runs the `console` blocks of the manual. `TRYCMD=overwrite` brings them up to date.

#[test]
fn the_manual_shows_real_output() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    trycmd::TestCases::new().env("BROWNOPOLY_NO_TIMINGS", "1").case("README.md").case("docs/*.md");
}

#[test]
fn the_manual_says_what_users_of_other_tools_need() {
    let facts = [
        ("exact", "`S=? [square=10]` in PRISM"),
        ("rules", "TOML 1.1"),
        ("rules", "`classic-uk` follows the older"),
    ];
    for (page, fact) in facts {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        assert!(std::fs::read_to_string(path).unwrap().contains(fact), "{page}: {fact}");
    }
}
