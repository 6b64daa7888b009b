//! Finds where a trace's rolls start, what separates their cells, and what each column holds.

use crate::rules::Rules;
use crate::sheet::{DELIMITERS, Notation, Row, Rows, TITLE_ROWS};
use crate::text::folded;

const DIE: [&str; 3] = ["die", "dice", "d"];
const TOTAL: [&str; 2] = ["total", "sum"];
const SQUARE: [&str; 12] = [
    "square", "pos", "position", "to", "rest", "resting", "end", "landed", "space", "tile",
    "field", "cell",
];
/// The rows from which the layout is judged.
const SAMPLE: usize = 50;

pub(super) struct Layout {
    /// The byte at which the rolls start.
    pub(super) start: usize,
    pub(super) delimiter: u8,
    /// The header's cells, or none.
    pub(super) titles: Vec<String>,
    pub(super) count: usize,
    pub(super) player: Option<usize>,
    pub(super) dice: Vec<usize>,
    pub(super) square: usize,
}

/// A row's cells in lower case, up to the last that holds anything.
pub(super) fn cells(row: &Row) -> Vec<String> {
    let count = row.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
    row.cells[..count].iter().map(|cell| folded(&cell.text)).collect()
}

pub(super) fn starts_with_a_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn is_titled(cell: &str, titles: &[&str]) -> bool {
    cell.split(|c: char| !c.is_alphabetic()).any(|word| titles.contains(&word))
}

fn delimiters() -> impl Iterator<Item = u8> {
    DELIMITERS.into_iter().chain([b' '])
}

/// As much of the start of a text as a layout needs.
fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 16)]
}

/// The first cell of each row is its number.
fn counts_up(rows: &[Vec<String>]) -> bool {
    let number = |row: &Vec<String>| Notation::default().whole(row.first()?).ok();
    rows.len() > 1
        && rows.windows(2).all(|pair| {
            number(&pair[0])
                .and_then(|first| first.checked_add(1))
                .is_some_and(|next| Some(next) == number(&pair[1]))
        })
}

impl Layout {
    /// The layout that a header gives.
    pub(super) fn titled(text: &str) -> Option<Self> {
        let text = head(text);
        let headers = delimiters().filter_map(|delimiter| {
            let rows = Rows::new(text, 0, delimiter).take(TITLE_ROWS + 1);
            let headers = rows.filter_map(|row| Self::of_header(&row, delimiter));
            // A title may use the same words, but the header stands below it.
            headers.reduce(|first, next| if next.titles == first.titles { first } else { next })
        });
        let mut layout =
            headers.reduce(|best, next| if next.start > best.start { next } else { best })?;
        // A program may print its header in one way and its rolls in another.
        let sample = |delimiter| -> Vec<Vec<String>> {
            Rows::new(text, layout.start, delimiter).take(SAMPLE).map(|row| cells(&row)).collect()
        };
        let splits = |&delimiter: &u8| {
            let rows = sample(delimiter);
            2 * rows.iter().filter(|row| row.len() > 1).count() >= rows.len()
        };
        let delimiter = [layout.delimiter]
            .into_iter()
            .chain(delimiters())
            .find(splits)
            .unwrap_or(layout.delimiter);
        let rows = sample(delimiter);
        layout.delimiter = delimiter;
        // pandas and R number the rows in a column that has no title.
        if rows.len() > 6
            && counts_up(&rows)
            && rows.iter().all(|row| row.len() == layout.count + 1)
            && (layout.dice.len() > 1 || layout.dice[0] == 0)
        {
            let columns = layout.dice.iter_mut().chain(&mut layout.player);
            columns.chain([&mut layout.square, &mut layout.count]).for_each(|column| *column += 1);
        }
        Some(layout)
    }

    fn of_header(row: &Row, delimiter: u8) -> Option<Self> {
        let titles = cells(row);
        let titled = |words: &[&str]| -> Vec<usize> {
            (0..titles.len()).filter(|&at| is_titled(&titles[at], words)).collect()
        };
        let totals = titled(&TOTAL);
        let mut dice = titled(&DIE);
        dice.retain(|at| !totals.contains(at));
        // A column for the total counts only where there is none for a die.
        let dice = [dice, titled(&DIE), titled(&["throw"]), totals]
            .into_iter()
            .find(|dice| !dice.is_empty())?;
        let starts = titled(&["from", "start", "before", "old"]);
        let square =
            titled(&SQUARE).into_iter().rfind(|at| !starts.contains(at) && !dice.contains(at))?;
        // "square,total" heads a table of counts, where a trace has the dice first.
        let heads_counts = is_titled(&titles[dice[0]], &TOTAL) && dice[0] > square;
        let is_prose = titles.iter().any(|cell| {
            starts_with_a_digit(cell) || is_titled(cell, &["per", "of", "with", "for"])
        });
        let (count, player) = (titles.len(), titled(&["player"]).pop());
        (!heads_counts && !is_prose).then_some(Self {
            start: row.span.end,
            delimiter,
            titles,
            count,
            player,
            dice,
            square,
        })
    }

    /// Without a header the columns are the dice and the square, perhaps after the roll's number.
    pub(super) fn untitled(text: &str, rules: &Rules) -> Option<Self> {
        delimiters().find_map(|delimiter| Self::untitled_with(head(text), rules, delimiter))
    }

    fn untitled_with(text: &str, rules: &Rules, delimiter: u8) -> Option<Self> {
        let number = |cell: &String| Notation::default().whole(cell).ok();
        let is_roll = |row: &Row| row.cells.len() > 1 && number(&row.cells[0].text).is_some();
        let start = Rows::new(text, 0, delimiter).find(is_roll)?.span.start;
        let rows = Rows::new(text, start, delimiter).filter(is_roll).take(SAMPLE);
        let rows: Vec<Vec<String>> = rows.map(|row| cells(&row)).collect();
        let numbers: Vec<Vec<i64>> =
            rows.iter().map(|row| row.iter().map_while(number).collect()).collect();

        let dice = rules.dice.0.len();
        let highest = rules.dice.0.iter().flatten().max().map_or(0, |&face| i64::from(face));
        let first = numbers.first().filter(|row| row.len() >= dice)?;
        let is_numbered = counts_up(&rows);
        let skipped = usize::from(is_numbered && first.len() > dice);
        let count = skipped + dice + 1;
        // A table of counts also starts with small numbers, but they never repeat.
        let repeats = rows.len() < 20
            || numbers[1..].iter().any(|row| row.get(skipped) == first.get(skipped));
        let is_small = numbers.iter().all(|row| {
            row.iter().skip(skipped).take(dice).all(|&face| face <= 2 * highest + 2)
                && row.get(count - 1).is_none_or(|&square| square <= 2 * rules.size() as i64)
        });
        let fits = first.len() <= count
            && repeats
            && is_small
            && (dice > 1 || !is_numbered || skipped == 1);
        let dice = (skipped..skipped + dice).collect();
        fits.then_some(Self {
            start,
            delimiter,
            titles: Vec::new(),
            count,
            player: None,
            dice,
            square: count - 1,
        })
    }
}
