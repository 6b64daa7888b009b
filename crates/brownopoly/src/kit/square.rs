//! One square of the board, upright, as a background and the lettering that goes on top.

use super::drawing::{Colour, Drawing, FAINT, Frame, INK, shade, tint};
use super::typeset::{Align, LEGIBLE, Lines, Setter, text};
use super::{icons, motif};
use crate::ids::{GroupId, SquareId};
use crate::picture::{ink_on, owner};
use crate::rules::{Pictured, Rules};
use crate::text::capitalised;

const PAPER: Colour = 0xfffcf4;
const POINTER: &str = "See the rules.";
/// Past this, words of half the length are better, even if they leave something out.
const LONG_CAPTION: usize = 150;
/// The least height at which an icon is worth its room.
const LEAST_ICON: f32 = 4.0;

pub(super) struct Tile {
    pub(super) ground: Drawing,
    pub(super) lettering: Drawing,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) size: [f32; 2],
    /// Whether it stands apart from its neighbours.
    pub(super) is_loose: bool,
    /// Whether snakes and ladders are drawn under the lettering, which then stands on plates and out of their way.
    pub(super) has_crossings: bool,
}

/// A group's colour, emblem and name.
pub(super) fn band(
    setter: &Setter,
    drawing: &mut Drawing,
    rules: &Rules,
    group: GroupId,
    (frame, radius): (Frame, f32),
) {
    let (icon, colour) = icons::of_group(rules, group);
    drawing.fill(frame.rounded(radius), colour);
    let side = frame.h.min(frame.w / 4.0);
    let mut room = Frame::around(frame.centre(), frame.w - 0.2 * side, frame.h);
    setter.icon(
        drawing,
        icon,
        room.take_left(side).fitting([1.0; 2]).inset(0.17 * side),
        ink_on(colour),
    );
    if room.w > 5.0 * side {
        setter.icon(
            drawing,
            icon,
            room.take_right(side).fitting([1.0; 2]).inset(0.17 * side),
            ink_on(colour),
        );
    }
    let name = text(capitalised(&rules.groups[group].name), (0.36 * frame.h).max(LEGIBLE)).bold();
    setter.write(drawing, name.colour(ink_on(colour)), room.inset(0.04 * side));
}

/// The emblem and the colour of the route that a square belongs to.
fn route_of(rules: &Rules, id: SquareId) -> Option<(char, Colour)> {
    let route = owner(rules.listed_routes(), id)?;
    let spare = (0..route).filter(|&it| rules.seat_on_route(it).is_none()).count();
    Some(icons::of_seat(
        rules.seat_on_route(route).map_or(rules.players() + spare, |seat| seat.index()),
    ))
}

/// What the square does: in full, in brief, or by a pointer to the rule sheet, as its room allows.
fn caption(setter: &Setter, rules: &Rules, id: SquareId, size: f32, room: Frame) -> Lines {
    let salary = rules.salary_in_words().filter(|_| id == SquareId::START && rules.track.is_loop());
    let own = match salary {
        Some(salary) => Some(format!("Salary {salary}.")),
        None => (rules.jail.square == Some(id)).then(|| "In jail, or just visiting.".to_owned()),
    };
    let full = Vec::from_iter(own.iter().cloned().chain(rules.square_in_sentences(id)));
    let full = if let [only] = &full[..] { only.trim_end_matches('.') } else { &full.join(" ") };
    let fitted = |words: &str| setter.fitted(text(words, size), room);
    let whole = fitted(full);
    let is_clear = whole.size() >= (0.75 * size).max(LEGIBLE);
    let brief = rules.square_in_words(id).split_off(rules.squares[id].deed.iter().count());
    let brief = own.iter().cloned().chain(brief.iter().map(|words| capitalised(words) + "."));
    let brief = Vec::from_iter(brief.chain([POINTER.to_owned()])).join(" ");
    let is_wordy = full.len() > LONG_CAPTION.max(2 * brief.len());
    if full.is_empty() || (is_clear && !is_wordy) {
        return whole;
    }
    Some(fitted(&brief)).filter(|it| it.size() >= LEGIBLE).unwrap_or_else(|| fitted(POINTER))
}

