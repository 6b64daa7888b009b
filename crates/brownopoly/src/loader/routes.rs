//! Reads the keys for several tokens and for routes, and checks that the other rules fit them.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, ti_vec};

use super::names::Names;
use crate::document::{Node, Sources, Value};
use crate::ids::SquareId;
use crate::limits;
use crate::rules::{
    BySeat, Dice, Effect, EffectAction, Meeting, MoveKind, Route, Routes, Rulebook, Rules, Square,
    Step, Track,
};
use crate::text::{choices, grouped};

/// The first key of the file that the plain way of moving a token does not allow for.
pub(super) fn first_key(root: &Node, squares: &TiSlice<SquareId, Square>) -> Option<&'static str> {
    let is_above_one = |key| root.integer(key).is_some_and(|number| number > 1);
    let forbids = root.text("meeting") == Some("forbid")
        || squares.iter().any(|square| square.meeting == Some(Meeting::Forbid));
    let keys = [
        ("tokens", is_above_one("tokens")),
        ("routes", root.get("routes").is_some_and(|list| !list.items().is_empty())),
        ("finish_squares", is_above_one("finish_squares")),
        ("enter_tries", is_above_one("enter_tries")),
        ("again_limit", root.integer("again_limit").is_some()),
        ("on_capture", root.get("on_capture").is_some_and(|it| !it.entries().is_empty())),
        ("meeting", forbids),
    ];
    keys.into_iter().find(|&(_, is_used)| is_used).map(|(key, _)| key)
}

pub(super) fn read(
    root: &Node,
    (track, squares, dice): (Track, &TiSlice<SquareId, Square>, &Dice),
    names: &Names<'_>,
    sources: &mut Sources,
) -> Option<Box<Routes>> {
    let key = first_key(root, squares)?;
    let lists = root.get("routes").map_or(&[][..], Node::items);
    if track.size > limits::ROUTED_SQUARES || lists.len() > limits::ROUTES {
        let (squares, routes) = (grouped(limits::ROUTED_SQUARES as u64), limits::ROUTES);
        let message =
            format!("with this `{key}`, the limit is {squares} squares and {routes} routes");
        sources.error(root.place_of(key), message, "make the board smaller");
        return None;
    }
    let listed: Vec<_> = lists.iter().map(|list| route(list, track, names, sources)).collect();
    let mut all: Vec<Route> = listed.into_iter().collect::<Option<_>>()?;
    if all.is_empty() {
        all.push(Route::new(squares.keys().collect(), track));
    }
    let shortest = all.iter().map(|route| route.squares.len()).min().unwrap_or(0);
    let finish_squares = root.integer("finish_squares").unwrap_or(1) as usize;
    if finish_squares > 1 && finish_squares >= shortest {
        let message =
            format!("a route has only {shortest} squares, and its first cannot be a finish");
        sources.error(root.place_of("finish_squares"), message, "lower `finish_squares`");
        return None;
    }
    let mut is_open = ti_vec![false; track.size];
    for route in all.iter().filter(|_| !track.is_loop()) {
        is_open[route.square(0)] = true;
        is_open[route.square(route.last())] |= finish_squares == 1;
    }
    let kind = |word: &Node| match word.as_text() {
        Some("capture") => MoveKind::Capture,
        Some("enter") => MoveKind::Enter,
        _ => MoveKind::ClearEntry,
    };
    let enter_tries = root.integer("enter_tries").unwrap_or(1) as u16;
    let throws = (enter_tries > 1).then(|| dice.throws().ok()).flatten().unwrap_or_default();
    let totals = BTreeSet::from_iter(throws.iter().map(|(throw, _)| throw.total));
    let mut effect =
        |key| root.get(key).map_or_else(Effect::default, |it| names.effect(it, sources));
    Some(Box::new(Routes {
        all,
        are_listed: !lists.is_empty(),
        tokens: root.integer("tokens").unwrap_or(1) as usize,
        finish_squares: finish_squares as Step,
        is_open,
        shares_own: root.text("meeting_own") != Some("forbid"),
        has_blocks: root.flag("blocks") == Some(true),
        must: root.get("must").map_or(&[][..], Node::items).iter().map(kind).collect(),
        enter_tries,
        totals: totals.into_iter().collect(),
        again_limit: root.integer("again_limit").map(|limit| limit as u16),
        on_again_limit: effect("on_again_limit"),
        on_capture: effect("on_capture"),
        minds_rivals: false,
        steps: Vec::new(),
    }))
}

