//! Makes sense of a table with one figure for each square.
//!
//! A reading is accepted only if it accounts for the whole board, so that a title, a total or a
//! number in another dialect cannot pass for a square's figure.

use std::collections::BTreeMap;

use super::cells::{Dialect, Names, Number, Row};
use super::{Misreading, Record, furthest};
use crate::ids::SquareId;
use crate::limits;
use crate::rules::Rules;
use crate::text::{counted, listed};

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

pub(super) struct Reader<'a> {
    pub(super) rules: &'a Rules,
    pub(super) names: &'a Names,
    /// The shares that the rules give.
    pub(super) expected: &'a [f64],
}

type Reading<T> = Result<T, Misreading>;

fn fail<T>(progress: usize, message: impl Into<String>) -> Reading<T> {
    Err(Misreading { progress, message: message.into() })
}

impl<'a> Reader<'a> {
    pub(super) fn read(&self, records: &[Record], is_mapping: bool) -> Reading<Counts> {
        let size = self.rules.size();
        let message =
            format!("no table was found with a count or a share for each of the {size} squares");
        let mut failure = Misreading { progress: 0, message };
        if records.len() > 4 * size + 1000 {
            return Err(failure);
        }
        for dialect in Dialect::all() {
            let rows = records
                .iter()
                .filter_map(|record| Row::read(record.line, &record.text, dialect, self.names));
            let (rows, prisoners) =
                self.without_extras(rows.filter(|row| !row.numbers.is_empty()).collect());
            for table in tables(&rows, size) {
                match self.counts(&table, prisoners.as_ref(), is_mapping) {
                    Ok(counts) => return Ok(counts),
                    // A whole table with a fault in it is not a reason to read it in another way.
                    Err(fault) if fault.progress > 2 * size => return Err(fault),
                    Err(next) => failure = furthest(failure, next),
                }
            }
        }
        Err(failure)
    }

