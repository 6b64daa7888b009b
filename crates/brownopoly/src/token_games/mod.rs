//! Games that are played only to see where the tokens go and what the bank pays.
//!
//! They answer in place of a solver or of a lone token, where those would leave out a rule that
//! matters. The whole game's engine plays them, so no rule is written again here.

mod doubt;
mod walk;

pub(crate) use self::doubt::needs_games;
pub(crate) use self::walk::{LONGEST_WARM_UP, counted_token};
use crate::engines::{BEST_CHOICES, BOT_CHOICES, Engine};
use crate::error::{Error, Result};
use crate::exact::BestOptions;
use crate::game::{
    Action, Decider, DeedSet, GameEvent, GameObserver, Hidden, Question, ScriptEvent, State, Table,
    View,
};
use crate::ids::Seat;
use crate::limits;
use crate::progress::{Monitor, Progress, cancelled};
use crate::random::Random;
use crate::rules::Rules;
use crate::strategy::{BuiltInSeats, Entrant, pay_or_draw};
use crate::text::grouped;
use crate::turn::Event;

/// A sample has so many games, or else so many rolls in no fewer than `MIN_GAMES`.
const GAMES: u64 = 100_000;
const ROLLS: u64 = 1_000_000;
/// Bots that weigh their picks under scripts are far slower, so such games get this part of the rolls.
const THRIFT: u64 = 10;
const MIN_GAMES: u64 = 400;
/// A played roll costs about so many arithmetic steps.
const WORK_PER_ROLL: usize = 100;

/// Whether the bots buy and build, or leave every deed with the bank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deeds {
    Unsold,
    Traded,
}

/// Games from one opening. Prisoners leave as `jail.leave` says, and a `trader` makes every choice.
pub(crate) struct TokenGames {
    opening: Table,
    bot: Entrant,
    deeds: Deeds,
    /// The choices that are not left to the bot.
    options: BestOptions,
    /// The least number of rounds that a walk leaves uncounted.
    warm_up: u32,
    /// Whether a walk plays its last game to the end, since the moves of a game change as it goes.
    plays_out: bool,
}

/// Follows one game, and may have seen enough before it ends.
pub(crate) trait Watcher {
    /// Whether it needs [`GameEvent::Landed`], which slows a game down.
    const HEARS_LANDINGS: bool = false;

    /// Gives `false` once the rest of the game is of no interest.
    fn watch(&mut self, state: &State, event: GameEvent<'_>) -> bool;
}

impl<Function: FnMut(&State, GameEvent<'_>) -> bool> Watcher for Function {
    fn watch(&mut self, state: &State, event: GameEvent<'_>) -> bool {
        self(state, event)
    }
}

/// The memory in which one thread plays its games.
pub(crate) struct Playing<'a> {
    games: &'a TokenGames,
    /// The last game, as it was left.
    pub(crate) table: Table,
    hidden: Hidden,
    bots: BuiltInSeats,
    /// The rolls of all its games.
    pub(crate) rolls: u64,
    /// How often scripts have made a player lose turns since the last roll.
    losses: u32,
}

impl TokenGames {
    pub(crate) fn new(rules: &Rules, deeds: Deeds, max_rounds: u32) -> Result<Self> {
        if rules.players() > limits::SEATS {
            return Err(Error::input(format!(
                "only played games can answer this under these rules, and a game takes up to {0} players: set `players` to {0} or fewer",
                limits::SEATS
            )));
        }
        let max_rounds = max_rounds.min(limits::ROUNDS);
        let opening = match rules.players() {
            1 => Table::for_tokens(&rules.for_a_lone_token(), max_rounds),
            _ => Table::for_tokens(rules, max_rounds),
        }?;
        opening.rules.compile_moves();
        let options = BestOptions::default();
        Ok(Self {
            opening,
            bot: Entrant::load("trader")?,
            deeds,
            options,
            warm_up: 0,
            plays_out: false,
        })
    }

