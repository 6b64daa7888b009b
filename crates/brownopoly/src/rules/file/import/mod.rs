//! A spreadsheet of squares as the document of a rules file, so that one check serves both.
//!
//! Each value keeps the place of its cell, and so faults are shown in the spreadsheet.

mod base;
mod board;
mod columns;
mod deed;
mod header;
mod kind;
mod reader;
mod record;
mod records;

use rustc_hash::FxHashMap;

use self::board::Board;
use self::columns::key;
use crate::document::{Node, Sources, Value};
use crate::rules::Rules;
use crate::text::quoted;

/// The document, or `None` after a fault that hides the rest. `base` gives all but the board.
pub(super) fn document(
    name: &str,
    text: &str,
    title: &str,
    base: Option<&Rules>,
    sources: &mut Sources,
) -> Option<Node> {
    let file = sources.add(name.to_owned(), text.to_owned());
    sources.shows_warnings = true;
    let race = base.filter(|base| base.is_race());
    let mut records = records::read(text, file, race.is_some(), sources)?;
    base.into_iter().for_each(|base| base::lend_kinds(base, &mut records));
    let mut board = Board::new(&records, sources);
    if sources.has_errors() {
        return None;
    }
    let mut frame = match base {
        Some(base) => sources.parse(format!("the base, {}", base.name), base.to_toml()),
        None => sources.parse("the usual rules".to_owned(), include_str!("usual.toml")),
    }?;
    if let Some(base) = base {
        base::fit(&mut frame, base, &mut board, sources);
    }
    place_jail(&mut frame, &board, sources);
    add_decks(&mut frame, &mut board.squares, sources);

    let place = file.part(0..0);
    // A race lists only its jumps, so the base's length holds unless the sheet marks the finish.
    let size = race.map(|race| race.size() as i64).filter(|&size| {
        board.finish.is_none()
            && size > board.size()
            && records.rows.len() < board.size() as usize - 1
    });
    let groups = board.groups.into_iter().filter(|group| !group.settings.entries().is_empty());
    let groups: Vec<_> = groups.map(|group| (group.name, group.settings)).collect();
    let mut root = Node::table(place);
    root.set("format", Node { value: Value::Integer(super::format::FORMAT), place });
    root.set("name", Node::text_at(title, place));
    for own in ["format", "name", "size", "squares", "groups"] {
        frame.remove(own);
    }
    let decks = frame.remove("decks");
    let mut root = frame.merged_over(root);
    size.into_iter().for_each(|size| root.set("size", Node { value: Value::Integer(size), place }));
    if let (Some(finish), None) = (board.finish, race) {
        root.set("end", Node::text_at("exact", finish));
        root.get_mut("money").and_then(|money| money.remove("salary"));
    }
    root.set("squares", Node { value: Value::List(board.squares), place });
    if !groups.is_empty() {
        root.set("groups", Node::table_of(groups, place));
    }
    decks.into_iter().for_each(|decks| root.set("decks", decks));
    Some(root)
}

fn place_jail(frame: &mut Node, board: &Board<'_>, sources: &mut Sources) {
    if let Some(square) = &board.jail {
        let mut jail = Node::table_of([("square".to_owned(), square.clone())], square.place);
        if let Some(mut settings) = frame.get("jail").cloned() {
            settings.remove("square");
            jail = settings.merged_over(jail);
        }
        frame.set("jail", jail);
    } else if frame.get("jail.square").is_none() {
        frame.remove("jail");
        frame.get_mut("doubles").and_then(|doubles| doubles.remove("jail_after"));
        if let Some(sender) = board.squares.iter().find_map(|square| square.get("go_to_jail")) {
            sources.error(
                sender.place,
                "this jails a player, but the board has no jail",
                "give a square the kind `jail`",
            );
            frame.set("jail", Node { value: Value::Rejected, place: sender.place });
        }
    }
}

/// Gives each deck that a square draws from one spelling, and a blank card if it is new.
fn add_decks(frame: &mut Node, squares: &mut [Node], sources: &mut Sources) {
    let old = frame.remove("decks");
    let mut decks: Vec<(String, Node)> = old
        .iter()
        .flat_map(Node::entries)
        .map(|deck| (deck.key.clone(), deck.node.clone()))
        .collect();
    let mut spellings: FxHashMap<String, String> =
        decks.iter().map(|(name, _)| (key(name), name.clone())).collect();
    for (square, drawing) in (0..squares.len()).flat_map(|at| [(at, "draw"), (at, "or_draw")]) {
        let Some(Node { value: Value::Text(name), place }) = squares[square].get_mut(drawing)
        else {
            continue;
        };
        let spelling = spellings.entry(key(name)).or_insert_with(|| {
            let help =
                "write its cards into the rules file, or import with base rules that have them";
            sources.warn(*place, format!("the deck {} has only a blank card", quoted(name)), help);
            let cards = Node { value: Value::List(vec![Node::table(*place)]), place: *place };
            decks.push((name.clone(), Node::table_of([("cards".to_owned(), cards)], *place)));
            name.clone()
        });
        name.clone_from(spelling);
    }
    if !decks.is_empty() {
        frame.set("decks", Node::table_of(decks, frame.place));
    }
}