pub(super) fn tile(setter: &Setter, rules: &Rules, id: SquareId, look: Look) -> Tile {
    let (mut ground, mut lettering) = (Drawing::new(look.size), Drawing::new(look.size));
    let (square, mut room) = (&rules.squares[id], ground.frame());
    let unit = room.w.min(room.h);
    let radius = if look.is_loose { (0.1 * unit).min(5.0) } else { 0.0 };
    let group = rules.groups.keys().find(|&it| rules.groups[it].squares.binary_search(&id).is_ok());
    let (route, motif) = (route_of(rules, id), motif::of_square(rules, id));
    let is_plain_race =
        look.is_loose && rules.groups.is_empty() && rules.listed_routes().is_empty();
    let colour = match (route, motif) {
        (Some((_, colour)), _) => tint(colour, 0.33),
        (_, Some((_, colour))) if group.is_none() => tint(colour, 0.2),
        _ if let (Some(group), None) = (group, square.deed) => {
            tint(icons::of_group(rules, group).1, 0.2)
        }
        _ if is_plain_race && id.index().is_multiple_of(2) => tint(icons::CHEERFUL[0], 0.22),
        _ => PAPER,
    };
    ground.fill(room.rounded(radius), colour);
    if let Some(group) = group {
        let strip = room.take_top((0.21 * room.h).min(16.0));
        let inset = if look.is_loose { 0.1 * strip.h } else { 0.0 };
        band(setter, &mut lettering, rules, group, (strip.inset(inset), 0.8 * radius));
    }
    let edge = motif.filter(|_| look.is_loose).map_or(shade(icons::theme(rules)), |it| it.1);
    let layer = if look.is_loose { &mut ground } else { &mut lettering };
    layer.stroke(Frame::of(look.size).rounded(radius), edge, (0.014 * unit).clamp(0.25, 0.7));
    room = room.inset((0.06 * unit).min(4.0));

    let size = (0.125 * unit).clamp(2.7, 8.0);
    let image = rules.image(Pictured::Square(id));
    let icon = motif.map(|(icon, colour)| (icon, shade(colour)));
    let emblem = group
        .map(|it| icons::of_group(rules, it))
        .map(|(icon, colour)| (icon, tint(shade(colour), 0.55)));
    let icon = icon.or(route).or(emblem);
    let mut write = |lines: &Lines, frame: Frame| {
        if look.has_crossings && !lines.all.is_empty() {
            lettering
                .fill(setter.extent(lines, frame).inset(-0.12 * size).rounded(0.4 * size), colour);
        }
        setter.draw(&mut lettering, lines, frame);
    };
    let says = caption(setter, rules, id, 0.8 * size, room);
    let number = id.to_string();
    let is_bare = square.name.trim().is_empty() && square.deed.is_none() && image.is_none();
    let jump = rules.destination(id).filter(|_| look.has_crossings);
    if is_bare && (jump.is_some() || (says.all.is_empty() && icon.is_none())) {
        let number =
            text(number, 0.36 * unit).bold().colour(tint(shade(icons::theme(rules)), 0.75));
        if look.has_crossings {
            let mut top = room.take_top(0.3 * room.h);
            let corner = top.take_left(0.4 * top.w);
            write(&setter.fitted(number, corner), corner);
            let words = jump.map(|to| format!("to {to}")).unwrap_or_default();
            write(&setter.fitted(text(words, size).bold(), top), top);
        } else {
            write(&setter.fitted(number, room), room);
        }
        return Tile { ground, lettering };
    }
    let mut foot =
        room.take_bottom((1.3 * size).min(0.17 * room.h).max(1.3 * LEGIBLE).min(0.3 * room.h));
    let corner = foot.take_left((0.55 * size * number.len() as f32 + 0.5).min(0.4 * foot.w));
    let number = setter.fitted(text(number, 0.85 * size).colour(FAINT).align(Align::Left), corner);
    write(&number, corner);
    if let Some(deed) = square.deed {
        let price =
            text(rules.money_text(rules.deeds[deed].price), size).bold().align(Align::Right);
        write(&setter.fitted(price, foot), foot);
    }
    // The picture is sure of its room, the name comes next, and an icon gets what is left.
    let for_words = room.h * if image.is_some() { 0.6 } else { 1.0 };
    let share = if says.all.is_empty() { 1.0 } else { 0.55 };
    let name = setter.fitted(
        text(&square.name, size).bold().colour(INK),
        Frame { h: share * for_words, ..room },
    );
    let says =
        caption(setter, rules, id, 0.8 * size, Frame { h: for_words - name.height(), ..room });
    let has_art = image.is_some()
        || (icon.is_some() && room.h - name.height() - says.height() > LEAST_ICON + 1.0);
    if !has_art {
        room = Frame::around(room.centre(), room.w, name.height() + says.height());
    }
    write(&name, room.take_top(name.height()));
    write(&says, room.take_bottom(says.height()));
    match (image, icon) {
        (Some(image), _) => lettering.picture(image, room.inset(0.02 * unit)),
        (None, Some((icon, ink))) if has_art => {
            let side = (0.78 * room.h).min(0.42 * unit);
            setter.icon(&mut lettering, icon, Frame::around(room.centre(), side, side), ink);
        }
        _ => {}
    }
    Tile { ground, lettering }
}
