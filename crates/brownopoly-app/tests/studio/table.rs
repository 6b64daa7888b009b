//! A game at one screen as it is watched, haggled over and looked back on.

use brownopoly::{Action, Bundle, Question, Sight, Table};
use brownopoly_app::{Attachments, Move, Session};
use serde_json::{Value, json};

use super::{ask, ask_with, session, source};

const ROLL: Move = Move::Act(Action::Done);

fn paths(game: &Session) -> Vec<Vec<usize>> {
    let sights = game.view().scenes.into_iter().filter_map(|scene| scene.sight);
    sights
        .filter_map(|it| if let Sight::Move { path, .. } = it { Some(path) } else { None })
        .collect()
}

fn story(game: &Session) -> String {
    Vec::from_iter(game.view().log.into_iter().filter_map(|line| Some(line.about?.1))).join(", ")
}

fn asked(game: &Session) -> (usize, Question) {
    game.view().decision.map(|due| (due.seat, due.question)).unwrap()
}

#[test]
fn a_token_walks_leaps_and_bounces_and_the_log_says_why() {
    let text = "dice = [[3]]\nend = 'bounce'\nsize = 10\nsquares = [{}, { at = 3, name = 'Goose', move_by = 'throw' }, { at = 6, jump_to = 8 }]";
    let mut game = session(&source(text), &[None, None], 1);
    game.make(&ROLL).unwrap();
    assert_eq!(paths(&game), [vec![1, 2, 3], vec![4, 5, 6], vec![8]]);
    assert!(story(&game).contains("repeats the throw on Goose (3), moves to"), "{}", story(&game));
    assert!(story(&game).contains("is sent on from"));
    game.make(&ROLL).unwrap();
    game.make(&ROLL).unwrap();
    assert_eq!(paths(&game), [vec![9, 8, 7]]);
    assert!(story(&game).contains("overshoots the finish and bounces back"));
}

#[test]
fn the_scenes_of_every_preset_lead_from_one_table_to_the_next() {
    for (seed, preset) in (0..).zip(brownopoly::Preset::all()) {
        let rules = json!({ "origin": { "named": preset.name } });
        let mut game = session(&rules, &[None, Some("eager")], seed);
        let tokens = |game: &Session| {
            let own = |it: &brownopoly_app::PlayerView| match it.tokens.as_slice() {
                [] => vec![it.square],
                tokens => tokens.to_vec(),
            };
            Vec::from_iter(game.view().table.players.iter().map(own))
        };
        while let Some(first) = game.view().actions.first().map(|it| it.action.clone()) {
            let mut places = tokens(&game);
            game.make(&Move::Act(first)).unwrap();
            let view = game.view();
            for scene in &view.scenes {
                let (from, to) = match scene.sight.clone() {
                    Some(Sight::Throw { total, faces, .. }) => {
                        assert_eq!(faces.iter().sum::<i32>(), total, "{}", preset.name);
                        continue;
                    }
                    Some(Sight::Move { from, path }) => (from, *path.last().unwrap()),
                    Some(Sight::Knock { from, to }) => (from, to),
                    Some(Sight::Jail { to }) => (None, to),
                    _ => continue,
                };
                let own = &mut places[scene.seat];
                let at = from.map_or(Some(0), |from| own.iter().position(|&it| it == from));
                own[at.unwrap_or_else(|| panic!("{}: {scene:?}", preset.name))] = to;
            }
            let mut now = tokens(&game);
            places.iter_mut().chain(&mut now).for_each(|own| own.sort_unstable());
            // Only the start of a very long move is shown.
            assert!(places == now || view.scenes.len() == 300, "{}", preset.name);
        }
    }
}

#[test]
fn a_person_who_has_to_miss_a_turn_is_not_asked_to_roll() {
    let text = "dice = [[1]]\nend = 'exact'\nsize = 9\nsquares = [{}, { miss_turns = 2 }]";
    let mut game = session(&source(text), &[None, Some("trader")], 1);
    game.make(&ROLL).unwrap();
    assert_eq!((game.view().table.round, story(&game).matches("misses this").count()), (4, 4));
    let game = Session::restore(&game.save()).unwrap().taken_back().unwrap();
    assert_eq!((game.view().table.round, game.view().can_take_back), (1, false));
}

/// Seat 0 is to roll and has the Mill, and seat 1 has the Dam and offers it for 100.
fn offered_the_dam() -> Session {
    let text = "dice = [[1]]\nmoney.start = 500\ngroups.red.house_cost = 50\nstart = [0, 1]
        squares = [{}, { group = 'red', price = 50, rents = [1, 9] }, { group = 'red', price = 50, rents = [1, 9] }, {}, {}, {}]";
    let mut game = session(&source(text), &[None, None], 1);
    let offer = Action::offer(0, Bundle::new(0, [2], 0), Bundle::new(100, [], 0));
    let buy = Move::Act(Action::Buy);
    for chosen in [ROLL, buy.clone(), ROLL, buy, Move::HandTo(1), Move::Act(offer)] {
        game.make(&chosen).unwrap();
    }
    game
}

#[test]
fn whoever_accepts_a_trade_may_build_at_once() {
    let mut game = offered_the_dam();
    game.make(&Move::Accept).unwrap();
    assert_eq!((asked(&game), game.view().is_after_trade), ((0, Question::Manage), true));
    game.make(&Move::Act(Action::Build { square: 1 })).unwrap();
    let mut game = Session::restore(&game.save()).unwrap();
    game.make(&ROLL).unwrap();
    // The other gets to finish their business before anybody rolls.
    assert_eq!((asked(&game), game.view().table.deeds[0].level), ((1, Question::Manage), 1));
    assert_eq!(game.view().table.players[0].square, 1);
}

