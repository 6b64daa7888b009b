//! The title page, and the rules in words.

use tiny_skia::Transform;

use super::drawing::{Drawing, FAINT, Frame, HAIRLINE, WHITE, lines, tint};
use super::icons;
use super::pages::{Page, Sheets};
use super::typeset::{Align, LEADING, Setter, text};
use crate::rules::{Chapter, Rules};

const SIZE: f32 = 3.35;
const INDENT: f32 = 5.0;
const PARAGRAPH: f32 = 1.3;

pub(super) struct RuleSheet<'a> {
    setter: &'a Setter,
    rules: &'a Rules,
    sheets: Sheets,
    pages: Vec<Page>,
    /// What is left of the last page.
    room: Frame,
}

impl<'a> RuleSheet<'a> {
    pub(super) fn pages(setter: &'a Setter, rules: &'a Rules, sheets: Sheets) -> Vec<Page> {
        let chapters = rules.chapters(usize::MAX);
        let mut sheet =
            Self { setter, rules, sheets, pages: Vec::new(), room: Frame::of([0.0; 2]) };
        sheet.need(1.0);
        let title = text(format!("{}: the rules", rules.name()), 8.0).bold().align(Align::Left);
        let frame = sheet.room.take_top(13.0);
        setter.write(sheet.drawing(), title.colour(icons::theme(rules)), frame);
        chapters.iter().for_each(|chapter| sheet.chapter(chapter));
        sheet.pages
    }

    fn drawing(&mut self) -> &mut Drawing {
        &mut self.pages.last_mut().expect("a page has been begun").drawing
    }

    /// Begins a page, unless the last has so much room.
    fn need(&mut self, height: f32) {
        if self.room.h < height {
            self.pages.push(self.sheets.page("Rules"));
            self.room = self.sheets.area().inset(INDENT);
        }
    }

    fn chapter(&mut self, chapter: &Chapter) {
        let (setter, theme) = (self.setter, icons::theme(self.rules));
        self.need(28.0);
        self.room.take_top(3.0);
        let strip = self.room.take_top(7.0);
        self.drawing().fill(strip.rounded(1.5), tint(theme, 0.16));
        let title = text(chapter.title, 4.3).bold().colour(theme).align(Align::Left);
        setter.write(self.drawing(), title, Frame { x: strip.x + 2.0, ..strip });
        self.room.take_top(1.5);
        for (number, (subject, rule)) in (1..).zip(&chapter.rules) {
            let (subject, left) = match subject.as_str() {
                "" if chapter.is_in_order => (format!("{number}."), 1.5 * INDENT),
                "" => ("•".to_owned(), INDENT),
                _ => (subject.clone(), 0.33 * self.room.w),
            };
            let mut columns = [
                setter.wrapped(text(subject, SIZE).bold().align(Align::Left), left - 1.5),
                setter.wrapped(text(rule, SIZE).align(Align::Left), self.room.w - left),
            ];
            // Only a rule that is longer than a quarter of a page runs on to the next.
            while let count @ 1.. = columns[0].all.len().max(columns[1].all.len()) {
                self.need((count as f32 * LEADING * SIZE).min(self.sheets.area().h / 4.0));
                let count = count.min((self.room.h / (LEADING * SIZE)) as usize).max(1);
                let mut row = self.room.take_top(count as f32 * LEADING * SIZE);
                for (column, frame) in columns.iter_mut().zip([row.take_left(left), row]) {
                    let some = column.take(count);
                    setter.draw(self.drawing(), &some, Frame { h: some.height(), ..frame });
                }
            }
            self.room.take_top(PARAGRAPH);
        }
    }
}

/// The board in small, and rows of what the kit holds and what else is needed.
pub(super) fn title_page(
    setter: &Setter,
    rules: &Rules,
    sheets: Sheets,
    board: Option<&Drawing>,
    rows: &[(String, String)],
) -> Page {
    let (mut page, mut room, theme) =
        (sheets.page("Title page"), sheets.area().inset(INDENT), icons::theme(rules));
    let drawing = &mut page.drawing;
    let strip = room.take_top(28.0);
    drawing.fill(strip.rounded(4.0), theme);
    setter.write(drawing, text(rules.name(), 13.0).bold().colour(WHITE), strip.inset(3.0));
    let mut table = room.take_bottom(10.5 * rows.len() as f32);
    for (what, words) in rows {
        let mut row = table.take_top(10.5);
        drawing.stroke(lines([[row.x, row.y], [row.x + row.w, row.y]]), HAIRLINE, 0.15);
        setter.write(drawing, text(what, SIZE).bold().align(Align::Left), row.take_left(32.0));
        setter.write(drawing, text(words, SIZE).align(Align::Left), row.inset(0.5));
    }
    if let Some(board) = board {
        let frame = room.inset(6.0).fitting(board.size);
        let scale = frame.w / board.size[0];
        drawing.place(board, Transform::from_row(scale, 0.0, 0.0, scale, frame.x, frame.y));
    }
    page
}

/// It fills the back of the last sheet of rules, so that the cards begin on a front.
pub(super) fn notes_page(setter: &Setter, sheets: Sheets) -> Page {
    let (mut page, mut room) = (sheets.page("Notes"), sheets.area().inset(INDENT));
    let title = text("Who won, how long it took, and what to change", 5.0).bold().colour(FAINT);
    setter.write(&mut page.drawing, title.align(Align::Left), room.take_top(10.0));
    while room.h > 9.0 {
        let Frame { x, y, w, h } = room.take_top(9.0);
        page.drawing.stroke(lines([[x, y + h], [x + w, y + h]]), HAIRLINE, 0.15);
    }
    page
}
