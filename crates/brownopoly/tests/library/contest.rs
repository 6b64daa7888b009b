//! `generate` and `--expect`, against a contest solution that shares nothing with the library.

use brownopoly::{Answer, Format, LogGenerator, OutputCheck, Referee};

use crate::{assert_mentions, preset, replay};

/// Solves the contest problem, with one of the misreadings named in it or with none.
fn solution(log: &str, misreading: &str) -> String {
    let is = |name: &str| misreading.split('+').any(|part| part == name);
    let (size, jail, tax, police) = match () {
        () if is("ring of 16") => (16, 4, 8, 12),
        () if is("board of 40") => (40, 10, 12, 30),
        () if is("tax on 8") => (24, 6, 8, 18),
        () => (24, 6, 12, 18),
    };
    let mut numbers = log.lines().map(|line| line.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (mut cash, mut me) = ([1500; 2], 0);
    let games = (0..next()).map(|_| {
        let (mut at, mut misses, mut doubles) = ([0; 2], [None; 2], [0; 2]);
        cash = if is("cash kept") { cash } else { [1500; 2] };
        me = if is("turn kept") { me } else { 0 };
        for _ in 0..next() {
            let (a, b) = (next(), next());
            let run = &mut doubles[if is("one count") { 0 } else { me }];
            let (mut again, mut moves, mut jailed) = (a == b, true, false);
            if misses[me] == Some(3) && is("fine next turn") {
                (cash[me], misses[me]) = (cash[me] - 42, None);
            }
            if let Some(missed) = misses[me].take() {
                again &= is("roll again");
                if a != b && (missed + 1 < 3 + i32::from(is("four throws")) || is("fine next turn"))
                {
                    (misses[me], moves) = (Some(missed + 1), false);
                } else if a != b && !is("no fine") {
                    cash[me] -= 42;
                }
            } else {
                *run = if a == b { *run + 1 } else { *run * i32::from(is("count adds up")) };
                jailed = *run >= 3 && a == b;
                if jailed && !is("count stays") {
                    *run = 0;
                }
            }
            if moves && !jailed {
                cash[me] += 200 * ((at[me] + a + b) / size);
                at[me] = (at[me] + a + b) % size;
                cash[me] -= if at[me] == tax { 42 } else { 0 };
                jailed = at[me] == police || (at[me] == jail && is("visitor"));
                cash[me] += if jailed && is("salary") { 200 } else { 0 };
                if jailed && !is("count survives police") && !is("one count") {
                    *run = 0;
                }
            }
            if jailed {
                (at[me], misses[me], again) = (jail, Some(0), false);
            }
            me ^= usize::from(!again);
        }
        format!("Player 1: ${}\nPlayer 2: ${}\n", cash[0], cash[1])
    });
    games.collect::<Vec<_>>().join("\n")
}

fn generated(overrides: &[&str], seed: u64, rolls: u64) -> String {
    let rules = preset("brownopoly", overrides);
    LogGenerator::new(&rules)
        .seed(seed)
        .rolls(rolls)
        .pieces()
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn check(log: &str, output: &str) -> OutputCheck {
    Referee::new(&preset("brownopoly", &[]))
        .check(("log", log.as_bytes()), ("output", output.as_bytes()))
        .unwrap()
}

#[test]
fn the_default_log_catches_and_names_each_misreading() {
    let misreadings = [
        ("roll again", "roll-after-jail-double"),
        ("salary", "salary-to-jail"),
        ("no fine", "fine-forgotten"),
        ("four throws", "fine-late"),
        ("fine next turn", "fine-late"),
        ("count adds up", "doubles-not-reset"),
        ("count stays", "doubles-not-reset"),
        ("count survives police", "doubles-not-reset"),
        ("one count", "doubles-not-reset"),
        // This solution has no bounds, and cash that is kept passes them.
        ("cash kept", "cash-not-reset bounds-ignored"),
        ("turn kept", "turn-not-reset"),
        ("visitor", "visitor-jailed"),
        ("ring of 16", "board-layout"),
        ("board of 40", "board-layout"),
        ("tax on 8", "board-layout"),
        ("no fine+board of 40", "fine-forgotten board-layout"),
    ];
    for log in [1, 2, 3].map(|seed| generated(&[], seed, 200)) {
        assert!(check(&log, &solution(&log, "").replace('\n', " \r\n")).matches);
        for (misreading, expected) in misreadings {
            let check = check(&log, &solution(&log, misreading));
            let ids: Vec<&str> = check.mistakes.iter().map(|mistake| mistake.id.as_str()).collect();
            assert_eq!(
                (check.matches, ids.join(" ")),
                (false, expected.to_owned()),
                "{misreading}"
            );
            assert!(check.differing_games >= 3, "{misreading}");
        }
    }
}

#[test]
fn a_log_has_short_games_first_and_keeps_within_the_bounds() {
    let rules = preset("brownopoly", &[]);
    let games = replay(&rules, generated(&[], 1, 200).as_bytes()).unwrap();
    assert!(
        games.is_sorted_by_key(|game| game.rolls) && (games[0].rolls, games[299].rolls) == (0, 200)
    );
    let tight = ["money.start=50", "money.max=700"];
    let games =
        replay(&preset("brownopoly", &tight), generated(&tight, 1, 100).as_bytes()).unwrap();
    assert!(games.iter().all(|game| !game.touched_bound) && games[299].rolls > 10);
}

#[test]
fn the_shortest_differing_game_is_shown_and_no_misreading_is_invented() {
    let log = "3  2 1 2 1 2  1 6 6  0";
    let wrong = check(
        log,
        "Player 1: $7\nPlayer 2: $1500\n\nPlayer 1: $8\nPlayer 2: $1500\n\nPlayer 1: $1500\nPlayer 2: $1500\n",
    );
    assert_eq!(
        (wrong.differing_games, wrong.shortest.as_ref().unwrap().game, wrong.mistakes.len()),
        (2, 2, 0)
    );
    assert_mentions(wrong.render(Format::Table), &["Roll 1: Player 1 throws 6 and 6", "$1458"]);
    assert_eq!(check(log, "").differing_games, 3);
}

#[test]
fn right_amounts_in_the_wrong_layout_do_not_match() {
    let pair = "Player 1: $1500\nPlayer 2: $1500\n";
    assert_mentions(check("2 0 0", &pair.repeat(2)).layout.unwrap(), &["Line 3", "a blank line"]);
    assert!(!check("1 0", &format!("{pair}\n{pair}")).matches);
}

#[test]
fn a_log_can_reach_the_bounds_and_catch_a_solution_without_them() {
    let rules = preset("brownopoly", &[]);
    let pieces = LogGenerator::new(&rules).games(20).bounds(true);
    let log: String = pieces.pieces().unwrap().map(Result::unwrap).collect();
    let games = replay(&rules, log.as_bytes()).unwrap();
    assert_eq!(games.iter().filter(|game| game.touched_bound).count(), 2);
    assert_eq!(check(&log, &solution(&log, "")).mistakes[0].id, "bounds-ignored");
}

#[test]
fn a_plain_misreading_is_named_beside_a_small_unknown_one() {
    let log = generated(&[], 4, 200);
    let output = solution(&log, "no fine");
    let lines = (0..).zip(output.lines());
    let flawed = lines.map(|(at, line)| if at % 90 == 0 { "Player 1: $1" } else { line });
    let check = check(&log, &(Vec::from_iter(flawed).join("\n") + "\n"));
    let ids = Vec::from_iter(check.mistakes.iter().map(|mistake| mistake.id.as_str()));
    assert_eq!(
        (check.verdict, ids),
        (brownopoly::Verdict::PartlyExplained, vec!["fine-forgotten"])
    );
}
