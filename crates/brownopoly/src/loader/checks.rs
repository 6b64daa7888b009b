//! What can be judged only once all parts of the rules have been read: faults, idle keys and traps.

use typed_index_collections::TiSlice;

use super::loops::{Loop, endless_loops};
use crate::document::{Node, Sources};
use crate::error::Result;
use crate::ids::SquareId;
use crate::limits;
use crate::rules::{
    DeckOrder, Effect, EffectAction, GroupKind, Heading, Meeting, NamedFaces, Op, Payee, Rules,
    Square, Surcharge,
};
use crate::text::{choices, grouped, listed, money_text, quoted};

/// A deck that moves the tokens and is larger than this is unlikely to be meant as a spinner.
const SPINNER_FIELDS: u32 = 20;

/// A deed is out of reach if the opening cash and the salary of so many laps do not pay for it.
const LAPS_OF_SAVING: i64 = 10;

/// What the file says about each square.
type Written<'a> = TiSlice<SquareId, Option<&'a Node>>;

pub(super) fn of_whole(
    root: &Node,
    rules: &Rules,
    written: &Written<'_>,
    sources: &mut Sources,
) -> Result<()> {
    check_decks(root, rules, sources);
    check_combinations(root, rules, sources);
    check_waits(root, rules, written, sources);
    for Loop { squares, rests } in endless_loops(rules)? {
        let place = written[squares[0]].unwrap_or(root).place;
        let squares = listed(squares.iter().map(|&square| rules.label(square)));
        if rests {
            let message = format!("a turn that reaches {squares} never ends");
            let help = "every roll there earns another: use less of `again_on` or `roll_again`";
            sources.error(root.get("again_on").map_or(place, |node| node.place), message, help);
        } else {
            let message = format!("a token that reaches {squares} never comes to rest");
            sources.error(
                place,
                message,
                "give this chain of effects a way out, such as a blank card",
            );
        }
    }
    warn_of_idle_settings(root, rules, sources);
    warn_of_idle_throws(root, rules, sources);
    warn_of_idle_squares(rules, written, sources);
    warn_of_traps(root, rules, sources);
    warn_of_prices_out_of_reach(root, rules, sources);
    Ok(())
}

fn check_combinations(root: &Node, rules: &Rules, sources: &mut Sources) {
    if !rules.track.is_loop() && rules.size() < 2 && !sources.has_errors() {
        sources.error(root.place_of("end"), "a race needs at least two squares", "raise `size`");
    }
    let starts_on_the_finish = rules.listed_routes().is_empty()
        && rules.starts.values().iter().any(|&it| rules.track.is_finish(it));
    if starts_on_the_finish && !sources.has_errors() {
        let help = "choose an earlier square";
        sources.error(root.place_of("start"), "a race cannot start on its last square", help);
    }
    if rules.has_speed_die && (rules.dice.faces.len() != 2 || !rules.track.is_loop()) {
        let help = "leave it out of `dice`, and let the board be a loop";
        let message = "the speed die needs two other dice, and no race";
        sources.error(root.place_of("speed_die"), message, help);
    } else if rules.has_speed_die && rules.dice.has_negative_face() {
        let message = "the speed die needs dice without negative faces";
        sources.error(root.place_of("speed_die"), message, "its bus only goes forwards");
    } else if rules.has_speed_die && rules.traits.repeats_throw {
        let message = "the speed die cannot be used with `move_by = \"throw\"`";
        let help = "three alike move any distance, which could be repeated for ever";
        sources.error(root.place_of("speed_die"), message, help);
    }
    let has_utility = rules.groups.iter().any(|group| group.kind == GroupKind::Utility);
    let throws_for_rent =
        rules.all_ops().any(|op| matches!(op, Op::Surcharge(Surcharge::Throw(_))));
    if rules.move_with.is_some() && (has_utility || throws_for_rent) {
        let message = "without dice, no rent can go by a throw";
        let help = "make each group of utilities one of railways, and remove `rent_throw`";
        sources.error(root.place_of("move_with"), message, help);
    }
}

