//! The referee of dice logs, and the verifier of game logs.

use std::io::{BufRead, BufReader, BufWriter, Write};

use brownopoly::{Format, GameLog, GameWriter, Hint, Loader, Referee, ReplayedGame, Rules};
use serde::{Deserialize, Serialize};

use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::host::Notice;
use crate::input::{Input, Origin, RulesSource};
use crate::response::{Content, Replayed, Response};

/// Referees a log of dice, or verifies a game log.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Replay {
    /// The log.
    pub log: Input,
    /// The rules for a log of dice. A game log has its own.
    pub rules: RulesSource,
    /// Where the tokens start, by name or index: one square for all, or one for each player.
    pub start: Option<Vec<String>>,
    /// Whether to tell each roll in words.
    pub trace: bool,
    /// Whether to follow only the tokens and the bank's plain payments, under rules that have more.
    pub bank_only: bool,
    /// A solution's output for this log, to check in place of giving the games.
    pub expect: Option<Input>,
    /// The seed for drawing cards, in place of a fresh one.
    pub seed: Option<u64>,
    /// The most threads to use. A log is read in order, so one is all it takes.
    pub threads: Option<usize>,
}

/// Plays the next game of a log, and tells each of its rolls to the function that it is given.
type NextGame<'a> =
    dyn FnMut(&mut dyn FnMut(&str)) -> Option<brownopoly::Result<ReplayedGame>> + 'a;

impl Replay {
    /// The preset that serves if no rules are named.
    pub const USUAL_RULES: &str = "brownopoly";

    pub(crate) fn run(&self, context: &Context<'_>) -> Result<Response> {
        // To the library, a log that is stopped is one that cannot be read.
        self.play(context)
            .map_err(|failure| if context.is_stopped() { Failure::cancelled() } else { failure })
    }

    fn play(&self, context: &Context<'_>) -> Result<Response> {
        if self.trace && context.host.stream().is_some_and(|stream| stream.format == Format::Csv) {
            return Err(Failure::input("CSV has no place for a trace. Choose another format")
                .with_hint(Hint::Omit("trace")));
        }
        context.check_standard_input([&self.rules], self.expect.iter().chain([&self.log]))?;
        let rules = context.rules_or(&self.rules, Self::USUAL_RULES)?;
        let OpenInput { name, content } = context.open_watched(&self.log)?;
        let mut log = BufReader::new(content);
        // A failure to read shows again, with the file's name, when the log is really read.
        if log.fill_buf().is_ok_and(GameLog::starts) {
            return self.verify(context, GameLog::read(&name, log)?);
        }
        let rules = match &self.start {
            Some(squares) => starting_on(&rules, squares)?.into(),
            None => rules,
        };
        let seed = context.seed(self.seed);
        let referee = Referee::new(&rules).seed(seed).bank_only(self.bank_only);
        if referee.needs_seed() {
            context.host.notify(Notice::Remark(&format!("Cards are drawn with seed {seed}")));
        }
        if let Some(output) = &self.expect {
            let output = context.open(output)?;
            let check = referee.check((&name, log), (&output.name, output.content))?;
            return Ok(Response::about(&rules, check));
        }
        let mut games = referee.read(&name, log)?;
        let shows_squares = rules.is_race() || !rules.has_money();
        deliver(context, shows_squares, rules.currency(), &mut |tell| {
            if self.trace { games.next_traced(tell) } else { games.next() }
        })
    }

    fn verify(&self, context: &Context<'_>, mut log: GameLog<'_>) -> Result<Response> {
        // Attached rules are just those that the front end has open, and no choice for this log.
        let names_rules = matches!(self.rules.origin, Some(Origin::Named(_) | Origin::Read(_)));
        if names_rules
            || !self.rules.overrides.is_empty()
            || self.expect.is_some()
            || self.start.is_some()
        {
            return Err(Failure::input(
                "a game log has its own rules and results, so give no others",
            ));
        }
        let currency = log.rules().currency().to_owned();
        deliver(context, true, &currency, &mut |tell| {
            if self.trace { log.next_traced(tell) } else { log.next() }
        })
    }
}

/// The rules with these starts. Several squares also set the number of players.
fn starting_on(rules: &Rules, squares: &[String]) -> Result<Rules> {
    let squares = squares.iter().map(|name| rules.find_square(name.trim()));
    let loader = Loader::text(rules.name(), rules.to_toml());
    let loader = match &squares.collect::<brownopoly::Result<Vec<_>>>()?[..] {
        [] => return Err(Failure::input("give at least one square to start on")),
        [only] => loader.set(&format!("start={only}")),
        each => loader.set(&format!("start={each:?}")).set(&format!("players={}", each.len())),
    };
    Ok(loader.load()?)
}

/// Writes the games to the host's stream, or else keeps them in the response.
fn deliver(
    context: &Context<'_>,
    shows_squares: bool,
    currency: &str,
    next: &mut NextGame<'_>,
) -> Result<Response> {
    let Some(stream) = context.host.stream() else {
        let mut games = Vec::new();
        let mut trace = Vec::new();
        while let Some(game) = next(&mut |sentence| trace.push(sentence.to_owned())) {
            games.push((std::mem::take(&mut trace), game?));
        }
        return Ok(Response::new(Replayed { games, shows_squares, currency: currency.to_owned() }));
    };
    let mut writer = GameWriter::new(stream.format, BufWriter::new(stream.out))
        .winners(shows_squares)
        .currency(currency);
    let written = write_games(context, &mut writer, next);
    // The output is completed even after an error in the log.
    writer.finish()?;
    written.map(|()| Response::new(Content::nothing()))
}

/// The contest's lines have no place for a bound, a deadlock or an unplayed roll, so the first of each gets a warning.
fn write_games(
    context: &Context<'_>,
    writer: &mut GameWriter<impl Write>,
    next: &mut NextGame<'_>,
) -> Result<()> {
    let mut bound_warning =
        Some("cash reached a bound (`money.min` or `money.max`) and is held within it");
    let mut unplayed_warning = Some("rolls after a race is won are not played");
    let mut deadlock_warning =
        Some("every token is held, so nobody wins and no more rolls are played");
    loop {
        let mut written = Ok(());
        let game = next(&mut |sentence| {
            if written.is_ok() {
                written = writer.roll(sentence);
            }
        });
        written?;
        let Some(game) = game.transpose()? else { return Ok(()) };
        writer.game(&game)?;
        let warnings = [
            bound_warning.take_if(|_| game.touched_bound),
            unplayed_warning.take_if(|_| game.unplayed_rolls > 0 && !game.deadlock),
            deadlock_warning.take_if(|_| game.deadlock),
        ];
        for warning in warnings.into_iter().flatten() {
            context
                .host
                .notify(Notice::Warning(&format!("{warning}, first in game {}", game.game)));
        }
    }
}
