//! The flags of the commands that play whole games.

use std::path::PathBuf;

use brownopoly::{SeatingOrder, Topic};
use clap::{ArgGroup, Args};

use crate::flags::{ReportFlag, RulesArgument, SeedFlag, ThreadsFlag};
use crate::translate::flags;
use crate::values::{choice, count};

const SEATINGS: &[(&str, SeatingOrder)] =
    &[("rotate", SeatingOrder::Rotate), ("all", SeatingOrder::All)];
const TOPICS: &[(&str, Topic)] =
    &[("jail", Topic::Jail), ("build", Topic::Build), ("buy", Topic::Buy), ("trade", Topic::Trade)];

flags! {
    #[derive(Args)]
    struct Tournament {
        #[command(flatten)] rules: RulesArgument,
        /// The bots: random, builder, trader, friedman, collector, swapper, champion or a strategy file [default: a trader in each seat]
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// Move each bot on by one seat after a game, or play all orders in turn [default: rotate]
        #[arg(long, value_name = "HOW", value_parser = choice(SEATINGS))] seating: Option<SeatingOrder>,
        /// The number of games [default: 1000]
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        /// The number of the first game, to play some again [default: 1]
        #[arg(long, value_name = "N", value_parser = count)] first_game: Option<u64>,
        /// Stop a game as unfinished after N rounds [default: 1000, or the rules' last round if later]
        #[arg(long, value_name = "N", value_parser = count)] max_rounds: Option<u64>,
        /// Start each game from this position, with the bots in the seats as listed
        #[arg(long, value_name = "FILE")] position: Option<PathBuf>,
        /// Check the game after every action, and exit with 1 if a rule is broken
        #[arg(long)] audit: bool,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}

flags! {
    /// Play whole games between bots, with property, auctions, building and trades
    ///
    /// Ctrl-C prints the result of the games that are finished.
    #[derive(Args)]
    #[command(after_help = "Example:
  brownopoly play classic --players trader,builder,builder,random --games 10k")]
    struct Play {
        #[command(flatten)] tournament: Tournament,
        /// Write every outcome and decision to a file, which `replay` verifies and narrates
        #[arg(long, value_name = "FILE")] log: Option<PathBuf>,
        #[command(flatten)] report: ReportFlag,
    }
}

flags! {
    /// Play the same games under two or more sets of rules, and say what really differs
    #[derive(Args)]
    #[command(group = ArgGroup::new("change").required(true).args(["with", "against", "sweep"]))]
    #[command(after_help = "Examples:
  brownopoly compare classic --with house_rules.jackpot=true
  brownopoly compare classic --sweep money.salary=100,200,400")]
    struct Compare {
        #[command(flatten)] tournament: Tournament,
        /// Compare with the same rules after these changes
        #[arg(long, value_name = "KEY=VALUE", num_args = 1..)] with: Option<Vec<String>>,
        /// Compare with other rules, to which the overrides do not apply
        #[arg(long, value_name = "RULES")] against: Option<PathBuf>,
        /// Compare each later value of one key with the first
        #[arg(long, value_name = "KEY=A,B,C")] sweep: Option<String>,
        /// Leave out the groups' edges, which take games of their own
        #[arg(long)] no_groups: bool,
        #[command(flatten)] report: ReportFlag,
    }
}

flags! {
    /// Write one HTML file with the heat map and every answer that applies to the rules
    ///
    /// A board with deeds also gets a tournament, which takes the flags of `play`.
    #[derive(Args)]
    #[command(after_help = "Example:\n  brownopoly report classic --output classic.html")]
    struct Report {
        /// The file to write
        #[arg(long, short, value_name = "FILE.html")] output: PathBuf,
        #[command(flatten)] tournament: Tournament,
    }
}

flags! {
    /// Say what the player who is to move should do, by playing each option out many times
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly advise classic --position table.toml --about jail
  brownopoly advise classic --position table.toml --give Baltic --take Boardwalk --cash 300")]
    struct Advise {
        #[command(flatten)] rules: RulesArgument,
        /// The position
        #[arg(long, value_name = "FILE")] position: PathBuf,
        /// The question, if not the one that the position raises
        #[arg(long, value_name = "WHAT", value_parser = choice(TOPICS))] about: Option<Topic>,
        /// The deeds that you give in a trade, by name or index
        #[arg(long, value_name = "DEEDS", value_delimiter = ',')] give: Option<Vec<String>>,
        /// The deeds that you get, or the one that you could buy from the bank
        #[arg(long, value_name = "DEEDS", value_delimiter = ',')] take: Option<Vec<String>>,
        /// The cash that you pay in the trade, or with a minus sign get
        #[arg(long, value_name = "N", allow_negative_numbers = true)] cash: Option<i64>,
        /// Your partner in the trade, by name or by number from 1
        #[arg(long, value_name = "SEAT")] with: Option<String>,
        /// The bots that play on, one for each seat or one for all [default: champion]
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// The most games for one option [default: 3000]
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}

flags! {
    /// Say how long and how fair a game is, or with targets find the smallest change that meets them
    ///
    /// It exits with 1 if a target cannot be met. Ctrl-C gives the best result so far.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly balance classic
  brownopoly balance classic --minutes 45 --fair-seats --even-groups --output fair.toml
  brownopoly balance snakes-and-ladders --rounds 20 --keep starts --vary squares.87.jump_to=24..86")]
    struct Balance {
        #[command(flatten)] rules: RulesArgument,
        /// The bots, one for each seat or one for all [default: champion]
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// The ordinary games behind each verdict [default: as many as it takes to be sure]
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        /// Stop a game as unfinished after N rounds [default: 1000, or more for a long game]
        #[arg(long, value_name = "N", value_parser = count)] max_rounds: Option<u64>,
        /// The time that one player's turn takes [default: 30, or 10 without deeds]
        #[arg(long, value_name = "N")] seconds_per_turn: Option<f64>,
        /// Target: half of all games are over after N rounds, give or take 10%
        #[arg(long, value_name = "N", value_parser = count)] rounds: Option<u64>,
        /// Target: the same in minutes
        #[arg(long, value_name = "N", value_parser = count)] minutes: Option<u64>,
        /// Target: the seats' win rates are within 3 points of each other
        #[arg(long)] fair_seats: bool,
        /// Target: the edges of the groups of streets are within 10 points of each other
        #[arg(long)] even_groups: bool,
        /// Let this key change too, within a range. It may be given several times
        #[arg(long, value_name = "KEY=LOW..HIGH")] vary: Vec<String>,
        /// Leave these as they are: a group, cash, salary, prices, rents, house_costs, starts or all
        #[arg(long, value_name = "A,B,…")] keep: Vec<String>,
        /// Write the changed rules to this file
        #[arg(long, short, value_name = "FILE.toml")] output: Option<PathBuf>,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}
