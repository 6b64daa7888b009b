//! Draws a drawing as a PNG.

use tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, LineJoin, Paint, Pixmap, PixmapPaint, Stroke,
    StrokeDash,
};

use super::drawing::{Colour, DASH, Drawing, Mark};
use super::fonts::Fonts;
use crate::rules::Image;

fn paint(colour: Colour) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// A picture's pixels, no more than so many wide. Drawing alone would make a coarse job of shrinking it.
fn pixels(image: &Image, width: f32) -> Option<Pixmap> {
    let whole = image::load_from_memory(&image.bytes).ok()?;
    let small =
        whole.thumbnail((width.ceil() as u32).clamp(1, whole.width()), whole.height()).into_rgba8();
    let size = IntSize::from_wh(small.width(), small.height())?;
    let premultiplied = small.pixels().flat_map(|pixel| {
        let [red, green, blue, alpha] = pixel.0;
        let it = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        [it.red(), it.green(), it.blue(), alpha]
    });
    Pixmap::from_vec(premultiplied.collect(), size)
}

/// With so many pixels for the width and the height.
pub(super) fn png(drawing: &Drawing, fonts: &Fonts, [width, height]: [u32; 2]) -> Vec<u8> {
    let mut canvas = Pixmap::new(width.max(1), height.max(1)).expect("the size is within bounds");
    canvas.fill(Color::WHITE);
    for (mark, transform) in &drawing.marks {
        let transform =
            transform.post_scale(width as f32 / drawing.size[0], height as f32 / drawing.size[1]);
        match &**mark {
            Mark::Fill(path, colour) => {
                canvas.fill_path(path, &paint(*colour), FillRule::Winding, transform, None)
            }
            &Mark::Stroke { ref path, colour, width, is_dashed } => {
                let dash = StrokeDash::new(vec![DASH * width; 2], 0.0).filter(|_| is_dashed);
                let stroke =
                    Stroke { width, dash, line_join: LineJoin::Round, ..Stroke::default() };
                canvas.stroke_path(path, &paint(colour), &stroke, transform, None);
            }
            Mark::Text(run, colour) => {
                let (paint, mut x) = (paint(*colour), 0.0);
                for glyph in &run.glyphs {
                    let place = transform.pre_translate(x + glyph.offset[0], -glyph.offset[1]);
                    if let Some(path) = fonts.outline(run.font, glyph.id) {
                        canvas.fill_path(&path, &paint, FillRule::Winding, place, None);
                    }
                    x += glyph.advance;
                }
            }
            Mark::Picture(image) => {
                let Some(pixels) = pixels(image, transform.sx.hypot(transform.ky)) else {
                    continue;
                };
                let place =
                    transform.pre_scale(1.0 / pixels.width() as f32, 1.0 / pixels.height() as f32);
                let paint =
                    PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
                canvas.draw_pixmap(0, 0, pixels.as_ref(), &paint, place, None);
            }
        }
    }
    canvas.encode_png().expect("writing to memory cannot fail")
}

/// With so many pixels for its longer side.
pub(super) fn png_within(drawing: &Drawing, fonts: &Fonts, side: u32) -> Vec<u8> {
    let scale = side as f32 / drawing.size[0].max(drawing.size[1]);
    png(drawing, fonts, drawing.size.map(|it| (it * scale).round() as u32))
}
