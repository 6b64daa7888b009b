//! Every answer is about the game that the rules describe, or else it is refused.

use brownopoly::{
    Answer, CashQuery, Diagnoser, Entrant, Export, Format, OddsQuery, ReachQuery, Referee, Rules,
    Simulation, Tournament, ValueQuery,
};

use crate::odds::{per_roll, shares};
use crate::{assert_close, assert_mentions, preset, replay, rules};

fn traders(rules: &Rules) -> Vec<Entrant> {
    vec![Entrant::load("trader").unwrap(); rules.players()]
}

#[test]
fn a_board_with_only_dice_assumes_only_dice() {
    let bare = rules("dice = '1d6'\nsize = 9\nsquares = []");
    assert_eq!(OddsQuery::new(&bare).solve().unwrap().assumptions, ["1d6"]);
}

#[test]
fn an_engine_refuses_what_it_cannot_play() {
    let in_debt = preset("classic", &["money.start=-5"]);
    let bots = traders(&in_debt);
    assert_mentions(Tournament::new(&in_debt, &bots).run().unwrap_err(), &["start in debt"]);
    assert!(CashQuery::after_turns(&in_debt, 1).solve().is_ok());
}

#[test]
fn odds_and_estimates_are_those_of_the_whole_table() {
    let cases: [(&str, &[f64]); 4] = [
        // One player gets every 1 and visits all squares. The other gets every 2.
        (
            "move_with = 'd'\nsize = 4\nsquares = []
             decks.d = { order = 'cycle', cards = [{ move_by = 1 }, { move_by = 2 }] }",
            &[0.375, 0.125, 0.375, 0.125],
        ),
        // One token keeps to the even squares, and the other to the odd ones.
        ("dice = [[2]]\nsize = 4\nsquares = []\nstart = [0, 1]", &[0.25; 4]),
        // Nobody pays 100 in order to miss the salary.
        (
            "dice = [[1]]\nsize = 3\nmoney = { start = 500, salary = 50 }
             squares = [{}, { choose = [{ pay = 100, jump_to = 0 }, { jump_to = 2 }] }]",
            &[0.5, 0.0, 0.5],
        ),
        // Nor does anyone pay where a card that is free moves them on.
        (
            "dice = [[1]]\nsize = 3\nmoney.start = 500\ndecks.d.cards = [{ jump_to = 2 }]
             squares = [{}, { pay = 100, or_draw = 'd' }]",
            &[0.5, 0.0, 0.5],
        ),
    ];
    for (case, (text, expected)) in cases.into_iter().enumerate() {
        let rules = rules(text);
        let odds = OddsQuery::new(&rules).solve().unwrap();
        assert_close(&shares(&odds), expected, 0.002);
        assert_mentions(odds.render(Format::Table), &["played games"]);
        let estimate = Simulation::new(&rules).rolls(200_000).run().unwrap();
        let estimated = Vec::from_iter(estimate.squares.iter().map(|it| it.probability));
        assert_close(&estimated, expected, 0.005);

        let fractions = OddsQuery::new(&rules).fractions(true).solve().unwrap_err();
        let diagnosis = Diagnoser::new(&rules).read("counts", &b"5 5 5"[..]).unwrap_err();
        // A diagnosis allows for any order of the cards.
        let refusals = [diagnosis, fractions, Export::Prism.chain(&rules).unwrap_err()];
        refusals[usize::from(case == 0)..]
            .iter()
            .for_each(|it| assert_mentions(it, &["another game"]));
    }
}

#[test]
fn tokens_that_meet_change_the_odds_and_a_lone_token_is_solved() {
    // Each token lands on the other, and sends it home. So nobody gets past square 1.
    let text = "dice = [[1]]\nsize = 4\nsquares = []\nmeeting = 'send_home'";
    assert_close(&per_roll(&rules(text)), &[0.0, 1.0, 0.0, 0.0], 1e-9);
    assert_close(&per_roll(&rules(&format!("{text}\nplayers = 1"))), &[0.25; 4], 1e-15);
}

