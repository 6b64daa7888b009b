//! The pictures and the saved object that Tabletop Simulator needs.
//!
//! The format is that of its knowledge base, at <https://kb.tabletopsimulator.com/custom-content/save-file-format/>.

use std::rc::Rc;

use serde_json::{Map, Value, json};
use tiny_skia::Transform;

use super::board::{Board, CARD};
use super::cards::{Card, Stack};
use super::drawing::{Colour, Drawing, Point};
use super::workshop::{SHORTEN, Workshop};
use super::{bank, dice, icons, motif, pieces, raster};
use crate::error::Result;
use crate::ids::Seat;
use crate::progress::{Monitor, Progress};
use crate::text::printable;

/// The most columns and rows of a sheet of cards, and the most pixels of any side of a picture.
const SHEET: [usize; 2] = [10, 7];
const PIXELS: u32 = 4096;
/// Millimetres for each of that program's units, in which a card has the scale 1.
const UNIT: f32 = 28.6;
const STANDARD_DICE: [usize; 6] = [4, 6, 8, 10, 12, 20];

/// A game for Tabletop Simulator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tabletop {
    /// Each with its name. The first is the saved object.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the designer should know, in sentences.
    pub notes: Vec<String>,
}

pub(super) struct Table<'a> {
    workshop: &'a Workshop,
    monitor: Monitor<'a>,
    /// What a file's name is put after, to give its address.
    address: &'a str,
    stem: String,
    files: Vec<(String, Vec<u8>)>,
    objects: Vec<Value>,
    sheets: usize,
    /// Where the next object goes, in the rows in front of the board.
    next: Point,
    half_width: f32,
}

/// That program takes square brackets for formatting.
fn plain(text: &str) -> String {
    printable(text).replace('[', "(").replace(']', ")")
}

fn object(name: &str, nickname: &str, [x, z]: Point, scale: f32) -> Value {
    json!({
        "Name": name,
        "Nickname": plain(nickname),
        "Transform": {
            "posX": x, "posY": 2.0, "posZ": z, "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0,
            "scaleX": scale, "scaleY": if name == "Custom_Tile" { 1.0 } else { scale }, "scaleZ": scale,
        },
        "ColorDiffuse": { "r": 1.0, "g": 1.0, "b": 1.0 },
        "Locked": false,
    })
}

fn coloured(mut object: Value, colour: Colour) -> Value {
    let [_, r, g, b] = colour.to_be_bytes().map(|part| f64::from(part) / 255.0);
    object["ColorDiffuse"] = json!({ "r": r, "g": g, "b": b });
    object
}

impl<'a> Table<'a> {
    /// Every file with its name, the saved object first.
    pub(super) fn files(
        workshop: &'a mut Workshop,
        (board, rule_sheet): (&Board, Vec<u8>),
        address: &'a str,
        monitor: Monitor<'a>,
    ) -> Result<Vec<(String, Vec<u8>)>> {
        let name = String::from_iter(workshop.rules.name().chars().take(40)).to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let stem = Vec::from_iter(words.chain(["table"])).join("-");
        let [half_width, half_depth] = board.drawing.size.map(|side| side / UNIT / 2.0);
        let next = [-half_width, -half_depth - 2.5];
        let mut table = Table {
            workshop,
            monitor,
            address,
            stem,
            files: Vec::new(),
            objects: Vec::new(),
            sheets: 0,
            next,
            half_width,
        };
        table.set_board(board)?;
        table.set_cards()?;
        table.set_money()?;
        table.set_pieces();
        let mut sheet = object("Custom_PDF", "Rules", table.place(), 1.0);
        sheet["CustomPDF"] = json!({ "PDFUrl": table.add("rules.pdf", rule_sheet), "PDFPage": 0 });
        table.objects.push(sheet);
        let Table { stem, mut files, objects, .. } = table;
        workshop.check(SHORTEN)?;
        let saved = json!({ "SaveName": plain(workshop.rules.name()), "GameMode": "", "Table": "", "Sky": "", "Note": "", "ObjectStates": objects });
        files.insert(0, (format!("{stem}.json"), format!("{saved:#}\n").into_bytes()));
        // That program shows the picture of the same name in its list of saved objects.
        files.push((
            format!("{stem}.png"),
            raster::png_within(&board.drawing, &workshop.setter.fonts, 256),
        ));
        Ok(files)
    }

