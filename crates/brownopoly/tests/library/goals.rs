//! Best play and the bots under rules with counters and goals.

use brownopoly::{Balancer, Entrant, Loader, Rules, SolveQuery, Standings, Tournament};

use crate::script_oracle::Board;
use crate::{assert_close, assert_mentions, example, preset, rules};

fn played(rules: &Rules, bots: &[&str], games: u64, seed: u64) -> Standings {
    let bots = Vec::from_iter(bots.iter().map(|name| Entrant::load(name).unwrap()));
    let tournament = Tournament::new(rules, &bots).games(games).seed(seed).threads(1);
    tournament.run().unwrap_or_else(|error| panic!("{error}\n{}", rules.to_toml()))
}

fn assert_published(rules: &Rules, chance: f64) {
    let solved = SolveQuery::new(rules).solve().unwrap();
    assert!(solved.error_bound <= 1e-7);
    assert_close(&solved.seat_wins, &[chance, 1.0 - chance], solved.error_bound + 1e-12);
}

/// Neller and Presser give 0.5306.
#[test]
#[ignore = "slow"]
fn slow_pig_matches_its_published_chance() {
    assert_published(&preset("pig", &[]), 0.530592725274);
}

/// The example of Advent of Code 2021, day 21, with each throw weighted by its chance.
#[test]
fn dirac_dice_match_their_chance() {
    let text = "dice = '3d3'\nsize = 10\nstart = [3, 7]\nsquares = []\ncounters.points.max = 21
on_rest.add.points = 'square + 1'\nending.win_if = 'points >= 21'";
    assert_published(&rules(text), 0.776043913674);
}

/// Generated games from a seed on, each as its rules with the first seat's chance.
fn small_games(first_seed: u64) -> impl Iterator<Item = (String, f64)> {
    let boards = (first_seed..).map(Board::generated);
    let solved = boards.filter_map(|board| Some((board.to_toml(), board.solve(1500)?)));
    solved.filter(|(_, chance)| (0.02..0.98).contains(chance))
}

#[test]
#[ignore = "slow"]
fn slow_a_plain_solver_and_played_games_agree_on_generated_games() {
    let (mut squares, mut endless) = (0.0, 0);
    for (seed, (text, chance)) in (0..).zip(small_games(0).take(200)) {
        let rules = rules(&text);
        let found = SolveQuery::new(&rules).threads(1).solve().unwrap();
        let is_close = (found.seat_wins[0] - chance).abs() <= found.error_bound + 1e-11;
        assert!(is_close && found.error_bound <= 1e-7, "{found:?}, not {chance}\n{text}");
        let share = played(&rules, &["perfect"; 2], 600, seed).seats[0].win_rate;
        let deviations = (share - chance) / (chance * (1.0 - chance) / 600.0).sqrt();
        assert!(deviations.abs() < 4.5, "{share}, not {chance}\n{text}");
        squares += deviations * deviations;
        endless += u32::from(!text.contains("rounds"));
    }
    // A sum of 200 such squares has a mean of 200 and a standard deviation of 20.
    assert!(squares < 270.0 && endless >= 20, "{squares} and {endless}");
}

/// The mean of what `champion` wins less than `perfect`, against `random`, in 20 games where skill tells.
fn champions_shortfall(changed: impl Fn(&str) -> String) -> f64 {
    let wins =
        |text: &str, bot| played(&rules(text), &[bot, "random"], 2000, 7).players[0].win_rate;
    let games = small_games(100_000).map(|(text, _)| (wins(&text, "perfect"), text));
    let of_skill = games.filter(|(best, _)| *best > 0.6).take(20);
    of_skill.map(|(best, text)| best - wins(&changed(&text), "champion")).sum::<f64>() / 20.0
}

#[test]
fn the_champion_is_close_to_perfect_in_small_games() {
    let shortfall = champions_shortfall(str::to_owned);
    assert!(shortfall < 0.01, "{shortfall}");
}

/// A counter that remembers every throw changes no chance, but leaves too many positions to solve.
#[test]
#[ignore = "it fits weights for twenty games"]
fn the_champion_is_close_to_perfect_by_its_weights_alone() {
    let shortfall = champions_shortfall(|text| {
        let memory = "counters.memory.max = 999999\nafter_throw.set.memory = '(memory * 31 + throw) % 999983'";
        let luck = "on_turn = [".to_owned()
            + &"{ chance = 50, then.add.memory = 'memory + 1' }, ".repeat(2);
        format!("{text}{memory}\n{luck}]")
            .replace("'stars == 3'", "'stars == 3 and memory != 999990'")
    });
    println!("shortfall {shortfall}");
    assert!(shortfall < 0.05, "{shortfall}");
}

#[test]
fn the_champion_plays_each_example_for_its_goal() {
    for name in ["star-carnival", "seaside", "quiz-trail"] {
        let rules = example(name);
        assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
        let mut bots = vec!["random"; rules.players()];
        bots[0] = "champion";
        let standings = played(&rules, &bots, 240, 11);
        assert!(standings.players[0].low * rules.players() as f64 >= 1.6, "{name}: {standings:?}");
        let again = played(&example(name), &bots, 240, 11);
        assert_eq!(standings.turns, again.turns, "one seed gives one result");
    }
}

const TWO_WAYS: &str = "dice = '1d2'\nplayers = 2\ncounters = { stars.max = 4, moons.max = 4 }
squares = [{ draw = 'd' }, { name = 'Shop', choose = [{ text = 'Take', add.stars = 1 }, { text = 'Lose', add.stars = -1 }] }]
decks.d.cards = [{ add.moons = 1 }, { text = 'Idle', if = 'stars + moons > 7', then.collect = 1 }]
characters = { Strong.on_start.add.stars = 2, Weak = {} }
ending.win_if = 'stars >= 4 or moons >= 4'";

#[test]
fn the_verdict_speaks_of_ways_to_win_characters_and_idle_parts() {
    let verdict = Balancer::new(&rules(TWO_WAYS)).games(2000).seed(1).assess().unwrap();
    let [stars, moons] = &verdict.endings[..] else { panic!("{verdict:?}") };
    assert!(stars.way == "stars ≥ 4" && stars.low > 0.8 && moons.low > 0.0, "{verdict:?}");
    assert_close(&[stars.share + moons.share], &[1.0], 1e-9);
    let edge = |name| verdict.characters.iter().find(|it| it.name == name).unwrap();
    assert!(edge("Strong").low > 0.2 && edge("Weak").high < -0.2, "{verdict:?}");
    assert_eq!(verdict.never_matter.len(), 2, "{verdict:?}");
    assert_mentions(verdict.never_matter.join(" "), &["Idle", "Lose"]);
    assert_mentions(verdict.findings.join(" "), &["Strong"]);
}

/// A star a turn makes the game last as many rounds as the goal has stars.
#[test]
fn a_search_reaches_a_number_inside_an_expression() {
    let text = "dice = '1d2'\nsquares = [{}]\ncounters.stars.max = 30\non_rest.add.stars = 1
ending.win_if = 'round > 1 and stars >= 3'";
    let changed = Loader::text("rules", text).set("ending.win_if.1=9").load().unwrap();
    assert_mentions(changed.to_toml(), &["round > 1 and stars >= 9"]);
    let rules = rules(text);
    let search = Balancer::new(&rules).rounds(8).vary("ending.win_if.1", 2..=30).games(200).seed(1);
    let found = search.search().unwrap();
    assert!(found.met, "{found:?}");
    assert_mentions(found.file, &["stars >= 8"]);
}
