//! Exact answers under rules with scripts. Their states carry the counters that matter to the answer.

use std::collections::{BTreeMap, VecDeque};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::error::{Error, Result};
use crate::exact::{Awaits, Chain};
use crate::explore::{Explored, Found, Limit, Process};
use crate::game::{
    Awaited, Due, FullState, Input, LargeSet, Routine, State, Stepper, Stops, Table,
};
use crate::ids::{Seat, SquareId};
use crate::limits::{self, CARRIED_STATES};
use crate::progress::{Monitor, Progress};
use crate::rules::{EffectAction, Lens, Moment, Needs, Odds, Op, Rules, ScriptStep};
use crate::solver::Key;
use crate::text::grouped;
use crate::turn::Token;

/// Less likely cases of cash are dropped, since a chain of cards can be endless.
const NEGLIGIBLE: f64 = 1e-20;

/// What an answer says of itself that played games have had to give for want of room.
pub(super) fn too_many_states() -> String {
    format!(
        "games are played, since with its counters this has over {} states",
        grouped(CARRIED_STATES as u64)
    )
}

/// Whether an exact answer can be had at all. It has no deeds, and nobody decides anything.
pub(super) fn can_be_carried(rules: &Rules, needs: &Needs) -> bool {
    let Some(scripts) = &rules.scripts else { return false };
    let misses = |step: &ScriptStep| {
        matches!(
            step,
            ScriptStep::Op(Op::MissTurns(_), _)
                | ScriptStep::Act { action: EffectAction::Draw(_), .. }
        )
    };
    let mut hooks = [Moment::Start, Moment::Turn, Moment::Round]
        .into_iter()
        .flat_map(|it| scripts.hooks_at(it));
    let for_others = scripts
        .steps
        .iter()
        .filter(|it| matches!(it, ScriptStep::For(..)))
        .flat_map(ScriptStep::scripts);
    // A chain counts missed turns with the roll that has earned them.
    let misses_without_a_roll =
        hooks.clone().chain(for_others).any(|it| scripts.all_steps_of(it).iter().any(misses));
    // It also takes each move for a part of some roll.
    let moves = |step: &ScriptStep| matches!(step, ScriptStep::Act { .. } | ScriptStep::Swap(_));
    let moves_without_a_roll = hooks.any(|it| scripts.all_steps_of(it).iter().any(moves));
    let gives_deeds = scripts.steps.iter().any(|step| matches!(step, ScriptStep::TakeDeed(_)));
    rules.players() <= limits::SEATS
        && !(needs.deeds(rules)
            || gives_deeds
            || misses_without_a_roll
            || moves_without_a_roll
            || rules.has_teams())
        && !(rules.holds_tokens() && rules.players() > 1)
}

/// What becomes of a game that is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Afterwards {
    Restarts,
    /// The first seat's token stays where it is. It does so too once it has rested on any such goal.
    Halts(Option<SquareId>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// The token before its first roll.
    Start,
    At(Key),
    Halted(SquareId),
}

/// The process of a whole game that stops after each roll.
struct Rolls<'a> {
    stepper: Stepper<'a>,
    lens: Lens,
    afterwards: Afterwards,
    has_options: bool,
    opening: State,
    game: FullState<LargeSet>,
    /// The nodes that have yet to be followed, in their order.
    waiting: VecDeque<Option<(State, Due)>>,
    /// For each node: the mover's token, what it waits for, and how far the game has come.
    nodes: Vec<(Token, Awaits, u32)>,
    odds: IndexSet<Odds, FxBuildHasher>,
    failure: Option<Error>,
}

/// The chain of a game's rolls under the rules that are `played`, unless it has too many states.
/// It has every option of a decision if `needs` has decisions, and otherwise the first.
pub(super) fn chain<'a>(
    rules: &'a Rules,
    (played, needs): (&Rules, &Needs),
    afterwards: Afterwards,
    monitor: Monitor<'a>,
) -> Result<Option<Chain<'a>>> {
    let table = Table::for_tokens(played, limits::ROUNDS)?;
    let game = FullState::new(&table.rules, played.players(), limits::ROUNDS);
    let mut rolls = Rolls {
        stepper: Stepper::new(&table.rules, Stops::Ends)?,
        lens: Lens::new(played, needs, false),
        afterwards,
        has_options: needs.decisions,
        opening: game.state.clone(),
        game,
        waiting: VecDeque::from([None]),
        nodes: Vec::new(),
        odds: IndexSet::default(),
        failure: None,
    };
    let limit = Limit { states: CARRIED_STATES, edges: limits::TRANSITIONS };
    let found = Explored::of(&mut rolls, [Node::Start], limit, monitor)?;
    let Rolls { nodes, odds, failure, stepper, .. } = rolls;
    let Some(Explored { graph, starts, .. }) = failure.map_or(Ok(found), Err)? else {
        return Ok(None);
    };
    let chances = odds.iter().map(|odds| stepper.throws.fractions(odds)).collect();
    let sorted = Explored { states: nodes, graph, starts }.sorted_by(|it| it.2);
    Chain::of_listed(rules, sorted, chances, monitor).map(Some)
}

