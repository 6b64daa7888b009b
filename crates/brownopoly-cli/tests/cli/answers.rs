//! Figures on cases whose answer is obvious, and the forms that teachers ask for.

use serde_json::Value;

use crate::{assert_refused, json, run};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn group<'a>(standings: &'a Value, name: &str) -> &'a Value {
    standings["groups"].as_array().unwrap().iter().find(|group| group["name"] == name).unwrap()
}

#[test]
fn a_group_that_is_owned_from_the_start_wins_as_its_owner_does() {
    let standings =
        json("play classic --position ../../examples/endgame.toml --games 300 --seed 1", "");
    for (seat, name) in ["orange", "blue"].into_iter().enumerate() {
        assert_eq!(group(&standings, name)["wins"], standings["seats"][seat]["wins"]);
        assert_eq!(group(&standings, name)["par"], 0.5);
    }
}

#[test]
fn railways_without_rent_win_less_than_par() {
    let standings =
        json("play classic --set groups.railway.rents=[0,0,0,0] --games 2000 --seed 1", "");
    let [railway, orange] = ["railway", "orange"].map(|name| group(&standings, name));
    assert!(number(&railway["high"]) < number(&railway["par"]));
    assert!(number(&orange["low"]) > number(&orange["par"]));
}

#[test]
fn reach_answers_on_long_boards() {
    let far = json("reach classic --to 39 --set size=2000", "");
    assert!(number(&far["rolls"]["deviation"]) > 0.0);
    assert!(far["seat_wins"][0].is_number() || far["notes"][0].is_string());

    // From any square, one roll in 1,000 leads to the goal. So the time is geometric.
    let cards = "cards = [{ jump_to = 1 }, { jump_to = 2, copies = 999 }]";
    let rules = format!(
        "dice = [[3]]\nplayers = 2\nsquares = [{{}}, {{}}, {{}}, {{ draw = 'd' }}, {{}}, {{ draw = 'd' }}]\n[decks.d]\n{cards}"
    );
    let reach = json("reach - --to 1", &rules);
    assert!((number(&reach["seat_wins"][0]) - 1.0 / 1.999).abs() < 1e-9);

    for repeats in [10, 100] {
        let lap = (0..40).map(|at| match at {
            2 | 17 | 33 => "{ draw = 'chest' },",
            7 | 22 | 36 => "{ draw = 'chance' },",
            30 => "{ go_to_jail = true },",
            _ => "{},",
        });
        let rules = format!(
            "dice = '2d6'\nplayers = 2\ndoubles = {{ roll_again = true, jail_after = 3 }}\njail.square = 10\nsquares = [{}]\n\
             decks.chest.cards = [{{ advance_to = 0 }}, {{ copies = 15 }}]\n\
             decks.chance.cards = [{{ advance_to = 24 }}, {{ move_by = -3 }}, {{ copies = 14 }}]",
            lap.collect::<String>().repeat(repeats)
        );
        let reach = json("reach - --to 39", &rules);
        let wins = reach["seat_wins"].as_array().unwrap();
        assert!((wins.iter().map(number).sum::<f64>() - 1.0).abs() < 1e-8);
        // The mean comes from solving, and the distribution from stepping.
        let steps = (0..).zip(reach["rolls"]["distribution"].as_array().unwrap());
        let mean: f64 = steps.map(|(rolls, chance)| f64::from(rolls) * number(chance)).sum();
        assert!((mean / number(&reach["mean_rolls"]) - 1.0).abs() < 1e-8);
    }
}

#[test]
fn cash_plays_a_house_rule_and_refuses_early() {
    let mean = |set| number(&json(&format!("cash classic --turns 20 --set {set}"), "")["mean"]);
    // About 3% of some 24 rolls end on Go, which then pays $200 more.
    let gain = mean("house_rules.double_go=true") - mean("house_rules.double_go=false");
    assert!((110.0..170.0).contains(&gain), "{gain}");
    assert_refused("cash classic --rolls 3000", "", "Ask about a shorter game");
}

#[test]
fn a_race_starts_again_with_its_decks_in_order() {
    for (command, key, error) in
        [("odds", "probability", 1e-12), ("simulate --rolls 30000", "probability", 1e-3)]
    {
        let answer =
            json(&format!("{command} tests/cases/race-cycle-deck.toml --set players=1"), "");
        for square in 1..4 {
            assert!(
                (number(&answer["squares"][square][key]) - 1.0 / 3.0).abs() < error,
                "{answer}"
            );
        }
    }
}

#[test]
fn the_matrix_is_a_labelled_table() {
    let rules = "dice = '1d2'\nsquares = [{ name = '=Go' }, { name = 'A, B' }, {}]";
    let table =
        "from \\ to,0 =Go,\"1 A, B\",2\n0 =Go,0,0.5,0.5\n\"1 A, B\",0.5,0,0.5\n2,0.5,0.5,0\n";
    assert_eq!(run("export - --to csv", rules).out, table);
    assert_refused("export euler84 --to csv --set size=1000", "", "the limit for CSV is 2,000");
}

#[test]
fn a_board_shows_the_first_rolls() {
    // Five of the 36 throws make 6, and no card leads there.
    let board = run("board euler84 --after 1", "").out;
    assert!(board.contains("13.9") && board.contains("after 1 roll"), "{board}");
}
