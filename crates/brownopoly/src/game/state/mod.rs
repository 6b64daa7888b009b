//! The state of a game apart from its property: the players, the turn and what is left to settle.

pub(super) mod cards;
pub(super) mod full_state;
pub(super) mod ledger;
pub(super) mod legal;
pub(super) mod picks;
pub(super) mod property;
mod reading;
pub(super) mod switches;
pub(super) mod task;
mod tokens;
pub(super) mod view;

use std::collections::VecDeque;
use std::hint::{cold_path, select_unpredictable};
use std::ops::{Deref, DerefMut, Index, IndexMut};

use self::cards::KnownCards;
use self::ledger::Ledger;
use self::task::{Phase, Task};
use crate::game::action::{Decision, Trade};
use crate::game::sets::seat_set::SeatSet;
use crate::ids::{ChoiceId, DeedId, Seat, SquareId};
use crate::limits::{GAME_CASH, SEATS};
use crate::rules::{Alternative, Ending, Rules};
use crate::turn::{Roll, Teams, Token, TurnOrder};

/// All of it is known to every player.
#[derive(Debug)]
pub(crate) struct State {
    pub(crate) players: Players,
    /// Under rules that have routes. A player's own token then only stands for one of their team.
    pub(crate) teams: Option<Box<Teams>>,
    /// Under rules that have scripts.
    pub(crate) ledger: Option<Box<Ledger>>,
    pub(crate) turn: Turn,
    pub(crate) pot: i64,
    /// Minus all cash that the bank has put into the game. It may wrap, since only the audit reads it.
    pub(crate) bank: i64,
    /// A hash of every change of owner so far. A bot's plans for trades hold until it changes.
    pub(crate) ownership_hash: u64,
    pub(crate) cards: KnownCards,
    /// What has to be settled, in order, before the turn goes on. It is mostly empty.
    pub(crate) tasks: VecDeque<Task>,
    pub(crate) offer: Option<(Seat, Box<Trade>)>,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) mover: Seat,
    pub(crate) order: TurnOrder,
    /// It goes one seat to the left with every turn, and a round is over when it has gone round. So a
    /// round has a turn for each player, whatever becomes of the order of play.
    pub(crate) clock: Seat,
    pub(crate) round: u32,
    pub(crate) max_rounds: u32,
    /// The turns of all players so far.
    pub(crate) count: u64,
    /// Their rolls since the table was set up or opened.
    pub(crate) rolls: u64,
    pub(crate) phase: Phase,
    /// The throw of the roll in progress, and the cards and choices that it has had.
    pub(crate) throw_total: u32,
    pub(crate) drawn: u32,
    /// Where the mover's move began, if tokens can meet.
    pub(crate) moved_from: SquareId,
    /// What the latest `Pick` is about.
    pub(crate) choice: (ChoiceId, Roll),
    /// What the latest `Choose` offers in place of a payment.
    pub(crate) offered: Alternative,
    pub(crate) decision: Option<Decision>,
    pub(crate) ending: Option<Ending>,
}

/// One player.
#[derive(Clone, Debug)]
// In this order, since reading both amounts at once just after one is written would stall.
#[repr(C)]
pub struct Player {
    pub(crate) cash: i64,
    pub(crate) token: Token,
    pub(crate) is_out: bool,
    pub(crate) has_lapped: bool,
    /// The player is asked to manage once their cash is this high.
    pub(crate) manages_at: i64,
}

/// The players, by seat. Seats that are not taken count as out of the game.
#[derive(Clone, Debug)]
pub(crate) struct Players {
    seats: [Player; SEATS],
    count: u8,
    /// Those who are not bankrupt.
    pub(crate) left: u8,
    /// For each seat, the next one that is in the game.
    next: [Seat; SEATS],
}

impl Turn {
    /// Gives a seat the dice, as if those before it had had their turns of this round.
    pub(crate) fn start_with(&mut self, seat: Seat) {
        (self.mover, self.clock) = (seat, seat);
    }

