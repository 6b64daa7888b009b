//! A look back at a game that people have played: how the chances went, and which decisions cost most.

use std::ops::{ControlFlow, Range};

use serde::Serialize;

use super::options::{Choice, Options};
use super::playouts::{Playouts, Trial};
use crate::commentary::Commentary;
use crate::error::Result;
use crate::game::{Action, Question, Table};
use crate::ids::Seat;
use crate::parallel::Workers;
use crate::progress::Progress;
use crate::rules::Ending;
use crate::statistics::{NORMAL_95, critical_value};
use crate::strategy::{Bot, BuiltInBot, Entrant, Script};

/// The least change of a player's chance that makes a turning point.
const SWING: f64 = 0.12;
/// The turning points that are given, and the costly decisions of each person.
const SHOWN: usize = 3;
/// The fewest and the most games for one option of a doubtful decision.
const SIFTING_EACH: Range<usize> = 24..400;
/// The decisions of each person that are then measured on fresh dice.
const SUSPECTS: usize = 5;

/// How many games a review plays.
#[derive(Clone, Copy)]
struct Effort {
    /// The moments at which the chances are measured, and the games for each.
    points: usize,
    point_games: usize,
    /// The games that all doubtful decisions share.
    sifting_games: usize,
    /// The games for each option of a suspect.
    suspect_games: usize,
}

impl Effort {
    fn of(table: &Table) -> Self {
        // Bots weigh each token at each throw, which makes such games far slower.
        if table.rules.has_teams() {
            Self { points: 20, point_games: 200, sifting_games: 3000, suspect_games: 500 }
        } else {
            Self { points: 40, point_games: 400, sifting_games: 12_000, suspect_games: 1200 }
        }
    }
}

/// Keeps the moments of a game as it is played, and judges them afterwards by playing on from each.
#[derive(Clone)]
pub struct Review {
    names: Vec<String>,
    players: Vec<Entrant>,
    seed: u64,
    moments: Vec<Moment>,
    /// The turns that had begun at the last moment.
    turns: u64,
    answers: Vec<(Table, Action)>,
}

/// The table between two turns, and what has led to it from the moment before.
#[derive(Clone)]
struct Moment {
    table: Table,
    story: Vec<String>,
}

/// How each player's chance to win went.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Course {
    /// In the order of play. The last is the result, if somebody has won.
    pub points: Vec<CoursePoint>,
    /// The turns that changed the chances most, in the order of play.
    pub turning_points: Vec<TurningPoint>,
    /// The games that were played from each point.
    pub games: usize,
}

/// The chances at one moment of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CoursePoint {
    /// The rounds that have been played, with the share of the current one.
    pub time: f64,
    /// By seat.
    pub chances: Vec<f64>,
}

/// A turn that changed a player's chance a lot.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TurningPoint {
    /// The [time](CoursePoint::time) at its end.
    pub time: f64,
    /// The round in which it began.
    pub round: u32,
    /// The player whose chance changed most.
    pub seat: usize,
    /// That chance before the turn.
    pub before: f64,
    /// That chance after the turn.
    pub after: f64,
    /// What happened, in sentences.
    pub story: Vec<String>,
}

/// A decision for which another answer wins more often, beyond chance.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CostlyDecision {
    /// Who decided.
    pub seat: usize,
    /// The round.
    pub round: u32,
    /// What they were asked, in a sentence.
    pub question: String,
    /// What they did, as an order that starts with a small letter.
    pub chosen: String,
    /// The better answer, in the same form.
    pub better: String,
    /// How much more often that wins, as a share of the games.
    pub cost: f64,
    /// The lower end of the cost's 95% interval.
    pub low: f64,
    /// The upper end of the cost's 95% interval.
    pub high: f64,
}

/// What a person chose, beside what the champion would have.
struct Doubt<'a> {
    table: &'a Table,
    seat: Seat,
    chosen: Choice,
    other: Choice,
}

impl Review {
    /// For a game at its opening. `players` are the bots that stand in for the seats, one for each.
    pub fn new(table: &Table, names: &[String], players: Vec<Entrant>, seed: u64) -> Self {
        let moments = vec![Moment { table: known(table), story: Vec::new() }];
        let turns = table.state().turn.count;
        Self { names: names.to_vec(), players, seed, moments, turns, answers: Vec::new() }
    }

    /// Notes the table after an action, and what that action has led to, in sentences.
    pub fn note(&mut self, table: &Table, story: impl IntoIterator<Item = String>) {
        let passed = table.state().turn.count - self.turns;
        let is_between = table.decision().is_none_or(|due| due.question == Question::Manage);
        // The last moment is a draft, which follows the game until it comes to the end of a turn.
        if self.moments.len() == 1 {
            self.moments.push(Moment { table: table.clone(), story: Vec::new() });
        }
        let draft = self.moments.last_mut().expect("there is a draft");
        draft.story.extend(story);
        draft.table = known(table);
        if table.ending().is_none() && (passed > 1 || (passed == 1 && is_between)) {
            self.turns += passed;
            self.moments.push(Moment { table: known(table), story: Vec::new() });
        }
    }

