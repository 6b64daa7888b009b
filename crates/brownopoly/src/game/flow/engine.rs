//! Runs a game until it ends, or until it needs an answer that nobody at hand can give.
//!
//! A question goes straight to the [`Decider`]. If that has no answer, the task that asked is put
//! back and the engine stops. When it runs again, the task asks the same question again.

use std::marker::PhantomData;

use super::chance::{ChanceSource, Hidden};
use super::observer::{GameEvent, GameObserver};
use crate::error::{Error, Result};
use crate::game::action::{Action, Decision, Question};
use crate::game::compiled::CompiledRules;
use crate::game::compiled::moves::Moves;
use crate::game::sets::deed_set::{DeedSet, LargeSet, SmallSet};
use crate::game::state::full_state::{AnyState, FullState, with_state};
use crate::game::state::task::Task;
use crate::game::state::view::View;
use crate::game::table::{Table, with_view};
use crate::ids::Seat;
use crate::rules::Ending;

/// Answers for the seats that the engine can ask without stopping. Its answers have to be legal,
/// since only an audit checks them.
pub(crate) trait Decider<S: DeedSet> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action>;
}

/// A decider for boards of any size.
pub(crate) trait AnyDecider: Decider<SmallSet> + Decider<LargeSet> {}

impl<D: Decider<SmallSet> + Decider<LargeSet>> AnyDecider for D {}

/// Answers for nobody.
impl<S: DeedSet> Decider<S> for () {
    fn decide(&mut self, _: View<'_, S>, _: Seat, _: Question) -> Option<Action> {
        None
    }
}

/// Gives one answer, and leaves the questions after it to another decider.
struct Answered<'a, D: ?Sized> {
    answer: Option<Action>,
    others: &'a mut D,
}

impl<S: DeedSet, D: Decider<S> + ?Sized> Decider<S> for Answered<'_, D> {
    fn decide(&mut self, view: View<'_, S>, seat: Seat, question: Question) -> Option<Action> {
        self.answer.take().or_else(|| self.others.decide(view, seat, question))
    }
}

/// Why the engine has stopped.
pub(super) enum Stop {
    /// A decision is due, or the game is over.
    Paused,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of a step of the game, which goes on unless this is an error.
pub(super) type Flow<T = ()> = std::result::Result<T, Stop>;

/// The types that an engine works with. The fast ones are known when it is compiled.
pub(super) trait Parts {
    type Set: DeedSet;
    type Chance: ChanceSource + ?Sized;
    type Observer: GameObserver + ?Sized;
    type Decider: Decider<Self::Set> + ?Sized;
    /// Whether it can play rules that have scripts.
    const SCRIPTS: bool;
}

struct Types<S, C: ?Sized, O: ?Sized, D: ?Sized, const SCRIPTS: bool>(
    PhantomData<(S, *const C, *const O, *const D)>,
);

impl<S, C, O, D, const SCRIPTS: bool> Parts for Types<S, C, O, D, SCRIPTS>
where
    S: DeedSet,
    C: ChanceSource + ?Sized,
    O: GameObserver + ?Sized,
    D: Decider<S> + ?Sized,
{
    type Set = S;
    type Chance = C;
    type Observer = O;
    type Decider = D;
    const SCRIPTS: bool = SCRIPTS;
}

/// A game with all that it takes to move it on. Other files of this module add its rules.
pub(super) struct GameEngine<'a, P: Parts> {
    pub(super) rules: &'a CompiledRules,
    /// The table of moves, which is empty unless it can be used.
    pub(super) moves: &'a Moves,
    pub(super) game: &'a mut FullState<P::Set>,
    pub(super) hidden: &'a mut Hidden<P::Chance>,
    observer: &'a mut P::Observer,
    decider: &'a mut P::Decider,
}

impl Table {
    /// Plays on until `decider` has no answer. Each combination of types compiles a new engine, so
    /// this is for where speed counts, and [`resume`](Self::resume) for the rest. It leaves a game
    /// with scripts as it is.
    pub(crate) fn run<C, O, D>(
        &mut self,
        hidden: &mut Hidden<C>,
        observer: &mut O,
        decider: &mut D,
    ) -> Result<()>
    where
        C: ChanceSource + ?Sized,
        O: GameObserver + ?Sized,
        D: AnyDecider + ?Sized,
    {
        if self.rules.scripts.is_some() {
            return Ok(());
        }
        with_state!(&mut self.game, game => game.run::<C, O, D, false>(&self.rules, hidden, observer, decider))
    }

    /// As [`run`](Self::run), but it compiles only one engine, and leaves a large board as it is too.
    pub(crate) fn run_if_small<O: GameObserver, D: Decider<SmallSet>>(
        &mut self,
        hidden: &mut Hidden,
        observer: &mut O,
        decider: &mut D,
    ) -> Result<()> {
        match &mut self.game {
            AnyState::Small(game) if self.rules.scripts.is_none() => {
                game.run::<_, O, D, false>(&self.rules, hidden, observer, decider)
            }
            _ => Ok(()),
        }
    }

    /// Plays on in the same way, after any answer to the decision that is due. That has been
    /// [checked](Self::check).
    pub(crate) fn resume(
        &mut self,
        answer: Option<Action>,
        hidden: &mut Hidden<dyn ChanceSource + '_>,
        observer: &mut dyn GameObserver,
        others: &mut dyn AnyDecider,
    ) -> Result<()> {
        with_state!(&mut self.game, game => game.resume(&self.rules, answer, hidden, observer, others))
    }

