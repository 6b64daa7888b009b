//! What the games of scripted rules have made use of: the ways to end, and each square, card and option.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{GameEvent, Pick, ScriptEvent, Table, Way};
use crate::ids::{DeckId, Seat, SquareId};
use crate::parallel::Merge;
use crate::rules::{Effect, EffectAction, Moment, Rules, Script, ScriptStep, Scripts, Wording};
use crate::text::{counted, printable};
use crate::turn::Event;

/// Something that has happened in at least one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Use {
    Square(SquareId),
    Card(DeckId, u32),
    Step(u32),
    Option(u32, u32),
    Branch(SquareId, SquareId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Usage {
    used: BTreeSet<Use>,
    /// The games that each of the [`ways`] has ended.
    pub(super) endings: Vec<u64>,
}

/// Every way in which a game of these rules can end, with its words.
pub(super) fn ways(rules: &Rules) -> Vec<(Way, String)> {
    let Some(scripts) = &rules.scripts else { return Vec::new() };
    let words = |condition| Wording::brief(rules).expr(condition);
    let finish = rules.goal.is_a_place().then(|| (Way::Finish, "finishing the race".to_owned()));
    let wins = scripts.win_if.iter().enumerate().map(|(at, it)| (Way::WinIf(at), words(it)));
    let stops = scripts
        .stop_if
        .iter()
        .enumerate()
        .map(|(at, it)| (Way::StopIf(at), format!("the stop at {}", words(it))));
    let rounds = rules
        .goal
        .rounds
        .map(|it| (Way::Rounds, format!("the limit of {}", counted(it.into(), "round"))));
    let ruin = rules.can_ruin().then(|| (Way::Bankruptcy, "bankruptcy".to_owned()));
    finish.into_iter().chain(wins).chain(stops).chain(rounds).chain(ruin).collect()
}

impl Usage {
    pub(super) fn note(&mut self, event: GameEvent<'_>, square_of: impl Fn(Seat) -> SquareId) {
        self.used.extend(match event {
            GameEvent::Rolled(Event::Moved { to, .. }) => Some(Use::Square(to)),
            GameEvent::Drew { deck, card, .. } => Some(Use::Card(deck, card)),
            GameEvent::Script { event: ScriptEvent::Acted(step), .. } => Some(Use::Step(step)),
            GameEvent::Script { seat, event: ScriptEvent::Picked(pick) } => match pick {
                Pick::Option { step, option } => Some(Use::Option(step, option)),
                Pick::Branch(square) => Some(Use::Branch(square_of(seat), square)),
                _ => None,
            },
            _ => None,
        });
    }

    pub(super) fn note_end(&mut self, table: &Table, ways: &[(Way, String)]) {
        let way =
            table.state().ledger.as_ref().and_then(|it| it.way).filter(|_| table.is_finished());
        self.endings.resize(ways.len(), 0);
        ways.iter()
            .position(|it| Some(it.0) == way)
            .into_iter()
            .for_each(|at| self.endings[at] += 1);
    }

    /// The squares, cards, options and effects that have never made a difference, each with why.
    pub(super) fn idle(&self, rules: &Rules) -> Vec<String> {
        let Some(scripts) = rules.scripts.as_deref() else { return Vec::new() };
        let mut idle = Vec::new();
        let mut judge =
            |what: String, is_met: bool, script: Option<Script>, why: [&str; 2]| match script
                .filter(|script| !script.is_empty())
            {
                _ if !is_met => idle.push(format!("{what} {}", why[0])),
                Some(script)
                    if !self.has_acted(scripts, script)
                        && self.idle_options(rules, scripts, script).next().is_none() =>
                {
                    idle.push(format!("{what} {}", why[1]))
                }
                Some(script) => idle.extend(
                    self.idle_options(rules, scripts, script)
                        .map(|it| format!("the option \"{it}\" of {what} is never taken")),
                ),
                None => {}
            };
        let script_of = |effect: &Effect| match effect.action {
            EffectAction::Choose(choice) => Some(scripts.of_choices[choice]),
            _ => None,
        };
        let does_nothing = "never changes anything";
        for (id, effect) in rules.effects.iter_enumerated() {
            let what = || format!("square {}", rules.label(id));
            if !effect.is_blank() || rules.squares[id].deed.is_some() {
                judge(
                    what(),
                    self.used.contains(&Use::Square(id)),
                    script_of(effect),
                    ["is never landed on", does_nothing],
                );
            }
            if let Some(junction) = rules.paths().map(|paths| &paths.junctions[id]) {
                judge(
                    format!("passing {}", what()),
                    true,
                    Some(junction.on_pass),
                    ["", does_nothing],
                );
                for &next in junction.next.iter().filter(|_| junction.next.len() > 1) {
                    let way = format!("the way from {} to {}", rules.label(id), rules.label(next));
                    judge(
                        way,
                        self.used.contains(&Use::Branch(id, next)),
                        None,
                        ["is never chosen", ""],
                    );
                }
            }
        }
        for (id, deck) in rules.decks.iter_enumerated() {
            for (at, card) in (0..).zip(&deck.cards).filter(|it| !it.1.effect.is_blank()) {
                let text = if card.text.is_empty() {
                    (at + 1).to_string()
                } else {
                    format!("\"{}\"", printable(&card.text))
                };
                let what = format!("card {text} of {}", printable(&deck.name));
                let kept = scripts.kept.get(&(id, at)).map(|it| it.script);
                let why = [
                    "is never drawn",
                    if kept.is_some() { "is never played to any effect" } else { does_nothing },
                ];
                judge(
                    what,
                    self.used.contains(&Use::Card(id, at)),
                    kept.or(script_of(&card.effect)),
                    why,
                );
            }
        }
        let of_characters =
            scripts.characters.iter().map(|it| (format!(" of {}", printable(&it.name)), &it.hooks));
        for (whose, hooks) in [(String::new(), &scripts.hooks)].into_iter().chain(of_characters) {
            for (moment, key, _) in Moment::ALL {
                judge(format!("`{key}`{whose}"), true, Some(hooks.at(moment)), ["", does_nothing]);
            }
        }
        idle
    }

    fn has_acted(&self, scripts: &Scripts, script: Script) -> bool {
        let span = scripts.span(script);
        self.used.range(Use::Step(span.start as u32)..Use::Step(span.end as u32)).next().is_some()
    }

    /// Nobody misses an option that does nothing.
    fn idle_options(
        &self,
        rules: &Rules,
        scripts: &Scripts,
        script: Script,
    ) -> impl Iterator<Item = String> {
        let options = scripts.span(script).flat_map(|step| {
            let options =
                if let ScriptStep::Choose(all) = &scripts.steps[step] { &all[..] } else { &[] };
            (0..).zip(options).map(move |(at, option)| (Use::Option(step as u32, at), option))
        });
        let idle = options
            .filter(|(taken, option)| !option.script.is_empty() && !self.used.contains(taken));
        idle.map(|(_, option)| Wording::brief(rules).option(option))
    }
}

impl Merge for Usage {
    fn merge(&mut self, other: Self) {
        self.used.extend(other.used);
        self.endings.merge(other.endings);
    }
}
