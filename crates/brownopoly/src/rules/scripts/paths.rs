//! A board that is walked square by square, because it has forks, stops or effects in passing.

use std::collections::VecDeque;

use typed_index_collections::{TiVec, ti_vec};

use super::expression::Expr;
use super::step::Script;
use crate::ids::SquareId;
use crate::rules::{End, Track};

#[derive(Clone, Debug)]
pub(crate) struct Paths {
    pub(crate) junctions: TiVec<SquareId, Junction>,
    track: Track,
    /// The fewest steps from each square to the finish of a race, if it leads there.
    to_finish: TiVec<SquareId, Option<u32>>,
}

/// What a square does to a token that walks forwards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Junction {
    /// Where a step leads. Only the finish of a race has none.
    pub(crate) next: Vec<SquareId>,
    pub(crate) stops: bool,
    /// A walk ends before the square unless this holds.
    pub(crate) enter_if: Option<Expr>,
    pub(crate) on_pass: Script,
}

impl Junction {
    /// Whether a step from this square leads anywhere but to the one after it.
    pub(crate) fn turns_aside(&self, square: SquareId, track: Track) -> bool {
        self.next.iter().any(|&next| next != track.turned(square, 1))
    }
}

impl Paths {
    /// A junction that lists no `next` leads to the square after it.
    pub(crate) fn new(mut junctions: TiVec<SquareId, Junction>, track: Track) -> Self {
        let mut before: TiVec<SquareId, _> = ti_vec![Vec::new(); track.size];
        for (square, junction) in junctions.iter_mut_enumerated() {
            if track.is_finish(square) {
                junction.next.clear();
            } else if junction.next.is_empty() {
                junction.next.push(track.turned(square, 1));
            }
            junction.next.iter().for_each(|&next| before[next].push(square));
        }
        let mut to_finish: TiVec<SquareId, _> = ti_vec![None; track.size];
        let mut pending = VecDeque::from_iter(track.finish().map(|finish| (finish, 0)));
        while let Some((square, steps)) = pending.pop_front() {
            if to_finish[square].is_none() {
                to_finish[square] = Some(steps);
                pending.extend(before[square].iter().map(|&earlier| (earlier, steps + 1)));
            }
        }
        Self { junctions, track, to_finish }
    }

    pub(crate) fn has_forks(&self) -> bool {
        self.junctions.iter().any(|junction| junction.next.len() > 1)
    }

    pub(crate) fn steps_to_finish(&self, from: SquareId) -> Option<u32> {
        self.to_finish[from]
    }

    /// The nearest square ahead for which a test holds, and the steps to it. It is at least one away.
    pub(crate) fn nearest(
        &self,
        from: SquareId,
        is_meant: impl Fn(SquareId) -> bool,
    ) -> Option<(SquareId, u32)> {
        let mut is_seen: TiVec<SquareId, _> = ti_vec![false; self.track.size];
        let mut pending = VecDeque::from([(from, 0)]);
        while let Some((square, steps)) = pending.pop_front() {
            for &next in &self.junctions[square].next {
                if is_meant(next) {
                    return Some((next, steps + 1));
                } else if !std::mem::replace(&mut is_seen[next], true) {
                    pending.push_back((next, steps + 1));
                }
            }
        }
        None
    }

    /// The squares that a walk of so many steps may go on to. One with a target takes the shortest
    /// way there, and no walk takes a branch on which it could only pass an exact finish.
    pub(crate) fn branches(
        &self,
        from: SquareId,
        steps: u32,
        target: Option<SquareId>,
    ) -> impl Iterator<Item = SquareId> {
        let next = &self.junctions[from].next;
        let is_open = move |&branch: &SquareId| match target {
            Some(_) if next.len() == 1 => true,
            Some(target) if steps == 1 => branch == target,
            Some(target) => self.nearest(branch, |it| it == target) == Some((target, steps - 1)),
            None => self.has_room(branch, steps - 1),
        };
        next.iter().copied().filter(is_open).take(if target.is_some() { 1 } else { usize::MAX })
    }

    /// Whether a token that has just stepped on a square can end its walk, with so many steps left.
    fn has_room(&self, on: SquareId, steps: u32) -> bool {
        if self.track.end != End::Exact || self.to_finish[on].is_none_or(|fewest| steps <= fewest) {
            return true;
        }
        let mut reached = vec![on];
        // A way that is longer than the board goes round in a circle, and so has no end.
        for _ in 0..steps.min(self.track.size as u32) {
            if reached.iter().any(|&square| self.junctions[square].stops) {
                return true;
            }
            reached = reached.iter().flat_map(|&it| &self.junctions[it].next).copied().collect();
            reached.sort_unstable();
            reached.dedup();
        }
        !reached.is_empty()
    }
}
