//! Lists all states of a process. Every chain, and the check for endless loops, is made here.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::graph::Graph;
use crate::progress::{Monitor, Progress};

/// Following one edge costs about as much as so many arithmetic steps.
pub(crate) const WORK_PER_EDGE: usize = 16;
/// The most states that a process prepares at once.
const BATCH: usize = 1024;

/// Something that has a small state, and goes on from it by chance or by a decision.
pub(crate) trait Process: Sized {
    type State: Copy + Eq + Hash;

    /// Gives `found` an edge for each outcome or option of a state, in order. One that is over has none.
    fn expand(&mut self, state: Self::State, found: &mut Found<'_, Self>);

    /// Hears which states are expanded next, so that it can work on several at once.
    fn prepare(&mut self, _: &[Self::State]) {}

    /// The number of [slots](Self::slot).
    fn slots(&self) -> usize {
        0
    }

    /// A number that no other state has, if one is easy to work out. It spares the hashing.
    fn slot(&self, _: &Self::State) -> Option<usize> {
        None
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) states: usize,
    pub(crate) edges: usize,
}

/// The states that a process can reach, each with its row of the graph.
pub(crate) struct Explored<State> {
    pub(crate) states: Vec<State>,
    pub(crate) graph: Graph,
    /// The numbers of the states that it set out from.
    pub(crate) starts: Vec<u32>,
}

/// Numbers states as they are found.
pub(crate) struct Found<'a, P: Process> {
    all: &'a mut Explored<P::State>,
    /// Both hold a state's number plus 1.
    slots: Vec<u32>,
    others: FxHashMap<P::State, u32>,
}

impl<P: Process> Found<'_, P> {
    /// How many states have been found.
    pub(crate) fn len(&self) -> usize {
        self.all.states.len()
    }

    /// Has a state explored, and gives its number.
    #[inline(always)]
    pub(crate) fn add(&mut self, process: &P, state: P::State) -> u32 {
        let number = match process.slot(&state) {
            Some(slot) => &mut self.slots[slot],
            None => self.others.entry(state).or_default(),
        };
        if *number == 0 {
            self.all.states.push(state);
            *number = self.all.states.len() as u32;
        }
        *number - 1
    }

    /// Adds a state as the next that the one being expanded leads to.
    #[inline(always)]
    pub(crate) fn edge(&mut self, process: &P, state: P::State) {
        let number = self.add(process, state);
        self.all.graph.push(number);
    }
}

impl<State: Copy> Explored<State> {
    /// Explores a process breadth first. It gives `None` past the limit.
    pub(crate) fn of<P: Process<State = State>>(
        process: &mut P,
        starts: impl IntoIterator<Item = State>,
        limit: Limit,
        monitor: Monitor<'_>,
    ) -> Result<Option<Self>> {
        let mut all = Self { states: Vec::new(), graph: Graph::new(), starts: Vec::new() };
        let slots = vec![0; process.slots()];
        let mut found = Found { all: &mut all, slots, others: FxHashMap::default() };
        found.all.starts = starts.into_iter().map(|start| found.add(process, start)).collect();
        let mut prepared = 0;
        while let Some(&state) = found.all.states.get(found.all.graph.len()) {
            if found.all.graph.len() == prepared {
                let upcoming = prepared..found.all.states.len().min(prepared + BATCH);
                prepared = upcoming.end;
                process.prepare(&found.all.states[upcoming]);
            }
            let before = found.all.graph.edge_count();
            process.expand(state, &mut found);
            found.all.graph.end_row();
            let (states, edges) = (found.all.states.len(), found.all.graph.edge_count());
            let progress = Progress::new("states found", states as u64, None);
            monitor.report(WORK_PER_EDGE * (edges - before), progress)?;
            if states > limit.states || edges > limit.edges {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    /// Renumbers the states in the order of a key. Those with equal keys keep their order.
    pub(crate) fn sorted_by<Key: Ord>(mut self, key: impl Fn(&State) -> Key) -> Self {
        let mut order: Vec<u32> = self.graph.nodes().collect();
        order.sort_by_key(|&old| key(&self.states[old as usize]));
        let mut number = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &old)| number[old as usize] = new);
        let mut graph = Graph::with_capacity(self.graph.edge_count());
        for &old in &order {
            self.graph.row(old).iter().for_each(|&target| graph.push(number[target as usize]));
            graph.end_row();
        }
        self.starts.iter_mut().for_each(|start| *start = number[*start as usize]);
        // In place, since a second list of the states would cost more than the swaps.
        for at in 0..self.states.len() {
            while let to = number[at] as usize
                && to != at
            {
                self.states.swap(at, to);
                number.swap(at, to);
            }
        }
        Self { graph, ..self }
    }
}
