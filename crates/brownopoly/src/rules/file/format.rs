//! Every key of the rules file. `docs/rules.md` says the same at more length.

use super::FORMAT;
use crate::document::Key;
use crate::document::Shape::{self, Either, Flag, Integer, List, Named, Table, Text, Word};
use crate::limits::{CARDS, FACE, MONEY, PLAYERS, REPEATS, SQUARES};

const INDEX: Shape = Integer(0, SQUARES - 1);
const SQUARE: Shape = Either(&INDEX, &Text);
const AMOUNT: Shape = Integer(0, MONEY);
const BOUND: Shape = Either(&Integer(-MONEY, MONEY), &Word(&["none"]));

/// The keys of a square that take a single value.
pub(super) fn square_keys() -> impl Iterator<Item = &'static str> {
    SQUARE_KEYS
        .iter()
        .chain(EFFECT)
        .filter(|key| !matches!(key.1, Table(_) | List(_)))
        .map(|key| key.0)
}

#[rustfmt::skip]
pub(super) const RULES: Shape = Table(&[&[
    Key("format", Integer(1, FORMAT), "the version of this file format"),
    Key("name", Text, "the title in output"),
    Key("extends", Text, "a preset or a relative path whose keys this file overrides"),
    Key("dice", Either(&Text, &List(&List(&Integer(0, FACE)))), "\"2d6\", or the faces of each die, as in [[1, 2, 3], [0, 0, 4, 4]]"),
    Key("players", Integer(1, PLAYERS), "how many take turns"),
    Key("size", Integer(1, SQUARES), "the number of squares; those not listed are plain"),
    Key("end", Word(&["loop", "exact", "overshoot", "bounce"]), "a ring, or a race and what a throw past its last square does"),
    Key("squares", List(&Table(&[SQUARE_KEYS, EFFECT])), "one table for each square, in order from square 0"),
    Key("doubles", Table(&[DOUBLES]), "what a double does"),
    Key("jail", Table(&[JAIL]), "where jail is and how to leave it"),
    Key("money", Table(&[MONEY_KEYS]), "opening cash, salary and bounds"),
    Key("groups", Named(&Table(&[GROUP])), "what the deeds of each group share, by its name"),
    Key("buildings", Table(&[BUILDINGS]), "the bank's supply of buildings"),
    Key("house_rules", Table(&[HOUSE_RULES]), "departures from the classic rules of the whole game"),
    Key("decks", Named(&Table(&[DECK])), "the decks of cards, by name"),
]]);

#[rustfmt::skip]
const SQUARE_KEYS: &[Key] = &[
    Key("name", Text, "what output and other keys call the square"),
    Key("group", Text, "the group that the square belongs to"),
    Key("at", INDEX, "the square's index, if it is not the previous one's plus 1"),
    Key("parking", Flag, "whether the jackpot is won here, under that house rule"),
    Key("price", AMOUNT, "makes the square a deed that can be bought for this"),
    Key("rents", List(&AMOUNT), "a street's rent when bare, with 1 to 4 houses, and with a hotel"),
];

#[rustfmt::skip]
const GROUP: &[Key] = &[
    Key("kind", Word(&["street", "railway", "utility"]), "how the group's rent is worked out"),
    Key("colour", Text, "the group's colour in pictures, such as \"#f08c24\""),
    Key("house_cost", AMOUNT, "the price of each house or hotel on the group's streets"),
    Key("rents", List(&AMOUNT), "by the number owned: a railway's rent, or what a utility multiplies the throw by"),
];

#[rustfmt::skip]
const REPAIRS: &[Key] = &[
    Key("house", AMOUNT, "the charge for each house"),
    Key("hotel", AMOUNT, "the charge for each hotel"),
];

