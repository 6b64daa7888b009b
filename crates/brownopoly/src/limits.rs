//! The largest sizes accepted.
//!
//! `docs/reference/limits.md` is generated from this file. So each constant has a doc comment that
//! a user can follow, and stands under a `// # Heading`.

// # Files

/// The size of a rules file with its bases, a strategy, a position, a spreadsheet, a trace or a
/// solution's output. A dice log may have any size.
pub(crate) const FILE_BYTES: u64 = 16 << 20;
/// Lines, keys and items of a TOML file with its bases. Each takes up to 500 bytes to parse. The
/// file may be nested 80 levels deep. Rules that are made from a spreadsheet have this limit too.
pub(crate) const FILE_ITEMS: usize = 2_000_000;
/// Files in a chain of `extends`.
pub(crate) const EXTENDS_DEPTH: usize = 32;
/// Parts of an override's key. `jail.fine` has two.
pub(crate) const KEY_DEPTH: usize = 16;
/// The size of a file of counts. It is smaller than a trace, since each way to read it is tried.
pub(crate) const COUNTS_BYTES: usize = 1 << 20;
/// The header of a game log, which holds a rules file.
pub(crate) const LOG_HEADER_BYTES: u64 = 4 * FILE_BYTES;
/// Any other line of a game log.
pub(crate) const LOG_LINE_BYTES: u64 = 1 << 20;
/// One game of a game log, which is held in memory until it can be written in its turn.
pub(crate) const LOGGED_GAME_BYTES: usize = 200 << 20;
/// Dice of a log that are kept in memory, by `replay --expect` or for one game of `generate`.
pub(crate) const HELD_DICE: u64 = 50_000_000;
/// Rolls of one game in a dice log under `move_with`, where they take no room in the file.
pub(crate) const ROLLS_WITHOUT_DICE: u64 = 10_000_000;
/// Rolls of a game of `generate --bounds`.
pub(crate) const BOUNDS_ROLLS: usize = 100_000;
/// Transitions of a board for `generate --bounds`.
pub(crate) const BOUNDS_TRANSITIONS: usize = 1_000_000;

// # Spreadsheets

/// Rows of a spreadsheet or a JSON table.
pub(crate) const SHEET_ROWS: usize = 100_000;
/// Columns of a spreadsheet, a JSON table or a trace.
pub(crate) const COLUMNS: usize = 1000;
/// Cells of a spreadsheet, or of all the sheets that are read from a workbook, which may hold 16 MB
/// of text. In a JSON table, each list or record counts as four cells.
pub(crate) const SHEET_CELLS: usize = 2_000_000;
/// Sheets of a workbook.
pub(crate) const SHEETS: usize = 200;
/// What a workbook unpacks to.
pub(crate) const WORKBOOK_BYTES: u64 = 128 << 20;
/// The styles of a workbook, which take far more memory than their bytes.
pub(crate) const STYLES_BYTES: u64 = 8 << 20;
/// Lines above a table's header.
pub(crate) const TITLE_ROWS: usize = 50;

// # Rules

/// Squares of a board, and also the bank's houses or hotels.
pub(crate) const SQUARES: i64 = 1_000_000;
/// Players who take turns. A whole game allows fewer.
pub(crate) const PLAYERS: i64 = 10_000;
/// Dice in one throw.
pub(crate) const DICE: usize = 100;
/// Faces of one die.
pub(crate) const FACES_PER_DIE: usize = 10_000;
/// The number on a face, above or below 0.
pub(crate) const FACE: i64 = 1_000_000;
/// Decks of cards.
pub(crate) const DECKS: usize = 10_000;
/// Cards in all decks together.
pub(crate) const CARDS: i64 = 1_000_000;
/// An amount of money.
pub(crate) const MONEY: i64 = 1_000_000_000_000;
/// Characters of `currency`.
pub(crate) const CURRENCY_CHARACTERS: usize = 8;
/// Doubles in a row, throws to leave jail, and turns to miss.
pub(crate) const REPEATS: i64 = 1000;
/// Different sets of `faces` that `on_throw` names.
pub(crate) const NAMED_THROWS: usize = 1000;
/// Dice, if the rules use `on_throw`.
pub(crate) const NAMED_DICE: usize = 8;
/// Options of a `choose`, and squares in a `next`.
pub(crate) const OPTIONS: usize = 100;
/// Tokens of one player.
pub(crate) const TOKENS: usize = 15;
/// Routes of a board.
pub(crate) const ROUTES: usize = 100;
/// Squares of a board with `tokens`, `routes`, `next`, `stop`, `on_pass` or another key that decides
/// which moves are allowed.
pub(crate) const ROUTED_SQUARES: usize = 10_000;
/// The column and the row of a square's `place`, above or below 0.
pub(crate) const PLACE: i64 = 100;
/// Railways or utilities in one group.
pub(crate) const GROUP_DEEDS: usize = 100;
/// Steps to list the throws of the dice. 100d60 keeps within that.
pub(crate) const LISTING_WORK: u64 = 20_000_000;
/// Sentences that `rules check` gives.
pub(crate) const SENTENCES: usize = 2000;

