//! Sets of deeds and of seats, as bits. Most of the engine's tuning is kept in here.

pub(super) mod deed_set;
pub(super) mod ranking;
pub(super) mod seat_set;