impl Rolls<'_> {
    /// Plays the game on, and adds an edge to where it stops.
    fn go_on(&mut self, input: Input, found: &mut Found<'_, Self>) -> Result<()> {
        let mut routine = if self.has_options { Routine::Picks } else { Routine::First };
        let mut due = self.stepper.advance(&mut self.game, input, &mut routine)?;
        if let (Due::Over(_), Afterwards::Restarts) = (due, self.afterwards) {
            self.game.state.clone_from(&self.opening);
            due = self.stepper.advance(&mut self.game, Input::Nothing, &mut routine)?;
        }
        let state = &mut self.game.state;
        let square = state.players[Seat::FIRST].token.square;
        let has_arrived =
            due == Due::Chance(Awaited::End) && self.afterwards == Afterwards::Halts(Some(square));
        let node = match due {
            Due::Over(_) => Node::Halted(square),
            _ if has_arrived => Node::Halted(square),
            _ => Node::At(self.lens.key(self.stepper.rules, state, due)),
        };
        state.reset_guards();
        let known = found.len();
        found.edge(self, node);
        if found.len() > known {
            self.waiting
                .push_back(matches!(node, Node::At(_)).then(|| (self.game.state.clone(), due)));
        }
        Ok(())
    }

    fn follow(&mut self, node: Node, found: &mut Found<'_, Self>) -> Result<()> {
        let Some((state, due)) = self.waiting.pop_front().flatten() else {
            if let Node::Halted(square) = node {
                self.nodes.push((Token::on(square), Awaits::Nothing, u32::MAX));
                found.edge(self, node);
                return Ok(());
            }
            self.nodes.push((self.opening.players[Seat::FIRST].token, Awaits::Roll, 0));
            return self.go_on(Input::Nothing, found);
        };
        self.game.state.clone_from(&state);
        let (inputs, odds) = self.stepper.inputs(&self.game, due);
        let awaits = match due {
            Due::Chance(Awaited::End) => Awaits::Roll,
            Due::Decision(_) => Awaits::Choice,
            _ => Awaits::Chance(self.odds.insert_full(odds).0),
        };
        self.nodes.push((
            state.players[state.turn.mover].token,
            awaits,
            self.lens.progress(&state),
        ));
        inputs.into_iter().try_for_each(|input| {
            self.game.state.clone_from(&state);
            self.go_on(input, found)
        })
    }
}

impl Process for Rolls<'_> {
    type State = Node;

    fn expand(&mut self, node: Node, found: &mut Found<'_, Self>) {
        if self.failure.is_none() {
            self.failure = self.follow(node, found).err();
        }
    }
}

/// The chance of each list of all players' cash.
type CashChances = BTreeMap<Vec<i64>, f64>;

/// The cash when the game is over, or after so many rolls, and the chance that was dropped.
/// There is none if that takes too many states.
pub(super) fn cash(
    (played, needs): (&Rules, &Needs),
    rolls: u64,
    monitor: Monitor<'_>,
) -> Result<Option<(CashChances, f64)>> {
    type Cases = IndexMap<Key, (State, Due, f64), FxBuildHasher>;
    let table = Table::for_tokens(played, limits::ROUNDS)?;
    let stops = if rolls == 0 { Stops::Starts } else { Stops::Ends };
    let (stepper, lens) = (Stepper::new(&table.rules, stops)?, Lens::new(played, needs, false));
    let mut game = FullState::<LargeSet>::new(&table.rules, played.players(), limits::ROUNDS);
    let due = stepper.advance(&mut game, Input::Nothing, &mut Routine::First)?;
    let mut cases = Cases::from_iter([(Key::default(), (game.state.clone(), due, 1.0))]);
    let (mut ends, mut rested) = (CashChances::new(), Cases::default());
    let (mut made, mut work, mut dropped) = (0, 0, 0.0);
    while !cases.is_empty() {
        for (state, due, chance) in std::mem::take(&mut cases).into_values() {
            if matches!(due, Due::Over(_) | Due::Chance(Awaited::Start)) || made == rolls.max(1) {
                *ends
                    .entry(state.players.iter().map(|player| player.cash()).collect())
                    .or_default() += chance;
                continue;
            } else if chance < NEGLIGIBLE {
                dropped += chance;
                continue;
            }
            game.state.clone_from(&state);
            let (inputs, odds) = stepper.inputs(&game, due);
            work += inputs.len();
            monitor.report(1000 * inputs.len(), Progress::new("rolls", made, None))?;
            for (at, input) in inputs.into_iter().enumerate() {
                game.state.clone_from(&state);
                let due = stepper.advance(&mut game, input, &mut Routine::First)?;
                let list = if due == Due::Chance(Awaited::End) { &mut rested } else { &mut cases };
                let case = list.entry(lens.key(played, &game.state, due));
                case.or_insert_with(|| (game.state.clone(), due, 0.0)).2 +=
                    chance * stepper.throws.chance(&odds, at);
            }
            if work > 10 * CARRIED_STATES || cases.len() + rested.len() > CARRIED_STATES {
                return Ok(None);
            }
        }
        if cases.is_empty() {
            (cases, made) = (std::mem::take(&mut rested), made + 1);
        }
    }
    Ok(Some((ends, dropped)))
}
