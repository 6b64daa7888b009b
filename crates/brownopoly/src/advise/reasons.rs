//! Why one option wins more than another, from what differs in the next rounds of their games.

use super::options::{Choice, Options};
use super::playouts::Playouts;
use crate::error::Result;
use crate::game::{Action, GameEvent, GameObserver, Party, Question, State, Table};
use crate::ids::{CounterId, Seat};
use crate::rules::Rules;
use crate::statistics::error_of_mean;
use crate::text::{counted, percent, printable};
use crate::turn::TokenEvent;

/// The games that are followed, and for how many rounds. A race moves on faster than a game of property.
const GAMES: usize = 400;
const ROUNDS: u32 = 10;
const ROUNDS_WITHOUT_DEEDS: u32 = 3;
/// A difference is a reason if it is so many standard errors, and this share of the larger figure.
const SURE: f64 = 3.0;
const LARGE: f64 = 0.05;
/// The reasons that agree with an option's rank. One more may speak against it.
const MAX_REASONS: usize = 2;
const MAX_COUNTERS: usize = 8;

/// Something about those rounds that a player would care about.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Won,
    RentCollected,
    RentPaid,
    /// Whether the player has had to sell a building to meet a debt.
    ForcedSale,
    SentBack,
    SendsBack,
    Cash,
    StepsLeft,
    Counter(CounterId),
    Bankrupt(Seat),
    Groups(Seat),
    Buildings(Seat),
}

/// What has happened to one player in one game.
#[derive(Default)]
struct Story {
    seat: Seat,
    rent_collected: i64,
    rent_paid: i64,
    has_had_to_sell: bool,
    is_sent_back: bool,
    sends_back: bool,
}

impl GameObserver for Story {
    fn observe(&mut self, _: &Rules, state: &State, event: GameEvent<'_>) {
        let own = Party::Seat(self.seat);
        match event {
            GameEvent::Paid(rent) if rent.rent_of.is_some() => {
                self.rent_collected = self.rent_collected.saturating_add(if rent.to == own {
                    rent.amount
                } else {
                    0
                });
                self.rent_paid =
                    self.rent_paid.saturating_add(if rent.from == own { rent.amount } else { 0 });
            }
            GameEvent::Acted {
                seat,
                question: Question::Debt { .. },
                action: Action::Sell { .. } | Action::SellAll { .. },
            } => {
                self.has_had_to_sell |= seat == self.seat && state.turn.mover == seat;
            }
            GameEvent::Token { seat, event: TokenEvent::Displaced(_) }
                if seat != state.turn.mover =>
            {
                self.is_sent_back |= seat == self.seat;
                self.sends_back |= state.turn.mover == self.seat;
            }
            _ => {}
        }
    }
}

impl Measure {
    fn all(table: &Table, seat: Seat) -> Vec<Self> {
        let rules = table.rules();
        let mut all = vec![
            Self::Won,
            Self::RentCollected,
            Self::RentPaid,
            Self::ForcedSale,
            Self::SentBack,
            Self::SendsBack,
        ];
        all.push(if rules.goal.is_a_place() { Self::StepsLeft } else { Self::Cash });
        let counters = rules.scripts.iter().flat_map(|it| it.counters.iter_enumerated());
        all.extend(
            counters.filter(|it| !it.1.is_shared).take(MAX_COUNTERS).map(|it| Self::Counter(it.0)),
        );
        let seats = [seat].into_iter().chain(table.state().others(seat));
        all.extend(
            seats.flat_map(|it| [Self::Bankrupt(it), Self::Groups(it), Self::Buildings(it)]),
        );
        all
    }

    fn of(self, story: &Story, table: &Table) -> f64 {
        let (rules, state, own) = (table.rules(), table.state(), story.seat);
        match self {
            Self::Won => (table.winner() == Some(own)).into(),
            Self::RentCollected => story.rent_collected as f64,
            Self::RentPaid => story.rent_paid as f64,
            Self::ForcedSale => story.has_had_to_sell.into(),
            Self::SentBack => story.is_sent_back.into(),
            Self::SendsBack => story.sends_back.into(),
            Self::Cash => state.players[own].cash as f64,
            Self::StepsLeft => state.steps_left(rules, own) as f64,
            Self::Counter(id) => state.ledger.as_ref().map_or(0.0, |it| it.counter(id, own) as f64),
            Self::Bankrupt(seat) => state.players[seat].is_out.into(),
            Self::Groups(seat) => rules
                .street_groups()
                .any(|it| table.owner_of_group(rules.groups[it].deeds[0]) == Some(seat))
                .into(),
            Self::Buildings(seat) => {
                let deeds = rules.deeds.keys().map(|it| table.deed_state(it));
                deeds.filter(|it| it.owner == Some(seat)).map(|it| f64::from(it.level)).sum()
            }
        }
    }

    /// Whether more of it is good for a seat, if that can be said.
    fn is_good(self, own: Seat) -> Option<bool> {
        match self {
            Self::Won | Self::RentCollected | Self::SendsBack | Self::Cash => Some(true),
            Self::RentPaid | Self::ForcedSale | Self::SentBack | Self::StepsLeft => Some(false),
            Self::Counter(_) => None,
            Self::Bankrupt(seat) => Some(seat != own),
            Self::Groups(seat) | Self::Buildings(seat) => Some(seat == own),
        }
    }

