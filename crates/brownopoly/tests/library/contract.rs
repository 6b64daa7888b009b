//! What holds for every engine on every board: the presets, the examples and generated ones.

use std::ops::{ControlFlow, Range};

use brownopoly::{
    Answer, Bot, BuiltInBot, CashQuery, Diagnoser, Entrant, Export, Format, Game, GameLog, HeatMap,
    Loader, LogGenerator, OddsQuery, Preset, ReachQuery, Referee, Result, Rules, Simulation,
    Tournament, ValueQuery, Verdict,
};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::boards::{boards, seeded};
use crate::property_oracle::generated_rules;
use crate::{assert_mentions, replay_for_the_bank};

/// Keys that the referee of dice cannot follow, with what an answer that leaves them out calls them.
const WHOLE_GAME_KEYS: [(&str, &str); 9] = [
    ("speed_die", "the speed die"),
    ("price", "deeds and rent"),
    ("pay_each", "payments between players"),
    ("collect_each", "payments between players"),
    ("get_out_of_jail", "get-out-of-jail cards"),
    ("or_draw", "the option to draw a card instead of paying"),
    ("or_percent", "the option to pay a percentage"),
    ("jackpot", "the jackpot"),
    ("double_go", "the second salary for landing on square 0"),
];

/// An engine may refuse a board only for one of these reasons.
const REFUSALS: [&str; 8] = [
    "about a lone token",
    "by its throws alone",
    "never comes to rest",
    "no deeds",
    "limit",
    "sorted by size",
    "another game",
    "depends on rent",
];

fn all_rules() -> Vec<Rules> {
    let presets = Preset::all().iter().map(|preset| Rules::preset(preset.name).unwrap());
    let examples =
        ["garden", "colour-trail", "funfair", "harbour", "orchard", "quiz-trail", "seaside"]
            .map(crate::example);
    let mut runner = TestRunner::new(seeded(0));
    let orders = ["random", "cycle", "shuffle", "reshuffle"].repeat(15).into_iter();
    let small = orders.map(|order| boards(order).new_tree(&mut runner).unwrap().current().rules());
    let waiting_and_reversing = ["classic", "snakes-and-ladders"].map(|name| {
        let loader = Loader::preset(name).set("players=3").set("squares.20.leave_on=[6]");
        loader.set("squares.10.reverse_order=true").load().unwrap()
    });
    presets
        .chain(examples)
        .chain(waiting_and_reversing)
        .chain(small)
        .chain((0..40).map(generated_rules))
        .collect()
}

/// Whether a key has a value that does something, anywhere in the rules.
fn uses(rules: &Value, key: &str) -> bool {
    let idle = [json!(false), json!(0), json!("share"), json!("never")];
    match rules {
        Value::Object(table) => {
            table.iter().any(|(name, it)| (name == key && !idle.contains(it)) || uses(it, key))
        }
        Value::Array(items) => items.iter().any(|item| uses(item, key)),
        _ => false,
    }
}

/// Checks that the referee refuses the whole game's rules, and that solved cash names each that it
/// has left out. Gives the number that it has named.
fn check_whole_game_keys(rules: &Rules) -> usize {
    let written: Value = serde_json::from_str(&rules.to_json()).unwrap();
    let used = Vec::from_iter(WHOLE_GAME_KEYS.into_iter().filter(|(key, _)| uses(&written, key)));
    if used.is_empty() || rules.warnings().iter().any(|it| it.to_string().contains("nothing draws"))
    {
        return 0;
    }
    let refusal = Referee::new(rules).read("log", &b"0"[..]).err().expect("a refusal").to_string();
    assert_mentions(refusal, &["another game"]);
    // Before the first turn no game is needed, so this is always the solver's answer.
    let Some(cash) = answer("cash", CashQuery::after_turns(rules, 0).solve()) else { return 0 };
    let names = used.iter().filter(|(key, _)| *key != "price").map(|(_, name)| *name);
    let names = Vec::from_iter(names);
    assert_mentions(cash.assumptions.join("; "), &names);
    names.len()
}

/// An engine's answer, unless it refuses for a known reason.
fn answer<T>(command: &str, result: Result<T>) -> Option<T> {
    let check = |text: String| {
        assert!(REFUSALS.iter().any(|reason| text.contains(reason)), "{command}: {text}");
    };
    result.map_err(|error| check(error.to_string())).ok()
}

