//! Each limit of `docs/reference/limits.md`, under a cap of 2 GB on memory.

use crate::{Ran, limited};

const BOARD: &str = "dice = '2d6'\nsquares = [{}]\n";

fn capped(line: &str, files: &[(&str, String)]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    limited(folder.path(), "ulimit -v 2097152", line).output().unwrap().into()
}

#[track_caller]
fn assert_past(line: &str, files: &[(&str, String)], message: &str) {
    let ran = capped(line, files);
    assert!(
        ran.code == 2 && ran.err.contains(message),
        "{line}: exit {}: {:.2000}",
        ran.code,
        ran.err
    );
}

#[test]
fn the_size_of_each_file() {
    for line in [
        "rules check",
        "rules import",
        "diagnose",
        "play classic --position",
        "play classic --players",
    ] {
        assert_past(&format!("{line} /dev/zero"), &[], "over the limit of 16 MB");
    }
    let file = |text: String| [("f", text)];
    assert_past(
        "rules check f",
        &file(format!("{BOARD}x = [{}]", "1,".repeat(2_000_000))),
        "2,000,000 lines, keys and items",
    );
    assert_past("diagnose f", &file("a ".repeat(600_000)), "limit of 1 MB");
    assert_past(
        "rules import f",
        &file(format!("name\n{}", "a\n".repeat(100_001))),
        "100,000 rows",
    );
    assert_past("rules import f", &file(format!("name\n{}", "a,".repeat(1001))), "1,000 columns");
    let groups: String =
        (0..100_000).map(|at| format!("{at},g{at},9,9,1/2/3/4/5/6,1,1\n")).collect();
    let wordy = file(format!("index,group,price,house_cost,rents,collect,pay_each\n{groups}"));
    assert_past("rules import f", &wordy, "would not open again");
    assert_past("replay <(echo -n '{'; cat /dev/zero)", &[], "limit of 64 MB");
    assert_past(
        "replay <(\"$0\" play euler84 --games 1 --log l >&2; head -1 l; cat /dev/zero)",
        &[],
        "limit of 1 MB",
    );
    let halves = [
        ("f", format!("extends = './g'\n#{}", " ".repeat(9 << 20))),
        ("g", format!("{BOARD}#{}", " ".repeat(9 << 20))),
    ];
    assert_past("rules check f", &halves, "with its bases is 16 MB");
}

#[test]
fn nesting_and_extends() {
    for nested in
        [format!("x = {}{}", "[".repeat(99_999), "]".repeat(99_999)), "x.".repeat(99_999) + "x = 1"]
    {
        assert_past("rules check f", &[("f", nested)], "80 levels");
    }
    assert_past(&format!("rules check euler84 --set {}x=1", "x.".repeat(16)), &[], "16 parts");
    let names: Vec<String> = (0..=32).map(|depth| format!("{depth}.toml")).collect();
    let text = |depth: usize| {
        names.get(depth + 1).map_or(BOARD.to_owned(), |base| format!("extends = '{base}'"))
    };
    let chain: Vec<_> =
        names.iter().enumerate().map(|(depth, name)| (name.as_str(), text(depth))).collect();
    assert_past("rules check 0.toml", &chain, "32 files in a row");
    assert_eq!(capped("rules check 1.toml", &chain).code, 0);
}

#[test]
fn each_number_in_the_rules_is_taken_up_to_its_limit_and_no_further() {
    let limits: [(&str, u64); 11] = [
        ("size=N", 1_000_000),
        ("players=N", 10_000),
        ("dice=Nd2", 100),
        ("dice=1dN", 10_000),
        ("dice=[[N]]", 1_000_000),
        ("decks.chance.cards.0.copies=N", 1_000_000 - 31),
        ("money.start=N", 1_000_000_000_000),
        ("squares.Boardwalk.price=N", 1_000_000_000_000),
        ("doubles.jail_after=N", 1000),
        ("jail.attempts=N", 1000),
        ("buildings.houses=N", 1_000_000),
    ];
    for (key, most) in limits {
        let code = |number: u128| {
            capped(
                &format!("rules check classic --set '{}'", key.replace('N', &number.to_string())),
                &[],
            )
            .code
        };
        assert_eq!([most.into(), u128::from(most) + 1, 1 << 64].map(code), [0, 2, 2], "{key}");
    }
    let decks: String = (0..=10_000).map(|deck| format!("decks.d{deck} = {{}}\n")).collect();
    assert_past("rules check f", &[("f", format!("{BOARD}{decks}"))], "10,000 decks");
    let deeds = |count: usize, keys: &str| {
        format!(
            "dice = '2d6'\nsquares = [{}]\n",
            format!("{{ group = 'g', price = 1, {keys} }},").repeat(count)
        )
    };
    let railways =
        format!("{}groups.g = {{ kind = 'railway', rents = {:?} }}", deeds(101, ""), [1; 101]);
    assert_past("rules check f", &[("f", railways)], "up to 100");
    assert_past("play f", &[("f", deeds(10_001, "rents = [1]"))], "10,000 deeds");
}

