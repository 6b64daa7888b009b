//! Finds the lines of a simulator's output that form its table.

use std::collections::BTreeMap;

use super::entries::{Entry, Misreading, faulty};
use super::names::Names;
use super::squares::MAX_EXTRA_ROWS;
use crate::rules::Rules;
use crate::sheet::has;

/// The entries that form the table, and those near it.
pub(super) struct Table {
    pub(super) rows: Vec<Entry>,
    pub(super) prisoners: Vec<Entry>,
    /// Those among the rows, or next to them, that are unlike them.
    pub(super) strays: Vec<Entry>,
}

/// The sets of entries that might be the table: the commonest of one pattern, or of one length.
pub(super) fn of(
    rules: &Rules,
    entries: &[Entry],
    names: &Names,
) -> Result<Vec<Table>, Misreading> {
    let size = rules.size();
    let is_total =
        |it: &Entry| has(&it.words, "total totals sum") && names.squares(&it.words).is_empty();
    let totals = entries.iter().filter(|it| is_total(it)).count();
    let mut entries: Vec<Entry> =
        entries.iter().filter(|it| totals > size / 2 || !is_total(it)).cloned().collect();
    let Some(width) =
        commonest(&entries, |it| it.figures.len()).first().map(|&at| entries[at].figures.len())
    else {
        return Ok(Vec::new());
    };
    for entry in entries.iter_mut().filter(|it| it.figures.len() == width + 1) {
        take_number_into_name(entry, names);
    }
    let pattern = |it: &Entry| -> Vec<bool> {
        let before = [0].into_iter().chain(it.figures.iter().map(|figure| figure.words_before));
        let after = it.figures.iter().map(|figure| figure.words_before).chain([it.words.len()]);
        before.zip(after).map(|(from, to)| to > from).collect()
    };
    let mut tables = Vec::new();
    for mut members in [commonest(&entries, pattern), commonest(&entries, |it| it.figures.len())] {
        // A title, or the top few printed again, may be of the same pattern.
        let runs: Vec<&[usize]> =
            members.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= size).collect();
        match runs[..] {
            [] => {}
            [run] => members = run.to_vec(),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|run| entries[run[0]].line);
                return faulty(format!(
                    "one table starts on line {first} and another on line {second}. Keep one of them"
                ));
            }
        }
        if (size.div_ceil(2).max(2)..=2 * size + MAX_EXTRA_ROWS).contains(&members.len()) {
            tables.push(table(rules, &entries, &members));
        }
    }
    // Squares without a name make lines of another pattern, so the fuller table comes first.
    tables.sort_by_key(|table| table.rows.len() < size && !table.strays.is_empty());
    tables.retain(|table| !table.rows.is_empty());
    Ok(tables)
}

fn table(rules: &Rules, entries: &[Entry], members: &[usize]) -> Table {
    let (first, last) = (members[0], members[members.len() - 1]);
    let mut table = Table { rows: Vec::new(), prisoners: Vec::new(), strays: Vec::new() };
    let is_of_jail = |it: &Entry| {
        has(&it.words, "jail injail prison gaol jailed prisoners imprisoned")
            && !has(&it.words, "go goto to visiting visit")
    };
    let mut has_jail = entries[first..=last].iter().any(|it| has(&it.words, "visiting visit"));
    for (at, entry) in
        entries.iter().enumerate().take(last + MAX_EXTRA_ROWS).skip(first.saturating_sub(1))
    {
        let is_member = members.binary_search(&at).is_ok();
        let is_jail = is_of_jail(entry)
            && at >= first
            && !entry.figures.is_empty()
            && rules.jail().square.is_some();
        let is_apart = has(&entry.words, "in injail jailed prisoners imprisoned")
            && (!is_member || members.len() > rules.size());
        if is_jail && (has_jail || is_apart) && entry.words.len() <= 5 {
            table.prisoners.push(entry.clone());
        } else if is_member {
            has_jail |= is_jail;
            table.rows.push(entry.clone());
        } else if at <= last + 1
            && (entry.unreadable.is_some()
                || (first..last).contains(&at)
                || !entry.figures.is_empty())
        {
            table.strays.push(entry.clone());
        }
    }
    table
}

/// The places of the entries with figures that have the commonest key.
fn commonest<Key: Ord>(entries: &[Entry], key: impl Fn(&Entry) -> Key) -> Vec<usize> {
    let mut alike: BTreeMap<Key, Vec<usize>> = BTreeMap::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.figures.is_empty()) {
        alike.entry(key(entry)).or_default().push(at);
    }
    alike.into_values().rev().max_by_key(Vec::len).unwrap_or_default()
}

/// For a line with one figure too many: `Route 66` and `Chance 2` are names.
fn take_number_into_name(entry: &mut Entry, names: &Names) {
    let is_of_name = |&at: &usize| {
        let end = entry.figures[at].words_before;
        let with_number =
            |start: usize| [&entry.words[start..end], &[entry.figures[at].text.clone()]].concat();
        (end.saturating_sub(5)..end).any(|start| !names.exact(&with_number(start)).is_empty())
    };
    // On a board with other names, it is the number that follows a word and is not the last.
    let follows_a_word = |&at: &usize| {
        entry.figures[at].words_before
            > at.checked_sub(1).map_or(0, |before| entry.figures[before].words_before)
    };
    let places = 0..entry.figures.len();
    let guess = places
        .clone()
        .rev()
        .skip(1)
        .filter(|&at| entry.figures[at].text.len() == 1)
        .find(follows_a_word);
    if let Some(at) = places.into_iter().find(is_of_name).or(guess) {
        let figure = entry.figures.remove(at);
        entry.words.insert(figure.words_before, figure.text);
        entry.figures[at..].iter_mut().for_each(|later| later.words_before += 1);
    }
}
