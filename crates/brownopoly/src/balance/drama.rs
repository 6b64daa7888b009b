//! How open a game stays, and how much its decisions matter, by a forecast of who is winning.

use serde::{Deserialize, Serialize};

use super::forecast::Forecast;
use super::runner::Field;
use super::stakes::{Decisions, is_done};
use crate::error::Result;
use crate::game::{Action, Hidden, Question, Table};
use crate::ids::Seat;
use crate::progress::{Monitor, Progress};
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::{SignReader, Signs};

/// It plays so many games, or so many turns. Under scripts a turn is much slower.
const MAX_GAMES: u64 = 2000;
const MAX_TURNS: u64 = 300_000;
const MAX_SCRIPTED_TURNS: u64 = 60_000;
/// The positions that the forecast is fitted to.
const MAX_FITTED: usize = 10_000;
/// The estimates are checked in so many ranges, of which the first is from 0 to 5% and the next from 5% to 15%.
const RANGES: usize = 11;

/// Three figures that bear on whether a game is fun. They are of the games that somebody wins.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Drama {
    /// How often in a game the favourite changes from one round to the next.
    pub lead_changes: f64,
    /// The share of games won by the player who was last at half time, of those still in the game.
    pub comeback_rate: f64,
    /// How many of one player's decisions in a game move their chance by over 2 points between the best option and the next.
    pub decisions_that_matter: f64,
    /// The games behind these figures.
    pub games: u64,
    /// How well the estimates of who is winning came true, in games that they were not fitted to.
    pub estimates: Vec<EstimateCheck>,
}

/// The players who were given about the same chance to win.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EstimateCheck {
    /// The mean chance that they were given.
    pub given: f64,
    /// The share of them who won.
    pub won: f64,
    /// How often such a chance was given.
    pub count: u64,
}

/// A game that somebody has won.
struct Course {
    winner: Seat,
    /// After each round but the last.
    rounds: Vec<Signs>,
    /// Before some of the turns, with each seat to move in some.
    turns: Vec<Signs>,
}

/// There is none if nobody wins a game, or if some bot is not built in, and so may be slow.
pub(super) fn measure(
    rules: &Rules,
    field: &Field,
    games: u64,
    monitor: Monitor<'_>,
) -> Result<Option<Drama>> {
    if field.entrants.iter().any(|it| it.check_is_built_in().is_err()) {
        return Ok(None);
    }
    let opening = Table::opening(rules, field.entrants.len(), field.max_rounds, None)?;
    field.entrants.iter().try_for_each(|it| it.prepare(&opening, monitor))?;
    opening.rules.compile_moves();
    let (mut reader, mut decisions) =
        (SignReader::new(&opening, monitor)?, Decisions::new(rules, field.seed));
    let max_turns = if rules.scripts.is_some() { MAX_SCRIPTED_TURNS } else { MAX_TURNS };
    let (mut courses, mut played, mut turns) = (Vec::new(), 0, 0);
    while played < games.min(MAX_GAMES) && turns < max_turns {
        played += 1;
        let (mut table, mut random) = (opening.clone(), Random::stream(field.seed, played));
        courses.extend(play(&mut table, field, &mut random, &mut reader, &mut decisions)?);
        turns += table.state().turn.count;
        monitor.report(
            2000 * table.state().turn.count as usize,
            Progress::new("games", played, None),
        )?;
    }
    if courses.is_empty() {
        return Ok(None);
    }
    let (fitted, checked) = courses.split_at(courses.len().div_ceil(2));
    let forecast =
        Forecast::fitted(positions(fitted).step_by(positions(fitted).count() / MAX_FITTED + 1));
    let mean = |figure: fn(&Course, &Forecast) -> f64| {
        courses.iter().map(|it| figure(it, &forecast)).sum::<f64>() / courses.len() as f64
    };
    let that_matter = decisions.that_matter(field, &forecast, &mut reader, monitor)?;
    Ok(Some(Drama {
        lead_changes: mean(Course::lead_changes),
        comeback_rate: mean(Course::comebacks),
        decisions_that_matter: that_matter / played as f64 / field.entrants.len() as f64,
        games: courses.len() as u64,
        estimates: check(&forecast, checked),
    }))
}

fn positions(courses: &[Course]) -> impl Iterator<Item = (&Signs, Seat)> {
    courses.iter().flat_map(|course| course.turns.iter().map(|signs| (signs, course.winner)))
}

/// Plays a game one decision at a time.
fn play(
    table: &mut Table,
    field: &Field,
    random: &mut Random,
    reader: &mut SignReader,
    decisions: &mut Decisions,
) -> Result<Option<Course>> {
    let (mut bots, stride) = (field.seated(table, random)?, field.entrants.len() as u64 + 1);
    let mut hidden = Hidden::seeded(table, random);
    let (mut rounds, mut turns, mut answer) = (Vec::new(), Vec::new(), None);
    let mut next_turn = u64::from(random.below(stride as u32));
    loop {
        table.resume(answer, &mut hidden, &mut (), &mut ())?;
        let Some(due) = table.decision() else { break };
        if due.question == Question::Manage && table.round() as usize > rounds.len() + 1 {
            rounds.push(reader.read(table));
        }
        if due.question == Question::Manage && table.state().turn.count >= next_turn {
            turns.push(reader.read(table));
            next_turn += stride;
        }
        let Some(action) = table.ask(&mut bots, due) else { break };
        decisions.note(table, due, &action);
        // A player who waited would not be asked between all turns, which is where the game is looked at.
        answer = Some(if is_done(&action) { Action::Done } else { action });
    }
    Ok(table.winner().map(|winner| Course { winner, rounds, turns }))
}

impl Course {
    /// The winner is the last favourite of all.
    fn lead_changes(&self, forecast: &Forecast) -> f64 {
        let favourite = |signs| alone_at_the_end(forecast.chances(signs), -1.0);
        let mut favourites =
            Vec::from_iter(self.rounds.iter().filter_map(favourite).chain([self.winner]));
        favourites.dedup();
        (favourites.len() - 1) as f64
    }

    fn comebacks(&self, forecast: &Forecast) -> f64 {
        let half_time = self.rounds.get(self.rounds.len().saturating_sub(1) / 2);
        f64::from(
            half_time.and_then(|signs| alone_at_the_end(forecast.chances(signs), 1.0))
                == Some(self.winner),
        )
    }
}

/// The seat with the lowest chance, or with a `sign` of -1 the highest, unless another has the same.
fn alone_at_the_end(mut chances: Vec<(Seat, f64)>, sign: f64) -> Option<Seat> {
    chances.sort_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)));
    chances.get(1).filter(|next| next.1 != chances[0].1).map(|_| chances[0].0)
}

fn check(forecast: &Forecast, courses: &[Course]) -> Vec<EstimateCheck> {
    let mut sums = [EstimateCheck::default(); RANGES];
    for (signs, winner) in positions(courses) {
        for (seat, chance) in forecast.chances(signs) {
            let sum = &mut sums[(chance * (RANGES - 1) as f64).round() as usize];
            *sum = EstimateCheck {
                given: sum.given + chance,
                won: sum.won + f64::from(seat == winner),
                count: sum.count + 1,
            };
        }
    }
    let means = |it: EstimateCheck| EstimateCheck {
        given: it.given / it.count as f64,
        won: it.won / it.count as f64,
        ..it
    };
    sums.into_iter().filter(|it| it.count > 0).map(means).collect()
}
