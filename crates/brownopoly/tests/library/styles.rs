//! The styles clause by clause, and their mixture.

use brownopoly::{
    Action, Answer, Bot, BuiltInBot, Entrant, Format, Game, Question, Rules, Table, Tournament,
};

use crate::advice::position;
use crate::opponents::{accepts, answer, cash, deed, entrants, game, offered};
use crate::{assert_mentions, example, preset, rules};

/// The share of 400 bots of a style whose answer passes a test.
fn share(style: &str, game: &Game, test: impl Fn(&Action) -> bool) -> f64 {
    let (entrant, due) = (Entrant::load(style).unwrap(), game.table().decision().unwrap());
    let answer = |seed| BuiltInBot::new(&entrant, seed).unwrap().decide(game.table(), due).unwrap();
    (0..400).map(answer).filter(test).count() as f64 / 400.0
}

#[track_caller]
fn assert_about(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.07, "{found}, not {expected}");
}

#[test]
fn only_the_cautious_keep_a_reserve_from_a_purchase_and_only_the_eager_overbid() {
    let buys = |style| answer(style, &offered(21, "cash = 230", "")) == Action::Buy;
    assert_eq!(["casual", "cautious", "eager"].map(buys), [true, false, true]);

    let mut auction = offered(21, "", "");
    auction.act(&Action::Decline).unwrap();
    let bids = |style, least: i64| {
        share(style, &auction, |it| matches!(*it, Action::Bid { amount } if amount >= least))
    };
    assert_eq!([bids("casual", 200), bids("casual", 221), bids("eager", 270)], [1.0, 0.0, 1.0]);
    assert_about(bids("cautious", 1), 0.25);
}

#[test]
fn the_casual_build_in_time_and_the_eager_mortgage_to_build() {
    let builds = |it: &Action| matches!(it, Action::Build { .. });
    let [rich, modest, poor] =
        [1500, 400, 50].map(|cash| game(&format!("cash = {cash}; deeds = [5, 16, 18, 19]"), ""));
    assert_about(share("casual", &rich, builds), 0.5);
    assert_eq!(
        ["casual", "cautious", "eager"].map(|style| share(style, &modest, builds)),
        [0.0, 0.0, 1.0]
    );
    let mortgages = |style| answer(style, &poor) == Action::Mortgage { square: 5 };
    assert_eq!(["casual", "cautious", "eager"].map(mortgages), [false, false, true]);
}

#[test]
fn the_styles_trade_as_they_are_said_to() {
    let sells = |style, price| {
        accepts(style, ["deeds = [16, 18]", "deeds = [19]"], cash(price), deed(19, 0))
    };
    assert_eq!(
        [sells("casual", 210), sells("casual", 700), sells("cautious", 1500)],
        [false, true, false]
    );
    assert!(accepts(
        "cautious",
        ["deeds = [11, 13, 16]", "deeds = [14, 18, 19]"],
        deed(16, 400),
        deed(14, 0)
    ));

    let swap = game("deeds = [11, 13, 16]", "deeds = [14, 18, 19]");
    let offers = |style| share(style, &swap, |it| matches!(it, Action::Offer(_)));
    assert_about(offers("casual"), 0.2);
    assert_about(offers("eager"), 0.75);
}

fn at_the_first_pick(rules: &Rules, text: &str) -> Game {
    let mut game =
        Game::at(Table::opening(rules, 2, 50, Some(&position(text))).unwrap(), 1).unwrap();
    while game.table().decision().unwrap().question == Question::Manage {
        game.act(&Action::Done).unwrap();
    }
    game
}

#[test]
fn the_cautious_shun_a_gamble_and_the_eager_take_it_under_any_rules() {
    // In each game the gamble is the second option, and is worth a little more on average, or a little less.
    let games = |lead: i64| {
        [
            format!("money.start = 500\nending.rounds = 1\nsquares = [{{}}, {{ choose = [{{ collect = 50 }}, {{ draw = 'luck' }}] }}]
                     decks.luck.cards = [{{ collect = {} }}, {{}}]", 100 + 8 * lead),
            format!("end = 'overshoot'\nsize = 90\nsquares = [{{}}, {{ choose = [{{ jump_to = 32 }}, {{ draw = 'luck' }}] }}]
                     decks.luck.cards = [{{ jump_to = {} }}, {{ jump_to = 2 }}]", 62 + 4 * lead),
            format!("counters.stars.max = 200\nending = {{ rounds = 1, score = 'stars' }}
                     squares = [{{}}, {{ choose = [{{ add = {{ stars = 50 }} }}, {{ draw = 'luck' }}] }}]
                     decks.luck.cards = [{{ add = {{ stars = {} }} }}, {{}}]", 100 + 8 * lead),
        ]
    };
    for (lead, style, expected) in
        [(1, "cautious", 0.0), (1, "casual", 0.95), (-1, "casual", 0.05), (-1, "eager", 1.0)]
    {
        // With counters the bots go by fitted weights, which cannot tell so small a lead.
        let [with_money, race, _] = games(lead);
        let with_counters = (style != "casual").then(|| games(1)[2].clone());
        for text in [with_money, race].into_iter().chain(with_counters) {
            let game = at_the_first_pick(
                &rules(&format!("dice = [[1]]\n{text}")),
                "[[players]]\n[[players]]",
            );
            let gambles = share(style, &game, |it| *it == Action::Pick { option: 1 });
            assert!((gambles - expected).abs() < 0.04, "{style}: {gambles} in {text}");
        }
    }
}

#[test]
fn people_are_drawn_afresh_for_each_game_and_alike_on_any_threads() {
    // Of the four styles, only the eager mortgage a deed to build before their throw.
    let poor = game("cash = 50; deeds = [5, 16, 18, 19]", "");
    assert_about(share("people", &poor, |it| matches!(it, Action::Mortgage { .. })), 0.25);

    let (classic, people) = (preset("classic", &[]), entrants("people,people,people"));
    let run = |threads| {
        Tournament::new(&classic, &people).games(60).max_rounds(100).threads(threads).run().unwrap()
    };
    assert_eq!(run(1).render(Format::Json), run(3).render(Format::Json));
}

#[test]
fn the_styles_play_any_rules_without_a_fault_and_beat_random_play() {
    let bots = entrants("casual,cautious,eager,random");
    let all = [
        preset("classic", &[]),
        preset("classic-speed", &[]),
        preset("ludo", &[]),
        example("star-carnival"),
    ];
    for rules in all {
        let standings =
            Tournament::new(&rules, &bots).games(240).max_rounds(300).audit(true).run().unwrap();
        let wins = Vec::from_iter(standings.players.iter().map(|it| it.wins));
        assert!(wins[..3].iter().all(|&own| own > wins[3]), "{}: {wins:?}", rules.name());
    }
}

#[test]
fn a_style_is_a_file_that_can_be_changed() {
    let text = include_str!("../../bots/eager.toml");
    let poor = game("cash = 50; deeds = [5, 16, 18, 19]", "");
    let answer = |text: &str| {
        let mut bot = BuiltInBot::new(&Entrant::from_toml("mine", text).unwrap(), 0).unwrap();
        bot.decide(poor.table(), poor.table().decision().unwrap()).unwrap()
    };
    assert_eq!(answer(text), Action::Mortgage { square: 5 });
    assert_ne!(answer(&text.replace("build = true", "build = false")), answer(text));
    assert_mentions(
        Entrant::from_toml("mine", "choices = 'bald'").unwrap_err(),
        &["mine:1", "\"bold\""],
    );
}
