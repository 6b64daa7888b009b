//! The largest sizes accepted. `docs/limits.md` lists them for users.

pub(crate) const FILE_BYTES: u64 = 16 << 20;
/// The header of a game log holds a rules file.
pub(crate) const LOG_LINE_BYTES: u64 = 2 * FILE_BYTES;
pub(crate) const EXTENDS_DEPTH: usize = 32;
pub(crate) const KEY_DEPTH: usize = 16;
pub(crate) const SQUARES: i64 = 1_000_000;
pub(crate) const PLAYERS: i64 = 10_000;
pub(crate) const DICE: usize = 100;
pub(crate) const FACES_PER_DIE: usize = 10_000;
pub(crate) const FACE: i64 = 1_000_000;
pub(crate) const DECKS: usize = 10_000;
pub(crate) const CARDS: i64 = 1_000_000;
pub(crate) const MONEY: i64 = 1_000_000_000_000;
/// Doubles in a row, and throws to leave jail.
pub(crate) const REPEATS: i64 = 1000;
/// Cards that one roll may draw.
pub(crate) const DRAWS_PER_ROLL: u32 = 1_000_000;
pub(crate) const ROLLS: u64 = 1_000_000_000_000_000;
pub(crate) const THREADS: usize = 1024;
/// States of a chain, and transitions between them.
pub(crate) const STATES: usize = 4_000_000;
pub(crate) const TRANSITIONS: usize = 50_000_000;
/// Railways or utilities in one group.
pub(crate) const GROUP_DEEDS: usize = 100;
pub(crate) const DIAGNOSED_SQUARES: usize = 500;
pub(crate) const DIAGNOSED_STATES: usize = 2000;
pub(crate) const GAMES: u64 = 1_000_000_000_000;
/// Dice of a log that are kept in memory, to write one game or to compare with a solution.
pub(crate) const HELD_DICE: u64 = 50_000_000;
/// Players of a whole game.
pub(crate) const SEATS: usize = 8;
pub(crate) const PLAYED_DEEDS: usize = 10_000;
pub(crate) const ROUNDS: u32 = 1_000_000;
/// What one player may do between two turns, and the rolls in one turn.
pub(crate) const ACTIONS_PER_TURN: u8 = 100;
pub(crate) const ROLLS_PER_TURN: u16 = 1000;
pub(crate) const VARIANTS: usize = 100;
/// Columns of a spreadsheet or a trace.
pub(crate) const COLUMNS: usize = 1000;
