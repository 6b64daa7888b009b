//! `advise` on endgames with one decision, whose chances a brute force gives exactly.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use brownopoly::{
    Advice, Adviser, Answer, Entrant, ErrorKind, Format, HeatMap, OddsQuery, Position, Rules, Topic,
};

use crate::{assert_close, assert_mentions, preset, rules};

/// A ring of eight squares with two coins for dice and the jail on square 0. Nobody can raise money,
/// so a player who cannot pay a rent has lost.
#[derive(Clone, Copy)]
struct Endgame {
    /// Each square's owner and rent.
    rents: [(usize, i64); 8],
    cash: [i64; 2],
    squares: [usize; 2],
    /// The throws that the first player has left in jail.
    attempts: usize,
    mover: usize,
}

const FINE: i64 = 1;
const FREE: (usize, i64) = (0, 0);
const RULES: &str = "dice = '2d2'\njail = { square = 0, fine = 1, attempts = 2 }\n\
    house_rules = { no_mortgages = true, no_auctions = true }\nbuildings = { houses = 1, hotels = 0 }\n";

impl Endgame {
    /// The first player's chance to win, by spreading it over all throws.
    fn chance(self) -> f64 {
        let mut games =
            BTreeMap::from([((self.cash, self.squares, self.attempts, self.mover), 1.0)]);
        let mut won = 0.0;
        while games.values().sum::<f64>() > 1e-3 {
            for ((cash, squares, attempts, mover), chance) in std::mem::take(&mut games) {
                for total in [2, 3, 3, 4] {
                    let (mut cash, mut squares, mut attempts) = (cash, squares, attempts);
                    let misses = mover == 0 && attempts > 0 && total == 3;
                    if misses && attempts > 1 {
                        attempts -= 1;
                    } else {
                        attempts *= mover;
                        squares[mover] = (squares[mover] + total) % 8;
                        let (owner, rent) = self.rents[squares[mover]];
                        cash[mover] -= rent + FINE * i64::from(misses);
                        cash[owner] += rent;
                    }
                    match cash[mover] {
                        ..0 => won += chance / 4.0 * f64::from(mover == 1),
                        _ => {
                            *games.entry((cash, squares, attempts, 1 - mover)).or_default() +=
                                chance / 4.0
                        }
                    }
                }
            }
        }
        won
    }

    /// Each deed is a group with square 7, which nobody owns or can afford, and so has its bare rent.
    fn rules(&self) -> Rules {
        let square = |&(_, rent): &(usize, i64)| match rent {
            0 => "{},".to_owned(),
            _ => format!("{{ group = 'g', price = 4, rents = [{rent}] }},"),
        };
        let squares: String = self.rents[..7].iter().map(square).collect();
        rules(&format!("{RULES}squares = [{squares} {{ group = 'g', price = 999, rents = [1] }}]"))
    }

    fn position(&self) -> Position {
        let player = |seat: usize| {
            let owns = |&at: &usize| self.rents[at].0 == seat && self.rents[at].1 > 0;
            let deeds: Vec<usize> = (0..8).filter(owns).collect();
            let (cash, square, in_jail) =
                (self.cash[seat], self.squares[seat], seat == 0 && self.attempts > 0);
            format!(
                "[[players]]\ncash = {cash}\nsquare = {square}\nin_jail = {in_jail}\ndeeds = {deeds:?}\n"
            )
        };
        position(&(player(0) + &player(1)))
    }
}

pub(crate) fn position(text: &str) -> Position {
    Position::read("position", text.as_bytes()).unwrap()
}

/// Bots that never trade, so that no decision is left.
fn builders() -> [Entrant; 1] {
    [Entrant::load("builder").unwrap()]
}

#[track_caller]
pub(crate) fn assert_finds(advice: &Advice, exact: &[(&str, f64)]) {
    let is_it =
        |option: &brownopoly::AdvisedOption, name| option.id == name || option.text.contains(name);
    for &(name, chance) in exact {
        let option = advice.options.iter().find(|option| is_it(option, name)).unwrap();
        assert_close(&[option.win_rate], &[chance], 0.9 * (option.high - option.low));
    }
    let best = exact.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!(is_it(&advice.options[0], best.0), "{advice:?}, not {exact:?}");
}

