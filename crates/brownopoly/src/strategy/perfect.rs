//! The bot that plays from a solution.

use std::sync::Arc;

use super::plain::NEVER_MANAGE;
use crate::error::Result;
use crate::game::{Action, DeedSet, Question, Table, View};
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
        let rules = solver::as_solved(&table.rules.seating(table.players().len()))?;
        let here = table.solver_state()?.0;
        if let Some(solution) = given {
            solution.check_fits(&rules)?;
            return solution.prospect(&here).map(|_| solution.clone());
        }
        let starts = [here, solver::State::at_start(&rules)];
        Solution::of(&rules, &starts, USUAL_TOLERANCE, thread_count(None)?, monitor).map(Arc::new)
    })
}

#[inline(never)]
pub(super) fn decide<S: DeedSet>(view: View<'_, S>, question: Question) -> Option<Action> {
    match question {
        Question::Pick { .. } | Question::Jail => {
            let (state, _) = view.state.solver_state(view.rules, Some(question)).ok()?;
            let options = view.rules.valuations.solution().options(&state).ok()?;
            Some(Action::of_option(Some(question), options.first()?.0))
        }
        // Money cannot change who wins a game that has been solved.
        Question::Choose { .. } => Some(Action::Pay),
        Question::Trade => Some(Action::Decline),
        _ => Some(NEVER_MANAGE),
    }
}
