//! Notes, tokens, buildings, and the tracks on which counts are kept.

use super::drawing::{Colour, Drawing, FAINT, Frame, HAIRLINE, WHITE, shade, tint};
use super::typeset::{Align, Setter, text};
use super::{icons, motif};
use crate::ids::Seat;
use crate::rules::{Buildings, Name, Opening, Rules};
use crate::text::capitalised;

pub(super) const NOTE: [f32; 2] = [63.0, 33.0];
const TRACK_WIDTH: f32 = 186.0;
const TRACK_COLUMNS: usize = 13;
/// A longer count is kept digit by digit.
const LONGEST_TRACK: i64 = 52;
const MARKER: f32 = 11.0;
const BUILDING: f32 = 12.0;

/// Something that the players have to count.
pub(super) struct Count {
    pub(super) name: String,
    /// Nobody's, if the table shares it.
    pub(super) seat: Option<usize>,
    pub(super) start: i64,
    bounds: [i64; 2],
}

impl Count {
    pub(super) fn title(&self) -> String {
        let whose = self.seat.map(|seat| format!(" of seat {}", seat + 1));
        capitalised(&self.name) + &whose.unwrap_or_default()
    }
}

pub(super) fn counts(rules: &Rules) -> Vec<Count> {
    const MANY: i64 = 999;
    let (players, mut all) = (rules.players(), Vec::new());
    let counters = rules.scripts.as_ref().map_or(&[][..], |it| &it.counters.raw[..]);
    let opening = Opening::new(counters, players);
    for seat in [None].into_iter().chain(Seat::in_order(players).map(|it| Some(it.index()))) {
        for (at, it) in counters.iter().enumerate().filter(|it| it.1.is_shared == seat.is_none()) {
            let start = opening.values()[at * players + seat.unwrap_or(0)];
            all.push(Count { name: it.name.clone(), seat, start, bounds: [it.min, it.max] });
        }
        if seat.is_none() && rules.counts_rounds() {
            let last = rules.goal.rounds.map_or(MANY, i64::from);
            all.push(Count { name: "round".to_owned(), seat, start: 1, bounds: [1, last] });
        } else if seat.is_some() && rules.reads(Name::Laps) {
            all.push(Count { name: "laps".to_owned(), seat, start: 0, bounds: [0, MANY / 10] });
        }
    }
    all
}

/// The bank's buildings, but no more than the board can hold.
pub(super) fn buildings(rules: &Rules) -> Buildings {
    let levels = || rules.deeds.iter().map(|deed| rules.top_level(deed));
    let houses: u32 = levels().map(|level| u32::from(level.min(rules.houses_per_hotel))).sum();
    let hotels = levels().filter(|&level| level == rules.hotel_level()).count() as u32;
    Buildings {
        houses: houses.min(rules.supply().houses),
        hotels: hotels.min(rules.supply().hotels),
    }
}

pub(super) struct Pieces<'a> {
    pub(super) setter: &'a Setter,
    pub(super) rules: &'a Rules,
}

