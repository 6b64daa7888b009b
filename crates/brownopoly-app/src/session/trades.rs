//! What people may do when they are offered a trade: counter it, and build on what it brings them.
//!
//! The engine asks each seat once between two turns, and a person may have had their say by the time
//! an offer comes. So they step in, and whoever was managing goes on afterwards.

use brownopoly::{Action, DeedView, Trade};
use serde::{Deserialize, Serialize};

use super::{Session, tried};
use crate::failure::Result;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Haggling {
    /// Who is to manage next, in turn. The last was managing when the first person stepped in.
    queue: Vec<usize>,
    /// Whether the next of them steps in as soon as the trade is settled.
    is_due: bool,
}

impl Haggling {
    /// Whether a person has stepped in, and another player waits to go on.
    pub(super) fn is_on(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Notes that a party to a trade is to get the floor.
    fn enqueue(&mut self, seat: usize) {
        if !self.queue.contains(&seat) {
            self.queue.insert(0, seat);
        }
        self.is_due = true;
    }
}

impl Session {
    /// Notes who has made the offer on the table, if nobody is waiting yet.
    fn interrupt_the_proposer(&mut self) {
        let proposer = self.game.table().offer().map(|(proposer, _)| proposer);
        if !self.notes.haggling.is_on() {
            self.notes.haggling.queue.extend(proposer);
        }
    }

    pub(super) fn accept(&mut self, seat: usize) -> Result<()> {
        self.interrupt_the_proposer();
        self.notes.haggling.enqueue(seat);
        self.answer_for_person(&Action::Accept)
    }

    pub(super) fn counter(&mut self, seat: usize, trade: &Trade) -> Result<()> {
        let offer = Action::Offer(Box::new(trade.clone()));
        let mut trial = self.game.clone();
        tried(&mut trial, &Action::Decline)?;
        trial.give_the_floor(seat)?;
        tried(&mut trial, &offer)?;
        self.interrupt_the_proposer();
        // A review is not to take this for a refusal.
        self.act(&Action::Decline)?;
        self.game.give_the_floor(seat)?;
        self.notes.haggling.is_due = true;
        self.answer_for_person(&offer)
    }

    /// Before anybody's acceptance is acted on. The maker of a counter-offer may then build too.
    pub(super) fn note_acceptance(&mut self) {
        let proposer = self.game.table().offer().map(|(proposer, _)| proposer);
        if let Some(proposer) = proposer.filter(|_| self.notes.haggling.is_due) {
            self.notes.haggling.enqueue(proposer);
        }
    }

    /// Between two turns: lets the next in the queue manage, if a trade has just been settled.
    pub(super) fn go_on_after_trade(&mut self) -> bool {
        std::mem::take(&mut self.notes.haggling.is_due) && self.pass_the_floor()
    }

    /// Between two turns: lets the next manage who has something to build on, or who was interrupted.
    pub(super) fn pass_the_floor(&mut self) -> bool {
        while self.notes.haggling.is_on() {
            let next = self.notes.haggling.queue.remove(0);
            let is_wanted = !self.notes.haggling.is_on() || self.has_a_whole_group(next);
            if is_wanted && self.game.give_the_floor(next).is_ok() {
                return true;
            }
        }
        false
    }

    /// Of streets. It only decides who is worth asking, and the engine says what they may build.
    fn has_a_whole_group(&self, seat: usize) -> bool {
        let deeds = Vec::from_iter(self.game.table().deeds());
        let is_whole = |deed: &DeedView<'_>| {
            deeds.iter().all(|it| it.group != deed.group || it.owner == Some(seat))
        };
        deeds.iter().any(|deed| deed.owner == Some(seat) && deed.house_cost > 0 && is_whole(deed))
    }
}
