//! Walks one token through the interpreter itself, for rules that do not fit a table.

use super::plan::Walk;
use crate::error::Result;
use crate::ids::{Seat, SquareId};
use crate::landing::Per;
use crate::random::Random;
use crate::rules::Rules;
use crate::turn::{Decks, DiceRoller, Token};
use typed_index_collections::{TiSlice, TiVec, ti_vec};

pub(super) struct Walker<'a> {
    rules: &'a Rules,
    per: Per,
    roller: DiceRoller,
    /// The last walk's count for each square.
    pub(super) counts: TiVec<SquareId, u64>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(rules: &'a Rules, per: Per) -> Self {
        Self { rules, per, roller: DiceRoller::new(&rules.dice), counts: ti_vec![0; rules.size()] }
    }

    pub(super) fn walk(&mut self, walk: Walk, random: &mut Random) -> Result<()> {
        let mut decks = Decks::new(self.rules, random);
        let mut token = Token::at_start(self.rules, Seat::FIRST);
        for rolls in [walk.warm_up, walk.rolls] {
            self.counts.raw.fill(0);
            token = tally(
                self.rules,
                &self.roller,
                &mut decks,
                random.split(),
                token,
                rolls,
                self.per,
                &mut self.counts,
            )?;
        }
        Ok(())
    }
}

#[expect(clippy::too_many_arguments, reason = "separate borrows let the rules stay in registers")]
#[inline(never)]
fn tally(
    rules: &Rules,
    roller: &DiceRoller,
    decks: &mut Decks,
    mut random: Random,
    mut token: Token,
    rolls: u32,
    per: Per,
    counts: &mut TiSlice<SquareId, u64>,
) -> Result<Token> {
    for _ in 0..rolls {
        if token.has_finished(rules) {
            decks.restart();
        }
        token = token.restarted(rules);
        decks.roll(rules, &mut token, roller.throw(&mut random), &mut ())?;
        counts[token.square] += u64::from(per.count(&token));
    }
    Ok(token)
}
