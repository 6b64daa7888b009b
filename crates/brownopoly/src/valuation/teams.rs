//! How well a player stands in a race of several tokens, judged from the rules alone.
//!
//! Every token is worth the rolls that it has saved, less what it would lose by being captured
//! before its player moves again, and more if it lies in wait.

use super::temper::Temper;
use crate::ids::Seat;
use crate::rules::{Meeting, Route, RouteId, Rules, Step, Throw};
use crate::turn::{self, Due, Next, Outcome, Race, Teams, Token};

const SWEEPS: usize = 200;
/// Throws beyond so many, and sweeps beyond so much work, are left out of the values.
const MAX_THROWS: usize = 200;
const MAX_WORK: usize = 2_000_000;
/// The ways for a roll to go on that are followed. The rest is judged as it stands.
const MAX_BRANCHES: usize = 400;
/// What it is worth to have won, in rolls.
const WIN: f64 = 1e6;
/// What a throw costs that a token cannot use, where another token may.
const WASTED_THROW: f64 = 0.25;
/// The share of a token's risk that counts while its player is to move, and so can still get away.
const DANGER_TO_MOVER: f64 = 0.3;
/// What it is worth, in rolls, to wait on a safe square that a rival has yet to pass.
const SHELTER: f64 = 2.0;

#[derive(Debug, Default)]
pub(crate) struct TeamValues {
    /// For each route, the rolls that a token needs from each step.
    rolls_left: Vec<Vec<f64>>,
    /// Each total with its chance.
    totals: Vec<(i32, f64)>,
}

impl TeamValues {
    pub(super) fn of(rules: &Rules) -> Self {
        let mut totals: Vec<(i32, f64)> = Vec::new();
        for (throw, chance) in rules.dice.throws().unwrap_or_default() {
            match totals.last_mut().filter(|(total, _)| *total == throw.total) {
                Some((_, sum)) => *sum += chance.to_f64().value(),
                None => totals.push((throw.total, chance.to_f64().value())),
            }
        }
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals.truncate(MAX_THROWS);
        let routes =
            rules.routes.iter().flat_map(|it| it.ids().map(move |id| (id, it.get(id), it)));
        let rolls_left = routes
            .map(|(id, route, all)| rolls_left(rules, (id, route), all.finish(route), &totals));
        Self { rolls_left: rolls_left.collect(), totals }
    }

    /// The rolls that a seat still needs, in a race that is not over.
    pub(crate) fn rolls_needed(&self, rules: &Rules, race: &Race, seat: Seat) -> Option<f64> {
        let judge = Judge { values: self, rules, seat, temper: Temper::Even };
        Some(judge.behind(race, (race.teams.as_ref()?, race.seats.status.mover()?), seat))
    }

    /// The first of the options of a decision that leaves the mover best placed. With `looks_on`,
    /// each is judged after the next roll too, if there is only one rival.
    pub(crate) fn best_option(
        &self,
        rules: &Rules,
        race: &Race,
        options: u32,
        temper: Temper,
        looks_on: bool,
    ) -> Option<u32> {
        let judge = Judge { values: self, rules, seat: race.seats.status.mover()?, temper };
        // With more rivals, one roll shows too little of what may happen to be worth its time.
        let rolls = u8::from(looks_on && race.seats.tokens.len() <= 2);
        let worth = |option| {
            let mut after = race.clone();
            after.decide(rules, option);
            judge.worth(&after, rolls, MAX_BRANCHES)
        };
        let worths = (0..options).map(|option| (option, worth(option)));
        worths.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(option, _)| option)
    }
}

/// By value iteration. A card or a choice counts as resting where it is met.
fn rolls_left(
    rules: &Rules,
    (id, route): (RouteId, &Route),
    finish: Step,
    totals: &[(i32, f64)],
) -> Vec<f64> {
    let pace = rules.dice.mean_length().unwrap_or(1.0).max(1.0);
    let wasted = if rules.tokens() > 1 { WASTED_THROW } else { 1.0 };
    let mut left =
        Vec::from_iter((0..=route.last()).map(|step| f64::from(route.last() - step) / pace));
    for _ in 0..SWEEPS.min(MAX_WORK / left.len() / totals.len().max(1)) {
        for step in (0..finish).rev() {
            let start = Token::on(route.square(step));
            let (mut sum, mut moves) = (0.0, 0.0);
            for &(total, chance) in totals {
                let dice = Throw { total, ..Throw::default() };
                let (token, _) = turn::follow_any_throw(rules, start, Some(id), dice, &mut ());
                match route.step_of(token.square).filter(|&to| to != step && total != 0) {
                    Some(to) => {
                        sum += chance * (1.0 + left[usize::from(to)] - token.turns_gained());
                        moves += chance;
                    }
                    None => sum += chance * wasted,
                }
            }
            if moves > 0.0 {
                left[usize::from(step)] = sum / moves;
            }
        }
    }
    left
}

struct Judge<'a> {
    values: &'a TeamValues,
    rules: &'a Rules,
    seat: Seat,
    temper: Temper,
}

