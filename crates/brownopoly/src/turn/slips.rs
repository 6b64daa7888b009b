//! Hooks for describing how other people's programs bend the rules.

use super::{Next, Token};
use crate::rules::{Rules, Throw};

/// A silent way to apply outcomes, which may differ from the rules.
pub(crate) trait Play {
    fn throw(&self, rules: &Rules, token: &mut Token, dice: Throw) -> Next;
    fn card(&self, rules: &Rules, token: &mut Token, deck: u32, card: u32) -> Next;
}

/// A way of failing to set the count of doubles back to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunSlip {
    /// After the limit, every further double jails too.
    KeepsJailing,
    /// After the limit, the count goes on and so never equals it again.
    CountsPast,
    /// Other throws leave the count as it is.
    SurvivesMisses,
}

impl RunSlip {
    pub(crate) const ALL: [Self; 3] = [Self::KeepsJailing, Self::CountsPast, Self::SurvivesMisses];

    pub(crate) fn described(self) -> &'static str {
        match self {
            Self::KeepsJailing => {
                "keeps its count of doubles after they jail the token, so that the next double jails it again"
            }
            Self::CountsPast => {
                "goes on counting doubles after they jail the token, so that further ones never jail it"
            }
            Self::SurvivesMisses => "keeps its count of doubles after a throw that is no double",
        }
    }

    /// A count that is past the limit is kept as the limit itself.
    pub(crate) fn before_throw(self, rules: &Rules, token: &mut Token) {
        if self == Self::CountsPast && Some(token.run) == rules.doubles.jail_after {
            token.run = 0;
        }
    }

    pub(crate) fn after_throw(
        self,
        rules: &Rules,
        before: &Token,
        token: &mut Token,
        dice: Throw,
        hit_limit: bool,
    ) {
        let Some(limit) = rules.doubles.jail_after else { return };
        match self {
            Self::KeepsJailing if hit_limit => token.run = limit - 1,
            Self::CountsPast if hit_limit || (before.run == limit && dice.double) => {
                token.run = limit
            }
            Self::SurvivesMisses if !dice.double => token.run = before.run,
            _ => {}
        }
    }
}
