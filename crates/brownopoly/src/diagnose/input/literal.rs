//! Finds lists in brackets, as Python, NumPy and most other languages print them.

/// An item of a list, with its line.
pub(super) type Item<'a> = (usize, &'a str);

/// The lists with the most items, at whatever depth, if they have at least `least`.
pub(super) fn longest(text: &str, least: usize) -> Vec<Vec<Item<'_>>> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut lists: Vec<Vec<Item<'_>>> = Vec::new();
    // For each open bracket, where its items start.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut in_quotes = false;
    for (at, c) in text.char_indices() {
        match c {
            '"' => in_quotes = !in_quotes,
            '\n' => in_quotes = false,
            _ if in_quotes => {}
            '[' | '{' | '(' => open.push(vec![at + 1]),
            ',' => open.last_mut().into_iter().for_each(|starts| starts.push(at + 1)),
            ']' | '}' | ')' => {
                let Some(mut starts) = open.pop() else { continue };
                // NumPy and Go put only spaces between items.
                if let ([first], ']', ..4) = (&starts[..], c, open.len()) {
                    let first = *first;
                    starts.extend(
                        text[first..at].match_indices([' ', '\n']).map(|gap| first + gap.0 + 1),
                    );
                }
                starts.push(at + 1);
                let items = starts.windows(2).filter_map(|ends| {
                    let item = text[ends[0]..ends[1] - 1].trim_start();
                    let line = 1 + line_ends.partition_point(|&end| end < ends[1] - 1 - item.len());
                    (!item.is_empty()).then_some((line, item.trim_end()))
                });
                if starts.len() > least {
                    lists.push(items.collect());
                }
            }
            _ => {}
        }
    }
    let most = lists.iter().map(Vec::len).max().unwrap_or(0).max(least);
    lists.retain(|list| list.len() == most);
    lists
}
