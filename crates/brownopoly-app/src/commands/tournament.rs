//! The options that all commands with whole games share.

use std::io::Write;

use brownopoly::{
    Assessment, Balancer, Entrant, ErrorKind, Position, Progress, Rules, SeatingOrder, Standings,
    Table,
};
use serde::{Deserialize, Serialize};

use super::shared::Given;
use crate::context::{Context, OpenInput};
use crate::failure::{Failure, Result};
use crate::host::Notice;
use crate::input::{Input, RulesSource};

/// The games of a report's verdict follow those of its tournament, up to a limit.
const VERDICT_GAMES: u64 = 1000;
const MAX_VERDICT_GAMES: u64 = 4000;

/// Games between bots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Tournament {
    /// The rules.
    pub rules: RulesSource,
    /// The bots, in place of the usual one in each seat.
    pub players: Option<Vec<Player>>,
    /// How they change seats from game to game.
    pub seating: Option<SeatingOrder>,
    /// The number of games.
    pub games: Option<u64>,
    /// The number of the first game.
    pub first_game: Option<u64>,
    /// The rounds after which a game stops unfinished.
    pub max_rounds: Option<u64>,
    /// Where each game starts from.
    pub position: Option<Input>,
    /// Whether to check the game after every action.
    pub audit: bool,
    /// The seed, in place of a fresh one.
    pub seed: Option<u64>,
    /// The most threads to use.
    pub threads: Option<usize>,
}

/// One of a tournament's bots.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// A built-in bot's name, or else the path of a strategy file.
    Named(String),
    /// The text of a strategy file.
    Strategy(String),
    /// The bot at this place in [`Attachments::bots`](crate::Attachments::bots).
    Attached(usize),
}

impl Player {
    pub(super) fn entrants(players: &[Self], context: &Context<'_>) -> Result<Vec<Entrant>> {
        let entrant = |player: &Self| match player {
            Self::Named(name) => context.named_bot(name),
            Self::Strategy(text) => Ok(Entrant::from_toml("strategy", text)?),
            Self::Attached(index) => context.attached_bot(*index),
        };
        players.iter().map(entrant).collect()
    }
}

/// What a tournament's options name, opened and checked.
pub(super) struct Lineup {
    pub(super) entrants: Vec<Entrant>,
    position: Option<Position>,
    table: Option<Table>,
    seed: u64,
}

impl Tournament {
    /// The bot in each seat if none are named.
    pub const USUAL_BOT: &str = "trader";

    /// Whether the request says who plays, and so how many do.
    pub(super) fn names_players(&self) -> bool {
        self.players.is_some() || self.position.is_some()
    }

    /// Such bots may be slow, so they play no games that were not asked for by number.
    pub(super) fn has_outside_bots(&self) -> bool {
        self.players.iter().flatten().any(|player| matches!(player, Player::Attached(_)))
    }

    /// The verdict that a report leads with, unless the rules are too large for one.
    pub(super) fn verdict(
        &self,
        context: &Context<'_>,
        rules: &Rules,
        lineup: &Lineup,
    ) -> Result<Option<Assessment>> {
        let people = vec![Entrant::load("people")?; lineup.entrants.len()];
        let is_given = self.players.is_some() && !self.has_outside_bots();
        let balancer = Balancer::new(rules)
            .players(if is_given { &lineup.entrants } else { &people })
            .seed(lineup.seed)
            .games(self.games.map_or(VERDICT_GAMES, |games| games.min(MAX_VERDICT_GAMES)))
            .given(self.max_rounds.map(rounds), Balancer::max_rounds)
            .given(self.threads, Balancer::threads)
            .given(context.host.split_work(), Balancer::split);
        let size = |verdict: &Assessment| Progress::new("games", verdict.games, None);
        match context.run(|| balancer.assess_watched(context.watch()), size) {
            Err(failure) if failure.kind == ErrorKind::TooLarge => Ok(None),
            verdict => verdict.map(Some),
        }
    }

    pub(super) fn lineup(&self, context: &Context<'_>, rules: &Rules) -> Result<Lineup> {
        self.lineup_at(context, rules, None)
    }

    /// The players for games that go on from a table, if there is one.
    pub(super) fn lineup_at(
        &self,
        context: &Context<'_>,
        rules: &Rules,
        table: Option<&Table>,
    ) -> Result<Lineup> {
        if table.is_some() && self.position.is_some() {
            return Err(Failure::input("games start from a table or from a position, not both"));
        }
        let position = read_position(context, self.position.as_ref())?;
        // A position may set up a game as well as describe one, so its defaults stand here.
        if let Some(Err(silence)) = position.as_ref().map(|it| it.check_is_complete(rules)) {
            let warning = format!(
                "{}. Without it, games start in round 1 and past the first lap",
                silence.message()
            );
            context.host.notify(Notice::Warning(&warning));
        }
        let seats =
            table.map_or(usual_seats(rules, position.as_ref()), |table| table.players().len());
        let entrants = match &self.players {
            Some(players) => Player::entrants(players, context)?,
            None => vec![Entrant::load(Self::USUAL_BOT)?],
        };
        let entrants =
            if let [for_all] = &entrants[..] { vec![for_all.clone(); seats] } else { entrants };
        Ok(Lineup { entrants, position, table: table.cloned(), seed: context.seed(self.seed) })
    }

    pub(super) fn prepare<'a>(
        &self,
        context: &Context<'a>,
        rules: &'a Rules,
        lineup: &'a Lineup,
    ) -> brownopoly::Tournament<'a> {
        use brownopoly::Tournament;
        let tournament = match &lineup.table {
            Some(table) => Tournament::from_table(table, &lineup.entrants),
            None => Tournament::new(rules, &lineup.entrants),
        };
        tournament
            .seed(lineup.seed)
            .audit(self.audit)
            .given(self.seating, Tournament::seating)
            .given(self.games, Tournament::games)
            .given(self.first_game, Tournament::first_game)
            .given(self.max_rounds.map(rounds), Tournament::max_rounds)
            .given(lineup.position.as_ref(), Tournament::position)
            .given(self.threads, Tournament::threads)
            .given(context.host.split_work(), Tournament::split)
    }

    pub(super) fn play(
        &self,
        context: &Context<'_>,
        rules: &Rules,
        lineup: &Lineup,
        log: Option<&mut dyn Write>,
    ) -> Result<Standings> {
        context.run(
            || self.prepare(context, rules, lineup).run_watched(log, context.watch()),
            |standings| Progress::new("games", standings.games, None),
        )
    }
}

pub(super) fn read_position(
    context: &Context<'_>,
    input: Option<&Input>,
) -> Result<Option<Position>> {
    let Some(input) = input else { return Ok(None) };
    let OpenInput { name, content } = context.open(input)?;
    Ok(Some(Position::read(&name, content)?))
}

pub(super) fn usual_seats(rules: &Rules, position: Option<&Position>) -> usize {
    position.map_or(rules.players(), Position::players)
}

/// A number that is too large stays too large, for the library to refuse.
pub(super) fn rounds(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}
