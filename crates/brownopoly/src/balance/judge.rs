//! Plays the games of one verdict: as many as it takes to be sure, within a budget.

use super::assessment::Assessment;
use super::runner::{Field, Runner};
use super::settling::{GroupsVerdict, SeatsVerdict};
use super::tally::{Plan, Tally};
use crate::engines::Engine;
use crate::error::Result;
use crate::limits;
use crate::rules::Rules;

/// The games that show how long they take.
const PILOT_GAMES: u64 = 128;
/// An unsettled verdict doubles its games up to so many, which takes at most so many looks.
const MAX_GAMES: u64 = 200_000;
const MAX_LOOKS: u32 = 9;
/// A verdict stops before it has played so many turns. Without deeds a turn is ten times as quick,
/// and under scripts ten times as slow.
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
    pub(super) field: Field<'a>,
    pub(super) seconds_per_turn: Option<f64>,
}

impl Judge<'_> {
    /// Raises the limit on rounds if it cuts short many games that a higher one would let end.
    pub(super) fn allow_for_long_games(&mut self, runner: &mut Runner<'_>) -> Result<()> {
        let (rules, field) = (self.original, self.field);
        let plan = Plan::new(Vec::new(), GAMES_FOR_THE_LIMIT, field.entrants.len());
        let mut unfinished = |max_rounds| -> Result<u64> {
            let field = Field { max_rounds, ..field };
            let setup = runner.workers.monitored(|monitor| field.setup(rules, monitor))?;
            let mut tally = Tally::default();
            runner.extend(&mut tally, &setup, GAMES_FOR_THE_LIMIT, &plan)?;
            Ok(tally.games - tally.rounds.total())
        };
        let (usual, mut cut) = (field.max_rounds, unfinished(field.max_rounds)?);
        let factors: &[u32] = if rules.deeds.is_empty() { &[10, 100] } else { &[10] };
        for higher in factors.iter().map(|factor| (usual * factor).min(limits::ROUNDS)) {
            if 4 * cut <= GAMES_FOR_THE_LIMIT {
                break;
            }
            let left = unfinished(higher)?;
            if 2 * left < cut {
                (self.field.max_rounds, cut) = (higher, left);
            }
        }
        Ok(())
    }

    pub(super) fn verdict(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        games: Games,
    ) -> Result<Assessment> {
        let field = self.field;
        let setup = runner.workers.monitored(|monitor| field.setup(rules, monitor))?;
        let solved = runner.workers.once(|monitor| field.solve(rules, f64::INFINITY, monitor))?;
        let plan_for = |games| {
            let groups = self.original.groups_with_edges().collect();
            let characters = rules
                .scripts
                .as_ref()
                .map(|it| it.characters.len())
                .filter(|&it| it > 1)
                .unwrap_or(0);
            Plan {
                follows_games: true,
                characters,
                ..Plan::new(groups, games, field.entrants.len())
            }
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
        let max_turns = match (rules.scripts.is_some(), rules.deeds.is_empty()) {
            (true, _) => MAX_TURNS / 10,
            (false, true) => 10 * MAX_TURNS,
            (false, false) => MAX_TURNS,
        };
        let (plan, mut tally) = (plan_for(games), Tally::default());
        let without_groups = Plan { groups: Vec::new(), characters: 0, ..plan.clone() };
        let blank = self.blank(rules)?;
        let mut next = &plan;
        loop {
            runner.workers.expect(games - tally.games);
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
                return Ok(verdict.with_findings(self.original));
            }
            next = if open_groups { &plan } else { &without_groups };
            games *= 2;
        }
    }

    fn blank(&self, rules: &Rules) -> Result<Assessment> {
        let usual_seconds = if rules.deeds.is_empty() { 10.0 } else { 30.0 };
        Ok(Assessment {
            name: self.original.name().to_owned(),
            seconds_per_turn: self.seconds_per_turn.unwrap_or(usual_seconds),
            players: self.field.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            max_rounds: self.field.max_rounds,
            seed: self.field.seed,
            assumptions: Engine::Play.assumptions(rules)?,
            ..Assessment::default()
        })
    }
}
