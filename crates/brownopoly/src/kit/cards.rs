//! Deeds, cards and characters, each with its front and its back.

use std::rc::Rc;

use super::board::CARD;
use super::drawing::{Colour, Drawing, FAINT, Frame, HAIRLINE, WHITE, lines, shade, tint};
use super::square::band;
use super::typeset::{Align, Setter, text};
use super::{icons, motif};
use crate::ids::DeckId;
use crate::picture::ink_on;
use crate::rules::{DeckOrder, Deed, GroupKind, Holder, Image, Pictured, Rules};
use crate::text::{capitalised, counted};

/// How far all that matters stays from a card's edge, which no cut hits exactly.
const SAFE: f32 = 3.5;
const HEADING: f32 = 9.0;

#[derive(Clone)]
pub(super) struct Card {
    pub(super) title: String,
    pub(super) front: Rc<Drawing>,
    pub(super) back: Rc<Drawing>,
}

/// Cards that belong together, with every copy.
pub(super) struct Stack {
    pub(super) name: String,
    pub(super) cards: Vec<Card>,
}

pub(super) struct Cards<'a> {
    pub(super) setter: &'a Setter,
    pub(super) rules: &'a Rules,
    /// How far the colour runs past the edge.
    pub(super) bleed: f32,
}

/// What a card shows under its heading.
struct Face<'a> {
    title: &'a str,
    words: &'a str,
    image: Option<&'a std::sync::Arc<Image>>,
    icon: (char, Colour),
}

