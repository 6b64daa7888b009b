//! Every key of the rules file. The check of a file, the schema, the studio's forms and the
//! manual's list of keys all come from this table.

use serde_json::json;

use crate::document::Shape::{
    self, Either, Expression, Flag, Integer, List, Named, Nested, Table, Text, Word,
};
use crate::document::{Key, Usual};
use crate::limits::{
    CARDS, DICE, FACE, HAND, MONEY, OUT_OF, PLACE, PLAYERS, REPEATS, ROUNDS, SQUARES, TOKENS,
};

/// The newest format of the rules file.
pub(super) const FORMAT: i64 = 1;

pub(super) const DEFAULT_HOUSES: i64 = 32;
pub(super) const DEFAULT_HOTELS: i64 = 12;
pub(super) const DEFAULT_HOUSES_PER_HOTEL: i64 = 4;
pub(super) const DEFAULT_JAIL_ATTEMPTS: i64 = 3;
pub(super) const DEFAULT_HAND_LIMIT: i64 = 5;

const INDEX: Shape = Integer(0, SQUARES - 1);
const SQUARE: Shape = Either(&INDEX, &Text);
const AMOUNT: Shape = Integer(0, MONEY);
const FACE_VALUE: Shape = Integer(-FACE, FACE);
const TOTAL: Shape = Integer(-FACE * DICE as i64, FACE * DICE as i64);
const CASH: Shape = Integer(-MONEY, MONEY);
const NEVER: Shape = Word(&["never"]);
const DICE_SET: Shape = Either(&Text, &List(&List(&FACE_VALUE)));
/// Each of these may be worked out in the game.
const ANY_AMOUNT: Shape = Either(&AMOUNT, &Expression);
const ANY_NUMBER: Shape = Either(&CASH, &Expression);
const FACTOR: Shape = Either(&Integer(0, REPEATS), &Expression);
const PLAYERS_MEANT: [&str; 11] = [
    "richest", "poorest", "leader", "last", "next", "chosen", "mover", "owner", "others", "all",
    "company",
];
const WHOM: Shape = Either(&Word(&PLAYERS_MEANT), &Table(&[MEASURE]));
const ONE_PLAYER: Shape = Either(&Word(PLAYERS_MEANT.split_at(8).0), &Table(&[MEASURE]));
const INNER_EFFECT: Shape = Nested("effect", || &Table(&[EFFECT, SCRIPT_KEYS, CHOICE]));
const INNER_OPTION: Shape = Nested("option", || &Table(&[OPTION, EFFECT, SCRIPT_KEYS, CHOICE]));
const EFFECTS: Shape = Either(&INNER_EFFECT, &List(&INNER_EFFECT));
const MEETING: Shape = Word(&["share", "undo", "swap", "send_home", "forbid"]);
const BOUND: Shape = Either(&CASH, &Word(&["none"]));

pub(super) fn json_schema() -> String {
    let mut schema = RULES.json_schema("Brownopoly rules file, format 1");
    schema["anyOf"] = json!([{ "required": ["dice", "squares"] }, { "required": ["move_with", "squares"] }, { "required": ["extends"] }]);
    // It is applied before the rest is checked, and its keys are paths.
    let about =
        "changes to single keys, written as for --set, such as \"squares.Boardwalk.price\" = 500";
    schema["properties"]["set"] = json!({ "type": "object", "description": about });
    for nested in [INNER_EFFECT, INNER_OPTION] {
        if let Nested(name, table) = nested {
            schema["$defs"][name] = table().schema();
        }
    }
    format!("{schema:#}")
}

/// Whether a key of an effect takes a number or an expression.
pub(super) fn is_an_amount(key: &str) -> bool {
    EFFECT.iter().any(|it| it.name == key && matches!(it.shape, Either(_, Expression)))
}

/// The keys of a square that take a single value.
pub(super) fn square_keys() -> impl Iterator<Item = &'static str> {
    SQUARE_KEYS
        .iter()
        .chain(EFFECT)
        .filter(|key| !matches!(key.shape, Table(_) | List(_)))
        .map(|key| key.name)
}

