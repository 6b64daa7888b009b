//! Reads a roll-by-roll table: the dice, and the square where the token came to rest.

use super::{Misreading, Record};
use crate::rules::Rules;
use crate::text::quoted;

const DIE: [&str; 3] = ["die", "dice", "d"];
const SQUARE: [&str; 12] = [
    "square", "pos", "position", "to", "rest", "resting", "end", "landed", "space", "tile",
    "field", "cell",
];

pub(crate) struct TracedRoll {
    pub(crate) line: usize,
    /// Empty if the table has one token.
    pub(crate) player: String,
    /// Each die, or just their total.
    pub(crate) dice: Vec<u32>,
    /// The squares that the table may mean, which is one unless several share a name.
    pub(crate) squares: Vec<u32>,
}

struct Columns {
    count: usize,
    player: Option<usize>,
    dice: Vec<usize>,
    square: usize,
}

fn cells(text: &str) -> Vec<String> {
    let is_mark = |c: char| "()[]\"".contains(c);
    let text = text.replace(is_mark, "").to_lowercase();
    let mark = ['\t', ';', '|', ','].into_iter().find(|&mark| text.contains(mark));
    let cells: Vec<&str> =
        mark.map_or_else(|| text.split_whitespace().collect(), |mark| text.split(mark).collect());
    cells.into_iter().map(|cell| cell.trim().to_owned()).filter(|cell| !cell.is_empty()).collect()
}

fn is_titled(cell: &str, titles: &[&str]) -> bool {
    cell.split(|c: char| !c.is_alphabetic()).any(|word| titles.contains(&word))
}

fn header(record: &Record) -> Option<Columns> {
    let cells = cells(&record.text);
    let titled = |titles: &[&str]| -> Vec<usize> {
        (0..cells.len()).filter(|&at| is_titled(&cells[at], titles)).collect()
    };
    let totals = titled(&["total", "sum"]);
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
    if is_titled(&cells[dice[0]], &["total", "sum"]) && dice[0] > square {
        return None;
    }
    let is_title = cells.iter().any(|cell| {
        cell.starts_with(|c: char| c.is_ascii_digit())
            || is_titled(cell, &["per", "of", "with", "for"])
    });
    (!is_title).then(|| Columns {
        count: cells.len(),
        player: titled(&["player"]).pop(),
        dice,
        square,
    })
}

pub(super) fn has_header(lines: &[Record]) -> bool {
    lines.iter().take(10).any(|record| header(record).is_some())
}

pub(super) fn read(lines: &[Record], rules: &Rules) -> Result<Vec<TracedRoll>, Misreading> {
    let is_roll = |record: &&Record| {
        record
            .text
            .trim_start_matches([' ', '\t', '(', '[', '"'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let titled =
        lines.iter().take(10).enumerate().find_map(|(at, record)| Some((at + 1, header(record)?)));
    let (columns, records): (Columns, Vec<&Record>) = match titled {
        Some((skipped, columns)) => {
            let is_data = |record: &&Record| {
                record.text.contains(|c: char| c.is_ascii_digit())
                    && !is_titled(&record.text.to_lowercase(), &["total"])
            };
            (columns, lines[skipped..].iter().filter(is_data).collect())
        }
        None => {
            let records: Vec<&Record> = lines.iter().filter(is_roll).collect();
            (
                untitled(&records, rules)
                    .ok_or(Misreading { progress: 0, message: String::new() })?,
                records,
            )
        }
    };
    let mut known = rustc_hash::FxHashMap::default();
    let mut rolls = Vec::new();
    for record in records {
        let progress = rolls.len();
        let fail = |cause: String| Misreading {
            progress,
            message: format!("line {}: {cause}", record.line),
        };
        let cells = cells(&record.text);
        // The last column may be a name with spaces, and one titled "dice" may hold them all.
        let extra = cells
            .len()
            .checked_sub(columns.count)
            .ok_or_else(|| fail("this roll has too few columns".to_owned()))?;
        let spill = if columns.dice.len() == 1 && extra + 1 >= rules.dice.0.len() {
            rules.dice.0.len() - 1
        } else {
            0
        };
        let place = |column: usize| column + if column > columns.dice[0] { spill } else { 0 };
        let dice = columns
            .dice
            .iter()
            .flat_map(|&at| &cells[at..=at + spill])
            .flat_map(|cell| cell.split([' ', '+', '-', ',', '&']));
        let dice = dice.filter(|die| !die.is_empty()).map(|die| {
            die.parse().map_err(|_| fail(format!("{} is not a die's face", quoted(die))))
        });
        let dice: Vec<u32> = dice.collect::<Result<_, _>>()?;
        if dice.len() != 1 && dice.len() != rules.dice.0.len() {
            return Err(fail(format!(
                "there are {} dice here, and the rules have {}",
                dice.len(),
                rules.dice
            )));
        }
        let end = if columns.square + 1 == columns.count {
            cells.len()
        } else {
            place(columns.square) + 1
        };
        let name = cells[place(columns.square)..end].join(" ");
        let squares: &Vec<u32> = known.entry(name.clone()).or_insert_with(|| match name.parse() {
            Ok(index) => vec![index],
            Err(_) => (0..)
                .zip(&*rules.squares)
                .filter(|(_, s)| s.name.to_lowercase() == name)
                .map(|(at, _)| at)
                .collect(),
        });
        if squares.is_empty() {
            return Err(fail(format!("there is no square {}", quoted(&name))));
        }
        let player = columns.player.map(|at| cells[place(at)].clone()).unwrap_or_default();
        rolls.push(TracedRoll { line: record.line, player, dice, squares: squares.clone() });
    }
    if rolls.is_empty() {
        return Err(Misreading { progress: 0, message: "the trace has no rolls".to_owned() });
    }
    Ok(rolls)
}

/// Without a header the columns are the dice and the square, perhaps after the roll's number.
fn untitled(records: &[&Record], rules: &Rules) -> Option<Columns> {
    let dice = rules.dice.0.len();
    let highest = rules.dice.0.iter().flatten().max().map_or(0, |&face| u64::from(face));
    let rows: Vec<Vec<u64>> = records
        .iter()
        .take(50)
        .map(|record| cells(&record.text).iter().map_while(|cell| cell.parse().ok()).collect())
        .collect();
    let first = rows.first().filter(|row| row.len() >= dice)?;
    let counts_up =
        rows.len() > 1 && (first[0]..).zip(&rows).all(|(number, row)| row.first() == Some(&number));
    let start = usize::from(counts_up && first.len() > dice);
    let count = start + dice + 1;
    // A table of counts also starts with small numbers, but they never repeat.
    let repeats =
        rows.iter().skip(1).any(|row| row.get(start) == first.get(start)) || rows.len() < 20;
    let is_small = rows.iter().all(|row| {
        row.iter().skip(start).take(dice).all(|&face| face <= 2 * highest + 2)
            && row.get(count - 1).is_none_or(|&square| square <= 2 * rules.size() as u64)
    });
    (first.len() <= count && repeats && is_small && (dice > 1 || !counts_up || start == 1)).then(
        || Columns {
            count,
            player: None,
            dice: (start..start + dice).collect(),
            square: count - 1,
        },
    )
}
