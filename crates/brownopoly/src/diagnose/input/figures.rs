//! Picks the column of a table that has the counts or the shares.

use std::collections::BTreeSet;

use super::entries::{Entry, Misreading, faulty};
use crate::error::{Error, Hint};
use crate::sheet::{Notation, Number, has, words};
use crate::text::{choices, quoted};

pub(super) const COUNT_WORDS: &str = "count counts hits visits landings landed times frequency";

const THEORY_WORDS: &str = "expected expect theory theoretical predicted exact ideal";

pub(super) fn is_title_of_counts(title: &str) -> bool {
    has(&words(title), COUNT_WORDS) && !has(&words(title), THEORY_WORDS)
}

pub(super) struct Column {
    /// What the header calls it, or else its number from 1.
    pub(super) title: String,
    pub(super) number: usize,
    /// Its place among the figures of a row, from the right.
    pub(super) from_right: usize,
    pub(super) notation: Notation,
    pub(super) numbers: Vec<Number>,
}

impl Column {
    /// `titles` are the header's, which may lack the first ones.
    pub(super) fn read(
        rows: &[Entry],
        at: usize,
        titles: &[String],
        mut notation: Notation,
    ) -> Result<Self, Misreading> {
        let first = &rows[0];
        let cell = first.figures[at].cell;
        let title =
            titles.iter().rev().nth(first.cells.len() - 1 - cell).filter(|title| !title.is_empty());
        // Two figures in one cell could not be told apart by its number.
        let shares_a_cell = first.figures.windows(2).any(|pair| pair[0].cell == pair[1].cell);
        let number = 1 + if shares_a_cell { at } else { cell };
        let title = title.filter(|_| !shares_a_cell).cloned().unwrap_or(number.to_string());
        rows.iter().for_each(|row| notation.observe(&row.figures[at].text));
        let read = |notation: Notation| {
            let number = |row: &Entry| {
                notation
                    .number(&row.figures[at].text)
                    .or_else(|cause| faulty(format!("line {}: {cause}", row.line)))
            };
            Ok(Self {
                title: title.clone(),
                number: 0,
                from_right: first.figures.len() - 1 - at,
                notation,
                numbers: rows.iter().map(number).collect::<Result<_, _>>()?,
            })
        };
        // `3.519` may be a count or a percentage. A number such as 865 or 0.865 would have shown which.
        let as_decimals = read(notation.in_doubt(false))?;
        let has_small_count = as_decimals.numbers.iter().any(|it| it.step >= 1.0 && it.value > 0.0);
        let are_shares =
            as_decimals.is_of_shares() && !has_small_count && !has(&words(&title), COUNT_WORDS);
        Ok(Self { number, ..if are_shares { as_decimals } else { read(notation.in_doubt(true))? } })
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> + Clone {
        self.numbers.iter().map(|number| number.value)
    }

    fn is_whole(&self) -> bool {
        self.numbers.iter().all(|number| number.value.fract() == 0.0 && !number.is_percent)
    }

    pub(super) fn is_of_counts(&self) -> bool {
        self.is_whole() && self.values().sum::<f64>() != 1.0
    }

    fn is_of_shares(&self) -> bool {
        [1.0, 100.0].iter().any(|whole| (0.7..1.5).contains(&(self.values().sum::<f64>() / whole)))
    }

    /// Whether it holds indices or ranks, perhaps with a mistake that will be reported.
    pub(super) fn is_numbering(&self, size: usize) -> bool {
        let fitting = self.values().filter(|value| (0.0..=size as f64 + 3.0).contains(value));
        let distinct = fitting.map(|value| value as usize).collect::<BTreeSet<_>>().len();
        let wanted = self.numbers.len().min(size);
        self.is_whole()
            && self.values().all(|value| value >= 0.0)
            && distinct >= wanted - wanted / 20
    }

    /// Whether it is `other` on another scale, but for its own rounding.
    fn repeats(&self, other: &Self) -> bool {
        let scale = self.values().sum::<f64>() / other.values().sum::<f64>();
        let is_near = |(own, other): (&Number, f64)| {
            (own.value - scale * other).abs() <= 2.0 * own.step + 1e-4 * own.value
        };
        self.numbers.iter().zip(other.values()).all(is_near)
    }
}

/// The one column of figures. Counts say more than the same figures as shares, so they win.
pub(super) fn chosen(
    mut columns: Vec<Column>,
    rows: &[Entry],
    notes: &mut Vec<String>,
) -> Result<Column, Misreading> {
    let is_a_choice = columns.len() > 1;
    let is_observed = |column: &Column| !has(&words(&column.title), THEORY_WORDS);
    if columns.iter().any(is_observed) {
        columns.retain(is_observed);
    }
    if columns.iter().any(|it| it.is_of_counts() || it.is_of_shares()) {
        columns.retain(|it| it.is_of_counts() || it.is_of_shares());
    }
    let titled = |column: &Column| column.is_of_counts() && is_title_of_counts(&column.title);
    if columns.iter().filter(|column| titled(column)).count() == 1 {
        columns.retain(titled);
    }
    let fineness = |it: &Column| {
        it.numbers.iter().map(|n| n.step).fold(1.0, f64::min) / it.values().sum::<f64>()
    };
    columns.sort_by(|a, b| {
        b.is_of_counts().cmp(&a.is_of_counts()).then(fineness(a).total_cmp(&fineness(b)))
    });
    let counts = columns.iter().filter(|it| it.is_of_counts()).count();
    let mut shares = columns[1..].iter().filter(|it| !it.is_of_counts());
    let is_confirmed = if counts == 1 {
        shares.any(|it| it.repeats(&columns[0]))
    } else {
        shares.all(|it| it.repeats(&columns[0]))
    };
    if columns.len() == 1 || (counts <= 1 && is_confirmed) {
        notes.extend(is_a_choice.then(|| {
            format!("The figures are read from the column {}.", quoted(&columns[0].title))
        }));
        return Ok(columns.swap_remove(0));
    }
    columns.sort_by_key(|column| column.number);
    let likeliest = columns.iter().find(|it| it.is_of_counts()).unwrap_or(&columns[0]);
    let hint = Hint::Add(vec![("column", likeliest.title.clone())]);
    let mut message = format!(
        "several columns could be the figures: {}",
        choices(columns.iter().map(|it| quoted(&it.title)))
    );
    if rows.iter().all(|row| row.figures.last().is_some_and(|last| last.text.len() == 3)) {
        message += ". If the numbers have thousands separators, quote them or leave those out";
    }
    Err(Misreading::Faulty(Error::input(message).with_hint(hint)))
}
