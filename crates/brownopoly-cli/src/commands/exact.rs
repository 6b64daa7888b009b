//! The flags of the commands that give exact answers.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::flags::{PerFlag, RulesArgument, ThreadsFlag, TopFlag};
use crate::translate::flags;
use crate::values::count;

const AGAINST: &str =
    "Show the differences from other rules, by square index. The overrides do not apply to those";

flags! {
    /// Solve the exact odds of resting on each square
    ///
    /// The odds are those of the long run: the shares that the squares settle on as a token goes on
    /// rolling. In a race the token starts again whenever it finishes, and so do the decks.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly odds euler84 --dice 2d4
  brownopoly odds classic --from 'Kentucky Avenue' --after 2")]
    struct Odds {
        #[command(flatten)] rules: RulesArgument,
        #[command(flatten)] per: PerFlag,
        #[command(flatten)] top: TopFlag,
        /// Where the token is after N rolls (or turns, with --per turn), in place of the long run
        ///
        /// A token that finishes a race stays on the last square.
        #[arg(long, value_name = "N", value_parser = count)] after: Option<u64>,
        /// The square to start from, by name or index [default: the rules' `start`]
        ///
        /// The token is out of jail and at the start of a turn. The square's own effects do not
        /// apply.
        #[arg(long, value_name = "SQUARE")] from: Option<String>,
        /// Give exact fractions too
        #[arg(long)] fractions: bool,
        #[arg(long, value_name = "RULES", help = AGAINST)] against: Option<PathBuf>,
    }
}

flags! {
    /// Draw the board, coloured by the odds of resting on each square
    ///
    /// A loop is drawn as a ring, clockwise from the bottom right, if it has up to 160 squares (80
    /// in the terminal). A race is a winding grid with its jumps, up to 401 squares (201 in the
    /// terminal). A larger board is a strip of up to 2,000 cells, each the mean of its squares.
    ///
    /// Squares with a `place` are drawn there. A board with `routes` and no places is drawn as a ring
    /// or a row of the shared squares, with a lane for each route.
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly board classic --output classic.svg")]
    struct Board {
        #[command(flatten)] rules: RulesArgument,
        #[command(flatten)] per: PerFlag,
        /// Show where the token is after N rolls (or turns, with --per turn), in place of the long run
        #[arg(long, value_name = "N", value_parser = count)] after: Option<u64>,
        /// Draw the tokens, owners and buildings of this position
        #[arg(long, value_name = "FILE")] position: Option<PathBuf>,
        /// Write an SVG or a PNG file in place of drawing in the terminal
        ///
        /// A PNG is about 2,000 pixels wide and uses the computer's fonts. If none of them has a
        /// letter or an emoji, a warning names it. An SVG uses no style sheet, so every viewer
        /// draws it alike. Long names are shortened, and show whole on hover.
        #[arg(long, short, value_name = "FILE")] output: Option<PathBuf>,
    }
}

flags! {
    /// Solve how long it takes to reach a square or finish a race, and who gets there first
    ///
    /// At a `choose`, the token takes the option that gets it there in the fewest turns. The table
    /// of rolls and turns is always that of a token alone, which no square holds.
    ///
    /// A seat gets there first only by a roll of its own, and before anyone finishes a race or the
    /// rules' `ending` stops the game. Where the players have choices on the way to the finish, the
    /// seats' chances are those of `solve`, if that is quick.
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly reach snakes-and-ladders")]
    struct Reach {
        #[command(flatten)] rules: RulesArgument,
        /// The goal, by name or index [default: the last square of a race]
        ///
        /// The token has to rest there. For a square that always sends it on, such as Go To Jail,
        /// landing there is enough. If it starts on the goal, the question is when it comes back.
        #[arg(long, value_name = "SQUARE")] to: Option<String>,
        /// The square on which every token starts [default: the rules' `start`]
        #[arg(long, value_name = "SQUARE")] from: Option<String>,
        /// Give the chance and the means as exact fractions too
        #[arg(long)] fractions: bool,
    }
}

flags! {
    /// Solve how much cash a player is likely to have, from salary, taxes, fines and cards
    ///
    /// This is a game in which nobody buys a deed. For the cash in a game with rent, read the log
    /// of `play`. A race stops when it is won.
    #[derive(Args)]
    #[command(group = ArgGroup::new("moment").required(true).args(["turns", "rolls"]))]
    #[command(after_help = "Example:\n  brownopoly cash brownopoly --rolls 20")]
    struct Cash {
        #[command(flatten)] rules: RulesArgument,
        /// After N turns of the player's own, missed ones included
        #[arg(long, value_name = "N", value_parser = count)] turns: Option<u64>,
        /// After N rolls by all players together, with each seat's chance to be ahead
        #[arg(long, value_name = "N", value_parser = count)] rolls: Option<u64>,
    }
}

flags! {
    /// Solve what each deed and group earns, how soon it pays for itself, and what to build next
    ///
    /// It gives the rent that one opponent can be expected to pay, at each level of building. That
    /// allows for cards that change a rent, for `no_rent_in_jail`, and for the throws that really
    /// lead to a utility.
    ///
    /// For a deed, the step to `whole_block` or `own_N` means buying it as the last of its set, so
    /// the gain includes the rise in the rents of the others. For a group, `own_N` means owning N
    /// deeds that each earn the average of the group.
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly value classic --set jail.leave=roll")]
    struct Value {
        #[command(flatten)] rules: RulesArgument,
        #[arg(long, value_name = "RULES", help = AGAINST)] against: Option<PathBuf>,
    }
}

flags! {
    /// Solve a race for best play: each seat's chance, the game's length, and the value of every option
    ///
    /// Each player makes their own chance to win as high as it can be. A lone player makes sure to
    /// finish if they can, and then takes the fewest turns.
    ///
    /// A game that is too large is refused at once, and a long solve first says what it will take.
    /// The rules may have no deeds. Unless they have counters or conditions, they may also have no
    /// payment that can bankrupt a player, no fine for jail, no `ending` and no shuffled deck.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly solve ur --set tokens=3
  brownopoly solve ur --set tokens=4 --output ur4.solution
  brownopoly solve ur --set tokens=4 --solution ur4.solution --position table.toml --throw 2")]
    struct Solve {
        #[command(flatten)] rules: RulesArgument,
        /// Solve from this position, in place of the opening
        #[arg(long, value_name = "FILE")] position: Option<PathBuf>,
        /// The total that the player to move has just thrown, for the value of each option that it gives
        #[arg(long, value_name = "N", allow_negative_numbers = true)] throw: Option<i32>,
        /// The most that a chance may be off by, from 1e-10 to 0.1 [default: 1e-7]
        #[arg(long, value_name = "X")] tolerance: Option<f64>,
        /// Save the solution, for `--solution` here and in `play` and `advise`
        ///
        /// It holds every position that can follow from where it was solved, at 8 bytes each or more.
        #[arg(long, short, value_name = "FILE")] output: Option<PathBuf>,
        /// Look the answer up in a saved solution of the same rules, in place of solving
        #[arg(long, value_name = "FILE", conflicts_with = "tolerance")] solution: Option<PathBuf>,
        #[command(flatten)] threads: ThreadsFlag,
    }
}
