//! Tournaments, bots, logs and comparisons. Every seed is fixed.

use std::ops::ControlFlow;

use brownopoly::{
    Action, Bot, BotError, BuiltInBot, Decision, Entrant, ErrorKind, GameLog, Rules, Standings,
    Table, Tournament,
};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{assert_mentions, preset};

fn bots(names: &str) -> Vec<Entrant> {
    names.split(',').map(|name| Entrant::load(name).unwrap()).collect()
}

fn play(rules: &Rules, names: &str, games: u64) -> Standings {
    Tournament::new(rules, &bots(names)).games(games).run().unwrap()
}

fn logged(tournament: Tournament<'_>) -> (Standings, String) {
    let mut log = Vec::new();
    let standings = tournament.run_watched(Some(&mut log), |_| ControlFlow::Continue(())).unwrap();
    (standings, String::from_utf8(log).unwrap())
}

/// A board with every kind of deed, card and house rule, little money and few buildings.
fn generated(seed: u64) -> Option<(Rules, Vec<Entrant>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: u64| random.next_u64() % bound;
    let size = if seed % 50 == 7 { 300 } else { 6 + below(24) };
    let effect = |below: &mut dyn FnMut(u64) -> u64| match below(15) {
        13 => "pay = 40, pay_to = 'poorest'".to_owned(),
        14 => "collect = 90, collect_from = 'richest'".to_owned(),
        0 => format!("pay_each = {}", below(60)),
        1 => format!("collect_each = {}", below(60)),
        2 => "repairs = { house = 9, hotel = 33 }".to_owned(),
        3 => format!("advance_to = {}, rent_times = 2", below(size)),
        4 => format!("move_by = {}, rent_throw = 5, pay = 7", below(7) as i64 - 3),
        5 => "go_to_jail = true".to_owned(),
        6 => "pay = 30, or_percent = 10".to_owned(),
        7 => "pay = 20, or_draw = 'd'".to_owned(),
        8 => format!("collect = {}", below(99)),
        _ => "draw = 'd'".to_owned(),
    };
    let mut text = "squares = [{ parking = true },\n".to_owned();
    let groups = 1 + size / 5;
    for _ in 1..size {
        let (group, price) = (below(groups), 1 + below(150));
        let rents = &[3, 10, 30, 70, 110, 200][..[6, 6, 3, 1][group as usize % 4]];
        text += &match below(10) {
            0..=5 => format!("{{ group = 'g{group}', price = {price}, rents = {rents:?} }},\n"),
            6 => format!(
                "{{ group = '{}', price = {price} }},\n",
                ["railway", "utility"][below(2) as usize]
            ),
            _ => format!("{{ {} }},\n", effect(&mut below)),
        };
    }
    let (dice, end) = (1 + below(2), if below(30) == 0 { "bounce" } else { "loop" });
    text += &format!("]\ndice = '{dice}d{}'\nend = '{end}'\n", 2 + below(5));
    text += &format!("speed_die = {}\n", dice == 2 && end == "loop" && below(2) == 0);
    text += [
        "",
        "",
        "",
        "ending.rounds = 25\n",
        "ending.bankruptcies = 1\n",
        "ending = { rounds = 9, richest_by = 'cash' }\n",
    ][below(6) as usize];
    text += &format!(
        "doubles = {{ roll_again = true, jail_after = {} }}\njail = {{ square = {}, fine = 25, attempts = {} }}\n",
        1 + below(3),
        below(size),
        1 + below(3)
    );
    text += &format!(
        "buildings = {{ houses = {}, hotels = {}, houses_per_hotel = {} }}\n",
        below(16),
        below(4),
        4 - below(2) * below(4)
    );
    text += &format!(
        "money = {{ start = {}, salary = {} {} }}\n",
        100 + below(500),
        below(30),
        ["", "", "", "", ", max = 1200", ", min = -50"][below(6) as usize]
    );
    text.extend((0..groups).map(|group| format!("groups.g{group}.house_cost = {}\n", below(40))));
    text.extend(["railway", "utility"].map(|kind| {
        format!(
            "groups.{kind} = {{ kind = '{kind}', rents = {:?} }}\n",
            (1..60).collect::<Vec<_>>()
        )
    }));
    let cards: String = (0..below(5)).map(|_| format!("{{ {} }}, ", effect(&mut below))).collect();
    let order = ["random", "shuffle", "reshuffle", "cycle"][below(4) as usize];
    text += &format!(
        "decks.d = {{ order = '{order}', cards = [{cards}{{ get_out_of_jail = true, copies = 2 }}, {{ pay = 5 }}] }}\n[house_rules]\n"
    );
    for rule in "jackpot double_go no_auctions no_rent_in_jail no_buying_first_lap uneven_building unlimited_buildings no_trading must_buy no_mortgages".split(' ') {
        text += &format!("{rule} = {}\n", below(4) == 0);
    }
    text += &format!("double_ones_bonus = {}\n", below(2) * 50);
    let names = (0..2 + below(7).min(below(7))).map(|_| {
        ["random", "random", "builder", "trader", "friedman"]
            [below(5) as usize * (seed as usize % 3).min(1)]
    });
    let entrants = bots(&names.collect::<Vec<_>>().join(","));
    let deeds = text.matches("price =").count() / entrants.len();
    text += &format!(
        "[deal]\ndeeds = {}\npaid = {}\n",
        deeds.min(below(2) as usize * 2),
        below(2) == 0
    );
    let rules = Rules::from_toml(&text)
        .inspect_err(|error| assert_mentions(error, &["never comes to rest"]));
    Some((rules.ok()?, entrants))
}

