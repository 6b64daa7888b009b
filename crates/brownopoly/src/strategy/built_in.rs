//! The built-in bots as the engine calls them, and as an object for other people's code.

use std::sync::Arc;

use super::bot::{Bot, BotError};
use super::champion::{Champion, Memory};
use super::collector::Collector;
use super::entrant::{Entrant, Kind};
use super::goals::Skill;
use super::heuristic::HeuristicBot;
use super::plain::NEVER_MANAGE;
use super::random::RandomBot;
use super::styled::StyledBot;
use super::swapper::Swapper;
use super::{goals, perfect};
use crate::error::{Error, Result};
use crate::game::{Action, CompiledRules, Decider, Decision, DeedSet, Question, Table, View};
use crate::ids::Seat;
use crate::limits::SEATS;
use crate::progress::Monitor;
use crate::random::Random;
use crate::valuation::Temper;

/// The built-in bot of each seat, for one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct BuiltInSeats {
    seats: [Seated; SEATS],
    /// Made for the first champion that is seated.
    memory: Option<Box<Memory>>,
}

#[derive(Clone, Debug, Default)]
#[repr(u8)]
enum Seated {
    #[default]
    Nobody,
    Random(RandomBot),
    Heuristic(HeuristicBot),
    Styled(Box<StyledBot>),
    Collector(Collector),
    Swapper(Swapper),
    Champion(Box<Champion>),
    Perfect,
}

impl BuiltInSeats {
    /// Seats an entrant, if it is a built-in bot.
    pub(crate) fn seat(
        &mut self,
        seat: Seat,
        entrant: &Entrant,
        table: &Table,
        seed: u64,
    ) -> Result<()> {
        entrant.prepare(table, Monitor::NONE)?;
        let rules = &*table.rules;
        let before = std::mem::take(&mut self.seats[seat.index()]);
        self.seats[seat.index()] = match &entrant.kind {
            Kind::Random => Seated::Random(RandomBot::new(Random::of_bits(seed))),
            Kind::Heuristic(parameters) => {
                let before = if let Seated::Heuristic(bot) = before { Some(bot) } else { None };
                Seated::Heuristic(HeuristicBot::new(*parameters, rules, before))
            }
            Kind::Styled(parameters, habits) => {
                Seated::Styled(Box::new(StyledBot::new(*parameters, *habits, rules, seed)))
            }
            Kind::Mixture(all) => {
                let mut random = Random::of_bits(seed);
                return self.seat(seat, random.pick(all), table, random.bits());
            }
            Kind::Collector => Seated::Collector(Collector::new(rules)),
            Kind::Swapper => Seated::Swapper(Swapper::default()),
            Kind::Champion(weights) => {
                self.memory.get_or_insert_default().forget();
                let before = if let Seated::Champion(bot) = before { Some(bot) } else { None };
                Seated::Champion(Champion::new(weights, before))
            }
            Kind::Perfect(_) => Seated::Perfect,
            Kind::Custom(_) => Seated::Nobody,
        };
        Ok(())
    }
}

impl<S: DeedSet> Decider<S> for BuiltInSeats {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        match view.rules.scripts {
            None => self.usual_answer(view, seat, question),
            Some(_) => self.answer_under_scripts(view, seat, question),
        }
    }
}

