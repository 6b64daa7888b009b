//! What a player sees, as numbers from -1 to 1. One piece of code gives both the numbers and their names.

use std::fmt::Display;

use super::actions::{BUS, bus_steps, most_options};
use super::fields::{Fields, squashed};
use super::offers::{Offers, completes};
use super::questions::{QUESTIONS, kind_of};
use super::scripts;
use crate::game::{Bundle, Decision, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Route, Rules, Wealth};
use crate::turn::{TeamTurn, Teams, Token};

/// The round that is shown as a half.
const USUAL_ROUNDS: f32 = 50.0;

/// The amount that is shown as a half: the mean opening cash, or else what a game would need.
pub(super) fn money_unit(rules: &Rules) -> f32 {
    let cash = rules.opening_cash.values();
    let mean_cash = cash.iter().sum::<i64>() / cash.len() as i64;
    let highest_price = rules.deeds.iter().map(|deed| deed.price).max().unwrap_or(0);
    mean_cash.max(highest_price).max(rules.money.salary).max(1) as f32
}

/// Each seat's net worth, and its share of that of all. Debts count as nothing.
pub(super) fn worths<S: DeedSet>(view: View<'_, S>) -> impl Fn(Seat) -> (i64, f32) {
    let players = &view.game.state.players;
    let mut all = [0; SEATS];
    for seat in players.seats().filter(|&seat| !players[seat].is_out) {
        all[seat.index()] = (view.measure(seat, Wealth::Worth) as i64).max(0);
    }
    let total: f32 = all.iter().map(|&worth| worth as f32).sum();
    move |seat| {
        let even = f32::from(!players[seat].is_out) / f32::from(players.left);
        (all[seat.index()], if total > 0.0 { all[seat.index()] as f32 / total } else { even })
    }
}

/// One seat's view of a table. Players are numbered by how many seats to its left they sit.
pub(super) struct Observer<'a, S: DeedSet> {
    pub(super) view: View<'a, S>,
    pub(super) seat: Seat,
    /// The seat's decision, if it is being asked.
    pub(super) decision: Option<Decision>,
    pub(super) offers: &'a Offers,
    pub(super) money_unit: f32,
}

