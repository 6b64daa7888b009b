//! The ways in which a simulator's output may give one entry for each square.

use std::collections::BTreeSet;

use super::entries::{Entry, Figure, is_small};
use crate::sheet::{Cell, Row, Sheet, is_number};

/// The entries of each reading, likeliest first.
pub(super) fn all(sheet: &Sheet, size: usize) -> [Vec<Entry>; 4] {
    let splits = |&delimiter: &u8| {
        let has_figures = |row: &Row| row.filled().any(|it| it.text.contains(char::is_numeric));
        let rows = Vec::from_iter(sheet.rows(0, delimiter).filter(has_figures));
        let cuts: usize = rows.iter().map(|row| row.cells.len() - 1).sum();
        2 * cuts >= size && (delimiter != b',' || !has_commas_in_numbers(&rows, size))
    };
    let delimiter = sheet.delimiters().iter().copied().find(splits).unwrap_or(b'\t');
    let mut rows: Vec<Row> = sheet.rows(0, delimiter).collect();
    // R starts each line of a vector with the place of its first figure, as in `[13]`.
    if rows.iter().any(|row| row.cells[0].text == "[1]" && row.cells.len() > 4) {
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.text.starts_with('[')));
    }
    let lines = Vec::from_iter(rows.iter().map(|row| Entry::new(row.line, row.used().to_vec())));
    let (sideways, wrapped) = (sideways(&lines, size), wrapped(&lines, size));
    [bracketed(&sheet.text, size), lines, sideways, wrapped]
}

/// Whether lines are like `Go 3,09` or `1,234,567`, and do not start or end with an index.
fn has_commas_in_numbers(rows: &[Row], size: usize) -> bool {
    let is_cut = |row: &&Row| {
        let line = Vec::from_iter(row.used().iter().map(|cell| cell.text.as_str())).join(",");
        line.split([' ', ':', '=', '(', ')']).any(|word| word.contains(',') && is_number(word))
    };
    let has_indices = |at: usize| {
        let ends = rows.iter().filter_map(|row| row.cells.get(at)?.text.rsplit(' ').next());
        let indices = ends.flat_map(str::parse).filter(|&index: &usize| index <= size);
        4 * BTreeSet::from_iter(indices).len() >= 3 * size
    };
    2 * rows.iter().filter(is_cut).count() >= size.max(2) && !has_indices(0) && !has_indices(1)
}

/// The items of the longest lists in brackets, as most languages print them, side by side.
fn bracketed(text: &str, size: usize) -> Vec<Entry> {
    // For each open bracket, where its items start and on which line.
    let (mut open, mut lists, mut line) = (Vec::new(), Vec::new(), 1);
    for (at, c) in text.char_indices() {
        match (c, open.last_mut()) {
            ('\n', _) => line += 1,
            ('[' | '{' | '(', _) => open.push(vec![(at + 1, line)]),
            (',' | ']' | '}' | ')', Some(starts)) => starts.push((at + 1, line)),
            _ => {}
        }
        let Some(starts) = open.pop_if(|_| "]})".contains(c)).filter(|it| it.len() > size / 2 + 1)
        else {
            continue;
        };
        let items = starts.windows(2).map(|it| (it[1].1, text[it[0].0..it[1].0 - 1].trim()));
        lists.push(Vec::from_iter(items.filter(|item| !item.1.is_empty())));
    }
    let most = lists.iter().map(Vec::len).max().unwrap_or(0);
    lists.retain(|list| list.len() == most);
    // A list of pairs is a whole table, and any list before it is about other things.
    let is_of_pairs = lists.last().is_some_and(|it| it.iter().all(|item| item.1.starts_with('(')));
    let lists = &lists[lists.len().saturating_sub(if is_of_pairs { 1 } else { 8 })..];
    // Within a list a comma is never part of a number.
    let cells = |at: usize| lists.iter().map(move |it| Cell::of_text(&it[at].1.replace(',', ";")));
    (0..most).map(|at| Entry::new(lists[0][at].0, cells(at).collect())).collect()
}

/// A table with a column for each square, whole or, as R prints it, in pairs of lines.
fn sideways(lines: &[Entry], size: usize) -> Vec<Entry> {
    let lines = &lines[lines.iter().position(|it| it.cells.len() > 4).unwrap_or(lines.len())..];
    let height = lines.iter().take_while(|line| line.cells.len() >= size).count();
    let is_block = |block: &&[Entry]| {
        let has_labels = height > 0 || block[0].figures.iter().all(|it| is_small(it, size));
        has_labels && block.iter().all(|line| line.cells.len() == block[0].cells.len())
    };
    let blocks = lines.chunks_exact(if height > 0 { height } else { 2 }).take_while(is_block);
    let columns = blocks.flat_map(|block| (0..block[0].cells.len()).map(move |at| (block, at)));
    let cells = |block: &[Entry], at: usize| block.iter().map(|it| it.cells[at].clone()).collect();
    columns.map(|(block, at)| Entry::new(block[0].line, cells(block, at))).collect()
}

/// Several squares to a line: plain figures, as NumPy prints them, or each after its index.
fn wrapped(lines: &[Entry], size: usize) -> Vec<Entry> {
    let is_wide = |it: &Entry| it.figures.len() > 2 && 4 * it.words.len() < it.figures.len() + 4;
    let opens = |line: &Entry| line.cells.first().is_some_and(|cell| cell.text.starts_with('['));
    let is_more = |it: &&Entry| it.unreadable.is_none() && (it.words.is_empty() || is_wide(it));
    let lines = lines.iter().skip_while(|it| !is_wide(it) && !opens(it)).take_while(is_more);
    let all = Vec::from_iter(lines.flat_map(|line| line.figures.iter().map(|it| (line.line, it))));
    // With so many small numbers these are indices, or else the lines of a table that is cut short.
    let small = all.iter().filter(|it| is_small(it.1, size)).count();
    let width = if 5 * small > all.len().max(20) { 2 } else { 1 };
    let cells = |part: &[(_, &Figure)]| part.iter().map(|it| it.1.cell.clone()).collect();
    all.chunks(width).map(|part| Entry::new(part[0].0, cells(part))).collect()
}
