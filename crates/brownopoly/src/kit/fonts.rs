//! Turns a line of text into glyphs, from the first font that has each letter.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder};
use unicode_bidi::BidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::{Error, Hint, Result};
use crate::text::{listed, printable};

pub(super) type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The runs of a line, from left to right.
type Line = Rc<[Rc<Run>]>;

const BUILT_IN: [&[u8]; 5] = [
    include_bytes!("../../fonts/regular.ttf"),
    include_bytes!("../../fonts/bold.ttf"),
    include_bytes!("../../fonts/icons.ttf"),
    include_bytes!("../../fonts/maths.ttf"),
    include_bytes!("../../fonts/signs.ttf"),
];
const ICONS: usize = 2;

/// Glyphs of one font. Lengths are in ems.
pub(super) struct Run {
    pub(super) font: usize,
    pub(super) text: String,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) width: f32,
}

pub(super) struct Glyph {
    pub(super) id: u32,
    pub(super) advance: f32,
    /// To the right, and upwards.
    pub(super) offset: [f32; 2],
    /// The part of the run's text that it stands for.
    pub(super) letters: Range<usize>,
}

pub(super) struct Font {
    pub(super) data: FontData,
    shaper: harfrust::Font,
    units: f32,
}

pub(super) struct Fonts {
    pub(super) all: Vec<Font>,
    lines: RefCell<FxHashMap<(String, bool), Line>>,
    outlines: RefCell<FxHashMap<(usize, u32), Option<Path>>>,
    missing: RefCell<BTreeSet<char>>,
}

impl Font {
    fn new(data: FontData) -> Option<Self> {
        let metrics = FontRef::from_index((*data).as_ref(), 0)
            .ok()?
            .metrics(Size::unscaled(), LocationRef::default());
        let shaper = harfrust::Font::new(data.clone(), 0)?;
        krilla::text::Font::new(data.clone().into(), 0)?;
        (metrics.units_per_em > 0).then_some(Self {
            data,
            shaper,
            units: metrics.units_per_em.into(),
        })
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index((*self.data).as_ref(), 0).expect("it has been read before")
    }
}

/// Whether a character only steers those beside it, as a joiner does, and so needs no glyph.
fn is_unseen(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

impl Fonts {
    /// The built-in fonts, and then the user's own, each with its name.
    pub(super) fn new(own: &[(String, FontData)]) -> Result<Self> {
        let built_in = BUILT_IN.map(|bytes| Ok(Font::new(Arc::new(bytes)).expect("it is a font")));
        let own = own.iter().map(|(name, data)| {
            let message = || format!("{} is no TrueType or OpenType font", printable(name));
            Font::new(data.clone()).ok_or_else(|| Error::input(message()))
        });
        let all = built_in.into_iter().chain(own).collect::<Result<_>>()?;
        Ok(Self {
            all,
            lines: RefCell::default(),
            outlines: RefCell::default(),
            missing: RefCell::default(),
        })
    }

    /// A glyph's shape, in ems and with its baseline at 0.
    pub(super) fn outline(&self, font: usize, glyph: u32) -> Option<Path> {
        let draw = || {
            let (font, mut pen) = (&self.all[font], Pen(PathBuilder::new()));
            let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
            font.tables()
                .outline_glyphs()
                .get(GlyphId::new(glyph))?
                .draw(settings, &mut pen)
                .ok()?;
            pen.0
                .finish()?
                .transform(tiny_skia::Transform::from_scale(1.0 / font.units, -1.0 / font.units))
        };
        self.outlines.borrow_mut().entry((font, glyph)).or_insert_with(draw).clone()
    }

    pub(super) fn icon(&self, icon: char) -> Option<Path> {
        self.outline(ICONS, self.all[ICONS].tables().charmap().map(icon)?.to_u32())
    }

    /// A font of coloured emoji has no outlines, and so counts as lacking them.
    fn has(&self, font: usize, c: char) -> bool {
        let glyph = self.all[font].tables().charmap().map(c);
        is_unseen(c)
            || glyph
                .is_some_and(|it| c.is_whitespace() || self.outline(font, it.to_u32()).is_some())
    }

    fn font_for(&self, letter: &str, is_bold: bool) -> usize {
        let usual = usize::from(is_bold);
        let mut fonts = [usual].into_iter().chain(ICONS + 1..self.all.len());
        if letter.is_ascii() {
            return usual;
        }
        let whole = fonts.clone().find(|&font| letter.chars().all(|c| self.has(font, c)));
        whole.unwrap_or_else(|| {
            let first = fonts
                .find(|&font| letter.chars().take(1).all(|c| self.has(font, c)))
                .unwrap_or(usual);
            self.missing.borrow_mut().extend(letter.chars().filter(|&c| !self.has(first, c)));
            first
        })
    }

    pub(super) fn shaped(&self, line: &str, is_bold: bool) -> Line {
        let shape = || {
            let (bidi, mut runs) = (BidiInfo::new(line, None), Vec::new());
            for paragraph in &bidi.paragraphs {
                let (levels, ranges) = bidi.visual_runs(paragraph, paragraph.range.clone());
                for range in ranges {
                    let is_rtl = levels[range.start].is_rtl();
                    let letters =
                        line[range].graphemes(true).map(|it| (self.font_for(it, is_bold), it));
                    let letters = Vec::from_iter(letters);
                    let mut own = Vec::from_iter(letters.chunk_by(|a, b| a.0 == b.0).map(|part| {
                        Rc::new(self.run(part[0].0, part.iter().map(|it| it.1).collect(), is_rtl))
                    }));
                    if is_rtl {
                        own.reverse();
                    }
                    runs.extend(own);
                }
            }
            runs.into()
        };
        self.lines.borrow_mut().entry((line.to_owned(), is_bold)).or_insert_with(shape).clone()
    }

    /// In ems.
    pub(super) fn width(&self, line: &str, is_bold: bool) -> f32 {
        self.shaped(line, is_bold).iter().map(|run| run.width).sum()
    }

    fn run(&self, font: usize, text: String, is_rtl: bool) -> Run {
        let Font { shaper, units, .. } = &self.all[font];
        let mut buffer = Buffer::new();
        buffer.push_str(&text);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(shaper), &mut buffer, ShapeOptions::new()).is_err() {
            self.missing.borrow_mut().extend(text.chars());
            return Run { font, text, glyphs: Vec::new(), width: 0.0 };
        }
        let starts = BTreeSet::from_iter(buffer.glyph_infos().iter().map(|it| it.cluster as usize));
        let glyphs =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, place)| {
                let start = info.cluster as usize;
                Glyph {
                    id: info.glyph_id,
                    advance: place.x_advance as f32 / units,
                    offset: [place.x_offset, place.y_offset].map(|it| it as f32 / units),
                    letters: start..starts.range(start + 1..).next().copied().unwrap_or(text.len()),
                }
            });
        let glyphs = Vec::from_iter(glyphs);
        Run { font, width: glyphs.iter().map(|it| it.advance).sum(), glyphs, text }
    }

    /// Fails if any text so far has a letter that no font has.
    pub(super) fn check(&self) -> Result<()> {
        let missing = self.missing.borrow();
        let letters = listed(missing.iter().map(|&it| format!("{it} (U+{:04X})", u32::from(it))));
        if letters.is_empty() {
            return Ok(());
        }
        let message =
            format!("cannot draw {letters}, since no font of the kit has that in black and white");
        Err(Error::input(message).with_hint(Hint::Give("font")))
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
