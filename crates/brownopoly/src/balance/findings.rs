//! The verdict in sentences. None calls a thing unfair that chance could explain.

use super::assessment::Assessment;
use super::figures::{CharacterEdge, GroupEdge, Share, mean};
use super::settling::{EVEN_GROUPS, GroupsVerdict, SeatsVerdict};
use crate::ids::GroupId;
use crate::rules::Rules;
use crate::text::{capitalised, counted, grouped, listed, percent, points};
use crate::tournament::Record;

/// A group decides the game if its first owner wins this share of games.
const DECISIVE: f64 = 0.9;

impl Assessment {
    pub(super) fn with_findings(self, original: &Rules) -> Self {
        let findings = [
            Some(self.of_length()),
            Some(self.of_endings()),
            self.of_ways(),
            self.of_seats(),
            self.of_tables(),
            self.of_characters(),
            self.of_decisive_groups(),
            self.of_groups(),
            self.of_poor_buys(),
        ];
        let later = [
            self.of_drama(original),
            self.of_first_out(),
            self.of_early_leader(),
            self.of_what_never_matters(),
            without_edges(original, original.groups_with_deeds()),
        ];
        let findings = findings
            .into_iter()
            .flatten()
            .chain(self.disagreements())
            .chain(later.into_iter().flatten())
            .collect();
        Self { findings, ..self }
    }

    fn limit(&self) -> String {
        counted(self.max_rounds.into(), "round")
    }

    fn of_length(&self) -> String {
        let whole = |minutes: f64| minutes.round() as u64;
        let length = match self.median_rounds.zip(self.minutes) {
            None => format!("most games are still running after {}.", self.limit()),
            Some((rounds, minutes)) => format!(
                "half of the games are over after {}{}. That is about {}{}, {}.",
                counted(rounds, "round"),
                range(self.median_rounds_low, self.median_rounds_high),
                counted(whole(minutes), "minute"),
                range(self.minutes_low.map(whole), self.minutes_high.map(whole)),
                match self.seconds[..] {
                    [] => format!("if a turn takes {} seconds", self.seconds_per_turn),
                    _ => format!(
                        "at an assumed {:.0} seconds for an average turn",
                        self.seconds_per_turn
                    ),
                }
            ),
        };
        match self.of_styles_lengths() {
            Some(range) => format!("{range} At a table of mixed styles, {length}"),
            None => capitalised(&length),
        }
    }

    fn of_drama(&self, rules: &Rules) -> Option<String> {
        let drama = self.drama.as_ref()?;
        let decisions = match drama.decisions_that_matter {
            _ if !rules.has_decisions() => {
                "Nobody has anything to decide, so it is all luck.".to_owned()
            }
            ..0.05 => {
                "Hardly any decision moves a player's chance to win by over 2 points.".to_owned()
            }
            count => format!(
                "Each player makes about {count:.1} decisions that move their chance to win by over 2 points."
            ),
        };
        Some(format!(
            "The favourite changes {:.1} times in a game, and the player who is last at half time still wins {} of games. {decisions}",
            drama.lead_changes,
            percent(drama.comeback_rate, 0)
        ))
    }

    fn of_endings(&self) -> String {
        let unwon = format!("{} of games end with no winner.", share(self.ties));
        let unfinished =
            format!("{} of games have not ended after {}.", share(self.unfinished), self.limit());
        match (self.unfinished.share > 0.0, self.ties.share > 0.0) {
            (false, false) => "Every game ends with a winner.".to_owned(),
            (false, true) => unwon,
            (true, false) => unfinished,
            (true, true) => format!("{unfinished} {unwon}"),
        }
    }

    fn of_ways(&self) -> Option<String> {
        let mut ways = Vec::from_iter(&self.endings);
        ways.sort_by(|a, b| b.share.total_cmp(&a.share));
        let told = ways.iter().map(|it| match it.share {
            0.0 => format!("{} in none", it.way),
            _ => format!(
                "{} in {}",
                it.way,
                share(Share { share: it.share, low: it.low, high: it.high })
            ),
        });
        (ways.len() > 1).then(|| format!("Games are decided by {}.", listed(told)))
    }