    /// Sets aside totals, and the row for "in jail" if jail has another.
    fn without_extras(&self, mut rows: Vec<Row<'a>>) -> (Vec<Row<'a>>, Option<Row<'a>>) {
        rows.retain(|row| !row.names.is_empty() || !row.says(&["total", "totals", "sum"]));
        let Some(jail) = self.rules.jail().square else { return (rows, None) };
        let jail = jail.index() as u32;
        let names_jail = |row: &Row<'_>| row.names.iter().any(|squares| *squares == [jail]);
        let is_prisoners = |row: &Row<'_>| {
            (row.says(&["in"]) && (names_jail(row) || row.says(&["jail", "prison", "gaol"])))
                || row.says(&["injail", "jailed", "prisoners", "imprisoned"])
        };
        let found: Vec<usize> = (0..rows.len()).filter(|&at| is_prisoners(&rows[at])).collect();
        let at = match found[..] {
            [only] if !rows[only].says(&["visiting"]) => Some(only),
            // Beside "just visiting", a plain "jail" means the prisoners.
            [] if rows.iter().any(|row| row.says(&["visiting"])) => {
                rows.iter().position(|row| names_jail(row) && !row.says(&["visiting"]))
            }
            _ => None,
        };
        let prisoners = at.map(|at| rows.remove(at));
        if let Some(jail_name) = self.names.of_square(jail) {
            for row in rows.iter_mut().filter(|row| row.says(&["visiting"])) {
                row.names = vec![jail_name];
                row.words = Vec::new();
                row.leading_words = 0;
            }
        }
        (rows, prisoners)
    }

    fn counts(
        &self,
        rows: &[Row<'_>],
        prisoners: Option<&Row<'_>>,
        is_mapping: bool,
    ) -> Reading<Counts> {
        let size = self.rules.size();
        if rows[0].numbers.len() > limits::COLUMNS {
            let line = rows[0].line;
            let found = counted(rows[0].numbers.len() as u64, "figure");
            return fail(1, format!("line {line} has {found}, and the board has {size} squares"));
        }
        let column =
            |at: usize| -> Vec<Number> { rows.iter().map(|row| row.numbers[at]).collect() };
        let mut columns: Vec<(usize, Vec<Number>)> =
            (0..rows[0].numbers.len()).map(|at| (at, column(at))).collect();
        let mut notes = Vec::new();
        let squares = self.squares(rows, &mut columns, &mut notes)?;
        let (at, mut figures, whole) = figures(rows, columns)?;
        // The row for prisoners may lack an index, so its figure is found from the right.
        let from_right = rows[0].numbers.len() - 1 - at;
        let mut jailed =
            prisoners.and_then(|row| row.numbers.iter().rev().nth(from_right)).copied();
        let mut placed: Vec<Option<(usize, Number)>> = vec![None; size];
        even_out_steps(&mut figures, whole.is_none());
        for ((square, figure), row) in squares.into_iter().zip(figures).zip(rows) {
            match placed.get_mut(square) {
                _ if !(0.0..=1e18).contains(&figure.value) => {
                    return fail(
                        3 * size,
                        format!("line {}: {} cannot be a count", row.line, figure.value),
                    );
                }
                Some(free @ None) => *free = Some((row.line, figure)),
                Some(Some((first, _))) => {
                    let label = self.rules.label(SquareId::new(square));
                    return fail(
                        rows.len(),
                        format!("line {}: {label} already has a figure on line {first}", row.line),
                    );
                }
                None if square == size
                    && jailed.is_none()
                    && self.rules.jail().square.is_some() =>
                {
                    jailed = Some(figure)
                }
                None => {
                    return fail(
                        rows.len(),
                        format!("line {}: the board has no square {square}", row.line),
                    );
                }
            }
        }
        let missing: Vec<u32> = (0..size)
            .filter(|&at| placed[at].is_none() && self.expected[at] > 0.0)
            .map(|at| at as u32)
            .collect();
        let labels =
            listed(missing.iter().map(|&square| self.rules.label(SquareId::new(square as usize))));
        if missing.len() > if is_mapping { size / 10 } else { 0 } {
            return fail(
                size - missing.len(),
                format!("there is no figure for {labels}, or its line is unlike the others"),
            );
        }
        notes.extend(
            (!missing.is_empty())
                .then(|| format!("No figure was given for {labels}, so it is taken as 0.")),
        );
        let (values, steps) =
            placed.iter().map(|cell| cell.map_or((0.0, 0.0), |(_, n)| (n.value, n.step))).unzip();
        let mut counts = Counts { values, steps, whole, notes };
        // A figure past the last square that is the sum of the others is their total.
        let sum: f64 = counts.values.iter().sum();
        jailed =
            jailed.filter(|figure| prisoners.is_some() || (figure.value - sum).abs() > 0.01 * sum);
        if let (Some(jailed), Some(jail)) = (jailed, self.rules.jail().square) {
            let is_labelled = prisoners.is_some() || rows[0].numbers.len() > 1;
            counts.add_prisoners(
                jail.index(),
                jailed.value.max(0.0),
                self.expected[jail.index()],
                is_labelled,
            );
        }
        let total: f64 = counts.values.iter().sum();
        match whole {
            _ if total <= 0.0 => fail(3 * size, "every figure is 0"),
            Some(whole) if !(0.7..1.5).contains(&(total / whole)) => fail(
                size / 2,
                format!(
                    "the figures are not whole counts, and as shares they add up to {total:.4}, not to 1 or 100"
                ),
            ),
            _ => Ok(counts),
        }
    }

    /// Each row's square. The columns that number the rows are removed.
    fn squares(
        &self,
        rows: &[Row<'_>],
        columns: &mut Vec<(usize, Vec<Number>)>,
        notes: &mut Vec<String>,
    ) -> Reading<Vec<usize>> {
        let size = self.rules.size();
        let mut numberings: Vec<Vec<usize>> = Vec::new();
        let has_names = rows.iter().all(|row| !row.names.is_empty());
        while let Some(at) = columns
            .iter()
            .position(|(_, column)| is_numbering(column, size))
            .filter(|_| columns.len() > 1)
        {
            numberings
                .push(columns.remove(at).1.iter().map(|number| number.value as usize).collect());
        }
        if let Some(from_zero) = numberings.iter().find(|numbers| numbers.contains(&0)) {
            return Ok(from_zero.clone());
        }
        if has_names {
            return self.named(rows);
        }
        match numberings.pop() {
            Some(from_one) if from_one.contains(&size) => {
                notes.push(
                    "The file numbers the squares from 1, so its square 1 is taken as square 0."
                        .to_owned(),
                );
                Ok(from_one.into_iter().map(|number| number - 1).collect())
            }
            Some(numbers) => Ok(numbers),
            None if columns.len() == 1
                && (rows.len() == size || rows.len() == size + 1)
                && rows.iter().all(|row| row.names.is_empty()) =>
            {
                // Figures with no square must be in board order, and a last one may be a total.
                let values: Vec<f64> = columns[0].1.iter().map(|number| number.value).collect();
                if size > 8 && values.is_sorted_by(|a, b| a >= b) && values[0] > values[size - 1] {
                    return fail(
                        3 * size,
                        "the figures are sorted by size and name no squares. Print each square's index too",
                    );
                }
                if size > 8 && is_numbering(&columns[0].1, size) {
                    return fail(3 * size, "the squares are numbered, but they have no figures");
                }
                let is_total =
                    rows.len() > size && values[size] >= 0.9 * values[..size].iter().sum::<f64>();
                if rows.len() > size
                    && self.distance(&values[1..]) < 0.5 * self.distance(&values[..size])
                {
                    let line = rows[0].line;
                    return fail(
                        3 * size,
                        format!(
                            "there is one figure more than there are squares, and line {line} may be a title. Remove it, or print each square's index too"
                        ),
                    );
                }
                Ok((0..if is_total { size } else { rows.len() }).collect())
            }
            None if columns.len() == 1 => {
                let found = counted(rows.len() as u64, "figure");
                fail(
                    rows.len().min(size) / 2,
                    format!("there are {found} without an index, and the board has {size} squares"),
                )
            }
            None => fail(
                1,
                format!(
                    "line {}: no column gives the square, by its name or its index",
                    rows[0].line
                ),
            ),
        }
    }

    /// How far figures in board order are from the rules' shares.
    fn distance(&self, figures: &[f64]) -> f64 {
        let total: f64 = figures.iter().sum();
        figures
            .iter()
            .zip(self.expected)
            .map(|(figure, share)| (figure / total - share).abs())
            .sum()
    }

    /// Squares that share a name are told apart by their order, if the rows are in board order.
    fn named(&self, rows: &[Row<'_>]) -> Reading<Vec<usize>> {
        let mut seen: BTreeMap<u32, usize> = BTreeMap::new();
        let squares = rows.iter().map(|row| {
            let shared = row.names[0];
            let count = seen.entry(row.names[0][0]).or_default();
            *count += 1;
            shared[(*count - 1).min(shared.len() - 1)] as usize
        });
        let squares: Vec<usize> = squares.collect();
        match rows.iter().find(|row| row.names[0].len() > 1) {
            Some(row) if !squares.is_sorted() => {
                let shared = listed(row.names[0]);
                fail(
                    3 * squares.len(),
                    format!(
                        "line {}: squares {shared} share this name. Print each square's index too",
                        row.line
                    ),
                )
            }
            _ => Ok(squares),
        }
    }
}

impl Counts {
    fn add_prisoners(&mut self, jail: usize, prisoners: f64, expected: f64, is_labelled: bool) {
        let total: f64 = self.values.iter().sum();
        let is_apart = match self.whole {
            Some(whole) => (total + prisoners - whole).abs() <= (total - whole).abs(),
            // The rules decide, unless jail's own figure is too small to hold the prisoners.
            None => {
                let apart = (self.values[jail] + prisoners) / (total + prisoners);
                (is_labelled && self.values[jail] < prisoners)
                    || (apart - expected).abs() < (self.values[jail] / total - expected).abs()
            }
        };
        if is_apart {
            self.values[jail] += prisoners;
            self.steps[jail] *= std::f64::consts::SQRT_2;
        }
        let how = if is_apart {
            "added to the jail square"
        } else {
            "taken as part of the jail square's"
        };
        self.notes.push(match (is_labelled, is_apart) {
            (true, _) => format!("The figure for prisoners is {how}."),
            (false, true) => format!("The last figure is taken for prisoners, and {how}."),
            (false, false) => {
                "The last figure is one more than there are squares, and is left out.".to_owned()
            }
        });
    }
}

/// The sets of rows that might be the table, likeliest first.
fn tables<'a>(rows: &[Row<'a>], size: usize) -> Vec<Vec<Row<'a>>> {
    let commonest = |key: &dyn Fn(&Row<'_>) -> String| {
        let mut alike: BTreeMap<String, Vec<Row<'a>>> = BTreeMap::new();
        rows.iter().for_each(|row| alike.entry(key(row)).or_default().push(row.clone()));
        alike.into_values().max_by_key(Vec::len)
    };
    let by_words =
        commonest(&|row| format!("{} {} {:?}", row.numbers.len(), row.names.len(), row.words));
    let by_start = commonest(&|row| format!("{} {}", row.numbers.len(), row.leading_words));
    let by_length = commonest(&|row| row.numbers.len().to_string());
    // Several figures to a line: a plain list, or else pairs of an index and a figure.
    let unworded = rows.iter().filter(|row| row.numbers.len() > 2 || row.words.is_empty());
    let numbers: Vec<(usize, Number)> =
        unworded.flat_map(|row| row.numbers.iter().map(|&n| (row.line, n))).collect();
    let chunks = [1, 2]
        .into_iter()
        .filter(|width| numbers.len() == width * size && 2 * rows.len() <= size)
        .map(|width| {
            let row = |cells: &[(usize, Number)]| Row {
                line: cells[0].0,
                numbers: cells.iter().map(|cell| cell.1).collect(),
                ..Row::default()
            };
            numbers.chunks(width).map(row).collect()
        });
    // One line of indices over one line of figures.
    let [.., above, below] = rows else {
        return [by_words, by_length].into_iter().flatten().chain(chunks).collect();
    };
    let pairs = above.numbers.iter().zip(&below.numbers);
    let sideways = (above.numbers.len() == size && below.numbers.len() == size).then(|| {
        pairs
            .map(|(&a, &b)| Row { line: below.line, numbers: vec![a, b], ..Row::default() })
            .collect()
    });
    [by_words, by_start, by_length, sideways].into_iter().flatten().chain(chunks).collect()
}

