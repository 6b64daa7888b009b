//! The verdict on one design: its figures, each with a 95% interval.

use serde::Serialize;

use super::drama::Drama;
use super::figures::{
    CharacterEdge, EarlyLeader, FirstOut, GroupEdge, Share, WayToEnd, shares_of_wins, spread,
};
use super::outline::{Outline, Ranges};
use super::settling::{EVEN_GROUPS, Gap, GroupsVerdict, SeatsVerdict, are_within};
use super::tally::{Plan, Tally};
use super::timetable::{ActionTime, Timetable};
use super::usage::ways;
use crate::exact::SolvedRace;
use crate::rules::{GroupKind, Rules};
use crate::statistics::NORMAL_95;
use crate::tournament::Record;

/// The share of games that is too small to matter.
const CUT_SHORT: f64 = 0.001;
/// The early leader is taken after a third of a usual game, or else after this round.
const EARLY_ROUND: u64 = 10;

/// How long a game takes, and how fair it is.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Assessment {
    /// The title of the rules.
    pub name: String,
    /// The verdict in sentences, starting with the length.
    pub findings: Vec<String>,
    /// The round by which half of all games are over, if that many end.
    pub median_rounds: Option<u64>,
    /// The lower end of the 95% interval of `median_rounds`.
    pub median_rounds_low: Option<u64>,
    /// The upper end of the 95% interval of `median_rounds`.
    pub median_rounds_high: Option<u64>,
    /// The time by which half of all games are over.
    pub minutes: Option<f64>,
    /// The lower end of the 95% interval of `minutes`.
    pub minutes_low: Option<f64>,
    /// The upper end of the 95% interval of `minutes`.
    pub minutes_high: Option<f64>,
    /// The time that one turn takes: as it was given, or else on average.
    pub seconds_per_turn: f64,
    /// The time that each kind of action is assumed to take, unless that of a turn was given.
    pub seconds: Vec<ActionTime>,
    /// The figures with one style in every seat, for each style, if the players are `people`.
    pub styles: Vec<Outline>,
    /// The figures for each number of players.
    pub tables: Vec<Outline>,
    /// How open the game stays and how much its decisions matter, if anybody wins it.
    pub drama: Option<Drama>,
    /// The games that reach the limit on rounds.
    pub unfinished: Share,
    /// The games that end with no winner.
    pub ties: Share,
    /// One for each seat. Where the figures are exact, `wins` still counts the games that were played.
    pub seats: Vec<Record>,
    /// The best seat's share of the games that somebody wins, less the worst seat's.
    pub seat_spread: f64,
    /// Whether the seats are fair.
    pub seats_verdict: SeatsVerdict,
    /// One for each group that has deeds.
    pub groups: Vec<GroupEdge>,
    /// The highest edge of any group, less the lowest of a group of streets.
    pub group_spread: f64,
    /// Whether the groups are even, if there is a group of streets and another to compare it with.
    pub groups_verdict: Option<GroupsVerdict>,
    /// One for each character, if the rules have several.
    pub characters: Vec<CharacterEdge>,
    /// Under rules with counters or conditions: how often each way to end the game does so.
    pub endings: Vec<WayToEnd>,
    /// Under such rules: the squares, cards and options that made no difference in any game, in phrases.
    pub never_matter: Vec<String>,
    /// When the first player goes bankrupt, if that happens at all.
    pub first_out: Option<FirstOut>,
    /// How the player fares who leads early, if anybody does.
    pub early_leader: Option<EarlyLeader>,
    /// Whether the length and the seats' win rates are solved, and so have no range.
    pub exact: bool,
    /// The bots.
    pub players: Vec<String>,
    /// The ordinary games.
    pub games: u64,
    /// The games that were played again with each group.
    pub edge_games: u64,
    /// The limit on a game's rounds.
    pub max_rounds: u32,
    /// The seed.
    pub seed: u64,
    /// Whether the run was stopped early.
    pub interrupted: bool,
    /// What the games take for granted, in phrases.
    pub assumptions: Vec<String>,
}

