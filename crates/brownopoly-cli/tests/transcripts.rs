//! Runs the `console` blocks of the manual. `TRYCMD=overwrite` brings them up to date.

use std::fs;
use std::path::{Path, PathBuf};

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|it| it == "md")).collect()
}

#[test]
fn the_manual_shows_real_output() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
    let mut pages = pages_under(Path::new("docs"));
    pages.retain(|page| fs::read_to_string(page).unwrap().contains("```console"));
    // trycmd passes if it is given nothing to run.
    assert!(!pages.is_empty(), "no page under docs has a transcript");
    let cases = trycmd::TestCases::new();
    cases.env("BROWNOPOLY_NO_TIMINGS", "1").case("README.md");
    for page in pages {
        cases.case(page);
    }
}