#[rustfmt::skip]
pub(super) const RULES: Shape = Table(&[&[
    Key::new("format", Integer(1, FORMAT), "the version of this file format").with_default(Usual::Number(FORMAT)),
    Key::new("name", Text, "the title in output; by default the file's name"),
    Key::new("currency", Text, "the sign before amounts of money in output, such as \"£\" or \"kr \"").with_default(Usual::Word("$")),
    Key::new("image", Text, "a PNG or JPEG file for the board, by its path from this file's folder"),
    Key::new("extends", Text, "a preset, or a path from this file's folder, whose keys this file overrides"),
    Key::new("dice", DICE_SET, "\"2d6\", or the faces of each die, as in [[1, 2, 3], [0, 0, 4, 4]]"),
    Key::new("move_with", Text, "in place of `dice`: a roll draws a card from this deck, and follows it"),
    Key::new("again_on", List(&TOTAL), "the totals that earn a free player another roll, as in [6]"),
    Key::new("again_limit", Either(&Integer(1, REPEATS), &NEVER), "so many throws of `again_on` in one turn end it, and the last is not moved").with_default(Usual::Word("never")),
    Key::new("on_again_limit", INNER_EFFECT, "the effect that then hits the token which last moved in that turn"),
    Key::new("speed_die", Flag, "whether the whole game has the speed die beside two dice"),
    Key::new("players", Integer(1, PLAYERS), "how many take turns; by default 2, or as many as a list by seat has"),
    Key::new("min_players", Integer(1, PLAYERS), "the fewest players that a list by seat serves, who then take its first items; by default a list serves only as many as it has"),
    Key::new("start", Either(&SQUARE, &List(&SQUARE)), "the square where tokens start, by default 0, or a list with one for each seat; the salary stays with square 0"),
    Key::new("meeting", MEETING, "what happens when a roll ends on another player's token; \"forbid\" rules the move out").with_default(Usual::Word("share")),
    Key::new("tokens", Integer(1, TOKENS as i64), "each player's tokens in a race; the first player whose tokens have all finished wins").with_default(Usual::Number(1)),
    Key::new("routes", List(&List(&Either(&SQUARE, &Table(&[RUN])))), "for each seat, the squares that its tokens pass, as in [\"Start\", { from = 5, to = 12 }]; by default all squares in order"),
    Key::new("finish_squares", Integer(1, SQUARES), "a token on one of so many last squares of its route has finished, and may still move on").with_default(Usual::Number(1)),
    Key::new("enter_on", List(&TOTAL), "the only totals that move a token off its route's first square, and then only to the second"),
    Key::new("enter_tries", Integer(1, REPEATS), "the throws in a turn of a player who could only move by entering a token").with_default(Usual::Number(1)),
    Key::new("meeting_own", Word(&["share", "forbid"]), "whether a player's own tokens may share a square").with_default(Usual::Word("share")),
    Key::new("blocks", Flag, "whether two tokens of one player keep rivals from landing on their square or passing it, unless its `meeting` is \"share\""),
    Key::new("must", List(&Word(&["capture", "enter", "clear_entry"])), "the kinds of move that are compulsory, with the most urgent first"),
    Key::new("on_capture", INNER_EFFECT, "the effect for a token that has sent a rival back to its start"),
    Key::new("size", Integer(1, SQUARES), "the number of squares, by default up to the last one listed; those not listed are plain"),
    Key::new("end", Word(&["loop", "exact", "overshoot", "bounce"]), "\"loop\" for a ring; the others make a race, and say what a throw past its last square does").with_default(Usual::Word("loop")),
    Key::new("squares", List(&Table(&[SQUARE_KEYS, SQUARE_SCRIPTS, EFFECT, SCRIPT_KEYS, CHOICE])), "one table for each square, in order from square 0"),
    Key::new("doubles", Table(&[DOUBLES]), "what a double does"),
    Key::new("jail", Table(&[JAIL]), "where jail is and how to leave it"),
    Key::new("money", Table(&[MONEY_KEYS]), "opening cash, salary and bounds"),
    Key::new("groups", Named(&Table(&[GROUP])), "what the deeds of each group share, by its name"),
    Key::new("buildings", Table(&[BUILDINGS]), "the bank's supply of buildings"),
    Key::new("house_rules", Table(&[HOUSE_RULES]), "departures from the classic rules of the whole game"),
    Key::new("deal", Table(&[DEAL]), "what is dealt before the whole game begins"),
    Key::new("ending", Table(&[ENDING]), "when the whole game ends, and who has won"),
    Key::new("decks", Named(&Table(&[DECK])), "the decks of cards, by name"),
    Key::new("on_pass", EFFECTS, "the effect for passing any square that has no `on_pass` of its own"),
    Key::new("hand_limit", Integer(1, HAND as i64), "the most cards with `keep` that a player can hold").with_default(Usual::Number(DEFAULT_HAND_LIMIT)),
    Key::new("counters", Named(&Table(&[COUNTER])), "things to count beside money, by name"),
    Key::new("characters", Named(&Table(&[CHARACTER, HOOKS])), "the characters that players can be, by name"),
    Key::new("adjust", Table(&[ADJUST]), "how all prices, rents and costs of buildings change with the state of the game"),
], HOOKS]);

