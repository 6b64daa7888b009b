//! Generates the manual's reference pages from the code, and checks the manual's links.
//!
//! A test fails when its page is out of date. `UPDATE_REFERENCE=1` rewrites the pages instead.

mod commands;
mod decisions;
mod json;
mod keys;
mod limits;
mod links;
mod markdown;
mod source;

use std::fs;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const UPDATE: &str = "UPDATE_REFERENCE=1 cargo test -p brownopoly-cli --test reference";

fn keep_current(name: &str, made_from: &str, body: &str) {
    let page =
        format!("<!-- Generated from {made_from}. Do not edit, but run: {UPDATE} -->\n{body}");
    let path = format!("{ROOT}/docs/reference/{name}");
    if std::env::var_os("UPDATE_REFERENCE").is_some_and(|value| value == "1") {
        // Other tests read the manual meanwhile, and must never see half a page.
        let draft = format!("{path}.new");
        fs::write(&draft, &page).unwrap();
        fs::rename(draft, &path).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap_or_default();
    assert!(stored.lines().eq(page.lines()), "docs/reference/{name} is out of date. Run: {UPDATE}");
}

#[test]
fn the_page_of_keys_is_current() {
    let tables =
        "the tables of keys in rules/file/format.rs, game/position.rs and strategy/parameters.rs";
    keep_current("keys.md", tables, &keys::page());
}

#[test]
fn the_page_of_commands_is_current() {
    keep_current("commands.md", "the help texts in crates/brownopoly-cli/src", &commands::page());
}

#[test]
fn the_page_of_json_is_current() {
    keep_current("json.md", "the doc comments of the library's results", &json::page());
}

#[test]
fn the_page_of_decisions_is_current() {
    let comments = "the doc comments of Question, Action and Event";
    keep_current("decisions.md", comments, &decisions::page());
}

#[test]
fn the_page_of_limits_is_current() {
    keep_current("limits.md", "crates/brownopoly/src/limits.rs", &limits::page());
}
