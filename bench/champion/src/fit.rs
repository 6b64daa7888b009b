//! Fits the weights of `champion` by CMA-ES. It starts from those in a file, and writes each
//! generation's mean back to it.

use std::error::Error;
use std::ops::ControlFlow;
use std::sync::RwLock;

use brownopoly::{Entrant, Loader, Result, Rules, SeatingOrder, Tournament};
use cmaes::{CMAESOptions, DVector, Mode};

use crate::{boards, scripts};

const POPULATION: usize = 20;
const FIRST_SEED: u64 = 1 << 32;
/// Few games that last longer are won by anyone.
const MAX_ROUNDS: u32 = 200;
/// The games of each exploiter, and how many wins elsewhere it costs when one of them is lost.
const EXPLOITED_GAMES: u64 = 72;
const COST_OF_A_LOSS: f64 = 3.0;
/// The wins that it is worth for four candidates to do less in their games, by a factor of e. That
/// keeps the bot quick, and its games with itself short.
const COST_OF_WORK: f64 = 400.0;
const RETUNED: &str = include_str!("../../../crates/brownopoly/bots/retuned.toml");

#[derive(Clone, Copy)]
enum Board {
    Classic,
    /// The richest wins after five rounds.
    Brief,
    Generated,
}

/// The board, the opponents, and the games. `self` is the generation's mean.
const FIELD: [(Board, &[&str], u64); 16] = [
    (Board::Classic, &["trader", "trader", "trader"], 1440),
    (Board::Classic, &["trader"], 96),
    (Board::Classic, &["retuned", "retuned", "retuned"], 96),
    (Board::Classic, &["people", "people", "people"], 96),
    (Board::Classic, &["collector", "swapper", "builder"], 48),
    (Board::Classic, &["first", "first", "first"], 960),
    (Board::Classic, &["self", "self", "self"], 48),
    (Board::Classic, &["self"], 48),
    (Board::Classic, &["first"], 192),
    (Board::Brief, &["builder", "builder", "builder"], 144),
    (Board::Generated, &["trader", "trader", "trader"], 144),
    (Board::Generated, &["trader", "trader", "trader"], 144),
    (Board::Generated, &["retuned", "retuned", "retuned"], 96),
    (Board::Generated, &["casual", "cautious", "eager"], 96),
    (Board::Generated, &["self", "retuned"], 48),
    (Board::Generated, &["self", "self", "self"], 48),
];

/// Games that every candidate of one generation plays, on the same dice.
pub struct Match {
    rules: Rules,
    /// Candidates take the seats that these leave.
    opponents: Vec<Entrant>,
    /// The place of an exploiter who joins them, and knows the very candidate.
    exploiter: Option<usize>,
    candidates: usize,
    games: u64,
    seed: u64,
}

impl Match {
    fn tournament<'a>(&'a self, entrants: &'a [Entrant]) -> Tournament<'a> {
        let tournament = Tournament::new(&self.rules, entrants).seating(SeatingOrder::All);
        tournament.games(self.games).seed(self.seed).max_rounds(MAX_ROUNDS).threads(1)
    }

    /// The games that any of the candidates wins.
    fn wins(&self, candidate: &Entrant) -> Result<u64> {
        let mut entrants =
            [vec![candidate.clone(); self.candidates], self.opponents.clone()].concat();
        entrants.extend(self.exploiter.map(|at| scripts::exploiters(candidate).swap_remove(at)));
        let standings = self.tournament(&entrants).run()?;
        Ok(standings.players[..self.candidates].iter().map(|it| it.wins).sum())
    }

    fn score(&self, candidate: &Entrant) -> Result<f64> {
        if self.opponents.is_empty() && self.exploiter.is_none() {
            // The size of a log says how much the players have done.
            let (entrants, mut log) = (vec![candidate.clone(); self.candidates], Vec::new());
            self.tournament(&entrants)
                .run_watched(Some(&mut log), |_| ControlFlow::Continue(()))?;
            return Ok(-COST_OF_WORK * (log.len() as f64).ln());
        }
        let weight = if self.candidates > 1 { COST_OF_A_LOSS } else { 1.0 };
        Ok(weight * self.wins(candidate)? as f64)
    }
}

fn seeds(generation: u64) -> std::ops::RangeFrom<u64> {
    FIRST_SEED + generation * 100..
}