#[rustfmt::skip]
const HOOKS: &[Key] = &[
    Key::new("on_start", EFFECTS, "the effect for each player before the game begins"),
    Key::new("on_turn", EFFECTS, "the effect at the start of each turn that is not missed"),
    Key::new("before_roll", EFFECTS, "the effect before the dice are thrown, in each roll"),
    Key::new("after_throw", EFFECTS, "the effect after the dice are thrown and before the token moves"),
    Key::new("before_rent", EFFECTS, "the effect for a player who is about to pay rent"),
    Key::new("on_rest", EFFECTS, "the effect after each roll, wherever the token rests"),
    Key::new("on_round", EFFECTS, "the effect at the end of each round"),
];

#[rustfmt::skip]
const COUNTER: &[Key] = &[
    Key::new("max", CASH, "the most that the counter can be, which is needed"),
    Key::new("min", CASH, "the least that the counter can be").with_default(Usual::Number(0)),
    Key::new("start", ANY_NUMBER, "the counter's value when the game begins, which may depend on `seat` and `players`").with_default(Usual::Number(0)),
    Key::new("shared", Flag, "whether the table has one such counter, in place of one for each player"),
];

#[rustfmt::skip]
const CHARACTER: &[Key] = &[
    Key::new("text", Text, "what the character's card says"),
    Key::new("adjust", Table(&[ADJUST]), "how prices, rents and costs of buildings change for this character"),
];

#[rustfmt::skip]
const ADJUST: &[Key] = &[
    Key::new("price", ANY_AMOUNT, "what a deed costs its buyer, from the usual `amount`, as in \"amount - 20\""),
    Key::new("house_cost", ANY_AMOUNT, "what a building costs its builder, from the usual `amount`"),
    Key::new("resale", ANY_AMOUNT, "what the bank pays for a building, which is at most the usual `amount`; 0 makes selling worthless"),
    Key::new("rent", ANY_AMOUNT, "what a visitor pays, from the usual `amount` and the visitor's counters"),
    Key::new("income", ANY_AMOUNT, "what an owner charges, from the usual `amount` and the owner's counters"),
];

#[rustfmt::skip]
const MEASURE: &[Key] = &[
    Key::new("most", Expression, "means the player for whom this is highest"),
    Key::new("least", Expression, "means the player for whom this is lowest"),
];

#[rustfmt::skip]
const SQUARE_SCRIPTS: &[Key] = &[
    Key::new("stop", Flag, "whether a move forwards ends on reaching this square"),
    Key::new("next", Either(&SQUARE, &List(&SQUARE)), "where a step forwards leads from here; of several squares the player chooses one each time"),
    Key::new("enter_if", Expression, "the condition for a step forwards on to this square; without another way, a move ends before it"),
    Key::new("on_pass", EFFECTS, "the effect for a token that passes this square forwards; it cannot move, draw or choose"),
    Key::new("house_cost", AMOUNT, "the price of each building on this street, in place of its group's"),
    Key::new("adjust", Table(&[ADJUST]), "how this deed's price, rent and cost of buildings change with the state of the game"),
];

