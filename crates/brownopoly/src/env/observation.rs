//! What a player sees, as numbers from -1 to 1. One piece of code gives both the numbers and their names.

use std::fmt::Arguments;

use super::actions::most_options;
use super::offers::{Offers, completes};
use crate::game::{Bundle, Decision, DeedSet, Deeds, Question, View};
use crate::ids::{DeedId, Seat};
use crate::limits::SEATS;
use crate::rules::{Rules, Wealth};

const QUESTIONS: [&str; 14] = [
    "manage",
    "buy",
    "bid",
    "jail",
    "choose",
    "debt",
    "take_over",
    "trade",
    "demand",
    "bid_building",
    "place",
    "bus",
    "triple",
    "pick",
];
/// The round that is shown as a half.
const USUAL_ROUNDS: f32 = 50.0;

/// Takes the fields of an observation in their order.
pub(super) trait Fields {
    fn put(&mut self, name: Arguments<'_>, value: f32);

    /// So many fields, of which those at these places are 1.
    fn flags(
        &mut self,
        count: usize,
        name: impl Fn(usize) -> String,
        set: impl IntoIterator<Item = usize>,
    );
}

impl Fields for Vec<String> {
    fn put(&mut self, name: Arguments<'_>, _: f32) {
        self.push(name.to_string());
    }

    fn flags(
        &mut self,
        count: usize,
        name: impl Fn(usize) -> String,
        _: impl IntoIterator<Item = usize>,
    ) {
        self.extend((0..count).map(name));
    }
}

/// Fills an array that is all zeros.
pub(super) struct Values<'a> {
    all: &'a mut [f32],
    next: usize,
}

impl<'a> Values<'a> {
    pub(super) fn new(all: &'a mut [f32]) -> Self {
        all.fill(0.0);
        Self { all, next: 0 }
    }
}

impl Fields for Values<'_> {
    #[inline(always)]
    fn put(&mut self, _: Arguments<'_>, value: f32) {
        self.all[self.next] = value;
        self.next += 1;
    }

    #[inline(always)]
    fn flags(
        &mut self,
        count: usize,
        _: impl Fn(usize) -> String,
        set: impl IntoIterator<Item = usize>,
    ) {
        set.into_iter().for_each(|at| self.all[self.next + at] = 1.0);
        self.next += count;
    }
}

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

/// One seat's view of a table. Players are numbered by how many turns after it they move.
pub(super) struct Observer<'a, S: DeedSet> {
    pub(super) view: View<'a, S>,
    pub(super) seat: Seat,
    /// If it is being asked.
    pub(super) decision: Option<Decision>,
    pub(super) offers: &'a Offers,
    pub(super) money_unit: f32,
}

