//! The keys that a saved game has under rules with scripts. Like the others, they never change.
//!
//! Scripts are given by the places of their steps, so the order in which the loader lists those is
//! a part of the format too.

use serde::{Deserialize, Serialize};

use super::format::{RollNames, SavedCard, SavedSurcharge};
use crate::game::sets::seat_set::SeatSet;
use crate::game::state::ledger::{Frame, Ledger, Own, RollPart, Subject, Walk};
use crate::game::table::Table;
use crate::ids::{CharacterId, DeckId, DeedId, DiceId, Seat, SquareId};
use crate::limits;
use crate::rules::{Moment, Script, Surcharge, Throw};
use crate::turn::Roll;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedLedger {
    /// Each counter for each seat in turn.
    counters: Vec<i64>,
    own: Vec<SavedOwn>,
    pub(super) hands: Vec<SavedCard>,
    frames: Vec<SavedFrame>,
    #[serde(with = "RollNames")]
    roll: Roll,
    #[serde(with = "SavedSurcharge")]
    surcharge: Option<Surcharge>,
    throw: Option<SavedThrow>,
    rent: i64,
    has_extra_roll: bool,
    is_last_round: bool,
    have_won: SeatSet,
}

#[derive(Serialize, Deserialize)]
struct SavedOwn(#[serde(with = "OwnNames")] Own);

#[derive(Serialize, Deserialize)]
struct SavedFrame(#[serde(with = "FrameNames")] Frame);

#[derive(Serialize, Deserialize)]
struct SavedThrow(#[serde(with = "ThrowNames")] Throw);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Own")]
struct OwnNames {
    laps: u32,
    character: Option<CharacterId>,
    dice: Option<DiceId>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Throw")]
struct ThrowNames {
    total: i32,
    double: bool,
    again: bool,
    named: Option<std::num::NonZeroU16>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Frame")]
enum FrameNames {
    Do(#[serde(with = "SubjectNames")] Subject, #[serde(with = "ScriptNames")] Script),
    Walk(#[serde(with = "SubjectNames")] Subject, #[serde(with = "WalkNames")] Walk),
    Draw(Seat, DeckId),
    Rest(Option<SquareId>, #[serde(with = "SavedSurcharge")] Option<Surcharge>),
    Hook(#[serde(with = "ScriptNames")] Script),
    HookEnd,
    PlayCard(#[serde(with = "MomentNames")] Moment),
    Discard(Seat),
    Roll(#[serde(with = "PartNames")] RollPart),
    PayRent(DeedId),
    OfferBuilding(DeedId),
    DealCharacter(Seat),
    Open(Seat),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Subject")]
struct SubjectNames {
    seat: Seat,
    is_aside: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Script")]
struct ScriptNames {
    first: u32,
    end: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Walk")]
struct WalkNames {
    from: SquareId,
    steps_left: u32,
    target: Option<SquareId>,
    ends_chain: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Moment")]
enum MomentNames {
    Start,
    Turn,
    BeforeRoll,
    AfterThrow,
    BeforeRent,
    Rest,
    Round,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RollPart")]
enum PartNames {
    Turn,
    Start,
    Throw,
    Move,
    Rest,
    End,
}

impl SavedLedger {
    pub(super) fn of(table: &Table) -> Option<Self> {
        let ledger = table.state().ledger.as_deref()?;
        Some(Self {
            counters: ledger.counters.to_vec(),
            own: ledger.own[..table.players().len()].iter().copied().map(SavedOwn).collect(),
            hands: table.state().cards.kept.iter().copied().map(SavedCard).collect(),
            frames: ledger.frames.iter().copied().map(SavedFrame).collect(),
            roll: ledger.roll,
            surcharge: ledger.surcharge,
            throw: ledger.throw.map(SavedThrow),
            rent: ledger.rent,
            has_extra_roll: ledger.has_extra_roll,
            is_last_round: ledger.is_last_round,
            have_won: ledger.have_won,
        })
    }

    pub(super) fn set_up(self, ledger: &mut Ledger) {
        ledger.counters = self.counters.into();
        ledger.own.iter_mut().zip(self.own).for_each(|(own, saved)| *own = saved.0);
        ledger.frames = self.frames.into_iter().map(|frame| frame.0).collect();
        (ledger.roll, ledger.surcharge) = (self.roll, self.surcharge);
        (ledger.throw, ledger.rent) = (self.throw.map(|it| it.0), self.rent);
        (ledger.has_extra_roll, ledger.is_last_round) = (self.has_extra_roll, self.is_last_round);
        ledger.have_won = self.have_won;
    }

    /// Whether every number that serves as an index, or that is added to, is in its range.
    pub(super) fn is_within(&self, table: &Table, is_roll: impl Fn(Roll) -> bool) -> bool {
        let (rules, players) = (&table.rules, table.players().len());
        let Some(scripts) = &rules.scripts else { return false };
        let longest_move = limits::FACE * limits::DICE as i64;
        let is_script = |it: Script| it.first <= it.end && it.end as usize <= scripts.steps.len();
        let is_frame = |&SavedFrame(frame): &SavedFrame| {
            frame.seat().is_none_or(|seat| seat.index() < players)
                && match frame {
                    Frame::Do(_, script) => is_script(script) && !script.is_empty(),
                    Frame::Hook(script) => is_script(script),
                    Frame::Walk(_, Walk { from, steps_left, .. }) => {
                        rules.track.has(from) && (1..=longest_move).contains(&steps_left.into())
                    }
                    Frame::Draw(_, deck) => deck.index() < rules.decks.len(),
                    Frame::PayRent(deed) | Frame::OfferBuilding(deed) => {
                        deed.index() < rules.deeds.len()
                    }
                    Frame::DealCharacter(_) => !scripts.characters.is_empty(),
                    _ => true,
                }
        };
        let is_own = |SavedOwn(own): &SavedOwn| {
            own.character.is_none_or(|it| it.index() < scripts.characters.len())
                && own.dice.is_none_or(|it| it.index() < scripts.dice.len())
        };
        let is_kept = |SavedCard(card): &SavedCard| {
            card.holder.index() < players && scripts.kept.contains_key(&(card.deck, card.card))
        };
        self.counters.len() == scripts.counters.len() * players
            && self.own.len() == players
            && self.own.iter().all(is_own)
            && self.hands.iter().all(is_kept)
            && self.frames.iter().all(is_frame)
            && (is_roll(self.roll) || self.roll == Roll::default())
            && self.throw.as_ref().is_none_or(|it| i64::from(it.0.total).abs() <= longest_move)
            && (0..=limits::GAME_CASH).contains(&self.rent)
    }
}