    /// Has every token make for a goal with these choices.
    pub(crate) fn taking(self, options: BestOptions) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.opening.rules()
    }

    /// The rolls to play in place of a usual number.
    pub(crate) fn affordable(&self, usual: u64) -> u64 {
        let has_picks = self.rules().scripts.as_ref().is_some_and(|scripts| scripts.has_picks());
        if has_picks { usual / THRIFT } else { usual }
    }

    /// What an answer from these games takes for granted, in phrases.
    pub(crate) fn assumptions(&self) -> Result<Vec<String>> {
        let mut phrases = Engine::TokenGames.assumptions(self.rules())?;
        if !self.options.is_empty() {
            phrases.retain(|phrase| phrase != BOT_CHOICES);
            phrases.push(BEST_CHOICES.to_owned());
        }
        if self.deeds == Deeds::Unsold && !self.rules().deeds.is_empty() {
            phrases.push("no deed is sold".to_owned());
        }
        Ok(phrases)
    }

    pub(crate) fn playing(&self) -> Playing<'_> {
        Playing {
            games: self,
            table: self.opening.clone(),
            hidden: Hidden::seeded(&self.opening, &mut Random::stream(0, 0)),
            bots: BuiltInSeats::default(),
            rolls: 0,
            losses: 0,
        }
    }

    /// Has `play` play one game after another, always on the same dice, until there are enough for
    /// an answer. Gives their number.
    pub(crate) fn sample(
        &self,
        monitor: Monitor<'_>,
        mut play: impl FnMut(&mut Playing<'_>, &mut Random) -> Result<()>,
    ) -> Result<u64> {
        let (mut playing, mut random) = (self.playing(), Random::stream(0, 0));
        let mut games = 0;
        while games < MIN_GAMES || (games < GAMES && playing.rolls < self.affordable(ROLLS)) {
            let before = playing.rolls;
            play(&mut playing, &mut random)?;
            games += 1;
            let work = WORK_PER_ROLL * (1 + playing.rolls - before) as usize;
            monitor.report(work, Progress::new("games", games, None))?;
            // A few games show how long the others will take.
            if games >= 8 && playing.rolls / games * MIN_GAMES > limits::SAMPLED_ROLLS {
                return Err(Error::too_large(format!(
                    "only played games can answer this under these rules, and {MIN_GAMES} of them would take over {} rolls",
                    grouped(limits::SAMPLED_ROLLS)
                )));
            }
        }
        Ok(games)
    }
}

impl Playing<'_> {
    /// Plays a game until it ends, or until the watcher has seen enough.
    pub(crate) fn play(&mut self, random: &mut Random, watcher: &mut impl Watcher) -> Result<()> {
        let TokenGames { opening, bot, deeds, options, .. } = self.games;
        self.table.clone_from(opening);
        for seat in Seat::in_order(opening.players().len()) {
            self.bots.seat(seat, bot, opening, 0)?;
        }
        self.hidden.reseed(&self.table, random);
        let mut observer =
            Observer { watcher, rolls: &mut self.rolls, losses: &mut self.losses, is_over: false };
        let mut players = Players { bots: &mut self.bots, deeds: *deeds, options };
        let played = self.table.resume(None, &mut self.hidden, &mut observer, &mut players);
        if observer.is_over { Ok(()) } else { played }
    }
}

struct Observer<'a, W> {
    watcher: &'a mut W,
    rolls: &'a mut u64,
    losses: &'a mut u32,
    is_over: bool,
}

impl<W: Watcher> GameObserver for Observer<'_, W> {
    fn observe(&mut self, _: &Rules, state: &State, event: GameEvent<'_>) {
        match event {
            GameEvent::Rested => (*self.rolls, *self.losses) = (*self.rolls + 1, 0),
            GameEvent::Rolled(Event::LostTurns(_))
            | GameEvent::Script { event: ScriptEvent::Aside(Event::LostTurns(_)), .. } => {
                *self.losses += 1
            }
            _ => {}
        }
        self.is_over = self.is_over || !self.watcher.watch(state, event);
    }

    fn hears_rolls(&self) -> bool {
        W::HEARS_LANDINGS
    }

    fn check(&mut self) -> Result<()> {
        if *self.losses > limits::LOSSES_WITHOUT_A_ROLL {
            return Err(Error::input(
                "nobody rolls any more in the played games, since every player misses every turn: check each `miss_turns` under `on_turn` and `on_round`",
            ));
        }
        if self.is_over { Err(cancelled()) } else { Ok(()) }
    }
}

struct Players<'a> {
    bots: &'a mut BuiltInSeats,
    deeds: Deeds,
    options: &'a BestOptions,
}

impl<S: DeedSet> Decider<S> for Players<'_> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        let is_unsold = self.deeds == Deeds::Unsold;
        Some(match question {
            Question::Manage if is_unsold => Action::Wait { cash: i64::MAX },
            Question::Buy { .. } | Question::Bid { .. } if is_unsold => Action::Decline,
            Question::Pick { .. } if view.rules.scripts.is_none() => {
                let (choice, roll) = view.state.turn.choice;
                match self.options.get(&(view.state.players[seat].token.square, choice, roll)) {
                    Some(&option) => Action::Pick { option },
                    None => return self.bots.decide(view, seat, question),
                }
            }
            // A trader would always pay.
            Question::Choose { amount, alternative: None } if view.rules.scripts.is_none() => {
                pay_or_draw(view, seat, amount, Default::default())?
            }
            Question::Jail => view.usual_jail_answer(seat),
            _ => return self.bots.decide(view, seat, question),
        })
    }
}
