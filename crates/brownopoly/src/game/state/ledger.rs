//! What a game remembers under rules that have scripts: counters, characters, and what is left to run.

use smallvec::SmallVec;

use crate::game::sets::seat_set::SeatSet;
use crate::ids::{CharacterId, CounterId, DeckId, DeedId, DiceId, Seat, SquareId};
use crate::limits::SEATS;
use crate::rules::{Moment, Opening, Script, Scripts, Surcharge, Throw};
use crate::turn::Roll;

#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// Each counter for each seat in turn. A shared one has the same value for all.
    pub(crate) counters: SmallVec<[i64; 16]>,
    players: usize,
    pub(crate) own: [Own; SEATS],
    /// What is left to run, with the next at the end. It waits until the game's tasks are done.
    pub(crate) frames: SmallVec<[Frame; 8]>,
    /// What the mover's roll has gathered while a script or a walk has it.
    pub(crate) roll: Roll,
    /// For the rent where the mover's next move arrives.
    pub(crate) surcharge: Option<Surcharge>,
    /// That of the roll in progress, once it is made.
    pub(crate) throw: Option<Throw>,
    pub(crate) rent: i64,
    /// Whether an effect has earned another roll before this one was moved.
    pub(crate) has_extra_roll: bool,
    /// Whether the game ends with this round, and those who have met a way to win by then.
    pub(crate) is_last_round: bool,
    pub(crate) have_won: SeatSet,
    /// What has ended the game, or will end it.
    pub(crate) way: Option<Way>,
    /// The frames that the roll in progress has run.
    pub(crate) steps: u32,
}

/// What one player has beside counters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Own {
    pub(crate) laps: u32,
    pub(crate) character: Option<CharacterId>,
    /// For their next throw, in place of the game's.
    pub(crate) dice: Option<DiceId>,
}

/// A way for a game to end. The numbers count the conditions that `or` joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Finish,
    WinIf(usize),
    StopIf(usize),
    Rounds,
    Bankruptcy,
}

/// The player whom a script hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subject {
    pub(crate) seat: Seat,
    /// Whether it is no part of their roll, so that a token which it moves meets nothing.
    pub(crate) is_aside: bool,
}

/// Something that is left to run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Frame {
    Do(Subject, Script),
    Walk(Subject, Walk),
    /// A draw that is no part of a roll.
    Draw(Seat, DeckId),
    /// The mover's script is over without a move. Its square is that of the arrival which began it.
    Rest(Option<SquareId>, Option<Surcharge>),
    /// One of the mover's scripts that no arrival has begun, and its end.
    Hook(Script),
    HookEnd,
    PlayCard(Moment),
    Discard(Seat),
    Roll(RollPart),
    PayRent(DeedId),
    OfferBuilding(DeedId),
    DealCharacter(Seat),
    /// The effects before the game, once the characters are known.
    Open(Seat),
}

/// A move forwards that is made square by square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub(crate) from: SquareId,
    pub(crate) steps_left: u32,
    pub(crate) target: Option<SquareId>,
    pub(crate) ends_chain: bool,
}

/// The parts of a turn, between which effects may happen and cards be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RollPart {
    Turn,
    Start,
    Throw,
    Move,
    Rest,
    End,
}

/// Where a scripted game can stop, other than for a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaited {
    /// A turn or a roll is about to begin.
    Start,
    /// A roll is over, and has yet to be judged.
    End,
    Throw(Option<DiceId>),
    Card(DeckId),
    /// So many chances out of so many.
    Luck(u32, u32),
    /// One of so many alike.
    Lot(u32),
}

impl Ledger {
    /// Before the characters are dealt.
    pub(super) fn new(scripts: &Scripts, players: usize) -> Self {
        let meant = scripts.players_meant.filter(|_| players == 1).unwrap_or(players);
        let opening = Opening::new(&scripts.counters.raw, meant);
        let seats = || Seat::in_order(players).collect::<SmallVec<[_; SEATS]>>().into_iter().rev();
        let deals = seats().filter(|_| !scripts.characters.is_empty()).map(Frame::DealCharacter);
        Self {
            counters: opening
                .values()
                .chunks(meant)
                .flat_map(|all| &all[..players])
                .copied()
                .collect(),
            players,
            own: Default::default(),
            frames: seats().map(Frame::Open).chain(deals).collect(),
            roll: Roll::default(),
            surcharge: None,
            throw: None,
            rent: 0,
            has_extra_roll: false,
            is_last_round: false,
            have_won: SeatSet::NONE,
            way: None,
            steps: 0,
        }
    }

    pub(crate) fn counter(&self, counter: CounterId, seat: Seat) -> i64 {
        self.counters[counter.index() * self.players + seat.index()]
    }

    /// Gives a counter a value, within its bounds.
    pub(crate) fn set(&mut self, scripts: &Scripts, (id, seat): (CounterId, Seat), value: i64) {
        let counter = &scripts.counters[id];
        let all = &mut self.counters[id.index() * self.players..][..self.players];
        let own = if counter.is_shared { all } else { &mut all[seat.index()..=seat.index()] };
        own.fill(value.clamp(counter.min, counter.max));
    }

    pub(crate) fn of(&self, seat: Seat) -> &Own {
        &self.own[seat.index()]
    }

    /// Has a script run next.
    pub(crate) fn begin(&mut self, subject: Subject, script: Script) {
        self.frames.extend((!script.is_empty()).then_some(Frame::Do(subject, script)));
    }

    /// The scripts that the game, and then a seat's character, have for a moment.
    pub(crate) fn hooks(&self, scripts: &Scripts, moment: Moment, seat: Seat) -> [Script; 2] {
        let own = self.of(seat).character.map(|it| scripts.characters[it].hooks.at(moment));
        [scripts.hooks.at(moment), own.unwrap_or_default()]
    }

    /// The characters that have been dealt least often.
    pub(crate) fn free_characters(&self, scripts: &Scripts) -> Vec<CharacterId> {
        let dealt = |id| self.own.iter().filter(|own| own.character == Some(id)).count();
        let fewest = scripts.characters.keys().map(dealt).min();
        scripts.characters.keys().filter(|&id| Some(dealt(id)) == fewest).collect()
    }

    /// The total that the mover has thrown, if it may still be changed.
    pub(crate) fn unmoved_throw(&self) -> Option<i32> {
        let is_unmoved =
            self.frames.iter().any(|frame| matches!(frame, Frame::Roll(RollPart::Move)));
        self.throw.filter(|_| is_unmoved).map(|dice| dice.total)
    }

    pub(crate) fn owes_rent(&self) -> bool {
        self.frames.iter().any(|frame| matches!(frame, Frame::PayRent(_)))
    }

    /// Whether the mover's token has yet to rest, so that [`roll`](Self::roll) still counts.
    pub(crate) fn has_the_roll(&self) -> bool {
        self.frames.iter().any(|frame| match frame {
            Frame::Rest(..) | Frame::HookEnd => true,
            Frame::Walk(subject, _) => !subject.is_aside,
            _ => false,
        })
    }
}

impl Frame {
    /// The player whom it is about, unless that is the mover.
    pub(crate) fn seat(self) -> Option<Seat> {
        match self {
            Self::Do(subject, _) | Self::Walk(subject, _) => Some(subject.seat),
            Self::Draw(seat, _) | Self::Discard(seat) => Some(seat),
            Self::DealCharacter(seat) | Self::Open(seat) => Some(seat),
            _ => None,
        }
    }
}
