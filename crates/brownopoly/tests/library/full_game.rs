//! Each rule of docs/reference/whole-game.md, worked out by hand on the classic board with loaded dice.

use std::collections::BTreeSet;

use brownopoly::Action::{self, *};
use brownopoly::{Bundle, Ending, Game, Position, Question, Table};

use crate::{assert_mentions, preset};

const SEVEN: &str = "dice=[[3],[4]]";
const DOUBLE_TWO: &str = "dice=[[2],[2]]";
const BROWNS: &str = "deeds = [1, 3]";

#[derive(Clone)]
struct Scene(Game);

/// A game with each player's part of a position, in which seat 0 is to move.
fn scene_of(name: &str, overrides: &[&str], players: &[&str]) -> Scene {
    let text: String = players
        .iter()
        .map(|player| format!("[[players]]\n{}\n", player.replace(';', "\n")))
        .collect();
    let position = Position::read("position", text.as_bytes()).unwrap();
    let table = Table::opening(&preset(name, overrides), players.len(), 100, Some(&position));
    Scene(Game::at(table.unwrap_or_else(|error| panic!("{error}")), 1).unwrap())
}

fn scene(overrides: &[&str], players: &[&str]) -> Scene {
    scene_of("classic", overrides, players)
}

fn built(square: usize, level: u8) -> String {
    format!(
        "{{ square = {square}, {} }}",
        if level == 5 { "hotel = true".to_owned() } else { format!("houses = {level}") }
    )
}

fn streets(all: &[(usize, u8)]) -> String {
    format!(
        "deeds = [{}]",
        all.iter().map(|&(square, level)| built(square, level)).collect::<Vec<_>>().join(", ")
    )
}

/// There are too many offers and bids to list, and waiting is passing.
fn is_always_listed(action: &Action) -> bool {
    !matches!(action, Offer(_) | Bid { .. } | Wait { .. })
}

impl Scene {
    fn question(&self) -> (usize, Question) {
        self.0.table().decision().map(|decision| (decision.seat, decision.question)).unwrap()
    }

    #[track_caller]
    fn act(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        for action in actions {
            let is_listed = self.0.table().legal_actions().contains(&action);
            assert!(is_listed || !is_always_listed(&action), "{action:?} is not listed");
            self.0.act(&action).unwrap();
        }
        self
    }

    /// Lets everyone pass, and so the next turn run to its first question or its end.
    fn turn(mut self) -> Self {
        let mover = self.0.table().mover();
        while self.0.table().mover() == mover
            && self.0.table().decision().is_some_and(|d| d.question == Question::Manage)
        {
            self.0.act(&Done).unwrap();
        }
        self
    }

    #[track_caller]
    fn refuses(&self, action: Action, why: &str) {
        if is_always_listed(&action) {
            assert!(!self.0.table().legal_actions().contains(&action));
        }
        let mut game = self.0.clone();
        assert_mentions(game.act(&action).unwrap_err(), &[why]);
        assert!(game.save() == self.0.save(), "{action:?} was refused, but changed the game");
    }

    fn cash(&self) -> Vec<i64> {
        self.0.table().players().iter().map(|player| player.cash()).collect()
    }

    /// A deed's owner, level and mortgage.
    fn deed(&self, square: usize) -> (Option<usize>, u8, bool) {
        self.0
            .table()
            .deeds()
            .find(|deed| deed.square == square)
            .map(|deed| (deed.owner, deed.level, deed.mortgaged))
            .unwrap()
    }

    fn token(&self, seat: usize) -> (usize, bool) {
        let player = &self.0.table().players()[seat];
        (player.square(), player.in_jail())
    }
}

/// What a throw of 7 onto `square` costs when the other player has these deeds.
fn rent(overrides: &[&str], square: usize, deeds: &str) -> i64 {
    let start = format!("square = {}", (square + 33) % 40);
    scene(&[&[SEVEN], overrides].concat(), &[&start, deeds]).turn().cash()[1] - 1500
}

fn chance(card: &str) -> String {
    format!("decks.chance.cards=[{{ {card} }}]")
}

