//! Every rule as a plain sentence. Designers see whether the file says what they meant, and players
//! get their rule sheet.

mod adjustments;
mod board;
mod property;
mod setup;
mod turn;

use super::{
    EffectAction, Expr, Hooks, Moment, Name, Op, Operator, Payee, Rules, ScriptStep, Wealth, Whom,
    Wording,
};
use crate::limits;
use crate::text::{capitalised, grouped};

const TURN: &str = "A turn";

/// The rules on one topic.
pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    /// Whether its rules are steps that follow each other.
    pub(crate) is_in_order: bool,
    /// Each with the square, the card or the character that it is about, if there is one.
    pub(crate) rules: Vec<(String, String)>,
}

/// Rules that may not apply, each without its capital and its full stop.
type Phrases = Vec<Option<String>>;

/// A rule that holds only under some rules.
fn only(holds: bool, phrase: impl Into<String>) -> Option<String> {
    holds.then(|| phrase.into())
}

fn sentences(phrases: Phrases) -> Vec<String> {
    phrases.into_iter().flatten().map(|phrase| capitalised(&phrase) + ".").collect()
}

impl Rules {
    /// All rules, without the plain squares, in chapters of at most so many.
    pub(crate) fn chapters(&self, most: usize) -> Vec<Chapter> {
        let general = [
            ("How to win", self.of_the_goal()),
            ("Set-up", self.of_the_opening()),
            (TURN, self.of_a_turn()),
            ("Moving", self.of_moving()),
            ("Jail", self.of_jail()),
            ("Deeds", self.of_deeds()),
            ("Buildings", self.of_buildings()),
            ("Mortgages and trades", self.of_dealing()),
            ("Money", self.of_money()),
            ("Cards", self.of_drawing()),
            ("Fine points", self.of_fine_points()),
        ];
        let chapter = |(title, phrases)| {
            let rules = sentences(phrases).into_iter().map(|it| (String::new(), it));
            Chapter { title, is_in_order: title == TURN, rules: rules.take(most).collect() }
        };
        let mut all = Vec::from_iter(general.map(chapter));
        let list = |title, rules| Chapter { title, is_in_order: false, rules };
        all.extend([
            list("The characters", self.of_characters().take(most).collect()),
            list("The squares", self.of_squares().take(most).collect()),
            list("The decks", self.of_cards().take(most).collect()),
        ]);
        all.retain(|chapter| !chapter.rules.is_empty());
        all
    }

    /// Those of the characters, the squares and the cards, which may be many.
    pub(crate) fn rules_with_subjects(&self) -> impl Iterator<Item = (String, String)> {
        self.of_characters().chain(self.of_squares()).chain(self.of_cards())
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let rules = self.chapters(limits::SENTENCES + 1).into_iter().flat_map(|it| it.rules);
        let mut all = Vec::from_iter(rules.map(|(subject, rule)| {
            let colon = if subject.is_empty() { "" } else { ": " };
            format!("{subject}{colon}{}", rule.replace('\n', " "))
        }));
        if all.len() > limits::SENTENCES {
            all.truncate(limits::SENTENCES);
            all.push(format!(
                "Only the first {} rules are told.",
                grouped(limits::SENTENCES as u64)
            ));
        }
        all
    }

    /// Whether the players have to know which round it is.
    pub(crate) fn counts_rounds(&self) -> bool {
        self.goal.rounds.is_some() || self.reads(Name::Round)
    }

    pub(crate) fn reads(&self, name: Name) -> bool {
        self.scripts.as_ref().is_some_and(|scripts| scripts.reads(name))
    }

    fn has_step(&self, test: impl Fn(&ScriptStep) -> bool) -> bool {
        self.scripts.iter().flat_map(|scripts| &scripts.steps).any(test)
    }