impl Pieces<'_> {
    /// `rank` is its place among the game's notes, which gives its colour.
    pub(super) fn note(&self, value: i64, rank: usize) -> Drawing {
        const COLOURS: [Colour; 8] =
            [0x8a8f98, 0xe0679a, 0xe2b01e, 0x3f9e63, 0x3f8fd0, 0xc9762f, 0x8e63c4, 0x23a3a0];
        let (setter, colour, mut drawing) =
            (self.setter, COLOURS[rank % COLOURS.len()], Drawing::new(NOTE));
        let mut room = drawing.frame().inset(2.0);
        drawing.outlined(room.rounded(1.5), tint(colour, 0.25), (shade(colour), 0.5));
        room = room.inset(1.2);
        drawing.stroke(room.rounded(0.8), colour, 0.2);
        let name = setter.fitted(
            text(self.rules.name(), 2.5).colour(shade(colour)),
            Frame { h: 6.0, ..room.inset(1.0) },
        );
        let foot = room.take_bottom(name.height().max(5.0) + 0.6);
        setter.draw(&mut drawing, &name, foot);
        room.take_top(2.0);
        for side in [room.take_left(10.0), room.take_right(10.0)] {
            setter.icon(
                &mut drawing,
                icons::BANK,
                side.fitting([1.0; 2]).inset(2.0),
                shade(colour),
            );
        }
        drawing.outlined(room.rounded(room.h / 2.0), WHITE, (colour, 0.4));
        let amount = self.rules.money_text(value);
        let size = ((room.w - 6.0) / setter.fonts.width(&amount, true)).min(10.0);
        setter.write(&mut drawing, text(amount, size).bold(), room.inset(1.0));
        drawing
    }

    /// A disc with its seat's colour, emblem and number.
    pub(super) fn token(&self, seat: usize, side: f32) -> Drawing {
        let ((icon, colour), mut drawing) = (icons::of_seat(seat), Drawing::new([side; 2]));
        drawing.fill(drawing.frame().oval(), colour);
        drawing.stroke(drawing.frame().inset(0.07 * side).oval(), WHITE, 0.025 * side);
        let mut room = drawing.frame().inset(0.17 * side);
        let number = text((seat + 1).to_string(), side).bold().colour(WHITE);
        self.setter.write(&mut drawing, number, room.take_bottom(0.27 * side));
        self.setter.icon(&mut drawing, icon, room.fitting([1.0; 2]), WHITE);
        drawing
    }

    pub(super) fn building(&self, is_hotel: bool) -> Drawing {
        let (icon, colour) =
            if is_hotel { (icons::HOTEL, motif::BAD) } else { (icons::HOUSE, motif::GOOD) };
        let mut drawing = Drawing::new([BUILDING * if is_hotel { 1.5 } else { 1.0 }, BUILDING]);
        drawing.fill(drawing.frame().square(), colour);
        let room = drawing.frame().inset(2.0);
        self.setter.icon(&mut drawing, icon, room, WHITE);
        drawing
    }

    /// A count's track, and the markers that go on it. The start is picked out.
    pub(super) fn track(&self, count: &Count) -> (Drawing, Vec<Drawing>) {
        let ([min, max], setter) = (count.bounds, self.setter);
        let (icon, colour) =
            count.seat.map_or((icons::STAR, icons::theme(self.rules)), icons::of_seat);
        let cell = |value: i64, start: i64| (value.to_string(), value == start);
        let mut rows: Vec<Vec<(String, bool)>> = Vec::new();
        let markers = if max - min < LONGEST_TRACK {
            let cells = Vec::from_iter((min..=max).map(|value| cell(value, count.start)));
            rows.extend(
                cells
                    .chunks(if cells.len() > TRACK_COLUMNS { 10 } else { TRACK_COLUMNS })
                    .map(<[_]>::to_vec),
            );
            1
        } else {
            let largest = min.abs().max(max.abs());
            for place in (0..=largest.ilog10()).map(|power| 10i64.pow(power)) {
                let digits = (0..10).map(|digit| digit * place).filter(|&it| it <= largest);
                rows.push(
                    digits
                        .map(|value| cell(value, count.start.abs() / place % 10 * place))
                        .collect(),
                );
            }
            rows.extend((min < 0).then(|| {
                vec![("+".to_owned(), count.start >= 0), ("-".to_owned(), count.start < 0)]
            }));
            rows.len()
        };
        let side = (TRACK_WIDTH - 4.0) / TRACK_COLUMNS as f32;
        let columns = rows.iter().map(Vec::len).max().unwrap_or(1).max(4);
        let mut drawing =
            Drawing::new([4.0 + side * columns as f32, 12.0 + side * rows.len() as f32]);
        drawing.outlined(drawing.frame().square(), tint(colour, 0.12), (HAIRLINE, 0.15));
        let mut room = drawing.frame().inset(2.0);
        let mut heading = room.take_top(8.0);
        setter.icon(&mut drawing, icon, heading.take_left(8.0).inset(1.3), colour);
        if markers > 1 {
            let hint = text("Put a marker on each row, and add them up.", 2.4)
                .colour(FAINT)
                .align(Align::Right);
            setter.write(&mut drawing, hint, heading.take_right(0.45 * heading.w));
        }
        setter.write(&mut drawing, text(count.title(), 4.0).bold().align(Align::Left), heading);
        for row in rows {
            let mut line = room.take_top(side);
            for (label, is_start) in row {
                let frame = line.take_left(side).inset(0.5);
                drawing.outlined(
                    frame.rounded(2.0),
                    if is_start { colour } else { WHITE },
                    (colour, 0.3),
                );
                let label =
                    text(label, 4.5).bold().colour(if is_start { WHITE } else { shade(colour) });
                setter.write(&mut drawing, label, frame.inset(0.8));
            }
        }
        let mut marker = Drawing::new([MARKER; 2]);
        marker.outlined(marker.frame().inset(0.3).oval(), WHITE, (colour, 0.6));
        let room = marker.frame().inset(2.8);
        setter.icon(&mut marker, icon, room, colour);
        (drawing, vec![marker; markers])
    }
}
