//! Small pieces of wording that messages and tables share.

use std::borrow::Cow;
use std::fmt::Display;

/// Characters that a terminal obeys instead of showing, the direction overrides included.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Users' text as one harmless line.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return Cow::Borrowed(text);
    }
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_command(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// Like [`printable`], but line breaks stay.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// A space of any kind or width.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}'
}

/// A name as it is compared: in lower case, with plain spaces and apostrophes.
pub(crate) fn folded(text: &str) -> String {
    text.to_lowercase().replace(|c| is_blank(c) && c != '\t', " ").replace('’', "'")
}

/// Users' text in backquotes, cut short if it would swamp a message.
pub(crate) fn quoted(text: &str) -> String {
    let kept = &text[..text.floor_char_boundary(80)];
    format!("`{}{}`", printable(kept), if kept.len() < text.len() { "…" } else { "" })
}

/// "a, b and c". A long list is cut short, but never to save only an item or two.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MAX_WHOLE: usize = 16;
    const SHOWN: usize = 12;
    let mut items = items.into_iter();
    let mut words: Vec<String> =
        items.by_ref().take(MAX_WHOLE).map(|item| item.to_string()).collect();
    if let more @ 1.. = items.count() {
        words.truncate(SHOWN);
        words.push(format!("{} more", grouped((MAX_WHOLE - SHOWN + more) as u64)));
    }
    joined(&words, "and")
}

/// "a, b and c", where the reader needs every item.
pub(crate) fn all_listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(&Vec::from_iter(items.into_iter().map(|item| item.to_string())), "and")
}

/// "a, b or c": all that a user may choose from, or examples where there are dozens.
pub(crate) fn choices<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const MAX_WHOLE: usize = 40;
    const EXAMPLES: usize = 5;
    let words: Vec<String> =
        items.into_iter().take(MAX_WHOLE + 1).map(|item| item.to_string()).collect();
    if words.len() > MAX_WHOLE {
        return format!("one of many, such as {}", joined(&words[..EXAMPLES], "or"));
    }
    joined(&words, "or")
}

fn joined(words: &[String], last_link: &str) -> String {
    match words.split_last() {
        Some((end, [])) => end.clone(),
        Some((end, start)) => format!("{} {last_link} {end}", start.join(", ")),
        None => String::new(),
    }
}

/// A value as a game log and the Python package spell it.
pub(crate) fn as_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("its keys are strings")
}

/// Rows of one length as CSV.
pub(crate) fn as_csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("rows are of one length"));
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the cells were text")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// 1234567 as "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

pub(crate) fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", share * 100.0)
}

/// Such as "24.1% to 25.9%".
pub(crate) fn percent_range(low: f64, high: f64, decimals: usize) -> String {
    format!("{} to {}", percent(low, decimals), percent(high, decimals))
}

/// A difference of two shares in percentage points, with its sign.
pub(crate) fn points(difference: f64) -> String {
    format!("{:+.1}", difference * 100.0)
}

/// Such as "$1,500".
pub(crate) fn money_text(currency: &str, amount: i64) -> String {
    let minus = if amount < 0 { "-" } else { "" };
    format!("{minus}{currency}{}", grouped(amount.unsigned_abs()))
}

/// "1 roll" or "2,000 rolls".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let fold = |text: &str| text.chars().take(60).collect::<String>().to_lowercase();
    let word = fold(word);
    let likeness = |candidate: &str| {
        let candidate = fold(candidate);
        let edits = strsim::normalized_damerau_levenshtein(&word, &candidate);
        edits.max(strsim::jaro_winkler(&word, &candidate) - 0.3)
    };
    let scored = candidates.into_iter().take(2000).map(|c| (likeness(c), c));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(score, _)| score >= 0.5).map(|(_, candidate)| candidate)
}

/// Help for a word that is none of `candidates`: the nearest one, or else the list.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().take(2000).collect();
    match nearest(word, candidates.iter().copied()) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if candidates.is_empty() => "none is defined yet".to_owned(),
        None => format!("choose {}", choices(candidates.into_iter().map(quoted))),
    }
}

/// For fields that JSON leaves out unless they say something.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let shown = [0, 999, 1000, 123_456, 1_234_567].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }

    #[test]
    fn no_list_is_cut_to_save_one_item() {
        for count in 1..60 {
            assert!(!listed(0..count).contains(" 1 more") && !choices(0..count).contains("more"));
        }
        assert!(listed(0..17).ends_with("10, 11 and 5 more"));
        assert!(choices(0..21).ends_with("19 or 20"));
    }

    #[test]
    fn terminal_commands_are_defused() {
        assert_eq!(printable("a\u{1b}[2J\nb\u{202e}"), "a\u{fffd}[2J b\u{fffd}");
    }

    #[test]
    fn only_a_near_word_is_suggested() {
        assert_eq!(nearest("salery", ["start", "salary"]), Some("salary"));
        assert_eq!(nearest("zebra", ["start", "salary"]), None);
    }
}
