//! How long it takes to reach a square or to finish a race, and who gets there first.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dashu_ratio::RBig;
use serde::Serialize;

use super::best_options::BestOptions;
use super::chain::{Chain, Scope};
use super::joint;
use super::linear::Scalar;
use super::passage::{Passage, Waiting};
use super::seat_wins::{self, Prospects, SEAT_ERROR};
use super::steps::Steps;
use crate::engines::Engine;
use crate::error::{Error, ErrorKind, Result};
use crate::ids::{DeckId, Seat, SquareId};
use crate::landing::Per;
use crate::progress::Monitor;
use crate::rules::{Concern, DeckOrder, Rules};
use crate::text::grouped;

/// Seats with different starts that are solved one by one.
const MAX_STARTS: usize = 16;

/// How long a token takes to rest on a square.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reach {
    /// The title of the rules.
    pub name: String,
    /// The square that the token starts from.
    pub from: usize,
    /// The goal.
    pub to: usize,
    /// The chance that the goal is ever reached.
    pub probability: f64,
    /// The mean rolls, which is `None` unless the goal is certain to be reached.
    pub mean_rolls: Option<f64>,
    /// The mean turns, counting the one in which the goal is reached. `None` likewise.
    pub mean_turns: Option<f64>,
    /// `probability` as `p/q`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability_fraction: Option<String>,
    /// `mean_rolls` as `p/q`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_rolls_fraction: Option<String>,
    /// `mean_turns` as `p/q`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_turns_fraction: Option<String>,
    /// Each seat's chance to get there first. Empty if that is too large to solve, as a note then says.
    /// Unlike the rolls and the turns, it allows for tokens that meet.
    pub seat_wins: Vec<f64>,
    /// The chance that no seat ever gets there, whenever `seat_wins` is given.
    pub nobody_wins: Option<f64>,
    /// Where the seats are solved or played together, the mean rolls of all players in a game that somebody wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_game_rolls: Option<f64>,
    /// The rolls that it takes, unless the goal cannot be reached.
    pub rolls: Option<Waiting>,
    /// The turns that it takes, unless the goal cannot be reached or a turn can go on for ever.
    pub turns: Option<Waiting>,
    /// The played games that the seats' chances come from, under rules that cannot be solved.
    pub games: Option<u64>,
    /// The played games that the figures of a lone token come from.
    pub lone_games: Option<u64>,
    /// What is left out of the answer, in sentences.
    pub notes: Vec<String>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    /// The start and the goal in words.
    #[serde(skip)]
    pub(crate) labels: [String; 2],
    /// Whether the seats' chances come from all tokens together, and not from a lone token's turns.
    #[serde(skip)]
    pub(crate) is_joint: bool,
    /// How the goal is reached, if that needs saying, such as "land on".
    #[serde(skip)]
    pub(crate) manner: Option<&'static str>,
    #[serde(skip)]
    pub(crate) best_options: BestOptions,
    /// The round after which the rules end the game.
    #[serde(skip)]
    pub(crate) last_round: Option<u32>,
}

impl Reach {
    /// With the best choices of a lone token. Tokens that meet are solved only if they have none.
    pub(crate) fn solve(
        rules: &Rules,
        goal: SquareId,
        fractions: bool,
        monitor: Monitor<'_>,
    ) -> Result<Self> {
        let scope = Scope::default().halting_at_finish(rules).halting_on(goal).with_all_options();
        let mut reach = Self::blank(rules, goal)?;
        let mut chain = Chain::new(rules, scope.for_all_seats(), monitor)?;
        reach.best_options = reach.add_lone_figures(&mut chain, fractions)?;
        let has_cycle = |deck: DeckId| rules.decks[deck].order == DeckOrder::Cycle;
        let shares_order = rules.players() > 1 && chain.outcomes.place_count > 1;
        // Players who took turns with copies of one fixed deck would play another game altogether.
        let needs_joint = (rules.traits.tokens_interact && rules.players() > 1)
            || (shares_order && rules.move_with.is_some_and(has_cycle));
        if (needs_joint || shares_order) && !rules.has(Concern::Choices) {
            match add_joint_race(&mut reach, &chain) {
                // Played games then stand in for it.
                Err(error) if error.kind() == ErrorKind::TooLarge => {}
                result => result?,
            }
        }
        if needs_joint || reach.is_joint {
            return Ok(reach);
        }
        reach.add_separate_wins(&chain).map(|()| reach)
    }

    /// The question, without any figures.
    pub(crate) fn blank(rules: &Rules, goal: SquareId) -> Result<Self> {
        let start = rules.starts.of(Seat::FIRST);
        if rules.goal.is_reached_on(start) {
            return Err(Error::input("a token on the last square has already finished the race"));
        }
        Ok(Reach {
            name: rules.name().to_owned(),
            from: start.index(),
            to: goal.index(),
            assumptions: Engine::Reach.assumptions(rules)?,
            labels: [start, goal].map(|square| rules.label(square)),
            last_round: rules.goal.rounds,
            ..Reach::default()
        })
    }

    /// Adds the first seat's time, from a chain with all options. It gives the best of those.
    pub(crate) fn add_lone_figures(
        &mut self,
        chain: &mut Chain<'_>,
        fractions: bool,
    ) -> Result<BestOptions> {
        let best_options = chain.keep_best_options(SquareId::new(self.to))?;
        if fractions {
            add_fractions(self, chain)?;
        }
        add_lone_token(self, chain).map(|()| best_options)
    }

