//! The rules of the whole game in action. `engine` runs them, and each other file adds one part.

mod auction;
mod buildings;
pub(super) mod chance;
mod deal;
mod deeds;
mod ending;
pub(super) mod engine;
mod frames;
mod meeting;
mod money;
pub(super) mod observer;
mod paths;
mod roll;
pub(super) mod speed_die;
mod steps;
mod teams;
mod turns;
