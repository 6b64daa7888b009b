//! A search from its first look at the original to the verdict on its result.

use super::aim::{Aim, mean_miss};
use super::assessment::Assessment;
use super::balanced::{Balanced, SecondOpinion};
use super::changes::{RuleChange, assignments};
use super::design::Design;
use super::judge::{Games, Judge};
use super::outline::Outline;
use super::reach::OutOfReach;
use super::rounding::Coin;
use super::runner::{Field, Runner};
use super::search::Search;
use super::targets::{Length, Targets};
use crate::error::{ErrorKind, Result};
use crate::parallel::{self, Workers};
use crate::progress::carry_on;
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::Entrant;

/// The ordinary games of each measurement that decides whether targets are met, and the most turns
/// for each, with those for the edges.
const TARGET_GAMES: u64 = 24_000;
const TURNS_PER_GAME: u64 = 1000;
/// The games of a first look, and those that confirm the best design of a search that was stopped.
const HASTY_GAMES: u64 = 500;
/// A search need not play out games that are so many times as long as they should be.
pub(super) const SEARCHED_LENGTHS: f64 = 6.0;
/// Amounts lengthen or shorten the games of all tables alike. So if the largest takes more than so
/// many times as long as the smallest, only a limit on turns can give both the same length.
const ALIKE: f64 = 1.15;
/// A miss has to fall by this much to be worth a change.
const CLEAR_GAIN: f64 = 0.01;

pub(super) struct Work<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) design: Design<'a>,
    pub(super) targets: Targets,
    pub(super) games: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) coin: Coin,
}

