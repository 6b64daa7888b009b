//! `diagnose`, `generate` and `replay --expect`.

use crate::{assert_has_keys, assert_refused, json, run};

#[test]
fn the_verdict_sets_the_exit_status() {
    let counts = run("simulate euler84 --dice 2d4 --rolls 1M --seed 1 --format json", "").out;
    assert_eq!(run("diagnose - --dice 2d4", &counts).code, 0);
    assert_eq!(run("diagnose - --dice 2d5", &counts).code, 1);
    let diagnosis = json("diagnose - --dice 2d5", &counts);
    assert_has_keys(&diagnosis, "verdict p_value");
    assert_has_keys(&diagnosis["mistakes"][0], "id text");
    assert_refused("diagnose -", "hello", "no table");
}

#[test]
fn a_generated_log_checks_a_solution() {
    let log = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&log, run("generate --games 40 --seed 1", "").out).unwrap();
    let replay = format!("replay {}", log.path().display());
    let check = |flags: &str| {
        run(&format!("{replay} --expect -"), &run(&format!("{replay}{flags}"), "").out)
    };
    assert_eq!(check("").code, 0);
    let wrong = check(" --set jail.fine=0");
    assert!(wrong.code == 1 && wrong.out.contains("[fine-forgotten]"), "{}", wrong.out);
}

#[test]
fn an_answer_alone_exits_with_0_only_if_it_is_right() {
    let code = |answer| run(&format!("diagnose --answer {answer} --dice 2d4"), "").code;
    assert_eq!(["101524", "101516", "ten"].map(code), [0, 1, 2]);
}