#[test]
fn the_speed_die_is_played_and_the_cards_of_classic_need_no_games() {
    let [plain, fast] = ["classic", "classic-speed"].map(|name| preset(name, &[]));
    let [solved, played] = [&plain, &fast].map(|rules| OddsQuery::new(rules).solve().unwrap());
    assert!(solved.games.is_none() && played.games.is_some());
    // A third of all throws go on to a deed, so at least a third fewer end on Free Parking.
    let ratio = played.squares[20].probability / solved.squares[20].probability;
    assert!(ratio < 2.0 / 3.0, "{ratio}");
    assert!(ValueQuery::new(&fast).solve().unwrap().games.is_some());
}

#[test]
fn cash_has_the_house_rules_and_the_other_players() {
    let board = "dice = [[2]]\nsize = 4\nmoney = { start = 100, salary = 10 }\n";
    let cases = [
        ("squares = []\nhouse_rules.double_go = true", 120.0),
        // The first player collects 7 and pays 7 to each of two others.
        ("squares = [{ at = 2, collect_each = 7 }]\nplayers = 3", 110.0),
        ("squares = [{ at = 2, pay = 50, or_percent = 10 }]", 100.0),
        ("squares = [{ parking = true }, { at = 2, pay = 5 }]\nhouse_rules.jackpot = true", 115.0),
        ("squares = []\nending.rounds = 1", 100.0),
    ];
    for (keys, expected) in cases {
        let cash = CashQuery::after_turns(&rules(&format!("{board}{keys}")), 2).solve().unwrap();
        assert_close(&[cash.mean], &[expected], 1e-9);
    }
}

#[test]
fn a_prisoner_who_may_not_collect_earns_less() {
    let rent = |overrides: &[&str]| {
        let value = ValueQuery::new(&preset("classic", overrides)).solve().unwrap();
        value.deeds[0].levels[0].rent_per_roll
    };
    let odds = OddsQuery::new(&preset("classic", &[])).per(brownopoly::Per::Turn).solve().unwrap();
    let expected = rent(&[]) * (1.0 - odds.in_jail);
    assert_close(&[rent(&["house_rules.no_rent_in_jail=true"])], &[expected], 1e-12);
}

#[test]
fn a_race_with_a_short_cut_is_run_with_the_best_choices() {
    let cut = |at: usize| format!("{{ at = {at}, choose = [{{}}, {{ jump_to = {} }}] }}", at + 12);
    let squares = [3, 5, 8].map(cut).join(", ");
    let race = rules(&format!("dice = '1d6'\nsize = 31\nend = 'overshoot'\nsquares = [{squares}]"));
    let mut left = [0.0f64; 48];
    for at in (0..30).rev() {
        let best = |to: usize| match to {
            3 | 5 | 8 => left[to].min(left[to + 12]),
            _ => left[to],
        };
        left[at] = 1.0 + (at + 1..=at + 6).map(best).sum::<f64>() / 6.0;
    }
    let reach = ReachQuery::new(&race).solve().unwrap();
    assert_close(&[reach.mean_rolls.unwrap()], &[left[0]], 1e-12);
    assert_close(&[left[0]], &[6.8893], 5e-5);
}

#[test]
fn a_race_stops_at_its_ending() {
    // There is one throw each, and it takes a 3 or more.
    let race = rules("dice = '1d6'\nsize = 4\nend = 'overshoot'\nsquares = []\nending.rounds = 1");
    let reach = ReachQuery::new(&race).solve().unwrap();
    assert_close(&reach.seat_wins, &[2.0 / 3.0, 2.0 / 9.0], 0.006);
    assert!(reach.mean_rolls.is_none() && (reach.probability - 2.0 / 3.0).abs() < 0.006);

    let standings = Tournament::new(&race, &traders(&race)).games(1).run().unwrap();
    assert_mentions(
        standings.assumptions.join("; "),
        &["the first to finish wins, or the richest"],
    );
    let timed = preset("snakes-and-ladders", &["money.start=10", "ending.rounds=5"]);
    let said = ReachQuery::new(&timed).solve().unwrap().render(Format::Table);
    assert_mentions(said, &["nobody reaches Finish (100) within the game's 5 rounds"]);
}