// # Counters and conditions

/// Counters.
pub(crate) const COUNTERS: usize = 100;
/// Characters that players can be.
pub(crate) const CHARACTERS: usize = 100;
/// Letters in the name of a counter.
pub(crate) const NAME_CHARACTERS: usize = 40;
/// The length of an expression, in characters.
pub(crate) const EXPRESSION_CHARACTERS: usize = 500;
/// Levels of brackets, functions, `not` and `-` within each other in an expression.
pub(crate) const EXPRESSION_DEPTH: usize = 20;
/// Parts of all effects that use counters or conditions. Each key of such an effect is about one part.
pub(crate) const SCRIPT_STEPS: usize = 50_000;
/// Such parts, and squares that are passed one by one, in a roll. The game then stops with an error.
pub(crate) const STEPS_PER_ROLL: u32 = 100_000;
/// Times that turns are lost with no roll between, before `odds`, `reach` and their like give up.
pub(crate) const LOSSES_WITHOUT_A_ROLL: u32 = 500;
/// The `hand_limit`.
pub(crate) const HAND: usize = 20;
/// The `out_of` of a chance.
pub(crate) const OUT_OF: i64 = 1_000_000;
/// States that `odds`, `reach` and `cash` list under such rules. With more they play games, and say so.
pub(crate) const CARRIED_STATES: usize = 400_000;
/// Positions that `solve` lists under such rules. The studio takes a tenth of this.
pub(crate) const SCRIPTED_POSITIONS: u64 = 4_000_000;
/// Positions of a game that `champion` solves under such rules, in place of judging by its weights.
pub(crate) const CHAMPION_POSITIONS: u64 = 150_000;

// # Simulations and diagnoses

/// Rolls of a simulation.
pub(crate) const ROLLS: u64 = 1_000_000_000_000_000;
/// Cards that one roll may draw.
pub(crate) const DRAWS_PER_ROLL: u32 = 1_000_000;
/// Threads of one run.
pub(crate) const THREADS: usize = 1024;
/// Squares of a board for `diagnose`.
pub(crate) const DIAGNOSED_SQUARES: usize = 500;
/// States of a board for `diagnose`.
pub(crate) const DIAGNOSED_STATES: usize = 2000;
/// Transitions of a board for `diagnose`.
pub(crate) const DIAGNOSED_TRANSITIONS: usize = 400_000;

// # Whole games

/// Players of a whole game. This also holds for games that stand in for an exact answer, and for
/// tokens that are solved together.
pub(crate) const SEATS: usize = 8;
/// Deeds of a whole game.
pub(crate) const PLAYED_DEEDS: usize = 10_000;
/// Rounds of a whole game.
pub(crate) const ROUNDS: u32 = 1_000_000;
/// Cash and payments of a whole game are held below this, so that no sum of two can overflow.
pub(crate) const GAME_CASH: i64 = 1 << 61;
/// Actions of one player between two turns. The game then goes on, so that no bot can stall it.
pub(crate) const ACTIONS_PER_TURN: u8 = 100;
/// Rolls in one turn. The turn then ends.
pub(crate) const ROLLS_PER_TURN: u16 = 1000;
/// Cards and choices in one roll. After so many, the first option of a choice is taken without
/// asking.
pub(crate) const CHOICES_PER_ROLL: u32 = 100;
/// Events that a stepped game keeps. Older ones are dropped.
pub(crate) const KEPT_EVENTS: usize = 100_000;
/// Games of a tournament.
pub(crate) const GAMES: u64 = 1_000_000_000_000;
/// Other rules in one comparison.
pub(crate) const VARIANTS: usize = 100;
/// Groups whose edges are measured, since each takes games of its own. With more, `compare` and
/// `report` leave the edges out.
pub(crate) const EDGE_GROUPS: usize = 100;
/// Games for one option of `advise`.
pub(crate) const ADVICE_GAMES: u64 = 10_000_000;

// # Balancing

/// The `--games` of `balance`.
pub(crate) const BALANCE_GAMES: u64 = 10_000_000;
/// Squares of a board, in a search for balance.
pub(crate) const BALANCED_SQUARES: usize = 1000;
/// Groups of a board, in a search for balance.
pub(crate) const BALANCED_GROUPS: usize = 30;
/// Keys that `--vary` names.
pub(crate) const VARIED_KEYS: usize = 40;
/// Seconds that a turn is said to take.
pub(crate) const SECONDS_PER_TURN: f64 = 86_400.0;

// # Printing