    /// What happens by itself at a moment.
    fn hook(&self, hooks: &Hooks, moment: Moment) -> Option<String> {
        let script = Some(hooks.at(moment)).filter(|script| !script.is_empty())?;
        Some(format!("{}, {}", moment.in_words(), Wording::in_lines(self).script(script)))
    }

    fn own_hook(&self, moment: Moment) -> Option<String> {
        self.hook(&self.scripts.as_ref()?.hooks, moment)
    }

    fn of_the_goal(&self) -> Phrases {
        let scripts = self.scripts.as_deref();
        let has_tests = scripts.is_some_and(|it| !it.win_if.is_empty() || !it.stop_if.is_empty());
        let has_other_end =
            self.goal.can_stop_early() || self.goal.is_a_place() || self.has_own_goal();
        let has_rounds = self.counts_rounds()
            || scripts.is_some_and(|it| {
                it.finishes_round || it.hooks_at(Moment::Round).any(|hook| !hook.is_empty())
            });
        let is_judged =
            self.goal.can_stop_early() || scripts.is_some_and(|it| !it.stop_if.is_empty());
        let is_ranked = |op| {
            matches!(
                op,
                Op::Pay { to: Payee::Player(_), .. } | Op::Collect { from: Payee::Player(_), .. }
            )
        };
        let names_the_rich = (scripts.is_none() && self.all_ops().any(is_ranked))
            || self.has_step(|step| match step {
                ScriptStep::Op(op, _) => is_ranked(*op),
                _ => matches!(step.whom(), Some(Whom::Richest | Whom::Poorest)),
            });
        let ranks = names_the_rich || (is_judged && scripts.is_none_or(|it| it.score.is_none()));
        let is_by_worth = !self.deeds.is_empty() && self.goal.richest_by != Wealth::Cash;
        vec![
            Some(self.ending_in_words()),
            only(
                has_tests,
                "that is tested after every roll, for each player in turn, starting with the one who has rolled",
            ),
            only(
                has_other_end
                    && self.has_bankruptcies()
                    && self.players > 1
                    && self.goal.bankruptcies != Some(1),
                "the last player left in the game wins too",
            ),
            only(self.tokens() > 1, "you have finished once all your tokens have"),
            only(has_rounds, "a round has one turn for each player, and the first is round 1"),
            only(ranks && is_by_worth, "players are richer or poorer by their worth"),
            only(
                ranks && !is_by_worth && self.has_money(),
                "players are richer or poorer by their cash alone",
            ),
            only(
                (ranks && is_by_worth) || self.reads(Name::Worth),
                "your worth is your cash, the listed prices of your deeds and the listed cost of your buildings, less the loans on your mortgages",
            ),
            only(
                is_judged || scripts.is_some_and(|it| it.score.is_some()),
                "if several players are level at the top, nobody wins",
            ),
        ]
    }