fn check_answers(rules: &Rules) {
    let odds = OddsQuery::new(rules).solve();
    let estimate = Simulation::new(rules).rolls(100_000).threads(1).run();
    if let (Ok(odds), Ok(estimate)) = (&odds, &estimate) {
        assert_mentions(HeatMap::of_odds(rules, odds).to_svg(), &["</svg>"]);
        let chain = Export::Prism.chain(rules).unwrap_or_else(|refusal| refusal.to_string());
        let refusal = if rules.tokens() > 1 { "a lone token" } else { "another game" };
        assert_mentions(chain, &[if odds.games.is_some() { refusal } else { "endmodule" }]);
        assert_mentions(estimate.render(Format::Json), &["assumptions"]);
    }
    let diagnosis = odds.as_ref().ok().map(|odds| {
        let line =
            |it: &brownopoly::SquareOdds| format!("{},{:.0}\n", it.index, it.probability * 1e5);
        let counts = format!("square,count\n{}", String::from_iter(odds.squares.iter().map(line)));
        let diagnosis = Diagnoser::new(rules).threads(1).read("counts", counts.as_bytes())?;
        let has_fixed_order = diagnosis.assumptions.iter().any(|it| it.contains("fixed order"));
        // Where walks end in different traps, no one run would give the average.
        let has_traps =
            estimate.iter().flat_map(|it| &it.squares).any(|it| it.high - it.low > 0.02);
        assert!(has_fixed_order || has_traps || diagnosis.verdict == Verdict::Consistent);
        Ok(())
    });
    diagnosis.and_then(|diagnosis| answer("diagnose", diagnosis));
    answer("odds", odds);
    answer("simulate", estimate);
    answer("reach", ReachQuery::new(rules).to(rules.size() - 1).solve());
    answer("cash", CashQuery::after_turns(rules, 1).solve());
    answer("value", ValueQuery::new(rules).solve());
    answer("replay", Referee::new(rules).read("log", &b"0"[..]));
}

fn check_generated_log(rules: &Rules) {
    let generator = LogGenerator::new(rules).games(3).rolls(40);
    if let Ok(log) = generator.pieces().and_then(Iterator::collect::<Result<String>>) {
        assert_eq!(replay_for_the_bank(rules, log.as_bytes()).unwrap().len(), 3);
    }
}

fn entrants(rules: &Rules) -> Vec<Entrant> {
    let names = ["random", "champion", "trader", "collector", "champion", "swapper", "builder"];
    let names = names.into_iter().cycle().skip(rules.size());
    names.take(rules.players()).map(|name| Entrant::load(name).unwrap()).collect()
}

fn check_whole_game(rules: &Rules) {
    let (entrants, mut log) = (entrants(rules), Vec::new());
    let tournament = Tournament::new(rules, &entrants).games(4).max_rounds(25).threads(1);
    let standings = match tournament.run_watched(Some(&mut log), |_| ControlFlow::Continue(())) {
        Ok(standings) => standings,
        Err(error) => return assert_mentions(error, &["never comes to rest"]),
    };
    assert!(!standings.assumptions.join(" ").contains("leaves out"));
    // Without a log, the engine takes its fast path.
    assert_eq!(tournament.run().unwrap(), standings);
    let games = GameLog::read("log", &log[..]).unwrap().collect::<Result<Vec<_>>>().unwrap();
    let winners = games.iter().filter(|game| game.winner.is_some()).count() as u64;
    assert_eq!((games.len(), winners), (4, standings.finished - standings.ties));

    let mut game = Game::new(rules, rules.players(), 5).unwrap();
    let mut bot = BuiltInBot::new(&entrants[1], 5).unwrap();
    for step in 0..120 {
        let Some(decision) = game.table().decision() else { break };
        let mut copy =
            if step % 6 == 0 { Game::restore(&game.save()).unwrap() } else { game.clone() };
        let action = bot.decide(game.table(), decision).unwrap();
        if let Err(error) = game.act(&action) {
            return assert_mentions(error, &["never comes to rest"]);
        }
        copy.act(&action).unwrap();
        assert!(game.events().eq(copy.events()));
        assert_eq!(game.table().decision(), copy.table().decision());
        if step % 6 == 0 {
            assert_eq!(game.save(), copy.save());
        }
    }
}

#[test]
#[ignore = "slow"]
fn slow_the_answers_keep_their_contract_on_more_boards() {
    let boards = all_rules().into_iter().enumerate().filter(|(at, _)| *at < 17 || at % 7 == 0);
    boards.for_each(|(_, rules)| check_answers(&rules));
}

#[test]
fn every_engine_keeps_its_contract_on_every_board() {
    let mut named = 0;
    for (at, rules) in all_rules().into_iter().enumerate() {
        println!("{}", rules.to_toml());
        // Most of these answers take played games, which are too slow for every board.
        if at % 23 == 0 {
            check_answers(&rules);
        }
        named += check_whole_game_keys(&rules);
        check_generated_log(&rules);
        if rules.players() > 1 {
            check_whole_game(&rules);
        }
    }
    assert!(named > 30, "{named}");
}

fn audit(seeds: Range<u64>, games: u64) {
    for seed in seeds {
        let rules = generated_rules(seed);
        let entrants = entrants(&rules);
        let tournament = Tournament::new(&rules, &entrants).games(games).max_rounds(60).seed(seed);
        if let Err(error) = tournament.audit(true).run() {
            assert_mentions(format!("{error}\n{}", rules.to_toml()), &["never comes to rest"]);
        }
    }
}

#[test]
fn audited_games_on_generated_boards_break_no_rule() {
    audit(0..150, 4);
}

#[test]
#[ignore = "takes some minutes"]
fn many_more_audited_games_break_no_rule() {
    audit(1000..7500, 100);
}