/// Refuses a `leave_on` that no roll can meet, and warns of the throws that never count under one.
fn check_waits(root: &Node, rules: &Rules, written: &Written<'_>, sources: &mut Sources) {
    // A script may throw other dice, or change a total.
    if !rules.squares.iter().any(Square::restricts_throws)
        || (rules.move_with.is_none() && rules.scripts.iter().any(|it| it.changes_throws()))
    {
        return;
    }
    // After a fault, the dice may be a stand-in and the list incomplete.
    let throws = if sources.has_errors() { None } else { rules.dice.throws().ok() };
    for (id, square) in rules.squares.iter_enumerated().filter(|(_, it)| it.restricts_throws()) {
        let (key, node) = if square.is_left_by_entering {
            ("enter_on", Some(root))
        } else {
            ("leave_on", written[id])
        };
        let Some(node) = node else { continue };
        let place = node.place_of(key);
        if rules.move_with.is_some() {
            let help = "under `move_with` nothing is thrown, so remove it";
            sources.error(place, format!("`{key}` needs dice"), help);
            continue;
        }
        let Some(throws) = &throws else { continue };
        let (possible, impossible): (Vec<i32>, Vec<i32>) =
            square.leave_on.iter().partition(|&total| {
                throws.binary_search_by_key(total, |(throw, _)| throw.total).is_ok()
            });
        if !impossible.is_empty() {
            let message = format!("{} cannot throw a total of {}", rules.dice, choices(impossible));
            if possible.is_empty() {
                let help =
                    format!("no token could ever leave: list a total of all the dice in `{key}`");
                sources.error(place, message, help);
                continue;
            }
            sources.warn(place, message, format!("`{key}` lists totals of all the dice"));
        }
        let special = rules.on_throw.range((id, NamedFaces::MIN)..=(id, NamedFaces::MAX));
        let has_room = possible.iter().any(|&total| rules.track.moved_by(id, total).is_some());
        let is_plain = !rules.has_teams() && !square.is_left_by_entering;
        if !has_room && is_plain && special.clone().next().is_none() && !rules.track.is_finish(id) {
            let message = format!("a token can never move on from {}", rules.label(id));
            sources.warn(place, message, "each total in `leave_on` would pass the finish");
        }
        for (&(_, faces), _) in special {
            let faces = rules.dice.named_faces(faces);
            if square.steps_for(faces.iter().sum()).is_none() {
                let message = format!("`on_throw` has no effect for {}", listed(faces));
                sources.warn(
                    node.place_of("on_throw"),
                    message,
                    format!("`{key}` lacks their total"),
                );
            }
        }
    }
}

fn check_decks(root: &Node, rules: &Rules, sources: &mut Sources) {
    let entries = root.get("decks").map_or(&[][..], Node::entries);
    let cards = rules.decks.iter().flat_map(|deck| &deck.cards);
    let cards: u64 = cards.map(|card| u64::from(card.copies)).sum();
    if entries.len() > limits::DECKS || cards > limits::CARDS as u64 {
        let decks = grouped(limits::DECKS as u64);
        let most = grouped(limits::CARDS as u64);
        let message = format!("the limit is {decks} decks, with {most} cards in all");
        sources.error(root.place_of("decks"), message, "scale `copies` down");
    }
    let used = rules.decks_in_use();
    for (entry, (id, deck)) in entries.iter().zip(rules.decks.iter_enumerated()) {
        let name = quoted(&deck.name);
        let cards = entry.node.get("cards").unwrap_or(&entry.node);
        if !used.contains(&id) {
            let help = format!("give a square `draw = \"{}\"`, or remove the deck", deck.name);
            sources.warn(entry.key_place, format!("nothing draws from the deck {name}"), help);
        } else if deck.cards.is_empty() && !cards.is_rejected() {
            let help = "list some in `cards`; `{}` is a blank card";
            sources.error(cards.place, format!("the deck {name} has no cards"), help);
        }
    }
}

