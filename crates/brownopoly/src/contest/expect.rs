//! Compares a solution's output with the referee's, and names the misreading behind a difference.

use std::io::Read;

use serde::Serialize;

use super::misreadings;
use super::solution::{Game, Misreading, Solution};
use crate::diagnose::{Finding, Verdict};
use crate::encoding::read_any_text;
use crate::error::{Error, Result};
use crate::limits;
use crate::replay::{Referee, RefereedGame};
use crate::rules::Rules;
use crate::text::{grouped, quoted};

/// A partial explanation is sought in the first games of a log, up to so many rolls.
const SAMPLED_ROLLS: usize = 40_000;
/// A partial explanation has to give so many of the wrong amounts, since a few may fit by chance.
const MIN_EXPLAINED: usize = 8;

/// How a solution's output compares with the referee's.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OutputCheck {
    /// Whether the two outputs are the same, but for line ends and spaces at the end of a line.
    pub matches: bool,
    /// How far the `mistakes` account for any difference.
    pub verdict: Verdict,
    /// The games in the log.
    pub games: u64,
    /// The games in which some player's cash differs or is missing.
    pub differing_games: u64,
    /// The differing game with the fewest rolls.
    pub shortest: Option<DifferingGame>,
    /// The first difference that is not one of cash, in words.
    pub layout: Option<String>,
    /// The misreadings that reproduce the solution's output in every game, or else in most.
    pub mistakes: Vec<Finding>,
    #[serde(skip)]
    pub(crate) currency: String,
}

/// A game on which a solution and the referee differ.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DifferingGame {
    /// The game's number in the log, from 1.
    pub game: u64,
    /// Each player's cash by the rules.
    pub cash: Vec<i128>,
    /// The solution's figures, as far as it gave any.
    pub theirs: Vec<i128>,
    /// Each roll in words.
    pub trace: Vec<String>,
}

impl Referee<'_> {
    /// Plays a log, and compares the result with a solution's output. Each comes with its name.
    pub fn check(
        self,
        (log_name, log): (&str, impl Read),
        (name, output): (&str, impl Read),
    ) -> Result<OutputCheck> {
        super::refuse_scripts(self.rules)?;
        let output = read_any_text(name, output)?;
        let amounts: Vec<i128> =
            output.lines().filter_map(|line| amount(line, self.rules.currency())).collect();
        let rules = self.rules;
        let mut theirs = amounts.chunks(self.rules.players());
        let mut reader = self.read(log_name, log)?;
        let mut games = Vec::new();
        let mut room = limits::HELD_DICE;
        while let Some(next) = reader.next_with_faces(room) {
            let (game, rolls) = next?;
            let Some(left) = room.checked_sub(rolls.size() + 4 * rules.players() as u64 + 16)
            else {
                let most = grouped(limits::HELD_DICE);
                let message =
                    format!("{log_name} is too long to compare: the limit is about {most} dice");
                return Err(Error::too_large(message));
            };
            room = left;
            let cash = game.players.iter().map(|player| player.cash).collect();
            games.push(Game {
                number: game.game,
                rolls,
                cash,
                theirs: theirs.next().unwrap_or_default(),
            });
        }
        let layout = layout_difference(&output, &games, rules.currency());
        games.sort_by_key(|game| (game.cash == game.theirs, game.rolls.count));
        let differing = games.partition_point(|game| game.cash != game.theirs);
        let shortest = games[..differing].first().map(|game| self.told(game)).transpose()?;
        let is_whole = amounts.len() == games.len() * rules.players();
        let matches = differing == 0 && layout.is_none();
        let (verdict, mistakes) = match differing {
            _ if matches => (Verdict::Consistent, Vec::new()),
            1.. if is_whole => explain(rules, self.seed, &games),
            _ => (Verdict::Unexplained, Vec::new()),
        };
        Ok(OutputCheck {
            matches,
            verdict,
            games: games.len() as u64,
            differing_games: differing as u64,
            currency: rules.currency().to_owned(),
            shortest,
            layout,
            mistakes,
        })
    }

    fn told(self, game: &Game<'_>) -> Result<DifferingGame> {
        let mut refereed = RefereedGame::new(self.rules, self.seed, game.number);
        let mut trace = Vec::new();
        for faces in game.rolls.iter().take(10_000) {
            refereed.roll_traced(faces, &mut |sentence| trace.push(sentence.to_owned()))?;
        }
        Ok(DifferingGame {
            game: game.number,
            cash: game.cash.clone(),
            theirs: game.theirs.to_vec(),
            trace,
        })
    }
}