#[test]
fn a_declined_deed_is_auctioned_at_once_and_the_decliner_may_win() {
    let sale = scene(&[SEVEN], &["square = 32", "", ""]).turn();
    assert_eq!(sale.question(), (0, Question::Buy { square: 39 }));
    assert_eq!(sale.clone().act([Buy]).cash(), [1100, 1500, 1500]);
    let auction = sale.act([Decline]);
    auction.refuses(Bid { amount: 1501 }, "not enough cash");
    auction.refuses(Bid { amount: 0 }, "too low");
    let won = auction.clone().act([Bid { amount: 300 }, Bid { amount: 120 }, Decline]);
    assert_eq!((won.cash(), won.deed(39).0), (vec![1379, 1500, 1500], Some(0)));
    assert_eq!(auction.act([Decline, Decline, Decline]).deed(39).0, None);
}

#[test]
fn equal_bids_favour_no_seat() {
    let auction = scene(&[SEVEN], &["square = 32", "", "", ""]).turn().act([Decline]);
    let mut wins = [0; 4];
    for seed in 0..2000 {
        let game =
            Scene(Game::at(auction.0.table().clone(), seed).unwrap())
                .act(vec![Bid { amount: 50 }; 4]);
        let winner = game.deed(39).0.unwrap();
        assert_eq!(game.cash()[winner], 1450);
        wins[winner] += 1;
    }
    assert!(wins.iter().all(|wins| (430..570).contains(wins)), "{wins:?}");
}

#[test]
fn rents() {
    assert_eq!(rent(&[], 39, "deeds = [39]"), 50);
    assert_eq!(rent(&[], 39, "deeds = [37, 39]"), 100);
    assert_eq!(rent(&[], 39, "deeds = [{ square = 37, mortgaged = true }, 39]"), 100);
    assert_eq!(rent(&[], 39, "deeds = [37, { square = 39, mortgaged = true }]"), 0);
    assert_eq!(rent(&[], 39, &streets(&[(37, 1), (39, 0)])), 100);
    assert_eq!(rent(&[], 34, &streets(&[(31, 3), (32, 3), (34, 3)])), 1000);
    let railways = ["[15]", "[15, 5]", "[15, 5, 25]", "[15, 5, 25, 35]"];
    assert_eq!(
        railways.map(|deeds| rent(&[], 15, &format!("deeds = {deeds}"))),
        [25, 50, 100, 200]
    );
    assert_eq!([rent(&[], 28, "deeds = [28]"), rent(&[], 28, "deeds = [12, 28]")], [28, 70]);
    assert_eq!(rent(&[], 39, "deeds = [39]; in_jail = true"), 50);
}

#[test]
fn a_card_moves_the_token_onto_a_deed() {
    let railway = chance("advance_to_next = 'railway', rent_times = 2");
    assert_eq!(rent(&[&railway], 7, "deeds = [5, 15]"), 100);
    assert_eq!(rent(&[&chance("advance_to = 39")], 7, "deeds = [39]"), 50);
    assert_eq!(
        scene(&[SEVEN, &railway], &["", ""]).turn().question(),
        (0, Question::Buy { square: 15 })
    );

    // Only a throw of 7 reaches Chance. The rent is ten times a fresh throw, so 20 to 120.
    let utility = chance("advance_to_next = 'utility', rent_throw = 10");
    let start = scene(&[&utility, "doubles.roll_again=false"], &["", "deeds = [12]"]);
    let games =
        (0..3000).map(|seed| Scene(Game::at(start.0.table().clone(), seed).unwrap()).turn());
    let rents: BTreeSet<i64> =
        games.filter(|game| game.token(0).0 == 12).map(|game| game.cash()[1] - 1500).collect();
    let by_double_six = 4 * 12;
    assert_eq!(rents, (2..=12).map(|throw| 10 * throw).chain([by_double_six]).collect());
}

#[test]
fn salary_onto_just_visiting_and_twice_by_a_card() {
    assert_eq!(scene(&["dice=[[5],[6]]"], &["square = 39", ""]).turn().cash()[0], 1700);
    assert_eq!(
        scene(&["dice=[[4],[5]]", &chance("advance_to = 0")], &["square = 38", ""]).turn().cash()
            [0],
        1900
    );
}