impl Judge<'_> {
    /// The mean worth after the roll in progress and so many more. Rivals decide against the seat.
    fn worth(&self, race: &Race, rolls: u8, branches: usize) -> f64 {
        let rules = self.rules;
        let after = |rolls, ways: usize, step: &dyn Fn(&mut Race)| {
            let mut after = race.clone();
            step(&mut after);
            self.worth(&after, rolls, branches / ways.max(2))
        };
        match (race.due(rules), race.next) {
            _ if branches == 0 => self.as_it_stands(race),
            (Due::Decision(options), _) => {
                let worth =
                    |option| after(rolls, options as usize, &|it| _ = it.decide(rules, option));
                let is_own = race.seats.status.mover() == Some(self.seat);
                (0..options)
                    .map(worth)
                    .reduce(if is_own { f64::max } else { f64::min })
                    .unwrap_or(0.0)
            }
            (Due::Chance, Next::Card(deck, roll)) => {
                let all = &rules.decks[deck];
                let parts = (0..).zip(&all.cards).map(|(card, it)| {
                    let draw = |race: &mut Race| {
                        _ = race.follow(rules, Outcome::Card { roll, deck, card })
                    };
                    f64::from(it.copies) * after(rolls, all.cards.len(), &draw)
                });
                parts.sum::<f64>() / f64::from(all.size())
            }
            (Due::Chance, _) if rolls > 0 => {
                let totals = &self.values.totals;
                let parts = totals.iter().map(|&(total, chance)| {
                    let dice = Outcome::Throw(rules.dice.throw_of_total(total, false));
                    chance * after(rolls - 1, totals.len(), &|it| _ = it.follow(rules, dice))
                });
                parts.sum()
            }
            _ => self.as_it_stands(race),
        }
    }

    /// The seat's lead over the mean of its rivals, in rolls.
    fn as_it_stands(&self, race: &Race) -> f64 {
        let (Some(teams), Some(mover)) = (&race.teams, race.seats.status.mover()) else {
            return if race.seats.status.winner() == Some(self.seat) { WIN } else { -WIN };
        };
        let behind = |seat| self.behind(race, (teams, mover), seat);
        let rivals: f64 = teams.seats().filter(|&seat| seat != self.seat).map(behind).sum();
        self.temper.spite() * rivals / (race.seats.tokens.len().max(2) - 1) as f64
            - behind(self.seat)
    }

    /// The rolls that a seat still needs.
    fn behind(&self, race: &Race, (teams, mover): (&Teams, Seat), seat: Seat) -> f64 {
        let players = race.seats.tokens.len();
        let left = &self.values.rolls_left[usize::from(teams.route_id(seat).get()) - 1];
        let own = |step: Step| left[usize::from(step)];
        let fear = if seat == self.seat { self.temper.fear() } else { 1.0 };
        let danger = fear * if seat == mover { DANGER_TO_MOVER } else { 1.0 };
        let token = |step| {
            let loss = danger * self.risk(teams, seat, step) * (own(0) - own(step));
            own(step) + loss - self.shelter(teams, seat, step)
        };
        // A player who has just ended their turn waits longest for the next.
        let wait = race.seats.order.others(mover, players).position(|other| other == seat);
        let wait = wait.map_or(0.0, |place| (place + 1) as f64 / players as f64);
        teams.of(seat).steps().map(token).sum::<f64>()
            + wait
            + f64::from(race.seats.tokens[seat].turns_to_miss)
    }

    /// What a seat's token is worth as a threat, from a square on which it cannot be captured.
    fn shelter(&self, teams: &Teams, seat: Seat, step: Step) -> f64 {
        let (rules, route) = (self.rules, teams.route(self.rules, seat));
        let is_exposed = route.places[usize::from(step)].meeting == Meeting::SendHome;
        if step == 0 || step == route.last() || is_exposed || !rules.has_meeting(Meeting::SendHome)
        {
            return 0.0;
        }
        let has_yet_to_pass = |rival: Seat| {
            teams.route(rules, rival).step_of(route.square(step)) > Some(teams.of(rival).hindmost())
        };
        SHELTER * f64::from(teams.seats().any(|rival| rival != seat && has_yet_to_pass(rival)))
    }

    /// The chance that some rival's next throw can capture a seat's token on a step.
    fn risk(&self, teams: &Teams, seat: Seat, step: Step) -> f64 {
        let rules = self.rules;
        let square = teams.route(rules, seat).square(step);
        let mut safe = 1.0;
        for rival in teams.seats().filter(|&rival| rival != seat) {
            let route = teams.route(rules, rival);
            let Some(to) = route.step_of(square).filter(|&to| teams.captures_on(rules, rival, to))
            else {
                continue;
            };
            let hits = |total: i32| {
                let comes_from = |from: Step| {
                    let is_near = from == 0 || i32::from(to) - i32::from(from) == total;
                    is_near && teams.reach(rules, rival, from, total) == Some(to)
                };
                teams.of(rival).steps().any(comes_from)
            };
            safe *=
                1.0 - self.values.totals.iter().filter(|it| hits(it.0)).map(|it| it.1).sum::<f64>();
        }
        1.0 - safe
    }
}
