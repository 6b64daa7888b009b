//! The signs by which to tell who is winning, in any game. They are the bots' own measures, and
//! whoever reads them has to find out how much each one counts.

use std::sync::Arc;

use super::champion::{self, Memory, Weights};
use super::entrant::{Entrant, Kind};
use super::goals;
use crate::error::Result;
use crate::game::{DeedSet, Table, View, with_view};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::progress::Monitor;
use crate::valuation::PRICE;

pub(crate) const SIGNS: usize = 8;

/// A game between two turns. Signs that mean nothing under its rules are 0.
pub(crate) struct Signs {
    /// For each player who is still in the game.
    pub(crate) players: Vec<(Seat, [f32; SIGNS])>,
    /// The less time there is left, the more a lead counts. This is 1 over the root of that time.
    pub(crate) urgency: f32,
}

pub(crate) struct SignReader {
    weights: Arc<Weights>,
    memory: Box<Memory>,
}

impl SignReader {
    /// For games under the rules of this table.
    pub(crate) fn new(table: &Table, monitor: Monitor<'_>) -> Result<Self> {
        let champion = Entrant::load("champion")?;
        champion.prepare(table, monitor)?;
        let Kind::Champion(weights) = champion.kind else { unreachable!("it was loaded as one") };
        Ok(Self { weights, memory: Box::default() })
    }

    pub(crate) fn read(&mut self, table: &Table) -> Signs {
        with_view!(table, view => self.read_view(view))
    }

    /// What the champion makes of each seat's cash and property. It is 0 for a player who is out.
    pub(crate) fn strengths(&mut self, table: &Table) -> [i64; SEATS] {
        with_view!(table, view => champion::strengths(view, &self.weights, &mut self.memory))
    }

    fn read_view<S: DeedSet>(&mut self, view: View<'_, S>) -> Signs {
        let (rules, state) = (view.rules, &view.game.state);
        let strengths = (!rules.deeds.is_empty())
            .then(|| champion::strengths(view, &self.weights, &mut self.memory));
        let goals = rules.scripts.as_ref().map(|_| goals::judged(view));
        let race = rules.has_teams().then(|| state.race(None));
        let to_go = |seat: Seat| match &race {
            _ if !rules.goal.is_a_place() => 0.0,
            _ if goals.is_some() => state.steps_left(rules, seat) as f64,
            Some(race) => {
                rules.valuations.teams(rules).rolls_needed(rules, race, seat).unwrap_or(0.0)
            }
            None => rules.valuations.race(rules).turns_left(&state.players[seat].token),
        };
        let all_wealth =
            state.in_the_game().map(|seat| view.wealth(seat).abs()).sum::<i128>().max(1);
        let in_order = [state.turn.mover]
            .into_iter()
            .filter(|&it| !state.players[it].is_out)
            .chain(state.others(state.turn.mover));
        let mut nearest = f64::INFINITY;
        let signs = |(wait, seat): (usize, Seat)| {
            let (to_go, wealth) = (to_go(seat).max(0.0), view.wealth(seat) as f64);
            nearest = nearest.min(to_go);
            let signs = [
                wait as f64,
                strengths.map_or(0.0, |all| {
                    libm::log((all[seat.index()] + PRICE / 2) as f64 / PRICE as f64)
                }),
                wealth / all_wealth as f64,
                if rules.goal.rounds.is_some() { wealth } else { 0.0 },
                to_go,
                libm::log1p(to_go),
                goals.map_or(0.0, |(worths, _)| worths[seat.index()]),
                goals.map_or(0.0, |_| view.standing(seat)),
            ];
            (seat, signs.map(|sign| sign as f32))
        };
        let players = in_order.enumerate().map(signs).collect();
        let time_left = match (goals, rules.goal.rounds) {
            (Some((_, late)), _) => 20.0 * (1.0 - late),
            (_, Some(last)) => f64::from(last.saturating_sub(state.turn.round)),
            _ if rules.goal.is_a_place() => nearest,
            // Nothing says when this game will end, but a lead of the first rounds means little.
            _ => 100.0 / f64::from(state.turn.round),
        };
        Signs { players, urgency: (time_left + 1.0).sqrt().recip() as f32 }
    }
}