#[test]
fn building_needs_a_whole_unmortgaged_group_of_streets_and_goes_evenly() {
    scene(&[], &["deeds = [1]", ""]).refuses(Build { square: 1 }, "whole group");
    scene(&[], &["deeds = [5, 15, 25, 35]", ""])
        .refuses(Build { square: 5 }, "nothing more can be built");
    scene(&[], &["deeds = [1, { square = 3, mortgaged = true }]", ""])
        .refuses(Build { square: 1 }, "mortgaged");
    scene(&[], &["deeds = [1, 3]; cash = 49", ""]).refuses(Build { square: 1 }, "not enough cash");
    let one = scene(&[], &[BROWNS, ""]).act([Build { square: 1 }]);
    assert_eq!((one.cash()[0], one.0.table().supply()), (1450, [31, 12]));
    one.refuses(Build { square: 1 }, "evenly");
    one.act([Build { square: 3 }, Build { square: 3 }]).refuses(Sell { square: 1 }, "evenly");
    // It need not be the builder's own turn.
    assert_eq!(scene(&[], &["", BROWNS]).act([Done, Build { square: 3 }]).deed(3).1, 1);
}

#[test]
fn each_street_gets_one_hotel_which_returns_its_houses() {
    scene(&[], &[&streets(&[(1, 4), (3, 3)]), ""]).refuses(Build { square: 1 }, "evenly");
    let one = scene(&[], &[&streets(&[(1, 4), (3, 4)]), ""]).act([Build { square: 1 }]);
    assert_eq!(one.0.table().supply(), [28, 11]);
    one.refuses(Build { square: 1 }, "nothing more");
    let both = one.act([Build { square: 3 }]);
    both.refuses(Build { square: 3 }, "nothing more");
    assert_eq!(both.0.table().supply(), [32, 10]);
}

#[test]
fn builders_wait_when_the_bank_has_none_and_bid_when_it_has_too_few() {
    scene(&["buildings.houses=0"], &[BROWNS, ""])
        .refuses(Build { square: 1 }, "no such building left");
    scene(&["buildings.hotels=0"], &[&streets(&[(1, 4), (3, 4)]), ""])
        .refuses(Build { square: 1 }, "no such building left");
    let poll =
        scene(&["buildings.houses=2"], &[BROWNS, "deeds = [37, 39]"]).act([Build { square: 1 }]);
    assert_eq!(poll.question(), (0, Question::Demand { hotel: false }));
    let enough = poll.clone().act([Want { count: 1 }, Want { count: 1 }]);
    assert_eq!((enough.deed(1).1, enough.cash()[0]), (1, 1450));
    let bids = [
        Want { count: 2 },
        Want { count: 1 },
        Bid { amount: 250 },
        Bid { amount: 400 },
        Build { square: 39 },
    ];
    let short = poll.act(bids);
    assert_eq!((short.deed(1).1, short.deed(39).1, short.cash()), (0, 1, vec![1500, 1249]));
}

#[test]
fn buildings_sell_at_half_price_and_a_group_stays_even_in_a_shortage() {
    let hotels = streets(&[(6, 5), (8, 5), (9, 4)]);
    let levels =
        |scene: &Scene| ([6, 8, 9].map(|square| scene.deed(square).1), scene.cash()[0] - 1500);
    assert_eq!(levels(&scene(&[], &[&hotels, ""]).act([Sell { square: 6 }])), ([4, 5, 4], 25));
    assert_eq!(levels(&scene(&[], &[&hotels, ""]).act([SellAll { square: 6 }])), ([0, 0, 0], 350));
    // The group's 4 houses and the bank's 1 are all there are, so 9 of its 14 levels go.
    assert_eq!(
        levels(&scene(&["buildings.houses=5"], &[&hotels, ""]).act([Sell { square: 6 }])),
        ([1, 2, 2], 225)
    );
}

#[test]
fn mortgages_and_trades_need_a_bare_group_and_lifting_costs_a_tenth_more() {
    let built = scene(&[], &[&streets(&[(1, 0), (3, 1)]), ""]);
    built.refuses(Mortgage { square: 1 }, "sold first");
    built.refuses(Action::offer(1, Bundle::new(0, [1], 0), Bundle::default()), "sold first");
    let mortgaged = scene(&[], &["deeds = [39]", ""]).act([Mortgage { square: 39 }]);
    assert_eq!(mortgaged.cash()[0], 1700);
    assert_eq!(mortgaged.act([Lift { square: 39 }]).cash()[0], 1480);
}

