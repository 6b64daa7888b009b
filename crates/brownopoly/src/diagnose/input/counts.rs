//! Makes sense of a table with one figure for each square.
//!
//! A reading is accepted only if it accounts for the whole board, so that a title, a total or a
//! number in another notation cannot pass for a square's figure.

use super::figures::{self, Column};
use super::names::Names;
use super::tables::{self, MAX_EXTRA_ROWS, Table};
use super::{readings, squares};
use crate::error::{Error, Hint, Result};
use crate::ids::SquareId;
use crate::rules::Rules;
use crate::sheet::{Number, Sheet};
use crate::text::{listed, quoted};

/// A square that is expected fewer times than this may be missing from a table of what was seen.
const RARE: f64 = 5.0;

/// A figure for each square.
pub(crate) struct Counts {
    pub(crate) values: Vec<f64>,
    /// What the last printed digit of each value is worth, or 0 for an exact count.
    pub(crate) steps: Vec<f64>,
    /// What the values should add up to if they are shares: 1 or 100.
    pub(crate) whole: Option<f64>,
    /// How the file was understood, where that was a choice.
    pub(crate) notes: Vec<String>,
}

pub(crate) struct CountsReader<'a> {
    pub(crate) rules: &'a Rules,
    /// The shares that the rules give.
    pub(crate) expected: &'a [f64],
    /// The title or the number of the column to read.
    pub(crate) column: Option<&'a str>,
}

