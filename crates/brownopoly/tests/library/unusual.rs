//! A Project Euler 84 simulator with bugs that `diagnose` does not know, and so must not explain.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bug {
    RoundedDice,
    DiceFromFourBits,
    OneDie,
    ThreeDice,
    SecondDieToFive,
    SecondDieFromTheFirst,
    DoublesMoveTwice,
    JailAfterTwoDoubles,
    JailAfterFourDoubles,
    ThirdDoubleCountedTwice,
    LapOf41,
    PassingGoCounted,
    JailCostsOneRoll,
    JailCostsThreeRolls,
    VisitorsWait,
    PoliceSendToGo,
    EachCardDrawnApart,
    NoCardAfterADouble,
    CardsFromTheLastSquare,
    CountedBeforeTheEffect,
    NotCountedAfterACard,
    ParkingMovesOn,
    RightRules,
}

use Bug::*;

#[rustfmt::skip]
pub(crate) const BUGS: [Bug; 22] = [
    RoundedDice, DiceFromFourBits, OneDie, ThreeDice, SecondDieToFive, SecondDieFromTheFirst, DoublesMoveTwice,
    JailAfterTwoDoubles, JailAfterFourDoubles, ThirdDoubleCountedTwice, LapOf41, PassingGoCounted,
    JailCostsOneRoll, JailCostsThreeRolls, VisitorsWait, PoliceSendToGo, EachCardDrawnApart, NoCardAfterADouble,
    CardsFromTheLastSquare, CountedBeforeTheEffect, NotCountedAfterACard, ParkingMovesOn,
];

struct Program {
    bug: Bug,
    random: Xoshiro256PlusPlus,
}

impl Program {
    fn below(&mut self, bound: usize) -> usize {
        (((self.random.next_u64() >> 32) * bound as u64) >> 32) as usize
    }

    /// The total, and whether it is a double.
    fn throw(&mut self) -> (usize, bool) {
        let mut die = || match self.bug {
            RoundedDice => self.below(10).div_ceil(2) + 1,
            DiceFromFourBits => self.below(16) % 6 + 1,
            _ => self.below(6) + 1,
        };
        let (a, b) = (die(), die());
        let b = match self.bug {
            OneDie => 0,
            SecondDieToFive => self.below(5) + 1,
            SecondDieFromTheFirst => a + self.below(7 - a),
            _ => b,
        };
        let more = match self.bug {
            ThreeDice => self.below(6) + 1,
            DoublesMoveTwice if a == b => a + b,
            _ => 0,
        };
        (a + b + more, a == b)
    }

    /// Where a card sends a token, with `from` the square that its move is measured from.
    fn card(&mut self, moving: usize, from: usize) -> Option<usize> {
        let card = match self.bug {
            EachCardDrawnApart => (0..moving).find(|_| self.below(16) == 0)?,
            _ => Some(self.below(16)).filter(|&card| card < moving)?,
        };
        let railway = ((from + 5) / 10 * 10 + 5) % 40;
        let utility = if (12..28).contains(&from) { 28 } else { 12 };
        Some([0, 10, 11, 24, 39, 5, railway, railway, utility, (from + 37) % 40][card])
    }

    fn play(&mut self, rolls: u64, counts: &mut [u64]) {
        let bug = self.bug;
        let (mut at, mut doubles, mut waits) = (0, 0, 0);
        for _ in 0..rolls {
            if waits > 0 {
                waits -= 1;
                counts[at] += 1;
                continue;
            }
            let (total, double) = self.throw();
            let last = at;
            at = match bug {
                LapOf41 if at + total > 40 => at + total - 41,
                _ => (at + total) % 40,
            };
            counts[0] += u64::from(bug == PassingGoCounted && (1..last).contains(&at));
            doubles = if double { doubles + 1 } else { 0 };
            let most =
                3 + u8::from(bug == JailAfterFourDoubles) - u8::from(bug == JailAfterTwoDoubles);
            if doubles == most {
                counts[at] += u64::from(bug == ThirdDoubleCountedTwice && at != 30);
                (at, doubles) = (10, 0);
            } else if at == 10 && bug == VisitorsWait {
                waits = 1;
            }
            let landed = at;
            let mut has_drawn = false;
            loop {
                let from = if bug == CardsFromTheLastSquare && at == landed { last } else { at };
                let onwards = match at {
                    30 => Some(if bug == PoliceSendToGo { 0 } else { 10 }),
                    20 if bug == ParkingMovesOn => Some(20 + self.throw().0),
                    _ if double && bug == NoCardAfterADouble => None,
                    2 | 17 | 33 => self.card(2, from),
                    7 | 22 | 36 => self.card(10, from),
                    _ => None,
                };
                let Some(onwards) = onwards else { break };
                has_drawn |= at != 30;
                at = onwards;
            }
            if at == 10 && (last + total) % 40 != 10 {
                waits =
                    u8::from(bug == JailCostsOneRoll) + 3 * u8::from(bug == JailCostsThreeRolls);
            }
            let counted = if bug == CountedBeforeTheEffect { landed } else { at };
            counts[counted] += u64::from(!(has_drawn && bug == NotCountedAfterACard));
        }
    }
}

/// The counts of so many games, each of so many rolls from the start.
pub(crate) fn counts(bug: Bug, games: u64, rolls: u64, seed: u64) -> Vec<u64> {
    let mut program = Program { bug, random: Xoshiro256PlusPlus::seed_from_u64(seed) };
    let mut counts = vec![0; 40];
    (0..games).for_each(|_| program.play(rolls, &mut counts));
    counts
}