fn warn_of_idle_settings(root: &Node, rules: &Rules, sources: &mut Sources) {
    let mut warn = |key: &str, why: &str| {
        if let Some(node) = root.get(key) {
            sources.warn(node.place, format!("`{key}` has no effect"), why);
        }
    };
    if !rules.dice.can_throw_a_double() {
        let why = "these dice cannot throw a double";
        if rules.doubles.roll_again {
            warn("doubles.roll_again", why);
        }
        if rules.doubles.jail_after.is_some() {
            warn("doubles.jail_after", why);
        }
    }
    let jails = rules.all_effects().any(|effect| effect.action == EffectAction::GoToJail);
    if !jails && rules.doubles.jail_after.is_none() {
        warn("jail.square", "no square, card or run of doubles sends anyone to jail");
    }
    let onwards = |last| rules.heading(last, rules.effects[last].action, 0).0;
    if rules.listed_routes().is_empty()
        && matches!(rules.goal.square.map(onwards), Some(Heading::To(_)))
    {
        warn("end", "nobody can finish: the last square always moves the token on");
    }
    let ranks_players = rules.all_ops().any(|op| {
        matches!(
            op,
            Op::Pay { to: Payee::Player(_), .. } | Op::Collect { from: Payee::Player(_), .. }
        )
    });
    if !rules.goal.can_stop_early() && !ranks_players && rules.scripts.is_none() {
        warn("ending.richest_by", "set `ending.rounds` or `ending.bankruptcies` too");
    }
    if rules.goal.bankruptcies.is_some() && rules.money.min.is_some() {
        warn("ending.bankruptcies", "with `money.min` nobody goes bankrupt");
    }
    if rules.deal.deeds == 0 && rules.deal.is_paid {
        warn("deal.paid", "set `deal.deeds` too");
    }
    if rules.scripts.as_ref().is_none_or(|scripts| scripts.kept.is_empty()) {
        warn("hand_limit", "no card has `keep`");
    }
    if rules.scripts.as_ref().is_none_or(|scripts| scripts.characters.is_empty()) {
        warn("deal.characters", "there are no `characters`");
    }
    if !rules.track.is_loop() && rules.money.salary > 0 {
        warn("money.salary", "nobody comes round to square 0 in a race");
    }
}

fn warn_of_idle_throws(root: &Node, rules: &Rules, sources: &mut Sources) {
    let Some(list) = root.get("again_on").filter(|list| !list.items().is_empty()) else { return };
    if rules.move_with.is_some() {
        let help = "there are no dice: give a card `roll_again = true`";
        return sources.warn(list.place, "`again_on` has no effect", help);
    }
    let Ok(throws) = rules.dice.throws() else { return };
    let is_possible =
        |total: i64| throws.binary_search_by_key(&total, |(throw, _)| throw.total.into()).is_ok();
    for item in list.items() {
        if let Some(total) = item.as_integer().filter(|&total| !is_possible(total)) {
            let message = format!("{} cannot throw a total of {total}", rules.dice);
            sources.warn(item.place, message, "`again_on` lists totals of all the dice");
        }
    }
}

fn warn_of_idle_squares(rules: &Rules, written: &Written<'_>, sources: &mut Sources) {
    let stops_anywhere = rules.may_rest_anywhere();
    for (id, node) in written.iter_enumerated().filter_map(|(id, node)| Some((id, (*node)?))) {
        let mut warn = |key: &str, why: &str| {
            sources.warn(node.place_of(key), format!("`{key}` has no effect"), why)
        };
        let square = &rules.squares[id];
        let is_finish = rules.track.is_finish(id) && !rules.has_teams();
        let is_safe = node.flag("safe") == Some(true);
        let moves_on = rules.destination(id).is_some_and(|to| to != id) && !stops_anywhere;
        if is_safe && square.holds {
            warn("safe", "this square holds a token, whatever `meeting` says");
        } else if is_safe && rules.meeting == Meeting::Share {
            warn("safe", "every square is shared unless `meeting` says otherwise");
        }
        if square.holds && (is_finish || moves_on) {
            warn("hold", "no token waits on this square");
        }
        let is_start = rules.starts.values().contains(&id);
        if node.get("on_throw").is_some() && (is_finish || moves_on) && !is_start {
            warn("on_throw", "it applies to a throw from this square, and no token waits here");
        }
        let is_jail = rules.jail.square == Some(id);
        if square.restricts_throws() && (is_finish || moves_on) && !is_start && !is_jail {
            warn("leave_on", "no token waits on this square");
        }
        if is_finish && rules.effects[id].turns_to_miss() > 0 && !moves_on {
            warn("miss_turns", "a token that rests here has finished");
        }
    }
}