impl CountsReader<'_> {
    /// The first reading that accounts for the whole board, or `None` if nothing is like a table.
    pub(super) fn read(&self, sheet: &Sheet) -> Result<Option<Counts>> {
        let (names, mut first_failure) = (Names::of(self.rules), None);
        for entries in readings::all(sheet, self.rules.size()) {
            let Some(table) = tables::find(entries, &names)? else { continue };
            let read = |column: Option<&str>| self.counts(&table, &names, column);
            let error = match read(self.column) {
                Ok(mut counts) => {
                    counts.notes.extend(sheet.note.clone());
                    return Ok(Some(counts));
                }
                Err(error) => error,
            };
            // A column is offered only if it can be read.
            let fails = matches!(error.hints(), [Hint::Add(it)] if read(Some(&it[0].1)).is_err());
            first_failure.get_or_insert(if fails { Error::input(error.message()) } else { error });
        }
        first_failure.map_or(Ok(None), Err)
    }

    fn counts(&self, table: &Table, names: &Names, column: Option<&str>) -> Result<Counts> {
        let (rows, size) = (&table.rows, self.rules.size());
        let all @ [columns, numberings] = &figures::of(table, column.map(str::trim), size)?;
        let (figures, title) = (&columns[0], quoted(&columns[0].titles[0]));
        let is_labelled = !numberings.is_empty() || rows.iter().any(|row| !row.words.is_empty());
        self.check_surroundings(table, figures, is_labelled)?;
        let (squares, first) = squares::of(rows, all, names)?;
        let from_one = "The file numbers the squares from 1, so its square 1 is taken as square 0.";
        let choice = format!("The figures are read from the column {title}.");
        let mut notes = Vec::from_iter((columns.len() > 1).then_some(choice));
        notes.extend((first == 1).then(|| from_one.to_owned()));
        let whole = Some(if figures.sum > 10.0 { 100.0 } else { 1.0 });
        let whole = whole.filter(|_| !figures.is_of_counts());
        let mut counts = Counts { values: vec![0.0; size], steps: vec![0.0; size], whole, notes };
        let label = |square: usize| self.rules.label(SquareId::new(square));
        let (mut lines, mut extras) = (vec![None; size + MAX_EXTRA_ROWS], Vec::new());
        for ((&at, figure), row) in squares.iter().zip(&figures.numbers).zip(rows) {
            // A solver may give a little less than 0.
            let value = if (-1e-12..0.0).contains(&figure.value) { 0.0 } else { figure.value };
            let step = step(figure, figures);
            match lines.get_mut(at).map(|line| line.replace(row.line)) {
                _ if !(0.0..=1e18).contains(&value) => row.fault(format!("{value} is no count"))?,
                None => row.fault(format!("the board has no square {at}"))?,
                _ if at >= size => extras.push(value),
                Some(None) => (counts.values[at], counts.steps[at]) = (value, step),
                Some(Some(first)) => {
                    row.fault(format!("{} already has a figure on line {first}", label(at)))?
                }
            }
        }
        let is_lacking = |&at: &usize| lines[at].is_none() && self.expected[at] > 0.0;
        let mut missing = Vec::from_iter((0..size).filter(is_lacking));
        missing.retain(|&at| Some(at) != names.jail || table.prisoners.is_empty());
        let sum: f64 = counts.values.iter().sum();
        let labels = listed(missing.iter().map(|&square| label(square)));
        if missing.iter().any(|&at| whole.is_some() || self.expected[at] * sum >= RARE) {
            return Err(Error::input(format!("no figure for {labels} can be read")));
        }
        let note = format!("No figure was given for {labels}, so it is taken as 0.");
        counts.notes.extend((!missing.is_empty()).then_some(note));
        // A figure past the last square that is the sum of the others is their total.
        extras.retain(|&extra| extra < 0.9 * sum);
        extras.extend(figures.prisoners.iter().map(|figure| figure.value.max(0.0)));
        let prisoners: f64 = extras.iter().sum();
        if prisoners > 0.0 {
            let jail = names.jail.ok_or(Error::input("there are more figures than squares"))?;
            counts.add_prisoners(jail, prisoners, self.expected[jail], is_labelled);
        }
        let total: f64 = counts.values.iter().sum();
        if total <= 0.0 {
            return Err(Error::input("every figure is 0"));
        } else if whole.is_some_and(|whole| !(0.7..1.5).contains(&(total / whole))) {
            let cause = "the figures are not whole counts, and as shares they add up to";
            return Err(Error::input(format!("{cause} {total:.4}, not to 1 or 100")));
        }
        Ok(counts)
    }

    /// Refuses a line that may have lost its figure, or that puts the figures in the wrong places.
    fn check_surroundings(&self, table: &Table, figures: &Column, is_labelled: bool) -> Result<()> {
        let (rows, size) = (&table.rows, self.expected.len());
        for stray in &table.strays {
            let is_among = (rows[0].line + 1..rows[rows.len() - 1].line).contains(&stray.line);
            // A pivot table leaves the cell of a square that is never counted empty.
            let is_damaged = rows.len() < size && stray.cells.len() >= rows[0].cells.len();
            let line = quoted(&Vec::from_iter(stray.cells.iter().map(|it| &*it.text)).join(" "));
            if let Some(cell) = stray.unreadable.as_deref().map(quoted) {
                return stray.fault(format!("in {line}, {cell} stands where a figure should be"));
            } else if is_among && (is_damaged || !is_labelled) {
                return stray.fault(format!("{line} has no figure that can be read"));
            }
        }
        let distance = |skipped: usize| -> f64 {
            let values = figures.values().skip(skipped).take(size);
            let total: f64 = values.clone().sum();
            values.zip(self.expected).map(|(value, share)| (value / total - share).abs()).sum()
        };
        let is_shifted = figures.numbers[0].value == 0.0 || distance(1) < 0.5 * distance(0);
        if !is_labelled && rows.len() > size && is_shifted {
            let cause = "this may be a title, since there are more figures than squares";
            return rows[0].fault(format!("{cause}. Remove it, or print each square's index too"));
        }
        Ok(())
    }
}

impl Counts {
    fn add_prisoners(&mut self, jail: usize, prisoners: f64, expected: f64, is_labelled: bool) {
        let (own, total) = (self.values[jail], self.values.iter().sum::<f64>());
        let misfit = |added: f64| match self.whole {
            Some(whole) => (total + added - whole).abs(),
            None => ((own + added) / (total + added) - expected).abs(),
        };
        // The rules decide, unless jail's own figure is too small to hold the prisoners.
        let is_apart = misfit(prisoners) <= misfit(0.0) || (is_labelled && own < prisoners);
        let how = if is_apart { "added to the jail square" } else { "left out" };
        self.notes.push(format!("The figures for prisoners, or past the last square, are {how}."));
        if is_apart {
            self.values[jail] += prisoners;
            self.steps[jail] *= MAX_EXTRA_ROWS as f64;
        }
    }
}

/// A printer may drop trailing zeros, so a figure is as fine as the finest of its magnitude.
fn step(figure: &Number, column: &Column) -> f64 {
    let magnitude = |number: &Number| number.value.log10().floor() as i32;
    let peers = column.numbers.iter().filter(|other| magnitude(other) >= magnitude(figure));
    let step = peers.map(|other| other.step).fold(figure.step, f64::min);
    if column.is_of_counts() && step <= 1.0 { 0.0 } else { step }
}
