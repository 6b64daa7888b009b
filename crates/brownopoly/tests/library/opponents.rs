//! `collector` and `swapper` clause by clause, the strength of `champion`, and the seating of all orders.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use brownopoly::{
    Action, Bot, BuiltInBot, Bundle, Entrant, Game, Position, Question, Rules, SeatingOrder,
    Standings, Table, Tournament,
};
use serde_json::Value;

use crate::{assert_mentions, exploiter, preset};

pub(crate) fn entrants(names: &str) -> Vec<Entrant> {
    names.split(',').map(|name| Entrant::load(name).unwrap()).collect()
}

/// A game of two on the classic board.
pub(crate) fn game(first: &str, second: &str) -> Game {
    let text = format!("[[players]]\n{first}\n[[players]]\n{second}").replace("; ", "\n");
    let position = Position::read("position", text.as_bytes()).unwrap();
    let rules = preset("classic", &[]);
    Game::at(Table::opening(&rules, 2, 100, Some(&position)).unwrap(), 1).unwrap()
}

pub(crate) fn answer(bot: &str, game: &Game) -> Action {
    let mut bot = BuiltInBot::new(&entrants(bot)[0], 0).unwrap();
    bot.decide(game.table(), game.table().decision().unwrap()).unwrap()
}

/// The first player, with this much, has been offered the deed on a square.
pub(crate) fn offered(square: usize, first: &str, second: &str) -> Game {
    let start = (square + 40 - 5) % 40;
    let games = (0..).map(|seed| {
        let mut game = game(&format!("square = {start}; {first}"), second);
        game.reseed(seed);
        (0..2).for_each(|_| game.act(&Action::Done).unwrap());
        game
    });
    games
        .take(500)
        .find(|it| it.table().decision().unwrap().question == Question::Buy { square })
        .unwrap()
}

pub(crate) fn accepts(bot: &str, [first, second]: [&str; 2], give: Bundle, take: Bundle) -> bool {
    let mut game = game(first, second);
    game.act(&Action::offer(1, give, take)).unwrap();
    answer(bot, &game) == Action::Accept
}

pub(crate) fn deed(square: usize, cash: i64) -> Bundle {
    Bundle::new(cash, [square], 0)
}

pub(crate) fn cash(amount: i64) -> Bundle {
    Bundle::new(amount, [], 0)
}

#[test]
fn the_collector_spends_its_reserve_only_on_favourites_and_last_deeds() {
    let buys = |square, first| answer("collector", &offered(square, first, "")) == Action::Buy;
    // An orange, a light blue and a railway, and then a red, a pink and a dark blue.
    assert_eq!(
        [16, 6, 15, 21, 11, 39].map(|at| buys(at, "cash = 330")),
        [true, true, true, false, false, false]
    );
    assert!(buys(21, "cash = 420") && buys(21, "cash = 220; deeds = [23, 24]"));
    for (square, amount) in [(16, 900), (21, 220)] {
        let mut auction = offered(square, "cash = 900", "");
        auction.act(&Action::Decline).unwrap();
        assert_eq!(answer("collector", &auction), Action::Bid { amount });
    }
}

#[test]
fn the_collector_names_its_prices() {
    let offer = |first, second| answer("collector", &game(first, second));
    assert_eq!(offer("deeds = [21]", "deeds = [23, 24]"), Action::offer(1, deed(21, 0), cash(750)));
    assert_eq!(
        offer("deeds = [21]", "cash = 400; deeds = [23, 24]"),
        Action::offer(1, deed(21, 0), cash(330))
    );
    assert_eq!(offer("", "deeds = [5]"), Action::offer(1, cash(225), deed(5, 0)));
    assert_eq!(offer("cash = 300", "deeds = [5]"), Action::Done);
    assert_eq!(
        offer("deeds = [21, 37]", "deeds = [23, 24, 39]"),
        Action::offer(1, deed(21, 0), deed(39, 450))
    );
}

#[test]
fn the_collector_counts_groups_and_then_its_cash() {
    assert!(accepts("collector", ["deeds = [1]", "deeds = [3]"], deed(1, 0), cash(1500)));
    assert!(!accepts("collector", ["", "deeds = [1, 3]"], cash(1500), deed(1, 0)));
    assert!(!accepts("collector", ["", "deeds = [1]"], cash(0), deed(1, 0)));
    let buys =
        |price| accepts("collector", ["deeds = [39]", "cash = 550"], deed(39, 0), cash(price));
    assert_eq!([350, 399, 400].map(buys), [true, true, false]);
}

