//! Fits names into cells. The reader's font is unknown, so widths are estimated on the wide side.

use unicode_width::UnicodeWidthChar;

/// The width of a text in ems.
pub(super) fn width(text: &str) -> f64 {
    let of = |c: char| match c {
        'i' | 'l' | 'j' | 'I' | '.' | ',' | '\'' | ' ' => 0.3,
        'f' | 't' | 'r' | '(' | ')' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 1.0,
        'a'..='z' | '0'..='9' => 0.6,
        _ if c.is_ascii() => 0.76,
        _ if c.is_lowercase() => 0.72,
        _ => [0.0, 0.9, 1.25][c.width().unwrap_or(1).min(2)],
    };
    text.chars().map(of).sum()
}

/// As much of the text as `measure` keeps within `room`, with an ellipsis if that is not all.
pub(super) fn shortened(text: &str, room: f64, measure: fn(&str) -> f64) -> String {
    if measure(text) <= room {
        return text.to_owned();
    }
    let ends = text
        .char_indices()
        .map(|(at, _)| at)
        .take_while(|&at| measure(&text[..at]) + measure("…") <= room);
    format!("{}…", text[..ends.last().unwrap_or(0)].trim_end())
}

/// At most so many lines, broken at spaces, or anywhere in a word that is far too long.
pub(super) fn wrapped(text: &str, room: f64, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text[..text.floor_char_boundary(600)].trim();
    while lines.len() + 1 < most && width(rest) > room {
        let fitting = rest
            .char_indices()
            .take_while(|&(at, _)| width(&rest[..at]) <= room)
            .last()
            .map_or(0, |(at, _)| at);
        let end = rest[..rest.ceil_char_boundary(fitting + 1)].rfind(' ').unwrap_or(fitting);
        if end == 0 {
            break;
        }
        lines.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| shortened(rest, room, width)));
    lines
}