fn route(list: &Node, board: Track, names: &Names<'_>, sources: &mut Sources) -> Option<Route> {
    let (mut squares, mut seen) = (Vec::new(), BTreeSet::new());
    for entry in list.items() {
        let [from, to] = match (&entry.value, entry.get("from").zip(entry.get("to"))) {
            (_, Some((from, to))) => [from, to].map(|end| names.square(end, sources)),
            (Value::Table(_), None) => {
                let help = "write it as in { from = 5, to = 12 }";
                sources.error(entry.place, "a run needs both `from` and `to`", help);
                return None;
            }
            _ => [names.square(entry, sources); 2],
        };
        let (from, to) = (from?.index(), to?.index());
        let run =
            (0..=from.abs_diff(to)).map(|far| if to > from { from + far } else { from - far });
        for square in run.map(SquareId::new) {
            if !seen.insert(square) {
                let message = format!("this route passes square {square} twice");
                sources.error(entry.place, message, "a route lists each of its squares once");
                return None;
            }
            squares.push(square);
        }
    }
    if squares.len() < 2 && !list.is_rejected() {
        let help = "list its squares from the start to the finish";
        sources.error(list.place, "a route needs at least two squares", help);
    }
    (squares.len() >= 2).then(|| Route::new(squares, board))
}

/// Makes `enter_on` a setting of each route's first square, and the first route's that of `start`.
pub(super) fn read_entries(root: &Node, book: &mut Rulebook, sources: &mut Sources) {
    let mut firsts = Vec::from_iter(book.listed_routes().iter().map(|route| route.square(0)));
    match firsts.first() {
        Some(&first) => book.starts = BySeat::All(first),
        None => firsts.push(SquareId::START),
    }
    let Some(list) = root.get("enter_on").filter(|list| !list.items().is_empty()) else { return };
    let is_passed = |first| book.listed_routes().iter().any(|it| it.step_of(first) > Some(0));
    if let Some(first) = firsts.iter().copied().find(|&first| is_passed(first)) {
        let message = format!("square {first} is the first of one route, and another passes it");
        return sources.error(list.place, message, "give tokens a square of their own to wait on");
    }
    if firsts.iter().any(|&first| book.squares[first].restricts_throws()) {
        let message = "`enter_on` cannot stand beside a `leave_on` of a route's first square";
        return sources.error(list.place, message, "keep one");
    }
    for first in firsts {
        let square = &mut Arc::make_mut(&mut book.squares)[first];
        square.leave_on =
            list.items().iter().filter_map(|it| Some(it.as_integer()? as i32)).collect();
        square.is_left_by_entering = true;
    }
}

/// Refuses the rules that have no meaning together with these keys, and warns of idle ones.
pub(super) fn check(
    root: &Node,
    rules: &Rules,
    written: &TiSlice<SquareId, Option<&Node>>,
    sources: &mut Sources,
) {
    check_places(rules, written, sources);
    let has_items = |key: &str| root.get(key).is_some_and(|list| !list.items().is_empty());
    let is_set = |key: &&str| has_items(key) || root.integer(key).is_some_and(|number| number > 1);
    let of_a_race = ["tokens", "routes", "finish_squares", "enter_on", "enter_tries"];
    if let Some(key) = of_a_race.into_iter().find(is_set).filter(|_| rules.track.is_loop()) {
        let help = "say what a throw past the finish does, as with `end = \"exact\"`";
        sources.error(root.place_of(key), format!("`{key}` needs a race"), help);
    }
    if !sources.has_errors() {
        warn_of_idle_keys(root, rules, sources);
    }
    let Some((routes, key)) = rules.routes.as_ref().zip(first_key(root, &rules.squares)) else {
        return;
    };
    let has = |test: fn(&Effect) -> bool| rules.all_effects().any(test);
    let (has_teams, has_deeds) = (rules.has_teams(), !rules.deeds.is_empty());
    let clashes = [
        ("`move_with`", rules.move_with.is_some()),
        ("the speed die", rules.has_speed_die),
        ("`on_throw`", !rules.on_throw.is_empty()),
        ("`hold`", rules.holds_tokens()),
        ("`swap_with`", has(|it| matches!(it.action, EffectAction::SwapWith(_)))),
        ("`or_draw`", has(|it| it.offered_deck().is_some())),
        ("`start`", has_teams && root.get("start").is_some()),
        ("deeds", has_deeds && (has_teams || !routes.on_capture.is_blank())),
        ("a jail", rules.jail.square.is_some() && (has_teams || rules.has_meetings())),
    ];
    for (other, _) in clashes.into_iter().filter(|&(_, clashes)| clashes) {
        let message = format!("this `{key}` cannot be used together with {other}");
        sources.error(root.place_of(key), message, "remove one of the two");
    }
    if !routes.shares_own
        && routes.finish_squares > 1
        && routes.tokens > routes.finish_squares.into()
    {
        let message =
            format!("{} tokens cannot all finish, since each needs a square", routes.tokens);
        let help = "raise `finish_squares`, or set it to 1 for a last square that holds them all";
        sources.error(root.place_of("finish_squares"), message, help);
    }
    for (key, effect) in
        [("on_capture", &routes.on_capture), ("on_again_limit", &routes.on_again_limit)]
    {
        if effect.action == EffectAction::RepeatThrow {
            let message = format!("`{key}` cannot move by the throw");
            sources.error(root.place_of(key), message, "give `move_by` a number");
        }
    }
    if !sources.has_errors() {
        warn_of_squares_off_route(rules, written, sources);
    }
}