#[test]
fn the_swapper_swaps_last_deeds_of_like_price_and_keeps_its_reserve() {
    let offer = |first, second| answer("swapper", &game(first, second));
    assert_eq!(
        offer("deeds = [21, 37]", "deeds = [23, 24, 39]"),
        Action::offer(1, deed(21, 180), deed(39, 0))
    );
    assert_eq!(offer("deeds = [1, 37]", "deeds = [3, 39]"), Action::Done);
    assert!(accepts(
        "swapper",
        ["deeds = [21, 37]", "deeds = [23, 24, 39]"],
        deed(21, 180),
        deed(39, 0)
    ));
    assert!(!accepts("swapper", ["deeds = [21]", "deeds = [23, 24]"], deed(21, 0), cash(1)));
    assert_eq!(offer("cash = 250; deeds = [1, 3, 37, 39]", ""), Action::Build { square: 1 });
    assert_eq!(offer("cash = 249; deeds = [1, 3, 37, 39]", ""), Action::Done);
}

#[test]
fn the_champion_neither_gives_a_group_away_nor_refuses_a_gift() {
    let oranges = ["deeds = [16, 18]", "deeds = [19]"];
    assert!(!accepts("champion", oranges, cash(310), deed(19, 0)));
    assert!(accepts("champion", oranges, Bundle::new(0, [16, 18], 0), cash(0)));
    assert!(accepts("champion", oranges, cash(1), cash(0)));
    assert!(!accepts("champion", oranges, cash(0), cash(1)));
}

#[test]
fn the_champion_asks_more_of_a_player_who_keeps_getting_what_they_ask_for() {
    let text = "[[players]]\ncash = 5000\n[[players]]\ndeeds = [11, 21, 26, 31]\n[[players]]";
    let position = Position::read("position", text.as_bytes()).unwrap();
    let table = Table::opening(&preset("classic", &[]), 3, 100, Some(&position)).unwrap();
    let accepts = |bot: &mut BuiltInBot, offer: &Action| {
        let mut game = Game::at(table.clone(), 1).unwrap();
        game.act(offer).unwrap();
        bot.decide(game.table(), game.table().decision().unwrap()).unwrap() == Action::Accept
    };
    let offer = |price| Action::offer(1, cash(price), deed(21, 0));
    let price = |bot: &BuiltInBot| {
        (10..200).map(|tens| 10 * tens).find(|&it| accepts(&mut bot.clone(), &offer(it))).unwrap()
    };
    let mut bot = BuiltInBot::new(&entrants("champion")[0], 0).unwrap();
    let first = price(&bot);
    // The hoarder that beat the first champion paid 1.2 times the list price of 220.
    assert!(first > 264, "{first}");
    assert!(accepts(&mut bot, &offer(2000)) && accepts(&mut bot, &offer(2000)));
    assert!(price(&bot) > first + first / 10, "{} after {first}", price(&bot));
}

#[test]
fn the_champion_distrusts_the_offers_of_its_last_rival() {
    assert!(!accepts(
        "champion",
        ["deeds = [18]", "cash = 500; deeds = [16, 19]"],
        cash(1400),
        Bundle::new(0, [16, 19], 0)
    ));
    assert!(!accepts(
        "champion",
        ["deeds = [5, 15, 35]", "cash = 100; deeds = [25]"],
        cash(455),
        deed(25, 0)
    ));
    let browns = |price| {
        accepts(
            "champion",
            ["deeds = [1, 3]", "cash = 700"],
            Bundle::new(0, [1, 3], 0),
            cash(price),
        )
    };
    assert_eq!([60, 545].map(browns), [true, false]);
}

#[test]
fn the_champion_stays_in_jail_among_hotels_and_leaves_an_empty_board() {
    let in_jail = |second: &str| {
        let mut game = game("in_jail = true", second);
        (0..2).for_each(|_| game.act(&Action::Done).unwrap());
        answer("champion", &game)
    };
    let others = [
        1, 3, 5, 6, 8, 9, 11, 12, 13, 14, 15, 21, 23, 24, 25, 26, 27, 28, 29, 31, 32, 34, 35, 37,
        39,
    ];
    let oranges =
        [16, 18, 19].map(|square| format!("{{ square = {square}, hotel = true }},")).concat();
    let hotels = &format!("deeds = [{oranges} {}]", others.map(|it| it.to_string()).join(","));
    assert_eq!([in_jail(""), in_jail(hotels)], [Action::PayFine, Action::Roll]);
}

fn play(rules: &Rules, entrants: &[Entrant], games: u64) -> Standings {
    let tournament = Tournament::new(rules, entrants).seating(SeatingOrder::All).max_rounds(150);
    tournament.games(games).seed(2026).run().unwrap()
}