    fn of_fine_points(&self) -> Phrases {
        let scripts = self.scripts.as_deref();
        let picks_one = |whom: &Whom| {
            use Whom::{Last, Leader, Least, Most, Poorest, Richest};
            matches!(whom, Leader | Last | Richest | Poorest | Most(_) | Least(_))
        };
        let has_layers = scripts.is_some_and(|it| {
            let has_hooks = it.hooks.0.iter().any(|hook| !hook.is_empty());
            [has_hooks, !it.kept.is_empty(), !it.characters.is_empty()]
                .map(u8::from)
                .iter()
                .sum::<u8>()
                > 1
        });
        // Kept cards count at the moment at which they are played.
        let has_at = |moments: &[Moment], test: fn(&ScriptStep) -> bool| {
            scripts.is_some_and(|all| {
                let kept =
                    all.kept.values().filter(|it| moments.contains(&it.moment)).map(|it| it.script);
                let mut own = moments.iter().flat_map(|&it| all.hooks_at(it)).chain(kept);
                own.any(|script| all.all_steps_of(script).iter().any(test))
            })
        };
        let moves_at = |moments: &[Moment]| has_at(moments, is_a_move);
        let adjusts = scripts.is_some_and(|it| it.adjustments.len() > 1);
        let moves_others = self.has_step(|step| match (step, scripts) {
            (ScriptStep::For(_, script), Some(all)) => {
                all.all_steps_of(*script).iter().any(is_a_move)
            }
            _ => false,
        });
        vec![
            only(
                (self.counts_doubles() || self.reads(Name::Double))
                    && self.all_dice().any(|it| it.faces.len() > 2),
                "a double is a throw in which all dice are alike",
            ),
            only(
                (self.reads(Name::Buildings) || self.reads(Name::Level))
                    && self.highest_level() == self.hotel_level(),
                format!("where a rule counts buildings, a hotel counts as {}", self.hotel_level()),
            ),
            only(
                scripts.is_some_and(|it| !it.counters.is_empty()),
                "keep each count with a marker on its track. It can never pass either end",
            ),
            only(
                self.has_step(|it| matches!(it, ScriptStep::Choose(_))),
                "where only one option of a choice is open to you, you must take it",
            ),
            only(
                self.has_step(|it| matches!(it, ScriptStep::Chance { .. })),
                "for a chance such as 3 in 10, throw a die or spin a spinner of 10 faces, and it comes up on 3 or less",
            ),
            only(
                self.has_step(|it| it.whom().is_some_and(picks_one)),
                "where a rule picks the first or the last of the players by some measure, it may pick you, unless it says \"other\". Of equals it picks you, or else the next in the order of play",
            ),
            only(
                self.has_step(|it| matches!(it, ScriptStep::For(..))),
                "in a rule that makes a player do something, \"they\" and \"their\" speak of that player",
            ),
            only(moves_others, "a token that a rule makes a player move, even your own, takes its steps as usual, but follows no square and meets no token where it arrives"),
            only(
                moves_at(&[Moment::Start, Moment::Round]),
                "a move before the game or at the end of a round follows no square where it arrives",
            ),
            only(
                moves_at(&[Moment::Turn, Moment::BeforeRoll, Moment::AfterThrow]),
                "a move before that of your throw is followed as usual, and you then still move by the throw",
            ),
            only(
                has_at(&[Moment::Turn], |it| matches!(it, ScriptStep::Op(Op::MissTurns(_), _))),
                "if you have to miss turns at the start of a turn, that turn is the first of them",
            ),
            only(
                self.has_step(|it| matches!(it, ScriptStep::Count(changes) if changes.len() > 1 && changes.iter().any(|it| it.amount.number().is_none()))),
                "where changes to counts are joined by \"and\", work out all their amounts before you make any",
            ),
            only(
                self.has_step(|it| matches!(it, ScriptStep::Op(_, amounts) if amounts.iter().any(may_be_negative))),
                "a payment or a number of turns that works out below 0 counts as 0",
            ),
            only(
                !self.house_rules.build_on_landing && self.has_step(|it| matches!(it, ScriptStep::GiveDeed(_) | ScriptStep::TakeDeed(_))),
                "whoever loses a deed by a rule first sells the buildings of its group",
            ),
            only(
                has_layers,
                "at any one moment you first play kept cards, then follow the rule for everybody, and then that of your character",
            ),
            only(
                adjusts,
                "changes to a price or a rent apply one after another, each to the result of the last: the square's, the group's, the game's and the character's. Those to the rent that an owner charges all come before those to the rent that a visitor pays",
            ),
        ]
    }
}

fn is_a_move(step: &ScriptStep) -> bool {
    matches!(step, ScriptStep::Act { action, .. } if !matches!(action, EffectAction::Draw(_)))
}

fn may_be_negative(amount: &Expr) -> bool {
    match amount {
        Expr::Binary(operator, both) => {
            *operator == Operator::Minus || both.iter().any(may_be_negative)
        }
        _ => false,
    }
}