    /// They are judged as groups are, against the mean of all.
    fn of_characters(&self) -> Option<String> {
        let mut all = Vec::from_iter(&self.characters);
        all.sort_by(|a, b| b.edge.total_cmp(&a.edge));
        let (best, worst) = (all.first()?, all.last()?);
        let mean = mean(all.iter().map(|it| it.edge));
        let named = |is_off: &dyn Fn(&CharacterEdge) -> bool, what: &str| {
            let names = Vec::from_iter(all.iter().filter(|it| is_off(it)).map(|it| &it.name));
            let verb = if names.len() == 1 { "is" } else { "are" };
            (!names.is_empty()).then(|| format!("{} {verb} too {what}", listed(names)))
        };
        let strong = named(&|it| it.edge > mean + EVEN_GROUPS / 2.0 && it.low > mean, "strong");
        let weak = named(&|it| it.edge < mean - EVEN_GROUPS / 2.0 && it.high < mean, "weak");
        let verdict = match strong
            .into_iter()
            .chain(weak)
            .reduce(|all, next| format!("{all}, and {next}"))
        {
            Some(faults) => format!("The characters are uneven: {faults}"),
            None if best.high - worst.low <= EVEN_GROUPS => "The characters are even".to_owned(),
            None => "Whether the characters are even is unsettled, and takes more games".to_owned(),
        };
        let [most, least] = [best, worst].map(|it| points(it.edge));
        Some(format!(
            "{verdict}. A player's chance to win changes by {most} points as {}, and by {least} as {}.",
            best.name, worst.name
        ))
    }

    fn of_what_never_matters(&self) -> Option<String> {
        let all = listed(&self.never_matter);
        (!all.is_empty())
            .then(|| format!("Some things never matter in {}: {all}.", counted(self.games, "game")))
    }

    fn of_seats(&self) -> Option<String> {
        let by_rate = |a: &&Record, b: &&Record| a.win_rate.total_cmp(&b.win_rate);
        let best = self.seats.iter().rev().max_by(by_rate).filter(|it| it.win_rate > 0.0)?;
        let worst = self.seats.iter().rev().min_by(by_rate)?;
        let [most, least] = [best, worst].map(|seat| percent(seat.win_rate, 1));
        let rates = format!("{} wins {most} of games, and {} wins {least}", best.name, worst.name);
        let among = match self.seats.iter().map(|seat| seat.win_rate).sum::<f64>() {
            0.95.. => String::new(),
            _ => format!(
                " Among the games that somebody wins, they are {:.1} points apart.",
                100.0 * self.seat_spread
            ),
        };
        Some(match self.seats_verdict {
            SeatsVerdict::Unfair => format!("The seats are not fair: {rates}.{among}"),
            SeatsVerdict::Fair => {
                format!("The seats are fair: each wins from {least} to {most} of games.")
            }
            SeatsVerdict::Unsettled => {
                format!(
                    "Whether the seats are fair is unsettled, and takes more games: {rates}.{among}"
                )
            }
        })
    }

    /// A whole group of streets is meant to win games, but railways and utilities are not.
    fn of_decisive_groups(&self) -> Option<String> {
        let par = mean(self.seats.iter().map(|seat| seat.win_rate));
        let others = self.groups.iter().filter(|it| !it.is_street && par + it.low > DECISIVE);
        let sentences = others.map(|it| {
            let rate = percent((par + it.edge).min(1.0), 0);
            format!(
                "The group {} decides the game: whoever starts with it wins {rate} of games.",
                it.name
            )
        });
        sentences.reduce(|all, next| format!("{all} {next}"))
    }