/// Squares of a printed board.
pub(crate) const PRINTED_SQUARES: usize = 1000;
/// A printed board is at least this wide, in centimetres.
pub(crate) const LEAST_BOARD_CM: u32 = 10;
/// The greatest width of a printed board, in centimetres.
pub(crate) const BOARD_CM: u32 = 200;
/// Cards of a kit, counting every copy.
pub(crate) const PRINTED_CARDS: u64 = 2000;
/// Faces of a die that becomes a spinner. A larger die must be numbered from 1.
pub(crate) const SPINNER_FACES: usize = 100;
/// Bytes of all that a kit's rule sheet says of squares, cards and characters.
pub(crate) const PRINTED_CHARACTERS: usize = 1_000_000;
/// Bytes of one name or text on a board or a card.
pub(crate) const PRINTED_TEXT: usize = 4000;
/// Different pictures that rules name.
pub(crate) const PICTURES: usize = 500;
/// The size of a picture's file.
pub(crate) const PICTURE_BYTES: u64 = 32 << 20;
/// Pixels of a picture.
pub(crate) const PICTURE_PIXELS: u64 = 50_000_000;
/// Pixels of all pictures together.
pub(crate) const ALL_PICTURE_PIXELS: u64 = 1_500_000_000;
/// The size of a font's file.
pub(crate) const FONT_BYTES: u64 = 64 << 20;

// # Learning

/// Squares of a learning environment.
pub(crate) const ENV_SQUARES: usize = 1000;
/// Games in a batch.
pub(crate) const BATCH_GAMES: usize = 65_536;
/// Numbers in all the observations of a batch.
pub(crate) const BATCH_VALUES: usize = 100_000_000;

// # Exact answers

/// States of a chain. `simulate` needs no chain, and takes any board.
pub(crate) const STATES: usize = 4_000_000;
/// Transitions of a chain.
pub(crate) const TRANSITIONS: usize = 50_000_000;
/// Transitions from one roll's end to the next, for `reach` and `odds --after`. A solve holds
/// several copies of them.
pub(crate) const STEP_TRANSITIONS: usize = 20_000_000;
/// Transitions of a chain for `export`.
pub(crate) const EXPORTED_TRANSITIONS: usize = 10_000_000;
/// States for `export --to csv`, which writes the matrix out whole.
pub(crate) const CSV_STATES: usize = 2000;
/// States of the chain of all tokens together. With more, `reach` plays games.
pub(crate) const JOINT_STATES: usize = 1_000_000;
/// Transitions of the chain of all tokens together. With more, `reach` plays games.
pub(crate) const JOINT_TRANSITIONS: usize = 12_000_000;
/// Rolls of the 400 or more games that stand in for an exact answer.
pub(crate) const SAMPLED_ROLLS: u64 = 50_000_000;
/// What a solver may hold beside the chain. Only huge boards with ordered decks or many long jumps
/// need more.
pub(crate) const SOLVER_BYTES: u64 = 700_000_000;
/// Multiplications of a solve by elimination.
pub(crate) const ELIMINATION_WORK: u64 = 100_000_000_000;
/// Multiplications of a solve by iteration.
pub(crate) const ITERATION_WORK: u64 = 20_000_000_000;
/// Multiplications for `odds --after`. That allows any N on a board with up to about 500 states.
pub(crate) const STEPPING_WORK: f64 = 1e10;
/// Multiplications for `odds --after` with `--fractions`.
pub(crate) const FRACTION_STEPPING_WORK: f64 = 3e9;
/// Bits in all the fractions of a solve. In practice, `--fractions` takes about 5,000 states.
pub(crate) const FRACTION_BITS: u64 = 150_000_000;
/// Entries in the distribution of `reach`. A longer one is cut short, with a note.
pub(crate) const WAITING_STEPS: usize = 1_000_000;
/// Steps to follow that distribution. One that would take more is cut short at once, with a note.
pub(crate) const WAITING_WORK: usize = 1_500_000_000;
/// Steps of `cash`, as estimated in the first second. It goes on to ten times that if the estimate
/// was low.
pub(crate) const CASH_WORK: u64 = 5_000_000_000;
/// Amounts that `cash` follows at once.
pub(crate) const CASH_AMOUNTS: u64 = 30_000_000;
/// The size of one of those amounts.
pub(crate) const EXACT_CASH: i64 = 1 << 61;

// # Best play

/// Positions of a game for `solve`. The studio takes a tenth of this and of the next two.
pub(crate) const SOLVED_POSITIONS: u64 = 200_000_000;
/// Positions that have to be listed one by one. In a race of two teams, those that differ only on
/// squares which no rival passes count as one.
pub(crate) const LISTED_POSITIONS: u64 = 6_000_000;
/// Moves from those positions.
pub(crate) const LISTED_MOVES: u64 = 90_000_000;
/// Passes of `solve` over any one position. Only a game that hardly ever ends needs so many.
pub(crate) const SWEEPS: u64 = 2_000_000;
/// Moves that `solve` weighs in all its passes, at up to a billion a second.
pub(crate) const WEIGHED_MOVES: u64 = 4_000_000_000_000;
/// Positions of a game that `reach` solves for best play. `balance` solves a tenth as many, or a
/// hundredth with `--vary`.
pub(crate) const QUICKLY_SOLVED_POSITIONS: u64 = 1_000_000;