#[test]
fn a_trade_moves_deeds_cash_and_cards_and_its_mortgages_are_taken_over() {
    let start =
        scene(&[], &["deeds = [{ square = 39, mortgaged = true }]; jail_cards = 1", BROWNS]);
    start.refuses(Action::offer(1, Bundle::default(), Bundle::new(1501, [], 0)), "not enough cash");
    start.refuses(Action::offer(1, Bundle::new(0, [1], 0), Bundle::default()), "not the player's");
    start.refuses(Action::offer(0, Bundle::new(1, [], 0), Bundle::default()), "another player");
    let offered = start.act([Action::offer(1, Bundle::new(0, [39], 1), Bundle::new(100, [1], 0))]);
    assert_eq!(offered.clone().act([Decline]).deed(39).0, Some(0));
    let done = offered.act([Accept]);
    assert_eq!(
        (done.question(), done.deed(1).0, done.0.table().jail_cards(1)),
        ((1, Question::TakeOver { square: 39 }), Some(0), 1)
    );
    assert_eq!(done.clone().act([Lift { square: 39 }]).cash(), [1600, 1180]);
    assert_eq!(done.act([Keep, Done, Lift { square: 39 }]).cash(), [1600, 1160]);
}

#[test]
fn a_debtor_sells_and_mortgages_first_and_may_pay_with_their_last_dollar() {
    let exact = scene(&[SEVEN], &["square = 32; cash = 50", "deeds = [39]"]).turn();
    assert_eq!((exact.cash(), exact.0.table().ending()), (vec![0, 1550], None));
    let debtor = format!("square = 32; cash = 0; {}", streets(&[(1, 1), (3, 1)]));
    let debt = scene(&[SEVEN], &[&debtor, "deeds = [37, 39]"]).turn();
    assert_eq!(debt.question(), (0, Question::Debt { amount: 100 }));
    debt.refuses(Decline, "does not answer");
    assert_eq!(
        debt.act([SellAll { square: 1 }, Mortgage { square: 1 }, Mortgage { square: 3 }]).cash(),
        [10, 1600]
    );
}

#[test]
fn a_creditor_gets_only_what_the_bankrupt_has() {
    let hotels = streets(&[(37, 5), (39, 5)]);
    let poor = scene(&[SEVEN], &["square = 32; cash = 10", &hotels]).turn();
    assert_eq!((poor.cash(), poor.0.table().ending()), (vec![0, 1510], Some(Ending::Winner(1))));

    let debtor = format!(
        "square = 32; cash = 10; jail_cards = 1; deeds = [{}, {}, {{ square = 5, mortgaged = true }}]",
        built(1, 2),
        built(3, 2)
    );
    let estate = scene(&[SEVEN], &[&debtor, &hotels, ""]).turn();
    assert_eq!(
        (estate.question(), estate.deed(1)),
        ((1, Question::TakeOver { square: 5 }), (Some(1), 0, false))
    );
    // Four houses bring 100, and the railway's interest is 10.
    let settled = estate.act([Keep]);
    assert_eq!((settled.cash(), settled.0.table().jail_cards(1)), (vec![0, 1600, 1500], 1));
}

#[test]
fn a_creditor_who_cannot_pay_the_interest_goes_bankrupt_too() {
    let debtor = "square = 32; cash = 0; deeds = [{ square = 5, mortgaged = true }]";
    let poor = scene(
        &[SEVEN, &chance("pay_each = 5"), "squares.39.price=0"],
        &[debtor, "cash = 0; deeds = [39]", "", ""],
    )
    .turn();
    assert!(poor.0.table().players()[1].is_bankrupt());
    assert_eq!(poor.question(), (2, Question::Bid { square: 5 }));
}