#[test]
fn it_stays_in_jail_or_leaves_as_the_exact_chances_say() {
    // A throw of 3 is the one that stays in jail.
    let danger_on = |square: usize| {
        let mut rents = [FREE, FREE, FREE, FREE, FREE, (0, 6), (0, 6), FREE];
        rents[square] = (1, 12);
        Endgame { rents, cash: [8, 5], squares: [0, 3], attempts: 2, mover: 0 }
    };
    for (game, best) in [(danger_on(3), "roll"), (danger_on(4), "pay_fine")] {
        let paid = Endgame { cash: [8 - FINE, 5], attempts: 0, ..game };
        // Without trades, champions too have nothing left to decide.
        let text =
            game.rules().to_toml().replace("no_mortgages", "no_trading = true, no_mortgages");
        let advice = Adviser::new(&rules(&text), &game.position()).games(20_000).run().unwrap();
        assert_finds(&advice, &[("roll", game.chance()), ("pay_fine", paid.chance())]);
        assert_eq!((advice.options[0].id.as_str(), advice.settled), (best, true));
    }
}

const EVEN: Endgame = Endgame {
    rents: [FREE, (0, 4), (1, 4), FREE, (1, 3), (0, 2), FREE, FREE],
    cash: [12, 12],
    squares: [0, 0],
    attempts: 0,
    mover: 0,
};

/// The lowest that is too high.
fn first_price(is_too_high: impl Fn(i64) -> bool) -> i64 {
    Vec::from_iter(0..12).partition_point(|&price| !is_too_high(price)) as i64
}

#[test]
fn a_trade_gets_both_chances_and_the_cash_that_makes_it_fair() {
    let (rules, position, bots) = (EVEN.rules(), EVEN.position(), builders());
    let as_it_is = EVEN.chance();
    let swapped = |price: i64| {
        let rents = [FREE, (0, 4), (1, 4), FREE, (0, 3), (1, 2), FREE, FREE];
        Endgame { rents, cash: [12 - price, 12 + price], ..EVEN }.chance()
    };
    let adviser = Adviser::new(&rules, &position).players(&bots).give(&[5]).take(&[4]).games(6000);
    let advice = adviser.clone().cash(2).run().unwrap();
    assert_finds(&advice, &[("accept", swapped(2)), ("decline", as_it_is)]);
    assert_close(&[advice.seats[1].win_rate], &[1.0 - as_it_is], 0.05);
    let fair = first_price(|price| swapped(price) < as_it_is);
    assert!(
        advice.fair_cash.unwrap().cash.abs_diff(fair) <= 2,
        "{:?}, not {fair}",
        advice.fair_cash
    );
    assert_mentions(
        advice.render(Format::Table).replace('\n', " "),
        &["Make the trade: you win", "builder bots"],
    );

    assert_mentions(adviser.clone().cash(13).run().unwrap_err(), &["Player 1 cannot pay $13"]);
    assert_mentions(adviser.give(&[2]).run().unwrap_err(), &["Player 1 does not own square 2"]);
}

#[test]
fn a_deed_is_worth_what_leaves_the_chance_as_it_is_without() {
    let owned = |price: i64| {
        let mut game = Endgame { squares: [3, 0], mover: 1, cash: [12 - price, 12], ..EVEN };
        game.rents[3] = (0, 1);
        game
    };
    let without = Endgame { squares: [3, 0], mover: 1, ..EVEN }.chance();
    // Nobody buys a deed later, since these bots keep all their cash.
    let misers = [Entrant::from_toml("miser", "reserve = 99\nbuy_from_reserve = false").unwrap()];
    let (rules, position) = (owned(0).rules(), Endgame { squares: [3, 0], ..EVEN }.position());
    let advice = Adviser::new(&rules, &position).players(&misers).games(6000).run().unwrap();
    assert_finds(&advice, &[("buy", owned(4).chance()), ("decline", without)]);
    let most = first_price(|price| owned(price).chance() < without);
    assert!(advice.max_bid.unwrap().cash.abs_diff(most) <= 2, "{:?}, not {most}", advice.max_bid);
}