#[test]
fn a_race_that_is_too_large_to_solve_leads_with_played_games() {
    let goose = preset("goose", &["players=4"]);
    let reach = ReachQuery::new(&goose).solve().unwrap();
    let played = Tournament::new(&goose, &traders(&goose)).games(20_000).seed(5).run().unwrap();
    assert_close(
        &reach.seat_wins,
        &Vec::from_iter(played.seats.iter().map(|it| it.win_rate)),
        0.015,
    );
    assert!(reach.render(Format::Table).starts_with("Game of the Goose: the chance to reach"));
}

#[test]
fn a_square_that_sends_every_token_on_is_reached_by_landing_there() {
    let board = rules("dice = [[1]]\nsize = 5\nsquares = [{ at = 3, jump_to = 0 }]");
    assert_close(
        &[ReachQuery::new(&board).to(3).solve().unwrap().mean_rolls.unwrap()],
        &[3.0],
        1e-12,
    );
    let reach = ReachQuery::new(&preset("classic", &[])).to(30).solve().unwrap();
    assert_close(&[reach.probability], &[1.0], 1e-12);
}

#[test]
fn a_log_of_dice_is_refereed_only_where_dice_settle_everything() {
    let classic = preset("classic", &[]);
    let log = &b"1 1 1 3"[..];
    assert_mentions(replay(&classic, log).unwrap_err(), &["another game", "deeds and rent"]);
    let game = Referee::new(&classic).bank_only(true).read("log", log).unwrap().next().unwrap();
    assert_eq!(game.unwrap().players[0].cash, 1300);
}

#[test]
fn a_large_deck_in_a_fixed_order_is_shared_too() {
    // The first player gets every 2, and the second every 5.
    let cards = "{ move_by = 2 }, { move_by = 5 }, ".repeat(40);
    let race = rules(&format!(
        "move_with = 'd'\nsize = 21\nend = 'overshoot'\nsquares = []\ndecks.d = {{ order = 'cycle', cards = [{cards}] }}"
    ));
    assert_eq!(OddsQuery::new(&race).after(2).solve().unwrap().squares[4].probability, 1.0);
    assert_eq!(per_roll(&race)[7], 0.0);
}

#[test]
fn played_games_of_reach_make_for_its_goal() {
    let board = "dice = '1d6'\nsize = 30\nsquares = [{ at = 3, choose = [{}, { jump_to = 15 }] }, { at = 20, draw = 'd' }]
                 decks.d.cards = [{ collect = 1 }, { collect = 2 }]\n";
    let [random, shuffled] = ["random", "shuffle"].map(|order| {
        let rules = rules(&format!("{board}decks.d.order = '{order}'"));
        ReachQuery::new(&rules).to(15).solve().unwrap()
    });
    assert_eq!((shuffled.mean_rolls, shuffled.seat_wins), (random.mean_rolls, random.seat_wins));
}

#[test]
fn what_neither_a_solver_nor_games_can_answer_is_not_given() {
    let ruin = rules(
        "dice = '1d6'\nsize = 9\nend = 'overshoot'\nplayers = 9\nsquares = [{ at = 3, pay = 1 }]",
    );
    let reach = ReachQuery::new(&ruin).solve().unwrap();
    assert!(reach.seat_wins.is_empty() && reach.mean_rolls.is_some());
    assert_mentions(reach.render(Format::Table).replace('\n', " "), &["up to 8 players"]);
    for rule in ["deal.deeds=2", "house_rules.must_buy=true"] {
        let refusal = CashQuery::after_turns(&preset("classic", &[rule]), 1).solve().unwrap_err();
        assert_mentions(refusal, &["`play`"]);
    }
}
