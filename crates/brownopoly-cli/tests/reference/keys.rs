//! The keys of rules files, positions and strategies.

use serde_json::{Map, Value};
use syn::ExprCall;

use crate::markdown::{code, heading, number, paragraph, sentence, table};
use crate::source;

type Keys = Map<String, Value>;

const INTRODUCTION: &str = "\
# Keys

These are all the keys of a rules file, [a position](#positions) and [a strategy](#strategies).
[What the rules mean](rules.md) has the details, and [Recipes](../guides/recipes.md) has examples.

## Rules

A rules file needs `squares`, and `dice` or `move_with`, unless it `extends` other rules. A square is
given by its index or its name. Numbers are whole, and have [limits](limits.md#rules). Unless its row says
otherwise, a switch that you leave out is off, and an amount of money is 0.
";

const EFFECTS: &str = "Squares, cards and options have the same effects. \
[Counters, conditions and goals](counters.md) explains expressions, and the words for players.";

/// The other files have no schema, so their tables are read from the source.
const OTHER_FILES: [(usize, &str, &str, &str); 4] = [
    (2, "Positions", "game/position.rs", "POSITION"),
    (3, "A player in a position", "game/position.rs", "PLAYER"),
    (3, "A deed in a position", "game/position.rs", "DEED"),
    (2, "Strategies", "strategy/parameters.rs", "STRATEGY"),
];

pub(crate) fn page() -> String {
    let schema: Value = serde_json::from_str(&brownopoly::Rules::json_schema()).unwrap();
    let rules = inner_table(&schema).unwrap().1;
    let inside = |keys: &Keys, key: &str| inner_table(&keys[key]).unwrap().1.clone();
    let [effects, option] =
        ["effect", "option"].map(|it| inside(schema["$defs"].as_object().unwrap(), it));

    let mut page = INTRODUCTION.to_owned() + &tables("", rules, &effects);
    page += &(heading(2, "Effects") + &paragraph(EFFECTS));
    page += &table_of(effects.iter());
    page += &inner_tables("", effects.iter(), &effects);
    page += &(heading(3, &code("choose[]")) + &tables("choose[].", &option, &effects));
    for (level, title, file, constant) in OTHER_FILES {
        page += &(heading(level, title) + &table(["Key", "Meaning"], listed(file, constant)));
    }
    page
}

/// The keys at a path, and then the tables inside them. Effects are only pointed to.
fn tables(path: &str, keys: &Keys, effects: &Keys) -> String {
    let is_effect = |key: &str| effects.get(key).is_some_and(|it| Some(it) == keys.get(key));
    let own = || keys.iter().filter(|(key, _)| !is_effect(key));
    let mut text = table_of(own());
    if effects.keys().any(|key| is_effect(key)) {
        let lacking = effects.keys().filter(|key| !is_effect(key));
        let but: String = lacking.map(|key| format!(", but no `{key}`")).collect();
        text += &paragraph(&format!("It may also have [effects](#effects){but}."));
    }
    text + &inner_tables(path, own(), effects)
}

fn inner_tables<'a>(
    path: &str,
    keys: impl Iterator<Item = (&'a String, &'a Value)>,
    effects: &Keys,
) -> String {
    let mut text = String::new();
    for (key, schema) in keys {
        if let Some((step, inner)) = inner_table(schema) {
            let path = format!("{path}{key}{step}");
            text += &(heading(3, &code(&path)) + &tables(&format!("{path}."), inner, effects));
        }
    }
    text
}

/// The keys inside a value, and what a path needs to reach them.
fn inner_table(schema: &Value) -> Option<(&'static str, &Keys)> {
    let places =
        [("", schema), ("[]", &schema["items"]), (".NAME", &schema["additionalProperties"])];
    places.into_iter().find_map(|(step, inner)| Some((step, inner["properties"].as_object()?)))
}

fn table_of<'a>(keys: impl Iterator<Item = (&'a String, &'a Value)>) -> String {
    let rows = keys.map(|(key, schema)| {
        let mut meaning = sentence(schema["description"].as_str().unwrap());
        if let Some(usual) = schema.get("default") {
            meaning += &format!(" Default: {usual}.");
        }
        [code(key), meaning, takes(schema)]
    });
    table(["Key", "Meaning", "Takes"], rows)
}

fn takes(schema: &Value) -> String {
    if is_square(schema) {
        return "a square".into();
    }
    if schema["format"] == "expression" {
        return "an expression".into();
    }
    if schema["$ref"].is_string() {
        return "an effect".into();
    }
    if let Some(options) = schema["anyOf"].as_array() {
        return options.iter().map(takes).collect::<Vec<_>>().join(", or ");
    }
    if let Some(words) = schema["enum"].as_array() {
        return words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(" or ");
    }
    match schema["type"].as_str().unwrap() {
        "string" => "text".into(),
        "boolean" => "`true` or `false`".into(),
        "integer" => {
            range(schema["minimum"].as_i64().unwrap(), schema["maximum"].as_i64().unwrap())
        }
        "array" if is_square(&schema["items"]) => "a list of squares".into(),
        "array" if schema["items"]["$ref"].is_string() => "a list of effects".into(),
        "array" if schema["items"]["enum"].is_array() => {
            format!("a list of {}", takes(&schema["items"]))
        }
        "array" => match schema["items"]["type"].as_str().unwrap() {
            "integer" => "a list of numbers".into(),
            "array" => "a list of lists".into(),
            "object" => "a list of tables".into(),
            other => panic!("no words for a list of the type {other}"),
        },
        "object" if schema["properties"]["most"].is_object() => {
            "a table with `most` or `least`".into()
        }
        "object" => "a table".into(),
        other => panic!("no words for the type {other}"),
    }
}

/// Only a square may be given by a number or by any text.
fn is_square(schema: &Value) -> bool {
    let text = &schema["anyOf"][1];
    schema["anyOf"][0]["type"] == "integer" && text["type"] == "string" && text["format"].is_null()
}

/// A bound that no real game comes near is left to the page of limits.
fn range(least: i64, most: i64) -> String {
    const FAR: i64 = 100_000;
    match (least, most) {
        _ if least == most => least.to_string(),
        (..0, FAR..) => "a number".into(),
        (_, FAR..) => format!("{least} or more"),
        _ => format!("{least} to {}", number(most.into())),
    }
}

/// The name and the help of each `Key::new(…)` in a constant, which has a line for each.
fn listed(file: &str, constant: &str) -> Vec<[String; 2]> {
    let text = source::library_file(file);
    let start = format!("const {constant}:");
    let lines = text.lines().skip_while(|line| !line.contains(&start)).skip(1);
    let row = |line: &str| {
        let call: ExprCall = syn::parse_str(line.trim_end_matches(',')).expect(line);
        let [name, help] = [0, 2].map(|place| source::string(&call.args[place]).expect(line));
        [code(&name), sentence(&help)]
    };
    let rows: Vec<_> = lines.take_while(|line| !line.starts_with(']')).map(row).collect();
    assert!(!rows.is_empty(), "{file} has no {constant}");
    rows
}
