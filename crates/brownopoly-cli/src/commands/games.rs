//! The flags of the commands that play whole games.

use std::path::PathBuf;

use brownopoly::{SeatingOrder, Topic};
use clap::{ArgGroup, Args};

use crate::flags::{ReportFlag, RulesArgument, SeedFlag, ThreadsFlag};
use crate::translate::flags;
use crate::values::{choice, count};

const SEATINGS: &[(&str, SeatingOrder)] =
    &[("rotate", SeatingOrder::Rotate), ("all", SeatingOrder::All)];
const TOPICS: &[(&str, Topic)] = &[
    ("jail", Topic::Jail),
    ("build", Topic::Build),
    ("buy", Topic::Buy),
    ("trade", Topic::Trade),
    ("turn", Topic::Turn),
    ("debt", Topic::Debt),
    ("offer", Topic::Offer),
];

flags! {
    #[derive(Args)]
    struct Tournament {
        #[command(flatten)] rules: RulesArgument,
        /// The bots: random, builder, trader, friedman, collector, swapper, casual, cautious, eager, people, champion, perfect or a strategy file [default: a trader in each seat]
        ///
        /// If you also give `--set players`, the two have to agree.
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// Move each bot on by one seat after a game, or play all orders in turn [default: rotate]
        ///
        /// With `rotate` a bot keeps its neighbours, and neighbours matter. Four players have 24
        /// orders, so with `all` give a multiple of 24 games.
        #[arg(long, value_name = "HOW", value_parser = choice(SEATINGS))] seating: Option<SeatingOrder>,
        /// The number of games [default: 1000]
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        /// The number of the first game, to play some again [default: 1]
        ///
        /// A game depends only on the seed and its number, so `--first-game 57 --games 1` plays
        /// game 57 again.
        #[arg(long, value_name = "N", value_parser = count)] first_game: Option<u64>,
        /// Stop a game as unfinished after N rounds [default: 1000, or the rules' last round if later]
        #[arg(long, value_name = "N", value_parser = count)] max_rounds: Option<u64>,
        /// Start each game from this position, with the bots in the seats as listed
        #[arg(long, value_name = "FILE")] position: Option<PathBuf>,
        /// Check the game after every action, and exit with 1 if a rule is broken
        ///
        /// It checks that cash, deeds, cards and buildings are conserved and legal.
        #[arg(long)] audit: bool,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}

flags! {
    /// Play whole games between bots, with property, auctions, building and trades
    ///
    /// The bots change seats from game to game, so that none keeps the advantage of going first. If
    /// all bots are the same, only the seats are listed.
    ///
    /// Ctrl-C prints the result of the games that are finished.
    #[derive(Args)]
    #[command(after_help = "Example:
  brownopoly play classic --players trader,builder,builder,random --games 10k")]
    struct Play {
        #[command(flatten)] tournament: Tournament,
        /// The solution that the bot perfect plays from, as `solve --output` saves it [default: it solves the rules first]
        ///
        /// Unless you name the players, that bot then has every seat.
        #[arg(long, value_name = "FILE")] solution: Option<PathBuf>,
        /// Write every outcome and decision to a file, which `replay` verifies and narrates
        #[arg(long, value_name = "FILE")] log: Option<PathBuf>,
        #[command(flatten)] report: ReportFlag,
    }
}

flags! {
    /// Play the same games under two or more sets of rules, and say what really differs
    ///
    /// If no difference is real, it says how small a change these games could have shown, and how
    /// many games would show the one that was seen. If a game can end with no winner, a row counts
    /// those ties and deadlocks.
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
        ///
        /// `--sweep players=2,3,4` compares numbers of players. The bots that you name fill the
        /// seats in turn, and the rows show how far the first and the last seat are above an even
        /// share of the wins.
        #[arg(long, value_name = "KEY=A,B,C")] sweep: Option<String>,
        /// Leave out the groups' edges, which take games of their own
        ///
        /// Only groups that all the rules have get an edge. There are none with a position, or with
        /// a bot that is written in Python.
        #[arg(long)] no_groups: bool,
        #[command(flatten)] report: ReportFlag,
    }
}

flags! {
    /// Write one HTML file with the heat map and every answer that applies to the rules
    ///
    /// The heat map can be switched between rolls and turns and, where the rules allow both,
    /// between the ways to leave jail. A board with deeds also gets its paybacks and a tournament,
    /// which takes the flags of `play`. A race gets the distribution of its length, and rules with
    /// payments get that of the cash after 20 turns.
    ///
    /// A game with deeds, or a race of up to 1,000 squares, opens with the verdict of `balance`,
    /// unless you give a position. The verdict takes up to 4,000 of the `--games`. They are played
    /// by `people`, a mixture of styles, unless `--players` names other built-in bots.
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
    ///
    /// Each option comes with its reasons, which are what differed in the next rounds of its games. The
    /// best three are tried again with the others playing in each style, and a note says if that
    /// changes the answer.
    ///
    /// Every option gets the same dice, and options that are close get more games. A game that
    /// nobody has won after 1,000 rounds counts as won by nobody, unless the rules have a later
    /// last round.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly advise classic --position table.toml --about jail
  brownopoly advise classic --position table.toml --about turn
  brownopoly advise classic --position table.toml --give Baltic --take Boardwalk --cash 300")]
    struct Advise {
        #[command(flatten)] rules: RulesArgument,
        /// The position. The advice is for the player whom its `to_move` names, or else for the first
        ///
        /// It has to give the `round` if the game has a last round, and each player's `first_lap`
        /// if a rule reads that.
        #[arg(long, value_name = "FILE")] position: PathBuf,
        /// The question [default: a trade that you describe, or else the first of debt, jail, buy and build that applies]
        ///
        /// `jail` is about this turn, and nobody builds or trades before the throw. So its chances
        /// may differ from those of the other questions.
        ///
        /// `build` tries up to 14 ways: each group up to each even level, each group as far as cash
        /// or mortgages go, all groups in step, and nothing. Deeds that earn least for their loan
        /// are mortgaged first, and a mortgage in the group itself is lifted. You then build no
        /// more until just before your next turn, so that the options stay different. If the bank
        /// is short of buildings your bot bids for each, and may get fewer or pay more.
        ///
        /// `buy` is about the deed that you stand on, or that `--take` names. You can buy it, with
        /// the cheapest mortgages if need be. Or you can decline it, and then bid or stay out of
        /// the auction, whichever is better. Your turn ends once that is settled.
        ///
        /// `offer` looks for the trade that gains you most, at the least cash at which the partner's
        /// chance to win rises too. It tries one lot each way: a deed, or all that a player has of a
        /// group. You may mortgage other deeds to pay. In these games you make no other trade for 10 rounds.
        ///
        /// `turn` joins the two best such offers, or none, with the ways to build or to lift a
        /// mortgage, and with each way out of jail.
        ///
        /// `debt` needs a `debt` in the position. It tries up to 10 ways to raise just that much.
        #[arg(long, value_name = "WHAT", value_parser = choice(TOPICS))] about: Option<Topic>,
        /// The total that you have just thrown, for advice on the decision that it brings, such as which token to move
        #[arg(long, value_name = "N", allow_negative_numbers = true)] throw: Option<i32>,
        /// Give exact advice from a solution that `solve --output` has saved
        ///
        /// `--players perfect` gives the same without a file, by solving the rules first.
        #[arg(long, value_name = "FILE")] solution: Option<PathBuf>,
        /// The deeds that you give in a trade, by name or index
        ///
        /// Some words of a name are enough, such as `Baltic`. Jail cards cannot be named.
        #[arg(long, value_name = "DEEDS", value_delimiter = ',')] give: Option<Vec<String>>,
        /// The deeds that you get, or the one that you could buy from the bank
        #[arg(long, value_name = "DEEDS", value_delimiter = ',')] take: Option<Vec<String>>,
        /// The cash that you pay in the trade. Write a minus sign if you get it
        #[arg(long, value_name = "N", allow_negative_numbers = true)] cash: Option<i64>,
        /// Your partner in the trade, by name or by number from 1
        ///
        /// It is needed only if you take no deed and there are several other players.
        #[arg(long, value_name = "SEAT")] with: Option<String>,
        /// The bots that play on, one for each seat or one for all [default: champion]
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// The most games for one option [default: 3000]
        ///
        /// Each amount of cash that is tried gets a quarter of that.
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}

flags! {
    /// Say how long and how fair a game is, or with targets find a few changes that meet them
    ///
    /// If a target is plainly out of reach, it says so within seconds. If a search misses one, it says
    /// how near it came. Either way it exits with 1. It then offers changes only if they gain another
    /// target, lose none, and give any length that you asked for at some table. Otherwise it writes
    /// no file.
    ///
    /// As CSV it prints the figures of a verdict, or the changes of a search.
    ///
    /// Ctrl-C gives the best result so far, measured with 500 games, and replaces no file.
    #[derive(Args)]
    #[command(after_help = "Examples:
  brownopoly balance classic
  brownopoly balance classic --seats 3..5 --coin 10 --fair-seats
  brownopoly balance classic --minutes 45 --fair-seats --even-groups --output fair.toml
  brownopoly balance snakes-and-ladders --rounds 20 --keep starts --vary squares.87.jump_to=24..86")]
    struct Balance {
        #[command(flatten)] rules: RulesArgument,
        /// The bots, one for each seat or one for all [default: people]
        ///
        /// With `people`, each of its styles also plays alone. With `--seats`, the bots fill each table in turn.
        #[arg(long, value_name = "A,B,…", value_delimiter = ',')] players: Option<Vec<String>>,
        /// The numbers of players to judge and to balance for, such as 3..5 [default: the rules' `players`]
        ///
        /// A target is met only if it is for each number. The other figures are for the rules' own
        /// number, or the nearest in the range.
        #[arg(long, value_name = "A..B")] seats: Option<String>,
        /// The ordinary games behind each verdict [default: as many as it takes to be sure]
        ///
        /// They are the games of `play` with the same seed. Each group needs extra games, so a run
        /// plays several times this number.
        ///
        /// Without this flag it starts with 4,000 games, or 24,000 with targets, and with fewer
        /// where games are very long. While a verdict is unsettled it doubles them, up to 200,000
        /// games or about 40 million turns (400 million without deeds).
        #[arg(long, value_name = "N", value_parser = count)] games: Option<u64>,
        /// Stop a game as unfinished after N rounds [default: 1000, or more for a long game]
        #[arg(long, value_name = "N", value_parser = count)] max_rounds: Option<u64>,
        /// The seconds that a kind of action takes, such as throw=15,offer=60
        ///
        /// The defaults are throw=10, card=15, payment=10, purchase=15, bid=10, building=5,
        /// mortgage=10, offer=30, trade=30 and choice=10. A `payment` is one between players, and a
        /// `purchase` is the decision whether to buy. Each player in an auction takes a `bid`. Selling
        /// counts as a `building`, and lifting as a `mortgage`. All offers of one player before a turn
        /// are one `offer`, and one that is accepted adds a `trade`.
        #[arg(long, value_name = "ACTION=N,…")] seconds: Vec<String>,
        /// The time that one player's turn takes, whatever happens in it
        ///
        /// Time a few turns at your own table. A missed turn counts as one, and a bankrupt player
        /// takes none.
        #[arg(long, value_name = "N")] seconds_per_turn: Option<f64>,
        /// Target: half of all games are over after N rounds, give or take 10%
        #[arg(long, value_name = "N", value_parser = count)] rounds: Option<u64>,
        /// Target: half of all games are over after N minutes, give or take 10%
        #[arg(long, value_name = "N", value_parser = count)] minutes: Option<u64>,
        /// Target: the seats' shares of the wins are within 3 percentage points of each other
        ///
        /// If this is the only target, only the opening cash changes, or in a race the start
        /// squares.
        #[arg(long)] fair_seats: bool,
        /// Target: no group's edge is more than 10 points above that of the weakest group of streets
        ///
        /// So railways and utilities may be weaker than the streets, but not stronger.
        #[arg(long)] even_groups: bool,
        /// Let this key change too, within a range. It may be given several times
        ///
        /// The key is written as for `--set`. For a number that may change anyway, this sets its
        /// range. The range of `money.start` or `start` holds for each seat. If anything has to
        /// change, a value outside its range is moved into it.
        ///
        /// In a race, `size` adds or removes plain squares before the finish, which stays last.
        #[arg(long, value_name = "KEY=LOW..HIGH")] vary: Vec<String>,
        /// Leave these as they are: a group, cash, salary, prices, rents, house_costs, starts, ending or all
        ///
        /// Otherwise `cash` and a group's `prices` may change by a factor from 1/3 to 3, the
        /// `salary` from 1/8 to 3, a group's `rents` from 1/8 to 8, and its `house_costs` from 1/4
        /// to 4. With `--fair-seats`, the cash may also step from seat to seat by up to half, and one seat's
        /// may differ by as much again as the cash. In a race only the `starts` change, to any plain square of the first half.
        ///
        /// With `--minutes` and `--seats`, a property game whose tables differ too much in length may
        /// also get an `ending`, which is `ending.turns`.
        ///
        /// All prices of a group change by one factor, and so do all its rents. New numbers are
        /// round: multiples of 5 from 20, of 10 from 100 and of 50 from 1,000.
        #[arg(long, value_name = "A,B,…")] keep: Vec<String>,
        /// Make every changed amount a multiple of N, the smallest money in the box
        ///
        /// A changed price or house cost is a multiple of twice that, since the bank pays half of it
        /// back. Amounts that the targets do not need changed stay as they are.
        #[arg(long, value_name = "N")] coin: Option<i64>,
        /// Write the changed rules to this file in place of printing them
        ///
        /// The file extends yours, and repeats any `--set`. Rules from standard input or a pipe, or
        /// with `--unset`, are written out whole. Rules that already meet the targets come back
        /// unchanged.
        #[arg(long, short, value_name = "FILE.toml")] output: Option<PathBuf>,
        #[command(flatten)] seed: SeedFlag,
        #[command(flatten)] threads: ThreadsFlag,
    }
}
