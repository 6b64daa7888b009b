//! Plays the games of one verdict: as many as it takes to be sure, within a budget.

use super::assessment::Assessment;
use super::drama;
use super::outline::Outline;
use super::runner::{Field, Runner};
use super::settling::{GroupsVerdict, SeatsVerdict};
use super::tally::{Plan, Tally};
use super::timetable::Timetable;
use crate::engines::Engine;
use crate::error::{ErrorKind, Result};
use crate::game::has_small_solution;
use crate::limits;
use crate::rules::Rules;
use crate::strategy::Entrant;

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
/// A style gets at most so many games, and at most this part of those of the mixture. Its groups
/// get a part of that again.
const STYLE_GAMES: u64 = 8000;
const STYLE_PART: u64 = 2;
const STYLE_EDGE_PART: u64 = 4;
/// Best play counts as a further style in a game of up to so many positions.
const SOLVED_POSITIONS: u64 = limits::QUICKLY_SOLVED_POSITIONS / 10;
/// The drama is measured in games of up to so many times the usual length.
const DRAMA_LENGTHS: u64 = 8;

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

/// Which of a table's games are played again with each group and character.
#[derive(Clone, Copy, PartialEq)]
enum Edges {
    None,
    Few,
    Usual,
}

/// What all verdicts of one run share.
#[derive(Clone)]
pub(super) struct Judge<'a> {
    /// The designer's own rules, so that the verdicts before and after a change have the same rows.
    pub(super) original: &'a Rules,
    /// One for each number of players, from the fewest.
    pub(super) fields: Vec<Field>,
    /// The one whose figures lead the verdict.
    pub(super) main: usize,
    pub(super) timetable: Timetable,
    /// Whether the groups are measured at the other tables too.
    pub(super) has_all_edges: bool,
}

impl Judge<'_> {
    /// Raises the limit on rounds if it cuts short many games that a higher one would let end.
    pub(super) fn allow_for_long_games(&mut self, runner: &mut Runner<'_>) -> Result<()> {
        let (rules, field) = (self.original, self.fields[self.main].clone());
        let plan = Plan::new(Vec::new(), GAMES_FOR_THE_LIMIT, field.seats());
        let mut unfinished = |max_rounds| -> Result<u64> {
            let field = Field { max_rounds, ..field.clone() };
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
                self.fields.iter_mut().for_each(|it| it.max_rounds = higher);
                cut = left;
            }
        }
        Ok(())
    }

    /// The whole verdict. After a stop it lacks the parts that were yet to come.
    pub(super) fn verdict(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        games: Games,
    ) -> Result<Assessment> {
        let mut verdict = self.of_tables(runner, rules, games)?;
        match self.add_styles_and_drama(runner, rules, &mut verdict) {
            Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
            _ => verdict.interrupted |= runner.workers.is_stopped,
        }
        Ok(verdict.with_findings(self.original))
    }

    /// The figures for each number of players, without styles, drama or findings.
    pub(super) fn of_tables(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        games: Games,
    ) -> Result<Assessment> {
        let mut verdict =
            self.at_table(runner, rules, &self.fields[self.main], games, Edges::Usual)?;
        for (at, field) in self.fields.iter().enumerate() {
            let edges = if self.has_all_edges { Edges::Usual } else { Edges::None };
            let other = (at != self.main && !runner.workers.is_stopped)
                .then(|| self.at_table(runner, rules, field, games, edges));
            match other {
                _ if at == self.main => verdict.tables.push(verdict.outline()),
                Some(other) if !runner.workers.is_stopped => verdict.tables.push(other?.outline()),
                _ => verdict.interrupted = true,
            }
        }
        Ok(verdict)
    }

    fn add_styles_and_drama(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        verdict: &mut Assessment,
    ) -> Result<()> {
        let field = &self.fields[self.main];
        let games = Games::Exactly(verdict.games.div_ceil(STYLE_PART).min(STYLE_GAMES));
        let mut styles = field.of_each_style()?;
        // Under scripts, `champion` solves a small game by itself.
        let is_solvable = || {
            rules.scripts.is_none()
                && has_small_solution(&rules.seating(field.seats()), SOLVED_POSITIONS)
        };
        if !styles.is_empty() && is_solvable() {
            styles.push(field.filled_with(&Entrant::load("perfect")?));
        }
        for style in styles {
            if runner.workers.is_stopped {
                return Ok(());
            }
            // Where nobody decides anything, all styles play the very same games.
            let outline = match rules.has_decisions() {
                true => {
                    let alone = self.at_table(runner, rules, &style, games, Edges::Few)?;
                    let outline = alone.outline();
                    // The others take any option at times, which does not show that it is of use.
                    if outline.name == "champion" && !alone.interrupted {
                        verdict.never_matter = alone.never_matter;
                    }
                    outline
                }
                false => Outline { name: style.entrants[0].name().to_owned(), ..verdict.outline() },
            };
            verdict.styles.extend((!runner.workers.is_stopped).then_some(outline));
        }
        if verdict.has_winners() && !runner.workers.is_stopped {
            let enough =
                verdict.median_rounds.map_or(u64::MAX, |median| (DRAMA_LENGTHS * median).max(100));
            let field =
                Field { max_rounds: enough.min(field.max_rounds.into()) as u32, ..field.clone() };
            verdict.drama = runner
                .workers
                .once(|monitor| drama::measure(rules, &field, verdict.games, monitor))?;
        }
        Ok(())
    }

    fn at_table(
        &self,
        runner: &mut Runner<'_>,
        rules: &Rules,
        field: &Field,
        games: Games,
        edges: Edges,
    ) -> Result<Assessment> {
        let setup = runner.workers.monitored(|monitor| field.setup(rules, monitor))?;
        let solved = runner.workers.once(|monitor| field.solve(rules, f64::INFINITY, monitor))?;
        let plan_for = |games| {
            let groups =
                self.original.groups_with_edges().filter(|_| edges != Edges::None).collect();
            let characters = rules
                .scripts
                .as_ref()
                .map(|it| it.characters.len())
                .filter(|&it| it > 1 && edges != Edges::None);
            let mut plan = Plan {
                follows_games: true,
                timetable: Some(self.timetable),
                characters: characters.unwrap_or(0),
                ..Plan::new(groups, games, field.seats())
            };
            if edges == Edges::Few {
                plan.edge_games = plan.edge_games.one_in(STYLE_EDGE_PART);
            }
            plan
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
        // Further tables add half as much each.
        let max_turns = max_turns * (self.fields.len() as u64 + 1) / 2 / self.fields.len() as u64;
        let (plan, mut tally) = (plan_for(games), Tally::default());
        let without_groups = Plan { groups: Vec::new(), characters: 0, ..plan.clone() };
        let blank = self.blank(rules, field)?;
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
                return Ok(verdict);
            }
            next = if open_groups { &plan } else { &without_groups };
            games *= 2;
        }
    }

    fn blank(&self, rules: &Rules, field: &Field) -> Result<Assessment> {
        Ok(Assessment {
            name: self.original.name().to_owned(),
            seconds: self.timetable.listed(),
            players: field.entrants.iter().map(|entrant| entrant.name().to_owned()).collect(),
            max_rounds: field.max_rounds,
            seed: field.seed,
            assumptions: Engine::Play.assumptions(rules)?,
            ..Assessment::default()
        })
    }
}
