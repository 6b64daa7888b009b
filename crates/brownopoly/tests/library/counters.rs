//! Expressions, counters and paths: what they come to, what is refused, and the exact answers.

use brownopoly::{
    Bot, BuiltInBot, CashQuery, Entrant, EnvBuilder, Game, GameLog, OddsQuery, ReachQuery, Rules,
    Simulation, Table, Tournament,
};
use proptest::prelude::*;

use crate::boards::seeded;
use crate::{assert_close, assert_mentions, example, replay, rules};

fn with_amount(expression: &str) -> brownopoly::Result<Rules> {
    let expression = serde_json::to_string(expression).unwrap();
    Rules::from_toml(&format!(
        "dice = '1d6'\nplayers = 3\nsize = 9\nsquares = []\ncounters.stars = {{ start = 'seat * seat', max = 9 }}
counters.result = {{ min = -1000000, max = 1000000 }}\non_rest.set.result = {expression}"
    ))
}

#[test]
fn expressions_come_to_what_is_worked_out_by_hand() {
    for (expression, value) in [
        ("2 + 3 * 4 - 10 - 1", 3),
        ("-7 / 2", -4),
        ("7 / -2", -4),
        ("-7 % 3", 2),
        ("5 / (stars - 1)", 0),
        ("min(4, throw, 9) + max(-1, -2)", 3),
        ("1 or 0 and 0", 1),
        ("not 1 == 2", 1),
        ("10 * (square == 5) + seat + players", 14),
        ("total(stars) * 100 + highest(stars) * 10 + lowest(stars)", 1491),
        ("10 * total(company) + company + to_go", 20),
        ("999999999 * 999999999 * 999999999 * 999999999", 1_000_000),
    ] {
        let games = replay(&with_amount(expression).unwrap(), b"1 1 5").unwrap();
        assert_eq!(games[0].counters["result"], [value, 0, 0], "{expression}");
    }
}