#[test]
fn each_count_of_a_run() {
    let refusals = [
        ("simulate euler84 --rolls 1000000000000001", "1 to 1,000,000,000,000,000"),
        ("simulate euler84 --rolls 1e20", "too large"),
        ("simulate euler84 --threads 1025", "1 to 1024"),
        ("play classic --games 1000000000001", "1 to 1,000,000,000,000"),
        ("play classic --first-game 18446744073709551615", "1 to 1,000,000,000,000"),
        ("play classic --max-rounds 4294967297", "1 to 1,000,000"),
        ("play classic --set players=9", "2 to 8 players"),
        ("compare classic --sweep money.start=$(seq -s, 102)", "1 to 100 other rules"),
        (
            "compare classic --set size=1000000 --sweep money.start=$(seq -s, 99)",
            "2,000,000 squares",
        ),
        ("generate --rolls 25000001", "50,000,000 dice"),
        ("replay <(echo 1 25000001; yes 1 2) --expect /dev/null", "about 50,000,000 dice"),
        ("generate --games 1000000000001", "1,000,000,000,000 games"),
        ("diagnose /dev/null --set size=501", "500 squares"),
    ];
    refusals.iter().for_each(|(line, message)| assert_past(line, &[], message));
    let long = "play euler84 --set players=8 --max-rounds 1M --games 1 --log l";
    assert_past(long, &[], "one game in a log is 200 MB");
    let counts = [("f", "7\n".repeat(40))];
    assert_past("diagnose f --set doubles.jail_after=60", &counts, "up to 2000");
    let chain = "dice = '1d1'\nsquares = [{}, { draw = 'd' }]\n\
                 decks.d = { order = 'random', cards = [{ draw = 'd', copies = 999999 }, {}] }";
    assert_past(
        "simulate f --set decks.d.order=reshuffle --set decks.d.cards.0.copies=999000 --set 'decks.d.cards.1.draw=e' \
                 --set 'decks.e.cards=[{ draw = \"d\", copies = 900 }, {}]' --rolls 9 --seed 1",
        &[("f", chain.to_owned())],
        "1,000,000 cards",
    );
}

#[test]
#[ignore = "slow"]
fn slow_each_size_of_an_exact_answer() {
    let refusals = [
        ("odds euler84 --set size=1000000 --dice 2d40", "50,000,000 transitions"),
        (
            "odds euler84 --set size=1000000 --dice '[[1],[1,2]]' --set doubles.jail_after=9",
            "4,000,000 states",
        ),
        ("odds euler84 --set size=9000 --dice 2d300 --after 1", "20,000,000 transitions"),
        (
            "export euler84 --set size=9000 --dice 2d300 --to matrix-market",
            "10,000,000 transitions",
        ),
        ("odds euler84 --dice 100d10000", "20,000,000 steps"),
        ("odds euler84 --set size=3000 --fractions", "too large to solve exactly"),
        ("odds euler84 --set size=3000 --after 1e9", "takes too long"),
        ("cash classic --turns 1e9", "5,000,000,000"),
        (
            "odds euler84 --set size=1000000 --dice '[[1,997,31415,271828,577215],[1,2]]'",
            "too entangled",
        ),
    ];
    refusals.iter().for_each(|(line, message)| assert_past(line, &[], message));
    // Nearly each of the 4^13 paths ends with cash of its own, long before the steps run out.
    let taxes: String =
        (1..60_u64).map(|at| format!("{{ pay = {} }},", at.pow(10) % 999_999_999_989)).collect();
    let spread = [("f", format!("dice = '1d4'\nsquares = [{taxes}]"))];
    assert_past("cash f --turns 14", &spread, "more than 30,000,000 amounts at once");
}

#[test]
fn the_largest_amounts_never_wrap() {
    // One roll goes round a single square a million times, for a salary of 10^12 each time.
    let rich =
        [("f", "dice = [[1000000]]\nsquares = [{}]\nmoney.salary = 1_000_000_000_000".to_owned())];
    let ran = capped("replay --rules f <(echo 1 40; yes 1000000 | head -40)", &rich);
    assert!(ran.out.starts_with("Player 1: $20000000000000000000\n"), "{}{}", ran.out, ran.err);
    assert_past("cash f --turns 20", &rich, "cash can pass");
    let ran = capped("play f --games 1 --max-rounds 20 --audit --log l >&2 ", &rich);
    assert_eq!(ran.code, 0, "{}", ran.err);
}
