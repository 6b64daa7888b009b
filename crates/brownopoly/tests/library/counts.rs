//! Reading counts as programs print them and as spreadsheets save them.

use brownopoly::Hint;
use brownopoly::{Diagnoser, Verdict};

use crate::{assert_close, assert_mentions, faulty, preset, rules};

const NAMES: [&str; 6] = ["Go", "Route 66", "Jail", "Café", "A1", "Police"];
const COUNTS: [u64; 6] = [1_234_567, 250_000, 3_000_100, 999, 515_334, 0];

fn read(output: &[u8], rolls: Option<u64>) -> brownopoly::Result<Vec<f64>> {
    let squares: String =
        NAMES[..5].iter().map(|name| format!("{{ name = '{name}' }}, ")).collect();
    let board = rules(&format!(
        "dice = '1d3'\njail.square = 2\nsquares = [{squares}{{ name = 'Police', go_to_jail = true }}]"
    ));
    let diagnoser = rolls.into_iter().fold(Diagnoser::new(&board).threads(1), Diagnoser::rolls);
    Ok(diagnoser.read("output", output)?.squares.iter().map(|square| square.observed).collect())
}

fn share(count: u64) -> f64 {
    count as f64 / 5_001_000.0
}

fn table(row: impl Fn(usize, &str, u64) -> String) -> String {
    (0..6).map(|at| row(at, NAMES[at], COUNTS[at]) + "\n").collect()
}

fn grouped(count: u64, mark: &str) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(mark)
}

