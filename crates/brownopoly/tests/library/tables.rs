//! `balance` for a real table: for several styles and numbers of players, and with the money in the box.

use brownopoly::{Answer, Balancer, Entrant, Format, Loader, Rules, Tournament};

use crate::balance::{LAGOON, lagoon, spread, traders};
use crate::{assert_mentions, preset, rules};

#[test]
fn time_is_counted_by_what_happens() {
    // Seat 1 buys the deed and seat 2 pays its rent. Then each draws a card.
    let game = rules(
        "dice = [[1]]\nmoney.start = 500\nending.rounds = 2\ndecks.news.cards = [{}]
         squares = [{}, { group = 'a', price = 1, rents = [5] }, { draw = 'news' }, { group = 'a', price = 999, rents = [5] }]",
    );
    let bots = [Entrant::load("champion").unwrap()];
    let balancer = Balancer::new(&game).players(&bots).games(4);
    let seconds =
        |balancer: Balancer<'_>| (60.0 * balancer.assess().unwrap().minutes.unwrap()).round();
    assert_eq!(seconds(balancer.clone()), 4.0 * 10.0 + 15.0 + 10.0 + 2.0 * 15.0);
    assert_eq!(seconds(balancer.clone().seconds("card", 100).seconds("throw", 0)), 225.0);
    assert_eq!(seconds(balancer.clone().seconds_per_turn(7.0)), 28.0);
    assert_mentions(
        balancer.clone().seconds("thorw", 1).assess().unwrap_err(),
        &["did you mean `throw`"],
    );
    assert_mentions(
        balancer.seconds("card", 1).seconds_per_turn(7.0).assess().unwrap_err(),
        &["not both"],
    );
}

#[test]
fn the_verdict_leads_with_the_styles_and_each_is_what_play_gives() {
    let rules = lagoon();
    let verdict = Balancer::new(&rules).games(2000).max_rounds(200).assess().unwrap();
    assert_eq!(
        Vec::from_iter(verdict.styles.iter().map(|it| &*it.name)),
        ["casual", "cautious", "eager", "champion"]
    );
    for style in &verdict.styles {
        let bots = vec![Entrant::load(&style.name).unwrap(); 4];
        let played =
            Tournament::new(&rules, &bots).games(1000).max_rounds(200).seed(5).run().unwrap();
        let ratio = played.median_rounds.unwrap() as f64 / style.median_rounds.unwrap() as f64;
        assert!((0.85..1.15).contains(&ratio), "{}: {ratio}", style.name);
    }
    let minutes = || verdict.styles.iter().map(|it| it.minutes.unwrap().round() as u64);
    let range =
        format!("takes {} to {} minutes", minutes().min().unwrap(), minutes().max().unwrap());
    assert_mentions(&verdict.findings[0], &[&range]);
}

#[test]
fn a_finding_on_which_the_styles_disagree_is_named() {
    // Seat 1 wins unless seat 2 gambles and is lucky, which makes the seats even.
    let game = rules(
        "dice = [[1]]\nstart = [2, 0]\nmoney.start = [560, 500]\nending.rounds = 1
         squares = [{}, { choose = [{ collect = 50 }, { draw = 'luck' }] }, {}, {}]\ndecks.luck.cards = [{ collect = 96 }, {}]",
    );
    let findings = Balancer::new(&game).games(16_000).assess().unwrap().findings.join(" ");
    assert_mentions(
        findings,
        &["The styles disagree on the seats", "cautious", "apart between eager players"],
    );
    let alike = Balancer::new(&preset("goose", &[])).games(200).assess().unwrap();
    assert!(!alike.findings.join(" ").contains("disagree"));
}

