//! The icons and colours of a kit. `fonts/make` cuts the font of icons down to those that stand here.

use super::drawing::Colour;
use crate::ids::{DeckId, GroupId};
use crate::picture::SEAT_COLOURS;
use crate::rules::{GroupKind, Rules, named_colour};

pub(super) const ARROW: char = '\u{f061}';
pub(super) const BACK: char = '\u{f103}';
pub(super) const BANK: char = '\u{f19c}';
pub(super) const BUS: char = '\u{f207}';
pub(super) const CAR: char = '\u{f1b9}';
pub(super) const COINS: char = '\u{f1c0}';
pub(super) const DIE: char = '\u{f1b2}';
pub(super) const FINISH: char = '\u{f11e}';
pub(super) const FLAG: char = '\u{f024}';
pub(super) const FORWARDS: char = '\u{f102}';
pub(super) const GAVEL: char = '\u{f0e3}';
pub(super) const GIFT: char = '\u{f06b}';
pub(super) const HOTEL: char = '\u{f1ad}';
pub(super) const HOURGLASS: char = '\u{f252}';
pub(super) const HOUSE: char = '\u{f015}';
pub(super) const JUMP: char = '\u{f064}';
pub(super) const LOCK: char = '\u{f023}';
pub(super) const LOSS: char = '\u{f056}';
pub(super) const PERSON: char = '\u{f007}';
pub(super) const REPEAT: char = '\u{f01e}';
pub(super) const SHIELD: char = '\u{f132}';
pub(super) const SIGNPOST: char = '\u{f277}';
pub(super) const STAR: char = '\u{f005}';
pub(super) const STOP: char = '\u{f256}';
pub(super) const SWAP: char = '\u{f0ec}';
pub(super) const WAND: char = '\u{f0d0}';
const TRAIN: char = '\u{f238}';
const BULB: char = '\u{f0eb}';

const OF_SEATS: [char; 8] = [
    '\u{f135}', '\u{f21a}', '\u{f1b0}', '\u{f206}', '\u{f072}', '\u{f188}', '\u{f19d}', '\u{f0d1}',
];
/// With its name, a group's emblem tells it from the others where the colours cannot.
const OF_GROUPS: [char; 14] = [
    '\u{f0f4}', '\u{f043}', '\u{f004}', '\u{f185}', '\u{f06d}', '\u{f0f3}', '\u{f1bb}', '\u{f219}',
    '\u{f13d}', '\u{f186}', '\u{f001}', '\u{f06c}', '\u{f084}', '\u{f0e9}',
];
const OF_DECKS: [(char, Colour); 5] = [
    ('\u{f128}', 0xe0701a),
    ('\u{f0e0}', 0x1f7fb8),
    ('\u{f12e}', 0x7b4fb0),
    ('\u{f0e7}', 0x1e8a5a),
    ('\u{f145}', 0xc23a5a),
];
pub(super) const CHEERFUL: [Colour; 6] =
    [0xf2b134, 0x4fb286, 0x4a9fd8, 0xe8735a, 0x9b7fd0, 0xe58fb5];

pub(super) fn of_seat(seat: usize) -> (char, Colour) {
    (OF_SEATS[seat % OF_SEATS.len()], SEAT_COLOURS[seat % SEAT_COLOURS.len()])
}

pub(super) fn of_deck(rules: &Rules, deck: DeckId) -> (char, Colour) {
    let (icon, colour) = OF_DECKS[deck.index() % OF_DECKS.len()];
    (icon, named_colour(&rules.decks[deck].name).unwrap_or(colour))
}

pub(super) fn of_group(rules: &Rules, group: GroupId) -> (char, Colour) {
    let colour = crate::picture::coloured_groups(rules).nth(group.index()).map_or(0, |it| it.1);
    let kind = rules.groups[group].kind;
    let is_first = rules.groups.iter().position(|it| it.kind == kind) == Some(group.index());
    let icon = match kind {
        GroupKind::Railway if is_first => TRAIN,
        GroupKind::Utility if is_first => BULB,
        _ => OF_GROUPS[group.index() % OF_GROUPS.len()],
    };
    (icon, colour)
}

/// The colour of the board and of the headings, which goes by the game's name.
pub(super) fn theme(rules: &Rules) -> Colour {
    const THEMES: [Colour; 5] = [0x1f7a5c, 0x1f6494, 0x2f7d3a, 0x5b4a9b, 0x16727c];
    THEMES[rules.name().bytes().map(usize::from).sum::<usize>() % THEMES.len()]
}
