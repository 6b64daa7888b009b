//! Works out which square each row of a table is about: by its index, its name or its place.

use std::cmp::Reverse;

use super::entries::Entry;
use super::figures::{Column, Columns};
use super::names::Names;
use super::tables::MAX_EXTRA_ROWS;
use crate::error::{Error, Result};
use crate::text::{listed, quoted};

/// Each row's square, which may lie past the board's end, and what the file calls square 0.
type Order = (Vec<usize>, usize);

pub(super) fn of(rows: &[Entry], [figures, numberings]: &Columns, names: &Names) -> Result<Order> {
    let (size, labels) = (names.all.len(), labels(rows, names));
    let named: Vec<Vec<usize>> = labels.iter().map(|label| names.squares(label)).collect();
    let known = named.iter().filter(|squares| !squares.is_empty()).count();
    let is_sorted = |it: &Column| it.values().is_sorted() != it.values().rev().is_sorted();
    let is_ranked = size > 8 && is_sorted(&figures[0]);
    // Each way to number the rows. Beside sorted figures, sorted numbers are only their ranks.
    let mut orders: Vec<Order> = Vec::new();
    for column in numberings.iter().filter(|column| !(is_ranked && is_sorted(column))) {
        let has = |number: usize| column.values().any(|value| value == number as f64);
        let first = usize::from(!has(0) && has(size));
        orders.push((column.values().map(|value| value as usize - first).collect(), first));
    }
    if orders.is_empty() && !is_ranked && (size..=size + MAX_EXTRA_ROWS).contains(&rows.len()) {
        orders.push(((0..rows.len()).collect(), 0));
    }
    let agreeing = |all: &[usize]| all.iter().zip(&named).filter(|it| it.1.contains(it.0)).count();
    orders.sort_by_key(|it| (Reverse(agreeing(&it.0)), it.0.is_sorted(), it.1));
    let best = orders.into_iter().next();
    let unknown = labels.iter().zip(&named).filter(|it| it.1.is_empty());
    let unknown = unknown.map(|(label, _)| quoted(&label.join(" ")));
    let cause = match best.filter(|it| known < 2 || 10 * agreeing(&it.0) >= 7 * known) {
        Some(order) => return Ok(order),
        None if known == rows.len() => return Ok((by_name(rows, &named)?, 0)),
        None if known > 0 => format!("the board has no square called {}", listed(unknown)),
        None if is_ranked => "the figures are sorted by size and name no squares".to_owned(),
        None => format!("there are {} figures without an index, for {size} squares", rows.len()),
    };
    Err(Error::input(cause + ". Print each square's index too, or use rules that fit"))
}

/// Each row's words, without those that nearly all rows have, as in "was visited".
fn labels(rows: &[Entry], names: &Names) -> Vec<Vec<String>> {
    let count = |word| rows.iter().filter(|row| row.words.contains(word)).count();
    let words = rows[rows.len() / 2].words.iter().take(50);
    let common = Vec::from_iter(words.filter(|word| 10 * count(word) > 9 * rows.len()));
    let label = |row: &Entry| match names.exact(&row.words)[..] {
        [] => row.words.iter().filter(|word| !common.contains(word)).cloned().collect(),
        _ => row.words.clone(),
    };
    rows.iter().map(label).collect()
}

/// A label that fits several squares gets the first that is left, if the rows are in board order.
fn by_name(rows: &[Entry], named: &[Vec<usize>]) -> Result<Vec<usize>> {
    let certain = Vec::from_iter(named.iter().filter(|all| all.len() == 1).map(|all| all[0]));
    let open = |all: &[usize]| all.iter().filter(|it| !certain.contains(it)).count();
    let mut squares: Vec<usize> = Vec::new();
    for all in named {
        let free = all.iter().find(|at| !certain.contains(at) && !squares.contains(at));
        squares.push(*free.unwrap_or(&all[0]));
    }
    let is_settled = |all: &[_]| squares.is_sorted() && all.iter().all(|it| squares.contains(it));
    let doubtful = rows.iter().zip(named).find(|it| open(it.1) > 1 && !is_settled(it.1));
    let Some((row, all)) = doubtful else { return Ok(squares) };
    row.fault(format!("squares {} share this name. Print each square's index too", listed(all)))
}
