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
    assert_refused("play classic --set players=1 --players trader", "", "2 to 8 players");
    assert_refused("play classic --games 1e9 --log no/such/folder/log", "", "cannot write");
    let sweep = json("compare classic --sweep players=2,3 --games 9 --no-groups", "");
    assert_eq!(sweep["variants"][0]["standings"]["seats"].as_array().unwrap().len(), 3);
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

#[test]
fn balance_writes_a_file_that_opens_from_anywhere_and_exits_with_1_for_a_missed_target() {
    let verdict = json("balance classic --players trader --games 20", "");
    assert_has_keys(&verdict, "median_rounds minutes findings");
    assert_has_keys(&verdict["seats"][3], "wins win_rate low high");
    assert_has_keys(&verdict["groups"][9], "name edge low high");

    let folder = tempfile::tempdir().unwrap();
    let (race, output) = (folder.path().join("race.toml"), folder.path().join("out/short.toml"));
    std::fs::write(&race, "extends = 'snakes-and-ladders'").unwrap();
    std::fs::create_dir(folder.path().join("out")).unwrap();
    let line = format!("balance {} --games 10 --output {}", race.display(), output.display());
    let balanced = json(&format!("{line} --rounds 20"), "");
    assert_has_keys(&balanced, "before after met");
    assert_has_keys(&balanced["changes"][0], "key from to");
    assert!(std::fs::read_to_string(&output).unwrap().starts_with("extends = \"../race.toml\""));
    let again = run(&format!("balance {} --games 10 --rounds 20", output.display()), "");
    assert!(again.code == 0 && again.out.contains("nothing needs to change"));
    assert_eq!(run(&format!("{line} --rounds 2"), "").code, 1);

    assert_refused(&line, "", "needs a target");
    assert_refused("balance classic --rounds 9 --minutes 9", "", "not both");
    assert_refused("balance classic --rounds 9 --vary jail.fine=9", "", "two whole numbers");
    let onto_itself = format!("balance {0} --rounds 9 --output {0}", race.display());
    assert_refused(&onto_itself, "", "reads or writes that file");
}

#[test]
fn a_report_leads_with_the_verdict() {
    let page = run("report classic --games 16 --seed 1 --output /dev/stdout", "").out;
    let place = |text: &str| page.find(text).unwrap_or_else(|| panic!("no {text}"));
    assert!(place("by how people play") < place("In the long run"));
    assert!(place("Is it balanced?") < place("What to build"));
    assert!(page.contains("4 bots of mixed styles") && page.contains("4 trader bots"));
}

#[test]
fn the_number_of_players_has_to_agree_with_the_bots() {
    for command in ["play", "balance"] {
        let line =
            format!("{command} classic --set players=2 --players trader,trader,trader --games 1");
        assert_refused(&line, "", "`players` is set to 2");
    }
    assert_eq!(run("play classic --set players=2 --players trader,trader --games 1", "").code, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn balanced_rules_from_a_pipe_open_and_a_missed_target_writes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.toml");
    let race = "dice = '1d2'\nend = 'overshoot'\nsize = 30\nsquares = []";
    let balance = |rounds| {
        let line =
            format!("balance /dev/stdin --games 10 --rounds {rounds} --output {}", path.display());
        run(&line, race).code
    };
    assert_eq!((balance(90), path.exists()), (1, false));
    assert_eq!((balance(12), run(&format!("rules check {}", path.display()), "").code), (0, 0));
}
