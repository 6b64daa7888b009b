//! Fits text into frames. It wraps and shrinks, and is never cut.

use std::cell::RefCell;

use tiny_skia::Transform;
use unicode_segmentation::UnicodeSegmentation;

use super::drawing::{Colour, Drawing, Frame, INK, Mark};
use super::fonts::Fonts;
use crate::error::{Error, Result};
use crate::limits;
use crate::text::{printable_lines, quoted};

/// The height of a line, and of its baseline from the top, in ems.
pub(super) const LEADING: f32 = 1.28;
const BASELINE: f32 = 1.0;
const MM_PER_POINT: f32 = 25.4 / 72.0;
/// Smaller text is a strain to read. A word is broken before it shrinks below this.
pub(super) const LEGIBLE: f32 = 5.0 * MM_PER_POINT;
/// No printer shows smaller text.
const LEAST: f32 = 2.0 * MM_PER_POINT;
const SHRINK: f32 = 0.95;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// Some words, with the size that they have if there is room.
#[derive(Clone)]
pub(super) struct Text {
    words: String,
    size: f32,
    is_bold: bool,
    colour: Colour,
    align: Align,
}

pub(super) fn text(words: impl AsRef<str>, size: f32) -> Text {
    let words = printable_lines(words.as_ref().trim());
    Text { words, size, is_bold: false, colour: INK, align: Align::Centre }
}

impl Text {
    pub(super) fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub(super) fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub(super) fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// Text in lines, at the size that it is written in.
#[derive(Clone)]
pub(super) struct Lines {
    text: Text,
    pub(super) all: Vec<String>,
}

impl Lines {
    pub(super) fn size(&self) -> f32 {
        self.text.size
    }

    pub(super) fn height(&self) -> f32 {
        self.all.len() as f32 * LEADING * self.size()
    }

    /// Takes so many lines off its top, or all that it has.
    pub(super) fn take(&mut self, count: usize) -> Self {
        let all = self.all.drain(..count.min(self.all.len())).collect();
        Self { text: Text { words: String::new(), ..self.text }, all }
    }
}

pub(super) struct Setter {
    pub(super) fonts: Fonts,
    /// The size and the start of the smallest text so far.
    smallest: RefCell<(f32, String)>,
}

impl Setter {
    pub(super) fn new(fonts: Fonts) -> Self {
        Self { fonts, smallest: (f32::MAX, String::new()).into() }
    }

    /// The lines for a width, unless a word is too long for it and may not be broken.
    fn broken(&self, text: &Text, width: f32, may_break_words: bool) -> Option<Vec<String>> {
        let (room, mut lines) = (width / text.size, Vec::new());
        let measure = |piece: &str| self.fonts.width(piece, text.is_bold);
        for paragraph in text.words.lines() {
            let (mut line, mut used, mut start) = (String::new(), 0.0, 0);
            for (end, _) in unicode_linebreak::linebreaks(paragraph) {
                let word = &paragraph[std::mem::replace(&mut start, end)..end];
                let pieces = match measure(word.trim_end()) <= room {
                    true => vec![word],
                    false if may_break_words => word.graphemes(true).collect(),
                    false => return None,
                };
                for piece in pieces {
                    let needed = measure(piece.trim_end());
                    if needed > room {
                        return None;
                    }
                    if used + needed > room && !line.is_empty() {
                        lines.push(std::mem::take(&mut line).trim_end().to_owned());
                        used = 0.0;
                    }
                    line += piece;
                    used += measure(piece);
                }
            }
            lines.push(line.trim_end().to_owned());
        }
        Some(lines)
    }

    /// The text at its own size, in as many lines as it takes.
    pub(super) fn wrapped(&self, text: Text, width: f32) -> Lines {
        Lines {
            all: self.broken(&text, width, true).unwrap_or_else(|| vec![text.words.clone()]),
            text,
        }
    }

    /// The text as large as a frame allows. If it cannot fit at all, [`check`](Self::check) will fail.
    pub(super) fn fitted(&self, mut text: Text, frame: Frame) -> Lines {
        if text.words.len() > limits::PRINTED_TEXT {
            let start = text.words.chars().take(80).collect();
            return Lines { all: vec![start], text: Text { size: LEAST * SHRINK, ..text } };
        }
        text.size = text.size.min(frame.h / LEADING).max(LEAST * SHRINK);
        loop {
            let all = self.broken(&text, frame.w, text.size < LEGIBLE / SHRINK);
            let height = all.as_ref().map(|all| all.len() as f32 * LEADING * text.size);
            if height.is_some_and(|height| height <= frame.h + 0.01) || text.size < LEAST {
                return Lines { all: all.unwrap_or_else(|| vec![text.words.clone()]), text };
            }
            text.size *= SHRINK;
        }
    }

    /// Draws lines in the middle of a frame's height.
    pub(super) fn draw(&self, drawing: &mut Drawing, lines: &Lines, frame: Frame) {
        let Text { size, is_bold, colour, align, .. } = lines.text;
        if !lines.all.is_empty() && size < self.smallest.borrow().0 {
            *self.smallest.borrow_mut() = (size, lines.all.join(" "));
        }
        let top = frame.y + (frame.h - lines.height()) / 2.0;
        for (row, line) in lines.all.iter().enumerate() {
            let spare = frame.w - size * self.fonts.width(line, is_bold);
            let mut x = frame.x + spare * [0.0, 0.5, 1.0][align as usize];
            let y = top + size * (BASELINE + LEADING * row as f32);
            for run in self.fonts.shaped(line, is_bold).iter() {
                drawing.add(
                    Mark::Text(run.clone(), colour),
                    Transform::from_row(size, 0.0, 0.0, size, x, y),
                );
                x += size * run.width;
            }
        }
    }

    /// The room that lines take in the middle of a frame.
    pub(super) fn extent(&self, lines: &Lines, frame: Frame) -> Frame {
        let widths = lines.all.iter().map(|line| self.fonts.width(line, lines.text.is_bold));
        Frame::around(frame.centre(), lines.size() * widths.fold(0.0, f32::max), lines.height())
    }

    pub(super) fn write(&self, drawing: &mut Drawing, text: Text, frame: Frame) {
        self.draw(drawing, &self.fitted(text, frame), frame);
    }

    /// Draws an icon as large as a frame allows.
    pub(super) fn icon(&self, drawing: &mut Drawing, icon: char, frame: Frame, colour: Colour) {
        let path = self.fonts.icon(icon).expect("the font has been made from the list of icons");
        let bounds = path.compute_tight_bounds().unwrap_or(path.bounds());
        let own = frame.fitting([bounds.width(), bounds.height()]);
        let scale = own.w / bounds.width();
        let transform = Transform::from_row(scale, 0.0, 0.0, scale, own.x, own.y);
        drawing.add(Mark::Fill(path, colour), transform.pre_translate(-bounds.x(), -bounds.y()));
    }

    /// Fails if some text since the last check cannot be drawn or read, and tells of any that is a
    /// strain. `advice` says what makes it larger.
    pub(super) fn check(&self, advice: &str) -> Result<Option<String>> {
        self.fonts.check()?;
        let (size, words) = self.smallest.replace((f32::MAX, String::new()));
        let (words, points) = (quoted(&words), size / MM_PER_POINT);
        if size < LEAST {
            return Err(Error::too_large(format!("{words} would be too small to print. {advice}")));
        }
        let is_a_strain = size < LEGIBLE * SHRINK * SHRINK;
        Ok(is_a_strain.then(|| {
            format!("The smallest text, such as {words}, has only {points:.1} points. {advice}.")
        }))
    }
}
