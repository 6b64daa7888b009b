//! `play`, `compare` and game logs.

use crate::{assert_has_keys, assert_refused, json, run};

#[test]
fn json_has_the_promised_keys() {
    let standings = json("play classic --players trader,trader,random --games 20 --audit", "");
    assert_has_keys(&standings, "games finished unfinished turns median_rounds");
    assert_has_keys(&standings["players"][2], "wins win_rate low high");
    assert_has_keys(&standings["seats"][2], "wins win_rate low high");
    let sweep = json("compare classic --sweep dice=2d6,[[1,2],[3,4]],1d8 --games 20", "");
    assert_has_keys(&sweep["variants"][1]["differences"][0], "id difference low high real");
}

#[test]
fn a_log_is_verified_and_narrated_and_a_false_one_exits_with_1() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    assert_eq!(
        run(&format!("play classic --games 2 --seed 1 --log {}", path.display()), "").code,
        0
    );
    let log = std::fs::read_to_string(&path).unwrap();
    let ran = run("replay --trace", &log);
    assert!(
        ran.code == 0 && ran.out.contains("of rent to Player") && ran.out.contains("the winner")
    );
    assert_eq!(run("replay", &log.replacen("\"buy\"", "\"keep\"", 1)).code, 1);
}

#[test]
fn bad_games_are_refused_before_they_are_played() {
    assert_refused("play classic --players trader", "", "2 to 8 players");
    assert_refused("play classic --games 1e9 --log no/such/folder/log", "", "cannot write");
    assert_refused("compare classic --sweep players=2,3", "", "same number of players");
    assert_refused("play classic --log same.x --report ./same.x", "", "already");
    assert_refused("compare classic --sweep money.salary=1", "", "two or more");
}

#[test]
fn compare_says_what_its_games_could_have_shown() {
    let cases = [
        ("jail.fine=49 --games 200", "games would settle it"),
        ("jail.fine=49 --games 200", "is easy to miss"),
        ("jail.fine=50 --games 20", "No figure changed at all"),
        ("jail.fine=5 --games 3", "So few games"),
        ("money.salary=1000 --games 50 --max-rounds 5", "No game finished"),
    ];
    for (flags, words) in cases {
        let out =
            run(&format!("compare classic --seed 1 --with {flags}"), "").out.replace('\n', " ");
        assert!(out.contains(words), "{out}");
    }
    assert!(
        run("compare classic --against classic --games 20", "").out.contains("are the same rules")
    );
    let csv = run("compare classic --with jail.fine=5 --games 1 --format csv", "").out;
    assert!(csv.starts_with("label,id,"), "{csv}");
}