impl<S: DeedSet> Observer<'_, S> {
    pub(super) fn write(&self, fields: &mut impl Fields) {
        self.of_question(fields);
        self.of_game(fields);
        self.of_players(fields);
        if !self.view.rules.deeds.is_empty() {
            self.of_deeds(fields);
            self.of_trade(fields);
            self.of_offers(fields);
        }
        if self.view.rules.scripts.is_some() {
            let is_asked =
                self.decision.is_some_and(|due| matches!(due.question, Question::Pick { .. }));
            scripts::write(self.view, self.seat, is_asked, fields);
        }
    }

    fn players(&self) -> usize {
        self.view.state.players.count()
    }

    fn place_of(&self, seat: Seat) -> usize {
        let (other, own) = (seat.index(), self.seat.index());
        if other >= own { other - own } else { other + self.players() - own }
    }

    fn money(&self, amount: i64) -> f32 {
        squashed(amount as f32, self.money_unit)
    }

    /// How far along a seat's route a square is.
    fn along_route(&self, seat: Seat, square: SquareId) -> f32 {
        let Some(teams) = &self.view.state.teams else { return self.along(square.index()) };
        let route = teams.route(self.view.rules, seat);
        route.step_of(square).map_or(0.0, |step| f32::from(step + 1) / f32::from(route.last() + 1))
    }

    /// How far along the board a square is.
    fn along(&self, square: usize) -> f32 {
        (square + 1) as f32 / self.view.rules.size() as f32
    }

    fn deed_flags(
        &self,
        fields: &mut impl Fields,
        name: impl Display,
        set: impl IntoIterator<Item = DeedId>,
    ) {
        let squares = self.view.rules.deeds.iter().map(|deed| deed.square);
        fields.flags(name, squares, set.into_iter().map(DeedId::index));
    }

    fn of_question(&self, fields: &mut impl Fields) {
        let (view, rules) = (self.view, self.view.rules);
        let question = self.decision.map(|due| due.question);
        let (mut deed, mut amount, mut other, mut is_hotel) = (None, 0, 0, false);
        match question {
            Some(
                Question::Buy { square } | Question::Bid { square } | Question::TakeOver { square },
            ) => {
                deed = Some(rules.deed(rules.deed_on(square)));
            }
            Some(Question::Jail) => amount = rules.jail.fine,
            Some(Question::Choose { amount: due, alternative }) => {
                (amount, other) = (due, alternative.unwrap_or(0));
            }
            Some(Question::Debt { amount: due }) => amount = due,
            Some(Question::BidBuilding { hotel, least }) => (is_hotel, amount) = (hotel, least),
            Some(Question::Demand { hotel } | Question::Place { hotel }) => is_hotel = hotel,
            Some(Question::Bus { .. } | Question::Triple | Question::Pick { .. }) => {}
            Some(Question::Manage | Question::Trade) | None => {}
        }
        fields.flags("question.is", QUESTIONS.iter().map(|(name, _)| name), question.map(kind_of));
        fields.put(
            "question.amount",
            self.money(deed.map_or(amount, |deed| view.price(self.seat, deed.id))),
        );
        fields.put("question.alternative", self.money(other));
        fields.put("question.is_about_a_hotel", is_hotel.into());
        self.deed_flags(fields, "question.deed", deed.map(|deed| deed.id));
        for place in 0..self.players() {
            let own = view.property.of(self.seat.after(place, self.players()));
            let share =
                deed.map_or(0.0, |it| own.count_in(&it.members) as f32 / f32::from(it.group_size));
            fields.put(format_args!("question.group_share_of_player_{place}"), share);
        }
        let completes_for = |seat| deed.is_some_and(|deed| completes(view, seat, deed));
        let mut rivals = view.state.players.seats().filter(|&seat| seat != self.seat);
        fields.put("question.completes_own_group", completes_for(self.seat).into());
        fields.put("question.completes_a_rivals_group", rivals.any(completes_for).into());
        self.of_moves(fields, question);
    }

    /// Where each way to move would first lead.
    fn of_moves(&self, fields: &mut impl Fields, question: Option<Question>) {
        let rules = self.view.rules;
        let from = self.view.state.players[self.seat].token.square;
        if rules.has_speed_die {
            let steps = match question {
                Some(Question::Bus { first, second }) => bus_steps(first, second),
                _ => [0; BUS.len()],
            };
            for (name, steps) in BUS.into_iter().zip(steps) {
                let to = (steps > 0).then(|| rules.track.turned(from, steps as isize).index());
                fields.flags(format_args!("question.{name}_to"), 0..rules.size(), to);
            }
        }
        let state = &self.view.game.state;
        let is_of_a_script = rules.scripts.is_some()
            && state.teams.as_ref().is_none_or(|it| it.turn.total.is_none());
        let is_due = matches!(question, Some(Question::Pick { .. })) && !is_of_a_script;
        let options = if is_due { state.options(rules) } else { Vec::new() };
        for at in 0..most_options(rules) {
            let ends = options.get(at).map(|&[token, to]| [token, to.or(Some(from))]);
            let [token, to] = ends
                .unwrap_or_default()
                .map(|end| end.map_or(0.0, |it| self.along_route(self.seat, it)));
            fields.put(format_args!("question.option_{at}_leads_to"), to);
            if rules.tokens() > 1 {
                fields.put(format_args!("question.option_{at}_moves_from"), token);
                let ends = ends.and_then(|[token, to]| Some([token.unwrap_or(from), to?]));
                let captures = ends.is_some_and(|ends| state.captures(rules, self.seat, ends));
                fields.put(format_args!("question.option_{at}_captures"), captures.into());
            }
        }
        let turn = state.teams.as_ref().map(|teams| teams.turn);
        let is_a_choice = is_due && turn.is_none_or(|turn| turn.total.is_none());
        let choice = is_a_choice.then_some(state.turn.choice.0.index());
        fields.flags(
            "question.is_choice",
            0..if rules.scripts.is_some() { 0 } else { rules.choices.len() },
            choice,
        );
        if let Some(TeamTurn { again_throws, tries_to_enter, total, .. }) = turn {
            let longest = rules.dice.longest_throw().max(1) as f32;
            fields.put("question.throw", total.map_or(0.0, |total| total as f32 / longest));
            fields.put("game.again_throws", squashed(again_throws.into(), 1.0));
            fields.put("game.tries_to_enter", squashed(tries_to_enter.into(), 1.0));
        }
    }

    fn of_game(&self, fields: &mut impl Fields) {
        let (state, rules) = (&self.view.game.state, self.view.rules);
        let round = state.turn.round as f32;
        fields.put("game.round", squashed(round, USUAL_ROUNDS));
        let to_the_end = rules.goal.rounds.map_or(0.0, |last| round / last as f32);
        fields.put("game.share_of_rounds_played", to_the_end);
        fields.put("game.jackpot", self.money(state.pot));
        let (left, all) = (self.view.property.supply, rules.supply());
        fields.put("game.houses_left", left.houses as f32 / all.houses.max(1) as f32);
        fields.put("game.hotels_left", left.hotels as f32 / all.hotels.max(1) as f32);
        fields.flags("game.own_seat_is", 0..self.players(), [self.seat.index()]);
        fields.flags("game.mover_is_player", 0..self.players(), [self.place_of(state.turn.mover)]);
        for switch in rules.switches_at(state) {
            fields.put(format_args!("game.{}", switch.key), switch.is_on.into());
        }
    }

    fn of_players(&self, fields: &mut impl Fields) {
        let (state, rules) = (&self.view.game.state, self.view.rules);
        let worth_of = worths(self.view);
        for place in 0..self.players() {
            let seat = self.seat.after(place, self.players());
            let (player, (worth, share)) = (&state.players[seat], worth_of(seat));
            let token @ Token {
                square,
                doubles_in_a_row,
                jail_attempt,
                rolls_again: _,
                is_held,
                turns_to_miss,
            } = player.token;
            let values = [
                ("cash", self.money(player.cash)),
                ("net_worth", self.money(worth)),
                ("share_of_worth", share),
                ("is_bankrupt", player.is_out.into()),
                ("is_in_jail", token.is_jailed().into()),
                ("jail_attempt", f32::from(jail_attempt) / f32::from(rules.jail.attempts)),
                ("jail_cards", squashed(state.cards.held_by(seat) as f32, 1.0)),
                ("doubles_in_a_row", squashed(doubles_in_a_row.into(), 1.0)),
                ("turns_to_miss", squashed(turns_to_miss.into(), 1.0)),
                ("is_held", is_held.into()),
                ("has_lapped", player.has_lapped.into()),
                ("progress", self.progress(seat)),
            ];
            for (name, value) in values {
                fields.put(format_args!("player_{place}.{name}"), value);
            }
            if let Some(teams) = state.teams.as_ref().filter(|_| rules.has_teams()) {
                self.of_team(fields, teams, place);
                continue;
            }
            let square = (!player.is_out).then_some(square.index());
            fields.flags(format_args!("player_{place}.is_on"), 0..rules.size(), square);
        }
    }

    /// The mean of how far a seat's tokens have come.
    fn progress(&self, seat: Seat) -> f32 {
        let (state, rules) = (&self.view.game.state, self.view.rules);
        let Some(teams) = &state.teams else {
            return self.along(state.players[seat].token.square.index());
        };
        let all: f32 = teams.squares(rules, seat).map(|it| self.along_route(seat, it)).sum();
        all / rules.tokens() as f32
    }

    /// A player's tokens by the steps of their own route, so that every seat sees the board alike.
    fn of_team(&self, fields: &mut impl Fields, teams: &Teams, place: usize) {
        let (rules, team) = (self.view.rules, teams.of(self.seat.after(place, self.players())));
        let longest = rules.routes.iter().flat_map(|it| &it.all).map(Route::last).max();
        for step in 0..=longest.unwrap_or(0) {
            let share = f32::from(team.count(step)) / rules.tokens() as f32;
            fields.put(format_args!("player_{place}.tokens_on_step_{step}"), share);
        }
    }

    fn of_deeds(&self, fields: &mut impl Fields) {
        let (property, rules) = (&self.view.game.property, self.view.rules);
        for place in 0..self.players() {
            let own = property.of(self.seat.after(place, self.players()));
            self.deed_flags(fields, format_args!("player_{place}.owns"), own.iter());
            for first in (&rules.first_deeds).iter().map(|id| rules.deed(id)) {
                let share = own.count_in(&first.members) as f32 / f32::from(first.group_size);
                fields
                    .put(format_args!("player_{place}.share_of_group_at_{}", first.square), share);
            }
        }
        self.deed_flags(fields, "deeds.is_mortgaged", property.mortgaged.iter());
        for street in (&rules.streets).iter().map(|id| rules.deed(id)) {
            let level = f32::from(property.level(street.id)) / f32::from(street.top_level);
            fields.put(format_args!("deeds.buildings_on_{}", street.square), level);
        }
    }

    /// The trade that is offered to this seat.
    fn of_trade(&self, fields: &mut impl Fields) {
        let (view, rules) = (self.view, self.view.rules);
        let is_due = self.decision.is_some_and(|due| due.question == Question::Trade);
        let offer = view.game.state.offer.as_ref().filter(|_| is_due);
        let from = offer.map(|(from, _)| *from);
        fields.flags("trade.is_from_player", 0..self.players(), from.map(|it| self.place_of(it)));
        let nothing = Bundle::default();
        let (gets, gives) =
            offer.map_or((&nothing, &nothing), |(_, trade)| (&trade.give, &trade.take));
        let sides =
            [("gets", gets, gives, self.seat), ("gives", gives, gets, from.unwrap_or(self.seat))];
        for (name, bundle, other, taker) in sides {
            let deeds = || bundle.squares.iter().map(|&square| rules.deed(rules.deed_on(square)));
            let will_own = |deed: &DeedId| {
                let square = rules.deed(*deed).square.index();
                bundle.squares.contains(&square)
                    || (view.property.of(taker).has(*deed) && !other.squares.contains(&square))
            };
            let completes_a_group =
                deeds().any(|deed| rules.group_of(deed.id).deeds.iter().all(will_own));
            let values = [
                ("cash", self.money(bundle.cash)),
                ("prices", self.money(deeds().map(|deed| deed.price).sum())),
                ("jail_cards", squashed(bundle.jail_cards as f32, 1.0)),
                ("a_whole_group", completes_a_group.into()),
            ];
            for (what, value) in values {
                fields.put(format_args!("trade.{name}_{what}"), value);
            }
            self.deed_flags(fields, format_args!("trade.{name}_deed"), deeds().map(|deed| deed.id));
        }
    }

    /// The trades that it may offer.
    fn of_offers(&self, fields: &mut impl Fields) {
        let rules = self.view.rules;
        for (at, offer) in self.offers.iter().enumerate() {
            let offer = offer.filter(|_| self.decision.is_some());
            let partner = offer.map(|it| self.place_of(it.partner) - 1);
            fields.flags(format_args!("offer_{at}.is_to_player"), 1..self.players(), partner);
            fields
                .put(format_args!("offer_{at}.pays"), offer.map_or(0.0, |it| self.money(it.cash)));
            for (name, deed) in
                [("gets", offer.map(|it| it.take)), ("gives", offer.and_then(|it| it.give))]
            {
                let deed = deed.map(|id| rules.deed(id));
                let (square, price) = deed
                    .map_or((0.0, 0.0), |it| (self.along(it.square.index()), self.money(it.price)));
                fields.put(format_args!("offer_{at}.{name}_square"), square);
                fields.put(format_args!("offer_{at}.{name}_price"), price);
            }
        }
    }
}
