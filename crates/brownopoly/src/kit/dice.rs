//! The dice that a game calls for, and spinners and cubes for those that a household lacks.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use super::drawing::{Drawing, FAINT, Frame, HAIRLINE, INK, WHITE, lines, tint, towards};
use super::icons;
use super::typeset::{Setter, text};
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::{DeckOrder, Rules, ScriptStep};
use crate::text::listed;

const BUS: &str = "Bus";
const ARROW: &str = "Arrow";
const CUBE: f32 = 20.0;
const TAB: f32 = 5.0;
/// A spinner of more faces is drawn twice as large.
const FEW_FACES: usize = 20;

pub(super) struct Die {
    pub(super) name: String,
    pub(super) faces: Vec<String>,
    /// How many are thrown together.
    pub(super) count: usize,
    /// Whether it is numbered from 1.
    pub(super) is_standard: bool,
    /// How it is used, if that is not plain.
    pub(super) hint: String,
}

impl Die {
    fn new(name: &str, faces: impl IntoIterator<Item: ToString>) -> Self {
        let faces = Vec::from_iter(faces.into_iter().map(|it| it.to_string()));
        let is_standard = faces.iter().cloned().eq((1..=faces.len()).map(|it| it.to_string()));
        let name = match name {
            "" if is_standard => format!("Die of {} faces", faces.len()),
            "" if faces.len() <= 6 => format!("Die of {}", listed(&faces)),
            "" => format!("Special die of {} faces", faces.len()),
            name => name.to_owned(),
        };
        Self { name, faces, count: 1, is_standard, hint: String::new() }
    }

    /// One that is numbered from 1. For a large one, a spinner gives digit after digit.
    fn standard(sides: usize) -> Self {
        if sides <= FEW_FACES {
            return Self::new("", 1..=sides);
        }
        let digits = (sides - 1).ilog10() + 1;
        let mut hint =
            format!("Do that {digits} times, and add 1 to the number that the digits make.");
        if 10usize.pow(digits) > sides {
            hint += &format!(" If that is above {sides}, start again.");
        }
        Self { hint, ..Self::new(&format!("Die of {sides} faces"), 0..10) }
    }

    /// Whether it is the die that every household has.
    pub(super) fn is_ordinary(&self) -> bool {
        self.is_standard && self.faces.len() == 6
    }
}

/// Every different die of a game.
pub(super) fn dice(rules: &Rules) -> Result<Vec<Die>> {
    let (mut all, mut sides) = (Vec::<Die>::new(), BTreeSet::new());
    let mut add =
        |die: Die| match all.iter_mut().find(|it| (&it.name, &it.faces) == (&die.name, &die.faces))
        {
            Some(known) => known.count = known.count.max(die.count),
            None => all.push(die),
        };
    for set in [&rules.dice].into_iter().chain(rules.scripts.iter().flat_map(|it| &it.dice)) {
        for faces in &set.faces {
            let is_standard = faces.iter().copied().eq(1..=faces.len() as i32);
            if !is_standard && faces.len() > limits::SPINNER_FACES {
                let most = limits::SPINNER_FACES;
                return Err(Error::too_large(format!(
                    "a printed die with faces of its own takes at most {most}"
                )));
            }
            let die = if is_standard { Die::standard(faces.len()) } else { Die::new("", faces) };
            add(Die { count: set.faces.iter().filter(|&it| it == faces).count(), ..die });
        }
    }
    for step in rules.scripts.iter().flat_map(|scripts| &scripts.steps) {
        match step {
            ScriptStep::Chance { out_of, .. } => _ = sides.insert(*out_of as usize),
            ScriptStep::Random(change) => {
                sides.extend(change.amount.number().map(|it| it as usize))
            }
            _ => {}
        }
    }
    sides.into_iter().for_each(|sides| add(Die::standard(sides)));
    if rules.has_speed_die {
        add(Die::new("Speed die", ["1", "2", "3", BUS, ARROW, ARROW]));
    }
    Ok(all)
}

/// The deck that moves the tokens, if a spinner does its work as well.
pub(super) fn of_deck(rules: &Rules) -> Option<Die> {
    let deck = &rules.decks[rules.move_with?];
    let words = |at| {
        let card = &deck.cards[at as usize];
        if card.text.is_empty() { rules.card_in_a_sentence(card) } else { card.text.clone() }
    };
    let faces = Vec::from_iter(deck.pile().take(FEW_FACES + 1).map(words));
    let fits = faces.len() <= FEW_FACES && faces.iter().all(|it| it.chars().count() <= 60);
    let hint =
        "Spin this in place of drawing a card, and follow the card that it names.".to_owned();
    (deck.order == DeckOrder::Random && fits)
        .then(|| Die { hint, ..Die::new(&crate::text::capitalised(&deck.title()), faces) })
}

