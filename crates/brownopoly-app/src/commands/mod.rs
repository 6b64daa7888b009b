//! The commands. Each is a struct of options, and a `run` that hands them to the library.
//!
//! An option that is `None` is not handed on, so the library's builder holds its one default.

mod advise;
mod balance;
mod compare;
mod diagnose;
mod exact;
mod games;
mod generate;
mod kit;
mod replay;
mod review;
mod rules;
mod shared;
mod simulate;
mod solve;
mod steps;
mod tournament;

pub use self::advise::{Advise, AdviseOn};
pub use self::balance::Balance;
pub use self::compare::{Compare, Edit};
pub use self::diagnose::Diagnose;
pub use self::exact::{Board, Cash, Odds, Reach, Value};
pub use self::games::{Merge, NewGame, Play, PlayOn, Report, ReportWith};
pub use self::generate::Generate;
pub use self::kit::{Export, Print, Target};
pub use self::replay::Replay;
pub use self::review::LookBack;
pub use self::rules::{Check, Import, SheetColumns, Show};
pub use self::simulate::Simulate;
pub use self::solve::Solve;
pub use self::steps::{SteppedGame, Steps};
pub use self::tournament::{Player, Tournament};