    /// Adds each seat's chance, where no token affects another.
    pub(crate) fn add_separate_wins(&mut self, chain: &Chain<'_>) -> Result<()> {
        if let Some(wins) = separate_wins(self, chain)? {
            let nobody = 1.0 - f64::total(wins.iter().copied());
            self.nobody_wins = Some(if nobody < SEAT_ERROR { 0.0 } else { nobody });
            self.seat_wins = wins;
        } else {
            let note = "The turns go on too long to tell which seat gets there first.";
            self.notes.push(note.to_owned());
        }
        Ok(())
    }
}

/// The first seat's way to the goal, roll by roll or turn by turn, if it has one.
fn passage<'a, T: Scalar>(
    chain: &Chain<'a>,
    to: usize,
    per: Per,
) -> Result<Option<Passage<'a, T>>> {
    Ok(Passage::of_token(&Steps::of(chain, per)?, 0, SquareId::new(to), chain.monitor))
}

/// Adds the first seat's time.
fn add_lone_token(reach: &mut Reach, chain: &Chain<'_>) -> Result<()> {
    let passage = |per| passage::<f64>(chain, reach.to, per);
    let Some(by_roll) = passage(Per::Roll)? else { return Ok(()) };
    let (probability, rolls) = by_roll.waiting()?;
    reach.turns = if chain.states.iter().all(|state| Per::Turn.count(&state.token) == 1) {
        Some(rolls.clone())
    } else if chain.has_endless_turn()? {
        None
    } else {
        passage(Per::Turn)?.map(|passage| passage.waiting()).transpose()?.map(|(_, turns)| turns)
    };
    if by_roll.is_certain() {
        reach.mean_rolls = Some(rolls.mean);
        reach.mean_turns = reach.turns.as_ref().map(|turns| turns.mean);
    }
    if rolls.tail.is_none() && rolls.left_over >= SEAT_ERROR {
        let steps = grouped(rolls.distribution.len() as u64 - 1);
        reach.notes.push(format!("The chance of each single roll is followed only for {steps} rolls, because more would take long. The average and the deviation are exact all the same."));
    }
    reach.probability = probability;
    reach.rolls = Some(rolls);
    Ok(())
}

/// Each seat's chance where no token affects another, unless the turns are too many to follow.
fn separate_wins(reach: &Reach, chain: &Chain<'_>) -> Result<Option<Vec<f64>>> {
    let players = chain.rules.players();
    let starts = BTreeSet::from_iter(&chain.starts);
    let goal = SquareId::new(reach.to);
    // Whoever finishes a race ends it for all.
    let finish = chain.rules.goal.square.filter(|&last| last != goal && players > 1);
    if starts.len() == 1 && finish.is_none() {
        return Ok(match (&reach.rolls, &reach.turns) {
            (None, _) => Some(vec![0.0; players]),
            (_, None) => None,
            (_, Some(turns)) => seat_wins::of_equals(turns, 1.0 - reach.probability, players),
        });
    }
    Ok(prospects_by_seat(chain, goal, finish)?.map(|seats| seat_wins::of_unequals(&seats)))
}

/// Each lone token's turns to the goal and to a `finish` that ends the game, unless they are too many.
pub(super) fn prospects_by_seat(
    chain: &Chain<'_>,
    goal: SquareId,
    finish: Option<SquareId>,
) -> Result<Option<Vec<Rc<Prospects>>>> {
    if BTreeSet::from_iter(&chain.starts).len() > MAX_STARTS || chain.has_endless_turn()? {
        return Ok(None);
    }
    let steps = Steps::<f64>::of(chain, Per::Turn)?;
    let mut by_start = BTreeMap::new();
    for (seat, start) in chain.starts.iter().enumerate() {
        if by_start.contains_key(start) {
            continue;
        }
        let mut prospects = Prospects::default();
        for (square, chances) in
            [(Some(goal), &mut prospects.arrives), (finish, &mut prospects.ends_the_game)]
        {
            let passage = square.and_then(|it| Passage::of_token(&steps, seat, it, chain.monitor));
            if let Some((_, turns)) = passage.map(|passage| passage.waiting()).transpose()? {
                if turns.left_over >= SEAT_ERROR {
                    return Ok(None);
                }
                *chances = turns.distribution;
            }
        }
        by_start.insert(start, Rc::new(prospects));
    }
    Ok(Some(chain.starts.iter().map(|start| by_start[start].clone()).collect()))
}

/// Adds how the race of all tokens together ends.
fn add_joint_race(reach: &mut Reach, chain: &Chain<'_>) -> Result<()> {
    let race = joint::solve(chain, SquareId::new(reach.to), None)?;
    reach.seat_wins = race.seat_wins;
    reach.nobody_wins = Some(race.nobody_wins);
    reach.mean_game_rolls = race.mean_rolls;
    reach.is_joint = true;
    reach.assumptions = Engine::ReachTogether.assumptions(chain.rules)?;
    Ok(())
}

fn add_fractions(reach: &mut Reach, chain: &Chain<'_>) -> Result<()> {
    let solved =
        |per| passage::<RBig>(chain, reach.to, per)?.map(|it| it.chance_and_steps()).transpose();
    let (chance, rolls) = solved(Per::Roll)?.unwrap_or_default();
    reach.probability_fraction = chance.shown().1;
    if chance.is_one() {
        reach.mean_rolls_fraction = rolls.shown().1;
        reach.mean_turns_fraction = solved(Per::Turn)?.and_then(|(_, turns)| turns.shown().1);
    }
    Ok(())
}
