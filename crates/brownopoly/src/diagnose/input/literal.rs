//! Finds a list in brackets, as JSON, Python, NumPy and most other languages print one.

use super::Record;

pub(super) struct List {
    pub(super) items: Vec<Record>,
    /// A dictionary of counts leaves out the squares that were never counted.
    pub(super) is_mapping: bool,
}

/// An open bracket, and where each of its items starts.
struct Open {
    bracket: char,
    starts: Vec<usize>,
}

/// The bracketed list with the most items, at whatever depth.
pub(super) fn largest(text: &str) -> Option<List> {
    let mut text = text.to_owned();
    for wrapper in ["np.int64", "np.int32", "np.uint64", "np.float64", "np.float32"] {
        text = text.replace(wrapper, "");
    }
    let mut open = Vec::<Open>::new();
    let mut in_quotes = false;
    let mut best: Option<(usize, Open)> = None;
    for (at, c) in text.char_indices() {
        match c {
            '"' => in_quotes = !in_quotes,
            '\n' => in_quotes = false,
            _ if in_quotes => {}
            '[' | '{' | '(' => open.push(Open { bracket: c, starts: vec![at + 1] }),
            ',' => open.last_mut().into_iter().for_each(|list| list.starts.push(at + 1)),
            ']' | '}' | ')' => {
                let Some(mut list) = open.pop() else { continue };
                list.starts.push(at + 1);
                if list.starts.len() == 2 && list.bracket == '[' && open.len() < 4 {
                    // NumPy and Go put only spaces between items.
                    let inside = &text[list.starts[0]..at];
                    let gaps =
                        inside.match_indices([' ', '\n']).map(|(gap, _)| list.starts[0] + gap + 1);
                    list.starts =
                        [list.starts[0]].into_iter().chain(gaps).chain([at + 1]).collect();
                }
                if best.as_ref().is_none_or(|(most, _)| list.starts.len() > *most) {
                    best = Some((list.starts.len(), list));
                }
            }
            _ => {}
        }
    }
    let (_, list) = best?;
    let mut line = 1 + text[..list.starts[0]].matches('\n').count();
    let items = list.starts.windows(2).filter_map(|ends| {
        let item = &text[ends[0]..ends[1] - 1];
        let own = line + item[..item.len() - item.trim_start().len()].matches('\n').count();
        line += text[ends[0]..ends[1]].matches('\n').count();
        // Within a list a comma is never part of a number.
        (!item.trim().is_empty()).then(|| Record { line: own, text: item.replace(',', ";") })
    });
    Some(List { items: items.collect(), is_mapping: list.bracket == '{' })
}