#[test]
fn an_offer_can_be_countered() {
    let counter = |cash| {
        let terms = json!({ "to": 1, "give": { "cash": cash }, "take": { "squares": [2] } });
        Move::Counter(serde_json::from_value(terms).unwrap())
    };
    let mut game = offered_the_dam();
    let before = game.save();
    assert!(game.make(&counter(9000)).unwrap_err().message.starts_with("that is not allowed"));
    assert_eq!(game.save(), before);
    game.make(&counter(10)).unwrap();
    game.make(&Move::Act(Action::Decline)).unwrap();
    assert_eq!((asked(&game), game.view().is_after_trade), ((1, Question::Manage), false));
    assert_eq!(Session::restore(&game.save()).unwrap().view().declined.len(), 2);
    game.make(&ROLL).unwrap();
    game.make(&ROLL).unwrap();
    assert!(game.view().declined.is_empty());
    let mut game = Session::restore(&before).unwrap();
    game.make(&counter(70)).unwrap();
    assert_eq!(asked(&game), (1, Question::Trade));
    game.make(&Move::Accept).unwrap();
    let cash = Vec::from_iter(game.view().table.players.iter().map(|it| it.cash));
    assert_eq!((cash, asked(&game)), (vec![380, 520], (0, Question::Manage)));
    game.make(&Move::Act(Action::Build { square: 2 })).unwrap();
}

#[test]
fn advice_to_mortgage_and_buy_is_given_and_followed_in_one_move() {
    // The second deed decides the game, and takes the loan on the first.
    let text = "dice = [[1]]\nmoney.start = 100\nhouse_rules.no_auctions = true\nending.rounds = 3\nstart = [0, 3]
        squares = [{}, { group = 'a', price = 80, rents = [0] }, { group = 'b', price = 50, rents = [40] }, {}, { move_by = 1 }, {}]";
    let mut game = session(&source(text), &[None, Some("builder")], 1);
    for chosen in [ROLL, Move::Act(Action::Buy), ROLL, ROLL] {
        game.make(&chosen).unwrap();
    }
    assert_eq!(asked(&game), (0, Question::Buy { square: 2 }));
    let tables = vec![Table::restore(&game.view().saved_table).unwrap()];
    let request = json!({ "advise_on": { "advise": { "games": 20 } } });
    let advice = ask_with(&request, &Attachments { tables, ..Attachments::default() }).unwrap();
    let buying = advice["options"].as_array().unwrap().iter().find(|it| it["id"] == "buy").unwrap();
    let plan = json!([{ "action": "mortgage", "square": 1 }, { "action": "buy" }]);
    assert_eq!(buying["actions"], plan);
    game.make(&Move::Follow(serde_json::from_value(plan).unwrap())).unwrap();
    let deeds = Vec::from_iter(game.view().table.deeds.iter().map(|it| (it.owner, it.mortgaged)));
    assert_eq!(deeds, [(Some(0), true), (Some(0), false)]);
    assert_eq!(asked(&game.taken_back().unwrap()), (0, Question::Buy { square: 2 }));
}

fn look_back(question: &str, game: &Session) -> Value {
    ask(&json!({ "look_back": { question: game.save() } })).unwrap()
}

#[test]
fn the_chances_of_a_coin_race_are_those_worked_out_by_hand() {
    // The first to throw a 1 wins, so whoever is to throw has 1/2 + 1/8 + … = 2/3.
    let text = "dice = [[0, 1]]\nend = 'exact'\nsquares = [{}, {}]";
    let played = |seed| {
        let mut game = session(&source(text), &[None, None], seed);
        while game.view().decision.is_some() {
            game.make(&ROLL).unwrap();
        }
        game
    };
    let game = (0..).map(played).find(|game| game.view().table.round == 2).unwrap();
    let course = look_back("course", &game);
    let (last, points) = course["points"].as_array().unwrap().split_last().unwrap();
    assert!(points.len() >= 3);
    for (turn, point) in points.iter().enumerate() {
        assert_eq!(point["time"], turn as f64 / 2.0);
        let chance = point["chances"][turn % 2].as_f64().unwrap();
        assert!((chance - 2.0 / 3.0).abs() < 0.07, "{point}");
    }
    assert_eq!(last["chances"][game.view().winner.unwrap()], 1.0);
    assert_eq!(course["turning_points"].as_array().unwrap().len(), 3);
    assert_eq!(course["turning_points"][0]["story"][0], "Player 1 throws 0.");
}

#[test]
fn the_decision_that_threw_a_game_away_is_named() {
    // Whoever owns the one deed wins, and the second player gets it next.
    let text = "dice = [[1]]\nmoney.start = 100\nhouse_rules.no_auctions = true\nending.rounds = 3
        squares = [{}, { group = 'a', price = 50, rents = [10] }]";
    let costliest = |answer: Action| {
        let mut game = session(&source(text), &[None, Some("builder")], 1);
        game.make(&ROLL).unwrap();
        game.make(&Move::Act(answer)).unwrap();
        while game.view().decision.is_some() {
            game.make(&ROLL).unwrap();
        }
        look_back("costliest", &game)
    };
    assert_eq!(costliest(Action::Buy), json!([]));
    let found = &costliest(Action::Decline)[0];
    assert_eq!([&found["chosen"], &found["better"]], ["decline", "buy it for $50"]);
    assert_eq!([&found["round"], &found["cost"]], [&json!(1), &json!(1.0)]);
}
