//! What tokens do to each other once a roll has come to rest.

use typed_index_collections::TiSlice;

use super::token::Token;
use crate::ids::{Seat, SquareId};
use crate::rules::{Meeting, Rival, Rules};

/// What is left to settle when a token has come to rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RollEnd {
    /// Where the roll began.
    pub(crate) from: SquareId,
    pub(crate) swap_with: Option<Rival>,
}

/// What happens to a seat's token other than by its own throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenEvent {
    Met(Seat),
    ChangedPlacesWith(Seat),
    /// It is put on this square, and meets no effects there.
    Displaced(SquareId),
    Held,
    Freed,
    SatOut {
        is_held: bool,
    },
}

impl TokenEvent {
    /// What a player does, or has to do, other than by their own throw.
    pub(crate) fn told(self, rules: &Rules) -> String {
        match self {
            Self::Met(other) => format!("meets Player {}", other.number()),
            Self::ChangedPlacesWith(other) => {
                format!("changes places with Player {}", other.number())
            }
            Self::Displaced(to) => format!("is put on {}", rules.label(to)),
            Self::Held => "is held there".to_owned(),
            Self::Freed => "is set free".to_owned(),
            Self::SatOut { is_held: true } => "is still held".to_owned(),
            Self::SatOut { is_held: false } => "misses a turn".to_owned(),
        }
    }
}

/// Settles the mover's meetings with the other players, who come in the order of play.
/// Prisoners meet nobody.
#[inline(never)]
pub(crate) fn meet(
    rules: &Rules,
    tokens: &mut TiSlice<Seat, Token>,
    mover: Seat,
    others: impl Iterator<Item = Seat> + Clone,
    RollEnd { from, swap_with }: RollEnd,
    tell: &mut dyn FnMut(Seat, TokenEvent),
) {
    let here = tokens[mover].square;
    if tokens[mover].is_jailed() || tokens[mover].has_finished(rules) {
        return;
    }
    if let Some(other) = swap_with.and_then(|rival| find(rival, tokens, here, others.clone())) {
        tell(mover, TokenEvent::ChangedPlacesWith(other));
        displace(tokens, mover, tokens[other].square, tell);
        return displace(tokens, other, here, tell);
    }
    let square = &rules.squares[here];
    if here == from {
        return;
    }
    if square.holds {
        tokens[mover].is_held = true;
        tokens[mover].end_turn();
        tell(mover, TokenEvent::Held);
    }
    for other in others {
        if tokens[other].square != here || tokens[other].is_jailed() {
            continue;
        }
        let (seat, to) = match rules.meeting_on(here) {
            _ if tokens[other].is_held => {
                tokens[other].is_held = false;
                tell(other, TokenEvent::Freed);
                continue;
            }
            _ if square.holds => continue,
            Meeting::Share => continue,
            // Only a chain meets `Forbid` here, and its answer is then checked against games.
            Meeting::Undo | Meeting::Forbid => (mover, from),
            Meeting::Swap => (other, from),
            Meeting::SendHome => (other, rules.starts.of(other)),
        };
        tell(mover, TokenEvent::Met(other));
        displace(tokens, seat, to, tell);
        if seat == mover {
            tokens[mover].turns_to_miss = 0;
            return;
        }
    }
}

/// The free token that is furthest ahead of a square, or behind it. Of equals it is the first.
fn find(
    rival: Rival,
    tokens: &TiSlice<Seat, Token>,
    here: SquareId,
    others: impl Iterator<Item = Seat>,
) -> Option<Seat> {
    let distance = |seat: Seat| match rival {
        Rival::Leader => tokens[seat].square.index().saturating_sub(here.index()),
        Rival::Last => here.index().saturating_sub(tokens[seat].square.index()),
    };
    others
        .filter(|&seat| distance(seat) > 0 && !tokens[seat].is_jailed() && !tokens[seat].is_held)
        .min_by_key(|&seat| std::cmp::Reverse(distance(seat)))
}

fn displace(
    tokens: &mut TiSlice<Seat, Token>,
    seat: Seat,
    to: SquareId,
    tell: &mut dyn FnMut(Seat, TokenEvent),
) {
    if std::mem::replace(&mut tokens[seat].square, to) != to {
        tell(seat, TokenEvent::Displaced(to));
    }
}
