//! The verdict on a design, and the search for changes.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use brownopoly::{
    Answer, Assessment, Balancer, Entrant, ErrorKind, Format, Loader, Position, ReachQuery, Rules,
    SeatsVerdict, Standings, Table, Tournament,
};

use crate::{assert_mentions, preset, rules};

pub(crate) const LAGOON: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/lagoon/game.toml");

pub(crate) fn traders(count: usize) -> Vec<Entrant> {
    vec![Entrant::load("trader").unwrap(); count]
}

pub(crate) fn lagoon() -> Rules {
    Loader::new(LAGOON).load().unwrap()
}

fn edge(verdict: &Assessment, name: &str) -> [f64; 3] {
    let group = verdict.groups.iter().find(|group| group.name == name).unwrap();
    [group.low, group.edge, group.high]
}

fn play(rules: &Rules, games: u64) -> Standings {
    Tournament::new(rules, &traders(rules.players())).games(games).seed(77).run().unwrap()
}

/// An edge by its definition, from positions.
fn edge_by_play(rules: &Rules, ordinary: &Standings, squares: &[usize], games: u64) -> f64 {
    let file: toml::Table = rules.to_toml().parse().unwrap();
    let opening = Table::opening(rules, rules.players(), 9, None).unwrap();
    let cash = |seat: usize| opening.players()[seat].cash();
    let price = |&at: &usize| file["squares"][at]["price"].as_integer().unwrap();
    let seats = rules.players();
    let gain = |owner: usize| {
        let player = |seat| match seat == owner {
            true => {
                let left = cash(seat) - squares.iter().map(price).sum::<i64>();
                format!("[[players]]\ncash = {left}\ndeeds = {squares:?}\n")
            }
            false => format!("[[players]]\ncash = {}\n", cash(seat)),
        };
        let text: String = (0..seats).map(player).collect();
        let position = Position::read("position", text.as_bytes()).unwrap();
        let bots = traders(seats);
        let games =
            Tournament::new(rules, &bots).position(&position).games(games).seed(78 + owner as u64);
        games.run().unwrap().seats[owner].win_rate - ordinary.seats[owner].win_rate
    };
    (0..seats).map(gain).sum::<f64>() / seats as f64
}

pub(crate) fn spread(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
}

const LAGOON_STREETS: [(&str, [usize; 2]); 4] =
    [("Reeds", [1, 2]), ("Docks", [6, 8]), ("Market", [11, 12]), ("Villas", [16, 18])];

#[test]
fn railways_without_rent_have_a_negative_edge_and_oranges_lead() {
    let rules = preset("classic", &["groups.railway.rents=[0,0,0,0]"]);
    let verdict = Balancer::new(&rules).players(&traders(4)).games(800).assess().unwrap();
    assert!(edge(&verdict, "railway")[2] < 0.0);
    assert!(verdict.groups.iter().all(|group| group.low < edge(&verdict, "orange")[2]));
    let findings = verdict.findings.join(" ");
    assert_mentions(
        findings,
        &["orange", "too strong", "too weak", "railway is not worth its price"],
    );
}

#[test]
fn an_edge_is_what_positions_give() {
    let rules = lagoon();
    let verdict = Balancer::new(&rules).players(&traders(4)).games(3200).assess().unwrap();
    let ordinary = play(&rules, 3200);
    for (name, squares) in LAGOON_STREETS {
        let (found, expected) =
            (edge(&verdict, name)[1], edge_by_play(&rules, &ordinary, &squares, 800));
        assert!((found - expected).abs() < 0.04, "{name}: {found}, not {expected}");
    }
}

#[test]
fn a_game_without_luck_has_the_figures_worked_out_by_hand() {
    // Each turn costs 10. Seat 1 fails in round 4, on turn 10, and seat 3 in round 9, on turn 22.
    let rules = rules("dice = [[1]]\nsquares = [{ pay = 10 }]\nmoney.start = [30, 500, 80]");
    let verdict = Balancer::new(&rules).games(20).seconds_per_turn(20.0).assess().unwrap();
    assert_eq!([verdict.median_rounds_low, verdict.median_rounds_high], [Some(9); 2]);
    assert_eq!(verdict.minutes, Some(22.0 / 3.0));
    assert_eq!(verdict.first_out.unwrap().round, Some(4));
    let leader = verdict.early_leader.unwrap();
    assert_eq!((leader.round, leader.win_rate, leader.par), (3, 1.0, 1.0 / 3.0));
    assert_eq!((verdict.seats[1].win_rate, verdict.unfinished.share), (1.0, 0.0));
    assert_mentions(&verdict.findings[2], &["not fair: seat 2 wins 100.0%"]);
}

