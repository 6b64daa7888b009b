//! The longer recipes of the manual, as it prints them, worked out by hand.

use brownopoly::{Action, Game, Loader, Position, Question, Rules, Table};

use crate::{assert_close, replay};

const PAGE: &str = include_str!("../../../../docs/guides/recipes.md");

/// The rules under a heading, with some changes.
fn recipe(heading: &str, changes: &[&str]) -> Rules {
    let (_, below) = PAGE.split_once(&format!("### {heading}")).expect(heading);
    let text = below.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let changed = changes.iter().fold(Loader::text("recipe", text), |it, change| it.set(change));
    changed.load().unwrap_or_else(|error| panic!("{error}"))
}

/// A game at its first decision beyond `Manage`, with the keys of each player.
fn begun(rules: &Rules, players: &[&str]) -> Game {
    let text = format!("players = [{{{}}}]", players.join("}, {"));
    let position = Position::read("table", text.as_bytes()).unwrap();
    let mut game =
        Game::at(Table::opening(rules, players.len(), 30, Some(&position)).unwrap(), 1).unwrap();
    skip_managing(&mut game);
    game
}

/// It stops when the turn passes on.
fn skip_managing(game: &mut Game) {
    let mover = game.table().mover();
    let is_managing =
        |table: &Table| table.decision().is_some_and(|it| it.question == Question::Manage);
    while is_managing(game.table()) && game.table().mover() == mover {
        game.act(&Action::Done).unwrap();
    }
}

fn options(game: &Game) -> Vec<String> {
    game.table().options().into_iter().map(|it| it.text).collect()
}

/// Picks the option with these words, in a copy of the game that has been saved and opened.
#[track_caller]
fn pick(game: &mut Game, words: &str) {
    *game = Game::restore(&game.save()).unwrap();
    let all = options(game);
    let option = all.iter().position(|it| it.contains(words)).unwrap_or_else(|| panic!("{all:?}"));
    game.act(&Action::Pick { option: option as u32 }).unwrap();
}

fn cash(game: &Game) -> Vec<i64> {
    game.table().players().iter().map(|it| it.cash()).collect()
}

fn squares(game: &Game) -> Vec<usize> {
    game.table().players().iter().map(|it| it.square()).collect()
}

fn owner(game: &Game, square: usize) -> Option<usize> {
    game.table().deeds().find(|it| it.square == square).unwrap().owner
}

/// Every throw is a 3, and no double.
const THREES: &[&str] = &["dice=[[1], [2]]"];

#[test]
fn kept_cards_skip_a_rent_throw_again_and_move_a_rival() {
    let rules = recipe("Keep this card", THREES);
    let mut game = begun(&rules, &["hand = ['Skip a rent']", "deeds = [3]"]);
    pick(&mut game, "Skip a rent");
    assert_eq!((cash(&game), game.table().hand(0).len()), (vec![1500, 1500], 0));
    let mut game = begun(&rules, &["hand = ['Skip a rent']", "deeds = [3]"]);
    pick(&mut game, "no card");
    assert_eq!((cash(&game), game.table().hand(0).len()), (vec![1496, 1504], 1));

    let mut game = begun(&rules, &["hand = ['Throw again']", ""]);
    pick(&mut game, "Throw again");
    let throws = game.events().filter(|it| matches!(it, brownopoly::Event::Threw { .. })).count();
    assert_eq!((throws, squares(&game)), (1, vec![3, 0]));

    let mut game = begun(&rules, &["hand = ['Move a rival back']", "square = 9", "square = 14"]);
    pick(&mut game, "Move a rival back");
    pick(&mut game, "Player 3");
    assert_eq!(squares(&game), [3, 9, 11]);

    let small = recipe("Keep this card", &[THREES[0], "hand_limit=1"]);
    let mut game = begun(&small, &["square = 4, hand = ['Skip a rent']", ""]);
    pick(&mut game, "discard \"Skip a rent");
    assert!(game.table().hand(0).len() == 1 && game.table().hand(0) != ["Skip a rent"]);
}

/// Builds one house for the first player, who is asked first, and gives what it has cost.
fn house_cost(rules: &Rules, player: &str, square: usize) -> i64 {
    let text = format!("players = [{{ {player} }}, {{}}]");
    let position = Position::read("table", text.as_bytes()).unwrap();
    let mut game = Game::at(Table::opening(rules, 2, 30, Some(&position)).unwrap(), 1).unwrap();
    game.act(&Action::Build { square }).unwrap();
    1500 - cash(&game)[0]
}

#[test]
fn the_chef_builds_for_less_and_the_driver_adds_to_a_throw() {
    let rules = recipe("Each player has a character", THREES);
    assert_eq!(house_cost(&rules, "deeds = [1, 3]", 1), 40);
    assert_eq!(house_cost(&rules, "deeds = [1, 3], character = 'Driver'", 1), 50);
    let mut game = begun(&rules, &["square = 2, character = 'Driver'", ""]);
    pick(&mut game, "Add 1");
    assert_eq!(squares(&game), [6, 0]);
    let game = Game::new(&rules, 3, 5).unwrap();
    let dealt = [0, 1, 2].map(|seat| game.table().character(seat).unwrap());
    assert_eq!(dealt, ["Chef", "Driver", "Chef"]);
}

