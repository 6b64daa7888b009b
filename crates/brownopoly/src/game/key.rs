//! The key of a scripted game's state, which holds just what an answer depends on.
//!
//! A state's key is a 128-bit digest of those facts. Saved solutions hold such keys, so the facts and
//! their order are a format.

use super::action::Question;
use super::saved::task_as_text;
use super::state::State;
use super::state::ledger::{Frame, RollPart, Walk};
use super::state::task::{Phase, Task};
use super::stepper::Due;
use crate::ids::Seat;
use crate::rules::{DeckOrder, Lens, Rules, Script};
use crate::solver::Key;
use crate::turn::{Roll, TeamTurn, Token};

struct Digest([u64; 2]);

impl Digest {
    #[inline]
    fn add(&mut self, word: impl Into<i128>) {
        // The last step of SplitMix64, in which each bit changes half of all others.
        let mixed = |mut bits: u64| {
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        let (word, [first, second]) = (word.into() as u64, self.0);
        self.0 = [mixed(first ^ word), mixed(second.wrapping_add(word) ^ 0x9e37_79b9_7f4a_7c15)];
    }

    /// Small numbers, as one word.
    #[inline]
    fn add_all(&mut self, numbers: [u16; 4]) {
        self.add(numbers.into_iter().fold(0u64, |word, number| word << 16 | u64::from(number)));
    }

    fn add_place(&mut self, place: Option<impl Into<usize>>) {
        self.add(place.map_or(0, |it| it.into() as u64 + 1));
    }
}

impl Lens {
    /// Who is to decide, or else whose roll it is.
    pub(crate) fn actor(state: &State, due: Due) -> Seat {
        if let Due::Decision(decision) = due { Seat::new(decision.seat) } else { state.turn.mover }
    }

    /// How far a game has come, by a measure that play mostly raises.
    pub(crate) fn progress(&self, state: &State) -> u32 {
        let ledger = state.ledger.as_deref().expect("only scripted games have keys");
        let of_seat = |seat: Seat| {
            let counts =
                self.counters.iter().map(|&it| ledger.counter(it, seat).clamp(0, 10_000) as u32);
            counts.sum::<u32>() + state.players[seat].token.square.index() as u32
        };
        2 * state.players.seats().map(of_seat).sum::<u32>() + u32::from(ledger.throw.is_none())
    }

    pub(crate) fn key(&self, rules: &Rules, state: &State, due: Due) -> Key {
        let (ledger, turn) =
            (state.ledger.as_deref().expect("only scripted games have keys"), &state.turn);
        let players = state.players.count();
        let first = if self.is_mirrored { Self::actor(state, due) } else { Seat::FIRST };
        let place = |seat: Seat| ((seat.index() + players - first.index()) % players) as u16;
        let mut digest = Digest([1, 2]);
        let asked = match due {
            Due::Decision(due) => 1 + u16::from(due.question == Question::Jail),
            _ => 0,
        };
        let phase = match turn.phase {
            Phase::Between { .. } => 0,
            Phase::Jail { .. } => 1,
            Phase::Rolled { .. } => 2,
            Phase::Closing => 3,
        };
        digest.add(state.turn.ending.is_some());
        digest.add_all([
            asked,
            phase,
            place(turn.mover),
            (turn.order.is_reversed && players > 2).into(),
        ]);
        if self.has_clock {
            digest.add_all([
                place(turn.clock),
                ledger.is_last_round.into(),
                ledger.have_won.bits().into(),
                0,
            ]);
            digest.add(turn.round.min(self.most_round));
        }
        for seat in (0..players).map(|places| first.after(places, players)) {
            let (player, own) = (&state.players[seat], ledger.of(seat));
            let Token {
                square,
                doubles_in_a_row,
                jail_attempt,
                rolls_again,
                is_held,
                turns_to_miss,
            } = player.token;
            let is_rolling = seat == turn.mover;
            let flags = u16::from(rolls_again && is_rolling)
                | u16::from(is_held) << 1
                | u16::from(player.is_out) << 2;
            digest.add_all([
                doubles_in_a_row,
                jail_attempt,
                turns_to_miss,
                flags | own.character.map_or(0, |it| it.index() as u16 + 1) << 3,
            ]);
            let stands_for_itself = state.teams.is_none() || (is_rolling && ledger.throw.is_some());
            let dice = own.dice.map_or(0, |it| it.index() + 1) as u64;
            digest.add(if stands_for_itself { square.index() as u64 } else { 0 } | dice << 32);
            state
                .teams
                .iter()
                .flat_map(|teams| teams.of(seat).steps())
                .for_each(|step| digest.add(step));
            self.counters.iter().for_each(|&counter| digest.add(ledger.counter(counter, seat)));
            [
                (self.has_cash, player.cash),
                (self.most_laps > 0, own.laps.min(self.most_laps).into()),
            ]
            .into_iter()
            .filter(|it| it.0)
            .for_each(|it| digest.add(it.1));
        }
        if self.has_cash {
            digest.add(state.pot);
        }
        for (deck, seen) in
            rules.decks.iter().zip(state.cards.seen()).filter(|it| it.0.order != DeckOrder::Random)
        {
            let mut seen = Vec::from_iter(seen.iter().copied());
            if deck.order == DeckOrder::Reshuffle {
                seen.sort_unstable();
            }
            seen.into_iter().chain([u32::MAX]).for_each(|card| digest.add(card));
        }
        let mut held = Vec::from_iter(
            state
                .cards
                .out_of_decks()
                .map(|it| (place(it.holder), it.deck.index() as u16, it.card)),
        );
        held.sort_unstable();
        held.into_iter().for_each(|(seat, deck, card)| {
            digest.add_all([seat + 1, deck, (card >> 16) as u16, card as u16])
        });
        self.add_roll(&mut digest, rules, state, &place);
        Key([digest.0[0], digest.0[1], 0, 0])
    }

