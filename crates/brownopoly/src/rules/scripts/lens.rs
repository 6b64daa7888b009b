//! Which facts of a scripted game tell its states apart, for some answer.

use super::Moment;
use super::expression::{Expr, Name};
use super::needs::Needs;
use super::step::ScriptStep;
use crate::ids::CounterId;
use crate::rules::Rules;

#[derive(Debug)]
pub(crate) struct Lens {
    pub(crate) counters: Vec<CounterId>,
    pub(crate) has_cash: bool,
    pub(crate) has_double: bool,
    /// The laps, and the round, from which on no more is told apart.
    pub(crate) most_laps: u32,
    pub(crate) most_round: u32,
    pub(crate) has_clock: bool,
    /// Whether two players are seen as the one to decide and the other.
    pub(crate) is_mirrored: bool,
    /// Whether the throw may yet be read by what follows a move, and by the end of any roll.
    pub(crate) throw_in_moves: bool,
    pub(crate) throw_at_the_end: bool,
    /// The same for each step, with the scripts within it.
    pub(crate) throw_in_steps: Vec<bool>,
}

impl Lens {
    /// `may_mirror` says that only the chance of the player who is to decide is wanted, among two.
    pub(crate) fn new(rules: &Rules, needs: &Needs, may_mirror: bool) -> Self {
        let scripts = rules.scripts.as_deref().expect("only scripted games have keys");
        let most = |name| match scripts.ceiling_of(name) {
            _ if !needs.has(name) => 0,
            ceiling => ceiling.map_or(u32::MAX, |it| it.min(u32::MAX.into()) as u32),
        };
        let most_round = rules.goal.rounds.unwrap_or(most(Name::Round));
        let has_clock = most_round > 0
            || scripts.finishes_round
            || scripts.hooks_at(Moment::Round).any(|it| !it.is_empty());
        let has_double = needs.has(Name::Double);
        let reads_throw =
            |expr: &&Expr| expr.names().iter().any(|it| matches!(it, Name::Throw | Name::Double));
        let throw_in_moves = needs.has(Name::Throw) || has_double || rules.traits.repeats_throw;
        let mut throw_in_steps: Vec<bool> = Vec::new();
        for step in &scripts.steps {
            let mut within = step.scripts().into_iter().flat_map(|it| it.first..it.end);
            let goes_on = matches!(step, ScriptStep::Act { .. })
                || step.steers() && matches!(step, ScriptStep::Op(op, _) if op.gain().is_some());
            let reads = goes_on
                || step.expressions().iter().any(reads_throw)
                || within.any(|at| throw_in_steps[at as usize]);
            throw_in_steps.push(reads && throw_in_moves);
        }
        let later =
            scripts.hooks_at(Moment::Rest).chain(scripts.kept.values().map(|card| card.script));
        let throw_at_the_end =
            later.flat_map(|it| it.first..it.end).any(|at| throw_in_steps[at as usize])
                || (throw_in_moves && scripts.standing_expressions().any(|it| reads_throw(&it)));
        Self {
            counters: scripts.counters.keys().filter(|&it| needs.has(Name::Counter(it))).collect(),
            has_cash: needs.has(Name::Cash),
            has_double,
            most_laps: most(Name::Laps),
            most_round,
            has_clock,
            is_mirrored: may_mirror
                && !has_clock
                && !needs.has(Name::Seat)
                && !needs.has(Name::Owner)
                && !rules.starts.differs()
                && rules.routes.is_none(),
            throw_in_moves,
            throw_at_the_end,
            throw_in_steps,
        }
    }

    /// For a solution in which only the chance of the player to decide is kept, or else all.
    pub(crate) fn of_best_play(rules: &Rules, is_duel: bool) -> Self {
        Self::new(rules, &Needs::of_the_game(rules), is_duel)
    }
}
