//! `cargo bench`: each engine's speed as a ratio to a hard-coded loop in C in the same run.
//!
//! Every case checks its answer. `cargo bench -- WORD` runs the cases whose name holds WORD.

mod baseline;

use std::time::Instant;

use brownopoly::{Entrant, Loader, OddsQuery, Referee, Rules, Simulation, SolveQuery, Tournament};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const JAIL: f64 = 0.062422364669;
/// With cards drawn at random. Real decks change it by less than the check allows.
const CLASSIC_JAIL: f64 = 0.062195;
/// The first player's chance with three tokens each.
const UR_WITH_THREE: f64 = 0.516201102238;
const PIG: f64 = 0.530592725274;
/// Cases take turns, and each keeps its best round, so that a busy moment does not skew a ratio.
const ROUNDS: usize = 5;

struct Case<'a> {
    name: &'static str,
    unit: &'static str,
    /// Does the work and says how many units it was.
    run: Box<dyn Fn() -> u64 + 'a>,
    /// The whole games that it plays, if any.
    games: u64,
}

fn case<'a>(name: &'static str, unit: &'static str, run: impl Fn() -> u64 + 'a) -> Case<'a> {
    Case { name, unit, run: Box::new(run), games: 0 }
}

fn simulation<'a>(
    name: &'static str,
    simulation: Simulation<'a>,
    rolls: u64,
    jail: f64,
) -> Case<'a> {
    case(name, "rolls", move || {
        let estimate = simulation.clone().rolls(rolls).run().unwrap();
        assert!((estimate.squares[10].probability - jail).abs() < 2e-4);
        rolls
    })
}

/// Four bots of one kind on the classic board, on one core.
fn tournament(name: &'static str, bot: &str, games: u64) -> Case<'static> {
    let (rules, entrants) =
        (Rules::preset("classic").unwrap(), vec![Entrant::load(bot).unwrap(); 4]);
    let play = move || {
        let standings = Tournament::new(&rules, &entrants).games(games).threads(1).run().unwrap();
        assert!(standings.finished > games / 10);
        standings.turns
    };
    Case { games, ..case(name, "turns", play) }
}

/// Ten million rolls in the contest's format.
fn dice_log() -> Vec<u8> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut log = b"1000\n".to_vec();
    for _ in 0..1000 {
        log.extend(b"10000\n");
        log.extend((0..20_000).flat_map(|_| [b'1' + (random.next_u64() % 6) as u8, b'\n']));
    }
    log
}

fn main() {
    let [euler, contest] = ["euler84", "brownopoly"].map(|name| Rules::preset(name).unwrap());
    let classic = Rules::preset("classic").unwrap();
    let reshuffled = Loader::preset("classic").set("decks.chance.order=reshuffle");
    let reshuffled = reshuffled.set("decks.chest.order=reshuffle").load().unwrap();
    let one_core = |rules| Simulation::new(rules).threads(1);
    let (mensch, random) = (Rules::preset("mensch").unwrap(), Entrant::load("random").unwrap());
    let (ur, random) = (Loader::preset("ur").set("tokens=3").load().unwrap(), vec![random; 4]);
    let carnival =
        Rules::from_toml(include_str!("../../../../examples/star-carnival.toml")).unwrap();
    let (pig, log) = (Rules::preset("pig").unwrap(), dice_log());
    let plain_loop = baseline::compile_plain_loop();
    let mut cases = vec![
        case("plain loop", "rolls", || {
            assert!((baseline::plain_loop(&plain_loop, 100_000_000) - JAIL).abs() < 2e-4);
            100_000_000
        }),
        case("ceiling", "tallies", || {
            baseline::ceiling(1 << 30);
            1 << 30
        }),
        simulation("simulate", one_core(&euler), 1 << 30, JAIL),
        simulation("simulate, 2 threads", one_core(&euler).threads(2), 1 << 31, JAIL),
        simulation(
            "simulate, no vectors",
            one_core(&euler).vector_instructions(false),
            1 << 29,
            JAIL,
        ),
        simulation("simulate, classic", one_core(&classic), 1 << 28, CLASSIC_JAIL),
        simulation("simulate, reshuffled", one_core(&reshuffled), 1 << 28, CLASSIC_JAIL),
        tournament("play, trader", "trader", 20_000),
        tournament("play, builder", "builder", 4000),
        case("play, Mensch", "rolls", || {
            let games = Tournament::new(&mensch, &random).games(10_000).threads(1).run().unwrap();
            assert_eq!(games.finished, 10_000);
            games.rolls
        }),
        case("solve, Ur", "positions", || {
            let solved = SolveQuery::new(&ur).threads(1).solve().unwrap();
            assert!((solved.seat_wins[0] - UR_WITH_THREE).abs() < 1e-6);
            solved.states
        }),
        case("play, with counters", "rolls", || {
            let games = Tournament::new(&carnival, &random).games(10_000).threads(1).run().unwrap();
            assert_eq!(games.finished, 10_000);
            games.rolls
        }),
        case("solve, Pig", "positions", || {
            let solved = SolveQuery::new(&pig).threads(1).solve().unwrap();
            assert!((solved.seat_wins[0] - PIG).abs() < 1e-6);
            solved.states
        }),
        case("replay", "bytes", || {
            let games = Referee::new(&contest).read("log", &log[..]).unwrap();
            assert_eq!(games.map(|game| game.unwrap().rolls).sum::<u64>(), 10_000_000);
            log.len() as u64
        }),
        case("odds", "solves", || {
            (0..200)
                .for_each(|_| assert_eq!(OddsQuery::new(&euler).solve().unwrap().modal, "102400"));
            200
        }),
    ];
    if let Some(word) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        cases.retain(|case| case.name == "plain loop" || case.name.contains(&word));
    }
    // The units of each case, and its least time.
    let mut best = vec![(0, f64::INFINITY); cases.len()];
    for _ in 0..ROUNDS {
        for (case, (units, seconds)) in cases.iter().zip(&mut best) {
            let start = Instant::now();
            *units = (case.run)();
            *seconds = seconds.min(start.elapsed().as_secs_f64());
        }
    }
    let plain = best[0].0 as f64 / best[0].1;
    for (case, &(units, seconds)) in cases.iter().zip(&best) {
        let rate = units as f64 / seconds;
        print!("{:24}{rate:12.0} {:10}", case.name, format!("{}/s", case.unit));
        if !["bytes", "solves"].contains(&case.unit) {
            print!("{:9.4} × the plain loop", rate / plain);
        }
        if case.games > 0 {
            print!(", {:.0} games/s", case.games as f64 / seconds);
        }
        println!();
    }
}
