//! The keys of each command's JSON.

use serde_json::Value;

use crate::ROOT;
use crate::markdown::{code, heading, link, paragraph, table};
use crate::source::{self, Definition, Field, snake_case};

const INTRODUCTION: &str = "\
# JSON

`--format json` prints the whole answer, unrounded. Python's results have the same fields. Shares and
chances run from 0 to 1, and seats and squares count from 0. Later versions may add keys, but keep
those on this page. A key that ends in `[]` holds a list.
";

/// The command, the type that it prints, a remark, and arguments that make it print one.
#[rustfmt::skip]
const RESULTS: &[(&str, &str, &str, &str)] = &[
    ("`odds`, `board`", "Odds", "", "odds classic --against euler84"),
    ("`simulate`", "Estimate", "", "simulate euler84 --rolls 10k --seed 1"),
    ("`reach`", "Reach", "", "reach snakes-and-ladders"),
    ("`solve`", "Solved", "", "solve ur --set tokens=3 --position examples/ur-table.toml --throw 2"),
    ("`cash`", "Cash", "", "cash brownopoly --rolls 6"),
    ("`value`", "Value", "", "value classic"),
    ("`play`", "Standings", "", "play classic --games 20 --seed 1"),
    ("`compare`", "Comparison", "", "compare classic --with jail.fine=0 --games 20 --seed 1"),
    ("`advise`", "Advice", "", "advise classic --position examples/table.toml --take Tennessee --games 20 --seed 1"),
    ("`balance`", "Assessment", "", "balance examples/lagoon/game.toml --games 20 --seed 1"),
    ("`balance` with a target", "Balanced", "", "balance snakes-and-ladders --rounds 20 --games 100 --seed 1"),
    ("`diagnose`", "Diagnosis", "", "diagnose examples/student-counts.txt"),
    ("`diagnose` of several files", "Diagnoses", "", "diagnose examples/student-counts.txt examples/faulty.toml"),
    ("`replay`", "ReplayedGame", " for each of `games[]`. `--trace` adds its `trace[]` of sentences", "replay examples/contest-sample.txt"),
    ("`replay --expect`", "OutputCheck", "", "replay examples/contest-sample.txt --expect examples/student-counts.txt"),
    ("`print`", "Kit", "", "print classic --output /dev/null"),
    ("`rules check`", "Summary", ", with `valid` as true. After an error `valid` is false, beside a `message` and `faults[]`", "rules check classic"),
    ("`rules list`", "Preset", " for each preset, in a list", "rules list"),
];

pub(crate) fn page() -> String {
    let results =
        RESULTS.iter().map(|&(command, name, remark, _)| [command.into(), link(name) + remark]);
    let mut page = INTRODUCTION.to_owned() + &table(["Command", "Prints"], results);
    let mut shown = Vec::new();
    for (_, name, ..) in RESULTS {
        describe(source::get(name), &mut shown, &mut page);
    }
    page
}

/// Adds a type to the page, and after it those that it holds, unless they are there already.
fn describe<'a>(definition: &'a Definition, shown: &mut Vec<&'a str>, page: &mut String) {
    if shown.contains(&definition.name.as_str()) {
        return;
    }
    shown.push(&definition.name);
    *page += &(heading(2, &definition.name) + &paragraph(&definition.doc));
    let fields = || definition.fields.iter().filter(|field| field.is_public);
    if definition.variants.is_empty() {
        *page += &table(["Key", "Meaning"], fields().map(row));
    } else {
        let variants = definition.variants.iter();
        let rows = variants.map(|it| [format!("`\"{}\"`", snake_case(&it.name)), it.doc.clone()]);
        *page += &table(["Value", "Meaning"], rows);
    }
    fields().filter_map(held).for_each(|held| describe(held, shown, page));
}

fn row(field: &Field) -> [String; 2] {
    let mut meaning = field.doc.replace("`None`", "`null`");
    if let Some(held) = held(field) {
        if field.is_flattened {
            return [format!("All keys of {}", link(&held.name)), meaning];
        }
        meaning += &format!(" See {}.", link(&held.name));
    }
    if field.may_be_absent {
        meaning += " It is left out where it does not apply.";
    }
    [code(&format!("{}{}", field.name, if field.is_list { "[]" } else { "" })), meaning]
}

fn held(field: &Field) -> Option<&'static Definition> {
    // In a field, this is serde_json's type, and not the result of `value`. Actions have a page of their own.
    source::find(&field.holds).filter(|held| !["Value", "Action"].contains(&&*held.name))
}

/// The page is read off the source, so this holds it to what the program really prints.
#[test]
fn the_commands_print_the_keys_that_the_page_lists() {
    for &(_, name, _, arguments) in RESULTS {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_brownopoly"));
        command.current_dir(ROOT).args(arguments.split(' ')).args(["--format", "json"]);
        let output = command.output().unwrap();
        let printed: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{arguments}: {}", String::from_utf8_lossy(&output.stderr)));
        let result = if name == "ReplayedGame" { &printed["games"] } else { &printed };
        assert!(!result.is_null(), "{arguments}");
        assert_fits(result, source::get(name));
    }
}

fn assert_fits(printed: &Value, definition: &Definition) {
    let name = &definition.name;
    match printed {
        Value::Null => {}
        Value::Array(items) => items.iter().for_each(|item| assert_fits(item, definition)),
        Value::Object(keys) => {
            let (flattened, own): (Vec<_>, Vec<_>) =
                definition.fields.iter().partition(|field| field.is_flattened);
            for field in own.iter().filter(|field| !field.may_be_absent) {
                assert!(keys.contains_key(&field.name), "{name} lacks {}", field.name);
            }
            let inner = flattened.into_iter().filter_map(held).flat_map(|held| &held.fields);
            let fields: Vec<&Field> = own.into_iter().chain(inner).collect();
            for (key, value) in keys {
                let field = fields.iter().find(|field| &field.name == key);
                let field = field.unwrap_or_else(|| panic!("{name} also has {key}"));
                assert!(value.is_null() || value.is_array() || !field.is_list, "{name}.{key}");
                if let Some(held) = held(field) {
                    assert_fits(value, held);
                }
            }
        }
        word => {
            let mut words = definition.variants.iter().map(|variant| snake_case(&variant.name));
            assert!(words.any(|known| *word == known), "{name} can also be {word}");
        }
    }
}
