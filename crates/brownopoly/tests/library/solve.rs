//! Best play: against published figures, hand calculations and a plain solver.

use std::ops::ControlFlow;
use std::sync::Arc;

use brownopoly::{
    Adviser, Answer, Balancer, Entrant, ErrorKind, Format, Hint, Position, ReachQuery, Rules,
    Solution, SolveQuery, Solved, Tournament,
};

use crate::team_oracle::Race;
use crate::{assert_close, assert_mentions, preset, rules};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/solution-1.bin");

fn solved(rules: &Rules) -> Solved {
    SolveQuery::new(rules).solve().unwrap_or_else(|error| panic!("{error}\n{}", rules.to_toml()))
}

fn ur(tokens: usize) -> Rules {
    preset("ur", &[&format!("tokens={tokens}")])
}

/// Ur's Blitz rules: longer routes that end in opposite directions, no safe square, and another
/// throw for a capture.
fn blitz(tokens: usize) -> Rules {
    let again =
        [4, 8, 12, 16, 20].map(|at| format!("{{ at = {at}, roll_again = true }}")).join(", ");
    rules(&format!(
        "dice = [[0, 1], [0, 1], [0, 1], [0, 1]]\ntokens = {tokens}\nend = 'exact'\nsize = 22
meeting = 'send_home'\nmeeting_own = 'forbid'\non_capture.roll_again = true\nsquares = [{again}]
routes = [[{{ from = 0, to = 4 }}, {{ from = 9, to = 21 }}], [0, {{ from = 5, to = 15 }}, {{ from = 20, to = 16 }}, 21]]"
    ))
}

fn position(text: &str) -> Position {
    Position::read("table", text.as_bytes()).unwrap()
}

#[track_caller]
fn assert_published(rules: &Rules, chance: f64) {
    let solved = solved(rules);
    assert!(solved.error_bound <= 1e-7, "{}", solved.error_bound);
    // The published figures have twelve decimals.
    assert_close(&solved.seat_wins, &[chance, 1.0 - chance], solved.error_bound + 1e-12);
    assert_eq!((solved.nobody_wins, solved.most_gain), (0.0, None));
}

/// RoyalUr-Java and Jeroen Olieslagers' solver agree with these from two tokens on.
#[test]
fn ur_and_blitz_match_their_published_chances() {
    for (tokens, chance) in [(1, 0.530049839525), (2, 0.518572907496), (3, 0.516201102238)] {
        assert_published(&ur(tokens), chance);
    }
    assert_published(&blitz(2), 0.505027398163);
}

/// From Lamont and Olieslagers, in JeroenOlieslagers/game_of_ur.
#[test]
#[ignore = "it takes minutes and 2 GB"]
fn the_whole_games_of_ur_and_blitz_match_their_published_chances() {
    assert_published(&ur(4), 0.516159233557);
    assert_published(&blitz(5), 0.504052555093);
    assert_published(&ur(7), 0.515404732509);
}

/// Two players who may stall for ever can have several stable ways to play, or none. The answer then
/// has a `most_gain`, and two solvers may come to different ones. An endless turn is refused.
#[test]
fn a_plain_solver_agrees_on_generated_games() {
    let (mut endless, mut duels, mut unsettled) = (0, 0, 0);
    let races = (0..).map(|seed| (seed, Race::generated(seed, if seed % 5 == 0 { 1 } else { 2 })));
    let size = |race: &Race| SolveQuery::new(&rules(&race.to_toml())).size().unwrap().positions;
    for (seed, race) in races.filter(|(_, race)| size(race) < 5000.0).take(205) {
        let (text, expected) = (race.to_toml(), race.solve(false));
        let found = match SolveQuery::new(&rules(&text)).solve() {
            Err(error) if error.to_string().contains("rolling for ever") => None,
            found => Some(found.unwrap()),
        };
        let is_the_same_way = |it: &Solved| {
            let mut gaps = it.seat_wins.iter().zip(expected).map(|(a, b)| (a - b).abs());
            it.most_gain.is_none() || gaps.all(|gap| gap <= 1e-11)
        };
        let Some(found) = found.filter(is_the_same_way) else {
            unsettled += 1;
            continue;
        };
        assert!(found.error_bound <= 1e-7, "seed {seed}: {}\n{text}", found.error_bound);
        let won: f64 = expected[..3].iter().sum();
        let slack = found.error_bound + 1e-11;
        let is_close = |found: f64, expected: f64| (found - expected).abs() <= slack;
        assert!(
            found.seat_wins.iter().zip(expected).all(|(&a, b)| is_close(a, b)),
            "seed {seed}: {found:?}, not {expected:?}\n{text}"
        );
        assert_close(&[found.nobody_wins], &[1.0 - won], 2.0 * slack);
        if race.players == 1 && won > 0.0 {
            assert!(
                (found.mean_turns.unwrap() - expected[3] / won).abs() <= slack + 1e-9,
                "seed {seed}: {found:?}, not {expected:?}\n{text}"
            );
        }
        endless += u32::from(found.nobody_wins > 1e-3);
        duels += u32::from(race.players == 2 && found.most_gain.is_none());
    }
    assert!(endless >= 5 && duels >= 100 && unsettled <= 5, "{endless}, {duels} and {unsettled}");
}