/// The cash in a line such as "Player 1: $1458", however it is spaced or signed.
fn amount(line: &str, sign: &str) -> Option<i128> {
    let figure = match line.rsplit_once(':') {
        Some((player, figure)) if player.to_lowercase().contains("player") => {
            figure.split(", ").next()?
        }
        _ if line.contains(sign) => &line[line.find(sign)?..],
        _ => line,
    };
    figure.replace(sign.trim(), "").replace(['$', ',', ' ', '\t', '\u{a0}'], "").parse().ok()
}

/// The first line that differs from the contest's output in more than its amount.
fn layout_difference(output: &str, games: &[Game<'_>], sign: &str) -> Option<String> {
    let expected = games.iter().flat_map(|game| {
        let line = move |(seat, cash): (usize, &i128)| {
            format!("Player {}: {sign}{}", seat + 1, game.theirs.get(seat).unwrap_or(cash))
        };
        let gap = (game.number > 1).then(String::new);
        gap.into_iter().chain(game.cash.iter().enumerate().map(line))
    });
    let mut found = output.trim_end().lines().map(str::trim_end);
    let shown = |line: Option<&str>| match line {
        None => "the end".to_owned(),
        Some("") => "a blank line".to_owned(),
        Some(text) => quoted(text),
    };
    for (line, expected) in (1u64..).zip(expected.map(Some).chain([None])) {
        let found = found.next();
        // A race's lines go on after the cash.
        let cash_part = found.map(|line| line.split(", on square").next().unwrap_or(line));
        if expected.as_deref() != cash_part {
            let [found, expected] = [found, expected.as_deref()].map(shown);
            return Some(format!("Line {line} has {found} where the contest has {expected}."));
        }
    }
    None
}

fn finding(misreading: &Misreading) -> Finding {
    Finding::new(misreading.id, misreading.text.clone())
}

/// The first misreading, or pair of them, that gives the solution's cash in every game, or else
/// those that give most of it.
fn explain(rules: &Rules, seed: u64, games: &[Game<'_>]) -> (Verdict, Vec<Finding>) {
    let mut in_order: Vec<&Game<'_>> = games.iter().collect();
    in_order.sort_by_key(|game| game.number);
    // The shortest games that differ rule most misreadings out soonest.
    let shortest_first: Vec<&Game<'_>> = games.iter().collect();
    let reproduces = |misreadings: &[&Misreading]| {
        Solution::new(rules, misreadings).is_some_and(|solution| {
            let games = if solution.has_memory() { &in_order } else { &shortest_first };
            solution.agreement(seed, games).all(|agrees| agrees)
        })
    };
    let all = misreadings::all(rules);
    let mut singles = all.iter().filter(|&one| reproduces(&[one])).map(finding);
    if let Some(mut first) = singles.next() {
        first.rivals = singles.filter(|other| other.text != first.text).take(3).collect();
        first.rivals.dedup_by(|a, b| a.text == b.text);
        return (Verdict::Explained, vec![first]);
    }
    let common: Vec<&Misreading> = all.iter().filter(|one| one.pairs).collect();
    let mut pairs = common
        .iter()
        .enumerate()
        .flat_map(|(at, &later)| common[..at].iter().map(move |&earlier| [earlier, later]));
    let pair = pairs.find(|pair| pair[0].id != pair[1].id && reproduces(pair));
    if let Some(pair) = pair {
        return (Verdict::Explained, pair.map(finding).to_vec());
    }
    let mut rolls = 0;
    in_order.retain(|game| {
        rolls += game.rolls.count;
        rolls <= SAMPLED_ROLLS
    });
    let found = dominant(rules, seed, &in_order, &all);
    (if found.is_empty() { Verdict::Unexplained } else { Verdict::PartlyExplained }, found)
}

/// The misreadings that each at least halve the games that are wrong, which none of another kind does as well.
fn dominant(rules: &Rules, seed: u64, games: &[&Game<'_>], all: &[Misreading]) -> Vec<Finding> {
    let mut wrong = games.iter().filter(|game| game.cash != game.theirs).count();
    let mut found: Vec<&Misreading> = Vec::new();
    loop {
        let left_by = |one| {
            let misreadings = [&found[..], &[one]].concat();
            let solution = Solution::new(rules, &misreadings)?;
            Some((solution.agreement(seed, games).filter(|agrees| !agrees).count(), one))
        };
        let new = all.iter().filter(|one| found.iter().all(|it| it.id != one.id));
        let mut tried: Vec<(usize, &Misreading)> = new.filter_map(left_by).collect();
        tried.sort_by_key(|&(left, _)| left);
        let Some(&(left, best)) = tried.first() else { break };
        let rival = tried.iter().find(|(_, other)| other.id != best.id).map_or(wrong, |it| it.0);
        if 2 * left > wrong || rival.min(wrong) < left + MIN_EXPLAINED {
            break;
        }
        found.push(best);
        wrong = left;
    }
    found.into_iter().map(finding).collect()
}