#[test]
fn an_early_leader_can_lose_and_a_game_can_never_end() {
    // Seat 1 starts ahead, and seat 2 takes a ladder to the finish in round 6.
    let overtaken = rules(
        "dice = [[1]]\nend = 'exact'\nsize = 30\nstart = [10, 0]\nsquares = [{ at = 6, jump_to = 29 }]",
    );
    let leader = Balancer::new(&overtaken).games(5).assess().unwrap().early_leader.unwrap();
    assert_eq!((leader.round, leader.win_rate), (2, 0.0));

    let endless = preset("euler84", &[]);
    let verdict = Balancer::new(&endless).games(5).max_rounds(20).assess().unwrap();
    assert_eq!(
        (verdict.median_rounds, verdict.minutes, verdict.unfinished.share),
        (None, None, 1.0)
    );
    let balanced = Balancer::new(&endless).games(5).max_rounds(20).fair_seats(true);
    assert_mentions(balanced.search().unwrap_err(), &["nothing that a search may change"]);
}

#[test]
#[ignore = "slow"]
fn slow_chance_is_not_called_unfair() {
    let rules = preset("classic", &[]);
    let bots = traders(4);
    let verdict =
        |seed| Balancer::new(&rules).players(&bots).games(12).seed(seed).assess().unwrap();
    // Twelve games can hardly show that the seats are 7 points apart.
    let is_sure = |&seed: &u64| verdict(seed).seats_verdict != SeatsVerdict::Unsettled;
    assert!((0..100).filter(is_sure).count() <= 5);
}

#[test]
fn solved_races_have_the_length_and_the_seats_of_played_ones() {
    let races = [
        preset("snakes-and-ladders", &["start=[0, 12, 5]"]),
        preset("goose", &[]),
        preset("goose", &["squares.19.miss_turns=9", "squares.7.miss_turns=3", "meeting=swap"]),
    ];
    for race in races {
        let verdict = Balancer::new(&race).games(1).seconds_per_turn(60.0).assess().unwrap();
        let played = play(&race, 20_000);
        assert!(verdict.exact);
        let median = verdict.median_rounds.unwrap() as u32;
        let running =
            |round| played.survival.iter().rfind(|step| step.round <= round).unwrap().running;
        assert!(running(median) < 0.51 && running(median - 1) > 0.49, "{median}");
        // At a minute a turn, the minutes are the turns, which fall in that round.
        assert_eq!((verdict.minutes.unwrap() as u32).div_ceil(race.players() as u32), median);
        for (solved, seat) in verdict.seats.iter().zip(&played.seats) {
            assert!((solved.win_rate - seat.win_rate).abs() < 0.012);
        }
    }
}

#[test]
#[ignore = "slow"]
fn slow_a_balanced_board_meets_its_targets_on_other_dice_and_then_stays_as_it_is() {
    let (rules, bots) = (lagoon(), traders(4));
    let search = |rules: &Rules, seed| {
        let balancer = Balancer::new(rules).players(&bots).games(16_000).seed(seed);
        balancer.rounds(20).fair_seats(true).even_groups(true).max_rounds(200).search().unwrap()
    };
    let balanced = search(&rules, 1);
    assert!(balanced.met, "{}", balanced.render(Format::Table));
    let changed = Loader::reader("file", balanced.file.as_bytes()).unwrap().load().unwrap();
    assert_eq!(changed.to_json(), balanced.rules().to_json());

    let after = play(&changed, 16_000);
    assert!((18..=22).contains(&after.median_rounds.unwrap()));
    assert!(spread(after.seats.iter().map(|seat| seat.win_rate)) < 0.03);
    let edges = LAGOON_STREETS.map(|(_, squares)| edge_by_play(&changed, &after, &squares, 600));
    assert!(spread(edges.into_iter()) < balanced.before.group_spread / 2.0);

    for change in balanced.changes.iter().filter(|change| change.key.ends_with("rents")) {
        let lists = if change.to[0].is_array() {
            change.to.clone()
        } else {
            serde_json::json!([change.to])
        };
        for rents in serde_json::from_value::<Vec<Vec<i64>>>(lists).unwrap() {
            assert!(rents.is_sorted_by(|a, b| a < b), "{rents:?}");
            assert!(
                rents.iter().all(|&rent| rent < 20 || rent % if rent < 100 { 5 } else { 10 } == 0)
            );
        }
    }
    assert_eq!(balanced.second_opinion.unwrap().after.players[0], "champion");
    let again = search(&changed, 2);
    assert!(again.met && again.changes.is_empty());
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let (lagoon, goose, bots) = (lagoon(), preset("goose", &["players=4"]), traders(4));
    for (rules, rounds) in [(&lagoon, 20), (&goose, 9)] {
        let balancer = Balancer::new(rules)
            .players(&bots)
            .games(200)
            .max_rounds(60)
            .rounds(rounds)
            .fair_seats(true);
        let [one, three] =
            [1, 3].map(|threads| balancer.clone().threads(threads).search().unwrap());
        assert!(!one.changes.is_empty() || one.nearest.is_some());
        assert_eq!(one.render(Format::Json), three.render(Format::Json));
    }
}