#[test]
fn the_last_house_goes_where_it_wins_most() {
    let rules = rules(&format!(
        "{RULES}groups = {{ near.house_cost = 1, far.house_cost = 1 }}\nsquares = [{{}}, \
         {{ group = 'far', price = 9, rents = [1, 9] }}, {{ group = 'theirs', price = 9, rents = [5] }}, \
         {{ group = 'near', price = 9, rents = [1, 8] }}, {{}}, {{}}, {{}}, {{}}]"
    ));
    let position = position(
        "[[players]]\ncash = 12\nsquare = 4\ndeeds = [1, 3]\n[[players]]\ncash = 7\ndeeds = [2]",
    );
    let built = |far, near| {
        let rents = [FREE, (0, far), (1, 10), (0, near), FREE, FREE, FREE, FREE];
        Endgame { rents, cash: [11, 7], squares: [4, 0], attempts: 0, mover: 0 }.chance()
    };
    let bots = builders();
    let advice = Adviser::new(&rules, &position).players(&bots).about(Topic::Build).run().unwrap();
    assert_finds(&advice, &[("far up", built(9, 2)), ("near up", built(2, 8))]);
}

fn table() -> Position {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/table.toml");
    position(&std::fs::read_to_string(path).unwrap())
}

#[test]
fn one_seed_gives_one_answer_and_few_games_settle_nothing() {
    let (rules, position) = (preset("classic", &[]), table());
    let adviser = Adviser::new(&rules, &position).about(Topic::Build).games(20).seed(3);
    let [one, two] = [1, 2].map(|threads| adviser.clone().threads(threads).run().unwrap());
    assert_eq!(one.render(Format::Json), two.render(Format::Json));
    assert!(!one.settled && one.options.is_sorted_by(|a, b| a.win_rate >= b.win_rate));
    assert_mentions(one.render(Format::Table), &["Ann is to move", "too close to call"]);
    let stopped = adviser.run_watched(|_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Cancelled);
}

#[test]
fn a_question_that_the_position_does_not_raise_is_refused() {
    let (rules, position) = (preset("classic", &[]), position("[[players]]\n[[players]]"));
    let about = |topic| Adviser::new(&rules, &position).about(topic).run().unwrap_err();
    assert_mentions(about(Topic::Jail), &["not in jail"]);
    assert_mentions(about(Topic::Build), &["cannot build"]);
    assert_mentions(about(Topic::Buy), &["Go (0) is no deed"]);
    assert_mentions(about(Topic::Trade), &["which deeds"]);
}

#[test]
fn short_names_of_squares_and_names_of_players() {
    let rules = preset("classic", &[]);
    let found =
        ["Baltic", "st james", "Reading", "Go"].map(|name| rules.find_square(name).unwrap());
    assert_eq!(found, [3, 16, 5, 0]);
    assert_mentions(
        rules.find_square("Pennsylvania").unwrap_err(),
        &["Railroad (15)", "Avenue (34)"],
    );
    assert_eq!(["bob", "4"].map(|name| table().find_player(name).unwrap()), [1, 3]);
    let twins =
        Position::read("p", "[[players]]\nname = 'Al'\n[[players]]\nname = 'al'".as_bytes());
    assert_mentions(twins.unwrap_err(), &["p:4", "taken"]);
}