#[test]
fn a_loose_tolerance_gives_a_bound_that_still_holds() {
    let rules = ur(3);
    for tolerance in [1e-2, 1e-4] {
        let solved = SolveQuery::new(&rules).tolerance(tolerance).solve().unwrap();
        let error = (solved.seat_wins[0] - 0.516201102238).abs();
        assert!(1e-9 < error && error <= solved.error_bound && solved.error_bound <= tolerance);
    }
}

#[test]
fn threads_change_nothing() {
    let rules = ur(2);
    let [one, three] =
        [1, 3].map(|threads| SolveQuery::new(&rules).threads(threads).solve().unwrap());
    assert_eq!(one.render(Format::Json), three.render(Format::Json));
}

#[test]
fn perfect_bots_win_and_last_as_the_solution_says() {
    let cycle = rules(
        "dice = '1d3'\nend = 'exact'\nsize = 9\nmeeting = 'send_home'\njail.square = 1
squares = [{ at = 3, draw = 'd' }, { at = 5, choose = [{}, { draw = 'd' }] }, { at = 6, go_to_jail = true }]
decks.d = { order = 'cycle', cards = [{ move_by = 4 }, { jump_to = 0 }, { miss_turns = 1 }] }",
    );
    let generated = [(1, 2), (2, 2), (6, 2), (9, 3), (14, 3)]
        .map(|(seed, players)| rules(&Race::generated(seed, players).to_toml()));
    for rules in generated.into_iter().chain([cycle, ur(2)]) {
        let solved = solved(&rules);
        let bots = vec![Entrant::load("perfect").unwrap(); rules.players()];
        let standings = Tournament::new(&rules, &bots).games(4000).seed(5).run().unwrap();
        assert_close(
            &Vec::from_iter(standings.seats.iter().map(|it| it.win_rate)),
            &solved.seat_wins,
            0.03,
        );
        if solved.nobody_wins == 0.0 {
            assert_close(
                &[standings.turns as f64 / 4000.0 / solved.mean_turns.unwrap()],
                &[1.0],
                0.05,
            );
        }
    }
}

/// With a coin of 1 or 2 and a finish on square 2, a token on square 1 needs two turns. One on the
/// start needs 1 + 2 / 2 = 2 as well, and the first of two such players wins 2 games in 3.
#[test]
fn a_game_without_choices_matches_a_hand_calculation() {
    let text = "dice = '1d2'\nend = 'exact'\nsize = 3\nsquares = []";
    let alone = solved(&rules(&format!("{text}\nplayers = 1")));
    assert_close(&[alone.mean_turns.unwrap()], &[2.0], alone.error_bound);
    assert_close(&solved(&rules(text)).seat_wins, &[2.0 / 3.0, 1.0 / 3.0], 1e-10);
    let three = solved(&rules(&format!("{text}\nplayers = 3")));
    assert_close(&three.seat_wins, &[4.0 / 7.0, 2.0 / 7.0, 1.0 / 7.0], three.error_bound);
    assert_mentions(three.render(Format::Table), &["nobody has a choice"]);
}

/// Every throw can enter here, so `enter_tries` changes nothing but the code that plays the game.
#[test]
fn a_prisoner_stays_in_jail_under_the_keys_for_several_tokens() {
    let text = "size = 14\nend = 'bounce'\ndice = '2d2'\njail = { square = 9, fine = 0 }
squares = [{ at = 3, go_to_jail = true }]";
    let [plain, routed] =
        ["", "enter_tries = 2"].map(|key| solved(&rules(&format!("{text}\n{key}"))));
    assert_close(&routed.seat_wins, &plain.seat_wins, 1e-10);
}

