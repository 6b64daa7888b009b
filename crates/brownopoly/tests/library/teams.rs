//! Several tokens and routes: in the rules file, in the whole game and in every other command.

use brownopoly::{
    Action, Answer, CashQuery, Commentary, Entrant, Export, Format, Game, HeatMap, Hint, OddsQuery,
    Position, Question, ReachQuery, Referee, Rules, Table, Tournament,
};

use crate::team_oracle::Race;
use crate::{assert_close, assert_mentions, preset, rules};

fn bots(names: &[&str]) -> Vec<Entrant> {
    names.iter().map(|name| Entrant::load(name).unwrap()).collect()
}

/// A game on twelve squares whose die always shows `total`, after the first player's first throw.
fn thrown(keys: &str, total: i32, [own, rival]: [&[usize]; 2]) -> Game {
    let tokens = own.len();
    let squares = if keys.contains("squares") { "" } else { "squares = []" };
    let rules = rules(&format!(
        "dice = [[{total}]]\nend = 'exact'\nsize = 12\ntokens = {tokens}\n{squares}\n{keys}"
    ));
    let text = format!("[[players]]\ntokens = {own:?}\n[[players]]\ntokens = {rival:?}");
    let position = Position::read("table", text.as_bytes()).unwrap();
    let mut game = Game::at(Table::opening(&rules, 2, 100, Some(&position)).unwrap(), 0).unwrap();
    (0..2).for_each(|_| game.act(&Action::Done).unwrap());
    game
}

fn moves(game: &Game) -> Vec<[usize; 2]> {
    game.table().options().iter().map(|it| [it.from.unwrap(), it.square.unwrap()]).collect()
}

fn tokens(game: &Game) -> [Vec<usize>; 2] {
    [0, 1].map(|seat| game.table().tokens(seat))
}

#[test]
fn a_swap_takes_no_rival_to_their_finish() {
    let keys = "meeting = 'swap'\nroutes = [[{ from = 0, to = 11 }], [{ from = 11, to = 0 }]]";
    assert_eq!(tokens(&thrown(keys, 2, [&[1], &[3]])), [[3], [1]]);
    assert_eq!(tokens(&thrown(keys, 2, [&[0], &[2]])), [[2], [11]]);
}

#[test]
fn each_token_has_a_move_unless_a_rule_takes_it_away() {
    assert_eq!(moves(&thrown("", 2, [&[10, 4, 4, 0], &[]])), [[4, 6], [0, 2]]);
    assert_eq!(moves(&thrown("enter_on = [2]", 2, [&[4, 0], &[]])), [[4, 6], [0, 1]]);
    assert_eq!(moves(&thrown("meeting_own = 'forbid'", 2, [&[9, 6, 4], &[]])), [[9, 11], [6, 8]]);
    assert_eq!(moves(&thrown("meeting = 'forbid'", 2, [&[7, 4, 1], &[6]])), [[7, 9], [1, 3]]);
    let blocks = "meeting = 'send_home'\nblocks = true";
    assert_eq!(moves(&thrown(blocks, 2, [&[7, 5, 4, 1], &[6, 6]])), [[7, 9], [1, 3]]);
    let safe = format!("{blocks}\nsquares = [{{ at = 6, safe = true }}]");
    assert_eq!(moves(&thrown(&safe, 2, [&[5, 4], &[6, 6]])), [[5, 7], [4, 6]]);
}

#[test]
fn the_most_urgent_kind_of_move_is_made() {
    let after = |must: &str| {
        tokens(&thrown(&format!("meeting = 'send_home'\nmust = {must}"), 2, [&[5, 1, 0], &[7]]))
    };
    assert_eq!(after("['capture', 'enter']"), [[7, 1, 0], [0, 0, 0]]);
    assert_eq!(after("['enter', 'capture']"), [[5, 2, 1], [7, 0, 0]]);
    assert_eq!(after("['clear_entry', 'enter']"), [[5, 3, 0], [7, 0, 0]]);
}

#[test]
fn a_token_meets_its_square_and_then_the_tokens_where_it_rests() {
    let ladder = "squares = [{ at = 2, jump_to = 8 }]";
    let after = |meeting: &str| {
        tokens(&thrown(&format!("{ladder}\nmeeting = '{meeting}'"), 1, [&[11, 1], &[8, 8]]))
    };
    assert_eq!(after("send_home"), [[11, 8], [0, 0]]);
    assert_eq!(after("swap"), [[11, 8], [1, 1]]);
    assert_eq!(after("forbid"), [[11, 1], [8, 8]]);
    let bonus = thrown("meeting = 'send_home'\non_capture.move_by = 3", 1, [&[11, 1], &[5, 2]]);
    assert_eq!(tokens(&bonus), [[11, 8], [0, 0]]);
}

