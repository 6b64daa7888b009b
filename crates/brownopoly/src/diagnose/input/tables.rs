//! Finds the lines of a simulator's output that form its table.

use std::collections::BTreeMap;

use super::entries::{Entry, is_small};
use super::names::Names;
use crate::error::Result;
use crate::sheet::{Cell, has, is_number, is_total, words};

/// Rows past the last square that may be states of jail, or a total.
pub(super) const MAX_EXTRA_ROWS: usize = 4;
const COUNTS: &str = "count counts hits visits landings landed times frequency";

/// The entries that form the table, and those near it.
#[derive(Default)]
pub(super) struct Table {
    pub(super) titles: Vec<Cell>,
    pub(super) rows: Vec<Entry>,
    pub(super) prisoners: Vec<Entry>,
    /// The entries among the rows, or next to them, that are unlike them.
    pub(super) strays: Vec<Entry>,
}

/// The entries of the commonest pattern, if there are about as many as squares.
pub(super) fn find(mut entries: Vec<Entry>, names: &Names) -> Result<Option<Table>> {
    let size = names.all.len();
    let is_sum = |it: &Entry| is_total(&it.words.join(" ")) && names.squares(&it.words).is_empty();
    if entries.iter().filter(|it| is_sum(it)).count() <= size / 2 {
        entries.retain(|it| it.figures.is_empty() || !is_sum(it));
    }
    drop_patchy_columns(&mut entries);
    let (width, _) = commonest(&entries, |it| Some(it.figures.len()).filter(|&it| it > 0));
    for entry in entries.iter_mut().filter(|it| it.figures.len() == width + 1) {
        take_number_into_name(entry, names);
    }
    // Whether there are words before the figures, among them and after them.
    let pattern = |it: &Entry| {
        let [first, last] = [it.figures.first()?, it.figures.last()?].map(|it| it.words_before);
        (it.figures.len() == width).then_some([first > 0, last > first, it.words.len() > last])
    };
    let (usual, count) = commonest(&entries, pattern);
    // Squares without a name make lines of another pattern, but those have an index.
    let may_vary = width > 1 && count < size;
    let has_index = |it: &Entry| may_vary && it.figures.iter().any(|it| is_small(it, size));
    let is_member = |it| pattern(it).is_some_and(|own| own == usual || has_index(it));
    let members = Vec::from_iter((0..entries.len()).filter(|&at| is_member(&entries[at])));
    // A title, or the top few printed again, may be of the same pattern.
    let mut runs = members.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= size);
    let members = runs.next().unwrap_or(&members);
    if let Some(other) = runs.next() {
        return entries[other[0]].fault("a second table starts here. Keep one of the two");
    }
    let fits = (size.div_ceil(2).max(2)..=2 * size + MAX_EXTRA_ROWS).contains(&members.len());
    Ok(fits.then(|| table(&entries, members, names)).filter(|table| !table.rows.is_empty()))
}

fn table(entries: &[Entry], members: &[usize], names: &Names) -> Table {
    let (first, last) = (members[0], members[members.len() - 1]);
    // pandas puts the title of its index on a line of its own.
    let above = entries[first.saturating_sub(2)..first].iter().map(|it| it.cells.clone());
    let titles = above.filter(|it| it.len() <= entries[first].cells.len()).max_by_key(Vec::len);
    let mut table = Table { titles: titles.unwrap_or_default(), ..Table::default() };
    let mut has_jail = entries[first..=last].iter().any(|it| has(&it.words, "visiting visit"));
    for (at, entry) in (0..last + MAX_EXTRA_ROWS).zip(entries).skip(first.saturating_sub(1)) {
        let says = |list| has(&entry.words, list);
        let is_member = members.binary_search(&at).is_ok();
        let is_jail = says("jail injail prison gaol jailed prisoners imprisoned")
            && !says("go goto to visiting visit")
            && (at >= first && !entry.figures.is_empty() && names.jail.is_some());
        let is_extra = !is_member || members.len() > names.all.len();
        let is_apart = is_extra && says("in injail jailed prisoners imprisoned");
        if is_jail && (has_jail || is_apart) && entry.words.len() <= 5 {
            table.prisoners.push(entry.clone());
        } else if is_member {
            has_jail |= is_jail;
            table.rows.push(entry.clone());
        } else if at <= last + 1 {
            table.strays.push(entry.clone());
        }
    }
    table
}

/// The commonest key among the entries that have one, and how many have it.
fn commonest<K: Ord + Default>(entries: &[Entry], key: impl Fn(&Entry) -> Option<K>) -> (K, usize) {
    let mut counts = BTreeMap::new();
    entries.iter().filter_map(key).for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_iter().rev().max_by_key(|it| it.1).unwrap_or_default()
}

/// Under a header with a title for counts, other columns may have gaps and cells such as `#DIV/0!`.
fn drop_patchy_columns(entries: &mut [Entry]) {
    let titled = |it: &Entry| it.cells.iter().position(|cell| is_title_of_counts(&cell.text));
    let header = entries.iter().position(|it| it.figures.is_empty() && titled(it).is_some());
    let [header, below @ ..] = &mut entries[header.unwrap_or(0)..] else { return };
    let (width, Some(counts)) = (header.cells.len(), titled(header)) else { return };
    let has_number = |it: &Entry, at: usize| at < it.cells.len() && is_number(&it.cells[at].text);
    let is_row = |it: &&mut Entry| has_number(it, counts) && it.cells.len() <= width;
    let rows = Vec::from_iter(below.iter_mut().filter(is_row));
    let is_full = Vec::from_iter((0..width).map(|at| rows.iter().all(|row| has_number(row, at))));
    for Entry { figures, cells, .. } in rows {
        let is_patchy = |at: usize| at > 0 && !is_full[at] && is_number(&cells[at].text);
        figures.retain(|figure| !is_patchy(figure.column));
    }
}

pub(super) fn is_title_of_counts(title: &str) -> bool {
    has(&words(title), COUNTS) && !is_of_theory(title)
}

pub(super) fn is_of_theory(title: &str) -> bool {
    has(&words(title), "expected expect theory theoretical predicted exact ideal")
}

/// For a line with one figure too many: `Route 66` and `Chance 2` are names.
fn take_number_into_name(entry: &mut Entry, names: &Names) {
    let is_of_name = |at: usize| {
        let (figure, end) = (&entry.figures[at], entry.figures[at].words_before);
        let start = at.checked_sub(1).map_or(0, |before| entry.figures[before].words_before);
        let label = [&entry.words[start..end], &words(&figure.cell.text)].concat();
        // On a board with other names, it is a digit after a word.
        let is_digit = figure.cell.text.len() == 1 && at + 1 < entry.figures.len();
        start < end && (is_digit || !names.exact(&label).is_empty())
    };
    if let Some(at) = (0..entry.figures.len()).rfind(|&at| is_of_name(at)) {
        let figure = entry.figures.remove(at);
        entry.words.insert(figure.words_before, figure.cell.text);
        entry.figures[at..].iter_mut().for_each(|later| later.words_before += 1);
    }
}
