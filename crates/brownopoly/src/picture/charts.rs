//! Plain charts: columns, step curves and intervals. They are small, so that text stays legible on a phone.

use super::element::{Element, element, label, line, rect, svg};
use super::style::Style;

const SIZE: (f64, f64) = (600.0, 330.0);
/// The plot's left, top, right and bottom.
const PLOT: [f64; 4] = [74.0, 44.0, 566.0, 270.0];
const TEXT: f64 = 16.0;

/// Maps values to the plot, and draws the axes.
struct Axes {
    x: (f64, f64),
    y: (f64, f64),
}

/// Round values within a range, and the decimals that tell them apart.
fn ticks((low, high): (f64, f64)) -> (Vec<f64>, usize) {
    let wanted = (high - low) / 5.0;
    let power = 10f64.powf(wanted.log10().floor());
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|digit| digit * power);
    let step = steps.find(|&step| step >= wanted * 0.999).unwrap_or(wanted);
    let values = (0..8)
        .map(|at| ((low / step).ceil() + f64::from(at)) * step + 0.0)
        .filter(|&value| value <= high + step * 1e-9);
    (values.collect(), (-step.log10().floor()).max(0.0) as usize)
}

fn tick_label(value: f64, decimals: usize) -> String {
    if value.abs() >= 1e7 || (decimals > 4 && value != 0.0) {
        format!("{value:.1e}")
    } else {
        format!("{value:.0$}", decimals.min(4))
    }
}

impl Axes {
    fn new(x: (f64, f64), y: (f64, f64)) -> Self {
        let open =
            |(low, high): (f64, f64)| if high > low { (low, high) } else { (low, low + 1.0) };
        Self { x: open(x), y: open(y) }
    }

    fn x(&self, value: f64) -> f64 {
        PLOT[0] + (value - self.x.0) / (self.x.1 - self.x.0) * (PLOT[2] - PLOT[0])
    }

    fn y(&self, value: f64) -> f64 {
        PLOT[3] - (value - self.y.0) / (self.y.1 - self.y.0) * (PLOT[3] - PLOT[1])
    }

    fn chart(
        &self,
        [x_title, y_title]: [&str; 2],
        marks: impl IntoIterator<Item = Element>,
    ) -> Element {
        let (xs, _) = ticks(self.x);
        let (ys, decimals) = ticks(self.y);
        let rules = ys.into_iter().flat_map(|value| {
            let y = self.y(value);
            [
                line([PLOT[0], y, PLOT[2], y]).style(Style::GridLine),
                label(PLOT[0] - 8.0, y + 5.0, TEXT, "end", tick_label(value, decimals))
                    .style(Style::Faint),
            ]
        });
        let xs = xs.into_iter().filter(|value| (value - value.round()).abs() < 1e-6);
        svg(SIZE.0, SIZE.1, &format!("{y_title} by {x_title}"))
            .class("chart")
            .child(label(2.0, 20.0, TEXT, "start", y_title).style(Style::Ink))
            .children(rules)
            .children(xs.map(|value| {
                label(self.x(value), PLOT[3] + 24.0, TEXT, "middle", tick_label(value, 0))
                    .style(Style::Faint)
            }))
            .child(label(PLOT[2], SIZE.1 - 8.0, TEXT, "end", x_title).style(Style::Ink))
            .children(marks)
    }
}

/// A distribution over whole numbers in ascending order, without its far tails, in up to 60 columns.
pub(crate) fn columns(x_title: &str, chances: impl Iterator<Item = (i64, f64)>) -> Element {
    let mut shown: Vec<(i64, f64)> = chances.collect();
    let total = shown.iter().map(|&(_, chance)| chance).sum::<f64>();
    let mut sum = 0.0;
    shown.retain(|&(_, chance)| {
        sum += chance;
        sum > 0.001 * total && sum - chance < 0.995 * total
    });
    let low = shown.first().map_or(0, |it| it.0);
    let high = shown.last().map_or(0, |it| it.0);
    let width = (high - low) / 60 + 1;
    let mut heights = vec![0.0; ((high - low) / width + 1) as usize];
    shown
        .iter()
        .for_each(|&(value, chance)| heights[((value - low) / width) as usize] += 100.0 * chance);
    let edge = |column: usize| low as f64 - 0.5 + (column as i64 * width) as f64;
    let highest = heights.iter().fold(0.0, |a, &b| b.max(a));
    let axes = Axes::new((edge(0), edge(heights.len())), (0.0, highest));
    let bars = heights.iter().enumerate().map(|(column, &height)| {
        let left = axes.x(edge(column));
        let right = axes.x(edge(column + 1));
        let top = axes.y(height);
        rect([left + 0.5, top, (right - left - 1.0).max(0.5), PLOT[3] - top]).style(Style::Accent)
    });
    let y_title =
        if width == 1 { "Chance, %".to_owned() } else { format!("Chance, %, in bands of {width}") };
    axes.chart([x_title, &y_title], bars)
}

/// A name, and the points after which a curve takes each value.
pub(crate) type Curve = (String, Vec<(f64, f64)>);

/// Curves that fall in steps from 100% until `end`, with their key.
pub(crate) fn steps(titles: [&str; 2], end: f64, curves: &[Curve]) -> Element {
    const COLOURS: [&str; 5] = ["#2f7fc8", "#e07b00", "#009e73", "#cc79a7", "#888888"];
    let axes = Axes::new((0.0, end), (0.0, 100.0));
    let dashes = |at: usize| ["none", "8 4", "2 4"][at % 3];
    let paths = curves.iter().enumerate().map(|(at, (_, points))| {
        let shown =
            points.iter().take_while(|point| point.0 <= end).step_by(points.len() / 2000 + 1);
        let path: String =
            shown.map(|&(x, y)| format!("H{:.1}V{:.1}", axes.x(x), axes.y(y))).collect();
        let path = format!("M{} {}{path}H{}", PLOT[0], PLOT[1], PLOT[2]);
        element("path")
            .style(Style::Curve)
            .set("d", path)
            .set("stroke", COLOURS[at % 5])
            .set("stroke-dasharray", dashes(at))
    });
    let key = curves.iter().enumerate().filter(|_| curves.len() > 1).map(|(at, (name, _))| {
        let style =
            format!("border-top:3px {} {}", ["solid", "dashed", "dotted"][at % 3], COLOURS[at % 5]);
        element("li").child(element("i").set("style", style)).text(name)
    });
    element("div").child(axes.chart(titles, paths)).child(element("ul").class("key").children(key))
}

/// A place on the x axis, and the low end, the value and the high end there.
pub(crate) type Whisker = (f64, [f64; 3]);

/// Intervals about zero.
pub(crate) fn whiskers(titles: [&str; 2], whiskers: &[Whisker]) -> Element {
    let ends = whiskers.iter().flat_map(|(_, values)| values);
    let reach = ends.fold(1e-12f64, |most, value| most.max(value.abs()));
    let axes = Axes::new((-1.0, whiskers.last().map_or(0.0, |last| last.0) + 1.0), (-reach, reach));
    let marks = whiskers.iter().flat_map(|&(x, values)| {
        let x = axes.x(x);
        let [low, value, high] = values.map(|value| axes.y(value));
        [
            line([x, low, x, high]).style(Style::Interval),
            element("circle").at(["cx", "cy", "r"], [x, value, 2.5]).style(Style::Ink),
        ]
    });
    axes.chart(titles, marks)
}