#[test]
fn the_throw_that_reaches_the_limit_is_not_moved() {
    let limit = "again_on = [2]\nagain_limit = 3";
    assert_eq!(tokens(&thrown(limit, 2, [&[11, 1], &[]]))[0], [11, 5]);
    let punished = thrown(&format!("{limit}\non_again_limit.jump_to = 0"), 2, [&[11, 1], &[]]);
    assert_eq!((punished.table().tokens(0), punished.table().mover()), (vec![11, 0], 1));
}

/// Three tries for a six succeed with a chance of 91/216, and the token is then on its finish.
#[test]
fn a_player_who_can_only_enter_gets_several_tries() {
    let text = "players = 1\ndice = '1d6'\nend = 'exact'\nsize = 2\nsquares = []\nenter_on = [6]";
    let turns =
        |text: &str| brownopoly::SolveQuery::new(&rules(text)).solve().unwrap().mean_turns.unwrap();
    assert_close(
        &[turns(text), turns(&format!("{text}\nenter_tries = 3"))],
        &[6.0, 216.0 / 91.0],
        1e-9,
    );
    let reach = |text: &str| ReachQuery::new(&rules(text)).solve().unwrap().mean_turns.unwrap();
    assert_close(&[reach(text)], &[6.0], 1e-9);
    assert_close(&[reach(&format!("{text}\nenter_tries = 3"))], &[216.0 / 91.0], 0.03);
}

#[test]
fn random_games_end_as_the_plain_implementation_says() {
    for seed in 0..40 {
        let race = Race::generated(seed, 2 + seed as usize % 2);
        let (rules, expected) = (rules(&race.to_toml()), race.solve(true));
        let random = bots(&["random"; 3][..race.players]);
        let games = Tournament::new(&rules, &random).seed(seed).max_rounds(300);
        games.games(20).audit(true).run().unwrap();
        let standings = games.games(1500).run().unwrap();
        let wins = Vec::from_iter(standings.seats.iter().map(|it| it.win_rate));
        assert_close(&wins, &expected[..race.players], 0.05);
        if standings.unfinished == 0 {
            assert_close(&[standings.turns as f64 / 1500.0 / expected[3]], &[1.0], 0.08);
        }
    }
}

/// Measured on OpenSpiel's `maedn`: 152.3 ± 0.3 throws for two random players, and 436 ± 2 for four.
#[test]
fn mensch_takes_as_many_rolls_as_in_openspiel() {
    for (players, games, rolls, margin) in [(2, 20_000, 152.3, 1.5), (4, 4000, 436.0, 10.0)] {
        let (rules, random) = (preset("mensch", &[]), bots(&["random"; 4][..players]));
        let standings = Tournament::new(&rules, &random).games(games).seed(1).run().unwrap();
        assert_close(&[standings.mean_rolls.unwrap()], &[rolls], margin);
    }
}

#[test]
fn the_champion_plays_teams_well() {
    let share = |rules: &Rules, names: &[&str]| {
        Tournament::new(rules, &bots(names)).games(800).seed(3).run().unwrap().players[0].win_rate
    };
    assert!(share(&preset("mensch", &[]), &["champion", "random", "random", "random"]) > 0.45);
    assert!(share(&preset("ur", &["tokens=2"]), &["champion", "perfect"]) > 0.43);
}

#[test]
fn a_game_is_saved_and_told_while_a_token_is_being_picked() {
    let mut game = thrown("meeting = 'send_home'", 2, [&[4, 1], &[6]]);
    assert_eq!(game.table().decision().unwrap().question, Question::Pick { options: 2 });
    let words = Commentary::new(game.table(), &[]);
    assert_eq!(words.question(), "Player 1, you have thrown 2. Pick a token.");
    assert_eq!(
        words.action(&Action::Pick { option: 0 }),
        "move from square 4 to square 6, and capture"
    );
    let saved = game.save();
    let mut opened = Game::restore(&saved).unwrap();
    for game in [&mut game, &mut opened] {
        game.act(&Action::Pick { option: 0 }).unwrap();
        assert_eq!(tokens(game), [[6, 1], [0, 0]]);
    }
    assert_eq!(opened.save(), game.save());
    for (from, to) in [
        ("[[4,1],", "[[40,1],"),
        ("[[4,1],", "[[4],"),
        ("\"total\":2", "\"total\":30"),
        ("\"moving\":null", "\"moving\":3"),
    ] {
        assert!(saved.contains(from));
        assert_mentions(Game::restore(&saved.replace(from, to)).unwrap_err(), &["damaged"]);
    }
}