fn face(setter: &Setter, drawing: &mut Drawing, face: &str, size: f32, frame: Frame) {
    match face {
        BUS => setter.icon(drawing, icons::BUS, frame.inset(0.15 * frame.h), INK),
        ARROW => setter.icon(drawing, icons::ARROW, frame.inset(0.2 * frame.h), INK),
        // Upside down, one would pass for the other.
        "6" | "9" => setter.write(drawing, text(format!("{face}."), size).bold(), frame),
        _ => setter.write(drawing, text(face, size).bold(), frame),
    }
}

/// A disc on which a paper clip is flicked round the point of a pencil.
pub(super) fn spinner(setter: &Setter, die: &Die) -> Drawing {
    let has_words = die.faces.iter().any(|it| it.chars().count() > 5);
    let side = if die.faces.len() > FEW_FACES || has_words { 170.0 } else { 82.0 };
    let mut drawing = Drawing::new([side + 8.0, side + 24.0]);
    drawing.stroke(drawing.frame().square(), HAIRLINE, 0.15);
    let mut room = drawing.frame().inset(4.0);
    setter.write(&mut drawing, text(&die.name, 4.0).bold(), room.take_top(7.0));
    let hint = format!("Flick a paper clip round a pencil that stands on the dot. {}", die.hint);
    setter.write(&mut drawing, text(hint, 2.6).colour(FAINT), room.take_bottom(9.0));
    // A few faces are repeated, so that a weak flick is as fair as a strong one.
    let faces = Vec::from_iter(
        die.faces.iter().cycle().take(die.faces.len() * 6usize.div_ceil(die.faces.len())),
    );
    let (centre, radius, arc) = (room.centre(), side / 2.0, TAU / faces.len() as f32);
    for (at, label) in faces.into_iter().enumerate() {
        let middle = arc * at as f32 - TAU / 4.0;
        let rim = (0..=16u8)
            .map(|step| towards(centre, middle + arc * (f32::from(step) / 16.0 - 0.5), radius));
        let colour = tint(icons::CHEERFUL[at % die.faces.len() % icons::CHEERFUL.len()], 0.45);
        drawing.outlined(
            lines([centre].into_iter().chain(rim).chain([centre])),
            colour,
            (INK, 0.25),
        );
        let is_narrow = die.faces.len() > FEW_FACES;
        let long = radius
            * if has_words {
                0.5
            } else if is_narrow {
                0.15
            } else {
                0.32
            };
        let across = (1.9 * (0.95 * radius - long) * (arc / 2.0).tan()).min(0.5 * radius);
        let is_along = has_words || is_narrow;
        let mut words = Drawing::new(if is_along { [long, across] } else { [across, long] });
        let frame = words.frame();
        face(setter, &mut words, label, if has_words { 6.0 } else { 9.0 }, frame);
        let turn = middle.to_degrees() + if is_along { 0.0 } else { 90.0 };
        drawing.place_on(&words, towards(centre, middle, 0.94 * radius - long / 2.0), turn);
    }
    drawing.fill(Frame::around(centre, 9.0, 9.0).oval(), WHITE);
    drawing.fill(Frame::around(centre, 2.0, 2.0).oval(), INK);
    drawing
}

/// A cube to fold, if the faces can be shared evenly among its six sides.
pub(super) fn cube(setter: &Setter, die: &Die) -> Option<Drawing> {
    if !6usize.is_multiple_of(die.faces.len()) || !die.hint.is_empty() {
        return None;
    }
    let mut drawing = Drawing::new([4.0 * CUBE + TAB, 3.0 * CUBE]);
    let cells = [[1, 0], [0, 1], [1, 1], [2, 1], [3, 1], [1, 2]];
    let frames = cells
        .map(|[x, y]: [u8; 2]| Frame::new(CUBE * f32::from(x), CUBE * f32::from(y), CUBE, CUBE));
    // A tab for each of the seven edges that are glued, with the way in which it sticks out.
    let tabs = [(1, -1.0), (3, -1.0), (4, -1.0), (1, 1.0), (3, 1.0), (4, 1.0), (4, 0.0)];
    for (cell, quarter) in tabs {
        let out = quarter * TAU / 4.0;
        let corner = |far: f32, aside: f32| {
            towards(towards(frames[cell].centre(), out, far), out + TAU / 4.0, aside)
        };
        let (edge, short) = (CUBE / 2.0, CUBE / 2.0 - TAB);
        let shape = [
            corner(edge, -edge),
            corner(edge + TAB, -short),
            corner(edge + TAB, short),
            corner(edge, edge),
        ];
        drawing.outlined(lines(shape), tint(HAIRLINE, 0.3), (FAINT, 0.2));
    }
    for (at, (frame, label)) in frames.into_iter().zip(die.faces.iter().cycle()).enumerate() {
        drawing.outlined(
            frame.square(),
            tint(icons::CHEERFUL[at % die.faces.len()], 0.45),
            (INK, 0.25),
        );
        face(setter, &mut drawing, label, 10.0, frame.inset(2.0));
    }
    Some(drawing)
}
