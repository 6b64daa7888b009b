//! Best play, and the solutions that other commands play from.

use std::path::PathBuf;
use std::sync::Arc;

use brownopoly::{Entrant, Position, Rules, Solution, SolveQuery, SolveSize};
use serde::{Deserialize, Serialize};

use super::shared::Given;
use super::tournament::{Player, read_position, usual_seats};
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::host::Notice;
use crate::input::{Input, RulesSource};
use crate::response::Response;

/// A solve that is likely to take longer than this says so first.
const QUICK_SECONDS: f64 = 3.0;

/// Each seat's chance with best play, and the value of each option at a position.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    /// The rules.
    pub rules: RulesSource,
    /// Where the game stands, in place of its opening.
    pub position: Option<Input>,
    /// The total that the player to move has just thrown.
    pub throw: Option<i32>,
    /// The most that a chance may be off by.
    pub tolerance: Option<f64>,
    /// Where to save the solution.
    pub output: Option<PathBuf>,
    /// A saved solution to look the answer up in.
    pub solution: Option<Input>,
    /// The most threads to use.
    pub threads: Option<usize>,
}

impl Solve {
    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        context.check_standard_input([&self.rules], self.position.iter().chain(&self.solution))?;
        let rules = context.rules(&self.rules)?;
        let position = read_position(context, self.position.as_ref())?;
        let seats = usual_seats(&rules, position.as_ref());
        let solution = self
            .solution
            .as_ref()
            .map(|it| read_solution(context, it, &rules, seats))
            .transpose()?;
        let output = context.create(self.output.as_deref())?;
        let query = SolveQuery::new(&rules)
            .given(position.as_ref(), |query, position: &Position| query.position(position))
            .given(self.throw, SolveQuery::throw)
            .given(self.tolerance, SolveQuery::tolerance)
            .given(solution.as_ref(), SolveQuery::solution)
            .given(self.threads, SolveQuery::threads);
        if solution.is_none()
            && let size = query.size()?
            && size.seconds > QUICK_SECONDS
        {
            context.host.notify(Notice::Remark(&forecast(size)));
        }
        let solved = query.solve_watched(context.watch())?;
        if let Some(mut file) = output {
            file.write_with(|draft| solved.solution.write(draft))?;
            file.finish("")?;
        }
        Ok(Response::about(&rules, solved))
    }
}

fn forecast(SolveSize { positions, bytes, seconds, .. }: SolveSize) -> String {
    let time = match seconds {
        ..90.0 => format!("{seconds:.0} seconds"),
        _ => format!("{:.0} minutes", seconds / 60.0),
    };
    let (millions, megabytes) = (positions / 1e6, bytes / 1e6);
    format!(
        "Solving about {millions:.1} million positions takes roughly {megabytes:.0} MB, and {time} on one core."
    )
}

fn read_solution(
    context: &Context<'_>,
    input: &Input,
    rules: &Rules,
    seats: usize,
) -> Result<Arc<Solution>> {
    let OpenInput { name, content } = context.open_watched(input)?;
    Ok(Arc::new(Solution::read(&name, content, rules, seats)?))
}

/// The bots that are named, of which each `perfect` plays from a saved solution. Where none are
/// named, all seats have that bot.
pub(super) fn playing_from(
    context: &Context<'_>,
    (input, rules): (&Input, &Rules),
    players: Option<&[Player]>,
    seats: usize,
) -> Result<Vec<Entrant>> {
    let all = vec![Player::Named("perfect".to_owned()); seats];
    let players = players.unwrap_or(&all);
    if !players.iter().any(|player| matches!(player, Player::Named(name) if name == "perfect")) {
        return Err(Failure::input(
            "only the bot `perfect` plays from a solution, and it is not among the players",
        ));
    }
    let entrants = Player::entrants(players, context)?;
    let solution = read_solution(context, input, rules, seats)?;
    Ok(entrants.into_iter().map(|entrant| entrant.with_solution(&solution)).collect())
}
