//! One value as a cell, and back. A cell is plain wherever that is read rightly, and otherwise holds TOML.

use crate::document::{Node, Place, Shape, Sources, Value};
use crate::sheet::{Cell, Stored};
use crate::text::is_blank;

/// What a cell is written with.
pub(super) enum Written {
    Number(i64),
    Text(String),
}

pub(super) fn written(node: &Node, shape: &Shape) -> Written {
    Written::Text(match &node.value {
        Value::Integer(number) => return Written::Number(*number),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
        Value::Text(text) if can_be_plain(text, shape, node.place) => text.clone(),
        _ => escaped(&node.inline()),
    })
}

fn can_be_plain(text: &str, shape: &Shape, place: Place) -> bool {
    let cell = Cell::of_text(text);
    let is_kept = !text.is_empty() && cell.text == text && !cell.is_faulty();
    is_kept
        && escaped(text) == text
        && !text.contains(char::is_control)
        && read(&cell, Some(shape), place).as_text() == Some(text)
}

/// TOML with an escape for each letter that a workbook or its reader would change.
fn escaped(toml: &str) -> String {
    let letter = |(at, c): (usize, char)| {
        let rest = &toml[at + c.len_utf8()..];
        let is_changed = match c {
            // LibreOffice counts a run of spaces, and Excel reads `_x0041_` as a letter.
            ' ' => rest.starts_with(' '),
            '_' => rest.starts_with('x') && rest.get(5..6) == Some("_"),
            _ => is_blank(c) || matches!(c, '\u{fffe}' | '\u{ffff}'),
        };
        if is_changed { format!("\\u{:04X}", u32::from(c)) } else { c.into() }
    };
    toml.char_indices().map(letter).collect()
}

/// The value of a cell under a key of this shape. One that does not fit is left to the check of the shape.
pub(super) fn read(cell: &Cell, shape: Option<&Shape>, place: Place) -> Node {
    let text = cell.text.as_str();
    let takes = |value: &Value| shape.is_some_and(|shape| shape.has_type_of(value));
    let number = text.parse().map(Value::Integer).ok();
    let flag = match text.to_lowercase().as_str() {
        "yes" | "true" | "x" | "1" => Some(Value::Flag(true)),
        "no" | "false" | "0" => Some(Value::Flag(false)),
        _ => None,
    };
    if let Some(value) = number.into_iter().chain(flag).find(takes) {
        return Node { value, place };
    }
    if matches!(cell.stored, Stored::Number(_)) && takes(&Value::Integer(0)) {
        return Node { value: Value::Other("a decimal or a percentage"), place };
    }
    // A spreadsheet makes a date of 1/2, which as an expression would be a subtraction.
    let is_a_date = text.get(..10).is_some_and(|it| {
        it.bytes()
            .zip(*b"0000-00-00")
            .all(|(own, like)| if like == b'-' { own == like } else { own.is_ascii_digit() })
    });
    if is_a_date && takes(&Value::Integer(0)) {
        return Node { value: Value::Other("a date"), place };
    }
    let is_toml = |node: &Node| match (&node.value, shape) {
        // Quotes that nothing calls for are a part of the text.
        (Value::Text(inner), Some(shape)) => !can_be_plain(inner, shape, place),
        (value, _) => takes(value),
    };
    let toml = text.starts_with(['[', '{', '"']).then(|| Sources::parse_value(text, place));
    toml.flatten().filter(is_toml).unwrap_or_else(|| Node::text_at(text, place))
}
