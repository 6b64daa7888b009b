//! Landing odds, in the long run or after some rolls.

use std::ops::ControlFlow;

use dashu_ratio::RBig;
use derive_setters::Setters;
use serde::Serialize;

use super::carried::{self, Afterwards};
use super::change::{Against, Change};
use super::differs;
use crate::engines::{Engine, about_a_lone_token};
use crate::error::{Error, ErrorKind, Hint, Result};
use crate::exact::{Chain, LongRun, Scalar, Scope, State, Steps};
use crate::game::{self, GameEvent};
use crate::ids::Seat;
use crate::landing::{self, Per};
use crate::limits;
use crate::progress::{Monitor, Progress, carry_on, monitored};
use crate::rules::{Concern, Moment, Needs, Rules, ScriptStep};
use crate::simulate::Tally;
use crate::statistics::NORMAL_95;
use crate::token_games::{TokenGames, counted_token, needs_games};
use crate::turn::Token;

/// The rolls or turns after which the order of the cards has long been forgotten.
const EARLY_STEPS: u64 = 200;

/// Asks for the odds of resting on each square. They are exact unless [`Odds::games`] is set.
///
/// ```
/// use brownopoly::{OddsQuery, Rules};
///
/// let rules = Rules::preset("euler84")?;
/// let odds = OddsQuery::new(&rules).solve()?;
/// assert!((odds.squares[10].probability - 0.062422364669).abs() < 1e-12);
///
/// let next = OddsQuery::new(&rules).from(11).after(1).fractions(true).solve()?;
/// assert_eq!(next.squares[18].fraction.as_deref(), Some("1/6"));
/// # Ok::<(), brownopoly::Error>(())
/// ```
#[derive(Clone, Debug, Setters)]
#[setters(strip_option)]
#[must_use]
pub struct OddsQuery<'a> {
    #[setters(skip)]
    rules: &'a Rules,
    /// Also asks the same of other rules, and gives the differences.
    against: Option<&'a Rules>,
    /// Whether to count rolls or turns.
    per: Per,
    /// How many squares [`Odds::modal`] joins, in place of 3, and how many a table shows.
    top: Option<usize>,
    /// The square on which the token starts, free and at the start of a turn.
    from: Option<usize>,
    /// Asks where the token is after so many rolls, or turns, in place of the long run.
    after: Option<u64>,
    /// Whether to solve in exact fractions.
    fractions: bool,
}

/// The odds of resting on each square.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Odds {
    /// The title of the rules.
    pub name: String,
    /// What was counted.
    pub per: Per,
    /// The square that the token starts from.
    pub from: usize,
    /// The rolls, or turns, after which the token is looked at. `None` is the long run.
    pub after: Option<u64>,
    /// The indices of the likeliest squares, joined. Each is padded to two digits, or to the width of
    /// the last index. Of odds within 1e-12 of each other, the lower index comes first.
    pub modal: String,
    /// The prisoners' part of the jail square's probability.
    pub in_jail: f64,
    /// `in_jail` as `p/q`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_jail_fraction: Option<String>,
    /// The mean length of a turn in the long run, unless a turn can go on for ever.
    pub rolls_per_turn: Option<f64>,
    /// Every square, in board order.
    pub squares: Vec<SquareOdds>,
    /// The total of each group, in the order of their first squares.
    pub groups: Vec<GroupOdds>,
    /// How each square's probability differs from that under other rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// The played games that the figures come from, under rules that cannot be solved.
    pub games: Option<u64>,
    /// With `games`: how far any one probability may be from the truth, 19 times in 20.
    pub margin: Option<f64>,
    /// What the answer takes for granted, in phrases.
    pub assumptions: Vec<String>,
    #[serde(skip)]
    pub(crate) ranking: Vec<usize>,
    #[serde(skip)]
    pub(crate) top: Option<usize>,
}

/// One square's odds.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SquareOdds {
    /// The square's place on the board, from 0.
    pub index: usize,
    /// The square's name, which is empty if it has none.
    pub name: String,
    /// The share of all rolls, or turns, that end there.
    pub probability: f64,
    /// `probability` as `p/q`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<String>,
}

