//! The bot that plays from a solution.

use std::sync::Arc;

use super::plain::NEVER_MANAGE;
use crate::error::Result;
use crate::game::{Action, Decision, DeedSet, Question, Table, View};
use crate::ids::Seat;
use crate::parallel::thread_count;
use crate::progress::Monitor;
use crate::solver::{self, Solution, USUAL_TOLERANCE};

/// Gives a table's rules the solution that the bot will play from, and solves them if there is none.
pub(super) fn prepare(
    table: &Table,
    given: Option<&Arc<Solution>>,
    monitor: Monitor<'_>,
) -> Result<()> {
    table.rules.valuations.keep_solution(|| {
        let Some(solution) = given else {
            return table.solve(true, USUAL_TOLERANCE, thread_count(None)?, monitor).map(Arc::new);
        };
        solution.check_fits(&solver::as_solved(&table.rules.seating(table.players().len()))?)?;
        table.best_play(solution).map(|_| solution.clone())
    })
}

#[inline(never)]
pub(super) fn decide<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    question: Question,
) -> Option<Action> {
    match question {
        // Without scripts, money cannot change who wins a game that has been solved.
        Question::Choose { .. } if view.rules.scripts.is_none() => Some(Action::Pay),
        Question::Pick { .. } | Question::Jail | Question::Choose { .. } => {
            let decision = Decision { seat: seat.index(), question };
            let answers = view.ranked_answers(view.rules.valuations.solution(), decision);
            Some(answers.ok()?.into_iter().next()?.0)
        }
        Question::Trade => Some(Action::Decline),
        _ => Some(NEVER_MANAGE),
    }
}
