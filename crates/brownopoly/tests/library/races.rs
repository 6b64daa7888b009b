//! The rules of races and of tokens that meet: published figures, cases by hand, and the oracle.

use std::ops::ControlFlow;

use brownopoly::{
    Action, Entrant, Game, Loader, OddsQuery, Per, Position, Question, Reach, ReachQuery, Referee,
    Rules, Table, Tournament,
};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::boards::{Board, Move, RaceRules, boards, seeded};
use crate::odds::shares;
use crate::race_oracle::winners;
use crate::{assert_close, assert_mentions, preset, replay, rules};

/// Seat 1, seat 2 and nobody, for the rules of the mCRL2 project's model of Groote, Wiedijk and
/// Zantema's paper. The digits come from an independent solver.
const GOOSE: [f64; 3] = [0.39362513739, 0.37998531208, 0.22638955053];

fn reach(rules: &Rules) -> Reach {
    ReachQuery::new(rules).solve().unwrap()
}

fn bots(name: &str, count: usize) -> Vec<Entrant> {
    vec![Entrant::load(name).unwrap(); count]
}

/// The squares after these throws of one die, on a race of 11 squares.
fn after(more: &str, throws: &str) -> Vec<usize> {
    let race = rules(&format!("dice = '1d6'\nend = 'exact'\nsize = 11\n{more}"));
    let log = format!("1 {} {throws}", throws.split(' ').count());
    replay(&race, log.as_bytes()).unwrap()[0].players.iter().map(|it| it.square).collect()
}

#[test]
fn the_game_of_the_goose() {
    let goose = preset("goose", &[]);
    let exact = reach(&goose);
    assert_close(&[exact.seat_wins, vec![exact.nobody_wins.unwrap()]].concat(), &GOOSE, 1e-10);

    let played = Tournament::new(&goose, &bots("trader", 2)).games(100_000).seed(1).run().unwrap();
    for (seat, chance) in played.seats.iter().zip(GOOSE) {
        assert!((seat.low..seat.high).contains(&chance), "{seat:?}");
    }
    assert_close(&[played.deadlocks as f64 / 1e5], &GOOSE[2..], 0.004);
}

/// Hi Ho! Cherry-O takes 15.8 spins, as Wikipedia gives it.
#[test]
fn a_spinner_race() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/orchard.toml");
    let spins = reach(&Loader::new(path).load().unwrap()).rolls.unwrap();
    assert_close(&[spins.mean], &[15.8020], 5e-5);
    assert!(spins.quantiles[2..5].iter().map(|quantile| quantile.within).eq([7, 12, 21]));
}

#[test]
fn three_players_of_the_goose_are_solved_too() {
    let goose = preset("goose", &["players=3"]);
    let exact = reach(&goose);
    // Two squares hold one token each, so the third player is always free.
    assert_eq!(exact.nobody_wins, Some(0.0));
    let played = Tournament::new(&goose, &bots("trader", 3)).games(100_000).seed(1).run().unwrap();
    let rates: Vec<f64> = played.seats.iter().map(|seat| seat.win_rate).collect();
    assert_close(&rates, &exact.seat_wins, 0.005);
}

#[test]
fn a_negative_face_moves_backwards() {
    // With a from square 0 and b from square 1: a = 1 + (a + b) / 3 and b = 1 + a / 3.
    let race = rules("dice = [[1, 2, -1]]\nsize = 3\nend = 'overshoot'\nsquares = []");
    let exact = ReachQuery::new(&race).fractions(true).solve().unwrap();
    assert_eq!(exact.mean_rolls_fraction.as_deref(), Some("12/5"));
}

#[test]
fn another_roll_for_a_six_saves_turns_and_no_rolls() {
    let exact = reach(&preset("snakes-and-ladders", &["again_on=[6]"]));
    assert_close(&[exact.mean_rolls.unwrap()], &[39.2251], 5e-5);
    // A sixth of all rolls are sixes, and at most the last of them ends a turn.
    let without_sixes = 39.2251 * 5.0 / 6.0;
    assert!((without_sixes..without_sixes + 1.0).contains(&exact.mean_turns.unwrap()));
}

