//! Gives each square its place on the board.

use super::columns::Column;
use super::kind::Kind;
use super::record::Record;
use crate::document::{Node, Sources};
use crate::limits::SQUARES;
use crate::text::choices;

/// The columns that lead to a square.
pub(super) const TARGETS: [Column; 2] = [Column::Key("jump_to"), Column::Key("advance_to")];

/// Sorts the rows by their indices, and drops those that have none of their own.
pub(super) fn sort(rows: &mut Vec<Record>, is_indexed: bool, sources: &mut Sources) {
    for (place, row) in (0..).zip(&mut *rows) {
        let own = row.integer(Column::Index).filter(|index| (0..SQUARES).contains(index));
        row.index = if is_indexed { own.unwrap_or(-1) } else { place };
        if row.index < 0 && !row.get(Column::Index).is_some_and(Node::is_rejected) {
            let help = format!("give it one from 0 to {}, or remove the row", SQUARES - 1);
            sources.error(row.place, "this row has no index that a board can have", help);
        }
    }
    rows.retain(|row| row.index >= 0);
    rows.sort_by_key(|row| row.index);
    for pair in rows.windows(2).filter(|pair| pair[0].index == pair[1].index) {
        let message = format!("an earlier row has the index {} too", pair[1].index);
        sources.error(pair[1].place, message, "give each square its own");
    }
    rows.dedup_by_key(|row| row.index);
}

/// The last square that a sheet tells of, if it lists nothing but a few jumps.
pub(super) fn last_of_jumps(rows: &[Record]) -> Option<i64> {
    let target = |row: &Record| row.integer(TARGETS[0]).filter(|_| row.kind == Kind::Plain);
    let last = rows.iter().try_fold(0, |last, row| Some(target(row)?.max(row.index).max(last)));
    last.filter(|&last| last > rows.len() as i64)
}

/// Makes the numbers of sorted rows start from 0. In a race, tokens start before square 1.
pub(super) fn renumber(rows: &mut [Record], is_race: bool, sources: &mut Sources) {
    let has_finish = rows.iter().any(|row| row.kind == Kind::Finish);
    let is_loop = !is_race && !has_finish && last_of_jumps(rows).is_none();
    let is_unbroken = is_loop && (1..).zip(&*rows).all(|(index, row)| row.index == index);
    let first = i64::from(rows[0].index == 1 && (rows[0].kind == Kind::Start || is_unbroken));
    let next_free = [first].into_iter().chain(rows.iter().map(|row| row.index + 1));
    let mut gaps = next_free.zip(&*rows).filter(|(free, row)| *free < row.index).peekable();
    // A race lists only its jumps.
    if let Some(&(_, after)) = gaps.peek().filter(|_| is_loop) {
        let missing = choices(gaps.flat_map(|(free, row)| free..row.index));
        sources.warn(after.place, format!("no row has the index {missing}"), "so it is plain");
    }
    if first == 1 {
        let help = "the rules number them from 0, so each index is lowered by 1";
        sources.warn(rows[0].place, "the squares are numbered from 1", help);
    }
    for role in TARGETS {
        // 0 is a square to go to, but in most rows of a column it only fills the cell.
        let zeros = Vec::from_iter(rows.iter().filter(|row| row.integer(role) == Some(0)));
        let is_filler = 2 * zeros.len() > rows.len();
        if is_filler {
            let message = "most of this column is 0, which is taken for an empty cell";
            sources.warn(zeros[0].place, message, "to lead to square 0, write its name");
        }
        for row in &mut *rows {
            row.cells.retain(|it| !(is_filler && it.0 == role && it.1.as_integer() == Some(0)));
            row.change(role, |index| index.saturating_sub(first));
        }
    }
    rows.iter_mut().for_each(|row| row.index -= first);
}
