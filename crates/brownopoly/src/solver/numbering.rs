//! Works out from the rules how a race's positions are numbered.
//!
//! A position is a [`Key`] and two ranks, which say where the mover's and the rival's tokens stand on
//! their private squares. All positions with one key form a block. In most games that is a single one.

use super::key::{Fields, Key, Packer, Unpacker};
use super::private::PrivateSquares;
use crate::error::Result;
use crate::exact::Outcomes;
use crate::ids::{Seat, SquareId};
use crate::rules::{Effect, EffectAction, Route, Routes, Rules, Step};
use crate::turn::{Next, Race, Roll, Status, Token};

/// A race, with the places of the next cards in its `cycle` decks.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(crate) race: Race,
    pub(crate) places: u64,
}

/// Where a position is to be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) key: Key,
    /// The mover's, and that of the player who waits.
    pub(super) ranks: [u16; 2],
}

pub(super) struct Numbering {
    pub(super) rules: Rules,
    /// Whether two players are seen as the mover and the other, and private squares are ranked.
    pub(super) is_duel: bool,
    /// Whether it makes no difference which of the two is the mover.
    pub(super) is_mirrored: bool,
    /// For each seat, if the rules have routes.
    pub(super) private: Vec<PrivateSquares>,
    /// The most that some fields can be.
    most_missed: usize,
    most_stride: i32,
    place_count: u64,
}

/// The outcomes of chance, without any difference between throws that the rules ignore.
pub(crate) fn outcomes(rules: &Rules) -> Result<Outcomes<'_>> {
    Outcomes::new(rules, rules.dice.distinct_throws(rules.counts_doubles())?, true)
}

impl Numbering {
    pub(super) fn new(rules: &Rules, is_duel: bool) -> Result<Self> {
        let players = rules.players();
        let route = |routes: &'_ Routes, seat: Seat| routes.of_seat(seat, players);
        let mut private = Vec::new();
        let mut is_mirrored = is_duel && !rules.starts.differs();
        if let Some(routes) = &rules.routes {
            for seat in Seat::in_order(players) {
                let [own, rival] =
                    [seat, seat.after(1, players)].map(|it| routes.get(route(routes, it)));
                let is_ranked = is_duel && rules.has_teams();
                private.push(PrivateSquares::of(rules, routes, own, is_ranked.then_some(rival)));
                is_mirrored = is_mirrored && mirrors(rules, routes, own, rival);
            }
        }
        let longest_move = rules.all_effects().map(|effect| match effect.action {
            EffectAction::MoveBy(steps) => steps.abs(),
            _ => 0,
        });
        let longest_move = longest_move.fold(rules.dice.longest_throw() as i32, i32::max);
        Ok(Self {
            rules: rules.clone(),
            is_duel,
            is_mirrored,
            private,
            most_missed: rules.most_turns_to_miss().into(),
            most_stride: rules.stride(longest_move),
            place_count: outcomes(rules)?.place_count,
        })
    }

    /// Whether the mover's private tokens have a rank. One that an effect may yet hit has to keep its step.
    fn ranks_mover(race: &Race) -> bool {
        race.teams
            .as_ref()
            .is_some_and(|it| it.turn.moving.is_none() && it.turn.last_moved.is_none())
    }

    /// The address of a position that waits for no token to be picked. It spoils the position, and
    /// gives `None` if the game is over or the position has too many parts for a key.
    #[inline(always)]
    pub(super) fn address(&self, state: &mut State) -> Option<Address> {
        let mover = state.race.seats.status.mover()?;
        let (mut ranks, ranks_mover) = ([0; 2], Self::ranks_mover(&state.race));
        if let Some(teams) = state.race.teams.as_mut().filter(|_| self.is_duel) {
            for (place, seat) in [mover, mover.after(1, 2)].into_iter().enumerate() {
                if place == 1 || ranks_mover {
                    ranks[place] = self.private[seat.index()].take(&mut teams.all[seat.index()]);
                }
            }
        }
        let mut packer = Packer::default();
        self.visit(state, mover, &mut packer);
        Some(Address { key: packer.finish()?, ranks })
    }

    /// Sets up the position of a key in which no token is on a private square, and gives the number
    /// of ranks for the mover and for the player who waits.
    pub(super) fn unpack(&self, key: Key, state: &mut State) -> [u16; 2] {
        let mover = self.visit(state, Seat::FIRST, &mut Unpacker::new(key));
        state.race.seats.status = Status::ToRoll(mover);
        let Some(teams) = state.race.teams.as_ref().filter(|_| self.is_duel) else { return [1; 2] };
        let [own, other] =
            [mover, mover.after(1, 2)].map(|seat| self.private[seat.index()].ranks(teams.of(seat)));
        [if Self::ranks_mover(&state.race) { own } else { 1 }, other]
    }

    /// Gives the mover of an unpacked position a rank.
    pub(super) fn rank_mover(&self, race: &mut Race, rank: u16) {
        if let Some((teams, mover)) = race.teams.as_mut().zip(race.seats.status.mover()) {
            self.private[mover.index()].put(&mut teams.all[mover.index()], rank);
        }
    }

