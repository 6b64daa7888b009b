use std::path::PathBuf;

use brownopoly::Rules;
use clap::{ArgGroup, Args};
use indicatif::HumanCount;

use super::play::GamesArgs;
use crate::console::{Failure, Outcome, Status};
use crate::input;
use crate::options::{FormatArg, Overrides, ReportArg, load};
use crate::watcher::Watcher;

/// All rules of a sweep are held at once.
const SWEPT_SQUARES: usize = 2_000_000;

/// Play the same games under two or more sets of rules, and say what really differs
#[derive(Args)]
#[command(group = ArgGroup::new("change").required(true).args(["with", "against", "sweep"]))]
#[command(after_help = "Examples:
  brownopoly compare classic --with house_rules.jackpot=true
  brownopoly compare classic --sweep money.salary=100,200,400")]
pub(crate) struct Compare {
    #[command(flatten)]
    games: GamesArgs,
    /// Compare with the same rules after these changes
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    with: Vec<String>,
    /// Compare with other rules, to which the overrides do not apply
    #[arg(long, value_name = "RULES")]
    against: Option<PathBuf>,
    /// Compare each later value of one key with the first
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Option<String>,
    #[command(flatten)]
    report: ReportArg,
    #[command(flatten)]
    format: FormatArg,
}

impl Compare {
    pub(crate) fn run(self) -> Outcome {
        let all = self.all_rules()?;
        let ((label, base), variants) = all.split_first().expect("there is a base");
        let variants: Vec<(&str, &Rules)> =
            variants.iter().map(|(label, rules)| (label.as_str(), rules)).collect();
        let is_seated = self.against.is_some() && self.games.names_players();
        if !is_seated && variants.iter().any(|(_, rules)| rules.players() != base.players()) {
            return Err(Failure::Usage("paired games need the same number of players. Run `play` for each number, or seat the same bots under other rules with --against and --players".to_owned()));
        }
        let field = self.games.field(base)?;
        let report = self.report.open(base)?;
        let mut watcher = Watcher::new("games");
        let comparison =
            self.games
                .tournament(base, &field)
                .compare_watched(label, &variants, |progress| watcher.watch(progress))?;
        watcher.finish(comparison.games);
        let printed = self.format.print_seeded(&comparison, comparison.seed);
        report(Some(comparison.seed), |report| report.comparison(&comparison))?;
        printed?;
        Ok(Status::of_run(comparison.base.interrupted))
    }

    /// The base and then the variants, each with its label.
    fn all_rules(&self) -> Outcome<Vec<(String, Rules)>> {
        let main = &self.games.rules;
        let loader = main.overrides.loader(&main.rules)?;
        let changed = |changes: &[String]| -> Outcome<_> {
            let rules =
                load(&changes.iter().fold(loader.clone(), |loader, change| loader.set(change)))?;
            Ok((if changes.is_empty() { main.typed() } else { changes.join(" ") }, rules))
        };
        if let Some(other) = &self.against {
            input::at_most_one_standard_input(&[other, &main.rules])?;
            return Ok(vec![
                changed(&[])?,
                (other.display().to_string(), Overrides::default().load(other)?),
            ]);
        }
        let Some(sweep) = &self.sweep else { return Ok(vec![changed(&[])?, changed(&self.with)?]) };
        match sweep.split_once('=').map(|(key, values)| (key, split_values(values))) {
            Some((key, values)) if values.len() > 1 => {
                let (mut all, mut squares) = (Vec::new(), 0);
                for value in values {
                    let (label, rules) = changed(&[format!("{key}={value}")])?;
                    squares += rules.size();
                    if squares > SWEPT_SQUARES {
                        let most = HumanCount(SWEPT_SQUARES as u64);
                        return Err(Failure::Usage(format!(
                            "the limit for all boards of a sweep is {most} squares"
                        )));
                    }
                    all.push((label, rules));
                }
                Ok(all)
            }
            _ => Err(Failure::Usage(
                "a sweep needs a key and two or more values, as in money.salary=100,200".to_owned(),
            )),
        }
    }
}

/// Splits at the commas that are outside brackets.
fn split_values(values: &str) -> Vec<&str> {
    let mut depth = 0;
    let split = values.split(|c| {
        depth += i32::from(matches!(c, '[' | '{')) - i32::from(matches!(c, ']' | '}'));
        c == ',' && depth == 0
    });
    split.collect()
}
