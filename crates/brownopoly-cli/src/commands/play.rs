use std::io::Write;
use std::path::PathBuf;

use brownopoly::{Entrant, Position, Rules, Tournament};
use clap::Args;

use crate::claims;
use crate::console::{Outcome, Status};
use crate::input;
use crate::options::{FormatArg, Given, RandomArgs, ReportArg, RulesArgs, count};
use crate::output::OutputFile;
use crate::watcher::Watcher;

/// Play whole games between bots, with property, auctions, building and trades
///
/// Ctrl-C prints the result of the games that are finished.
#[derive(Args)]
#[command(
    after_help = "Example:\n  brownopoly play classic --players trader,builder,builder,random --games 10k"
)]
pub(crate) struct Play {
    #[command(flatten)]
    games: GamesArgs,
    /// Write every outcome and decision to a file, which `replay` verifies and narrates
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArg,
    #[command(flatten)]
    format: FormatArg,
}

/// What `play`, `compare` and `report` share.
#[derive(Args)]
pub(crate) struct GamesArgs {
    #[command(flatten)]
    pub(crate) rules: RulesArgs,
    /// The bots: random, builder, trader, friedman or a strategy file [default: a trader in each seat]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    players: Vec<String>,
    /// The number of games [default: 1000]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The number of the first game, to play some again [default: 1]
    #[arg(long, value_name = "N", value_parser = count)]
    first_game: Option<u64>,
    /// Stop a game as unfinished after N rounds [default: 1000]
    #[arg(long, value_name = "N", value_parser = count)]
    max_rounds: Option<u64>,
    /// Start each game from this position, with the bots in the seats as listed
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// Check the game after every action, and exit with 1 on a violation
    #[arg(long)]
    audit: bool,
    #[command(flatten)]
    random: RandomArgs,
}

/// The files that a tournament borrows.
pub(crate) struct Field {
    entrants: Vec<Entrant>,
    position: Option<Position>,
    seed: u64,
}

impl GamesArgs {
    pub(crate) fn field(&self, rules: &Rules) -> Outcome<Field> {
        let position = self.position.as_deref().map(|path| -> Outcome<_> {
            input::at_most_one_standard_input(&[path, &self.rules.rules])?;
            let (name, file) = input::open(path)?;
            Ok(Position::read(&name, file)?)
        });
        let position = position.transpose()?;
        self.players.iter().try_for_each(|name| claims::reading(name.trim().as_ref()))?;
        let entrants = match self.players[..] {
            [] => vec![
                Entrant::load("trader")?;
                position.as_ref().map_or(rules.players(), Position::players)
            ],
            _ => self
                .players
                .iter()
                .map(|name| Entrant::load(name.trim()))
                .collect::<Result<_, _>>()?,
        };
        Ok(Field { entrants, position, seed: self.random.seed() })
    }

    pub(crate) fn names_players(&self) -> bool {
        !self.players.is_empty() || self.position.is_some()
    }

    pub(crate) fn tournament<'a>(&self, rules: &'a Rules, field: &'a Field) -> Tournament<'a> {
        Tournament::new(rules, &field.entrants)
            .seed(field.seed)
            .audit(self.audit)
            .given(self.games, Tournament::games)
            .given(self.first_game, Tournament::first_game)
            .given(
                self.max_rounds.map(|rounds| rounds.try_into().unwrap_or(u32::MAX)),
                Tournament::max_rounds,
            )
            .given(field.position.as_ref(), Tournament::position)
            .given(self.random.threads, Tournament::threads)
    }
}

impl Play {
    pub(crate) fn run(self) -> Outcome {
        let rules = self.games.rules.load()?;
        let field = self.games.field(&rules)?;
        let report = self.report.open(&rules)?;
        let mut log = self.log.as_deref().map(OutputFile::create).transpose()?;
        let mut watcher = Watcher::new("games");
        let writer = log.as_mut().map(|log| &mut log.writer as &mut dyn Write);
        let standings = self
            .games
            .tournament(&rules, &field)
            .run_watched(writer, |progress| watcher.watch(progress))?;
        watcher.finish(standings.games);
        log.map(|log| log.finish("")).transpose()?;
        let printed = self.format.print_seeded(&standings, standings.seed);
        report(Some(standings.seed), |report| report.standings(&standings))?;
        printed?;
        Ok(Status::of_run(standings.interrupted))
    }
}