    /// Goes over all that matters of a position, and gives its mover.
    #[inline(always)]
    fn visit(
        &self,
        State { race, places }: &mut State,
        mut mover: Seat,
        fields: &mut impl Fields,
    ) -> Seat {
        let (rules, players) = (&self.rules, self.rules.players());
        if !self.is_mirrored {
            fields.index(&mut mover, players);
        }
        if players > 2 {
            fields.flag(&mut race.seats.order.is_reversed);
        }
        *places = fields.field(*places, self.place_count - 1);
        for seat in (0..players).map(|place| mover.after(place, players)) {
            let Token {
                square,
                doubles_in_a_row,
                jail_attempt,
                rolls_again: _,
                is_held,
                turns_to_miss,
            } = &mut race.seats.tokens[seat];
            fields.number(doubles_in_a_row, rules.doubles.jail_after.unwrap_or(0).into());
            fields
                .number(jail_attempt, rules.jail.square.map_or(0, |_| rules.jail.attempts.into()));
            fields.number(turns_to_miss, self.most_missed);
            match &mut race.teams {
                Some(teams) => {
                    let last = teams.route(rules, seat).last().into();
                    teams.all[seat.index()]
                        .steps_mut()
                        .iter_mut()
                        .for_each(|step| fields.number(step, last));
                }
                None => {
                    fields.index(square, rules.size());
                    fields.flag(is_held);
                }
            }
        }
        fields.flag(&mut race.stays_in_jail);
        self.visit_roll(race, mover, fields);
        mover
    }

    /// Goes over how far the mover's turn has come.
    #[inline(always)]
    fn visit_roll(&self, race: &mut Race, mover: Seat, fields: &mut impl Fields) {
        let rules = &self.rules;
        let (decks, token) = (rules.decks.len(), &mut race.seats.tokens[mover]);
        let (mut awaited, mut roll) = match race.next {
            Next::Rest(_) => (0, Roll::default()),
            Next::Card(deck, roll) => (1 + deck.index(), roll),
            Next::Choice(choice, roll) => (1 + decks + choice.index(), roll),
        };
        fields.index(&mut awaited, 1 + decks + rules.choices.len());
        if let Some((teams, routes)) = race.teams.as_mut().zip(rules.routes.as_ref()) {
            let route = teams.route(rules, mover);
            roll.route = Some(teams.route_id(mover));
            fields.number(&mut teams.turn.again_throws, routes.again_limit.unwrap_or(0).into());
            fields.number(&mut teams.turn.tries_to_enter, routes.enter_tries.into());
            fields.flag(&mut teams.turn.is_last_roll);
            let mut here = route.step_of(token.square).filter(|_| awaited > 0);
            for step in [&mut teams.turn.moving, &mut teams.turn.last_moved, &mut here] {
                let number = fields
                    .field(step.map_or(0, |it| u64::from(it) + 1), route.squares.len() as u64);
                *step = (number as Step).checked_sub(1);
            }
            token.square = here.map_or(token.square, |step| route.square(step));
        }
        race.next = Next::Rest(None);
        if awaited == 0 {
            return;
        }
        if race.teams.is_none() && rules.traits.tokens_interact {
            fields.index(&mut race.from, rules.size());
        }
        let Roll { stride, turns_to_miss, rolls_again, route: _ } = &mut roll;
        let shifted =
            fields.field((*stride + self.most_stride) as u64, 2 * self.most_stride as u64);
        *stride = shifted as i32 - self.most_stride;
        fields.number(turns_to_miss, self.most_missed);
        fields.flag(rolls_again);
        fields.flag(&mut token.rolls_again);
        race.next = match (awaited - 1).checked_sub(decks) {
            None => Next::Card((awaited - 1).into(), roll),
            Some(choice) => Next::Choice(choice.into(), roll),
        };
    }
}

/// Whether a token on one route fares step by step as it would on the other, and meets the rival
/// on the same steps.
fn mirrors(rules: &Rules, routes: &Routes, own: &Route, rival: &Route) -> bool {
    let leads_alike = |first: &Effect, second: &Effect| {
        let steps = |route: &Route, squares: &[SquareId]| {
            let mut steps = Vec::from_iter(squares.iter().filter_map(|&it| route.step_of(it)));
            steps.sort_unstable();
            steps
        };
        let is_alike = match (first.action, second.action) {
            (EffectAction::AdvanceTo(a), EffectAction::AdvanceTo(b))
            | (EffectAction::JumpTo(a), EffectAction::JumpTo(b)) => {
                own.step_of(a) == rival.step_of(b)
            }
            (EffectAction::AdvanceToNext(a), EffectAction::AdvanceToNext(b)) => {
                steps(own, &rules.groups[a].squares) == steps(rival, &rules.groups[b].squares)
            }
            (a, b) => a == b,
        };
        is_alike && first.ops == second.ops && first.ends_chain == second.ends_chain
    };
    let fares_alike = |(&a, &b): (&SquareId, &SquareId)| {
        let [first, second] = [a, b].map(|it| {
            let square = &rules.squares[it];
            (&square.leave_on, square.is_left_by_entering, rules.meeting_on(it), routes.is_open[it])
        });
        first == second
            && rival.step_of(a) == own.step_of(b)
            && leads_alike(&rules.effects[a], &rules.effects[b])
    };
    // Those of the squares come first. Any other effect is the same for both routes.
    let mut others = rules.all_effects().skip(rules.size());
    own.squares.len() == rival.squares.len()
        && own.squares.iter().zip(&rival.squares).all(fares_alike)
        && others.all(|effect| leads_alike(effect, effect))
}