#[rustfmt::skip]
const EFFECT: &[Key] = &[
    Key("pay", AMOUNT, "cash to the bank; `collect` takes cash from it"),
    Key("collect", AMOUNT, "cash from the bank; `pay` gives cash to it"),
    Key("advance_to", SQUARE, "forwards to this square, with salary at square 0"),
    Key("advance_to_next", Text, "forwards to the next square of this group, with salary at square 0"),
    Key("move_by", Integer(-SQUARES, SQUARES), "forwards with salary, or backwards without"),
    Key("jump_to", SQUARE, "directly to this square, without salary"),
    Key("go_to_jail", Flag, "to jail, without salary"),
    Key("draw", Text, "take a card from this deck and follow it"),
    Key("pay_each", AMOUNT, "cash to each other player"),
    Key("collect_each", AMOUNT, "cash from each other player"),
    Key("repairs", Table(&[REPAIRS]), "cash to the bank for each of the player's buildings"),
    Key("rent_times", Integer(0, 1000), "multiplies the rent where this effect's move arrives"),
    Key("rent_throw", Integer(0, 1000), "makes the rent where this effect's move arrives so many times a fresh throw"),
    Key("or_draw", Text, "in place of `pay`, the player may draw from this deck"),
    Key("or_percent", Integer(0, 100), "in place of `pay`, the player may pay this percentage of their worth"),
];

#[rustfmt::skip]
const DOUBLES: &[Key] = &[
    Key("roll_again", Flag, "whether a double earns another roll"),
    Key("jail_after", Either(&Integer(1, REPEATS), &Word(&["never"])), "this many doubles in a row jail the player"),
];

#[rustfmt::skip]
const JAIL: &[Key] = &[
    Key("square", SQUARE, "where jailed tokens stand"),
    Key("leave", Word(&["pay", "roll"]), "pay before the next roll, or roll for a double"),
    Key("attempts", Integer(1, REPEATS), "the throws allowed for a double"),
    Key("fine", AMOUNT, "the price of leaving without a double"),
    Key("ends_turn", Flag, "whether being jailed by a square or a card ends the turn and the run of doubles"),
];

#[rustfmt::skip]
const MONEY_KEYS: &[Key] = &[
    Key("start", Integer(-MONEY, MONEY), "each player's opening cash"),
    Key("salary", AMOUNT, "the pay for reaching or passing square 0 forwards"),
    Key("min", BOUND, "cash never falls below this"),
    Key("max", BOUND, "cash never rises above this"),
];

#[rustfmt::skip]
const DECK: &[Key] = &[
    Key("order", Word(&["random", "cycle", "shuffle", "reshuffle"]), "how the cards are drawn"),
    Key("cards", List(&Table(&[CARD, EFFECT])), "one table for each card; one with no effect is blank"),
];

#[rustfmt::skip]
const CARD: &[Key] = &[
    Key("text", Text, "what the card says"),
    Key("copies", Integer(0, CARDS), "how many of this card the deck holds"),
    Key("get_out_of_jail", Flag, "the card is kept, and frees its holder from jail once"),
];

#[rustfmt::skip]
const BUILDINGS: &[Key] = &[
    Key("houses", Integer(0, SQUARES), "the houses that the bank starts with"),
    Key("hotels", Integer(0, SQUARES), "the hotels that the bank starts with"),
];

#[rustfmt::skip]
const HOUSE_RULES: &[Key] = &[
    Key("jackpot", Flag, "fines and taxes go to whoever next rests on a `parking` square"),
    Key("double_go", Flag, "landing on square 0 earns a second salary"),
    Key("no_auctions", Flag, "a deed that is declined stays with the bank"),
    Key("no_rent_in_jail", Flag, "a prisoner collects no rent"),
    Key("no_buying_first_lap", Flag, "a player neither buys nor bids before passing square 0"),
    Key("uneven_building", Flag, "a group need not be built or sold evenly"),
    Key("unlimited_buildings", Flag, "the bank never runs out of buildings"),
    Key("double_ones_bonus", AMOUNT, "what the bank pays for a throw of all ones"),
    Key("no_trading", Flag, "players cannot trade"),
];