/// Each throw is a 1. The second player starts the heatwave in round 1, and the third comes to the beach.
#[test]
fn the_beach_pays_double_for_one_round() {
    let rules =
        recipe("For one round", &["dice='1d1'", "ending.rounds=4", "house_rules.no_auctions=true"]);
    for (start, rent) in [(0, 40), (11, 40), (10, 20)] {
        let visitor = format!("square = {start}");
        let mut game = begun(&rules, &["square = 4, deeds = [1]", "square = 1", &visitor]);
        while squares(&game)[2] != 1 {
            game.act(&Action::Done).or_else(|_| game.act(&Action::Decline)).unwrap();
        }
        assert_eq!(cash(&game), [500 + rent, 500, 500 - rent], "from {start}");
    }
}

#[test]
fn a_player_builds_only_where_they_have_landed() {
    let rules = recipe("Build only where", THREES);
    let mut game = begun(&rules, &["deeds = [3, 37, 39]", ""]);
    pick(&mut game, "build on Baltic");
    assert_eq!(cash(&game), [1450, 1500]);
    while game.table().decision().unwrap().seat != 0 {
        game.act(&game.table().legal_actions()[0].clone()).unwrap();
    }
    assert!(game.act(&Action::Build { square: 39 }).is_err());
    let game = begun(&rules, &["", "deeds = [{ square = 3, houses = 1 }]"]);
    assert_eq!(cash(&game), [1480, 1520]);
}

#[test]
fn a_deed_is_bought_from_its_owner_after_the_rent() {
    let rules = recipe("After paying rent", THREES);
    let mut game = begun(&rules, &["", "deeds = [3]"]);
    pick(&mut game, "Buy it out");
    assert_eq!((cash(&game), owner(&game, 3)), (vec![1500 - 4 - 120, 1500 + 4 + 120], Some(0)));
    assert!(options(&begun(&rules, &["cash = 123", "deeds = [3]"])).is_empty());
}

#[test]
fn a_free_deed_of_a_colour_is_taken_and_one_is_given_up() {
    let in_order = [THREES[0], "decks.chance.order='cycle'"];
    let mut game = begun(
        &recipe("Take any free deed", &in_order),
        &["square = 4", "square = 4, deeds = [16, 39]"],
    );
    assert_eq!(options(&game).len(), 2);
    pick(&mut game, "New York");
    while options(&game).is_empty() {
        game.act(&Action::Done).unwrap();
    }
    pick(&mut game, "Boardwalk");
    assert_eq!([16, 18, 19, 39].map(|it| owner(&game, it)), [Some(1), None, Some(0), None]);
    assert_eq!(cash(&game), [1500, 1500]);
}

#[test]
fn the_richest_pays_the_poorest_whoever_drew() {
    let rules = recipe("The richest pays", THREES);
    assert_eq!(
        cash(&begun(&rules, &["square = 4", "cash = 900", "cash = 2000"])),
        [1500, 1000, 1900]
    );
    assert_eq!(
        cash(&begun(&rules, &["square = 4, cash = 5", "", "cash = 2000"])),
        [105, 1500, 1900]
    );
}

/// With throws of 1, a right answer finishes. A team that is wrong can no longer come first, and if
/// both are, the first wins. So the second wins 2 times in 10 by 5 in 10.
#[test]
fn a_chance_depends_on_the_team() {
    let rules = recipe("Answer a question", &["dice='1d1'", "size=5"]);
    let solved = brownopoly::SolveQuery::new(&rules).solve().unwrap();
    assert_close(&solved.seat_wins, &[0.9, 0.1], 1e-7);
}

/// One square from the finish, the slow die ends the game in 1.5 turns, and the usual one in 6.
#[test]
fn a_player_chooses_the_die() {
    let rules = recipe("Choose which die", &["start=18", "players=1"]);
    let solved = brownopoly::SolveQuery::new(&rules).solve().unwrap();
    assert_close(&[solved.mean_turns.unwrap()], &[1.5], 1e-6);
}

#[test]
fn a_card_reverses_the_order_of_play() {
    let rules = recipe("The order of play", THREES);
    assert_eq!(begun(&rules, &["square = 4", "", "", ""]).table().mover(), 3);
}

#[test]
fn a_token_stays_until_a_six() {
    let games = replay(&recipe("Stay here", &["players=1"]), b"2  3 1 5 2  3 1 5 6").unwrap();
    assert_eq!([0, 1].map(|at| games[at].players[0].square), [1, 7]);
}

#[test]
fn houses_of_one_group_differ_in_cost() {
    let rules = recipe("One house costs more", THREES);
    assert_eq!([37, 39].map(|it| house_cost(&rules, "deeds = [37, 39]", it)), [200, 300]);
    let built = [16, 18, 19].map(|it| format!("{{ square = {it}, houses = 2 }}")).join(", ");
    assert_eq!(house_cost(&rules, &format!("deeds = [{built}]"), 16), 120);
}