#[test]
fn the_board_shows_a_position_and_names_stay_text() {
    let rules = preset("classic", &[]);
    let odds = OddsQuery::new(&rules).solve().unwrap();
    let map = |position| HeatMap::of_odds(&rules, &odds).showing(&position).unwrap();
    assert_mentions(
        map(table()).to_text(false),
        &["#3+3", "#2m", "@1 Ann: $780, in jail, to move"],
    );
    let svg = map(position("[[players]]\nname = '<b>'\ndeeds = [1]\n[[players]]")).to_svg();
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

fn advice_on(text: &str, overrides: &[&str], take: &[usize]) -> String {
    let (rules, position) = (preset("classic", overrides), position(text));
    let advice = Adviser::new(&rules, &position).take(take).games(1000).run();
    advice.map_or_else(|error| error.to_string(), |it| it.render(Format::Table).replace('\n', " "))
}

#[test]
fn it_says_what_the_figures_alone_would_hide() {
    let decided =
        "round = 9\nto_move = 'al'\n[[players]]\ncash = 0\n[[players]]\nname = 'Al'\ncash = 9000";
    let said = advice_on(decided, &["ending.rounds=9"], &[1]);
    assert_mentions(
        said,
        &["Al is to move", "you win 100% either way", "cannot tell what it is worth"],
    );
    assert_mentions(advice_on(decided, &["ending.rounds=8"], &[1]), &["stops after round 8"]);

    let rivals = "[[players]]\ndeeds = [1, 3]\n[[players]]\ndeeds = [37, 39, { square = 5, mortgaged = true }]";
    assert_mentions(advice_on(rivals, &["buildings.houses=3"], &[]), &["Bid for scarce buildings"]);
    assert_mentions(advice_on(rivals, &[], &[5]), &["lift that for $110 or pay $10 of interest"]);
    assert_mentions(advice_on(rivals, &[], &[1]), &["owns Mediterranean Avenue (1) already"]);
}

#[test]
fn a_player_who_wins_anyway_can_pay_a_lot() {
    // Whatever they pay, they stay the richest until it is about 8,000.
    let (rules, position) = (
        preset("classic", &["ending.rounds=9"]),
        position("round = 9\n[[players]]\ncash = 9000\nsquare = 1\n[[players]]\ncash = 1000"),
    );
    let most = Adviser::new(&rules, &position).games(40).run().unwrap().max_bid.unwrap();
    assert!((7000..8500).contains(&most.cash), "{most:?}");
}

#[test]
fn a_mortgage_is_a_way_to_build() {
    let rules = preset("classic", &[]);
    let advise = |text: &str| {
        let position = position(&format!("[[players]]\n{text}\n[[players]]"));
        Adviser::new(&rules, &position).about(Topic::Build).games(40).run().unwrap()
    };
    // Two railways lend 200, which with the 100 in hand makes one house on each orange street.
    let advice = advise("cash = 100\ndeeds = [16, 18, 19, 5, 15]");
    let said = advice.options.iter().map(|it| &it.text).chain(&advice.notes);
    assert_mentions(
        Vec::from_iter(said.cloned()).join("\n"),
        &[
            "Build 1 house on orange for $100",
            "Mortgage 2 deeds, then build orange up to 1 house each for $300",
            "mortgage Reading Railroad (5) and Pennsylvania Railroad (15)",
        ],
    );
    let advice = advise("cash = 90\ndeeds = [{ square = 1, mortgaged = true }, 3]");
    assert_mentions(advice.notes.join(" "), &["lift the mortgage on Mediterranean Avenue (1)"]);
}

#[test]
fn the_advice_to_buy_agrees_with_the_highest_bid_and_few_games_settle_no_toss_up() {
    let rules = preset("classic", &[]);
    // Water Works costs 150, and makes next to no difference.
    let table = position("[[players]]\nsquare = 28\ncash = 400\n[[players]]\ncash = 400");
    let (bots, mut settled) = ([Entrant::load("trader").unwrap()], 0);
    for seed in 0..40 {
        let adviser = Adviser::new(&rules, &table).players(&bots).about(Topic::Buy);
        let advice = adviser.games(24).seed(seed).run().unwrap();
        let most = advice.max_bid.as_ref().unwrap().cash;
        assert!(advice.options[0].id != "buy" || most >= 150, "{}", advice.render(Format::Table));
        settled += u32::from(advice.settled);
    }
    assert!(settled <= 3, "{settled}");
}

#[test]
fn advice_asks_for_the_round_and_the_first_lap_where_a_rule_reads_them() {
    let run = |set: &str, text: &str| {
        Adviser::new(&preset("classic", &[set]), &position(text)).games(4).run()
    };
    let (bare, two) = ("[[players]]\n[[players]]", "[[players]]\nfirst_lap = true\n".repeat(2));
    assert_mentions(run("ending.rounds=30", bare).unwrap_err(), &["`round = "]);
    assert!(run("ending.rounds=30", &format!("round = 1\n{bare}")).is_ok());
    for rule in ["speed_die=true", "house_rules.no_buying_first_lap=true"] {
        assert_mentions(run(rule, bare).unwrap_err(), &["`first_lap = true`"]);
        assert!(run(rule, &two).is_ok());
    }
}
