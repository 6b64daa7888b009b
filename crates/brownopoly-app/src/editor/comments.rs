//! Puts back the comments that an edit has dropped, such as those of a list that became a number.

use std::collections::HashMap;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// A line of TOML. A string that spans lines is within one, so a comment may go before any of them.
struct Line<'a> {
    text: &'a str,
    comment: Option<&'a str>,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut start, mut comment) = (Vec::new(), 0, None);
    for token in Source::new(text).lex() {
        let span = token.span();
        match token.kind() {
            TokenKind::Comment => comment = Some(text[span.start()..span.end()].trim_end()),
            TokenKind::Newline | TokenKind::Eof if start < span.end() => {
                lines.push(Line { text: &text[start..span.end()], comment: comment.take() });
                start = span.end();
            }
            _ => {}
        }
    }
    lines
}

fn trimmed<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    lines.iter().map(|line| line.text.trim()).collect()
}

/// `new` with every comment of `old`. One that it lacks gets a line of its own, where it stood.
pub(super) fn with_comments_of(old: &str, new: String) -> String {
    let (old_lines, new_lines) = (lines(old), lines(&new));
    let mut lacking: HashMap<&str, isize> = HashMap::new();
    for (lines, count) in [(&old_lines, 1), (&new_lines, -1)] {
        for comment in lines.iter().filter_map(|line| line.comment) {
            *lacking.entry(comment).or_default() += count;
        }
    }
    if lacking.values().all(|&count| count <= 0) {
        return new;
    }
    let mut whole = String::new();
    for change in capture_diff_slices(Algorithm::Myers, &trimmed(&old_lines), &trimmed(&new_lines))
    {
        let (tag, before, after) = change.as_tag_tuple();
        for line in old_lines[before].iter().filter(|_| tag != DiffTag::Equal) {
            let Some(comment) = line.comment else { continue };
            let count = lacking.entry(comment).or_default();
            if *count > 0 {
                *count -= 1;
                let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
                let line_end = if whole.is_empty() || whole.ends_with('\n') { "" } else { "\n" };
                whole.extend([line_end, indent, comment, "\n"]);
            }
        }
        whole.extend(new_lines[after].iter().map(|line| line.text));
    }
    whole
}