/// The keys of an effect that always take a script.
#[rustfmt::skip]
pub(super) const SCRIPT_KEYS: &[Key] = &[
    Key::new("add", Named(&ANY_NUMBER), "adds to counters, as in { stars = 1 }, after any `pay` and `collect`"),
    Key::new("set", Named(&ANY_NUMBER), "gives counters new values, as in { stars = 0 }"),
    Key::new("random", Named(&Integer(1, 1000)), "throws a die of so many faces for each of these counters, as in { blow = 6 }, before any `add` and `set`"),
    Key::new("if", Expression, "a condition, such as \"stars >= 3\", that decides between `then` and `else`"),
    Key::new("chance", Either(&Integer(0, OUT_OF), &Expression), "how many times in `out_of` the effect goes on with `then`, and not with `else`"),
    Key::new("out_of", Integer(1, OUT_OF), "what `chance` is a part of").with_default(Usual::Number(100)),
    Key::new("then", EFFECTS, "what happens if the `if` holds, or the `chance` comes up"),
    Key::new("else", EFFECTS, "what happens otherwise"),
    Key::new("do", List(&INNER_EFFECT), "effects that happen in order; only the last may move the mover, draw or choose"),
    Key::new("who", WHOM, "whom the effect hits in place of the mover"),
    Key::new("use_dice", DICE_SET, "the dice for the player's next throw, in place of the game's"),
    Key::new("add_to_throw", Either(&FACE_VALUE, &Expression), "under `after_throw`, changes the total that has been thrown"),
    Key::new("throw_again", Flag, "under `after_throw`, a new throw takes the place of the one that has been made"),
    Key::new("take_deed", Text, "the player gets a deed without paying: a free one of this group or of \"any\", or the one \"here\" from whoever has it"),
    Key::new("give_deed", Text, "the player gives the bank a deed: one of this group or of \"any\", or the one \"here\""),
];

#[rustfmt::skip]
const SQUARE_KEYS: &[Key] = &[
    Key::new("name", Text, "what output and other keys call the square"),
    Key::new("group", Text, "the group that the square belongs to"),
    Key::new("at", INDEX, "the square's index, if it is not the previous one's plus 1"),
    Key::new("parking", Flag, "whether the jackpot is won here, under that house rule"),
    Key::new("safe", Flag, "whether tokens share the square, whatever `meeting` says"),
    Key::new("meeting", MEETING, "what happens when a roll ends on another player's token here, in place of the game's `meeting`"),
    Key::new("place", List(&Integer(-PLACE, PLACE)), "the column and the row in which pictures draw the square, as in [3, 0]; rows count downwards"),
    Key::new("image", Text, "a PNG or JPEG file for the square and its deed, by its path from this file's folder"),
    Key::new("hold", Flag, "whether a token waits here until another takes its place"),
    Key::new("leave_on", List(&TOTAL), "the only totals that move a token from this square, as in [6]"),
    Key::new("on_throw", List(&Table(&[THROW, EFFECT, SCRIPT_KEYS, CHOICE])), "effects that take the place of certain throws from this square"),
    Key::new("price", AMOUNT, "makes the square a deed that can be bought for this; without a price it is no deed"),
    Key::new("rents", List(&AMOUNT), "a street's rent when bare, with 1 to 4 houses, and with a hotel"),
];

#[rustfmt::skip]
const RUN: &[Key] = &[
    Key::new("from", SQUARE, "the first square of a run"),
    Key::new("to", SQUARE, "the last square of a run, which may count down"),
];

#[rustfmt::skip]
const GROUP: &[Key] = &[
    Key::new("kind", Word(&["street", "railway", "utility"]), "how rent is worked out: a street's by its buildings, a railway's by the number owned, and a utility's by that number and the throw").with_default(Usual::Word("street")),
    Key::new("colour", Text, "the group's colour in pictures, such as \"#f08c24\""),
    Key::new("house_cost", AMOUNT, "the price of each house or hotel on the group's streets"),
    Key::new("rents", List(&AMOUNT), "by the number owned: a railway's rent, or what a utility multiplies the throw by"),
    Key::new("adjust", Table(&[ADJUST]), "how the group's prices, rents and costs of buildings change with the state of the game"),
];

#[rustfmt::skip]
const REPAIRS: &[Key] = &[
    Key::new("house", ANY_AMOUNT, "the charge for each house"),
    Key::new("hotel", ANY_AMOUNT, "the charge for each hotel"),
];

