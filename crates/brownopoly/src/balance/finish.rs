//! What has to move with the finish of a race, when the race gets longer or shorter.

use toml::Value;

use crate::loader::key_part;
use crate::rules::Rules;

/// The keys that hold the index of the last square, each with what it is. The square's own place
/// comes last, since the others may find their squares by index.
pub(super) fn keys_of_the_finish(rules: &Rules) -> Vec<(String, &'static str)> {
    let file: toml::Table = rules.to_toml().parse().expect("valid rules are valid TOML");
    let last = rules.size() as i64 - 1;
    let (mut keys, mut index, mut place) = (Vec::new(), -1, None);
    for square in file.get("squares").and_then(Value::as_array).into_iter().flatten() {
        index = square.get("at").and_then(Value::as_integer).unwrap_or(index + 1);
        add_moves_to(last, square, format!("squares.{index}"), &mut keys);
        place = place.or((index == last).then(|| (format!("squares.{last}.at"), "The finish")));
    }
    if let Some(decks) = file.get("decks") {
        add_moves_to(last, decks, "decks".to_owned(), &mut keys);
    }
    keys.into_iter().map(|key| (key, "A move to the finish")).chain(place).collect()
}

fn add_moves_to(square: i64, value: &Value, key: String, keys: &mut Vec<String>) {
    match value {
        Value::Integer(target) if *target == square && key.ends_with("_to") => keys.push(key),
        Value::Table(table) => table.iter().for_each(|(part, it)| {
            add_moves_to(square, it, format!("{key}.{}", key_part(part)), keys)
        }),
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(at, it)| add_moves_to(square, it, format!("{key}.{at}"), keys)),
        _ => {}
    }
}
