//! `replay`, `odds`, `simulate` and `rules`.

use std::process::{Command, Stdio};

use crate::{BINARY, Ran, assert_has_keys, assert_refused, json, run};

const SAMPLE: &str = "2\n3\n4\n4\n1\n3\n5\n1\n2\n5\n4\n4\n3\n";

#[test]
fn the_contest_sample_prints_its_published_output() {
    let ran = run("replay", SAMPLE);
    assert_eq!(ran.out, "Player 1: $1458\nPlayer 2: $1500\n\nPlayer 1: $1500\nPlayer 2: $1500\n");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    assert_eq!(run("replay -", "0\n").out, "");
}

#[test]
fn complete_games_are_printed_before_a_fault() {
    let ran = run("replay", "2 0 1 9 9");
    assert_eq!((ran.code, ran.out.as_str()), (2, "Player 1: $1500\nPlayer 2: $1500\n"));
    assert!(ran.err.contains("line 1, game 2, roll 1"));
    assert_eq!(json("replay --trace", "2 0 2 1 2 9 9")["games"].as_array().unwrap().len(), 1);
}

#[test]
fn a_bound_on_cash_is_mentioned_once() {
    let ran = run("replay --set money.start=10", "2  1 6 6  1 6 6");
    assert_eq!((ran.code, ran.err.matches("bound").count()), (0, 1));
    assert!(ran.out.starts_with("Player 1: $0\n"));
}

#[test]
fn json_has_the_promised_keys() {
    assert_has_keys(&json("replay", SAMPLE)["games"][1]["players"][1], "cash square in_jail");
    let odds = json("odds euler84", "");
    assert_has_keys(&odds, "in_jail modal");
    assert_has_keys(&odds["squares"][39], "index name probability");
    let estimate = json("simulate euler84 --rolls 1k", "");
    assert_has_keys(&estimate, "rolls seed modal settled");
    assert_has_keys(&estimate["squares"][39], "index name count probability low high");
    assert_eq!(
        json(&format!("simulate euler84 --rolls 1k --seed {}", estimate["seed"]), ""),
        estimate
    );
    assert_eq!(json("rules check -", "dice = 5")["faults"][0]["line"], 1);
}

#[test]
fn overrides_apply_in_the_order_typed() {
    let fine =
        |flags: &str| json(&format!("rules show brownopoly {flags}"), "")["jail"]["fine"].as_i64();
    assert_eq!(fine("--set jail.fine=1 --unset jail.fine"), None);
    assert_eq!(fine("--unset jail.fine --set jail.fine=1"), Some(1));
}

#[test]
fn bad_input_exits_with_2() {
    assert_refused("odds missing.toml", "", "cannot read missing.toml");
    assert_refused("odds -", "dice = '2d6'\nsqares = []", "did you mean `squares`?");
    assert_refused("replay missing.txt", "", "cannot read missing.txt");
    assert_refused("replay --rules -", "", "only one file");
    assert_refused("simulate euler84 --rolls 0", "", "1 to");
    assert_refused("simulate euler84 --tolerance nan", "", "tolerance");
    assert_refused("simulate euler84 --threads 1M", "", "threads");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(BINARY);
    command.args("odds brownopoly --set size=9000 --format json".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_finished_walks() {
    let mut command = Command::new(BINARY);
    command.args("simulate euler84 --rolls 1e14 --threads 1 --format json".split(' '));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The thread that waits for Ctrl-C starts once the handler is in place.
    let tasks = format!("/proc/{}/task", child.id());
    let is_listening = |_: &u32| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_dir(&tasks).unwrap().count() > 1
    };
    (0..3000).find(is_listening);
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ran = Ran::from(child.wait_with_output().unwrap());
    let estimate: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &estimate["interrupted"]), (130, &true.into()));
    assert!(estimate["rolls"].as_u64().unwrap() > 0);
}

#[test]
fn the_man_page_and_the_completions_cover_every_command() {
    let (page, script) = (run("man", "").out, run("completions bash", "").out);
    assert!(page.contains(".TH brownopoly 1") && page.contains("BROWNOPOLY RULES IMPORT"));
    assert!(page.contains("[\\-\\-rolls <N>]") && page.contains(" \\-\\-to <FORMAT>"), "{page}");
    let help = run("--help", "").out;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 10);
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(
            page.contains(&format!("BROWNOPOLY {}", command.to_uppercase()))
                && script.contains(command)
        );
    }
}

#[test]
fn the_walk_through_shows_its_files_and_its_board_is_current() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let read = |name: &str| std::fs::read_to_string(format!("{root}/{name}")).unwrap();
    let imported = run("rules import - --set name=board", &read("examples/lagoon/board.csv"));
    assert_eq!(imported.out, read("examples/lagoon/board.toml"));
    for name in ["sketch", "game"] {
        let file = read(&format!("examples/lagoon/{name}.toml"));
        assert!(read("docs/guides/make-a-game.md").contains(&file));
    }
}