#[test]
fn a_missed_turn_and_another_roll() {
    let board = "squares = [{ at = 2, miss_turns = 1 }, { at = 4, roll_again = true }]";
    assert_eq!(after(board, "2 4 1 3"), [2, 8]);
    assert_eq!(after(board, "2 4 1 3 1"), [3, 8]);
}

#[test]
fn a_missed_turn_is_a_turn_on_its_square_and_has_no_roll() {
    let board = rules("dice = '1d1'\nsquares = [{}, { miss_turns = 2 }]");
    let odds = |per| shares(&OddsQuery::new(&board).per(per).solve().unwrap());
    assert_close(&odds(Per::Roll), &[0.5, 0.5], 1e-15);
    assert_close(&odds(Per::Turn), &[0.25, 0.75], 1e-15);
}

#[test]
fn the_ways_in_which_tokens_meet() {
    let meeting = |how: &str, squares: &str| {
        after(&format!("start = [1, 2]\nmeeting = '{how}'\nsquares = [{squares}]"), "4 1 1 3")
    };
    assert_eq!(meeting("share", ""), [6, 6]);
    assert_eq!(meeting("undo", ""), [6, 3]);
    assert_eq!(meeting("swap", ""), [3, 6]);
    assert_eq!(meeting("send_home", ""), [1, 6]);
    assert_eq!(meeting("send_home", "{ at = 6, safe = true }"), [6, 6]);
    assert_eq!(meeting("share", "{ at = 3, swap_with = 'leader' }"), [4, 8]);
}

#[test]
fn a_held_token_waits_for_another_and_all_may_be_held() {
    let wells = "squares = [{ at = 3, hold = true }, { at = 5, hold = true }]";
    assert_eq!(after(wells, "3 1 2 1 2"), [6, 3]);
    let race = rules(&format!("dice = '1d6'\nend = 'exact'\nsize = 11\n{wells}"));
    let game = &replay(&race, b"1 3  3 5 1").unwrap()[0];
    assert_eq!((game.deadlock, game.winner, game.unplayed_rolls), (true, None, 1));
}

#[test]
fn the_goose_repeats_a_throw_in_the_direction_of_the_last_move() {
    let from = |start: &str, faces: &str| {
        let goose = preset("goose", &[&format!("start={start}")]);
        replay(&goose, format!("1 1 {faces}").as_bytes()).unwrap()[0].players[0].square
    };
    assert_eq!(from("0", "2 3"), 10);
    assert_eq!([from("0", "6 3"), from("0", "4 5"), from("1", "4 5")], [26, 53, 10]);
    // Up to 63 and back to the goose on 59, and then 7 further back.
    assert_eq!(from("60", "3 4"), 52);
}

#[test]
fn a_turn_that_can_never_end_is_refused() {
    for endless in ["again_on = [1, 2]\nsquares = [{}]", "squares = [{ roll_again = true }]"] {
        let error = Rules::from_toml(&format!("dice = '1d2'\n{endless}")).unwrap_err();
        assert_mentions(error, &["never ends"]);
    }
}

#[test]
fn traps_get_a_warning() {
    let race = "end = 'exact'\nsize = 5\nsquares = []";
    let traps = [
        ("move_with = 'd'\ndecks.d.cards = [{ text = '1' }]", "nobody can finish"),
        ("move_with = 'd'\ndecks.d.cards = [{ move_by = 1, copies = 60 }]", "it is a spinner"),
        ("dice = '1d6'\nending.rounds = 3", "nobody can be the richest"),
        ("dice = '2d6'\nagain_on = [1]", "cannot throw a total of 1"),
    ];
    for (trap, warning) in traps {
        assert_mentions(&rules(&format!("{race}\n{trap}")).warnings()[0], &[warning]);
    }
    let no_rents = "dice = '1d6'\nending.rounds = 3\nsquares = [{ group = 'g', price = 5 }]";
    assert_mentions(Rules::from_toml(no_rents).unwrap_err(), &["rents"]);
    let misplaced = Rules::from_toml(&format!("dice = '1d6'\nsafe = true\n{race}"));
    assert_mentions(misplaced.unwrap_err(), &["belongs in one of the `squares`"]);
}

