//! `board`, and the files that commands write. tests/browser drives the reports.

use resvg::{tiny_skia, usvg};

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
        "see docs/guides/pictures.md"
    );
}

fn svg(rules: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(run(&format!("board {rules} --output {}", file.path().display()), "").code, 0);
    std::fs::read_to_string(file.path()).unwrap()
}

#[test]
fn resvg_draws_the_board_in_its_colours() {
    for rules in ["classic", "snakes-and-ladders"] {
        let text = svg(rules);
        // Nothing can leak into a page that holds the picture.
        assert!(!text.contains("<style") && !text.contains("var("));
        let tree = usvg::Tree::from_str(&text, &Default::default(), &Default::default()).unwrap();
        let size = tree.size().to_int_size();
        let mut image = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut image.as_mut());
        let share = |colour: [u8; 4]| {
            let pixels = image.data().chunks(4);
            pixels.clone().filter(|pixel| *pixel == colour).count() as f64 / pixels.len() as f64
        };
        let [black, paper] = [[0, 0, 0, 255], [0xff, 0xfe, 0xfb, 255]].map(share);
        let [lightest, darkest] = [[0xff, 0xff, 0xd9, 255], [0x0c, 0x1f, 0x66, 255]].map(share);
        assert!(black == 0.0 && paper > 0.1, "{rules}: {black} is black and {paper} is paper");
        assert!(lightest > 0.01 && darkest > 0.01, "{rules}: {lightest}, {darkest}");
    }
}

#[test]
fn a_ring_has_its_numbers_and_a_key_to_its_groups() {
    let text = svg("classic");
    let groups = ["brown", "light-blue", "orange", "railway", "utility"].map(str::to_owned);
    for label in (0..40).map(|square| square.to_string()).chain(groups) {
        assert!(text.contains(&format!(">{label}</text>")), "no {label}");
    }
}

#[test]
fn the_best_building_has_the_longest_bar() {
    let out = run("value classic", "").out;
    let rows = out.lines().skip_while(|line| !line.starts_with("Build on")).skip(1);
    let bars: Vec<usize> =
        rows.take_while(|row| !row.is_empty()).map(|row| row.matches('█').count()).collect();
    assert!(
        bars.is_sorted_by(|upper, lower| upper >= lower) && bars.first() > bars.last(),
        "{out}"
    );
}

#[test]
fn a_board_is_written_as_png() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.PNG");
    let ran = crate::run(&format!("board classic -o {}", path.display()), "");
    if ran.err.contains("this computer has no font") {
        return assert!(ran.code == 2 && !path.exists());
    }
    let image = tiny_skia::Pixmap::load_png(path).unwrap();
    let has = |colour| image.pixels().iter().any(|it| [it.red(), it.green(), it.blue()] == colour);
    // The orange group's stripe.
    assert!(image.width() > 2000 && has([0xf0, 0x8c, 0x24]));
}

#[test]
fn a_png_names_the_letters_that_it_cannot_draw() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("board - --output {}", folder.path().join("board.png").display());
    // No font has a letter for this code of private use.
    let ran = run(&line, "dice = '1d2'\nsquares = [{ name = 'A \u{10FF00}' }, {}]");
    assert!(ran.err.contains("U+10FF00") || ran.err.contains("no font"), "{}", ran.err);
}
