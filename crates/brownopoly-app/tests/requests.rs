//! Requests against files in memory, as a browser would send them.

use std::cell::Cell;
use std::ops::ControlFlow;

use brownopoly::{ErrorKind, Progress};
use brownopoly_app::{
    Attachments, Failure, FileSystem, Form, Host, MemoryFiles, Outcome, Request, Response,
};
use serde_json::{Value, json};

fn run(host: &dyn Host, request: Value) -> Result<Response, Failure> {
    Request::from_json(&request.to_string())?.run(host, &Attachments::default())
}

fn answer(host: &dyn Host, request: Value) -> Value {
    serde_json::from_str(&run(host, request).unwrap().render(Form::Json, host).unwrap()).unwrap()
}

fn refusal(host: &dyn Host, request: Value) -> Failure {
    run(host, request).map(drop).unwrap_err()
}

fn named(name: &str) -> Value {
    json!({ "origin": { "named": name } })
}

#[test]
fn extends_is_resolved_in_memory_from_the_folder_of_each_file() {
    let files = MemoryFiles::default();
    files.insert("games/mine.toml", "extends = '../common/base.toml'");
    files.insert("common/base.toml", "extends = 'euler84'\ndice = '2d4'");
    let odds = json!({ "odds": { "rules": named("games/mine.toml") } });
    assert_eq!(answer(&files, odds.clone())["modal"], "101524");
    files.insert("common/base.toml", "extends = '../games/mine.toml'");
    assert_eq!(refusal(&files, odds).kind, ErrorKind::Rules);
    // This file is on the disk, which such a host must not see.
    let outside = json!({ "check": { "rules": named("../../examples/harbour.toml") } });
    assert_ne!(refusal(&files, outside).kind, ErrorKind::Rules);
}

#[test]
fn a_fault_has_its_span_in_characters() {
    let files = MemoryFiles::default();
    files.insert("mine.toml", "dice = '1d6'\r\nsquares = [{ name = 'Café', pay = 'ten' }, {}]");
    let failure = refusal(&files, json!({ "check": { "rules": named("mine.toml") } }));
    let [fault] = &failure.faults[..] else { panic!("{failure}") };
    assert_eq!((fault.line, fault.column, fault.end_line, fault.end_column), (2, 36, 2, 39));
}

#[test]
fn an_option_that_is_left_out_has_the_default_that_the_help_states() {
    let files = MemoryFiles::default();
    let tiny = "dice = '1d2'\nsize = 3\nplayers = 2\nsquares = []";
    files.insert("tiny.toml", tiny);
    let tournament = json!({ "rules": named("tiny.toml") });
    let play = answer(&files, json!({ "play": { "tournament": tournament } }));
    assert_eq!((&play["game_numbers"], &play["max_rounds"]), (&json!([[1, 1000]]), &json!(1000)));
    assert!(play["players"][1]["name"].as_str().unwrap().starts_with("trader"));
    let simulate = answer(&files, json!({ "simulate": { "rules": named("euler84") } }));
    assert_eq!((&simulate["rolls"], &simulate["per"]), (&json!(100_000_000), &json!("roll")));
    let log = run(&files, json!({ "generate": {} })).unwrap().render(Form::Table, &files).unwrap();
    let log = json!({ "text": { "name": "log", "text": log } });
    let replay = answer(&files, json!({ "replay": { "log": log } }));
    assert_eq!(
        (&replay["games"][299]["rolls"], &replay["games"][300]),
        (&json!(200), &Value::Null)
    );
}

#[test]
fn a_wrong_option_is_named() {
    let files = MemoryFiles::default();
    let wrong = [
        (json!({ "cash": { "turns": -1 } }), "turns must be a whole number"),
        (json!({ "odds": { "pre": "turn" } }), "unknown field `pre`"),
        (json!({ "odds": {} }), "say which rules"),
        (json!({ "odds": { "rules": { "origin": { "attached": 3 } } } }), "no attachment 3"),
        (json!({ "replay": {} }), "no file to read"),
    ];
    for (request, cause) in wrong {
        let failure = refusal(&files, request);
        assert!(failure.message.contains(cause), "{failure}");
    }
}

