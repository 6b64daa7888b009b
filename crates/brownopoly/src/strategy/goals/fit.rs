//! Fits the weights of a game's features by letting the bot play itself, always on the same dice.
//!
//! Each round plays by the weights so far, and then fits new ones to those games by least squares
//! on λ-returns, which is temporal-difference learning in one step.

use nalgebra::{DMatrix, DVector};

use super::features::{self, STANDING};
use super::search::{Hasty, Search, Worths, relative};
use crate::game::{
    Action, Awaited, CompiledRules, Decider, DeedSet, Due, FullState, Input, Question, View,
};
use crate::ids::Seat;
use crate::random::Random;
use crate::strategy::plain::sites;
use crate::valuation::GoalValues;

/// For each round, the share of decisions that are made at random.
const EXPLORATION: [f64; 4] = [0.4, 0.15, 0.1, 0.05];
/// A round ends with the game in which it has run the engine so often.
const WORK: u64 = 120_000;
/// A game is given up after so many of its own rounds, unless the rules end it, or so many stops.
const ROUNDS: u32 = 150;
const LONGEST_GAME: usize = 20_000;
/// The ways for a roll to go on that are followed for one decision.
const BRANCHES: usize = 30;
/// How much a position learns from the game's end, and not from the next position.
const LAMBDA: f64 = 0.85;
const SWEEPS: usize = 12;
/// A weight holds on to its last value as if it had seen so many positions with that.
const PRIOR_POSITIONS: f64 = 10.0;
/// What a usual lead at the end is worth, where a win is worth 1.
const MARGIN: f64 = 0.5;
/// What each roll costs a player who is alone, and so can only be quick.
const HASTE: f64 = 0.02;

/// A position as one seat sees it: its features less the mean of its rivals'.
type Row = Vec<(u32, f32)>;

/// One seat's way through a game.
struct Episode {
    rows: Vec<Row>,
    reward: f64,
}

pub(super) fn weights<S: DeedSet>(rules: &CompiledRules, players: usize) -> GoalValues {
    let opening = FullState::<S>::opening(rules, players, rules.goal.rounds.unwrap_or(ROUNDS));
    let count = features::write(View { rules, game: &opening }, Seat::FIRST, 0.0, |_, _| {});
    let (mut values, mut random) =
        (GoalValues { weights: vec![0.0; count], of_margin: 0.0 }, Random::stream(0, 0));
    values.weights[STANDING] = 1.0;
    // Games of random answers show how large a usual lead is.
    let ends = Vec::from_iter((0..30).filter_map(|_| {
        play(&Search::new(rules, &values)?, &opening, 1.0, &mut random, &mut |_| {})
    }));
    let leads = ends.iter().map(|game| {
        let standing = |seat| {
            if seat < players { View { rules, game }.standing(Seat::new(seat)) } else { 0.0 }
        };
        relative(std::array::from_fn(standing), players)[0].powi(2)
    });
    let usual_lead = (leads.sum::<f64>() / ends.len().max(1) as f64).sqrt();
    values.of_margin = MARGIN / if usual_lead > 1e-9 { usual_lead } else { 1.0 };
    values.weights[STANDING] = values.of_margin;
    for exploration in EXPLORATION {
        let Some(search) = Search::new(rules, &values) else { break };
        let mut episodes = Vec::new();
        while search.work.get() < WORK {
            let seat = Seat::new(episodes.len() % players);
            let mut rows = Vec::new();
            let mut note = |view: View<'_, S>| rows.extend(row(view, seat, count));
            let Some(end) = play(&search, &opening, exploration, &mut random, &mut note) else {
                break;
            };
            let rewards: Worths = search.rewards(&end);
            let reward = if end.state.players[seat].is_out {
                rewards[seat.index()].min(-1.0)
            } else {
                rewards[seat.index()]
            };
            episodes.push(Episode { rows, reward });
        }
        let cost = if players == 1 { HASTE } else { 0.0 };
        values.weights = fitted(&episodes, &values.weights, cost).unwrap_or(values.weights);
    }
    values
}