    /// A sentence without its end, from an option's figure and that of another. There is none if the two read alike.
    fn in_words(self, options: &Options<'_>, figures: [f64; 2], rounds: &str) -> Option<String> {
        let rules = options.table.rules();
        let [own, other] = figures.map(|figure| match self {
            Self::RentCollected | Self::RentPaid | Self::Cash => {
                let unit = 10f64.powi((figure.abs().max(10.0).log10() as i32) - 1);
                rules.money_text(((figure / unit).round() * unit) as i64)
            }
            Self::StepsLeft | Self::Counter(_) | Self::Buildings(_) => format!("{figure:.1}"),
            _ => percent(figure, 0),
        });
        let who = |seat: Seat, [you, they]: [&str; 2]| {
            if seat == options.seat {
                format!("You {you}")
            } else {
                format!("{} {they}", options.names[seat.index()])
            }
        };
        let start = match self {
            Self::Won => format!("You have won within {rounds} in {own} of games"),
            Self::RentCollected => format!("You collect about {own} of rent within {rounds}"),
            Self::RentPaid => format!("You pay about {own} of rent within {rounds}"),
            Self::ForcedSale => {
                format!("You have to sell buildings within {rounds} in {own} of games")
            }
            Self::SentBack => {
                format!("A rival moves a token of yours back within {rounds} in {own} of games")
            }
            Self::SendsBack => {
                format!("You move a rival's token back within {rounds} in {own} of games")
            }
            Self::Cash => format!("You have about {own} in cash after {rounds}"),
            Self::StepsLeft => format!("You have {own} squares to go after {rounds}, on average"),
            Self::Counter(id) => format!(
                "Your {} count is {own} after {rounds}, on average",
                printable(&rules.scripts.as_ref()?.counters[id].name)
            ),
            Self::Bankrupt(seat) => {
                format!("{} bankrupt within {rounds} in {own} of games", who(seat, ["go", "goes"]))
            }
            Self::Groups(seat) => format!(
                "{} a whole group after {rounds} in {own} of games",
                who(seat, ["have", "has"])
            ),
            Self::Buildings(seat) => {
                format!("{} {own} houses after {rounds}, on average", who(seat, ["have", "has"]))
            }
        };
        (own != other).then(|| format!("{start}, against {other}"))
    }
}

/// Gives each of some ranked choices its reasons: the best against the next, and each other against the best.
pub(super) fn add(
    options: &Options<'_>,
    choices: &mut [Choice],
    playouts: &mut Playouts<'_>,
) -> Result<()> {
    if choices.len() < 2 {
        return Ok(());
    }
    let (table, seat) = (options.table, options.seat);
    let count = if table.rules.deeds.is_empty() { ROUNDS_WITHOUT_DEEDS } else { ROUNDS };
    let (measures, rounds) = (&Measure::all(table, seat), counted(count.into(), "round"));
    let mut games = Vec::new();
    for choice in choices.iter() {
        let measured = |story: &Story, table: &Table| {
            Vec::from_iter(measures.iter().map(|it| it.of(story, table)))
        };
        games.push(playouts.follow(
            &choice.trial,
            GAMES,
            count,
            || Story { seat, ..Story::default() },
            measured,
        )?);
    }
    for (at, choice) in choices.iter_mut().enumerate() {
        let (own, other) = (&games[at], &games[usize::from(at == 0)]);
        let mut found = Vec::new();
        for (place, measure) in measures.iter().enumerate() {
            let count = own.len() as f64;
            let means =
                [own, other].map(|games| games.iter().map(|it| it[place]).sum::<f64>() / count);
            let squares =
                own.iter().zip(other).map(|(own, other)| (own[place] - other[place]).powi(2)).sum();
            let (lead, larger) = (means[0] - means[1], means[0].abs().max(means[1].abs()));
            let is_clear = lead.abs() > SURE * error_of_mean(lead, squares, count)
                && (lead.abs() > LARGE * larger || *measure == Measure::StepsLeft);
            let agrees =
                measure.is_good(seat).is_none_or(|is_good| (is_good == (lead > 0.0)) == (at == 0));
            // A difference counts by how large it is beside the usual size of the figure.
            let size =
                (own.iter().chain(other).map(|it| it[place].powi(2)).sum::<f64>() / count).sqrt();
            found.extend(
                measure
                    .in_words(options, means, &rounds)
                    .filter(|_| is_clear)
                    .map(|text| (agrees, lead.abs() / size, text)),
            );
        }
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let against = if at == 0 { "with the next best option" } else { "with the best option" };
        let side = |agrees: bool, most| {
            found
                .iter()
                .filter(move |it| it.0 == agrees)
                .take(most)
                .map(|it| format!("{} {against}.", it.2))
        };
        choice.reasons.extend(side(true, MAX_REASONS).chain(side(false, 1)));
        if choice.reasons.is_empty() {
            choice.reasons.push(format!("The next {rounds} go much as they do {against}."));
        }
    }
    Ok(())
}
