//! The commands of the last release's manual keep their flags, exit statuses and JSON keys.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

use crate::{BINARY, Ran};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/compatibility/manual");

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// Runs each slow example, or each of the others, in a copy of the manual's folder.
fn run_examples(slow: bool) -> Vec<(Value, Ran)> {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(Path::new(MANUAL), folder.path());
    fs::create_dir(folder.path().join("docs")).unwrap();
    let lines = fs::read_to_string(folder.path().join("commands.jsonl")).unwrap();
    let examples = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let run = |example: Value| {
        let mut command = Command::new(BINARY);
        command
            .args(example["arguments"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        if example["keys"].is_array() {
            command.args(["--format", "json"]);
        }
        (example, command.current_dir(folder.path()).output().unwrap().into())
    };
    examples.filter(|example| (example["slow"] == true) == slow).map(run).collect()
}

#[test]
fn the_released_manuals_commands_still_work() {
    let examples = run_examples(false);
    assert!(examples.len() > 30);
    for (example, ran) in examples {
        let command = &example["arguments"];
        assert_eq!(example["status"], ran.code, "{command}: {}", ran.err);
        let Some(keys) = example["keys"].as_array() else { continue };
        let json: Value = serde_json::from_str(&ran.out).unwrap();
        for key in keys {
            assert!(json.pointer(key.as_str().unwrap()).is_some(), "{command} has lost {key}");
        }
    }
}

#[test]
#[ignore = "plays millions of games"]
fn the_released_manuals_slow_commands_still_work() {
    for (example, ran) in run_examples(true) {
        // A search on a fresh seed may miss its target, which is status 1.
        assert!(ran.code <= 1 && !ran.out.is_empty(), "{}: {}", example["arguments"], ran.err);
    }
}