/// Plays a game, with a look at it before each roll. It gives `None` if the rules fail.
fn play<S: DeedSet>(
    search: &Search<'_>,
    opening: &FullState<S>,
    exploration: f64,
    random: &mut Random,
    note: &mut dyn FnMut(View<'_, S>),
) -> Option<FullState<S>> {
    let (stepper, mut game, mut input) = (search.stepper, opening.clone(), Input::Nothing);
    // It seeds any deal of deeds.
    game.state.ownership_hash = random.bits();
    for _ in 0..LONGEST_GAME {
        search.work.set(search.work.get() + 1);
        let due = stepper.advance(&mut game, input, &mut Builder).ok()?;
        input = match due {
            Due::Over(_) => break,
            Due::Decision(_) if random.unit() < exploration => {
                random.pick(&search.inputs(&game, due).0).clone()
            }
            Due::Decision(_) => search.follow(&game, due, BRANCHES).1,
            Due::Chance(awaited) => {
                if awaited == Awaited::Start {
                    note(View { rules: stepper.rules, game: &game });
                }
                stepper.sampled(&game, due, random)
            }
        };
    }
    Some(game)
}

/// There is none for a player who is out.
fn row<S: DeedSet>(view: View<'_, S>, own: Seat, count: usize) -> Option<Row> {
    let (late, mut all) = (features::lateness(view), vec![0.0; count]);
    let of_a_rival = -1.0 / (view.state.players.count() - 1).max(1) as f64;
    for seat in view.state.in_the_game() {
        let share = if seat == own { 1.0 } else { of_a_rival };
        features::write(view, seat, late, |at, value| all[at] += share * value);
    }
    let row = (0..).zip(all).filter(|it| it.1.abs() > 1e-9).map(|(at, value)| (at, value as f32));
    (!view.state.players[own].is_out).then(|| row.collect())
}

fn fitted(episodes: &[Episode], prior: &[f64], cost: f64) -> Option<Vec<f64>> {
    let count = prior.len();
    let (mut products, mut seen) = (vec![0.0; count * count], vec![0.0f64; count]);
    for row in episodes.iter().flat_map(|episode| &episode.rows) {
        for (place, &(first, value)) in row.iter().enumerate() {
            let line = &mut products[first as usize * count..][..count];
            row[place..].iter().for_each(|&(second, other)| {
                line[second as usize] += f64::from(value) * f64::from(other)
            });
            seen[first as usize] += 1.0;
        }
    }
    let ridge = |at: usize| {
        (products[at * count + at] * (PRIOR_POSITIONS / seen[at].max(1.0) + 1e-5)).max(1e-9)
    };
    let entry = |a: usize, b: usize| {
        products[a.min(b) * count + a.max(b)] + if a == b { ridge(a) } else { 0.0 }
    };
    let factors = DMatrix::from_fn(count, count, entry).cholesky()?;
    let mut weights = DVector::from_column_slice(prior);
    for _ in 0..SWEEPS {
        let mut sums = DVector::from_fn(count, |at, _| ridge(at) * prior[at]);
        for episode in episodes {
            let mut target = episode.reward;
            for row in episode.rows.iter().rev() {
                target -= cost;
                row.iter().for_each(|&(at, value)| sums[at as usize] += f64::from(value) * target);
                let worth: f64 =
                    row.iter().map(|&(at, value)| weights[at as usize] * f64::from(value)).sum();
                target = LAMBDA * target + (1.0 - LAMBDA) * worth;
            }
        }
        weights = factors.solve(&sums);
    }
    weights.iter().all(|weight| weight.is_finite()).then(|| weights.as_slice().to_vec())
}

/// Builds with half its cash and bids half the price, so that the games show what that leads to.
struct Builder;

impl<S: DeedSet> Decider<S> for Builder {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        let spare = view.spendable(seat) / 2;
        match question {
            Question::Manage if !view.rules.deeds.is_empty() => {
                let site =
                    sites(view, seat).find(|street| view.house_cost(seat, street.id) <= spare);
                Some(
                    site.map_or(Action::Done, |street| Action::Build {
                        square: street.square.index(),
                    }),
                )
            }
            Question::Bid { square } => {
                let amount = (view.rules.deed(view.rules.deed_on(square)).price / 2).min(spare);
                Some(if amount > 0 { Action::Bid { amount } } else { Action::Decline })
            }
            Question::Jail if view.rules.deeds.is_empty() => None,
            _ => Hasty.decide(view, seat, question),
        }
    }
}