#[test]
fn only_what_may_vary_does_and_a_missed_target_is_named() {
    let (rules, bots) = (lagoon(), traders(4));
    let balancer = Balancer::new(&rules).players(&bots).games(200).max_rounds(100).rounds(3);
    let nearest =
        balancer.clone().games(2000).keep("all").vary("money.salary", 100..=250).search().unwrap();
    assert!(!nearest.met && !nearest.targets[0].met);
    assert!(nearest.changes.is_empty() && nearest.rules().to_json() == rules.to_json());
    assert!(nearest.nearest.as_ref().unwrap().median_rounds < nearest.before.median_rounds);
    assert_mentions(
        nearest.render(Format::Table),
        &["no change was found that gives a game of about 3 rounds", "search can reach"],
    );

    let kept = balancer.clone().games(2000).rounds(20);
    let kept = kept.keep("market").keep("prices").vary("squares.1.rents.5", 450..=450);
    let changes = kept.search().unwrap().changes;
    let reeds = changes.iter().find(|it| it.key == "groups.Reeds.deeds.rents").unwrap();
    assert!(reeds.from[0] == reeds.to[0] && reeds.from[1] != reeds.to[1], "{reeds:?}");
    assert!(
        changes.iter().all(|it| !it.key.contains("Market") && !it.key.contains("price")),
        "{changes:?}"
    );

    let ended = balancer.keep("all").rounds(12).vary("ending.rounds", 5..=200).search().unwrap();
    assert!(ended.met && ended.changes[0].from.is_null());
    assert_eq!(ended.changes[0].to, 12);
}

#[test]
#[ignore = "slow"]
fn slow_a_result_holds_for_its_players_and_is_no_worse_than_the_original() {
    let (rules, two) = (lagoon(), traders(2));
    let balancer = Balancer::new(&rules).players(&two).games(3000).max_rounds(100).rounds(12);
    assert_eq!(balancer.search().unwrap().rules().players(), 2);

    // No start can make this race longer.
    let race = crate::rules("dice = '1d6'\nend = 'overshoot'\nsize = 25\nsquares = []");
    let balanced = Balancer::new(&race).games(10).rounds(30).search().unwrap();
    assert!(!balanced.met && balanced.changes.is_empty());
    assert!(!Balancer::new(&race).games(400).max_rounds(6).assess().unwrap().exact);

    let broke = Loader::new(LAGOON).set("money.start=[0, 1500, 1500, 1500]").load().unwrap();
    let four = traders(4);
    let balancer =
        Balancer::new(&broke).players(&four).games(12_000).max_rounds(100).fair_seats(true);
    let change = balancer.search().unwrap().changes.remove(0);
    assert!(change.from[0] == 0 && change.to[0].as_i64().unwrap() > 300, "{change:?}");
}

#[test]
fn a_race_gets_the_smallest_change_that_makes_it_fair() {
    let text = "dice = '1d4'\nend = 'overshoot'\nsize = 12\nsquares = [{ at = 7, jump_to = 2 }]";
    let race = rules(text);
    let balanced = Balancer::new(&race).games(10).fair_seats(true).keep("starts");
    let balanced = balanced.vary("start", 0..=4).vary("squares.7.jump_to", 2..=2).search().unwrap();
    let lead = |first: i64, second: i64| {
        let race = rules(&format!("start = [{first}, {second}]\n{text}"));
        let wins = ReachQuery::new(&race).solve().unwrap().seat_wins;
        (wins[0] - wins[1]).abs()
    };
    let pairs = (0..=4).flat_map(|first| (0..=4).map(move |second| (first, second)));
    let fair = pairs.filter(|&(first, second)| lead(first, second) <= 0.015);
    let (first, second) = fair.min_by_key(|(first, second)| first + second).unwrap();
    assert!(balanced.met && balanced.second_opinion.is_none());
    assert_eq!(balanced.changes[0].to, serde_json::json!([first, second]));
}