/// The total odds of a group's squares.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GroupOdds {
    /// The group's name.
    pub name: String,
    /// The share of all rolls, or turns, that end there.
    pub probability: f64,
    /// `probability` as `p/q`, if fractions were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<String>,
}

impl<'a> OddsQuery<'a> {
    /// The long-run odds per roll.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            against: None,
            per: Per::Roll,
            top: None,
            from: None,
            after: None,
            fractions: false,
        }
    }

    /// Solves the chain.
    pub fn solve(&self) -> Result<Odds> {
        self.solve_watched(carry_on)
    }

    /// Solves the chain, and calls `watch` every few milliseconds. When that breaks, the result is
    /// an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn solve_watched(&self, watch: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Odds> {
        monitored(watch, |monitor| self.answer(monitor))
    }

    pub(crate) fn answer(&self, monitor: Monitor<'_>) -> Result<Odds> {
        let mut odds = self.of_this_game(monitor)?;
        if let Some(rules) = self.against {
            let other = Self { rules, fractions: false, ..self.clone() }.of_this_game(monitor)?;
            let figures = |odds: &Odds| {
                let figure = |square: &SquareOdds| {
                    Change::new(square.index, &square.name, None, square.probability)
                };
                odds.squares.iter().map(figure).collect()
            };
            odds.against = Some(Against::new(&other.name, figures(&odds), figures(&other)));
            odds.games = odds.games.max(other.games);
            odds.margin = odds.margin.into_iter().chain(other.margin).reduce(f64::hypot);
        }
        Ok(odds)
    }

    fn engine(&self) -> Engine {
        if self.after.is_some() { Engine::OddsAfter } else { Engine::Odds }
    }

    /// The solved odds, or the played ones if those differ.
    fn of_this_game(&self, monitor: Monitor<'_>) -> Result<Odds> {
        if self.rules.has_teams() && self.from.is_none() && !self.fractions {
            if self.after.is_none() {
                return Ok(self.played_unless_like(&[], monitor)?.expect("nothing is like them"));
            } else if self.after == Some(0) {
                let start = self.rules.starts.of(Seat::FIRST);
                let shares = self.rules.squares.keys().map(|square| f64::from(square == start));
                return Ok(self.of_shares(shares.collect(), 0.0, Vec::new()));
            }
        }
        if self.rules.is_steered() && !self.rules.has_teams() {
            return self.under_scripts(monitor);
        }
        let assumptions = self.engine().assumptions(self.rules)?;
        let scope = Scope::from(self.rules, self.from)?;
        let scope = if self.after.is_some() { scope.halting_at_finish(self.rules) } else { scope };
        let solved = self.of_chain(&Chain::new(self.rules, scope, monitor)?, assumptions)?;
        let is_in_doubt = needs_games(self.engine(), self.rules, monitor)?;
        // What is harmless in the long run may show in the first rolls.
        let is_early = self.after.is_some_and(|steps| steps <= EARLY_STEPS)
            && self.rules.players() <= limits::SEATS
            && !self.engine().simplified(self.rules).is_empty();
        if self.after == Some(0) || !(is_in_doubt || is_early) {
            return Ok(solved);
        }
        match self.played_unless_like(&solved.squares, monitor)? {
            None => Ok(solved),
            Some(played) if !self.fractions => Ok(played),
            Some(_) => {
                let refusal =
                    self.engine().refusal(self.rules, "an answer in fractions", "simulate");
                Err(refusal.with_hint(Hint::Omit("fractions")))
            }
        }
    }

    /// Carries the counters that matter, or else plays games.
    fn under_scripts(&self, monitor: Monitor<'_>) -> Result<Odds> {
        let played = self.in_the_long_run()?;
        let needs = Needs::of_moves(&played, &[]);
        let is_joint = self.after.is_some() && played.players() > 1;
        let can_be_carried =
            !needs.decisions && !is_joint && carried::can_be_carried(&played, &needs);
        let afterwards =
            if self.after.is_some() { Afterwards::Halts(None) } else { Afterwards::Restarts };
        let chain = can_be_carried
            .then(|| carried::chain(self.rules, (&played, &needs), afterwards, monitor));
        if let Some(chain) = chain.transpose()?.flatten() {
            let mut assumptions = Engine::assumptions_if_carried(&played)?;
            let may_end = played.goal.is_a_place() || played.has(Concern::EarlyEnding);
            assumptions.extend(
                (may_end && self.after.is_none())
                    .then(|| "a game that is over starts again".to_owned()),
            );
            match self.of_chain(&chain, assumptions) {
                Err(error) if error.kind() == ErrorKind::TooLarge && !self.fractions => {}
                solved => return solved,
            }
        }
        if self.fractions {
            let refusal = self.engine().refusal(self.rules, "an answer in fractions", "simulate");
            return Err(refusal.with_hint(Hint::Omit("fractions")));
        }
        if self.after == Some(0) {
            let mut at_the_start = played.scripts.iter().flat_map(|it| {
                it.hooks_at(Moment::Start).flat_map(|script| it.all_steps_of(script))
            });
            if at_the_start.any(ScriptStep::steers) {
                return Err(Error::input(
                    "`on_start` can move the tokens, so ask for at least one step",
                ));
            }
            let shares =
                self.rules.squares.keys().map(|it| f64::from(it == played.starts.of(Seat::FIRST)));
            return Ok(self.of_shares(shares.collect(), 0.0, Vec::new()));
        }
        let mut odds = self.played_unless_like(&[], monitor)?.expect("nothing is like them");
        odds.assumptions.extend(can_be_carried.then(carried::too_many_states));
        Ok(odds)
    }

    /// The rules of the games that this question is about.
    fn in_the_long_run(&self) -> Result<Rules> {
        // In the long run a race starts again and again, each time from its own start.
        let from = self.from.filter(|_| self.after.is_some() || self.rules.track.is_loop());
        let from = from.map(|square| self.rules.checked_square(square)).transpose()?;
        Ok(self.rules.starting_on(from).for_the_long_run())
    }

    fn played_unless_like(
        &self,
        solved: &[SquareOdds],
        monitor: Monitor<'_>,
    ) -> Result<Option<Odds>> {
        let rules = self.rules;
        let games = TokenGames::of_the_long_run(self.in_the_long_run()?)?;
        let mut tally = Tally::new(rules.size());
        let (mut prisoners, mut turns) = (0u64, 0u64);
        let mut rests: Vec<Token> = Vec::new();
        let count = games.sample(monitor, |playing, random| {
            rests.clear();
            let mut steps = 0;
            let mut watch = |state: &game::State, event: GameEvent<'_>| {
                let token = counted_token(self.per, state, event);
                turns += u64::from(counted_token(Per::Turn, state, event).is_some());
                let Some(after) = self.after else {
                    rests.extend(token);
                    return true;
                };
                steps += u64::from(token.is_some() && state.turn.mover == Seat::FIRST);
                steps < after
            };
            let mut rolls = 0;
            if self.after.is_none() {
                rolls = playing.walk(random, games.usual_walk(), &mut watch)?;
            } else {
                playing.play(random, &mut watch)?;
                rests.push(playing.table.state().players[Seat::FIRST].token);
            }
            prisoners += rests.iter().filter(|token| token.is_jailed()).count() as u64;
            tally.add(tally.walks, rolls, rests.iter().map(|token| (token.square, 1)));
            Ok(())
        })?;
        let totals = tally.totals();
        let margin = |square| {
            let (low, high) = totals.interval(square, totals.total);
            (high - low) / 2.0
        };
        let is_off = |it: &SquareOdds| {
            differs(it.probability, totals.shares[it.index], margin(it.index) / NORMAL_95)
        };
        if !solved.is_empty() && !solved.iter().any(is_off) {
            return Ok(None);
        }
        let in_jail = prisoners as f64 / totals.total as f64;
        Ok(Some(Odds {
            rolls_per_turn: (tally.rolls > 0 && turns > 0)
                .then(|| tally.rolls as f64 / turns as f64),
            games: Some(count),
            margin: (0..rules.size()).map(margin).reduce(f64::max),
            ..self.of_shares(totals.shares.clone(), in_jail, games.assumptions()?)
        }))
    }

    fn of_chain(&self, chain: &Chain<'_>, assumptions: Vec<String>) -> Result<Odds> {
        if self.fractions {
            self.solve_in::<RBig>(chain, assumptions)
        } else {
            self.solve_in::<f64>(chain, assumptions)
        }
    }

    fn solve_in<T: Scalar>(&self, chain: &Chain<'_>, assumptions: Vec<String>) -> Result<Odds> {
        let monitor = chain.monitor;
        let Some(count) = self.after else {
            let long_run = LongRun::<T>::of(chain)?;
            let visits = long_run.visits(chain, self.per)?.into_iter().zip(&chain.states);
            let counts = visits.map(|(visits, state)| visits.times(state.count(self.per)));
            let odds = self.odds(&chain.states, counts.collect(), assumptions, monitor)?;
            return Ok(Odds { rolls_per_turn: long_run.rolls_per_turn(chain), ..odds });
        };
        let steps = Steps::<T>::of(chain, self.per)?;
        let shares = T::after(&steps.matrix, steps.at_start(), count, monitor)?;
        self.odds(&steps.states, shares, assumptions, monitor)
    }

    fn odds<T: Scalar>(
        &self,
        states: &[State],
        visits: Vec<T>,
        assumptions: Vec<String>,
        monitor: Monitor<'_>,
    ) -> Result<Odds> {
        let rules = self.rules;
        let mut shares = vec![T::default(); rules.size()];
        let mut prisoners = Vec::new();
        for (state, share) in
            states.iter().zip(visits).filter(|(state, _)| state.is_counted(self.per))
        {
            let square = state.token.square.index();
            monitor.report(
                T::SUM_COST,
                Progress::new("squares", square as u64, Some(rules.size() as u64)),
            )?;
            if state.token.is_jailed() {
                prisoners.push(share.clone());
            }
            shares[square] += share;
        }
        Ok(self.of_shares(shares, T::total(prisoners), assumptions))
    }

    fn of_shares<T: Scalar>(&self, shares: Vec<T>, in_jail: T, assumptions: Vec<String>) -> Odds {
        let rules = self.rules;
        let squares =
            shares.iter().zip(rules.squares.iter()).enumerate().map(|(index, (share, square))| {
                let (probability, fraction) = share.shown();
                SquareOdds { index, name: square.name.clone(), probability, fraction }
            });
        let squares: Vec<SquareOdds> = squares.collect();
        let groups = rules.groups.iter().map(|group| {
            let members = group.squares.iter().map(|&square| shares[square.index()].clone());
            let (probability, fraction) = T::total(members).shown();
            GroupOdds { name: group.name.clone(), probability, fraction }
        });
        let ranking = landing::ranking(&squares.iter().map(|s| s.probability).collect::<Vec<_>>());
        let (in_jail, in_jail_fraction) = in_jail.shown();
        Odds {
            name: rules.name().to_owned(),
            per: self.per,
            from: self.from.unwrap_or(rules.starts.of(Seat::FIRST).index()),
            after: self.after,
            modal: landing::modal(&ranking, self.top.unwrap_or(3)),
            in_jail,
            in_jail_fraction,
            rolls_per_turn: None,
            squares,
            groups: groups.collect(),
            against: None,
            games: None,
            margin: None,
            assumptions,
            ranking,
            top: self.top,
        }
    }
}

/// Refuses `what`, which an engine takes from the chain of a lone token, if played games give other odds.
pub(crate) fn check_is_solvable(
    engine: Engine,
    rules: &Rules,
    what: &str,
    monitor: Monitor<'_>,
) -> Result<()> {
    if rules.has_teams() {
        return Err(about_a_lone_token());
    }
    if rules.is_steered()
        || (needs_games(engine, rules, monitor)?
            && OddsQuery::new(rules).answer(monitor)?.games.is_some())
    {
        return Err(engine.refusal(rules, what, "simulate"));
    }
    Ok(())
}