impl BuiltInSeats {
    #[inline(never)]
    fn answer_under_scripts<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        let decision = Decision { seat: seat.index(), question };
        let for_the_goal = match &mut self.seats[seat.index()] {
            Seated::Nobody => return None,
            Seated::Random(_) => None,
            // Trades with other kinds of player can lead to cash that the solution lacks.
            Seated::Perfect => perfect::decide(view, seat, question)
                .or_else(|| goals::decide(view, decision, Skill::Champion)),
            Seated::Champion(_) => goals::decide(view, decision, Skill::Champion),
            Seated::Styled(bot) => bot
                .slip(question)
                .or_else(|| goals::decide(view, decision, Skill::Plain(bot.habits.temper))),
            _ => goals::decide(view, decision, Skill::Plain(Temper::Even)),
        };
        let is_a_pick = matches!(question, Question::Pick { .. })
            && !matches!(self.seats[seat.index()], Seated::Random(_));
        let answer = for_the_goal
            .or_else(|| if is_a_pick { None } else { self.usual_answer(view, seat, question) });
        // The usual ways go by the listed prices, which may be more than the player can pay here.
        answer
            .filter(|action| view.allows(decision, action).is_ok())
            .or_else(|| view.first_legal_action(decision))
    }

    #[inline]
    fn usual_answer<S: DeedSet>(
        &mut self,
        view: View<'_, S>,
        seat: Seat,
        question: Question,
    ) -> Option<Action> {
        match &mut self.seats[seat.index() % SEATS] {
            Seated::Heuristic(bot) => bot.decide(view, seat, question),
            Seated::Styled(bot) => bot.decide(view, seat, question),
            Seated::Random(bot) => bot.decide(view, seat, question),
            Seated::Collector(bot) => bot.decide(view, seat, question),
            Seated::Swapper(bot) => bot.decide(view, seat, question),
            Seated::Champion(bot) => bot.decide(view, seat, question, self.memory.as_mut()?),
            Seated::Perfect => perfect::decide(view, seat, question),
            Seated::Nobody => None,
        }
    }
}

/// Answers only for the configurable bot, and for any in a race of teams. An engine that has no other to allow for is faster.
pub(super) struct HeuristicSeats<'a>(pub(super) &'a mut BuiltInSeats);

impl<S: DeedSet> Decider<S> for HeuristicSeats<'_> {
    #[inline(always)]
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        let Seated::Heuristic(bot) = &mut self.0.seats[seat.index() % SEATS] else {
            return match question {
                Question::Pick { .. } if view.rules.has_teams() => {
                    self.0.decide(view, seat, question)
                }
                Question::Manage if view.rules.has_teams() => Some(NEVER_MANAGE),
                _ => None,
            };
        };
        bot.decide(view, seat, question)
    }
}

/// A built-in bot that can be asked about any table and any seat, or [seated](crate::Game::play).
///
/// Like a player, it remembers which trades it has offered and does not offer them again until a
/// deed changes hands. Ask a clone to see its answer without that effect.
///
/// ```
/// use brownopoly::{Bot, BuiltInBot, Entrant, Game, Rules};
///
/// let mut trader = BuiltInBot::new(&Entrant::load("trader")?, 0)?;
/// let mut game = Game::new(&Rules::preset("classic")?, 2, 7)?;
/// while let Some(decision) = game.table().decision() {
///     game.act(&trader.decide(game.table(), decision)?)?;
/// }
/// # Ok::<(), brownopoly::BotError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BuiltInBot {
    entrant: Entrant,
    random: Random,
    /// With the rules that they were seated for.
    seats: Option<(Arc<CompiledRules>, Box<BuiltInSeats>)>,
}

impl BuiltInBot {
    /// The bot of an entrant that was loaded by name or from a strategy file. Only `random` and the styles use the seed.
    pub fn new(entrant: &Entrant, seed: u64) -> Result<Self> {
        entrant.check_is_built_in()?;
        Ok(Self { entrant: entrant.clone(), random: Random::stream(seed, 0), seats: None })
    }

    fn seats_for(&mut self, table: &Table) -> Result<&mut BuiltInSeats> {
        let rules = &table.rules;
        if self.seats.as_ref().is_none_or(|(own, _)| !Arc::ptr_eq(own, rules)) {
            let mut seats = Box::<BuiltInSeats>::default();
            for seat in Seat::in_order(SEATS) {
                seats.seat(seat, &self.entrant, table, self.random.bits())?;
            }
            self.seats = Some((rules.clone(), seats));
        }
        Ok(&mut self.seats.as_mut().expect("they have been seated").1)
    }
}

impl Bot for BuiltInBot {
    fn decide(&mut self, table: &Table, decision: Decision) -> Result<Action, BotError> {
        if table.decision() != Some(decision) {
            return Err(Error::input("that decision is not the one that is due").into());
        }
        Ok(table.ask(self.seats_for(table)?, decision).ok_or("no action is legal")?)
    }
}
