//! Tells a roll in words.

use crate::rules::Rules;
use crate::turn::{Account, Event, EventSink};

/// Settles a roll's payments in `account` and puts its events into words.
pub(super) struct Narrator<'a, 'rules> {
    rules: &'a Rules,
    account: &'a mut Account<'rules>,
    faces: &'a [i32],
    phrases: Vec<String>,
}

impl<'a, 'rules> Narrator<'a, 'rules> {
    pub(super) fn new(
        rules: &'a Rules,
        account: &'a mut Account<'rules>,
        faces: &'a [i32],
    ) -> Self {
        Self { rules, account, faces, phrases: Vec::new() }
    }

    pub(super) fn add(&mut self, phrase: String) {
        self.phrases.push(phrase);
    }

    pub(super) fn finish(mut self, rolls_again: bool) -> String {
        self.phrases.extend(rolls_again.then(|| "rolls again".to_owned()));
        self.phrases.join(", ")
    }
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
