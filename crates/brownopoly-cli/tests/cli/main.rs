//! The command line's promises: bytes, JSON keys, streams and exit codes.

mod answers;
mod checks;
mod counts;
mod engine;
mod exact;
mod games;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod outputs;
mod pictures;
mod released;
mod sheets;

use std::process::Output;

use assert_cmd::Command;
use serde_json::Value;

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }
}

const BINARY: &str = env!("CARGO_BIN_EXE_brownopoly");

fn run(line: &str, input: &str) -> Ran {
    Command::new(BINARY).args(line.split(' ')).write_stdin(input).output().unwrap().into()
}

/// Runs the command in a folder, after a line of shell that sets its limits.
#[cfg(target_os = "linux")]
fn limited(folder: &std::path::Path, limits: &str, line: &str) -> std::process::Command {
    let mut command = std::process::Command::new("bash");
    command.args(["-c", &format!("{limits}; exec \"$0\" {line}"), BINARY]).current_dir(folder);
    command
}

fn json(line: &str, input: &str) -> Value {
    let ran = run(&format!("{line} --format json"), input);
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}{}", ran.out, ran.err))
}

#[track_caller]
fn assert_has_keys(value: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(value.get(key).is_some(), "no {key} in {value}");
    }
}

#[track_caller]
fn assert_refused(line: &str, input: &str, message: &str) {
    let ran = run(line, input);
    assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{line}");
    assert!(ran.err.contains(message) && !ran.err.contains('\u{1b}'), "{line}: {}", ran.err);
}
