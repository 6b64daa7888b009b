//! How many decisions matter. A sample of them is taken, and each option is played to the end of its
//! turn, where the forecast judges it.

use super::forecast::Forecast;
use super::runner::Field;
use crate::error::Result;
use crate::game::{Action, Decider, Decision, DeedSet, Hidden, Question, Table, View};
use crate::ids::Seat;
use crate::progress::{Monitor, Progress};
use crate::random::Random;
use crate::rules::Rules;
use crate::statistics::error_of_mean;
use crate::strategy::{BuiltInSeats, SignReader};

/// A decision matters if the best option is so far ahead of the next, in the chance to win.
const MATTERS: f64 = 0.02;
const SAMPLE: usize = 1200;
const SCRIPTED_SAMPLE: usize = 300;
const MAX_OPTIONS: usize = 12;
/// Where luck follows a decision, its options are played more and more often until their order is plain.
const TRIES: [u64; 4] = [4, 12, 36, 108];

/// An even sample of all decisions that it is told of.
pub(super) struct Decisions {
    /// Each table with the options at its decision.
    sample: Vec<(Table, Vec<Action>)>,
    size: usize,
    count: u32,
    random: Random,
}

pub(super) fn is_done(action: &Action) -> bool {
    matches!(action, Action::Done | Action::Wait { .. })
}

/// The real options of a player whose bot has given this answer. All that they do between two turns
/// is one decision, against doing nothing, and a bid is one against staying out.
fn options(table: &Table, due: Decision, answer: &Action) -> Vec<Action> {
    let raises_cash = |it: &Action| {
        matches!(it, Action::Mortgage { .. } | Action::Sell { .. } | Action::SellAll { .. })
    };
    let mut options = match due.question {
        Question::Manage if is_done(answer) || !table.state().turn.is_first_action() => Vec::new(),
        Question::Manage => vec![answer.clone(), Action::Done],
        Question::Debt { .. } => table.legal_actions(),
        _ if raises_cash(answer) => Vec::new(),
        Question::Bid { .. } | Question::BidBuilding { .. } if *answer != Action::Decline => {
            vec![answer.clone(), Action::Decline]
        }
        Question::Bid { square } => {
            let at_its_price =
                Action::Bid { amount: table.rules.deed(table.rules.deed_on(square)).price };
            [Action::Decline, at_its_price]
                .into_iter()
                .filter(|it| table.check(it).is_ok())
                .collect()
        }
        _ => table.legal_actions().into_iter().filter(|it| !raises_cash(it)).collect(),
    };
    options.truncate(MAX_OPTIONS);
    options
}

impl Decisions {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        let size = if rules.scripts.is_some() { SCRIPTED_SAMPLE } else { SAMPLE };
        Self { sample: Vec::new(), size, count: 0, random: Random::stream(seed, 0) }
    }

    pub(super) fn note(&mut self, table: &Table, due: Decision, answer: &Action) {
        let options = options(table, due, answer);
        if options.len() < 2 {
            return;
        }
        self.count += 1;
        if self.sample.len() < self.size {
            self.sample.push((table.clone(), options));
        } else if let Some(place) = self.sample.get_mut(self.random.below(self.count) as usize) {
            *place = (table.clone(), options);
        }
    }

    /// How many of them all matter.
    pub(super) fn that_matter(
        mut self,
        field: &Field,
        forecast: &Forecast,
        reader: &mut SignReader,
        monitor: Monitor<'_>,
    ) -> Result<f64> {
        let mut matter = 0;
        for (done, (table, options)) in (0..).zip(&mut self.sample) {
            table.forget_intentions();
            let bots = field.seated(table, &mut self.random)?;
            let hidden = Hidden::seeded(table, &mut self.random);
            let mut trial =
                Trial { start: table, table: table.clone(), hidden, bots, forecast, reader };
            matter += u32::from(trial.matters(options, self.random.bits())?);
            monitor.report(100_000, Progress::new("decisions", done, None))?;
        }
        Ok(f64::from(matter) * f64::from(self.count) / self.sample.len().max(1) as f64)
    }
}

struct Trial<'a> {
    start: &'a Table,
    table: Table,
    hidden: Hidden,
    bots: BuiltInSeats,
    forecast: &'a Forecast,
    reader: &'a mut SignReader,
}

impl Trial<'_> {
    fn matters(&mut self, options: &[Action], seed: u64) -> Result<bool> {
        let (mut chances, mut lead) = (vec![Vec::new(); options.len()], 0.0);
        for tries in TRIES {
            for (option, chances) in options.iter().zip(&mut chances) {
                for number in chances.len() as u64..tries {
                    chances.push(self.chance_after(option, &mut Random::stream(seed, number))?);
                }
            }
            let mut ranked = Vec::from_iter(&chances);
            ranked.sort_by(|a, b| b.iter().sum::<f64>().total_cmp(&a.iter().sum()));
            let leads = || ranked[0].iter().zip(ranked[1]).map(|(best, next)| best - next);
            lead = leads().sum::<f64>() / tries as f64;
            if (lead - MATTERS).abs()
                >= 3.0 * error_of_mean(lead, leads().map(|it| it * it).sum(), tries as f64)
            {
                break;
            }
        }
        Ok(lead > MATTERS)
    }

    fn chance_after(&mut self, option: &Action, random: &mut Random) -> Result<f64> {
        let due = self.start.decision().expect("it was noted at a decision");
        let seat = Seat::new(due.seat);
        self.table.clone_from(self.start);
        if !is_done(option) {
            self.hidden.reseed(&self.table, random);
            let manager = (due.question == Question::Manage).then_some(seat);
            self.table.resume(
                Some(option.clone()),
                &mut self.hidden,
                &mut (),
                &mut ToTheNextTurn { bots: &mut self.bots, manager },
            )?;
        }
        if self.table.ending().is_some() {
            return Ok(f64::from(self.table.winner() == Some(seat)));
        }
        let chances = self.forecast.chances(&self.reader.read(&self.table));
        Ok(chances.into_iter().find(|it| it.0 == seat).map_or(0.0, |it| it.1))
    }
}

/// Lets the bots play until the game is between two turns, and any player who is managing is done.
struct ToTheNextTurn<'a> {
    bots: &'a mut BuiltInSeats,
    manager: Option<Seat>,
}

impl<S: DeedSet> Decider<S> for ToTheNextTurn<'_> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        if question == Question::Manage && self.manager != Some(seat) {
            return None;
        }
        self.bots.decide(view, seat, question).filter(|action| !is_done(action))
    }
}
