//! Works out which square each row of a table is about: by its index, its name or its place.

use super::entries::{Entry, Misreading, faulty};
use super::figures::Column;
use super::names::Names;
use crate::error::Error;
use crate::text::{counted, listed, quoted};

/// Rows past the last square that may be states of jail, or a total.
pub(super) const MAX_EXTRA_ROWS: usize = 4;

pub(super) struct Placing<'a> {
    pub(super) rows: &'a [Entry],
    pub(super) figures: &'a Column,
    pub(super) numberings: &'a [Column],
    pub(super) names: &'a Names,
    /// Whether a row for prisoners has been set aside, which leaves a gap in the numbers.
    pub(super) has_gap: bool,
    /// The shares that the rules give.
    pub(super) expected: &'a [f64],
}

impl Placing<'_> {
    /// Each row's square, which may lie past the board's end.
    pub(super) fn squares(&self, notes: &mut Vec<String>) -> Result<Vec<usize>, Misreading> {
        let size = self.expected.len();
        let labels = self.labels();
        let named: Vec<Vec<usize>> = labels.iter().map(|label| self.names.squares(label)).collect();
        let known = named.iter().filter(|squares| !squares.is_empty()).count();
        let agreeing = |squares: &[usize]| {
            squares.iter().zip(&named).filter(|(at, all)| all.contains(at)).count()
        };
        let values: Vec<f64> = self.figures.values().collect();
        let is_ranked = size > 8 && (values.is_sorted() != values.iter().rev().is_sorted());

        // Each way to number the rows, likeliest first, with what it calls square 0.
        let mut orders: Vec<(Vec<usize>, usize)> = Vec::new();
        for column in self.numberings {
            let numbers: Vec<usize> = column.values().map(|value| value as usize).collect();
            let first = usize::from(!numbers.contains(&0) && numbers.contains(&size));
            if !(is_ranked && (numbers.is_sorted() || numbers.iter().rev().is_sorted())) {
                orders.push((numbers.iter().map(|number| number - first).collect(), first));
            }
        }
        orders.sort_by_key(|(squares, first)| (squares.is_sorted(), *first));
        let is_in_order = !is_ranked && (size..=size + MAX_EXTRA_ROWS).contains(&self.rows.len());
        match orders.first_mut() {
            Some((squares, _))
                if self.has_gap
                    && self.rows.len() == size
                    && squares.is_sorted_by(|a, b| a < b) =>
            {
                *squares = (0..size).collect()
            }
            None if is_in_order => orders.push(((0..self.rows.len()).collect(), 0)),
            _ => {}
        }
        let best = orders.iter().rev().max_by_key(|(squares, _)| agreeing(squares));
        if let Some((squares, first)) =
            best.filter(|(squares, _)| known < 2 || 10 * agreeing(squares) >= 7 * known)
        {
            if *first == 1 {
                notes.push(
                    "The file numbers the squares from 1, so its square 1 is taken as square 0."
                        .to_owned(),
                );
            }
            return Ok(squares.clone());
        }
        if known == self.rows.len() {
            return self.by_name(named);
        }
        if labels.iter().filter(|label| !label.is_empty()).count() * 2 > self.rows.len()
            && known > 0
        {
            let unknown = labels.iter().zip(&named).filter(|(_, squares)| squares.is_empty());
            let unknown = listed(unknown.map(|(label, _)| quoted(&label.join(" "))));
            return faulty(format!(
                "the board has no square called {unknown}. Print each square's index too, or use rules with these names"
            ));
        }
        if is_ranked {
            return faulty(
                "the figures are sorted by size and name no squares. Print each square's index too",
            );
        }
        let found = counted(self.rows.len() as u64, "figure");
        Err(Misreading::NoTable(Error::input(format!(
            "there are {found} without an index, and the board has {size} squares"
        ))))
    }

    /// Each row's words, without those that nearly all rows have, as in "was visited".
    fn labels(&self) -> Vec<Vec<String>> {
        let is_common = |word: &&String| {
            10 * self.rows.iter().filter(|row| row.words.contains(word)).count()
                > 9 * self.rows.len()
        };
        let common: Vec<&String> =
            self.rows[self.rows.len() / 2].words.iter().take(50).filter(is_common).collect();
        let label = |row: &Entry| match self.names.exact(&row.words)[..] {
            [] => row.words.iter().filter(|word| !common.contains(word)).cloned().collect(),
            _ => row.words.clone(),
        };
        self.rows.iter().map(label).collect()
    }

    /// A label that fits several squares gets the first that is left, if the rows are in board order.
    fn by_name(&self, mut named: Vec<Vec<usize>>) -> Result<Vec<usize>, Misreading> {
        let certain: Vec<usize> =
            named.iter().filter(|all| all.len() == 1).map(|all| all[0]).collect();
        for all in named.iter_mut().filter(|all| all.iter().any(|at| !certain.contains(at))) {
            all.retain(|at| !certain.contains(at));
        }
        let mut squares: Vec<usize> = Vec::new();
        for all in &named {
            squares.push(*all.iter().find(|at| !squares.contains(at)).unwrap_or(&all[0]));
        }
        let is_whole = |all: &Vec<usize>| all.iter().all(|at| squares.contains(at));
        match named.iter().position(|all| all.len() > 1 && !(squares.is_sorted() && is_whole(all)))
        {
            Some(row) => faulty(format!(
                "line {}: squares {} share this name. Print a figure for each, with its index",
                self.rows[row].line,
                listed(&named[row])
            )),
            None => Ok(squares),
        }
    }
}
