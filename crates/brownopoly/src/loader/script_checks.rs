//! Judges rules with scripts as a whole: what they cannot be used with, and what can never happen.

use std::collections::BTreeSet;

use typed_index_collections::TiSlice;

use super::routes::first_key;
use super::scripts::entries;
use crate::document::{Node, Place, Sources};
use crate::ids::SquareId;
use crate::rules::{
    EffectAction, Expr, Holder, Moment, Name, Op, Paths, Ranges, Rules, ScriptStep, Scripts,
    Wording,
};
use crate::text::quoted;

/// What the reading of the scripts has noted for these checks.
pub(super) struct Noted {
    pub(super) conditions: Vec<(Expr, Place)>,
    /// A move or a draw under `who`, or at one of the moments of a turn.
    pub(super) move_outside_a_roll: Option<Place>,
}

pub(super) fn check(
    root: &Node,
    (rules, scripts): (&Rules, &Scripts),
    written: &TiSlice<SquareId, Option<&Node>>,
    noted: &Noted,
    sources: &mut Sources,
) {
    refuse_clashes(root, (rules, scripts), noted, sources);
    // After a fault, a part of the rules may be missing.
    if sources.has_errors() {
        return;
    }
    let ranges = Ranges::of(rules, scripts);
    // Each takes up to a millisecond.
    for (condition, place) in noted.conditions.iter().take(1000) {
        if !ranges.may_be(condition, true) {
            sources.warn(
                *place,
                "this condition is never true",
                limits_of(condition, rules, &ranges),
            );
        } else if !ranges.may_be(condition, false) {
            sources.warn(
                *place,
                "this condition is always true",
                limits_of(condition, rules, &ranges),
            );
        }
    }
    for (key, ways) in [("ending.win_if", &scripts.win_if), ("ending.stop_if", &scripts.stop_if)] {
        for way in ways {
            let goal = quoted(&Wording::brief(rules).expr(way));
            let message = match [true, false].map(|outcome| ranges.may_be(way, outcome)) {
                [false, _] => format!("the goal {goal} cannot be reached"),
                [_, false] => {
                    format!("the goal {goal} is always met, so the first roll ends the game")
                }
                _ => continue,
            };
            sources.warn(root.place_of(key), message, limits_of(way, rules, &ranges));
        }
    }
    warn_of_idle_counters(root, scripts, sources);
    warn_of_idle_keys(root, (rules, scripts), sources);
    for (id, node) in written.iter_enumerated().filter_map(|(id, node)| Some((id, (*node)?))) {
        for key in ["adjust", "house_cost"].into_iter().filter(|_| rules.squares[id].deed.is_none())
        {
            if let Some(idle) = node.get(key) {
                sources.warn(
                    idle.place,
                    format!("`{key}` has no effect"),
                    "only a square with a `price` is a deed",
                );
            }
        }
        if node.get("on_pass").is_some() && node.flag("stop") == Some(true) {
            let help = "no token passes a square with `stop`, so make it the square's own effect";
            sources.warn(node.place_of("on_pass"), "`on_pass` has no effect", help);
        }
    }
    scripts
        .paths
        .iter()
        .for_each(|paths| warn_of_dead_ends(root, (rules, paths), written, sources));
}

/// Help that says how far the names of a condition can go.
fn limits_of(condition: &Expr, rules: &Rules, ranges: &Ranges<'_>) -> String {
    const FAR: i64 = 1 << 40;
    let limits = BTreeSet::from_iter(condition.names()).into_iter().filter_map(|name| {
        let word = quoted(&Wording::brief(rules).expr(&Expr::Name(name)));
        match ranges.of_name(name) {
            [low, high] if low == high => Some(format!("{word} is always {low}")),
            [low, high] if low > -FAR && high < FAR => {
                Some(format!("{word} stays from {low} to {high}"))
            }
            _ => None,
        }
    });
    limits
        .reduce(|all, next| format!("{all}, and {next}"))
        .unwrap_or("check its numbers and signs".to_owned())
}

fn refuse_clashes(
    root: &Node,
    (rules, scripts): (&Rules, &Scripts),
    noted: &Noted,
    sources: &mut Sources,
) {
    let routes = rules.routes.as_ref().and(first_key(root, &rules.squares));
    let clashes = [
        (
            rules.has_speed_die.then_some("speed_die"),
            "counters, conditions, paths, kept cards or characters",
        ),
        (
            rules.move_with.and(scripts.changes_throws().then_some("move_with")),
            "`use_dice`, `add_to_throw` or `throw_again`",
        ),
        (routes.filter(|_| scripts.paths.is_some()), "`next`, `stop`, `enter_if` or `on_pass`"),
    ];
    for (key, others) in clashes.into_iter().filter_map(|(key, others)| Some((key?, others))) {
        let message = format!("this `{key}` cannot be used together with {others}");
        sources.error(root.place_of(key), message, "remove one of the two");
    }
    if let Some((place, key)) = noted.move_outside_a_roll.zip(routes) {
        let message = format!(
            "under this `{key}`, only a square or a card can move a token or draw, and only for the mover"
        );
        sources.error(place, message, "make it the effect of a square");
    }
}