#[test]
fn no_input_is_written_over() {
    let files = MemoryFiles::default();
    files.insert("mine.toml", "extends = 'base.toml'");
    files.insert("base.toml", "extends = 'euler84'");
    let board = |path| json!({ "board": { "rules": named("mine.toml"), "output": path } });
    for path in ["mine.toml", "./base.toml", "map.jpg"] {
        assert_eq!(refusal(&files, board(path)).kind, ErrorKind::Io, "{path}");
    }
    assert_eq!(files.get("base.toml").unwrap(), b"extends = 'euler84'");
    run(&files, board("map.svg")).unwrap();
    assert!(files.get("map.svg").unwrap().starts_with(b"<svg"));
}

/// A host that stops all work, and counts how often it is asked.
#[derive(Default)]
struct Stopping {
    files: MemoryFiles,
    takes_partial_results: bool,
    reports: Cell<u32>,
}

impl Host for Stopping {
    fn files(&self) -> &dyn FileSystem {
        &self.files
    }

    fn progress(&self, progress: Progress) -> ControlFlow<()> {
        self.reports.set(self.reports.get() + 1);
        // A tournament reports 0 games while its bots are set up.
        if progress.unit == "games" && progress.done == 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn takes_partial_results(&self) -> bool {
        self.takes_partial_results
    }
}

#[test]
fn every_long_request_can_be_stopped_and_then_writes_nothing() {
    let large = json!({ "origin": { "named": "classic" }, "overrides": [{ "set": "size=50000" }] });
    let games = json!({ "rules": named("classic"), "games": 1_000_000_000 });
    let edit = json!({ "label": "poor", "overrides": [{ "set": "money.start=900" }] });
    let counts = json!({ "text": { "name": "counts", "text": "5000\n".repeat(40) } });
    let requests = [
        json!({ "board": { "rules": large, "output": "out" } }),
        json!({ "export": { "rules": large, "to": "prism", "output": "out" } }),
        json!({ "report": { "tournament": { "rules": large }, "output": "out" } }),
        json!({ "simulate": { "rules": named("euler84"), "rolls": 1_u64 << 46, "report": "out" } }),
        json!({ "play": { "tournament": games, "log": "out" } }),
        json!({ "compare": { "tournament": games, "with": edit, "report": "out" } }),
        json!({ "generate": { "output": "out" } }),
        json!({ "diagnose": { "files": [counts], "report": "out" } }),
        json!({ "replay": { "log": { "text": { "name": "log", "text": "1 1 2 3" } } } }),
    ];
    for request in requests {
        let host = Stopping::default();
        assert_eq!(refusal(&host, request.clone()).kind, ErrorKind::Cancelled, "{request}");
        assert_eq!(host.files.get("out"), None, "{request}");
    }
}

#[test]
fn a_host_may_take_the_games_that_are_finished() {
    let host = Stopping { takes_partial_results: true, ..Stopping::default() };
    let games = json!({ "rules": named("classic"), "games": 1_000_000_000 });
    let response = run(&host, json!({ "play": { "tournament": games } })).unwrap();
    assert_eq!(response.outcome(), Outcome::Stopped);
}

#[test]
fn a_report_is_made_only_when_it_is_asked_for() {
    let large = json!({ "origin": { "named": "euler84" }, "overrides": [{ "set": "size=20000" }] });
    let files = MemoryFiles::default();
    let response = run(&files, json!({ "simulate": { "rules": large, "rolls": 1000 } })).unwrap();
    // The report compares with the exact odds, and solving those reports progress.
    let host = Stopping::default();
    response.render(Form::Json, &host).unwrap();
    assert_eq!(host.reports.get(), 0);
    response.render(Form::Report, &host).unwrap();
    assert_eq!(host.reports.get(), 1);
}

#[test]
fn a_lead_is_the_first_paragraph_without_the_title() {
    let host = MemoryFiles::default();
    let lead = |request| run(&host, request).unwrap().render(Form::Lead, &host).unwrap();
    let odds = lead(json!({ "odds": { "rules": named("classic") } }));
    assert!(odds.starts_with("In the long run") && !odds.contains('\n'), "{odds}");
    let summary = lead(json!({ "check": { "rules": named("classic") } }));
    assert!(summary.starts_with("Classic (US) is valid"), "{summary}");
}