    /// Whether the player who is managing has yet to do anything before this turn.
    pub(crate) fn is_first_action(&self) -> bool {
        matches!(self.phase, Phase::Between { actions: 0, .. })
    }
}

impl State {
    pub(crate) fn new(rules: &Rules, players: usize, max_rounds: u32) -> Self {
        let seats: [Player; SEATS] = std::array::from_fn(|seat| {
            let is_taken = seat < players;
            Player {
                token: Token::at_start(rules, Seat::new(seat % players)),
                cash: if is_taken { rules.opening_cash.of(Seat::new(seat)) } else { 0 },
                is_out: !is_taken,
                has_lapped: false,
                manages_at: if is_taken { Player::AT_ONCE } else { Player::NEVER },
            }
        });
        let mut state = Self {
            teams: Teams::at_start(rules, players).map(Box::new),
            ledger: rules.scripts.as_ref().map(|scripts| Box::new(Ledger::new(scripts, players))),
            bank: -seats.iter().map(|player| player.cash).sum::<i64>(),
            players: Players {
                seats,
                count: players as u8,
                left: players as u8,
                next: std::array::from_fn(|seat| Seat::new(seat % players).after(1, players)),
            },
            turn: Turn {
                mover: Seat::FIRST,
                order: TurnOrder::default(),
                clock: Seat::FIRST,
                round: 1,
                max_rounds,
                count: 0,
                rolls: 0,
                phase: Phase::START,
                throw_total: 0,
                drawn: 0,
                moved_from: SquareId::START,
                choice: Default::default(),
                offered: Alternative::OfAssets(0),
                decision: None,
                ending: None,
            },
            pot: 0,
            ownership_hash: 0,
            cards: KnownCards::new(rules),
            tasks: VecDeque::new(),
            offer: None,
        };
        state.stand_for_leaders(rules);
        state
    }

    #[inline(always)]
    pub(crate) fn note_new_owner(&mut self, deed: DeedId, owner: Option<Seat>) {
        // 2^64 over the golden ratio, which spreads every bit of the change over the hash.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let change = (deed.index() + 1) * (SEATS + 1) + owner.map_or(SEATS, Seat::index);
        self.ownership_hash =
            (self.ownership_hash.rotate_left(29) ^ change as u64).wrapping_mul(MULTIPLIER);
    }

    pub(crate) fn is_last_turn_of_round(&self) -> bool {
        self.players.left_of(self.turn.clock) <= self.turn.clock
    }

    /// The players who are not bankrupt, by seat.
    pub(crate) fn in_the_game(&self) -> impl Iterator<Item = Seat> {
        self.players.seats().filter(|&seat| !self.players[seat].is_out)
    }

    /// The other players who are in the game, in the order in which their turns follow a seat's.
    pub(crate) fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        let others = self.turn.order.others(seat, self.players.count());
        others.filter(|&other| !self.players[other].is_out)
    }

    /// Whose turn follows a seat's. The usual order is looked up.
    #[inline(always)]
    pub(crate) fn next_after(&self, seat: Seat) -> Seat {
        if self.turn.order == TurnOrder::default() {
            return self.players.left_of(seat);
        }
        cold_path();
        self.others(seat).next().unwrap_or(seat)
    }

    /// What `bank` has to be, given the cash that is in the game.
    pub(crate) fn balancing_bank(&self) -> i64 {
        self.players.iter().fold(-self.pot, |bank, player| bank.wrapping_sub(player.cash))
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            players: self.players.clone(),
            teams: self.teams.clone(),
            ledger: self.ledger.clone(),
            cards: self.cards.clone(),
            tasks: self.tasks.clone(),
            offer: self.offer.clone(),
            ..*self
        }
    }

    /// Keeps the memory of the lists.
    fn clone_from(&mut self, source: &Self) {
        let Self { players, teams, ledger, turn, pot, bank, ownership_hash, cards, tasks, offer } =
            source;
        self.players.clone_from(players);
        self.teams.clone_from(teams);
        self.ledger.clone_from(ledger);
        self.turn = *turn;
        self.pot = *pot;
        self.bank = *bank;
        self.ownership_hash = *ownership_hash;
        self.cards.clone_from(cards);
        self.tasks.clone_from(tasks);
        self.offer.clone_from(offer);
    }
}

