//! Mistakes about dice, doubles and jail.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::{Catalogue, Subject};
use crate::diagnose::doubles_mistake::DoublesMistake;
use crate::diagnose::model::ModelDraft;
use crate::diagnose::short_games::ShortGames;
use crate::rules::{Leave, Rules};

pub(super) fn dice(rules: &Rules, catalogue: &mut Catalogue) {
    let should = format!("the dice are {}", rules.dice);
    let count = rules.dice.faces.len();
    if let Some(sides) = rules.dice.standard_sides() {
        let mut entry = catalogue.entry("dice-sides", Subject::Dice, &should);
        let near = [
            (1, sides + 1, 4.0),
            (1, sides - 1, 4.0),
            (0, sides - 1, 3.0),
            (0, sides, 2.0),
            (2, sides + 1, 0.5),
            (2, sides, 0.5),
        ];
        let others = [4, 6, 8, 10, 12]
            .into_iter()
            .filter(|other| sides.abs_diff(*other) > 1)
            .map(|other| (1, other, 0.5));
        for (low, high, weight) in
            near.into_iter().chain(others).filter(|&(low, high, _)| low <= high && high > 0)
        {
            let faces = spelled((high - low + 1) as u32);
            let does = format!(
                "throws dice with {faces} sides, {low} to {high}: check whether its random range includes each end"
            );
            entry.add(weight, does, move |model| {
                model.set_faces(vec![(low..=high).collect(); count])
            });
        }
    }
    let Ok(throws) = rules.dice.throws() else { return };
    let low = throws[0].0.total;
    let high = throws[throws.len() - 1].0.total;
    if count < 2 || high <= low || high - low > 200 {
        return;
    }
    let doubles: RBig = throws
        .iter()
        .filter(|(throw, _)| throw.double)
        .fold(RBig::ZERO, |sum, (_, chance)| sum + chance);
    let mut entry = catalogue.entry(
        "dice-uniform",
        Subject::Dice,
        should + ", thrown one by one, which makes middle totals likelier",
    );
    for (low, high, weight) in
        [(low, high, 4.0), (low, high - 1, 1.0), (low - i32::from(low != 0), high, 1.0)]
    {
        let does = format!("draws one number from {low} to {high} in place of throwing the dice");
        entry.add(weight, format!("{does}, and so has no doubles"), move |model| {
            model.set_faces(vec![(low..=high).collect()])
        });
        let kinds = [(false, RBig::ONE - &doubles), (true, doubles.clone())];
        let each = |total| {
            kinds.iter().map(move |(double, chance)| {
                (rules.dice.throw_of_total(total, *double), chance / RBig::from(high - low + 1))
            })
        };
        let throws = Arc::new(
            (low..=high).flat_map(each).filter(|(_, chance)| !chance.is_zero()).collect::<Vec<_>>(),
        );
        entry.add(weight / 3.0, format!("{does}, and decides doubles apart"), move |model| {
            model.throws = throws.clone()
        });
    }
}

/// The fitted number is 1 over the length, in which the shares change nearly along a line.
pub(super) fn short_games(_: &Rules, catalogue: &mut Catalogue) {
    let should = "the odds are those of one endless game. That is another question and no bug, and with the length of its games given, the program can be checked further";
    let mut entry = catalogue.entry("short-games", Subject::GameLength, should);
    for (counts_start, weight, also) in
        [(false, 3.0, ""), (true, 1.0, ", and counts the square that each starts on")]
    {
        let does = format!(
            "plays many short games from the start, of about {{}} rolls for each token{also}"
        );
        let change = move |model: &mut ModelDraft, rate: f64| {
            model.counting.short_games = Some(ShortGames { rolls: 1.0 / rate, counts_start })
        };
        entry.push(weight, does, 1.0 / 40.0, Box::new(change));
    }
}

fn spelled(number: u32) -> String {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number as usize - 1).map_or(number.to_string(), |word| (*word).to_owned())
}

pub(super) fn doubles(rules: &Rules, catalogue: &mut Catalogue) {
    let Some(limit) = rules.doubles.jail_after else { return };
    let should = format!("{limit} doubles in a row jail the token");
    let mut entry = catalogue.entry("doubles-ignored", Subject::Doubles, &should);
    entry.add(1.0, "seldom or never jails the token for doubles", |model| {
        model.rules.doubles.jail_after = None
    });
    let mut entry = catalogue.entry(
        "doubles-not-reset",
        Subject::Doubles,
        should + ", and that or any other throw ends the run",
    );
    for mistake in DoublesMistake::ALL {
        entry.add(1.0, mistake.described(), move |model| {
            model.turn_mistakes.doubles = Some(mistake)
        });
    }
}

pub(super) fn jail(rules: &Rules, catalogue: &mut Catalogue) {
    if rules.jail.square.is_none() {
        return;
    }
    let staying = |attempts| {
        format!("keeps a jailed token there until it throws a double or has tried {attempts} times")
    };
    let should = match rules.jail.leave {
        Leave::Pay => "a prisoner pays and leaves on the next roll".to_owned(),
        Leave::Roll => format!("the game {}", staying(rules.jail.attempts)),
    };
    let mut entry = catalogue.entry("jail-stay", Subject::Jail, should);
    for (attempts, weight) in [(3, 5.0), (2, 1.0), (4, 1.0), (60, 1.0)] {
        if (rules.jail.leave, rules.jail.attempts) != (Leave::Roll, attempts) {
            let does = if attempts == 60 {
                "keeps a jailed token there until it throws a double".to_owned()
            } else {
                staying(attempts)
            };
            entry.add(weight, does, move |model| {
                model.rules.jail.leave = Leave::Roll;
                model.rules.jail.attempts = attempts;
                model.rules.jail.ends_turn = true;
            });
        }
    }
    if rules.jail.leave == Leave::Roll {
        entry.add(5.0, "lets a jailed token leave on its next roll", |model| {
            model.rules.jail.leave = Leave::Pay
        });
        return;
    }
    let ends = rules.jail.ends_turn;
    let [does, should] = [!ends, ends].map(|ends| if ends { "ends" } else { "does not end" });
    let mut entry = catalogue.entry("jail-ends-turn", Subject::Jail, format!("that {should} it"));
    let does = format!("{does} the run of doubles when a square or a card jails the token");
    entry.add(1.0, does, move |model| model.rules.jail.ends_turn = !ends);
}
