//! The choices with which a lone token reaches a goal soonest.

use rustc_hash::FxHashMap;

use super::chain::Chain;
use crate::error::{Error, Result};
use crate::explore::WORK_PER_EDGE;
use crate::graph::Graph;
use crate::ids::{ChoiceId, SquareId};
use crate::landing::Per;
use crate::progress::Progress;
use crate::turn::{Next, Roll};

/// The goal loses this share of its worth with each turn. That is so little that the chance to get
/// there counts first, and then the mean of the turns.
const LOSS_PER_TURN: f64 = 1e-6;
/// Every step loses a little too, so that no option goes round in a circle for free.
const LOSS_PER_STEP: f64 = 1e-11;
const SETTLED: f64 = 1e-14;
const MAX_WORK: usize = 3_000_000_000;

/// The option to take at each choice on each square.
pub(crate) type BestOptions = FxHashMap<(SquareId, ChoiceId, Roll), u32>;

impl Chain<'_> {
    /// Of a chain with all options, keeps only the best edge of each choice.
    pub(super) fn keep_best_options(&mut self, goal: SquareId) -> Result<BestOptions> {
        let mut options = BestOptions::default();
        let is_choice = |state: u32| matches!(self.state(state).next, Next::Choice(..));
        if self.graph.nodes().any(is_choice) {
            let worths = self.worths(goal)?;
            let mut graph = Graph::with_capacity(self.graph.edge_count());
            for state in self.graph.nodes() {
                let row = self.graph.row(state);
                if let Next::Choice(choice, roll) = self.state(state).next {
                    let loss = |option: &usize| -worths[row[*option] as usize];
                    let best =
                        (0..row.len()).min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap_or(0);
                    let square = self.state(state).token.square;
                    options.entry((square, choice, roll)).or_insert(best as u32);
                    graph.push_row([row[best]]);
                } else {
                    graph.push_row(row.iter().copied());
                }
            }
            self.graph = graph;
        }
        self.outcomes.has_all_options = false;
        Ok(options)
    }

    /// What the goal is worth from each state, by value iteration from the far end of the board.
    fn worths(&self, goal: SquareId) -> Result<Vec<f64>> {
        let chances = self.chances::<f64>();
        let is_goal = self.states.iter().map(|it| it.has_halted && it.token.square == goal);
        let mut worths: Vec<f64> = is_goal.map(f64::from).collect();
        for sweep in 0..(MAX_WORK / self.graph.edge_count()) as u64 {
            let mut is_settled = true;
            for number in self.graph.nodes().rev().filter(|&it| !self.state(it).has_halted) {
                let state = self.state(number);
                let next = self.graph.row(number).iter().map(|&target| worths[target as usize]);
                let worth = match state.next {
                    Next::Choice(..) => next.fold(0.0, f64::max),
                    _ => next.zip(chances.of(state.next)).map(|(it, chance)| it * chance).sum(),
                };
                let loss = LOSS_PER_STEP + LOSS_PER_TURN * f64::from(state.count(Per::Turn));
                let worth = worth * (1.0 - loss);
                is_settled &= worth - worths[number as usize] <= SETTLED * worth;
                worths[number as usize] = worth;
            }
            if is_settled {
                return Ok(worths);
            }
            let work = WORK_PER_EDGE * self.graph.edge_count();
            self.monitor.report(work, Progress::new("passes over the choices", sweep, None))?;
        }
        Err(Error::too_large("the goal is too far for the best choices to be found"))
    }
}
