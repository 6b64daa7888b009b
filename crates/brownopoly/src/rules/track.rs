//! The board's shape, which answers every question about where a move leads.

use crate::ids::SquareId;

/// The squares in their order, as a ring or as a path with a finish.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    pub(crate) size: usize,
    pub(crate) end: End,
}

/// What a move past the last square does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Loop,
    Exact,
    Overshoot,
    Bounce,
}

/// Where a move arrives, after reaching or passing square 0 forwards `laps` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub(crate) square: SquareId,
    pub(crate) laps: u32,
}

impl Track {
    pub(crate) fn is_loop(self) -> bool {
        self.end == End::Loop
    }

    pub(crate) fn has(self, square: SquareId) -> bool {
        square.index() < self.size
    }

    pub(crate) fn last(self) -> SquareId {
        SquareId::new(self.size - 1)
    }

    /// The square on which a token's trip is over. A loop has none.
    pub(crate) fn finish(self) -> Option<SquareId> {
        (!self.is_loop()).then(|| self.last())
    }

    #[inline(always)]
    pub(crate) fn is_finish(self, square: SquareId) -> bool {
        self.finish() == Some(square)
    }

    /// A move forwards by so many squares, unless there is no room for it.
    #[inline(always)]
    pub(crate) fn forwards(self, from: SquareId, steps: u32) -> Option<Stop> {
        let (to, size, last) = (from.index() + steps as usize, self.size, self.size - 1);
        let stop = |square, laps: usize| Stop { square: SquareId::new(square), laps: laps as u32 };
        if self.is_loop() && to < 2 * size {
            // Nearly every move, so it is kept free of divisions and unpredictable branches.
            let wraps = to >= size;
            let square = std::hint::select_unpredictable(wraps, to.wrapping_sub(size), to);
            return Some(stop(square, wraps.into()));
        }
        match self.end {
            End::Loop => Some(stop(to % size, to / size)),
            _ if to <= last => Some(stop(to, 0)),
            End::Exact => None,
            End::Overshoot => Some(stop(last, 0)),
            End::Bounce => Some(stop(last.saturating_sub(to - last), 0)),
        }
    }

    /// A move by so many squares in either direction. Going back earns no lap.
    pub(crate) fn moved_by(self, from: SquareId, steps: i32) -> Option<Stop> {
        if steps >= 0 {
            return self.forwards(from, steps.unsigned_abs());
        }
        let square = if self.is_loop() {
            self.turned(from, steps as isize)
        } else {
            SquareId::new(from.index().saturating_sub(steps.unsigned_abs() as usize))
        };
        Some(Stop { square, laps: 0 })
    }

    /// The squares that a move by so many passes or reaches.
    pub(crate) fn passed(self, from: SquareId, steps: i32) -> impl Iterator<Item = usize> {
        let length = (steps.unsigned_abs() as usize).min(self.size);
        let squares = (1..=length as isize).map(move |far| far * steps.signum() as isize);
        let end = self.moved_by(from, steps).map_or(from, |stop| stop.square).index();
        // A bounce may come back to behind its start.
        let behind = if self.end == End::Bounce && steps > 0 { end..from.index() } else { 0..0 };
        let is_on_the_board = move |&far: &isize| {
            self.is_loop() || (0..self.size as isize).contains(&(from.index() as isize + far))
        };
        squares
            .take_while(is_on_the_board)
            .map(move |far| self.turned(from, far).index())
            .chain(behind)
    }

    /// Whether a move by so many squares ends going backwards.
    pub(crate) fn ends_backwards(self, from: SquareId, steps: i32) -> bool {
        steps < 0 || (self.end == End::Bounce && from.index() + steps as usize >= self.size)
    }

    /// A move forwards to a square. On a loop, one that is not ahead takes a lap.
    pub(crate) fn advance(self, from: SquareId, square: SquareId) -> Stop {
        Stop { square, laps: u32::from(square <= from && self.is_loop()) }
    }

    /// A move forwards to the nearest of some squares, which are in board order.
    pub(crate) fn advance_to_next(self, from: SquareId, squares: &[SquareId]) -> Option<Stop> {
        let ahead = squares.get(squares.partition_point(|&square| square <= from));
        let square = ahead.or(squares.first().filter(|_| self.is_loop()))?;
        Some(self.advance(from, *square))
    }

    /// The square so many places further on, with the board taken as a ring.
    pub(crate) fn turned(self, square: SquareId, places: isize) -> SquareId {
        SquareId::new((square.index() as isize + places).rem_euclid(self.size as isize) as usize)
    }

    /// The steps forwards from one square to another round that ring: 1 to a whole lap.
    pub(crate) fn steps_between(self, from: SquareId, to: SquareId) -> usize {
        (to.index() + self.size - from.index() - 1) % self.size + 1
    }
}
