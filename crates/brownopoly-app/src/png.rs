//! A picture as PNG, for programs that take no SVG.

use std::collections::BTreeSet;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use crate::failure::{Failure, Result};
use crate::host::{Host, Notice};

/// Pixels for each unit of the picture, which makes a board about 2,000 wide.
const SCALE: f32 = 2.0;
const MAX_NAMED: usize = 10;

/// The picture. The host is warned of any letters that no font of this computer has.
pub(crate) fn of_svg(svg: &str, host: &dyn Host) -> Result<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::input(format!("cannot draw a PNG: {cause}. Write SVG instead"))
    };
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let sans_serif = fontdb::Query { families: &[fontdb::Family::SansSerif], ..Default::default() };
    if fonts.query(&sans_serif).is_none() {
        let names = || fonts.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
        let any =
            names().filter(|name| name.contains("Sans")).min_by_key(String::len).or(names().next());
        fonts.set_sans_serif_family(any.ok_or_else(|| failed(&"this computer has no font"))?);
    }
    let font = usvg::FontdbResolver::new(|| fonts);
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers)
        .map_err(|cause| failed(&cause))?;
    let mut missing = BTreeSet::new();
    add_missing_letters(tree.root(), &mut missing);
    if !missing.is_empty() {
        let letters =
            missing.iter().take(MAX_NAMED).map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
        host.notify(Notice::Warning(&format!(
            "the PNG cannot show {}{}, since no font of this computer has them. Install such a font, or write SVG",
            Vec::from_iter(letters).join(", "),
            if missing.len() > MAX_NAMED { " and others" } else { "" }
        )));
    }
    let size = tree.size().to_int_size().scale_by(SCALE);
    let image = size.and_then(|size| Pixmap::new(size.width(), size.height()));
    let mut image = image.ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, Transform::from_scale(SCALE, SCALE), &mut image.as_mut());
    image.encode_png().map_err(|cause| failed(&cause))
}

fn add_missing_letters(group: &usvg::Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => add_missing_letters(inner, missing),
            usvg::Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                // Glyph 0 is the box that a font has for any letter that it lacks.
                missing.extend(glyphs.filter(|it| it.id.0 == 0).flat_map(|it| it.text.chars()));
            }
            _ => {}
        }
    }
}