impl Player {
    /// The bounds of `manages_at`. They lie beyond any cash, and a difference with cash fits.
    pub(crate) const AT_ONCE: i64 = -2 * GAME_CASH;
    pub(crate) const NEVER: i64 = 2 * GAME_CASH;

    /// Their cash.
    pub fn cash(&self) -> i64 {
        self.cash
    }

    /// The square that they stand on. Of several [tokens](crate::Table::tokens), it is that of one.
    pub fn square(&self) -> usize {
        self.token.square.index()
    }

    /// Whether they are a prisoner.
    pub fn in_jail(&self) -> bool {
        self.token.is_jailed()
    }

    /// The turns that they have yet to sit out.
    pub fn turns_to_miss(&self) -> u32 {
        self.token.turns_to_miss.into()
    }

    /// Whether they wait on a square until another token takes their place.
    pub fn is_held(&self) -> bool {
        self.token.is_held
    }

    /// Whether they are out of the game.
    pub fn is_bankrupt(&self) -> bool {
        self.is_out
    }
}

impl Players {
    pub(crate) fn count(&self) -> usize {
        self.count.into()
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.count()).map(Seat::new)
    }

    /// The nearest seat to the left that is in the game.
    pub(crate) fn left_of(&self, seat: Seat) -> Seat {
        self.next[seat.index() % SEATS]
    }

    /// Takes a player out of the game, and out of the order of play.
    pub(crate) fn put_out(&mut self, seat: Seat) {
        self[seat].is_out = true;
        self.left -= 1;
        let successor = self.left_of(seat);
        self.next = self.next.map(|next| if next == seat { successor } else { next });
    }

    /// Visits every seat that is taken, and perhaps others, in straight code with one branch.
    #[inline(always)]
    pub(crate) fn unrolled(count: usize, mut visit: impl FnMut(Seat)) {
        const HALF: usize = SEATS / 2;
        (0..HALF).map(Seat::new).for_each(&mut visit);
        if count > HALF {
            cold_path();
            (HALF..SEATS).map(Seat::new).for_each(visit);
        }
    }

    /// The seats for which a test holds. It has to be false of those that are not taken.
    #[inline(always)]
    pub(crate) fn select(&self, test: impl Fn(Seat) -> bool) -> SeatSet {
        let mut set = SeatSet::NONE;
        Self::unrolled(self.count(), |seat| set = set.with_if(seat, test(seat)));
        set
    }

    /// Has those seats asked to manage again.
    #[inline(always)]
    pub(crate) fn wake(&mut self, test: impl Fn(Seat) -> bool) {
        Self::unrolled(self.count(), |seat| {
            let manages_at = &mut self[seat].manages_at;
            *manages_at = select_unpredictable(test(seat), Player::AT_ONCE, *manages_at);
        });
    }

    pub(crate) fn wake_all(&mut self) {
        self.iter_mut()
            .filter(|player| !player.is_out)
            .for_each(|player| player.manages_at = Player::AT_ONCE);
    }

    /// Whether nobody has the cash at which they want to manage. This runs before every turn.
    #[inline(always)]
    pub(crate) fn are_all_waiting(&self) -> bool {
        let mut signs = -1;
        Self::unrolled(self.count(), |seat| signs &= self[seat].cash - self[seat].manages_at);
        signs < 0
    }
}

impl Deref for Players {
    type Target = [Player];

    fn deref(&self) -> &[Player] {
        &self.seats[..self.count()]
    }
}

impl DerefMut for Players {
    fn deref_mut(&mut self) -> &mut [Player] {
        &mut self.seats[..self.count.into()]
    }
}

impl Index<Seat> for Players {
    type Output = Player;

    fn index(&self, seat: Seat) -> &Player {
        &self.seats[seat.index() % SEATS]
    }
}

impl IndexMut<Seat> for Players {
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.seats[seat.index() % SEATS]
    }
}
