//! One rules file for a Monopoly-like board game, and every answer from it.
//!
//! Get [`Rules`] from a preset, from text or through a [`Loader`], then ask:
//!
//! | Question | Start from |
//! | --- | --- |
//! | Who wins this log of dice? | [`Referee`] |
//! | Which square is hit most, exactly? | [`OddsQuery`] |
//! | How long until a square is reached? | [`ReachQuery`] |
//! | How much cash will a player have? | [`CashQuery`] |
//! | What does a deed earn? | [`ValueQuery`] |
//! | Who wins a race with best play, and what is best? | [`SolveQuery`] |
//! | What does a simulation show? | [`Simulation`] |
//! | What is wrong with my own simulator? | [`Diagnoser`] |
//! | And with my contest solution? | [`LogGenerator`], [`Referee::check`] |
//! | Who wins the whole game, and what does a house rule change? | [`Tournament`], [`Bot`], [`Game`] |
//! | What should I do in this position? | [`Adviser`] |
//! | Is my game fair, and what would mend it? | [`Balancer`] |
//! | Can a program learn to play it? | [`EnvBuilder`] |
//! | What does it look like? | [`HeatMap`], [`Report`] |
//! | Can I play it tonight? | [`Printer`] |
//!
//! ```
//! use brownopoly::{Answer, Format, Loader, OddsQuery};
//!
//! let rules = Loader::preset("euler84").set("dice=2d4").load()?;
//! let odds = OddsQuery::new(&rules).solve()?;
//! assert_eq!(odds.modal, "101524");
//! println!("{}", odds.render(Format::Table));
//! # Ok::<(), brownopoly::Error>(())
//! ```
//!
//! Results are plain values that implement `Serialize` and [`Answer`]. Nothing here prints, and
//! only [`Loader`], [`Entrant::load`] and [`Rules::with_pictures`] open files,
//! which may also come from a [`FileSource`] in
//! memory. Without the default feature `threads`, no thread is started.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/write-a-bot-in-rust.md")]
struct GuideToBots;

#[cfg(doctest)]
#[doc = include_str!("../../../tests/compatibility/manual/bots.md")]
struct ReleasedGuideToBots;

mod advise;
mod balance;
mod commentary;
mod contest;
mod diagnose;
mod document;
mod encoding;
mod engines;
mod env;
mod error;
mod exact;
mod explore;
mod fault;
mod files;
mod game;
mod graph;
mod ids;
mod kit;
mod landing;
mod limits;
mod loader;
mod parallel;
mod picture;
mod progress;
mod query;
mod random;
mod render;
mod replay;
mod report;
mod rules;
mod sheet;
mod simulate;
mod solver;
mod split_work;
mod statistics;
mod strategy;
mod text;
mod token_games;
mod tournament;
mod turn;
mod valuation;

pub use advise::{
    Advice, AdvisedOption, Adviser, CostlyDecision, Course, CoursePoint, Price, Review, SeatChance,
    Topic, TurningPoint,
};
pub use balance::{
    ActionTime, Assessment, Balanced, Balancer, CharacterEdge, Drama, EarlyLeader, EstimateCheck,
    FirstOut, GroupEdge, GroupsVerdict, Outline, RuleChange, SeatsVerdict, SecondOpinion, Share,
    TargetResult, WayToEnd,
};
pub use commentary::Commentary;
pub use contest::{DifferingGame, LogGenerator, OutputCheck};
pub use diagnose::{
    BlindSpot, Diagnoser, Diagnoses, Diagnosis, FileDiagnosis, Finding, ImpossibleRoll, Misfit,
    SquareFit, Verdict,
};
pub use env::{Batch, BatchArrays, Env, EnvBuilder, Episode, Reward};
pub use error::{Error, ErrorKind, Hint, Result};
pub use exact::{Cash, CashChance, Export, Quantile, Reach, Waiting};
pub use fault::Fault;
pub use files::FileSource;
pub use game::{
    Action, Bundle, CounterView, Decision, DeedView, Event, Game, OptionView, Player, Position,
    Question, Scene, Sight, SwitchView, Table, Trade,
};
pub use kit::{Kit, KitNote, KitPart, Paper, Part, Printer, Tabletop};
pub use landing::Per;
pub use loader::{Importer, Loader, Preset, SheetColumn};
pub use picture::{BoardCell, BoardLayout, HeatMap};
pub use progress::Progress;
pub use query::{
    Against, Building, CashQuery, Change, DeedValue, GroupOdds, GroupValue, Level, Odds, OddsQuery,
    ReachQuery, SolveQuery, Solved, SolvedOption, SquareOdds, Value, ValueQuery,
};
pub use render::{Answer, Format, GameWriter};
pub use replay::{Games, Referee, ReplayedGame, ReplayedPlayer};
pub use report::Report;
pub use rules::{Ending, Rules, Summary};
pub use simulate::{Estimate, Simulation, SquareEstimate};
pub use solver::{Solution, SolveSize};
pub use split_work::SplitWork;
pub use strategy::{Bot, BotError, BuiltInBot, Entrant};
pub use tournament::{
    Comparison, Difference, GameLog, GroupRecord, Record, SeatingOrder, Standings, Survival,
    Tournament, Variant,
};