#[test]
fn the_bank_auctions_a_bankrupts_deeds_and_takes_back_their_cards() {
    let debtor =
        "square = 37; cash = 0; jail_cards = 1; deeds = [{ square = 5, mortgaged = true }]";
    let overrides = [SEVEN, "money.salary=0", &chance("get_out_of_jail = true")];
    let auction = scene(&overrides, &[debtor, "", ""]).turn();
    assert_eq!(auction.question(), (1, Question::Bid { square: 5 }));
    let sold = auction.act([Decline, Bid { amount: 9 }]);
    assert_eq!(sold.deed(5), (Some(2), 0, false));
    assert_eq!(sold.turn().0.table().jail_cards(1), 1);
}

#[test]
fn going_bankrupt_on_a_double_ends_the_turn_and_all_charges() {
    let overrides =
        [DOUBLE_TWO, "decks.chest.cards=[{ collect_each = 10 }]", "doubles.jail_after=2"];
    let game = scene(&overrides, &["cash = 10", "square = 13", ""]).turn();
    assert_eq!(
        (game.token(0), game.0.table().mover(), game.0.table().ending()),
        ((4, false), 1, None)
    );
    assert_eq!(game.turn().cash(), [0, 1510, 1490]);
}

#[test]
fn the_ways_out_of_jail() {
    let prisoner = |dice, more: &str| {
        scene(
            &[dice, "squares.17={ name = 'Plain' }"],
            &[&format!("in_jail = true; {more}"), "deeds = [14]"],
        )
        .turn()
    };
    let end = |scene: Scene| (scene.token(0), scene.cash()[0], scene.0.table().mover());
    assert_eq!(end(prisoner(SEVEN, "").act([Roll])), ((10, true), 1500, 1));
    assert_eq!(end(prisoner(SEVEN, "missed_throws = 1").act([PayFine])), ((17, false), 1450, 1));
    assert_eq!(end(prisoner(SEVEN, "jail_cards = 1").act([UseCard])), ((17, false), 1500, 1));
    assert_eq!(end(prisoner(DOUBLE_TWO, "").act([Roll])), ((14, false), 1488, 1));
    assert_eq!(end(prisoner(SEVEN, "missed_throws = 2")), ((17, false), 1450, 1));
    prisoner(SEVEN, "missed_throws = 2; jail_cards = 1").refuses(PayFine, "last attempt");
    prisoner(SEVEN, "").refuses(UseCard, "no such card");
    assert_eq!(
        scene(&[], &["in_jail = true; deeds = [1, 3]", ""]).act([Build { square: 1 }]).deed(1).1,
        1
    );
}

#[test]
fn a_held_card_is_out_of_its_deck() {
    let deck = "decks.chance.cards=[{ get_out_of_jail = true }, { collect = 1 }]";
    for order in ["random", "cycle", "shuffle", "reshuffle"] {
        let order = format!("decks.chance.order={order}");
        let game = scene(&[SEVEN, deck, &order], &["jail_cards = 1", "", "", ""])
            .turn()
            .turn()
            .turn()
            .turn();
        assert_eq!(game.cash(), [1501; 4]);
    }
}

#[test]
fn the_editions_differ() {
    let tax = scene_of(
        "classic-pre2008",
        &[SEVEN, "money.salary=0"],
        &[&format!("square = 37; cash = 780; {}", streets(&[(1, 1), (3, 1)])), ""],
    )
    .turn();
    assert_eq!(tax.question().1, Question::Choose { amount: 200, alternative: Some(100) });
    assert_eq!([tax.clone().act([Pay]).cash()[0], tax.act([Alternative]).cash()[0]], [580, 680]);
    let mortgaged = ["square = 37; cash = 1000; deeds = [{ square = 39, mortgaged = true }]", ""];
    let tax = scene_of("classic-pre2008", &[SEVEN, "money.salary=0"], &mortgaged).turn();
    assert_eq!(tax.question().1, Question::Choose { amount: 200, alternative: Some(140) });
    let luxury = |name| scene_of(name, &[SEVEN], &["square = 31", ""]).turn().cash()[0];
    assert_eq!([luxury("classic"), luxury("classic-pre2008")], [1400, 1425]);

    let uk = preset("classic-uk", &[]);
    assert!(
        !uk.to_toml().contains("advance_to_next")
            && uk.to_toml().contains("pay = 10, or_draw = \"chance\"")
    );
    let overrides =
        [SEVEN, "decks.chest.cards=[{ pay = 10, or_draw = 'chance' }]", &chance("collect = 7")];
    let choice = scene_of("classic-uk", &overrides, &["square = 10", ""]).turn();
    assert_eq!(
        [choice.clone().act([Pay]).cash()[0], choice.act([Alternative]).cash()[0]],
        [1490, 1507]
    );
}