impl Work<'_> {
    pub(super) fn run(mut self, runner: &mut Runner<'_>) -> Result<Balanced> {
        let (original, targets) = (self.judge.original, self.targets);
        if let Some(OutOfReach { why, nearest }) = self.first_look(runner)? {
            let before = self.judge.verdict(runner, original, self.hasty())?;
            let rules = self.design.rules_at(&nearest).ok_or_else(Design::no_game)?;
            let nearest =
                self.judge.of_tables(runner, &rules, self.hasty())?.with_findings(original);
            let nearest = self.is_nearer(&nearest, &before).then_some(nearest);
            return Ok(self.concluded(
                runner,
                Balanced { nearest, ..self.unchanged(before) },
                Some(why),
            ));
        }
        let mut balanced =
            self.unchanged(self.judge.verdict(runner, original, self.target_games(true))?);
        self.design.choose_groups(targets, &balanced.before.tables);
        let mut changes = Vec::new();
        if !runner.workers.is_stopped && !targets.are_met_at(&balanced.before.tables) {
            self.design.check_something_varies()?;
            changes = self.changes(runner, &balanced.before)?;
        }
        if !changes.is_empty() {
            runner.workers.begin("games to confirm");
            let rules = original.changed(&assignments(&changes))?;
            let after = self.confirmation(runner, &rules)?;
            let is_nearer = self.is_nearer(&after, &balanced.before);
            if targets.are_served_by(&after.tables, &balanced.before.tables)
                || (runner.workers.is_stopped && is_nearer)
            {
                balanced = Balanced { changes, after, rules, ..balanced };
            } else {
                balanced.nearest = is_nearer.then_some(after);
            }
        }
        balanced.second_opinion = self.second_opinion(runner, &balanced)?;
        Ok(self.concluded(runner, balanced, None))
    }

    fn unchanged(&self, before: Assessment) -> Balanced {
        let original = self.judge.original;
        Balanced {
            name: original.name().to_owned(),
            met: false,
            targets: Vec::new(),
            changes: Vec::new(),
            seed: before.seed,
            after: before.clone(),
            before,
            nearest: None,
            second_opinion: None,
            notes: Vec::new(),
            file: String::new(),
            games_played: 0,
            interrupted: false,
            original: original.clone(),
            rules: original.clone(),
        }
    }

    fn concluded(
        &self,
        runner: &Runner<'_>,
        mut balanced: Balanced,
        out_of_reach: Option<String>,
    ) -> Balanced {
        balanced.targets = self.targets.judge(&balanced.after.tables);
        // A verdict that was stopped may lack some tables.
        balanced.met = balanced.targets.iter().all(|it| it.met)
            && balanced.after.tables.len() == self.judge.fields.len();
        (balanced.games_played, balanced.interrupted) = (runner.played, runner.workers.is_stopped);
        balanced.notes = balanced.notes_for_designer(self.targets, self.coin, out_of_reach);
        balanced.with_file(None)
    }

    fn hasty(&self) -> Games {
        Games::Exactly(HASTY_GAMES.min(self.games.unwrap_or(HASTY_GAMES)))
    }

    /// The games of a verdict in a search, which may play on until it is sure of the targets.
    fn target_games(&self, plays_on: bool) -> Games {
        let settles = [self.targets.fair_seats, self.targets.even_groups].map(|it| it && plays_on);
        let usual = Games::AtFirst { games: TARGET_GAMES, turns_each: TURNS_PER_GAME, settles };
        self.games.map_or(usual, Games::Exactly)
    }

    fn aims(&self, before: &Assessment) -> Vec<Aim> {
        before
            .tables
            .iter()
            .map(|table| Aim::new(self.targets, self.judge.timetable, table, before.max_rounds))
            .collect()
    }

    fn is_nearer(&self, one: &Assessment, before: &Assessment) -> bool {
        let aims = self.aims(before);
        let miss = |tables: &[Outline]| {
            mean_miss(
                &aims,
                &Vec::from_iter(
                    aims.iter().zip(tables).map(|(aim, it)| aim.figures_of_verdict(it)),
                ),
            )
        };
        miss(&one.tables) < miss(&before.tables) - CLEAR_GAIN
    }

    fn search(&self, before: &Assessment) -> Search<'_> {
        let aims = self.aims(before);
        let field = |((field, aim), table): ((&Field, &Aim), &Outline)| {
            // A game without a median has to be played out.
            let usual =
                aim.rounds(table.players).or(table.median_rounds.map(|rounds| rounds as f64));
            let enough = usual.map_or(u32::MAX, |rounds| (SEARCHED_LENGTHS * rounds) as u32);
            // Dice of its own, so that those of the verdicts are fresh.
            let seed = Random::stream(field.seed, 0).bits();
            Field { max_rounds: field.max_rounds.min(enough.max(100)), seed, ..field.clone() }
        };
        let fields = self.judge.fields.iter().zip(&aims).zip(&before.tables).map(field).collect();
        Search { design: &self.design, fields, aims, games: self.games.unwrap_or(TARGET_GAMES) }
    }

    /// A target that a few games show to be out of reach, if there is one.
    fn first_look(&mut self, runner: &mut Runner<'_>) -> Result<Option<OutOfReach>> {
        let glance = self.judge.of_tables(runner, self.judge.original, self.hasty())?;
        if runner.workers.is_stopped || self.design.variables.is_empty() {
            return Ok(None);
        }
        self.design.choose_groups(self.targets, &glance.tables);
        if let (Some(Length::Minutes(wanted)), [fewest, .., most]) =
            (self.targets.length, &glance.tables[..])
            && fewest
                .minutes
                .is_some_and(|least| most.minutes.is_none_or(|most| most > ALIKE * least))
        {
            self.design.allow_a_limit(60.0 * wanted / glance.seconds_per_turn);
        }
        match self.search(&glance).out_of_reach(runner, self.targets.length) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(None),
            found => found,
        }
    }

    /// After a stop they are the best so far.
    fn changes(&self, runner: &mut Runner<'_>, before: &Assessment) -> Result<Vec<RuleChange>> {
        let (search, mut best) = (self.search(before), self.design.origin());
        let pruned = search.run(runner, &mut best).and_then(|needs| {
            runner.workers.begin("games without each change");
            search.prune(runner, &mut best, &needs, self.targets.length)
        });
        match pruned {
            Err(error) if error.kind() == ErrorKind::Cancelled => Ok(self.design.changes(&best)),
            pruned => pruned,
        }
    }

    /// A verdict, which after a stop is a quick one that cannot be stopped.
    fn confirmation(&self, runner: &mut Runner<'_>, rules: &Rules) -> Result<Assessment> {
        if !runner.workers.is_stopped {
            match self.judge.verdict(runner, rules, self.target_games(true)) {
                Ok(verdict) if !verdict.interrupted => return Ok(verdict),
                Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                _ => {}
            }
        }
        let mut watch = carry_on;
        let mut runner =
            Runner::new(Workers::new(parallel::thread_count(self.threads)?, None, &mut watch));
        let verdict = self.judge.of_tables(&mut runner, rules, self.hasty())?;
        Ok(Assessment { interrupted: true, ..verdict }.with_findings(self.judge.original))
    }

    /// With traders, or with champions if the search had only traders.
    fn second_opinion(
        &self,
        runner: &mut Runner<'_>,
        first: &Balanced,
    ) -> Result<Option<SecondOpinion>> {
        let original = self.judge.original;
        if runner.workers.is_stopped || !original.has_decisions() {
            return Ok(None);
        }
        let has_only_traders = first.after.players.iter().all(|name| name == "trader");
        let bot = Entrant::load(if has_only_traders { "champion" } else { "trader" })?;
        let judge = Judge {
            fields: vec![self.judge.fields[self.judge.main].filled_with(&bot)],
            main: 0,
            ..self.judge.clone()
        };
        let mut verdict = |unit, rules| {
            runner.workers.begin(unit);
            Ok(judge.of_tables(runner, rules, self.target_games(false))?.with_findings(original))
        };
        let both = verdict("games of the original, with other bots", original).and_then(
            |before: Assessment| {
                let after = if first.changes.is_empty() {
                    before.clone()
                } else {
                    verdict("games to confirm, with other bots", &first.rules)?
                };
                Ok(SecondOpinion { targets: self.targets.judge(&after.tables), before, after })
            },
        );
        if runner.workers.is_stopped { Ok(None) } else { both.map(Some) }
    }
}
