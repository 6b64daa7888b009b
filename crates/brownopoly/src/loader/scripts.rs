//! Reads the settings that scripts belong to: counters, characters, paths, adjustments and goals.

use typed_index_collections::TiSlice;

use super::expression::{KEYWORDS, Scope, is_part_of_a_word};
use super::format::DEFAULT_HAND_LIMIT;
use super::names::Names;
use super::script::{Setting, needs_a_script};
use crate::document::{Entry, Node, Sources};
use crate::ids::{CharacterId, SquareId};
use crate::limits;
use crate::rules::{
    Character, Counter, Dice, Expr, Figure, Holder, Hooks, Junction, Moment, Name, Paths, Scripts,
    Track,
};
use crate::text::{grouped, quoted};

/// What the file says about each square.
type Written<'a> = TiSlice<SquareId, Option<&'a Node>>;

pub(super) fn entries<'a>(table: &'a Node, key: &str) -> &'a [Entry] {
    table.get(key).map_or(&[], Node::entries)
}

fn items<'a>(table: &'a Node, key: &str) -> &'a [Node] {
    table.get(key).map_or(&[], Node::items)
}

fn has_a_path(square: &Node) -> bool {
    square.flag("stop") == Some(true)
        || ["next", "on_pass", "enter_if"].iter().any(|key| square.get(key).is_some())
}

/// Whether a file uses any key that only the whole table can play.
pub(super) fn are_used(root: &Node) -> bool {
    let (squares, decks) = (items(root, "squares"), entries(root, "decks"));
    let effects = (squares.iter())
        .chain(squares.iter().flat_map(|square| items(square, "on_throw")))
        .chain(decks.iter().flat_map(|deck| items(&deck.node, "cards")))
        .chain(["on_capture", "on_again_limit"].into_iter().filter_map(|key| root.get(key)));
    let keys = ["adjust", "on_pass", "ending.win_if", "ending.stop_if", "ending.score"];
    let flags = ["ending.finish_round", "house_rules.build_on_landing"];
    keys.into_iter().chain(Moment::ALL.map(|it| it.1)).any(|key| root.get(key).is_some())
        || flags.into_iter().any(|key| root.flag(key) == Some(true))
        || ["counters", "characters"].into_iter().any(|key| !entries(root, key).is_empty())
        || root.text("money.salary").is_some()
        || entries(root, "groups").iter().any(|group| group.node.get("adjust").is_some())
        || squares
            .iter()
            .any(|it| has_a_path(it) || it.get("adjust").or(it.get("house_cost")).is_some())
        || effects.into_iter().any(needs_a_script)
}

pub(super) fn counters(root: &Node, names: &Names<'_>, sources: &mut Sources) -> Vec<Counter> {
    let mut counters = Vec::new();
    for Entry { key, key_place, node } in entries(root, "counters").iter().take(limits::COUNTERS) {
        let is_taken = KEYWORDS.contains(&key.as_str())
            || Name::PLAIN.iter().any(|&(word, name)| word == key && !name.may_be_hidden());
        let is_a_word =
            key.chars().all(is_part_of_a_word) && key.starts_with(|c: char| !c.is_ascii_digit());
        if is_taken {
            let message = format!("{} has a meaning in expressions already", quoted(key));
            sources.error(*key_place, message, "give the counter another name");
        } else if !is_a_word || key.chars().count() > limits::NAME_CHARACTERS {
            let help = format!(
                "use one word of up to {} letters, digits and _, such as `gold_stars`",
                limits::NAME_CHARACTERS
            );
            sources.error(*key_place, format!("a counter cannot be called {}", quoted(key)), help);
        }
        let (min, max) =
            (node.integer("min").unwrap_or(0), node.integer("max").unwrap_or(limits::MONEY));
        let start = node
            .get("start")
            .and_then(|it| names.words.read(it, Scope::Opening(counters.len()), sources));
        if node.get("max").is_none() && !node.is_rejected() {
            let help = "say the most that it can be, as in `{ max = 10 }`";
            sources.error(*key_place, format!("the counter {} needs a `max`", quoted(key)), help);
        } else if min > max {
            sources.error(
                node.place_of("max"),
                format!("`max` is below `min`, which is {min}"),
                "raise it",
            );
        } else if let Some(number) = start.as_ref().map_or(Some(0), Expr::number)
            && !(min..=max).contains(&number)
        {
            let message = format!("the start of {number} is outside the counter's bounds");
            sources.error(node.place_of("start"), message, "set `start` between `min` and `max`");
        }
        let is_shared = node.flag("shared") == Some(true);
        if is_shared && start.iter().flat_map(Expr::names).any(|name| name == Name::Seat) {
            sources.error(
                node.place_of("start"),
                "a shared counter has no `seat`",
                "remove one of the two",
            );
        }
        counters.push(Counter {
            name: key.clone(),
            start: start.unwrap_or(Expr::Number(0)),
            min,
            max,
            is_shared,
        });
    }
    counters
}