pub fn mixed_field(generation: u64, mean: &Entrant) -> Result<Vec<Match>> {
    let entrant = |name: &&str| match *name {
        "self" => Ok(mean.clone()),
        "first" => Ok(mean.clone().as_in_format_1()),
        "retuned" => Entrant::from_toml(name, RETUNED),
        _ => Entrant::load(name),
    };
    let (mut matches, mut seeds) = (Vec::new(), seeds(generation));
    for ((board, names, games), seed) in FIELD.into_iter().zip(&mut seeds) {
        let rules = match board {
            Board::Classic => Rules::preset("classic"),
            Board::Brief => Loader::preset("classic").set("ending.rounds=5").load(),
            Board::Generated => boards::generated(seed),
        }?;
        let opponents = names.iter().map(entrant).collect::<Result<_>>()?;
        matches.push(Match { rules, opponents, exploiter: None, candidates: 1, games, seed });
    }
    for (exploiter, seed) in (0..scripts::exploiters(mean).len()).zip(&mut seeds) {
        let rules = Rules::preset("classic")?;
        matches.push(Match {
            rules,
            opponents: Vec::new(),
            exploiter: Some(exploiter),
            candidates: 3,
            games: EXPLOITED_GAMES,
            seed,
        });
    }
    matches.push(Match {
        rules: Rules::preset("classic")?,
        opponents: Vec::new(),
        exploiter: None,
        candidates: 4,
        games: 192,
        seed: seeds.start,
    });
    Ok(matches)
}

pub fn three_of(champion: &Entrant, generation: u64) -> Result<Vec<Match>> {
    let (rules, opponents) = (Rules::preset("classic")?, vec![champion.clone(); 3]);
    Ok(vec![Match {
        rules,
        opponents,
        exploiter: None,
        candidates: 1,
        games: 720,
        seed: seeds(generation).start,
    }])
}

/// It moves the weights with these names, or all if there are none. `field` gives a generation's matches, from its number and its mean.
pub fn run(
    generations: u64,
    spread: f64,
    (file, names): (&str, &[String]),
    field: impl Fn(u64, &Entrant) -> Result<Vec<Match>>,
) -> std::result::Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(file)?;
    let start: toml::Table = text.parse()?;
    let is_fitted = |key: &String| names.is_empty() || names.contains(key);
    let weights = || {
        start
            .iter()
            .filter_map(|(key, value)| Some((key, value.as_integer().filter(|_| is_fitted(key))?)))
    };
    // The search is over logarithms, since every weight is positive and they differ widely in size.
    let to_text = |point: &DVector<f64>| {
        let line = |line: &str| match weights()
            .zip(point)
            .find(|((key, _), _)| line.starts_with(&format!("{key} =")))
        {
            Some(((key, _), value)) => format!("{key} = {:.0}\n", value.exp().min(1e6)),
            None => format!("{line}\n"),
        };
        String::from_iter(text.lines().map(line))
    };
    let champion = |point: &DVector<f64>| Entrant::champion_with("champion", &to_text(point));

    let matches = RwLock::new(Vec::<Match>::new());
    let score = |point: &DVector<f64>| {
        let candidate = champion(point).expect("the weights keep their names");
        matches
            .read()
            .expect("no thread panics")
            .iter()
            .map(|it| it.score(&candidate).expect("the games are legal"))
            .sum::<f64>()
    };
    let mut search =
        CMAESOptions::new(Vec::from_iter(weights().map(|(_, it)| (it.max(1) as f64).ln())), spread)
            .mode(Mode::Maximize)
            .population_size(POPULATION)
            .seed(FIRST_SEED)
            .build(score)
            .map_err(|cause| format!("{cause:?}"))?;
    for generation in 0..generations {
        let mean = champion(search.mean())?;
        let next = field(generation, &mean)?;
        if generation % 10 == 0 {
            let rates = next.iter().map(|it| Ok(100 * it.wins(&mean)? / it.games));
            let rates = rates.collect::<Result<Vec<_>>>()?;
            println!("generation {generation}, spread {:.3}: wins {rates:?}%", search.sigma());
        }
        *matches.write().expect("no thread panics") = next;
        // The games change with each generation, so its reasons to stop do not apply.
        let _ = search.next_parallel();
        std::fs::write(file, to_text(search.mean()))?;
    }
    Ok(())
}