#[rustfmt::skip]
const EFFECT: &[Key] = &[
    Key::new("pay", ANY_AMOUNT, "cash to the bank; `collect` takes cash from it"),
    Key::new("collect", ANY_AMOUNT, "cash from the bank; `pay` gives cash to it"),
    Key::new("advance_to", SQUARE, "forwards to this square, with salary at square 0"),
    Key::new("advance_to_next", Text, "forwards to the next square of this group, with salary at square 0"),
    Key::new("move_by", Either(&Integer(-SQUARES, SQUARES), &Expression), "moves by so many squares, forwards with salary or backwards without; \"throw\" moves by the roll's throw again"),
    Key::new("jump_to", SQUARE, "directly to this square, without salary"),
    Key::new("go_to_jail", Flag, "to jail, without salary"),
    Key::new("draw", Text, "take a card from this deck and follow it"),
    Key::new("chain", Flag, "whether the square that this effect's move reaches has its effects").with_default(Usual::Flag(true)),
    Key::new("miss_turns", FACTOR, "the turn ends, and the player sits out so many"),
    Key::new("roll_again", Flag, "the turn goes on after this roll"),
    Key::new("reverse_order", Flag, "after this turn, the turns go round the table the other way"),
    Key::new("swap_with", ONE_PLAYER, "changes places with another player's token, such as that of the \"leader\" or the \"last\""),
    Key::new("pay_each", ANY_AMOUNT, "cash to each other player"),
    Key::new("collect_each", ANY_AMOUNT, "cash from each other player"),
    Key::new("pay_to", WHOM, "the other player who gets `pay`, in place of the bank"),
    Key::new("collect_from", WHOM, "the other player who pays `collect`, in place of the bank"),
    Key::new("repairs", Table(&[REPAIRS]), "cash to the bank for each of the player's buildings"),
    Key::new("rent_times", FACTOR, "multiplies the rent where this effect's move arrives, or under `before_rent` the rent that is due"),
    Key::new("rent_throw", FACTOR, "makes the rent where this effect's move arrives so many times a fresh throw"),
    Key::new("or_draw", Text, "in place of `pay`, the player may draw from this deck"),
    Key::new("or_percent", Either(&Integer(0, 100), &Expression), "in place of `pay`, the player may pay this percentage of all that they own, with no loans taken off"),
];

#[rustfmt::skip]
const CHOICE: &[Key] = &[
    Key::new("choose", List(&INNER_OPTION), "the player picks one of these effects"),
];

#[rustfmt::skip]
const OPTION: &[Key] = &[
    Key::new("text", Text, "what the option is called"),
    Key::new("only_if", Expression, "the condition under which the option is offered"),
];

#[rustfmt::skip]
const THROW: &[Key] = &[
    Key::new("faces", List(&FACE_VALUE), "what the dice show, in any order"),
];

#[rustfmt::skip]
const DOUBLES: &[Key] = &[
    Key::new("roll_again", Flag, "whether a double earns another roll"),
    Key::new("jail_after", Either(&Integer(1, REPEATS), &NEVER), "this many doubles in a row jail the player").with_default(Usual::Word("never")),
];

#[rustfmt::skip]
const JAIL: &[Key] = &[
    Key::new("square", SQUARE, "where jailed tokens stand, which is needed if anything jails a player"),
    Key::new("leave", Word(&["pay", "roll"]), "pay before the next roll, or roll for a double").with_default(Usual::Word("pay")),
    Key::new("attempts", Integer(1, REPEATS), "the throws allowed for a double").with_default(Usual::Number(DEFAULT_JAIL_ATTEMPTS)),
    Key::new("fine", AMOUNT, "the price of leaving without a double"),
    Key::new("ends_turn", Flag, "whether being jailed by a square or a card ends the turn and the run of doubles").with_default(Usual::Flag(true)),
];

#[rustfmt::skip]
const MONEY_KEYS: &[Key] = &[
    Key::new("start", Either(&ANY_NUMBER, &List(&CASH)), "each player's opening cash, which may depend on `seat` and `players`, or a list with one amount for each seat"),
    Key::new("salary", ANY_AMOUNT, "the pay for reaching or passing square 0 forwards"),
    Key::new("min", BOUND, "cash never falls below this, after any single payment").with_default(Usual::Word("none")),
    Key::new("max", BOUND, "cash never rises above this, after any single payment").with_default(Usual::Word("none")),
];

#[rustfmt::skip]
const DECK: &[Key] = &[
    Key::new("order", Word(&["random", "cycle", "shuffle", "reshuffle"]), "how the cards are drawn").with_default(Usual::Word("random")),
    Key::new("cards", List(&Table(&[CARD, EFFECT, SCRIPT_KEYS, CHOICE])), "one table for each card; one with no effect is blank"),
];

