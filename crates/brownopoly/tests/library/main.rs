//! Tests of the library through its public API, in one binary to keep linking short.

mod advice;
mod amounts;
mod balance;
mod boards;
mod bots;
mod contest;
mod contract;
mod counters;
mod counts;
mod deeds;
mod diagnose;
mod drama;
mod endings;
mod engines;
mod exploiter;
mod faulty;
mod forms;
mod frozen;
mod full_game;
mod goals;
mod import;
mod kits;
mod layers;
mod learning;
mod logs;
mod looking_ahead;
mod odds;
mod one_roll;
mod opponents;
mod oracle;
mod output;
mod plans;
mod property_oracle;
mod published;
mod questions;
mod race_oracle;
mod races;
mod recipes;
mod reversal;
mod rules_file;
mod saved;
mod saved_games;
mod script_oracle;
mod sentences;
mod simulate;
mod solve;
mod speed_die;
mod styles;
mod tables;
mod team_oracle;
mod teams;
mod tournament;
mod unusual;
mod verdicts;
mod waiting;
mod watching;
mod workbooks;

use brownopoly::{Loader, Referee, ReplayedGame, Rules};

fn rules(text: &str) -> Rules {
    Rules::from_toml(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn preset(name: &str, overrides: &[&str]) -> Rules {
    overrides.iter().fold(Loader::preset(name), |loader, set| loader.set(set)).load().unwrap()
}

fn example(name: &str) -> Rules {
    Loader::new(format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR")))
        .load()
        .unwrap()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn replay(rules: &Rules, log: &[u8]) -> brownopoly::Result<Vec<ReplayedGame>> {
    Referee::new(rules).read("log", log)?.collect()
}

fn replay_for_the_bank(rules: &Rules, log: &[u8]) -> brownopoly::Result<Vec<ReplayedGame>> {
    Referee::new(rules).bank_only(true).read("log", log)?.collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "at {at}: {found}, not {expected}");
    }
}

#[track_caller]
fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