#[test]
fn a_fault_in_an_expression_is_marked_at_its_place() {
    let deep = format!("{}1{}", "(".repeat(21), ")".repeat(21));
    for (expression, words) in [
        ("1 + stras", &["7:27", "did you mean `stars`"][..]),
        ("stars = 3", &["7:29", "did you mean `==`"]),
        ("(stars + 1", &[")"]),
        ("1.5 * stars", &["1.5"]),
        ("owned('red')", &["no group"]),
        (&deep, &["limit", "20"]),
        (&"1 + ".repeat(200), &["limit", "500"]),
    ] {
        assert_mentions(with_amount(expression).unwrap_err(), words);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_run_of_words_and_signs_is_refused_or_can_be_played(
        text in r"(stars|throw|min\(|total\(|not |and |or |[-+*/%(),<>= ']|[0-9]{1,14}|\PC){0,12}"
    ) {
        match with_amount(&text) {
            Ok(rules) => {
                prop_assert!(!rules.summary().sentences.is_empty());
                replay(&rules, b"1 3 1 6 2").unwrap();
            }
            Err(error) => prop_assert!(error.to_string().contains(":7:"), "{error}"),
        }
    }
}

#[test]
fn rules_that_cannot_mean_what_they_say_are_found() {
    let board = "dice = '1d6'\ncounters.stars.max = 5\nending.win_if = 'stars >= 3'\n";
    for (more, warning) in [
        ("squares = [{}]", "nothing changes the counter"),
        ("squares = [{ set.stars = 2 }]", "cannot be reached"),
        ("squares = [{ add.stars = -1 }]", "cannot be reached"),
        ("squares = [{ add.stars = 1, if = 'throw > 6', then.pay = 1 }]", "never true"),
        (
            "squares = [{ add.stars = 1, if = 'stars > 2 and stars < 2', then.pay = 1 }]",
            "never true",
        ),
        ("squares = [{ add.stars = 1, next = 2 }, {}, {}]", "no way leads to"),
    ] {
        assert_mentions(format!("{:?}", rules(&format!("{board}{more}")).warnings()), &[warning]);
    }
    assert!(rules(&format!("{board}squares = [{{ add.stars = 1 }}]")).warnings().is_empty());
    for (more, fault) in [
        ("squares = [{ add.starz = 1 }]", "did you mean"),
        ("squares = [{ on_pass.move_by = 1 }, {}]", "in passing"),
        ("squares = [{ do = [{ move_by = 1 }, { pay = 1 }] }, {}]", "last effect"),
        ("squares = [{ add_to_throw = 1 }]", "after_throw"),
    ] {
        assert_mentions(Rules::from_toml(&format!("{board}{more}")).unwrap_err(), &[fault]);
    }
}

#[test]
fn effects_that_lead_on_for_ever_stop_with_an_error() {
    let text =
        "dice = '1d1'\ncounters.n.max = 1\nsquares = [{}, { if = 'n == 0', then.jump_to = 1 }]";
    assert_mentions(replay(&rules(text), b"1 1 1").unwrap_err(), &["never comes to rest"]);
}

#[test]
fn all_amounts_are_worked_out_before_one_applies() {
    let text = "dice = '1d6'\nplayers = 1\ncounters = { a = { start = 1, max = 9 }, b = { start = 5, max = 9 } }
squares = [{ collect = 'a', set = { a = 'b', b = 'a + cash' } }]";
    let counters = &replay(&rules(text), b"1 1 4").unwrap()[0].counters;
    assert_eq!([counters["a"][0], counters["b"][0]], [5, 2]);
}

#[test]
fn a_token_pays_in_passing_and_stops_where_it_has_to() {
    let text = "dice = '1d6'\nplayers = 1\nsize = 9\nmoney = { start = '100 * players', salary = '10 * laps' }
squares = [{ at = 2, on_pass.pay = 7 }, { at = 6, stop = true }]";
    for (throws, end) in
        [("1 2", (2, 100)), ("2 2 1", (3, 100)), ("2 3 6", (6, 93)), ("5 6 4 5 3 1", (1, 116))]
    {
        let player = &replay(&rules(text), format!("1 {throws}").as_bytes()).unwrap()[0].players[0];
        assert_eq!((player.square, player.cash), end, "{throws}");
    }
}

#[test]
fn a_token_knows_its_company_and_its_way_to_go() {
    let text =
        "dice = '1d6'\nplayers = 3\nsize = 12\nend = 'exact'\nsquares = [{ at = 4, next = 10 }]
counters.left.max = 20\non_rest = [{ who = 'company', move_by = -1 }, { set.left = 'to_go' }]";
    let game = &replay(&rules(text), b"1 3 3 2 3").unwrap()[0];
    assert_eq!(Vec::from_iter(game.players.iter().map(|it| it.square)), [2, 2, 3]);
    assert_eq!(game.counters["left"], [3, 4, 3]);
}

#[test]
fn a_gate_ends_a_move_and_passing_a_rival_has_an_effect() {
    let text = "dice = '2d3'\nplayers = 2\nsize = 20\ncounters.keys.max = 1\nmoney.start = 50
after_throw = { if = 'double', then.add.keys = 1 }\non_pass = { collect = 10, collect_from = 'company' }
squares = [{ at = 3, collect = 1 }, { at = 4, enter_if = 'keys > 0' }]";
    let game = &replay(&rules(text), b"1 3  2 3  3 3  1 2").unwrap()[0];
    assert_eq!(
        Vec::from_iter(game.players.iter().map(|it| (it.square, it.cash))),
        [(3, 41), (6, 60)]
    );
}

/// One die beats another 15 times in 36, and two dice are a double 6 times.
#[test]
fn dice_in_effects_and_doubles_are_solved() {
    let alone = "dice = '2d6'\nplayers = 1\nsquares = [{}]\n";
    for (more, turns) in [
        (
            "counters = { a.max = 6, b.max = 6 }\non_rest.random = { a = 6, b = 6 }\nending.win_if = 'a > b'",
            2.4,
        ),
        ("on_rest.choose = [{}, { collect = 1 }]\nending.win_if = 'double'", 6.0),
    ] {
        let solved =
            brownopoly::SolveQuery::new(&rules(&format!("{alone}{more}"))).solve().unwrap();
        assert_close(&[solved.mean_turns.unwrap()], &[turns], 1e-6);
        let pair = rules(&format!("{}{more}", alone.replace("players = 1", "players = 2")));
        let bots = [0; 2].map(|_| Entrant::load("random").unwrap());
        let played = Tournament::new(&pair, &bots).games(4000).seed(1).run().unwrap();
        assert_close(&[played.turns as f64 / 4000.0 / turns], &[1.0], 0.06);
    }
}

#[test]
fn the_bank_may_pay_nothing_for_a_building() {
    let rules = crate::preset("classic", &["adjust.resale=0"]);
    let owned = b"players = [{ deeds = [{ square = 1, houses = 1 }, 3] }, {}]";
    let position = brownopoly::Position::read("table", &owned[..]).unwrap();
    let mut game = Game::at(Table::opening(&rules, 2, 9, Some(&position)).unwrap(), 1).unwrap();
    game.act(&brownopoly::Action::Sell { square: 1 }).unwrap();
    assert_eq!(game.table().players()[0].cash(), 1500);
}

#[test]
fn the_last_round_can_win_the_game() {
    let text = "dice = '1d1'\nsquares = [{}]\ncounters.x.max = 9\non_round = { who = 'all', add.x = 'seat' }
ending = { win_if = 'x >= 6', rounds = 3 }";
    assert_eq!(brownopoly::SolveQuery::new(&rules(text)).solve().unwrap().seat_wins, [0.0, 1.0]);
}

const ONE_BY_ONE: &str = "dice = '1d1'\nplayers = 1\nsize = 12\nend = 'overshoot'\n";

/// The card is drawn in the first roll. From the second on it is played once a coin has come up.
#[test]
fn exact_answers_heed_the_condition_of_a_kept_card() {
    let card = "squares = [{ at = 1, draw = 'd' }]\ncounters.x.max = 1\non_rest = { chance = 50, then.set.x = 1 }
decks.d.cards = [{ keep = 'after_throw', only_if = 'x > 0', add_to_throw = 20 }]";
    let reach = ReachQuery::new(&rules(&format!("{ONE_BY_ONE}{card}"))).solve().unwrap();
    assert_close(&[reach.turns.unwrap().mean], &[3.0 - 0.5f64.powi(9)], 1e-9);
}

#[test]
fn effects_before_a_throw_are_no_part_of_a_roll() {
    let with = |keys: &str| rules(&format!("{ONE_BY_ONE}squares = []\n{keys}"));
    let rich = with("on_start = { chance = 50, then.collect = 100 }");
    assert_close(&[CashQuery::after_rolls(&rich, 0).solve().unwrap().mean], &[50.0], 1e-9);
    let reach = ReachQuery::new(&with("on_turn.move_by = 1")).solve().unwrap();
    assert_close(&[reach.turns.unwrap().mean], &[6.0], 1e-9);
    let stuck = with("on_turn = { if = 'square == 3', then.miss_turns = 1 }");
    assert_mentions(ReachQuery::new(&stuck).solve().unwrap_err(), &["nobody rolls any more"]);
    // A whole game in which all rest for ever is only unfinished.
    let (resting, bots) = (
        rules("dice = '1d1'\nsquares = [{}]\non_turn.miss_turns = 1"),
        [0; 2].map(|_| Entrant::load("trader").unwrap()),
    );
    assert_eq!(Tournament::new(&resting, &bots).games(1).run().unwrap().finished, 0);
}

/// Every second visit to square 1 leads on to square 2. So a token rests on 1, 2, 0, 2 and 0 in turn.
#[test]
fn exact_answers_carry_the_counters() {
    let text = "dice = '1d1'\nplayers = 1\ncounters.odd.max = 1
squares = [{}, { set.odd = '1 - odd', collect = '10 * odd', if = 'odd == 0', then.move_by = 1 }, {}]";
    let ring = rules(text);
    let odds = OddsQuery::new(&ring).solve().unwrap();
    assert_close(
        &Vec::from_iter(odds.squares.iter().map(|it| it.probability)),
        &[0.4, 0.2, 0.4],
        1e-9,
    );
    let estimate = Simulation::new(&ring).rolls(50_000).seed(1).run().unwrap();
    assert_close(&[estimate.squares[1].probability], &[0.2], 0.01);
    assert_close(&[CashQuery::after_turns(&ring, 10).solve().unwrap().mean], &[20.0], 1e-9);

    // Three heads take six throws of a coin.
    let text = "dice = '1d2'\nplayers = 1\ncounters.heads.max = 3\nend = 'exact'
squares = [{ next = 1 }, { add.heads = 'throw - 1', stop = true, if = 'heads == 3', then.jump_to = 2, else.jump_to = 0 }, {}]";
    let reach = ReachQuery::new(&rules(text)).solve().unwrap();
    assert_close(&[reach.turns.unwrap().mean], &[6.0], 1e-9);
}

#[test]
fn the_examples_pass_the_audit_and_their_logs_verify() {
    for name in ["star-carnival", "seaside", "quiz-trail"] {
        let rules = example(name);
        let bots = ["champion", "random", "trader"].map(|name| Entrant::load(name).unwrap());
        let mut log = Vec::new();
        let tournament = Tournament::new(&rules, &bots).games(30).seed(3).audit(true);
        tournament.run_watched(Some(&mut log), |_| std::ops::ControlFlow::Continue(())).unwrap();
        assert_eq!(GameLog::read(name, &log[..]).unwrap().map(Result::unwrap).count(), 30);
    }
}

#[test]
fn a_game_goes_on_alike_after_being_saved_at_every_decision() {
    for name in ["star-carnival", "seaside", "quiz-trail"] {
        let rules = example(name);
        let [mut game, mut copy] = [0; 2].map(|_| Game::new(&rules, 3, 9).unwrap());
        let mut bot = BuiltInBot::new(&Entrant::load("random").unwrap(), 4).unwrap();
        for _ in 0..300 {
            let Some(decision) = game.table().decision() else { break };
            let action = bot.decide(game.table(), decision).unwrap();
            copy = Game::restore(&copy.save()).unwrap();
            [&mut game, &mut copy].into_iter().for_each(|it| it.act(&action).unwrap());
            assert_eq!(game.save(), copy.save());
        }
    }
}

#[test]
fn a_learner_sees_counters_cards_and_characters() {
    let env =
        EnvBuilder::new(Table::opening(&example("seaside"), 2, 30, None).unwrap()).build().unwrap();
    assert_mentions(
        env.fields().join(" "),
        &["game.counter_season", "player_1.is_character_3", "holds_card_0"],
    );
    let (mut episode, mut mask) = (env.episode(1, 0).unwrap(), vec![false; env.actions().len()]);
    while let Some(seat) = episode.seat() {
        episode.mask(seat, &mut mask);
        episode.step(mask.iter().position(|&it| it).unwrap() as i64).unwrap();
    }
    assert!(episode.table().ending().is_some());
}
