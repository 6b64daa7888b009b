//! The rules of the whole game in action. `engine` runs them, and each other file adds one part.

mod auction;
mod buildings;
pub(super) mod chance;
mod deal;
mod deeds;
mod ending;
pub(super) mod engine;
mod meeting;
mod money;
pub(super) mod observer;
mod roll;
pub(super) mod speed_die;
mod teams;
mod turns;