#[test]
fn the_champion_beats_traders_on_many_boards_and_its_own_games_end() {
    let classic = preset("classic", &[]);
    let wins = |rules, names, games| play(rules, &entrants(names), games).players[0].low;
    assert!(wins(&classic, "champion,trader,trader,trader", 240) > 0.45);
    assert!(wins(&classic, "champion,trader", 240) > 0.65);
    let other = preset("classic", &["dice=1d10", "size=47", "ending.rounds=45"]);
    assert!(wins(&other, "champion,trader,trader,trader", 240) > 0.35);
    assert!(play(&classic, &entrants("champion,champion,champion,champion"), 120).finished > 114);
    let two = entrants("champion,champion");
    assert!(Tournament::new(&classic, &two).games(200).run().unwrap().finished > 190);
}

#[test]
fn what_exploits_the_trader_loses_to_the_champion() {
    let against = |name| {
        let pair = [exploiter::entrant(), Entrant::load(name).unwrap()];
        play(&preset("classic", &[]), &pair, 200).players.remove(0)
    };
    let (prey, champion) = (against("trader"), against("champion"));
    assert!(prey.low > 0.55 && champion.high < 0.45, "{prey:?}, {champion:?}");
}

#[test]
fn all_seatings_are_each_played_once() {
    let (rules, bots) = (preset("classic", &[]), entrants("trader,builder,random,swapper"));
    let orders = |seating| {
        let (tournament, mut log) =
            (Tournament::new(&rules, &bots).games(24).max_rounds(1), Vec::new());
        tournament
            .seating(seating)
            .run_watched(Some(&mut log), |_| ControlFlow::Continue(()))
            .unwrap();
        let lines = str::from_utf8(&log).unwrap().lines().map(|it| it.parse::<Value>().unwrap());
        BTreeSet::from_iter(
            lines.filter(|it| it["type"] == "game").map(|it| it["seats"].to_string()),
        )
        .len()
    };
    assert_eq!([orders(SeatingOrder::Rotate), orders(SeatingOrder::All)], [4, 24]);

    let position = Position::read("p", "[[players]]\n".repeat(4).as_bytes()).unwrap();
    let seated = Tournament::new(&rules, &bots).position(&position).seating(SeatingOrder::All);
    assert_mentions(seated.run().unwrap_err(), &["keep their seats"]);
}

#[test]
fn bots_weigh_all_that_an_option_costs_or_brings() {
    let [small_bill, small_gift] = ["{ pay = 10 }", "{ collect = 10 }"];
    // The worse option comes first, since the first is taken if both seem equal.
    let cases = [
        ["{ repairs = { house = 40, hotel = 40 } }", small_bill],
        ["{ jump_to = 3, rent_times = 9 }", "{ jump_to = 3 }"],
        ["{ jump_to = 3, rent_throw = 90 }", "{ jump_to = 3 }"],
        [small_gift, "{ draw = 'pardon' }"],
        [small_gift, "{ jump_to = 5 }"],
    ];
    for [worse, better] in cases {
        let rules = crate::rules(&format!(
            "dice = [[1]]\nmoney.start = 500\nhouse_rules.jackpot = true\ngroups.a.house_cost = 5000
             jail = {{ square = 0, fine = 100 }}\ndecks.pardon.cards = [{{ get_out_of_jail = true }}]
             squares = [{{}}, {{ pay = 99, choose = [{worse}, {better}] }}, {{ group = 'a', price = 9, rents = [1, 2, 3] }}, \
                 {{ group = 'b', price = 9, rents = [5] }}, {{ go_to_jail = true }}, {{ parking = true }}]"
        ));
        let text = "players = [{ deeds = [{ square = 2, houses = 2 }] }, { deeds = [3] }]";
        let position = Position::read("position", text.as_bytes()).unwrap();
        let mut game = Game::at(Table::opening(&rules, 2, 9, Some(&position)).unwrap(), 1).unwrap();
        while game.table().decision().unwrap().question == Question::Manage {
            game.act(&Action::Done).unwrap();
        }
        for bot in ["builder", "trader", "collector", "swapper", "champion"] {
            assert_eq!(
                answer(bot, &game),
                Action::Pick { option: 1 },
                "{bot}: {worse} or {better}"
            );
        }
    }
}

#[test]
fn a_champion_without_cash_takes_a_free_deed() {
    // Whoever reaches it first and takes it wins, since nobody can pay its rent or the other's price.
    let rules = crate::rules(
        "dice = '1d6'\nsize = 8\nsquares = [{ at = 2, group = 'a', price = 0, rents = [5] }, \
         { at = 5, group = 'b', price = 100, rents = [5] }]",
    );
    let bots = entrants("champion,builder");
    let standings = Tournament::new(&rules, &bots).games(400).seed(1).run().unwrap();
    assert!((160..240).contains(&standings.players[0].wins), "{:?}", standings.players);
}
