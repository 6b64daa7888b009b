//! Runs what a scripted game has left to do, one frame at a time: the parts of a roll, the effects
//! between them, and kept cards.

use super::chance::ChanceSource;
use super::engine::{Flow, GameEngine, Parts, Stop};
use super::observer::{GameEvent, ScriptEvent};
use crate::error::{Error, ErrorKind};
use crate::game::action::{Action, Question};
use crate::game::payment::Payment;
use crate::game::state::cards::HeldCard;
use crate::game::state::ledger::{Awaited, Frame, Ledger, RollPart, Subject};
use crate::game::state::picks::Pick;
use crate::game::state::task::Phase;
use crate::ids::{ChoiceId, Seat};
use crate::limits;
use crate::rules::{Moment, Scripts};
use crate::text::grouped;
use crate::turn::{self, Arrival, Roll};

impl<'a, P: Parts> GameEngine<'a, P> {
    /// The engines that are compiled for speed never play such rules, and have none of this code.
    #[inline(always)]
    pub(super) fn is_scripted(&self) -> bool {
        P::SCRIPTS && self.game.state.ledger.is_some()
    }

    pub(super) fn scripts(&self) -> &'a Scripts {
        self.rules.scripts.as_deref().expect("only rules with scripts come here")
    }

    pub(super) fn ledger(&mut self) -> &mut Ledger {
        self.game.state.ledger.as_deref_mut().expect("only rules with scripts come here")
    }

    pub(super) fn tell(&mut self, seat: Seat, event: ScriptEvent) {
        self.notify(GameEvent::Script { seat, event });
    }

    /// Has the script that a choice stands for go on with the mover's roll.
    pub(super) fn begin_script(&mut self, choice: ChoiceId, roll: Roll, arrival: Arrival) {
        let subject = Subject { seat: self.game.state.turn.mover, is_aside: false };
        let (script, ledger) = (self.scripts().of_choices[choice], self.ledger());
        ledger.roll = roll;
        ledger.frames.push(Frame::Rest(arrival.square, arrival.surcharge));
        ledger.begin(subject, script);
    }

    /// Has the mover play any cards of a moment, and then meet its effects.
    pub(super) fn begin_moment(&mut self, moment: Moment) {
        let (scripts, mover) = (self.scripts(), self.game.state.turn.mover);
        let has_cards = self.game.state.cards.hand(mover).next().is_some();
        let ledger = self.ledger();
        let hooks = ledger.hooks(scripts, moment, mover).into_iter().rev();
        ledger.frames.extend(hooks.filter(|script| !script.is_empty()).map(Frame::Hook));
        ledger.frames.extend(has_cards.then_some(Frame::PlayCard(moment)));
    }

    /// Runs the effects of the start of a turn. A turn that is missed has none.
    #[inline(never)]
    pub(super) fn open_turn(&mut self, seat: Seat) -> Flow {
        let scripts = self.scripts();
        self.game.state.turn.phase = Phase::Jail { rolls: 1 };
        self.game.state.turn.drawn = 0;
        self.game.state.players[seat].token.rolls_again = false;
        let has_effects =
            self.view().can_roll(seat) && scripts.hooks_at(Moment::Turn).any(|it| !it.is_empty());
        self.ledger().steps = 0;
        self.ledger().frames.extend(has_effects.then_some(Frame::Roll(RollPart::Turn)));
        self.do_tasks()
    }

    /// Runs the effects of the end of a round, or what is left of them after a stop.
    #[inline(never)]
    pub(super) fn close_round(&mut self) -> Flow {
        let (scripts, state) = (self.scripts(), &mut self.game.state);
        if !matches!(std::mem::replace(&mut state.turn.phase, Phase::Closing), Phase::Closing) {
            let seats = Vec::from_iter(state.in_the_game());
            let last =
                seats.iter().copied().find(|&it| it == state.turn.mover).or(seats.last().copied());
            let (aside, ledger) = (|seat| Subject { seat, is_aside: true }, self.ledger());
            for &seat in seats.iter().rev() {
                ledger.begin(aside(seat), ledger.hooks(scripts, Moment::Round, seat)[1]);
            }
            last.into_iter()
                .for_each(|seat| ledger.begin(aside(seat), scripts.hooks.at(Moment::Round)));
        }
        self.do_tasks()?;
        self.judge_the_last_round();
        if self.ledger().is_last_round { Err(self.end_by_the_goal()) } else { Ok(()) }
    }

    /// Runs the next frame, and says whether there was one. It stays in place for as long as it waits.
    #[inline(never)]
    pub(super) fn run_frame(&mut self) -> Flow<bool> {
        let Some(&frame) = self.ledger().frames.last() else { return Ok(false) };
        let seat = frame.seat().unwrap_or(self.game.state.turn.mover);
        if self.game.state.players[seat].is_out {
            return Ok(self.ledger().frames.pop().is_some());
        }
        let awaited = self.view().awaited_by(frame);
        if awaited.is_some_and(|it| !self.hidden.chance.is_ready(it)) {
            return Err(Stop::Paused);
        }
        let pick = self.ask_to_pick(seat, frame)?;
        self.ledger().frames.pop();
        self.count_step()?;
        match frame {
            Frame::Do(subject, script) => {
                self.ledger().begin(subject, script.rest());
                self.run_step(subject, script.first, (pick, awaited))?
            }
            Frame::Walk(subject, walk) => self.walk(subject, walk, pick)?,
            Frame::Draw(_, deck) => self.draw_aside(seat, deck)?,
            Frame::Rest(square, surcharge) => {
                let (rules, roll) = (self.rules, std::mem::take(&mut self.ledger().roll));
                let here = self.game.state.players[seat].token.square;
                let arrival = Arrival::on(square.filter(|&it| it == here), surcharge);
                self.step_from(seat, arrival, |token, sink| turn::rest(rules, token, &roll, sink))?
            }
            Frame::Hook(script) => {
                let route = self.game.state.teams.as_ref().map(|teams| teams.route_id(seat));
                let total = self.ledger().throw.map_or(0, |dice| dice.total);
                self.ledger().roll =
                    Roll { route, stride: self.rules.stride(total), ..Roll::default() };
                self.note_start_of_move(seat);
                self.ledger().frames.push(Frame::HookEnd);
                self.ledger().begin(Subject { seat, is_aside: false }, script);
            }
            Frame::HookEnd => self.end_hook(seat),
            Frame::PlayCard(moment) => {
                if let Some(Pick::Play(card)) = pick {
                    let script = self.scripts().kept[&(card.deck, card.card)].script;
                    self.put_back(card);
                    self.ledger().frames.extend([Frame::PlayCard(moment), Frame::Hook(script)]);
                }
            }
            Frame::Discard(_) => {
                if let Some(Pick::Discard(card)) = pick {
                    self.put_back(card);
                }
            }
            Frame::Roll(part) => self.run_part(seat, part, awaited)?,
            Frame::PayRent(deed) => {
                if let Some(owner) = self.game.property.owner(deed).filter(|&owner| owner != seat) {
                    let rent = self.ledger().rent;
                    self.settle(Payment::rent(seat, owner, deed, rent))?;
                }
            }
            Frame::OfferBuilding(deed) if pick == Some(Pick::Build(deed)) => {
                self.build_alone(seat, deed)
            }
            Frame::OfferBuilding(_) => {}
            Frame::DealCharacter(_) => self.deal_character(seat, awaited)?,
            Frame::Open(_) => {
                let (scripts, ledger) = (self.scripts(), self.ledger());
                for script in ledger.hooks(scripts, Moment::Start, seat).into_iter().rev() {
                    ledger.begin(Subject { seat, is_aside: true }, script);
                }
            }
        }
        Ok(true)
    }

    /// A lone option is taken without asking, and so is the first for a player who may be stalling.
    fn ask_to_pick(&mut self, seat: Seat, frame: Frame) -> Flow<Option<Pick>> {
        let picks = self.view().picks_of(frame).unwrap_or_default();
        let mut picked = picks.first().copied();
        if picks.len() > 1 && self.game.state.turn.drawn < limits::CHOICES_PER_ROLL {
            if let Action::Pick { option } =
                self.ask(seat, Question::Pick { options: picks.len() as u32 }, || None)?
            {
                picked = Some(picks[option as usize]);
            }
            self.game.state.turn.drawn += 1;
        }
        if let Some(pick) =
            picked.filter(|pick| picks.len() > 1 || matches!(pick, Pick::Option { .. }))
        {
            self.tell(seat, ScriptEvent::Picked(pick));
        }
        Ok(picked)
    }

    pub(super) fn count_step(&mut self) -> Flow {
        self.ledger().steps += 1;
        if self.ledger().steps <= limits::STEPS_PER_ROLL {
            return Ok(());
        }
        let state = &self.game.state;
        let message = format!(
            "the token never comes to rest: after {} steps of one roll, effects still lead on from {}",
            grouped(limits::STEPS_PER_ROLL.into()),
            self.rules.label(state.players[state.turn.mover].token.square)
        );
        Err(Error::new(ErrorKind::Rules, message).into())
    }

    fn run_part(&mut self, seat: Seat, part: RollPart, awaited: Option<Awaited>) -> Flow {
        let mut go_on = |next, moment| {
            self.ledger().frames.push(Frame::Roll(next));
            self.begin_moment(moment);
        };
        match part {
            RollPart::Turn => self.begin_moment(Moment::Turn),
            RollPart::Start => go_on(RollPart::Throw, Moment::BeforeRoll),
            RollPart::Throw if awaited.is_none() => {
                self.ledger().frames.push(Frame::Roll(RollPart::End))
            }
            RollPart::Throw => {
                self.throw_for_script(seat)?;
                self.ledger().frames.push(Frame::Roll(RollPart::Move));
                self.begin_moment(Moment::AfterThrow);
            }
            RollPart::Move => {
                let has_extra_roll = self.game.state.players[seat].token.rolls_again;
                let ledger = self.ledger();
                (ledger.has_extra_roll, ledger.own[seat.index()].dice) = (has_extra_roll, None);
                ledger.frames.push(Frame::Roll(RollPart::Rest));
                if let Some(dice) = self.ledger().throw.filter(|_| self.view().can_roll(seat)) {
                    self.game.state.turn.throw_total = dice.total.unsigned_abs();
                    self.move_by_dice(seat, dice)?;
                }
            }
            RollPart::Rest => {
                let is_free =
                    self.view().can_roll(seat) && !self.game.state.players[seat].in_jail();
                let rolls_again = std::mem::take(&mut self.ledger().has_extra_roll) && is_free;
                self.game.state.players[seat].token.rolls_again |= rolls_again;
                self.ledger().frames.push(Frame::Roll(RollPart::End));
                self.begin_moment(Moment::Rest);
            }
            RollPart::End => {}
        }
        Ok(())
    }

    /// Throws the mover's dice, without moving yet.
    pub(super) fn throw_for_script(&mut self, seat: Seat) -> Flow {
        let dice = match self.ledger().of(seat).dice {
            Some(other) => self.hidden.chance.throw_other(self.rules, seat, other)?,
            None => self.hidden.chance.throw(self.rules, seat)?,
        };
        self.notify(GameEvent::Threw { seat, dice });
        self.ledger().throw = Some(dice);
        Ok(())
    }

    /// Gives the mover's token what a script without a move has gathered for it.
    fn end_hook(&mut self, seat: Seat) {
        let roll = std::mem::take(&mut self.ledger().roll);
        let token = &mut self.game.state.players[seat].token;
        if (roll.rolls_again || roll.turns_to_miss > 0)
            && !token.is_jailed()
            && !token.has_finished(self.rules)
        {
            let mut events = Vec::new();
            turn::rest(self.rules, token, &roll, &mut events);
            events.into_iter().for_each(|event| self.notify(GameEvent::Rolled(event)));
        }
    }

    pub(super) fn keep(&mut self, card: HeldCard) {
        // Only a damaged saved game can ask for a copy that the deck lacks.
        if self.game.state.cards.copies_left(self.rules, card.deck, card.card) == 0 {
            return;
        }
        self.hidden.chance.withhold(card.deck, card.card);
        self.game.state.cards.keep(card);
        self.tell(card.holder, ScriptEvent::Kept);
        if self.game.state.cards.hand(card.holder).count() > self.scripts().hand_limit {
            self.ledger().frames.push(Frame::Discard(card.holder));
        }
    }

    pub(super) fn put_back(&mut self, card: HeldCard) {
        self.game.state.cards.give_up(card);
        self.hidden.chance.put_back(card.deck, card.card);
    }

    fn deal_character(&mut self, seat: Seat, awaited: Option<Awaited>) -> Flow {
        let scripts = self.scripts();
        let free = self.ledger().free_characters(scripts);
        let character = match (self.ledger().of(seat).character, awaited) {
            (Some(given), _) => given,
            (None, Some(Awaited::Lot(count))) => {
                let lot = self.hidden.chance.break_tie(count)?;
                self.notify(GameEvent::BrokeTie(lot));
                free[lot as usize]
            }
            (None, _) => free[0],
        };
        self.ledger().own[seat.index()].character = Some(character);
        self.tell(seat, ScriptEvent::Became(character));
        Ok(())
    }
}