/// Whether a column is of indices or ranks, perhaps with a mistake that will be reported.
fn is_numbering(column: &[Number], size: usize) -> bool {
    let fitting = column
        .iter()
        .filter(|number| number.is_whole() && (0.0..=size as f64).contains(&number.value));
    let distinct: std::collections::BTreeSet<usize> =
        fitting.map(|number| number.value as usize).collect();
    column.iter().all(|number| number.is_whole() && number.value >= 0.0)
        && distinct.len() >= column.len().min(size) - column.len().min(size) / 20
}

/// The column of figures, and their whole if they are shares. Counts say more, so they win.
fn figures(
    rows: &[Row<'_>],
    columns: Vec<(usize, Vec<Number>)>,
) -> Reading<(usize, Vec<Number>, Option<f64>)> {
    let total = |column: &[Number]| column.iter().map(|number| number.value).sum::<f64>();
    let (counts, shares): (Vec<_>, Vec<_>) = columns
        .into_iter()
        .partition(|(_, column)| column.iter().all(Number::is_whole) && total(column) > 1.0);
    let are_counts = !counts.is_empty();
    let mut candidates = if are_counts { counts } else { shares };
    if candidates.len() > 1 {
        let line = rows[0].line;
        return fail(
            rows.len() / 2,
            format!(
                "line {line}: several columns could be the figures. Keep the square and one of them"
            ),
        );
    }
    let (at, column) = candidates.remove(0);
    let whole = (!are_counts).then(|| if total(&column) > 10.0 { 100.0 } else { 1.0 });
    Ok((at, column, whole))
}

/// A printer may drop trailing zeros, so a figure is as fine as the finest of its magnitude.
fn even_out_steps(figures: &mut [Number], are_counts: bool) {
    let magnitude = |number: &Number| number.value.log10().floor() as i32;
    let printed = figures.to_vec();
    for figure in figures {
        let peers = printed.iter().filter(|other| magnitude(other) >= magnitude(figure));
        figure.step = peers.map(|other| other.step).fold(figure.step, f64::min);
        if are_counts && figure.step <= 1.0 {
            figure.step = 0.0;
        }
    }
}
