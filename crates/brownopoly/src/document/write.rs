//! Writes a document back as TOML, in the style of the presets.

use std::fmt::Write;

use super::{Entry, Node, Value};

impl Node {
    /// The value on one line.
    pub(crate) fn inline(&self) -> String {
        match &self.value {
            Value::Text(text) => toml_string(text),
            Value::Integer(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Self::inline).collect::<Vec<_>>().join(", "))
            }
            Value::Table(entries) if !entries.is_empty() => {
                let pair = |it: &Entry| format!("{} = {}", written_key(&it.key), it.node.inline());
                format!("{{ {} }}", entries.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
            Value::Table(_) | Value::Other(_) | Value::Rejected => "{}".to_owned(),
        }
    }

    pub(crate) fn to_toml(&self) -> String {
        let mut out = String::new();
        write_section(&mut out, "", self.entries());
        out
    }
}

fn write_section(out: &mut String, path: &str, entries: &[Entry]) {
    let (tables, values): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| matches!(entry.node.value, Value::Table(_)));
    if !path.is_empty() && (tables.is_empty() || !values.is_empty()) {
        let _ = writeln!(out, "\n[{path}]");
    }
    for Entry { key, node, .. } in values {
        let value = match node.items() {
            items @ [Node { value: Value::Table(_), .. }, ..] => {
                let lines: String =
                    items.iter().map(|item| format!("  {},\n", item.inline())).collect();
                format!("[\n{lines}]")
            }
            _ => node.inline(),
        };
        let _ = writeln!(out, "{} = {value}", written_key(key));
    }
    for Entry { key, node, .. } in tables {
        let dot = if path.is_empty() { "" } else { "." };
        write_section(out, &format!("{path}{dot}{}", written_key(key)), node.entries());
    }
}

fn written_key(key: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    if !key.is_empty() && key.chars().all(is_bare) { key.to_owned() } else { toml_string(key) }
}

pub(crate) fn toml_string(text: &str) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        let _ = match c {
            '"' | '\\' => write!(out, "\\{c}"),
            _ if c.is_control() => write!(out, "\\u{:04X}", u32::from(c)),
            _ => write!(out, "{c}"),
        };
    }
    out + "\""
}
