//! Makes sense of a table with one figure for each square.
//!
//! A reading is accepted only if it accounts for the whole board, so that a title, a total or a
//! number in another notation cannot pass for a square's figure.

use super::entries::{Entry, Misreading, Reading, faulty, readings};
use super::figures::{self, COUNT_WORDS, Column};
use super::names::Names;
use super::squares::{MAX_EXTRA_ROWS, Placing};
use super::tables::{self, Table};
use crate::error::Error;
use crate::ids::SquareId;
use crate::rules::Rules;
use crate::sheet::{Header, Number, Row, Sheet, has, words};
use crate::text::{choices, listed, quoted};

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
    pub(super) fn read(&self, sheet: &Sheet) -> Result<Counts, Misreading> {
        let size = self.rules.size();
        let names = Names::of(self.rules);
        let mut first_failure = None;
        let is_wanted = |title: &str| match self.column {
            Some(wanted) => wanted.trim().eq_ignore_ascii_case(title),
            None => figures::is_title_of_counts(title),
        };
        for reading in readings(sheet, size, is_wanted) {
            for table in tables::of(self.rules, &reading.entries, &names)? {
                match self.counts(sheet, &reading, table, &names) {
                    Err(Misreading::NoTable(error)) => first_failure.get_or_insert(error),
                    outcome => return outcome,
                };
            }
        }
        let fault = sheet
            .rows(0, b',')
            .find_map(|row| Some(format!(" (line {}: {})", row.line, row.fault?)));
        Err(Misreading::NoTable(first_failure.unwrap_or(Error::input(format!(
            "no table was found with a count or a share for each of the {size} squares{}. If this is \
             a trace of rolls, give it a header such as `die1,die2,square`",
            fault.unwrap_or_default()
        )))))
    }

    /// The column of figures, and those that number the rows.
    fn columns(
        &self,
        sheet: &Sheet,
        reading: &Reading,
        rows: &[Entry],
        notes: &mut Vec<String>,
    ) -> Result<(Column, Vec<Column>), Misreading> {
        let is_wanted = |title: &str| {
            self.column.is_some_and(|wanted| wanted.trim().eq_ignore_ascii_case(title))
        };
        let known = |row: &Row, delimiter| {
            let is_title = |title: &str| {
                is_wanted(title)
                    || has(&words(title), COUNT_WORDS)
                    || has(&words(title), "key square index name")
            };
            let fits = delimiter == reading.delimiter
                && row.line + 3 > rows[0].line
                && row.line < rows[0].line;
            row.filled().filter(|cell| fits && is_title(&cell.text)).count()
        };
        let header = Header::find(sheet, known).unwrap_or_else(|| Header::by_shape(sheet));
        let has_titles = reading.is_by_line
            && header.delimiter == reading.delimiter
            && header.row.used().len() <= rows[0].cells.len();
        let titles: Vec<String> =
            header.row.used().iter().filter(|_| has_titles).map(|cell| cell.text.clone()).collect();
        let read = |at| Column::read(rows, at, &titles, sheet.notation(reading.delimiter));
        let mut columns = (0..rows[0].figures.len()).map(read).collect::<Result<Vec<_>, _>>()?;
        let named = columns
            .iter()
            .position(|it| is_wanted(&it.title))
            .or(columns.iter().position(|it| is_wanted(&it.number.to_string())));
        if let (Some(wanted), None) = (self.column, named) {
            let all = choices(columns.iter().map(|column| quoted(&column.title)));
            return faulty(format!(
                "there is no column {} of figures. Choose {all}",
                quoted(wanted)
            ));
        }
        let named = named.map(|at| columns.remove(at));
        let (mut numberings, others): (Vec<_>, Vec<_>) =
            columns.into_iter().partition(|it| it.is_numbering(self.rules.size()));
        let is_placed = !numberings.is_empty() || rows.iter().any(|row| !row.words.is_empty());
        let figures = match named {
            Some(column) => column,
            None if others.len() > 1
                && !is_placed
                && reading.is_by_line
                && reading.delimiter == b','
                && sheet.text.trim_start().starts_with(char::is_numeric) =>
            {
                return Err(Misreading::NoTable(Error::input(format!(
                    "line {}: no column gives the square, by its name or its index",
                    rows[0].line
                ))));
            }
            None if !others.is_empty() => figures::chosen(others, rows, notes)?,
            None if numberings.len() == 1 && self.rules.size() > 8 && rows[0].words.is_empty() => {
                return faulty("the squares are numbered, but they have no figures");
            }
            None => numberings.pop().expect("a row has a figure"),
        };
        Ok((figures, numberings))
    }

    fn counts(
        &self,
        sheet: &Sheet,
        reading: &Reading,
        mut table: Table,
        names: &Names,
    ) -> Result<Counts, Misreading> {
        let size = self.rules.size();
        if let Some((stray, cell)) =
            table.strays.iter().find_map(|it| Some((it, it.unreadable.as_ref()?)))
        {
            let line =
                if sheet.is_typed { String::new() } else { format!("line {}: ", stray.line) };
            return faulty(format!(
                "{line}in {}, {} stands where a count or a share should be",
                quoted(&stray.cells.join(" ")),
                quoted(cell)
            ));
        }
        let mut notes = Vec::from_iter(sheet.note.clone());
        let (mut figures, mut numberings) =
            self.columns(sheet, reading, &table.rows, &mut notes)?;
        if table.rows.len() > size && self.is_shifted(&figures) {
            if figures.numbers[0].value > 0.0 {
                let line = table.rows[0].line;
                return faulty(format!(
                    "there is one figure more than there are squares, and line {line} may be a title. Remove it, or print each square's index too"
                ));
            }
            notes.push("The first figure is 0 and one too many, and is left out.".to_owned());
            table.rows.remove(0);
            (figures, numberings) = self.columns(sheet, reading, &table.rows, &mut Vec::new())?;
        }
        let Table { rows, prisoners, strays } = &table;
        let squares = Placing {
            rows,
            figures: &figures,
            numberings: &numberings,
            names,
            has_gap: !prisoners.is_empty(),
            expected: self.expected,
        }
        .squares(&mut notes)?;
        let whole = (!figures.is_of_counts())
            .then(|| if figures.values().sum::<f64>() > 10.0 { 100.0 } else { 1.0 });
        even_out_steps(&mut figures.numbers, whole.is_none());

        let mut counts = Counts { values: vec![0.0; size], steps: vec![0.0; size], whole, notes };
        let mut lines = vec![None; size];
        let mut extras = Vec::new();
        for ((&square, figure), Entry { line, .. }) in
            squares.iter().zip(&figures.numbers).zip(rows)
        {
            match lines.get_mut(square) {
                // A solver may give a little less than 0.
                _ if !(-1e-12..=1e18).contains(&figure.value) => {
                    return faulty(format!("line {line}: {} cannot be a count", figure.value));
                }
                Some(Some(first)) => {
                    return faulty(format!(
                        "line {line}: {} already has a figure on line {first}",
                        self.label(square)
                    ));
                }
                Some(free) => {
                    *free = Some(line);
                    counts.values[square] = figure.value.max(0.0);
                    counts.steps[square] = figure.step;
                }
                None if square < size + MAX_EXTRA_ROWS => extras.push(figure.value),
                None => return faulty(format!("line {line}: the board has no square {square}")),
            }
        }
        let jail = self.rules.jail().square.map(SquareId::index);
        let is_given = |square: usize| {
            lines[square].is_some() || (Some(square) == jail && !prisoners.is_empty())
        };
        let is_by_place = numberings.is_empty() && rows.iter().all(|row| row.words.is_empty());
        let among = strays.iter().find(|it| {
            is_by_place && (rows[0].line + 1..rows[rows.len() - 1].line).contains(&it.line)
        });
        if let Some(stray) = among {
            return faulty(format!(
                "line {}: {} is not a count or a share",
                stray.line,
                quoted(&stray.cells.join(" "))
            ));
        }
        self.check_missing(
            (0..size).filter(|&square| !is_given(square)).collect(),
            strays,
            names,
            &mut counts,
        )?;

        // A figure past the last square that is the sum of the others is their total.
        let sum: f64 = counts.values.iter().sum();
        extras.retain(|&extra| extra > 0.0 && extra < 0.9 * sum);
        // A row for prisoners may lack an index, so its figure is found from the right.
        let of_row = |row: &Entry| {
            figures.notation.number(&row.figures.iter().rev().nth(figures.from_right)?.text).ok()
        };
        extras.extend(prisoners.iter().filter_map(of_row).map(|number| number.value.max(0.0)));
        match jail {
            _ if extras.is_empty() => {}
            Some(jail) => {
                let is_labelled = !prisoners.is_empty() || !numberings.is_empty();
                counts.add_prisoners(jail, &extras, self.expected[jail], is_labelled);
            }
            None => {
                return faulty(format!("there are more figures than the board's {size} squares"));
            }
        }
        let total: f64 = counts.values.iter().sum();
        match whole {
            _ if total <= 0.0 => faulty("every figure is 0"),
            Some(whole) if !(0.7..1.5).contains(&(total / whole)) => {
                Err(Misreading::NoTable(Error::input(format!(
                    "the figures are not whole counts, and as shares they add up to {total:.4}, not to 1 or 100"
                ))))
            }
            _ => Ok(counts),
        }
    }

    fn label(&self, square: usize) -> String {
        self.rules.label(SquareId::new(square))
    }

    /// Whether figures in board order fit the rules far better without the first.
    fn is_shifted(&self, figures: &Column) -> bool {
        let distance = |skipped: usize| -> f64 {
            let values = figures.values().skip(skipped).take(self.expected.len());
            let total: f64 = values.clone().sum();
            values.zip(self.expected).map(|(value, share)| (value / total - share).abs()).sum()
        };
        distance(1) < 0.5 * distance(0)
    }

    /// A square may have no line at all, if it would hardly ever have been counted.
    fn check_missing(
        &self,
        missing: Vec<usize>,
        strays: &[Entry],
        names: &Names,
        counts: &mut Counts,
    ) -> Result<(), Misreading> {
        for stray in strays {
            // A pivot table leaves the cell of a square that is never counted empty.
            let is_blank = stray.figures.len() <= 1
                && (stray.words.is_empty() || !names.exact(&stray.words).is_empty());
            let is_lost =
                |at: &usize| missing.contains(at) && !(is_blank && self.expected[*at] == 0.0);
            let index = stray
                .figures
                .first()
                .and_then(|figure| figure.text.parse().ok())
                .filter(|_| stray.cells.len() <= 3);
            if let Some(square) = names.exact(&stray.words).into_iter().chain(index).find(is_lost) {
                let (line, cells) = (stray.line, quoted(&stray.cells.join(" ")));
                return faulty(format!(
                    "line {line}: {cells} has no figure for {} that can be read",
                    self.label(square)
                ));
            }
        }
        let total: f64 = counts.values.iter().sum();
        let missing: Vec<usize> =
            missing.into_iter().filter(|&square| self.expected[square] > 0.0).collect();
        let labels = listed(missing.iter().map(|&square| self.label(square)));
        if missing
            .iter()
            .any(|&square| counts.whole.is_some() || self.expected[square] * total >= RARE)
        {
            return faulty(format!(
                "there is no figure for {labels}, or its line is unlike the others"
            ));
        }
        counts.notes.extend(
            (!missing.is_empty())
                .then(|| format!("No figure was given for {labels}, so it is taken as 0.")),
        );
        Ok(())
    }
}

impl Counts {
    fn add_prisoners(&mut self, jail: usize, figures: &[f64], expected: f64, is_labelled: bool) {
        let prisoners: f64 = figures.iter().sum();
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
            self.steps[jail] *= 1.0 + figures.len() as f64;
        }
        let how = if is_apart {
            "added to the jail square"
        } else {
            "taken as part of the jail square's"
        };
        self.notes.push(match (is_labelled, is_apart) {
            (true, _) => format!("The figure for prisoners is {how}."),
            (false, true) => {
                format!("What follows the last square is taken for prisoners, and {how}.")
            }
            (false, false) => "What follows the last square is left out.".to_owned(),
        });
    }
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
