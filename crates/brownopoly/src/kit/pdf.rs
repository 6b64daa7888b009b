//! Writes drawings as the pages of a PDF.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use krilla::color::rgb;
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::image::Image as Embedded;
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustc_hash::FxHashMap;
use tiny_skia::PathSegment;

use super::drawing::{Colour, DASH, Drawing, Mark};
use super::fonts::Fonts;
use crate::error::{Error, Result};
use crate::progress::{Monitor, Progress};
use crate::rules::Image;

const POINTS_PER_MM: f32 = 72.0 / 25.4;

struct Resources {
    fonts: Vec<Font>,
    images: FxHashMap<*const Image, Embedded>,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot make the PDF: {cause}"))
}

/// Each bookmark is a title with its page, from 0.
pub(super) fn written(
    title: &str,
    pages: &[Drawing],
    bookmarks: &[(String, usize)],
    fonts: &Fonts,
    monitor: Monitor<'_>,
) -> Result<Vec<u8>> {
    let fonts = fonts
        .all
        .iter()
        .map(|it| Font::new(it.data.clone().into(), 0).expect("it has been read before"));
    let mut resources = Resources { fonts: fonts.collect(), images: FxHashMap::default() };
    let mut document = krilla::Document::new();
    for (done, drawing) in (0..).zip(pages) {
        monitor.report(usize::MAX, Progress::new("pages", done, Some(pages.len() as u64)))?;
        let [w, h] = drawing.size.map(|side| side * POINTS_PER_MM);
        let mut page =
            document.start_page_with(PageSettings::from_wh(w, h).expect("paper has a size"));
        let mut surface = page.surface();
        for (mark, transform) in &drawing.marks {
            let it = transform.post_scale(POINTS_PER_MM, POINTS_PER_MM);
            surface.push_transform(&Transform::from_row(it.sx, it.ky, it.kx, it.sy, it.tx, it.ty));
            let drawn = draw(&mut surface, mark, &mut resources);
            surface.pop();
            drawn?;
        }
    }
    let mut outline = Outline::new();
    for (title, page) in bookmarks {
        outline.push_child(OutlineNode::new(
            title.clone(),
            XyzDestination::new(*page, Point::from_xy(0.0, 0.0)),
        ));
    }
    document.set_outline(outline);
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("Brownopoly".to_owned()));
    document.finish().map_err(failed)
}

fn draw(surface: &mut Surface<'_>, mark: &Mark, resources: &mut Resources) -> Result<()> {
    let paint = |colour: Colour| {
        let [_, red, green, blue] = colour.to_be_bytes();
        rgb::Color::new(red, green, blue).into()
    };
    surface.set_stroke(None);
    surface.set_fill(match *mark {
        Mark::Fill(_, colour) | Mark::Text(_, colour) => {
            Some(Fill { paint: paint(colour), ..Fill::default() })
        }
        _ => None,
    });
    match mark {
        Mark::Fill(path, _) => converted(path).iter().for_each(|path| surface.draw_path(path)),
        &Mark::Stroke { ref path, colour, width, is_dashed } => {
            let dash = is_dashed.then(|| StrokeDash { array: vec![DASH * width; 2], offset: 0.0 });
            let (line_cap, line_join) = (LineCap::Butt, LineJoin::Round);
            surface.set_stroke(Some(Stroke {
                paint: paint(colour),
                width,
                dash,
                line_cap,
                line_join,
                ..Stroke::default()
            }));
            converted(path).iter().for_each(|path| surface.draw_path(path));
        }
        Mark::Text(run, _) => {
            let glyphs = Vec::from_iter(run.glyphs.iter().map(|it| {
                let [right, up] = it.offset;
                KrillaGlyph::new(
                    GlyphId::new(it.id),
                    it.advance,
                    right,
                    up,
                    0.0,
                    it.letters.clone(),
                    None,
                )
            }));
            let font = resources.fonts[run.font].clone();
            surface.draw_glyphs(Point::from_xy(0.0, 0.0), &glyphs, font, &run.text, 1.0, false);
        }
        Mark::Picture(image) => {
            let embedded = match resources.images.entry(Arc::as_ptr(image)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(free) => {
                    let read = if image.is_jpeg { Embedded::from_jpeg } else { Embedded::from_png };
                    free.insert(read(image.bytes.clone().into(), true).map_err(failed)?)
                }
            };
            surface.draw_image(embedded.clone(), Size::from_wh(1.0, 1.0).expect("that is a size"));
        }
    }
    Ok(())
}

fn converted(path: &tiny_skia::Path) -> Option<Path> {
    let mut out = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => out.move_to(to.x, to.y),
            PathSegment::LineTo(to) => out.line_to(to.x, to.y),
            PathSegment::QuadTo(by, to) => out.quad_to(by.x, by.y, to.x, to.y),
            PathSegment::CubicTo(one, two, to) => {
                out.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y)
            }
            PathSegment::Close => out.close(),
        }
    }
    out.finish()
}
