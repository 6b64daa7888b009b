//! What a game asks of a player, and what they can answer.

use serde::{Deserialize, Serialize};

/// A question that the game is waiting for one seat to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Decision {
    /// Who has to answer, from 0.
    pub seat: usize,
    /// What is asked.
    #[serde(flatten)]
    pub question: Question,
}

/// What is asked, with the actions that answer it.
///
/// A player may also `Sell`, `SellAll` and `Mortgage` when asked to buy a deed or bid for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "question", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// Between two turns: `Build`, `Sell`, `SellAll`, `Mortgage`, `Lift` or `Offer`, until `Done` or `Wait`.
    Manage,
    /// `Buy` or `Decline`.
    Buy {
        /// The deed's square.
        square: usize,
    },
    /// A sealed `Bid` for a deed, or `Decline`.
    Bid {
        /// The deed's square.
        square: usize,
    },
    /// In jail: `Roll`, `PayFine` or `UseCard`.
    Jail,
    /// `Pay`, or take the `Alternative`.
    Choose {
        /// What `Pay` costs.
        amount: i64,
        /// What the alternative costs, or `None` if it is to draw a card.
        alternative: Option<i64>,
    },
    /// `Sell`, `SellAll` or `Mortgage` until the debt can be paid.
    Debt {
        /// What is owed.
        amount: i64,
    },
    /// For a mortgaged deed that has changed hands: `Lift`, or `Keep` and pay the interest.
    TakeOver {
        /// The deed's square.
        square: usize,
    },
    /// `Accept` or `Decline` the table's [offer](super::Table::offer).
    Trade,
    /// In a shortage: how many buildings the player would `Want` now.
    Demand {
        /// Hotels, not houses.
        hotel: bool,
    },
    /// A sealed `Bid` for one building, or `Decline`.
    BidBuilding {
        /// A hotel, not a house.
        hotel: bool,
        /// The lowest bid allowed.
        least: i64,
    },
    /// Where to `Build` what was won at auction.
    Place {
        /// A hotel, not a house.
        hotel: bool,
    },
    /// The speed die shows the bus: `Move` by either die, or by both.
    Bus {
        /// The first die.
        first: u32,
        /// The second.
        second: u32,
    },
    /// All three dice are alike: `Move` forwards to any square, by up to a whole lap.
    Triple,
    /// `Pick` one of the table's [options](super::Table::options), as at a short cut, or the token to move.
    Pick {
        /// How many there are.
        options: u32,
    },
}

/// An answer to a [`Question`]. The game checks each one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Nothing more until the next turn is over.
    Done,
    /// Nothing more until the player has this much cash, they get a deed or change one, a sold-out
    /// group that they share changes hands, or the bank again has buildings after running out.
    Wait {
        /// The cash at which to be asked again.
        cash: i64,
    },
    /// Buys the deed at its price.
    Buy,
    /// Says no to a deed, an auction or a trade.
    Decline,
    /// Bids in an auction.
    Bid {
        /// The most that the player will pay.
        amount: i64,
    },
    /// Throws for a double in jail.
    Roll,
    /// Leaves jail by paying.
    PayFine,
    /// Leaves jail with a card.
    UseCard,
    /// Takes the first option of a choice.
    Pay,
    /// Takes the second.
    Alternative,
    /// Adds one building.
    Build {
        /// The street's square.
        square: usize,
    },
    /// Sells one building, or in a shortage as many as have to go with a hotel.
    Sell {
        /// The street's square.
        square: usize,
    },
    /// Sells all buildings of a group.
    SellAll {
        /// The square of one of its streets.
        square: usize,
    },
    /// Mortgages a deed.
    Mortgage {
        /// The deed's square.
        square: usize,
    },
    /// Lifts a mortgage.
    Lift {
        /// The deed's square.
        square: usize,
    },
    /// Keeps a mortgage that was taken over.
    Keep,
    /// Proposes a trade.
    Offer(Box<Trade>),
    /// Accepts a trade.
    Accept,
    /// Says how many scarce buildings the player would buy now.
    Want {
        /// That number.
        count: u32,
    },
    /// Moves the token forwards.
    Move {
        /// By so many squares.
        steps: u32,
    },
    /// Takes one of the options of a square or a card, or moves one of several tokens.
    Pick {
        /// The option's place among them, from 0.
        option: u32,
    },
}

/// A trade as its proposer sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trade {
    /// The other seat.
    pub to: usize,
    /// What the proposer hands over.
    pub give: Bundle,
    /// What the proposer gets.
    pub take: Bundle,
}

/// One side of a trade.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Bundle {
    /// Cash.
    pub cash: i64,
    /// The squares of deeds.
    pub squares: Vec<usize>,
    /// Cards that free from jail.
    pub jail_cards: usize,
}

impl Action {
    /// What a game log calls it.
    pub(crate) fn name(&self) -> String {
        let json = serde_json::to_value(self).expect("its keys are strings");
        json["action"].as_str().unwrap_or_default().to_owned()
    }

    /// Proposes to seat `to` that it get `give` in return for `take`.
    pub fn offer(to: usize, give: Bundle, take: Bundle) -> Self {
        Self::Offer(Box::new(Trade { to, give, take }))
    }
}

impl Bundle {
    /// Cash, the squares of deeds, and a number of jail cards.
    pub fn new(cash: i64, squares: impl Into<Vec<usize>>, jail_cards: usize) -> Self {
        Self { cash, squares: squares.into(), jail_cards }
    }
}