#[test]
fn a_comparison_counts_the_games_that_nobody_wins() {
    let (goose, dry) = (preset("goose", &[]), preset("goose", &["squares.Well.hold=false"]));
    let compared = Tournament::new(&goose, &bots("trader", 2)).compare("wet", &[("dry", &dry)]);
    let ties = compared.unwrap().variants.remove(0).differences.pop().unwrap();
    assert_eq!((ties.id.as_str(), ties.variant, ties.real), ("ties", 0.0, true));
    assert_close(&[ties.base], &GOOSE[2..], 0.04);
}

#[test]
fn a_spreadsheet_gives_a_race_with_its_rules() {
    let sheet = "Square,Name,Lose a turn,Throw again,Forward,Go to\n\
        0,Start,,,,\n2,Inn,yes,,,\n4,Bridge,,x,,\n5,Slope,,,-2,\n6,Lift,,,,9\n10,Finish,,,,";
    let race = Loader::spreadsheet("race.csv", sheet.as_bytes(), None).unwrap();
    let race = race.set("dice=1d6").set("players=2").load().unwrap();
    let game = &replay(&race, b"1 5  2 4 1 3 1").unwrap()[0];
    // Player 2 goes by 4 and 5 to 3, then by 6 to 9, while player 1 waits and then moves on by 1.
    assert_eq!([game.players[0].square, game.players[1].square], [3, 9]);
    assert!(race.is_race());
}

#[test]
fn a_throw_that_could_be_repeated_for_ever_is_refused() {
    // Only a token that a position puts on square 1 can throw its way to 3, which leads back there.
    let board = "dice = [[2]]\nsize = 6\nsquares = [{}, { jump_to = 0 }, {}, { move_by = 'throw' }, {}, \
        { jump_to = 3 }]";
    assert_mentions(Rules::from_toml(board).unwrap_err(), &["never comes to rest"]);
    let fast = Loader::preset("classic-speed").set("squares.20.move_by=throw").load();
    assert_mentions(fast.unwrap_err(), &["speed die cannot"]);
}

#[test]
fn the_trace_tells_of_waits_and_meetings() {
    let goose = preset("goose", &["start=[16, 17]"]);
    let mut games = Referee::new(&goose).read("log", &b"1 3  1 2  1 1  2 4"[..]).unwrap();
    let mut told = String::new();
    games.next_traced(|line| told += line).unwrap().unwrap();
    assert_mentions(told, &["Inn (19)", "meets Player 1", "misses"]);
}

/// The option that `trader` picks on square 1 of these rules.
fn pick_of_trader(text: &str, position: &str) -> Action {
    let position = Position::read("position", position.as_bytes()).unwrap();
    let table = Table::opening(&rules(text), 2, 100, Some(&position)).unwrap();
    let mut game = Game::at(table, 1).unwrap();
    while game.table().decision().unwrap().question == Question::Manage {
        game.act(&Action::Done).unwrap();
    }
    let mut bot = brownopoly::BuiltInBot::new(&bots("trader", 1)[0], 0).unwrap();
    brownopoly::Bot::decide(&mut bot, game.table(), game.table().decision().unwrap()).unwrap()
}

#[test]
fn a_bot_takes_a_short_cut_unless_it_costs_more_turns_than_it_saves() {
    let pick = |missed| {
        let board = format!(
            "dice = '1d1'\nend = 'exact'\nsize = 20\n\
             squares = [{{}}, {{ choose = [{{}}, {{ jump_to = 6, miss_turns = {missed} }}] }}]"
        );
        pick_of_trader(&board, "[[players]]\n[[players]]")
    };
    assert_eq!([pick(4), pick(6)], [Action::Pick { option: 1 }, Action::Pick { option: 0 }]);
}

