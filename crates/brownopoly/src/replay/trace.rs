//! Tells a roll in words.

use crate::rules::Rules;
use crate::turn::{Account, Event, EventSink};

/// Settles a roll's payments in `account` and puts its events into words.
pub(super) struct Narrator<'a, 'rules> {
    pub(super) rules: &'a Rules,
    pub(super) account: &'a mut Account<'rules>,
    pub(super) faces: &'a [i32],
    pub(super) phrases: Vec<String>,
}

impl EventSink for Narrator<'_, '_> {
    fn emit(&mut self, event: Event) {
        let before = self.account.cash;
        self.account.emit(event);
        let Some(mut phrase) = event.told(self.rules, self.faces) else { return };
        if let Some(gain) = event.gain() {
            let (sign, cash) = (self.rules.currency(), self.account.cash);
            phrase += &format!(
                " ({} {sign}{cash})",
                if cash == before + gain { "now" } else { "held at" }
            );
        }
        self.phrases.push(phrase);
    }
}
