//! Finds where a trace's rolls start, what separates their cells, and what each column holds.

use crate::rules::Rules;
use crate::sheet::{Cell, Header, Notation, Row, Sheet, has, is_number, words};
use crate::text::{listed, quoted};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Role {
    Die,
    Total,
    Square,
    /// The game or the player, which tell the tokens apart.
    Token,
    Other,
}

use Role::*;

/// A column's title has one of the first words, and besides them only the second.
#[rustfmt::skip]
const TITLES: [(Role, &str, &str); 4] = [
    (Die, "die dice d", "first second third one two three a b face faces value roll rolled"),
    (Total, "total sum throw roll rolled", "of the dice die"),
    (Square, "square sq pos position to rest resting rests end landed landing space tile field cell location",
        "new final after current board on at moved roll index idx id name number no"),
    (Token, "player token seat game", "id name number no index"),
];
/// The rows from which the layout is judged.
const SAMPLE: usize = 50;

pub(super) struct Layout {
    pub(super) header: Header,
    /// One for each cell of a roll.
    pub(super) roles: Vec<Role>,
    /// Which columns are read, if the header has others too.
    pub(super) note: Option<String>,
}

fn number(cell: &Cell) -> Option<i64> {
    Notation::default().whole(cell).ok()
}

/// Whether the first cell of each row is its number.
fn counts_up(rows: &[Row]) -> bool {
    let step = |pair: &[Row]| number(&pair[1].cells[0])?.checked_sub(number(&pair[0].cells[0])?);
    rows.len() > 1 && rows.windows(2).all(|pair| step(pair) == Some(1))
}

/// The roles that a row gives, if it is a trace's header.
fn roles(row: &Row) -> Option<Vec<Role>> {
    let role = |cell: &Cell| {
        let words = words(&cell.text);
        let allows = |lists: String| words.chunks(1).all(|it| is_number(&it[0]) || has(it, &lists));
        let fits = |it: &(Role, &str, &str)| allows([it.1, it.2].join(" "));
        TITLES.into_iter().find(|it| has(&words, it.1) && fits(it)).map_or(Other, |it| it.0)
    };
    let mut roles: Vec<Role> = row.used().iter().map(role).collect();
    // A column titled "roll" may only count the rolls, so any other title for the total wins.
    let is_sum = |&at: &usize| has(&words(&row.cells[at].text), "total sum throw");
    let total = (0..roles.len()).filter(|&at| roles[at] == Total).max_by_key(is_sum);
    let square = roles.iter().rposition(|&role| role == Square);
    roles.iter_mut().filter(|it| matches!(it, Total | Square)).for_each(|it| *it = Other);
    roles[square?] = Square;
    // A total counts only where there is no die. After the square, it heads a table of counts.
    if !roles.contains(&Die) {
        roles[total.filter(|_| total < square)?] = Total;
    }
    let is_link = |it: &Cell| ["per", "of", "with", "for", "by", "the"].contains(&&*it.text);
    (!row.filled().any(|it| is_link(it) || is_number(&it.text))).then_some(roles)
}

impl Layout {
    /// The layout that a header gives.
    pub(super) fn titled(sheet: &Sheet, dice: usize) -> Option<Self> {
        let known = |row: &_, _| roles(row).iter().flatten().filter(|it| **it != Other).count();
        let mut header = Header::find(sheet, known)?;
        let mut roles = roles(&header.row)?;
        let titles = header.row.cells.iter().zip(&roles).filter(|it| !it.0.text.is_empty());
        let (read, others): (Vec<_>, Vec<_>) = titles.partition(|it| *it.1 != Other);
        let read = listed(read.iter().map(|it| quoted(&it.0.text)));
        let note = others.first().map(|_| format!("Of the trace's columns, only {read} are read."));
        // A program may print its header in one way and its rolls in another.
        header.delimiter = Header::delimiter(sheet, header.row.span.end, Some(header.delimiter));
        let rows: Vec<Row> = header.rows(sheet).take(SAMPLE).collect();
        let has_more = |more| rows.iter().all(|row| row.used().len() == roles.len() + more);
        let mut dice_columns = (0..roles.len()).filter(|&at| roles[at] <= Total);
        let (first, is_alone) = (dice_columns.next()?, dice_columns.next().is_none());
        let is_die = |row: &Row| row.cells.get(first + 1).and_then(number).is_some();
        let is_numbered = counts_up(&rows);
        if is_numbered && rows.len() > 6 && has_more(1) && (!is_alone || first == 0) {
            // pandas and R number the rows in a column that has no title.
            roles.insert(0, Other);
        } else if is_numbered && roles[0] == Total && number(&rows[0].cells[0]) < Some(2) {
            return None;
        } else if is_alone && dice > 1 && has_more(dice - 1) && rows.iter().all(is_die) {
            // One title may stand over all the dice.
            roles.splice(first..=first, vec![Die; dice]);
        }
        Some(Self { header, roles, note })
    }

    /// Without a header the columns are the dice and the square, perhaps after the roll's number.
    pub(super) fn untitled(sheet: &Sheet, rules: &Rules) -> Option<Self> {
        let (dice, delimiter) = (rules.dice.faces.len(), Header::delimiter(sheet, 0, None));
        let is_roll = |row: &Row| row.cells.len() > 1 && number(&row.cells[0]).is_some();
        let rows: Vec<Row> = sheet.first_rows(0, delimiter).filter(is_roll).take(SAMPLE).collect();
        let numbers = |row: &Row| Vec::from_iter(row.cells.iter().map_while(number));
        let first = numbers(rows.first().filter(|_| dice > 0)?);
        let skipped = usize::from(counts_up(&rows) && first.len() > dice);
        let roles = [vec![Other; skipped], vec![Die; dice], vec![Square]].concat();
        let highest = rules.dice.faces.iter().flatten().max().map_or(0, |&face| i64::from(face));
        let limits = [(Die, 2 * highest + 2), (Square, 2 * rules.size() as i64)];
        let most = |role| limits.iter().find(|it| it.0 == role).map_or(i64::MAX, |it| it.1);
        let is_small = |row| numbers(row).iter().zip(&roles).all(|it| *it.0 <= most(*it.1));
        // A table of counts also starts with small numbers, but they never repeat.
        let repeats = rows[1..].iter().any(|row| numbers(row).get(skipped) == first.get(skipped));
        let fits = (dice..=roles.len()).contains(&first.len()) && (repeats || rows.len() < 20);
        let row = Row { span: 0..rows[0].span.start, ..Row::default() };
        let header = Header { row, delimiter, passed_over: None };
        (fits && rows.iter().all(is_small)).then_some(Self { header, roles, note: None })
    }
}