#[test]
fn cards_that_involve_others_and_buildings() {
    let after =
        |card: &str, own: &str| scene(&[SEVEN, &chance(card)], &[own, "", ""]).turn().cash();
    assert_eq!(after("pay_each = 50", ""), [1400, 1550, 1550]);
    assert_eq!(after("collect_each = 10", ""), [1520, 1490, 1490]);
    assert_eq!(
        after("repairs = { house = 25, hotel = 100 }", &streets(&[(1, 4), (3, 5)]))[0],
        1300
    );
}

#[test]
fn house_rules() {
    let with =
        |rule: &str, players: &[&str]| scene(&[SEVEN, &format!("house_rules.{rule}")], players);
    assert_eq!(
        with("jackpot=true", &["square = 31", "square = 13"]).turn().turn().cash(),
        [1400, 1600]
    );
    assert_eq!(
        with("double_go=true", &["square = 33", "square = 37"]).turn().turn().cash(),
        [1900, 1500]
    );
    assert_eq!(
        with("no_auctions=true", &["square = 32", ""]).turn().act([Decline]).question(),
        (1, Question::Manage)
    );
    assert_eq!(rent(&["house_rules.no_rent_in_jail=true"], 39, "deeds = [39]; in_jail = true"), 0);
    assert_eq!(
        with("no_buying_first_lap=true", &["square = 32; first_lap = true", ""]).turn().question(),
        (1, Question::Manage)
    );
    assert_eq!(
        with("no_buying_first_lap=true", &["square = 34; first_lap = true", ""])
            .turn()
            .question()
            .1,
        Question::Buy { square: 1 }
    );
    with("no_buying_first_lap=true", &["first_lap = true", BROWNS])
        .refuses(Action::offer(1, Bundle::default(), Bundle::new(0, [1], 0)), "first lap");
    assert_eq!(
        with("uneven_building=true", &[BROWNS, ""]).act(vec![Build { square: 1 }; 5]).deed(1).1,
        5
    );
    let unlimited = ["buildings.houses=0", "house_rules.unlimited_buildings=true"];
    assert_eq!(scene(&unlimited, &[BROWNS, ""]).act([Build { square: 1 }]).deed(1).1, 1);
    let ones = ["dice=[[1],[1]]", "doubles.roll_again=false", "house_rules.double_ones_bonus=500"];
    assert_eq!(scene(&ones, &["square = 18", ""]).turn().cash()[0], 2000);
    with("no_trading=true", &["", ""])
        .refuses(Action::offer(1, Bundle::new(1, [], 0), Bundle::default()), "forbid");
}

#[test]
fn no_player_can_stall_a_game() {
    let offers = (0..100)
        .flat_map(|_| [Action::offer(1, Bundle::new(1, [], 0), Bundle::default()), Decline]);
    assert_eq!(scene(&[], &["", ""]).act(offers).question(), (1, Question::Manage));
}

#[test]
fn a_faulty_position_is_refused() {
    let faults = [
        ("deeds = ['Bordwalk']", "Did you mean `Boardwalk`?"),
        ("deeds = [0]", "is no deed"),
        ("deeds = [1, 1]", "listed twice"),
        ("deeds = [{ square = 1, houses = 1 }]", "not complete"),
        ("in_jail = true\nsquare = 3", "away from jail"),
        ("square = 30", "no token waits on Go To Jail"),
        ("in_jail = false\nmissed_throws = 1", "only a prisoner"),
        ("jail_cards = 3", "so many jail cards"),
        ("csah = 3", "did you mean `cash`?"),
        ("[[players]]", "3 [[players]]"),
    ];
    for (player, message) in faults {
        let position =
            Position::read("position", format!("[[players]]\n[[players]]\n{player}").as_bytes());
        let table = position
            .and_then(|position| Table::opening(&preset("classic", &[]), 2, 9, Some(&position)));
        assert_mentions(table.unwrap_err(), &[message]);
    }
}
