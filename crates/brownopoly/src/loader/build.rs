//! The one conversion from a well-shaped document to [`Rules`], which reports what is left to find.
//!
//! After a fault it goes on with a harmless stand-in, so that the other faults are found too.

use typed_index_collections::{TiVec, ti_vec};

use super::deeds::{self, Board};
use super::expression::Scope;
use super::format::{
    DEFAULT_HOTELS, DEFAULT_HOUSES, DEFAULT_HOUSES_PER_HOTEL, DEFAULT_JAIL_ATTEMPTS,
};
use super::names::Names;
use super::script_checks::{self, Noted};
use super::{checks, dice, routes, scripts};
use crate::document::{Node, Sources, Value};
use crate::error::Result;
use crate::ids::{Seat, SquareId};
use crate::limits;
use crate::rules::{
    Buildings, BySeat, Deal, Doubles, Effect, End, Goal, Jail, Leave, Meeting, Money, Opening,
    Rulebook, Rules, Track, Wealth, how_to_balance, serves,
};
use crate::text::{counted, grouped, printable, quoted};

pub(super) fn rules(root: &Node, default_name: String, sources: &mut Sources) -> Result<Rules> {
    let written = layout(root, sources);
    let Board { squares, groups, deeds } = deeds::read(root, &written, sources);
    let names = Names::new(root, &squares, &groups, scripts::are_used(root));
    let effect =
        |node: &Option<&Node>| node.map_or_else(Effect::default, |n| names.effect(n, sources));
    let effects = written.iter().map(effect).collect();
    let deck_entries = root.get("decks").map_or(&[][..], Node::entries);
    let decks = deck_entries.iter().enumerate().map(|entry| names.deck(entry, sources)).collect();
    let doubles = doubles(root, &names, sources);
    let jail = jail(root, &names, sources);
    let mut dice = dice::read(root, sources);
    let on_throw = dice::on_throw(&written, &mut dice, &names, sources);
    let counters = scripts::counters(root, &names, sources);
    let formula = root.get("money.start").filter(|node| node.as_text().is_some());
    let formula =
        formula.and_then(|it| names.words.read(it, Scope::Opening(counters.len()), sources));
    let opening_cash = by_seat(root, "money.start", sources, |node, _| node.as_integer());
    let end = match root.text("end") {
        Some("exact") => End::Exact,
        Some("overshoot") => End::Overshoot,
        Some("bounce") => End::Bounce,
        _ => End::Loop,
    };
    let track = Track { size: written.len(), end };
    let routes = routes::read(root, (track, &squares, &dice), &names, sources);
    let opening_formula = formula.map(|formula| (formula, counters.clone()));
    let board = (written.as_ref(), track, &dice);
    let scripts = names.has_scripts.then(|| scripts::read(root, board, counters, &names, sources));
    let noted = Noted {
        conditions: names.conditions.take(),
        move_outside_a_roll: names.move_outside_a_roll.get(),
    };
    // A bot that judges by fixed amounts takes the first lap's salary for them all.
    let salary = scripts.as_ref().and_then(|it| {
        let opening = Opening::new(&it.counters.raw, players(root).min(limits::SEATS));
        Some(it.salary.as_ref()?.value(&opening, Seat::FIRST).clamp(0, limits::MONEY))
    });
    let mut book = Rulebook {
        scripts: scripts.map(Into::into),
        opening_formula,
        name: root.text("name").map_or(default_name, str::to_owned),
        currency: currency(root, sources).into(),
        dice,
        move_with: root.get("move_with").and_then(|node| names.find_deck(node, sources)),
        players: players(root),
        min_players: min_players(root),
        starts: by_seat(root, "start", sources, |node, sources| names.square(node, sources)),
        meeting: deeds::meeting(root).unwrap_or(Meeting::Share),
        on_throw,
        choices: names.choices.take(),
        effects,
        house_rules: deeds::house_rules(root, &squares.raw, sources),
        buildings: Buildings {
            houses: root.integer("buildings.houses").unwrap_or(DEFAULT_HOUSES) as u32,
            hotels: root.integer("buildings.hotels").unwrap_or(DEFAULT_HOTELS) as u32,
        },
        houses_per_hotel: root
            .integer("buildings.houses_per_hotel")
            .unwrap_or(DEFAULT_HOUSES_PER_HOTEL) as u8,
        deal: Deal {
            deeds: root.integer("deal.deeds").unwrap_or(0) as u32,
            is_paid: root.flag("deal.paid").unwrap_or(false),
        },
        goal: Goal {
            square: track.finish(),
            rounds: root.integer("ending.rounds").map(|rounds| rounds as u32),
            turns: root.integer("ending.turns").map(|turns| turns as u32),
            bankruptcies: root.integer("ending.bankruptcies").map(|count| count as u32),
            richest_by: if root.text("ending.richest_by") == Some("cash") {
                Wealth::Cash
            } else {
                Wealth::Worth
            },
        }
        .for_players(players(root)),
        has_speed_die: root.flag("speed_die").unwrap_or(false),
        squares: squares.into(),
        groups,
        deeds,
        decks,
        track,
        routes,
        doubles,
        jail,
        money: money(root, salary, &opening_cash, sources),
        opening_cash,
    };
    routes::read_entries(root, &mut book, sources);
    let mut rules = Rules::unchecked(book);
    routes::check(root, &rules, &written, sources);
    if let Some(scripts) = &rules.scripts {
        script_checks::check(root, (&rules, scripts), &written, &noted, sources);
    }
    checks::of_whole(root, &rules, &written, sources)?;
    if !sources.has_errors() {
        rules.source.text = sources.only_text().map_or_else(|| root.to_toml().into(), Into::into);
    }
    Ok(rules)
}