impl Cards<'_> {
    /// A card with a panel, and the room on that.
    fn blank(&self, colour: Colour, panel: Colour) -> (Drawing, Frame) {
        let mut drawing = Drawing::new(CARD);
        let room = drawing.frame().inset(SAFE);
        drawing.fill(drawing.frame().inset(-self.bleed).square(), tint(colour, 0.25));
        drawing.outlined(room.rounded(3.0), panel, (shade(colour), 0.4));
        (drawing, room.inset(1.8))
    }

    fn back(&self, name: &str, (icon, colour): (char, Colour), words: &str) -> Rc<Drawing> {
        let (mut drawing, room) = self.blank(colour, tint(colour, 0.5));
        drawing.stroke(room.rounded(2.0), WHITE, 0.5);
        let mut room = room.inset(3.0);
        room.take_top(if words.is_empty() { 9.0 } else { 1.0 });
        let disc = room.take_top(if words.is_empty() { 32.0 } else { 20.0 }).fitting([1.0; 2]);
        drawing.fill(disc.oval(), WHITE);
        self.setter.icon(&mut drawing, icon, disc.inset(0.22 * disc.w), shade(colour));
        room.take_top(3.0);
        let ink = ink_on(tint(colour, 0.5));
        let below = room.take_bottom(if words.is_empty() { 8.0 } else { 25.0 });
        self.setter.write(&mut drawing, text(name, 6.0).bold().colour(ink), room);
        let words = if words.is_empty() { text(self.rules.name(), 2.8) } else { text(words, 3.6) };
        self.setter.write(&mut drawing, words.colour(ink), below);
        drawing.into()
    }

    /// A front, with its heading above a face that all copies share.
    fn headed(&self, heading: &str, colour: Colour, face: &Drawing) -> Rc<Drawing> {
        let (mut drawing, mut room) = self.blank(colour, WHITE);
        let strip = room.take_top(HEADING);
        drawing.fill(strip.rounded(1.8), colour);
        self.setter.write(
            &mut drawing,
            text(heading, 4.0).bold().colour(ink_on(colour)),
            strip.inset(0.8),
        );
        drawing.marks.extend_from_slice(&face.marks);
        drawing.into()
    }

    fn face(&self, colour: Colour, Face { title, words, image, icon }: Face<'_>) -> Drawing {
        let (setter, mut drawing, mut room) =
            (self.setter, Drawing::new(CARD), self.blank(colour, WHITE).1);
        room.take_top(HEADING);
        let mut room = room.inset(1.5);
        let for_words = room.h * if image.is_some() { 0.55 } else { 1.0 };
        let title = setter.fitted(text(title, 4.8).bold(), Frame { h: 0.55 * for_words, ..room });
        let words =
            setter.fitted(text(words, 3.5), Frame { h: for_words - title.height() - 2.0, ..room });
        let needed = title.height() + 2.0 + words.height();
        let art = room.take_top(
            (room.h - needed - 2.0).clamp(0.0, if image.is_some() { room.h } else { 28.0 }),
        );
        match image {
            Some(image) => drawing.picture(image, art),
            None if art.h > 9.0 => {
                setter.icon(&mut drawing, icon.0, art.fitting([1.0; 2]).inset(0.18 * art.h), icon.1)
            }
            None => {}
        }
        let mut room = Frame::around(room.centre(), room.w, needed);
        setter.draw(&mut drawing, &title, room.take_top(title.height()));
        setter.draw(&mut drawing, &words, room.take_bottom(words.height()));
        drawing
    }

    pub(super) fn decks(&self) -> Vec<Stack> {
        let all = self.rules.decks.keys().map(|deck| self.deck(deck)).chain([self.characters()]);
        all.filter(|stack| !stack.cards.is_empty()).collect()
    }

    fn deck(&self, id: DeckId) -> Stack {
        let (rules, deck, emblem) =
            (self.rules, &self.rules.decks[id], icons::of_deck(self.rules, id));
        let name = capitalised(&deck.title());
        let back = self.back(&name, emblem, "");
        let mut cards = Vec::new();
        for (at, card) in (0..).zip(&deck.cards) {
            let face = Face {
                title: &card.text,
                words: &rules.card_in_a_sentence(card),
                image: rules.image(Pictured::Card(id, at)),
                icon: motif::of_effect(rules, &card.effect, None).unwrap_or(emblem),
            };
            let face = self.face(emblem.1, face);
            for _ in 0..card.copies {
                let heading = match deck.order {
                    DeckOrder::Cycle => format!("{name}, {} of {}", cards.len() + 1, deck.size()),
                    _ => name.clone(),
                };
                let front = self.headed(&heading, emblem.1, &face);
                cards.push(Card { title: card.text.clone(), front, back: back.clone() });
            }
        }
        Stack { cards, name }
    }

    /// As many sets of them as it takes to give each player one.
    fn characters(&self) -> Stack {
        let (rules, emblem) = (self.rules, (icons::PERSON, icons::theme(self.rules)));
        let all = rules.scripts.iter().flat_map(|scripts| scripts.characters.iter_enumerated());
        let set = Vec::from_iter(all.map(|(id, character)| {
            let face = Face {
                title: &character.text,
                words: &rules.character_in_sentences(id).join(" "),
                image: None,
                icon: (icons::PERSON, icons::CHEERFUL[id.index() % icons::CHEERFUL.len()]),
            };
            let back = self.back("Character", emblem, "");
            Card {
                title: character.name.clone(),
                front: self.headed(&character.name, emblem.1, &self.face(emblem.1, face)),
                back,
            }
        }));
        let count = set.len() * rules.players().div_ceil(set.len().max(1));
        Stack {
            name: "Characters".to_owned(),
            cards: set.into_iter().cycle().take(count).collect(),
        }
    }

    /// A card for each face of a die, for a table that has no such die.
    pub(super) fn faces(&self, name: &str, faces: &[String]) -> Stack {
        let emblem = (icons::DIE, icons::theme(self.rules));
        let back = self.back(name, emblem, "");
        let card = |face: &String| {
            let (mut front, room) = self.blank(emblem.1, WHITE);
            self.setter.write(&mut front, text(face, 30.0).bold(), room);
            Card { title: face.clone(), front: front.into(), back: back.clone() }
        };
        Stack { name: name.to_owned(), cards: faces.iter().map(card).collect() }
    }

    pub(super) fn deeds(&self) -> Stack {
        let in_groups = self.rules.groups.iter().flat_map(|group| &group.deeds);
        let cards = in_groups.map(|&deed| self.deed(&self.rules.deeds[deed])).collect();
        Stack { name: "Deeds".to_owned(), cards }
    }

    /// Each figure of a deed, with what it is.
    fn figures(&self, deed: &Deed) -> Vec<(String, String)> {
        let (rules, group) = (self.rules, &self.rules.groups[deed.group]);
        let money = |amount| rules.money_text(amount);
        let mut rows = vec![("Price".to_owned(), money(deed.price))];
        for (level, rent) in (0u64..).zip(rules.listed_rents(deed)) {
            let owned = format!("Rent, {} owned", level + 1);
            rows.push(match group.kind {
                GroupKind::Railway => (owned, money(rent)),
                GroupKind::Utility => (owned, format!("{rent} × throw")),
                GroupKind::Street if level == 0 => ("Rent".to_owned(), money(rent)),
                GroupKind::Street if level == u64::from(rules.hotel_level()) => {
                    ("With a hotel".to_owned(), money(rent))
                }
                GroupKind::Street => (format!("With {}", counted(level, "house")), money(rent)),
            });
            if level == 0 && group.kind == GroupKind::Street {
                rows.push(("With the whole group".to_owned(), money(rules.rent_of_a_group(deed))));
            }
        }
        rows.extend(
            (rules.top_level(deed) > 0)
                .then(|| ("Each building costs".to_owned(), money(deed.house_cost))),
        );
        rows.extend(
            (!rules.house_rules.no_mortgages)
                .then(|| ("Mortgage".to_owned(), money(deed.mortgage()))),
        );
        rows
    }

    fn deed(&self, deed: &Deed) -> Card {
        let (rules, setter, emblem) =
            (self.rules, self.setter, icons::of_group(self.rules, deed.group));
        let (mut drawing, mut room) = self.blank(emblem.1, WHITE);
        band(setter, &mut drawing, rules, deed.group, (room.take_top(HEADING), 1.8));
        let name = Some(rules.squares[deed.square].name.trim()).filter(|it| !it.is_empty());
        let name = name.map_or_else(|| format!("Square {}", deed.square), str::to_owned);
        let mut heading = room.take_top(15.0);
        let mut room = room.inset(1.0);
        if let Some(image) = rules.image(Pictured::Square(deed.square)) {
            drawing.picture(image, heading.take_left(17.0).inset(1.0));
        }
        setter.write(&mut drawing, text(&name, 4.8).bold(), heading.inset(0.8));
        let holders = [Holder::Square(deed.square), Holder::Group(deed.group)];
        let changes = holders.iter().any(|&it| !rules.adjustments_of(it).is_empty());
        let size = rules.groups[deed.group].deeds.len();
        let foot = format!(
            "Square {}, in a group of {size}.{}",
            deed.square,
            if changes { " Its figures can change, as the rules say." } else { "" }
        );
        setter.write(
            &mut drawing,
            text(foot, 2.4).colour(FAINT),
            room.take_bottom(if changes { 6.5 } else { 3.5 }),
        );
        let rows = self.figures(deed);
        let height = (room.h / rows.len() as f32).min(6.5);
        for (what, amount) in rows {
            let mut row = room.take_top(height);
            drawing.stroke(
                lines([[row.x, row.y], [row.x + row.w, row.y]]),
                tint(HAIRLINE, 0.6),
                0.15,
            );
            let width = (3.2 * setter.fonts.width(&amount, true) + 1.0).min(0.5 * row.w);
            setter.write(
                &mut drawing,
                text(amount, 3.2).bold().align(Align::Right),
                row.take_right(width),
            );
            setter.write(&mut drawing, text(what, 3.1).align(Align::Left), row);
        }
        let (loan, cost) =
            (rules.money_text(deed.mortgage()), rules.money_text(deed.cost_to_lift()));
        let words = format!("Mortgaged for {loan}.\nPay {cost} to lift it.");
        let back =
            self.back(&name, emblem, if rules.house_rules.no_mortgages { "" } else { &words });
        Card { title: name, front: drawing.into(), back }
    }
}