    /// What a decider would answer to a decision at this table.
    pub(crate) fn ask(&self, decider: &mut dyn AnyDecider, decision: Decision) -> Option<Action> {
        with_view!(self, view => decider.decide(view, Seat::new(decision.seat), decision.question))
    }
}

impl<S: DeedSet> FullState<S> {
    #[inline(always)]
    fn run<C, O, D, const SCRIPTS: bool>(
        &mut self,
        rules: &CompiledRules,
        hidden: &mut Hidden<C>,
        observer: &mut O,
        decider: &mut D,
    ) -> Result<()>
    where
        C: ChanceSource + ?Sized,
        O: GameObserver + ?Sized,
        D: Decider<S> + ?Sized,
    {
        let no_moves = Moves::default();
        let moves = rules.moves().filter(|_| !observer.hears_rolls()).unwrap_or(&no_moves);
        GameEngine::<Types<S, C, O, D, SCRIPTS>> {
            rules,
            moves,
            game: self,
            hidden,
            observer,
            decider,
        }
        .run()
    }

    /// See [`Table::resume`].
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        rules: &CompiledRules,
        answer: Option<Action>,
        hidden: &mut Hidden<dyn ChanceSource + '_>,
        observer: &mut dyn GameObserver,
        others: &mut dyn Decider<S>,
    ) -> Result<()> {
        self.run::<_, _, _, true>(rules, hidden, observer, &mut Answered { answer, others })
    }
}

impl<P: Parts> GameEngine<'_, P> {
    fn run(mut self) -> Result<()> {
        self.game.state.turn.decision = None;
        if self.game.state.turn.ending.is_none()
            && let Err(Stop::Failed(error)) = self.play_turns()
        {
            return Err(error);
        }
        self.inspect()
    }

    pub(super) fn view(&self) -> View<'_, P::Set> {
        View { rules: self.rules, game: &*self.game }
    }

    #[inline(always)]
    pub(super) fn notify(&mut self, event: GameEvent<'_>) {
        self.observer.observe(self.rules, &self.game.state, event);
    }

    #[inline(always)]
    pub(super) fn follows_the_lead(&self) -> bool {
        self.observer.follows_the_lead()
    }

    /// Called before each question, task and roll.
    #[inline(always)]
    pub(super) fn inspect(&mut self) -> Result<()> {
        if self.observer.audits() {
            let view = View { rules: self.rules, game: &*self.game };
            view.audit(self.hidden.chance.decks())?;
        }
        self.observer.check()
    }

    /// Gets an answer, or stops. `task` is what asks again, unless the phase of the turn does.
    #[inline(always)]
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        question: Question,
        task: impl FnOnce() -> Option<Task>,
    ) -> Flow<Action> {
        self.inspect()?;
        let view = View { rules: self.rules, game: &*self.game };
        let Some(action) = self.decider.decide(view, seat, question) else {
            return Err(self.wait_for(Decision { seat: seat.index(), question }, task()));
        };
        if self.observer.audits() {
            view.check(Decision { seat: seat.index(), question }, &action)?;
        }
        self.notify(GameEvent::Acted { seat, question, action: &action });
        Ok(action)
    }

    #[cold]
    fn wait_for(&mut self, decision: Decision, task: Option<Task>) -> Stop {
        if let Some(task) = task {
            self.game.state.tasks.push_front(task);
        }
        self.game.state.turn.decision = Some(decision);
        Stop::Paused
    }

    pub(super) fn end_game(&mut self, ending: Ending) -> Stop {
        self.game.state.turn.ending = Some(ending);
        Stop::Paused
    }

    pub(super) fn do_tasks(&mut self) -> Flow {
        if self.is_scripted() {
            self.do_each_task()?;
            while self.run_frame()? {
                self.do_each_task()?;
            }
        }
        if self.game.state.tasks.is_empty() { Ok(()) } else { self.do_each_task() }
    }

    #[inline(never)]
    fn do_each_task(&mut self) -> Flow {
        while let Some(task) = self.game.state.tasks.pop_front() {
            self.inspect()?;
            match task {
                Task::Pay(payment) => self.settle(payment)?,
                Task::Auction(auction) => self.auction(auction)?,
                Task::Poll(poll) => self.poll(poll)?,
                Task::Place { seat, hotel, price } => self.place(seat, hotel, price)?,
                Task::TakeOver { seat, deed } => self.take_over(seat, deed)?,
                Task::Answer => self.answer_offer()?,
                Task::Deal { dealt } => self.deal(dealt)?,
                // The rest of a roll is void once its player is bankrupt.
                _ if self.game.state.players[self.game.state.turn.mover].is_out => {}
                Task::Choose { amount, instead } => self.choose(amount, instead)?,
                Task::Draw { deck, roll } => self.draw(deck, roll)?,
                Task::Pick { choice, roll } => self.pick(choice, roll)?,
                Task::PickToken => self.pick_token()?,
                Task::FollowCapture => self.follow_capture()?,
                Task::Land { square, surcharge } => self.land(square, surcharge)?,
                Task::Sale { deed } => self.offer_for_sale(deed)?,
                Task::Bus { .. } | Task::Triple => self.choose_move(task)?,
                Task::MoveOn => self.move_on()?,
                Task::PayByRank { rank, amount, is_owed_by_mover } => {
                    self.pay_by_rank(self.game.state.turn.mover, (rank, amount), is_owed_by_mover)
                }
                Task::Receive { deed } => self.hand_over(deed, self.game.state.turn.mover),
            }
        }
        Ok(())
    }
}