#[test]
fn every_form_of_counts_gives_the_same_shares() {
    let csv = table(|at, _, n| format!("{at},{n}"));
    let listed = |row: &dyn Fn(usize, &str, u64) -> String| table(row).trim().replace('\n', ", ");
    let mut forms = vec![
        format!("square,count\n{csv}"),
        format!("Results of 5001000 rolls, run 3\n\nsquare,count\n{csv}Total,5001000\n"),
        format!("\u{feff}{}\u{1a}", csv.replace('\n', "\r\n\r\n")),
        csv.replace('\n', "\r"),
        csv.lines().rev().map(|line| format!("\u{1b}[32m{line}\u{1b}[0m,,\n")).collect(),
        csv.replace("5,0\n", ""),
        csv.clone() + "6,5001000",
        table(|at, _, n| format!("{},{n}", at + 1)),
        table(|_, _, n| n.to_string()),
        table(|_, _, n| grouped(n, ",")) + "5,001,000\n",
        table(|_, _, n| format!("{n}.0")),
        table(|_, _, n| format!("{:.18e}", n as f64)),
        table(|at, _, n| format!("Square {at:02}: {n} ({:.2}%)", 100.0 * share(n))),
        table(|at, name, n| format!("| {} | {at} | {name} | {n} |", 6 - at)),
        table(|at, _, n| {
            format!("{at} {} {n}", ["Start", "Old Road", "Gaol", "Inn", "Mill", "Watch"][at])
        }),
        table(|_, name, n| format!("{}\t{n}", name.to_uppercase())),
        table(|_, name, n| format!("{name}\u{a0}{}", grouped(n, ","))),
        table(|_, name, n| format!("\"{name}\",\"{}\"", grouped(n, ","))),
        table(|at, _, n| format!("{at};{}", grouped(n, "."))),
        table(|at, _, n| format!("{at}\t{}", grouped(n, "\u{a0}"))),
        table(|_, name, n| format!("{name}: {}", grouped(n, "'"))),
        table(|_, name, n| format!("{name},{n}"))
            .replace("Jail,3000100", "Just visiting,1000000\nIn jail,2000100"),
        csv.replace("2,3000100", "2,1000000") + "6,2000100",
        table(|_, _, n| n.to_string()) + "3020004",
        format!("{COUNTS:?}"),
        format!("{:?}\n{:?}", &COUNTS[..3], &COUNTS[3..]),
        format!("[9, 8, 9, 8, 9, 8]\n[{}]", listed(&|at, _, n| format!("({at}, {n})"))),
        format!("counts = {COUNTS:#?}\nmodal 020004"),
        format!(
            "[{}]",
            listed(&|_, _, n| n.to_string()).replacen(", ", "\n ", 1).replace(',', " ")
        ),
        format!("[{}]", listed(&|_, _, n| format!("np.int64({n})"))),
        format!("[{}]", listed(&|at, _, n| format!("({n}, {at})"))),
        format!("Counter({{{}}})", listed(&|_, name, n| format!("'{name}': {n}"))),
        format!(
            "{{\"rolls\": 5001000, \"counts\": {{{}}}}}",
            listed(&|at, _, n| format!("\"{at}\": {n}"))
        ),
        format!(
            "[{}]",
            listed(&|at, name, n| format!("{{\"index\":{at},\"name\":\"{name}\",\"count\":{n}}}"))
        ),
        listed(&|_, _, n| n.to_string()),
        format!("0,1,2,3,4,5\n{}", listed(&|_, _, n| n.to_string())),
        format!(
            "at,0,1,2,3,4,5\nexpected,90,80,70,60,50,0\nseen,{}",
            listed(&|_, _, n| n.to_string())
        ),
        format!("map[{}]", listed(&|at, _, n| format!("{at}:{n}")).replace(',', "")),
        table(|at, _, n| format!("Square {at},{n}")),
    ]
    .into_iter()
    .map(String::into_bytes)
    .collect::<Vec<_>>();
    let named = table(|_, name, n| format!("{name};{n}"));
    forms.push(named.chars().map(|c| c as u8).collect());
    forms.push(format!("\u{feff}{named}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    for form in forms {
        let shares = read(&form, None)
            .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(&form)));
        assert_eq!(shares, COUNTS.map(share), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn every_form_of_shares_gives_the_same_shares() {
    let percent = |n| format!("{:.4}", 100.0 * share(n));
    let forms = [
        table(|at, _, n| format!("{at},{}", percent(n))),
        table(|_, name, n| format!("{name} {}%", percent(n))) + "Total 100%",
        table(|_, name, n| format!("{name} {} %", percent(n).replace('.', ","))),
        table(|at, _, n| format!("{at};{}", percent(n).replace('.', ","))),
        table(|at, _, n| format!("{at},\"{}\"", percent(n).replace('.', ","))),
        table(|_, _, n| percent(n).replace('.', ",")),
        table(|at, _, n| format!("{at} {:e}", share(n))),
        format!("{:?}", COUNTS.map(share)),
    ];
    for form in forms {
        let shares = read(form.as_bytes(), Some(5_001_000))
            .unwrap_or_else(|error| panic!("{error}\n{form}"));
        assert_close(&shares, &COUNTS.map(share), 2e-6);
        assert_eq!(read(form.as_bytes(), None).unwrap_err().hints()[0], Hint::Give("rolls"));
    }
}

#[test]
fn what_cannot_be_read_for_certain_is_refused() {
    let csv = table(|at, _, n| format!("{at},{n}"));
    let faults = [
        (csv.replace("3,999\n", ""), "no figure for Café (3)"),
        (csv.replace("999", "9x9"), "line 4: `3 9x9` has no figure"),
        (csv.replace("999", "-999"), "line 4: -999"),
        (csv.clone() + "1,7\n", "line 7: Route 66 (1) already has a figure on line 2"),
        (table(|at, _, n| format!("{at} {n} {}", n + 70)), "several columns"),
        ("[1200, 2300, 3400, 4500]".to_owned(), "4 figures"),
        (table(|at, _, _| format!("{at},0")), "is 0"),
        ("[25, 5, 60, 0, 10, 0]".to_owned(), "how many rolls"),
        ("1,".repeat(50_000), "line 1: the limit is 1,000 columns"),
        ("2024\n200\n200\n400\n200\n200\n0".to_owned(), "line 1: this may be a title"),
        (
            table(|at, _, n| format!("{at},{}", grouped(n % 9000 + 1100, ","))),
            "thousands separators",
        ),
        (String::new(), "no table"),
        ("0,1200\n2,900\n1,1500\n3,70".replace(',', " ") + "\n", "no figure for A1 (4)"),
        (
            "run a: 1200 900 1500 70 800 0\nrun b: 1100 950 1550 70 800 0".to_owned(),
            "several columns",
        ),
    ];
    for (form, message) in faults {
        assert_mentions(read(form.as_bytes(), None).unwrap_err(), &[message]);
    }
}

#[test]
fn a_column_of_indices_alone_is_not_taken_for_counts() {
    let indices: String = (0..40).map(|square| format!("{square},\n")).collect();
    let error =
        Diagnoser::new(&preset("euler84", &[])).read("output", indices.as_bytes()).unwrap_err();
    assert_mentions(error, &["no figures"]);
}

#[test]
fn rounding_and_cutting_are_allowed_for_and_hide_no_large_bug() {
    let rules = preset("euler84", &[]);
    let verdict = |bugs: &[&str], cut: fn(f64) -> f64| {
        let counts = faulty::counts(bugs, 20_000_000, 4);
        let printed: String =
            counts.iter().map(|&n| format!("{}%\n", cut(n as f64 / 2000.0) / 100.0)).collect();
        Diagnoser::new(&rules).rolls(20_000_000).read("output", printed.as_bytes()).unwrap().verdict
    };
    assert_eq!([verdict(&[], f64::round), verdict(&[], f64::floor)], [Verdict::Consistent; 2]);
    assert_eq!(verdict(&["no doubles"], f64::round), Verdict::Explained);
}

#[test]
fn a_column_is_offered_only_if_it_can_be_read() {
    let hints = |output: String| read(output.as_bytes(), None).unwrap_err().hints().to_vec();
    let two_runs = table(|at, _, n| format!("{at} {n} {}", n + 70));
    assert_eq!(hints(two_runs.clone()), [Hint::Add(vec![("column", "2".to_owned())])]);
    assert_eq!(hints(two_runs.replace("3 999 1069\n", "")), []);
}
