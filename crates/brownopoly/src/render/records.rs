//! A result's main table as CSV, with the same keys and digits as its JSON.

use serde_json::Value;

use crate::text::{as_csv, printable};

/// One row for each object of an array, with a column for each key that any of them has.
pub(super) fn to_csv(titles: &[&str], records: &Value) -> String {
    let records = records.as_array().map_or(&[][..], Vec::as_slice);
    let mut keys: Vec<&str> = titles.to_vec();
    for key in records.iter().filter_map(Value::as_object).flat_map(|record| record.keys()) {
        if !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    let rows = records.iter().map(|record| keys.iter().map(|&key| cell(&record[key])).collect());
    as_csv(std::iter::once(keys.iter().map(|&key| key.to_owned()).collect()).chain(rows))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run text that starts like a formula.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(text))
        }
        Value::String(text) => printable(text).into_owned(),
        _ => value.to_string(),
    }
}
