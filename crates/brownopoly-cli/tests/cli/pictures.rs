//! `board`, and the files that commands write. tests/browser drives the reports.

use crate::{assert_refused, run};

#[test]
fn every_board_fits_80_columns_and_shows_every_square() {
    for end in ["loop", "exact"] {
        for size in (2..30).chain([40, 53, 80, 81, 101, 1000, 5000]) {
            let rules = format!("dice = '1d6'\nsize = {size}\nend = '{end}'\nsquares = []");
            let out = run("board -", &rules).out;
            assert!(
                out.lines().all(|line| line.chars().count() <= 80) && !out.contains('\u{1b}'),
                "{out}"
            );
            let shown =
                |square: &usize| out.split_whitespace().any(|word| word == square.to_string());
            assert!(size > 80 || (0..size).all(|square| shown(&square)), "{out}");
        }
    }
}

#[test]
fn names_stay_text_in_svg_and_html() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "name = '<x>&\"'\ndice = '1d2'\nsquares = [{ name = '<x>', group = '<x>' }, { name = \"\\u001b\\uffff\" }] # </pre><x>";
    for command in ["board", "report"] {
        let path = folder.path().join(command);
        assert_eq!(run(&format!("{command} - --output {}", path.display()), rules).code, 0);
        let text = std::fs::read_to_string(path).unwrap();
        assert!(
            text.contains("&lt;x&gt;&amp;&quot;")
                && !text.contains("<x>")
                && !text.contains(['\u{1b}', '\u{ffff}'])
        );
    }
}

#[test]
fn a_path_is_checked_first_and_a_failure_leaves_the_old_file_alone() {
    assert_refused(
        "simulate euler84 --rolls 1e14 --report no/such/folder.html",
        "",
        "cannot write",
    );
    assert_refused("report euler84 --output .", "", "regular file");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.html");
    std::fs::write(&path, "old").unwrap();
    assert_refused(&format!("diagnose - --report {}", path.display()), "no counts", "no table");
    assert_eq!(
        (
            std::fs::read_to_string(path).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("old", 1)
    );
}

#[test]
fn the_readmes_picture_is_current() {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(&format!("board classic --output {}", file.path().display()), "");
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/classic.svg");
    assert!(
        std::fs::read(file.path()).unwrap() == std::fs::read(kept).unwrap(),
        "see docs/pictures.md"
    );
}
