//! Puts a board into the rules round it: those of a base, or else the usual ones.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::columns::Column::Price;
use super::columns::key;
use super::kind::Kind;
use super::{base, order};
use crate::document::{Node, Sources, Value};
use crate::rules::Rules;
use crate::text::quoted;

/// The middling price for which the usual money is meant.
const USUAL_PRICE: f64 = 200.0;

/// Makes `frame`, which is the document of the base or of the usual rules, that of the board.
pub(super) fn fit(frame: &mut Node, mut board: Board, base: Option<&Rules>, sources: &mut Sources) {
    let (place, race) = (frame.place, base.filter(|base| !base.track.is_loop()));
    match base {
        Some(base) => base::fit(frame, base, &mut board, sources),
        None => scale_money(frame, &board, sources),
    }
    board.groups.iter_mut().for_each(|group| group.complete(sources));
    let finish = board.of_kind(Kind::Finish).pop();
    place_jail(frame, &board, sources);
    place_start(frame, &board, race.is_some() || finish.is_some(), sources);
    let decks = decks(frame.remove("decks"), &mut board.squares, sources);
    // A race lists only its jumps, so the base's length holds unless the sheet marks the finish.
    let is_partial = finish.is_none() && (board.rows.len() as i64) < board.size() - 1;
    let mut size = race.map(|it| it.size() as i64).filter(|&it| is_partial && it > board.size());
    if let Some(last) = order::last_of_jumps(board.rows).filter(|_| race.is_none()) {
        let message = format!("this sheet lists only jumps, and is taken for a ring up to {last}");
        sources.warn(place, message, "for a race, use a base such as `snakes-and-ladders`");
        size = Some(last.saturating_add(1));
    }
    let end = finish.filter(|_| race.is_none()).map(|row| Node::text_at("exact", row.place));
    if end.is_some() {
        frame.get_mut("money").and_then(|money| money.remove("salary"));
    }
    board.groups.retain(|group| !group.settings.entries().is_empty());
    let groups = Vec::from_iter(board.groups.into_iter().map(|it| (it.name, it.settings)));
    let table = |pairs: Vec<_>| (!pairs.is_empty()).then(|| Node::table_of(pairs, place));
    let own = [
        ("size", size.map(|size| Node::integer_at(size, place))),
        ("end", end.or(frame.get("end").cloned())),
        ("squares", Some(Node::list_at(board.squares, place))),
        ("groups", table(groups)),
        ("decks", table(decks)),
    ];
    for (key, node) in own {
        frame.remove(key);
        node.into_iter().for_each(|node| frame.set(key, node));
    }
}

/// Multiplies the usual money by the power of ten that brings it into scale with the prices.
fn scale_money(frame: &mut Node, board: &Board<'_>, sources: &mut Sources) {
    let deeds = board.rows.iter().filter(|row| row.kind.is_deed());
    let mut prices =
        Vec::from_iter(deeds.filter_map(|row| row.integer(Price).filter(|&it| it > 0)));
    prices.sort();
    let Some(&middle) = prices.get(prices.len().saturating_sub(1) / 2) else { return };
    let factor = 10f64.powf((middle as f64 / USUAL_PRICE).log10().round().min(8.0));
    // Cheap streets alone are no sign of another scale.
    if factor > 1.0 || prices.iter().all(|&price| price < 50) {
        for path in ["money.start", "money.salary", "jail.fine"] {
            let amount = (frame.integer(path).unwrap_or(0) as f64 * factor).round().max(1.0);
            frame.set(path, Node::integer_at(amount as i64, frame.place));
        }
        let message = format!("the usual money is multiplied by {factor} to fit the prices");
        sources.warn(frame.place, message, "or else set `money.start` and `money.salary`");
    }
}

fn place_jail(frame: &mut Node, board: &Board<'_>, sources: &mut Sources) {
    let jails = board.of_kind(Kind::Jail);
    for other in jails.iter().skip(1) {
        let help = "a square that sends players there has the kind `go_to_jail`";
        sources.error(other.place, "the board has a jail already", help);
    }
    if let Some(row) = jails.first() {
        let square = Node { value: board.reference(row.index), place: row.place };
        let jail = Node::table_of([("square".to_owned(), square)], row.place);
        let settings = frame.get("jail").unwrap_or(&jail).clone();
        frame.set("jail", settings.merged_over(jail));
    } else if frame.get("jail.square").is_none() {
        frame.remove("jail");
        frame.get_mut("doubles").and_then(|doubles| doubles.remove("jail_after"));
        if let Some(place) = board.squares.iter().find_map(|it| Some(it.get("go_to_jail")?.place)) {
            let message = "this jails a player, but the board has no jail";
            let value = sources.reject(place, message, "give a square the kind `jail`");
            frame.set("jail", Node { value, place });
        }
    }
}

fn place_start(frame: &mut Node, board: &Board<'_>, is_race: bool, sources: &mut Sources) {
    for (before, row) in board.of_kind(Kind::Start).into_iter().enumerate() {
        // Only the first start can be one by its name alone.
        if row.index == 0 || (before > 0 && !row.is_stated) {
            continue;
        } else if !is_race {
            let help = "put it first and keep the order round the board, or make it `plain`";
            sources.error(row.place, "a lap starts on square 0, and this is not it", help);
        } else if before == 0 {
            frame.set("start", Node { value: board.reference(row.index), place: row.place });
        } else {
            let help = "give it the kind `plain`. For a start for each seat, set `start` to a list";
            sources.error(row.place, "the board has a start already", help);
        }
    }
}

/// The old decks, and a blank one for any other that a square draws from. Each has one spelling.
fn decks(old: Option<Node>, squares: &mut [Node], sources: &mut Sources) -> Vec<(String, Node)> {
    let old = old.iter().flat_map(Node::entries);
    let mut decks = Vec::from_iter(old.map(|deck| (deck.key.clone(), deck.node.clone())));
    let mut spellings = FxHashMap::from_iter(decks.iter().map(|it| (key(&it.0), it.0.clone())));
    for (at, drawing) in (0..squares.len()).flat_map(|at| [(at, "draw"), (at, "or_draw")]) {
        if let Some(Node { value: Value::Text(name), place }) = squares[at].get_mut(drawing) {
            let spelling = spellings.entry(key(name)).or_insert_with(|| {
                let message = format!("the deck {} has only a blank card", quoted(name));
                sources.warn(*place, message, "write its cards, or use a base that has them");
                let cards = Node::list_at(vec![Node::table(*place)], *place);
                decks.push((name.clone(), Node::table_of([("cards".to_owned(), cards)], *place)));
                name.clone()
            });
            name.clone_from(spelling);
        }
    }
    decks
}
