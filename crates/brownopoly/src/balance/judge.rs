//! Plays the games of one verdict: as many as it takes to be sure, within a budget.

use super::assessment::Assessment;
use super::findings::without_edges;
use super::runner::{Field, Runner};
use super::settling::{GroupsVerdict, SeatsVerdict};
use super::tally::{Plan, Tally};
use crate::engines::Engine;
use crate::error::Result;
use crate::limits;
use crate::progress::monitored;
use crate::rules::Rules;
use crate::split_work::remembered;
use crate::strategy::Entrant;
use crate::tournament::EdgeGames;

/// The games that show how long they take.
const PILOT_GAMES: u64 = 128;
/// An unsettled verdict doubles its games up to so many, which takes at most so many looks.
const MAX_GAMES: u64 = 200_000;
const MAX_LOOKS: u32 = 9;
/// It stops before it has played so many turns. Without deeds a turn is ten times as quick.
const MAX_TURNS: u64 = 40_000_000;
/// The games that show whether a limit on rounds is too low.
const GAMES_FOR_THE_LIMIT: u64 = 24;

/// How many ordinary games a verdict is to have.
#[derive(Clone, Copy)]
pub(super) enum Games {
    Exactly(u64),
    /// So many, or fewer if each takes more than so many turns. More follow while the seats, or
    /// the groups, are unsettled and `settles` asks for them.
    AtFirst {
        games: u64,
        turns_each: u64,
        settles: [bool; 2],
    },
}

/// What all verdicts of one run share.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    /// The designer's own rules, so that the verdicts before and after a change have the same rows.
    pub(super) original: &'a Rules,
    pub(super) max_rounds: u32,
    pub(super) seconds_per_turn: Option<f64>,
    pub(super) seed: u64,
}

impl Judge<'_> {
    /// Raises the limit on rounds if it cuts short many games that a higher one would let end.
    pub(super) fn allow_for_long_games(
        &mut self,
        runner: &mut Runner<'_>,
        entrants: &[Entrant],
    ) -> Result<()> {
        let rules = self.original;
        let mut unfinished = |max_rounds| -> Result<u64> {
            let setup =
                Field { entrants, max_rounds }.setup(rules, self.seed, |_| runner.report(0))?;
            let edge_games = EdgeGames::of(GAMES_FOR_THE_LIMIT, entrants.len());
            let plan = Plan { groups: Vec::new(), edge_games, follows_games: false };
            let mut tally = Tally::default();
            runner.extend(&mut tally, &setup, GAMES_FOR_THE_LIMIT, &plan)?;
            Ok(tally.games - tally.rounds.total())
        };
        let (usual, mut cut) = (self.max_rounds, unfinished(self.max_rounds)?);
        let factors: &[u32] = if rules.deeds.is_empty() { &[10, 100] } else { &[10] };
        for higher in factors.iter().map(|factor| (usual * factor).min(limits::ROUNDS)) {
            if 4 * cut <= GAMES_FOR_THE_LIMIT {
                break;
            }
            let left = unfinished(higher)?;
            if 2 * left < cut {
                (self.max_rounds, cut) = (higher, left);
            }
        }
        Ok(())
    }

    pub(super) fn verdict(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        entrants: &[Entrant],
        games: Games,
    ) -> Result<Assessment> {
        let field = Field { entrants, max_rounds: self.max_rounds };
        let setup = field.setup(rules, self.seed, |_| runner.report(0))?;
        let solved = remembered(|| {
            monitored(|_| runner.report(0), |monitor| field.solve(rules, f64::INFINITY, monitor))
        })?;
        let plan_for = |games| Plan {
            groups: self.original.groups_with_edges().collect(),
            edge_games: EdgeGames::of(games, entrants.len()),
            follows_games: true,
        };
        let (mut games, settles) = match games {
            Games::Exactly(games) => (games, [false; 2]),
            Games::AtFirst { games, turns_each, settles } => {
                let mut pilot = Tally::default();
                runner.extend(&mut pilot, &setup, PILOT_GAMES, &plan_for(games))?;
                let affordable = games * turns_each * pilot.games / pilot.work.max(1);
                (games.min(affordable.next_multiple_of(500).max(500)), settles)
            }
        };
        let looks = if settles == [false; 2] { 1 } else { MAX_LOOKS };
        let max_turns = if rules.deeds.is_empty() { 10 * MAX_TURNS } else { MAX_TURNS };
        let (plan, mut tally) = (plan_for(games), Tally::default());
        let without_groups = Plan { groups: Vec::new(), ..plan.clone() };
        let blank = self.blank(rules, entrants)?;
        let mut next = &plan;
        loop {
            runner.expect(games - tally.games);
            runner.extend(&mut tally, &setup, games, next)?;
            let blank = Assessment { interrupted: tally.games < games, ..blank.clone() };
            let verdict = blank.with_figures(rules, &plan, &tally, solved.as_ref(), looks);
            // Doubling the games takes as many turns again.
            let open_seats = settles[0]
                && verdict.has_winners()
                && verdict.seats_verdict == SeatsVerdict::Unsettled
                && tally.work + tally.ordinary_work <= max_turns;
            let open_groups = settles[1]
                && verdict.groups_verdict == Some(GroupsVerdict::Unsettled)
                && 2 * tally.work <= max_turns;
            if verdict.interrupted || 2 * games > MAX_GAMES || !(open_seats || open_groups) {
                let mut verdict = verdict.with_findings();
                verdict
                    .findings
                    .extend(without_edges(self.original, self.original.groups_with_deeds()));
                return Ok(verdict);
            }
            next = if open_groups { &plan } else { &without_groups };
            games *= 2;
        }
    }

    fn blank(&self, rules: &Rules, entrants: &[Entrant]) -> Result<Assessment> {
        let usual_seconds = if rules.deeds.is_empty() { 10.0 } else { 30.0 };
        Ok(Assessment {
            name: self.original.name().to_owned(),
            seconds_per_turn: self.seconds_per_turn.unwrap_or(usual_seconds),
            players: entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            max_rounds: self.max_rounds,
            seed: self.seed,
            assumptions: Engine::Play.assumptions(rules)?,
            ..Assessment::default()
        })
    }
}
