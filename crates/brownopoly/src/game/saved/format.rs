//! The keys of a saved game, format 1. They never change, whatever becomes of the engine's types.
//!
//! Each `…Names` type mirrors one of those, so a change there does not compile until it is dealt
//! with here. A new key needs a default, with which older games open.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::action::Trade;
use crate::game::payment::{Party, Payment};
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::cards::HeldCard;
use crate::game::state::property::DeedState;
use crate::game::state::task::{Auction, Lot, Phase, Poll, Task};
use crate::ids::{ChoiceId, DeckId, DeedId, Seat, SquareId};
use crate::limits::SEATS;
use crate::random::Random;
use crate::rules::{Alternative, DeckOrder, Ending, Rank, RouteId, Step, Surcharge};
use crate::text::is_default;
use crate::turn::{Pile, Roll, TeamTurn, Token};

pub(super) const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Saved<Ledger> {
    pub(super) format: u64,
    pub(super) name: String,
    pub(super) rules: String,
    pub(super) max_rounds: u32,
    pub(super) round: u32,
    pub(super) turns: u64,
    pub(super) transfers: u64,
    pub(super) mover: Seat,
    /// Written only where it is not the mover's seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<Seat>,
    /// The keys of the switches that are on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) switches: Vec<String>,
    pub(super) players: Vec<SavedPlayer>,
    /// Under rules that have routes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) teams: Option<SavedTeams>,
    /// Under rules that have scripts.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    pub(super) ledger: Option<Ledger>,
    pub(super) deeds: Vec<SavedDeed>,
    pub(super) jail_cards: Vec<SavedCard>,
    /// For each deck, the cards that are known to have gone under it.
    #[serde(default)]
    pub(super) seen_cards: Vec<Vec<u32>>,
    pub(super) pot: i64,
    #[serde(with = "PhaseNames")]
    pub(super) phase: Phase,
    pub(super) throw_total: u32,
    pub(super) drawn: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) moved_from: SquareId,
    pub(super) tasks: Vec<SavedTask>,
    pub(super) offer: Option<(Seat, Trade)>,
    pub(super) is_waiting: bool,
    pub(super) ending: Option<Ending>,
    /// A table has none of this.
    pub(super) hidden: Option<SavedChance>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedPlayer {
    #[serde(with = "TokenNames")]
    pub(super) token: Token,
    pub(super) cash: i64,
    pub(super) is_out: bool,
    pub(super) has_lapped: bool,
    pub(super) manages_at: i64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTeams {
    /// For each seat, the steps of its tokens along its route.
    pub(super) steps: Vec<Vec<Step>>,
    #[serde(with = "TeamTurnNames")]
    pub(super) turn: TeamTurn,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TeamTurn")]
struct TeamTurnNames {
    again_throws: u16,
    tries_to_enter: u16,
    total: Option<i32>,
    moving: Option<Step>,
    last_moved: Option<Step>,
    is_last_roll: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedChance {
    pub(super) dice: [Random; SEATS],
    pub(super) ties: Random,
    pub(super) piles: Vec<SavedPile>,
    pub(super) bids: [i64; SEATS],
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedDeed(#[serde(with = "DeedNames")] pub(super) DeedState);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedCard(#[serde(with = "CardNames")] pub(super) HeldCard);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedPile(#[serde(with = "PileNames")] pub(super) Pile);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTask(#[serde(with = "TaskNames")] pub(super) Task);

#[derive(Serialize, Deserialize)]
#[serde(remote = "DeedState")]
struct DeedNames {
    owner: Option<Seat>,
    level: u8,
    is_mortgaged: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "HeldCard")]
struct CardNames {
    holder: Seat,
    deck: DeckId,
    card: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pile")]
struct PileNames {
    #[serde(skip)]
    order: DeckOrder,
    cards: Vec<u32>,
    place: usize,
    random: Random,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Token")]
struct TokenNames {
    square: SquareId,
    doubles_in_a_row: u16,
    jail_attempt: u16,
    rolls_again: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    is_held: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    turns_to_miss: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Roll")]
pub(super) struct RollNames {
    stride: i32,
    turns_to_miss: u16,
    rolls_again: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    route: Option<RouteId>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Phase")]
enum PhaseNames {
    Between { asked: u8, actions: u8 },
    Jail { rolls: u16 },
    Rolled { rolls: u16 },
    Closing,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Task")]
enum TaskNames {
    Pay(#[serde(with = "PaymentNames")] Payment),
    Choose {
        amount: i64,
        #[serde(rename = "game_effect", with = "AlternativeNames")]
        instead: Alternative,
    },
    Draw {
        deck: DeckId,
        #[serde(default, skip_serializing_if = "is_default", with = "RollNames")]
        roll: Roll,
    },
    Pick {
        choice: ChoiceId,
        #[serde(with = "RollNames")]
        roll: Roll,
    },
    PickToken,
    FollowCapture,
    Land {
        square: SquareId,
        #[serde(with = "SavedSurcharge")]
        surcharge: Option<Surcharge>,
    },
    Sale {
        deed: DeedId,
    },
    Receive {
        deed: DeedId,
    },
    Deal {
        dealt: u32,
    },
    Bus {
        faces: [u32; 2],
    },
    Triple,
    MoveOn,
    PayByRank {
        #[serde(with = "RankNames")]
        rank: Rank,
        amount: i64,
        is_owed_by_mover: bool,
    },
    Auction(#[serde(with = "AuctionNames")] Auction),
    Poll(#[serde(with = "PollNames")] Poll),
    Place {
        seat: Seat,
        hotel: bool,
        price: i64,
    },
    TakeOver {
        seat: Seat,
        deed: DeedId,
    },
    Answer,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Payment")]
struct PaymentNames {
    #[serde(with = "PartyNames")]
    from: Party,
    #[serde(with = "PartyNames")]
    to: Party,
    amount: i64,
    rent_of: Option<DeedId>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Party")]
enum PartyNames {
    Bank,
    Pot,
    Seat(Seat),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Alternative")]
enum AlternativeNames {
    #[serde(rename = "OrDraw")]
    Draw(DeckId),
    #[serde(rename = "OrPercent")]
    OfAssets(u32),
    OfWorth(u32),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rank")]
enum RankNames {
    Richest,
    Poorest,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Auction")]
struct AuctionNames {
    #[serde(with = "LotNames")]
    lot: Lot,
    to_ask: SeatSet,
    #[serde(default)]
    bidders: SeatSet,
    #[serde(default)]
    first: Seat,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Lot")]
enum LotNames {
    Deed(DeedId),
    Building { deed: DeedId, builder: Seat },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Poll")]
struct PollNames {
    deed: DeedId,
    builder: Seat,
    to_ask: SeatSet,
    wanting: SeatSet,
    wanted: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Surcharge")]
enum SurchargeNames {
    Times(u32),
    Throw(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedSurcharge(#[serde(with = "SurchargeNames")] Surcharge);

impl SavedSurcharge {
    pub(super) fn serialize<S: Serializer>(
        it: &Option<Surcharge>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        it.map(Self).serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Option<Surcharge>, D::Error> {
        Ok(Option::<Self>::deserialize(input)?.map(|it| it.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tasks_keep_the_names_that_saved_games_of_format_1_use() {
        let tasks = r#"[
            {"Pay": {"from": {"Seat": 1}, "to": "Bank", "amount": 5, "rent_of": null}},
            {"Pay": {"from": "Pot", "to": {"Seat": 0}, "amount": 5, "rent_of": 3}},
            {"Choose": {"amount": 5, "game_effect": {"OrDraw": 1}}},
            {"Choose": {"amount": 5, "game_effect": {"OrPercent": 10}}},
            {"Draw": {"deck": 1}},
            {"Pick": {"choice": 2, "roll": {"stride": -3, "turns_to_miss": 1, "rolls_again": true}}},
            {"Land": {"square": 7, "surcharge": {"Times": 2}}},
            {"Land": {"square": 7, "surcharge": {"Throw": 10}}},
            {"Sale": {"deed": 3}},
            {"Bus": {"faces": [1, 5]}},
            "Triple",
            "PickToken",
            "FollowCapture",
            "MoveOn",
            {"PayByRank": {"rank": "Richest", "amount": 5, "is_owed_by_mover": true}},
            {"PayByRank": {"rank": "Poorest", "amount": 5, "is_owed_by_mover": false}},
            {"Receive": {"deed": 3}},
            {"Deal": {"dealt": 2}},
            {"Auction": {"lot": {"Deed": 3}, "to_ask": 6, "bidders": 255, "first": 0}},
            {"Auction": {"lot": {"Building": {"deed": 3, "builder": 1}}, "to_ask": 2, "bidders": 3, "first": 1}},
            {"Poll": {"deed": 3, "builder": 1, "to_ask": 2, "wanting": 1, "wanted": 4}},
            {"Place": {"seat": 1, "hotel": true, "price": 90}},
            {"TakeOver": {"seat": 1, "deed": 3}},
            "Answer"
        ]"#;
        let read: Vec<SavedTask> = serde_json::from_str(tasks).unwrap();
        assert_eq!(serde_json::json!(read), tasks.parse::<serde_json::Value>().unwrap());
        let phases = r#"[{"Between": {"asked": 1, "actions": 2}}, {"Jail": {"rolls": 1}}, {"Rolled": {"rolls": 2}}]"#;
        for phase in serde_json::from_str::<Vec<serde_json::Value>>(phases).unwrap() {
            let read = PhaseNames::deserialize(&phase).unwrap();
            assert_eq!(PhaseNames::serialize(&read, serde_json::value::Serializer).unwrap(), phase);
        }
    }
}