#[test]
fn a_bot_moves_to_a_deed_for_sale_and_not_to_anothers() {
    let board = "dice = '1d1'\nmoney.start = 500\nsquares = [{}, \
        { choose = [{ move_by = 1 }, { move_by = 2 }] }, \
        { group = 'a', price = 60, rents = [40] }, { group = 'b', price = 60, rents = [40] }]";
    let pick =
        |owned| pick_of_trader(board, &format!("[[players]]\n[[players]]\ndeeds = [{owned}]"));
    assert_eq!([pick(2), pick(3)], [Action::Pick { option: 1 }, Action::Pick { option: 0 }]);
}

#[test]
fn on_generated_races_the_solver_and_the_whole_game_agree_with_the_oracle() {
    let [joint, _, played] = races_checked_against_the_oracle(250);
    assert!(joint > 5 && played > 0, "{joint}, {played}");
}

#[test]
#[ignore = "slow"]
fn slow_thousands_of_generated_races_agree_with_the_oracle() {
    let [joint, stuck, played] = races_checked_against_the_oracle(3000);
    assert!(joint > 100 && stuck > 8 && played > 20, "{joint}, {stuck}, {played}");
}

/// How many of so many boards were solved, could get stuck, and were also played.
fn races_checked_against_the_oracle(count: u64) -> [usize; 3] {
    let mut runner = TestRunner::new(seeded(0));
    let (mut joint, mut stuck, mut played) = (0, 0, 0);
    for seed in 0..count {
        let order = ["random", "random", "cycle"][seed as usize % 3];
        let board = boards(order).new_tree(&mut runner).unwrap().current();
        // The oracle takes the first option of a choice, and `reach` the best.
        let first = board.race.options[0];
        let board = Board { race: RaceRules { options: [first; 2], ..board.race }, ..board };
        let is_valid = Rules::from_toml(&board.to_toml()).is_ok();
        if board.end == "loop" || board.players == 1 || !is_valid {
            continue;
        }
        let goal = board.last() - i64::from(seed % 4 == 0);
        if goal < board.last() && board.squares[goal as usize].movement != Move::Stay {
            continue;
        }
        let (text, Some((wins, rolls))) = (board.to_toml(), winners(&board, goal)) else {
            continue;
        };
        let Ok(exact) = ReachQuery::new(&rules(&text)).to(goal as usize).solve() else {
            assert_eq!(order, "cycle");
            continue;
        };
        // A run of doubles may go on for ever, and then no turns are counted.
        let (Some(nobody), None) = (exact.nobody_wins, exact.games) else { continue };
        let won: f64 = wins.iter().sum();
        println!("{text}");
        assert_close(&exact.seat_wins, &wins, 1e-9);
        assert_close(&[nobody], &[1.0 - won], 1e-9);
        if let Some(mean) = exact.mean_game_rolls {
            assert_close(&[mean / rolls], &[1.0], 1e-9);
            joint += 1;
            stuck += usize::from(nobody > 1e-6);
        }

        // Bots would choose for themselves at a choice and in jail.
        let chooses =
            ["choose", "go_to_jail = true", "jail_after"].iter().any(|it| text.contains(it));
        if !chooses && goal == board.last() && won > 0.5 && rolls < 50.0 {
            let (rules, bots) = (rules(&text), bots("builder", board.players));
            let tournament = Tournament::new(&rules, &bots).games(2000).seed(seed).threads(1);
            let standings = tournament.run_watched(None, |_| ControlFlow::Continue(())).unwrap();
            for (seat, chance) in standings.seats.iter().zip(&wins) {
                let margin = 4.5 * (chance * (1.0 - chance) / 2000.0).abs().sqrt() + 1e-3;
                assert_close(&[seat.wins as f64 / 2000.0], &[*chance], margin);
            }
            played += 1;
        }
    }
    [joint, stuck, played]
}
