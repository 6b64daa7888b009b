//! The speed die. It only changes how far a throw moves, so the interpreter does the moving.

use super::chance::{ChanceSource, SpeedFace};
use super::engine::{Flow, GameEngine, Parts};
use super::observer::GameEvent;
use crate::game::action::{Action, Question};
use crate::game::sets::deed_set::Deeds;
use crate::game::state::task::Task;
use crate::ids::{DeedId, Seat};
use crate::rules::{Rules, Throw};
use crate::turn::{self, Event};

/// The throw of the two dice beside the speed die, which have no negative faces.
pub(crate) fn throw_of_pair(rules: &Rules, faces: [u32; 2]) -> Throw {
    rules.dice.throw(&faces.map(|face| face as i32))
}

impl<P: Parts> GameEngine<'_, P> {
    #[inline(always)]
    pub(crate) fn uses_speed_die(&self, seat: Seat) -> bool {
        let player = &self.game.state.players[seat];
        self.rules.has_speed_die && player.has_lapped && !player.token.is_detained(self.rules)
    }

    #[inline(never)]
    pub(crate) fn throw_with_speed_die(&mut self, seat: Seat) -> Flow {
        let (faces, speed) = self.hidden.chance.throw_with_speed_die(self.rules, seat)?;
        self.notify(GameEvent::ThrewThree { seat, faces, speed });
        let dice = throw_of_pair(self.rules, faces);
        let total = dice.total + speed.number() as i32;
        self.game.state.turn.throw_total = total as u32;
        self.game.state.turn.drawn = 0;
        self.pay_bonus(seat, dice);
        match speed {
            _ if speed.number() > 0 && faces == [speed.number(); 2] => self.queue(Task::Triple),
            SpeedFace::Bus if !self.is_one_double_too_many(seat, dice) => {
                self.queue(Task::Bus { faces })
            }
            SpeedFace::MoveOn => {
                self.queue(Task::MoveOn);
                self.move_by_throw(seat, dice)?;
            }
            _ => self.move_by_throw(seat, Throw { total, ..dice })?,
        }
        self.do_tasks()
    }

    fn is_one_double_too_many(&self, seat: Seat, dice: Throw) -> bool {
        let mut token = self.game.state.players[seat].token;
        let mut events = Vec::new();
        turn::throw_after_jail_choice(self.rules, &mut token, dice, &mut events);
        events.iter().any(|event| matches!(event, Event::TooManyDoubles(_)))
    }

    /// Has the mover choose how far to go.
    #[inline(never)]
    pub(crate) fn choose_move(&mut self, task: Task) -> Flow {
        let seat = self.game.state.turn.mover;
        let (question, dice) = match task {
            Task::Bus { faces: faces @ [first, second] } => {
                (Question::Bus { first, second }, throw_of_pair(self.rules, faces))
            }
            _ => (Question::Triple, Throw::default()),
        };
        match self.ask(seat, question, || Some(task))? {
            Action::Move { steps } => {
                self.move_by_throw(seat, Throw { total: steps as i32, ..dice })
            }
            _ => unreachable!("only a move answers that"),
        }
    }

    /// Takes the mover on to the next deed of the bank's, or else to the next rent that they owe.
    #[inline(never)]
    pub(crate) fn move_on(&mut self) -> Flow {
        // It comes after all else of the roll.
        if self.game.state.tasks.iter().any(|task| !matches!(task, Task::MoveOn)) {
            self.queue(Task::MoveOn);
            return Ok(());
        }
        let view = self.view();
        let seat = view.state.turn.mover;
        let token = view.state.players[seat].token;
        let track = self.rules.track;
        let next = |is_it: &dyn Fn(DeedId) -> bool| {
            (1..=track.size).find(|&steps| {
                let square = track.turned(token.square, steps as isize);
                self.rules.squares[square].deed.is_some_and(is_it)
            })
        };
        let charges_rent = |deed| {
            let owner = view.property.owner(deed).filter(|&owner| owner != seat);
            owner.is_some_and(|owner| !view.forgoes_rent(owner))
                && !view.property.mortgaged.has(deed)
        };
        match next(&|deed| !view.property.sold.has(deed)).or_else(|| next(&charges_rent)) {
            Some(steps) if !token.is_detained(self.rules) => self.move_further(seat, steps as u32),
            _ => Ok(()),
        }
    }
}