/// Completes the scripts that reading the effects has left with `names`.
pub(super) fn read(
    root: &Node,
    (written, track, dice): (&Written<'_>, Track, &Dice),
    counters: Vec<Counter>,
    names: &Names<'_>,
    sources: &mut Sources,
) -> Scripts {
    for (key, most) in [("counters", limits::COUNTERS), ("characters", limits::CHARACTERS)] {
        if let Some(extra) = entries(root, key).get(most) {
            sources.error(extra.key_place, format!("the limit is {most} {key}"), "remove some");
        }
    }
    let hooks = |table: &Node, sources: &mut Sources| {
        let script =
            |(moment, key, _)| Some(names.script(table.get(key)?, Setting::at(moment), sources));
        Hooks(Moment::ALL.map(script).map(Option::unwrap_or_default))
    };
    let listed = || entries(root, "characters").iter().take(limits::CHARACTERS);
    let character = |Entry { key, node, .. }: &Entry| Character {
        name: key.clone(),
        text: node.text("text").unwrap_or_default().to_owned(),
        hooks: hooks(node, sources),
    };
    let characters = listed().map(character).collect();
    let (hooks, paths) = (hooks(root, sources), paths(root, written, track, names, sources));

    let of_squares =
        written.iter_enumerated().filter_map(|(id, node)| Some((Holder::Square(id), (*node)?)));
    let of_groups = entries(root, "groups").iter().filter_map(|entry| {
        let group = names
            .words
            .groups
            .iter()
            .position(|&it| entry.node.get("adjust").is_some() && it == entry.key)?;
        Some((Holder::Group(group.into()), &entry.node))
    });
    let of_characters =
        listed().enumerate().map(|(at, it)| (Holder::Character(CharacterId::new(at)), &it.node));
    let holders = of_squares.chain(of_groups).chain(of_characters).chain([(Holder::Game, root)]);
    let adjustments = holders
        .filter_map(|(holder, table)| Some((holder, table.get("adjust")?)))
        .flat_map(|(holder, table)| {
            Figure::ALL.map(|(figure, key)| ((figure, holder), table.get(key)))
        })
        .filter_map(|(place, node)| {
            Some((place, names.words.read(node?, Scope::Adjustment, sources)?))
        })
        .collect();

    let mut expr = |key| {
        names.words.read(root.get(key).filter(|it| it.as_text().is_some())?, Scope::Game, sources)
    };
    let mut scripts = Scripts {
        counters: counters.into(),
        characters,
        hooks,
        adjustments,
        deals_by_seat: root.text("deal.characters") == Some("seat"),
        hand_limit: root.integer("hand_limit").unwrap_or(DEFAULT_HAND_LIMIT) as usize,
        salary: expr("money.salary"),
        win_if: expr("ending.win_if").map(Expr::alternatives).unwrap_or_default(),
        stop_if: expr("ending.stop_if").map(Expr::alternatives).unwrap_or_default(),
        score: expr("ending.score"),
        finishes_round: root.flag("ending.finish_round") == Some(true),
        ..names.scripts.take()
    };
    let turns_aside = |paths: &Paths| {
        let mut all = paths.junctions.iter_enumerated();
        all.any(|(id, it)| it.stops || it.enter_if.is_some() || it.turns_aside(id, track))
    };
    scripts.steers |= paths.iter().any(turns_aside);
    scripts.paths = paths;
    scripts.dice.iter_mut().for_each(|other| other.again_on = dice.again_on.clone());
    scripts
}

fn paths(
    root: &Node,
    written: &Written<'_>,
    track: Track,
    names: &Names<'_>,
    sources: &mut Sources,
) -> Option<Paths> {
    let first = written
        .iter()
        .flatten()
        .copied()
        .find(|square| has_a_path(square))
        .or(root.get("on_pass"))?;
    if track.size > limits::ROUTED_SQUARES {
        let most = grouped(limits::ROUTED_SQUARES as u64);
        let message =
            format!("with `next`, `stop`, `enter_if` or `on_pass`, the limit is {most} squares");
        sources.error(first.place, message, "make the board smaller");
        return None;
    }
    let on_pass = |table: &Node, sources: &mut Sources| {
        Some(names.script(table.get("on_pass")?, Setting::in_passing(), sources))
    };
    let usual = on_pass(root, sources).unwrap_or_default();
    let junction = |(id, node): (SquareId, &Option<&Node>)| {
        let Some(node) = node else { return Junction { on_pass: usual, ..Junction::default() } };
        let mut next = Vec::new();
        let listed = node.get("next").map(|it| {
            if it.as_text().is_some() || it.as_integer().is_some() {
                std::slice::from_ref(it)
            } else {
                it.items()
            }
        });
        for item in listed.unwrap_or_default() {
            let (message, help) = match names.square(item, sources) {
                None => continue,
                Some(_) if track.is_finish(id) => {
                    ("no way leads on from the finish".to_owned(), "remove `next`")
                }
                Some(square) if square == id && track.size > 1 => {
                    ("a step cannot lead to its own square".to_owned(), "name another")
                }
                Some(square) if next.contains(&square) => {
                    ("this square is listed twice".to_owned(), "remove one")
                }
                Some(_) if next.len() == limits::OPTIONS => {
                    (format!("the limit is {} ways on", limits::OPTIONS), "remove some")
                }
                Some(square) => {
                    next.push(square);
                    continue;
                }
            };
            sources.error(item.place, message, help);
        }
        Junction {
            next,
            stops: node.flag("stop") == Some(true),
            enter_if: node.get("enter_if").and_then(|it| names.condition(it, sources)),
            on_pass: on_pass(node, sources).unwrap_or(usual),
        }
    };
    Some(Paths::new(written.iter_enumerated().map(junction).collect(), track))
}