/// From any size to -1..1, with `half` as a half.
#[inline(always)]
fn squashed(value: f32, half: f32) -> f32 {
    value / (value.abs() + half)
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
    }

    fn players(&self) -> usize {
        self.view.state.players.count()
    }

    #[inline(always)]
    fn place_of(&self, seat: Seat) -> usize {
        let (other, own) = (seat.index(), self.seat.index());
        if other >= own { other - own } else { other + self.players() - own }
    }

    #[inline(always)]
    fn money(&self, amount: i64) -> f32 {
        squashed(amount as f32, self.money_unit)
    }

    /// How far along the board a square is.
    fn along(&self, square: usize) -> f32 {
        (square + 1) as f32 / self.view.rules.size() as f32
    }

    fn deed_flags(
        &self,
        fields: &mut impl Fields,
        name: &str,
        set: impl IntoIterator<Item = DeedId>,
    ) {
        let deeds = &self.view.rules.deeds;
        let name = |at: usize| format!("{name}_{}", deeds[DeedId::new(at)].square);
        fields.flags(deeds.len(), name, set.into_iter().map(DeedId::index));
    }

    fn of_question(&self, fields: &mut impl Fields) {
        let (view, rules) = (self.view, self.view.rules);
        let question = self.decision.map(|due| due.question);
        let (kind, square, amount, other) = match question {
            None => (None, None, 0, 0),
            Some(Question::Manage) => (Some(0), None, 0, 0),
            Some(Question::Buy { square }) => (Some(1), Some(square), 0, 0),
            Some(Question::Bid { square }) => (Some(2), Some(square), 0, 0),
            Some(Question::Jail) => (Some(3), None, rules.jail.fine, 0),
            Some(Question::Choose { amount, alternative }) => {
                (Some(4), None, amount, alternative.unwrap_or(0))
            }
            Some(Question::Debt { amount }) => (Some(5), None, amount, 0),
            Some(Question::TakeOver { square }) => (Some(6), Some(square), 0, 0),
            Some(Question::Trade) => (Some(7), None, 0, 0),
            Some(Question::Demand { .. }) => (Some(8), None, 0, 0),
            Some(Question::BidBuilding { least, .. }) => (Some(9), None, least, 0),
            Some(Question::Place { .. }) => (Some(10), None, 0, 0),
            Some(Question::Bus { .. }) => (Some(11), None, 0, 0),
            Some(Question::Triple) => (Some(12), None, 0, 0),
            Some(Question::Pick { .. }) => (Some(13), None, 0, 0),
        };
        let deed = square.map(|square| rules.deed(rules.deed_on(square)));
        fields.flags(QUESTIONS.len(), |at| format!("question.is_{}", QUESTIONS[at]), kind);
        fields.put(
            format_args!("question.amount"),
            self.money(deed.map_or(amount, |deed| deed.price)),
        );
        fields.put(format_args!("question.alternative"), self.money(other));
        let is_hotel = matches!(
            question,
            Some(
                Question::Demand { hotel: true }
                    | Question::BidBuilding { hotel: true, .. }
                    | Question::Place { hotel: true }
            )
        );
        fields.put(format_args!("question.is_about_a_hotel"), is_hotel.into());
        self.deed_flags(fields, "question.deed", deed.map(|deed| deed.id));
        for place in 0..self.players() {
            let own = view.property.of(self.seat.after(place, self.players()));
            let share =
                deed.map_or(0.0, |it| own.count_in(&it.members) as f32 / f32::from(it.group_size));
            fields.put(format_args!("question.group_share_of_player_{place}"), share);
        }
        let completes_for = |seat| deed.is_some_and(|deed| completes(view, seat, deed));
        let mut rivals = view.state.players.seats().filter(|&seat| seat != self.seat);
        fields.put(format_args!("question.completes_own_group"), completes_for(self.seat).into());
        fields.put(
            format_args!("question.completes_a_rivals_group"),
            rivals.any(completes_for).into(),
        );
        self.of_moves(fields, question);
    }

    /// Where each way to move would first lead.
    fn of_moves(&self, fields: &mut impl Fields, question: Option<Question>) {
        let rules = self.view.rules;
        let from = self.view.state.players[self.seat].token.square;
        if rules.has_speed_die {
            let (first, second) = if let Some(Question::Bus { first, second }) = question {
                (first, second)
            } else {
                (0, 0)
            };
            for (name, steps) in
                [("first_die", first), ("second_die", second), ("both_dice", first + second)]
            {
                let to = (steps > 0).then(|| rules.track.turned(from, steps as isize).index());
                fields.flags(rules.size(), |at| format!("question.bus_{name}_to_{at}"), to);
            }
        }
        let (choice, roll) = self.view.state.turn.choice;
        let is_due = matches!(question, Some(Question::Pick { .. }));
        for at in 0..most_options(rules) {
            let option = is_due.then(|| rules.choices[choice].get(at)).flatten();
            let to =
                option.map(|it| rules.target(from, it.effect.action, roll.stride).unwrap_or(from));
            fields.put(
                format_args!("question.option_{at}_leads_to"),
                to.map_or(0.0, |to| self.along(to.index())),
            );
        }
        let choices = rules.choices.len();
        fields.flags(
            choices,
            |at| format!("question.is_choice_{at}"),
            is_due.then_some(choice.index()),
        );
    }

    fn of_game(&self, fields: &mut impl Fields) {
        let (state, rules) = (&self.view.game.state, self.view.rules);
        let round = state.turn.round as f32;
        fields.put(format_args!("game.round"), squashed(round, USUAL_ROUNDS));
        let to_the_end = rules.goal.rounds.map_or(0.0, |last| round / last as f32);
        fields.put(format_args!("game.share_of_rounds_played"), to_the_end);
        fields.put(format_args!("game.jackpot"), self.money(state.pot));
        let (left, all) = (self.view.property.supply, rules.supply());
        fields.put(format_args!("game.houses_left"), left.houses as f32 / all.houses.max(1) as f32);
        fields.put(format_args!("game.hotels_left"), left.hotels as f32 / all.hotels.max(1) as f32);
        fields.flags(self.players(), |at| format!("game.own_seat_is_{at}"), [self.seat.index()]);
        fields.flags(
            self.players(),
            |at| format!("game.mover_is_player_{at}"),
            [self.place_of(state.turn.mover)],
        );
    }

    fn of_players(&self, fields: &mut impl Fields) {
        let (state, rules) = (&self.view.game.state, self.view.rules);
        let worth_of = worths(self.view);
        for place in 0..self.players() {
            let seat = self.seat.after(place, self.players());
            let (player, (worth, share)) = (&state.players[seat], worth_of(seat));
            let token = player.token;
            let values = [
                ("cash", self.money(player.cash)),
                ("net_worth", self.money(worth)),
                ("share_of_worth", share),
                ("is_bankrupt", player.is_out.into()),
                ("is_in_jail", token.is_jailed().into()),
                ("jail_attempt", f32::from(token.jail_attempt) / f32::from(rules.jail.attempts)),
                ("jail_cards", squashed(state.cards.held_by(seat) as f32, 1.0)),
                ("doubles_in_a_row", squashed(token.doubles_in_a_row.into(), 1.0)),
                ("turns_to_miss", squashed(token.turns_to_miss.into(), 1.0)),
                ("is_held", token.is_held.into()),
                ("has_lapped", player.has_lapped.into()),
                ("progress", self.along(token.square.index())),
            ];
            for (name, value) in values {
                fields.put(format_args!("player_{place}.{name}"), value);
            }
            let square = (!player.is_out).then_some(token.square.index());
            fields.flags(rules.size(), |at| format!("player_{place}.is_on_{at}"), square);
        }
    }

    fn of_deeds(&self, fields: &mut impl Fields) {
        let (property, rules) = (&self.view.game.property, self.view.rules);
        let deeds = &rules.deeds;
        for place in 0..self.players() {
            let own = property.of(self.seat.after(place, self.players()));
            let name = |at: usize| format!("player_{place}.owns_{}", deeds[DeedId::new(at)].square);
            fields.flags(deeds.len(), name, own.iter().map(DeedId::index));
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
        fields.flags(
            self.players(),
            |at| format!("trade.is_from_player_{at}"),
            from.map(|it| self.place_of(it)),
        );
        let nothing = Bundle::default();
        let (gets, gives) =
            offer.map_or((&nothing, &nothing), |(_, trade)| (&trade.give, &trade.take));
        for (name, deed_name, bundle, other, taker) in [
            ("gets", "trade.gets_deed", gets, gives, self.seat),
            ("gives", "trade.gives_deed", gives, gets, from.unwrap_or(self.seat)),
        ] {
            let deeds = || bundle.squares.iter().map(|&square| rules.deed(rules.deed_on(square)));
            let will_own = |deed: &DeedId| {
                let square = rules.deed(*deed).square.index();
                bundle.squares.contains(&square)
                    || (view.property.of(taker).has(*deed) && !other.squares.contains(&square))
            };
            let completes_a_group =
                deeds().any(|deed| rules.group_of(deed.id).deeds.iter().all(will_own));
            fields.put(format_args!("trade.{name}_cash"), self.money(bundle.cash));
            fields.put(
                format_args!("trade.{name}_prices"),
                self.money(deeds().map(|deed| deed.price).sum()),
            );
            fields.put(
                format_args!("trade.{name}_jail_cards"),
                squashed(bundle.jail_cards as f32, 1.0),
            );
            fields.put(format_args!("trade.{name}_a_whole_group"), completes_a_group.into());
            self.deed_flags(fields, deed_name, deeds().map(|deed| deed.id));
        }
    }

    /// The trades that it may offer.
    fn of_offers(&self, fields: &mut impl Fields) {
        let rules = self.view.rules;
        for (at, offer) in self.offers.iter().enumerate() {
            let offer = offer.filter(|_| self.decision.is_some());
            let partner = offer.map(|it| self.place_of(it.partner) - 1);
            fields.flags(
                self.players() - 1,
                |place| format!("offer_{at}.is_to_player_{}", place + 1),
                partner,
            );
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