#[test]
fn a_race_is_shortened_by_its_jumps() {
    let race = preset("snakes-and-ladders", &[]);
    let balancer = Balancer::new(&race).games(10).rounds(19).keep("starts");
    let balancer = balancer.vary("squares.87.jump_to", 24..=86).vary("squares.1.jump_to", 38..=70);
    let balanced = balancer.search().unwrap();
    assert!(balanced.met && balanced.changes.iter().all(|change| change.key.ends_with("jump_to")));
    assert!((18..=20).contains(&play(balanced.rules(), 10_000).median_rounds.unwrap()));
}

#[test]
fn a_stopped_search_gives_the_best_so_far() {
    let (rules, bots) = (lagoon(), traders(4));
    let balancer =
        Balancer::new(&rules).players(&bots).games(1000).threads(1).even_groups(true).rounds(14);
    let stopping = |unit: &'static str, done| {
        balancer.search_watched(|at| match at.unit == unit && at.done >= done {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    };
    let stopped = stopping("games of the search", 900).unwrap();
    assert!(stopped.interrupted && !stopped.changes.is_empty());
    assert!(stopped.after.group_spread < stopped.before.group_spread);
    let at_once = stopping("games of the original", 1).unwrap();
    assert!(at_once.interrupted && at_once.changes.is_empty() && !at_once.met);
}

#[test]
fn the_file_finds_its_original_and_keeps_the_overrides() {
    let board =
        "dice = '1d2'\nend = 'overshoot'\nsize = 30\nsquares = [{ at = 9, name = 'A \"b\". c' }]";
    let mut files = BTreeMap::from([(PathBuf::from("boards/goose"), board.to_owned())]);
    let loaders = [
        (Loader::new("boards/goose"), "out", "extends = \"../boards/goose\""),
        (
            Loader::new("boards/goose").set("name=Mine").set("start=1"),
            "boards",
            "extends = \"./goose\"",
        ),
        (Loader::new("boards/goose").set("size=31").unset("squares.9"), "out", "dice = "),
        (Loader::text("text", board), "out", "dice = "),
    ];
    for (loader, folder, opening) in loaders {
        let race = loader.load_from(&files).unwrap();
        let balanced =
            Balancer::new(&race).games(10).rounds(12).search().unwrap().saved_in(Path::new(folder));
        assert!(balanced.met && balanced.file.starts_with(opening), "{}", balanced.file);
        let path = Path::new(folder).join("new.toml");
        files.insert(path.clone(), balanced.file.clone());
        assert_eq!(
            Loader::new(path).load_from(&files).unwrap().to_json(),
            balanced.rules().to_json()
        );
    }
}

#[test]
fn any_name_of_a_square_or_a_group_can_be_changed() {
    let names =
        ["'St. \"X\" = y'", "\"it's\"", "'12'", "'Twin'", "'Twin'", "''", "' pad '", "'a\\b'"];
    let deed = |name| format!("{{ name = {name}, group = 'a.b c', price = 60, rents = [5, 30] }}");
    let squares = names.map(deed).join(", ");
    let board = rules(&format!(
        "dice = '1d4'\nsquares = [{squares}]\ngroups.'a.b c'.house_cost = 50\nmoney = {{ start = 900, salary = 5 }}"
    ));
    let bots = traders(2);
    let balancer = Balancer::new(&board).players(&bots).games(1000).max_rounds(200).rounds(60);
    let balanced = balancer.keep("cash").keep("salary").search().unwrap();
    let rents = balanced.changes.iter().find(|change| change.key.ends_with("rents")).unwrap();
    assert_eq!(rents.to.as_array().unwrap().len(), names.len());
    assert_eq!(balanced.rules().size(), names.len());
}

#[test]
fn a_question_that_cannot_be_searched_is_refused_with_its_cause() {
    let rules = preset("classic", &[]);
    let balancer = Balancer::new(&rules).games(1).rounds(30);
    let (low, high) = (9, 1);
    let cases = [
        (balancer.clone().vary("money.salery", 1..=9), "did you mean `salary`"),
        (balancer.clone().vary("squares.Bordwalk.price", 1..=9), "did you mean `Boardwalk`"),
        (balancer.clone().vary("squares.Boardwalk.rents", 1..=9), "it is a list"),
        (balancer.clone().vary("dice", 1..=9), "does not hold a number"),
        (balancer.clone().vary("players", 2..=4), "has to stay"),
        (balancer.clone().vary("jail.fine", low..=high), "from the lower number"),
        (balancer.clone().vary("jail.fine", -5..=5), "cannot vary `jail.fine` to -5"),
        (balancer.clone().vary("jail.fine", 0..=i64::MAX), "past what any key"),
        (balancer.clone().vary("deal.deeds", 0..=9), "only 28 deeds"),
        (
            balancer.clone().vary("squares.39.price", 1..=9).vary("squares.Boardwalk.price", 1..=9),
            "two ranges",
        ),
        (balancer.clone().keep("ornage"), "did you mean `orange`"),
        (balancer.clone().rounds(0), "1 or more"),
        (balancer.clone().max_rounds(1000).rounds(2000), "short of the target"),
        (balancer.clone().seconds_per_turn(f64::NAN), "more than 0 seconds"),
        (balancer.clone().games(0), "the games must be"),
        (Balancer::new(&rules), "needs a target"),
    ];
    for (balancer, message) in cases {
        assert_mentions(balancer.search().unwrap_err(), &[message]);
    }
    let huge = preset("snakes-and-ladders", &["size=2000"]);
    assert_eq!(Balancer::new(&huge).rounds(9).search().unwrap_err().kind(), ErrorKind::TooLarge);
    assert_mentions(Balancer::new(&huge).even_groups(true).search().unwrap_err(), &["no groups"]);
}

#[test]
fn a_comparison_has_the_edges_of_the_verdict() {
    let (rules, bots) = (lagoon(), traders(4));
    let free = Loader::new(LAGOON).set("groups.Ferries.rents=[0,0]").load().unwrap();
    let tournament = Tournament::new(&rules, &bots).games(600).compare_edges(true);
    let comparison = tournament.compare("base", &[("free", &free)]).unwrap();
    let ferries =
        comparison.variants[0].differences.iter().find(|it| it.id == "group_Ferries").unwrap();
    assert!(ferries.real && ferries.variant < 0.0 && ferries.base > 0.0);
    let verdict = Balancer::new(&rules).players(&bots).games(600).assess().unwrap();
    assert!((ferries.base - edge(&verdict, "Ferries")[1]).abs() < 1e-12);
}

#[test]
fn a_comparison_can_change_the_number_of_players() {
    // The first seat always wins, which is a half more than an even share of two, and 3/4 of four.
    let of = |players| {
        rules(&format!("dice = [[1]]\nend = 'exact'\nsize = 5\nsquares = []\nplayers = {players}"))
    };
    let (two, four, bots) = (of(2), of(4), traders(1));
    let comparison =
        Tournament::new(&two, &bots).games(20).fill_seats(true).compare("2", &[("4", &four)]);
    let variant = &comparison.unwrap().variants[0];
    let rows: Vec<_> =
        variant.differences[3..].iter().map(|it| (it.id.as_str(), it.base, it.variant)).collect();
    assert_eq!(rows, [("first_seat", 0.5, 0.75), ("last_seat", -0.5, -0.25)]);
    assert_eq!(variant.standings.seats.len(), 4);
}

#[test]
fn a_group_whose_price_would_be_forgiven_has_no_edge() {
    let town = rules(
        "dice = '1d6'\nsize = 8\nmoney = { start = 500, min = 0 }\nending.rounds = 5
         squares = [{}, { group = 'cheap', price = 500, rents = [9] }, { group = 'dear', price = 501, rents = [9] }]",
    );
    let bots = traders(2);
    let balancer = || Balancer::new(&town).players(&bots).games(40);
    let verdict = balancer().assess().unwrap();
    assert_eq!(Vec::from_iter(verdict.groups.iter().map(|it| it.name.as_str())), ["cheap"]);
    assert_mentions(verdict.findings.join(" "), &["No edge is measured for dear"]);
    assert_mentions(balancer().even_groups(true).search().unwrap_err(), &["dear", "`money.min`"]);
}