/// It takes 26 lucky throws in a row. So the player is sure to finish, though no pass shows it.
#[test]
#[ignore = "it makes all the passes that are allowed"]
fn a_win_that_is_sure_but_very_slow_is_not_called_impossible() {
    let traps =
        Vec::from_iter((1..52).step_by(2).map(|at| format!("{{ at = {at}, jump_to = 0 }}")));
    let keys = "size = 53\nend = 'exact'\ndice = [[2, 1, 1, 1, 1, 1]]\nplayers = 1";
    let rules = rules(&format!("{keys}\nsquares = [{}]", traps.join(", ")));
    assert_mentions(SolveQuery::new(&rules).solve().unwrap_err(), &["takes too long to end"]);
}

/// Groote, Wiedijk and Zantema give 0.3936 and 0.3799 for two players, and a deadlock otherwise.
#[test]
fn the_goose_may_end_with_nobody_as_the_winner() {
    let rules = preset("goose", &[]);
    let (solved, reach) = (solved(&rules), ReachQuery::new(&rules).solve().unwrap());
    assert_close(&solved.seat_wins, &[0.3936, 0.3799], 1e-4);
    assert_close(&solved.seat_wins, &reach.seat_wins, solved.error_bound + 1e-11);
    assert_close(
        &[solved.nobody_wins],
        &[reach.nobody_wins.unwrap()],
        2.0 * solved.error_bound + 1e-11,
    );
}

/// Starting again costs a turn, the coin finishes in 1 turn or in 11, and the long way takes 4.
#[test]
fn a_lone_player_makes_sure_to_finish_and_never_stalls() {
    let rules = rules(
        "players = 1\ndice = [[1]]\nend = 'exact'\nsize = 7
squares = [{}, { choose = [{ jump_to = 0 }, { draw = 'coin' }, { jump_to = 3 }] }, { jump_to = 0, chain = false }]
decks.coin.cards = [{ jump_to = 6 }, { jump_to = 5, miss_turns = 9 }]",
    );
    let solved = SolveQuery::new(&rules).throw(1).solve().unwrap();
    let turns = Vec::from_iter(solved.options.iter().map(|option| option.mean_turns.unwrap()));
    assert_close(&turns, &[4.0, 5.0, 6.0], 1e-9);
    assert_eq!(solved.options[0].text, "Choose: to 3");
}

#[test]
fn three_players_are_told_what_another_way_could_gain() {
    let solved = solved(&rules(&Race::generated(9, 3).to_toml()));
    assert!(solved.most_gain.unwrap() < 1e-7);
    assert_mentions(
        solved.render(Format::Table).replace('\n', " "),
        &["There may be other such ways to play"],
    );
}

#[test]
fn a_position_gives_each_option_its_value_and_advice_is_then_exact() {
    let rules = ur(2);
    let table = position(
        "[[players]]\nname = 'Ann'\ntokens = [9, 14]\n[[players]]\ntokens = [11, 'Finish']",
    );
    let solved = SolveQuery::new(&rules).position(&table).throw(2).solve().unwrap();
    let texts = Vec::from_iter(solved.options.iter().map(|option| option.text.as_str()));
    assert_eq!(
        texts,
        ["Move from square 9 to square 11, and capture", "Move from square 14 to square 16"]
    );
    let after =
        position("to_move = 2\n[[players]]\ntokens = [11, 14]\n[[players]]\ntokens = ['Finish']");
    let captured = SolveQuery::new(&rules).position(&after).solve().unwrap();
    assert_close(
        &[solved.options[0].win_rate, solved.seat_wins[0]],
        &[captured.seat_wins[0]; 2],
        1e-9,
    );

    let bot = [Entrant::load("perfect").unwrap().with_solution(&solved.solution)];
    let advice = Adviser::new(&rules, &table).throw(2).players(&bot).run().unwrap();
    assert_eq!(
        (advice.games, advice.settled, advice.options[1].win_rate),
        (0, true, solved.options[1].win_rate)
    );
    let played = Adviser::new(&rules, &table).throw(2).games(400).run().unwrap();
    assert_eq!(played.options[0].text, texts[0]);
    let error = SolveQuery::new(&rules).position(&table).throw(5).solve().unwrap_err();
    assert_mentions(error, &["cannot throw a total of 5"]);
}

