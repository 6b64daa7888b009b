//! Finds chains of effects that a token could never leave.

use rustc_hash::FxHashMap;

use super::{Route, Rules};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::limits;
use crate::text::grouped;

impl Rules {
    /// The squares of each chain with no way out, whether or not a token can get there.
    pub(crate) fn endless_chains(&self) -> Result<Vec<Vec<u32>>> {
        // Node 0 is "at rest". The others are an arrival (no deck) or a draw on a square.
        let mut nodes: Vec<(u32, Option<u32>)> = vec![(0, None)];
        nodes.extend((0..=self.last_square()).map(|square| (square, None)));
        let mut draws = FxHashMap::default();
        let mut graph = Graph::new();
        graph.end_row();
        while let Some(&(from, deck)) = nodes.get(graph.len()) {
            let cards = deck.map_or(&[][..], |deck| &self.decks[deck as usize].cards);
            let own = deck.is_none().then(|| &self.effects[from as usize]);
            for effect in cards.iter().map(|card| &card.effect).chain(own) {
                let next = match self.route(from, effect.action) {
                    Route::Stay | Route::Blocked | Route::Jail => 0,
                    Route::To { square, .. } => square + 1,
                    Route::Draw(deck) => *draws.entry((from, deck)).or_insert_with(|| {
                        nodes.push((from, Some(deck)));
                        nodes.len() as u32 - 1
                    }),
                };
                graph.push(next);
            }
            graph.end_row();
            if graph.edge_count() > limits::TRANSITIONS || nodes.len() > limits::STATES {
                return Err(Error::too_large(format!(
                    "the squares and their cards combine in too many ways: the limit is {} \
                     draws with {} outcomes",
                    grouped(limits::STATES as u64),
                    grouped(limits::TRANSITIONS as u64)
                )));
            }
        }
        let closed = graph.closed_classes().into_iter();
        let endless = closed.filter(|class| !graph.row(class[0]).is_empty()).map(|class| {
            let mut squares: Vec<u32> = class.iter().map(|&node| nodes[node as usize].0).collect();
            squares.sort_unstable();
            squares.dedup();
            squares
        });
        Ok(endless.collect())
    }
}