impl Assessment {
    /// Adds the figures of at least one game, and those of a race that is solved. The games may be
    /// judged so many times in all.
    pub(super) fn with_figures(
        mut self,
        rules: &Rules,
        plan: &Plan,
        tally: &Tally,
        solved: Option<&SolvedRace>,
        looks: u32,
    ) -> Self {
        let (games, seats) = (tally.games, tally.wins.len() as u64);
        self.games = games;
        self.unfinished = Share::of(games - tally.rounds.total(), games);
        // The solved chances know of no limit on rounds, so they serve only if it cuts few games short.
        let never_won = |race: &SolvedRace| 1.0 - race.seat_wins.iter().sum::<f64>();
        let solved = solved.filter(|race| self.unfinished.low <= never_won(race) + CUT_SHORT);
        self.exact = solved.is_some();
        self.ties = Share::of(tally.rounds.total() - tally.wins.iter().sum::<u64>(), games);
        let timetable = plan.timetable.unwrap_or(Timetable::PerTurn(0.0));
        self.seconds_per_turn = timetable.seconds_per_tick()
            * (tally.all_ticks as f64 / tally.ordinary_work.max(1) as f64);
        let (rounds, seconds) = match solved {
            Some(race) => (
                [race.median_turns.map(|turns| turns.div_ceil(seats)); 3],
                [race.median_turns.map(|turns| turns as f64 * self.seconds_per_turn); 3],
            ),
            None => (
                tally.rounds.median(games),
                tally
                    .ticks
                    .median(games)
                    .map(|ticks| Some(ticks? as f64 * timetable.seconds_per_tick())),
            ),
        };
        [self.median_rounds_low, self.median_rounds, self.median_rounds_high] = rounds;
        [self.minutes_low, self.minutes, self.minutes_high] = seconds.map(|it| Some(it? / 60.0));

        let record = |(seat, &wins)| Record::of_seat(seat, wins, games);
        self.seats = tally.wins.iter().enumerate().map(record).collect();
        for (seat, &chance) in self.seats.iter_mut().zip(solved.iter().flat_map(|it| &it.seat_wins))
        {
            [seat.low, seat.win_rate, seat.high] = [chance; 3];
        }
        let shares: Vec<f64> = shares_of_wins(self.seats.iter().map(|it| it.win_rate)).collect();
        self.seat_spread = spread(shares.iter().copied(), shares.iter().copied());
        let won = tally.wins.iter().sum::<u64>() as f64;
        let behind_them = if self.exact && won > 0.0 { f64::INFINITY } else { won };
        self.seats_verdict = SeatsVerdict::of(&shares, behind_them, looks);

        for (&group, sums) in plan.groups.iter().zip(&tally.edges) {
            let group = &rules.groups[group];
            self.edge_games = sums.games;
            self.groups.push(GroupEdge {
                name: group.name.clone(),
                is_street: group.kind == GroupKind::Street,
                edge: sums.mean(),
                low: (sums.mean() - sums.margin()).max(-1.0),
                high: (sums.mean() + sums.margin()).min(1.0),
            });
        }
        let edge = |group: &GroupEdge| group.edge;
        self.group_spread = spread(self.groups.iter().map(edge), self.streets().map(edge));
        self.groups_verdict = self.verdict_on_groups(tally, looks).filter(|_| won > 0.0);

        for (character, sums) in
            rules.scripts.iter().flat_map(|it| &it.characters).zip(&tally.characters)
        {
            let (edge, margin) = (sums.mean(), sums.margin());
            let (low, high) = ((edge - margin).max(-1.0), (edge + margin).min(1.0));
            self.characters.push(CharacterEdge { name: character.name.clone(), edge, low, high });
        }
        for ((_, way), &count) in ways(rules).into_iter().zip(&tally.usage.endings) {
            let Share { share, low, high } = Share::of(count, games);
            self.endings.push(WayToEnd { way, share, low, high });
        }
        self.never_matter = tally.usage.idle(rules);

        let [low, round, high] = tally.first_out.median(games);
        let with_one = Share::of(tally.first_out.total(), games);
        self.first_out =
            (with_one.share > 0.0).then_some(FirstOut { games: with_one, round, low, high });
        self.early_leader = self.early_leader_of(tally);
        self
    }

    fn verdict_on_groups(&self, tally: &Tally, looks: u32) -> Option<GroupsVerdict> {
        let groups = || self.groups.iter().zip(&tally.edges).enumerate();
        let mut gaps = Vec::new();
        for (at, (street, sums)) in groups().filter(|(_, (group, _))| group.is_street) {
            gaps.extend(groups().filter(|&(other, _)| other != at).map(|(_, (other, its))| Gap {
                lead: other.edge - street.edge,
                error: sums.margin().hypot(its.margin()) / NORMAL_95,
            }));
        }
        (!gaps.is_empty()).then(|| match are_within(&gaps, EVEN_GROUPS, looks) {
            Some(true) => GroupsVerdict::Even,
            Some(false) => GroupsVerdict::Uneven,
            None => GroupsVerdict::Unsettled,
        })
    }

    pub(super) fn outline(&self) -> Outline {
        let is_alike = self.players.iter().all(|name| *name == self.players[0]);
        let rounds = [self.median_rounds_low, self.median_rounds, self.median_rounds_high];
        Outline {
            name: if is_alike { self.players[0].clone() } else { self.players.join(",") },
            players: self.players.len(),
            median_rounds: self.median_rounds,
            minutes: self.minutes,
            unfinished: self.unfinished,
            seats: self.seats.clone(),
            seat_spread: self.seat_spread,
            seats_verdict: self.seats_verdict,
            groups: self.groups.clone(),
            group_spread: self.group_spread,
            groups_verdict: self.groups_verdict,
            characters: self.characters.clone(),
            games: self.games,
            ranges: Ranges {
                rounds: rounds.map(|it| Some(it? as f64)),
                minutes: [self.minutes_low, self.minutes, self.minutes_high],
            },
            ties: self.ties,
            seconds_per_turn: self.seconds_per_turn,
        }
    }

    pub(super) fn has_winners(&self) -> bool {
        self.seats.iter().any(|seat| seat.win_rate > 0.0)
    }

    fn early_leader_of(&self, tally: &Tally) -> Option<EarlyLeader> {
        let round = self.median_rounds.map_or(EARLY_ROUND, |median| (median / 3).max(1));
        let round = round.min(tally.leads.len() as u64);
        let leads =
            tally.leads.get(round.checked_sub(1)? as usize).filter(|it| it.with_winner > 0)?;
        let Share { share: win_rate, low, high } = Share::of(leads.won_by_leader, leads.games);
        let par = leads.with_winner as f64 / leads.games as f64 / self.seats.len() as f64;
        Some(EarlyLeader { round, win_rate, low, high, par })
    }

    pub(crate) fn streets(&self) -> impl Iterator<Item = &GroupEdge> + Clone {
        self.groups.iter().filter(|group| group.is_street)
    }
}