fn warn_of_idle_counters(root: &Node, scripts: &Scripts, sources: &mut Sources) {
    let changes = scripts.steps.iter().flat_map(ScriptStep::changes);
    let changed = BTreeSet::from_iter(changes.map(|change| change.counter));
    let starts = scripts.counters.iter().map(|counter| &counter.start);
    let read = BTreeSet::from_iter(scripts.expressions().chain(starts).flat_map(Expr::names));
    for ((id, counter), entry) in scripts.counters.iter_enumerated().zip(entries(root, "counters"))
    {
        let name = quoted(&counter.name);
        // One with a start of its own is a named number, such as a player's skill.
        let is_a_setting = counter.start.number().is_none() && read.contains(&Name::Counter(id));
        if !changed.contains(&id) && !is_a_setting && counter.min < counter.max {
            let help = format!(
                "give a square or a card `add = {{ {} = 1 }}`. For a fixed number, make `min` and `max` equal",
                counter.name
            );
            sources.warn(entry.key_place, format!("nothing changes the counter {name}"), help);
        } else if !read.contains(&Name::Counter(id)) && root.text("money.start").is_none() {
            let help = "use it in a condition, an amount or the `ending`";
            sources.warn(entry.key_place, format!("no rule depends on the counter {name}"), help);
        }
    }
}

fn warn_of_idle_keys(root: &Node, (rules, scripts): (&Rules, &Scripts), sources: &mut Sources) {
    let stops =
        rules.goal.can_stop_early() || rules.goal.is_a_place() || !scripts.stop_if.is_empty();
    let has_no_deeds = rules.deeds.is_empty();
    let is_about_deeds = |step: &ScriptStep| {
        matches!(step, ScriptStep::TakeDeed(_) | ScriptStep::GiveDeed(_) | ScriptStep::RentTimes(_))
    };
    let keys = [
        (
            "ending.score",
            !stops && (scripts.win_if.is_empty() || !scripts.finishes_round),
            "nothing stops the game: set `ending.rounds` or `ending.stop_if`",
        ),
        (
            "ending.richest_by",
            scripts.score.is_some() && !scripts.steps.iter().any(|it| it.whom().is_some()),
            "`ending.score` takes its place",
        ),
        (
            "ending.finish_round",
            scripts.finishes_round
                && !rules.goal.is_a_place()
                && scripts.win_if.is_empty()
                && scripts.stop_if.is_empty(),
            "it needs a race, `win_if` or `stop_if`",
        ),
        (
            "adjust",
            has_no_deeds && scripts.adjustments.keys().any(|it| it.1 == Holder::Game),
            "the board has no deeds",
        ),
        ("before_rent", has_no_deeds, "the board has no deeds"),
    ];
    for (key, _, why) in
        keys.into_iter().filter(|&(key, is_idle, _)| is_idle && root.get(key).is_some())
    {
        sources.warn(root.place_of(key), format!("`{key}` has no effect"), why);
    }
    if has_no_deeds && scripts.steps.iter().any(is_about_deeds) {
        sources.warn(
            root.place_of("squares"),
            "an effect is about deeds or rent, and the board has no deeds",
            "give some squares a `price`",
        );
    }
    let is_per_player = |step: &ScriptStep| match step {
        ScriptStep::Count(changes) => {
            changes.iter().any(|it| !scripts.counters[it.counter].is_shared)
        }
        other => {
            other.scripts().is_empty()
                && other.whom().is_none()
                && !matches!(
                    other,
                    ScriptStep::Op(Op::ReverseOrder, _)
                        | ScriptStep::Act { action: EffectAction::Draw(_), .. }
                )
        }
    };
    if scripts.steps_of(scripts.hooks.at(Moment::Round)).iter().any(is_per_player) {
        let help = "add `who = \"all\"` to hit everybody, or `who = \"mover\"` if that is meant";
        sources.warn(
            root.place_of("on_round"),
            "this hits only the player who had the round's last turn",
            help,
        );
    }
    if !scripts.stop_if.is_empty() && scripts.score.is_none() && !rules.has_money() {
        let help = "say what counts, as in `score = \"stars\"`";
        sources.warn(
            root.place_of("ending.stop_if"),
            "nobody can be the richest, so a game that stops is a tie",
            help,
        );
    }
}

/// Of squares that no token can come to, and of a finish that none can.
fn warn_of_dead_ends(
    root: &Node,
    (rules, paths): (&Rules, &Paths),
    written: &TiSlice<SquareId, Option<&Node>>,
    sources: &mut Sources,
) {
    let targets = rules.all_effects().flat_map(|effect| match &effect.action {
        EffectAction::AdvanceTo(square) | EffectAction::JumpTo(square) => {
            std::slice::from_ref(square)
        }
        EffectAction::AdvanceToNext(group) => &rules.groups[*group].squares,
        _ => &[],
    });
    let mut pending =
        Vec::from_iter(targets.chain(rules.starts.values()).chain(&rules.jail.square).copied());
    let mut reached = BTreeSet::new();
    while let Some(square) = pending.pop() {
        if reached.insert(square) {
            pending.extend(&paths.junctions[square].next);
        }
    }
    let missed = rules.squares.keys().find(|square| !reached.contains(square));
    if let Some(finish) = rules.goal.square.filter(|finish| !reached.contains(finish)) {
        let message =
            format!("the goal cannot be reached: no way leads to {}", rules.label(finish));
        sources.warn(root.place_of("end"), message, "check each `next`");
    } else if let Some(square) = missed.filter(|_| !rules.may_go_back()) {
        let message = format!("no way leads to {}", rules.label(square));
        sources.warn(
            written[square].unwrap_or(root).place,
            message,
            "name it in the `next` of another square",
        );
    }
}
