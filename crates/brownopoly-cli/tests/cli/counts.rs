//! `diagnose` on outputs with the habits of other people's programs.

use serde_json::Value;

use crate::{assert_refused, json, run};

const DIAGNOSE: &str = "diagnose tests/cases/counts";

fn case(line: &str) -> Value {
    json(&format!("{DIAGNOSE}/{line}"), "")
}

fn ids(diagnosis: &Value) -> Vec<&str> {
    diagnosis["mistakes"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect()
}

#[test]
fn what_real_programs_do_is_named_alone() {
    let cases = [
        ("every-landing.txt", "every-landing", "every square"),
        ("short-games.txt", "short-games", "about 30 rolls"),
        ("short-games-100.txt", "short-games", "about 98 rolls"),
        ("nearest-railway.txt", "card-target", "in either direction"),
        ("no-cards.txt", "deck-unused", "plays no cards"),
    ];
    for (file, id, words) in cases {
        let diagnosis = case(file);
        assert_eq!(
            (diagnosis["verdict"].as_str(), ids(&diagnosis)),
            (Some("explained"), vec![id]),
            "{file}"
        );
        assert!(diagnosis["mistakes"][0]["text"].as_str().unwrap().contains(words), "{diagnosis}");
    }
}

#[test]
fn mistakes_that_leave_misfit_do_not_explain() {
    let diagnosis = case("explained-but-not.txt");
    assert_eq!(diagnosis["verdict"], "partly_explained");
    assert_eq!(ids(&diagnosis), ["rests-on-impossible"]);
}

#[test]
fn right_counts_are_consistent_however_they_are_printed() {
    let lines = [
        "short-games.txt --game-rolls 30",
        "short-games-100.txt --game-rolls 100",
        "data-frame.json",
        "r-frame.txt --rules classic",
        "numbered-names.csv --rules classic",
        "short-names.txt --rules classic",
        "jail-states.txt",
        "trailing-zero.txt --rolls 300k",
        "thousands-points.csv --rules brownopoly",
        "two-columns.csv --column run_a",
        "exact-solver.txt --exact",
    ];
    for line in lines {
        assert_eq!(case(line)["verdict"], "consistent", "{line}");
    }
    assert_eq!(case("thousands-points.csv --rules brownopoly")["rolls"], 100_000);
}

#[test]
fn what_cannot_be_read_is_named() {
    let cases = [
        ("null-cell.json --rules brownopoly --rolls 100k", "in `0 null`, `null` stands where"),
        ("error-cell.csv --rules brownopoly --rolls 100k", "line 2: in `0 #DIV/0!`"),
        ("two-columns.csv", "--column run_a"),
        ("exact-solver.txt", "--exact"),
        ("short-names.txt", "the board has no square called `illinois`"),
    ];
    for (line, message) in cases {
        assert_refused(&format!("{DIAGNOSE}/{line}"), "", message);
    }
}

#[test]
fn an_exact_table_is_checked_to_its_last_digit() {
    let table = std::fs::read_to_string("tests/cases/counts/exact-solver.txt").unwrap();
    assert_eq!(run("diagnose - --exact", &table.replace("0.030952", "0.030954")).code, 1);
    let without_doubles = run("odds euler84 --unset doubles.jail_after --format csv", "").out;
    assert_eq!(ids(&json("diagnose - --exact", &without_doubles)), ["doubles-ignored"]);
}

#[test]
fn a_class_gets_one_table_whatever_some_files_are() {
    let files = "data-frame.json tests/cases/counts/absent.txt tests/cases/counts/no-cards.txt";
    let all = &case(files)["files"];
    assert_eq!([&all[0]["verdict"], &all[2]["verdict"]], ["consistent", "explained"]);
    assert!(all[1]["error"].as_str().unwrap().contains("absent.txt"));
    let ran = run(&format!("{DIAGNOSE}/{files}"), "");
    assert!(
        ran.code == 2
            && ran.out.starts_with("3 files: 1 consistent, 1 explained and 1 unreadable.")
    );
    assert_eq!(
        run(&format!("{DIAGNOSE}/data-frame.json tests/cases/counts/jail-states.txt"), "").code,
        0
    );
}

#[test]
fn tables_of_r_and_of_spreadsheets_give_their_own_counts() {
    let observed = |text: &str| {
        let diagnosis = json("diagnose -", text);
        let squares = diagnosis["squares"].as_array().unwrap().iter();
        squares.map(|square| square["observed"].clone()).collect::<Vec<_>>()
    };
    let simulated = json("simulate euler84 --rolls 200k --seed 1", "");
    let counts: Vec<u64> =
        (0..40).map(|at| simulated["squares"][at]["count"].as_u64().unwrap()).collect();
    let lines = |row: &dyn Fn(usize, u64) -> String| {
        (0..40).map(|at| row(at, counts[at])).collect::<String>()
    };
    let seen: Vec<usize> = (0..40).filter(|&at| at != 30).collect();
    let in_line = |part: &[usize], cell: &dyn Fn(usize) -> u64| {
        part.iter().map(|&at| format!(" {}", cell(at))).collect::<String>() + "\n"
    };
    let forms = [
        lines(&|at, n| if at % 12 == 0 { format!("\n[{}] {n}", at + 1) } else { format!(" {n}") }),
        seen.chunks(12).fold("pos\n".to_owned(), |text, part| {
            text + &in_line(part, &|at| at as u64) + &in_line(part, &|at| counts[at])
        }),
        (0..20)
            .map(|at| format!("{at} {}    {} {}\n", counts[at], at + 20, counts[at + 20]))
            .collect(),
        lines(&|at, n| match at {
            10 => format!("10 {}\n", n - 8000),
            30 => String::new(),
            _ => format!("{at} {n}\n"),
        }) + "40 8000",
        "square,observed,expected_count\n".to_owned()
            + &lines(&|at, n| format!("{at},{n},{}\n", 5000 + at)),
        "square,count,ratio\n".to_owned()
            + &lines(&|at, n| format!("{at},{n},{}\n", if n == 0 { "#DIV/0!" } else { "1.02" })),
        lines(&|at, n| if n == 0 { format!("{at},\n") } else { format!("{at},{n}\n") }),
    ];
    let expected = observed(&format!("{counts:?}"));
    for form in forms {
        assert_eq!(observed(&form), expected, "{form}");
    }
    let damaged =
        lines(&|at, n| if at == 30 { "30;Err:503\n".to_owned() } else { format!("{at};{n}\n") });
    assert_refused("diagnose -", &damaged, "`Err:503` stands where");
}