    /// Notes what a person answers at a table.
    pub fn note_answer(&mut self, table: &Table, action: &Action) {
        self.answers.push((known(table), action.clone()));
    }

    /// Notes that a question is declined. An offer that is turned down has cost its maker nothing.
    pub fn forget_offer(&mut self, table: &Table) {
        let offer = table.offer().map(|(_, trade)| Action::Offer(Box::new(trade.clone())));
        self.answers.pop_if(|(_, action)| Some(&*action) == offer.as_ref());
    }

    fn playouts<'w>(
        &self,
        watch: &'w mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Playouts<'w>> {
        let workers = Workers::new(crate::parallel::thread_count(None)?, None, watch);
        let mut playouts =
            Playouts { entrants: Vec::new(), seed: self.seed, most_games: 0, workers };
        let opening = Trial::new(&self.moments[0].table, Script::default());
        playouts.seat(self.players.clone(), &opening)?;
        Ok(playouts)
    }

    /// Each player's chance from the opening to the table that was noted last.
    pub fn course(&self, mut watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Course> {
        let playouts = &mut self.playouts(&mut watch)?;
        let effort = Effort::of(&self.moments[0].table);
        // The end of a game that nobody wins would look like a turn that has ruined everybody.
        let end = self.moments.last().and_then(|moment| moment.table.ending());
        let is_undecided = end.is_some_and(|it| !matches!(it, Ending::Winner(_)));
        let last = (self.moments.len() - 1).saturating_sub(is_undecided.into());
        let mut chances_at = |at: usize| -> Result<Vec<f64>> {
            let table = &self.moments[at].table;
            let seats = 0..table.players().len();
            if let Some(ending) = table.ending() {
                return Ok(seats.map(|seat| f64::from(ending == Ending::Winner(seat))).collect());
            }
            let mut trial = Trial::new(table, Script::default());
            playouts.extend(&mut trial, effort.point_games)?;
            Ok(seats.map(|seat| trial.rate(Some(Seat::new(seat)))).collect())
        };
        let mut places =
            Vec::from_iter((0..=effort.points).map(|point| point * last / effort.points));
        places.dedup();
        let measured = places.into_iter().map(|at| Ok((at, chances_at(at)?)));
        let mut measured: Vec<(usize, Vec<f64>)> = measured.collect::<Result<_>>()?;
        // The largest swings are halved until each is one turn, or too small to matter.
        let largest = loop {
            let mut swings = Vec::from_iter((1..measured.len()).map(|end| {
                let (seat, size) = swing(&measured[end - 1].1, &measured[end].1);
                (end, seat, size)
            }));
            swings.retain(|&(.., size)| size >= SWING);
            swings.sort_by(|a, b| b.2.total_cmp(&a.2));
            swings.truncate(SHOWN);
            let is_long = |end: &usize| measured[*end].0 - measured[end - 1].0 > 1;
            let Some(end) = swings.iter().map(|it| it.0).find(is_long) else { break swings };
            let middle = measured[end - 1].0.midpoint(measured[end].0);
            measured.insert(end, (middle, chances_at(middle)?));
        };
        let times = self.times();
        let mut turning_points = Vec::from_iter(largest.into_iter().map(|(end, seat, _)| {
            let ((from, before), (to, after)) = (&measured[end - 1], &measured[end]);
            TurningPoint {
                time: times[*to],
                round: self.moments[*from].table.round(),
                seat,
                before: before[seat],
                after: after[seat],
                story: self.moments[*to].story.clone(),
            }
        }));
        turning_points.sort_by(|a, b| a.time.total_cmp(&b.time));
        let points =
            measured.into_iter().map(|(at, chances)| CoursePoint { time: times[at], chances });
        Ok(Course { points: points.collect(), turning_points, games: effort.point_games })
    }

    /// The time of each moment. Those of one round are spread evenly over it, and the last ends its round.
    fn times(&self) -> Vec<f64> {
        let (_, earlier) = self.moments.split_last().expect("there is the opening");
        let rounds = earlier.chunk_by(|a, b| a.table.round() == b.table.round());
        let spread = rounds.flat_map(|all| {
            let start = f64::from(all[0].table.round() - 1);
            (0..all.len()).map(move |at| start + at as f64 / all.len() as f64)
        });
        spread.chain([f64::from(self.moments[earlier.len()].table.round())]).collect()
    }

    /// Each person's costliest decisions, with the costliest first.
    ///
    /// Every answer that the champion would not have given is tried against the champion's. Those
    /// that look worst are then measured on other dice, so that no cost is the luck of being chosen.
    pub fn costliest(
        &self,
        mut watch: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<CostlyDecision>> {
        let playouts = &mut self.playouts(&mut watch)?;
        let effort = Effort::of(&self.moments[0].table);
        let champion = Entrant::load("champion")?;
        let mut doubts = Vec::new();
        for (table, action) in &self.answers {
            doubts.extend(self.doubt(table, action, &champion)?);
        }
        let cost = |doubt: &Doubt<'_>| {
            let wins = |winner| f64::from(winner == Some(doubt.seat));
            doubt.other.trial.lead_over(&doubt.chosen.trial, wins)
        };
        let games = effort.sifting_games / (2 * doubts.len()).max(1);
        for doubt in &mut doubts {
            doubt.play(playouts, games.clamp(SIFTING_EACH.start, SIFTING_EACH.end))?;
        }
        doubts.retain(|doubt| cost(doubt).value > 0.0);
        doubts.sort_by(|a, b| cost(b).value.total_cmp(&cost(a).value));
        playouts.seed = playouts.seed.wrapping_add(1);
        let critical = critical_value(0.05 / SUSPECTS as f64, usize::MAX);
        let mut costliest = Vec::new();
        for seat in Seat::in_order(self.names.len()) {
            let mut own = Vec::new();
            for doubt in doubts.iter_mut().filter(|it| it.seat == seat).take(SUSPECTS) {
                doubt.play(playouts, effort.suspect_games)?;
                let cost = cost(doubt);
                own.extend((cost.value > critical * cost.error).then(|| CostlyDecision {
                    seat: seat.index(),
                    round: doubt.table.round(),
                    question: Commentary::new(doubt.table, &self.names).question(),
                    chosen: doubt.chosen.order(),
                    better: doubt.other.order(),
                    cost: cost.value,
                    low: cost.value - NORMAL_95 * cost.error,
                    high: cost.value + NORMAL_95 * cost.error,
                }));
            }
            own.sort_by(|a, b| b.cost.total_cmp(&a.cost));
            costliest.extend(own.into_iter().take(SHOWN));
        }
        Ok(costliest)
    }

    /// There is none if the champion agrees, or if the action is one step among several.
    fn doubt<'a>(
        &self,
        table: &'a Table,
        action: &Action,
        champion: &Entrant,
    ) -> Result<Option<Doubt<'a>>> {
        let Some(due) = table.decision().filter(|_| table.check(action).is_ok()) else {
            return Ok(None);
        };
        let seat = Seat::new(due.seat);
        let options = Options { table, seat, names: &self.names };
        let words = Commentary::new(table, &self.names);
        let only = |action: &Action| {
            let order = words.action(action);
            options.choice(&action.name(), &order, &order, vec![action.clone()])
        };
        let (chosen, other) = match (due.question, action) {
            // Only offers that were accepted are noted.
            (Question::Manage, Action::Offer(trade)) => (
                Choice { trial: options.trade(trade), ..only(action) },
                options.choice("decline", "make no offer", "", Vec::new()),
            ),
            (Question::Manage, Action::Done)
                if due.seat == table.mover() && options.can_build() =>
            {
                let mut plans = options.building(1)?.into_iter();
                let Some(both) = plans.next().zip(plans.next()) else { return Ok(None) };
                both
            }
            (Question::Manage | Question::Debt { .. }, _)
            | (_, Action::Sell { .. } | Action::SellAll { .. } | Action::Mortgage { .. }) => {
                return Ok(None);
            }
            _ => {
                let liked = BuiltInBot::new(champion, 0)?.decide(table, due).ok();
                let Some(liked) = liked.filter(|it| it != action && table.check(it).is_ok()) else {
                    return Ok(None);
                };
                (only(action), only(&liked))
            }
        };
        Ok(Some(Doubt { table, seat, chosen, other }))
    }
}

impl Doubt<'_> {
    fn play(&mut self, playouts: &mut Playouts<'_>, games: usize) -> Result<()> {
        for choice in [&mut self.chosen, &mut self.other] {
            choice.trial = choice.trial.afresh();
            playouts.extend(&mut choice.trial, games)?;
        }
        Ok(())
    }
}

/// A table without sealed bids, and without what the bots were waiting for.
fn known(table: &Table) -> Table {
    let mut table = table.clone();
    if table.ending().is_none() {
        table.forget_intentions();
    }
    table
}

/// The seat whose chance changes most, and by how much.
fn swing(before: &[f64], after: &[f64]) -> (usize, f64) {
    let changes = before.iter().zip(after).map(|(before, after)| after - before).enumerate();
    // Of two players, the one who gains is named.
    let most = changes.max_by(|a, b| (a.1.abs() + 1e-9 * a.1).total_cmp(&(b.1.abs() + 1e-9 * b.1)));
    most.map_or((0, 0.0), |(seat, change)| (seat, change.abs()))
}