    /// Gives the file's address.
    fn add(&mut self, name: &str, content: Vec<u8>) -> String {
        let name = format!("{}-{name}", self.stem);
        let address = format!("{}{name}", self.address);
        self.files.push((name, content));
        address
    }

    fn add_picture(&mut self, name: &str, drawing: &Drawing, pixels: [u32; 2]) -> Result<String> {
        self.monitor
            .report(usize::MAX, Progress::new("pictures", self.files.len() as u64, None))?;
        Ok(self
            .add(&format!("{name}.png"), raster::png(drawing, &self.workshop.setter.fonts, pixels)))
    }

    fn place(&mut self) -> Point {
        if self.next[0] > self.half_width {
            self.next = [-self.half_width, self.next[1] - 3.6];
        }
        let place = self.next;
        self.next[0] += 3.0;
        place
    }

    fn tile(
        &mut self,
        (name, nickname): (&str, &str),
        drawing: &Drawing,
        pixels: u32,
        at: Point,
    ) -> Result<Value> {
        let scale = pixels as f32 / drawing.size[0].max(drawing.size[1]);
        let address = self.add_picture(
            name,
            drawing,
            drawing.size.map(|side| (side * scale).round() as u32),
        )?;
        // A tile of scale 1 is two units deep.
        let mut tile = object("Custom_Tile", nickname, at, drawing.size[1] / UNIT / 2.0);
        let shape = json!({ "Type": 0, "Thickness": 0.1, "Stackable": true, "Stretch": true });
        tile["CustomImage"] = json!({ "ImageURL": address, "ImageSecondaryURL": "", "WidthScale": 0.0, "CustomTile": shape });
        Ok(tile)
    }

    fn set_board(&mut self, board: &Board) -> Result<()> {
        let rules = &self.workshop.rules;
        let mut tile = self.tile(("board", rules.name()), &board.drawing, PIXELS, [0.0; 2])?;
        (tile["Locked"], tile["Transform"]["posY"]) = (json!(true), json!(1.0));
        self.objects.push(tile);
        let [middle_x, middle_y] = board.drawing.frame().centre();
        for (at, seat) in
            Seat::in_order(rules.players()).flat_map(|seat| vec![seat; rules.tokens()]).enumerate()
        {
            let route = rules
                .routes
                .as_ref()
                .filter(|it| it.are_listed)
                .map(|it| it.get(it.of_seat(seat, rules.players())));
            let square =
                board.squares[route.map_or(rules.starts.of(seat), |it| it.square(0)).index()];
            let side = ((rules.players() * rules.tokens()) as f32).sqrt().ceil();
            let x = square.x + square.w * ((at as f32 % side) + 0.5) / side;
            let y = square.y + square.h * ((at as f32 / side).floor() + 0.5) / side;
            let (place, name) =
                ([(x - middle_x) / UNIT, (middle_y - y) / UNIT], format!("Seat {}", seat.number()));
            self.objects.push(coloured(
                object("PlayerPawn", &name, place, 0.6),
                icons::of_seat(seat.index()).1,
            ));
        }
        Ok(())
    }

    fn set_cards(&mut self) -> Result<()> {
        let (rules, cards) = (&self.workshop.rules, self.workshop.cards(0.0));
        self.set_stack(&cards.deeds(), false, "")?;
        for stack in cards.decks() {
            self.set_stack(&stack, true, "")?;
        }
        for die in dice::dice(rules)? {
            if die.is_standard && STANDARD_DICE.contains(&die.faces.len()) {
                for _ in 0..die.count {
                    let place = self.place();
                    self.objects.push(object(&format!("Die_{}", die.faces.len()), "", place, 1.0));
                }
            } else {
                let how = format!(
                    "To throw it, shuffle and draw a card, and put that back. {}",
                    die.hint
                );
                self.set_stack(&cards.faces(&die.name, &die.faces), true, how.trim_end())?;
            }
        }
        Ok(())
    }

