//! Bots: the trait, those that are built in, and games between them.

mod bot;
mod built_in;
mod champion;
mod collector;
mod entrant;
mod goals;
mod heuristic;
mod moving;
mod outlook;
mod parameters;
mod perfect;
mod plain;
mod random;
mod script;
mod seating;
mod signs;
mod stepped;
mod styled;
mod swapper;
mod trading;

pub use self::bot::{Bot, BotError};
pub use self::built_in::BuiltInBot;
pub(crate) use self::built_in::BuiltInSeats;
pub use self::entrant::Entrant;
pub(crate) use self::entrant::is_built_in;
pub(crate) use self::moving::pay_or_draw;
pub(crate) use self::script::Script;
pub(crate) use self::seating::Seating;
pub(crate) use self::signs::{SIGNS, SignReader, Signs};
