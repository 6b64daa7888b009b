//! Picks the column of a table that has the counts or the shares.

use std::collections::BTreeSet;

use super::entries::Entry;
use super::tables::{Table, is_of_theory, is_title_of_counts};
use crate::error::{Error, Hint, Result};
use crate::sheet::{Notation, Number};
use crate::text::{choices, folded, quoted};

pub(super) struct Column {
    /// What the header calls it, and its number from 1, which stands in for a title.
    pub(super) titles: [String; 2],
    pub(super) numbers: Vec<Number>,
    /// The figures of the rows for prisoners.
    pub(super) prisoners: Vec<Number>,
    pub(super) sum: f64,
}

impl Column {
    fn read(Table { rows, titles, prisoners, .. }: &Table, at: usize) -> Result<Self> {
        let Entry { figures, cells, .. } = &rows[0];
        // Two figures in one cell could not be told apart by its title or its number.
        let has_own_cell = figures.windows(2).all(|pair| pair[0].column != pair[1].column);
        let number = (1 + if has_own_cell { figures[at].column } else { at }).to_string();
        // A header may lack its first titles, and a row for prisoners its index.
        let title = titles.iter().rev().nth(cells.len() - 1 - figures[at].column);
        let title = title.map(|it| &it.text).filter(|it| has_own_cell && !it.is_empty());
        let from_right = figures.len() - 1 - at;
        let prisoners = prisoners.iter().filter_map(|row| row.figures.iter().rev().nth(from_right));
        let mut notation = Notation::default();
        rows.iter().for_each(|row| notation.observe(&row.figures[at].cell));
        let read = |notation: Notation| {
            let read = |it: &Entry| notation.number(&it.figures[at].cell).or_else(|e| it.fault(e));
            let numbers: Vec<Number> = rows.iter().map(read).collect::<Result<_>>()?;
            let prisoners = prisoners.clone().flat_map(|it| notation.number(&it.cell));
            let titles = [title.unwrap_or(&number).clone(), number.clone()];
            let sum = numbers.iter().map(|number| number.value).sum();
            Ok(Self { titles, numbers, prisoners: prisoners.collect(), sum })
        };
        // `3.519` may be a count or a percentage. A number such as 865 or 0.865 would show which.
        let shares = read(notation.in_doubt(false))?;
        let has_count = shares.numbers.iter().any(|it| it.step >= 1.0 && it.value > 0.0);
        let is_sure = shares.is_of_shares() && !is_title_of_counts(&shares.titles[0]);
        if is_sure && !has_count { Ok(shares) } else { read(notation.in_doubt(true)) }
    }

    pub(super) fn values(&self) -> impl DoubleEndedIterator<Item = f64> + Clone {
        self.numbers.iter().map(|number| number.value)
    }

    pub(super) fn is_of_counts(&self) -> bool {
        self.sum != 1.0 && self.numbers.iter().all(|it| it.value.fract() == 0.0 && !it.is_percent)
    }

    fn is_of_shares(&self) -> bool {
        (0.7..1.5).contains(&self.sum) || (70.0..150.0).contains(&self.sum)
    }

    /// Whether it holds indices or ranks, perhaps with a mistake that will be reported.
    fn is_numbering(&self, size: usize) -> bool {
        let fitting = self.values().filter(|&it| it <= size as f64 + 3.0).map(|it| it as usize);
        let wanted = self.numbers.len().min(size);
        let is_whole = self.values().all(|value| value >= 0.0 && value.fract() == 0.0);
        is_whole && BTreeSet::from_iter(fitting).len() >= wanted - wanted / 20
    }

    /// Whether it is `other` on another scale, but for its own rounding.
    fn repeats(&self, other: &Self) -> bool {
        let mut pairs = self.numbers.iter().zip(other.values().map(|it| it * self.sum / other.sum));
        pairs.all(|(own, other)| (own.value - other).abs() <= 2.0 * own.step + 1e-4 * own.value)
    }
}

/// The columns that may be the figures, the best first, and the columns that number the rows.
pub(super) type Columns = [Vec<Column>; 2];

pub(super) fn of(table: &Table, wanted: Option<&str>, size: usize) -> Result<Columns> {
    let all = (0..table.rows[0].figures.len()).map(|at| Column::read(table, at));
    let all = all.collect::<Result<Vec<_>>>()?;
    let titles = |all: &[Column]| choices(all.iter().map(|column| quoted(&column.titles[0])));
    let is_wanted = |it: &Column| it.titles.iter().any(|it| Some(folded(it)) == wanted.map(folded));
    if let Some(wanted) = wanted.filter(|_| !all.iter().any(is_wanted)).map(quoted) {
        let all = titles(&all);
        return Err(Error::input(format!("there is no column {wanted} of figures. Choose {all}")));
    }
    let is_index = |it: &Column| it.is_numbering(size) && !is_wanted(it);
    let (mut numberings, mut columns): (Vec<_>, Vec<_>) = all.into_iter().partition(is_index);
    if columns.is_empty() && numberings.len() == 1 && size > 8 && table.rows[0].words.is_empty() {
        return Err(Error::input("the squares are numbered, but they have no figures"));
    }
    columns.extend(numberings.pop_if(|_| columns.is_empty()));
    let is_titled = |it: &Column| it.is_of_counts() && is_title_of_counts(&it.titles[0]);
    let is_sound = |it: &Column| it.is_of_counts() || it.is_of_shares();
    let is_observed = |it: &Column| !is_of_theory(&it.titles[0]);
    let rank = |it: &Column| (is_wanted(it), is_observed(it), is_sound(it), is_titled(it));
    let best = columns.iter().map(rank).max();
    let mut rivals = Vec::from_iter(columns.extract_if(.., |it| Some(rank(it)) == best));
    // Counts say more than the same figures as shares, and so does a finer share.
    let fineness = |it: &Column| it.numbers.iter().map(|it| it.step).fold(1.0, f64::min) / it.sum;
    let order = |it: &Column| if it.is_of_counts() { -1.0 } else { fineness(it) };
    rivals.sort_by(|a, b| order(a).total_cmp(&order(b)));
    if rivals[1..].iter().any(|it| it.is_of_counts() || !it.repeats(&rivals[0])) {
        let message = format!("several columns could be the figures: {}", titles(&rivals));
        let is_cut = |row: &Entry| row.figures.last().is_some_and(|it| it.cell.text.len() == 3);

        if table.rows.iter().all(is_cut) {
            return Err(Error::input(message + ". Leave out any thousands separators"));
        }
        let offer = Hint::Add(vec![("column", rivals[0].titles[0].clone())]);
        return Err(Error::input(message).with_hint(offer));
    }
    Ok([rivals.into_iter().chain(columns).collect(), numberings])
}