#[test]
fn one_file_is_fair_for_each_number_of_players_in_a_few_payable_changes() {
    let (rules, bots) = (lagoon(), traders(1));
    let balancer = Balancer::new(&rules).players(&bots).games(12_000).max_rounds(200);
    let balanced = balancer.seats(2..=4).coin(50).fair_seats(true).search().unwrap();
    assert!(
        balanced.met && (1..=4).contains(&balanced.changes.len()),
        "{}",
        balanced.render(Format::Table)
    );
    assert_eq!(Vec::from_iter(balanced.after.tables.iter().map(|it| it.players)), [2, 3, 4]);
    assert_mentions(&balanced.changes[0].text, &["Each later seat starts with"]);
    assert!(balanced.changes.iter().all(|it| it.why.starts_with("It is for fair seats")));

    let changed = Loader::reader("file", balanced.file.as_bytes()).unwrap().load().unwrap();
    for players in 2..=4 {
        let table = brownopoly::Table::opening(&changed, players, 9, None).unwrap();
        assert!(table.players().iter().all(|it| it.cash() % 50 == 0));
        let played = Tournament::new(&changed, &traders(players))
            .games(20_000)
            .max_rounds(200)
            .seed(9)
            .run()
            .unwrap();
        assert!(spread(played.seats.iter().map(|it| it.win_rate)) < 0.04, "{:?}", played.seats);
    }
}

#[test]
fn a_race_that_is_fair_for_several_numbers_plays_with_each() {
    let race = rules("dice = '1d12'\nend = 'overshoot'\nsize = 250\nsquares = []");
    let balanced = Balancer::new(&race).games(10).seats(2..=3).fair_seats(true).search().unwrap();
    assert!(balanced.met, "{}", balanced.render(Format::Table));
    let changed = Loader::text("fair", &balanced.file).load().unwrap();
    let play = |players| Tournament::new(&changed, &traders(players)).games(40_000).run();
    for players in 2..=3 {
        assert!(spread(play(players).unwrap().seats.iter().map(|it| it.win_rate)) < 0.04);
    }
    assert_mentions(play(4).unwrap_err(), &["--seats"]);
}

#[test]
fn a_target_out_of_reach_takes_no_search() {
    let (rules, bots) = (lagoon(), traders(1));
    let balancer = Balancer::new(&rules).players(&bots).max_rounds(200);
    let cases = [
        (balancer.clone().rounds(2), "The lengths that the search can reach"),
        (balancer.even_groups(true).keep("market,reeds,cash,salary"), "The group Market stays"),
    ];
    for (balancer, why) in cases {
        let balanced = balancer.search().unwrap();
        assert!(!balanced.met && balanced.changes.is_empty());
        assert_mentions(&balanced.notes[0], &[why]);
        // A single full verdict would have had more.
        assert!(balanced.games_played < 24_000, "{}", balanced.games_played);
    }
}

#[test]
fn a_change_that_the_target_does_not_need_is_dropped() {
    let race = preset("snakes-and-ladders", &[]);
    let balancer = Balancer::new(&race).games(10).rounds(19).keep("starts");
    let balanced = balancer
        .vary("squares.87.jump_to", 24..=86)
        .vary("squares.1.jump_to", 38..=70)
        .search()
        .unwrap();
    assert!(balanced.met && !balanced.changes.is_empty());
    for left_out in &balanced.changes {
        let others = balanced
            .changes
            .iter()
            .filter(|it| *it != left_out)
            .map(|it| format!("{}={}", it.key, it.to));
        let without = others
            .fold(Loader::preset("snakes-and-ladders"), |loader, set| loader.set(&set))
            .load()
            .unwrap();
        assert!(Balancer::new(&without).games(10).assess().unwrap().median_rounds.unwrap() > 20);
        assert_mentions(&left_out.why, &["It is for the length"]);
    }
}

#[test]
fn one_override_sets_a_key_of_all_deeds_of_a_group() {
    let by_group = preset("classic", &["groups.brown.deeds.price=[70, 80]"]);
    assert_eq!(
        by_group.to_json(),
        preset("classic", &["squares.1.price=70", "squares.3.price=80"]).to_json()
    );
    let refusal = |set: &str| Loader::preset("classic").set(set).load().unwrap_err();
    assert_mentions(refusal("groups.brown.deeds.price=[70]"), &["has 2 deeds"]);
    assert_mentions(refusal("groups.brwon.deeds.price=[70, 80]"), &["did you mean `brown`"]);
}

