//! What a game that is played step by step keeps of its events.

use std::collections::VecDeque;

use super::event::Event;
use super::flow::observer::{GameEvent, GameObserver};
use super::scene::{Camera, Scene};
use super::state::State;
use crate::limits;
use crate::rules::Rules;

/// The latest events of a stepped game.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    pub(super) events: VecDeque<Event>,
    /// How many at its end no seated bot has heard of.
    untold: usize,
    /// Only in a game that a screen shows.
    camera: Option<Camera>,
}

impl EventLog {
    pub(super) fn take_scenes(&mut self) -> Vec<Scene> {
        let camera = self.camera.get_or_insert_with(|| Camera::after(self.events.iter()));
        std::mem::take(&mut camera.scenes)
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.untold = 0;
    }

    pub(crate) fn take_untold(&mut self) -> impl Iterator<Item = &Event> {
        let untold = std::mem::take(&mut self.untold).min(self.events.len());
        self.events.range(self.events.len() - untold..)
    }
}

impl GameObserver for EventLog {
    fn hears_rolls(&self) -> bool {
        true
    }

    fn observe(&mut self, rules: &Rules, state: &State, event: GameEvent<'_>) {
        let seen = Event::seen(rules, state, event);
        if let Some(camera) =
            self.camera.as_mut().filter(|it| it.scenes.len() < limits::KEPT_EVENTS)
        {
            camera.follow(rules, state, event, seen.as_ref());
        }
        let Some(event) = seen else { return };
        if self.events.len() == limits::KEPT_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
        self.untold += 1;
    }
}
