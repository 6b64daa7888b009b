//! Finds chains of effects that a token could never leave.

use rustc_hash::FxHashMap;

use super::Rules;
use super::route::Route;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::ids::{DeckId, SquareId};
use crate::limits;
use crate::text::grouped;

impl Rules {
    /// The squares of each chain with no way out, whether or not a token can get there.
    pub(crate) fn endless_chains(&self) -> Result<Vec<Vec<SquareId>>> {
        // Node 0 is "at rest". The others are an arrival (no deck) or a draw on a square.
        let mut nodes: Vec<(SquareId, Option<DeckId>)> = vec![(SquareId::START, None)];
        nodes.extend(self.effects.keys().map(|square| (square, None)));
        let mut draws = FxHashMap::default();
        let mut graph = Graph::new();
        graph.end_row();
        while let Some(&(from, deck)) = nodes.get(graph.len()) {
            let cards = deck.map_or(&[][..], |deck| &self.decks[deck].cards);
            let own = deck.is_none().then(|| &self.effects[from]);
            for effect in cards.iter().map(|card| &card.effect).chain(own) {
                let next = match self.route(from, effect.action) {
                    Route::Stay | Route::Blocked | Route::Jail => 0,
                    Route::To { square, .. } => square.index() as u32 + 1,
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
            let mut squares: Vec<SquareId> =
                class.iter().map(|&node| nodes[node as usize].0).collect();
            squares.sort_unstable();
            squares.dedup();
            squares
        });
        Ok(endless.collect())
    }
}
