//! The answer to "what should I do here?"

use serde::{Deserialize, Serialize};

use super::price::Price;
use crate::game::Action;

/// A kind of question about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// Whether to stay in jail.
    Jail,
    /// What to build.
    Build,
    /// Whether to buy a deed, and the most to bid for it.
    Buy,
    /// Whether a trade is good, and the cash that would make it fair.
    Trade,
    /// The best plan for all that comes before the throw: a trade, mortgages, buildings and the way out of jail.
    Turn,
    /// What to sell or mortgage to pay a debt.
    Debt,
    /// The best trade that the other side has reason to accept.
    Offer,
}

/// What a player should do, and how sure that is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// The title of the rules.
    pub name: String,
    /// The question, unless there was nothing to decide.
    pub about: Option<Topic>,
    /// The seat that is advised, from 0.
    pub seat: usize,
    /// Each seat's chance to win: without the trade if it is about one, and otherwise after the best option.
    pub seats: Vec<SeatChance>,
    /// What the player could do, with the best first.
    pub options: Vec<AdvisedOption>,
    /// Whether the first option is better than all others beyond chance.
    pub settled: bool,
    /// Whether another option is better beyond chance if all rivals play in one of the styles. A note then says which.
    pub depends_on_players: bool,
    /// For a trade: what the player would pay if both sides were to gain alike. Below 0 they get it.
    pub fair_cash: Option<Price>,
    /// For a deed: the most that is worth paying to keep it from the others. It rests on the same
    /// games as the advice, so the two agree.
    pub max_bid: Option<Price>,
    /// The bot that plays each seat from then on.
    pub players: Vec<String>,
    /// The games that were played in all. There are none if the advice is exact.
    pub games: u64,
    /// The rounds after which a game counts as won by nobody.
    pub max_rounds: u32,
    /// The seed.
    pub seed: u64,
    /// What else the player should know about the options, in sentences: why one is missing, which
    /// deeds one mortgages, and the interest on mortgaged deeds in a trade.
    pub notes: Vec<String>,
    /// How the rules were read, in phrases.
    pub assumptions: Vec<String>,
    /// The options at the top that are too close to call.
    #[serde(skip)]
    pub(crate) close: usize,
    /// The trade's partner and its terms in words.
    #[serde(skip)]
    pub(crate) trade: Option<(usize, String)>,
    #[serde(skip)]
    pub(crate) currency: String,
}

/// One thing that the player could do.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AdvisedOption {
    /// The name of its main action in a game log, such as `roll`, `pay_fine`, `use_card`, `build`, `done`,
    /// `buy`, `accept`, `decline`, `pick`, `offer`, `mortgage` or `sell`.
    pub id: String,
    /// What to do, in words.
    pub text: String,
    /// What the player does, in order, as in a game log.
    pub actions: Vec<Action>,
    /// What differs in its games, in sentences: for the best option from the next best, and for any other from the best.
    pub reasons: Vec<String>,
    /// The share of its games that the player wins.
    pub win_rate: f64,
    /// The lower end of the win rate's 95% interval.
    pub low: f64,
    /// The upper end of the win rate's 95% interval.
    pub high: f64,
    /// The games that it got.
    pub games: u64,
    /// Every seat's chance after it.
    pub seats: Vec<SeatChance>,
    #[serde(skip)]
    pub(crate) condition: String,
}

/// One player's chance to win.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeatChance {
    /// The player's name in the position, or else `Player 1` and so on.
    pub name: String,
    /// The share of games that they win.
    pub win_rate: f64,
    /// The lower end of the win rate's 95% interval.
    pub low: f64,
    /// The upper end of the win rate's 95% interval.
    pub high: f64,
}