fn check_places(rules: &Rules, written: &TiSlice<SquareId, Option<&Node>>, sources: &mut Sources) {
    let mut taken = FxHashMap::default();
    for (id, node) in written.iter_enumerated().filter_map(|(id, node)| Some((id, (*node)?))) {
        let square = &rules.squares[id];
        if let Some(other) = square.place.and_then(|place| taken.insert(place, id)) {
            let message = format!("{} has this place already", rules.label(other));
            sources.error(node.place_of("place"), message, "give each square a place of its own");
        }
        if node.flag("safe") == Some(true) && square.meeting != Some(Meeting::Share) {
            let help = "`safe = true` stands for `meeting = \"share\"`, so keep one";
            sources.error(node.place_of("safe"), "`safe` cannot stand beside this `meeting`", help);
        }
    }
}

fn warn_of_idle_keys(root: &Node, rules: &Rules, sources: &mut Sources) {
    let captures = rules.has_meeting(Meeting::SendHome);
    // Whoever sets `tokens` to 1 is trying a smaller game, and has not forgotten the key.
    let is_alone = root.get("tokens").is_none();
    let lists =
        |key| root.get(key).is_some_and(|it| !(it.items().is_empty() && it.entries().is_empty()));
    let has_limit = root.integer("again_limit").is_some();
    let blocks = root.flag("blocks") == Some(true);
    let keys = [
        (
            "meeting_own",
            is_alone && root.text("meeting_own") == Some("forbid"),
            "a player has only one token",
        ),
        ("must", is_alone && lists("must"), "a player has only one token"),
        ("blocks", is_alone && blocks, "a player has only one token"),
        (
            "blocks",
            !is_alone && blocks && !rules.has_meetings(),
            "tokens share every square unless `meeting` says otherwise",
        ),
        (
            "blocks",
            !is_alone && blocks && root.text("meeting_own") == Some("forbid"),
            "`meeting_own` keeps two tokens from sharing a square",
        ),
        ("on_capture", lists("on_capture") && !captures, "only `meeting = \"send_home\"` captures"),
        (
            "again_limit",
            has_limit && rules.dice.again_on.is_empty(),
            "it counts the throws of `again_on`",
        ),
        ("on_again_limit", lists("on_again_limit") && !has_limit, "set `again_limit` too"),
    ];
    for (key, _, why) in keys.into_iter().filter(|&(_, is_idle, _)| is_idle) {
        sources.warn(root.place_of(key), format!("`{key}` has no effect"), why);
    }
}

fn warn_of_squares_off_route(
    rules: &Rules,
    written: &TiSlice<SquareId, Option<&Node>>,
    sources: &mut Sources,
) {
    let routes = rules.listed_routes();
    let nodes = written.iter_enumerated().filter_map(|(id, node)| Some((id, (*node)?)));
    for (id, node) in nodes.filter(|_| !routes.is_empty()) {
        let passing = || (1..).zip(routes).filter(|(_, route)| route.step_of(id).is_some());
        if passing().next().is_none() {
            let message = format!("no route passes {}", rules.label(id));
            sources.warn(node.place, message, "add it to a route, or remove it");
        }
        if let EffectAction::AdvanceTo(to) | EffectAction::JumpTo(to) = rules.effects[id].action {
            let lacking = passing().filter(|(_, route)| route.step_of(to).is_none());
            let lacking: Vec<usize> = lacking.map(|(number, _)| number).collect();
            if !lacking.is_empty() {
                let message = format!("{} is not on route {}", rules.label(to), choices(lacking));
                sources.warn(node.place, message, "a token of such a route stays where it is");
            }
        }
    }
}