fn warn_of_prices_out_of_reach(root: &Node, rules: &Rules, sources: &mut Sources) {
    let cheapest = rules.deeds.iter().map(|deed| deed.price).min();
    let cash = rules.opening_cash.values().iter().copied().max().unwrap_or(0);
    let saved = cash.saturating_add(rules.money.salary.saturating_mul(LAPS_OF_SAVING));
    let most = rules.money.max.map_or(saved, |max| saved.min(max));
    let is_certain = rules.scripts.is_none() && !sources.has_errors();
    if let Some(price) = cheapest.filter(|&price| price > most.max(0) && is_certain) {
        let [price, most] = [price, most].map(|amount| money_text("", amount));
        let message = format!(
            "no deed can be bought: the cheapest costs {price}, and {LAPS_OF_SAVING} laps leave a player with {most}"
        );
        let help = "raise `money.start` and `money.salary`, or lower the prices";
        sources.warn(root.place_of("money.start"), message, help);
    }
}

/// Of settings that are played as written, but seldom mean that.
fn warn_of_traps(root: &Node, rules: &Rules, sources: &mut Sources) {
    let dice = rules.dice.faces.len();
    let counts_doubles = rules.doubles.roll_again || rules.doubles.jail_after.is_some();
    if dice > 2 && counts_doubles && rules.dice.can_throw_a_double() {
        sources.warn(
            root.place_of("dice"),
            format!("with {dice} dice, a double needs all {dice} to show the same face"),
            "for a third die that takes no part in doubles, keep two dice and set `speed_die = true`",
        );
    }
    if rules.goal.turns.is_some() && root.integer("ending.rounds").is_some() {
        let help = "give only one of the two, or set the other to \"never\"";
        sources.error(
            root.place_of("ending.turns"),
            "`ending.rounds` already says when the game ends",
            help,
        );
    }
    if rules.goal.rounds.is_some()
        && !sources.has_errors()
        && !rules.has_money()
        && !rules.has_own_goal()
    {
        let help = "it goes by money and not by squares, so a game that lasts so long is a tie";
        let key = if rules.goal.turns.is_some() { "ending.turns" } else { "ending.rounds" };
        sources.warn(root.place_of(key), "nobody can be the richest", help);
    }
    if !sources.has_errors() && rules.deal.deeds as usize * rules.players() > rules.deeds.len() {
        let message =
            format!("the board has too few deeds to deal so many to {} players", rules.players());
        sources.warn(
            root.place_of("deal.deeds"),
            message,
            "deal fewer, or play with fewer players",
        );
    }
    let Some(deck) = rules.move_with.map(|deck| &rules.decks[deck]) else { return };
    let last = rules.track.last();
    let may_finish = |effect: &Effect| match effect.action {
        EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) => square == last,
        EffectAction::AdvanceToNext(group) => rules.groups[group].squares.contains(&last),
        EffectAction::MoveBy(steps) => steps > 0,
        _ => false,
    };
    if rules.goal.is_a_place() && !rules.all_effects().any(may_finish) {
        let help = "give a card a `move_by`, or a `jump_to` that leads there";
        let message =
            format!("nobody can finish: no card or square leads to {}", rules.label(last));
        sources.warn(root.place_of("move_with"), message, help);
    }
    let order_is_written = root.get("decks").is_some_and(|decks| {
        decks.entries().iter().any(|it| it.key == deck.name && it.node.get("order").is_some())
    });
    if deck.order == DeckOrder::Random && !order_is_written && deck.size() > SPINNER_FIELDS {
        sources.warn(
            root.place_of("move_with"),
            format!(
                "{} has no `order`, so it is a spinner: each card can come again at once",
                quoted(&deck.name)
            ),
            "for real cards set `order = \"reshuffle\"`, and for a spinner `order = \"random\"`",
        );
    }
}