fn currency<'a>(root: &'a Node, sources: &mut Sources) -> &'a str {
    let sign = root.text("currency").unwrap_or("$");
    let is_misleading = |c: char| c.is_numeric() || "-:,".contains(c);
    if sign.chars().count() > limits::CURRENCY_CHARACTERS
        || sign.contains(is_misleading)
        || printable(sign) != sign
    {
        let message = format!(
            "a currency takes up to {} visible characters, with no digit, minus, colon or comma",
            limits::CURRENCY_CHARACTERS
        );
        sources.error(root.place_of("currency"), message, "write a sign such as \"£\", or \"kr \"");
    }
    sign
}

/// The index of each listed square.
pub(super) fn square_indices(squares: &[Node]) -> Vec<i64> {
    let next = |index: &mut i64, square: &Node| {
        *index = square.integer("at").unwrap_or(index.saturating_add(1));
        Some(*index)
    };
    squares.iter().scan(-1, next).collect()
}

/// What the file says about each square of the board, which has at least one.
fn layout<'a>(root: &'a Node, sources: &mut Sources) -> TiVec<SquareId, Option<&'a Node>> {
    let listed = root.get("squares").map_or(&[][..], Node::items);
    let indices = square_indices(listed);
    let size = root.integer("size").or(indices.iter().max().map(|last| last + 1));
    match root.get("squares") {
        None => {
            let help = "list them, as in `squares = [{ name = \"Go\" }]`, or use `extends`";
            sources.error(root.place, "the rules have no `squares`", help);
        }
        Some(squares) if size.is_none() && !squares.is_rejected() && root.get("size").is_none() => {
            sources.error(squares.place, "the board has no squares", "list some, or set `size`");
        }
        Some(_) => {}
    }
    let size = size.unwrap_or(1).min(limits::SQUARES);
    let mut board = ti_vec![None; size as usize];
    for (square, &index) in listed.iter().zip(&indices) {
        let place = square.place_of("at");
        match board.raw.get_mut(index as usize) {
            Some(free @ None) => *free = Some(square),
            _ if square.get("at").is_some_and(Node::is_rejected) => {}
            Some(Some(other)) => {
                let by = other.text("name").map_or("another square".to_owned(), quoted);
                let help = "change `at`; a square without it follows the one listed before it";
                sources.error(place, format!("index {index} is already taken by {by}"), help);
            }
            None => {
                let message = format!("index {index} is past the last square, {}", size - 1);
                let most = grouped(limits::SQUARES as u64);
                sources.error(
                    place,
                    message,
                    format!("lower `at`, or raise `size` (up to {most})"),
                );
            }
        }
    }
    board
}

