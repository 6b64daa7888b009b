//! Walks one token through the turn code itself, for ordered decks and very large boards.

use super::plan::Walk;
use crate::error::Result;
use crate::landing::Per;
use crate::random::Random;
use crate::rules::Rules;
use crate::turn::{Dealer, Thrower, Token};

pub(super) struct Walker<'a> {
    rules: &'a Rules,
    per: Per,
    thrower: Thrower,
    /// The last walk's count for each square.
    pub(super) counts: Vec<u32>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(rules: &'a Rules, per: Per) -> Self {
        Self { rules, per, thrower: Thrower::new(&rules.dice), counts: vec![0; rules.size()] }
    }

    pub(super) fn walk(&mut self, walk: Walk, random: &mut Random) -> Result<()> {
        let mut dealer = Dealer::new(self.rules, random);
        let mut token = Token::default();
        for rolls in [walk.warm_up, walk.rolls] {
            self.counts.fill(0);
            token = tally(
                self.rules,
                &self.thrower,
                &mut dealer,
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
    thrower: &Thrower,
    dealer: &mut Dealer,
    mut random: Random,
    mut token: Token,
    rolls: u32,
    per: Per,
    counts: &mut [u32],
) -> Result<Token> {
    for _ in 0..rolls {
        token = token.restarted(rules);
        dealer.roll(rules, &mut token, thrower.throw(&mut random), &mut ())?;
        counts[token.square as usize] += u32::from(per.counts(&token));
    }
    Ok(token)
}