fn audit(boards: usize, games: u64) {
    let (mut finished, mut turns) = (0, 0);
    for (seed, (rules, entrants)) in
        (0..).filter_map(|seed| Some((seed, generated(seed)?))).take(boards)
    {
        let tournament =
            Tournament::new(&rules, &entrants).games(games).max_rounds(40).seed(seed).audit(true);
        let standings =
            tournament.run().unwrap_or_else(|error| panic!("{error}\n{}", rules.to_toml()));
        (finished, turns) = (finished + standings.finished, turns + standings.turns);
    }
    println!("{} games, {finished} finished, {turns} turns", boards as u64 * games);
    assert!(finished > boards as u64 * games / 10);
}

#[test]
fn audited_games_on_generated_boards_show_no_violation() {
    audit(300, 16);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_audited_games_show_no_violation() {
    audit(10_000, 100);
}

/// An outside bot is checked, and its games go through the turn code in place of the table of moves.
#[test]
fn the_quick_engine_plays_as_the_checked_one() {
    for (rules, entrants) in (0..150).filter_map(generated) {
        let from_outside = |entrant: &Entrant| match entrant.name() {
            "random" => entrant.clone(),
            name => {
                let bot = BuiltInBot::new(entrant, 0).unwrap();
                Entrant::new(name, move |_| bot.clone())
            }
        };
        let outsiders: Vec<Entrant> = entrants.iter().map(from_outside).collect();
        let [quick, checked] = [&entrants, &outsiders].map(|entrants| {
            Tournament::new(&rules, entrants).games(8).max_rounds(40).run().unwrap()
        });
        assert_eq!(quick, checked, "{}", rules.to_toml());
    }
}

#[test]
fn logs_of_generated_boards_verify() {
    for (rules, entrants) in (0..40).filter_map(generated) {
        let (standings, log) = logged(Tournament::new(&rules, &entrants).games(3).max_rounds(30));
        let mut games = GameLog::read("log", log.as_bytes()).unwrap();
        let games: Vec<_> =
            std::iter::from_fn(|| games.next_traced(|_| {})).map(Result::unwrap).collect();
        assert_eq!(
            (games.len(), games.iter().filter(|game| game.winner.is_some()).count() as u64),
            (3, standings.finished)
        );
    }
}

#[test]
fn a_log_that_was_changed_or_cut_is_caught() {
    let (rules, entrants) = (preset("classic", &[]), bots("trader,random"));
    let (_, log) = logged(Tournament::new(&rules, &entrants).games(1).max_rounds(30));
    let verify = |log: &str| {
        GameLog::read("log", log.as_bytes())
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .unwrap_err()
    };
    for (from, to) in [
        ("\"total\":7,\"double\":false", "\"total\":7,\"double\":true"),
        ("\"buy\"", "\"roll\""),
        ("\"cash\":[", "\"cash\":[1"),
    ] {
        assert_eq!(verify(&log.replacen(from, to, 1)).kind(), ErrorKind::Mismatch, "{to}");
    }
    assert_mentions(verify(&log[..log.trim_end().rfind('\n').unwrap()]), &["cut short"]);
    assert_mentions(verify(&log.replacen("\"format\":2", "\"format\":3", 1)), &["Upgrade"]);
}

/// Friedman, Henderson, Byuen and Gallardo (2009) found that about 12% of such games never end.
#[test]
fn friedmans_games_that_never_end() {
    let (rules, entrants) =
        (preset("classic-pre2008", &["doubles.roll_again=false"]), bots("friedman,friedman"));
    let standings =
        Tournament::new(&rules, &entrants).games(4000).max_rounds(10_000).run().unwrap();
    assert!((400..=560).contains(&standings.unfinished), "{}", standings.unfinished);
}

#[test]
fn the_bots_rank_as_they_should() {
    let rules = preset("classic", &[]);
    let traders = play(&rules, "trader,trader,trader,trader", 4000);
    assert!(traders.finished > 3800, "{}", traders.finished);
    assert!(traders.players.iter().all(|player| (0.22..0.28).contains(&player.win_rate)));
    let players = play(&rules, "builder,random,random,random", 200).players;
    assert!(players[1..].iter().all(|random| random.high < players[0].low));
    let players = play(&rules, "trader,builder,trader,builder", 1000).players;
    assert!(players[1].high.max(players[3].high) < players[0].low.min(players[2].low));
}

#[test]
fn a_game_stopped_at_the_limit_is_no_win_and_has_no_length() {
    let standings = Tournament::new(&preset("classic", &[]), &bots("builder,builder"))
        .games(50)
        .max_rounds(3)
        .run()
        .unwrap();
    assert_eq!((standings.unfinished, standings.turns, standings.median_rounds), (50, 300, None));
    assert!(
        standings.survival.is_empty() && standings.players.iter().all(|player| player.wins == 0)
    );
}

#[test]
fn a_race_is_won_as_often_as_the_solver_says() {
    let rules = preset("snakes-and-ladders", &["players=3"]);
    let exact = brownopoly::ReachQuery::new(&rules).solve().unwrap().seat_wins;
    let rates: Vec<f64> = play(&rules, "builder,builder,builder", 100_000)
        .seats
        .iter()
        .map(|seat| seat.win_rate)
        .collect();
    crate::assert_close(&rates, &exact, 0.005);
}

#[test]
fn threads_and_parts_give_one_result() {
    let (rules, entrants) = (preset("classic", &[]), bots("trader,random,builder"));
    let tournament = Tournament::new(&rules, &entrants).games(150).max_rounds(60).seed(3);
    let whole = logged(tournament.threads(1));
    assert_eq!(logged(tournament.threads(7)), whole);
    let [first, second] = [(1, 37), (38, 113)]
        .map(|(first, games)| tournament.first_game(first).games(games).run().unwrap());
    assert_eq!(second.merged(&first).unwrap(), whole.0);
    assert_mentions(first.merged(&whole.0).unwrap_err(), &["game 1 is in both"]);
}

#[test]
fn a_comparison_finds_what_is_real_and_nothing_else() {
    let (base, entrants) = (preset("classic", &[]), bots("trader,trader,trader"));
    let [same, rich] = ["name=Same", "money.salary=900"].map(|change| preset("classic", &[change]));
    let tournament = Tournament::new(&base, &entrants).games(1000);
    let comparison = tournament.compare("base", &[("same", &same), ("rich", &rich)]).unwrap();
    assert_eq!(comparison.base, tournament.run().unwrap());
    assert!(
        comparison.variants[0]
            .differences
            .iter()
            .all(|it| it.difference == 0.0 && it.high < 0.003 && !it.real)
    );
    let rounds = &comparison.variants[1].differences[1];
    assert!(rounds.id == "rounds_played" && rounds.real && rounds.low > 0.0);
}

#[test]
fn an_illegal_action_names_its_game_and_seed() {
    struct Grabber;
    impl Bot for Grabber {
        fn decide(&mut self, _: &Table, _: Decision) -> Result<Action, BotError> {
            Ok(Action::Buy)
        }
    }
    let entrants = [Entrant::new("grabber", |_| Grabber), Entrant::load("builder").unwrap()];
    let error = Tournament::new(&preset("classic", &[]), &entrants)
        .seed(9)
        .first_game(5)
        .run()
        .unwrap_err();
    assert_mentions(error, &["game 5 of seed 9, grabber", "does not answer"]);
}

#[test]
fn misspellings_are_errors() {
    assert_mentions(Entrant::load("tradr").unwrap_err(), &["did you mean `trader`?"]);
    assert_mentions(
        Entrant::from_toml("mine", "resrve = 5").unwrap_err(),
        &["did you mean `reserve`?"],
    );
    for (change, message) in [
        ("house_rules.jakpot=true", "`jackpot`?"),
        ("squares.1.group=bronw", "no `house_cost`"),
        ("groups.ornage.house_cost=1", "`orange`?"),
    ] {
        assert_mentions(
            brownopoly::Loader::preset("classic").set(change).load().unwrap_err(),
            &[message],
        );
    }
}
