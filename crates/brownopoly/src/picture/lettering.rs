//! The text in one square of the board: its name, a note of what it does, and its figure.

use super::element::{Element, element, label, rect};
use super::fit::{shortened, width, wrapped};

/// The height of a line, and the size of a note, as multiples of the size of the name.
const LEADING: f64 = 1.25;
const NOTE: f64 = 0.88;

/// Where jumps pass under the lettering, each line gets a `backing` of that colour.
pub(super) fn lettering(frame: [f64; 4], texts: [&str; 3], backing: Option<u32>) -> Element {
    let [x, y, w, h] = frame;
    let [name, note, figure] = texts;
    if w.min(h) < 40.0 && w.max(h) > 90.0 {
        return on_one_line(frame, name, figure);
    }
    let middle = x + w / 2.0;
    let longest = name.split(' ').map(width).fold(0.0, f64::max);
    let largest = (w.min(h) / 6.2).clamp(10.0, 24.0);
    let size = ((w - 8.0) / longest).clamp(if largest < 20.0 { 9.5 } else { 15.0 }, largest);
    let large = ((w - 8.0) / width(figure).max(3.3)).min(h / 3.8).min(1.5 * largest);
    // Figures share a baseline along a side, and the rest is centred in the room above.
    let base = y + h - 0.12 * h;
    let room = base - large - y;
    let most_lines = (((room - 1.0) / (LEADING * size)) as usize).clamp(1, 5);
    let for_note = usize::from(!note.is_empty() && most_lines > 1);
    let names = wrapped(name, (w - 8.0) / size, (most_lines - for_note).min(4));
    let notes = match most_lines - names.len() {
        0 => Vec::new(),
        left => wrapped(note, (w - 8.0) / (NOTE * size), left.min(3)),
    };
    let top = y + (room + 3.0 - (names.len() + notes.len()) as f64 * LEADING * size) / 2.0;
    let backed = |base: f64, size: f64, text: &str| {
        let length = (width(text) * size).min(w - 4.0);
        let frame = [middle - length / 2.0, base - 0.85 * size, length, 1.05 * size];
        backing.map(|colour| rect(frame).fill(colour).set("fill-opacity", 0.85))
    };
    let lines = names.iter().map(|text| (text, false)).chain(notes.iter().map(|text| (text, true)));
    let lines = (0..).zip(lines).flat_map(|(row, (text, is_note))| {
        let base = top + (LEADING * f64::from(row) + 0.95) * size;
        let size = if is_note { NOTE * size } else { size };
        let line =
            label(middle, base, size, "middle", text).set_if(is_note, "font-style", "italic");
        let parts = backed(base, size, text).into_iter().chain([line]);
        parts.map(move |part| part.set_if(largest < 20.0 || is_note, "class", "name"))
    });
    element("g")
        .class("lettering")
        .children(lines)
        .children(backed(base, large, figure))
        .child(label(middle, base, large, "middle", figure).bold())
}

/// For a thin cell. The line is turned if the cell stands upright.
fn on_one_line([x, y, w, h]: [f64; 4], name: &str, figure: &str) -> Element {
    let middle = (x + w / 2.0, y + h / 2.0);
    let length = w.max(h) - 10.0;
    let size = (w.min(h) * 0.62).min(12.0);
    let start = middle.0 - length / 2.0;
    let base = middle.1 + 0.35 * size;
    let name = shortened(name, length / size - width(figure) - 0.8, width);
    element("g")
        .class("lettering")
        .child(label(start, base, size, "start", name).class("name"))
        .child(label(start + length, base, size, "end", figure).bold())
        .set_if(h > w, "transform", format!("rotate(-90 {:.1} {:.1})", middle.0, middle.1))
}
