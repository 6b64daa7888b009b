//! A game's dice, decks, lots and sealed bids. They are kept apart from the table, which bots can see.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::compiled::CompiledRules;
use crate::game::state::ledger::Awaited;
use crate::game::table::Table;
use crate::ids::{DeckId, DeedId, DiceId, Seat};
use crate::limits::SEATS;
use crate::random::Random;
use crate::rules::{Rules, Throw};
use crate::turn::Decks;

pub(crate) const NO_BID: i64 = -1;

/// What the players cannot see.
#[derive(Debug)]
pub(crate) struct Hidden<C: ?Sized = SeededChance> {
    /// The sealed bids of the auction in progress.
    pub(crate) bids: [i64; SEATS],
    pub(crate) chance: C,
}

/// A face of the speed die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SpeedFace {
    One,
    Two,
    Three,
    Bus,
    MoveOn,
}

impl SpeedFace {
    const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Three, Self::Bus, Self::MoveOn, Self::MoveOn];

    /// What it adds to the throw.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Three => 3,
            Self::Bus | Self::MoveOn => 0,
        }
    }

    /// As in a log.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::One => "one",
            Self::Two => "two",
            Self::Three => "three",
            Self::Bus => "bus",
            Self::MoveOn => "move_on",
        }
    }
}

/// Where outcomes come from: a generator, or a log.
pub(crate) trait ChanceSource {
    fn throw(&mut self, rules: &CompiledRules, seat: Seat) -> Result<Throw>;
    /// A throw of the dice of a `use_dice`.
    fn throw_other(&mut self, rules: &CompiledRules, seat: Seat, dice: DiceId) -> Result<Throw>;
    /// Whether so many chances out of so many come up.
    fn try_luck(&mut self, wins: u32, out_of: u32) -> Result<bool>;
    /// The faces of the two dice, and that of the speed die.
    fn throw_with_speed_die(&mut self, rules: &Rules, seat: Seat) -> Result<([u32; 2], SpeedFace)>;
    /// `None` if all the deck's cards are held by players.
    fn draw(&mut self, deck: DeckId) -> Result<Option<u32>>;
    /// One of so many tied bidders, or characters.
    fn break_tie(&mut self, bidders: u32) -> Result<u32>;
    /// The deed that a seat is dealt, of those that are left.
    fn deal(&mut self, rules: &Rules, seat: Seat, deeds: &[DeedId]) -> Result<DeedId>;
    fn decks(&mut self) -> &mut Decks;

    /// Whether a scripted game may go on. If not, it stops in a state from which it asks again.
    fn is_ready(&mut self, _: Awaited) -> bool {
        true
    }

    fn withhold(&mut self, deck: DeckId, card: u32) {
        self.decks().withhold(deck, card);
    }

    fn put_back(&mut self, deck: DeckId, card: u32) {
        self.decks().put_back(deck, card);
    }
}

/// Each seat's dice, each deck and the lots, which also deal deeds and throw the speed die, have their own streams, so that two games with the same
/// seed keep the same dice however their decisions differ.
#[derive(Clone, Debug)]
pub(crate) struct SeededChance {
    pub(crate) dice: [Random; SEATS],
    pub(crate) ties: Random,
    pub(crate) decks: Decks,
}

impl<C> Hidden<C> {
    pub(crate) fn new(chance: C) -> Self {
        Self { bids: [NO_BID; SEATS], chance }
    }
}

impl Hidden {
    /// Fresh chance for a game that goes on from a table.
    pub(crate) fn seeded(table: &Table, random: &mut Random) -> Self {
        let placeholder = Random::of_bits(0);
        let chance = SeededChance {
            dice: std::array::from_fn(|_| placeholder.clone()),
            ties: placeholder,
            decks: Decks::default(),
        };
        let mut hidden = Self::new(chance);
        hidden.reseed(table, random);
        hidden
    }

    /// Draws fresh chance for a table, in the memory that it has.
    pub(crate) fn reseed(&mut self, table: &Table, random: &mut Random) {
        self.bids = [NO_BID; SEATS];
        for (seat, dice) in self.chance.dice.iter_mut().enumerate() {
            // The streams that follow do not depend on the number of players.
            let bits = random.bits();
            if seat < table.players().len() {
                *dice = Random::of_bits(bits);
            }
        }
        self.chance.ties = random.split();
        table.state().cards.arrange(&mut self.chance.decks, &table.rules, random);
    }

    /// A stream for the bots of this game, which leaves the game's own chance as it is.
    pub(crate) fn stream_for_bots(&self) -> Random {
        self.chance.ties.clone().split()
    }
}

impl Clone for Hidden {
    fn clone(&self) -> Self {
        Self { bids: self.bids, chance: self.chance.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { bids, chance: SeededChance { dice, ties, decks } } = source;
        self.bids = *bids;
        self.chance.dice.clone_from(dice);
        self.chance.ties.clone_from(ties);
        self.chance.decks.clone_from(decks);
    }
}

impl Table {
    /// Decks that fit all that the players have seen.
    pub(crate) fn possible_decks(&self, random: &mut Random) -> Decks {
        let mut decks = Decks::default();
        self.state().cards.arrange(&mut decks, &self.rules, random);
        decks
    }
}

impl ChanceSource for SeededChance {
    fn throw(&mut self, rules: &CompiledRules, seat: Seat) -> Result<Throw> {
        Ok(rules.roller.throw(&mut self.dice[seat.index() % SEATS]))
    }

    fn throw_other(&mut self, rules: &CompiledRules, seat: Seat, dice: DiceId) -> Result<Throw> {
        Ok(rules.other_rollers[dice].throw(&mut self.dice[seat.index()]))
    }

    fn try_luck(&mut self, wins: u32, out_of: u32) -> Result<bool> {
        Ok(self.ties.below(out_of) < wins)
    }

    /// The two dice take one draw, as without the speed die, so that a comparison pairs them.
    fn throw_with_speed_die(&mut self, rules: &Rules, seat: Seat) -> Result<([u32; 2], SpeedFace)> {
        let [first, second] = [0, 1].map(|die| &rules.dice.faces[die]);
        let pair = self.dice[seat.index()].below((first.len() * second.len()) as u32) as usize;
        Ok((
            [first[pair / second.len()], second[pair % second.len()]].map(i32::unsigned_abs),
            *self.ties.pick(&SpeedFace::ALL),
        ))
    }

    fn draw(&mut self, deck: DeckId) -> Result<Option<u32>> {
        Ok(self.decks.draw(deck))
    }

    fn break_tie(&mut self, bidders: u32) -> Result<u32> {
        Ok(self.ties.below(bidders))
    }

    fn deal(&mut self, _: &Rules, _: Seat, deeds: &[DeedId]) -> Result<DeedId> {
        Ok(*self.ties.pick(deeds))
    }

    fn decks(&mut self) -> &mut Decks {
        &mut self.decks
    }
}
