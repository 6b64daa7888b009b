//! The chain from roll to roll in other tools' formats, so that they can check the answers.

use std::fmt::{self, Write};
use std::iter::once;

use dashu_ratio::RBig;
use serde::{Deserialize, Serialize};

use super::chain::{Chain, Scope, State};
use super::step_outcomes::check;
use super::steps::Steps;
use crate::engines::Engine;
use crate::error::{Error, Result};
use crate::landing::Per;
use crate::limits;
use crate::progress::Monitor;
use crate::rules::Rules;
use crate::text::{as_csv, counted, grouped, printable};
use crate::turn::Token;

/// A format for the chain of states from roll to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Export {
    /// A PRISM model with exact fractions, which Storm reads too.
    Prism,
    /// A Matrix Market file, with each state described in a comment.
    MatrixMarket,
    /// The whole matrix for a spreadsheet, with each row and column named after its state.
    Csv,
}

impl Export {
    pub(crate) fn written(self, rules: &Rules, monitor: Monitor<'_>) -> Result<String> {
        let assumptions = Engine::Odds.assumptions(rules)?;
        let chain =
            Chain::new(rules, Scope::default().up_to(limits::EXPORTED_TRANSITIONS), monitor)?;
        let title = format!(
            "{}: one step is one roll. Assumes: {}.",
            printable(rules.name()),
            assumptions.join("; ")
        );
        let mut out = String::new();
        let written = match self {
            Self::Prism => prism(&mut out, &title, &chain, &Steps::of(&chain, Per::Roll)?),
            Self::MatrixMarket => {
                let steps = Steps::of(&chain, Per::Roll)?;
                check(steps.matrix.graph.edge_count(), limits::EXPORTED_TRANSITIONS)?;
                matrix_market(&mut out, &title, &chain, &steps)
            }
            Self::Csv => return csv(&chain, &Steps::of(&chain, Per::Roll)?),
        };
        written.expect("writing to a string cannot fail");
        Ok(out)
    }
}

fn prism(out: &mut String, title: &str, chain: &Chain<'_>, steps: &Steps<RBig>) -> fmt::Result {
    let start = steps.states[steps.start() as usize].token;
    writeln!(out, "// {title}\ndtmc\n\nmodule token")?;
    writeln!(out, "  s : [0..{}] init {};", steps.states.len() - 1, steps.start())?;
    writeln!(out, "  square : [0..{}] init {};", chain.rules.track.last(), start.square)?;
    for (number, state) in (0..).zip(&steps.states) {
        let branches = steps.matrix.row(number).map(|(to, chance)| {
            // A decimal point lets a number be longer than a machine word.
            let point = if *chance.denominator() > (i32::MAX as u32).into() { ".0" } else { "" };
            let ways = chance.numerator();
            let all = chance.denominator();
            let square = steps.states[to as usize].token.square;
            format!("{ways}{point}/{all}{point}:(s'={to})&(square'={square})")
        });
        let branches = branches.collect::<Vec<_>>().join(" + ");
        writeln!(out, "  // {}\n  [] s={number} -> {branches};", described(chain, state))?;
    }
    writeln!(out, "endmodule\n")?;
    let any_of = |test: fn(&State) -> bool| {
        let states = (0..).zip(&steps.states).filter(|(_, state)| test(state));
        states.fold("false".to_owned(), |all, (number, _): (u32, _)| all + &format!("|s={number}"))
    };
    writeln!(out, "label \"in_jail\" = {};", any_of(|state| state.token.is_jailed()))?;
    writeln!(out, "label \"rolls_again\" = {};", any_of(|state| state.token.rolls_again))?;
    (0..chain.rules.size()).try_for_each(|at| writeln!(out, "label \"square_{at}\" = square={at};"))
}

fn matrix_market(
    out: &mut String,
    title: &str,
    chain: &Chain<'_>,
    steps: &Steps<f64>,
) -> fmt::Result {
    writeln!(out, "%%MatrixMarket matrix coordinate real general\n% {title}")?;
    writeln!(out, "% Each row holds the chances of moving from its state.")?;
    writeln!(out, "% start {}", steps.start() + 1)?;
    for (number, state) in (1usize..).zip(&steps.states) {
        writeln!(out, "% state {number} {}", described(chain, state))?;
    }
    writeln!(out, "{0} {0} {1}", steps.states.len(), steps.matrix.graph.edge_count())?;
    for from in steps.matrix.graph.nodes() {
        for (to, chance) in steps.matrix.row(from) {
            writeln!(out, "{} {} {chance:e}", from + 1, to + 1)?;
        }
    }
    Ok(())
}

fn csv(chain: &Chain<'_>, steps: &Steps<f64>) -> Result<String> {
    let size = steps.states.len();
    if size > limits::CSV_STATES {
        let [size, most] = [size, limits::CSV_STATES].map(|count| grouped(count as u64));
        return Err(Error::input(format!(
            "the chain has {size} states, and the limit for CSV is {most}. The other formats take more"
        )));
    }
    let labels: Vec<String> = steps.states.iter().map(|state| in_words(chain, state)).collect();
    let row = |(from, label): (u32, &String)| {
        let mut chances = vec!["0".to_owned(); size];
        steps.matrix.row(from).for_each(|(to, chance)| chances[to as usize] = chance.to_string());
        once(label.clone()).chain(chances).collect()
    };
    let header = once("from \\ to".to_owned()).chain(labels.clone()).collect();
    Ok(as_csv(once(header).chain((0..).zip(&labels).map(row))))
}

/// It starts with the square's index, so that no spreadsheet takes a name for a formula.
fn in_words(chain: &Chain<'_>, state: &State) -> String {
    let Token { square, doubles_in_a_row, jail_attempt, rolls_again, is_held: _, turns_to_miss } =
        state.token;
    let name = format!("{square} {}", printable(&chain.rules.squares[square].name));
    let parts = [
        Some(name.trim_end().to_owned()),
        (jail_attempt > 0).then(|| format!("in jail before try {jail_attempt}")),
        (doubles_in_a_row > 0)
            .then(|| format!("after {}", counted(doubles_in_a_row.into(), "double"))),
        rolls_again.then(|| "rolls again".to_owned()),
        (turns_to_miss > 0).then(|| format!("misses {}", counted(turns_to_miss.into(), "turn"))),
    ];
    let cards = chain.deck_places(state).map(|place| format!("card {} next", place + 1));
    parts.into_iter().flatten().chain(cards).collect::<Vec<_>>().join(", ")
}

fn described(chain: &Chain<'_>, state: &State) -> String {
    let Token { square, doubles_in_a_row, jail_attempt, rolls_again, is_held: _, turns_to_miss } =
        state.token;
    let places: Vec<String> = chain.deck_places(state).map(|place| place.to_string()).collect();
    let missed = (turns_to_miss > 0).then(|| format!(" turns_to_miss={turns_to_miss}"));
    format!(
        "square={square} doubles={doubles_in_a_row} jail_attempt={jail_attempt} \
         rolls_again={rolls_again}{} deck_places=[{}] name={}",
        missed.unwrap_or_default(),
        places.join(","),
        printable(&chain.rules.squares[square].name)
    )
}
