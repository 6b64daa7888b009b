//! Puts the parts of a printed kit together.

use serde::Serialize;

use super::bank::KitNote;
use super::board::Board;
use super::drawing::{Drawing, FAINT, Frame};
use super::options::{Paper, Part};
use super::pages::{Page, Sheets};
use super::rule_sheet::{RuleSheet, notes_page, title_page};
use super::typeset::{Align, text};
use super::workshop::{SHORTEN, Workshop};
use super::{bank, dice, pdf, pieces, raster};
use crate::error::{Error, Result};
use crate::progress::{Monitor, Progress};
use crate::text::{counted, listed};

const BLEED: f32 = 3.0;
/// The diameter of a token.
const TOKEN: [f32; 2] = [10.0, 24.0];
const PREVIEW_PIXELS: u32 = 1200;

/// A game that can be cut out and played.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Kit {
    /// The title of the rules.
    pub name: String,
    /// The size of the pages.
    pub paper: Paper,
    /// The number of pages.
    pub pages: usize,
    /// How many players it has tokens and money for.
    pub players: usize,
    /// The parts that the game has, in the order of their pages.
    pub parts: Vec<KitPart>,
    /// The notes of its money, from the smallest.
    pub money: Vec<KitNote>,
    /// What else the designer should know, in sentences.
    pub notes: Vec<String>,
    /// The file.
    #[serde(skip)]
    pub pdf: Vec<u8>,
    /// Each page as a PNG, if that was asked for.
    #[serde(skip)]
    pub previews: Vec<Vec<u8>>,
}

/// The pages of one part of a kit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct KitPart {
    /// `rules`, `deeds`, `cards`, `board`, `money` or `tokens`.
    pub name: Part,
    /// Its first page, from 1.
    pub first_page: usize,
    /// The number of its pages.
    pub pages: usize,
    /// Whether it is printed on both sides of the paper.
    pub two_sided: bool,
    /// What it holds, in words.
    pub holds: String,
}

/// "3" or "3 to 8".
fn range(first: usize, count: usize) -> String {
    if count == 1 { first.to_string() } else { format!("{first} to {}", first + count - 1) }
}

impl KitPart {
    pub(crate) fn range(&self) -> String {
        range(self.first_page, self.pages)
    }
}

impl Kit {
    pub(crate) fn how_to_print(&self) -> String {
        let both: usize = self.parts.iter().filter(|it| it.two_sided).map(|it| it.pages).sum();
        let sides = match both {
            0 => "on one side".to_owned(),
            _ if both == self.pages => "on both sides, flipped on the long edge".to_owned(),
            _ => format!(
                "with pages {} on both sides, flipped on the long edge, and the rest on one side",
                range(1, both)
            ),
        };
        format!("Print on {} paper at its actual size, {sides}.", self.paper.name())
    }
}

pub(super) struct Booklet<'a> {
    pub(super) workshop: &'a mut Workshop,
    pub(super) paper: Paper,
    pub(super) board_cm: f64,
    pub(super) has_bleed: bool,
    pub(super) monitor: Monitor<'a>,
}

