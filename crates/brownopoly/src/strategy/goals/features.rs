//! The numbers by which a player's position is judged. The rules say which there are.

use crate::game::{DeedSet, Deeds, View};
use crate::ids::Seat;

/// The counters, the conditions and the kinds of card beyond so many go unseen.
const MOST_OF_A_KIND: usize = 24;
/// A counter with up to so many values gets a weight for each.
const MOST_VALUES: i64 = 12;
/// A larger board has one weight for several squares in a row.
const MOST_SQUARES: usize = 100;

/// The place of the player's [standing](View::standing), which is all that counts before any fit.
pub(super) const STANDING: usize = 0;

/// Hands each number to a sink with its place. Those that are 0 are left out.
struct Writer<Put> {
    put: Put,
    next: usize,
    /// How near the game is to its end, from 0 to 1.
    late: f64,
}

impl<Put: FnMut(usize, f64)> Writer<Put> {
    /// An amount, whose worth may change in the course of the game.
    fn amount(&mut self, value: f64) {
        if value != 0.0 {
            (self.put)(self.next, value);
            (self.put)(self.next + 1, value * self.late);
        }
        self.next += 2;
    }

    /// Some of so many things that each have a worth of their own, which fades at the very end.
    fn some_of(&mut self, count: usize, places: impl IntoIterator<Item = usize>) {
        let weight = (10.0 * (1.0 - self.late)).clamp(0.2, 1.0);
        places
            .into_iter()
            .filter(|&at| at < count)
            .for_each(|at| (self.put)(self.next + at, weight));
        self.next += count;
    }
}

/// How near a game is to its end, from 0 to 1.
pub(super) fn lateness<S: DeedSet>(view: View<'_, S>) -> f64 {
    let (scripts, state) = (view.scripts(), &view.game.state);
    let turns = f64::from(state.turn.round - 1)
        + state.turn.clock.index() as f64 / state.players.count() as f64;
    let of_seat = |seat| {
        let conditions = scripts.win_if.iter().chain(&scripts.stop_if).take(MOST_OF_A_KIND);
        conditions.map(|it| view.nearness(it, seat)).fold(way_made(view, seat), f64::max)
    };
    let of_rounds = view.rules.goal.rounds.map_or(0.0, |last| turns / f64::from(last));
    state.in_the_game().map(of_seat).fold(of_rounds, f64::max).clamp(0.0, 1.0)
}

/// The share of a race that a seat has behind it.
fn way_made<S: DeedSet>(view: View<'_, S>, seat: Seat) -> f64 {
    let all = (view.rules.size() * view.rules.tokens()) as f64;
    if view.rules.goal.is_a_place() {
        1.0 - view.state.steps_left(view.rules, seat) as f64 / all
    } else {
        0.0
    }
}

/// Gives `put` the numbers of a player who is in the game, and says how many places they have.
pub(super) fn write<S: DeedSet>(
    view: View<'_, S>,
    seat: Seat,
    late: f64,
    put: impl FnMut(usize, f64),
) -> usize {
    let (rules, scripts, ledger) = (view.rules, view.scripts(), view.ledger());
    let (state, mut out) = (&view.game.state, Writer { put, next: STANDING, late });
    let (player, is_mover) = (&state.players[seat], seat == state.turn.mover);
    let standing = view.standing(seat);
    out.amount(standing);
    // So that it pays to hinder the player who is ahead.
    out.amount(standing * standing.abs());
    out.amount(1.0);
    out.amount(is_mover.into());
    out.amount((!is_mover && seat == state.next_after(state.turn.mover)).into());
    out.amount(way_made(view, seat));
    out.amount(player.token.turns_to_miss.into());
    out.amount((player.token.is_jailed() || player.token.is_held).into());
    out.amount(ledger.of(seat).laps.into());
    for condition in scripts.win_if.iter().chain(&scripts.stop_if).take(MOST_OF_A_KIND) {
        let nearness = view.nearness(condition, seat);
        out.amount(nearness);
        out.amount(nearness.max(0.0).powi(4));
    }
    let cash = view.spendable(seat) as f64;
    out.amount(cash);
    out.amount(cash.max(0.0).sqrt());
    for (id, counter) in scripts.counters.iter_enumerated().take(MOST_OF_A_KIND) {
        // A shared counter is the same for all, so only whose turn it is can make it matter.
        let above =
            (ledger.counter(id, seat) - counter.min) * i64::from(is_mover || !counter.is_shared);
        out.amount(above as f64);
        out.amount((above as f64).sqrt());
        out.amount(if is_mover && !counter.is_shared { above as f64 } else { 0.0 });
        let values = counter.max - counter.min;
        out.some_of(
            if values <= MOST_VALUES { values as usize } else { 0 },
            (above as usize).checked_sub(1),
        );
    }
    let place = |square: usize| square * rules.size().min(MOST_SQUARES) / rules.size();
    let squares = rules.size().min(MOST_SQUARES);
    match &state.teams {
        Some(teams) => out.some_of(squares, teams.of(seat).steps().map(|step| place(step.into()))),
        None => out.some_of(squares, [place(player.token.square.index())]),
    }
    let kind = |(deck, card)| scripts.kept.range(..(deck, card)).count();
    out.some_of(
        scripts.kept.len().min(MOST_OF_A_KIND),
        state.cards.hand(seat).map(|it| kind((it.deck, it.card))),
    );
    out.some_of(scripts.characters.len(), ledger.of(seat).character.map(usize::from));
    out.some_of(scripts.dice.len().min(MOST_OF_A_KIND), ledger.of(seat).dice.map(usize::from));
    if !rules.deeds.is_empty() {
        let (property, mut sums) = (&view.game.property, [0.0; 5]);
        for id in property.of(seat).iter() {
            let (deed, is_free) = (rules.deed(id), !property.mortgaged.has(id));
            let share =
                property.of(seat).count_in(&deed.members) as f64 / f64::from(deed.group_size);
            let price = (deed.price - if is_free { 0 } else { deed.mortgage }) as f64;
            let own = [
                1.0,
                price,
                price * share * share,
                property.level(id).into(),
                view.rent(id, 7) as f64,
            ];
            sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
        sums.into_iter().for_each(|sum| out.amount(sum));
    }
    out.next
}