    /// Adds how far the turn has come.
    fn add_roll(
        &self,
        digest: &mut Digest,
        rules: &Rules,
        state: &State,
        place: &dyn Fn(Seat) -> u16,
    ) {
        let ledger = state.ledger.as_deref().expect("only scripted games have keys");
        let reads_throw = |script: Script| {
            self.throw_in_steps[script.first as usize..script.end as usize].contains(&true)
        };
        let mut reads_total =
            self.throw_at_the_end || (self.throw_in_moves && !state.tasks.is_empty());
        digest.add_all([
            0,
            ledger.frames.len() as u16,
            state.tasks.len() as u16,
            ledger.has_extra_roll.into(),
        ]);
        for &frame in &ledger.frames {
            let seat = frame.seat().map_or(0, place);
            let (kind, detail) = match frame {
                Frame::Do(subject, script) => (
                    u16::from(subject.is_aside),
                    u64::from(script.first) << 32 | u64::from(script.end),
                ),
                Frame::Walk(subject, Walk { steps_left, target, ends_chain, .. }) => {
                    digest.add_place(target);
                    (
                        2 + u16::from(subject.is_aside),
                        u64::from(steps_left) << 1 | u64::from(ends_chain),
                    )
                }
                Frame::Draw(_, deck) => (4, deck.index() as u64),
                Frame::Rest(square, _) => {
                    (5, square.is_some_and(|it| rules.squares[it].is_parking).into())
                }
                Frame::Hook(script) => (6, u64::from(script.first) << 32 | u64::from(script.end)),
                Frame::HookEnd => (7, 0),
                Frame::PlayCard(moment) => (8, moment as u64),
                Frame::Discard(_) => (9, 0),
                Frame::Roll(part) => (10, part as u64),
                Frame::PayRent(_) | Frame::OfferBuilding(_) => (11, 0),
                Frame::DealCharacter(_) => (12, 0),
                Frame::Open(_) => (13, 0),
            };
            digest.add(detail << 8 ^ u64::from(kind << 4 | seat));
            match frame {
                Frame::Do(_, script) | Frame::Hook(script) => reads_total |= reads_throw(script),
                Frame::Walk(..) | Frame::Draw(..) => reads_total |= self.throw_in_moves,
                Frame::Roll(RollPart::Move) => {
                    let dice = ledger.throw.unwrap_or_default();
                    digest.add_all([
                        dice.double.into(),
                        dice.again.into(),
                        dice.named.map_or(0, Into::into),
                        0,
                    ]);
                    reads_total = true;
                }
                _ => {}
            }
        }
        if reads_total {
            digest.add(
                ledger
                    .throw
                    .map_or(0, |dice| 2 * dice.total + i32::from(dice.double && self.has_double)),
            );
        }
        let Roll { stride, turns_to_miss, rolls_again, route: _ } = ledger.roll;
        digest
            .add(i64::from(stride) << 32 | i64::from(turns_to_miss) << 1 | i64::from(rolls_again));
        if rules.traits.tokens_interact && (ledger.has_the_roll() || !state.tasks.is_empty()) {
            digest.add_place(Some(state.turn.moved_from).filter(|_| state.teams.is_none()));
        }
        if let Some(TeamTurn {
            again_throws,
            tries_to_enter,
            total,
            moving,
            last_moved,
            is_last_roll,
        }) = state.teams.as_ref().map(|it| it.turn)
        {
            let [moving, last_moved] = [moving, last_moved].map(|step| step.map_or(0, |it| it + 1));
            digest.add_all([
                again_throws,
                tries_to_enter << 1 | u16::from(is_last_roll),
                moving,
                last_moved,
            ]);
            digest.add(total.map_or(i64::MIN, Into::into));
        }
        for &task in &state.tasks {
            // A payment names its seats as they are.
            digest.add(if matches!(task, Task::Pay(_)) { place(Seat::FIRST) } else { 0 });
            task_as_text(task).as_bytes().chunks(8).for_each(|bytes| {
                digest.add(bytes.iter().fold(0u64, |word, &byte| word << 8 | u64::from(byte)))
            });
        }
    }
}

impl State {
    /// Forgets the counts that only guard against endless turns, which no key tells apart.
    pub(crate) fn reset_guards(&mut self) {
        self.turn.drawn = 0;
        if let Phase::Jail { rolls } | Phase::Rolled { rolls } = &mut self.turn.phase {
            *rolls = 1;
        }
        self.ledger.iter_mut().for_each(|ledger| ledger.steps = 0);
    }
}
