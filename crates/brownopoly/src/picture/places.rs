//! Where the squares go on a board that has routes, or whose file gives them places.

use rustc_hash::FxHashSet;
use typed_index_collections::{TiVec, ti_vec};

use crate::ids::SquareId;
use crate::rules::{Route, Rules};

/// A row of shared squares turns back after so many.
const LONGEST_ROW: i32 = 16;

type Place = [i32; 2];

/// Each square's column and row from 0, and how many cells wide and high it is.
pub(super) fn places(rules: &Rules) -> Option<Vec<(Place, i32)>> {
    let (routes, given) = (rules.listed_routes(), rules.squares.iter().map(|square| square.place));
    let mut board = Board { places: ti_vec![None; rules.size()], taken: FxHashSet::default() };
    for (square, place) in rules.squares.keys().zip(given) {
        place.into_iter().for_each(|place| board.put(square, place));
    }
    if board.taken.is_empty() {
        if routes.is_empty() {
            return None;
        }
        board.lay_out(rules, routes);
    }
    let all = Vec::from_iter(rules.squares.keys());
    for squares in routes.iter().map(|route| &route.squares).chain([&all]) {
        board.follow(squares.iter().copied(), [1, 0]);
        board.follow(squares.iter().copied().rev(), [-1, 0]);
    }
    let places = Vec::from_iter(board.places.iter().flatten().copied());
    let bound = |axis: usize, pick: fn(i32, i32) -> i32| {
        places.iter().map(|it| it[axis]).reduce(pick).unwrap_or(0)
    };
    let [low, high] = [i32::min, i32::max].map(|pick| [0, 1].map(|axis| bound(axis, pick)));
    // A square that holds any number of tokens takes the cells round it too, if they are free.
    let mut sized = |(square, &[x, y]): (usize, &Place)| {
        let holds_many = rules.tokens() > 1 && rules.routes.iter().any(|it| it.is_open.raw[square]);
        let round = (-1..=1)
            .flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]))
            .filter(|&it| it != [x, y]);
        let is_inside =
            |place: Place| (0..2).all(|axis| (low[axis]..=high[axis]).contains(&place[axis]));
        let grows = holds_many
            && round.clone().all(|place| is_inside(place) && !board.taken.contains(&place));
        board.taken.extend(round.filter(|_| grows));
        ([x - low[0] - i32::from(grows), y - low[1] - i32::from(grows)], if grows { 3 } else { 1 })
    };
    Some(places.iter().enumerate().map(&mut sized).collect())
}

/// The one route that a square belongs to, since it alone passes there or enters there.
pub(crate) fn owner(routes: &[Route], square: SquareId) -> Option<usize> {
    let only = |test: &dyn Fn(&Route) -> bool| {
        let mut fitting = (0..routes.len()).filter(|&at| test(&routes[at]));
        fitting.next().filter(|_| routes.len() > 1 && fitting.next().is_none())
    };
    only(&|route| route.step_of(square).is_some()).or(only(&|route| route.square(1) == square))
}

struct Board {
    places: TiVec<SquareId, Option<Place>>,
    taken: FxHashSet<Place>,
}

impl Board {
    /// Puts a square on the free cell that is nearest to a place.
    fn put(&mut self, square: SquareId, [x, y]: Place) {
        let ring = |far: i32| {
            (-far..=far)
                .flat_map(move |dx| [1, -1].map(|sign| [x + dx, y + sign * (far - dx.abs())]))
        };
        let free = (0..).flat_map(ring).find(|place| !self.taken.contains(place));
        self.taken.extend(free);
        self.places[square] = free;
    }

    /// Puts each square that has no place a step on from the one before it.
    fn follow(&mut self, squares: impl Iterator<Item = SquareId>, [dx, dy]: Place) {
        let mut last: Option<Place> = None;
        for square in squares {
            if let (None, Some([x, y])) = (self.places[square], last) {
                self.put(square, [x + dx, y + dy]);
            }
            last = self.places[square];
        }
    }

    /// Makes the shared squares a ring with lanes to its middle if the routes join it at different
    /// squares, and otherwise a row with lanes beside it.
    fn lay_out(&mut self, rules: &Rules, routes: &[Route]) {
        let is_open = |square: SquareId| rules.routes.iter().any(|it| it.is_open[square]);
        let passing =
            |square| routes.iter().filter(|route| route.step_of(square).is_some()).count();
        let is_shared =
            |&square: &SquareId| passing(square) >= routes.len().min(2) && !is_open(square);
        let shared = Vec::from_iter(rules.squares.keys().filter(is_shared));
        let joins = FxHashSet::from_iter(
            routes.iter().map(|it| it.squares.iter().copied().find(is_shared)),
        );
        let wraps = |route: &Route| {
            let steps = Vec::from_iter(route.squares.iter().copied().filter(is_shared));
            !steps.is_sorted() && !steps.iter().rev().is_sorted()
        };
        let is_ring = joins.len() > 1 && shared.len() >= 12 && routes.iter().any(wraps);
        let side = shared.len().div_ceil(4) as i32;
        for (at, &square) in (0..).zip(&shared) {
            let place = if is_ring {
                // Each side begins in its middle, so that lanes from there do not cross.
                let at = (at + side / 2 + 1) % (4 * side);
                (0..at / side).fold([0, side - at % side], |[x, y], _| [side - y, x])
            } else {
                let (row, along) = (at / LONGEST_ROW, at % LONGEST_ROW);
                [if row % 2 == 0 { along } else { LONGEST_ROW - 1 - along }, row]
            };
            self.put(square, place);
        }
        let rows = (shared.len() as i32 - 1) / LONGEST_ROW;
        for (number, route) in (0..).zip(routes) {
            let own = || route.squares.iter().copied().filter(|&square| !is_open(square));
            let row = if number % 2 == 0 { -1 - number / 2 } else { rows + 1 + number / 2 };
            let head = Vec::from_iter(own().take_while(|square| !is_shared(square)));
            let tail = Vec::from_iter(own().rev().take_while(|square| !is_shared(square)));
            for (lane, end, is_tail) in
                [(head, own().find(is_shared), false), (tail, own().rfind(is_shared), true)]
            {
                let [x, y] = end.and_then(|square| self.places[square]).unwrap_or_default();
                let inwards = [x, y].map(|at| i32::from(at == 0) - i32::from(at == side));
                let way = if is_tail { inwards } else { inwards.map(|step| -step) };
                for (far, &square) in
                    (0..).zip(lane.iter().rev()).filter(|_| !is_tail || end.is_some())
                {
                    let along = if x == 0 { far } else { -far };
                    self.put(
                        square,
                        if is_ring {
                            [x + way[0] * (far + 1), y + way[1] * (far + 1)]
                        } else {
                            [x + along, row]
                        },
                    );
                }
            }
        }
        for square in rules.squares.keys().filter(|&square| is_open(square) && passing(square) > 1)
        {
            let is_first = routes.iter().any(|route| route.square(0) == square);
            let below = rows + 2 + routes.len() as i32 / 2;
            self.put(
                square,
                match (is_ring, is_first) {
                    (true, true) => [2, 2],
                    (true, false) => [side / 2; 2],
                    (false, _) => [if is_first { 0 } else { 3 }, below],
                },
            );
        }
        if self.taken.is_empty() {
            self.put(routes[0].square(0), [0, 0]);
        }
    }
}
