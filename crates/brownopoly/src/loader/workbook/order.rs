//! Rows that were sorted, added or deleted must not make another game unawares.

use std::collections::BTreeMap;

use crate::document::{Node, Place, Sources, Value};
use crate::loader::build::square_indices;

/// The keys whose numbers are squares.
const NAMING_SQUARES: [&str; 5] = ["advance_to", "jump_to", "next", "routes", "square"];

/// `numbers` has what each row says under `# index`, by the key of its sheet. Of cards, those count whose order does.
pub(super) fn check(
    root: &Node,
    numbers: &BTreeMap<&str, Vec<Option<(i64, Place)>>>,
    sources: &mut Sources,
) {
    let is_by_seat = root.text("deal.characters") == Some("seat");
    for key in ["squares", "cards"].into_iter().chain(is_by_seat.then_some("characters")) {
        let own = Vec::from_iter(numbers.get(key).into_iter().flatten().flatten());
        if let Some(pair) = own.windows(2).find(|pair| pair[1].0 < pair[0].0) {
            let message = format!(
                "row {} now comes after row {}, and the order of these {key} matters",
                pair[1].0, pair[0].0
            );
            return sources.error(
                pair[1].1,
                message,
                "sort the rows by `# index`, or clear that column if you mean this order",
            );
        }
    }
    let indices = square_indices(root.get("squares").map_or(&[][..], Node::items));
    let rows = numbers.get("squares").into_iter().flatten().zip(indices);
    let Some(((old, place), new)) =
        rows.filter_map(|(old, new)| Some(((*old)?, new))).find(|it| it.0.0 != it.1)
    else {
        return;
    };
    let starts = root.get("start").map(|node| highest_square(node, true));
    if highest_square(root, false).max(starts.flatten()).is_some_and(|it| it >= old.min(new)) {
        let message = format!(
            "square {old} is now square {new}, and the rules give squares by their numbers"
        );
        let help = "check the numbers under keys such as `jump_to`, or use names there, and then clear `# index`";
        sources.error(place, message, help);
    }
}

/// The highest square that is given by its number within a value.
fn highest_square(node: &Node, is_a_square: bool) -> Option<i64> {
    match &node.value {
        Value::Integer(number) => is_a_square.then_some(*number),
        Value::List(items) => items.iter().filter_map(|it| highest_square(it, is_a_square)).max(),
        Value::Table(entries) => {
            let names_squares = |key: &str| is_a_square || NAMING_SQUARES.contains(&key);
            entries.iter().filter_map(|it| highest_square(&it.node, names_squares(&it.key))).max()
        }
        _ => None,
    }
}
