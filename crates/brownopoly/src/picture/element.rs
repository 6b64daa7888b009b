//! Builds HTML and SVG. Text and attribute values are always escaped, so users' text stays text.

use std::fmt::{self, Display, Write};

use crate::text::printable;

const FONTS: &str = "Helvetica Neue, Helvetica, Arial, Liberation Sans, Noto Sans, sans-serif";

#[derive(Clone, Debug)]
pub(crate) struct Element {
    tag: &'static str,
    attributes: String,
    content: String,
}

pub(crate) fn element(tag: &'static str) -> Element {
    Element { tag, attributes: String::new(), content: String::new() }
}

fn escape(text: &str, out: &mut String) {
    for c in printable(text).chars() {
        match c {
            '&' => *out += "&amp;",
            '<' => *out += "&lt;",
            '>' => *out += "&gt;",
            '"' => *out += "&quot;",
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(c),
        }
    }
}

impl Element {
    pub(crate) fn set(mut self, name: &'static str, value: impl Display) -> Self {
        let _ = write!(self.attributes, " {name}=\"");
        escape(&value.to_string(), &mut self.attributes);
        self.attributes.push('"');
        self
    }

    pub(crate) fn set_if(self, condition: bool, name: &'static str, value: impl Display) -> Self {
        if condition { self.set(name, value) } else { self }
    }

    pub(crate) fn class(self, class: &str) -> Self {
        self.set("class", class)
    }

    /// Sets coordinates, to a tenth of a unit.
    pub(crate) fn at<const N: usize>(self, names: [&'static str; N], values: [f64; N]) -> Self {
        names
            .into_iter()
            .zip(values)
            .fold(self, |it, (name, value)| it.set(name, (value * 10.0).round() / 10.0))
    }

    pub(crate) fn text(mut self, text: impl AsRef<str>) -> Self {
        escape(text.as_ref(), &mut self.content);
        self
    }

    /// Adds the project's own style sheet or script, which a user's text can never be.
    pub(crate) fn source(mut self, source: &'static str) -> Self {
        self.content += source;
        self
    }

    pub(crate) fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub(crate) fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            let _ = write!(self.content, "{child}");
        }
        self
    }
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tag, attributes, content } = self;
        match *tag {
            "meta" | "link" | "input" | "rect" | "line" | "path" | "circle" | "image" => {
                write!(out, "<{tag}{attributes}/>")
            }
            "g" | "tr" | "p" | "section" => writeln!(out, "<{tag}{attributes}>{content}</{tag}>"),
            _ => write!(out, "<{tag}{attributes}>{content}</{tag}>"),
        }
    }
}

pub(crate) fn rect(frame: [f64; 4]) -> Element {
    element("rect").at(["x", "y", "width", "height"], frame)
}

pub(crate) fn line(ends: [f64; 4]) -> Element {
    element("line").at(["x1", "y1", "x2", "y2"], ends)
}

/// Text whose `anchor` is `start`, `middle` or `end`.
pub(crate) fn label(
    x: f64,
    y: f64,
    size: f64,
    anchor: &'static str,
    text: impl AsRef<str>,
) -> Element {
    element("text")
        .at(["x", "y", "font-size"], [x, y, size])
        .set_if(anchor != "start", "text-anchor", anchor)
        .text(text)
}

pub(crate) fn svg(width: f64, height: f64, description: &str) -> Element {
    element("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", format!("0 0 {width:.0} {height:.0}"))
        .set("font-family", FONTS)
        .set("role", "group")
        .set("aria-label", description)
}
