//! Which of several tokens gets there first, if none affects another.

use std::rc::Rc;

use super::linear::Scalar;
use super::passage::Waiting;
use crate::ids::Seat;

/// Seats' chances are given only if the distribution of turns is known to within this.
pub(super) const SEAT_ERROR: f64 = 1e-9;

/// Each seat's chance, if all tokens take these turns and fail to arrive with the chance `never`.
///
/// A seat wins on a turn if those before it have not arrived on theirs, nor those after it before.
pub(super) fn of_equals(turns: &Waiting, never: f64, players: usize) -> Option<Vec<f64>> {
    if turns.left_over >= SEAT_ERROR && turns.tail.is_none() {
        return None;
    }
    let mut wins = vec![0.0; players];
    let mut not_before = 1.0f64;
    for &arriving in &turns.distribution {
        let not_after = (not_before - arriving).max(0.0);
        let mut chance = (1..players).fold(arriving, |chance, _| chance * not_before);
        for seat in Seat::in_order(players) {
            if chance.is_negligible() {
                break;
            }
            wins[seat.index()] += chance;
            chance *= not_after / not_before.max(f64::MIN_POSITIVE);
        }
        not_before = not_after;
    }
    for (seat, wins) in wins.iter_mut().enumerate() {
        *wins += turns.tail.map_or(0.0, |tail| tail.first_arrival(seat, players, never.max(0.0)));
    }
    Some(wins)
}

/// A token's chance, on each of its turns, to arrive, and to end the game without having done so.
#[derive(Default)]
pub(super) struct Prospects {
    pub(super) arrives: Vec<f64>,
    pub(super) ends_the_game: Vec<f64>,
}

/// Each seat's chance to arrive first, where the tokens' prospects may differ.
pub(super) fn of_unequals(seats: &[Rc<Prospects>]) -> Vec<f64> {
    let mut wins = vec![0.0; seats.len()];
    let mut on_the_way = vec![1.0f64; seats.len()];
    let mut still_open = 1.0;
    for turn in 0..seats.iter().map(|seat| seat.arrives.len()).max().unwrap_or(0) {
        for seat in Seat::in_order(seats.len()).map(Seat::index) {
            if still_open.is_negligible() {
                return wins;
            }
            let chance = |turns: &[f64]| turns.get(turn).copied().unwrap_or(0.0);
            let arriving = chance(&seats[seat].arrives).min(on_the_way[seat]);
            let stopping = (arriving + chance(&seats[seat].ends_the_game)).min(on_the_way[seat]);
            wins[seat] += still_open * arriving / on_the_way[seat];
            still_open -= still_open * stopping / on_the_way[seat];
            on_the_way[seat] -= stopping;
        }
    }
    wins
}

/// The turns of all seats within which somebody has arrived in half of all games.
pub(super) fn median_turns(seats: &[Rc<Prospects>]) -> Option<u64> {
    let mut on_the_way = vec![1.0f64; seats.len()];
    let mut turns = 0;
    for turn in 1..seats.iter().map(|seat| seat.arrives.len()).max()? {
        for seat in Seat::in_order(seats.len()).map(Seat::index) {
            turns += 1;
            on_the_way[seat] -= seats[seat].arrives.get(turn).unwrap_or(&0.0);
            if on_the_way.iter().product::<f64>() <= 0.5 + SEAT_ERROR {
                return Some(turns);
            }
        }
    }
    None
}