fn doubles(root: &Node, names: &Names<'_>, sources: &mut Sources) -> Doubles {
    let limit = root.get("doubles.jail_after").filter(|node| node.as_integer().is_some());
    if let Some(limit) = limit {
        names.require_jail(limit, sources);
    }
    Doubles {
        roll_again: root.flag("doubles.roll_again").unwrap_or(false),
        jail_after: limit.and_then(Node::as_integer).map(|count| count as u16),
    }
}

fn jail(root: &Node, names: &Names<'_>, sources: &mut Sources) -> Jail {
    let jail = Jail {
        square: root.get("jail.square").and_then(|node| names.square(node, sources)),
        leave: if root.text("jail.leave") == Some("roll") { Leave::Roll } else { Leave::Pay },
        attempts: root.integer("jail.attempts").unwrap_or(DEFAULT_JAIL_ATTEMPTS) as u16,
        fine: root.integer("jail.fine").unwrap_or(0),
        ends_turn: root.flag("jail.ends_turn").unwrap_or(true),
    };
    if !jail.ends_turn && jail.leave == Leave::Roll {
        sources.error(
            root.place_of("jail.ends_turn"),
            "`jail.ends_turn = false` needs `jail.leave = \"pay\"`",
            "a player who must roll to get out cannot carry on the turn: set `jail.ends_turn = true`",
        );
    }
    jail
}

fn money(
    root: &Node,
    salary: Option<i64>,
    opening_cash: &BySeat<i64>,
    sources: &mut Sources,
) -> Money {
    let money = Money {
        salary: root.integer("money.salary").or(salary).unwrap_or(0),
        min: root.integer("money.min"),
        max: root.integer("money.max"),
    };
    let start = root.get("money.start");
    let is_outside = |&&cash: &&i64| money.within_bounds(cash.into()) != cash.into();
    if let (Some(min), Some(max)) = (money.min, money.max)
        && min > max
    {
        let message = format!("`money.min` is {min}, which is above `money.max`, {max}");
        sources.error(root.place_of("money.min"), message, "swap them");
    } else if let Some(cash) = opening_cash.values().iter().find(is_outside)
        && !start.is_some_and(|node| node.is_rejected() || node.as_text().is_some())
    {
        let message = format!("the opening cash of {cash} is outside the bounds on cash");
        let help = "set `money.start` between `money.min` and `money.max`";
        sources.error(start.map_or(root.place_of("money"), |node| node.place), message, help);
    }
    money
}

/// As the file says, or else as many as a list by seat has.
fn players(root: &Node) -> usize {
    let listed = ["start", "money.start"].map(|key| root.get(key).map_or(0, |it| it.items().len()));
    let listed = listed.into_iter().find(|seats| (1..=limits::PLAYERS as usize).contains(seats));
    root.integer("players").map(|players| players as usize).or(listed).unwrap_or(2)
}

fn min_players(root: &Node) -> Option<usize> {
    root.integer("min_players").map(|fewest| fewest as usize)
}

/// The value of a key that may be a list with one for each seat.
fn by_seat<T: Default>(
    root: &Node,
    key: &str,
    sources: &mut Sources,
    read: impl Fn(&Node, &mut Sources) -> Option<T>,
) -> BySeat<T> {
    let node = root.get(key);
    let Some(list) = node.filter(|node| matches!(node.value, Value::List(_))) else {
        return BySeat::All(node.and_then(|node| read(node, sources)).unwrap_or_default());
    };
    let (seats, players) = (list.items().len(), players(root));
    if !serves(seats, min_players(root), players) {
        let message = format!(
            "`{key}` lists {}, and the game has {}",
            counted(seats as u64, "seat"),
            counted(players as u64, "player")
        );
        let help = format!(
            "list one for each seat, or change `players`. {}",
            how_to_balance(key, players)
        );
        sources.error(list.place, message, help);
        return BySeat::All(T::default());
    }
    BySeat::Each(list.items().iter().map(|item| read(item, sources).unwrap_or_default()).collect())
}
