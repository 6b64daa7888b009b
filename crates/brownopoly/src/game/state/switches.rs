//! The switches of a table: facts that are on or off, and that only some rules have.
//!
//! Positions, saved games, pictures, learners and the front ends all take them from this list.

use serde::Serialize;

use super::State;
use crate::game::compiled::CompiledRules;
use crate::rules::{Op, Rules};

pub(crate) struct Switch {
    /// The name in positions, saved games and observations. A position's table of keys has it too.
    pub(crate) key: &'static str,
    /// What holds while it is on, such as "The bridge is open".
    pub(crate) text: &'static str,
    pub(crate) is_part_of: fn(&Rules) -> bool,
    pub(crate) is_on: fn(&State) -> bool,
    pub(crate) turn_on: fn(&mut State),
}

/// Each is off when a game opens.
pub(crate) const SWITCHES: &[Switch] = &[Switch {
    key: "reversed",
    text: "The order of play is reversed",
    is_part_of: |rules| rules.all_ops().any(|op| op == Op::ReverseOrder),
    is_on: |state| state.turn.order.is_reversed,
    turn_on: |state| state.turn.order.is_reversed = true,
}];

/// A fact about the whole table that is on or off, under rules that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SwitchView {
    /// The switch's key in a position.
    pub key: &'static str,
    /// What holds while the switch is on, in words.
    pub text: &'static str,
    /// Whether that holds now.
    pub is_on: bool,
}

/// The places in [`SWITCHES`] of those that are part of these rules.
pub(crate) fn places(rules: &Rules) -> Vec<usize> {
    (0..SWITCHES.len()).filter(|&at| (SWITCHES[at].is_part_of)(rules)).collect()
}

impl CompiledRules {
    pub(crate) fn switches_at(&self, state: &State) -> impl Iterator<Item = SwitchView> {
        self.switches.iter().map(|&at| {
            let Switch { key, text, is_on, .. } = SWITCHES[at];
            SwitchView { key, text, is_on: is_on(state) }
        })
    }

    /// Turns on the switch with this key, and says whether these rules have it.
    pub(crate) fn turn_on(&self, key: &str, state: &mut State) -> bool {
        let switch = self.switches.iter().map(|&at| &SWITCHES[at]).find(|it| it.key == key);
        switch.inspect(|switch| (switch.turn_on)(state)).is_some()
    }
}
