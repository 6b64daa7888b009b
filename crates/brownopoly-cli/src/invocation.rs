//! The command line as it was typed, for messages and reports that repeat it.

use std::ffi::OsString;

/// The command as it was typed, with the seed added if it was left to chance.
pub(crate) fn command_line(arguments: &[OsString], seed: Option<u64>) -> String {
    let words: Vec<String> =
        arguments.iter().map(|word| shell_word(&word.to_string_lossy())).collect();
    let seed = seed.filter(|_| !words.iter().any(|word| word.starts_with("--seed")));
    format!(
        "brownopoly {}{}",
        words.join(" "),
        seed.map(|seed| format!(" --seed {seed}")).unwrap_or_default()
    )
}

pub(crate) fn shell_word(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=,:+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