#[test]
fn a_limit_on_turns_is_shared_among_the_players() {
    let game = "dice = [[1]]\nsquares = [{ collect = 1 }]\nending.turns = 10\n";
    let rounds = |players| {
        Tournament::new(&rules(game), &traders(players)).games(1).run().unwrap().median_rounds
    };
    assert_eq!([2, 3, 4, 5].map(rounds), [5, 4, 3, 2].map(Some));
    let both = Loader::text("both", &format!("{game}ending.rounds = 3")).load();
    assert_mentions(both.unwrap_err(), &["only one of the two"]);
}

#[test]
fn only_a_limit_on_turns_gives_small_and_large_tables_one_length() {
    let (rules, bots) = (lagoon(), traders(1));
    let balancer = Balancer::new(&rules).players(&bots).games(1000).max_rounds(100);
    let balancer = balancer.seats(2..=5).seconds_per_turn(60.0).minutes(40);
    let balanced = balancer.clone().search().unwrap();
    assert!(balanced.met, "{}", balanced.render(Format::Table));
    let limit = balanced.changes.iter().find(|it| it.key == "ending.turns").unwrap();
    assert!((36..=45).contains(&limit.to.as_i64().unwrap()), "{limit:?}");

    let kept = balancer.keep("ending").search().unwrap();
    assert!(!kept.met && kept.changes.iter().all(|it| it.key != "ending.turns"));
}

#[test]
fn a_formula_of_the_designers_is_added_to_and_not_replaced() {
    let formula = "1500 - 60 * (seat - 1) * (seat - 1)";
    let rules = Loader::new(LAGOON).set(&format!("money.start='{formula}'")).load().unwrap();
    let bots = traders(1);
    let balancer = Balancer::new(&rules).players(&bots).games(12_000).max_rounds(100);
    let changes = balancer.seats(3..=3).fair_seats(true).search().unwrap().changes;
    assert_mentions(changes[0].to.as_str().unwrap(), &[formula]);
}

/// Extra cash is worth far less here to an eager player than to the others.
const SHORT_OF_MONEY: &str = "dice = '1d4'\nmoney = { start = 600, salary = 40 }
    groups = { a.house_cost = 100, b.house_cost = 100 }
    squares = [{}, { group = 'a', price = 150, rents = [20, 200, 600] }, { group = 'a', price = 150, rents = [20, 200, 600] },
      { pay = 60 }, { group = 'b', price = 200, rents = [30, 300, 800] }, { group = 'b', price = 200, rents = [30, 300, 800] }]";

fn spread_between_two(style: &str, game: &Rules) -> f64 {
    let bots = [style; 2].map(|name| Entrant::load(name).unwrap());
    let played = Tournament::new(game, &bots).games(2000).seed(9).run().unwrap();
    spread(played.seats.iter().map(|it| it.win_rate))
}

#[test]
fn other_opening_cash_is_found_where_that_helps_each_style() {
    let game = rules(&SHORT_OF_MONEY.replace("salary = 40", "salary = 100"));
    let balanced = Balancer::new(&game).games(8000).fair_seats(true).search().unwrap();
    for style in ["casual", "cautious", "eager", "champion"] {
        let [before, after] = [&game, balanced.rules()].map(|it| spread_between_two(style, it));
        assert!(after < before - 0.03, "{style}: from {before} to {after}");
    }
    assert_mentions(&balanced.changes[0].text, &["The opening cash"]);
    assert_mentions(&balanced.changes[0].why, &["among players of one style"]);
}

#[test]
fn a_style_that_the_fair_cash_does_not_suit_is_named() {
    let game = rules(SHORT_OF_MONEY);
    // With less cash, most games between eager players would not end in these rounds.
    let balancer = Balancer::new(&game).games(8000).max_rounds(40).fair_seats(true);
    let balanced = balancer.search().unwrap();
    assert!(spread_between_two("eager", balanced.rules()) > 0.1);
    assert_mentions(
        balanced.notes.join(" "),
        &["fair at a table of mixed", "all are eager players"],
    );
}
