//! Who is ahead, and when a game is over.

use super::engine::{Flow, GameEngine, Parts, Stop};
use super::observer::GameEvent;
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::ledger::Way;
use crate::ids::Seat;
use crate::rules::{Ending, Moment};

impl<P: Parts> GameEngine<'_, P> {
    /// Ends the game if this bankruptcy is the last that it takes.
    pub(super) fn after_bankruptcy(&mut self) -> Flow {
        let players = &self.game.state.players;
        if self.rules.goal.stops_with(players.left.into(), players.count()) {
            return Err(self.stop(Way::Bankruptcy));
        }
        Ok(())
    }

    /// Ends the game after a round that is the rules' last, or the last that it is allowed.
    #[cold]
    pub(super) fn end_after_last_round(&mut self) -> Stop {
        let turn = &mut self.game.state.turn;
        turn.start_with(Seat::FIRST);
        if self.rules.goal.stops_after_round(turn.round) {
            self.stop(Way::Rounds)
        } else {
            self.end_game(Ending::Unfinished)
        }
    }

    /// Ends the game with the highest score as its winner, which is the richest unless the rules say otherwise.
    fn stop(&mut self, way: Way) -> Stop {
        if self.is_scripted() {
            self.ledger().way.get_or_insert(way);
            return self.end_by_the_goal();
        }
        self.end_with(self.alone_ahead(|seat| self.view().wealth(seat)))
    }

    fn end_with(&mut self, winner: Option<Seat>) -> Stop {
        self.end_game(winner.map_or(Ending::Tie, |winner| Ending::Winner(winner.index())))
    }

    /// After a roll of a scripted game, sees who has met a way to win or to stop it, from the mover on.
    #[inline(never)]
    pub(super) fn judge(&mut self, mover: Seat) -> Flow {
        let (view, scripts) = (self.view(), self.scripts());
        let (state, has_score) = (&view.game.state, scripts.score.is_some());
        let way_of = |seat, is_a_win: bool| {
            let (conditions, way): (_, fn(usize) -> Way) = if is_a_win {
                (&scripts.win_if, Way::WinIf)
            } else {
                (&scripts.stop_if, Way::StopIf)
            };
            let finishes = has_score != is_a_win && state.has_finished(self.rules, seat);
            finishes
                .then_some(Way::Finish)
                .or_else(|| conditions.iter().position(|it| view.holds(it, seat)).map(way))
        };
        let seats =
            [mover].into_iter().filter(|&it| !state.players[it].is_out).chain(state.others(mover));
        let (mut winners, mut way) = (SeatSet::NONE, None);
        for (seat, own) in seats.clone().filter_map(|seat| Some((seat, way_of(seat, true)?))) {
            winners = winners.with_if(seat, way.is_none() || scripts.finishes_round);
            way.get_or_insert(own);
        }
        let way = way.or_else(|| seats.clone().find_map(|seat| way_of(seat, false)));
        drop(seats);
        let ledger = self.ledger();
        (ledger.throw, ledger.rent, ledger.steps) = (None, 0, 0);
        if way.is_some()
            && (ledger.way.is_none() || (ledger.have_won.is_empty() && !winners.is_empty()))
        {
            (ledger.way, ledger.is_last_round) = (way, true);
        }
        ledger.have_won = ledger.have_won.union(winners);
        if way.is_some() && !scripts.finishes_round { Err(self.end_by_the_goal()) } else { Ok(()) }
    }

    /// No roll follows the effects of a game's last round, so a win by those is seen here.
    pub(super) fn judge_the_last_round(&mut self) {
        let (view, scripts) = (self.view(), self.scripts());
        let is_last =
            view.ledger().is_last_round || self.rules.goal.stops_after_round(view.state.turn.round);
        let has_effects = scripts.hooks_at(Moment::Round).any(|it| !it.is_empty());
        let way_of =
            |seat| Some((seat, scripts.win_if.iter().position(|it| view.holds(it, seat))?));
        let seats = view.state.in_the_game().filter(|_| is_last && has_effects);
        for (seat, way) in Vec::from_iter(seats.filter_map(way_of)) {
            let ledger = self.ledger();
            if ledger.have_won.is_empty() {
                ledger.way = Some(Way::WinIf(way));
            }
            ledger.have_won = ledger.have_won.with_if(seat, true);
        }
    }

    /// Ends a scripted game. Those who have met a way to win come first, and only a `score` tells them apart.
    pub(super) fn end_by_the_goal(&mut self) -> Stop {
        let view = self.view();
        let (have_won, has_score) = (view.ledger().have_won, view.scripts().score.is_some());
        let score = |seat| if have_won.has(seat) && !has_score { 0 } else { view.score(seat) };
        self.end_with(self.alone_ahead(|seat| (have_won.has(seat), score(seat))))
    }

    /// The leader of a race is furthest along, and that of any other game nearest to its goal.
    #[cold]
    pub(super) fn tell_who_leads(&mut self) {
        let leader = if self.is_scripted() {
            self.alone_ahead(|seat| (self.view().standing(seat) * 1e6) as i128)
        } else if self.rules.goal.is_a_place() {
            self.alone_ahead(|seat| std::cmp::Reverse(self.game.state.steps_left(self.rules, seat)))
        } else {
            self.alone_ahead(|seat| self.view().wealth(seat))
        };
        if let Some(leader) = leader {
            self.notify(GameEvent::Leads(leader));
        }
    }

    /// The player with the highest score among those who are left, unless several have it.
    fn alone_ahead<T: Ord>(&self, score: impl Fn(Seat) -> T) -> Option<Seat> {
        let left = || self.game.state.in_the_game();
        let most = left().map(&score).max()?;
        let mut best = left().filter(|&seat| score(seat) == most);
        best.next().filter(|_| best.next().is_none())
    }
}
