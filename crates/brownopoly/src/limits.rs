//! The largest sizes accepted. `docs/limits.md` lists them for users.

pub(crate) const FILE_BYTES: u64 = 16 << 20;
/// Lines, keys and items of a TOML file with its bases. Each takes up to 500 bytes to parse.
pub(crate) const FILE_ITEMS: usize = 2_000_000;
/// Counts, as opposed to a trace, since each way to read them is tried.
pub(crate) const COUNTS_BYTES: usize = 1 << 20;
/// The header of a game log, which holds a rules file, and any other line of it.
pub(crate) const LOG_HEADER_BYTES: u64 = 4 * FILE_BYTES;
pub(crate) const LOG_LINE_BYTES: u64 = 1 << 20;
/// One game of a log, which is held until it can be written in its turn.
pub(crate) const LOGGED_GAME_BYTES: usize = 200 << 20;
pub(crate) const EXTENDS_DEPTH: usize = 32;
pub(crate) const KEY_DEPTH: usize = 16;
pub(crate) const SQUARES: i64 = 1_000_000;
pub(crate) const CURRENCY_CHARACTERS: usize = 8;
pub(crate) const PLAYERS: i64 = 10_000;
pub(crate) const DICE: usize = 100;
pub(crate) const FACES_PER_DIE: usize = 10_000;
pub(crate) const FACE: i64 = 1_000_000;
pub(crate) const DECKS: usize = 10_000;
pub(crate) const CARDS: i64 = 1_000_000;
pub(crate) const MONEY: i64 = 1_000_000_000_000;
/// Different sets of faces that `on_throw` names, and the dice that it can be used with.
pub(crate) const NAMED_THROWS: usize = 1000;
pub(crate) const NAMED_DICE: usize = 8;
pub(crate) const OPTIONS: usize = 100;
/// Choices that a player is asked for in one roll. After that the first option is taken.
pub(crate) const CHOICES_PER_ROLL: u32 = 100;
/// Doubles in a row, throws to leave jail, and turns to miss.
pub(crate) const REPEATS: i64 = 1000;
/// Cards that one roll may draw.
pub(crate) const DRAWS_PER_ROLL: u32 = 1_000_000;
pub(crate) const ROLLS: u64 = 1_000_000_000_000_000;
/// The rolls of the games that stand in for an exact answer.
pub(crate) const SAMPLED_ROLLS: u64 = 50_000_000;
pub(crate) const THREADS: usize = 1024;
/// States of a chain, and transitions between them.
pub(crate) const STATES: usize = 4_000_000;
pub(crate) const TRANSITIONS: usize = 50_000_000;
/// Transitions from rest to rest, of which a solve holds several copies.
pub(crate) const STEP_TRANSITIONS: usize = 20_000_000;
pub(crate) const EXPORTED_TRANSITIONS: usize = 10_000_000;
/// States of a matrix that is written out whole.
pub(crate) const CSV_STATES: usize = 2000;
/// What a solver may hold beside the chain. With the limits above, that stays under 2 GB.
pub(crate) const SOLVER_BYTES: u64 = 700_000_000;
/// Railways or utilities in one group.
pub(crate) const GROUP_DEEDS: usize = 100;
pub(crate) const DIAGNOSED_SQUARES: usize = 500;
pub(crate) const DIAGNOSED_STATES: usize = 2000;
pub(crate) const GAMES: u64 = 1_000_000_000_000;
/// Dice of a log that are kept in memory, to write one game or to compare with a solution.
pub(crate) const HELD_DICE: u64 = 50_000_000;
/// Rolls of one game in a log, under rules without dice, where they take no room.
pub(crate) const ROLLS_WITHOUT_DICE: u64 = 10_000_000;
/// States and transitions of the chain of all tokens together.
pub(crate) const JOINT_STATES: usize = 1_000_000;
pub(crate) const JOINT_TRANSITIONS: usize = 12_000_000;
/// Players of a whole game.
pub(crate) const SEATS: usize = 8;
/// No cash and no payment of a whole game passes this, so that no sum of two can overflow.
pub(crate) const GAME_CASH: i64 = 1 << 61;
pub(crate) const PLAYED_DEEDS: usize = 10_000;
pub(crate) const ROUNDS: u32 = 1_000_000;
/// What one player may do between two turns, and the rolls in one turn.
pub(crate) const ACTIONS_PER_TURN: u8 = 100;
pub(crate) const ROLLS_PER_TURN: u16 = 1000;
/// The events that a stepped game keeps.
pub(crate) const KEPT_EVENTS: usize = 100_000;
pub(crate) const VARIANTS: usize = 100;
/// Columns of a spreadsheet or a trace.
pub(crate) const COLUMNS: usize = 1000;
/// Rows of a spreadsheet.
pub(crate) const SHEET_ROWS: usize = 100_000;
/// Cells of a workbook, a JSON table or a board's sheet.
pub(crate) const SHEET_CELLS: usize = 2_000_000;
/// What a workbook unpacks to, and its styles alone, which take far more memory than their bytes.
pub(crate) const WORKBOOK_BYTES: u64 = 128 << 20;
pub(crate) const STYLES_BYTES: u64 = 8 << 20;
/// Sheets of a workbook.
pub(crate) const SHEETS: usize = 200;
/// Games for one option of a piece of advice.
pub(crate) const ADVICE_GAMES: u64 = 10_000_000;
/// Groups whose edges are measured. Each takes games of its own.
pub(crate) const EDGE_GROUPS: usize = 100;
/// What a search for balance takes.
pub(crate) const BALANCED_SQUARES: usize = 1000;
pub(crate) const BALANCED_GROUPS: usize = 30;
pub(crate) const VARIED_KEYS: usize = 40;
pub(crate) const BALANCE_GAMES: u64 = 10_000_000;
pub(crate) const SECONDS_PER_TURN: f64 = 86_400.0;
/// What a learning environment takes.
pub(crate) const ENV_SQUARES: usize = 1000;
/// The numbers in all observations of a batch, and its games.
pub(crate) const BATCH_VALUES: usize = 100_000_000;
pub(crate) const BATCH_GAMES: usize = 65_536;