#[test]
fn a_saved_solution_opens_only_whole_and_for_its_own_rules() {
    let (rules, mut file) = (ur(2), Vec::new());
    let fresh = solved(&rules);
    fresh.solution.write(&mut file).unwrap();
    let read = |bytes: &[u8], rules: &Rules| Solution::read("saved", bytes, rules, 2).map(Arc::new);
    let opened = read(&file, &preset("ur", &["tokens=2", "name=Mine"])).unwrap();
    let again = SolveQuery::new(&rules).solution(&opened).solve().unwrap();
    assert_eq!(again.render(Format::Json), fresh.render(Format::Json));

    assert_mentions(read(&file, &ur(3)).unwrap_err(), &["saved", "other rules"]);
    assert_mentions(
        SolveQuery::new(&ur(3)).solution(&opened).solve().unwrap_err(),
        &["other rules"],
    );
    assert_mentions(read(&file[..file.len() - 9], &rules).unwrap_err(), &["cut short"]);
    assert_mentions(read(b"dice = '2d6'\n", &rules).unwrap_err(), &["no solution"]);
    let newer = b"{\"brownopoly\":\"solution\",\"format\":2}\n";
    assert_mentions(read(newer, &rules).unwrap_err(), &["format 2", "Upgrade"]);
    let middle = file.len() / 2;
    file[middle] ^= 1;
    assert_mentions(read(&file, &rules).unwrap_err(), &["damaged"]);
}

#[test]
fn a_solution_of_format_1_still_answers() {
    let rules = rules(&crate::sample("solution-1.toml"));
    let opened = Arc::new(
        Solution::read("sample", std::fs::File::open(SAMPLE).unwrap(), &rules, 2).unwrap(),
    );
    let table = position("to_move = 2\n[[players]]\ntokens = [1, 4]\n[[players]]\ntokens = [2, 3]");
    let query = SolveQuery::new(&rules).position(&table).throw(1);
    let [saved, fresh] =
        [query.clone().solution(&opened), query].map(|query| query.solve().unwrap().seat_wins);
    assert_close(&saved, &fresh, 1e-9);
}

#[test]
fn what_is_too_large_or_no_race_is_refused_with_the_command_that_plays() {
    let cases = [
        (preset("classic", &[]), "too many positions"),
        (preset("ludo", &[]), "too many to solve"),
        (preset("mensch", &["players=2"]), "too many to solve"),
        (preset("ur", &["tokens=15"]), "too many to solve"),
        (preset("snakes-and-ladders", &["players=5"]), "too many to solve"),
        (
            preset(
                "ur",
                &["tokens=2", "again_on=[0,1,2,3,4]", "enter_on=[1]", "squares.1.jump_to=0"],
            ),
            "rolling for ever",
        ),
        (preset("euler84", &[]), "a loop"),
        (preset("goose", &["ending.rounds=9"]), "the ending"),
        (preset("goose", &["squares.7.pay=5"]), "payments"),
    ];
    for (rules, cause) in cases {
        let error = SolveQuery::new(&rules).solve().unwrap_err();
        assert_mentions(&error, &[cause]);
        assert!(error.hints().contains(&Hint::Ask("play")));
    }
}

#[test]
fn the_size_is_known_first_and_the_work_can_be_stopped() {
    // The published count is 137,913,936, without the positions at which a player has won.
    let whole = SolveQuery::new(&ur(7)).size().unwrap();
    assert_close(&[whole.positions / 137.9e6], &[1.0], 0.01);
    let stopped = SolveQuery::new(&ur(3)).solve_watched(|_| ControlFlow::Break(())).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Cancelled);
}

/// Behind a rival who is sure to finish next, only the gamble can win, although it is slower on average.
#[test]
fn reach_and_balance_make_the_choices_that_win() {
    let rules = rules(
        "dice = [[1]]\nend = 'exact'\nsize = 6\nstart = [0, 4]
squares = [{}, { choose = [{}, { draw = 'coin' }] }]
decks.coin.cards = [{ jump_to = 5 }, { miss_turns = 50, copies = 3 }]",
    );
    assert_close(&ReachQuery::new(&rules).solve().unwrap().seat_wins, &[0.25, 0.75], 1e-9);
    let verdict = Balancer::new(&rules).games(4000).assess().unwrap();
    let best = verdict.styles.iter().find(|it| it.name == "perfect").unwrap();
    assert_close(&[best.seats[0].win_rate], &[0.25], 0.03);
}
