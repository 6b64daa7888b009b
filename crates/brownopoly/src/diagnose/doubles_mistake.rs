//! How other people's programs miscount doubles.

use crate::rules::{Rules, Throw};
use crate::turn::Token;

/// A way of failing to set the count of doubles back to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoublesMistake {
    /// After the limit, every further double jails too.
    KeepsJailing,
    /// After the limit, the count goes on and so never equals it again.
    CountsPast,
    /// Other throws leave the count as it is.
    SurvivesMisses,
}

impl DoublesMistake {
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
        if self == Self::CountsPast && Some(token.doubles_in_a_row) == rules.doubles.jail_after {
            token.doubles_in_a_row = 0;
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
            Self::KeepsJailing if hit_limit => token.doubles_in_a_row = limit - 1,
            Self::CountsPast if hit_limit || (before.doubles_in_a_row == limit && dice.double) => {
                token.doubles_in_a_row = limit
            }
            Self::SurvivesMisses if !dice.double => {
                token.doubles_in_a_row = before.doubles_in_a_row
            }
            _ => {}
        }
    }
}