impl Booklet<'_> {
    fn sheets(&self) -> Sheets {
        Sheets(self.paper.millimetres())
    }

    pub(super) fn kit(mut self, wanted: &[Part], has_previews: bool) -> Result<Kit> {
        let needs_board =
            [Part::Rules, Part::Board, Part::Tokens].iter().any(|it| wanted.contains(it));
        let board = needs_board.then(|| self.workshop.board(self.board_cm)).transpose()?;
        let (mut kit, mut pages) = (self.empty_kit(), Vec::new());
        for name in Part::ALL.into_iter().filter(|part| wanted.contains(part)) {
            let (own, holds) = self.part(name, board.as_ref(), &mut kit)?;
            self.workshop.check(SHORTEN)?;
            if name.has_two_sides() && pages.len() % 2 == 1 && !own.is_empty() {
                pages.push(notes_page(&self.workshop.setter, self.sheets()));
                kit.parts.iter_mut().last().into_iter().for_each(|it| it.pages += 1);
            }
            let (first_page, two_sided) = (pages.len() + 1, name.has_two_sides());
            kit.parts.extend((!own.is_empty()).then_some(KitPart {
                name,
                first_page,
                pages: own.len(),
                two_sided,
                holds,
            }));
            pages.extend(own);
        }
        if pages.is_empty() {
            let parts = listed(wanted.iter().map(|it| it.title().to_lowercase()));
            let cause = if parts.is_empty() {
                "no part is asked for".to_owned()
            } else {
                format!("this game has no {parts}")
            };
            return Err(Error::input(format!("there is nothing to print, since {cause}")));
        }
        kit.pages = pages.len();
        if wanted.contains(&Part::Rules) {
            pages[0] = self.title_page(&kit, board.as_ref())?;
        }
        let pages =
            Vec::from_iter((1..).zip(pages).map(|(number, page)| self.with_footer(page, number)));
        self.workshop.check(SHORTEN)?;
        let fonts = &self.workshop.setter.fonts;
        let bookmarks = Vec::from_iter(
            kit.parts.iter().map(|it| (it.name.title().to_owned(), it.first_page - 1)),
        );
        kit.pdf = pdf::written(&kit.name, &pages, &bookmarks, fonts, self.monitor)?;
        for (done, page) in (0..).zip(&pages).filter(|_| has_previews) {
            self.monitor
                .report(usize::MAX, Progress::new("previews", done, Some(pages.len() as u64)))?;
            kit.previews.push(raster::png_within(page, fonts, PREVIEW_PIXELS));
        }
        kit.notes = std::mem::take(&mut self.workshop.notes);
        Ok(kit)
    }

    /// The rules in words, as a PDF of their own.
    pub(super) fn rule_sheet(self) -> Result<Vec<u8>> {
        let Workshop { rules, setter, .. } = &*self.workshop;
        let pages = RuleSheet::pages(setter, rules, self.sheets());
        let pages = Vec::from_iter(pages.into_iter().map(|page| page.drawing));
        setter.fonts.check()?;
        pdf::written(rules.name(), &pages, &[], &setter.fonts, self.monitor)
    }

    fn empty_kit(&self) -> Kit {
        Kit {
            name: self.workshop.rules.name().to_owned(),
            paper: self.paper,
            pages: 0,
            players: self.workshop.rules.players(),
            parts: Vec::new(),
            money: Vec::new(),
            notes: Vec::new(),
            pdf: Vec::new(),
            previews: Vec::new(),
        }
    }

    /// Its pages, and what they hold.
    fn part(
        &mut self,
        part: Part,
        board: Option<&Board>,
        kit: &mut Kit,
    ) -> Result<(Vec<Page>, String)> {
        let (sheets, bleed) = (self.sheets(), if self.has_bleed { BLEED } else { 0.0 });
        let Workshop { rules, setter, .. } = &*self.workshop;
        Ok(match (part, board) {
            (Part::Rules, _) => {
                // The title page is made last, since it lists all others.
                let pages =
                    [sheets.page("")].into_iter().chain(RuleSheet::pages(setter, rules, sheets));
                (pages.collect(), "The title page and the rule sheet".to_owned())
            }
            (Part::Deeds, _) => {
                let pages = sheets.two_sided(&[self.workshop.cards(bleed).deeds()], bleed, "Deeds");
                (pages, counted(rules.deeds.len() as u64, "deed"))
            }
            (Part::Cards, _) => {
                let stacks = self.workshop.cards(bleed).decks();
                let holds =
                    listed(stacks.iter().map(|it| format!("{} of {}", it.cards.len(), it.name)));
                (sheets.two_sided(&stacks, bleed, "Cards"), holds)
            }
            (Part::Money, _) => self.money(kit)?,
            (Part::Board, Some(board)) => {
                let [wide, high] = board.drawing.size.map(|side| side.round() / 10.0);
                (sheets.tiles(&board.drawing), format!("{wide} by {high} cm"))
            }
            (_, board) => self.tokens(board.expect("the board has been drawn for these parts"))?,
        })
    }

    fn money(&mut self, kit: &mut Kit) -> Result<(Vec<Page>, String)> {
        let (rules, pieces) = (&self.workshop.rules, self.workshop.pieces());
        let mut notes = bank::notes(rules, self.monitor)?;
        // Spare notes fill the last sheet.
        let (needed, kinds) = (notes.iter().map(|it| it.count).sum::<usize>(), notes.len());
        let spare = needed.next_multiple_of(self.sheets().capacity(pieces::NOTE)) - needed;
        (0..spare).for_each(|at| notes[at % kinds].count += 1);
        let drawn = Vec::from_iter(
            notes.iter().enumerate().map(|(rank, it)| (pieces.note(it.value, rank), it.count)),
        );
        let all = Vec::from_iter(
            drawn.iter().flat_map(|(note, count)| std::iter::repeat_n(note, *count)),
        );
        let holds = listed(
            notes.iter().map(|it| format!("{} of {}", it.count, rules.money_text(it.value))),
        );
        let pages = self.sheets().one_sided(&all, "Money");
        kit.money = notes.clone();
        self.workshop.notes.extend((!notes.is_empty()).then(|| {
            format!("The money is enough for the first {} rounds of each of {} games between bots of mixed styles.", bank::ROUNDS, bank::GAMES)
        }));
        Ok((pages, holds))
    }

    fn tokens(&mut self, board: &Board) -> Result<(Vec<Page>, String)> {
        let (Workshop { rules, setter, .. }, pieces) = (&*self.workshop, self.workshop.pieces());
        let side = (0.6 * board.least_side()).clamp(TOKEN[0], TOKEN[1]);
        let seats =
            (0..rules.players()).flat_map(|seat| vec![pieces.token(seat, side); rules.tokens()]);
        let mut all = Vec::from_iter(seats);
        let (supply, counts) = (pieces::buildings(rules), pieces::counts(rules));
        let mut holds = vec![
            (all.len(), "token"),
            (supply.houses as usize, "house"),
            (supply.hotels as usize, "hotel"),
            (counts.len(), "track"),
        ];
        all.extend(
            [false, true]
                .into_iter()
                .flat_map(|it| vec![pieces.building(it); supply.of_kind(it) as usize]),
        );
        let (tracks, markers): (Vec<_>, Vec<_>) =
            counts.iter().map(|count| pieces.track(count)).unzip();
        all.extend(markers.into_iter().flatten().chain(tracks));
        let mut unusual = dice::dice(rules)?;
        unusual.retain(|die| !die.is_ordinary());
        unusual.extend(dice::of_deck(rules));
        let cubes = Vec::from_iter(
            unusual.iter().flat_map(|die| vec![dice::cube(setter, die); die.count]).flatten(),
        );
        holds.extend([(cubes.len(), "cube"), (unusual.len(), "spinner")]);
        all.extend(cubes.into_iter().chain(unusual.iter().map(|die| dice::spinner(setter, die))));
        let holds = listed(
            holds
                .into_iter()
                .filter(|it| it.0 > 0)
                .map(|(count, noun)| counted(count as u64, noun)),
        );
        let pages = self.sheets().loose(&all, "Tokens. They are best glued on card");
        self.workshop.notes.extend((board.least_side() < 1.2 * side).then(|| {
            format!("The smallest square is only {:.0} mm wide, which leaves little room for tokens. A wider board would help.", board.least_side())
        }));
        Ok((pages, holds))
    }

    fn title_page(&self, kit: &Kit, board: Option<&Board>) -> Result<Page> {
        let Workshop { rules, setter, .. } = &*self.workshop;
        let all = dice::dice(rules)?;
        let has_spinners =
            !all.iter().all(dice::Die::is_ordinary) || dice::of_deck(rules).is_some();
        let clip = has_spinners.then(|| "a pencil with a paper clip for the spinners".to_owned());
        let ordinary = all.into_iter().find(dice::Die::is_ordinary).map(|die| match die.count {
            1 => "an ordinary die".to_owned(),
            count => format!("{count} ordinary dice"),
        });
        let players = counted(kit.players as u64, "player");
        let needs = listed(
            [players, "scissors".to_owned(), "glue".to_owned()]
                .into_iter()
                .chain(ordinary)
                .chain(clip),
        );
        let mut rows =
            vec![("You need".to_owned(), needs + "."), ("Printing".to_owned(), kit.how_to_print())];
        rows.extend(kit.parts.iter().map(|part| {
            let pages = if part.pages == 1 { "Page" } else { "Pages" };
            (part.name.title().to_owned(), format!("{pages} {}. {}.", part.range(), part.holds))
        }));
        Ok(title_page(setter, rules, self.sheets(), board.map(|it| &it.drawing), &rows))
    }

    fn with_footer(&self, Page { mut drawing, label }: Page, number: usize) -> Drawing {
        let (setter, area) = (&self.workshop.setter, self.sheets().area());
        let mut footer = Frame { y: drawing.size[1] - 10.0, h: 3.0, ..area };
        let words = |words: String, align| text(words, 2.3).colour(FAINT).align(align);
        setter.write(
            &mut drawing,
            words(format!("Page {number}"), Align::Right),
            footer.take_right(16.0),
        );
        setter.write(&mut drawing, words(label, Align::Left), footer);
        drawing
    }
}