#[test]
fn faults_of_the_keys_are_named() {
    let race = "dice = '1d6'\nend = 'exact'\nsize = 9\nsquares = []";
    let cases = [
        ("routes = [[0, { from = 1, to = 4 }, 3]]", "passes square 3 twice"),
        ("routes = [[0, { from = 1 }]]", "both `from` and `to`"),
        ("routes = [[0]]", "at least two squares"),
        ("routes = [[0, 'Home']]", "no square"),
        ("routes = [[0, 1, 2], [1, 3]]\nenter_on = [6]", "another passes it"),
        ("tokens = 16", "1 to 15"),
        ("tokens = 2\nstart = 3", "together with `start`"),
        ("tokens = 2\njail.square = 3", "together with a jail"),
        ("tokens = 3\nfinish_squares = 2\nmeeting_own = 'forbid'", "cannot all finish"),
        ("finish_squares = 9", "only 9 squares"),
        ("enter_on = [7]", "cannot throw a total of 7"),
    ];
    for (keys, cause) in cases {
        assert_mentions(Rules::from_toml(&format!("{race}\n{keys}")).unwrap_err(), &[cause]);
    }
    assert_mentions(
        Rules::from_toml("dice = '1d6'\nsize = 9\nsquares = []\ntokens = 2").unwrap_err(),
        &["needs a race"],
    );
    let circle = "dice = '1d6'\nend = 'exact'\nroutes = [[0, 2, 1, 3]]\nsquares = [{}, { move_by = -1 }, { move_by = 1 }, {}]";
    assert_mentions(Rules::from_toml(circle).unwrap_err(), &["never comes to rest"]);
    assert_mentions(
        &rules(&format!("{race}\ntokens = 2\nblocks = true")).warnings()[0],
        &["`blocks` has no effect"],
    );
}

#[test]
fn faults_of_a_position_are_named() {
    let cases = [
        ("tokens = [5]", "not on this player's route"),
        ("tokens = [1, 2, 3]", "a player has 2 tokens"),
        ("square = 3", "`tokens` takes the place"),
        ("tokens = [3, 3]", "`meeting_own` forbids"),
        ("tokens = [10]", "a rival's square"),
        ("tokens = [21, 21]", "has finished"),
    ];
    for (keys, cause) in cases {
        let text = format!("[[players]]\n{keys}\n[[players]]\ntokens = [10]");
        let position = Position::read("table", text.as_bytes()).unwrap();
        assert_mentions(
            Table::opening(&preset("ur", &["tokens=2"]), 2, 9, Some(&position)).unwrap_err(),
            &[cause],
        );
    }
}

#[test]
fn questions_about_a_lone_token_say_what_they_answer_or_point_to_solve() {
    let ur = preset("ur", &["tokens=2"]);
    let errors = [
        ReachQuery::new(&ur).solve().err(),
        CashQuery::after_turns(&ur, 3).solve().err(),
        OddsQuery::new(&ur).after(3).solve().err(),
        Export::Prism.chain(&ur).err(),
        Referee::new(&ur).bank_only(true).read("log", &b"0"[..]).err(),
    ];
    assert!(
        errors.iter().all(|error| error.as_ref().unwrap().hints().contains(&Hint::Ask("solve")))
    );
    let odds = OddsQuery::new(&ur).solve().unwrap();
    assert_mentions(
        odds.render(Format::Table).replace('\n', " "),
        &["were played", "hindmost token"],
    );
}

#[test]
fn squares_are_drawn_in_their_places_and_never_on_each_other() {
    let odds = OddsQuery::new(&preset("euler84", &[])).solve().unwrap();
    let unplaced = |name: &str| {
        let text = preset(name, &[]).to_toml().replace("place = [", "#");
        let head = &text[..text.find("\nsquares = [").unwrap()];
        let (size, named) = (
            preset(name, &[]).size(),
            "{ name = 'Start' }".replace("Start", if name == "ur" { "Start" } else { "Yard" }),
        );
        let size_key =
            if head.contains("size =") { String::new() } else { format!("size = {size}") };
        rules(&format!(
            "{head}\n{size_key}\nsquares = [{named}, {{ at = {}, name = 'Finish' }}]",
            size - 1
        ))
    };
    let generated = (0..20).map(|seed| rules(&Race::generated(seed, 2).to_toml()));
    let presets =
        ["ur", "ludo", "mensch"].into_iter().flat_map(|name| [preset(name, &[]), unplaced(name)]);
    for rules in presets.chain(generated) {
        let cells = HeatMap::of_odds(&rules, &odds).layout().cells;
        assert_eq!(cells.len(), rules.size());
        for (a, b) in
            cells.iter().flat_map(|a| cells[..a.square].iter().map(move |b| (a.frame, b.frame)))
        {
            let is_apart = |axis: usize| {
                a[axis] + a[axis + 2] < b[axis] + 1e-6 || b[axis] + b[axis + 2] < a[axis] + 1e-6
            };
            assert!(is_apart(0) || is_apart(1), "{}", rules.to_toml());
        }
    }
    // Ur has three rows of eight, with the first lane running to the left.
    let cells = HeatMap::of_odds(&unplaced("ur"), &odds).layout().cells;
    assert_eq!(
        [1, 4, 9, 16, 5].map(|at| [0, 1].map(|axis| cells[at].frame[axis] / 120.0)),
        [[3.0, 0.0], [0.0, 0.0], [0.0, 1.0], [7.0, 1.0], [3.0, 2.0]]
    );
}