    /// A sheet of fronts or backs, which has at least two rows and two columns.
    fn add_sheet<'d>(
        &mut self,
        name: &str,
        sides: impl Iterator<Item = &'d Rc<Drawing>>,
        [columns, rows]: [usize; 2],
    ) -> Result<String> {
        let mut sheet = Drawing::new([columns as f32 * CARD[0], rows as f32 * CARD[1]]);
        for (at, side) in sides.enumerate() {
            sheet.place(
                side,
                Transform::from_translate(
                    (at % columns) as f32 * CARD[0],
                    (at / columns) as f32 * CARD[1],
                ),
            );
        }
        let wide = PIXELS / SHEET[0] as u32;
        let high = (wide as f32 * CARD[1] / CARD[0]) as u32;
        self.add_picture(name, &sheet, [columns as u32 * wide, rows as u32 * high])
    }

    fn set_stack(&mut self, stack: &Stack, is_face_down: bool, description: &str) -> Result<()> {
        let (mut sheets, mut cards) = (Map::new(), Vec::new());
        let Some(first) = stack.cards.first() else { return Ok(()) };
        let place = self.place();
        for some in stack.cards.chunks(SHEET[0] * SHEET[1]) {
            self.sheets += 1;
            let (name, columns) = (format!("cards-{}", self.sheets), some.len().clamp(2, SHEET[0]));
            let counts = [columns, some.len().div_ceil(columns).max(2)];
            let fronts = self.add_sheet(&name, some.iter().map(|it| &it.front), counts)?;
            let has_own_backs = !is_face_down;
            let backs = match has_own_backs {
                true => self.add_sheet(
                    &format!("{name}-backs"),
                    some.iter().map(|it| &it.back),
                    counts,
                )?,
                false => self.add_picture(
                    &format!("{name}-back"),
                    &first.back,
                    CARD.map(|side| 8 * side as u32),
                )?,
            };
            let sheet = json!({
                "FaceURL": fronts, "BackURL": backs, "NumWidth": counts[0], "NumHeight": counts[1],
                "BackIsHidden": true, "UniqueBack": has_own_backs, "Type": 0,
            });
            cards.extend(some.iter().enumerate().map(|(at, Card { title, .. })| {
                let mut card = object("Card", title, place, 1.0);
                card["CardID"] = json!(100 * self.sheets + at);
                card["CustomDeck"] = json!({ self.sheets.to_string(): sheet });
                card
            }));
            sheets.insert(self.sheets.to_string(), sheet);
        }
        // A deck needs two cards.
        let mut deck = cards[0].clone();
        if cards.len() > 1 {
            deck = object("DeckCustom", &stack.name, place, 1.0);
            deck["DeckIDs"] = cards.iter().map(|card| card["CardID"].clone()).collect();
            (deck["CustomDeck"], deck["ContainedObjects"]) = (sheets.into(), cards.into());
        }
        deck["Description"] = json!(description);
        deck["Transform"]["rotZ"] = json!(if is_face_down { 180.0 } else { 0.0 });
        self.objects.push(deck);
        Ok(())
    }

    fn set_money(&mut self) -> Result<()> {
        let rules = &self.workshop.rules;
        for (rank, note) in bank::notes(rules, self.monitor)?.into_iter().enumerate() {
            let (place, name) = (self.place(), rules.money_text(note.value));
            let drawing = self.workshop.pieces().note(note.value, rank);
            let mut bag = object("Infinite_Bag", &name, place, 0.7);
            bag["ContainedObjects"] = json!([self.tile(
                (&format!("note-{}", note.value), &name),
                &drawing,
                630,
                place
            )?]);
            self.objects.push(bag);
        }
        Ok(())
    }

    fn set_pieces(&mut self) {
        let rules = &self.workshop.rules;
        let supply = pieces::buildings(rules);
        let kinds = [
            ("House", supply.houses, motif::GOOD, 0.3),
            ("Hotel", supply.hotels, motif::BAD, 0.45),
        ];
        for (name, count, colour, scale) in kinds.into_iter().filter(|it| it.1 > 0) {
            let place = self.place();
            let mut bag = coloured(object("Bag", &format!("{name}s"), place, 0.7), colour);
            bag["ContainedObjects"] =
                vec![coloured(object("BlockSquare", name, place, scale), colour); count as usize]
                    .into();
            self.objects.push(bag);
        }
        for count in pieces::counts(rules) {
            let mut counter = object("Counter", &count.title(), self.place(), 0.8);
            counter["Counter"] = json!({ "value": count.start });
            self.objects.push(counter);
        }
    }
}