#[rustfmt::skip]
const CARD: &[Key] = &[
    Key::new("text", Text, "what the card says"),
    Key::new("image", Text, "a PNG or JPEG file for the card, by its path from this file's folder"),
    Key::new("copies", Integer(0, CARDS), "how many of this card the deck holds").with_default(Usual::Number(1)),
    Key::new("get_out_of_jail", Flag, "the card is kept, and frees its holder from jail once"),
    Key::new("keep", Word(&["before_roll", "after_throw", "before_rent", "on_rest"]), "the card goes into the player's hand, and has its effect when they play it at this moment of a roll"),
    Key::new("only_if", Expression, "the condition under which a card with `keep` can be played"),
];

#[rustfmt::skip]
const BUILDINGS: &[Key] = &[
    Key::new("houses", Integer(0, SQUARES), "the houses that the bank starts with").with_default(Usual::Number(DEFAULT_HOUSES)),
    Key::new("hotels", Integer(0, SQUARES), "the hotels that the bank starts with").with_default(Usual::Number(DEFAULT_HOTELS)),
    Key::new("houses_per_hotel", Integer(1, 4), "the houses on a street that a hotel replaces").with_default(Usual::Number(DEFAULT_HOUSES_PER_HOTEL)),
];

#[rustfmt::skip]
const DEAL: &[Key] = &[
    Key::new("deeds", Integer(0, SQUARES), "how many deeds each player is dealt at random").with_default(Usual::Number(0)),
    Key::new("paid", Flag, "whether players pay the price of the deeds that they are dealt"),
    Key::new("characters", Word(&["lot", "seat"]), "whether characters are dealt at random, or to the seats in the listed order").with_default(Usual::Word("lot")),
];

#[rustfmt::skip]
const ENDING: &[Key] = &[
    Key::new("rounds", Either(&Integer(1, ROUNDS as i64), &NEVER), "the game ends after so many rounds").with_default(Usual::Word("never")),
    Key::new("turns", Either(&Integer(1, ROUNDS as i64), &NEVER), "in place of `rounds`: the game ends after this divided by the number of players, rounded up, so that it takes about as long at any table").with_default(Usual::Word("never")),
    Key::new("bankruptcies", Either(&Integer(1, PLAYERS), &NEVER), "the game ends once so many players are bankrupt").with_default(Usual::Word("never")),
    Key::new("richest_by", Word(&["worth", "cash"]), "\"worth\" counts cash, deeds and buildings, less mortgages; \"cash\" counts only cash").with_default(Usual::Word("worth")),
    Key::new("win_if", Expression, "after each roll, the first player for whom this holds wins, counting from the mover"),
    Key::new("stop_if", Expression, "after each roll, the game stops if this holds for any player"),
    Key::new("score", Expression, "the highest of these wins a game that has stopped, in place of the richest; finishing a race then only stops the game"),
    Key::new("finish_round", Flag, "whether the round is played out before the game ends, so that all have had as many turns"),
];

#[rustfmt::skip]
const HOUSE_RULES: &[Key] = &[
    Key::new("jackpot", Flag, "fines, `pay` and `repairs` go to whoever next rests on a square with `parking = true`"),
    Key::new("double_go", Flag, "landing on square 0 earns a second salary"),
    Key::new("no_auctions", Flag, "a deed that is declined stays with the bank"),
    Key::new("no_rent_in_jail", Flag, "a prisoner collects no rent"),
    Key::new("no_buying_first_lap", Flag, "a player gets no deed by buying, bidding or trading before reaching square 0"),
    Key::new("uneven_building", Flag, "a group need not be built or sold evenly"),
    Key::new("unlimited_buildings", Flag, "the bank never runs out of buildings"),
    Key::new("double_ones_bonus", AMOUNT, "what the bank pays for a double of ones"),
    Key::new("no_trading", Flag, "players cannot trade"),
    Key::new("must_buy", Flag, "a player who lands on a deed that nobody owns has to buy it"),
    Key::new("no_mortgages", Flag, "deeds cannot be mortgaged"),
    Key::new("build_on_landing", Flag, "a player builds only on a street of theirs where they have just landed, and needs no whole group"),
];