    fn of_groups(&self) -> Option<String> {
        let verdict = self.groups_verdict?;
        let mut groups: Vec<&GroupEdge> = self.groups.iter().collect();
        groups.sort_by(|a, b| b.edge.total_cmp(&a.edge));
        let (best, worst) = (groups[0], groups.iter().rfind(|it| it.is_street)?);
        let other = if best.name == worst.name { groups[1] } else { worst };
        let gains = format!(
            "Starting with a whole group changes a player's chance to win by {} points for {}, and by {} for {}",
            points(best.edge),
            best.name,
            points(other.edge),
            other.name
        );
        let named = |is_off: &dyn Fn(&GroupEdge) -> bool, what: &str| {
            let names: Vec<_> = groups.iter().filter(|it| is_off(it)).map(|it| &it.name).collect();
            let verb = if names.len() == 1 { "is" } else { "are" };
            (!names.is_empty()).then(|| format!("{} {verb} too {what}", listed(names)))
        };
        let mean = mean(self.streets().map(|group| group.edge));
        let is_strong = |it: &GroupEdge| it.edge > mean + EVEN_GROUPS / 2.0 && it.low > mean;
        let is_weak =
            |it: &GroupEdge| it.is_street && it.edge < mean - EVEN_GROUPS / 2.0 && it.high < mean;
        let faults = named(&is_strong, "strong").into_iter().chain(named(&is_weak, "weak"));
        Some(match (verdict, faults.reduce(|all, next| format!("{all}, and {next}"))) {
            (GroupsVerdict::Even, _) => format!("The groups are even. {gains}."),
            (GroupsVerdict::Uneven, Some(faults)) => {
                format!("The groups are uneven: {faults}. {gains}.")
            }
            (GroupsVerdict::Uneven, None) => format!("The groups are uneven. {gains}."),
            (GroupsVerdict::Unsettled, _) => {
                format!("Whether the groups are even is unsettled, and takes more games. {gains}.")
            }
        })
    }

    fn of_poor_buys(&self) -> Option<String> {
        let poor: Vec<_> =
            self.groups.iter().filter(|it| it.high < 0.0).map(|it| &it.name).collect();
        let (verb, its) =
            if poor.len() == 1 { ("is", "its price") } else { ("are", "their prices") };
        (!poor.is_empty())
            .then(|| format!("Even as a whole group, {} {verb} not worth {its}.", listed(poor)))
    }

    fn of_first_out(&self) -> Option<String> {
        let first = self.first_out?;
        Some(match first.round {
            Some(round) => format!(
                "In half of the games, somebody has been knocked out by round {}{}.",
                grouped(round),
                range(first.low, first.high)
            ),
            None => format!("A player is knocked out in {} of games.", share(first.games)),
        })
    }

    fn of_early_leader(&self) -> Option<String> {
        let leader = self.early_leader?;
        Some(format!(
            "The player who leads after round {} wins {} of games, where an average player wins {}.",
            leader.round,
            share(Share { share: leader.win_rate, low: leader.low, high: leader.high }),
            percent(leader.par, 0)
        ))
    }
}

/// Names those of some groups whose edge cannot be measured, if there are any.
pub(super) fn without_edges(
    rules: &Rules,
    groups: impl Iterator<Item = GroupId>,
) -> Option<String> {
    let names: Vec<_> =
        groups.filter(|&it| !rules.has_edge(it)).map(|it| &rules.groups[it].name).collect();
    (!names.is_empty()).then(|| {
        format!(
            "No edge is measured for {}: the opening cash does not cover the prices, and with `money.min` the rest would not be owed.",
            listed(names)
        )
    })
}

/// Nothing if both ends are the same.
fn range(low: Option<u64>, high: Option<u64>) -> String {
    match (low, high) {
        (Some(low), Some(high)) if low < high => {
            format!(" ({} to {})", grouped(low), grouped(high))
        }
        (Some(low), None) => format!(" ({} or more)", grouped(low)),
        _ => String::new(),
    }
}

fn share(Share { share, low, high }: Share) -> String {
    let decimals = if share < 0.001 { 2 } else { 1 };
    let [share, low, high] = [share, low, high].map(|it| percent(it, decimals));
    format!("{share} ({low} to {high})")
}
