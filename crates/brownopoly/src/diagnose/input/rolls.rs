//! Reads a roll-by-roll table: the dice, and the square where the token came to rest.

use rustc_hash::FxHashMap;

use super::trace_layout::{Layout, Role};
use crate::error::{Error, Result};
use crate::rules::Rules;
use crate::sheet::{
    Cell, Notation, Row, Sheet, is_comment, is_number, is_total, starts_with_a_digit,
};
use crate::text::{folded, quoted};

/// What programs print round dice.
pub(super) const BRACKETS: [char; 4] = ['(', ')', '[', ']'];

#[derive(Default)]
pub(crate) struct TracedRoll {
    pub(crate) line: usize,
    /// The roll's game and player, as far as the table has them.
    pub(crate) player: String,
    /// Each die, or just their total.
    pub(crate) dice: Vec<i32>,
    /// The squares that the table may mean, which is one unless several share a name.
    pub(crate) squares: Vec<u32>,
}

type Named = FxHashMap<String, Vec<u32>>;

pub(super) fn read(sheet: &Sheet, layout: &Layout, rules: &Rules) -> Result<Vec<TracedRoll>> {
    if rules.move_with.is_some() {
        return Err(Error::input("a trace is checked by its dice, and these rules have none"));
    }
    let mut named = Named::default();
    for (index, square) in (0..).zip(rules.squares.iter()).filter(|it| !is_number(&it.1.name)) {
        named.entry(plain(&square.name)).or_default().push(index);
    }
    let (header, mut rolls) = (&layout.header, Vec::new());
    for row in header.rows(sheet) {
        let roll = row.fault.clone().map_or_else(|| roll(&row, layout, rules, &named), Err);
        let first = row.filled().next().map(|cell| plain(&cell.text)).unwrap_or_default();
        let is_die = |it: (&Cell, &Role)| *it.1 <= Role::Total && starts_with_a_digit(&it.0.text);
        let has_dice = row.cells.iter().zip(&layout.roles).any(is_die);
        let is_start = rolls.is_empty() && !has_dice && row.filled().all(|it| it.text == "0");
        // A player's name may look like the start of a remark.
        let is_players = layout.roles[0] == Role::Token && roll.is_ok() && first != "total";
        let is_prose = header.delimiter == b' ' && !has_dice && layout.roles[0] != Role::Token;

        let is_summary = is_comment(&first) || is_total(&first) || first.contains("rolls");
        let words = row.filled().filter(|it| it.text.contains(char::is_alphanumeric)).count();
        let is_remark = is_summary || is_prose || words < 2;
        let is_roll = is_players || starts_with_a_digit(&first) || named.contains_key(&first);
        let is_skipped = is_start || header.is_repeated_in(&row) || (is_remark && !is_roll);
        if row.fault.is_some() || !is_skipped {
            let help = if rolls.is_empty() { "" } else { ". If this line is a total, remove it" };
            let placed = |cause| Error::input(format!("line {}: {cause}{help}", row.line));
            rolls.push(roll.map_err(placed)?);
        }
    }
    if rolls.is_empty() { Err(Error::input("the trace has no rolls")) } else { Ok(rolls) }
}

fn plain(name: &str) -> String {
    folded(name.replace(BRACKETS, "").trim())
}

fn roll(row: &Row, layout: &Layout, rules: &Rules, named: &Named) -> Result<TracedRoll, String> {
    let (cells, roles, dice) = (row.used(), &layout.roles, &rules.dice);
    let number = |cell: &Cell| {
        let number = i32::try_from(Notation::default().whole(cell)?).ok();
        let number = number.filter(|&it| it >= 0 || dice.has_negative_face());
        number.ok_or_else(|| format!("{} is out of range", quoted(&cell.text)))
    };
    // The last column may be a name with spaces or commas.
    let gap = if layout.header.delimiter == b' ' { " " } else { ", " };
    let rest = Vec::from_iter(cells.iter().skip(roles.len() - 1).map(|it| &*it.text)).join(gap);
    let is_last = roles.last() == Some(&Role::Square);
    let is_name = is_last && (named.contains_key(&plain(&rest)) || !starts_with_a_digit(&rest));
    if cells.len() > roles.len() && !is_name && (is_last || gap != " ") {
        return Err("this roll has more cells than the header. Quote a number such as 1,000".into());
    }
    let mut roll = TracedRoll { line: row.line, ..TracedRoll::default() };
    for (at, role) in roles.iter().enumerate().filter(|it| *it.1 != Role::Other) {
        let what = ["die", "throw", "square", "player or game"][*role as usize];
        let cell = cells.get(at).filter(|cell| !cell.text.is_empty());
        let cell = cell.ok_or_else(|| format!("this roll has no {what}"))?;
        let name = plain(if is_name { &rest } else { &cell.text });
        let separates = |c| " +,;&".contains(c) || (c == '-' && !dice.has_negative_face());
        let faces = cell.text.split(separates).filter(|it| !it.is_empty()).map(Cell::of_text);
        match (role, number(cell), named.get(&name)) {
            (Role::Token, ..) => roll.player += &(folded(&cell.text) + "\n"),
            (Role::Square, Ok(index), _) if !is_name => roll.squares.push(index as u32),
            (Role::Square, _, Some(squares)) => roll.squares.clone_from(squares),
            (Role::Square, Err(cause), _) if starts_with_a_digit(&name) => return Err(cause),
            (Role::Square, ..) => return Err(format!("there is no square {}", quoted(&name))),
            (_, Ok(face), _) => roll.dice.push(face),
            _ => roll.dice.extend(faces.map(|it| number(&it)).collect::<Result<Vec<_>, _>>()?),
        }
    }
    let count = roll.dice.len();
    let fits = count == 1 || count == dice.faces.len();
    if fits {
        Ok(roll)
    } else {
        Err(format!("there are {count} dice here, and the rules have {dice}"))
    }
}
